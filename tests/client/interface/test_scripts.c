#include "desk.h"

static const char counter[] = "return {passive = true, frame = function() count = (count or 0) + 1 end}";

static void an_error_is_told_once_with_its_line_and_other_screens_go_on(void **state) {
    const char *cases[][2] = {
        {"error('frame ' .. screens.time())", "frame 0.1"},
        {"draw.rectangel()", "did you mean \"rectangle\"?"},
        {"draw.clip(0, 0, 1, 1); draw.circle(0, 0, 0 / 0, '#ffffff')", "not a finite number"},
        {"draw.rectangle(0, 0, 9, 9, 'red')", "not \"red\""},
        {"draw.text('a', 0, 0, {align = 'middle'})", "left, centre or right"},
        {"draw.image('lost.png', 0, 0, 9, 9)", "no file \"lost.png\""},
        {"draw.text('a', 0, 0, {font = 'counter.lua'})", "not a TrueType"},
        {"keys.held('stp')", "did you mean \"stop\"?"},
        {"io.open('x')", "scripts have no \"io\""},
        {"require '../user/profile'", "there is no script"},
        {"screens.push('lost')", "there is no screen"},
        {"local loop = {}; loop[1] = loop; profile.set('a', loop)", "does one hold itself?"},
        {"profile.set('a', {1, a = print})", "either a list"},
        {"for i = 1, 5 do profile.set('k' .. i, ('x'):rep(1000000)) end", "at most 4 MB"},
        {"while true do pcall(draw.measure, '') end", "endless loop"},
    };
    scratch_write(state, "interface/counter.lua", counter);
    desk *self = desk_open(state, NULL);
    for (int i = 0; i < MST_COUNT_OF(cases); i++) {
        mst_path name = mst_path_format("bad%d", i);
        scratch_write(state, mst_path_format("interface/%s.lua", name.text).text,
                      mst_path_format("return {frame = function()\n%s\nend}", cases[i][0]).text);
        self->log = (captured_log){0};
        mst_interface_restart(self->interface);
        mst_interface_push(self->interface, name.text, NULL);
        mst_interface_push(self->interface, "counter", NULL);
        desk_run(self, 3);
        assert_that(self->log.count == 1, "%s logged: %s", cases[i][0], self->log.text);
        assert_contains(self->log.text, mst_path_format("interface/%s.lua:2: ", name.text).text);
        assert_contains(self->log.text, cases[i][1]);
        assert_lua(self, "count", "3");
    }
    desk_close(self);
}

static void what_an_endless_loop_drew_is_dropped(void **state) {
    desk *self = desk_open(state, "while true do draw.rectangle(0, 0, 1280, 720, '#ffffff') end");
    mst_texture *texture = mst_texture_create(self->gfx, &(mst_texture_def){.width = 1280, .height = 720});
    mst_target *target = mst_target_create(self->gfx, &(mst_target_def){.colour = texture});
    mst_interface_draw(self->interface, target);
    assert_in_range(mst_gfx_get_counts(self->gfx).triangles, 100, 2000); // the error's
    mst_target_destroy(target);
    mst_texture_destroy(texture);
    desk_close(self);
}

static void a_screen_that_takes_all_the_memory_stops_alone(void **state) {
    scratch_write(state, "interface/counter.lua", counter);
    desk *self = desk_open(
        state,
        "local text = 'x'; if screens.time() > 0.15 then while true do text = text .. text .. text .. text end end");
    mst_interface_push(self->interface, "counter", NULL);
    desk_run(self, 4);
    assert_int_equal(self->log.count, 1);
    assert_contains(self->log.text, "the screen \"main\" was stopped");
    assert_lua(self, "count", "3");
    desk_close(self);
}

static void escape_leaves_a_broken_menu_and_the_quit_key_gets_through(void **state) {
    scratch_write(state, "interface/broken.lua", "return {frame = function() input.take_keyboard(); error('no') end}");
    desk *self = desk_open(state, "if input.pressed('A') then screens.push('broken') end");
    desk_tap(self, "A");
    desk_run(self, 3);
    assert_string_equal(mst_interface_top(self->interface), "broken");
    desk_tap(self, "F10");
    desk_run(self, 1);
    assert_true(mst_interface_was_pressed(self->interface, "quit"));
    desk_tap(self, "Escape");
    desk_run(self, 1);
    assert_string_equal(mst_interface_top(self->interface), "main");
    desk_close(self);
}

