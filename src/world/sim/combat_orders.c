// The orders attack, attack_move, patrol and stance. The first three say where to go and when that is done; a fighter
// that sees one at the head of its queue does the fighting.
#include "world/sim/combat_state.h"

#include "core/base/sort.h"
#include "world/sim/entities.h"
#include "world/sim/health.h"
#include "world/sim/players.h"
#include "world/sim/travel.h"

#include <string.h>

// A patrol's stage, once the place where it began is part of its round.
enum { PATROL_CLOSED = 1 };

mst_duty mst_combat_duty(const mst_combat *self, const mst_order_task *task) {
    if (!task) {
        return MST_DUTY_GUARD;
    }
    if (task->kind == self->attack_move || task->kind == self->patrol) {
        return task->started ? MST_DUTY_HUNT : MST_DUTY_BUSY;
    }
    if (task->kind == self->attack) {
        return MST_DUTY_ATTACK;
    }
    return task->kind == self->hold || task->kind == self->follow ? MST_DUTY_STAND : MST_DUTY_BUSY;
}

static const char *refuse_attack(void *context, int player, mst_entity entity, const mst_order_task *task) {
    (void)player;
    const mst_combat *self = context;
    const mst_weapons *weapons = mst_pool_get(self->weapons, entity);
    const mst_health *health = mst_pool_get(self->healths, task->target);
    if (!weapons || weapons->list.count == 0 || mst_entity_identity(self->sim, entity)->unfinished) {
        return "That cannot attack";
    }
    if (!health || entity == task->target) {
        return "That cannot be attacked";
    }
    const mst_mark mark = {task->target, .layer = mst_target_layer(self->sim, task->target), .armour = health->armour};
    for (int i = 0; i < weapons->list.count; i++) {
        if (mst_weapon_suits(self->sim, &weapons->list.items[i], &mark)) {
            return NULL;
        }
    }
    return "No weapon can hit that";
}

static bool is_attack_obvious(void *context, mst_entity entity, const mst_order_task *task) {
    const mst_sim *sim = ((const mst_combat *)context)->sim;
    return mst_players_are_enemies(sim, mst_entity_owner(sim, entity), mst_entity_owner(sim, task->target));
}

static void start_attack(void *context, int player, const mst_entity_list *entities, const mst_order_task *task) {
    const mst_combat *self = context;
    bool is_ally = mst_players_are_allies(self->sim, player, mst_entity_owner(self->sim, task->target));
    for (int i = 0; i < entities->count; i++) {
        mst_fighter *fighter = mst_pool_get(self->fighters, entities->items[i]);
        if (fighter) {
            fighter->attacks_ally = is_ally;
            fighter->think_tick = self->sim->tick;
            fighter->wake_tick = self->sim->tick;
        }
    }
}

static bool is_kept_off(mst_combat *self, mst_entity entity, mst_entity target) {
    mst_combatant unit;
    if (mst_movement_status(self->sim->movement, entity) != MST_MOVE_ARRIVED ||
        !mst_combatant_find(self, entity, &unit)) {
        return false;
    }
    mst_mark mark = mst_mark_of(&unit, target);
    bool is_out_of_range = true;
    for (int gun = 0; gun < unit.weapon_count; gun++) {
        is_out_of_range &= mark.gap > unit.weapons[gun].range;
    }
    return is_out_of_range;
}

// A target that slips out of sight is sought where it was last seen.
static bool update_attack(void *context, mst_entity entity, mst_order_task *task) {
    mst_combat *self = context;
    const mst_sim *sim = self->sim;
    mst_fighter *fighter = mst_pool_get(self->fighters, entity);
    if (!fighter || !mst_entity_is_present(sim, task->target)) {
        return false;
    }
    int player = mst_entity_owner(sim, entity);
    if (!fighter->attacks_ally && mst_players_are_allies(sim, player, mst_entity_owner(sim, task->target))) {
        return false;
    }
    if (mst_entity_is_seen(sim, player, task->target)) {
        task->has_point = true;
        task->point = mst_vec3_on_ground(mst_entity_position(sim, task->target));
        if (is_kept_off(self, entity, task->target)) {
            mst_combat_breach(self, entity, task, task->point);
        }
        return !refuse_attack(context, player, entity, task);
    }
    if (!task->has_point || !mst_entity_can_move(sim, entity)) {
        return false;
    }
    task->kind = self->attack_move;
    task->target = 0;
    task->name = NULL;
    fighter->phase = MST_FIGHT_RESUMING;
    return true;
}

static const char *refuse_advance(void *context, int player, mst_entity entity, const mst_order_task *task) {
    (void)context;
    (void)player;
    (void)entity;
    return mst_travel_refuse_formation(task);
}

static void start_advance(void *context, int player, const mst_entity_list *entities, const mst_order_task *task) {
    (void)player;
    mst_travel_start(((const mst_combat *)context)->sim, entities, task);
}

static bool is_fighting(const mst_combat *self, mst_entity entity, const mst_order_task *task) {
    const mst_fighter *fighter = mst_pool_get(self->fighters, entity);
    return fighter && fighter->serial == task->serial && fighter->phase != MST_FIGHT_AT_EASE;
}

static bool update_advance(void *context, mst_entity entity, mst_order_task *task) {
    const mst_combat *self = context;
    return is_fighting(self, entity, task) || mst_travel_is_under_way(self->sim, entity);
}

static bool update_attack_move(void *context, mst_entity entity, mst_order_task *task) {
    return update_advance(context, entity, task) || mst_combat_breach(context, entity, task, task->point);
}

