// The C API: a program's own components and systems, and what those may do.
#include "play/api/api.h"

#include "world/scene/reserved.h"
#include "world/sim/entities.h"
#include "world/sim/health.h"
#include "world/sim/players.h"
#include "world/sim/stock.h"

#include <math.h>

enum { LARGEST_RECORD = 65536 };

static const mst_field_type field_types[] = {
    [MUSTER_FIELD_BOOL] = MST_FIELD_BOOL,   [MUSTER_FIELD_INT] = MST_FIELD_INT,
    [MUSTER_FIELD_FLOAT] = MST_FIELD_FLOAT, [MUSTER_FIELD_POINT] = MST_FIELD_VEC2,
    [MUSTER_FIELD_VECTOR] = MST_FIELD_VEC3, [MUSTER_FIELD_ENTITY] = MST_FIELD_ENTITY,
};

static bool make_field(const muster_field *given, const mst_schema *schema, mst_field *field, mst_error *error) {
    if (!given->name || mst_schema_find(schema, given->name) || (unsigned)given->type >= MST_COUNT_OF(field_types)) {
        return mst_fail(error, "field %d needs a type, and a name unlike the others", schema->field_count);
    }
    *field = (mst_field){given->name, field_types[given->type], (int)given->offset, given->low,
                         given->high, .initial = given->initial};
    if (given->offset > LARGEST_RECORD || field->offset + mst_field_size(field) > schema->size) {
        return mst_fail(error, "%s lies outside the struct", given->name);
    }
    return (given->initial >= mst_field_low(field) && given->initial <= mst_field_high(field)) ||
           mst_fail(error, "the initial value of %s is outside its range", given->name);
}

static bool add_component(muster_match *match, const muster_component_def *def, mst_error *error) {
    if (!def->name || def->size == 0 || def->size > LARGEST_RECORD || def->field_count < 0) {
        return mst_fail(error, "needs a name, and a size of 1 to %d bytes", LARGEST_RECORD);
    }
    if (!mst_name_is_unreserved(def->name, error)) {
        return false;
    }
    if (mst_ecs_find_pool(match->sim->ecs, def->name)) {
        return mst_fail(error, "there is a component of that name already");
    }
    mst_schema *schema = MST_ARENA_ARRAY(&match->schemas, mst_schema, 1);
    mst_field *fields = MST_ARENA_ARRAY(&match->schemas, mst_field, def->field_count + 1);
    *schema = (mst_schema){def->name, (int)def->size, .fields = fields};
    for (; schema->field_count < def->field_count; schema->field_count++) {
        if (!make_field(&def->fields[schema->field_count], schema, &fields[schema->field_count], error)) {
            return false;
        }
    }
    mst_pool *pool = mst_ecs_register(match->sim->ecs, schema);
    mst_array_push(&match->pools, pool);
    return pool || mst_fail(error, "there may be at most %d components, with the engine's", MST_MAX_COMPONENTS);
}

static void step(void *self) {
    muster_match *match = self;
    match->is_stepping = true;
    for (int i = 0; i < match->def.system_count; i++) {
        match->def.systems[i].step(match, match->def.systems[i].context);
    }
    match->is_stepping = false;
}

static void destroy(void *self) {
    muster_match *match = self;
    mst_router_destroy(match->router);
    mst_array_free(&match->pools);
    mst_arena_free(&match->schemas);
    mst_free(match);
}

void mst_api_extend(void *def, mst_sim *sim, mst_problems *problems) {
    muster_match *match = MST_NEW(muster_match);
    match->def = *(const muster_match_def *)def;
    match->sim = sim;
    mst_sim_add_system(sim, &(mst_system){MST_API_SYSTEM, match, .step = step, .destroy = destroy});
    mst_error error;
    for (int i = 0; i < match->def.component_count; i++) {
        if (!add_component(match, &match->def.components[i], &error)) {
            mst_error_prefix(&error, "the native component \"%s\"", mst_symbol_text(match->def.components[i].name));
            mst_problems_add(problems, &error);
        }
    }
    for (int i = 0; i < match->def.system_count; i++) {
        if (!match->def.systems[i].step) {
            mst_error_set(&error, "the native system \"%s\" has no step", mst_symbol_text(match->def.systems[i].name));
            mst_problems_add(problems, &error);
        }
    }
}

static mst_pool *pool_of(const muster_match *match, int component) {
    return component >= 0 && component < match->pools.count ? match->pools.items[component] : NULL;
}

void *muster_get_component(const muster_match *match, int component, muster_entity entity) {
    return pool_of(match, component) ? mst_pool_get(pool_of(match, component), entity) : NULL;
}

muster_entity muster_next_with(const muster_match *match, int component, muster_entity after) {
    const mst_pool *pool = pool_of(match, component);
    do {
        after = pool ? mst_pool_next_id(pool, after) : 0;
    } while (after && !mst_entity_is_present(match->sim, after));
    return after;
}

static bool may_touch(const muster_match *match, muster_entity entity) {
    return match->is_stepping && mst_entity_is_present(match->sim, entity) &&
           mst_pool_get(match->sim->transforms, entity);
}

void *muster_add_component(muster_match *match, int component, muster_entity entity) {
    mst_pool *pool = pool_of(match, component);
    return pool && may_touch(match, entity) ? mst_ecs_add(match->sim->ecs, pool, entity) : NULL;
}

void muster_remove_component(muster_match *match, int component, muster_entity entity) {
    if (may_touch(match, entity) && muster_get_component(match, component, entity)) {
        mst_ecs_remove(match->sim->ecs, pool_of(match, component), entity);
    }
}

muster_entity muster_spawn(muster_match *match, const char *type, int owner, muster_point point, float yaw) {
    const mst_preset *preset = mst_sim_find_type(match->sim, type);
    if (!match->is_stepping || !preset || !mst_player_exists(match->sim, owner) || !isfinite(yaw)) {
        return 0;
    }
    return mst_entity_spawn(match->sim,
                            &(mst_spawn_def){preset, owner, mst_api_point(point), .yaw = fmodf(yaw, 360.0f)});
}

void muster_remove(muster_match *match, muster_entity entity) {
    if (may_touch(match, entity)) {
        mst_entity_remove(match->sim, entity);
    }
}

float muster_damage(muster_match *match, muster_entity target, muster_entity attacker, float amount) {
    if (!may_touch(match, target) || !isfinite(amount) || amount <= 0.0f) {
        return 0.0f;
    }
    return mst_health_damage(match->sim, target,
                             (mst_blow){attacker, NULL, amount, mst_entity_owner(match->sim, attacker)});
}

float muster_add_stock(muster_match *match, int player, const char *resource, float amount) {
    mst_record_reader reader = mst_sim_reader(match->sim, &(mst_problems){0});
    mst_error unknown;
    if (!match->is_stepping || !mst_player_exists(match->sim, player) || !isfinite(amount) ||
        !mst_check_reference(&reader, "resource", resource, &(mst_json){.file = ""}, &unknown)) {
        return 0.0f;
    }
    return mst_stock_add(match->sim, player, mst_sim_symbol(match->sim, resource), amount);
}

float muster_random(muster_match *match) {
    return match->is_stepping ? mst_random_fraction(&match->sim->random) : 0.0f;
}
