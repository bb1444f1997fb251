// Makes a place on a bare heightmap fit for a base, as the game's "bases" asks.
#pragma once

#include "world/scene/bases.h"
#include "world/sim/sim.h"

// Successive turns by it never line up.
#define MST_GOLDEN_ANGLE 2.39996323f

// Clears the trees from its middle, and stands the deposits where `walker` can reach them from there.
void mst_supplies_place_deposits(mst_sim *sim, const mst_nav_class *walker, const mst_clearing *clearing,
                                 const mst_deposits *deposits);

// Plants round it, from the back forwards, until it has a wood that `walker` can reach.
void mst_supplies_plant_wood(mst_sim *sim, const mst_nav_class *walker, const mst_clearing *clearing);
