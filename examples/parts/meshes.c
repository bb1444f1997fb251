// Meshes: a shape is vertices and triangles, and a tree of boxes (a BVH) finds the one that a ray hits.
#include "client/geom/mesh_bvh.h"
#include "client/geom/shapes.h"

#include <stdio.h>

// The BVH wants positions alone, without normals and texture coordinates.
static mst_mesh_bvh *index_triangles(const mst_shape *shape) {
    vec3s *positions = MST_NEW_ARRAY(vec3s, shape->vertices.count);
    for (int i = 0; i < shape->vertices.count; i++) {
        positions[i] = shape->vertices.items[i].position;
    }
    mst_mesh_bvh *mesh =
        mst_mesh_bvh_create(&(mst_mesh_bvh_def){positions, shape->indices.items, shape->indices.count / 3});
    mst_free(positions);
    return mesh;
}

int main(void) {
    // Types name these shapes as models. Each is one metre across, and centred on the origin.
    for (mst_shape_kind kind = 0; kind < MST_SHAPE_KINDS; kind++) {
        mst_shape shape = mst_shape_build(kind, 48);
        mst_mesh_bvh *mesh = index_triangles(&shape);
        printf("%-9s %4d triangles; ", mst_shape_names[kind], shape.indices.count / 3);

        // A ray comes straight down, 0.3 m off centre. `reach` is how far to look, and then how far it went.
        mst_ray ray = {mst_xyz(0.3f, 2, 0.01f), mst_xyz(0, -1, 0)};
        float reach = 10;
        if (mst_mesh_bvh_raycast(mesh, ray, &reach) >= 0) {
            printf("a drop lands on the %s at a height of %.1f\n", mst_shape_names[kind], mst_ray_at(ray, reach).y);
        } else {
            printf("a drop misses the %s\n", mst_shape_names[kind]);
        }
        mst_mesh_bvh_destroy(mesh);
        mst_shape_free(&shape);
    }
    return 0;
}
