// White is drawn on black, so the light in a picture is the area that was covered.
#include "support/offscreen.h"

#include "client/canvas/canvas.h"
#include "core/base/maths.h"
#include "core/base/random.h"

enum { SIDE = 160 };

static const double pi = 3.14159265358979;
static const mst_rgba white = {255, 255, 255, 255};

typedef struct easel {
    mst_canvas *canvas;
    mst_texture *texture;
    mst_target *target;
    picture shown;
} easel;

static easel easel_open(float scale) {
    mst_error error;
    easel self = {.canvas = mst_canvas_create(offscreen_gfx(), &error)};
    assert_succeeds(self.canvas, error);
    self.texture = mst_texture_create(offscreen_gfx(), &(mst_texture_def){.width = SIDE, .height = SIDE});
    self.target = mst_target_create(offscreen_gfx(), &(mst_target_def){.colour = self.texture});
    mst_canvas_begin(self.canvas, SIDE, SIDE, scale);
    return self;
}

static void easel_close(easel *self) {
    mst_free(self->shown.pixels);
    mst_canvas_destroy(self->canvas);
    mst_target_destroy(self->target);
    mst_texture_destroy(self->texture);
    assert_gfx_errors(0);
}

// Draws what was gathered, starts again at `scale`, and gives the pixels covered.
static double develop(easel *self, float scale) {
    mst_gfx_begin_pass(offscreen_gfx(), &(mst_pass_def){.target = self->target, .clear_colour = true});
    mst_gfx_end_pass(offscreen_gfx());
    mst_canvas_draw(self->canvas, self->target);
    mst_free(self->shown.pixels);
    picture shown = picture_of(self->target);
    self->shown = shown;
    mst_canvas_begin(self->canvas, SIDE, SIDE, scale);
    double covered = 0.0;
    for (int i = 0; i < SIDE * SIDE; i++) {
        covered += shown.pixels[i].green / 255.0;
    }
    return covered;
}

static void assert_covers(easel *self, float scale, double area) {
    double covered = develop(self, scale) / (scale * scale);
    assert_near(covered, area, 0.02 * area);
}

static void shapes_cover_their_areas_at_any_scale(void **state) {
    (void)state;
    const mst_paint fill = {.colour = white};
    const mst_point middle = {40.0f, 40.0f};
    for (int doubled = 0; doubled <= 1; doubled++) {
        float scale = doubled ? 2.0f : 1.0f;
        easel self = easel_open(scale);
        mst_canvas_rectangle(self.canvas, (mst_area){5, 5, 60, 40}, 15.0f, &fill);
        assert_covers(&self, scale, 60 * 40 - (4 - pi) * 15 * 15);
        mst_canvas_rectangle(self.canvas, (mst_area){5, 5, 60, 40}, 0.0f,
                             &(mst_paint){.outline_colour = white, .outline = 3});
        assert_covers(&self, scale, 60 * 40 - 54 * 34);
        mst_canvas_rectangle(self.canvas, (mst_area){15, 15, 50, 50}, 10.0f,
                             &(mst_paint){.colour = white, .softness = 8});
        assert_covers(&self, scale, 50 * 50 - (4 - pi) * 10 * 10);
        mst_canvas_turned_rectangle(self.canvas, (mst_area){20, 30, 40, 20}, 30.0f, &fill);
        assert_covers(&self, scale, 40 * 20);
        mst_canvas_circle(self.canvas, middle, 30.0f, &fill);
        assert_covers(&self, scale, pi * 30 * 30);
        mst_canvas_arc(self.canvas, &(mst_arc){middle, 20, 35, 10, 130, 0}, &fill);
        assert_covers(&self, scale, pi * (35 * 35 - 20 * 20) / 3);
        mst_canvas_arc(self.canvas, &(mst_arc){middle, 20, 35, 0, 90, 4}, &fill);
        assert_covers(&self, scale, pi * (35 * 35 - 20 * 20) / 4 - 4 * 15);
        mst_canvas_arc(self.canvas, &(mst_arc){middle, 0, 35, 0, 270, 0}, &fill);
        assert_covers(&self, scale, pi * 35 * 35 * 0.75);
        mst_canvas_arc(self.canvas, &(mst_arc){middle, 0, 35, 0, 360, 0}, &fill);
        assert_covers(&self, scale, pi * 35 * 35);
        mst_canvas_line(self.canvas, (mst_point[]){{10, 10}, {40, 50}, {70, 10}}, 3, false, 3.0f, white);
        assert_covers(&self, scale, 100 * 3);
        easel_close(&self);
    }
}

