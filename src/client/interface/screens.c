// The stack of screens, and the table `screens`. Each screen runs on its own, so an error in one leaves the rest.
#include "client/interface/internal.h"

#include "core/base/maths.h"

#include <limits.h>
#include <string.h>

enum { MOST_SCREENS = 64 };

static const char later_key[] = "later";

// Calls a method of the table at index 1, if it has it, with the `count` values on top of the stack.
static void call_method(lua_State *lua, const char *name, int count) {
    if (lua_getfield(lua, 1, name) != LUA_TNIL) {
        lua_insert(lua, -1 - count);
        lua_pushvalue(lua, 1);
        lua_insert(lua, -1 - count);
        lua_call(lua, count + 1, 0);
    }
    lua_settop(lua, 1);
}

static void read_manner(lua_State *lua, mst_screen_entry *screen) {
    lua_getfield(lua, 1, "opaque");
    screen->is_opaque = lua_toboolean(lua, -1);
    lua_getfield(lua, 1, "passive");
    screen->is_passive = lua_toboolean(lua, -1);
    screen->least_size = (mst_point){0};
    if (lua_getfield(lua, 1, "least_size") == LUA_TTABLE) {
        lua_rawgeti(lua, -1, 1);
        lua_rawgeti(lua, -2, 2);
        screen->least_size = (mst_point){mst_interface_check_number(lua, -2), mst_interface_check_number(lua, -1)};
    }
    lua_settop(lua, 1);
}

static void open_screen(lua_State *lua, void *argument) {
    mst_screen_entry *screen = argument;
    int arguments = screen->reference;
    screen->reference = LUA_NOREF;
    lua_newtable(lua);
    lua_newtable(lua);
    lua_pushcfunction(lua, mst_script_require);
    lua_pushstring(lua, screen->name);
    lua_call(lua, 1, 1);
    if (!lua_istable(lua, -1) || lua_getfield(lua, -1, "frame") != LUA_TFUNCTION) {
        mst_lua_raise(lua, "the script of the screen \"%s\" should return a table with a function `frame`",
                      screen->name);
    }
    lua_pop(lua, 1);
    lua_setfield(lua, 2, "__index");
    lua_setmetatable(lua, 1);
    if (screen->is_root) {
        mst_interface_push_json(lua, json_incref(screen->arguments));
    } else {
        lua_rawgeti(lua, LUA_REGISTRYINDEX, arguments);
        luaL_unref(lua, LUA_REGISTRYINDEX, arguments);
    }
    call_method(lua, "open", 1);
    read_manner(lua, screen);
    screen->reference = luaL_ref(lua, LUA_REGISTRYINDEX);
}

static void close_screen(lua_State *lua, void *argument) {
    const mst_screen_entry *screen = argument;
    lua_rawgeti(lua, LUA_REGISTRYINDEX, screen->reference);
    luaL_unref(lua, LUA_REGISTRYINDEX, screen->reference);
    call_method(lua, "close", 0);
}

static void run_screen(lua_State *lua, void *argument) {
    mst_screen_entry *screen = argument;
    lua_newtable(lua);
    lua_setfield(lua, LUA_REGISTRYINDEX, later_key);
    lua_rawgeti(lua, LUA_REGISTRYINDEX, screen->reference);
    lua_pushnumber(lua, mst_interface_of(lua)->elapsed);
    call_method(lua, "frame", 1);
    read_manner(lua, screen);
    lua_getfield(lua, LUA_REGISTRYINDEX, later_key);
    for (int i = 1; lua_rawgeti(lua, 2, i) == LUA_TFUNCTION; i++) {
        mst_canvas_reset(mst_interface_of(lua)->canvas, mst_interface_of(lua)->scale);
        lua_call(lua, 0, 0);
    }
}

static bool call_screen(mst_interface *self, int index, mst_lua_body *body) {
    self->running = index;
    self->pops = 0;
    bool succeeded = !mst_lua_stop_reason(self->sandbox) && mst_interface_call(self, body, &self->screens.items[index]);
    self->running = self->screens.count - 1;
    self->pops = 0;
    return succeeded;
}

static void close_down_to(mst_interface *self, int count) {
    for (; self->screens.count > count; self->screens.count--) {
        int top = self->screens.count - 1;
        if (self->screens.items[top].reference != LUA_NOREF) {
            call_screen(self, top, close_screen);
        }
        json_decref(self->screens.items[top].arguments);
        mst_pointer_forget_screens(&self->pointer, top);
    }
    self->running = self->screens.count - 1;
    self->kept_screens = INT_MAX;
}

