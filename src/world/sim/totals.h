// What each player has done in the match so far, for an end screen.
#pragma once

#include "world/sim/economy.h"

// A unit is anything that moves, and a building anything else.
typedef struct mst_totals {
    mst_amounts gathered;
    int trained, built;
    int units_lost, buildings_lost;
    int units_killed, buildings_razed; // of its enemies'
} mst_totals;

// All zero for a player who is not in the match. It changes nothing.
const mst_totals *mst_totals_of(const mst_sim *sim, int player);

// For the systems that keep them.
mst_totals *mst_totals_edit(mst_sim *sim, int player);
void mst_totals_add_gathered(mst_sim *sim, int player, mst_symbol resource, float amount);
void mst_totals_add_death(mst_sim *sim, mst_entity victim, int killers_owner);

void mst_totals_install(mst_sim *sim);
