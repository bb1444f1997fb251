// Moves many round bodies at once. Each says where it would like to go; the crowd steers it round the others, as
// its gait allows, and keeps it out of walls.
//
// The bodies are the caller's, and hold all the state. In each tick: begin, enter every body, then solve.
// Every body reacts to where the others were when the tick began, so none depends on the order of work.
#pragma once

#include "world/nav/nav.h"

#define MST_BODY_LEAST_RADIUS 0.05f
#define MST_BODY_MOST_RADIUS 32.0f
#define MST_BODY_MOST_SPEED 200.0f

// Bodies meet only those of their own layer.
typedef enum mst_body_layer { MST_BODY_GROUND, MST_BODY_WATER, MST_BODY_AIR, MST_BODY_LAYERS } mst_body_layer;

typedef enum mst_stance {
    MST_STANCE_YIELDING, // steps aside for allies
    MST_STANCE_WALKING,
    MST_STANCE_HOLDING, // blocks allies too
    MST_STANCES
} mst_stance;

// What a body met in the last tick.
enum {
    MST_MET_PARTY = 1,   // it came up against a standing body of its party
    MST_MET_PUSH = 2,    // it was not walking, and was pushed
    MST_MET_WALKER = 4,  // it was not walking, and made way
    MST_MET_BLOCKER = 8, // an enemy or a holding body was in sight
};

enum { MST_BODY_MOST_VEER = 6, MST_BODY_PARTIES = 1 << 21 };

// Added to the party of a body that others of it should not gather against.
enum { MST_PARTY_PASSING = 1 };

// The kernels load neighbouring numbers of this and of a gait together, so their order matters.
typedef struct mst_body {
    mst_vec2 position;
    mst_vec2 velocity; // over the last tick, pushes included
    mst_vec2 facing;   // of length one
    mst_vec2 swerve;   // the velocity that it has lately been adding to miss others
    float pace;        // the speed at which it drives itself forwards
    float radius;
    int32_t stance; // an mst_stance
    uint32_t met;
    int32_t layer; // an mst_body_layer
    int32_t team;  // bodies of one team are allies
    int32_t party; // bodies that gather at one place share a number; 0 for none. A higher one has right of way.
    int32_t veer;  // sixteenths of a turn by which it is going round something, up to MST_BODY_MOST_VEER either way
    bool sidles;   // while it walks, it and its allies pass through each other
    bool awake;    // a sleeping body stays where it is; the crowd wakes it when it is in the way
} mst_body;

// What a body wants in this tick, and what it is able to do.
typedef struct mst_gait {
    const mst_nav_class *ground;
    mst_vec2 heading;   // of length one, or zero to stand
    float wished_speed; // along the heading
    float range;        // how far it means to go; what lies beyond does not block it
    float flocking;     // from 0 to 1: how far it keeps parallel to those that walk with it
    float pushiness;    // from 0 to 1: how far it presses on, and squeezes by, walkers that are in its way
    float resolve;      // 1 while it gets on; at 0 it lets a queue loosen, and backs away from a higher party
    float top_speed;
    float least_speed; // above zero, it can never stop
    float acceleration;
    float turn_rate;   // radians a second
    float turn_radius; // zero if it can turn on the spot
} mst_gait;

typedef struct mst_crowd mst_crowd;

typedef struct mst_crowd_def {
    mst_workers *workers; // borrowed; may be NULL
    float tick_seconds;
    int most_lanes; // 1 for scalar code, 8 for up to AVX2, or zero for the best there is; the results are the same
} mst_crowd_def;

mst_crowd *mst_crowd_create(const mst_crowd_def *def);
void mst_crowd_destroy(mst_crowd *crowd);

void mst_crowd_begin(mst_crowd *crowd, int body_count);

// Fill in the gait of a body that is awake before entering it. Threads may work on different indices at once.
mst_gait *mst_crowd_gait(mst_crowd *crowd, int index);
void mst_crowd_enter(mst_crowd *crowd, int index, mst_body *body);

// Moves the bodies that are awake. Those that end the tick standing still fall asleep.
void mst_crowd_solve(mst_crowd *crowd);

// Both directions are of length one, and so is the result. The angle is in radians.
mst_vec2 mst_turn_towards(mst_vec2 facing, mst_vec2 wanted, float most_angle);
