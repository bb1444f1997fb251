// Saving and loading Skirmish's battle of 10,000, and seeking in a replay of half an hour. Times are the thread's
// own, on one thread. The baselines are the raw state, and playing the replay from its start.
#include "support/bench.h"

#include "play/runner/session.h"
#include "play/store/replay_file.h"
#include "world/sim/shots.h"

#include <stdlib.h>

enum { MINUTE = 60 * MST_TICKS_PER_SECOND, SAVES = 9, REPLAY_TICKS = 30 * MINUTE, SEATS = 4 };

static double milliseconds_since(double start) {
    return 1e3 * (mst_os_thread_seconds() - start);
}

static double megabytes_of(const char *path) {
    return (double)mst_os_file_status(path).size / 1e6;
}

static mst_session *open_session(const mst_session_def *def) {
    mst_error error;
    mst_session *session = mst_session_open(def, &error);
    bench_require(session, &error);
    return session;
}

// All that a load adds to beginning a new match on the same map.
static double time_load(const mst_match_def *def, const char *path, uint64_t hash) {
    mst_error error;
    mst_session *session = open_session(&(mst_session_def){.match = *def});
    double start = mst_os_thread_seconds();
    mst_save save;
    bench_require(mst_save_read(&save, path, &error) && mst_session_resume(session, &save, &error), &error);
    double taken = milliseconds_since(start);
    bench_require(mst_match_hash(mst_session_match(session)) == hash, &(mst_error){"the loaded match differs"});
    mst_save_free(&save);
    mst_session_destroy(session);
    return taken;
}

static void report_save(mst_session *session, const mst_match_def *def, const char *path) {
    const mst_match *match = mst_session_match(session);
    const mst_sim *sim = mst_match_sim(match);
    bench_heading("At tick %d: %d units, %d shots in the air", sim->tick, sim->movers->count,
                  mst_shots_in_flight(sim)->count);
    mst_timings timings = {0};
    mst_error error;
    for (int i = 0; i < SAVES; i++) {
        mst_session_step(session);
        double start = mst_os_thread_seconds();
        mst_session_save(session, path, NULL);
        mst_array_push(&timings, milliseconds_since(start));
        bench_require(mst_session_finish(session, &error), &error);
    }
    mst_bytes raw = {0};
    mst_match_snapshot(match, &raw);
    bench_figure("baseline: the state before compression", (double)raw.size / 1e6, "MB");
    bench_at_most("save", megabytes_of(path), "MB", 2.0);
    bench_at_most("tick thread, median", mst_timings_percentile(&timings, 0.5), "ms", 5.0);
    bench_figure("tick thread, worst", mst_timings_percentile(&timings, 1.0), "ms");
    bench_at_most("load, beyond preparing the map", time_load(def, path, mst_match_hash(match)), "ms", 500.0);
    mst_bytes_free(&raw);
    mst_array_free(&timings);
}

// It is recorded, as every match is, so the buffer for snapshots is in use from the start.
static void report_battle(const char *path, const char *replay_path) {
    static const int ticks[] = {40, 400, 1200};
    const mst_match_def def = {"skirmish", "battle", .seed = 1};
    mst_session *session = open_session(&(mst_session_def){.match = def, .record = replay_path});
    for (int i = 0; i < MST_COUNT_OF(ticks); i++) {
        while (mst_session_tick(session) < ticks[i]) {
            mst_session_step(session);
        }
        report_save(session, &def, path);
    }
    mst_session_destroy(session);
}

// Bots stop once a team has won, so the seed is the first whose match lasts, or else the last that is tried.
static mst_session *record_long_match(mst_session_def *def, mst_setup *setup) {
    enum { SEEDS = 4 };
    for (setup->seed = 1;; setup->seed++) {
        mst_session *session = open_session(def);
        const mst_sim *sim = mst_match_sim(mst_session_match(session));
        while (sim->tick < REPLAY_TICKS && (!sim->winner || setup->seed == SEEDS)) {
            mst_session_step(session);
        }
        if (sim->tick == REPLAY_TICKS) {
            return session;
        }
        mst_session_destroy(session);
    }
}

static void report_seeks(const char *path, const char *save_path) {
    mst_setup setup = {.map = "highlands", .seat_count = SEATS};
    for (int i = 0; i < SEATS; i++) {
        setup.seats[i] = (mst_seat){i + 1, MST_SEAT_BOT, .level = "normal"};
    }
    mst_session_def def = {.match = {"skirmish", .setup = &setup}, .record = path};
    mst_session *session = record_long_match(&def, &setup);
    report_save(session, &def.match, save_path);
    bench_heading("A replay of 30 minutes: %d bots, seed %d, %s", SEATS, (int)setup.seed,
                  mst_match_sim(mst_session_match(session))->winner ? "won before its end" : "fought to its end");
    mst_session_destroy(session);
    bench_at_most("size", megabytes_of(path), "MB", MST_REPLAY_MEGABYTES);

    session = open_session(&(mst_session_def){.match.game = "skirmish", .replay = path});
    double start = mst_os_thread_seconds();
    while (mst_session_poll(session) != MST_PACE_ENDED) {
        mst_session_step(session);
    }
    bench_figure("baseline: playing from the start to the end", milliseconds_since(start), "ms");
    bench_require(!mst_session_replay_status(session).differs, &(mst_error){"the replay differs"});

    // The tick before each snapshot is the furthest from the one before, and going backwards restores every time.
    mst_timings timings = {0};
    for (int tick = REPLAY_TICKS - 1; tick > 0; tick -= MST_REPLAY_SNAPSHOT_TICKS) {
        start = mst_os_thread_seconds();
        mst_session_seek(session, tick);
        while (mst_session_poll(session) == MST_PACE_HURRY) {
            mst_session_step(session);
        }
        mst_array_push(&timings, milliseconds_since(start));
    }
    bench_figure("mean of the furthest seeks", mst_timings_mean(&timings), "ms");
    bench_at_most("worst seek", mst_timings_percentile(&timings, 1.0), "ms", 1000.0);
    mst_array_free(&timings);
    mst_session_destroy(session);
}

int main(void) {
    const char *temporary = getenv("TMPDIR");
    mst_path folder = mst_path_format("%s/muster-bench-%d", temporary ? temporary : "/tmp", mst_os_process_id());
    mst_error error;
    bench_require(mst_folder_create(folder.text, &error), &error);
    mst_path save = mst_path_join(folder.text, "bench.save");
    mst_path replay = mst_path_join(folder.text, "bench.replay");
    report_battle(save.text, replay.text);
    report_seeks(replay.text, save.text);
    bench_require(mst_folder_remove(folder.text, &error), &error);
    return 0;
}
