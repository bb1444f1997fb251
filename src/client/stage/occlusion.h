// How much of a sound the terrain and the occluders between two points take away.
#pragma once

#include "client/stage/stage.h"

typedef struct mst_occluding {
    mst_entity entity;
    float strength;
} mst_occluding;

// A zeroed one hides nothing.
typedef struct mst_occlusion {
    const mst_map *terrain;
    MST_ARRAY(mst_ray_target) targets;
    MST_ARRAY(mst_occluding) occluders; // one for each target
    mst_instance_bvh bvh;
} mst_occlusion;

// Puts the occluders where the stage shows them. It borrows the stage's terrain and meshes until the next frame.
void mst_occlusion_update(mst_occlusion *occlusion, const mst_stage *stage);
void mst_occlusion_free(mst_occlusion *occlusion);

typedef struct mst_sound_end {
    mst_vec3 position;
    mst_entity entity; // whose own occluder does not count; may be zero
} mst_sound_end;

// From 0, in the open, to 1. Each occluder on the way takes its share of what is left.
float mst_occlusion_between(const mst_occlusion *occlusion, mst_sound_end source, mst_sound_end listener);
