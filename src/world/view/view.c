#include "world/view/view.h"

mst_view *mst_view_create(void) {
    mst_view *view = MST_NEW(mst_view);
    atomic_init(&view->references, 1);
    return view;
}

const mst_view *mst_view_retain(const mst_view *view) {
    atomic_fetch_add(&((mst_view *)view)->references, 1);
    return view;
}

void mst_view_release(const mst_view *view) {
    mst_view *owned = (mst_view *)view;
    if (owned && atomic_fetch_sub(&owned->references, 1) == 1) {
        mst_map_destroy(owned->terrain);
        mst_array_free(&owned->economy.stock);
        mst_fog_free(&owned->fog);
        mst_array_free(&owned->entities);
        mst_array_free(&owned->acoustics.sources);
        mst_array_free(&owned->acoustics.occluders);
        mst_array_free(&owned->overlay_lines);
        json_decref(owned->rules);
        json_decref(owned->details);
        mst_free(owned);
    }
}

static float blend_angle(float from, float to, float fraction) {
    return from == to ? to : to - mst_turn_between(from, to) * (1.0f - fraction);
}

static void blend(const mst_view_entity *from, float fraction, mst_view_entity *entity) {
    const float longest_stride = 15.0f; // further in one tick is a teleport, which should not be seen to travel
    const mst_transform *old = &from->transform;
    mst_transform *now = &entity->transform;
    mst_vec3 stride = mst_vec3_subtract(now->position, old->position);
    if (mst_vec3_dot(stride, stride) > longest_stride * longest_stride) {
        return;
    }
    now->position = mst_vec3_lerp(old->position, now->position, fraction);
    now->rotation.x = blend_angle(old->rotation.x, now->rotation.x, fraction);
    now->rotation.y = blend_angle(old->rotation.y, now->rotation.y, fraction);
    now->rotation.z = blend_angle(old->rotation.z, now->rotation.z, fraction);
    now->scale = mst_vec3_lerp(old->scale, now->scale, fraction);
    entity->aim = blend_angle(from->aim, entity->aim, fraction);
    entity->speed = mst_lerp(from->speed, entity->speed, fraction);
    entity->built = mst_lerp(from->built, entity->built, fraction);
}

void mst_view_interpolate(const mst_view *from, const mst_view *to, float fraction, mst_view_entity_array *entities) {
    mst_array_resize(entities, to->entities.count);
    int old = 0;
    for (int i = 0; i < to->entities.count; i++) {
        mst_view_entity *entity = &entities->items[i];
        *entity = to->entities.items[i];
        while (old < from->entities.count && from->entities.items[old].id < entity->id) {
            old++;
        }
        if (old < from->entities.count && from->entities.items[old].id == entity->id) {
            blend(&from->entities.items[old], fraction, entity);
        }
    }
}

const mst_view_entity *mst_view_find(const mst_view_entity_array *entities, mst_entity id) {
    int low = 0;
    int high = entities->count;
    while (low < high) {
        int middle = low + (high - low) / 2;
        if (entities->items[middle].id < id) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low < entities->count && entities->items[low].id == id ? &entities->items[low] : NULL;
}
