// The default HUD on a game that has no interface of its own, and the API beneath it.
#include "playtest.h"

#define LEFT "Mouse Left"
#define RIGHT "Mouse Right"

enum { HALL = 2, FIRST_WORKER, SECOND_WORKER, MONK, OUTPOST, WOLF };

static playtest *open_field(void **state, int player) {
    scratch_write_json(state, "game/game.json",
                       "{'resources': ['gold'], 'players': [{'stock': {'gold': 100}}, {'seat': false}]}");
    scratch_write_json(
        state, "game/types.json",
        "{'worker': {'model': 'cylinder', 'mover': {'speed': 8}, 'health': 50, 'vision': 30, 'builder': ['hut', "
        "'wall', 'palace'],"
        "  'recipe': {'cost': {'gold': 10}, 'seconds': 30}},"
        " 'monk': {'model': 'cone', 'mover': {}, 'abilities': {'bless': {'range': 30, 'cooldown': 20}}},"
        " 'wolf': {'model': 'sphere', 'mover': {}, 'health': 9, 'vision': 9, 'weapons': [{'damage': 1}]},"
        " 'hut': {'model': {'name': 'cube', 'scale': 2}, 'obstacle': {'size': [2, 2]}, 'placement': {'grid': 2},"
        "  'health': 900, 'vision': 4, 'recipe': {'cost': {'gold': 20}, 'seconds': 1}},"
        " 'wall': {'extends': 'hut', 'model': 'plane', 'placement': {'dragged': true}, 'recipe': {'cost': {'gold': "
        "1}}},"
        " 'palace': {'extends': 'hut', 'model': 'billboard', 'recipe': {'cost': {'gold': 5000}}},"
        " 'hall': {'extends': 'hut', 'producer': ['worker']}}");
    scratch_write(state, "game/rules.lua",
                  "game.define_ability('bless', {needs = 'target', start = function(order)\n"
                  "    order.target.health.most = 77\n"
                  "end})\n"
                  "game.define_order('whistle', {type = 'hut', has = 'producer', start = function() end})\n"
                  "game.define_order('tax', {scope = 'player', start = function(order)\n"
                  "    game.add_stock(order.player, 'gold', 3)\n"
                  "end})\n");
    scratch_write_json(state, "game/maps/field/terrain.json", "{'size': [128, 128]}");
    scratch_write_json(
        state, "game/maps/field/level.json",
        "{'entities': [{'start': 1, 'at': [40, 40]}, {'type': 'hall', 'owner': 1, 'at': [41, 33]},"
        "{'type': 'worker', 'owner': 1, 'at': [36, 40]}, {'type': 'worker', 'owner': 1, 'at': [40, 40]},"
        "{'type': 'monk', 'owner': 1, 'at': [44, 40]}, {'type': 'hut', 'owner': 1, 'at': [111, 111]},"
        "{'type': 'wolf', 'owner': 2, 'at': [111, 119]}, {'type': 'wolf', 'owner': 2, 'at': [10, 120]}]}");
    return playtest_open(state, (mst_app_def){.session.match.game = scratch_path(state, "game"), .player = player});
}

static void click_on(playtest *test, int entity, const char *button) {
    playtest_click(test, playtest_find(test, "on_screen(%d)", entity), button);
}

static mst_point ground(playtest *test, int x, int z) {
    return playtest_find(test, "on_screen({x = %d, z = %d})", x, z);
}

static void groups_idle_workers_and_queued_orders(void **state) {
    playtest *test = open_field(state, 1);
    playtest_double_click(test, playtest_find(test, "on_screen(%d)", FIRST_WORKER));
    assert_shown(test, "selection.count() == 2 and not selection.has(%d)", MONK);
    playtest_hold(test, "Left Ctrl", true);
    playtest_tap(test, "3");
    playtest_hold(test, "Left Ctrl", false);

    click_on(test, FIRST_WORKER, LEFT);
    playtest_click(test, ground(test, 20, 40), RIGHT);
    playtest_hold(test, "Left Shift", true);
    playtest_click(test, ground(test, 20, 20), RIGHT);
    playtest_hold(test, "Left Shift", false);
    assert_shown(test, "#match.details(%d).orders == 2", FIRST_WORKER);
    assert_near(playtest_ask(test, "match.details(%d).orders[2].point.z", FIRST_WORKER), 20, 0.1);
    playtest_tap(test, ".");
    assert_shown(test, "selection.count() == 1 and selection.has(%d)", SECOND_WORKER);
    playtest_tap(test, "3");
    assert_shown(test, "selection.count() == 2");
    playtest_close(test);
}

