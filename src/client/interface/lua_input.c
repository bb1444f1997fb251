// The tables `input` and `keys`.
#include "client/interface/internal.h"

#include "core/base/maths.h"

#include <string.h>

static mst_control check_control(lua_State *lua, int index) {
    mst_error error;
    mst_control control = mst_control_find(luaL_checkstring(lua, index), &error);
    if (!control) {
        mst_lua_raise(lua, "%s", error.message);
    }
    return control;
}

static int give_boolean(lua_State *lua, bool value) {
    lua_pushboolean(lua, value);
    return 1;
}

static int give_clicks(lua_State *lua, int clicks) {
    lua_pushboolean(lua, clicks > 0);
    lua_pushinteger(lua, clicks);
    return 2;
}

static bool is_visible(const mst_interface *self, mst_control control) {
    return mst_pointer_reaches(&self->pointer, self->running, control) && !self->pointer.controls[control].taken;
}

static mst_point pointer_place(const mst_interface *self) {
    return (mst_point){self->pointer.hands.x / self->scale, self->pointer.hands.y / self->scale};
}

static int input_pointer(lua_State *lua) {
    const mst_interface *self = mst_interface_of(lua);
    lua_pushnumber(lua, pointer_place(self).x);
    lua_pushnumber(lua, pointer_place(self).y);
    return 2 + give_boolean(lua, mst_pointer_is_present(&self->pointer, self->running));
}

static int input_motion(lua_State *lua) {
    const mst_interface *self = mst_interface_of(lua);
    lua_pushnumber(lua, self->pointer.motion.x / self->scale);
    lua_pushnumber(lua, self->pointer.motion.y / self->scale);
    return 2;
}

static int input_over(lua_State *lua) {
    const mst_interface *self = mst_interface_of(lua);
    return give_boolean(lua, mst_area_holds(mst_interface_check_area(lua, 1), pointer_place(self)) &&
                                 mst_area_holds(mst_canvas_clip_area(self->canvas), pointer_place(self)) &&
                                 mst_pointer_is_present(&self->pointer, self->running));
}

static int input_cover(lua_State *lua) {
    mst_interface *self = mst_interface_of(lua);
    mst_canvas_clip(self->canvas, mst_interface_check_area(lua, 1));
    mst_area area = mst_canvas_clip_area(self->canvas);
    mst_canvas_unclip(self->canvas);
    float scale = self->scale;
    mst_lua_charge(lua, 20);
    mst_pointer_cover(&self->pointer, self->running,
                      (mst_area){area.x * scale, area.y * scale, area.width * scale, area.height * scale});
    return 0;
}

static int input_covered(lua_State *lua) {
    const mst_interface *self = mst_interface_of(lua);
    return give_boolean(lua,
                        self->pointer.covering_screen >= self->running || self->running < self->pointer.first_listener);
}

static int input_pressed(lua_State *lua) {
    const mst_interface *self = mst_interface_of(lua);
    return give_clicks(lua, mst_pointer_pressed(&self->pointer, self->running, check_control(lua, 1)));
}

static int input_released(lua_State *lua) {
    const mst_interface *self = mst_interface_of(lua);
    mst_control control = check_control(lua, 1);
    return give_boolean(lua, is_visible(self, control) && self->pointer.controls[control].released);
}

static int input_held(lua_State *lua) {
    const mst_interface *self = mst_interface_of(lua);
    mst_control control = check_control(lua, 1);
    bool may_see =
        lua_toboolean(lua, 2) ? mst_pointer_reaches(&self->pointer, self->running, control) : is_visible(self, control);
    return give_boolean(lua, may_see && self->pointer.hands.held[control]);
}

static int input_take(lua_State *lua) {
    mst_interface *self = mst_interface_of(lua);
    if (mst_text_equal_any_case(luaL_checkstring(lua, 1), "Wheel")) {
        self->pointer.wheel = mst_pointer_is_present(&self->pointer, self->running) ? 0.0f : self->pointer.wheel;
    } else {
        mst_control control = check_control(lua, 1);
        self->pointer.controls[control].taken |= mst_pointer_reaches(&self->pointer, self->running, control);
    }
    return 0;
}

static int input_wheel(lua_State *lua) {
    const mst_interface *self = mst_interface_of(lua);
    const mst_pointer *pointer = &self->pointer;
    bool reaches = self->running >= mst_max(pointer->first_listener, pointer->covering_screen);
    lua_pushnumber(lua, reaches ? pointer->wheel : 0.0f);
    return 1;
}

