// Fair maps for several players. Each player's share of the land is a turned or mirrored copy of the others', and
// open ways join all the clearings. world/scene/bases.h puts starts and a game's resources in them.
#pragma once

#include "core/base/error.h"
#include "world/map/map.h"

enum {
    MST_BATTLEFIELD_MAX_PLAYERS = 8,
    MST_BATTLEFIELD_MAX_SIDE = 2048,
    MST_BATTLEFIELD_MAX_EXPANSIONS = 6, // for each player
};

typedef enum mst_battlefield_style {
    MST_BATTLEFIELD_LOWLANDS,  // lakes, woods and a few crags
    MST_BATTLEFIELD_HIGHLANDS, // bases on plateaus, and passes between mountains
    MST_BATTLEFIELD_ISLAND,
    MST_BATTLEFIELD_PLAINS, // open ground, for great armies
    MST_BATTLEFIELD_STYLE_COUNT
} mst_battlefield_style;

// Ends with NULL.
extern const char *const mst_battlefield_style_names[MST_BATTLEFIELD_STYLE_COUNT + 1];

typedef struct mst_battlefield_def {
    uint64_t seed;
    int width, height; // in cells of one metre
    int players;       // from 2
    mst_battlefield_style style;
} mst_battlefield_def;

// A disc of level ground with no trees.
typedef struct mst_clearing {
    mst_vec2 centre;
    mst_vec2 ahead; // of length 1, towards its way out
    float radius;
} mst_clearing;

typedef struct mst_battlefield_clearings {
    mst_clearing homes[MST_BATTLEFIELD_MAX_PLAYERS]; // neighbours here are neighbours on the map
    mst_clearing expansions[MST_BATTLEFIELD_MAX_PLAYERS * MST_BATTLEFIELD_MAX_EXPANSIONS];
    int expansion_count; // as many as there is room for, and the same number for each player
} mst_battlefield_clearings;

// The least that the shorter side may be.
int mst_battlefield_least_side(int players);

// NULL if the def is out of range, or if a dozen attempts give no fair map. A def gives the same map on every machine,
// but may not in another release.
mst_map *mst_battlefield_generate(const mst_battlefield_def *def, mst_battlefield_clearings *clearings,
                                  mst_error *error);
