#include "client/stage/picking.h"

// A floor or a bridge deck that is level with the ground is still in front of it.
static const float ground_allowance_metres = 0.02f;

static mst_ray_target target_of(const mst_model_instance *instance, const mst_figure *figure,
                                const mst_camera *camera) {
    mst_ray_target target = {instance->transform, figure->model->bounds, figure->triangles};
    if (figure->model->billboard) {
        target.transform = mst_camera_turn_to_face(camera, target.transform);
    }
    if (instance->unbuilt > 0.0f) {
        target.box.max.y = mst_lerp(target.box.max.y, target.box.min.y, instance->unbuilt);
        target.mesh = NULL;
    }
    return target;
}

// Whether the ray passes through a sphere that holds the model however it is turned. An army moves between picks, so
// leaving out the rest costs less than keeping a hierarchy of them all.
static bool may_meet(mst_ray ray, const mst_model_instance *instance, const mst_figure *figure) {
    const vec4s *axes = instance->transform.col;
    mst_box bounds = figure->model->bounds;
    float reach = glms_vec3_norm2(glms_vec3_maxv(glms_vec3_abs(bounds.min), glms_vec3_abs(bounds.max)));
    float stretch = glms_vec4_norm2(axes[0]) + glms_vec4_norm2(axes[1]) + glms_vec4_norm2(axes[2]);
    vec3s aside = glms_vec3_cross(glms_vec3_sub(glms_vec3(axes[3]), ray.origin), ray.direction);
    return glms_vec3_norm2(aside) <= reach * stretch;
}

static void gather_targets(mst_picker *picker, const mst_pick_def *def, mst_ray ray) {
    picker->targets.count = 0;
    picker->entities.count = 0;
    for (int index = 0; index < def->cast.count; index++) {
        const mst_model_instance *instance = &def->cast.instances[index];
        if (def->cast.figures[index] && instance->id != 0 && may_meet(ray, instance, def->cast.figures[index])) {
            mst_array_push(&picker->targets, target_of(instance, def->cast.figures[index], def->camera));
            mst_array_push(&picker->entities, instance->id);
        }
    }
    mst_instance_bvh_update(&picker->instances, picker->targets.items, picker->targets.count);
}

static bool meet_level(mst_ray ray, float height, vec3s *point) {
    float distance;
    if (!mst_plane_intersect_line((mst_plane){mst_xyz(0.0f, 1.0f, 0.0f), -height}, ray, &distance) || distance < 0.0f) {
        return false;
    }
    *point = mst_ray_at(ray, distance);
    return true;
}

// Returns how far along the ray an entity can be seen. Water hides nothing.
static float pick_ground(const mst_map *map, mst_ray ray, mst_pick *pick) {
    if (!map) {
        pick->has_ground = meet_level(ray, 0.0f, &pick->ground_point);
        return FLT_MAX;
    }
    float distance;
    pick->has_ground = mst_map_cast_ray(map, mst_from_glm(ray.origin), mst_from_glm(ray.direction), FLT_MAX, &distance);
    if (!pick->has_ground) {
        return FLT_MAX;
    }
    pick->ground_point = mst_ray_at(ray, distance);
    float water_level = mst_map_water_level_at(map, mst_vec3_on_ground(mst_from_glm(pick->ground_point)));
    if (water_level > pick->ground_point.y) {
        meet_level(ray, water_level, &pick->ground_point);
    }
    return distance + ground_allowance_metres;
}

mst_pick mst_picker_pick(mst_picker *picker, const mst_pick_def *def) {
    mst_pick pick = {0};
    mst_ray ray = mst_camera_ray(def->camera, def->screen);
    float reach = pick_ground(def->map, ray, &pick);
    gather_targets(picker, def, ray);
    mst_ray_hit hit;
    if (mst_instance_bvh_raycast(&picker->instances, ray, reach, def->mode, &hit)) {
        pick.entity = picker->entities.items[hit.target];
        pick.entity_point = mst_ray_at(ray, hit.distance);
    }
    return pick;
}

void mst_picker_free(mst_picker *picker) {
    mst_array_free(&picker->targets);
    mst_array_free(&picker->entities);
    mst_instance_bvh_free(&picker->instances);
}
