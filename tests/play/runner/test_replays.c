#include "tiny.h"

#include "core/base/os.h"
#include "play/runner/runner.h"
#include "play/store/replay_file.h"
#include "world/sim/entities.h"

enum { LENGTH = 950 };

// `hashes` gets one for each tick from 0 to LENGTH that is a multiple of ten.
static const char *record(void **state, uint64_t *hashes) {
    const char *path = scratch_path(state, "match.replay");
    mst_session *session = tiny_open((mst_session_def){0});
    mst_error error;
    assert_succeeds(mst_session_record(session, path, 0, &error), error);
    for (int tick = 0; tick <= LENGTH; tick += 10) {
        hashes[tick / 10] = tiny_run(session, tick);
    }
    assert_succeeds(mst_session_finish(session, &error), error);
    mst_session_destroy(session);
    return path;
}

static void a_replay_is_the_match_at_every_tick_however_that_is_reached(void **state) {
    uint64_t hashes[LENGTH / 10 + 1];
    captured_log log = {0};
    mst_session *session =
        tiny_open((mst_session_def){.match.log = capture_log(&log), .replay = record(state, hashes)});
    mst_session_submit(session, &(mst_order){1, "stop", .entities = {&(mst_entity){14}, 1, 1}}); // a viewer has no say
    for (int tick = 0; tick <= LENGTH; tick += 10) {
        assert_int_equal(tiny_run(session, tick), hashes[tick / 10]);
    }
    assert_int_equal(mst_session_poll(session), MST_PACE_ENDED);
    assert_int_equal(mst_session_jumps(session), 1);
    mst_random random = mst_random_seeded(1);
    for (int i = 0; i < 12; i++) {
        int index = mst_random_below(&random, MST_COUNT_OF(hashes));
        assert_int_equal(tiny_seek(session, 10 * index), hashes[index]);
    }
    assert_int_equal(tiny_seek(session, -5), hashes[0]);
    assert_int_equal(tiny_seek(session, 10 * LENGTH), hashes[LENGTH / 10]);
    assert_string_equal(log.text, "");
    mst_session_destroy(session);
}

static void a_replay_that_was_cut_anywhere_plays_up_to_the_cut(void **state) {
    uint64_t hashes[LENGTH / 10 + 1];
    mst_bytes file = {0};
    mst_error error;
    assert_succeeds(mst_file_read(record(state, hashes), MST_MEGABYTE, &file, &error), error);
    int reached = 0;
    for (size_t size = file.size / 4; size < file.size + file.size / 8; size += file.size / 8) {
        captured_log log = {0};
        const char *cut = scratch_write_bytes(state, "cut.replay", file.data, size < file.size ? size : file.size - 1);
        mst_session *session = tiny_open((mst_session_def){.match.log = capture_log(&log), .replay = cut});
        assert_contains(log.text, "cut short");
        mst_replay_status status = mst_session_replay_status(session);
        assert_true(status.is_cut && status.last_tick >= reached);
        reached = status.last_tick;
        tiny_seek(session, reached - 30);
        assert_int_equal(tiny_run(session, LENGTH), hashes[reached / 10]);
        mst_session_destroy(session);
    }
    assert_int_equal(reached, LENGTH);
    mst_bytes_free(&file);
}

static void a_recording_is_on_the_disk_before_it_ends(void **state) {
    const char *path = scratch_path(state, "live.replay");
    mst_session *session = tiny_open((mst_session_def){.record = path});
    tiny_run(session, 130);
    mst_session_save(session, scratch_path(state, "after.save"), NULL); // files are written in order
    while (mst_session_save_status(session).pending > 0) {
        mst_os_sleep(0.001);
    }
    mst_replay replay;
    mst_error error;
    assert_succeeds(mst_replay_read(&replay, path, &error), error);
    assert_true(replay.is_cut && replay.last_tick == 120);
    mst_replay_free(&replay);
    mst_session_destroy(session);
}