void mst_screens_close_all(mst_interface *interface) {
    close_down_to(interface, 0);
    for (int i = 0; i < interface->opening.count; i++) {
        json_decref(interface->opening.items[i].arguments);
    }
    interface->opening.count = 0;
}

void mst_screens_apply_changes(mst_interface *interface) {
    if (mst_lua_stop_reason(interface->sandbox)) {
        return; // a restart is on its way
    }
    close_down_to(interface, interface->kept_screens);
    mst_screen_entries opening = interface->opening;
    interface->opening = (mst_screen_entries){0};
    for (int i = 0; i < opening.count; i++) {
        int index = interface->screens.count;
        mst_array_push(&interface->screens, opening.items[i]);
        mst_screen_entry *screen = &interface->screens.items[index];
        bool is_tried = !screen->is_stopped && !mst_lua_stop_reason(interface->sandbox);
        if (is_tried && !call_screen(interface, index, open_screen)) {
            screen->is_stopped = true;
            interface->screens.count -= !screen->is_root;
        }
    }
    interface->running = interface->screens.count - 1;
    mst_array_free(&opening);
}

static float scale_for(const mst_interface *self, const mst_screen_entry *screen, float scale) {
    scale = mst_minf(scale, (float)self->width / mst_maxf(screen->least_size.x, 1.0f));
    return mst_minf(scale, (float)self->height / mst_maxf(screen->least_size.y, 1.0f));
}

// The error itself fades, and a screen that stays blank would then be a riddle.
static void draw_failure(const mst_interface *self) {
    const mst_key_action *quit = mst_keys_find(&self->keys, "quit");
    for (int i = self->screens.count - 1; i >= 0; i--) {
        if (self->screens.items[i].has_failed) {
            mst_path text = mst_path_format(
                "The screen \"%s\" has an error, which is in the log. %s quits.", self->screens.items[i].name,
                quit && quit->controls[0] ? mst_control_name(quit->controls[0]) : "Closing the window");
            mst_text_style style = {.size = 14.0f, .colour = {255, 214, 170, 255}};
            float width = mst_canvas_measure(self->canvas, text.text, &style).x + 20.0f;
            mst_area area = {((float)self->width / self->scale - width) / 2.0f, 34.0f, width, 25.0f};
            mst_canvas_rectangle(self->canvas, area, 6.0f, &(mst_paint){.colour = {70, 24, 16, 235}});
            mst_canvas_text(self->canvas, text.text, (mst_point){area.x + 10.0f, area.y + 4.0f}, &style);
            return;
        }
    }
}

void mst_screens_run(mst_interface *interface, float scale) {
    mst_screen_entries *screens = &interface->screens;
    int first = 0;
    interface->pointer.first_listener = 0;
    for (int i = 0; i < screens->count; i++) {
        const mst_screen_entry *screen = &screens->items[i];
        first = screen->is_opaque && !screen->is_stopped ? i : first;
        interface->pointer.first_listener =
            screen->is_passive || screen->is_stopped ? interface->pointer.first_listener : i;
    }
    for (int i = first; i < screens->count && !mst_lua_stop_reason(interface->sandbox); i++) {
        mst_screen_entry *screen = &screens->items[i];
        interface->scale = scale_for(interface, screen, scale);
        mst_canvas_reset(interface->canvas, interface->scale);
        screen->has_failed = screen->is_stopped || !call_screen(interface, i, run_screen);
        if (screen->has_failed && interface->pointer.typing_screen == i) {
            interface->pointer.typing_screen = -1; // it must not keep the quit key
        }
        if (screen->has_failed && !screen->is_stopped &&
            (mst_lua_ran_away(interface->sandbox) || mst_lua_stop_reason(interface->sandbox))) {
            screen->is_stopped = true;
            mst_canvas_begin(interface->canvas, interface->width, interface->height,
                             scale); // or all that its loop drew would take minutes
        }
    }
    interface->scale = scale;
    mst_canvas_reset(interface->canvas, scale);
    draw_failure(interface);

    // A broken menu must not trap the player.
    const mst_screen_entry *top = screens->count > 0 ? &screens->items[screens->count - 1] : NULL;
    if (top && !top->is_root &&
        (top->is_stopped || (top->has_failed && interface->pointer.controls[MST_KEY_ESCAPE].clicks > 0))) {
        interface->kept_screens = mst_min(interface->kept_screens, screens->count - 1);
    }
}

