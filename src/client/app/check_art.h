// The part of a game's check that a match knows nothing of: the catalog, its models and sounds, particles and nature.
#pragma once

#include "core/ecs/record_json.h"
#include "world/scene/game.h"

typedef struct mst_art_check mst_art_check;

// Reads all of those. It borrows both arguments.
mst_art_check *mst_art_check_create(const mst_game *game, mst_problems *problems);
void mst_art_check_destroy(mst_art_check *art);

// For checking the names that types and levels give.
mst_vocabulary mst_art_check_models(const mst_art_check *art);
mst_vocabulary mst_art_check_particles(const mst_art_check *art);
mst_vocabulary mst_art_check_sounds(const mst_art_check *art);
mst_vocabulary mst_art_check_effects(void);
