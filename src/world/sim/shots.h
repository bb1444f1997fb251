// Shots in flight, and what they do when they land. There are thousands and they are brief, so they are rows of one
// array rather than entities. Each carries what it needs of its weapon, and so outlives whoever fired it.
#pragma once

#include "world/sim/ballistics.h"
#include "world/sim/weapons.h"

typedef struct mst_shot {
    int serial; // counts up, in the order of the array
    int kind;   // an mst_shot_kind
    int age;    // in ticks
    int life;   // the age at which it reaches its mark, or gives up
    mst_vec3 position;
    mst_vec3 velocity;
    mst_vec3 mark; // where it is aimed
    mst_entity target;

    mst_entity attacker;
    mst_symbol attacker_type;
    int owner;

    mst_symbol weapon;
    uint32_t targets;
    float speed;
    float damage;
    mst_symbol damage_type;
    float splash;
    bool friendly_fire;
    mst_modifier_list modifiers;
    mst_symbol model;
} mst_shot;

typedef MST_ARRAY(mst_shot) mst_shot_array;

typedef struct mst_shot_def {
    const mst_weapon *weapon;
    mst_entity attacker, target;
    mst_vec3 muzzle;
    mst_vec2 point; // on the ground, which it is aimed at if it has no target
} mst_shot_def;

// Whether such a shot would get to its mark without meeting the ground.
bool mst_shot_is_clear(const mst_sim *sim, const mst_shot_def *def);

// Emits "fired". Nothing is hurt until the shots step, so those who strike in one tick all strike.
void mst_shot_fire(mst_sim *sim, const mst_shot_def *def);

// An instant shot from afar stays a moment after it has hit, to be shown as a streak from its position to its mark.
const mst_shot_array *mst_shots_in_flight(const mst_sim *sim);

void mst_shots_install(mst_sim *sim);