static mst_screen_entry entry_named(const char *name) {
    mst_screen_entry entry = {.reference = LUA_NOREF};
    snprintf(entry.name, sizeof entry.name, "%s", name);
    return entry;
}

void mst_interface_push(mst_interface *interface, const char *screen, json_t *arguments) {
    mst_screen_entry entry = entry_named(screen);
    entry.arguments = arguments;
    entry.is_root = true;
    mst_array_push(&interface->opening, entry);
}

const char *mst_interface_top(const mst_interface *interface) {
    const mst_screen_entries *screens = interface->opening.count > 0 ? &interface->opening : &interface->screens;
    return screens->count > 0 ? screens->items[screens->count - 1].name : "";
}

static int screens_push(lua_State *lua) {
    mst_interface *self = mst_interface_of(lua);
    mst_screen_entry entry = entry_named(luaL_checkstring(lua, 1));
    mst_path path;
    mst_path title;
    if (!mst_script_find(self, entry.name, &path, &title)) {
        mst_lua_raise(lua, "there is no screen \"%s\" in the game's interface folder, or in Muster's", entry.name);
    }
    if (self->screens.count + self->opening.count >= MOST_SCREENS) {
        mst_lua_raise(lua, "at most %d screens may be open; is one pushed in every frame?", MOST_SCREENS);
    }
    lua_settop(lua, 2);
    entry.reference = luaL_ref(lua, LUA_REGISTRYINDEX);
    mst_array_push(&self->opening, entry);
    return 0;
}

static int screens_pop(lua_State *lua) {
    mst_interface *self = mst_interface_of(lua);
    self->kept_screens = mst_clamp(self->running - self->pops, 0, self->kept_screens);
    self->pops += self->pops < MOST_SCREENS;
    return 0;
}

static int screens_replace(lua_State *lua) {
    screens_push(lua);
    return screens_pop(lua);
}

static int screens_is_open(lua_State *lua) {
    const mst_interface *self = mst_interface_of(lua);
    const char *name = luaL_checkstring(lua, 1);
    bool is_open = false;
    for (int i = 0; i < self->screens.count; i++) {
        is_open |= strcmp(self->screens.items[i].name, name) == 0;
    }
    for (int i = 0; i < self->opening.count; i++) {
        is_open |= strcmp(self->opening.items[i].name, name) == 0;
    }
    lua_pushboolean(lua, is_open);
    return 1;
}

static int screens_is_active(lua_State *lua) {
    const mst_interface *self = mst_interface_of(lua);
    lua_pushboolean(lua, self->running >= self->pointer.first_listener);
    lua_pushinteger(lua, self->running + 1);
    return 2;
}

static int screens_exists(lua_State *lua) {
    mst_path path;
    mst_path title;
    lua_pushboolean(lua, mst_script_find(mst_interface_of(lua), luaL_checkstring(lua, 1), &path, &title));
    return 1;
}

static int screens_later(lua_State *lua) {
    luaL_checktype(lua, 1, LUA_TFUNCTION);
    luaL_getsubtable(lua, LUA_REGISTRYINDEX, later_key);
    lua_pushvalue(lua, 1);
    lua_rawseti(lua, -2, (lua_Integer)lua_rawlen(lua, -2) + 1);
    return 0;
}

static int screens_time(lua_State *lua) {
    const mst_interface *self = mst_interface_of(lua);
    lua_pushnumber(lua, self->seconds);
    lua_pushnumber(lua, self->elapsed);
    lua_pushinteger(lua, self->frame);
    return 3;
}

static void list_message(void *list, mst_log_level level, const char *message) {
    json_array_append_new(list,
                          json_pack("{so sb}", "text", json_string_nocheck(message), "warning", level != MST_LOG_NOTE));
}

static int screens_messages(lua_State *lua) {
    int skipped = lua_isnoneornil(lua, 1) ? 0 : (int)mst_interface_check_number(lua, 1);
    json_t *list = json_array();
    int count = mst_messages_visit(mst_interface_of(lua)->def.messages, skipped, (mst_log){list_message, list});
    mst_interface_push_json(lua, list);
    lua_pushinteger(lua, count);
    return 2;
}

const luaL_Reg mst_screens_functions[] = {
    {"push", screens_push},
    {"pop", screens_pop},
    {"replace", screens_replace},
    {"is_open", screens_is_open},
    {"is_active", screens_is_active},
    {"exists", screens_exists},
    {"later", screens_later},
    {"time", screens_time},
    {"evaluate", mst_script_evaluate},
    {"messages", screens_messages},
    {NULL, NULL},
};