// Each leg that is done goes to the back of the queue. The first puts the place where the patrol began before it.
static bool update_patrol(void *context, mst_entity entity, mst_order_task *task) {
    const mst_combat *self = context;
    if (task->origin.x == 0.0f && task->origin.z == 0.0f) {
        task->origin = mst_vec3_on_ground(mst_entity_position(self->sim, entity));
    }
    if (update_advance(context, entity, task)) {
        return true;
    }
    int count;
    const mst_order_task *queue = mst_orders_of(self->sim, entity, &count);
    bool is_closed = false;
    for (int i = 0; i < count; i++) {
        is_closed |= queue[i].kind == self->patrol && queue[i].stage == PATROL_CLOSED;
    }
    mst_order_task leg = {self->patrol, .has_point = true, .point = task->origin, .stage = PATROL_CLOSED};
    if (!is_closed) {
        mst_orders_give(self->sim, entity, &leg, MST_QUEUE_LAST);
    }
    leg.point = task->point;
    mst_orders_give(self->sim, entity, &leg, MST_QUEUE_LAST);
    return false;
}

// A unit that has arrived is left as it is, so that its group still gathers round it.
static void end(void *context, mst_entity entity, const mst_order_task *task) {
    const mst_combat *self = context;
    if (is_fighting(self, entity, task) || mst_travel_is_under_way(self->sim, entity)) {
        mst_movement_stop(self->sim->movement, entity);
    }
    mst_fighter *fighter = mst_pool_get(self->fighters, entity);
    if (fighter) {
        fighter->phase = MST_FIGHT_AT_EASE;
        fighter->quarry = 0;
    }
}

void mst_combat_resume(mst_combat *self) {
    self->keys.count = 0;
    for (int i = 0; i < self->fighters->count; i++) {
        mst_fighter *fighter = mst_pool_at(self->fighters, i);
        if (fighter->phase == MST_FIGHT_RESUMING) {
            const mst_order_task *task = mst_orders_of(self->sim, self->fighters->entities[i], NULL);
            fighter->phase = MST_FIGHT_AT_EASE;
            if (task && task->serial == fighter->serial) {
                mst_array_push(&self->keys, (uint64_t)(uint32_t)task->serial << 32 | self->fighters->entities[i]);
            }
        }
    }
    mst_sort_keys(self->keys.items, self->keys.count);
    mst_entity_list group = {0};
    for (int i = 0; i < self->keys.count; i++) {
        mst_array_push(&group, (mst_entity)self->keys.items[i]);
        if (i + 1 == self->keys.count || self->keys.items[i + 1] >> 32 != self->keys.items[i] >> 32) {
            mst_travel_start(self->sim, &group, mst_orders_of(self->sim, group.items[0], NULL));
            group.count = 0;
        }
    }
    mst_array_free(&group);
}

static bool names(const mst_order_task *task, const char *stance) {
    return strcmp(mst_symbol_text(task->name), stance) == 0;
}

static const char *refuse_stance(void *context, int player, mst_entity entity, const mst_order_task *task) {
    (void)player;
    if (!names(task, "aggressive") && !names(task, "defensive") && !names(task, "passive")) {
        return "There is no such stance";
    }
    return mst_pool_get(((const mst_combat *)context)->weapons, entity) ? NULL : "That cannot attack";
}

// A stance is no more than a setting of the unit's guard.
static void start_stance(void *context, int player, const mst_entity_list *entities, const mst_order_task *task) {
    (void)player;
    mst_combat *self = context;
    for (int i = 0; i < entities->count; i++) {
        const mst_preset *type = mst_entity_type(self->sim, entities->items[i]);
        const mst_guard *innate = type ? mst_preset_get(type, self->guards) : NULL;
        float chase = innate && innate->chase > 0.0f ? innate->chase : self->usual_guard.chase;
        mst_guard *guard = mst_ecs_add(self->sim->ecs, self->guards, entities->items[i]);
        guard->automatic = !names(task, "passive");
        guard->chase = names(task, "defensive") ? 0.0f : chase;
    }
}

void mst_combat_add_orders(mst_combat *self) {
    mst_sim *sim = self->sim;
    self->attack = mst_sim_symbol(sim, "attack");
    self->attack_move = mst_sim_symbol(sim, "attack_move");
    self->patrol = mst_sim_symbol(sim, "patrol");
    self->hold = mst_sim_symbol(sim, "hold");
    self->follow = mst_sim_symbol(sim, "follow");
    const uint32_t goes = MST_NEEDS_MOVER | MST_NEEDS_POINT;
    const mst_order_kind kinds[] = {
        {self->attack, self, .needs = MST_NEEDS_TARGET, .period = MST_THINK_PERIOD, .refuse = refuse_attack,
         .is_obvious = is_attack_obvious, .start = start_attack, .update = update_attack, .end = end},
        {self->attack_move, self, .needs = goes, .period = MST_THINK_PERIOD, .refuse = refuse_advance,
         .start = start_advance, .update = update_attack_move, .end = end},
        {self->patrol, self, .needs = goes, .refuse = refuse_advance, .start = start_advance, .update = update_patrol,
         .end = end},
        {"stance", self, MST_ORDER_INSTANT, .refuse = refuse_stance, .start = start_stance},
    };
    for (int i = 0; i < MST_COUNT_OF(kinds); i++) {
        mst_orders_add_kind(sim, &kinds[i]);
    }
}
