#include "visit.h"

#include <stdlib.h>

const char *visit_write_game(void **state) {
    scratch_write_json(state, "game/game.json",
                       "{'name': 'Duel/2', 'menu': true, 'players': 2, 'bot': {'levels': ['mild', 'keen']},"
                       " 'defaults': {'player': {'units': {'pawn': 2}}}}");
    scratch_write_json(state, "game/types.json", "{'pawn': {'mover': {}, 'health': {}}}");
    scratch_write(state, "game/bot.lua", "");
    scratch_write(
        state, "game/rules.lua",
        "game.define_order('resign', {scope = 'player', start = function(order) game.defeat(order.player) end})\n");
    scratch_write_json(state, "game/maps/field/terrain.json", "{'size': [32, 32]}");
    scratch_write_json(state, "game/maps/moor/terrain.json", "{'size': [48, 32]}");
    scratch_write_json(state, "game/maps/moor/level.json",
                       "{'name': 'Bleak Moor', 'description': 'Wet.', 'players': 3}");
    return scratch_path(state, "game");
}

visit *visit_open(void **state, mst_app_def def) {
    setenv("XDG_CONFIG_HOME", scratch_path(state, "config"), 1);
    setenv("XDG_DATA_HOME", scratch_path(state, "data"), 1);
    setenv("XDG_CACHE_HOME", scratch_path(state, "cache"), 1);
    visit *self = MST_NEW(visit);
    def.session.match.log = capture_log(&self->log);
    def.shell =
        (mst_shell_def){.width = 1280, .height = 720, .frames = 1, .has_quality = true, .quality = MST_QUALITY_LOW};
    mst_error error;
    self->app = mst_app_create(&def, &error);
    assert_succeeds(self->app, error);
    visit_wait(self, 1);
    return self;
}

void visit_close(visit *self) {
    assert_int_equal(mst_gfx_get_counts(self->app->shell->gfx).errors, 0);
    mst_app_destroy(self->app);
    mst_free(self);
}

void visit_wait(visit *self, int frames) {
    mst_screen screen = mst_app_screen(self->app);
    for (int i = 0; i < frames; i++) {
        mst_shell_draw(self->app->shell, &screen, 0.25f);
    }
}

static void deliver(visit *self, mst_input input) {
    mst_screen screen = mst_app_screen(self->app);
    mst_shell_deliver(self->app->shell, &screen, &input);
}

static void press_and_release(visit *self, mst_input input) {
    input.down = true;
    deliver(self, input);
    input.down = false;
    deliver(self, input);
    visit_wait(self, 3);
}

void visit_tap(visit *self, const char *key) {
    press_and_release(self, (mst_input){.kind = MST_INPUT_KEY, .key = mst_key_from_name(key)});
}

void visit_type(visit *self, const char *text) {
    for (; *text; text++) {
        deliver(self, (mst_input){.kind = MST_INPUT_TEXT, .text = {*text}});
    }
    visit_wait(self, 1);
}

static void evaluate(lua_State *lua, void *argument) {
    mst_path *text = argument;
    lua_getglobal(lua, "screens");
    lua_getfield(lua, -1, "evaluate");
    lua_pushstring(lua, text->text);
    lua_call(lua, 1, 2);
    *text = mst_path_format("%s", mst_lua_push_text(lua, -1));
}

mst_path visit_ask(visit *self, const char *expression) {
    mst_path text = mst_path_format("%s", expression);
    assert_true(mst_interface_call(self->app->interface, evaluate, &text));
    return text;
}

// Watches what one frame draws.
static bool find_label(visit *self, const char *label, mst_point *place) {
    visit_ask(self,
              mst_path_format("local plain, label = draw.text, [[%s]]; found, plain_text = nil, plain\n"
                              "function draw.text(text, x, y, style)\n"
                              "    local _, _, scale = draw.size()\n"
                              "    if tostring(text):sub(1, #label) == label then found = {x * scale, y * scale} end\n"
                              "    return plain(text, x, y, style)\n"
                              "end",
                              label)
                  .text);
    visit_wait(self, 1);
    visit_ask(self, "draw.text = plain_text");
    double x = 0.0;
    double y = 0.0;
    bool is_found = mst_text_to_number(visit_ask(self, "found[1]").text, &x) &&
                    mst_text_to_number(visit_ask(self, "found[2]").text, &y);
    *place = (mst_point){(float)x, (float)y};
    return is_found;
}

bool visit_sees(visit *self, const char *label) {
    return find_label(self, label, &(mst_point){0});
}

void visit_click_beside(visit *self, const char *label, float across) {
    mst_point place;
    assert_that(find_label(self, label, &place), "\"%s\" is not on the screen %s. %s", label,
                mst_interface_top(self->app->interface), self->log.text);
    press_and_release(self, (mst_input){.kind = MST_INPUT_BUTTON, .clicks = 1, .x = place.x + across, .y = place.y});
}

void visit_click(visit *self, const char *label) {
    visit_click_beside(self, label, 2.0f);
}
