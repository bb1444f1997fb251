// The components that place sound in the world. All are cosmetic; docs/sound.md describes them.
#pragma once

#include "core/ecs/schema.h"

// Plays for as long as the entity is there, and follows it.
typedef struct mst_sound_source {
    mst_symbol name; // an entry of the catalog, or a file in the game's folder
    float volume;    // times the sound's own
    float pitch;     // likewise
    float range;     // metres; zero keeps the sound's own
    bool loop;
    bool muted;
    mst_symbol_list effects; // such as "echo:delay=0.3", after the sound's own
} mst_sound_source;

// Its owner hears the world from this entity, not from the camera.
typedef struct mst_sound_listener {
    mst_vec3 offset; // metres from the entity, turning with it
} mst_sound_listener;

// Lowers and muffles what is behind it. It is `mesh` if that is set, or else a box; a box with no size is that of the
// entity's model.
typedef struct mst_occluder {
    mst_vec3 size;   // in the entity's own space
    mst_vec3 centre; // likewise
    mst_symbol mesh; // a model, as for the `model` component
    float strength;  // from 0, for none, to 1
} mst_occluder;

extern const mst_schema mst_sound_source_schema;   // "sound"
extern const mst_schema mst_sound_listener_schema; // "listener"
extern const mst_schema mst_occluder_schema;