static int input_modifiers(lua_State *lua) {
    const bool *held = mst_interface_of(lua)->pointer.hands.held;
    lua_pushboolean(lua, held[MST_KEY_LEFT_SHIFT] || held[MST_KEY_RIGHT_SHIFT]);
    lua_pushboolean(lua, held[MST_KEY_LEFT_CTRL] || held[MST_KEY_RIGHT_CTRL]);
    lua_pushboolean(lua, held[MST_KEY_LEFT_ALT] || held[MST_KEY_RIGHT_ALT]);
    return 3;
}

static int input_typed(lua_State *lua) {
    const mst_interface *self = mst_interface_of(lua);
    bool even_if_taken = lua_toboolean(lua, 1);
    lua_newtable(lua);
    for (int i = 0, count = 0; i < self->pointer.typed.count; i++) {
        const mst_input *input = &self->pointer.typed.items[i];
        mst_control control = mst_control_of(input);
        bool is_text = input->kind == MST_INPUT_TEXT;
        if (mst_pointer_reaches(&self->pointer, self->running, is_text ? MST_KEY_A : control) &&
            (even_if_taken || !self->pointer.controls[control].taken)) {
            lua_newtable(lua);
            lua_pushstring(lua, is_text ? input->text : mst_control_name(control));
            lua_setfield(lua, -2, is_text ? "text" : "control");
            lua_rawseti(lua, -2, ++count);
        }
    }
    return 1;
}

static int input_take_keyboard(lua_State *lua) {
    mst_interface *self = mst_interface_of(lua);
    if (self->running >= self->pointer.first_listener) {
        self->pointer.typing_screen = mst_max(self->pointer.typing_screen, self->running);
        self->pointer.next_typing_screen = self->running;
    }
    return 0;
}

// What the player has copied may be private, so a script reads it only as they paste.
static int input_clipboard(lua_State *lua) {
    const mst_interface *self = mst_interface_of(lua);
    mst_platform *platform = self->def.platform;
    if (platform && !lua_isnoneornil(lua, 1)) {
        mst_platform_set_clipboard(platform, luaL_checkstring(lua, 1));
    }
    const bool *held = self->pointer.hands.held;
    bool pastes = self->pointer.controls[MST_KEY_V].clicks > 0 && (held[MST_KEY_LEFT_CTRL] || held[MST_KEY_RIGHT_CTRL]);
    const char *text = platform && pastes ? mst_platform_clipboard(platform) : "";
    lua_pushlstring(lua, text, strnlen(text, MST_LUA_MAX_TEXT / 2));
    return 1;
}

const luaL_Reg mst_input_functions[] = {
    {"pointer", input_pointer},
    {"motion", input_motion},
    {"over", input_over},
    {"cover", input_cover},
    {"covered", input_covered},
    {"pressed", input_pressed},
    {"released", input_released},
    {"held", input_held},
    {"take", input_take},
    {"wheel", input_wheel},
    {"modifiers", input_modifiers},
    {"typed", input_typed},
    {"take_keyboard", input_take_keyboard},
    {"clipboard", input_clipboard},
    {NULL, NULL},
};

static mst_key_action *check_action(lua_State *lua) {
    const mst_keys *keys = &mst_interface_of(lua)->keys;
    mst_suggestion suggestion = {.typed = luaL_checkstring(lua, 1)};
    mst_key_action *action = mst_keys_find(keys, suggestion.typed);
    if (!action) {
        for (int i = 0; i < keys->actions.count; i++) {
            mst_suggestion_offer(&suggestion, keys->actions.items[i].name);
        }
        mst_lua_raise(lua, "keys.json has no action \"%s\"%s", suggestion.typed, mst_suggestion_hint(&suggestion).text);
    }
    return action;
}

static bool may_act(const mst_interface *self, mst_control control) {
    return is_visible(self, control) && (control >= MST_KEY_COUNT || self->pointer.typing_screen < 0);
}

static int look_for_press(lua_State *lua, bool takes) {
    mst_interface *self = mst_interface_of(lua);
    const mst_key_action *action = check_action(lua);
    for (int i = 0; i < MST_CONTROLS_AN_ACTION; i++) {
        mst_control control = action->controls[i];
        int clicks = may_act(self, control) ? mst_pointer_pressed(&self->pointer, self->running, control) : 0;
        if (clicks > 0) {
            self->pointer.controls[control].taken = takes;
            return give_clicks(lua, clicks);
        }
    }
    return give_clicks(lua, 0);
}

