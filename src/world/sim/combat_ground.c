// The order attack_ground: a weapon with splash fires at a point, seen or not, until there is something else to do.
#include "world/sim/combat_state.h"

#include "world/sim/entities.h"

static const float closing_share = 0.9f; // of its range
static const float facing_tolerance = 10.0f;

// Below zero if it has none.
static int find_gun(const mst_combat *self, mst_entity entity) {
    const mst_weapons *weapons = mst_pool_get(self->weapons, entity);
    for (int gun = 0; weapons && gun < mst_min(weapons->list.count, MST_MOST_WEAPONS); gun++) {
        const mst_weapon *weapon = &weapons->list.items[gun];
        if (weapon->splash > 0.0f && weapon->targets & (MST_TARGETS_GROUND | MST_TARGETS_WATER)) {
            return gun;
        }
    }
    return -1;
}

static const char *refuse(void *context, int player, mst_entity entity, const mst_order_task *task) {
    (void)player;
    (void)task;
    const mst_combat *self = context;
    const mst_mover *mover = mst_pool_get(self->sim->movers, entity);
    return find_gun(self, entity) >= 0 && mover && mover->least_speed == 0.0f ? NULL : "That cannot fire at the ground";
}

static void stop(void *context, mst_entity entity, const mst_order_task *task) {
    (void)task;
    mst_movement_stop(((const mst_combat *)context)->sim->movement, entity);
}

static void start(void *context, int player, const mst_entity_list *entities, const mst_order_task *task) {
    (void)player;
    for (int i = 0; i < entities->count; i++) {
        stop(context, entities->items[i], task);
    }
}

// False if it has come as near as it can.
static bool take_up_position(const mst_combatant *unit, const mst_weapon *weapon, mst_vec2 point, float gap) {
    mst_movement *movement = unit->sim->movement;
    if (mst_movement_status(movement, unit->entity) == MST_MOVE_IDLE) {
        mst_vec2 away = mst_vec2_subtract(mst_vec3_on_ground(unit->position), point);
        float metres =
            unit->radius + 0.5f * (weapon->least_range + mst_minf(weapon->range, 2.0f * weapon->least_range));
        mst_vec2 back = mst_vec2_add(point, mst_vec2_scale(mst_yaw_direction(mst_yaw_of(away)), metres));
        mst_approach_def approach = {mst_footprint_round(gap < weapon->least_range ? back : point, 0.0f),
                                     .holds = false};
        approach.distance =
            gap < weapon->least_range ? 0.0f : mst_lerp(weapon->least_range, weapon->range, closing_share);
        mst_movement_approach(movement, unit->entity, &approach);
    }
    return mst_movement_status(movement, unit->entity) != MST_MOVE_ARRIVED;
}

static bool update(void *context, mst_entity entity, mst_order_task *task) {
    mst_combat *self = context;
    int index = find_gun(self, entity);
    mst_combatant unit;
    if (index < 0 || !mst_combatant_find(self, entity, &unit) || !unit.mover) {
        return false;
    }
    const mst_weapon *weapon = &unit.weapons[index];
    mst_vec2 way = mst_vec2_subtract(task->point, mst_vec3_on_ground(unit.position));
    float gap = mst_maxf(mst_vec2_length(way) - unit.radius, 0.0f);
    if (gap > weapon->range || gap < weapon->least_range) {
        return take_up_position(&unit, weapon, task->point, gap);
    }
    mst_gun *gun = &unit.fighter->guns.items[index];
    int task_count;
    mst_orders_of(self->sim, entity, &task_count);
    if (gun->is_winding || (task_count > 1 && gun->bombards == task->serial)) {
        return gun->is_winding;
    }
    float yaw = mst_yaw_of(way) - weapon->facing;
    mst_movement_stop(self->sim->movement, entity);
    mst_movement_face(self->sim->movement, entity, mst_yaw_direction(yaw));
    if (self->sim->tick >= gun->ready_tick && fabsf(mst_turn_between(unit.yaw, yaw)) <= facing_tolerance) {
        gun->target = 0;
        gun->bombards = task->serial;
        mst_gun_wind_up(&unit, index);
        unit.fighter->wake_tick = self->sim->tick;
    }
    return true;
}

void mst_combat_add_attack_ground(mst_combat *self) {
    self->attack_ground = mst_sim_symbol(self->sim, "attack_ground");
    mst_orders_add_kind(self->sim,
                        &(mst_order_kind){self->attack_ground, self, .needs = MST_NEEDS_MOVER | MST_NEEDS_POINT,
                                          .refuse = refuse, .start = start, .update = update, .end = stop});
}
