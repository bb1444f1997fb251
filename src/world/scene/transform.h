// Where an entity is. With a parent, its transform is relative to the parent's.
#pragma once

#include "core/ecs/ecs.h"

// Far past any map, and small enough that a position in cells fits an int.
#define MST_MAX_COORDINATE 1e6f

typedef struct mst_transform {
    mst_vec3 position;
    mst_vec3 rotation; // degrees about Z, then X, then Y; with none, an entity faces +Z
    mst_vec3 scale;
} mst_transform;

extern const mst_schema mst_transform_schema;

// The entity's transform in the world. An ancestor without a transform only groups its children.
// A parent's uneven scale stretches a child along the child's own axes, since a transform cannot shear.
mst_transform mst_world_transform(const mst_ecs *ecs, const mst_pool *transforms, mst_entity entity);

// A child's transform in its parent's own parent's space.
mst_transform mst_transform_combine(const mst_transform *parent, const mst_transform *child);

// The rotation that takes +X and +Z to these unit vectors.
mst_vec3 mst_rotation_from_axes(mst_vec3 right, mst_vec3 forward);

// A point given in a transform's own space, in its parent's.
mst_vec3 mst_transform_apply(const mst_transform *transform, mst_vec3 point);

// Yaw is rotation.y, in degrees.
static inline float mst_yaw_of(mst_vec2 direction) {
    return mst_atan2(direction.x, direction.z) / MST_RADIANS_PER_DEGREE;
}

static inline mst_vec2 mst_yaw_direction(float yaw) {
    return (mst_vec2){mst_sin(yaw * MST_RADIANS_PER_DEGREE), mst_cos(yaw * MST_RADIANS_PER_DEGREE)};
}

// The shortest turn from one angle to another, from -180 to 180 degrees.
static inline float mst_turn_between(float from, float to) {
    return to - from - 360.0f * (float)mst_floor((to - from) / 360.0f + 0.5f);
}
