#include "client/stage/occlusion.h"

#include "client/geom/placement.h"

// Above the ground, so that neither end is hidden by the slope that it stands on.
static const float clearance = 2.0f;
static const float least_height = 0.5f;

static bool has_size(const mst_occluder *occluder) {
    return occluder->size.x > 0.0f || occluder->size.y > 0.0f || occluder->size.z > 0.0f;
}

// False while its model is loading, and if it has nothing to take a shape from.
static bool shape_of(const mst_stage *stage, const mst_view_occluder *seen, mst_ray_target *target) {
    const mst_view_entity *entity = mst_view_find(&stage->entities, seen->entity);
    const mst_occluder *occluder = &seen->occluder;
    if (!entity) {
        return false;
    }
    if (!occluder->mesh && !has_size(occluder)) {
        int index = (int)(entity - stage->entities.items);
        const mst_figure *figure = index < stage->cast.count ? stage->cast.figures[index] : NULL;
        if (figure) {
            *target = (mst_ray_target){stage->cast.instances[index].transform, .box = figure->model->bounds};
        }
        return figure != NULL;
    }
    target->transform = mst_placement_matrix(&(mst_placement){
        mst_to_glm(entity->transform.position), mst_to_glm(entity->transform.rotation), mst_to_glm(seen->scale)});
    if (occluder->mesh) {
        const mst_figure *figure = mst_library_get(stage->library, occluder->mesh);
        target->box = figure->model ? figure->model->bounds : (mst_box){0};
        target->mesh = figure->triangles;
        return figure->model && !figure->is_placeholder;
    }
    vec3s half = glms_vec3_scale(mst_to_glm(occluder->size), 0.5f);
    target->box =
        (mst_box){glms_vec3_sub(mst_to_glm(occluder->centre), half), glms_vec3_add(mst_to_glm(occluder->centre), half)};
    return true;
}

void mst_occlusion_update(mst_occlusion *occlusion, const mst_stage *stage) {
    const mst_view_acoustics *acoustics = &stage->view->acoustics;
    occlusion->terrain = stage->view->terrain;
    occlusion->targets.count = 0;
    occlusion->occluders.count = 0;
    for (int i = 0; i < acoustics->occluders.count; i++) {
        const mst_view_occluder *seen = &acoustics->occluders.items[i];
        mst_ray_target target = {0};
        if (shape_of(stage, seen, &target)) {
            mst_array_push(&occlusion->targets, target);
            mst_array_push(&occlusion->occluders, (mst_occluding){seen->entity, seen->occluder.strength});
        }
    }
    mst_instance_bvh_update(&occlusion->bvh, occlusion->targets.items, occlusion->targets.count);
}

void mst_occlusion_free(mst_occlusion *occlusion) {
    mst_array_free(&occlusion->targets);
    mst_array_free(&occlusion->occluders);
    mst_instance_bvh_free(&occlusion->bvh);
}

typedef struct passage {
    const mst_occlusion *occlusion;
    mst_entity source, listener;
    float left; // the share that still gets through
} passage;

static bool pass_through(void *context, int target) {
    passage *self = context;
    const mst_occluding *occluder = &self->occlusion->occluders.items[target];
    if (occluder->entity != self->source && occluder->entity != self->listener) {
        self->left *= 1.0f - occluder->strength;
    }
    return self->left > 0.0f;
}

static mst_vec3 lifted(const mst_map *terrain, mst_vec3 point, float height) {
    float ground = terrain ? mst_map_height_at(terrain, mst_vec3_on_ground(point)) : 0.0f;
    return (mst_vec3){point.x, terrain || point.y >= 0.0f ? mst_maxf(point.y, ground + height) : point.y, point.z};
}

float mst_occlusion_between(const mst_occlusion *occlusion, mst_sound_end source, mst_sound_end listener) {
    const mst_map *terrain = occlusion->terrain;
    passage self = {occlusion, source.entity, listener.entity, 1.0f};
    if (occlusion->targets.count > 0) {
        mst_vec3 from = lifted(terrain, source.position, least_height);
        mst_vec3 way = mst_vec3_subtract(lifted(terrain, listener.position, least_height), from);
        mst_instance_bvh_visit(&occlusion->bvh, (mst_ray){mst_to_glm(from), mst_to_glm(way)}, 1.0f, pass_through,
                               &self);
    }
    if (terrain && self.left > 0.0f) {
        mst_vec3 from = lifted(terrain, source.position, clearance);
        mst_vec3 way = mst_vec3_subtract(lifted(terrain, listener.position, clearance), from);
        float distance;
        self.left = mst_map_cast_ray(terrain, from, way, 1.0f, &distance) ? 0.0f : self.left;
    }
    return 1.0f - self.left;
}
