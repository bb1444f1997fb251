// The camera: from the world to the screen, as for a health bar, and from the screen to the world, as for a click.
#include "client/geom/camera.h"

#include <stdio.h>

int main(void) {
    // Y is up. This looks down at the origin from the south, as an RTS camera does.
    mst_camera camera = mst_camera_make((mst_viewport){.width = 1280, .height = 720});
    mst_camera_look_at(&camera, mst_xyz(0, 30, 30), mst_xyz(0, 0, 0));

    // The screen's origin is its top left corner.
    vec3s knight = mst_xyz(10, 0, -5);
    vec2s pixel;
    if (!mst_camera_to_screen(&camera, knight, &pixel)) {
        return 1; // it is behind the camera
    }
    printf("The knight is drawn at %.0f, %.0f\n", pixel.x, pixel.y);

    // A pixel is a ray, and where that meets the ground is what was clicked.
    mst_ray ray = mst_camera_ray(&camera, pixel);
    float distance;
    if (mst_plane_intersect_line(mst_plane_through(mst_xyz(0, 0, 0), mst_xyz(0, 1, 0)), ray, &distance)) {
        vec3s ground = mst_ray_at(ray, distance);
        printf("A click there lands on x %.1f, z %.1f\n", ground.x, ground.z);
    }

    // A dragged rectangle is a narrower frustum.
    mst_sphere body = {knight, 0.5f};
    mst_frustum left = mst_camera_rectangle_frustum(&camera, (vec2s){{0, 0}}, (vec2s){{640, 720}});
    mst_frustum right = mst_camera_rectangle_frustum(&camera, (vec2s){{640, 0}}, (vec2s){{1280, 720}});
    printf("A box over the left half %s him\n", mst_frustum_sees_sphere(&left, body) ? "selects" : "misses");
    printf("A box over the right half %s him\n", mst_frustum_sees_sphere(&right, body) ? "selects" : "misses");
    return 0;
}
