// Where each player begins, and the units that stand there.
#pragma once

#include "world/scene/bases.h"
#include "world/sim/sim.h"

// Takes the level's `start` entities. A player without one gets open, level ground from which the others can be
// reached. A level with no entities at all also gets the woods and deposits that `bases` asks for.
void mst_starts_place(mst_sim *sim, const mst_bases *bases);
