// The flags that say how a heightmap becomes a map, for every command that takes one.
#pragma once

#include "cli/cli.h"
#include "world/map/map_files.h"

// Start with CLI_MAP_FLAGS_DEFAULT, list CLI_MAP_OPTIONS among the options, and after parsing call cli_map_def.
typedef struct cli_map_flags {
    mst_map_import_def def;
    cli_size raw_size;
} cli_map_flags;

#define CLI_MAP_FLAGS_DEFAULT ((cli_map_flags){.def = {.sea_level = -1.0f}})

// `size_flag` is "--size" for `map import`, and "--raw-size" elsewhere.
// clang-format off
#define CLI_MAP_OPTIONS(flags, size_flag)                                                                              \
    {(size_flag), "WxH", "the size of a raw heightmap that is not square",                                             \
     .size = &(flags).raw_size, .low = 1, .high = MST_MAP_MAX_SIDE},                                                   \
    {"--height-range", "METRES", "how high white is above black (default: leaves most land walkable)",                 \
     .number = &(flags).def.height_range, .low = MST_MAP_MIN_HEIGHT_RANGE, .high = MST_MAP_MAX_HEIGHT_RANGE},          \
    {"--sea-level", "METRES", "the water's height above black; 0 for none (default: floods the lowest part)",          \
     .number = &(flags).def.sea_level, .low = 0, .high = MST_MAP_MAX_HEIGHT_RANGE},                                    \
    {"--cell-size", "METRES", "the width of one pixel (default: 1)",                                                   \
     .number = &(flags).def.cell_size, .low = MST_MAP_MIN_CELL_SIZE, .high = MST_MAP_MAX_CELL_SIZE},                   \
    {"--red-is-water", NULL, "red marks lakes instead of flora, and flora follows the trees",                          \
     .flag = &(flags).def.red_is_water},                                                                               \
    {"--plant", NULL, "grow woods and meadows on a grey heightmap", .flag = &(flags).def.plant}
// clang-format on

static inline mst_map_import_def cli_map_def(const cli_map_flags *flags) {
    mst_map_import_def def = flags->def;
    def.has_sea_level = def.sea_level >= 0.0f;
    def.raw_width = flags->raw_size.width;
    def.raw_height = flags->raw_size.height;
    return def;
}
