// muster map import: a heightmap or grid file becomes a map folder.
#include "cli/map_options.h"

static json_t *describe(const mst_map *map) {
    const mst_map_def *def = mst_map_describe(map);
    mst_tree_array trees = {0};
    mst_map_find_trees(map, mst_map_cells(map), &trees);
    json_t *facts =
        json_pack("{si si so so so si}", "width", def->width, "height", def->height, "cell_size",
                  mst_json_from_float(def->cell_size), "height_range", mst_json_from_float(def->height_range),
                  "sea_level", mst_json_from_float(def->sea_level), "trees", trees.count);
    mst_array_free(&trees);
    return facts;
}

static int run(cli_call *call) {
    const char *file = NULL;
    const char *folder = NULL;
    cli_map_flags flags = CLI_MAP_FLAGS_DEFAULT;
    const cli_option options[] = {
        {"FILE", NULL, "a PNG, BMP, TGA or JPEG picture, raw 16-bit heights (.r16, .raw) or a Moving AI .map",
         .required = true, .text = &file},
        {"-o", "FOLDER", "the map folder; only its terrain is replaced", .required = true, .text = &folder},
        CLI_MAP_OPTIONS(flags, "--size"),
    };
    if (!cli_parse(call, options, MST_COUNT_OF(options))) {
        return call->status;
    }
    mst_error error;
    mst_map_import_def def = cli_map_def(&flags);
    mst_map *map = mst_map_open(file, &def, cli_log(), &error);
    bool saved = map && mst_map_save(map, folder, &error);
    int status = saved ? cli_print_result(call, describe(map)) : cli_report(&error);
    mst_map_destroy(map);
    return status;
}

const cli_command cli_map_import = {"map import", "Make a map folder from a heightmap.", run};