static void a_save_keeps_the_camera_and_the_groups(void **state) {
    playtest *test = open_field(state, 1);
    click_on(test, MONK, LEFT);
    playtest_hold(test, "Left Ctrl", true);
    playtest_tap(test, "4");
    playtest_hold(test, "Left Ctrl", false);
    playtest_click(test, playtest_find(test, "on_minimap({x = 20, z = 100})"), LEFT);
    assert_shown(test, "not pcall(saves.set_note, 'long', ('x'):rep(1 << 20)) and saves.note('long') == nil");
    playtest_ask(test, "saves.set_note('muster.group_5', {player = 1, value = {'nonsense'}})");
    playtest_tap(test, "F5");
    while (playtest_ask(test, "saves.status().finished") < 1.0) {
        playtest_frame(test, 0.001f); // another thread writes it
    }
    playtest_click(test, playtest_find(test, "on_minimap({x = 90, z = 20})"), LEFT);
    playtest_ask(test, "rawset(_G, 'is_old', true)");
    playtest_tap(test, "F9");
    playtest_await(test, 20, "rawget(_G, 'match') and not rawget(_G, 'is_old')");
    playtest_tap(test, "4");
    playtest_tap(test, "5");
    assert_shown(test, "selection.count() == 1 and selection.has(%d)", MONK);
    assert_near(playtest_ask(test, "camera.get().z"), 100, 0.1);
    playtest_close(test);
}

static void the_ring_and_the_ghost_say_why_not_and_walls_are_dragged(void **state) {
    playtest *test = open_field(state, 1);
    playtest_click(test, (mst_point){640, 330}, "B");
    playtest_click(test, playtest_find(test, "portrait('palace')"), LEFT);
    assert_shown(test, "text('Not enough gold') and text('Palace')");
    playtest_tap(test, "Escape");
    assert_shown(test, "not portrait('palace') and not screens.is_open('screens.pause')");

    playtest_tap(test, "B");
    playtest_tap(test, "Z");
    playtest_click(test, ground(test, 41, 33), "Left Alt");
    assert_shown(test, "text('Something is in the way')");
    playtest_tap(test, LEFT);
    playtest_click(test, ground(test, 31, 35), LEFT);
    playtest_await(test, 5, "#match.find({type = 'hut', near = {x = 31, z = 35}, radius = 0.1}) == 1");

    playtest_tap(test, "B");
    playtest_tap(test, "C");
    playtest_drag(test, ground(test, 35, 33), ground(test, 47, 33)); // seven places, and the hall is on one
    playtest_await(test, 30, "#own('wall') == 6 and #match.idle_workers() == 2");
    assert_shown(test, "stock('gold') == 100 - 20 - 6");
    playtest_close(test);
}

static void the_card_trains_cancels_and_gives_a_games_own_orders(void **state) {
    playtest *test = open_field(state, 1);
    playtest_tap(test, "Z");
    assert_shown(test, "stock('gold') == 103");
    click_on(test, HALL, LEFT);
    playtest_hold(test, "Left Shift", true);
    playtest_tap(test, "Z");
    playtest_hold(test, "Left Shift", false);
    assert_shown(test, "#match.details(%d).queue == 5", HALL);
    playtest_click(test, playtest_find(test, "portrait('worker')"), LEFT); // the last to be drawn is in the queue
    assert_shown(test, "#match.details(%d).queue == 4 and stock('gold') == 63", HALL);

    click_on(test, MONK, LEFT);
    playtest_tap(test, "Z");
    click_on(test, SECOND_WORKER, LEFT);
    playtest_tap(test, "Z");
    assert_shown(test, "text('The ability is not ready') and text('20')");
    click_on(test, SECOND_WORKER, LEFT);
    assert_shown(test, "text('77 / 77')");
    playtest_close(test);
}

static void a_games_order_is_only_for_the_types_that_it_names(void **state) {
    playtest *test = open_field(state, 1);
    const int entities[] = {FIRST_WORKER, OUTPOST, HALL};
    for (int i = 0; i < MST_COUNT_OF(entities); i++) {
        playtest_ask(test, "selection.set({%d})", entities[i]);
        playtest_tap(test, "X");
        assert_int_equal(playtest_ask(test, "text('W') ~= nil") > 0.0, entities[i] == HALL);
        playtest_ask(test, "match.order('whistle', {entities = %d})", entities[i]);
        playtest_tap(test, "Left Alt");
        assert_int_equal(playtest_ask(test, "text('That cannot take this order') ~= nil") > 0.0, entities[i] != HALL);
        playtest_frame(test, 9.0f);
    }
    playtest_close(test);
}

