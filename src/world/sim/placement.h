// Where a building may stand.
#pragma once

#include "world/sim/economy.h"

typedef struct mst_plot {
    const mst_preset *type;
    mst_vec2 point;
    float yaw;
} mst_plot;

// Moves the plot onto the type's grid, or onto the entity that it must stand on.
void mst_placement_snap(mst_sim *sim, int player, mst_plot *plot);

// Snaps the plot, lets the rules' hook move it, and returns why the player cannot build there, or NULL.
const char *mst_placement_refuse(mst_sim *sim, int player, mst_plot *plot);

// Snaps the plot, and returns why the player cannot build there as far as they know, or NULL: it goes by what their
// team sees and remembers, and does not ask the hook. It changes nothing, so it may be called between ticks, on the
// thread that steps. mst_recipe_refuse is as harmless, and says whether they can afford it.
const char *mst_placement_foresee(mst_sim *sim, int player, mst_plot *plot);

// Whether the player's team sees all of the plot's ground, so that nothing on it can be hidden.
bool mst_plot_is_in_sight(const mst_sim *sim, int player, const mst_plot *plot);

mst_footprint mst_plot_footprint(const mst_sim *sim, const mst_plot *plot);

void mst_placement_install(mst_economy *economy);
