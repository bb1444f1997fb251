// Turns views into pictures. A frame is: show, steer, then any decals and lines, then draw.
#pragma once

#include "client/stage/actors.h"
#include "client/stage/effects.h"
#include "client/stage/overrides.h"
#include "client/stage/picking.h"
#include "client/stage/scenery.h"
#include "client/stage/veil.h"
#include "world/scene/level.h"

// Everything is borrowed.
typedef struct mst_stage_def {
    mst_gfx *gfx;
    mst_quality quality;
    const mst_game *game;
    const mst_level *level;
    const char *cache_folder; // may be NULL
    bool patient;             // waits for models to load, so that a run at a fixed time step repeats exactly
    mst_ray_mode pick_mode;
    mst_overrides overrides;
    mst_log log;
} mst_stage_def;

typedef struct mst_stage {
    mst_renderer *renderer;
    mst_model_layer *models;
    mst_library *library;
    mst_actors *actors;
    mst_scenery *scenery;
    mst_effects *effects;
    mst_climate climate;
    mst_picker picker;
    mst_ray_mode pick_mode;
    mst_veil veil;

    mst_orbit orbit;
    mst_camera camera;

    // What is being shown.
    const mst_view *view;
    mst_view_entity_array entities; // interpolated, in order of id
    mst_cast cast;
    double seconds;

    // For the next picture only.
    MST_ARRAY(mst_decal) decals;
    MST_ARRAY(mst_line) lines;
} mst_stage;

mst_stage *mst_stage_create(const mst_stage_def *def, mst_error *error);
void mst_stage_destroy(mst_stage *stage);

// Draws the bare terrain once, for nobody to see, so that the first real frame finds its ground baked and its
// shaders compiled.
void mst_stage_rehearse(mst_stage *stage, const mst_map *terrain, mst_viewport viewport);

// Shows the match at `seconds`, which is `fraction` of the way between two views.
void mst_stage_show(mst_stage *stage, const mst_view *from, const mst_view *to, float fraction, double seconds);

// Acts out something that happened in the view that is being shown.
void mst_stage_hear(mst_stage *stage, const mst_event *event);

void mst_stage_steer(mst_stage *stage, mst_viewport viewport, const mst_orbit_input *input, float seconds);

// On the ground, or on the water there.
vec3s mst_stage_surface_at(const mst_stage *stage, mst_vec2 point);

// A line that lies along the ground, or the water.
void mst_stage_add_ground_line(mst_stage *stage, mst_vec2 from, mst_vec2 to, mst_colour colour);

// The target lasts until the next call.
mst_target *mst_stage_draw(mst_stage *stage);

// What is under a pixel.
mst_pick mst_stage_pick(mst_stage *stage, vec2s screen);
