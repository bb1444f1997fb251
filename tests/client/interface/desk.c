#include "desk.h"

desk *desk_open(void **state, const char *frame) {
    mst_error error;
    desk *self = MST_NEW(desk);
    self->platform = mst_platform_create(&(mst_platform_def){.width = 64, .height = 64, .offscreen = true}, &error);
    self->gfx = self->platform ? mst_gfx_create((mst_log){0}, &error) : NULL;
    assert_succeeds(self->gfx, error);
    self->messages = mst_messages_create(capture_log(&self->log));
    self->key_choices = json_object();
    mst_interface_def def = {
        self->gfx,         self->platform, scratch_path(state, ""), scratch_path(state, "user/profile.json"),
        self->key_choices, self->messages, .live_reload = true};
    self->interface = mst_interface_create(&def, &error);
    assert_succeeds(self->interface, error);
    if (frame) {
        scratch_write(state, "interface/main.lua",
                      mst_path_format("local ui = require 'ui'; return {frame = function(self) %s end}", frame).text);
        mst_interface_push(self->interface, "main", NULL);
        desk_run(self, 1);
    }
    return self;
}

void desk_close(desk *self) {
    mst_interface_destroy(self->interface);
    json_decref(self->key_choices);
    mst_messages_destroy(self->messages);
    assert_int_equal(mst_gfx_get_counts(self->gfx).errors, 0);
    mst_gfx_destroy(self->gfx);
    mst_platform_destroy(self->platform);
    mst_free(self);
}

void desk_run(desk *self, int frames) {
    for (int i = 0; i < frames; i++) {
        mst_interface_run(self->interface, 1280, 720, 1.0f, 0.1f);
    }
}

void desk_move(desk *self, float x, float y) {
    self->cursor = (mst_point){x, y};
    mst_interface_input(self->interface, &(mst_input){.kind = MST_INPUT_MOTION, .x = x, .y = y});
}

void desk_set(desk *self, const char *name, bool down) {
    mst_error error;
    mst_control control = mst_control_find(name, &error);
    assert_succeeds(control, error);
    mst_input input = {.kind = MST_INPUT_KEY, .key = (mst_key)control, .down = down};
    if (control >= MST_KEY_COUNT) {
        input = (mst_input){MST_INPUT_BUTTON, .button = (mst_button)(control - MST_KEY_COUNT), .down = down,
                            .x = self->cursor.x, .y = self->cursor.y};
    }
    mst_interface_input(self->interface, &input);
}

void desk_tap(desk *self, const char *control) {
    desk_set(self, control, true);
    desk_set(self, control, false);
}

void desk_type(desk *self, const char *text) {
    mst_input input = {.kind = MST_INPUT_TEXT};
    snprintf(input.text, sizeof input.text, "%s", text);
    mst_interface_input(self->interface, &input);
}

void desk_click(desk *self, float x, float y) {
    desk_move(self, x, y);
    desk_tap(self, "Mouse Left");
    desk_run(self, 3);
}

static void evaluate(lua_State *lua, void *argument) {
    mst_path *text = argument;
    if (luaL_loadstring(lua, lua_pushfstring(lua, "return %s", text->text)) != LUA_OK) {
        lua_error(lua);
    }
    lua_call(lua, 0, 1);
    *text = mst_path_format("%s", mst_lua_push_text(lua, -1));
}

mst_path desk_ask(desk *self, const char *expression) {
    mst_path text = mst_path_format("%s", expression);
    assert_that(mst_interface_call(self->interface, evaluate, &text), "%s", self->log.text);
    return text;
}
