// Orders and abilities that a game defines. A queued one first brings the unit within range, if it has a range.
// Then it is checked again, since the way may have been long, and started; and updated until it says that it is done.
#include "world/rules/api.h"

#include "world/rules/abilities.h"
#include "world/sim/travel.h"

#include <string.h>

enum { STAGE_APPROACHING, STAGE_STARTED };
enum { RESULT = 2 };

static const float longest_range = 10000.0f;

// A unit that has stopped may be this much beyond its range, having been jostled.
static const float range_slack = 0.5f;

typedef struct job {
    int player;
    mst_entity entity;
    const mst_order_task *task;
    mst_symbol refusal;
    bool answer;
} job;

// NULL if a reload has taken it away.
static const mst_defined_order *find_order(const mst_rules *rules, mst_symbol name) {
    for (int i = 0; i < rules->scripts.orders.count; i++) {
        if (rules->scripts.orders.items[i].name == name) {
            return &rules->scripts.orders.items[i];
        }
    }
    return NULL;
}

static void push_job(lua_State *lua, void *data) {
    const job *work = data;
    mst_api_push_task(lua, work->player, work->entity, work->task);
}

static bool take_refusal(lua_State *lua, void *data) {
    ((job *)data)->refusal = mst_handlers_refusal(lua, RESULT);
    return true;
}

static bool take_answer(lua_State *lua, void *data) {
    ((job *)data)->answer = lua_toboolean(lua, RESULT);
    return true;
}

static void call_part(mst_rules *rules, mst_handler_kind part, job *work, bool (*take)(lua_State *lua, void *data)) {
    mst_handlers_call(rules, &(mst_handler_call){part, work->task->kind, work, push_job, take});
}

// Unlike a hook, a check that has a fault refuses: what starts next may count on it.
static const char *refuse(void *self, int player, mst_entity entity, const mst_order_task *task) {
    mst_rules *rules = self;
    const mst_defined_order *order = find_order(rules, task->kind);
    if (!order) {
        return "There is no such order";
    }
    const mst_preset *type = order->type ? mst_entity_type(rules->sim, entity) : NULL;
    if ((order->type && !(type && mst_preset_is(type, order->type))) ||
        (order->component && !mst_pool_get(order->component, entity))) {
        return "That cannot take this order";
    }
    if (order->is_ability && !mst_ability_of(rules, entity, order->name)) {
        return "That unit has no such ability";
    }
    if (order->is_ability &&
        (mst_ability_ticks_left(rules, entity, order->name) > 0 || !mst_entity_is_working(rules->sim, entity))) {
        return "The ability is not ready";
    }
    job work = {player, entity, task, .refusal = NULL};
    if (mst_handlers_exist(rules, MST_HANDLER_CHECK, order->name)) {
        work.refusal = "The rules could not check that order";
        call_part(rules, MST_HANDLER_CHECK, &work, take_refusal);
    }
    return work.refusal;
}

static bool is_obvious(void *self, mst_entity entity, const mst_order_task *task) {
    mst_rules *rules = self;
    job work = {mst_entity_owner(rules->sim, entity), entity, .task = task};
    call_part(rules, MST_HANDLER_OBVIOUS, &work, take_answer);
    return work.answer;
}

static bool start_if_allowed(mst_rules *rules, job *work) {
    mst_sim *sim = rules->sim;
    const char *refusal = refuse(rules, work->player, work->entity, work->task);
    if (refusal) {
        mst_sim_emit(sim, (mst_event){mst_sim_symbol(sim, "refused"), work->entity, .player = work->player,
                                      .detail = mst_sim_symbol(sim, refusal), .is_private = true});
        return false;
    }
    if (find_order(rules, work->task->kind)->is_ability) {
        mst_ability_use(rules, work->entity, work->task->kind);
        mst_sim_emit(sim, (mst_event){mst_sim_symbol(sim, "used"), work->entity, .other = work->task->target,
                                      .detail = work->task->kind});
    }
    call_part(rules, MST_HANDLER_START, work, NULL);
    return true;
}

