// Where one can walk on a battlefield that has just been made, and how far it is.
#pragma once

#include "world/map/battlefield.h"

// Those on islets, and in pockets behind crags, would only lure woodcutters.
void mst_battlefield_clear_trees_out_of_reach(mst_map *map, mst_vec2 home);

// The land is symmetric, but the grid and the trees are not, so a narrow gap may be open to one player and shut to the
// next. Gives the greatest share by which a walk from a home to a clearing differs from its like for another player.
float mst_battlefield_unfairness(const mst_map *map, const mst_battlefield_clearings *clearings, int players);
