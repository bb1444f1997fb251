// Inside the mirror: the game's components, types and players, read by the simulation's own code.
#pragma once

#include "editor/tools/mirror.h"

void mst_mirror_create_sim(mst_mirror *mirror);

// Leaves the old types for the caller to free.
void mst_mirror_read_types(mst_mirror *mirror, mst_log log);
void mst_mirror_read_players(mst_mirror *mirror, mst_log log);

bool mst_presets_alike(const mst_preset *first, const mst_preset *second);
