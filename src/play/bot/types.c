// The game's types, and what it takes to make one.
#include "play/bot/internal.h"

#include "world/sim/health.h"
#include "world/sim/placement.h"

enum { INSTRUCTIONS_PER_COMPONENT = 20 };

static int list_types(lua_State *lua) {
    const mst_presets *types = &mst_bot_of(lua)->sim->types;
    mst_lua_charge(lua, types->count);
    lua_createtable(lua, types->count, 0);
    for (int i = 0; i < types->count; i++) {
        lua_pushstring(lua, types->items[i].name);
        lua_rawseti(lua, -2, i + 1);
    }
    return 1;
}

// As in the rules, a component of the engine's that is only a list is seen as that list.
static int describe_type(lua_State *lua) {
    const json_t *declared = json_object_get(mst_bot_of(lua)->sim->game->root.value, "components");
    const mst_preset *type = mst_bot_check_type(lua, 1);
    mst_lua_charge(lua, (int64_t)type->parts.count * INSTRUCTIONS_PER_COMPONENT);
    lua_newtable(lua);
    for (int i = 0; i < type->parts.count; i++) {
        const mst_schema *schema = type->parts.items[i].pool->schema;
        const mst_field *sole = json_object_get(declared, schema->name) ? NULL : mst_schema_sole_field(schema);
        if (sole && sole->type == MST_FIELD_LIST) {
            mst_lua_push_field(lua, sole, mst_field_in(sole, type->parts.items[i].record));
        } else {
            mst_lua_push_record(lua, schema, type->parts.items[i].record);
        }
        lua_setfield(lua, -2, schema->name);
    }
    return 1;
}

static mst_symbol optional_symbol(lua_State *lua, int index) {
    const char *text = luaL_optstring(lua, index, "");
    return mst_symbols_find(&mst_bot_of(lua)->sim->ecs->symbols, text);
}

static int damage_factor(lua_State *lua) {
    mst_lua_push_number(lua, mst_health_factor(mst_bot_of(lua)->sim, optional_symbol(lua, 1), optional_symbol(lua, 2)));
    return 1;
}

static int cost(lua_State *lua) {
    mst_bot *bot = mst_bot_thinking(lua);
    const mst_preset *type = mst_bot_check_type(lua, 1);
    mst_lua_charge(lua, INSTRUCTIONS_PER_COMPONENT);
    mst_record_free(&mst_job_schema, &bot->job);
    bot->job = mst_job_make(bot->sim, bot->player, type);
    lua_createtable(lua, 0, bot->job.cost.count);
    for (int i = 0; i < bot->job.cost.count; i++) {
        mst_api_set_number(lua, mst_symbol_text(bot->job.cost.items[i].resource), bot->job.cost.items[i].amount);
    }
    mst_lua_push_number(lua, bot->job.seconds);
    return 2;
}

static int can_make(lua_State *lua) {
    const mst_bot *bot = mst_bot_thinking(lua);
    mst_lua_charge(lua, MST_BOT_INSTRUCTIONS_PER_SURVEY);
    return mst_api_push_outcome(lua, mst_recipe_refuse(bot->sim, bot->player, mst_bot_check_type(lua, 1)));
}

static int can_place(lua_State *lua) {
    const mst_bot *bot = mst_bot_thinking(lua);
    mst_plot plot = {.type = mst_bot_check_type(lua, 1)};
    plot.point = mst_bot_check_place(lua, 2, "the place");
    plot.yaw = mst_api_optional_yaw(lua, 3);
    mst_lua_charge(lua, MST_BOT_INSTRUCTIONS_PER_SURVEY);
    const char *refusal = mst_placement_foresee(bot->sim, bot->player, &plot);
    if (refusal) {
        return mst_api_push_outcome(lua, refusal);
    }
    mst_lua_push_vec2(lua, plot.point);
    return 1;
}

const mst_api_member mst_bot_type_members[] = {
    {"types", .call = list_types},
    {"type", .call = describe_type},
    {"damage_factor", .call = damage_factor},
    {"cost", .call = cost},
    {"can_make", .call = can_make},
    {"can_place", .call = can_place},
    {0},
};
