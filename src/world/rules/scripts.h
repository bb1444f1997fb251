// What the files of the rules share: the loaded scripts, and the way to call their handlers.
#pragma once

#include "core/lua/records.h"
#include "world/nav/route.h"
#include "world/sim/entities.h"
#include "world/sim/neighbours.h"
#include "world/sim/orders.h"
#include "world/sim/players.h"

typedef enum mst_handler_kind {
    MST_HANDLER_EVENT,
    MST_HANDLER_TIMER,
    MST_HANDLER_HOOK,
    MST_HANDLER_CHECK, // this and the rest are the parts of an order that a game defines
    MST_HANDLER_OBVIOUS,
    MST_HANDLER_START,
    MST_HANDLER_UPDATE,
    MST_HANDLER_FINISH,
} mst_handler_kind;

// Its function is in the sandbox's constants, under its index.
typedef struct mst_handler {
    mst_handler_kind kind;
    mst_symbol name;
    mst_symbol place; // "rules.lua:12"
} mst_handler;

typedef struct mst_defined_order {
    mst_symbol name;
    mst_order_scope scope;
    uint32_t needs;
    float range;               // below zero if the unit need not go anywhere first
    mst_symbol type;           // if set, it is only for this type and those that extend it
    const mst_pool *component; // if set, it is only for entities that have one
    bool is_ability;
} mst_defined_order;

// All that loading makes, and that a reload replaces.
typedef struct mst_scripts {
    mst_lua *sandbox; // NULL if the game has no script
    MST_ARRAY(mst_handler) handlers;
    MST_ARRAY(mst_defined_order) orders;
    mst_symbol_list events; // those that the game defines
} mst_scripts;

// Its data is in the sandbox's kept table, under its id.
typedef struct mst_timer {
    int id;
    mst_symbol name; // NULL once it is cancelled or done
    int due;
    int period; // zero for once
} mst_timer;

// What a snapshot holds beside the sandbox's lasting tables.
typedef struct mst_rules_state {
    MST_ARRAY(mst_timer) timers;
    int last_timer;
    mst_symbol_list runaways; // the places of handlers that are no longer called
} mst_rules_state;

typedef struct mst_rules {
    mst_sim *sim;
    mst_scripts scripts;
    mst_rules_state state;
    mst_pool *regions;
    mst_pool *occupants;
    mst_pool *abilities;
    mst_pool *labels;
    const mst_schema *open_schemas[MST_MAX_COMPONENTS]; // by pool, for the game's own: with nothing hidden
    mst_arena declared;

    bool has_loaded;
    int depth;                    // of handlers within handlers
    bool is_deciding;             // a handler such as a hook is running, in the middle of some system's work
    MST_ARRAY(uint64_t) reported; // a hash of each fault that has been logged

    // Scratch. It is kept here so that a Lua error cannot leak it.
    mst_router *router;
    mst_route route;
    mst_neighbour_array neighbours;
    mst_entity_list passengers;
    MST_ARRAY(uint64_t) found;
} mst_rules;

// Takes the function at `index`.
void mst_handlers_add(lua_State *lua, int index, mst_handler_kind kind, mst_symbol name);
bool mst_handlers_exist(const mst_rules *rules, mst_handler_kind kind, mst_symbol name);

typedef struct mst_handler_call {
    mst_handler_kind kind;
    mst_symbol name;
    void *data;

    // Pushes the handler's one argument.
    void (*push)(lua_State *lua, void *data);

    // May be NULL. The argument is at 1 and the result at 2. False leaves any further handlers uncalled.
    bool (*take)(lua_State *lua, void *data);
} mst_handler_call;

// Calls each handler of that kind and name, in the order that they were added. A fault is logged, not returned.
void mst_handlers_call(mst_rules *rules, const mst_handler_call *call);

// For the result of a hook or a check: NULL if it allows, or else the reason.
mst_symbol mst_handlers_refusal(lua_State *lua, int index);

// Logs a fault, unless it has been logged before.
void mst_rules_report(mst_rules *rules, const mst_error *fault);
void mst_rules_halt(mst_rules *rules, const char *reason);

// Each part's share of the system's work.
void mst_events_dispatch(mst_rules *rules);
void mst_events_announce(mst_rules *rules, const char *name);
void mst_timers_step(mst_rules *rules);
void mst_regions_install(mst_rules *rules);
void mst_regions_step(mst_rules *rules);
void mst_regions_find_inside(mst_rules *rules, mst_entity region); // into `found`, in order of id
void mst_hooks_connect(mst_rules *rules);
void mst_defined_orders_connect(mst_rules *rules);
