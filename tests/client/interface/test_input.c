#include "desk.h"

#include "core/base/random.h"

static void a_slow_frame_loses_no_click_and_moves_none(void **state) {
    desk *self = desk_open(state, "if input.pressed('Mouse Left') then local x = input.pointer();"
                                  "seen = (seen or '') .. math.floor(x) .. (input.modifiers() and 's ' or ' ') end");
    mst_random random = mst_random_seeded(3);
    mst_path expected = {0};
    for (int i = 0; i < 60; i++) {
        int x = (int)(mst_random_next(&random) % 3);
        bool shifts = mst_random_next(&random) % 2;
        desk_move(self, (float)x, 5);
        desk_set(self, "Left Shift", shifts);
        desk_tap(self, "Mouse Left");
        desk_set(self, "Left Shift", false);
        desk_move(self, 900, 5);
        expected = mst_path_format("%s%d%s ", expected.text, x, shifts ? "s" : "");
        desk_run(self, mst_random_next(&random) % 4 == 0);
    }
    desk_run(self, 200);
    assert_lua(self, "seen", expected.text);
    desk_close(self);
}

static void what_is_taken_or_covered_does_not_reach_the_world(void **state) {
    scratch_write(state, "interface/bar.lua",
                  "return {passive = true, frame = function() input.cover(200, 0, 100, 100) end}");
    scratch_write(state, "interface/modal.lua", "return {frame = function() end}");
    desk *self = desk_open(state, "if ui.button(ui.box(0, 0, 100, 100), 'Go') then button = (button or 0) + 1 end\n"
                                  "if keys.pressed('select') then world = (world or 0) + 1 end\n"
                                  "held, covered = keys.held('select'), input.covered()");
    mst_interface_push(self->interface, "bar", NULL);
    desk_run(self, 1);
    desk_click(self, 50, 50);
    desk_click(self, 250, 50);
    assert_lua(self, "button .. tostring(world) .. tostring(covered)", "1niltrue");
    desk_click(self, 500, 50);
    assert_lua(self, "button .. world .. tostring(covered)", "11false");

    desk_move(self, 50, 50); // a press that is dragged off the button is nobody's
    desk_set(self, "Mouse Left", true);
    desk_move(self, 500, 50);
    desk_run(self, 3);
    assert_lua(self, "held", "false");
    desk_set(self, "Mouse Left", false);

    mst_interface_push(self->interface, "modal", NULL);
    desk_click(self, 50, 50);
    desk_click(self, 500, 50);
    assert_lua(self, "button .. world", "11");
    desk_close(self);
}

static void a_field_edits_whole_characters_and_keeps_the_keys_to_itself(void **state) {
    desk *self = desk_open(
        state, "stopped = stopped or keys.pressed('stop')\n"
               "local entered; text, entered = ui.text_field(ui.box(0, 0, 300, 30), text or '', {limit = 8})\n"
               "if entered then sent = text end");
    desk_click(self, 20, 10);
    desk_tap(self, "X");
    desk_type(self, "xéñ€");
    desk_tap(self, "Left");
    desk_tap(self, "Backspace");
    desk_type(self, "%s");
    desk_tap(self, "Return");
    desk_type(self, "0123456789");
    desk_run(self, 4);
    assert_lua(self, "sent .. '|' .. text .. '|' .. tostring(stopped)", "xé%s€|xé%s012€|false");

    desk_set(self, "Left Ctrl", true);
    desk_tap(self, "A");
    desk_tap(self, "X");
    desk_run(self, 2);
    assert_lua(self, "text .. input.clipboard()", "");
    desk_tap(self, "V");
    desk_set(self, "Left Ctrl", false);
    desk_click(self, 600, 600);
    desk_tap(self, "X");
    desk_run(self, 3);
    assert_lua(self, "text .. tostring(stopped)", "xé%s012€true");
    desk_close(self);
}

static void a_drop_down_hides_what_its_list_lies_over(void **state) {
    desk *self = desk_open(state, "index = ui.dropdown(ui.box(0, 0, 200, 30), {'a', 'b', 'c'}, index or 1)\n"
                                  "on = ui.checkbox(ui.box(0, 40, 200, 100), 'On', on)\n"
                                  "value = ui.slider(ui.box(291, 0, 118, 30), value or 0, 10, 20, {step = 1})");
    desk_click(self, 50, 10);
    desk_click(self, 50, 85);
    assert_lua(self, "index .. tostring(on)", "2false");
    desk_click(self, 50, 10);
    desk_click(self, 372, 10); // only closes the list
    assert_lua(self, "index .. value", "20");
    desk_click(self, 372, 10);
    desk_click(self, 50, 85);
    assert_lua(self, "math.floor(value) .. tostring(on)", "17true");
    desk_close(self);
}

static void a_list_scrolls_and_is_deaf_outside_its_box(void **state) {
    desk *self = desk_open(state, "local items = {}; for i = 1, 1000 do items[i] = 'Item' end\n"
                                  "index = ui.list(ui.box(0, 0, 200, 108), items, index, {row_height = 20})");
    desk_click(self, 50, 115);
    assert_lua(self, "index", "nil");
    desk_move(self, 50, 30);
    mst_interface_input(self->interface, &(mst_input){.kind = MST_INPUT_WHEEL, .y = -2});
    desk_click(self, 50, 30);
    assert_lua(self, "index", "8");
    desk_move(self, 190, 50);
    desk_set(self, "Mouse Left", true);
    desk_move(self, 190, 700);
    desk_set(self, "Mouse Left", false);
    desk_click(self, 50, 100);
    assert_lua(self, "index", "1000");
    desk_close(self);
}

static void a_game_and_then_the_player_choose_the_keys(void **state) {
    scratch_write_json(
        state, "interface/keys.json",
        "{'actions': {'stop': 'F7', 'cheer': {'keys': ['h', 'F8']}, 'wave': {'keys': 'H', 'context': 'ring'}}}");
    desk *self = desk_open(state, NULL);
    assert_int_equal(self->log.count, 1);
    assert_contains(self->log.text, "keys.json: actions.cheer: H is also the key of \"hold\"");
    assert_lua(self, "keys.of('stop') .. keys.owner('H') .. keys.owner('H', 'ring') .. select('#', keys.of('hold'))",
               "F7cheerwave0");

    json_object_set_new(self->key_choices, "of another game", json_string("F8"));
    assert_lua(self, "keys.bind('stop', {'F8'})", "cheer");
    mst_interface_restart(self->interface);
    assert_lua(self, "keys.owner('F8') .. table.concat({keys.of('cheer')})", "stopH");
    desk_ask(self, "keys.reset()");
    assert_int_equal(json_object_size(self->key_choices), 1);
    desk_close(self);
}

static void the_usual_keys_do_not_clash(void **state) {
    (void)state;
    captured_log log = {0};
    mst_keys keys = mst_keys_load("", &(mst_problems){.log = capture_log(&log)});
    assert_string_equal(log.text, "");
    assert_non_null(mst_keys_find(&keys, "quit"));
    mst_keys_free(&keys);
}

TEST_SUITE(input, TEST(a_slow_frame_loses_no_click_and_moves_none),
           TEST(what_is_taken_or_covered_does_not_reach_the_world),
           TEST(a_field_edits_whole_characters_and_keeps_the_keys_to_itself),
           TEST(a_drop_down_hides_what_its_list_lies_over), TEST(a_list_scrolls_and_is_deaf_outside_its_box),
           TEST(a_game_and_then_the_player_choose_the_keys), TEST(the_usual_keys_do_not_clash))
