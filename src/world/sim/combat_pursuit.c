// How a fighter moves: it closes with its quarry and then holds its ground, so that those behind go round it.
#include "world/sim/combat_state.h"

#include "world/sim/entities.h"
#include "world/sim/health.h"
#include "world/sim/travel.h"

enum { CALM_TICKS = 3 * MST_TICKS_PER_SECOND, WAITING_TICKS = 24 };

static const float closing_share = 0.85f; // of its range, so that a quarry which stirs stays within it
static const float facing_tolerance = 5.0f;
static const float backing_metres = 1.0f;
static const float hemmed_share = 0.3f; // of its speed
static const float still_speed = 0.1f;

// One that never stops may stray this much flying time further, to come round again.
static const float turning_seconds = 4.0f;

static mst_vec2 place_of(const mst_combatant *unit) {
    return mst_vec3_on_ground(unit->position);
}

void mst_combatant_face(const mst_combatant *unit, int gun, const mst_mark *mark) {
    const mst_weapon *weapon = &unit->weapons[gun];
    if (weapon->arc > 0.0f && mst_gun_overshoot(unit, gun, mark) == 0.0f) {
        return;
    }
    float yaw = mst_yaw_of(mst_vec2_subtract(mark->footprint.centre, place_of(unit))) - weapon->facing;
    if (weapon->arc > 0.0f || fabsf(mst_turn_between(unit->yaw, yaw)) > facing_tolerance) {
        mst_movement_face(unit->sim->movement, unit->entity, mst_yaw_direction(yaw));
    }
}

// The gun that sets its distance: the first that suits the mark and is not too near it, or else the first that suits.
// Below zero if none does.
static int main_gun(const mst_combatant *unit, const mst_mark *mark) {
    int first = -1;
    for (int gun = 0; gun < unit->weapon_count; gun++) {
        if (mst_weapon_suits(unit->sim, &unit->weapons[gun], mark)) {
            if (mark->gap >= unit->weapons[gun].least_range) {
                return gun;
            }
            first = first < 0 ? gun : first;
        }
    }
    return first;
}

static bool has_in_reach(const mst_combatant *unit, const mst_mark *mark) {
    int gun = main_gun(unit, mark);
    return gun >= 0 && mst_gun_reaches(unit, gun, mark);
}

static void disengage(const mst_combatant *unit, mst_duty duty) {
    mst_fighter *fighter = unit->fighter;
    fighter->quarry = 0;
    if (fighter->phase != MST_FIGHT_ENGAGED) {
        return;
    }
    fighter->summons = 0;
    mst_movement_stop(unit->sim->movement, unit->entity);
    fighter->phase = duty == MST_DUTY_HUNT ? MST_FIGHT_RESUMING : MST_FIGHT_AT_EASE;
    if (duty == MST_DUTY_GUARD && mst_vec2_distance(place_of(unit), fighter->post) > unit->radius) {
        mst_movement_move(unit->sim->movement, &(mst_move_def){&unit->entity, 1, .goal = fighter->post});
        fighter->phase = MST_FIGHT_RETURNING;
    }
}

static void approach_point(const mst_combatant *unit, mst_vec2 point) {
    mst_movement_approach(unit->sim->movement, unit->entity,
                          &(mst_approach_def){.target = mst_footprint_round(point, 0.0f)});
}

static void back_away(const mst_combatant *unit, const mst_weapon *weapon, const mst_mark *quarry) {
    mst_vec2 away = mst_vec2_normalize(mst_vec2_subtract(place_of(unit), quarry->footprint.centre));
    float metres = weapon->least_range - quarry->gap + unit->radius +
                   mst_minf(backing_metres, 0.5f * (weapon->range - weapon->least_range));
    approach_point(unit, mst_vec2_add(place_of(unit), mst_vec2_scale(away, metres)));
}

// False if it has come as near as it can, and that is not near enough.
static bool close_in(const mst_combatant *unit, const mst_weapon *weapon, const mst_mark *quarry) {
    mst_movement *movement = unit->sim->movement;
    mst_vec2 velocity = mst_movement_velocity(movement, quarry->entity);
    bool lacks_line = quarry->gap <= weapon->range;
    mst_approach_def approach = {
        .target = quarry->footprint,
        .distance = lacks_line ? weapon->least_range : mst_lerp(weapon->least_range, weapon->range, closing_share),
        .holds = weapon->range <= MST_LONGEST_BLOW,
    };
    if (mst_vec2_dot(velocity, mst_vec2_subtract(quarry->footprint.centre, place_of(unit))) > 0.0f) {
        float seconds = 2.0f * MST_THINK_PERIOD * MST_TICK_SECONDS;
        approach.target.centre = mst_vec2_add(approach.target.centre, mst_vec2_scale(velocity, seconds));
    }
    mst_movement_approach(movement, unit->entity, &approach);
    return mst_vec2_length(velocity) > still_speed || mst_travel_is_under_way(unit->sim, unit->entity);
}

