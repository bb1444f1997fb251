#include "client/geom/instance_bvh.h"

static const float rebuild_at_area_ratio = 1.5f;

// mst_box_transform, four lanes wide: this is half of an update's time.
static mst_bvh_box world_box(const mst_ray_target *target) {
    mst_bvh_box box = {target->transform.col[3], target->transform.col[3]};
    for (int axis = 0; axis < 3; axis++) {
        vec4s one_end = glms_vec4_scale(target->transform.col[axis], target->box.min.raw[axis]);
        vec4s other_end = glms_vec4_scale(target->transform.col[axis], target->box.max.raw[axis]);
        box.min = glms_vec4_add(box.min, glms_vec4_minv(one_end, other_end));
        box.max = glms_vec4_add(box.max, glms_vec4_maxv(one_end, other_end));
    }
    return box;
}

void mst_instance_bvh_update(mst_instance_bvh *instances, const mst_ray_target *targets, int count) {
    bool can_refit = count == instances->boxes.count;
    instances->targets = targets;
    mst_array_resize(&instances->boxes, count);
    for (int index = 0; index < count; index++) {
        vec4s place = targets[index].transform.col[3];
        instances->boxes.items[index] =
            mst_box_is_empty(targets[index].box) ? (mst_bvh_box){place, place} : world_box(&targets[index]);
    }
    if (can_refit) {
        mst_bvh_refit(&instances->bvh, instances->boxes.items);
    }
    if (!can_refit || instances->bvh.area > rebuild_at_area_ratio * instances->built_area) {
        mst_bvh_build(&instances->bvh, instances->boxes.items, count, 1);
        instances->built_area = instances->bvh.area;
    }
}

void mst_instance_bvh_free(mst_instance_bvh *instances) {
    mst_array_free(&instances->boxes);
    mst_bvh_free(&instances->bvh);
}

// Distances along the two rays agree. A ray meets few of the targets that move, so inverses are not kept.
static bool to_local_ray(const mat4s *transform, mst_ray ray, mst_ray *local) {
    vec3s offset = glms_vec3_sub(ray.origin, glms_vec3(transform->col[3]));
    vec3s rows[3];
    for (int axis = 0; axis < 3; axis++) {
        rows[axis] =
            glms_vec3_cross(glms_vec3(transform->col[(axis + 1) % 3]), glms_vec3(transform->col[(axis + 2) % 3]));
    }
    float scale = 1.0f / glms_vec3_dot(rows[0], glms_vec3(transform->col[0]));
    for (int axis = 0; axis < 3; axis++) {
        local->origin.raw[axis] = glms_vec3_dot(rows[axis], offset) * scale;
        local->direction.raw[axis] = glms_vec3_dot(rows[axis], ray.direction) * scale;
    }
    return isfinite(scale);
}

// Changes `hit` if the target is nearer.
static void try_target(const mst_instance_bvh *instances, int index, mst_ray ray, mst_ray_mode mode, mst_ray_hit *hit) {
    const mst_ray_target *target = &instances->targets[index];
    mst_ray local;
    if (!to_local_ray(&target->transform, ray, &local)) {
        return;
    }
    float distance = hit->distance;
    if (target->mesh && mode == MST_RAY_TRIANGLES) {
        int triangle = mst_mesh_bvh_raycast(target->mesh, local, &distance);
        if (triangle >= 0) {
            *hit = (mst_ray_hit){index, triangle, distance};
        }
    } else if (mst_box_raycast(target->box, local, &distance) && distance < hit->distance) {
        *hit = (mst_ray_hit){index, -1, distance};
    }
}

bool mst_instance_bvh_raycast(const mst_instance_bvh *instances, mst_ray ray, float reach, mst_ray_mode mode,
                              mst_ray_hit *hit) {
    const mst_bvh *bvh = &instances->bvh;
    *hit = (mst_ray_hit){.target = -1, .triangle = -1, .distance = reach};
    mst_bvh_walk walk;
    mst_bvh_walk_start(&walk, bvh, ray);
    for (int leaf = mst_bvh_walk_next(&walk, reach); leaf >= 0; leaf = mst_bvh_walk_next(&walk, hit->distance)) {
        try_target(instances, bvh->order.items[bvh->leaves.items[leaf].first], ray, mode, hit);
    }
    return hit->target >= 0;
}

void mst_instance_bvh_visit(const mst_instance_bvh *instances, mst_ray ray, float reach,
                            bool (*visit)(void *context, int target), void *context) {
    const mst_bvh *bvh = &instances->bvh;
    mst_bvh_walk walk;
    mst_bvh_walk_start(&walk, bvh, ray);
    for (int leaf = mst_bvh_walk_next(&walk, reach); leaf >= 0; leaf = mst_bvh_walk_next(&walk, reach)) {
        mst_ray_hit hit = {.target = -1, .distance = reach};
        try_target(instances, bvh->order.items[bvh->leaves.items[leaf].first], ray, MST_RAY_TRIANGLES, &hit);
        if (hit.target >= 0 && !visit(context, hit.target)) {
            return;
        }
    }
}