static void a_long_ring_has_pages_and_a_transport_shows_who_is_aboard(void **state) {
    scratch_write_json(state, "game/game.json", "{'players': 1}");
    mst_path huts = {0};
    mst_path names = {0};
    for (int letter = 'a'; letter <= 'm'; letter++) {
        huts = mst_path_format("%s, '%c': {'extends': 'hut', 'model': {'tint': [1, 1, 0.%02d]}}", huts.text, letter,
                               5 * (letter - 'a'));
        names = mst_path_format("%s, '%c'", names.text, letter);
    }
    scratch_write_json(
        state, "game/types.json",
        mst_path_format("{'hut': {'model': 'cube', 'obstacle': {'size': [2, 2]}, 'recipe': {}}%s,"
                        " 'worker': {'model': 'cone', 'mover': {'speed': 8}, 'vision': 30, 'builder': "
                        "['hut'%s]}, 'cart': {'model': 'sphere', 'mover': {}, 'vision': 30, 'container': 2}}",
                        huts.text, names.text)
            .text);
    scratch_write_json(state, "game/maps/field/terrain.json", "{'size': [64, 64]}");
    scratch_write_json(state, "game/maps/field/level.json",
                       "{'entities': [{'start': 1, 'at': [40, 40]}, {'type': 'worker', 'owner': 1, 'at': [36, 40]},"
                       " {'type': 'cart', 'owner': 1, 'at': [44, 40]}]}");
    playtest *test =
        playtest_open(state, (mst_app_def){.session.match.game = scratch_path(state, "game"), .player = 1});
    playtest_click(test, (mst_point){640, 330}, "B");
    assert_shown(test, "portrait('j') and not portrait('k')");
    playtest_click(test, playtest_find(test, "text('Page 1 of 2: click here, or turn the wheel')"), LEFT);
    assert_shown(test, "portrait('m') and not portrait('j')");
    playtest_tap(test, "C");
    playtest_click(test, ground(test, 31, 35), LEFT);
    playtest_await(test, 9, "#own('l') == 1");

    playtest_click(test, playtest_find(test, "on_screen(own('worker')[1])"), LEFT);
    playtest_click(test, playtest_find(test, "on_screen(own('cart')[1])"), RIGHT);
    playtest_await(test, 9, "#own('worker') == 0");
    playtest_click(test, playtest_find(test, "on_screen(own('cart')[1])"), LEFT);
    playtest_click(test, playtest_find(test, "portrait('worker')"), "Left Alt");
    assert_shown(test, "text('On board')");
    playtest_close(test);
}

static void the_minimap_and_alerts_move_the_camera(void **state) {
    playtest *test = open_field(state, 1);
    click_on(test, MONK, LEFT);
    playtest_click(test, playtest_find(test, "on_minimap({x = 90, z = 20})"), RIGHT);
    assert_near(playtest_ask(test, "match.details(%d).orders[1].point.x", MONK), 90, 0.1);
    playtest_click(test, playtest_find(test, "on_minimap({x = 20, z = 100})"), LEFT);
    assert_near(playtest_ask(test, "camera.get().z"), 100, 0.1);
    playtest_await(test, 9, "text('Hut under attack!')");
    playtest_tap(test, "Backspace");
    playtest_await(test, 5, "math.abs(camera.get().x - 111) < 1");
    assert_shown(test, "match.entity(%d) ~= nil and match.entity(%d) == nil", WOLF, WOLF + 1);
    playtest_close(test);
}

static void a_remembered_mine_and_a_trees_crown_can_be_clicked_for_work(void **state) {
    playtest *test =
        playtest_open(state, (mst_app_def){.session.match = {.game = "skirmish", .map = "meadows"}, .player = 1});
    const char *mine = "match.find({type = 'gold_mine'})[#match.find({type = 'gold_mine'})]";
    assert_shown(test, "match.entity(%s).remembered", mine);
    playtest_tap(test, ".");
    playtest_click(test, playtest_find(test, "on_minimap(match.entity(%s))", mine), LEFT);
    playtest_click(test, playtest_find(test, "on_screen(%s)", mine), RIGHT);
    assert_shown(test, "match.details(selection.get()[1]).orders[1].target == %s", mine);

    const mst_map *map = mst_match_level(test->app->play->match)->terrain;
    mst_tree_array trees = {0};
    mst_map_find_trees(map, mst_cell_rect_grow(mst_map_cells(map), -40), &trees);
    assert_true(trees.count > 0);
    mst_vec2 foot = mst_map_cell_centre(map, trees.items[0].cell);
    mst_array_free(&trees);
    playtest_click(test, playtest_find(test, "on_minimap({x = %f, z = %f})", foot.x, foot.z), LEFT);
    playtest_click(
        test,
        playtest_find(test, "on_screen({x = %f, y = %f, z = %f})", foot.x, mst_map_height_at(map, foot) + 4.0f, foot.z),
        RIGHT);
    assert_shown(test, "match.details(selection.get()[1]).orders[1].kind == 'gather'");
    playtest_close(test);
}

