#include "world/scene/transform.h"

enum { LARGEST_SCALE = 10000 };

static const mst_field transform_fields[] = {
    {MST_FIELD(mst_transform, position, VEC3), .low = -MST_MAX_COORDINATE, .high = MST_MAX_COORDINATE},
    {MST_FIELD(mst_transform, rotation, VEC3), .low = -36000, .high = 36000},
    {MST_FIELD(mst_transform, scale, VEC3), .low = -LARGEST_SCALE, .high = LARGEST_SCALE, .initial = 1},
};

const mst_schema mst_transform_schema = {MST_SCHEMA("transform", mst_transform, transform_fields)};

static void turn(float *first, float *second, float degrees) {
    mst_vec2 direction = mst_yaw_direction(degrees);
    float turned = *first * direction.z - *second * direction.x;
    *second = *first * direction.x + *second * direction.z;
    *first = turned;
}

static mst_vec3 rotate(mst_vec3 rotation, mst_vec3 vector) {
    turn(&vector.x, &vector.y, rotation.z);
    turn(&vector.y, &vector.z, rotation.x);
    turn(&vector.z, &vector.x, rotation.y);
    return vector;
}

mst_vec3 mst_transform_apply(const mst_transform *transform, mst_vec3 point) {
    return mst_vec3_add(transform->position, rotate(transform->rotation, mst_vec3_multiply(transform->scale, point)));
}

// Finds yaw and pitch from where forward points, undoes them, and reads the roll from what is left.
mst_vec3 mst_rotation_from_axes(mst_vec3 right, mst_vec3 forward) {
    float yaw = mst_yaw_of(mst_vec3_on_ground(forward));
    float pitch = mst_atan2(-forward.y, mst_vec2_length(mst_vec3_on_ground(forward))) / MST_RADIANS_PER_DEGREE;
    turn(&right.z, &right.x, -yaw);
    turn(&right.y, &right.z, -pitch);
    return (mst_vec3){pitch, yaw, mst_atan2(right.y, right.x) / MST_RADIANS_PER_DEGREE};
}

static mst_vec3 within(mst_vec3 vector, float limit) {
    return (mst_vec3){mst_clampf(vector.x, -limit, limit), mst_clampf(vector.y, -limit, limit),
                      mst_clampf(vector.z, -limit, limit)};
}

// Scales multiply down a line of ancestors, and would soon leave the ranges that the rest of a match relies on.
mst_transform mst_transform_combine(const mst_transform *parent, const mst_transform *child) {
    mst_vec3 right = rotate(parent->rotation, rotate(child->rotation, (mst_vec3){1, 0, 0}));
    mst_vec3 forward = rotate(parent->rotation, rotate(child->rotation, (mst_vec3){0, 0, 1}));
    return (mst_transform){
        .position = within(mst_transform_apply(parent, child->position), MST_MAX_COORDINATE),
        .rotation = mst_rotation_from_axes(right, forward),
        .scale = within(mst_vec3_multiply(parent->scale, child->scale), LARGEST_SCALE),
    };
}

mst_transform mst_world_transform(const mst_ecs *ecs, const mst_pool *transforms, mst_entity entity) {
    const mst_transform *own = mst_pool_get(transforms, entity);
    mst_transform world = own ? *own : (mst_transform){.scale = {1, 1, 1}};
    for (mst_entity above = mst_ecs_parent(ecs, entity); above; above = mst_ecs_parent(ecs, above)) {
        const mst_transform *parent = mst_pool_get(transforms, above);
        if (parent) {
            world = mst_transform_combine(parent, &world);
        }
    }
    return world;
}
