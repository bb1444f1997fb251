#include "world/sim/weapons.h"

#include "core/base/decimal.h"
#include "world/sim/entities.h"

const char *const mst_shot_kind_names[] = {"instant", "ballistic", "homing", NULL};

static const char *const target_names[] = {"ground", "water", "air", NULL};

static const mst_field weapon_fields[] = {
    {MST_FIELD(mst_weapon, name, SYMBOL)},
    {MST_FIELD(mst_weapon, range, FLOAT), .low = 0.1f, .high = MST_MOST_WEAPON_RANGE, .initial = 0.5},
    {MST_FIELD(mst_weapon, least_range, FLOAT), .low = 0, .high = MST_MOST_WEAPON_RANGE},
    {MST_FIELD(mst_weapon, targets, FLAGS), .choices = target_names, .initial = MST_TARGETS_GROUND | MST_TARGETS_WATER},
    {MST_FIELD(mst_weapon, reload, FLOAT), .low = MST_TICK_SECONDS, .high = 3600, .initial = 1},
    {MST_FIELD(mst_weapon, wind_up, FLOAT), .low = 0, .high = 3600},
    {MST_FIELD(mst_weapon, arc, FLOAT), .low = 0, .high = 360},
    {MST_FIELD(mst_weapon, facing, FLOAT), .low = -360, .high = 360},
    {MST_FIELD(mst_weapon, turn_rate, FLOAT), .low = 0, .high = 100000, .initial = 360},
    {MST_FIELD(mst_weapon, fires_moving, BOOL)},
    {MST_FIELD(mst_weapon, shot, CHOICE), .choices = mst_shot_kind_names},
    {MST_FIELD(mst_weapon, speed, FLOAT), .low = 0.5f, .high = 2000, .initial = 20},
    {MST_FIELD(mst_weapon, muzzle, VEC3), .low = -100, .high = 100},
    {MST_FIELD(mst_weapon, damage, FLOAT), .low = 0, .high = MST_MOST_DAMAGE, .initial = 10},
    {MST_FIELD(mst_weapon, damage_type, SYMBOL), .refers_to = "damage type"},
    {MST_FIELD(mst_weapon, splash, FLOAT), .low = 0, .high = MST_MOST_WEAPON_RANGE},
    {MST_FIELD(mst_weapon, friendly_fire, BOOL)},
    {MST_FIELD(mst_weapon, modifiers, LIST), .item = &mst_modifier_schema},
    {MST_FIELD(mst_weapon, model, SYMBOL), .cosmetic = true, .refers_to = "model"},
};

static const mst_schema weapon_schema = {MST_SCHEMA("weapon", mst_weapon, weapon_fields)};

static const mst_field weapons_fields[] = {{MST_FIELD(mst_weapons, list, LIST), .item = &weapon_schema}};

const mst_schema mst_weapons_schema = {MST_SCHEMA("weapons", mst_weapons, weapons_fields)};

static const mst_field guard_fields[] = {
    {MST_FIELD(mst_guard, notice, FLOAT), .low = 0, .high = MST_MOST_WEAPON_RANGE, .initial = 8},
    {MST_FIELD(mst_guard, chase, FLOAT), .low = 0, .high = MST_MAX_COORDINATE, .initial = 14},
    {MST_FIELD(mst_guard, automatic, BOOL), .initial = 1},
};

const mst_schema mst_guard_schema = {MST_SCHEMA("guard", mst_guard, guard_fields), .shorthand = "automatic"};

static bool check_type(const mst_preset *type, const mst_weapons *weapons, mst_error *error) {
    if (weapons->list.count > MST_MOST_WEAPONS) {
        return mst_fail(error, "%s: %s.weapons: there are %d, and the most is %d", type->file, type->name,
                        weapons->list.count, MST_MOST_WEAPONS);
    }
    for (int i = 0; i < weapons->list.count; i++) {
        const mst_weapon *weapon = &weapons->list.items[i];
        if (weapon->least_range >= weapon->range) {
            return mst_fail(error,
                            "%s: %s.weapons[%d].least_range: %s is not below its range of %s, so it could never fire",
                            type->file, type->name, i, mst_decimal_of(weapon->least_range).text,
                            mst_decimal_of(weapon->range).text);
        }
    }
    return true;
}

void mst_weapons_check(const mst_sim *sim, const mst_pool *weapons, mst_problems *problems) {
    for (int i = 0; i < sim->types.count; i++) {
        const mst_weapons *armed = mst_preset_get(&sim->types.items[i], weapons);
        mst_error error;
        if (armed && !check_type(&sim->types.items[i], armed, &error)) {

            mst_problems_add(problems, &error);
        }
    }
}

uint32_t mst_target_layer(const mst_sim *sim, mst_entity entity) {
    const mst_mover *mover = mst_pool_get(sim->movers, entity);
    if (mover && mover->layer != MST_MOVER_LAYER_AUTO) {
        return (uint32_t)MST_TARGETS_GROUND << (mover->layer - MST_MOVER_LAYER_GROUND);
    }
    if (mover && mover->surfaces & MST_SURFACE_AIR) {
        return MST_TARGETS_AIR;
    }
    if (mover && !(mover->surfaces & MST_SURFACE_WATER)) {
        return MST_TARGETS_GROUND;
    }
    mst_vec2 place = mst_vec3_on_ground(mst_entity_position(sim, entity));
    bool floats = (mover && !(mover->surfaces & MST_SURFACE_LAND)) || mst_map_water_depth_at(sim->map, place) > 0.0f;
    return floats ? MST_TARGETS_WATER : MST_TARGETS_GROUND;
}