static void a_long_replay_is_thinned_evenly_to_stay_under_its_limit(void **state) {
    enum { LIMIT = 100000, SNAPSHOT_SIZE = 4000, SNAPSHOTS = 300 };
    const char *path = scratch_path(state, "long.replay");
    mst_replay_file file;
    mst_error error;
    mst_bytes noise = {0};
    mst_random random = mst_random_seeded(1);
    while (noise.size < SNAPSHOT_SIZE) {
        mst_write_u64(&noise, mst_random_next(&random));
    }
    uint8_t no_orders[MST_REPLAY_SNAPSHOT_TICKS] = {0};
    assert_succeeds(mst_replay_file_open(&file, path, &(mst_heading){0}, LIMIT, &error), error);
    for (int tick = 0; tick < SNAPSHOTS * MST_REPLAY_SNAPSHOT_TICKS; tick += MST_REPLAY_SNAPSHOT_TICKS) {
        assert_succeeds(
            tick % file.snapshot_ticks != 0 ||
                mst_replay_file_append(&file, tick ? MST_CHUNK_SNAPSHOT : MST_CHUNK_JUMP, tick, &noise, &error),
            error);
        assert_succeeds(
            mst_replay_file_append(&file, MST_CHUNK_ORDERS, tick, &(mst_bytes){no_orders, sizeof no_orders, 0}, &error),
            error);
        assert_true(mst_os_file_status(path).size <= LIMIT);
    }
    mst_replay replay;
    assert_succeeds(mst_replay_read(&replay, path, &error), error);
    assert_int_equal(replay.last_tick, SNAPSHOTS * MST_REPLAY_SNAPSHOT_TICKS);
    assert_true(replay.snapshots.count > LIMIT / SNAPSHOT_SIZE / 3);
    for (int i = 0; i < replay.snapshots.count; i++) {
        assert_int_equal(replay.snapshots.items[i].chunk.tick, i * file.snapshot_ticks);
    }
    mst_replay_free(&replay);

    // What cannot be thinned fills it in the end.
    while (mst_replay_file_append(&file, MST_CHUNK_JUMP, 0, &noise, &error)) {
        assert_true(mst_os_file_status(path).size <= LIMIT);
    }
    assert_contains(error.message, "is full");
    mst_bytes_free(&noise);
}

static void a_changed_game_says_so_and_is_reset_at_each_snapshot(void **state) {
    uint64_t hashes[LENGTH / 10 + 1];
    const char *game = tiny_copy(state);
    tiny_edit(state, "rules.lua", "math.random(5)", "math.random(5) + 1");
    captured_log log = {0};
    mst_session *session =
        tiny_open((mst_session_def){.match = {game, .log = capture_log(&log)}, .replay = record(state, hashes)});
    assert_int_not_equal(tiny_run(session, 390), hashes[39]);
    assert_int_equal(tiny_run(session, 400), hashes[40]);
    assert_int_equal(tiny_run(session, LENGTH), hashes[LENGTH / 10]);
    assert_true(mst_session_replay_status(session).differs && log.count == 1);
    assert_contains(log.text, "by tick 400 the replay differs");
    mst_session_destroy(session);
}

static void rewrite_as_foreign(const char *path) {
    mst_replay replay;
    mst_error error;
    assert_succeeds(mst_replay_read(&replay, path, &error), error);
    mst_reader reader = mst_reader_of(&replay.file);
    mst_heading heading;
    assert_succeeds(mst_heading_read(&reader, MST_STORE_REPLAY, &heading, &error), error);
    heading.simulation++;
    mst_bytes file = {0};
    mst_bytes contents = {0};
    mst_heading_write(&heading, MST_STORE_REPLAY, &file);
    for (mst_chunk chunk; mst_chunk_read(&reader, &chunk);) {
        assert_true(mst_chunk_unpack(&chunk, MST_MEGABYTE, &contents));
        if (chunk.kind == MST_CHUNK_SNAPSHOT || chunk.kind == MST_CHUNK_JUMP) {
            tiny_make_foreign(&contents);
        }
        mst_chunk_write(&file, '?', chunk.tick, &contents); // a kind that is not known yet
        mst_chunk_write(&file, chunk.kind, chunk.tick, &contents);
    }
    assert_succeeds(mst_file_write(path, file.data, file.size, &error), error);
    mst_bytes_free(&file);
    mst_bytes_free(&contents);
    mst_replay_free(&replay);
}

