#include "walks.h"

#include "core/base/memory.h"

// Knight's moves too, so that a walk is nearly as long in any direction.
enum { STEPS = 16 };
static const int step_x[STEPS] = {1, 0, -1, 0, 1, -1, -1, 1, 2, 1, -1, -2, -2, -1, 1, 2};
static const int step_z[STEPS] = {0, 1, 0, -1, 1, 1, -1, -1, 1, 2, 2, 1, -1, -2, -2, -1};

static void close_round(const walks *found, bool *closed, mst_cell cell, int clearance) {
    for (int z = mst_max(cell.z - clearance, 0); z <= mst_min(cell.z + clearance, found->height - 1); z++) {
        for (int x = mst_max(cell.x - clearance, 0); x <= mst_min(cell.x + clearance, found->width - 1); x++) {
            closed[z * found->width + x] = true;
        }
    }
}

// Every cell of the step's box must be open, and no neighbours in it too far apart in height.
static bool can_step(const walks *found, const bool *closed, const float *heights, mst_cell from, mst_cell to,
                     float slope) {
    int left = mst_min(from.x, to.x);
    int top = mst_min(from.z, to.z);
    for (int z = top; z <= mst_max(from.z, to.z); z++) {
        for (int x = left; x <= mst_max(from.x, to.x); x++) {
            int at = z * found->width + x;
            if (closed[at] || (x > left && fabsf(heights[at] - heights[at - 1]) > slope) ||
                (z > top && fabsf(heights[at] - heights[at - found->width]) > slope)) {
                return false;
            }
        }
    }
    return true;
}

walks walks_from(const mst_map *map, mst_vec2 start, int clearance, float slope) {
    mst_cell_rect all = mst_map_cells(map);
    int count = all.x1 * all.z1;
    walks found = {all.x1, all.z1, MST_NEW_ARRAY(float, count)};
    float *heights = MST_NEW_ARRAY(float, count);
    bool *closed = MST_NEW_ARRAY(bool, count);
    mst_map_read_heights(map, all, heights);
    for (int i = 0; i < count; i++) {
        mst_cell cell = {i % found.width, i / found.width};
        found.metres[i] = INFINITY;
        if (mst_map_cell_water_depth(map, cell) > 0.0f || mst_map_tree_at(map, cell) == MST_TREE_STANDING ||
            mst_map_get(map, MST_LAYER_GROUND, cell) == MST_GROUND_BLOCKED) {
            close_round(&found, closed, cell, clearance);
        }
    }
    MST_ARRAY(mst_cell) queue = {0};
    mst_array_push(&queue, mst_map_cell_at(map, start));
    found.metres[queue.items[0].z * found.width + queue.items[0].x] = 0.0f;
    for (int next = 0; next < queue.count; next++) {
        mst_cell from = queue.items[next];
        for (int step = 0; step < STEPS; step++) {
            mst_cell to = {from.x + step_x[step], from.z + step_z[step]};
            float metres = found.metres[from.z * found.width + from.x] +
                           mst_vec2_length((mst_vec2){(float)step_x[step], (float)step_z[step]});
            if (mst_cell_rect_contains(all, to) && metres + 0.25f < found.metres[to.z * found.width + to.x] &&
                can_step(&found, closed, heights, from, to, slope)) {
                found.metres[to.z * found.width + to.x] = metres;
                mst_array_push(&queue, to);
            }
        }
    }
    mst_array_free(&queue);
    mst_free(closed);
    mst_free(heights);
    return found;
}

void walks_free(walks *found) {
    mst_free(found->metres);
}

float walk_to(const walks *found, mst_vec2 point, int reach) {
    float least = INFINITY;
    for (int z = mst_max((int)point.z - reach, 0); z <= mst_min((int)point.z + reach, found->height - 1); z++) {
        for (int x = mst_max((int)point.x - reach, 0); x <= mst_min((int)point.x + reach, found->width - 1); x++) {
            least = mst_minf(least, found->metres[z * found->width + x]);
        }
    }
    return least;
}
