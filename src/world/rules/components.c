// A handle is the way to a component, or to a list or an item inside one, and not its address: records move as
// entities come and go. Each use follows the way again.
#include "world/rules/api.h"

#include "world/sim/health.h"
#include "world/sim/stats.h"

#include <string.h>

enum { MOST_STEPS = 8, INSTRUCTIONS_PER_REFRESH = 100 };

static const char handle_type[] = "component";

// The simulation's own state is free to change, so scripts see only this much of it, and cannot write it.
static const struct {
    const char *component;
    const char *field;
} readable_state[] = {
    {"health", "left"},       {"player", "number"}, {"player", "start"},   {"player", "defeated"},
    {"gatherer", "carrying"}, {"gatherer", "load"}, {"resource", "taken"},
};

typedef struct step {
    const mst_field *list;
    mst_symbol key; // the item's name, or NULL
    int index;      // for want of a name
} step;

typedef struct handle {
    mst_entity entity;
    mst_pool *pool;
    const mst_schema *schema; // the pool's, as scripts see it
    step steps[MOST_STEPS];   // into items of lists
    int step_count;
    const mst_field *list; // NULL if the handle is to the record that the steps lead to
} handle;

bool mst_component_is_public(const mst_pool *pool) {
    return !pool->schema->state || pool->schema == &mst_player_schema;
}

const mst_field *mst_component_sole_list(lua_State *lua, const mst_pool *pool) {
    const mst_rules *rules = mst_lua_context(lua);
    const mst_field *sole = rules->open_schemas[pool->id] ? NULL : mst_schema_sole_field(pool->schema);
    return sole && sole->type == MST_FIELD_LIST ? sole : NULL;
}

mst_pool *mst_api_check_component(lua_State *lua, int index) {
    mst_ecs *ecs = ((mst_rules *)mst_lua_context(lua))->sim->ecs;
    mst_suggestion suggestion = {.typed = mst_api_check_symbol(lua, index, "the component")};
    mst_pool *pool = mst_ecs_find_pool(ecs, suggestion.typed);
    if (pool && mst_component_is_public(pool)) {
        return pool;
    }
    for (int i = 0; i < ecs->pool_count; i++) {
        if (mst_component_is_public(&ecs->pools[i])) {
            mst_suggestion_offer(&suggestion, ecs->pools[i].schema->name);
        }
    }
    mst_lua_raise(lua, "there is no component \"%s\"%s", suggestion.typed, mst_suggestion_hint(&suggestion).text);
}

static mst_symbol key_at(const mst_field *field, const mst_list *list, int index) {
    return *(mst_symbol *)mst_field_in(field->item->fields, mst_list_at(field->item, list, index));
}

// -1 if the list has no such item.
static int find_item(const mst_list *list, step wanted) {
    for (int i = 0; wanted.key && i < list->count; i++) {
        if (key_at(wanted.list, list, i) == wanted.key) {
            return i;
        }
    }
    return !wanted.key && wanted.index >= 0 && wanted.index < list->count ? wanted.index : -1;
}

// The record that the steps lead to.
static void *follow(lua_State *lua, const handle *way) {
    void *record = mst_pool_get(way->pool, way->entity);
    for (int i = 0; record && i < way->step_count; i++) {
        const mst_list *list = mst_field_in(way->steps[i].list, record);
        int index = find_item(list, way->steps[i]);
        record = index >= 0 ? mst_list_at(way->steps[i].list->item, list, index) : NULL;
    }
    if (!record) {
        mst_lua_raise(lua, "this part of entity %u's %s is gone", way->entity, way->pool->schema->name);
    }
    return record;
}

static mst_list *follow_to_list(lua_State *lua, const handle *way) {
    return mst_field_in(way->list, follow(lua, way));
}

static mst_schema schema_of(const handle *way) {
    return way->step_count > 0 ? mst_list_item_contents(way->steps[way->step_count - 1].list) : *way->schema;
}

static void push_handle(lua_State *lua, handle way) {
    *(handle *)lua_newuserdatauv(lua, sizeof way, 0) = way;
    luaL_setmetatable(lua, handle_type);
}

static handle handle_to(lua_State *lua, mst_entity entity, mst_pool *pool) {
    const mst_schema *open = ((const mst_rules *)mst_lua_context(lua))->open_schemas[pool->id];
    return (handle){entity, pool, .schema = open ? open : pool->schema};
}

void mst_component_push(lua_State *lua, mst_entity entity, mst_pool *pool) {
    if (mst_pool_get(pool, entity)) {
        handle way = handle_to(lua, entity, pool);
        way.list = mst_component_sole_list(lua, pool);
        push_handle(lua, way);
    } else {
        lua_pushnil(lua);
    }
}

