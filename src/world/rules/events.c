// Events reach their handlers at the end of the tick, in the order that they happened.
#include "world/rules/api.h"

#include <string.h>

// Beyond those that the tick had before any handler ran.
enum { MOST_CHAINED_EVENTS = 200000 };

const char *const mst_api_events[] = {
    "start",    "tick",    "spawned",  "changed",  "removed",  "fired",      "impact",        "damaged",
    "died",     "placed",  "built",    "trained",  "upgraded", "researched", "overpopulated", "deposited",
    "depleted", "felled",  "boarded",  "unloaded", "idle",     "refused",    "entered",       "left",
    "used",     "message", "defeated", "victory",  NULL,
};

static void push_event(lua_State *lua, void *data) {
    enum { KEY_COUNT = 8 };
    const mst_event *event = data;
    lua_createtable(lua, 0, KEY_COUNT);
    mst_api_set_text(lua, "name", event->name);
    mst_api_set_entity(lua, "entity", event->entity);
    mst_api_set_text(lua, "type", event->type);
    mst_api_set_number(lua, "player", event->player);
    mst_api_set_entity(lua, "other", event->other);
    mst_api_set_text(lua, "detail", event->detail);
    mst_api_set_number(lua, "amount", event->amount);
    mst_api_set_point(lua, "point", mst_vec3_on_ground(event->position));
}

static void call_handlers(mst_rules *rules, mst_event event) {
    mst_handlers_call(rules, &(mst_handler_call){MST_HANDLER_EVENT, event.name, &event, .push = push_event});
}

void mst_events_announce(mst_rules *rules, const char *name) {
    call_handlers(rules, (mst_event){.name = mst_sim_symbol(rules->sim, name)});
}

void mst_events_dispatch(mst_rules *rules) {
    const mst_event_array *events = &rules->sim->events;
    int most = events->count + MOST_CHAINED_EVENTS;
    for (int i = 0; i < events->count; i++) {
        if (events->count > most) {
            mst_error fault;
            mst_error_set(&fault,
                          "handlers made over %d events in one tick, the last a \"%s\", and the rest were not "
                          "handled; does a handler cause its own event?",
                          MOST_CHAINED_EVENTS, events->items[events->count - 1].name);
            mst_rules_report(rules, &fault);
            return;
        }
        call_handlers(rules, events->items[i]);
    }
}

static bool is_defined(const mst_rules *rules, mst_symbol name) {
    for (int i = 0; i < rules->scripts.events.count; i++) {
        if (rules->scripts.events.items[i] == name) {
            return true;
        }
    }
    return false;
}

static mst_symbol check_event_name(lua_State *lua, const mst_rules *rules, bool may_be_engines) {
    mst_symbol name = mst_api_check_symbol(lua, 1, "the event's name");
    if (is_defined(rules, name)) {
        return name;
    }
    mst_suggestion suggestion = {.typed = name};
    for (int i = 0; may_be_engines && mst_api_events[i]; i++) {
        if (strcmp(mst_api_events[i], name) == 0) {
            return name;
        }
        mst_suggestion_offer(&suggestion, mst_api_events[i]);
    }
    for (int i = 0; i < rules->scripts.events.count; i++) {
        mst_suggestion_offer(&suggestion, rules->scripts.events.items[i]);
    }
    mst_lua_raise(lua, "%s no event \"%s\"%s", may_be_engines ? "there is" : "the game defines", name,
                  suggestion.nearest ? mst_suggestion_hint(&suggestion).text : "; call game.define_event first");
}

static int define_event(lua_State *lua) {
    mst_rules *rules = mst_rules_defining(lua);
    mst_symbol name = mst_api_check_own_name(lua, 1, "the event's name");
    mst_lua_charge(lua, rules->scripts.events.count);
    if (!is_defined(rules, name)) {
        mst_array_push(&rules->scripts.events, name);
    }
    return 0;
}

static int on(lua_State *lua) {
    mst_handlers_add(lua, 2, MST_HANDLER_EVENT, check_event_name(lua, mst_rules_defining(lua), true));
    return 0;
}

static void send(lua_State *lua, mst_sim *sim, mst_event event) {
    enum { INSTRUCTIONS_PER_EVENT = 100 };
    mst_lua_charge(lua, INSTRUCTIONS_PER_EVENT);
    mst_sim_emit(sim, event);
}

static int emit(lua_State *lua) {
    enum { ENTITY, PLAYER, OTHER, DETAIL, AMOUNT, POINT, PRIVATE };
    static const char *const keys[] = {"entity", "player", "other", "detail", "amount", "point", "private", NULL};
    const float largest_amount = 1e9f;
    mst_rules *rules = mst_rules_running(lua);
    mst_event event = {.name = check_event_name(lua, rules, false)};
    int first = mst_api_push_options(lua, 2, keys);
    if (!lua_isnil(lua, first + ENTITY)) {
        event.entity = mst_api_check_entity(lua, first + ENTITY, "entity");
    }
    if (!lua_isnil(lua, first + PLAYER)) {
        event.player = mst_api_check_player(lua, first + PLAYER, "player");
    }
    if (!lua_isnil(lua, first + OTHER)) {
        event.other = mst_api_check_entity_id(lua, first + OTHER, "other");
    }
    if (!lua_isnil(lua, first + DETAIL)) {
        event.detail = mst_api_check_symbol(lua, first + DETAIL, "detail");
    }
    if (!lua_isnil(lua, first + AMOUNT)) {
        event.amount = mst_api_check_number(lua, first + AMOUNT, "amount", -largest_amount, largest_amount);
    }
    if (!lua_isnil(lua, first + POINT)) {
        event.position = mst_sim_surface_at(rules->sim, mst_api_check_point(lua, first + POINT, "point"));
    }
    event.is_private = lua_toboolean(lua, first + PRIVATE);
    send(lua, rules->sim, event);
    return 0;
}

static int say(lua_State *lua) {
    mst_sim *sim = mst_rules_running(lua)->sim;
    mst_event event = {.name = mst_sim_symbol(sim, "message"), .detail = mst_api_check_symbol(lua, 1, "the message")};
    if (!lua_isnoneornil(lua, 2)) {
        event.player = mst_api_check_player(lua, 2, "the player");
        event.is_private = true;
    }
    send(lua, sim, event);
    return 0;
}

const mst_api_member mst_api_event_members[] = {
    {"on", .call = on}, {"define_event", .call = define_event}, {"emit", .call = emit}, {"say", .call = say}, {0},
};
