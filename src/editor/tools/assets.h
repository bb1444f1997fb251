// Brings files into a game's folder. No file that is there already is ever replaced.
#pragma once

#include "client/model/model.h"
#include "world/scene/game.h"

// Gives the file's path from the game's folder. One from outside is first copied into `subfolder`.
bool mst_asset_bring(const mst_game *game, const char *path, const char *subfolder, mst_path *relative,
                     mst_error *error);

// The same for a model, with its textures and whatever else it reads. Fails if it cannot be loaded.
bool mst_asset_bring_model(const mst_game *game, const char *path, const char *cache_folder, mst_path *relative,
                           mst_box *bounds, mst_error *error);

// The file's name without its extension.
mst_path mst_asset_stem(const char *path);
