// Fog of war: what each team sees, has explored and remembers. It fills sim->sight.
//
// A `vision` sees on the channel "sight", which hills block, and on any of the game's own, which they do not.
// An entity is seen where its team covers a channel that its `signature` shows on.
#pragma once

#include "world/sim/sim.h"
#include "world/sim/viewsheds.h"

// Something that cannot move, as it was last seen.
typedef struct mst_memory {
    mst_entity entity;
    mst_symbol type;
    int owner;
    mst_vec3 position, rotation, scale;
    mst_vec2 extent; // half the size of the box round its footprint
    float radius;
    float health, built;
    mst_symbol model;
    mst_vec3 tint;
} mst_memory;

typedef MST_ARRAY(mst_memory) mst_memory_list;

// It lasts until the simulation next changes.
typedef struct mst_knowledge {
    mst_sight_grid grid;
    const mst_sight_plane *seen;
    const mst_sight_plane *explored; // may lack what is seen now
    const mst_memory_list *memories; // in order of id
    const mst_map *terrain;          // where trees that were felled out of sight still stand
} mst_knowledge;

// False if the player sees everything.
bool mst_vision_knowledge(const mst_sim *sim, int player, mst_knowledge *knowledge);

// Whether the player's team sees the point or once did.
bool mst_vision_has_explored(const mst_sim *sim, int player, mst_vec2 point);

// What the player's team remembers of an entity that it does not see, or NULL.
const mst_memory *mst_vision_memory(const mst_sim *sim, int player, mst_entity entity);

// Whether the entity left the world in the last tick, in sight of the player's team. It may be gone by now.
bool mst_vision_saw_leave(const mst_sim *sim, int player, mst_entity entity);

// Reads "fog" from game.json.
void mst_vision_install(mst_sim *sim, mst_problems *problems);

// Of "fog" in game.json.
extern const mst_schema mst_fog_schema;