static bool is_winding(const mst_combatant *unit) {
    for (int gun = 0; gun < unit->weapon_count; gun++) {
        if (unit->fighter->guns.items[gun].is_winding && !unit->weapons[gun].fires_moving) {
            return !mst_combatant_never_stops(unit);
        }
    }
    return false;
}

static bool is_at_end_of_leash(const mst_combatant *unit, mst_duty duty) {
    const mst_guard *guard = mst_combatant_guard(unit);
    float leash = duty == MST_DUTY_HUNT ? mst_maxf(guard->chase, guard->notice) : guard->chase;
    leash += unit->fighter->summons && guard->chase > 0.0f ? MST_EARSHOT : 0.0f;
    leash += mst_combatant_never_stops(unit) ? turning_seconds * unit->mover->speed : 0.0f;
    return mst_vec2_distance(place_of(unit), unit->fighter->post) > leash;
}

// Those behind must go round a hand-to-hand fighter to reach its enemy, but can press a marksman forward.
static void take_stand(const mst_combatant *unit, const mst_weapon *weapon) {
    unit->fighter->wait_tick = unit->sim->tick;
    if (weapon->range <= MST_LONGEST_BLOW) {
        mst_movement_hold(unit->sim->movement, unit->entity);
    } else {
        mst_movement_stop(unit->sim->movement, unit->entity);
    }
}

// One that is hemmed in stands a moment before it tries again, so that the rear ranks do not crush the front.
static bool waits_its_turn(const mst_combatant *unit) {
    const float half_turn = 180.0f;
    const mst_mover *mover = unit->mover;
    mst_fighter *fighter = unit->fighter;
    mst_movement *movement = unit->sim->movement;
    int tick = unit->sim->tick;
    if (mst_movement_status(movement, unit->entity) != MST_MOVE_MOVING) {
        fighter->wait_tick = mst_max(fighter->wait_tick, tick);
        return tick < fighter->wait_tick;
    }
    float least_speed = hemmed_share * mover->speed;
    float seconds_to_start = half_turn / mover->turn_rate + least_speed / mover->acceleration;
    if (tick - fighter->wait_tick <= mst_ticks_of(seconds_to_start) ||
        mst_vec2_length(mst_movement_velocity(movement, unit->entity)) >= least_speed) {
        return false;
    }
    fighter->wait_tick = tick + WAITING_TICKS;
    mst_movement_hold(movement, unit->entity);
    return true;
}

// Flies at the quarry and on past it, and turns back once there is room for another run.
static void make_pass(const mst_combatant *unit, const mst_weapon *weapon, const mst_mark *quarry) {
    const float cosine_of_ahead = 0.5f;
    mst_vec2 ahead = mst_yaw_direction(unit->yaw);
    mst_vec2 way = mst_vec2_normalize(mst_vec2_subtract(quarry->footprint.centre, place_of(unit)));
    bool flies_on = mst_vec2_dot(ahead, way) < cosine_of_ahead && quarry->gap < weapon->range;
    mst_vec2 goal = flies_on ? mst_vec2_add(place_of(unit), mst_vec2_scale(ahead, unit->mover->speed + weapon->range))
                             : quarry->footprint.centre;
    approach_point(unit, goal);
}

// False if it gives up.
static bool move_against(const mst_combatant *unit, mst_duty duty, const mst_mark *quarry) {
    int gun = main_gun(unit, quarry);
    if (gun < 0) {
        return false;
    }
    const mst_weapon *weapon = &unit->weapons[gun];
    bool is_in_reach = mst_gun_reaches(unit, gun, quarry);
    if (is_in_reach && !mst_combatant_never_stops(unit)) {
        take_stand(unit, weapon);
        mst_combatant_face(unit, gun, quarry);
        return true;
    }
    if (is_winding(unit)) {
        return true;
    }
    if (duty != MST_DUTY_ATTACK && !is_in_reach && is_at_end_of_leash(unit, duty)) {
        return false;
    }
    if (mst_combatant_never_stops(unit)) {
        make_pass(unit, weapon, quarry);
        return true;
    }
    if (quarry->gap < weapon->least_range) {
        back_away(unit, weapon, quarry);
        return true;
    }
    return (weapon->range <= MST_LONGEST_BLOW && waits_its_turn(unit)) || close_in(unit, weapon, quarry) ||
           duty == MST_DUTY_ATTACK;
}