static int keys_pressed(lua_State *lua) {
    return look_for_press(lua, false);
}

static int keys_take(lua_State *lua) {
    return look_for_press(lua, true);
}

static int keys_released(lua_State *lua) {
    const mst_interface *self = mst_interface_of(lua);
    const mst_key_action *action = check_action(lua);
    bool released = false;
    for (int i = 0; i < MST_CONTROLS_AN_ACTION; i++) {
        released |= may_act(self, action->controls[i]) && self->pointer.controls[action->controls[i]].released;
    }
    return give_boolean(lua, released);
}

bool mst_interface_was_pressed(const mst_interface *interface, const char *name) {
    const mst_pointer *pointer = &interface->pointer;
    for (int i = 0; pointer->typing_screen < 0 && i < pointer->typed.count; i++) {
        mst_control control = mst_control_of(&pointer->typed.items[i]);
        const mst_control_state *state = &pointer->controls[control];
        if (state->clicks > 0 && !state->taken && mst_keys_match(&interface->keys, name, control)) {
            return true;
        }
    }
    return false;
}

static int keys_held(lua_State *lua) {
    const mst_interface *self = mst_interface_of(lua);
    const mst_key_action *action = check_action(lua);
    bool held = false;
    for (int i = 0; i < MST_CONTROLS_AN_ACTION; i++) {
        held |= may_act(self, action->controls[i]) && self->pointer.hands.held[action->controls[i]];
    }
    return give_boolean(lua, held);
}

static int keys_of(lua_State *lua) {
    const mst_key_action *action = check_action(lua);
    lua_settop(lua, 0);
    for (int i = 0; i < MST_CONTROLS_AN_ACTION; i++) {
        if (action->controls[i]) {
            lua_pushstring(lua, mst_control_name(action->controls[i]));
        }
    }
    return lua_gettop(lua);
}

static int keys_owner(lua_State *lua) {
    const mst_key_action *owner =
        mst_keys_owner(&mst_interface_of(lua)->keys, luaL_optstring(lua, 2, "match"), check_control(lua, 1), NULL);
    lua_pushstring(lua, owner ? owner->name : NULL);
    return 1;
}

static int keys_list(lua_State *lua) {
    const mst_keys *keys = &mst_interface_of(lua)->keys;
    json_t *list = json_array();
    for (int i = 0; i < keys->actions.count; i++) {
        const mst_key_action *action = &keys->actions.items[i];
        json_array_append_new(list, json_pack("{ss ss ss ss so sb}", "name", action->name, "label", action->label,
                                              "group", action->group, "context", action->context, "keys",
                                              mst_controls_to_json(action->controls), "changed",
                                              memcmp(action->controls, action->usual, sizeof action->usual) != 0));
    }
    mst_interface_push_json(lua, list);
    return 1;
}

static int keys_bind(lua_State *lua) {
    mst_interface *self = mst_interface_of(lua);
    mst_key_action *action = check_action(lua);
    mst_control controls[MST_CONTROLS_AN_ACTION] = {0};
    luaL_checktype(lua, 2, LUA_TTABLE);
    luaL_argcheck(lua, lua_rawlen(lua, 2) <= MST_CONTROLS_AN_ACTION, 2, "an action may have four keys");
    for (int i = 0; i < MST_CONTROLS_AN_ACTION && lua_rawgeti(lua, 2, i + 1) != LUA_TNIL; i++) {
        controls[i] = check_control(lua, -1);
    }
    lua_settop(lua, 0);
    for (int i = 0; i < MST_CONTROLS_AN_ACTION; i++) {
        const mst_key_action *loser = mst_keys_release(&self->keys, action, controls[i]);
        if (loser) {
            lua_pushstring(lua, loser->name);
        }
    }
    memcpy(action->controls, controls, sizeof controls);
    mst_keys_write_choices(&self->keys, self->def.key_choices);
    return lua_gettop(lua);
}

static int keys_reset(lua_State *lua) {
    mst_interface *self = mst_interface_of(lua);
    mst_keys_choose(&self->keys, NULL);
    mst_keys_write_choices(&self->keys, self->def.key_choices);
    return 0;
}

const luaL_Reg mst_keys_functions[] = {
    {"pressed", keys_pressed}, {"released", keys_released}, {"held", keys_held}, {"take", keys_take},   {"of", keys_of},
    {"owner", keys_owner},     {"list", keys_list},         {"bind", keys_bind}, {"reset", keys_reset}, {NULL, NULL},
};
