// The layer that draws models: instanced, skinned on the GPU, and sorted into one draw call for each kind of
// surface of each model at each level of detail.
#pragma once

#include "client/model/pose.h"
#include "client/render/renderer.h"

typedef struct mst_model_layer mst_model_layer;
typedef struct mst_gpu_model mst_gpu_model;

// The renderer owns it.
mst_model_layer *mst_model_layer_create(mst_renderer *renderer, mst_error *error);

// Borrows `model`, though not its pixels. Destroy it before the renderer.
mst_gpu_model *mst_model_layer_upload(mst_model_layer *layer, const mst_model *model);
void mst_model_layer_remove(mst_model_layer *layer, mst_gpu_model *model);

// Another model, carried by a joint that mst_model_add_socket made.
typedef struct mst_model_attachment {
    mst_gpu_model *model; // NULL draws nothing
    int joint;
    bool stands_whole; // is not cut down with an unbuilt bearer, as scaffolding is not
} mst_model_attachment;

typedef struct mst_model_instance {
    mat4s transform;      // a billboard keeps only the position and scale
    mst_gpu_model *model; // NULL draws nothing
    const mst_model_attachment *attachments;
    uint32_t shown_attachments; // a bit for each
    uint32_t id;                // what picking finds; zero cannot be picked
    mst_pose pose;
    mst_colour team;
    mst_colour tint;   // multiplies every colour; with less than full alpha, the model is see-through
    float unbuilt;     // this fraction of its height above the ground is cut off the top
    float blob_radius; // of its shadow on low quality; zero for none
    bool glows;        // as what is selected in the editor does
} mst_model_instance;

#define MST_NO_TINT ((mst_colour){UINT8_MAX, UINT8_MAX, UINT8_MAX, UINT8_MAX})

// For the next frame only; they are borrowed until it is drawn. A layer may call this from its own `prepare` if it
// was made before this one.
void mst_model_layer_add(mst_model_layer *layer, const mst_model_instance *instances, int count);
