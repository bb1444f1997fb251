// muster path: answers a scenario file with the game's own route finder.
#include "cli/map_options.h"
#include "core/base/os.h"
#include "world/nav/route.h"
#include "world/nav/scenario.h"
#include "world/sim/ground.h"

// Fits in one cell, and takes slopes of up to 45 degrees, as a unit does by default.
static const mst_nav_class_def WALKER = {.land = true, .climb = 1.0f, .descend = 1.0f};

typedef struct answers {
    const mst_nav_class *mover;
    const mst_scenario *scenario;
    bool exact;
    mst_route *routes; // empty where there is no way
} answers;

static void answer_all(const answers *work) {
    mst_router *router = mst_router_create();
    for (int i = 0; i < work->scenario->count; i++) {
        mst_scenario_query query = work->scenario->items[i];
        mst_vec2 from = mst_nav_centre_of(work->mover, query.from);
        mst_vec2 goal = mst_nav_centre_of(work->mover, query.goal);
        mst_route *route = &work->routes[i];
        mst_route_result result =
            (work->exact ? mst_route_find_exact : mst_route_find)(router, work->mover, from, goal, route);
        if (result != MST_ROUTE_FOUND || !mst_nav_is_open(work->mover, query.from)) {
            route->count = 0;
        }
    }
    mst_router_destroy(router);
}

static json_t *route_json(const mst_route *route) {
    if (route->count == 0) {
        return json_null();
    }
    json_t *points = json_array();
    for (int i = 0; i < route->count; i++) {
        json_array_append_new(points, json_pack("[ff]", (double)route->items[i].x, (double)route->items[i].z));
    }
    return points;
}

// Without --json, the routes are summed up instead of listed.
static void add_routes(json_t *result, const answers *work, bool listed) {
    json_t *paths = json_array();
    int found = 0;
    double length = 0.0;
    for (int i = 0; i < work->scenario->count; i++) {
        found += work->routes[i].count > 0;
        length += mst_route_length(&work->routes[i]);
        if (listed) {
            json_array_append_new(paths, route_json(&work->routes[i]));
        }
    }
    json_object_set_new(result, "queries", json_integer(work->scenario->count));
    json_object_set_new(result, "found", json_integer(found));
    json_object_set_new(result, "length_mean", json_real(length / mst_max(found, 1)));
    if (listed) {
        json_object_set(result, "paths", paths);
    }
    json_decref(paths);
}

static json_t *answer(const cli_call *call, const mst_map *map, const mst_scenario *scenario, bool exact) {
    mst_workers *workers = mst_workers_create(call->threads);
    double began = mst_os_seconds();
    mst_nav *nav = mst_ground_create(map, workers);
    answers work = {mst_nav_find_class(nav, &WALKER), scenario, exact, MST_NEW_ARRAY(mst_route, scenario->count)};
    double prepare_seconds = mst_os_seconds() - began;
    began = mst_os_thread_seconds();
    answer_all(&work);
    double query_seconds = (mst_os_thread_seconds() - began) / mst_max(scenario->count, 1);

    json_t *result = json_pack("{sf sf}", "prepare_ms", prepare_seconds * 1e3, "query_us_mean", query_seconds * 1e6);
    add_routes(result, &work, call->json);
    for (int i = 0; i < scenario->count; i++) {
        mst_array_free(&work.routes[i]);
    }
    mst_free(work.routes);
    mst_nav_destroy(nav);
    mst_workers_destroy(workers);
    return result;
}

static int run(cli_call *call) {
    const char *map_path = NULL;
    const char *scenario_path = NULL;
    bool exact = false;
    cli_map_flags flags = CLI_MAP_FLAGS_DEFAULT;
    const cli_option options[] = {
        {"MAP", NULL, "a map folder, or any file that map import reads", .required = true, .text = &map_path},
        {"--scen", "FILE", "a Moving AI scenario file", .required = true, .text = &scenario_path},
        {"--exact", NULL, "the shortest eight-direction routes, by plain A*, not straightened", .flag = &exact},
        CLI_MAP_OPTIONS(flags, "--raw-size"),
    };
    if (!cli_parse(call, options, MST_COUNT_OF(options))) {
        return call->status;
    }
    mst_error error;
    mst_map_import_def def = cli_map_def(&flags);
    mst_map *map = mst_map_open(map_path, &def, cli_log(), &error);
    mst_scenario scenario;
    if (!map || !mst_scenario_load(scenario_path, mst_map_cells(map), &scenario, &error)) {
        mst_map_destroy(map);
        return cli_report(&error);
    }
    json_t *result = answer(call, map, &scenario, exact);
    mst_array_free(&scenario);
    mst_map_destroy(map);
    return cli_print_result(call, result);
}

const cli_command cli_path = {"path", "Answer a Moving AI scenario file with the game's own route finder.", run};
