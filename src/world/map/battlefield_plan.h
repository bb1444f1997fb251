// Where a battlefield's clearings and ways lie. The plan holds the first player's share, in metres from the map's
// middle; the symmetries carry that to each other player's.
#pragma once

#include "world/map/battlefield.h"

enum { MST_PLAN_MAX_SITES = MST_BATTLEFIELD_MAX_EXPANSIONS + 1, MST_PLAN_TRACK_POINTS = 9 };

// What becomes of the two axes.
typedef struct mst_symmetry {
    mst_vec2 x, z;
} mst_symmetry;

typedef struct mst_plan_site {
    mst_clearing clearing;
    float reach; // takes in the wood behind the clearing; no lake or crag comes nearer
} mst_plan_site;

typedef struct mst_plan_track {
    mst_vec2 points[MST_PLAN_TRACK_POINTS];
} mst_plan_track;

typedef struct mst_battlefield_plan {
    int players;
    mst_symmetry symmetries[MST_BATTLEFIELD_MAX_PLAYERS];
    mst_vec2 half_size;
    bool has_sea; // for its style, or to drown the corners that cannot be shared out
    bool is_round;

    mst_plan_site sites[MST_PLAN_MAX_SITES]; // the home is first
    int site_count;
    mst_plan_track tracks[2 * MST_PLAN_MAX_SITES]; // the road from the home to the middle is first
    int track_count;
} mst_battlefield_plan;

mst_battlefield_plan mst_battlefield_plan_out(const mst_battlefield_def *def);

// To the edge of what can be shared out fairly; below zero outside it.
float mst_plan_distance_to_edge(const mst_battlefield_plan *plan, mst_vec2 point);

static inline mst_vec2 mst_symmetry_apply(mst_symmetry symmetry, mst_vec2 point) {
    return mst_vec2_add(mst_vec2_scale(symmetry.x, point.x), mst_vec2_scale(symmetry.z, point.z));
}
