// Noise: smooth random hills from a seed, the same on every machine. Each octave adds detail half as large.
#include "check.h"

#include "core/base/maths.h"
#include "core/base/noise.h"
#include "core/image/image.h"

enum { SIDE = 256, CELLS_A_HILL = 80 };

static void write_heights(const mst_noise *noise, int octaves, const char *path) {
    // With 16 bits, slopes have no steps in them.
    mst_image picture = mst_image_create(SIDE, SIDE, 1, 16);
    uint16_t *sample = picture.pixels;
    for (int z = 0; z < SIDE; z++) {
        for (int x = 0; x < SIDE; x++) {
            // Noise is zero at whole coordinates, and from about -1 to 1 between them.
            float value = mst_noise_fractal(noise, (float)x / CELLS_A_HILL, (float)z / CELLS_A_HILL, octaves);
            *sample++ = (uint16_t)(mst_clampf(0.5f + 0.5f * value, 0, 1) * UINT16_MAX);
        }
    }
    mst_error error;
    check(mst_image_save_png(path, &picture, &error), &error);
    mst_image_free(&picture);
    printf("Wrote %s; try `muster play --map %s`\n", path, path);
}

int main(void) {
    mst_noise noise = mst_noise_seeded(7);
    write_heights(&noise, 1, "smooth.png");
    write_heights(&noise, 6, "rough.png");
    return 0;
}
