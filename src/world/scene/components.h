// The plain-data components that a level places and that no system owns.
#pragma once

#include "world/scene/transform.h"

// Player 0 owns what is nobody's.
enum { MST_NEUTRAL = 0, MST_MAX_PLAYERS = 16 };

// What an entity looks like.
typedef struct mst_appearance {
    mst_symbol name; // a catalog entry, a built-in shape, or a model file in the game's folder
    mst_vec3 scale;  // on top of the transform's
    mst_vec3 tint;
} mst_appearance;

// Lets scripts and the editor find an entity.
typedef struct mst_label {
    mst_symbol text;
} mst_label;

// Where a player's starting units appear.
typedef struct mst_start {
    int player;
} mst_start;

// An area round the entity: a disc, or a box that turns with it.
typedef struct mst_region {
    float radius;
    mst_vec2 size; // used when the radius is zero
} mst_region;

// Points on the ground, in the world's space.
typedef struct mst_waypoints {
    MST_ARRAY(mst_vec2) points;
} mst_waypoints;

extern const mst_schema mst_appearance_schema; // "model"
extern const mst_schema mst_label_schema;      // "name"
extern const mst_schema mst_start_schema;
extern const mst_schema mst_region_schema;
extern const mst_schema mst_waypoints_schema; // "path"

// Has no fields. A group only keeps a level tidy: in a match, its members belong to its own parent, or to none.
extern const mst_schema mst_group_schema;

// Registers these, the transform, and every other component of the scene.
void mst_scene_register(mst_ecs *ecs);

// `transform` is the region's, in the world.
bool mst_region_contains(const mst_region *region, const mst_transform *transform, mst_vec2 point);
