// The Lua API: the members of `game` and of entities, and the checks of their arguments.
// docs/lua.md and data/lua/rules.lua describe each member, and a test keeps them in step.
#pragma once

#include "world/rules/scripts.h"

// A function, or a value that `get` pushes and `set` takes from index 3. An entity is at index 1.
typedef struct mst_api_member {
    const char *name;
    lua_CFunction call;
    lua_CFunction get;
    void (*set)(lua_State *lua);
} mst_api_member;

// Each list ends with a zeroed member.
extern const mst_api_member mst_api_event_members[];
extern const mst_api_member mst_api_timer_members[];
extern const mst_api_member mst_api_hook_members[];
extern const mst_api_member mst_api_defined_order_members[];
extern const mst_api_member mst_api_world_members[];
extern const mst_api_member mst_api_player_members[];
extern const mst_api_member mst_api_query_members[];
extern const mst_api_member mst_api_route_members[];
extern const mst_api_member mst_api_order_members[];
extern const mst_api_member mst_api_economy_members[];
extern const mst_api_member mst_api_entity_members[];
extern const mst_api_member mst_api_entity_region_members[];
extern const mst_api_member mst_api_entity_economy_members[];
extern const mst_api_member mst_api_entity_order_members[];

// These end with NULL.
extern const mst_api_member *const mst_api_of_game[];
extern const mst_api_member *const mst_api_of_entities[];
extern const char *const mst_api_events[];
extern const char *const mst_api_hooks[];

void mst_api_open(lua_State *lua, void *rules);

// Pushes a table that holds, by name, each member's function or a pointer to the member.
void mst_api_push_members(lua_State *lua, const mst_api_member *const *lists);

// The rules, for a binding that may be called only at such a time.
mst_rules *mst_rules_defining(lua_State *lua); // while scripts load
mst_rules *mst_rules_running(lua_State *lua);  // in any handler
mst_rules *mst_rules_acting(lua_State *lua);   // in one that does not interrupt a system

// For records that scripts give.
mst_record_reader mst_rules_reader(mst_sim *sim);

// These raise an error unless the value at `index` is what they return. `what` is its name in that error.
mst_entity mst_api_check_entity_id(lua_State *lua, int index, const char *what); // which may be gone
mst_entity mst_api_check_entity(lua_State *lua, int index, const char *what);
mst_vec2 mst_api_check_point(lua_State *lua, int index, const char *what); // a table with x and z, or an entity
int mst_api_check_player(lua_State *lua, int index, const char *what);
float mst_api_check_number(lua_State *lua, int index, const char *what, float low, float high);
float mst_api_optional_yaw(lua_State *lua, int index);
mst_symbol mst_api_check_symbol(lua_State *lua, int index, const char *what);
mst_symbol mst_api_check_own_name(lua_State *lua, int index, const char *what); // for what a game defines
int mst_api_check_choice(lua_State *lua, int index, const char *what, const char *const *choices);
mst_entity mst_api_check_region(lua_State *lua, int index);
const mst_preset *mst_api_check_type(lua_State *lua, int index);

// Of a kind that the simulation has a vocabulary for, such as "damage type".
mst_symbol mst_api_check_name_of(lua_State *lua, int index, const char *kind);

// Pushes the value of each of `keys`, which end with NULL, and returns the index of the first. The table may be nil.
// Any other key is an error.
int mst_api_push_options(lua_State *lua, int index, const char *const *keys);

// Pushes true, or false and the refusal, and returns how many values that is.
int mst_api_push_outcome(lua_State *lua, const char *refusal);

// These set a key of the table on top of the stack. A zero entity or a NULL text sets nothing.
void mst_api_set_entity(lua_State *lua, const char *key, mst_entity entity);
void mst_api_set_text(lua_State *lua, const char *key, const char *text);
void mst_api_set_number(lua_State *lua, const char *key, double number);
void mst_api_set_point(lua_State *lua, const char *key, mst_vec2 point);

// Pushes a list of what the entity is making, and returns its length.
int mst_api_push_queue(lua_State *lua, const mst_sim *sim, mst_entity entity);

// Orders and tasks as tables.
void mst_api_push_order(lua_State *lua, const mst_order *order);
void mst_api_push_task(lua_State *lua, int player, mst_entity entity, const mst_order_task *task);

// Takes one entity, or a list of them. They are in memory that stays on the stack.
mst_entity_list mst_api_check_entities(lua_State *lua, int index);

// Reads what mst_api_push_order gave. The entities are in memory that stays on the stack.
mst_order mst_api_check_order(lua_State *lua, int index);

// Components, as handles through which scripts read and write them in place.
void mst_components_open(lua_State *lua);
bool mst_component_is_public(const mst_pool *pool);
mst_pool *mst_api_check_component(lua_State *lua, int index);
void mst_component_push(lua_State *lua, mst_entity entity, mst_pool *pool);
void mst_component_assign(lua_State *lua, mst_entity entity, mst_pool *pool, int index);

// Puts a plain copy in the place of a handle.
void mst_component_copy_if_handle(lua_State *lua, int index);

// A component of the engine's that is only a list is seen as that list: `unit.weapons[1]`. NULL for any other.
const mst_field *mst_component_sole_list(lua_State *lua, const mst_pool *pool);
