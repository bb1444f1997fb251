// The default screens, by input events.
#include "visit.h"

static visit *open_menu(void **state) {
    return visit_open(state, (mst_app_def){.session.match.game = visit_write_game(state), .player = MST_FIRST_HUMAN});
}

static visit *open_match(void **state) {
    return visit_open(state,
                      (mst_app_def){.session.match.game = visit_write_game(state), .player = 2, .skips_menu = true});
}

static int ticks_in_a_second(visit *self) {
    int before = mst_runner_status_of(self->app->play->runner).tick;
    visit_wait(self, 4);
    return mst_runner_status_of(self->app->play->runner).tick - before;
}

static void a_match_is_set_up_lost_and_left_in_one_window(void **state) {
    visit *self = open_menu(state);
    visit_click(self, "New match");
    visit_click(self, "Bleak Moor");
    assert_true(visit_sees(self, "Wet."));
    visit_click(self, "Bot: "); // the last seat's
    visit_click(self, "Closed");
    visit_click(self, "Team 2");
    visit_click(self, "Team 1");
    visit_click(self, "Start");
    assert_true(visit_sees(self, "There must be two teams."));
    visit_click(self, "Team 1");
    visit_click(self, "Team 3");
    visit_click(self, "Bot: ");
    visit_click(self, "Bot: Keen");
    visit_click_beside(self, "Seed", 200.0f);
    for (int i = 0; i < 5; i++) {
        visit_tap(self, "Backspace");
    }
    visit_type(self, "4x2");
    visit_click(self, "Start");

    assert_non_null(self->app->play);
    const mst_setup *setup = mst_match_setup(self->app->play->match);
    assert_string_equal(setup->map, "moor");
    assert_int_equal(setup->seed, 42);
    assert_true(setup->seats[0].kind == MST_SEAT_HUMAN && setup->seats[2].kind == MST_SEAT_CLOSED);
    assert_string_equal(setup->seats[1].level, "keen");
    assert_int_equal(setup->seats[1].team, 3);
    assert_answer(self, "app.results()", "nil");

    visit_click(self, "Menu");
    visit_click(self, "Resign");
    visit_tap(self, "Return");
    visit_wait(self, 12);
    assert_screen(self, "screens.results");
    assert_true(visit_sees(self, "Defeat"));
    assert_answer(self, "app.results().winner .. #app.results().players .. app.results().players[2].figures.units[1]",
                  "322");
    visit_click(self, "Play again");
    assert_answer(self, "app.status().outcome", "nil");
    assert_int_equal(mst_match_setup(self->app->play->match)->seed, 42);

    visit_tap(self, "Escape");
    visit_click(self, "Leave the match");
    visit_click(self, "Leave");
    assert_null(self->app->play);
    assert_string_equal(self->log.text, "");
    visit_close(self);

    self = open_menu(state);
    visit_click(self, "New match");
    assert_true(visit_sees(self, "Wet.") && visit_sees(self, "Bot: Keen") && visit_sees(self, "Closed"));
    visit_close(self);
}

static void keys_the_menu_and_the_console_change_the_pace(void **state) {
    visit *self = open_match(state);
    const mst_setup *setup = mst_match_setup(self->app->play->match);
    assert_true(setup->seats[0].kind == MST_SEAT_BOT && setup->seats[1].kind == MST_SEAT_HUMAN);
    assert_int_equal(ticks_in_a_second(self), 20);
    visit_tap(self, "]");
    assert_int_equal(ticks_in_a_second(self), 30);
    visit_tap(self, "Escape");
    assert_int_equal(ticks_in_a_second(self), 0);
    visit_click(self, "+");
    visit_click(self, "Resume");
    assert_int_equal(ticks_in_a_second(self), 40);

    visit_tap(self, "P");
    visit_tap(self, "Escape");
    visit_tap(self, "Escape");
    assert_int_equal(ticks_in_a_second(self), 0);
    visit_tap(self, "`");
    visit_tap(self, "P"); // is typed, so it does not go on
    assert_int_equal(ticks_in_a_second(self), 0);
    visit_type(self, "app.set_paused(false) return 6 * 7");
    visit_tap(self, "Return");
    assert_true(visit_sees(self, "42"));
    assert_int_equal(ticks_in_a_second(self), 40);
    visit_tap(self, "`");

    visit_tap(self, "F10");
    assert_false(self->app->shell->is_closing);
    visit_tap(self, "Return");
    assert_true(self->app->shell->is_closing);
    assert_string_equal(self->log.text, "");
    visit_close(self);
}

