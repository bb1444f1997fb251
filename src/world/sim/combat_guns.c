// Each weapon takes a target, turns to it, winds up and fires.
#include "world/sim/combat_state.h"

#include "world/sim/entities.h"
#include "world/sim/shots.h"
#include "world/sim/travel.h"

// In degrees: how far off its target a gun may point when it fires.
static const float turret_tolerance = 2.0f;
static const float fixed_tolerance = 15.0f;

// In metres.
static const float usual_muzzle_height = 1.0f;
static const float follow_through = 2.0f; // how far a target may get out of range during a wind-up

static const float least_shown_seconds = 0.8f;

// Something that cannot turn its body needs no turret to be told of.
static float arc_of(const mst_combatant *unit, const mst_weapon *weapon) {
    return weapon->arc == 0.0f && !unit->mover ? 360.0f : weapon->arc;
}

static mst_vec2 way_to(const mst_combatant *unit, const mst_mark *mark) {
    return mst_vec2_subtract(mark->footprint.centre, mst_vec3_on_ground(unit->position));
}

// From the middle of the weapon's arc.
static float bearing_of(const mst_combatant *unit, const mst_weapon *weapon, const mst_mark *mark) {
    return mst_turn_between(unit->yaw + weapon->facing, mst_yaw_of(way_to(unit, mark)));
}

float mst_gun_overshoot(const mst_combatant *unit, int gun, const mst_mark *mark) {
    const mst_weapon *weapon = &unit->weapons[gun];
    float arc = arc_of(unit, weapon);
    if (arc >= 360.0f) {
        return 0.0f;
    }
    float half = arc > 0.0f ? 0.5f * arc : fixed_tolerance;
    float bearing = bearing_of(unit, weapon, mark);
    return bearing - mst_clampf(bearing, -half, half);
}

static mst_shot_def shot_at(const mst_combatant *unit, int gun, const mst_mark *mark) {
    const mst_weapon *weapon = &unit->weapons[gun];
    mst_vec2 ahead = mst_vec2_normalize(way_to(unit, mark));
    mst_vec3 offset = weapon->muzzle;
    if (offset.x == 0.0f && offset.y == 0.0f && offset.z == 0.0f) {
        offset.y = usual_muzzle_height;
    }
    mst_vec3 turned = {ahead.z * offset.x + ahead.x * offset.z, offset.y, ahead.z * offset.z - ahead.x * offset.x};
    return (mst_shot_def){weapon, unit->entity, mark->entity, mst_vec3_add(unit->position, turned),
                          mark->footprint.centre};
}

bool mst_gun_is_clear(const mst_combatant *unit, int gun, const mst_mark *mark) {
    mst_shot_def shot = shot_at(unit, gun, mark);
    return mst_shot_is_clear(unit->sim, &shot);
}

static bool fires_moving(const mst_combatant *unit, int gun) {
    return unit->weapons[gun].fires_moving || !unit->mover || mst_combatant_never_stops(unit);
}

static bool is_standing(const mst_combatant *unit) {
    return !mst_combatant_never_stops(unit) && !mst_travel_is_under_way(unit->sim, unit->entity);
}

// What the guns of one unit share while they choose.
typedef struct choice {
    const mst_mark *quarry;
    bool stands;
    bool looks_round;
    bool body_is_free;
} choice;

// The quarry comes first, then the target that it has unless that is harmless, then any other.
static bool choose_target(mst_combatant *unit, int gun, choice *shared, mst_mark *target) {
    *target = (mst_mark){0};
    if (!shared->stands && !fires_moving(unit, gun)) {
        return true;
    }
    if (mst_gun_reaches(unit, gun, shared->quarry) &&
        (gun == 0 || mst_gun_overshoot(unit, gun, shared->quarry) == 0.0f)) {
        *target = *shared->quarry;
        return true;
    }
    mst_entity old = unit->fighter->guns.items[gun].target;
    mst_mark kept = mst_enemy_mark_of(unit, old);
    if (mst_gun_reaches(unit, gun, &kept) && (shared->body_is_free || mst_gun_overshoot(unit, gun, &kept) == 0.0f)) {
        *target = kept;
    }
    bool looks = target->entity ? target->is_harmless && shared->looks_round : shared->looks_round || old;
    return !looks || !mst_combatant_guard(unit)->automatic ||
           mst_combatant_hunt(unit, (mst_hunt){gun, 0.0f, shared->body_is_free}, target);
}

bool mst_guns_choose_targets(mst_combatant *unit, mst_duty duty, const mst_mark *quarry, bool looks_round) {
    choice shared = {quarry, duty != MST_DUTY_BUSY && is_standing(unit), looks_round, false};
    shared.body_is_free = shared.stands && unit->mover && !quarry->entity;
    for (int gun = 0; gun < unit->weapon_count; gun++) {
        mst_mark target;
        if (unit->fighter->guns.items[gun].is_winding) {
            shared.body_is_free = false;
            continue;
        }
        if (!choose_target(unit, gun, &shared, &target)) {
            return false;
        }
        unit->fighter->guns.items[gun].target = target.entity;
        if (target.entity && shared.body_is_free) {
            mst_combatant_face(unit, gun, &target);
            shared.body_is_free = false;
        }
    }
    return true;
}

