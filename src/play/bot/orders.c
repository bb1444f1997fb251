// A bot's orders are only noted. The match checks them when it takes them, as it does a person's.
#include "play/bot/internal.h"

#include <string.h>

enum { INSTRUCTIONS_PER_ORDER = 2000 };

static void check_name(lua_State *lua, int index, const char *what, char text[MST_ORDER_TEXT_CAPACITY]) {
    if (lua_type(lua, index) != LUA_TSTRING || lua_rawlen(lua, index) >= MST_ORDER_TEXT_CAPACITY) {
        mst_lua_raise(lua, "%s should be a string of under %d bytes", what, MST_ORDER_TEXT_CAPACITY);
    }
    snprintf(text, MST_ORDER_TEXT_CAPACITY, "%s", lua_tostring(lua, index));
}

static void check_kind(lua_State *lua, int index, mst_order *order) {
    check_name(lua, index, "the kind of order", order->kind);
    mst_suggestion suggestion = {.typed = order->kind};
    mst_orders_suggest_kind(mst_bot_of(lua)->sim, &suggestion);
    if (!suggestion.nearest || strcmp(suggestion.nearest, order->kind) != 0) {
        mst_lua_raise(lua, "there is no order \"%s\"%s", order->kind, mst_suggestion_hint(&suggestion).text);
    }
}

static void check_options(lua_State *lua, int index, mst_order *order) {
    enum { POINT, TARGET, NAME, AMOUNT, QUEUED };
    static const char *const keys[] = {"point", "target", "name", "amount", "queued", NULL};
    const float largest_amount = 1e6f;
    int first = mst_api_push_options(lua, index, keys);
    order->has_point = !lua_isnil(lua, first + POINT);
    if (order->has_point) {
        order->point = mst_bot_check_place(lua, first + POINT, "point");
    }
    if (!lua_isnil(lua, first + TARGET)) {
        order->target = mst_api_check_entity_id(lua, first + TARGET, "target");
    }
    if (!lua_isnil(lua, first + NAME)) {
        check_name(lua, first + NAME, "name", order->name);
    }
    if (!lua_isnil(lua, first + AMOUNT)) {
        order->amount = mst_api_check_number(lua, first + AMOUNT, "amount", -largest_amount, largest_amount);
    }
    order->queued = lua_toboolean(lua, first + QUEUED);
}

static int give_order(lua_State *lua) {
    enum { WHO = 1, KIND, OPTIONS };
    mst_bot *bot = mst_bot_thinking(lua);
    mst_order order = {.player = bot->player};
    mst_lua_charge(lua, INSTRUCTIONS_PER_ORDER);
    lua_settop(lua, OPTIONS);
    check_kind(lua, KIND, &order);
    check_options(lua, OPTIONS, &order);
    if (!lua_isnil(lua, WHO)) {
        order.entities = mst_api_check_entities(lua, WHO);
    }
    if (lua_isnil(lua, WHO) || order.entities.count > 0) {
        mst_array_push(bot->orders, mst_order_copy(&order));
    }
    return 0;
}

const mst_api_member mst_bot_order_members[] = {{"order", .call = give_order}, {0}};
const mst_api_member mst_bot_entity_order_members[] = {{"order", .call = give_order}, {0}};
