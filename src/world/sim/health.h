// Hit points, and what takes and restores them. An entity without `health` cannot be hurt.
#pragma once

#include "world/sim/sim.h"

typedef struct mst_health {
    float most;
    float regeneration; // points a second; below zero it wastes away
    mst_symbol armour;  // its class in the game's table of damage types
    float defence;      // taken off each blow
    float left;
    float full; // `most` when `left` was last worked out; if they differ, `left` is scaled to keep its fraction
    mst_entity attacker; // who struck the last blow
    int quiet_tick;      // until when it calls nobody to help, since that has just been done
} mst_health;

extern const mst_schema mst_health_schema;

// With `left` up to date. NULL if the entity has none.
mst_health *mst_health_of(const mst_sim *sim, mst_entity entity);

// Below zero if the entity has no health.
float mst_health_fraction(const mst_sim *sim, mst_entity entity);

typedef struct mst_blow {
    mst_entity attacker; // may be zero, or gone
    mst_symbol kind;     // a damage type, or NULL
    float amount;
    int owner; // the attacker's, for when that is gone
} mst_blow;

// What the game's table multiplies damage of that type by, against that class.
float mst_health_factor(const mst_sim *sim, mst_symbol kind, mst_symbol armour);

// Multiplies the amount by the table, takes off the defence, asks the hook, and returns the points lost.
// Emits "damaged", and kills at zero. Pointers to components do not survive this.
float mst_health_damage(mst_sim *sim, mst_entity target, mst_blow blow);

// Returns the points restored.
float mst_health_heal(mst_sim *sim, mst_entity entity, float amount);

// Emits "died" and removes it, even if it is absent or has no health. `killer` may be zero.
void mst_health_kill(mst_sim *sim, mst_entity entity, mst_entity killer);

// Reads "damage_types" from game.json.
void mst_health_install(mst_sim *sim, mst_problems *problems);