// Swings a turret towards the mark, or home if there is none. Returns whether the gun now points at it.
static bool train(const mst_combatant *unit, int index, const mst_mark *mark) {
    const mst_weapon *weapon = &unit->weapons[index];
    mst_gun *gun = &unit->fighter->guns.items[index];
    float arc = arc_of(unit, weapon);
    float wanted = mark->entity ? bearing_of(unit, weapon, mark) : 0.0f;
    if (arc == 0.0f) {
        gun->bearing = 0.0f;
        return fabsf(wanted) <= fixed_tolerance;
    }
    float turn = arc >= 360.0f ? mst_turn_between(gun->bearing, wanted)
                               : mst_clampf(wanted, -0.5f * arc, 0.5f * arc) - gun->bearing;
    float most = weapon->turn_rate * MST_TICK_SECONDS;
    gun->bearing += mst_clampf(turn, -most, most);
    gun->bearing = fabsf(gun->bearing) > 180.0f ? mst_turn_between(0.0f, gun->bearing) : gun->bearing;
    return fabsf(mst_turn_between(gun->bearing, wanted)) <= turret_tolerance;
}

// The activity ends between one attack and the next, so that its clip starts again with each.
static void show_attack(const mst_combatant *unit, const mst_weapon *weapon) {
    const float shortest_gap = 0.1f;
    float seconds = mst_maxf(2.0f * weapon->wind_up, least_shown_seconds);
    if (weapon->reload >= least_shown_seconds) {
        seconds = mst_minf(seconds, mst_maxf(weapon->reload - shortest_gap, weapon->wind_up));
    }
    unit->fighter->rest_tick = unit->sim->tick + mst_ticks_of(seconds);
    if (!unit->identity->activity) {
        unit->identity->activity = unit->combat->attack;
    }
}

void mst_gun_wind_up(const mst_combatant *unit, int index) {
    const mst_weapon *weapon = &unit->weapons[index];
    mst_gun *gun = &unit->fighter->guns.items[index];
    const float rounding = 1e-3f;
    float ticks = weapon->reload * MST_TICKS_PER_SECOND + gun->late;
    int whole = mst_max((int)(ticks + rounding), 1);
    gun->late = mst_clampf(ticks - (float)whole, 0.0f, 1.0f);
    gun->ready_tick = unit->sim->tick + whole;
    gun->fire_tick = unit->sim->tick + mst_ticks_of(weapon->wind_up);
    gun->is_winding = true;
    if (is_standing(unit)) {
        show_attack(unit, weapon);
    }
}

static void release(const mst_combatant *unit, int index, const mst_mark *mark) {
    mst_gun *gun = &unit->fighter->guns.items[index];
    gun->is_winding = false;
    if (mark->entity && mark->gap <= unit->weapons[index].range + follow_through) {
        mst_shot_def shot = shot_at(unit, index, mark);
        mst_shot_fire(unit->sim, &shot);
        return;
    }
    const mst_order_task *task = gun->target ? NULL : mst_orders_of(unit->sim, unit->entity, NULL);
    if (task && task->kind == unit->combat->attack_ground && task->serial == gun->bombards) {
        mst_shot_def shot = shot_at(unit, index, &(mst_mark){.footprint = mst_footprint_round(task->point, 0.0f)});
        mst_shot_fire(unit->sim, &shot);
    }
}

// Returns the next tick at which it has something to do.
static int work_gun(const mst_combatant *unit, int index) {
    mst_gun *gun = &unit->fighter->guns.items[index];
    int tick = unit->sim->tick;
    bool turns = arc_of(unit, &unit->weapons[index]) > 0.0f;
    int due_tick = gun->is_winding ? gun->fire_tick : gun->ready_tick;
    if (!gun->target && !gun->is_winding && gun->bearing == 0.0f) {
        return INT32_MAX;
    }
    if (!turns && tick < due_tick) {
        return due_tick;
    }
    mst_mark mark = mst_mark_of(unit, gun->target);
    bool may_fire = fires_moving(unit, index) || is_standing(unit);
    bool is_trained = train(unit, index, &mark);
    if (gun->is_winding && !may_fire) {
        gun->is_winding = false;
        gun->ready_tick = tick;
    }
    if (!gun->is_winding && tick >= gun->ready_tick && may_fire && is_trained && mst_gun_reaches(unit, index, &mark)) {
        gun->is_wary = !mst_gun_is_clear(unit, index, &mark);
        if (!gun->is_wary) {
            mst_gun_wind_up(unit, index);
        }
    }
    if (gun->is_winding && tick >= gun->fire_tick) {
        release(unit, index, &mark);
    }
    due_tick = gun->is_winding ? gun->fire_tick : gun->ready_tick;
    return turns || (mark.entity && due_tick <= tick) ? tick + 1 : due_tick > tick ? due_tick : INT32_MAX;
}

int mst_guns_work(const mst_combatant *unit) {
    mst_identity *identity = unit->identity;
    int tick = unit->sim->tick;
    if (identity->activity == unit->combat->attack && (tick >= unit->fighter->rest_tick || !is_standing(unit))) {
        identity->activity = NULL;
    }
    int next_tick = INT32_MAX;
    for (int gun = unit->weapon_count - 1; gun >= 0; gun--) {
        next_tick = mst_min(next_tick, work_gun(unit, gun));
        if (arc_of(unit, &unit->weapons[gun]) > 0.0f) {
            identity->aim = unit->weapons[gun].facing + unit->fighter->guns.items[gun].bearing;
        }
    }
    return unit->fighter->rest_tick > tick ? mst_min(next_tick, unit->fighter->rest_tick) : next_tick;
}
