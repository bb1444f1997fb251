// The table `selection`.
#include "client/hud/bindings.h"

static const float click_slack = 4.0f; // units

static int get(lua_State *lua) {
    const mst_selection *selection = &mst_hud_of(lua)->selection;
    lua_Integer most = luaL_optinteger(lua, 1, selection->count);
    mst_hud_push_ids(lua, selection->items, most >= 0 && most < selection->count ? (int)most : selection->count);
    return 1;
}

static int count(lua_State *lua) {
    lua_pushinteger(lua, mst_hud_of(lua)->selection.count);
    return 1;
}

static int has(lua_State *lua) {
    lua_pushboolean(lua, mst_entities_have(&mst_hud_of(lua)->selection, mst_hud_check_id(lua, 1)));
    return 1;
}

static int set(lua_State *lua) {
    mst_hud *hud = mst_hud_of(lua);
    mst_selection_set(&hud->selection, hud->def.stage, mst_hud_check_ids(lua, 1), lua_toboolean(lua, 2));
    return 0;
}

static int remove_ids(lua_State *lua) {
    mst_selection_remove(&mst_hud_of(lua)->selection, mst_hud_check_ids(lua, 1));
    return 0;
}

static int click(lua_State *lua) {
    mst_hud *hud = mst_hud_of(lua);
    float slack = click_slack * mst_interface_scale(hud->def.interface);
    mst_entity clicked =
        mst_selection_click(&hud->selection, hud->def.stage, mst_hud_check_pixel(lua, 1), slack, lua_toboolean(lua, 3));
    lua_pushinteger(lua, clicked);
    return clicked != 0;
}

static int box(lua_State *lua) {
    mst_hud *hud = mst_hud_of(lua);
    mst_selection_box(&hud->selection, hud->def.stage, mst_hud_check_pixel(lua, 1), mst_hud_check_pixel(lua, 3),
                      lua_toboolean(lua, 5));
    return 0;
}

static int types(lua_State *lua) {
    enum { MOST_TYPES = 64 };
    const mst_hud *hud = mst_hud_of(lua);
    const mst_view_entity *firsts[MOST_TYPES];
    int counts[MOST_TYPES] = {0};
    int type_count = 0;
    for (int i = 0, next = 0; i < hud->selection.count; i++) {
        const mst_view_entity *seen = mst_selection_seek(hud->def.stage, hud->selection.items[i], &next);
        if (!seen) {
            continue;
        }
        int index = 0;
        while (index < type_count && firsts[index]->type != seen->type) {
            index++;
        }
        if (index == type_count && type_count < MOST_TYPES) {
            firsts[type_count++] = seen;
        }
        if (index < type_count) {
            counts[index]++;
        }
    }
    lua_newtable(lua);
    for (int index = 0; index < type_count; index++) {
        lua_newtable(lua);
        mst_hud_set_text(lua, "type", firsts[index]->type);
        mst_hud_set_number(lua, "first", firsts[index]->id);
        mst_hud_set_number(lua, "count", counts[index]);
        lua_rawseti(lua, -2, index + 1);
    }
    return 1;
}

const luaL_Reg mst_hud_selection_functions[] = {
    {"get", get},     {"count", count}, {"has", has},     {"set", set}, {"remove", remove_ids},
    {"click", click}, {"box", box},     {"types", types}, {0},
};
