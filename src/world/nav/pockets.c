// Scraps of open ground that lead nowhere, which no mover should be put into.
#include "world/nav/nav.h"

enum { LARGEST_POCKET = 32, FURTHEST_WAY_OUT = 10 }; // in cells

bool mst_nav_is_pocket(const mst_nav_class *mover, mst_cell cell) {
    mst_cell reached[LARGEST_POCKET] = {cell};
    int count = 1;
    for (int next = 0; next < count; next++) {
        unsigned exits = mst_nav_cell_at(mover, reached[next]).exits;
        for (int way = 0; way < MST_STRAIGHT_WAYS; way++) {
            mst_cell beyond = {reached[next].x + MST_WAY_X[way], reached[next].z + MST_WAY_Z[way]};
            bool is_new = exits >> way & 1;
            for (int i = 0; is_new && i < count; i++) {
                is_new = !mst_cell_equal(reached[i], beyond);
            }
            if (is_new && count == LARGEST_POCKET) {
                return false;
            }
            if (is_new) {
                reached[count++] = beyond;
            }
        }
    }
    return true;
}

bool mst_nav_way_out(const mst_nav_class *mover, mst_vec2 point, mst_vec2 *exit) {
    if (!mst_nav_nearest_open(mover, point, exit)) {
        return false;
    }
    if (!mst_nav_is_pocket(mover, mst_nav_cell_of(mover, *exit))) {
        return true;
    }
    mst_cell middle = mst_nav_cell_of(mover, point);
    float least = (float)FURTHEST_WAY_OUT * mover->cell_size;
    for (int z = middle.z - FURTHEST_WAY_OUT; z <= middle.z + FURTHEST_WAY_OUT; z++) {
        for (int x = middle.x - FURTHEST_WAY_OUT; x <= middle.x + FURTHEST_WAY_OUT; x++) {
            mst_cell cell = {x, z};
            float distance = mst_vec2_distance(mst_nav_centre_of(mover, cell), point);
            if (distance < least && mst_nav_is_open(mover, cell) && !mst_nav_is_pocket(mover, cell)) {
                least = distance;
                *exit = mst_nav_centre_of(mover, cell);
            }
        }
    }
    return true;
}