// Half-clear paint would show any overlap between their triangles.
static void concave_polygons_of_either_winding_are_filled_once(void **state) {
    (void)state;
    mst_random random = mst_random_seeded(7);
    easel self = easel_open(1.0f);
    for (int trial = 0; trial < 20; trial++) {
        mst_point points[24];
        int count = 5 + trial;
        for (int i = 0; i < count; i++) {
            double angle = (trial % 2 ? 2 : -2) * pi * i / count;
            double radius = 35 + 40 * mst_random_fraction(&random);
            points[i] = (mst_point){(float)(80 + radius * cos(angle)), (float)(80 + radius * sin(angle))};
        }
        double area = 0.0;
        for (int i = 0; i < count; i++) {
            area += (points[i].x * points[(i + 1) % count].y - points[i].y * points[(i + 1) % count].x) / 2;
        }
        mst_canvas_polygon(self.canvas, points, count, &(mst_paint){.colour = {255, 255, 255, 128}});
        assert_covers(&self, 1.0f, fabs(area) * 128 / 255);
    }
    easel_close(&self);
}

static void rectangles_are_sharp_and_clips_nest(void **state) {
    (void)state;
    easel self = easel_open(1.5f);
    mst_canvas_rectangle(self.canvas, (mst_area){10.2f, 10.2f, 20, 10}, 0.0f, &(mst_paint){.colour = white});
    assert_near(develop(&self, 1.0f), 30 * 15, 0.5);
    assert_int_equal(picture_at(&self.shown, 15, 20).green, 255);
    assert_int_equal(picture_at(&self.shown, 14, 20).green, 0);

    mst_canvas_clip(self.canvas, (mst_area){0, 0, 50, 50});
    mst_canvas_clip(self.canvas, (mst_area){40, 30, 50, 50});
    mst_canvas_circle(self.canvas, (mst_point){0, 0}, 500, &(mst_paint){.colour = white});
    mst_canvas_unclip(self.canvas);
    mst_canvas_set_opacity(self.canvas, 0.2f);
    mst_canvas_rectangle(self.canvas, (mst_area){0, 0, 10, 500}, 0.0f, &(mst_paint){.colour = white});
    assert_near(develop(&self, 1.0f), 10 * 20 + 0.2 * 10 * 50, 0.5);
    easel_close(&self);
}

static void pictures_are_upright_whether_loaded_or_rendered(void **state) {
    (void)state;
    const mst_rgba red = {255, 0, 0, 255};
    const mst_rgba blue = {0, 0, 255, 255};
    easel first = easel_open(1.0f);
    mst_picture flag =
        mst_picture_create(offscreen_gfx(), 2, 2, (mst_rgba[]){red, white, blue, blue}, MST_FILTER_NEAREST);
    mst_picture_update(&flag, (mst_pixel_rect){1, 1, 1, 1}, &(mst_rgba){0, 255, 0, 128});
    mst_canvas_rectangle(first.canvas, (mst_area){0, 0, SIDE, SIDE}, 0.0f,
                         &(mst_paint){.colour = white, .picture = &flag});
    develop(&first, 1.0f);

    easel second = easel_open(1.0f);
    mst_picture rendered = {first.texture, SIDE, SIDE, .is_rendered = true, .is_opaque = true};
    mst_canvas_rectangle(second.canvas, (mst_area){0, 0, SIDE, SIDE}, 0.0f, &(mst_paint){.colour = white});
    mst_canvas_rectangle(second.canvas, (mst_area){0, 0, SIDE, SIDE}, 0.0f,
                         &(mst_paint){.colour = white, .picture = &rendered});
    develop(&second, 1.0f);
    assert_memory_equal(&second.shown.pixels[10 * SIDE + 10], &red, 3);
    assert_memory_equal(&second.shown.pixels[150 * SIDE + 10], &blue, 3);
    assert_memory_equal(&second.shown.pixels[150 * SIDE + 150], ((uint8_t[]){0, 128, 0}), 3);
    mst_picture_free(&flag);
    easel_close(&first);
    easel_close(&second);
}

static void a_nine_slice_keeps_its_border(void **state) {
    (void)state;
    mst_rgba pixels[9] = {white, white, white, white, {0, 0, 0, 255}, white, white, white, white};
    mst_picture frame = mst_picture_create(offscreen_gfx(), 3, 3, pixels, MST_FILTER_NEAREST);
    easel self = easel_open(1.0f);
    mst_canvas_nine_slice(self.canvas, (mst_area){0, 0, 150, 40}, 1.0f, 5.0f,
                          &(mst_paint){.colour = white, .picture = &frame});
    assert_near(develop(&self, 1.0f), 150 * 40 - 140 * 30, 0.5);
    mst_picture_free(&frame);
    easel_close(&self);
}