static void a_games_script_builds_on_musters_and_is_read_again_when_it_appears(void **state) {
    desk *self = desk_open(state, "accent = require('theme').accent");
    assert_lua(self, "accent", "#e6b855");
    scratch_write(state, "interface/theme.lua",
                  "\xef\xbb\xbflocal theme = require 'default.theme'\r\ntheme.accent = '#010203'\r\nreturn theme");
    desk_run(self, 6);
    assert_lua(self, "accent .. require('theme').font", "#010203regular");
    desk_close(self);
}

static void the_string_table_replaces_texts_and_never_formats_arguments(void **state) {
    scratch_write_json(state, "interface/strings.json", "{'strings': {'{1} of {2}': 'sur {2}, {1} é'}}");
    desk *self = desk_open(state, NULL);
    assert_lua(self, "tr('{1} of {2}', '{2}%s', 7)", "sur 7, {2}%s é");
    assert_lua(self, "tr('Other {1} {2} {', true)", "Other true {2} {");
    desk_close(self);
}

static void the_profile_lasts_between_runs_and_a_broken_one_is_kept(void **state) {
    const char *path = scratch_write_json(state, "user/profile.json", "{'later': 5, 'values': {'gone': 1}}");
    desk *self = desk_open(state, NULL);
    desk_ask(self, "profile.set('best', {name = 'Zoë', scores = {3, 1.5}, won = false}), profile.set('gone', nil)");
    desk_run(self, 12);
    assert_contains(scratch_read(state, path), "Zoë");
    desk_ask(self, "profile.set('last', 9)");
    assert_lua(
        self,
        "pcall(profile.set, 'last', {('x'):rep(1 << 20), ('y'):rep(1 << 20), ('z'):rep(1 << 20), ('w'):rep(1 << 20)})",
        "false");
    desk_close(self);

    self = desk_open(state, NULL);
    assert_lua(self, "table.concat(profile.get('best').scores, ' ') .. profile.get('last') .. profile.get('gone', '-')",
               "3 1.59-");
    desk_close(self);
    assert_contains(scratch_read(state, path), "\"later\": 5");

    const char *broken[] = {"{\"values\": ", "{\"format\": 99}", "{\"values\": []}"};
    for (int i = 0; i < MST_COUNT_OF(broken); i++) {
        scratch_write(state, "user/profile.json", broken[i]);
        self = desk_open(state, NULL);
        assert_contains(self->log.text, "profile.json");
        assert_lua(self, "profile.set('a', 1) or profile.get('a')", "1");
        desk_close(self);
        assert_string_equal(scratch_read(state, path), broken[i]);
    }
}

static int give_number(lua_State *lua) {
    lua_pushinteger(lua, *(const int *)mst_interface_context(lua));
    return 1;
}

static void an_added_table_survives_a_restart_and_not_its_removal(void **state) {
    static const luaL_Reg functions[] = {{"number", give_number}, {NULL, NULL}};
    int number = 42;
    desk *self = desk_open(state, NULL);
    mst_interface_add_table(self->interface, "extra", functions, &number);
    mst_interface_restart(self->interface);
    assert_lua(self, "rawset(_G, 'kept', extra.number) and kept()", "42");
    mst_interface_remove_tables(self->interface, &number);
    assert_lua(self, "extra or pcall(kept)", "false");
    desk_close(self);
}

static void checking_a_game_names_each_faulty_file(void **state) {
    scratch_write(state, "interface/screens/menu.lua", "local a =\nreturn");
    scratch_write_json(state, "interface/keys.json", "{'actions': {'stop': 'Spcae'}}");
    scratch_write_json(state, "interface/strings.json", "{'strings': {'Quit': 3}}");
    captured_log log = {0};
    mst_problems problems = {.log = capture_log(&log)};
    mst_interface_check_game(scratch_path(state, ""), &problems);
    assert_int_equal(problems.count, 3);
    assert_contains(log.text, "interface/screens/menu.lua:2:");
    assert_contains(log.text, "actions.stop: there is no key or button \"Spcae\"");
    assert_contains(log.text, "strings.Quit");
}

TEST_SUITE(scripts, TEST(an_error_is_told_once_with_its_line_and_other_screens_go_on),
           TEST(what_an_endless_loop_drew_is_dropped), TEST(a_screen_that_takes_all_the_memory_stops_alone),
           TEST(escape_leaves_a_broken_menu_and_the_quit_key_gets_through),
           TEST(a_games_script_builds_on_musters_and_is_read_again_when_it_appears),
           TEST(the_string_table_replaces_texts_and_never_formats_arguments),
           TEST(the_profile_lasts_between_runs_and_a_broken_one_is_kept),
           TEST(an_added_table_survives_a_restart_and_not_its_removal), TEST(checking_a_game_names_each_faulty_file))
