// Planes and the frustum: a plane cuts space in two, and six of them enclose what a camera sees.
#include "client/geom/camera.h"

#include <stdio.h>

int main(void) {
    // A distance from a plane is positive on the side that its normal points to.
    mst_plane sea = mst_plane_through(mst_xyz(0, 2, 0), mst_xyz(0, 1, 0));
    printf("A gull is %+.0f m from the sea, and a fish %+.0f m\n", mst_plane_distance(sea, mst_xyz(5, 9, 5)),
           mst_plane_distance(sea, mst_xyz(5, -1, 5)));

    // This camera is at the origin and looks along -Z. It sees 45 degrees to each side, and 9.5 m ahead.
    mst_camera camera = mst_camera_make((mst_viewport){.width = 100, .height = 100});
    mst_camera_set_lens(&camera, (mst_lens){glm_rad(90), .near_distance = 0.5f, .far_distance = 9.5f});

    // Culling is leaving out whatever is wholly behind one of the six planes. Here is a crate on each square
    // metre, from above: # is all in view, + is partly so, and . need not be drawn.
    for (int z = -11; z <= 1; z++) {
        for (int x = -12; x <= 12; x++) {
            mst_box crate = mst_box_around(mst_xyz((float)x, 0, (float)z), mst_xyz(0.25f, 0.25f, 0.25f));
            bool is_seen = mst_frustum_sees_box(&camera.frustum, crate);
            printf("%c ", mst_frustum_contains_box(&camera.frustum, crate) ? '#' : is_seen ? '+' : '.');
        }
        printf("\n");
    }
    return 0;
}
