#include "support/offscreen.h"

#include "client/render/portraits.h"

static picture picture_of_texture(mst_texture *texture) {
    mst_target *target = mst_target_create(offscreen_gfx(), &(mst_target_def){.colour = texture});
    picture shown = picture_of(target);
    mst_target_destroy(target);
    return shown;
}

static int covered_in_row(const picture *shown, int y) {
    int count = 0;
    for (int x = 0; x < shown->width; x++) {
        count += picture_at(shown, x, y).alpha > 0;
    }
    return count;
}

static void a_portrait_fills_a_clear_picture_in_its_teams_colour(void **state) {
    (void)state;
    mst_error error;
    mst_renderer *renderer = mst_renderer_create(&(mst_renderer_def){.gfx = offscreen_gfx()}, &error);
    assert_succeeds(renderer, error);
    mst_model_layer *layer = mst_model_layer_create(renderer, &error);
    mst_model *cone = mst_model_from_shape(MST_SHAPE_CONE);
    mst_gpu_model *uploaded = mst_model_layer_upload(layer, cone);
    mst_portrait_def def = {uploaded, 1, {255, 0, 0, 255}, MST_NO_TINT};
    mst_portraits *portraits = mst_portraits_create(renderer);
    mst_texture *red = mst_portraits_get(portraits, "cone", &def);
    assert_ptr_equal(mst_portraits_get(portraits, "cone", &def), red);
    def.team = (mst_colour){0, 0, 255, 255};
    assert_ptr_not_equal(mst_portraits_get(portraits, "cone", &def), red);

    picture shown = picture_of_texture(red);
    pixel middle = picture_at(&shown, MST_PORTRAIT_SIDE / 2, MST_PORTRAIT_SIDE / 2);
    assert_true(middle.red > 150 && middle.blue < 20 && middle.alpha == 255);
    assert_int_equal(covered_in_row(&shown, 0), 0);

    // Reading a target turns it over, so the tip is in the last rows.
    assert_in_range(covered_in_row(&shown, MST_PORTRAIT_SIDE * 9 / 10), 1, MST_PORTRAIT_SIDE / 5);
    assert_true(covered_in_row(&shown, MST_PORTRAIT_SIDE / 4) > MST_PORTRAIT_SIDE / 2);
    assert_gfx_errors(0);
    mst_free(shown.pixels);
    mst_portraits_destroy(portraits);
    mst_model_layer_remove(layer, uploaded);
    mst_model_destroy(cone);
    mst_renderer_destroy(renderer);
}

TEST_SUITE(portraits, TEST(a_portrait_fills_a_clear_picture_in_its_teams_colour))
