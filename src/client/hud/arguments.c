#include "client/hud/bindings.h"

mst_hud *mst_hud_of(lua_State *lua) {
    mst_hud *hud = mst_interface_context(lua);
    if (!hud->def.stage->view) {
        mst_lua_raise(lua, "the match has not begun");
    }
    return hud;
}

bool mst_hud_push_option(lua_State *lua, int index, const char *key) {
    if (lua_getfield(lua, index, key) != LUA_TNIL) {
        return true;
    }
    lua_pop(lua, 1);
    return false;
}

float mst_hud_number_option(lua_State *lua, int index, const char *key, float otherwise) {
    if (!mst_hud_push_option(lua, index, key)) {
        return otherwise;
    }
    double number = lua_tonumber(lua, -1);
    if (lua_type(lua, -1) != LUA_TNUMBER || !(fabs(number) <= MST_MAX_COORDINATE)) {
        mst_lua_raise(lua, "`%s` should be a number from -%.0f to %.0f", key, MST_MAX_COORDINATE, MST_MAX_COORDINATE);
    }
    lua_pop(lua, 1);
    return (float)number;
}

bool mst_hud_flag_option(lua_State *lua, int index, const char *key) {
    lua_getfield(lua, index, key);
    bool flag = lua_toboolean(lua, -1);
    lua_pop(lua, 1);
    return flag;
}

const char *mst_hud_text_option(lua_State *lua, int index, const char *key) {
    lua_pushstring(lua, key);
    int type = lua_rawget(lua, index);
    if (type != LUA_TNIL && type != LUA_TSTRING) {
        mst_lua_raise(lua, "`%s` should be a string, not %s", key, mst_lua_describe(lua, -1));
    }
    const char *text = lua_tostring(lua, -1);
    lua_pop(lua, 1);
    return text;
}

static lua_Integer check_whole(lua_State *lua, int index, const char *what, lua_Integer most) {
    int is_whole;
    lua_Integer number = lua_tointegerx(lua, index, &is_whole);
    if (lua_type(lua, index) != LUA_TNUMBER || !is_whole || number < 0 || number > most) {
        mst_lua_raise(lua, "%s should be a whole number from 0 to %lld, not %s", what, (long long)most,
                      mst_lua_push_text(lua, index));
    }
    return number;
}

mst_entity mst_hud_check_id(lua_State *lua, int index) {
    return (mst_entity)check_whole(lua, index, "an id", UINT32_MAX);
}

int mst_hud_check_player(lua_State *lua, int index) {
    return (int)check_whole(lua, index, "a player", MST_MAX_PLAYERS);
}

mst_entity_list *mst_hud_check_ids(lua_State *lua, int index) {
    mst_entity_list *ids = &mst_hud_of(lua)->scratch;
    ids->count = 0;
    if (!lua_istable(lua, index)) {
        mst_array_push(ids, mst_hud_check_id(lua, index));
        return ids;
    }
    for (int i = 1; lua_rawgeti(lua, index, i) != LUA_TNIL; i++) {
        mst_array_push(ids, mst_hud_check_id(lua, -1));
        lua_pop(lua, 1);
    }
    lua_pop(lua, 1);
    return ids;
}

void mst_hud_push_ids(lua_State *lua, const mst_entity *ids, int count) {
    lua_createtable(lua, count, 0);
    for (int i = 0; i < count; i++) {
        lua_pushinteger(lua, ids[i]);
        lua_rawseti(lua, -2, i + 1);
    }
}

mst_vec3 mst_hud_check_point(lua_State *lua, int index) {
    index = lua_absindex(lua, index);
    bool is_table = lua_istable(lua, index);
    mst_vec2 point = {is_table ? mst_hud_number_option(lua, index, "x", NAN) : NAN,
                      is_table ? mst_hud_number_option(lua, index, "z", NAN) : NAN};
    if (isnan(point.x) || isnan(point.z)) {
        mst_lua_raise(lua, "a point should be a table with x and z, such as {x = 10, z = 20}");
    }
    float height = mst_hud_number_option(lua, index, "y", NAN);
    return isnan(height) ? mst_from_glm(mst_stage_surface_at(mst_hud_of(lua)->def.stage, point))
                         : (mst_vec3){point.x, height, point.z};
}

void mst_hud_push_point(lua_State *lua, mst_vec3 point) {
    lua_createtable(lua, 0, 3);
    mst_hud_set_number(lua, "x", point.x);
    mst_hud_set_number(lua, "y", point.y);
    mst_hud_set_number(lua, "z", point.z);
}

vec2s mst_hud_check_pixel(lua_State *lua, int index) {
    const float farthest = 1e5f;
    float scale = mst_interface_scale(mst_interface_of(lua));
    vec2s place = {{mst_interface_check_number(lua, index), mst_interface_check_number(lua, index + 1)}};
    return glms_vec2_clamp(glms_vec2_scale(place, scale), -farthest, farthest);
}

mst_colour mst_hud_check_colour(lua_State *lua, int index) {
    mst_rgba colour = mst_interface_check_colour(lua, index);
    return (mst_colour){colour.red, colour.green, colour.blue, colour.alpha};
}

void mst_hud_set_number(lua_State *lua, const char *key, double number) {
    mst_lua_push_number(lua, number);
    lua_setfield(lua, -2, key);
}

void mst_hud_set_flag(lua_State *lua, const char *key, bool flag) {
    lua_pushboolean(lua, flag);
    lua_setfield(lua, -2, key);
}

void mst_hud_set_text(lua_State *lua, const char *key, const char *text) {
    lua_pushstring(lua, text);
    lua_setfield(lua, -2, key);
}

const json_t *mst_hud_check_type(lua_State *lua, const char *name) {
    json_t *types = json_object_get(mst_hud_of(lua)->rules, "types");
    const json_t *type = json_object_get(types, name);
    if (!type) {
        mst_suggestion suggestion = {.typed = name};
        for (void *entry = json_object_iter(types); entry; entry = json_object_iter_next(types, entry)) {
            mst_suggestion_offer(&suggestion, json_object_iter_key(entry));
        }
        mst_lua_raise(lua, "there is no type \"%s\"%s", name, mst_suggestion_hint(&suggestion).text);
    }
    return type;
}

float mst_hud_height_of(const mst_stage *stage, int index) {
    const mst_figure *figure = stage->cast.figures[index];
    return figure ? figure->model->bounds.max.y * glms_vec4_norm(stage->cast.instances[index].transform.col[1]) : 0.0f;
}
