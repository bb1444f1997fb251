// The games that come with Muster, played by input events alone.
#include "playtest.h"

#include "core/base/random.h"
#include "world/sim/players.h"

#include <stdlib.h>

#define LEFT "Mouse Left"
#define RIGHT "Mouse Right"

static playtest *open_example(void **state, const char *name, int player) {
    const char *folder = scratch_read(
        state, scratch_write(state, name, mst_path_format("%s/examples/%s", MUSTER_SOURCE_FOLDER, name).text));
    return playtest_open(state, (mst_app_def){.session.match.game = folder, .player = player, .skips_menu = true});
}

// Tries places round the keep, until the ghost stops objecting.
static void place_near_keep(playtest *test) {
    for (int degrees = 0; degrees < 360; degrees += 20) {
        mst_vec2 way = mst_vec2_scale(mst_yaw_direction((float)degrees), 12.0f);
        mst_point place = playtest_find(
            test, "on_screen({x = match.player().start.x + %f, z = match.player().start.z + %f})", way.x, way.z);
        for (int i = 0; i < 5; i++) {
            playtest_move(test, place);
        }
        if (playtest_ask(test, "text('R turns it')") > 0.0) {
            playtest_tap(test, LEFT);
            return;
        }
    }
    fail_msg("there is no room for the building");
}

// Of the enemy's units that nothing hides from a click, the nearest to the head of the selection.
static const char prey[] =
    "(function(head, best, least)"
    "  for _, id in ipairs(match.find({owner = 2, has = 'mover', near = head, radius = 14})) do"
    "    local unit, x, y = match.entity(id), on_screen(id)"
    "    local apart = (unit.x - head.x) ^ 2 + (unit.z - head.z) ^ 2"
    "    if apart < least and y < 500 and world.pick(x, y).entity == id then best, least = id, apart end"
    "  end"
    "  return best "
    "end)(match.entity(selection.get()[1]), nil, math.huge)";

// Marches on the enemy's base by the minimap, and falls on whoever is met, all on one.
static void raid(playtest *test) {
    mst_vec2 base = mst_player_get(mst_match_sim(test->app->play->match), 2)->start;
    playtest_click(test, playtest_find(test, "on_minimap({x = %f, z = %f})", base.x, base.z), RIGHT);
    playtest_await(test, 150,
                   "match.find({owner = 2, has = 'mover', near = match.entity(selection.get()[1]), radius = 14})[1]");
    for (int tries = 0; tries < 30 && test->kills == 0; tries++) {
        playtest_click(test, playtest_find(test, "on_minimap(match.entity(selection.get()[1]))"), LEFT);
        playtest_tap(test, "P"); // so that it stands still to be clicked
        if (playtest_ask(test, "%s", prey) > 0.0) {
            playtest_click(test, playtest_find(test, "on_screen(%s)", prey), RIGHT);
        }
        playtest_tap(test, "P");
        playtest_frame(test, 1.5f);
    }
}

static void skirmish_is_played_from_the_menu_to_a_kill(void **state) {
    playtest *test = playtest_open(state, (mst_app_def){.session.match.game = "skirmish", .player = MST_FIRST_HUMAN});
    playtest_click(test, playtest_find(test, "text('New match')"), LEFT);
    playtest_click(test, playtest_find(test, "text('Bot: Normal')"), LEFT);
    playtest_click(test, playtest_find(test, "text('Bot: Easy')"), LEFT);
    mst_point seed = playtest_find(test, "text('Seed')");
    playtest_click(test, (mst_point){seed.x + 150.0f, seed.y}, LEFT);
    for (int i = 0; i < 9; i++) {
        playtest_tap(test, "Backspace"); // an empty seed is 1
    }
    playtest_click(test, playtest_find(test, "text('Start')"), LEFT);
    playtest_await(test, 5, "rawget(_G, 'match') ~= nil and rawget(_G, 'text') ~= nil");
    playtest_await(test, 3, "text('Destroy every enemy keep, and defend your own.')");

    playtest_click(test, playtest_find(test, "on_screen(own('keep')[1])"), LEFT);
    for (int i = 0; i < 4; i++) {
        playtest_tap(test, "Z");
    }
    playtest_double_click(test, playtest_find(test, "on_screen(own('peasant')[1])"));
    assert_shown(test, "selection.count() == #own('peasant') and selection.count() > 1");
    playtest_click(test,
                   playtest_find(test, "on_screen(match.find({type = 'gold_mine', on_screen = true, "
                                       "near = match.player().start, radius = 22})[1])"),
                   RIGHT);
    playtest_await(test, 30, "match.details(own('peasant')[1]) and match.details(own('peasant')[1]).load ~= nil");
    playtest_await(test, 60, "stock('gold') > 100"); // the keep's own income would take far longer

    playtest_click(test, (mst_point){640, 320}, "Mouse Middle");
    playtest_click(test, playtest_find(test, "portrait('barracks')"), LEFT);
    place_near_keep(test);
    playtest_await(test, 60, "own('barracks')[1] ~= nil and match.entity(own('barracks')[1]).built == 1");

    playtest_click(test, playtest_find(test, "on_screen(own('barracks')[1])"), LEFT);
    playtest_double_click(test, playtest_find(test, "portrait('spearman')"));
    playtest_await(test, 60, "#own('spearman') == 2 and #own('peasant') == 9");

    playtest_hold(test, "Left Shift", true);
    playtest_tap(test, ".");
    playtest_tap(test, ",");
    playtest_hold(test, "Left Shift", false);
    assert_shown(test, "selection.count() == #own('peasant') + 2");
    raid(test);
    assert_true(test->kills > 0);
    playtest_close(test);
}