static mst_mark mark_within(const mst_combatant *unit, mst_entity enemy, float chase) {
    mst_mark mark = enemy ? mst_enemy_mark_of(unit, enemy) : (mst_mark){0};
    int gun = mark.entity ? main_gun(unit, &mark) : -1;
    return gun >= 0 && mark.gap <= unit->weapons[gun].range + chase ? mark : (mst_mark){0};
}

// Whoever last hurt it or a neighbour, if that is within a chase.
static mst_mark find_assailant(const mst_combatant *unit, float chase) {
    const mst_health *health = mst_pool_get(unit->combat->healths, unit->entity);
    mst_mark own = mark_within(unit, health ? health->attacker : 0, chase);
    mst_mark neighbours = mark_within(unit, chase > 0.0f ? unit->fighter->summons : 0, chase + MST_EARSHOT);
    unit->fighter->summons = neighbours.entity;
    return own.entity ? own : neighbours;
}

// It keeps a quarry that it can hit, but leaves a harmless one for a threat in range. On its way to one, it takes any
// that is nearer.
static bool choose_quarry(mst_combatant *unit, mst_duty duty, bool looks_round, mst_mark *quarry) {
    mst_guard guard = *mst_combatant_guard(unit);
    *quarry = mst_enemy_mark_of(unit, unit->fighter->quarry);
    bool has_lost_one = unit->fighter->quarry && !quarry->entity;
    bool is_waiting = unit->sim->tick + MST_THINK_PERIOD < unit->fighter->wait_tick && quarry->gap > MST_LONGEST_BLOW;
    if (!guard.automatic || !(looks_round || has_lost_one) || is_waiting) {
        return true;
    }
    bool is_in_reach = has_in_reach(unit, quarry);
    if (is_in_reach && !quarry->is_harmless) {
        return true;
    }
    bool is_calm = is_in_reach || unit->sim->tick < unit->fighter->calm_tick;
    float beyond = duty == MST_DUTY_GUARD ? mst_minf(guard.notice, guard.chase) : guard.notice;
    mst_mark found;
    if (!mst_combatant_hunt(unit, (mst_hunt){MST_ANY_GUN, is_calm ? 0.0f : beyond, true}, &found)) {
        return false;
    }
    if (!found.entity && !quarry->entity && !is_calm) {
        found = find_assailant(unit, guard.chase);
        if (!mst_combatant_ask_leave(unit, &found)) {
            return false;
        }
    }
    bool is_better = found.entity && !(is_in_reach && found.is_harmless);
    *quarry = is_better ? found : mst_enemy_mark_of(unit, unit->fighter->quarry);
    return true;
}

// A guard's leash is tied where it stood. A hunter's is tied afresh for each quarry, and after each blow.
static void engage(const mst_combatant *unit, mst_duty duty, const mst_mark *quarry) {
    mst_fighter *fighter = unit->fighter;
    bool is_fresh = fighter->quarry != quarry->entity || fighter->rest_tick > unit->sim->tick;
    if (fighter->phase == MST_FIGHT_AT_EASE || (duty == MST_DUTY_HUNT && is_fresh)) {
        fighter->post = place_of(unit);
    }
    fighter->phase = MST_FIGHT_ENGAGED;
    fighter->quarry = quarry->entity;
}

bool mst_combatant_pursue(mst_combatant *unit, mst_duty duty, bool looks_round, mst_mark *quarry) {
    *quarry = mst_mark_of(unit, duty == MST_DUTY_ATTACK ? unit->fighter->quarry : 0);
    if (!unit->mover || duty == MST_DUTY_BUSY || duty == MST_DUTY_STAND) {
        return true;
    }
    if (unit->fighter->phase == MST_FIGHT_RETURNING) {
        if (!mst_travel_is_under_way(unit->sim, unit->entity)) {
            unit->fighter->phase = MST_FIGHT_AT_EASE;
        } else if (is_at_end_of_leash(unit, duty)) {
            return true;
        }
    }
    if (duty != MST_DUTY_ATTACK && !choose_quarry(unit, duty, looks_round, quarry)) {
        return false;
    }
    if (quarry->entity) {
        engage(unit, duty, quarry);
        if (move_against(unit, duty, quarry)) {
            return true;
        }
        unit->fighter->calm_tick = unit->sim->tick + CALM_TICKS;
        *quarry = (mst_mark){0};
    }
    disengage(unit, duty);
    return true;
}
