// Where maps come from and go to: folders, imported files and the generator. docs/maps.md gives the formats.
#pragma once

#include "core/base/batch.h"
#include "core/base/log.h"
#include "world/map/map.h"

#define MST_TERRAIN_FILE "terrain.json"

#define MST_MAP_MIN_CELL_SIZE 0.125f
#define MST_MAP_MAX_CELL_SIZE 64.0f
#define MST_MAP_MIN_HEIGHT_RANGE 0.125f
#define MST_MAP_MAX_HEIGHT_RANGE 10000.0f

// A zeroed def takes everything from the file.
typedef struct mst_map_import_def {
    int raw_width, raw_height; // of a raw file; zero for a square
    float cell_size;           // metres; zero is 1
    float height_range;        // metres; zero picks one that leaves most of the land walkable
    bool has_sea_level;        // otherwise one is picked from the heights
    float sea_level;           // metres
    bool red_is_water;         // red marks lakes, and flora follows the trees
    bool plant;                // grows woods and meadows on a map that is heights alone
} mst_map_import_def;

// A map folder, or any file that mst_map_import reads. `def` applies to such a file only, and may be NULL.
mst_map *mst_map_open(const char *path, const mst_map_import_def *def, mst_log log, mst_error *error);

// Whether mst_map_open would take it for a picture or raw heights, to which all of an import def applies.
bool mst_map_is_heightmap(const char *path);

// A picture, raw 16-bit heights or a Moving AI grid.
mst_map *mst_map_import(const char *path, const mst_map_import_def *def, mst_error *error);

// Whether the folder has a terrain.json.
bool mst_map_folder_has_terrain(const char *folder);

// Writes terrain.json and its layers, and leaves other files alone. If it fails, the old terrain is whole.
bool mst_map_save(const mst_map *map, const char *folder, mst_error *error);

// The same as part of a batch. A NULL map removes terrain.json.
bool mst_map_stage(const mst_map *map, mst_batch *batch, mst_error *error);

// Writes the height samples as a 16-bit PNG or as raw data, as the extension says.
bool mst_map_export_heights(const mst_map *map, const char *path, mst_error *error);

typedef struct mst_map_generate_def {
    uint64_t seed;
    int width, height; // in cells
} mst_map_generate_def;

// An island with a lake, hills, a mountain and woods. A seed gives the same map on every machine.
mst_map *mst_map_generate(const mst_map_generate_def *def);
