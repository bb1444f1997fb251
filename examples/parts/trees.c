// Trees: they are not entities. A layer of the map says how dense the wood is, and each tree follows from that.
#include "studio.h"

#include "client/render/trees.h"

int main(void) {
    // A wood on a plain, which thins out eastwards.
    mst_map *map = mst_map_create(&(mst_map_def){.width = 64, .height = 64});
    mst_map_fill(map, MST_LAYER_HEIGHT, mst_map_cells(map), mst_map_sample_of_height(map, 6));
    for (int x = 12; x < 52; x++) {
        mst_map_fill(map, MST_LAYER_TREES, (mst_cell_rect){.x0 = x, .z0 = 16, .x1 = x + 1, .z1 = 40}, 255 - 4 * x);
    }

    // The rules, the routes and the renderer all ask the map, so they agree on where each tree stands.
    mst_tree_array trees = {0};
    mst_map_find_trees(map, mst_map_cells(map), &trees);

    // A felled tree leaves a stump. Between two frames, it would be seen to fall.
    int felled = 0;
    for (int i = 0; i < trees.count; i++) {
        felled += trees.items[i].cell.z >= 32 && mst_map_fell_tree(map, trees.items[i].cell);
    }
    printf("%d trees stand, and %d are felled\n", trees.count - felled, felled);

    // Each species is grown from the numbers that a game gives in nature.json. Here there is one, in autumn.
    mst_error error;
    studio *set = studio_open(map);
    set->nature->species_count = 1;
    set->nature->species[0].leaf_colour = mst_xyz(0.85f, 0.4f, 0.1f);
    check(mst_trees_create(set->renderer, set->nature, &error), &error);
    studio_aim(set, mst_xyz(32, 20, 56), mst_xyz(32, 8, 32));
    studio_shoot(set, "wood.png");
    mst_array_free(&trees);
    studio_close(set);
    mst_map_destroy(map);
    return 0;
}
