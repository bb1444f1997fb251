// The table `match`: the game, its players, what they can make, events, and orders.
#include "client/hud/bindings.h"

#include "core/lua/records.h"

#include <string.h>

static const char types_key[] = "muster.hud.types";

static json_t *detail(const mst_hud *hud, const char *key) {
    return json_object_get(hud->def.stage->view->details, key);
}

static void push_list(lua_State *lua, json_t *list) {
    mst_interface_push_json(lua, list ? json_incref(list) : json_array());
}

static bool can_order(const mst_hud *hud) {
    const mst_view *view = hud->def.stage->view;
    return !hud->def.watching && !view->players[view->player].defeated;
}

static int status(lua_State *lua) {
    const mst_hud *hud = mst_hud_of(lua);
    const mst_stage *stage = hud->def.stage;
    const mst_view *view = stage->view;
    lua_newtable(lua);
    mst_hud_set_number(lua, "tick", view->tick);
    mst_hud_set_number(lua, "seconds", stage->seconds);
    mst_hud_set_number(lua, "player", view->player);
    mst_hud_set_flag(lua, "watching", hud->def.watching);
    mst_hud_set_flag(lua, "can_order", can_order(hud));
    mst_hud_set_flag(lua, "sandbox", hud->def.sandbox);
    mst_hud_set_number(lua, "population", view->economy.population);
    mst_hud_set_number(lua, "housing", view->economy.housing);
    mst_load_progress progress = mst_library_progress(stage->library);
    mst_hud_set_number(lua, "loaded", progress.total > 0 ? (double)progress.done / progress.total : 1.0);
    if (view->winner) {
        mst_hud_set_number(lua, "winner", view->winner);
    }
    if (view->terrain) {
        mst_lua_push_vec2(lua, mst_map_extent(view->terrain));
        lua_setfield(lua, -2, "size");
    }
    return 1;
}

static int performance(lua_State *lua) {
    const mst_hud *hud = mst_hud_of(lua);
    lua_newtable(lua);
    mst_hud_set_number(lua, "frame_seconds", hud->performance.frame_seconds);
    mst_hud_set_number(lua, "tick_seconds", hud->performance.tick_seconds);
    mst_hud_set_number(lua, "entities", hud->def.stage->entities.count);
    mst_hud_set_number(lua, "draw_calls", (double)hud->performance.draw_calls);
    mst_hud_set_number(lua, "triangles", (double)hud->performance.triangles);
    mst_hud_set_text(lua, "renderer", hud->performance.renderer);
    return 1;
}

static int player(lua_State *lua) {
    const mst_hud *hud = mst_hud_of(lua);
    const mst_view *view = hud->def.stage->view;
    int number = lua_isnoneornil(lua, 1) ? view->player : mst_hud_check_player(lua, 1);
    const mst_view_player *seen = &view->players[number];
    if (!seen->name && number != MST_NEUTRAL) {
        return 0;
    }
    json_t *components = json_array_get(detail(hud, "players"), (size_t)number);
    mst_interface_push_json(lua, json_pack("{s:[f, f, f], s:o}", "colour", (double)seen->colour.x,
                                           (double)seen->colour.y, (double)seen->colour.z, "components",
                                           components ? json_incref(components) : json_object()));
    mst_hud_set_number(lua, "number", number);
    mst_hud_set_text(lua, "name", mst_symbol_text(seen->name));
    mst_hud_set_number(lua, "team", seen->team);
    mst_hud_set_flag(lua, "enemy", seen->is_enemy);
    mst_hud_set_flag(lua, "defeated", seen->defeated);
    mst_lua_push_vec2(lua, seen->start);
    lua_setfield(lua, -2, "start");
    return 1;
}

static int players(lua_State *lua) {
    const mst_view *view = mst_hud_of(lua)->def.stage->view;
    mst_entity numbers[MST_MAX_PLAYERS];
    int count = 0;
    for (int number = 1; number <= MST_MAX_PLAYERS; number++) {
        if (view->players[number].name) {
            numbers[count++] = (mst_entity)number;
        }
    }
    mst_hud_push_ids(lua, numbers, count);
    return 1;
}

