// A tick sorts the bodies, copies what neighbours need into dense arrays, and steers each body in sorted order.
#include "world/nav/crowd.h"

#include "core/base/hash.h"
#include "world/nav/crowd_steer.h"

enum { BODIES_PER_BATCH = 512 };

struct mst_crowd {
    mst_crowd_def def;
    const mst_crowd_kernels *kernels;
    MST_ARRAY(mst_crowd_entry) entries;
    MST_ARRAY(mst_crowd_place) places;
    mst_crowd_index index;
    mst_squad *squads; // one for each worker
};

static const mst_crowd_kernels *choose_kernels(int most_lanes) {
    if (most_lanes == 0 && mst_crowd_avx512_kernels()) {
        return mst_crowd_avx512_kernels();
    }
    return most_lanes != 1 && mst_crowd_avx2_kernels() ? mst_crowd_avx2_kernels() : mst_crowd_scalar_kernels();
}

mst_crowd *mst_crowd_create(const mst_crowd_def *def) {
    mst_crowd *crowd = MST_NEW(mst_crowd);
    crowd->def = *def;
    crowd->kernels = choose_kernels(def->most_lanes);
    crowd->squads = MST_NEW_ARRAY(mst_squad, mst_workers_count(def->workers));
    return crowd;
}

void mst_crowd_destroy(mst_crowd *crowd) {
    if (!crowd) {
        return;
    }
    mst_crowd_index_free(&crowd->index);
    mst_array_free(&crowd->entries);
    mst_array_free(&crowd->places);
    mst_free(crowd->squads);
    mst_free(crowd);
}

void mst_crowd_begin(mst_crowd *crowd, int body_count) {
    mst_array_resize(&crowd->entries, body_count);
    mst_array_resize(&crowd->places, body_count);
}

mst_gait *mst_crowd_gait(mst_crowd *crowd, int index) {
    return &crowd->entries.items[index].gait;
}

void mst_crowd_enter(mst_crowd *crowd, int index, mst_body *body) {
    mst_crowd_entry *entry = &crowd->entries.items[index];
    int reach = 0;
    entry->body = body;
    if (body->awake) {
        reach = (int)(body->radius + mst_crowd_sight(body, &entry->gait)) + 1;
    }
    crowd->places.items[index] =
        (mst_crowd_place){body->position, body->radius, (uint16_t)reach, (uint16_t)mst_crowd_shelf_of(body)};
}

// Bodies on the very same spot would push each other nowhere, so each is seen a hair away from where it is.
static mst_vec2 blur_of(int index) {
    const float metres = 1e-3f / INT16_MAX;
    uint64_t bits = mst_hash_u64((uint64_t)index + 1);
    return (mst_vec2){(float)((int)(bits & UINT16_MAX) - INT16_MAX) * metres,
                      (float)((int)(bits >> 48) - INT16_MAX) * metres};
}

static void draw_figures(void *context, int begin, int end, int worker) {
    (void)worker;
    const mst_crowd *crowd = context;
    const mst_crowd_index *index = &crowd->index;
    for (int slot = begin; slot < end; slot++) {
        int number = index->order.items[slot];
        mst_crowd_prefetch(crowd->entries.items, index->order.items, slot, index->order.count);
        const mst_crowd_entry *entry = &crowd->entries.items[number];
        const mst_body *body = entry->body;
        mst_vec2 position = mst_vec2_add(body->position, blur_of(number));
        index->x[slot] = position.x;
        index->z[slot] = position.z;
        index->radius[slot] = body->radius;
        index->figures[slot] = (mst_crowd_figure){
            .position = position,
            .velocity = body->velocity,
            .way = body->stance == MST_STANCE_WALKING ? body->facing : (mst_vec2){0},
            .radius = body->radius,
            .badge = body->party << MST_BADGE_PARTY_SHIFT | body->team << MST_BADGE_TEAM_SHIFT |
                     (body->sidles && body->stance == MST_STANCE_WALKING ? MST_BADGE_SIDLING : body->stance),
        };
    }
}

static void steer_bodies(void *context, int begin, int end, int worker) {
    const mst_crowd *crowd = context;
    mst_crowd_steer(&(mst_crowd_scene){&crowd->index, crowd->entries.items, crowd->kernels, crowd->def.tick_seconds},
                    &crowd->squads[worker], begin, end);
}

void mst_crowd_solve(mst_crowd *crowd) {
    mst_crowd_index_sort(&crowd->index, crowd->places.items, crowd->places.count);
    mst_workers_run(crowd->def.workers, crowd->index.order.count, BODIES_PER_BATCH, draw_figures, crowd);
    mst_workers_run(crowd->def.workers, crowd->index.order.count, BODIES_PER_BATCH, steer_bodies, crowd);
}
