// What can be gathered from: entities with a `resource` component, and the map's trees.
#pragma once

#include "world/sim/economy.h"

// An entity, or else the tree at a point.
typedef struct mst_source {
    mst_entity entity;
    mst_vec2 point;
} mst_source;

// What the player can take from it now, or NULL.
mst_symbol mst_source_resource(const mst_sim *sim, int player, mst_source source);
mst_footprint mst_source_footprint(const mst_sim *sim, mst_source source);

// What an entity has still to give; zero if it is no resource.
float mst_source_left(const mst_sim *sim, mst_entity entity);

// Returns what was taken. A spent tree falls and emits "felled"; a spent entity emits "depleted".
float mst_source_take(mst_sim *sim, mst_source source, mst_entity worker, float amount);

typedef MST_ARRAY(mst_source) mst_source_array;

// Appends the sources of a resource within a distance of a point.
void mst_sources_find(mst_sim *sim, int player, mst_symbol resource, mst_vec2 centre, float distance,
                      mst_source_array *found);

// What trees give, or NULL.
const mst_resource_kind *mst_sources_tree_resource(const mst_sim *sim);

// False if no tree stands there. `feller` may be zero.
bool mst_sources_fell_tree(mst_sim *sim, mst_cell cell, mst_entity feller);

void mst_sources_install(mst_economy *economy);
