// Places of the simulation, as the client needs them.
#pragma once

#include "client/geom/placement.h"
#include "client/geom/vectors.h"
#include "world/map/map.h"
#include "world/scene/transform.h"

// On the ground or the water there; at a height of zero with no map.
static inline vec3s mst_surface_point(const mst_map *map, mst_vec2 point) {
    return mst_xyz(point.x, map ? mst_map_height_at(map, point) + mst_map_water_depth_at(map, point) : 0.0f, point.z);
}

static inline mat4s mst_transform_matrix(const mst_transform *transform) {
    return mst_placement_matrix(&(mst_placement){mst_to_glm(transform->position), mst_to_glm(transform->rotation),
                                                 mst_to_glm(transform->scale)});
}
