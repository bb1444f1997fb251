// What the files of the combat system share.
//
// A fighter thinks a few times a second: it picks a quarry to move against, and a target for each gun. Its guns are
// worked only in the ticks when they have something to do. In any other tick it costs one comparison.
#pragma once

#include "world/nav/route.h"
#include "world/sim/combat.h"
#include "world/sim/neighbours.h"
#include "world/sim/orders.h"
#include "world/sim/weapons.h"

enum { MST_THINK_PERIOD = 4 };

// How far a cry for help carries, in metres. Those who answer it chase that much further.
#define MST_EARSHOT 12.0f

// The running state of one weapon.
typedef struct mst_gun {
    mst_entity target;
    int ready_tick;
    float late;    // the part of a tick by which its reloads have been rounded down
    int fire_tick; // while it is winding up
    int bombards;  // the serial of the attack_ground that it last wound up for
    bool is_winding;
    bool is_wary;  // the ground was in its way, so it checks its line before it takes a target
    float bearing; // degrees from the middle of its arc
} mst_gun;

typedef enum mst_fight_phase {
    MST_FIGHT_AT_EASE,   // its movement is its order's
    MST_FIGHT_ENGAGED,   // it is moving against its quarry
    MST_FIGHT_RETURNING, // to its post
    MST_FIGHT_RESUMING,  // it waits to be sent on its way again, with any others of its group
} mst_fight_phase;

// The `fighter` component, which every armed entity is given.
typedef struct mst_fighter {
    int wake_tick; // the first of the ticks at which there is something to do
    int think_tick;
    int rest_tick; // when it stops being shown to attack
    int calm_tick; // until when it goes for nothing that is out of range, having given up a chase
    int wait_tick; // until when it stands, being hemmed in
    int phase;     // an mst_fight_phase
    int serial;    // of the task that it last thought about; zero if it was idle
    mst_entity quarry;
    mst_entity summons; // an enemy that has hurt a neighbour, and that it will go further for
    int unbreached;     // the serial of a task for which there is no wall to break
    bool attacks_ally;  // by order; any other attack is called off if its target becomes one
    mst_vec2 post;
    MST_ARRAY(mst_gun) guns; // one for each weapon
} mst_fighter;

// What an entity's current order leaves it free to do.
typedef enum mst_duty {
    MST_DUTY_BUSY,   // only fire the weapons that can be fired on the move
    MST_DUTY_STAND,  // fire whenever it happens to stand
    MST_DUTY_GUARD,  // chase a little, and return
    MST_DUTY_HUNT,   // go for what it meets, and then go on
    MST_DUTY_ATTACK, // go for the order's target
} mst_duty;

typedef struct mst_combat {
    mst_sim *sim;
    mst_pool *fighters, *weapons, *guards, *healths;
    mst_guard usual_guard;
    mst_symbol attack, attack_move, attack_ground, patrol, hold, follow;

    // Scratch.
    uint32_t enemies[MST_MAX_PLAYERS + 1]; // of each player, a bit for each
    mst_entity_list due;
    mst_neighbour_array near;
    MST_ARRAY(uint64_t) keys;
    mst_router *router;
} mst_combat;

// One fighter's components, gathered.
typedef struct mst_combatant {
    mst_combat *combat;
    mst_sim *sim;
    mst_entity entity;
    mst_identity *identity;
    mst_fighter *fighter;
    const mst_weapon *weapons;
    int weapon_count;
    const mst_mover *mover; // NULL if it cannot move
    mst_vec3 position;
    float yaw;
    float radius;
} mst_combatant;

// Something that could be shot at, as a combatant finds it.
typedef struct mst_mark {
    mst_entity entity; // zero for nothing
    mst_footprint footprint;
    float gap; // from edge to edge
    uint32_t layer;
    mst_symbol armour;
    bool is_harmless; // it neither moves nor fights, like a wall
} mst_mark;

// combat.c

// False if the entity cannot fight now.
bool mst_combatant_find(mst_combat *combat, mst_entity entity, mst_combatant *unit);
const mst_guard *mst_combatant_guard(const mst_combatant *unit);

// One that never stops, such as an aeroplane, fires every weapon on the move.
static inline bool mst_combatant_never_stops(const mst_combatant *unit) {
    return unit->mover && unit->mover->least_speed > 0.0f;
}

// combat_targets.c

// Nothing unless it is in the world, has health and is seen.
mst_mark mst_mark_of(const mst_combatant *unit, mst_entity entity);
mst_mark mst_enemy_mark_of(const mst_combatant *unit, mst_entity entity);

// Whether the weapon can do it any harm, at some range.
bool mst_weapon_suits(const mst_sim *sim, const mst_weapon *weapon, const mst_mark *mark);

// Whether that gun suits the mark and has it in range.
bool mst_gun_reaches(const mst_combatant *unit, int gun, const mst_mark *mark);

enum { MST_ANY_GUN = -1 };

typedef struct mst_hunt {
    int gun;           // whose target it is to be, or MST_ANY_GUN for a quarry
    float beyond;      // how far out of range a quarry may be
    bool body_is_free; // to be turned, so that a gun is not limited to its arc
} mst_hunt;

// The best enemy that the rules allow. A script may be asked, so the unit is gathered again; false if it has changed
// so much that its thinking must stop.
bool mst_combatant_hunt(mst_combatant *unit, mst_hunt hunt, mst_mark *found);

// The same, for one enemy: `mark` becomes nothing if the rules refuse it.
bool mst_combatant_ask_leave(mst_combatant *unit, mst_mark *mark);

// combat_guns.c

// By how many degrees the mark lies outside the gun's arc, with a sign; zero inside.
float mst_gun_overshoot(const mst_combatant *unit, int gun, const mst_mark *mark);
bool mst_gun_is_clear(const mst_combatant *unit, int gun, const mst_mark *mark);

// Gives each gun its target. False if the unit's thinking must stop.
bool mst_guns_choose_targets(mst_combatant *unit, mst_duty duty, const mst_mark *quarry, bool looks_round);

// Begins an attack, which lands after the weapon's wind-up.
void mst_gun_wind_up(const mst_combatant *unit, int index);

// Turns, winds up and fires. Returns the next tick at which there is more to do.
int mst_guns_work(const mst_combatant *unit);

// combat_pursuit.c

// Picks the quarry and moves against it. False if the unit's thinking must stop.
bool mst_combatant_pursue(mst_combatant *unit, mst_duty duty, bool looks_round, mst_mark *quarry);

// Turns a standing unit's body if the mark is outside the gun's arc.
void mst_combatant_face(const mst_combatant *unit, int gun, const mst_mark *mark);

// combat_alarms.c

// A system that follows the shots.
void mst_combat_raise_alarms(void *combat);

// combat_breach.c

// For a unit that has come as near to `goal` as it can. If an enemy's wall is what keeps it off, it and those with it
// are sent to break that first, and this is true.
bool mst_combat_breach(mst_combat *self, mst_entity entity, const mst_order_task *task, mst_vec2 goal);

// combat_ground.c

void mst_combat_add_attack_ground(mst_combat *self);

// combat_orders.c

void mst_combat_add_orders(mst_combat *self);
mst_duty mst_combat_duty(const mst_combat *self, const mst_order_task *task);

// Sends on those that are resuming, in their groups.
void mst_combat_resume(mst_combat *self);
