// Water: the sea is wherever the ground lies below one level, and a lake is a layer that holds a level of its own.
#include "studio.h"

#include "client/render/water.h"

enum { SIDE = 64 };

int main(void) {
    // A shore that rises eastwards out of a sea 5 m deep, with a hollow in the high ground.
    mst_map *map = mst_map_create(&(mst_map_def){.width = SIDE, .height = SIDE, .sea_level = 5});
    for (int z = 0; z < SIDE; z++) {
        for (int x = 0; x < SIDE; x++) {
            float shore = mst_clampf(((float)x - 8 + 3 * sinf((float)z / 7)) / 3, 0, 9);
            float hollow = mst_maxf(0, 3 - hypotf((float)x - 48, (float)z - 32) / 3);
            mst_map_set(map, MST_LAYER_HEIGHT, (mst_cell){x, z}, mst_map_sample_of_height(map, shore - hollow));
        }
    }

    // A lake's level may lie under the ground, so a rough rectangle gives a round lake.
    mst_cell_rect round_the_hollow = {.x0 = 39, .z0 = 23, .x1 = 58, .z1 = 42};
    mst_map_fill(map, MST_LAYER_LAKE, round_the_hollow, mst_map_sample_of_height(map, 8.5f));
    printf("The sea is %.1f m deep, and the lake %.1f m\n", mst_map_cell_water_depth(map, (mst_cell){0, 32}),
           mst_map_cell_water_depth(map, (mst_cell){48, 32}));

    // Water is a layer of the renderer. Its style is the `water` of a game's nature.json.
    mst_error error;
    studio *set = studio_open(map);
    mst_water_style style = set->nature->water;
    style.clarity = 1; // the depth, in metres, that hides most of the bed
    check(mst_water_create(set->renderer, &style, &error), &error);
    studio_aim(set, mst_xyz(32, 40, 66), mst_xyz(32, 5, 32));
    studio_shoot(set, "shore.png");
    studio_close(set);
    mst_map_destroy(map);
    return 0;
}
