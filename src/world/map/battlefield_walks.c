#include "world/map/battlefield_walks.h"

#include "core/base/sort.h"

// In fifths of a cell. A walk is kept with START added, so that zero means that there is none.
enum { STRAIGHT = 5, DIAGONAL = 7, START = 50, BUCKETS = DIAGONAL + 1 };
enum { MOST_CLEARINGS = MST_BATTLEFIELD_MAX_PLAYERS * (MST_BATTLEFIELD_MAX_EXPANSIONS + 1) };

// With a closed border, so that a step never leaves it.
typedef struct grid {
    int stride, count;
    bool *is_open;
} grid;

static int index_of(const grid *land, mst_cell cell) {
    return (cell.z + 1) * land->stride + cell.x + 1;
}

static grid read_grid(const mst_map *map, bool trees_block) {
    mst_cell_rect all = mst_map_cells(map);
    grid land = {.stride = all.x1 + 2, .count = (all.x1 + 2) * (all.z1 + 2)};
    land.is_open = MST_NEW_ARRAY(bool, land.count);
    for (mst_cell cell = {0}; cell.z < all.z1; cell.z++) {
        for (cell.x = 0; cell.x < all.x1; cell.x++) {
            land.is_open[index_of(&land, cell)] = mst_map_cell_water_depth(map, cell) == 0.0f &&
                                                  mst_map_get(map, MST_LAYER_GROUND, cell) != MST_GROUND_BLOCKED &&
                                                  !(trees_block && mst_map_tree_at(map, cell) == MST_TREE_STANDING);
        }
    }
    return land;
}

// Dijkstra's search, with a ring of buckets for its queue. Free the result.
static int *walk_from(const grid *land, mst_cell start) {
    int *walks = MST_NEW_ARRAY(int, land->count);
    MST_ARRAY(int) buckets[BUCKETS] = {0};
    walks[index_of(land, start)] = START;
    mst_array_push(&buckets[START % BUCKETS], index_of(land, start));
    for (int walk = START, longest = START; walk <= longest; walk++) {
        for (int i = 0; i < buckets[walk % BUCKETS].count; i++) {
            int from = buckets[walk % BUCKETS].items[i];
            for (int way = 0; way < 9 && walks[from] == walk; way++) {
                int across = way % 3 - 1;
                int down = (way / 3 - 1) * land->stride;
                int to = from + across + down;
                int further = walk + (across && down ? DIAGONAL : STRAIGHT);
                if (land->is_open[to] && land->is_open[from + across] && land->is_open[from + down] &&
                    (walks[to] == 0 || further < walks[to])) {
                    walks[to] = further;
                    longest = mst_max(longest, further);
                    mst_array_push(&buckets[further % BUCKETS], to);
                }
            }
        }
        buckets[walk % BUCKETS].count = 0;
    }
    for (int i = 0; i < BUCKETS; i++) {
        mst_array_free(&buckets[i]);
    }
    return walks;
}

void mst_battlefield_clear_trees_out_of_reach(mst_map *map, mst_vec2 home) {
    mst_cell_rect all = mst_map_cells(map);
    grid land = read_grid(map, false);
    int *walks = walk_from(&land, mst_map_cell_at(map, home));
    for (mst_cell cell = {0}; cell.z < all.z1; cell.z++) {
        for (cell.x = 0; cell.x < all.x1; cell.x++) {
            if (walks[index_of(&land, cell)] == 0 && mst_map_get(map, MST_LAYER_TREES, cell) > 0) {
                mst_map_set(map, MST_LAYER_TREES, cell, 0);
            }
        }
    }
    mst_free(walks);
    mst_free(land.is_open);
}

float mst_battlefield_unfairness(const mst_map *map, const mst_battlefield_clearings *clearings, int players) {
    grid land = read_grid(map, true);
    int count = players + clearings->expansion_count;
    uint64_t lengths[MST_BATTLEFIELD_MAX_PLAYERS][MOST_CLEARINGS] = {0};
    float worst = 0.0f;
    for (int player = 0; player < players; player++) {
        int *walks = walk_from(&land, mst_map_cell_at(map, clearings->homes[player].centre));
        for (int i = 0; i < count; i++) {
            const mst_clearing *goal = i < players ? &clearings->homes[i] : &clearings->expansions[i - players];
            lengths[player][i] = (uint64_t)walks[index_of(&land, mst_map_cell_at(map, goal->centre))];
        }
        mst_free(walks);
        mst_sort_keys(lengths[player], count);
        for (int other = 0; other < player; other++) {
            for (int i = 0; i < count; i++) {
                float own = (float)lengths[player][i];
                float theirs = (float)lengths[other][i];
                worst = mst_maxf(worst, fabsf(own - theirs) / mst_maxf(mst_minf(own, theirs), 1.0f));
            }
        }
    }
    mst_free(land.is_open);
    return worst;
}