static mst_area inked_area(const picture *shown) {
    int left = SIDE, top = SIDE, right = 0, bottom = 0;
    for (int i = 0; i < SIDE * SIDE; i++) {
        if (shown->pixels[i].green > 64) {
            left = mst_min(left, i % SIDE);
            right = mst_max(right, i % SIDE + 1);
            top = mst_min(top, i / SIDE);
            bottom = mst_max(bottom, i / SIDE + 1);
        }
    }
    return (mst_area){(float)left, (float)top, (float)(right - left), (float)(bottom - top)};
}

static void text_is_centred_and_drawn_afresh_at_each_scale(void **state) {
    (void)state;
    easel self = easel_open(4.0f);
    mst_text_style style = {.size = 20, .colour = white, .anchor = {0.5f, 0.5f}};
    mst_canvas_text(self.canvas, "H", (mst_point){20, 20}, &style);
    double enlarged = develop(&self, 1.0f);
    mst_area ink = inked_area(&self.shown);
    assert_near(ink.x + ink.width / 2, 80, 1.5);
    assert_near(ink.y + ink.height / 2, 80, 1.5);
    style.size = 80;
    mst_canvas_text(self.canvas, "H", (mst_point){80, 80}, &style);
    assert_near(develop(&self, 1.0f), enlarged, 0.01);
    easel_close(&self);
}

static void text_stays_within_its_width(void **state) {
    (void)state;
    const char *text = "Où est l'armée? Привет, Donaudampfschifffahrtskapitän \xff\xe2\x82 end\nWAVE";
    easel self = easel_open(1.0f);
    for (int width = 40; width < SIDE; width += 17) {
        for (int cuts = 0; cuts <= 1; cuts++) {
            mst_text_style style = {
                .size = 8, .colour = white, .wrap = cuts ? 0.0f : (float)width, .fit = (float)width};
            mst_point measured = mst_canvas_measure(self.canvas, text, &style);
            mst_point drawn = mst_canvas_text(self.canvas, text, (mst_point){0, 0}, &style);
            develop(&self, 1.0f);
            mst_area ink = inked_area(&self.shown);
            assert_true(measured.x <= width + 0.02 && measured.x > width / 2.0);
            assert_near(drawn.y, measured.y, 0.001);
            assert_near(ink.x + ink.width, measured.x, 2);
            assert_near(ink.y + ink.height, measured.y, 3);
            assert_true(cuts ? measured.y == 20 : measured.y > 20);
        }
    }
    easel_close(&self);
}

static void shapes_and_text_share_a_draw_and_glyphs_outlive_a_full_cache(void **state) {
    easel self = easel_open(1.0f);
    const mst_text_style usual = {.size = 30, .colour = white};
    mst_canvas_text(self.canvas, "Muster", (mst_point){0, 0}, &usual);
    double before = develop(&self, 1.0f);
    for (int i = 0; i < 20; i++) {
        mst_canvas_circle(self.canvas, (mst_point){9, 9}, 9, &(mst_paint){.colour = white});
        mst_canvas_text(self.canvas, "Muster", (mst_point){0, 0}, &usual);
    }
    int64_t draws = mst_gfx_get_counts(offscreen_gfx()).draw_calls;
    develop(&self, 1.0f);
    assert_int_equal(mst_gfx_get_counts(offscreen_gfx()).draw_calls - draws, 1);

    for (int size = 180; size < 340; size++) {
        mst_canvas_text(self.canvas, "W", (mst_point){0, 0}, &(mst_text_style){.size = (float)size, .colour = white});
    }
    mst_canvas_begin(self.canvas, SIDE, SIDE, 1.0f);
    mst_canvas_text(self.canvas, "Muster", (mst_point){0, 0}, &usual);
    assert_near(develop(&self, 1.0f), before, 0.01);

    mst_error error;
    assert_null(mst_canvas_load_font(self.canvas, scratch_write(state, "notes.ttf", "not a font"), &error));
    assert_contains(error.message, "notes.ttf: is not a TrueType");
    easel_close(&self);
}

TEST_SUITE(drawing, TEST(shapes_cover_their_areas_at_any_scale),
           TEST(concave_polygons_of_either_winding_are_filled_once), TEST(rectangles_are_sharp_and_clips_nest),
           TEST(pictures_are_upright_whether_loaded_or_rendered), TEST(a_nine_slice_keeps_its_border),
           TEST(text_is_centred_and_drawn_afresh_at_each_scale), TEST(text_stays_within_its_width),
           TEST(shapes_and_text_share_a_draw_and_glyphs_outlive_a_full_cache))
