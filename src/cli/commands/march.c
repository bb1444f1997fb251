#include "cli/cli.h"

#include "cli/map_options.h"
#include "core/base/file.h"
#include "core/base/os.h"
#include "core/base/timings.h"
#include "world/match/march.h"

#include <inttypes.h>

enum { MOST_TICKS = 10000000, MOST_WARNINGS = 10 };

typedef struct plan {
    const char *map_path, *units_path, *trace_path;
    int ticks;
    int trace_every;
    mst_match_def def;
} plan;

static void warn_of_moved_units(const plan *self, const mst_march *march, const mst_march_units *units) {
    int moved = 0;
    for (int i = 0; i < units->count; i++) {
        const mst_march_unit *unit = &units->items[i];
        mst_vec2 position = mst_march_position(march, i);
        if (mst_vec2_distance(position, unit->start) > 0.0f && ++moved <= MOST_WARNINGS) {
            mst_log_warning(self->def.log,
                            "%s: line %d: unit %d starts in a wall, or too near one for its size, so it was moved to "
                            "the nearest open cell, at %g, %g",
                            self->units_path, unit->line, i, (double)position.x, (double)position.z);
        }
    }
    if (moved > MOST_WARNINGS) {
        mst_log_warning(self->def.log, "%s: %d more units were moved out of walls", self->units_path,
                        moved - MOST_WARNINGS);
    }
}

static bool begin(const plan *self, mst_march *march, mst_error *error) {
    mst_map *map = mst_map_open(self->map_path, self->def.import, self->def.log, error);
    mst_march_units units = {0};
    bool begun = map && mst_march_read_units(self->units_path, map, &units, error) &&
                 mst_march_begin(march, mst_map_share(map), &units, &self->def, error);
    if (begun) {
        warn_of_moved_units(self, march, &units);
    }
    mst_array_free(&units);
    mst_map_destroy(map);
    return begun;
}

static void trace_tick(FILE *trace, const mst_march *march, int tick) {
    for (int i = 0; i < march->entities.count; i++) {
        mst_vec2 position = mst_march_position(march, i);
        fprintf(trace, "%d,%d,%.3f,%.3f\n", tick, i, (double)position.x, (double)position.z);
    }
}

static bool run_ticks(const plan *self, mst_march *march, mst_timings *milliseconds, mst_error *error) {
    mst_output trace = {0};
    if (self->trace_path) {
        if (!mst_output_open(&trace, self->trace_path, error)) {
            return false;
        }
        fputs("tick,unit,x,z\n", trace.stream);
        trace_tick(trace.stream, march, 0);
    }
    for (int tick = 1; tick <= self->ticks; tick++) {
        double began = mst_os_seconds();
        mst_march_step(march);
        mst_array_push(milliseconds, 1000.0 * (mst_os_seconds() - began));
        if (self->trace_path && (tick % self->trace_every == 0 || tick == self->ticks)) {
            trace_tick(trace.stream, march, tick);
        }
    }
    return !self->trace_path || mst_output_commit(&trace, error);
}

static json_t *describe_end(const mst_march *march, const mst_timings *milliseconds) {
    return json_pack("{si sf sf so}", "units", march->entities.count, "tick_ms_mean", mst_timings_mean(milliseconds),
                     "tick_ms_p99", mst_timings_percentile(milliseconds, 0.99), "hash",
                     json_sprintf("%016" PRIx64, mst_match_hash(march->match)));
}

static int run(cli_call *call) {
    plan self = {.trace_every = 1, .def.log = cli_log()};
    cli_map_flags map_flags = CLI_MAP_FLAGS_DEFAULT;
    const cli_option options[] = {
        {"MAP", NULL, "a map folder, a heightmap or a Moving AI grid", .required = true, .text = &self.map_path},
        {"--units", "FILE", "a CSV file with the columns x,z,goal_x,goal_z,radius,speed", .required = true,
         .text = &self.units_path},
        {"--ticks", "N", "how many ticks to run, at 20 a second", .required = true, .integer = &self.ticks,
         .high = MOST_TICKS},
        {"--trace", "OUT", "write tick,unit,x,z rows to this CSV file", .text = &self.trace_path},
        {"--trace-every", "K", "trace tick 0, every Kth and the last (default: 1)", .integer = &self.trace_every,
         .low = 1, .high = MOST_TICKS},
        {"--no-simd", NULL, "leave vector instructions unused; the result is the same", .flag = &self.def.scalar},
        CLI_MAP_OPTIONS(map_flags, "--raw-size"),
    };
    if (!cli_parse(call, options, MST_COUNT_OF(options))) {
        return call->status;
    }
    mst_map_import_def import = cli_map_def(&map_flags);
    self.def.import = &import;
    self.def.threads = call->threads;

    mst_error error;
    mst_march march = {0};
    mst_timings milliseconds = {0};
    bool succeeded = begin(&self, &march, &error) && run_ticks(&self, &march, &milliseconds, &error);
    int status = succeeded ? cli_print_result(call, describe_end(&march, &milliseconds)) : cli_report(&error);
    mst_array_free(&milliseconds);
    mst_march_free(&march);
    return status;
}

const cli_command cli_march = {"march", "Move units with the game's own movement code, and time it.", run};
