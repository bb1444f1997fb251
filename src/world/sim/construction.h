// The orders build, place and repair. A site is the building itself, unfinished; each builder at it adds its rate.
// A player with a `builder` of its own may "place" those types, which then build themselves.
#pragma once

#include "world/sim/economy.h"
#include "world/sim/placement.h"

// From 0 to 1; 1 for anything that is not a site.
float mst_construction_progress(const mst_sim *sim, mst_entity entity);

// Removes the site and gives back what was paid. False if it is no site.
bool mst_construction_cancel(mst_sim *sim, mst_entity entity);

// As mst_placement_foresee, but a type that the player would "place" also needs its ground in sight.
const char *mst_construction_foresee(mst_sim *sim, int player, mst_plot *plot);

void mst_construction_install(mst_economy *economy);