// All were checked before any started. What the first then spends may be what the second needed.
static void start_at_once(void *self, int player, const mst_entity_list *entities, const mst_order_task *task) {
    mst_rules *rules = self;
    const mst_defined_order *order = find_order(rules, task->kind);
    if (entities->count <= 1 && !order->is_ability) {
        job work = {player, entities->count > 0 ? entities->items[0] : 0, .task = task};
        call_part(rules, MST_HANDLER_START, &work, NULL);
        return;
    }
    for (int i = 0; i < entities->count; i++) {
        if (mst_entity_is_present(rules->sim, entities->items[i])) {
            start_if_allowed(rules, &(job){player, entities->items[i], .task = task});
        }
    }
}

static float range_of(const mst_rules *rules, const job *work) {
    const mst_defined_order *order = find_order(rules, work->task->kind);
    const mst_ability *ability = mst_ability_of(rules, work->entity, work->task->kind);
    if (!order || !(work->task->target || work->task->has_point)) {
        return -1.0f;
    }
    return order->is_ability && ability ? ability->range : order->range;
}

typedef enum approach { APPROACH_GOING, APPROACH_THERE, APPROACH_FAILED } approach;

static approach come_within_range(mst_sim *sim, const job *work, float range) {
    const mst_order_task *task = work->task;
    mst_footprint goal =
        task->target ? mst_entity_footprint(sim, task->target) : mst_footprint_round(task->point, 0.0f);
    mst_vec2 place = mst_vec3_on_ground(mst_entity_position(sim, work->entity));
    float gap = mst_footprint_distance(&goal, place) - mst_entity_radius(sim, work->entity);
    if (gap > range && mst_entity_can_move(sim, work->entity)) {
        mst_movement_approach(sim->movement, work->entity, &(mst_approach_def){.target = goal, .distance = range});
        if (mst_travel_is_under_way(sim, work->entity)) {
            return APPROACH_GOING;
        }
    }
    mst_movement_stop(sim->movement, work->entity);
    mst_movement_face(sim->movement, work->entity, mst_vec2_subtract(goal.centre, place));
    return gap <= range + range_slack ? APPROACH_THERE : APPROACH_FAILED;
}

static bool update(void *self, mst_entity entity, mst_order_task *task) {
    mst_rules *rules = self;
    mst_sim *sim = rules->sim;
    job work = {mst_entity_owner(sim, entity), entity, .task = task};
    if (task->stage == STAGE_STARTED) {
        call_part(rules, MST_HANDLER_UPDATE, &work, take_answer);
        return work.answer;
    }
    if (task->target && !mst_entity_is_seen(sim, work.player, task->target)) {
        return false;
    }
    float range = range_of(rules, &work);
    approach progress = range >= 0.0f ? come_within_range(sim, &work, range) : APPROACH_THERE;
    if (progress == APPROACH_FAILED) {
        mst_sim_emit(sim, (mst_event){mst_sim_symbol(sim, "refused"), entity,
                                      .detail = mst_sim_symbol(sim, "That is out of reach"), .is_private = true});
    }
    if (progress != APPROACH_THERE) {
        return progress == APPROACH_GOING;
    }
    if (!start_if_allowed(rules, &work)) {
        return false;
    }
    task->stage = STAGE_STARTED;
    return mst_handlers_exist(rules, MST_HANDLER_UPDATE, task->kind);
}

static void end(void *self, mst_entity entity, const mst_order_task *task) {
    mst_rules *rules = self;
    if (task->stage == STAGE_STARTED) {
        call_part(rules, MST_HANDLER_FINISH, &(job){mst_entity_owner(rules->sim, entity), entity, .task = task}, NULL);
    } else {
        mst_movement_stop(rules->sim->movement, entity);
    }
}

void mst_defined_orders_connect(mst_rules *rules) {
    for (int i = 0; i < rules->scripts.orders.count; i++) {
        const mst_defined_order *order = &rules->scripts.orders.items[i];
        mst_order_kind kind = {order->name, rules, order->scope, order->needs, .refuse = refuse};
        kind.is_obvious = mst_handlers_exist(rules, MST_HANDLER_OBVIOUS, order->name) ? is_obvious : NULL;
        if (order->scope == MST_ORDER_QUEUED) {
            kind.update = update;
            kind.end = end;
        } else {
            kind.start = start_at_once;
        }
        mst_orders_add_kind(rules->sim, &kind);
    }
}

