// Routes: the ground is a grid with obstacles on it, and each class of mover has its own ways across.
#include "world/nav/route.h"

#include <stdio.h>

static void add_wall(mst_nav *nav, uint64_t id, float from_x, float to_x) {
    mst_footprint box = mst_footprint_box((mst_vec2){(from_x + to_x) / 2, 32}, (mst_vec2){to_x - from_x, 2}, 0);
    mst_nav_add_obstacle(nav, &(mst_obstacle){.id = id, .footprint = box});
}

static void travel(mst_nav *nav, const char *who, const mst_nav_class_def *def) {
    const mst_nav_class *mover = mst_nav_find_class(nav, def);
    mst_router *router = mst_router_create(); // memory for searches; keep one for each thread
    mst_route route = {0};
    mst_route_result result = mst_route_find(router, mover, (mst_vec2){11, 12}, (mst_vec2){11, 52}, &route);

    // A goal that cannot be reached gives a route to the nearest place that can.
    printf("%s %s after %.0f m:", who, result == MST_ROUTE_FOUND ? "arrives" : "stops short", mst_route_length(&route));
    for (int i = 0; i < route.count; i++) {
        printf(" (%.1f, %.1f)", route.items[i].x, route.items[i].z);
    }
    printf("\n");
    mst_array_free(&route);
    mst_router_destroy(router);
}

int main(void) {
    // A wall across a field has a door 2 m wide, straight ahead, and a gap of 10 m at its far end.
    mst_nav *nav = mst_nav_create(&(mst_nav_def){.width = 64, .height = 64, .cell_size = 1});
    add_wall(nav, 1, 0, 10);
    add_wall(nav, 2, 12, 54);

    const mst_nav_class_def cart = {.land = true, .radius = 1.5f};
    travel(nav, "A walker", &(mst_nav_class_def){.land = true, .radius = 0.4f});
    travel(nav, "A cart", &cart);

    // Only the part of the graph that a change touches is worked out again.
    add_wall(nav, 3, 54, 64);
    travel(nav, "With the gap shut, a cart", &cart);
    travel(nav, "A bird", &(mst_nav_class_def){.air = true});
    mst_nav_destroy(nav);
    return 0;
}