static void towers_are_built_upgraded_and_sold_through_the_games_own_hud(void **state) {
    playtest *test = open_example(state, "towers", 1);
    playtest_click(test, playtest_find(test, "portrait('wall')"), LEFT);
    playtest_drag(test, playtest_find(test, "on_screen({x = 59, z = 41})"),
                  playtest_find(test, "on_screen({x = 59, z = 55})"));
    assert_shown(test, "#own('wall') == 1 + 7 and text('That would close the way')");
    playtest_tap(test, "C");
    playtest_move(test, playtest_find(test, "on_screen({x = 59, z = 55})"));
    playtest_await(test, 1, "match.player().components.survey.closes and not text('R turns it')");
    playtest_click(test, playtest_find(test, "on_screen({x = 61, z = 51})"), LEFT);
    playtest_tap(test, "Escape");
    playtest_await(test, 3, "match.entity(own('crossbow')[1]).built == 1");
    playtest_click(test, playtest_find(test, "on_screen(own('crossbow')[1])"), LEFT);
    playtest_click(test, playtest_find(test, "text('Ballista: 40 gold')"), LEFT);
    playtest_await(test, 4, "text('Sell for 45 gold')");
    playtest_tap(test, "Space");
    playtest_await(test, 25, "text('Wave 2 of 8')");
    double before = playtest_ask(test, "stock('gold')");
    playtest_click(test, playtest_find(test, "text('Sell for 45 gold')"), LEFT);
    assert_near(playtest_ask(test, "stock('gold')"), before + 45, 0);
    playtest_close(test);
}

#define BAIZE "match.player(0).components.baize"

static void cards_are_dragged_until_every_pip_is_scored(void **state) {
    playtest *test = open_example(state, "cards", 1);
    playtest_await(test, 5, BAIZE ".turn == 1");
    assert_shown(test, "match.player(2).components.hand == nil");
    for (int tries = 0; !(playtest_ask(test, "match.status().winner") > 0.0); tries++) {
        assert_true(tries < 100);
        int held = (int)playtest_ask(test, BAIZE ".held[1]");
        double across = 1.62 * (tries % held - (held - 1) / 2.0);
        playtest_drag(test, playtest_find(test, "on_screen({x = %f, z = 3.3})", across),
                      playtest_find(test, "on_screen({x = 0, z = 0})"));
        playtest_await(test, 9, BAIZE ".turn == 1 or match.status().winner");
    }
    double scored = playtest_ask(test, BAIZE ".scores[1] + " BAIZE ".scores[2]");
    assert_true(scored >= 3 * 45 - 9 && scored < 3 * 45); // one card is set aside
    assert_shown(test, "profile.get('best') == " BAIZE ".scores[1]");
    playtest_await(test, 5, "text(" BAIZE ".scores[2] .. ' pips') and text('Play again')");
    playtest_close(test);
}

static void act_at_random(playtest *test, mst_random *random) {
    static const char *const controls[] = {
        LEFT,   LEFT, LEFT, LEFT, RIGHT,        RIGHT,      "Mouse Middle", "Z", "Z", "C", "V",      "J",
        "R",    "M",  "T",  "X",  "G",          "F",        "Tab",          "1", ".", ",", "Delete", "Backspace",
        "Home", "F1", "F3", "F4", "Left Shift", "Left Ctrl"};
    const char *control = controls[mst_random_below(random, MST_COUNT_OF(controls))];
    int choice = mst_random_below(random, 8);
    if (choice < 2) {
        playtest_move(test, (mst_point){(float)mst_random_below(random, 1260) + 10.0f,
                                        (float)mst_random_below(random, 220) + (choice ? 490.0f : 200.0f)});
    } else if (choice == 2) {
        int index = mst_random_below(random, 1000);
        playtest_move(test, playtest_find(test,
                                          "(function(ids) return on_screen(ids[%d %% math.max(#ids, 1) + 1] or "
                                          "camera.get()) end)(match.find({on_screen = true}))",
                                          index));
    }
    playtest_hold(test, control, true);
    if (choice != 3) {
        playtest_hold(test, control, false);
    }
    playtest_frame(test, choice == 4 ? 0.5f : 0.05f);
}

static void no_hud_has_a_fault_whatever_is_pressed(void **state) {
    const struct {
        const char *name;
        int player;
    } games[] = {{"fronts", 1}, {"fronts", 0}, {"village", 1}, {"towers", 1}, {"towers", 0}, {"cards", 1}};
    const char *more = getenv("MUSTER_HUD_PRESSES");
    long presses = more ? strtol(more, NULL, 10) : 50;
    for (int i = 0; i < MST_COUNT_OF(games); i++) {
        playtest *test = open_example(state, games[i].name, games[i].player);
        mst_random random = mst_random_seeded((uint64_t)(i + presses));
        for (long press = 0; press < presses && test->app->play && !test->app->play->stage->view->winner; press++) {
            act_at_random(test, &random);
        }
        playtest_close(test);
    }
}

TEST_SUITE(games, TEST(skirmish_is_played_from_the_menu_to_a_kill),
           TEST(towers_are_built_upgraded_and_sold_through_the_games_own_hud),
           TEST(cards_are_dragged_until_every_pip_is_scored), TEST(no_hud_has_a_fault_whatever_is_pressed))
