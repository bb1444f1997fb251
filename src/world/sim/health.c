#include "world/sim/health.h"

#include "world/sim/entities.h"
#include "world/sim/totals.h"

#define MOST_POINTS 1e9f

// Defence never takes a blow below this part of itself.
static const float least_part_through_defence = 0.1f;

static const mst_field health_fields[] = {
    {MST_FIELD(mst_health, most, FLOAT), .low = 1, .high = MOST_POINTS, .initial = 100},
    {MST_FIELD(mst_health, regeneration, FLOAT), .low = -MOST_POINTS, .high = MOST_POINTS},
    {MST_FIELD(mst_health, armour, SYMBOL), .refers_to = "armour class"},
    {MST_FIELD(mst_health, defence, FLOAT), .low = -MOST_POINTS, .high = MOST_POINTS},
    {MST_FIELD(mst_health, left, FLOAT), .low = 0, .high = MOST_POINTS, .state = true},
    {MST_FIELD(mst_health, full, FLOAT), .low = 0, .high = MOST_POINTS, .state = true},
    {MST_FIELD(mst_health, attacker, ENTITY), .state = true},
    {MST_FIELD(mst_health, quiet_tick, INT), .state = true},
};

const mst_schema mst_health_schema = {MST_SCHEMA("health", mst_health, health_fields), .shorthand = "most"};

typedef struct factor {
    mst_symbol armour;
    float times;
} factor;

typedef struct damage_type {
    mst_symbol name;
    MST_ARRAY(factor) against;
} damage_type;

typedef struct damage_table {
    MST_ARRAY(damage_type) damage_types;
} damage_table;

static const mst_field factor_fields[] = {
    {MST_FIELD(factor, armour, SYMBOL)},
    {MST_FIELD(factor, times, FLOAT), .low = 0, .high = 1e6f, .initial = 1},
};
static const mst_schema factor_schema = {MST_SCHEMA("factor", factor, factor_fields)};

static const mst_field damage_type_fields[] = {
    {MST_FIELD(damage_type, name, SYMBOL)},
    {MST_FIELD(damage_type, against, LIST), .item = &factor_schema, .keyed = true},
};
static const mst_schema damage_type_schema = {MST_SCHEMA("damage type", damage_type, damage_type_fields)};

static const mst_field table_fields[] = {
    {MST_FIELD(damage_table, damage_types, LIST), .item = &damage_type_schema, .keyed = true},
};
static const mst_schema table_schema = {MST_SCHEMA("damage types", damage_table, table_fields)};

typedef struct mst_healths {
    mst_sim *sim;
    mst_pool *pool;
    damage_table table;
    mst_symbol damaged, died;
} mst_healths;

static float points_left(const mst_health *health) {
    if (health->full == health->most) {
        return health->left;
    }
    return health->full > 0.0f ? mst_minf(health->left / health->full, 1.0f) * health->most : health->most;
}

static mst_health *bring_up_to_date(mst_health *health) {
    if (health) {
        health->left = points_left(health);
        health->full = health->most;
    }
    return health;
}

mst_health *mst_health_of(const mst_sim *sim, mst_entity entity) {
    return bring_up_to_date(mst_pool_get(sim->healths->pool, entity));
}

// Views call this between ticks, so it must write nothing.
float mst_health_fraction(const mst_sim *sim, mst_entity entity) {
    const mst_health *health = mst_pool_get(sim->healths->pool, entity);
    return health ? points_left(health) / health->most : -1.0f;
}

float mst_health_factor(const mst_sim *sim, mst_symbol kind, mst_symbol armour) {
    const damage_table *table = &sim->healths->table;
    for (int i = 0; kind && i < table->damage_types.count; i++) {
        const damage_type *type = &table->damage_types.items[i];
        for (int index = 0; type->name == kind && index < type->against.count; index++) {
            if (type->against.items[index].armour == armour) {
                return type->against.items[index].times;
            }
        }
    }
    return 1.0f;
}

static mst_health *health_if_alive(const mst_sim *sim, mst_entity entity) {
    const mst_identity *identity = mst_entity_identity(sim, entity);
    return identity && !identity->removed ? mst_health_of(sim, entity) : NULL;
}

static void kill_for(mst_sim *sim, mst_entity entity, mst_entity killer, int killers_owner) {
    const mst_identity *identity = mst_entity_identity(sim, entity);
    if (!identity || identity->removed || mst_pool_get(sim->player_records, entity)) {
        return;
    }
    mst_health *health = mst_health_of(sim, entity);
    if (health) {
        health->left = 0.0f;
    }
    mst_totals_add_death(sim, entity, killers_owner);
    mst_sim_emit(sim, (mst_event){sim->healths->died, entity, .other = killer});
    mst_entity_remove(sim, entity);
}

