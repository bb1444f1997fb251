// Finds a body's neighbours. Each tick, the bodies that are awake, and the sleepers near them, are counting-sorted
// by shelf (a layer and a band of sizes), row and column. Neighbours then lie in a few runs of dense arrays.
#pragma once

#include "world/nav/crowd.h"

enum {
    MST_SIZE_BANDS = 3,
    MST_SHELVES = MST_BODY_LAYERS * MST_SIZE_BANDS,
    MST_WIDEST_LANES = 16,
    MST_TILES_A_SIDE = 256,
};

// All that sorting reads of a body.
typedef struct mst_crowd_place {
    mst_vec2 position;
    float radius;
    uint16_t reach; // whole metres from its centre to the furthest edge that it looks at; zero while it sleeps
    uint16_t shelf;
} mst_crowd_place;

// Rows and columns wrap round, so the table's size follows the number of bodies and not the size of the map.
typedef struct mst_crowd_shelf {
    int count;
    float largest_radius;
    int first_bucket;
    int column_bits, row_bits;
    float columns_per_metre, rows_per_metre;
} mst_crowd_shelf;

enum {
    MST_BADGE_STANCE = 0x3,
    MST_BADGE_SIDLING = 0x3, // in place of the stance; it shares its low bit with walking
    MST_BADGE_TEAM = 0x3fc,
    MST_BADGE_TEAM_SHIFT = 2,
    MST_BADGE_PARTY_SHIFT = 10,
};

// What neighbours see of a body. It fills one AVX register.
typedef struct mst_crowd_figure {
    mst_vec2 position;
    mst_vec2 velocity;
    mst_vec2 way; // a walker's facing, or zero
    float radius;
    int32_t badge;
} mst_crowd_figure;

typedef struct mst_crowd_index {
    mst_crowd_shelf shelves[MST_SHELVES];
    MST_ARRAY(int32_t) order;   // the body in each slot
    MST_ARRAY(int32_t) starts;  // the first slot of each bucket
    MST_ARRAY(int32_t) listed;  // the bodies to sort
    MST_ARRAY(int32_t) buckets; // of each of those

    // For each slot, and readable for twice MST_WIDEST_LANES past the last.
    mst_crowd_figure *figures;
    float *x, *z, *radius;
    int slot_capacity;

    uint8_t tiles[MST_TILES_A_SIDE * MST_TILES_A_SIDE]; // where sleepers may be disturbed
} mst_crowd_index;

static inline int mst_crowd_shelf_of(const mst_body *body) {
    const float band_radius[MST_SIZE_BANDS - 1] = {0.8f, 2.4f};
    return body->layer * MST_SIZE_BANDS + (body->radius > band_radius[0]) + (body->radius > band_radius[1]);
}

// Fills `order`, and makes room in the slots for the caller to fill.
void mst_crowd_index_sort(mst_crowd_index *index, const mst_crowd_place *places, int count);
void mst_crowd_index_free(mst_crowd_index *index);

static inline int mst_shelf_row_start(const mst_crowd_shelf *shelf, int row) {
    return shelf->first_bucket + ((row & ((1 << shelf->row_bits) - 1)) << shelf->column_bits);
}
