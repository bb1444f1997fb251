// Orders as scripts see and give them. A script's order is checked just as its player's would be.
#include "world/rules/api.h"

#include <string.h>

enum { INSTRUCTIONS_PER_ORDER = 200, INSTRUCTIONS_PER_ORDERED_ENTITY = 20 };

// The options of game.order are the keys from POINT on.
enum { KIND, PLAYER, ENTITIES, POINT, TARGET, NAME, AMOUNT, QUEUED };
static const char *const order_keys[] = {"kind", "player", "entities", "point", "target",
                                         "name", "amount", "queued",   NULL};

void mst_api_push_task(lua_State *lua, int player, mst_entity entity, const mst_order_task *task) {
    lua_newtable(lua);
    mst_api_set_text(lua, "kind", task->kind);
    mst_api_set_number(lua, "player", player);
    mst_api_set_entity(lua, "entity", entity);
    mst_api_set_entity(lua, "target", task->target);
    mst_api_set_text(lua, "name", task->name);
    mst_api_set_number(lua, "amount", task->amount);
    if (task->has_point) {
        mst_api_set_point(lua, "point", task->point);
    }
}

void mst_api_push_order(lua_State *lua, const mst_order *order) {
    mst_order_task task = {order->kind,
                           order->target,
                           order->has_point,
                           order->point,
                           order->name[0] ? order->name : NULL,
                           .amount = order->amount};
    mst_api_push_task(lua, order->player, 0, &task);
    lua_pushboolean(lua, order->queued);
    lua_setfield(lua, -2, "queued");

    // The engine has not yet looked at these, and a hook should not have to doubt them.
    const mst_sim *sim = mst_rules_running(lua)->sim;
    lua_createtable(lua, order->entities.count, 0);
    int count = 0;
    for (int i = 0; i < order->entities.count; i++) {
        mst_entity entity = order->entities.items[i];
        if (mst_entity_is_present(sim, entity) && mst_entity_owner(sim, entity) == order->player) {
            mst_lua_push_entity(lua, entity);
            lua_rawseti(lua, -2, ++count);
        }
    }
    lua_setfield(lua, -2, "entities");
}

static void check_short_text(lua_State *lua, int index, const char *what, char text[MST_ORDER_TEXT_CAPACITY]) {
    const char *given = mst_api_check_symbol(lua, index, what);
    if (strlen(given) >= MST_ORDER_TEXT_CAPACITY) {
        mst_lua_raise(lua, "%s should be under %d bytes long", what, MST_ORDER_TEXT_CAPACITY);
    }
    snprintf(text, MST_ORDER_TEXT_CAPACITY, "%s", given);
}

static void check_kind(lua_State *lua, int index, mst_order *order) {
    check_short_text(lua, index, "the kind of order", order->kind);
    mst_suggestion suggestion = {.typed = order->kind};
    mst_orders_suggest_kind(mst_rules_running(lua)->sim, &suggestion);
    if (!suggestion.nearest || strcmp(suggestion.nearest, order->kind) != 0) {
        mst_lua_raise(lua, "there is no order \"%s\"%s", order->kind, mst_suggestion_hint(&suggestion).text);
    }
}

mst_entity_list mst_api_check_entities(lua_State *lua, int index) {
    bool is_list = lua_istable(lua, index);
    lua_Integer count = is_list ? mst_lua_length(lua, index) : 1;
    mst_lua_charge(lua, count < MST_MAX_ENTITIES ? count * INSTRUCTIONS_PER_ORDERED_ENTITY : INT64_MAX);
    mst_entity *entities = lua_newuserdatauv(lua, (size_t)count * sizeof(mst_entity), 0);
    mst_lua_push_contents(lua, index);
    for (int i = 0; i < count; i++) {
        if (is_list) {
            lua_rawgeti(lua, -1, i + 1);
        } else {
            lua_pushvalue(lua, index);
        }
        entities[i] = mst_api_check_entity_id(lua, -1, "each that is given an order");
        lua_pop(lua, 1);
    }
    lua_pop(lua, 1);
    return (mst_entity_list){entities, (int)count, (int)count};
}

// Each value is at `base` plus its key's number.
static void check_details(lua_State *lua, int base, mst_order *order) {
    const float largest_amount = 1e6f;
    order->has_point = !lua_isnil(lua, base + POINT);
    if (order->has_point) {
        order->point = mst_api_check_point(lua, base + POINT, "point");
    }
    if (!lua_isnil(lua, base + TARGET)) {
        order->target = mst_api_check_entity_id(lua, base + TARGET, "target");
    }
    if (!lua_isnil(lua, base + NAME)) {
        check_short_text(lua, base + NAME, "name", order->name);
    }
    if (!lua_isnil(lua, base + AMOUNT)) {
        order->amount = mst_api_check_number(lua, base + AMOUNT, "amount", -largest_amount, largest_amount);
    }
    order->queued = lua_toboolean(lua, base + QUEUED);
}

mst_order mst_api_check_order(lua_State *lua, int index) {
    mst_order order = {0};
    int base = mst_api_push_options(lua, index, order_keys);
    check_kind(lua, base + KIND, &order);
    check_details(lua, base, &order);
    order.entities = mst_api_check_entities(lua, base + ENTITIES);
    return order;
}

static int owner_of_first(const mst_sim *sim, const mst_entity_list *entities) {
    for (int i = 0; i < entities->count; i++) {
        if (mst_entity_is_present(sim, entities->items[i])) {
            return mst_entity_owner(sim, entities->items[i]);
        }
    }
    return MST_NEUTRAL;
}

// Some of the engine's orders, such as "place", find out only as they start that they cannot be done.
static const char *submit(const mst_rules *rules, const mst_order *order) {
    mst_sim *sim = rules->sim;
    int events_before = sim->events.count;
    const char *refusal = mst_orders_submit(sim, order);
    if (refusal || sim->events.count != events_before + 1 ||
        mst_handlers_exist(rules, MST_HANDLER_START, mst_sim_symbol(sim, order->kind))) {
        return refusal;
    }
    const mst_event *only = &sim->events.items[events_before];
    return only->name == mst_sim_symbol(sim, "refused") ? only->detail : NULL;
}

static int give_order(lua_State *lua) {
    enum { WHO = 1, WHAT, OPTIONS };
    const mst_rules *rules = mst_rules_acting(lua);
    mst_order order = {0};
    mst_lua_charge(lua, INSTRUCTIONS_PER_ORDER);
    check_kind(lua, WHAT, &order);
    check_details(lua, mst_api_push_options(lua, OPTIONS, order_keys + POINT) - POINT, &order);
    if (lua_type(lua, WHO) == LUA_TNUMBER) {
        order.player = mst_api_check_player(lua, WHO, "the player");
    } else {
        order.entities = mst_api_check_entities(lua, WHO);
        order.player = owner_of_first(rules->sim, &order.entities);
    }
    return mst_api_push_outcome(lua, submit(rules, &order));
}

static int get_current_order(lua_State *lua) {
    const mst_sim *sim = mst_rules_running(lua)->sim;
    mst_entity entity = mst_api_check_entity(lua, 1, "the entity");
    const mst_order_task *task = mst_orders_of(sim, entity, NULL);
    if (!task) {
        return 0;
    }
    mst_api_push_task(lua, mst_entity_owner(sim, entity), entity, task);
    return 1;
}

const mst_api_member mst_api_order_members[] = {{"order", .call = give_order}, {0}};

const mst_api_member mst_api_entity_order_members[] = {
    {"order", .call = give_order},
    {"current_order", .get = get_current_order},
    {0},
};