static int watch(lua_State *lua) {
    mst_hud *hud = mst_hud_of(lua);
    int number = mst_hud_check_player(lua, 1);
    bool is_allowed = hud->def.watching && (number == MST_NEUTRAL || hud->def.stage->view->players[number].name);
    hud->request.player = is_allowed ? number : hud->request.player;
    lua_pushboolean(lua, is_allowed);
    return 1;
}

static int stock(lua_State *lua) {
    const mst_view_economy *economy = &mst_hud_of(lua)->def.stage->view->economy;
    lua_newtable(lua);
    for (int i = 0; i < economy->stock.count; i++) {
        const mst_view_stock *held = &economy->stock.items[i];
        lua_newtable(lua);
        mst_hud_set_text(lua, "resource", held->resource);
        mst_hud_set_number(lua, "amount", held->amount);
        if (held->cap > 0.0f) {
            mst_hud_set_number(lua, "cap", held->cap);
        }
        lua_rawseti(lua, -2, i + 1);
    }
    return 1;
}

// Scripts ask for types in every frame, so each is made once. The cache notes which HUD and rules it is for.
static int type(lua_State *lua) {
    mst_hud *hud = mst_hud_of(lua);
    const char *name = luaL_checkstring(lua, 1);
    luaL_getsubtable(lua, LUA_REGISTRYINDEX, types_key);
    if (lua_rawgeti(lua, -1, 1) != LUA_TNUMBER || lua_tointeger(lua, -1) != hud->rules_revision || !hud->has_types) {
        lua_newtable(lua);
        lua_pushinteger(lua, hud->rules_revision);
        lua_rawseti(lua, -2, 1);
        lua_setfield(lua, LUA_REGISTRYINDEX, types_key);
        hud->has_types = true;
    }
    lua_getfield(lua, LUA_REGISTRYINDEX, types_key);
    if (lua_getfield(lua, -1, name) == LUA_TNIL) {
        mst_interface_push_json(lua, json_incref(json_object_get(json_object_get(hud->rules, "types"), name)));
        lua_pushvalue(lua, -1);
        lua_setfield(lua, -4, name);
    }
    return 1;
}

static int types(lua_State *lua) {
    json_t *all = json_object_get(mst_hud_of(lua)->rules, "types");
    lua_newtable(lua);
    int count = 0;
    for (void *entry = json_object_iter(all); entry; entry = json_object_iter_next(all, entry)) {
        lua_pushstring(lua, json_object_iter_key(entry));
        lua_rawseti(lua, -2, ++count);
    }
    return 1;
}

static int defined_orders(lua_State *lua) {
    push_list(lua, json_object_get(mst_hud_of(lua)->rules, "orders"));
    return 1;
}

static int offer(lua_State *lua) {
    const char *name = luaL_checkstring(lua, 1);
    mst_interface_push_json(lua, json_incref(json_object_get(detail(mst_hud_of(lua), "offers"), name)));
    return 1;
}

static int idle_workers(lua_State *lua) {
    push_list(lua, detail(mst_hud_of(lua), "idle_workers"));
    return 1;
}

static void copy_order_text(lua_State *lua, char *to, const char *text) {
    if (snprintf(to, MST_ORDER_TEXT_CAPACITY, "%s", text ? text : "") >= MST_ORDER_TEXT_CAPACITY) {
        mst_lua_raise(lua, "a name in an order should be under %d bytes long", MST_ORDER_TEXT_CAPACITY);
    }
}

