// Faults in a bot's settings, script and memory.
#include "duel.h"

#include "core/base/random.h"

static void a_fault_is_shown_once_with_its_line_and_the_rest_go_on(void **state) {
    static const char *const faults[][2] = {
        {"error('no plan')", "no plan"},
        {"while true do end", "endless loop"},
        {"bot.find({type = 'solider'})", "did you mean \"soldier\"?"},
        {"bot.find({has = 'helth'})", "did you mean \"health\"?"},
        {"bot.find({side = 'mine'})", "there is no side"},
        {"bot.find({radius = 4})", "near should be"},
        {"bot.stock('gld')", "did you mean \"gold\"?"},
        {"bot.order({}, 'atack')", "did you mean \"attack\"?"},
        {"bot.order({1}, 'stop')", "should be an entity"},
        {"bot.order(nil, 'stop', {name = ('x'):rep(64)})", "under 64 bytes"},
        {"bot.sees({x = 0/0, z = 1})", "a point's x"},
        {"bot.trees(bot.start, 1e9)", "the radius"},
        {"bot.stance(9)", "no player 9"},
        {"bot.is_clear('mine', bot.start, bot.start)", "no mover"},
        {"bot.every(1, print)", "only while the bot loads"},
        {"bot.find()[1].health = 1", "only gives orders"},
        {"print(bot.tik)", "did you mean \"tick\"?"},
        {"game.win(1)", "game"},
    };
    for (int i = 0; i < MST_COUNT_OF(faults); i++) {
        captured_log log = {0};
        mst_path script = mst_path_format("bot.every(0.5, function()\n%s\nend)\n"
                                          "bot.every(1, function() bot.order(bot.find(), 'stop') end)",
                                          faults[i][0]);
        mst_match_def def = duel_write(state, NULL, script.text, &log);
        duel game = duel_open(&def, "", NULL);
        duel_spawn(&game, "soldier", 1, 5, 5);
        mst_order_array given = {0};
        for (int tick = 0; tick < 60; tick++) {
            duel_step(&game, &given);
        }
        assert_int_equal(given.count, 3);
        assert_int_equal(log.count, 1);
        assert_contains(log.text, "bot.lua:2:");
        assert_contains(log.text, faults[i][1]);
        mst_orders_free_all(&given);
        duel_close(&game);
    }
}

static void a_script_that_does_not_load_leaves_its_seat_idle_until_it_is_mended(void **state) {
    static const char *const scripts[] = {"\nif", "\nbot.find()", "\nrequire('missing')"};
    for (int i = 0; i < MST_COUNT_OF(scripts); i++) {
        captured_log log = {0};
        mst_match_def def = duel_write(state, NULL, scripts[i], &log);
        duel game = duel_open(&def, "", NULL);
        duel_run(&game, 20);
        assert_int_equal(log.count, 1);
        assert_contains(log.text, "bot.lua:2:");

        scratch_write(state, "game/bot.lua", "state.n = 0 bot.every(1, function() state.n = state.n + 1 end)");
        mst_bot_reload(game.bots[0]);
        duel_run(&game, 40);
        scratch_write(state, "game/bot.lua",
                      "state.n, state.m = 0, 7 bot.every(1, function() print(state.n, state.m) end)");
        mst_bot_reload(game.bots[0]);
        scratch_write(state, "game/bot.lua", scripts[i]);
        mst_bot_reload(game.bots[0]);
        assert_contains(log.text, "stays as it was");
        duel_run(&game, 20);
        assert_contains(log.text, "2\t7");
        duel_close(&game);
    }
}

