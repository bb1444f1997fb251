// An hour of Skirmish between four bots, recorded as a played match is, to see whether memory grows. Keeps are healed,
// so that nobody is put out and the war goes on. Build it with the sanitizers too. `bench_soak 3` plays three hours.
#include "support/bench.h"

#include "core/base/file.h"
#include "play/runner/session.h"
#include "world/sim/entities.h"
#include "world/sim/health.h"

#include <malloc.h>
#include <stdlib.h>

enum { MINUTE = 60 * MST_TICKS_PER_SECOND, HOUR = 60 * MINUTE, READINGS = 6, MOST_HOURS = 24 };

// The sanitizers have an allocator of their own, and define this.
__attribute__((weak)) size_t __sanitizer_get_current_allocated_bytes(void); // NOLINT(*-reserved-identifier)

static double megabytes_in_use(void) {
    struct mallinfo2 heap = mallinfo2();
    size_t bytes = __sanitizer_get_current_allocated_bytes ? __sanitizer_get_current_allocated_bytes()
                                                           : heap.uordblks + heap.hblkhd;
    return (double)bytes / MST_MEGABYTE;
}

static void heal_keeps(mst_sim *sim) {
    mst_symbol keep = mst_sim_symbol(sim, "keep");
    for (mst_entity entity = mst_pool_next_id(sim->identities, 0); entity;
         entity = mst_pool_next_id(sim->identities, entity)) {
        if (mst_entity_identity(sim, entity)->type == keep && mst_entity_is_working(sim, entity)) {
            mst_health_heal(sim, entity, mst_health_of(sim, entity)->most);
        }
    }
}

int main(int argc, char **argv) {
    int last_tick = HOUR * mst_clamp(argc > 1 ? (int)strtol(argv[1], NULL, 10) : 1, 1, MOST_HOURS);
    const char *temporary = getenv("TMPDIR");
    mst_path record = mst_path_format("%s/muster-soak-%d.replay", temporary ? temporary : "/tmp", mst_os_process_id());
    mst_error error;
    mst_session *session = mst_session_open(
        &(mst_session_def){.match = {"skirmish", "highlands", .seed = 1}, .record = record.text}, &error);
    bench_require(session != NULL, &error);
    for (int player = 1; player <= 4; player++) {
        bench_require(mst_session_set_bot(session, player, "hard", &error), &error);
    }
    mst_match *match = mst_session_match(session);
    mst_sim *sim = mst_match_sim(match);
    bench_heading("Four bots, and the memory in use");
    double settled = 0.0;
    while (sim->tick < last_tick) {
        mst_session_poll(session);
        mst_session_step(session);
        heal_keeps(sim);
        if (sim->tick % MST_TICKS_PER_SECOND == 0) {
            mst_view_release(mst_match_view(match, &(mst_view_request){.player = 1, .details = true}));
        }
        bench_require((!sim->halted && !sim->winner) || mst_fail(&error, "the match ended at tick %d", sim->tick),
                      &error);
        if (sim->tick % (last_tick / READINGS) == 0) {
            mst_path label = mst_path_format("%d min, %d entities of %u ever made", sim->tick / MINUTE,
                                             sim->identities->count, sim->ecs->last_id);
            bench_figure(label.text, megabytes_in_use(), "MB");
            settled = sim->tick == last_tick / 2 ? megabytes_in_use() : settled;
        }
    }
    bench_at_most("growth over the second half", megabytes_in_use() - settled, "MB", 1.0);
    mst_session_destroy(session);
    mst_os_remove(record.text);
    return 0;
}
