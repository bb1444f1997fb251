#include "support/test.h"

#include "core/base/os.h"
#include "play/runner/restore_check.h"
#include "play/runner/runner.h"

#include <pthread.h>

// With no terrain. Entity 1 is a post that a script moves a metre in each tick.
static mst_match_def write_game(void **state, captured_log *log) {
    scratch_write(state, "game/game.json", "{}");
    scratch_write(state, "game/types.json", "{\"post\": {\"model\": \"cube\"}}");
    scratch_write(state, "game/maps/void/level.json",
                  "{\"entities\": [{\"type\": \"post\", \"name\": \"post\", \"owner\": 1}]}");
    scratch_write(state, "game/rules.lua",
                  "game.on('tick', function() game.named('post').position = {x = game.tick + 1, z = 0} end)");
    return (mst_match_def){.game = scratch_path(state, "game"), .log = capture_log(log)};
}

static mst_match *open_match(const mst_match_def *def) {
    mst_error error;
    mst_match *match = mst_match_open(def, &error);
    assert_succeeds(match, error);
    return match;
}

static mst_runner *start(mst_runner_def def) {
    mst_error error;
    def.player = 1;
    mst_runner *runner = mst_runner_create(&def, &error);
    assert_succeeds(runner, error);
    return runner;
}

// Returns the time that it shows.
static double assert_moment_is_true(mst_runner *runner, int *tick) {
    mst_moment moment = mst_runner_moment(runner);
    mst_view_entity_array shown = {0};
    mst_view_interpolate(moment.from, moment.to, moment.fraction, &shown);
    const mst_view_entity *post = mst_view_find(&shown, 1);
    assert_that(post, "the post is not shown");
    assert_near(post->transform.position.x, moment.seconds * MST_TICKS_PER_SECOND, 1e-3);
    double seconds = moment.seconds;
    *tick = moment.to->tick;
    mst_array_free(&shown);
    mst_moment_release(&moment);
    return seconds;
}

// Each order is answered by a refusal.
static void on_its_thread_every_order_arrives_and_no_event_is_lost(void **state) {
    enum { ORDERS = 100 };
    captured_log log = {0};
    mst_match_def def = write_game(state, &log);
    mst_match *match = open_match(&def);
    mst_runner *runner = start((mst_runner_def){.match = match, .live_reload = true});
    mst_numbered_events events = {0};
    int64_t heard = 0;
    int refused = 0;
    double shown = 0.0;
    for (int frame = 0; refused < ORDERS; frame++) {
        assert_that(frame < 100 * ORDERS, "only %d orders were answered", refused);
        if (frame < ORDERS) {
            mst_runner_submit(runner, &(mst_order){.player = 1, .kind = "dance", .entities = {&(mst_entity){1}, 1, 1}});
        }
        mst_os_sleep(frame == ORDERS / 2 ? 0.25 : 0.002); // one frame outlasts every view that is kept
        int tick = 0;
        double seconds = assert_moment_is_true(runner, &tick);
        assert_true(seconds >= shown);
        shown = seconds;
        mst_runner_take_events(runner, tick, &events);
        for (int i = 0; i < events.count; i++) {
            assert_true(events.items[i].number == ++heard && events.items[i].tick <= tick);
            refused += strcmp(events.items[i].event.name, "refused") == 0;
        }
    }
    mst_runner_destroy(runner);
    assert_int_equal(refused, ORDERS);
    assert_string_equal(log.text, "");
    mst_array_free(&events);
    mst_match_destroy(match);
}

static void at_any_frame_rate_what_is_shown_is_a_tick_behind(void **state) {
    captured_log log = {0};
    mst_match_def def = write_game(state, &log);
    mst_match *match = open_match(&def);
    mst_runner *runner = start((mst_runner_def){.match = match, .manual = true});
    mst_random random = mst_random_seeded(1);
    double clock = 0.0;
    for (int frame = 0; frame < 200; frame++) {
        double elapsed = mst_random_between(&random, 0.0f, frame % 10 == 9 ? 0.3f : 0.03f);
        clock += elapsed;
        mst_runner_advance(runner, elapsed);
        int tick = 0;
        assert_near(assert_moment_is_true(runner, &tick), fmax(clock - 1.0 / MST_TICKS_PER_SECOND, 0.0), 1e-6);
    }
    mst_runner_destroy(runner);
    mst_match_destroy(match);
}

static void saved_types_are_reloaded_unless_they_are_faulty(void **state) {
    const char *const steps[][3] = {
        {"{\"post\": {\"model\": \"sphere\"}}", "sphere", "Reloaded the types"},
        {"{\"post\": {\"model\": \"cone\"", "sphere", "types.json: line 1"},
        {"{\"post\": {\"model\": \"cone\"}}", "cone", "Reloaded the types"},
    };
    captured_log log = {0};
    mst_match_def def = write_game(state, &log);
    mst_match *match = open_match(&def);
    mst_runner *runner = start((mst_runner_def){.match = match, .manual = true, .live_reload = true});
    mst_runner_advance(runner, 1.0);
    assert_string_equal(log.text, "");
    for (int i = 0; i < MST_COUNT_OF(steps); i++) {
        log = (captured_log){0};
        scratch_write(state, "game/types.json", steps[i][0]);
        mst_runner_advance(runner, 1.0);
        mst_moment moment = mst_runner_moment(runner);
        assert_string_equal(moment.to->entities.items[0].model, steps[i][1]);
        assert_contains(log.text, steps[i][2]);
        mst_moment_release(&moment);
    }
    mst_runner_destroy(runner);
    mst_match_destroy(match);
}