static void push_field(lua_State *lua, handle way, const mst_field *field) {
    if (field->type == MST_FIELD_LIST) {
        way.list = field;
        push_handle(lua, way);
    } else {
        mst_lua_push_field(lua, field, mst_field_in(field, follow(lua, &way)));
    }
}

static void push_item(lua_State *lua, handle way, step into) {
    if (way.step_count == MOST_STEPS) {
        mst_lua_raise(lua, "the lists of %s are too deep to read", way.pool->schema->name);
    }
    way.steps[way.step_count++] = into;
    way.list = NULL;
    mst_schema contents = schema_of(&way);
    const mst_field *sole = mst_schema_sole_field(&contents);
    if (sole) {
        push_field(lua, way, sole);
    } else {
        push_handle(lua, way);
    }
}

// From the key at index 2. Lists count from 1 in Lua. As in a stat, an item whose first field is a name can be found
// by that too.
static step check_step(lua_State *lua, const handle *way) {
    const mst_field *list = way->list;
    if (list->keyed) {
        mst_symbol key =
            list->refers_to ? mst_api_check_name_of(lua, 2, list->refers_to) : mst_api_check_symbol(lua, 2, "the key");
        return (step){list, .key = key};
    }
    bool has_names = list->item->field_count > 1 && list->item->fields[0].type == MST_FIELD_SYMBOL;
    if (has_names && lua_type(lua, 2) == LUA_TSTRING) {
        return (step){list, mst_api_check_symbol(lua, 2, "the key"), .index = -1};
    }
    if (!lua_isinteger(lua, 2)) {
        mst_lua_raise(lua, "this is a list in %s, so its key should be a whole number", way->schema->name);
    }
    lua_Integer position = lua_tointeger(lua, 2);
    return (step){list, .index = position >= 1 && position <= INT_MAX ? (int)position - 1 : -1};
}

static const mst_field *find_readable_state(const mst_schema *schema, const char *name) {
    for (int i = 0; i < MST_COUNT_OF(readable_state); i++) {
        if (strcmp(readable_state[i].field, name) == 0 && strcmp(readable_state[i].component, schema->name) == 0) {
            return mst_schema_find(schema, name);
        }
    }
    return NULL;
}

static int read_handle(lua_State *lua) {
    const handle *way = lua_touserdata(lua, 1);
    if (way->list) {
        step into = check_step(lua, way);
        if (find_item(follow_to_list(lua, way), into) < 0) {
            return 0;
        }
        push_item(lua, *way, into);
        return 1;
    }
    mst_schema schema = schema_of(way);
    const char *name = mst_lua_push_text(lua, 2);
    const mst_field *field = find_readable_state(&schema, name);
    if (field && way->pool->schema == &mst_health_schema) {
        mst_health_of(mst_rules_running(lua)->sim, way->entity); // brings `left` up to date
    }
    push_field(lua, *way, field ? field : mst_lua_check_field(lua, &schema, name));
    return 1;
}

void mst_component_copy_if_handle(lua_State *lua, int index) {
    const handle *way = luaL_testudata(lua, index, handle_type);
    if (!way) {
        return;
    }
    mst_schema schema = schema_of(way);
    if (way->list) {
        mst_lua_push_field(lua, way->list, follow_to_list(lua, way));
    } else {
        mst_lua_push_record(lua, &schema, follow(lua, way));
    }
    lua_replace(lua, index);
}

// Raises an error if the write is not allowed, and tells whether the systems must hear of it. They expect any
// number to change under them, as modifiers do that. `field` is NULL for a whole component or item.
static bool check_write(lua_State *lua, const handle *way, const mst_field *field) {
    const mst_rules *rules = mst_rules_running(lua);
    const mst_sim *sim = rules->sim;
    if (way->pool == sim->player_records) {
        mst_lua_raise(lua, "a player's own record cannot be set");
    }
    bool is_transform = way->pool == sim->transforms;
    if (is_transform && mst_entity_can_move(sim, way->entity) && !(field && strcmp(field->name, "scale") == 0)) {
        mst_lua_raise(lua, "a unit that moves keeps its own transform; set its `position`, or give it an order");
    }
    bool is_stat =
        field && (field->type == MST_FIELD_INT || field->type == MST_FIELD_FLOAT) && way->pool != sim->obstacles;
    if (rules->open_schemas[way->pool->id] || (!is_transform && (is_stat || (field && field->cosmetic)))) {
        return false;
    }
    mst_rules_acting(lua);
    mst_lua_charge(lua, INSTRUCTIONS_PER_REFRESH);
    return true;
}

static void finish_write(mst_sim *sim, mst_entity entity, bool needs_refresh) {
    if (needs_refresh) {
        mst_entity_refresh(sim, entity);
        mst_neighbours_invalidate(sim);
    }
}

// The record keeps its running state.
static void adopt(const mst_schema *schema, void *record, const void *given) {
    for (int i = 0; i < schema->field_count; i++) {
        if (!schema->fields[i].state) {
            mst_field_copy(&schema->fields[i], record, given);
        }
    }
}

