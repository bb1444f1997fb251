#include "world/scene/components.h"

#include "world/scene/acoustics.h"
#include "world/scene/cues.h"
#include "world/scene/emitter.h"

static const mst_field appearance_fields[] = {
    {MST_FIELD(mst_appearance, name, SYMBOL), .cosmetic = true, .refers_to = "model"},
    {MST_FIELD(mst_appearance, scale, VEC3), .low = 0.001f, .high = 10000, .initial = 1, .cosmetic = true},
    {MST_FIELD(mst_appearance, tint, VEC3), .low = 0, .high = 1, .initial = 1, .cosmetic = true},
};

static const mst_field label_fields[] = {{MST_FIELD(mst_label, text, SYMBOL)}};

static const mst_field start_fields[] = {
    {MST_FIELD(mst_start, player, INT), .low = 1, .high = MST_MAX_PLAYERS, .initial = 1},
};

static const mst_field region_fields[] = {
    {MST_FIELD(mst_region, radius, FLOAT), .low = 0, .high = MST_MAX_COORDINATE},
    {MST_FIELD(mst_region, size, VEC2), .low = 0, .high = MST_MAX_COORDINATE},
};

static const mst_field waypoints_fields[] = {{MST_FIELD(mst_waypoints, points, LIST), .item = &mst_vec2_schema}};

const mst_schema mst_appearance_schema = {MST_SCHEMA("model", mst_appearance, appearance_fields), .cosmetic = true,
                                          .shorthand = "name"};
const mst_schema mst_label_schema = {MST_SCHEMA("name", mst_label, label_fields)};
const mst_schema mst_start_schema = {MST_SCHEMA("start", mst_start, start_fields)};
const mst_schema mst_region_schema = {MST_SCHEMA("region", mst_region, region_fields)};
const mst_schema mst_waypoints_schema = {MST_SCHEMA("path", mst_waypoints, waypoints_fields)};
const mst_schema mst_group_schema = {.name = "group", .size = 1, .cosmetic = true};

void mst_scene_register(mst_ecs *ecs) {
    static const mst_schema *const schemas[] = {
        &mst_transform_schema, &mst_appearance_schema,   &mst_label_schema,          &mst_start_schema,
        &mst_region_schema,    &mst_waypoints_schema,    &mst_emitter_schema,        &mst_cues_schema,
        &mst_group_schema,     &mst_sound_source_schema, &mst_sound_listener_schema, &mst_occluder_schema,
    };
    for (int i = 0; i < MST_COUNT_OF(schemas); i++) {
        mst_ecs_register(ecs, schemas[i]);
    }
}

bool mst_region_contains(const mst_region *region, const mst_transform *transform, mst_vec2 point) {
    mst_vec2 offset = mst_vec2_subtract(point, mst_vec3_on_ground(transform->position));
    if (region->radius > 0.0f) {
        return mst_vec2_dot(offset, offset) <= region->radius * region->radius;
    }
    mst_vec2 forward = mst_yaw_direction(transform->rotation.y);
    return fabsf(mst_vec2_cross(offset, forward)) <= region->size.x / 2.0f &&
           fabsf(mst_vec2_dot(offset, forward)) <= region->size.z / 2.0f;
}