// The units that have an ability say so, and give its range; so its keys are those from SCOPE on.
enum { TYPE, HAS, RANGE, SCOPE, NEEDS, CHECK, OBVIOUS, START, UPDATE, FINISH };
static const char *const definition_keys[] = {"type",    "has",   "range",  "scope",  "needs", "check",
                                              "obvious", "start", "update", "finish", NULL};

// Each value is at `base` plus its key's number.
static void read_definition(lua_State *lua, int base, mst_defined_order *order) {
    static const char *const scopes[] = {"queued", "instant", "player", NULL}; // as in mst_order_scope
    static const char *const needs[] = {"point", "target", NULL};
    static const uint32_t need_bits[] = {MST_NEEDS_POINT, MST_NEEDS_TARGET};
    if (!lua_isnil(lua, base + SCOPE)) {
        order->scope = (mst_order_scope)mst_api_check_choice(lua, base + SCOPE, "scope", scopes);
    }
    if (!lua_isnil(lua, base + NEEDS)) {
        order->needs = need_bits[mst_api_check_choice(lua, base + NEEDS, "need", needs)];
    }
    if (!order->is_ability && !lua_isnil(lua, base + RANGE)) {
        order->range = mst_api_check_number(lua, base + RANGE, "range", 0.0f, longest_range);
    }
    if (!order->is_ability) {
        order->type = lua_isnil(lua, base + TYPE) ? NULL : mst_api_check_type(lua, base + TYPE)->name;
        order->component = lua_isnil(lua, base + HAS) ? NULL : mst_api_check_component(lua, base + HAS);
    }
    if ((order->type || order->component) && order->scope == MST_ORDER_PLAYER) {
        mst_lua_raise(lua, "an order whose scope is \"player\" is for no unit, so it takes no `type` or `has`");
    }
    bool takes_time = order->range >= 0.0f || !lua_isnil(lua, base + UPDATE) || !lua_isnil(lua, base + FINISH) ||
                      (order->is_ability && order->needs);
    if (takes_time && order->scope != MST_ORDER_QUEUED) {
        mst_lua_raise(lua, "only an order whose scope is \"queued\" can go within range, update or finish");
    }
    if (order->is_ability && order->scope == MST_ORDER_PLAYER) {
        mst_lua_raise(lua, "an ability belongs to a unit, so its scope cannot be \"player\"");
    }
}

static int define(lua_State *lua, bool is_ability) {
    mst_rules *rules = mst_rules_defining(lua);
    mst_defined_order order = {
        .name = mst_api_check_own_name(lua, 1, "the name"), .range = -1.0f, .is_ability = is_ability};
    if (find_order(rules, order.name)) {
        mst_lua_raise(lua, "the game defines \"%s\" already", order.name);
    }
    if (strlen(order.name) >= MST_ORDER_TEXT_CAPACITY) {
        mst_lua_raise(lua, "the name should be under %d bytes long", MST_ORDER_TEXT_CAPACITY);
    }
    int first_key = is_ability ? SCOPE : TYPE;
    int base = mst_api_push_options(lua, 2, definition_keys + first_key) - first_key;
    read_definition(lua, base, &order);
    for (int part = CHECK; part <= FINISH; part++) {
        if (!lua_isnil(lua, base + part) || part == START) {
            mst_handlers_add(lua, base + part, (mst_handler_kind)(MST_HANDLER_CHECK + part - CHECK), order.name);
        }
    }
    mst_array_push(&rules->scripts.orders, order);
    return 0;
}

static int define_order(lua_State *lua) {
    return define(lua, false);
}

static int define_ability(lua_State *lua) {
    return define(lua, true);
}

const mst_api_member mst_api_defined_order_members[] = {
    {"define_order", .call = define_order},
    {"define_ability", .call = define_ability},
    {0},
};
