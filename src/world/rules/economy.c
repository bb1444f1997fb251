// Stock, research, placement, production and containers.
#include "world/rules/api.h"

#include "world/sim/construction.h"
#include "world/sim/containers.h"
#include "world/sim/placement.h"
#include "world/sim/production.h"
#include "world/sim/sources.h"
#include "world/sim/stock.h"

enum { PLAYER = 1, SUBJECT };
enum { INSTRUCTIONS_PER_CALL = 50 };

// For a call that may look at every entity.
static void charge_for_survey(lua_State *lua, const mst_sim *sim) {
    mst_lua_charge(lua, INSTRUCTIONS_PER_CALL + sim->identities->count);
}

static int stock(lua_State *lua) {
    const mst_sim *sim = mst_rules_running(lua)->sim;
    int player = mst_api_check_player(lua, PLAYER, "the player");
    mst_symbol resource = mst_api_check_name_of(lua, SUBJECT, "resource");
    mst_lua_charge(lua, sim->economy->stores->count);
    float cap = mst_stock_cap(sim, player, resource);
    mst_lua_push_number(lua, mst_stock_of(sim, player, resource));
    mst_lua_push_number(lua, cap < MST_MOST_AMOUNT ? cap : HUGE_VAL);
    return 2;
}

static int add_stock(lua_State *lua) {
    mst_sim *sim = mst_rules_running(lua)->sim;
    int player = mst_api_check_player(lua, PLAYER, "the player");
    mst_symbol resource = mst_api_check_name_of(lua, SUBJECT, "resource");
    float amount = mst_api_check_number(lua, 3, "the amount", -MST_MOST_AMOUNT, MST_MOST_AMOUNT);
    mst_lua_charge(lua, sim->economy->stores->count);
    mst_lua_push_number(lua, mst_stock_add(sim, player, resource, amount));
    return 1;
}

static int pay(lua_State *lua) {
    static const mst_field cost_field = {
        .name = "cost", .type = MST_FIELD_LIST, .item = &mst_amount_schema, .keyed = true, .refers_to = "resource"};
    mst_sim *sim = mst_rules_running(lua)->sim;
    int player = mst_api_check_player(lua, PLAYER, "the player");
    mst_record_reader reader = mst_rules_reader(sim);
    mst_amounts cost = {0};
    lua_settop(lua, SUBJECT);
    mst_component_copy_if_handle(lua, SUBJECT);
    mst_lua_to_field(lua, SUBJECT, &reader, "pay", &cost_field, &cost);
    mst_symbol lacking = mst_stock_lacks(sim, player, &cost);
    if (!lacking) {
        mst_stock_refund(sim, player, &cost, -1.0f);
    }
    mst_array_free(&cost);
    return mst_api_push_outcome(lua, lacking ? mst_economy_refuse(sim->economy, "Not enough %s", lacking) : NULL);
}

static int population(lua_State *lua) {
    const mst_sim *sim = mst_rules_running(lua)->sim;
    charge_for_survey(lua, sim);
    mst_population total = mst_population_of(sim, mst_api_check_player(lua, PLAYER, "the player"));
    lua_pushinteger(lua, total.uses);
    lua_pushinteger(lua, total.houses);
    return 2;
}

static int can_make(lua_State *lua) {
    enum { PLACE = SUBJECT + 1, YAW };
    mst_sim *sim = mst_rules_running(lua)->sim;
    int player = mst_api_check_player(lua, PLAYER, "the player");
    mst_plot plot = {.type = mst_api_check_type(lua, SUBJECT)};
    bool has_place = !lua_isnoneornil(lua, PLACE);
    if (has_place) {
        plot.point = mst_api_check_point(lua, PLACE, "the place");
        plot.yaw = mst_api_optional_yaw(lua, YAW);
    }
    charge_for_survey(lua, sim);
    const char *refusal = mst_recipe_refuse(sim, player, plot.type);
    return mst_api_push_outcome(lua, refusal || !has_place ? refusal : mst_placement_refuse(sim, player, &plot));
}