static void another_engines_replay_says_so_and_follows_its_snapshots(void **state) {
    uint64_t hashes[LENGTH / 10 + 1];
    const char *path = record(state, hashes);
    mst_session *exact = tiny_open((mst_session_def){.replay = path});
    rewrite_as_foreign(path);
    captured_log log = {0};
    mst_session *foreign = tiny_open((mst_session_def){.match.log = capture_log(&log), .replay = path});
    assert_contains(log.text, "whose simulation differs");
    const mst_sim *expected = mst_match_sim(mst_session_match(exact));
    const mst_sim *sim = mst_match_sim(mst_session_match(foreign));
    static const int ticks[] = {400, 800, LENGTH};
    for (int i = 0; i < MST_COUNT_OF(ticks); i++) {
        tiny_seek(exact, ticks[i]);
        tiny_run(foreign, ticks[i]);
        assert_true(sim->tick == ticks[i] && sim->movers->count == expected->movers->count);
        for (int unit = 0; unit < sim->movers->count; unit++) {
            mst_entity entity = sim->movers->entities[unit];
            assert_near(mst_entity_position(sim, entity).x, mst_entity_position(expected, entity).x, 1e-4);
        }
    }
    assert_int_equal(log.count, 1);
    mst_session_destroy(foreign);
    mst_session_destroy(exact);
}

// As the console, and a peer that recovers or rejoins, do.
static void changes_and_restores_in_either_direction_are_followed(void **state) {
    const char *path = scratch_path(state, "eventful.replay");
    mst_session *other = tiny_open((mst_session_def){0});
    mst_bytes early = {0};
    mst_bytes late = {0};
    tiny_run(other, 70);
    mst_match_snapshot(mst_session_match(other), &early);
    tiny_run(other, 300);
    mst_match_snapshot(mst_session_match(other), &late);
    mst_session_destroy(other);

    mst_session *session = tiny_open((mst_session_def){.record = path});
    mst_error error;
    tiny_run(session, 33);
    mst_match_sim(mst_session_match(session))->random.state++;
    mst_session_note_change(session);
    uint64_t after_change = tiny_run(session, 60);
    tiny_run(session, 110);
    assert_succeeds(mst_session_restore(session, &early, &error), error);
    uint64_t after_going_back = tiny_run(session, 100);
    tiny_run(session, 125);
    assert_succeeds(mst_session_restore(session, &late, &error), error);
    uint64_t after_leap = tiny_run(session, 330);
    tiny_run(session, 340);
    mst_session_destroy(session);

    session = tiny_open((mst_session_def){.replay = path});
    assert_int_equal(tiny_run(session, 60), after_change);
    assert_int_equal(tiny_run(session, 100), after_going_back);
    tiny_run(session, 125);
    assert_int_equal(mst_session_tick(session), 300);
    assert_int_equal(tiny_run(session, 330), after_leap);
    assert_int_equal(tiny_seek(session, 100), after_going_back);
    tiny_seek(session, 200);
    assert_true(mst_session_tick(session) == 300 && !mst_session_replay_status(session).differs);
    mst_session_destroy(session);
    mst_bytes_free(&early);
    mst_bytes_free(&late);
}

static void a_runner_seeks_both_ways_while_paused(void **state) {
    uint64_t hashes[LENGTH / 10 + 1];
    mst_session *session = tiny_open((mst_session_def){.replay = record(state, hashes)});
    mst_error error;
    mst_runner *runner = mst_runner_create(&(mst_runner_def){session, .paused = true}, &error);
    static const int ticks[] = {830, 20, 450, 460};
    for (int i = 0; i < MST_COUNT_OF(ticks); i++) {
        mst_runner_seek(runner, ticks[i]);
        mst_moment moment = mst_runner_moment(runner);
        for (; moment.jumps == i; moment = mst_runner_moment(runner)) {
            mst_moment_release(&moment);
            mst_os_sleep(0.001);
        }
        assert_true(moment.from->tick == ticks[i] && moment.to->tick == ticks[i] && moment.jumps == i + 1);
        mst_moment_release(&moment);
    }
    mst_runner_destroy(runner);
    assert_int_equal(tiny_run(session, 0), hashes[46]);
    mst_session_destroy(session);
}

TEST_SUITE(replays, TEST(a_replay_is_the_match_at_every_tick_however_that_is_reached),
           TEST(a_replay_that_was_cut_anywhere_plays_up_to_the_cut), TEST(a_recording_is_on_the_disk_before_it_ends),
           TEST(a_long_replay_is_thinned_evenly_to_stay_under_its_limit),
           TEST(a_changed_game_says_so_and_is_reset_at_each_snapshot),
           TEST(another_engines_replay_says_so_and_follows_its_snapshots),
           TEST(changes_and_restores_in_either_direction_are_followed), TEST(a_runner_seeks_both_ways_while_paused))
