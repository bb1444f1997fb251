// Rays against many placed meshes that move.
#pragma once

#include "client/geom/bvh.h"
#include "client/geom/mesh_bvh.h"

typedef struct mst_ray_target {
    mat4s transform;
    mst_box box;              // round the mesh, before the transform
    const mst_mesh_bvh *mesh; // NULL when the box stands for it, as for a skinned model
} mst_ray_target;

typedef enum mst_ray_mode { MST_RAY_TRIANGLES, MST_RAY_BOXES } mst_ray_mode;

typedef struct mst_ray_hit {
    int target;
    int triangle; // -1 for a box
    float distance;
} mst_ray_hit;

// A zeroed one is empty.
typedef struct mst_instance_bvh {
    const mst_ray_target *targets;
    MST_ARRAY(mst_bvh_box) boxes;
    mst_bvh bvh;
    float built_area;
} mst_instance_bvh;

// Borrows `targets` until the next update. Refits the hierarchy, and builds it again only when their number has
// changed or they have mingled enough to slow rays down.
void mst_instance_bvh_update(mst_instance_bvh *instances, const mst_ray_target *targets, int count);
void mst_instance_bvh_free(mst_instance_bvh *instances);

// The first hit nearer than `reach`. A target that is scaled to nothing is never hit.
bool mst_instance_bvh_raycast(const mst_instance_bvh *instances, mst_ray ray, float reach, mst_ray_mode mode,
                              mst_ray_hit *hit);

// Calls `visit` for each target that is hit nearer than `reach`, in no fixed order, until it returns false.
void mst_instance_bvh_visit(const mst_instance_bvh *instances, mst_ray ray, float reach,
                            bool (*visit)(void *context, int target), void *context);