static int probe(lua_State *lua) {
    mst_hud *hud = mst_hud_of(lua);
    const char *name = luaL_checkstring(lua, 1);
    mst_hud_check_type(lua, name);
    luaL_checktype(lua, 2, LUA_TTABLE);
    mst_view_probe asked = {.yaw = lua_isnoneornil(lua, 3) ? 0.0f : mst_interface_check_number(lua, 3)};
    copy_order_text(lua, asked.type, name);
    asked.yaw = fmodf(asked.yaw, 360.0f);
    while (lua_rawgeti(lua, 2, asked.count + 1) != LUA_TNIL) {
        if (asked.count == MST_MOST_PROBED) {
            mst_lua_raise(lua, "no more than %d places can be probed at once", MST_MOST_PROBED);
        }
        asked.points[asked.count++] = mst_vec3_on_ground(mst_hud_check_point(lua, -1));
        lua_pop(lua, 1);
    }
    hud->request.probe = asked;
    json_t *plots = detail(hud, "plots");
    const char *probed = json_string_value(json_object_get(json_array_get(plots, 0), "type"));
    push_list(lua, probed && strcmp(probed, name) == 0 ? plots : NULL);
    return 1;
}

static void push_event(lua_State *lua, const mst_event *event) {
    lua_newtable(lua);
    mst_hud_set_text(lua, "name", event->name);
    mst_hud_set_text(lua, "type", event->type);
    mst_hud_set_text(lua, "detail", event->detail);
    mst_hud_set_number(lua, "player", event->player);
    mst_hud_set_number(lua, "amount", event->amount);
    if (event->entity) {
        mst_hud_set_number(lua, "entity", event->entity);
    }
    if (event->other) {
        mst_hud_set_number(lua, "other", event->other);
    }
    mst_hud_push_point(lua, event->position);
    lua_setfield(lua, -2, "point");
}

static int events(lua_State *lua) {
    const mst_event_array *heard = &mst_hud_of(lua)->events;
    const char *name = luaL_optstring(lua, 1, NULL);
    int concerned = lua_isnoneornil(lua, 2) ? -1 : mst_hud_check_player(lua, 2);
    lua_Integer most = luaL_optinteger(lua, 3, heard->count);
    lua_newtable(lua);
    for (int i = 0, count = 0; i < heard->count && count < most; i++) {
        const mst_event *event = &heard->items[i];
        if ((concerned < 0 || event->player == concerned) && (!name || strcmp(event->name, name) == 0)) {
            push_event(lua, event);
            lua_rawseti(lua, -2, ++count);
        }
    }
    return 1;
}

static int order(lua_State *lua) {
    static const char *const keys[] = {"entities", "target", "point", "name", "amount", "queued", NULL};
    mst_hud *hud = mst_hud_of(lua);
    mst_order given = {.player = hud->def.player};
    copy_order_text(lua, given.kind, luaL_checkstring(lua, 1));
    mst_interface_check_options(lua, 2, keys);
    copy_order_text(lua, given.name, mst_hud_text_option(lua, 2, "name"));
    given.amount = mst_hud_number_option(lua, 2, "amount", 0.0f);
    given.queued = mst_hud_flag_option(lua, 2, "queued");
    given.target = mst_hud_push_option(lua, 2, "target") ? mst_hud_check_id(lua, -1) : 0;
    given.has_point = mst_hud_push_option(lua, 2, "point");
    if (given.has_point) {
        given.point = mst_vec3_on_ground(mst_hud_check_point(lua, -1));
    }
    if (mst_hud_push_option(lua, 2, "entities")) {
        given.entities = *mst_hud_check_ids(lua, lua_gettop(lua));
    }
    if (can_order(hud)) {
        mst_array_push(&hud->orders, mst_order_copy(&given));
    }
    lua_pushboolean(lua, can_order(hud));
    return 1;
}

const luaL_Reg mst_hud_match_functions[] = {
    {"status", status},
    {"performance", performance},
    {"player", player},
    {"players", players},
    {"watch", watch},
    {"stock", stock},
    {"type", type},
    {"types", types},
    {"defined_orders", defined_orders},
    {"offer", offer},
    {"idle_workers", idle_workers},
    {"probe", probe},
    {"events", events},
    {"order", order},
    {0},
};
