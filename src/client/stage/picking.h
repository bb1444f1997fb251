// What is under the cursor: the first entity on the ray, exact to the triangle, and the ground behind it.
#pragma once

#include "client/geom/instance_bvh.h"
#include "client/stage/actors.h"

// Keeps its memory from one pick to the next. A zeroed one is ready.
typedef struct mst_picker {
    MST_ARRAY(mst_ray_target) targets;
    MST_ARRAY(mst_entity) entities; // one for each target
    mst_instance_bvh instances;
} mst_picker;

typedef struct mst_pick_def {
    mst_cast cast;
    const mst_map *map; // with none, the ground is level at a height of zero, and hides nothing
    const mst_camera *camera;
    vec2s screen;
    mst_ray_mode mode;
} mst_pick_def;

typedef struct mst_pick {
    mst_entity entity; // zero if there is none, or the terrain hides it
    vec3s entity_point;
    bool has_ground;
    vec3s ground_point; // on the water, where there is some
} mst_pick;

// Skinned models and unfinished buildings are picked by their boxes. Moving parts count where they are at rest.
mst_pick mst_picker_pick(mst_picker *picker, const mst_pick_def *def);
void mst_picker_free(mst_picker *picker);
