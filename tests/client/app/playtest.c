#include "playtest.h"

#include "world/sim/entities.h"

#include <stdlib.h>

enum { FRAMES_TO_SETTLE = 4 };

static const float usual_step = 0.05f;

// Notes where each text and image goes. A new state of the scripts needs it again.
static const char spy[] =
    "if rawget(_G, 'playtest') then return end\n"
    "local places, draw_text, draw_image = {}, draw.text, draw.image\n"
    "local function note(key, x, y, width, height)\n"
    "    local scale = select(3, draw.size())\n"
    "    places[key] = {x * scale, y * scale, width * scale, height * scale, frame = select(3, screens.time())}\n"
    "end\n"
    "local function find(key, across, down)\n"
    "    local place = places[key]\n"
    "    if place and place.frame == select(3, screens.time()) then\n"
    "        return place[1] + place[3] * (across or 0.5), place[2] + place[4] * (down or 0.5)\n"
    "    end\n"
    "end\n"
    "function draw.text(text, x, y, style)\n"
    "    local width, height = draw_text(text, x, y, style)\n"
    "    local shares = {centre = 0.5, right = 1, middle = 0.5, bottom = 1}\n"
    "    note(tostring(text), x - width * (style and shares[style.align or ''] or 0),\n"
    "        y - height * (style and shares[style.anchor or ''] or 0), width, height)\n"
    "    return width, height\n"
    "end\n"
    "function draw.image(image, x, y, width, height, paint)\n"
    "    note(image, x, y, width, height)\n"
    "    draw_image(image, x, y, width, height, paint)\n"
    "end\n"
    "rawset(_G, 'playtest', true)\n"
    "rawset(_G, 'text', find)\n"
    "rawset(_G, 'portrait', function(name) return find(world.portrait({type = name})) end)\n"
    "rawset(_G, 'on_minimap', function(point)\n"
    "    return find('@minimap', point.x / match.status().size.x, point.z / match.status().size.z)\n"
    "end)\n"
    "rawset(_G, 'on_screen', function(what)\n"
    "    local entity = type(what) == 'number' and match.entity(what)\n"
    "    return world.project(entity and {x = entity.x, y = entity.y + entity.height / 2, z = entity.z} or what)\n"
    "end)\n"
    "rawset(_G, 'own', function(name) return match.find({owner = match.status().player, type = name}) end)\n"
    "rawset(_G, 'stock', function(name) return match.player().components.stock[name] end)\n";

typedef struct question {
    const char *source;
    double answers[2];
} question;

static void evaluate(lua_State *lua, void *argument) {
    question *asked = argument;
    if (luaL_loadstring(lua, asked->source) != LUA_OK) {
        lua_error(lua);
    }
    lua_call(lua, 0, 2);
    for (int i = 0; i < 2; i++) {
        double otherwise = lua_isnil(lua, i - 2) ? NAN : (double)lua_toboolean(lua, i - 2);
        asked->answers[i] = lua_type(lua, i - 2) == LUA_TNUMBER ? lua_tonumber(lua, i - 2) : otherwise;
    }
}

static question run(playtest *test, const char *source) {
    question asked = {.source = source};
    assert_that(mst_interface_call(test->app->interface, evaluate, &asked), "%s: %s", source, test->log.text);
    return asked;
}

playtest *playtest_open(void **state, mst_app_def def) {
    const char *folders[] = {"XDG_CONFIG_HOME", "XDG_DATA_HOME", "XDG_CACHE_HOME"};
    for (int i = 0; i < MST_COUNT_OF(folders); i++) {
        setenv(folders[i], scratch_path(state, folders[i]), 1);
    }
    playtest *test = MST_NEW(playtest);
    def.shell = (mst_shell_def){.width = 1280, .height = 720, .frames = 1, .has_quality = true};
    def.session.match.log = capture_log(&test->log);
    mst_error error;
    test->app = mst_app_create(&def, &error);
    assert_succeeds(test->app, error);
    test->screen = mst_app_screen(test->app);
    for (int i = 0; i < FRAMES_TO_SETTLE; i++) {
        playtest_frame(test, usual_step);
    }
    return test;
}