static int researched(lua_State *lua) {
    const mst_sim *sim = mst_rules_running(lua)->sim;
    int player = mst_api_check_player(lua, PLAYER, "the player");
    lua_pushinteger(lua, mst_researched_count(sim, player, mst_api_check_type(lua, SUBJECT)->name));
    return 1;
}

static int grant(lua_State *lua) {
    mst_sim *sim = mst_rules_acting(lua)->sim;
    int player = mst_api_check_player(lua, PLAYER, "the player");
    const mst_preset *type = mst_api_check_type(lua, SUBJECT);
    if (!mst_preset_get(type, sim->economy->researches)) {
        mst_lua_raise(lua, "the type \"%s\" has no research component", type->name);
    }
    charge_for_survey(lua, sim);
    mst_production_grant(sim, player, type, 0);
    return 0;
}

static int fell_tree(lua_State *lua) {
    mst_sim *sim = mst_rules_acting(lua)->sim;
    mst_cell cell = mst_map_cell_at(sim->map, mst_api_check_point(lua, 1, "the place"));
    mst_lua_charge(lua, INSTRUCTIONS_PER_CALL);
    lua_pushboolean(lua, mst_sources_fell_tree(sim, cell, 0));
    return 1;
}

const mst_api_member mst_api_economy_members[] = {
    {"stock", .call = stock},           {"add_stock", .call = add_stock}, {"pay", .call = pay},
    {"population", .call = population}, {"can_make", .call = can_make},   {"researched", .call = researched},
    {"grant", .call = grant},           {"fell_tree", .call = fell_tree}, {0},
};

static int get_built(lua_State *lua) {
    const mst_sim *sim = mst_rules_running(lua)->sim;
    mst_lua_push_number(lua, mst_construction_progress(sim, mst_api_check_entity(lua, 1, "the entity")));
    return 1;
}

int mst_api_push_queue(lua_State *lua, const mst_sim *sim, mst_entity entity) {
    int count = 0;
    const mst_job *jobs = mst_production_queue(sim, entity, &count);
    lua_createtable(lua, count, 0);
    for (int i = 0; i < count; i++) {
        lua_newtable(lua);
        mst_api_set_text(lua, "type", jobs[i].type);
        mst_api_set_number(lua, "progress", jobs[i].progress);
        lua_rawseti(lua, -2, i + 1);
    }
    return count;
}

static int get_queue(lua_State *lua) {
    const mst_sim *sim = mst_rules_running(lua)->sim;
    mst_lua_charge(lua, mst_api_push_queue(lua, sim, mst_api_check_entity(lua, 1, "the entity")));
    return 1;
}

static int get_passengers(lua_State *lua) {
    mst_rules *rules = mst_rules_running(lua);
    mst_entity_list *passengers = &rules->passengers;
    passengers->count = 0;
    mst_container_passengers(rules->sim, mst_api_check_entity(lua, 1, "the entity"), passengers);
    mst_lua_charge(lua, rules->sim->economy->passengers->count);
    lua_createtable(lua, passengers->count, 0);
    for (int i = 0; i < passengers->count; i++) {
        mst_lua_push_entity(lua, passengers->items[i]);
        lua_rawseti(lua, -2, i + 1);
    }
    return 1;
}

static int get_inside(lua_State *lua) {
    const mst_sim *sim = mst_rules_running(lua)->sim;
    mst_lua_push_entity(lua, mst_container_of(sim, mst_api_check_entity(lua, 1, "the entity")));
    return 1;
}

const mst_api_member mst_api_entity_economy_members[] = {
    {"built", .get = get_built},
    {"queue", .get = get_queue},
    {"passengers", .get = get_passengers},
    {"inside", .get = get_inside},
    {0},
};
