// Terrain: a map is a grid of layers. Height and slope choose what covers the ground, and paint lies over that.
#include "studio.h"

enum { SIDE = 64 };

int main(void) {
    // A hill, 16 m high. Heights are 16-bit samples of the map's range, one at the centre of each cell.
    mst_map *map = mst_map_create(&(mst_map_def){.width = SIDE, .height = SIDE, .cell_size = 1, .height_range = 64});
    for (int z = 0; z < SIDE; z++) {
        for (int x = 0; x < SIDE; x++) {
            float apart = hypotf((float)x - 32, (float)z - 26);
            float height = 4 + 16 * expf(-apart * apart / 120);
            mst_map_set(map, MST_LAYER_HEIGHT, (mst_cell){x, z}, mst_map_sample_of_height(map, height));
        }
    }

    // The ground can be asked about at any point, and hit with a ray.
    printf("The summit is at %.1f m\n", mst_map_height_at(map, (mst_vec2){32.5f, 26.5f}));
    float distance;
    if (mst_map_cast_ray(map, (mst_vec3){0.5f, 12, 26.5f}, (mst_vec3){1, 0, 0}, SIDE, &distance)) {
        printf("A level shot from the west edge hits the hill after %.0f m\n", distance);
    }

    studio *set = studio_open(map);
    studio_aim(set, mst_xyz(32, 30, 84), mst_xyz(32, 8, 32));
    studio_shoot(set, "hill.png");

    // The renderer finds for itself which chunks have changed.
    mst_map_fill(map, MST_LAYER_PAINT_ROAD, (mst_cell_rect){.x0 = 0, .z0 = 47, .x1 = SIDE, .z1 = 51}, 255);
    mst_map_fill(map, MST_LAYER_PAINT_SNOW, (mst_cell_rect){.x0 = 27, .z0 = 21, .x1 = 38, .z1 = 32}, 255);
    studio_shoot(set, "painted.png");
    studio_close(set);
    mst_map_destroy(map);
    return 0;
}
