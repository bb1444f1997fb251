// Reads the map a piece at a time, so that each piece's layers stay in the cache.
#include "world/sim/ground.h"

enum { PIECE_SIDE = MST_MAP_CHUNK_SIDE, PIECE_CELLS = PIECE_SIDE * PIECE_SIDE };

typedef struct piece {
    float heights[PIECE_CELLS];
    float depths[PIECE_CELLS];
    uint16_t grounds[PIECE_CELLS];
    mst_nav_terrain cells[PIECE_CELLS];
    mst_tree_array trees;
} piece;

static const mst_nav_going GOINGS[MST_GROUND_COUNT] = {
    [MST_GROUND_ROAD] = MST_NAV_ROAD, [MST_GROUND_SLOW] = MST_NAV_SLOW};

static void read_piece(const mst_map *map, mst_cell_rect rect, piece *read) {
    mst_map_read_heights(map, rect, read->heights);
    mst_map_read_water_depths(map, rect, read->depths);
    mst_map_read(map, MST_LAYER_GROUND, rect, read->grounds);
    int width = rect.x1 - rect.x0;
    for (int i = 0; i < width * (rect.z1 - rect.z0); i++) {
        mst_nav_surface surface = read->depths[i] > 0.0f ? MST_NAV_WATER : MST_NAV_LAND;
        read->cells[i] =
            (mst_nav_terrain){.surface = read->grounds[i] == MST_GROUND_BLOCKED ? MST_NAV_BLOCKED : surface,
                              .going = GOINGS[read->grounds[i]],
                              .height = read->heights[i] + read->depths[i],
                              .depth = read->depths[i]};
    }
    read->trees.count = 0;
    mst_map_find_trees(map, rect, &read->trees);
    for (int i = 0; i < read->trees.count; i++) {
        mst_tree tree = read->trees.items[i];
        if (!tree.felled) {
            read->cells[(tree.cell.z - rect.z0) * width + tree.cell.x - rect.x0].surface = MST_NAV_BLOCKED;
        }
    }
}

// The nav's first cell is the map's `corner`.
static void feed(mst_nav *nav, const mst_map *map, mst_cell_rect all, mst_cell corner) {
    piece *read = MST_NEW(piece);
    for (int z = all.z0; z < all.z1; z += PIECE_SIDE) {
        for (int x = all.x0; x < all.x1; x += PIECE_SIDE) {
            mst_cell_rect rect = mst_cell_rect_intersect((mst_cell_rect){x, z, x + PIECE_SIDE, z + PIECE_SIDE}, all);
            read_piece(map, rect, read);
            mst_nav_set_terrain(
                nav, (mst_cell_rect){rect.x0 - corner.x, rect.z0 - corner.z, rect.x1 - corner.x, rect.z1 - corner.z},
                read->cells);
        }
    }
    mst_array_free(&read->trees);
    mst_free(read);
}

void mst_ground_refresh(mst_nav *nav, const mst_map *map, mst_cell_rect changed) {
    // Whether a tree grows depends on the cells next to it.
    feed(nav, map, mst_cell_rect_intersect(mst_cell_rect_grow(changed, 1), mst_map_cells(map)), (mst_cell){0, 0});
}

mst_nav *mst_ground_create_part(const mst_map *map, mst_cell_rect part) {
    mst_nav *nav =
        mst_nav_create(&(mst_nav_def){part.x1 - part.x0, part.z1 - part.z0, mst_map_describe(map)->cell_size, NULL});
    feed(nav, map, part, (mst_cell){part.x0, part.z0});
    return nav;
}

mst_nav *mst_ground_create(const mst_map *map, mst_workers *workers) {
    const mst_map_def *def = mst_map_describe(map);
    mst_nav *nav = mst_nav_create(&(mst_nav_def){def->width, def->height, def->cell_size, workers});
    mst_ground_refresh(nav, map, mst_map_cells(map));
    mst_nav_clear_changes(nav);
    return nav;
}