static void a_broken_hud_is_shown_and_the_match_and_its_menu_go_on(void **state) {
    scratch_write(state, "game/interface/hud.lua", "return {frame = function()\nlocal gold = nil + 1\nend}");
    visit *self = open_match(state);
    assert_int_equal(ticks_in_a_second(self), 20);
    assert_int_equal(self->log.count, 1);
    assert_contains(self->log.text, "interface/hud.lua:2: attempt to perform arithmetic");
    assert_answer(self, "screens.messages()[1].warning", "true");
    visit_tap(self, "Escape");
    assert_true(visit_sees(self, "Resume"));
    visit_close(self);

    scratch_write(state, "game/interface/theme.lua", "return {{");
    self = open_match(state);
    assert_contains(self->log.text, "interface/theme.lua:1:");
    assert_int_equal(ticks_in_a_second(self), 20);
    visit_tap(self, "F10");
    assert_true(self->app->shell->is_closing);
    visit_close(self);
}

static void a_match_that_cannot_start_goes_back_to_the_menu_and_says_why(void **state) {
    visit *self = open_menu(state);
    scratch_write(state, "game/maps/moor/terrain.json", "{");
    scratch_write(state, "game/rules.lua", "end");
    visit_click(self, "New match");
    visit_click(self, "Bleak Moor");
    assert_true(visit_sees(self, "This map cannot be read."));
    visit_click(self, "field");
    visit_click(self, "Start");
    assert_true(visit_sees(self, "The match could not start"));
    assert_contains(self->log.text, "rules.lua:1:");
    visit_click(self, "OK");
    assert_screen(self, "screens.menu");
    visit_close(self);
}

static void change_settings(visit *self) {
    visit_click(self, "Settings");
    visit_click(self, "Automatic");
    visit_click(self, "Medium");
    visit_click(self, "Sound");
    visit_click_beside(self, "Music", 480.0f);
    visit_click(self, "Keys");
    visit_click_beside(self, "Pan back", 420.0f);
    visit_tap(self, "X");
    assert_true(visit_sees(self, "X is in use"));
    visit_click(self, "Replace");
    visit_click(self, "Done");
    assert_int_equal(self->app->shell->quality, MST_QUALITY_MEDIUM);
    assert_near(self->app->shell->settings.volumes.buses[MST_BUS_MUSIC], 0.5, 0.11);
}

static void settings_are_saved_with_what_the_file_had(void **state) {
    const char *path =
        scratch_write_json(state, "config/muster/settings.json", "{'_note': 'mine', 'controls': {'yodel': 'Y'}}");
    visit *self = open_menu(state);
    change_settings(self);
    assert_string_equal(self->log.text, "");
    visit_close(self);

    self = open_menu(state);
    assert_answer(self, "settings.get('quality') .. table.concat({keys.of('back')}) .. select('#', keys.of('stop'))",
                  "mediumXDown0");
    assert_contains(scratch_read(state, path), "\"_note\": \"mine\"");
    assert_contains(scratch_read(state, path), "\"yodel\"");
    assert_contains(visit_ask(self, "settings.set {interface_scale = 9}").text, "interface_scale");
    visit_close(self);
}

static void a_broken_settings_file_is_never_overwritten(void **state) {
    const char *broken = "{\"edge_pan\": false, \"width\": \"wide\"}";
    const char *path = scratch_write(state, "config/muster/settings.json", broken);
    visit *self = open_menu(state);
    assert_contains(self->log.text, "settings.json: width");
    assert_true(self->app->shell->settings.edge_pan);
    change_settings(self);
    assert_true(visit_sees(self, "Not saved"));
    visit_close(self);
    assert_string_equal(scratch_read(state, path), broken);
}

static void the_settings_can_be_reached_at_the_largest_interface(void **state) {
    scratch_write_json(state, "config/muster/settings.json", "{'interface_scale': 4, 'controls': {'forwrd': 'I'}}");
    visit *self = open_menu(state);
    assert_contains(self->log.text, "no action \"forwrd\"; did you mean \"forward\"?");
    visit_click(self, "Settings");
    visit_click_beside(self, "Interface size", 540.0f);
    assert_near(self->app->shell->settings.interface_scale, 1.0, 0.11);
    visit_close(self);
}

TEST_SUITE(menus, TEST(a_match_is_set_up_lost_and_left_in_one_window),
           TEST(keys_the_menu_and_the_console_change_the_pace),
           TEST(a_broken_hud_is_shown_and_the_match_and_its_menu_go_on),
           TEST(a_match_that_cannot_start_goes_back_to_the_menu_and_says_why),
           TEST(settings_are_saved_with_what_the_file_had), TEST(a_broken_settings_file_is_never_overwritten),
           TEST(the_settings_can_be_reached_at_the_largest_interface))
