// A game's particles on the stage: bursts by name, and streams from the entities that have an emitter.
#pragma once

#include "client/render/particles.h"
#include "world/scene/game.h"
#include "world/view/view.h"

typedef struct mst_effects mst_effects;

// Reads the game's particle files. `game` may be NULL, for the built-in kinds alone.
mst_effects *mst_effects_create(mst_renderer *renderer, const mst_game *game, mst_log log, mst_error *error);

// After this, the renderer must draw no more frames.
void mst_effects_destroy(mst_effects *effects);

// Once a frame, before it is drawn, with the frame's `seconds`.
void mst_effects_update(mst_effects *effects, const mst_view_entity_array *entities, const mst_camera *camera,
                        double seconds);

// Starts at the time of the last update. A name that is no kind of particles gets one warning, here and in emitters.
void mst_effects_burst(mst_effects *effects, const char *name, mst_vec3 position, float scale);

int mst_effects_particle_count(const mst_effects *effects);
const mst_particle_kinds *mst_effects_kinds(const mst_effects *effects);

// Adds the kinds in the game's own files. False if not even all their names could be read.
bool mst_effects_read_kinds(mst_particle_kinds *kinds, const mst_game *game, mst_problems *problems);
