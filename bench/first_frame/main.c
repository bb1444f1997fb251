// From nothing to the first frame of a 2048x2048 heightmap, by the steps of `muster play`.
#include "client/app/app.h"
#include "support/bench.h"

#include <stdlib.h>
#include <time.h>

enum { SIDE = 2048 };

static void write_heightmap(const char *path) {
    mst_error error;
    mst_map *map = mst_map_generate(&(mst_map_generate_def){.seed = 1, .width = SIDE, .height = SIDE});
    bench_require(mst_map_export_heights(map, path, &error), &error);
    mst_map_destroy(map);
}

static void measure(const char *heightmap, const char *occasion) {
    mst_error error;
    clock_t first_clock = clock();
    double start = mst_os_seconds();
    mst_match_def match = {.game = "sandbox", .map = heightmap, .seed = 1, .threads = mst_os_cpu_count()};
    mst_app *app = mst_app_create(&(mst_app_def){.session.match = match, .shell.frames = 1, .player = 1}, &error);
    bench_require(app, &error);
    double staged = mst_os_seconds();
    bench_require(mst_app_run(app, &error), &error);
    double shown = mst_os_seconds();

    bench_heading("The first frame of %s, %s, on %s", mst_path_name(heightmap), occasion,
                  mst_gfx_get_info(app->shell->gfx)->renderer);
    bench_figure("the map, the match, the window and the stage", staged - start, "s");
    bench_figure("the frame", shown - staged, "s");
    bench_at_most("in all", shown - start, "s", 3.0);
    bench_figure("CPU time, over all threads", (double)(clock() - first_clock) / CLOCKS_PER_SEC, "s");
    bench_at_most("peak memory", (double)mst_os_peak_memory() / MST_MEGABYTE, "MB", 600.0);
    mst_app_destroy(app);
}

int main(void) {
    mst_error error;
    const char *temporary = getenv("TMPDIR");
    mst_path folder = mst_path_format("%s/muster-first-frame-%d", temporary ? temporary : "/tmp", mst_os_process_id());
    bench_require(mst_folder_create(folder.text, &error), &error);
    setenv("XDG_CACHE_HOME", folder.text, 1); // empties the driver's cache of shaders, and ours of models
    mst_path heightmap;
    if (!bench_find_data("heightmaps/west-norway.png", &heightmap)) {
        heightmap = mst_path_join(folder.text, "a-generated-heightmap.png");
        write_heightmap(heightmap.text);
    }
    measure(heightmap.text, "with nothing cached");
    measure(heightmap.text, "with shaders and models cached");
    bench_require(mst_folder_remove(folder.text, &error), &error);
    return 0;
}
