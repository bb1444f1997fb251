// The mirror as the game would show it. Each tile keeps its own model instances, so a frame touches only the tiles
// that are in sight, and an edit only those that it changed.
#pragma once

#include "client/render/portraits.h"
#include "client/stage/stage.h"
#include "editor/tools/markers.h"

typedef struct mst_scene_picture_def {
    const mst_mirror *mirror;
    mst_gfx *gfx;
    mst_quality quality;
    const char *cache_folder; // may be NULL
    bool patient;             // waits for models to load
    mst_log log;
    mst_overrides overrides;
} mst_scene_picture_def;

typedef struct mst_scene_picture_tile {
    int64_t revision;
    mst_actors *actors;
    mst_view_entity_array entities; // those with a model or an emitter
    MST_ARRAY(mst_marker) markers;
    mst_cast cast;
    mst_box box;                           // round the models
    MST_ARRAY(mst_model_instance) by_size; // the largest first, so that from afar only the first few are drawn
    MST_ARRAY(float) radii;                // of those
    bool has_emitters;
} mst_scene_picture_tile;

typedef struct mst_scene_picture {
    const mst_mirror *mirror;
    mst_stage *stage; // for its renderer, library and climate; it shows no view
    mst_scene_picture_tile tiles[MST_TILES];
    mst_view_player players[MST_MAX_PLAYERS + 1];
    mst_portraits *portraits;
    mst_view_entity_array emitters;
    mst_entity_list glowing; // in order of id
    uint64_t selection_revision;
    int64_t seen_version, mirror_revision;
    int library_revision;
    json_t *dress; // the keys of the environment that name pictures
    bool has_own_cover[MST_COVER_COUNT];
    mst_overrides overrides;
    double seconds;
    mst_log log;
} mst_scene_picture;

// Fails only if the renderer cannot be made. What is faulty in the game's art is logged and left out.
mst_scene_picture *mst_scene_picture_create(const mst_scene_picture_def *def, mst_error *error);
void mst_scene_picture_destroy(mst_scene_picture *picture);

// Catches up with the mirror, the catalog and the environment.
void mst_scene_picture_update(mst_scene_picture *picture, const mst_edit_selection *selection);

// The target lasts until the next call.
mst_target *mst_scene_picture_draw(mst_scene_picture *picture, const mst_camera *camera, vec3s focus, float elapsed);

// A thumbnail of a model in a player's colour; NULL until it has loaded.
mst_texture *mst_scene_picture_portrait(mst_scene_picture *picture, const char *model, int owner);

// The entity's model, as it is placed. False if it has none, or none yet.
bool mst_scene_picture_find(const mst_scene_picture *picture, mst_entity entity, mst_ray_target *placed);

// Round the entity's model, or else its position.
mst_box mst_scene_picture_bounds(const mst_scene_picture *picture, mst_entity entity);

// A ray, what it met, and what finding that cost.
typedef struct mst_cast_report {
    mst_ray ray;
    mst_ray_mode mode;
    mst_entity entity; // zero if it met none before the ground
    int triangle;      // -1 for a box
    float distance;
    bool has_ground;
    float ground_distance;
    int tiles_entered, boxes_tested, meshes_tested;
    double seconds;
} mst_cast_report;

// A model that moves is hit where its triangles are in the pose that it shows.
mst_cast_report mst_scene_picture_cast(mst_scene_picture *picture, const mst_camera *camera, mst_ray ray,
                                       mst_ray_mode mode);

// Appends the entities whose models or markers have their middles in the frustum.
void mst_scene_picture_find_within(const mst_scene_picture *picture, const mst_frustum *frustum, bool markers_too,
                                   mst_entity_list *found);

// Round the instance in any pose.
mst_sphere mst_scene_picture_reach(const mst_model_instance *instance, const mst_figure *figure);

// Round the entity's model, in the entity's own space. False if it has none.
bool mst_scene_picture_own_box(const mst_scene_picture *picture, mst_entity entity, mst_box *box);
