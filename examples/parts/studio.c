#include "studio.h"

enum { WIDTH = 480, HEIGHT = 270 };

studio *studio_open(const mst_map *map) {
    mst_error error;
    mst_log quiet = {0};
    studio *set = MST_NEW(studio);
    set->platform = mst_platform_create(
        &(mst_platform_def){.width = WIDTH, .height = HEIGHT, .offscreen = true, .opengl = true}, &error);
    check(set->platform, &error);
    set->gfx = mst_gfx_create(quiet, &error);
    check(set->gfx, &error);
    set->renderer =
        mst_renderer_create(&(mst_renderer_def){.gfx = set->gfx, .quality = mst_quality_default(set->gfx)}, &error);
    check(set->renderer, &error);
    set->nature = mst_nature_create(quiet, &error);
    check(set->nature, &error);
    set->camera = mst_camera_make((mst_viewport){.width = WIDTH, .height = HEIGHT});
    set->frame = (mst_frame){.camera = &set->camera, .map = map, .environment = mst_environment_default()};
    return set;
}

void studio_close(studio *set) {
    mst_renderer_destroy(set->renderer);
    mst_nature_destroy(set->nature);
    mst_gfx_destroy(set->gfx);
    mst_platform_destroy(set->platform);
    mst_free(set);
}

void studio_aim(studio *set, vec3s eye, vec3s focus) {
    mst_camera_look_at(&set->camera, eye, focus);
    set->frame.focus = focus;
}

void studio_shoot(studio *set, const char *path) {
    mst_target *target = mst_renderer_draw(set->renderer, &set->frame);
    mst_image picture = mst_image_create(WIDTH, HEIGHT, 4, 8);
    mst_target_read(target, mst_target_rect(target), picture.pixels);
    for (int i = 0; i < WIDTH * HEIGHT; i++) {
        ((uint8_t *)picture.pixels)[4 * i + 3] = UINT8_MAX; // the target's alpha is not an opacity
    }
    mst_error error;
    check(mst_image_save_png(path, &picture, &error), &error);
    mst_image_free(&picture);
    printf("Wrote %s\n", path);
}