void playtest_close(playtest *test) {
    assert_that(!strstr(test->log.text, ".lua:") && !strstr(test->log.text, ".json"), "%s", test->log.text);
    assert_int_equal(mst_gfx_get_counts(test->app->shell->gfx).errors, 0);
    mst_app_destroy(test->app);
    mst_free(test);
}

void playtest_frame(playtest *test, float seconds) {
    run(test, spy);
    mst_shell_draw(test->app->shell, &test->screen, seconds);
    const mst_play *play = test->app->play;
    for (int i = 0; play && i < play->events.count; i++) {
        const mst_event *event = &play->events.items[i].event;
        test->kills += strcmp(event->name, "died") == 0 && event->player != 1 &&
                       mst_entity_owner(mst_match_sim(play->match), event->other) == 1;
    }
}

static void deliver(playtest *test, mst_input input) {
    input.x = test->pointer.x;
    input.y = test->pointer.y;
    mst_shell_deliver(test->app->shell, &test->screen, &input);
    playtest_frame(test, usual_step);
}

void playtest_move(playtest *test, mst_point place) {
    test->pointer = place;
    deliver(test, (mst_input){.kind = MST_INPUT_MOTION});
}

static void press(playtest *test, const char *name, bool down, int clicks) {
    mst_error error;
    mst_control control = mst_control_find(name, &error);
    assert_succeeds(control, error);
    deliver(test, control < MST_KEY_COUNT ? (mst_input){.kind = MST_INPUT_KEY, .key = (mst_key)control, .down = down}
                                          : (mst_input){.kind = MST_INPUT_BUTTON,
                                                        .button = (mst_button)(control - MST_KEY_COUNT),
                                                        .down = down,
                                                        .clicks = clicks});
}

void playtest_hold(playtest *test, const char *control, bool down) {
    press(test, control, down, 1);
}

static void let_go(playtest *test, const char *control) {
    playtest_hold(test, control, false);
    for (int i = 0; i < FRAMES_TO_SETTLE; i++) {
        playtest_frame(test, usual_step);
    }
}

void playtest_tap(playtest *test, const char *control) {
    playtest_hold(test, control, true);
    let_go(test, control);
}

void playtest_click(playtest *test, mst_point place, const char *button) {
    playtest_move(test, place);
    playtest_tap(test, button);
}

void playtest_double_click(playtest *test, mst_point place) {
    playtest_click(test, place, "Mouse Left");
    press(test, "Mouse Left", true, 2);
    let_go(test, "Mouse Left");
}

void playtest_drag(playtest *test, mst_point from, mst_point to) {
    playtest_move(test, from);
    playtest_hold(test, "Mouse Left", true);
    for (int i = 0; i < FRAMES_TO_SETTLE; i++) {
        playtest_move(test, to);
    }
    let_go(test, "Mouse Left");
}

__attribute__((format(printf, 2, 0))) static question ask(playtest *test, const char *format, va_list arguments) {
    char source[1024] = "return ";
    size_t length = strlen(source);
    vsnprintf(source + length, sizeof source - length, format, arguments);
    question asked = run(test, source);
    asked.source = NULL;
    return asked;
}

double playtest_ask(playtest *test, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    question asked = ask(test, format, arguments);
    va_end(arguments);
    return asked.answers[0];
}

mst_point playtest_find(playtest *test, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    question asked = ask(test, format, arguments);
    va_end(arguments);
    assert_that(!isnan(asked.answers[1]), "%s is not on the screen. %s", format, test->log.text);
    return (mst_point){(float)asked.answers[0], (float)asked.answers[1]};
}

void playtest_await(playtest *test, int seconds, const char *expression) {
    for (int waited = 0; !(playtest_ask(test, "%s", expression) > 0.0); waited++) {
        assert_that(waited < seconds, "after %d s, it is not so that %s. %s", seconds, expression, test->log.text);
        playtest_frame(test, 1.0f);
    }
}