static void checking_names_each_fault_in_the_settings_and_loads_every_level(void **state) {
    static const char *const faults[][2] = {
        {"7", "game.json: bot"},
        {"{'script': 'nowhere.lua'}", "bot.script"},
        {"{'script': '../bot.lua'}", "bot.script"},
        {"{'levels': ['easy', 3]}", "bot.levels[1]: should be a name"},
        {"{'levels': ['easy', 'Easy']}", "listed twice"},
        {"{'levels': ['easy', 'fair'], 'default': 'hard'}", "use easy or fair"},
        {"{'level': ['easy']}", "did you mean \"levels\"?"},
        {"{'levels': ['easy', 'brutal']}", "bot.lua:1: too much"},
    };
    for (int i = 0; i < MST_COUNT_OF(faults); i++) {
        captured_log log = {0};
        mst_match_def def =
            duel_write(state, faults[i][0], "if bot.level == 'brutal' then error('too much') end", &log);
        duel game = duel_open(&def, NULL, NULL);
        mst_bot_check(game.match, &(mst_problems){.log = def.log});
        assert_contains(log.text, faults[i][1]);
        assert_int_equal(log.count, 1);
        duel_close(&game);
    }
}

static void a_bot_needs_a_script_a_level_and_a_seat(void **state) {
    captured_log log = {0};
    mst_match_def def = duel_write(state, NULL, NULL, &log);
    duel game = duel_open(&def, NULL, NULL);
    mst_error error;
    assert_int_equal(mst_bot_levels_of(mst_match_game(game.match)).count, 0);
    assert_null(mst_bot_create(&(mst_bot_def){game.match, .player = 1}, &error));
    assert_contains(error.message, "has no bot");
    duel_close(&game);

    def = duel_write(state, "{'levels': ['easy', 'normal', 'hard']}", "", &log);
    game = duel_open(&def, "", "HARD");
    assert_string_equal(mst_bot_level(game.bots[0]), "normal");
    assert_string_equal(mst_bot_level(game.bots[1]), "hard");
    assert_null(mst_bot_create(&(mst_bot_def){game.match, 1, .level = "cruel"}, &error));
    assert_contains(error.message, "use easy, normal or hard");
    assert_null(mst_bot_create(&(mst_bot_def){game.match, .player = 3}, &error));
    assert_contains(error.message, "no player 3");
    duel_close(&game);
}

static void damaged_memory_is_refused_whole_or_does_no_harm(void **state) {
    captured_log log = {0};
    mst_match_def def = duel_write(state, NULL,
                                   "state.notes = {} bot.every(0, function() for _, e in ipairs(bot.find()) do\n"
                                   "state.notes[e] = {at = e.position, luck = math.random(), name = e.type} end\n"
                                   "for e in pairs(state.notes) do e:order('move', {point = e.position}) end end)",
                                   &log);
    duel game = duel_open(&def, "", NULL);
    duel_spawn(&game, "soldier", 1, 5, 5);
    duel_run(&game, 2);
    mst_bytes sound = {0};
    mst_bot_save(game.bots[0], &sound);
    mst_random random = mst_random_seeded(1);
    int refusals = 0;
    for (int trial = 0; trial < 150; trial++) {
        mst_error error;
        assert_succeeds(mst_bot_restore(game.bots[0], &sound, &error), error);
        mst_bytes damaged = {0};
        mst_write_raw(&damaged, sound.data, sound.size);
        int place = mst_random_below(&random, (int)sound.size);
        damaged.data[place] ^= (uint8_t)(1 + mst_random_below(&random, UINT8_MAX));
        damaged.size = trial % 4 == 0 ? (size_t)place : damaged.size;
        if (!mst_bot_restore(game.bots[0], &damaged, &error)) {
            damaged.size = 0;
            mst_bot_save(game.bots[0], &damaged);
            assert_int_equal(damaged.size, sound.size);
            assert_memory_equal(damaged.data, sound.data, sound.size);
            refusals++;
        }
        log = (captured_log){0};
        duel_run(&game, 1);
        mst_bytes_free(&damaged);
    }
    assert_true(refusals > 40);
    mst_bytes_free(&sound);
    duel_close(&game);
}

TEST_SUITE(faults, TEST(a_fault_is_shown_once_with_its_line_and_the_rest_go_on),
           TEST(a_script_that_does_not_load_leaves_its_seat_idle_until_it_is_mended),
           TEST(checking_names_each_fault_in_the_settings_and_loads_every_level),
           TEST(a_bot_needs_a_script_a_level_and_a_seat), TEST(damaged_memory_is_refused_whole_or_does_no_harm))
