// Images: making one, saving it, and loading it in another form.
#include "check.h"

#include "core/image/image.h"

enum { SIDE = 256, CHANNELS = 3 };

int main(void) {
    // Pixels go row by row from the top, with no padding. Red rises to the right, and blue downwards.
    mst_image picture = mst_image_create(SIDE, SIDE, CHANNELS, 8);
    uint8_t *pixel = picture.pixels;
    for (int y = 0; y < SIDE; y++) {
        for (int x = 0; x < SIDE; x++, pixel += CHANNELS) {
            pixel[0] = (uint8_t)x;
            pixel[2] = (uint8_t)y;
        }
    }
    mst_error error;
    check(mst_image_save_png("gradient.png", &picture, &error), &error);
    mst_image_free(&picture);

    // PNG, JPEG, BMP and TGA all load alike. Ask for the channels and bits that you want, whatever the file has.
    check(mst_image_load("gradient.png", &(mst_image_def){.channels = 4, .bits = 16}, &picture, &error), &error);
    const uint16_t *top_right = (const uint16_t *)picture.pixels + 4 * (SIDE - 1);
    printf("gradient.png is %dx%d, and its top right pixel is %d %d %d %d\n", picture.width, picture.height,
           top_right[0], top_right[1], top_right[2], top_right[3]);
    mst_image_free(&picture);

    // A picture that is too large for its use is refused before it is decoded.
    if (!mst_image_load("gradient.png", &(mst_image_def){.max_side = 64}, &picture, &error)) {
        printf("As an icon it is refused: %s\n", error.message);
    }
    mst_image_free(&picture);
    return 0;
}