static void the_restore_check_names_what_differs(void **state) {
    captured_log log = {0};
    mst_restore_check check = {.def = write_game(state, &log)};
    mst_match *match = open_match(&check.def);
    mst_error error;
    mst_session *session = mst_session_create(match, &(mst_session_def){0}, &error);
    mst_restore_check_attach(&check, session);
    for (int tick = 0; tick < 100; tick++) {
        mst_session_step(session);
        assert_succeeds(!check.failed, check.error);
    }
    ((mst_transform *)mst_pool_get(mst_match_sim(match)->transforms, 1))->rotation.y = 1.0f;
    mst_session_step(session);
    assert_true(check.failed);
    assert_string_equal(check.error.message,
                        "at tick 101, a match restored at tick 97 differs in entity 1 (post): transform.rotation");
    mst_session_destroy(session);
    mst_restore_check_free(&check);
    mst_match_destroy(match);
}

static int tick_after(mst_runner *runner, double seconds) {
    mst_runner_advance(runner, seconds);
    int shown_tick = 0;
    assert_moment_is_true(runner, &shown_tick);
    return mst_runner_status_of(runner).tick;
}

static void time_can_be_paused_stepped_and_sped(void **state) {
    captured_log log = {0};
    mst_match_def def = write_game(state, &log);
    mst_match *match = open_match(&def);
    mst_runner *runner = start((mst_runner_def){.match = match, .manual = true});
    assert_int_equal(tick_after(runner, 1.0), 20);
    mst_runner_set_paused(runner, true);
    assert_int_equal(tick_after(runner, 5.0), 20);
    mst_runner_step(runner);
    mst_runner_step(runner);
    assert_int_equal(tick_after(runner, 5.0), 22);

    // The picture goes on from where it stood, with no leap.
    tick_after(runner, 1.0);
    mst_runner_set_paused(runner, false);
    int tick = 0;
    for (int frame = 1; frame <= 20; frame++) {
        mst_runner_advance(runner, 0.01);
        assert_near(assert_moment_is_true(runner, &tick), 22 * 0.05 + 0.01 * frame, 0.011);
    }
    static const float speeds[] = {0.25f, 2.0f, 5.0f, 16.0f};
    for (int i = 0; i < MST_COUNT_OF(speeds); i++) {
        mst_runner_set_speed(runner, speeds[i]);
        int before = tick_after(runner, 1.0);
        assert_near(tick_after(runner, 2.0) - before, 40.0f * speeds[i], 1.0);
    }
    mst_runner_destroy(runner);
    mst_match_destroy(match);
}

static bool turn_post(void *thread, mst_session *session) {
    *(pthread_t *)thread = pthread_self();
    ((mst_transform *)mst_pool_get(mst_match_sim(mst_session_match(session))->transforms, 1))->rotation.y = 30.0f;
    return true;
}

static bool do_nothing(void *context, mst_session *session) {
    (void)context;
    (void)session;
    return false;
}

static void a_paused_match_shows_a_change_and_another_player_and_saves(void **state) {
    captured_log log = {0};
    mst_match_def def = write_game(state, &log);
    mst_match *match = open_match(&def);
    mst_runner *runner = start((mst_runner_def){.match = match, .paused = true});
    pthread_t thread = pthread_self();
    mst_runner_request(runner, &(mst_view_request){.player = MST_NEUTRAL});
    mst_runner_call(runner, turn_post, &thread);
    assert_false(pthread_equal(thread, pthread_self()));
    mst_runner_call(runner, do_nothing, NULL); // by when the first has been shown
    mst_moment moment = mst_runner_moment(runner);
    assert_true(moment.to->tick == 0 && moment.to->player == MST_NEUTRAL && moment.jumps == 1);
    assert_near(moment.from->entities.items[0].transform.rotation.y, 30.0, 1e-3);
    mst_moment_release(&moment);

    const char *path = scratch_path(state, "last.save");
    mst_runner_save(runner, path, "Just before leaving");
    mst_runner_destroy(runner);
    mst_save save;
    mst_error error;
    assert_succeeds(mst_save_read(&save, path, &error), error);
    assert_string_equal(save.heading.title, "Just before leaving");
    mst_save_free(&save);
    mst_match_destroy(match);
}

typedef struct gate {
    int hurry_until, hold_from;
} gate;

static mst_pace poll_gate(void *context, mst_session *session, mst_order_array *local) {
    (void)local;
    const gate *self = context;
    int tick = mst_session_tick(session);
    return tick < self->hurry_until ? MST_PACE_HURRY : tick < self->hold_from ? MST_PACE_NORMAL : MST_PACE_HOLD;
}

static void a_source_holds_ticks_back_and_hurries_them(void **state) {
    captured_log log = {0};
    mst_error error;
    mst_session *session = mst_session_open(&(mst_session_def){.match = write_game(state, &log)}, &error);
    gate limits = {0, 10};
    mst_session_set_source(session, &(mst_source){&limits, .poll = poll_gate});
    mst_runner *runner = start((mst_runner_def){.session = session, .manual = true});
    assert_int_equal(tick_after(runner, 3.0), 10);
    limits.hold_from = 1000;
    assert_int_equal(tick_after(runner, 0.01), 11); // and it does not race to make up the time
    limits.hurry_until = 500;
    assert_int_equal(tick_after(runner, 0.0), 500);
    mst_runner_destroy(runner);
    mst_session_destroy(session);
}

TEST_SUITE(runner, TEST(time_can_be_paused_stepped_and_sped),
           TEST(a_paused_match_shows_a_change_and_another_player_and_saves),
           TEST(a_source_holds_ticks_back_and_hurries_them),
           TEST(on_its_thread_every_order_arrives_and_no_event_is_lost),
           TEST(at_any_frame_rate_what_is_shown_is_a_tick_behind),
           TEST(saved_types_are_reloaded_unless_they_are_faulty), TEST(the_restore_check_names_what_differs))
