// Bounds: boxes, spheres, cones and groups of them share one type, so any kind can be tested against any other.
#include "client/geom/bounds.h"

#include <stdio.h>

static const char *answer(bool is_so) {
    return is_so ? "yes" : "no";
}

int main(void) {
    // An arch is two posts and a lintel. An aggregate is all that is in any of its parts.
    const mst_bounds stones[] = {
        {MST_BOUNDS_BOX, .box = {mst_xyz(-3, 0, -1), mst_xyz(-2, 4, 1)}},
        {MST_BOUNDS_BOX, .box = {mst_xyz(2, 0, -1), mst_xyz(3, 4, 1)}},
        {MST_BOUNDS_BOX, .box = {mst_xyz(-3, 4, -1), mst_xyz(3, 5, 1)}},
    };
    mst_bounds arch = {MST_BOUNDS_AGGREGATE, .aggregate = {stones, 3}};

    // The gap is 4 m wide, so a small ball fits in it and a large one does not.
    mst_bounds ball = {MST_BOUNDS_SPHERE, .sphere = {.centre = mst_xyz(0, 1, 0), .radius = 1}};
    mst_bounds boulder = {MST_BOUNDS_SPHERE, .sphere = {.centre = mst_xyz(0, 1, 0), .radius = 2.5f}};
    printf("The ball touches the arch: %s\n", answer(mst_bounds_overlap(&ball, &arch)));
    printf("The boulder touches the arch: %s\n", answer(mst_bounds_overlap(&boulder, &arch)));

    // A lamp, 10 m away, shines at the gap.
    mst_bounds beam = {MST_BOUNDS_CONE,
                       .cone = {.apex = mst_xyz(0, 1, 10), .axis = mst_xyz(0, 0, -1), .length = 20, .radius = 3}};
    printf("All of the ball is lit: %s\n", answer(mst_bounds_contain(&beam, &ball)));
    printf("All of the boulder is lit: %s\n", answer(mst_bounds_contain(&beam, &boulder)));

    // A ray gives the distance to the first point that it meets.
    float distance;
    if (mst_bounds_raycast(&arch, (mst_ray){mst_xyz(0, 1, 0), mst_xyz(0, 1, 0)}, &distance)) {
        printf("An arrow shot upwards hits the lintel after %.1f m\n", distance);
    }
    return 0;
}
