// Small pictures of single models on a clear ground, for an interface. They are lit alike at any time of day.
#pragma once

#include "client/render/models.h"

enum { MST_PORTRAIT_SIDE = 192 };

typedef struct mst_portraits mst_portraits;

// Destroy it before the renderer.
mst_portraits *mst_portraits_create(mst_renderer *renderer);
void mst_portraits_destroy(mst_portraits *portraits);

typedef struct mst_portrait_def {
    const mst_gpu_model *model;
    int revision; // the picture is drawn again when this changes
    mst_colour team;
    mst_colour tint;
} mst_portrait_def;

// The picture for that name and those colours, which lasts as long as `portraits`. It has premultiplied alpha, and
// its first row is its top. Call this between passes. NULL if the shader does not compile.
mst_texture *mst_portraits_get(mst_portraits *portraits, const char *name, const mst_portrait_def *def);