static void a_spectator_sees_all_or_as_a_player_and_gives_no_orders(void **state) {
    playtest *test = open_field(state, MST_NEUTRAL);
    assert_shown(test, "#match.find({type = 'wolf'}) == 2");
    playtest_click(test, playtest_find(test, "text('Blue')"), LEFT);
    assert_shown(test, "#match.find({type = 'wolf'}) < 2 and match.status().player == 1");
    playtest_click(test, playtest_find(test, "on_minimap({x = 40, z = 40})"), LEFT);
    click_on(test, MONK, LEFT);
    playtest_click(test, ground(test, 30, 30), RIGHT);
    assert_shown(test, "selection.has(%d) and #match.details(%d).orders == 0 and not match.order('tax')", MONK, MONK);
    playtest_close(test);

    test = open_field(state, 1);
    assert_shown(test, "not match.watch(0) and not match.watch(2)");
    playtest_close(test);
}

static void a_wrong_argument_is_an_error_that_says_why(void **state) {
    const char *cases[][2] = {
        {"match.order('move', {pint = {}})", "did you mean \"point\""},
        {"match.order('move', {point = {x = 0 / 0, z = 1}})", "`x` should be a number"},
        {"match.order('move', {entities = {1, 'two'}})", "an id should be a whole number"},
        {"match.order(('x'):rep(99))", "under 64 bytes"},
        {"match.player(17)", "from 0 to 16"},
        {"match.probe('hutt', {})", "did you mean \"hut\""},
        {"world.model({at = {x = 0, z = 0}})", "name a `model` or a `type`"},
        {"world.decal({x = 1}, 1, '#ffffff')", "a point should be"},
        {"camera.set_limits({least_distance = 90, most_distance = 20})", "from 0.5 to 20"},
    };
    playtest *test = open_field(state, 1);
    for (int i = 0; i < MST_COUNT_OF(cases); i++) {
        assert_that(playtest_ask(test, "select(2, pcall(function() %s end)):find([[%s]], 1, true)", cases[i][0],
                                 cases[i][1]) > 0.0,
                    "%s does not say %s", cases[i][0], cases[i][1]);
    }
    playtest_close(test);
}

static void every_function_is_annotated_and_in_the_manual(void **state) {
    const char *tables[] = {"match", "selection", "camera", "world"};
    const char *annotations = scratch_read(state, MUSTER_SOURCE_FOLDER "/data/lua/hud.lua");
    const char *manual = scratch_read(state, MUSTER_SOURCE_FOLDER "/docs/hud.md");
    playtest *test = open_field(state, 1);
    for (int i = 0; i < MST_COUNT_OF(tables); i++) {
        mst_path start = mst_path_format("function %s.", tables[i]);
        int count = 0;
        for (const char *at = strstr(annotations, start.text); at; at = strstr(at, start.text), count++) {
            at += strlen(start.text);
            mst_path name = mst_path_format("%.*s", (int)strcspn(at, "("), at);
            assert_shown(test, "%s.%s ~= nil", tables[i], name.text);
            assert_that(strstr(manual, mst_path_format("`%s(", name.text).text), "the manual lacks %s", name.text);
        }
        assert_shown(test, "(function(n) for _ in pairs(%s) do n = n + 1 end return n end)(0) == %d", tables[i], count);
    }
    playtest_close(test);
}

TEST_SUITE(hud, TEST(groups_idle_workers_and_queued_orders), TEST(a_save_keeps_the_camera_and_the_groups),
           TEST(the_ring_and_the_ghost_say_why_not_and_walls_are_dragged),
           TEST(the_card_trains_cancels_and_gives_a_games_own_orders),
           TEST(a_games_order_is_only_for_the_types_that_it_names),
           TEST(a_long_ring_has_pages_and_a_transport_shows_who_is_aboard),
           TEST(the_minimap_and_alerts_move_the_camera),
           TEST(a_remembered_mine_and_a_trees_crown_can_be_clicked_for_work),
           TEST(a_spectator_sees_all_or_as_a_player_and_gives_no_orders),
           TEST(a_wrong_argument_is_an_error_that_says_why), TEST(every_function_is_annotated_and_in_the_manual))
