// muster map export: a map's heights, for other tools.
#include "cli/cli.h"
#include "world/map/map_files.h"

static int run(cli_call *call) {
    const char *path = NULL;
    const char *heights = NULL;
    const cli_option options[] = {
        {"MAP", NULL, "a map folder, or any file that map import reads", .required = true, .text = &path},
        {"--heights", "OUT", "a 16-bit .png, or raw little-endian .r16", .required = true, .text = &heights},
    };
    if (!cli_parse(call, options, MST_COUNT_OF(options))) {
        return call->status;
    }
    mst_error error;
    mst_map *map = mst_map_open(path, NULL, cli_log(), &error);
    if (!map || !mst_map_export_heights(map, heights, &error)) {
        mst_map_destroy(map);
        return cli_report(&error);
    }
    const mst_map_def *def = mst_map_describe(map);
    json_t *facts = json_pack("{si si so}", "width", def->width, "height", def->height, "height_range",
                              mst_json_from_float(def->height_range));
    mst_map_destroy(map);
    return cli_print_result(call, facts);
}

const cli_command cli_map_export = {"map export", "Write a map's heights, one sample for each cell.", run};
