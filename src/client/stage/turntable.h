// One model on a disc, with a renderer and a library of its own. Whatever its size, the model is scaled to one radius
// and centred on the camera's focus.
#pragma once

#include "client/stage/library.h"
#include "client/stage/orbit.h"

typedef struct mst_turntable {
    mst_renderer *renderer;
    mst_model_layer *layer;
    mst_library *library;
    mst_orbit orbit;
    mst_camera camera;
    mst_clip_time playing;
} mst_turntable;

// The library's layer is filled in.
mst_turntable *mst_turntable_create(const mst_renderer_def *renderer, mst_library_def library, mst_error *error);
void mst_turntable_destroy(mst_turntable *turntable);

// Moves the clip on, round and round.
void mst_turntable_play(mst_turntable *turntable, const mst_figure *figure, float elapsed);
void mst_turntable_steer(mst_turntable *turntable, mst_viewport viewport, const mst_orbit_input *input, float elapsed);

typedef struct mst_turntable_show {
    const mst_figure *figure; // need not be loaded yet
    const char *activity;     // decides which attachments show
    mst_colour team;
    float aim; // degrees
    double seconds;
    mst_environment environment;
} mst_turntable_show;

// The target lasts until the next call.
mst_target *mst_turntable_draw(mst_turntable *turntable, const mst_turntable_show *show);