float mst_health_damage(mst_sim *sim, mst_entity target, mst_blow blow) {
    mst_health *health = health_if_alive(sim, target);
    if (!health) {
        return 0.0f;
    }
    float amount = mst_clampf(blow.amount, 0.0f, MOST_POINTS) * mst_health_factor(sim, blow.kind, health->armour);
    if (amount > 0.0f) {
        amount = mst_maxf(amount - health->defence, amount * least_part_through_defence);
    }
    if (sim->hooks.damage) {
        amount = sim->hooks.damage(sim->hooks.context, target, blow.attacker, blow.kind, amount);
        health = health_if_alive(sim, target);
    }
    if (!health || !(amount > 0.0f)) {
        return 0.0f;
    }
    amount = mst_minf(amount, health->left);
    health->left -= amount;
    health->attacker = blow.attacker;
    mst_sim_emit(
        sim, (mst_event){sim->healths->damaged, target, .other = blow.attacker, .detail = blow.kind, .amount = amount});
    if (health->left <= 0.0f) {
        kill_for(sim, target, blow.attacker, blow.owner ? blow.owner : mst_entity_owner(sim, blow.attacker));
    }
    return amount;
}

float mst_health_heal(mst_sim *sim, mst_entity entity, float amount) {
    mst_health *health = health_if_alive(sim, entity);
    if (!health) {
        return 0.0f;
    }
    float before = health->left;
    health->left = mst_minf(before + mst_maxf(amount, 0.0f), health->most);
    return health->left - before;
}

void mst_health_kill(mst_sim *sim, mst_entity entity, mst_entity killer) {
    kill_for(sim, entity, killer, mst_entity_owner(sim, killer));
}

static void step(void *context) {
    mst_healths *self = context;
    for (int i = 0; i < self->pool->count; i++) {
        mst_health *health = bring_up_to_date(mst_pool_at(self->pool, i));
        mst_entity entity = self->pool->entities[i];
        const mst_identity *identity = health->regeneration != 0.0f ? mst_entity_identity(self->sim, entity) : NULL;
        if (identity && !identity->unfinished && !identity->removed) {
            health->left = mst_clampf(health->left + health->regeneration * MST_TICK_SECONDS, 0.0f, health->most);
        }
        if (health->left <= 0.0f) {
            mst_health_kill(self->sim, entity, 0);
        }
    }
}

static void attach(void *context, mst_entity entity) {
    bring_up_to_date(mst_pool_get(((mst_healths *)context)->pool, entity));
}

static void destroy(void *context) {
    mst_record_free(&table_schema, &((mst_healths *)context)->table);
    mst_free(context);
}

static void read_table(mst_healths *self, mst_problems *problems) {
    mst_sim *sim = self->sim;
    mst_record_reader reader = mst_sim_reader(sim, problems);
    mst_json json = mst_json_member(&sim->game->root, "damage_types");
    mst_error error;
    bool is_read = mst_field_from_json(&reader, &table_fields[0], &self->table.damage_types, &json, &error);
    mst_problems_check(problems, is_read, &error);

    mst_symbol_list kinds = {0};
    mst_symbol_list classes = {0};
    for (int i = 0; i < self->table.damage_types.count; i++) {
        const damage_type *type = &self->table.damage_types.items[i];
        mst_array_push(&kinds, mst_symbol_text(type->name));
        for (int index = 0; index < type->against.count; index++) {
            mst_array_push(&classes, mst_symbol_text(type->against.items[index].armour));
        }
    }
    *mst_sim_vocabulary(sim, "damage type") = kinds;
    *mst_sim_vocabulary(sim, "armour class") = classes;
}

void mst_health_install(mst_sim *sim, mst_problems *problems) {
    mst_healths *self = MST_NEW(mst_healths);
    *self = (mst_healths){
        .sim = sim,
        .pool = mst_ecs_register(sim->ecs, &mst_health_schema),
        .damaged = mst_sim_symbol(sim, "damaged"),
        .died = mst_sim_symbol(sim, "died"),
    };
    sim->healths = self;
    read_table(self, problems);
    mst_sim_add_system(sim, &(mst_system){"health", self, .step = step, .attach = attach, .destroy = destroy});
}