// Reads the value as a list of one item, which checks it and its key, and moves that item into the real list.
static void write_item(lua_State *lua, const handle *way, step at) {
    mst_sim *sim = mst_rules_running(lua)->sim;
    const mst_schema *item = at.list->item;
    mst_list *list = follow_to_list(lua, way);
    int index = find_item(list, at);
    if (lua_isnil(lua, 3)) {
        if (index >= 0) {
            mst_list_remove(item, list, index);
        }
        return;
    }
    if (index < 0 && ((!at.list->keyed && at.index != list->count) || list->count >= MST_MAX_JSON_LIST)) {
        mst_lua_raise(lua, "this list in %s has %d items; it grows at its end, up to %d", way->schema->name,
                      list->count, MST_MAX_JSON_LIST);
    }
    lua_newtable(lua);
    lua_pushvalue(lua, 3);
    if (at.list->keyed) {
        lua_setfield(lua, -2, at.key);
    } else {
        lua_rawseti(lua, -2, 1);
    }
    mst_list single = {0};
    mst_record_reader reader = mst_rules_reader(sim);
    mst_lua_to_field(lua, -1, &reader, way->pool->schema->name, at.list, &single);
    void *record = index >= 0 ? mst_list_at(item, list, index) : mst_list_add(item, list);
    adopt(item, record, single.items);
    mst_list_free(item, &single);
}

static int write_handle(lua_State *lua) {
    const handle *way = lua_touserdata(lua, 1);
    mst_sim *sim = mst_rules_running(lua)->sim;
    bool needs_refresh;
    mst_component_copy_if_handle(lua, 3);
    if (way->list) {
        step at = check_step(lua, way);
        mst_schema contents = mst_list_item_contents(way->list);
        bool only_changes = !lua_isnil(lua, 3) && find_item(follow_to_list(lua, way), at) >= 0;
        needs_refresh = check_write(lua, way, only_changes ? mst_schema_sole_field(&contents) : NULL);
        write_item(lua, way, at);
    } else {
        mst_schema schema = schema_of(way);
        const char *name = mst_lua_push_text(lua, 2);
        if (find_readable_state(&schema, name)) {
            mst_lua_raise(lua, "%s.%s is kept by the engine, and cannot be set", schema.name, name);
        }
        const mst_field *field = mst_lua_check_field(lua, &schema, name);
        needs_refresh = check_write(lua, way, field);
        mst_record_reader reader = mst_rules_reader(sim);
        mst_lua_to_field(lua, 3, &reader, schema.name, field, mst_field_in(field, follow(lua, way)));
    }
    finish_write(sim, way->entity, needs_refresh);
    return 0;
}

void mst_component_assign(lua_State *lua, mst_entity entity, mst_pool *pool, int index) {
    mst_sim *sim = mst_rules_running(lua)->sim;
    handle way = handle_to(lua, entity, pool);
    bool needs_refresh = check_write(lua, &way, NULL);
    if (lua_isnil(lua, index)) {
        if (pool == sim->transforms) {
            mst_lua_raise(lua, "an entity's transform cannot be taken away");
        }
        mst_stats_lift(sim, entity);
        mst_ecs_remove(sim->ecs, pool, entity);
    } else {
        mst_component_copy_if_handle(lua, index);
        void *given = lua_newuserdatauv(lua, (size_t)pool->schema->size, 0);
        mst_record_reader reader = mst_rules_reader(sim);
        mst_lua_to_record(lua, index, &reader, way.schema, given);
        mst_stats_lift(sim, entity);
        adopt(way.schema, mst_ecs_add(sim->ecs, pool, entity), given);
        mst_record_free(pool->schema, given);
    }
    mst_stats_apply(sim, entity);
    finish_write(sim, entity, needs_refresh);
}

static int handle_length(lua_State *lua) {
    const handle *way = lua_touserdata(lua, 1);
    if (!way->list) {
        mst_lua_raise(lua, "%s is not a list, so it has no length", schema_of(way).name);
    }
    lua_pushinteger(lua, follow_to_list(lua, way)->count);
    return 1;
}

// Goes through a copy, as `pairs` does any table.
static int handle_pairs(lua_State *lua) {
    mst_component_copy_if_handle(lua, 1);
    return mst_lua_push_iterator(lua, 1);
}

void mst_components_open(lua_State *lua) {
    static const luaL_Reg metamethods[] = {
        {"__index", read_handle},
        {"__newindex", write_handle},
        {"__len", handle_length},
        {"__pairs", handle_pairs},
        {NULL, NULL},
    };
    luaL_newmetatable(lua, handle_type);
    luaL_setfuncs(lua, metamethods, 0);
    lua_pop(lua, 1);
}
