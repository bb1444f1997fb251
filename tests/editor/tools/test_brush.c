#include "core/base/random.h"
#include "editor/tools/brush.h"
#include "support/test.h"
#include "world/map/map_files.h"

enum { SIDE = 64 };

static const float ground_height = 10.0f;

static mst_map *flat_map(void) {
    mst_map *map = mst_map_create(&(mst_map_def){.width = SIDE, .height = SIDE});
    mst_map_fill(map, MST_LAYER_HEIGHT, mst_map_cells(map), mst_map_sample_of_height(map, ground_height));
    return map;
}

static mst_brush brush_of(mst_brush_kind kind) {
    mst_brush brush = mst_brush_default();
    brush.kind = kind;
    return brush;
}

static void hold(mst_map *map, const mst_brush *brush, mst_dab dab, int frames) {
    dab.seconds = 1.0f / (float)frames;
    for (int i = 0; i < frames; i++) {
        mst_brush_apply(brush, &dab, map);
    }
}

static const mst_dab middle = {.from = {32.5f, 32.5f}, .to = {32.5f, 32.5f}};

static void raising_keeps_to_its_disc_and_its_rate_at_any_frame_rate(void **state) {
    (void)state;
    mst_brush brush = brush_of(MST_BRUSH_RAISE);
    for (int frames = 10; frames <= 160; frames *= 4) {
        mst_map *map = flat_map();
        hold(map, &brush, middle, frames);
        assert_near(mst_map_height_at(map, middle.from), ground_height + brush.radius * brush.strength, 0.08);
        for (int i = 0; i < SIDE * SIDE; i++) {
            mst_cell cell = {i % SIDE, i / SIDE};
            if (hypot(cell.x - 32, cell.z - 32) >= brush.radius) {
                assert_near(mst_map_cell_height(map, cell), ground_height, 1e-3);
            }
        }
        mst_brush lower = brush_of(MST_BRUSH_LOWER);
        hold(map, &lower, middle, frames);
        mst_map *flat = flat_map();
        assert_true(mst_map_hash(map) == mst_map_hash(flat));
        mst_map_destroy(flat);
        mst_map_destroy(map);
    }
}

static double roughness(const mst_map *map) {
    double sum = 0;
    for (int x = 28; x < 36; x++) {
        sum += fabsf(mst_map_cell_height(map, (mst_cell){x, 32}) - mst_map_cell_height(map, (mst_cell){x + 1, 32}));
    }
    return sum;
}

static void noise_roughens_and_smoothing_and_flattening_undo_it(void **state) {
    (void)state;
    mst_map *map = flat_map();
    mst_brush brush = brush_of(MST_BRUSH_NOISE);
    brush.grain = 3.0f;
    brush.strength = 1.0f;
    brush.softness = 0.2f;
    hold(map, &brush, middle, 20);
    double rough = roughness(map);
    assert_true(rough > 1.0);
    brush.kind = MST_BRUSH_SMOOTH;
    hold(map, &brush, middle, 20);
    assert_true(roughness(map) < rough / 4);
    brush.kind = MST_BRUSH_FLATTEN;
    hold(map, &brush, (mst_dab){middle.from, middle.to, .from_height = 14.0f, .to_height = 14.0f}, 60);
    assert_near(mst_map_cell_height(map, (mst_cell){35, 30}), 14.0, 0.005);
    mst_map_destroy(map);
}

static void a_ramp_is_a_straight_slope(void **state) {
    (void)state;
    mst_map *map = flat_map();
    mst_brush brush = brush_of(MST_BRUSH_RAMP);
    hold(map, &brush, (mst_dab){{10.5f, 20.5f}, {50.5f, 20.5f}, .from_height = 10.0f, .to_height = 20.0f}, 1);
    for (int x = 10; x <= 50; x++) {
        assert_near(mst_map_cell_height(map, (mst_cell){x, 21}), 10.0 + (x - 10) / 4.0, 0.002);
    }
    mst_map_destroy(map);
}

static void a_lake_has_a_bank_all_round_even_on_a_slope(void **state) {
    (void)state;
    mst_map *map = flat_map();
    for (int x = 0; x < SIDE; x++) {
        mst_map_fill(map, MST_LAYER_HEIGHT, (mst_cell_rect){x, 0, x + 1, SIDE},
                     mst_map_sample_of_height(map, 0.3f * (float)x));
    }
    mst_brush brush = brush_of(MST_BRUSH_LAKE);
    for (int step = 0; step < 8; step++) {
        mst_vec2 from = {32.0f - (float)step, 25.0f + 2.0f * (float)step};
        hold(map, &brush, (mst_dab){from, {from.x - 1.0f, from.z + 2.0f}, .from_height = 9.0f, .to_height = 9.0f}, 2);
    }
    assert_near(mst_map_water_depth_at(map, (mst_vec2){32.0f, 25.0f}), brush.depth, 0.01);
    for (int i = 0; i < SIDE * SIDE; i++) {
        mst_cell cell = {i % SIDE, i / SIDE};
        mst_cell beside[] = {{cell.x - 1, cell.z}, {cell.x + 1, cell.z}, {cell.x, cell.z - 1}, {cell.x, cell.z + 1}};
        for (int k = 0; k < 4 && mst_map_cell_water_depth(map, cell) > 0.0f; k++) {
            assert_near(mst_map_cell_water_level(map, cell), 9.0, 0.01);
            assert_true(mst_map_cell_height(map, beside[k]) + mst_map_cell_water_depth(map, beside[k]) > 8.99f);
        }
    }
    brush.radius = 40.0f;
    hold(map, &brush, (mst_dab){middle.from, middle.to, .reversed = true}, 1);
    assert_true(mst_map_height_bounds(map, MST_LAYER_LAKE, mst_map_cells(map)).high == 0.0f);
    mst_map_destroy(map);
}

static void paint_covers_what_was_there_and_a_road_clears_trees(void **state) {
    (void)state;
    mst_map *map = flat_map();
    mst_cell centre = {32, 32};
    mst_brush brush = brush_of(MST_BRUSH_PAINT);
    brush.paint = MST_LAYER_PAINT_SNOW;
    hold(map, &brush, middle, 30);
    brush.paint = MST_LAYER_PAINT_GRASS;
    hold(map, &brush, middle, 30);
    assert_int_equal(mst_map_get(map, MST_LAYER_PAINT_GRASS, centre), MST_MAP_MAX_DENSITY);
    assert_int_equal(mst_map_get(map, MST_LAYER_PAINT_SNOW, centre), 0);
    assert_in_range(mst_map_get(map, MST_LAYER_PAINT_GRASS, (mst_cell){38, 32}), 20, 150);

    mst_cell_rect core = {29, 29, 36, 36};
    mst_tree_array trees = {0};
    brush = brush_of(MST_BRUSH_TREES);
    brush.softness = 0.0f;
    hold(map, &brush, middle, 30);
    mst_map_find_trees(map, core, &trees);
    assert_true(trees.count >= 4);
    brush.kind = MST_BRUSH_ROAD;
    hold(map, &brush, middle, 1);
    trees.count = 0;
    mst_map_find_trees(map, core, &trees);
    assert_int_equal(trees.count, 0);
    hold(map, &brush, (mst_dab){middle.from, middle.to, .reversed = true}, 1);
    assert_int_equal(mst_map_get(map, MST_LAYER_GROUND, centre), MST_GROUND_OPEN);
    mst_array_free(&trees);
    mst_map_destroy(map);
}

// Written out afresh, so that it does not lean on the module's own table.
static mst_cell image_of(mst_symmetry symmetry, mst_cell cell, int which) {
    int last = SIDE - 1;
    mst_cell across = {last - cell.x, cell.z};
    mst_cell down = {cell.x, last - cell.z};
    mst_cell images[] = {
        cell, across, down, which ? across : down, {across.x, down.z}, {down.z, cell.x}, {cell.z, cell.x}};
    return images[symmetry];
}

static void assert_symmetrical(const mst_map *map, mst_symmetry symmetry) {
    for (mst_layer layer = 0; layer < MST_LAYER_COUNT; layer++) {
        for (int i = 0; i < 2 * SIDE * SIDE; i++) {
            mst_cell cell = {i % SIDE, i / SIDE % SIDE};
            assert_int_equal(mst_map_get(map, layer, cell),
                             mst_map_get(map, layer, image_of(symmetry, cell, i / SIDE / SIDE)));
        }
    }
}

static void mirrored_strokes_keep_a_map_exactly_symmetrical(void **state) {
    (void)state;
    mst_random random = mst_random_seeded(2);
    for (mst_symmetry symmetry = MST_SYMMETRY_LEFT_RIGHT; symmetry < MST_SYMMETRY_COUNT; symmetry++) {
        mst_map *map = mst_map_generate(&(mst_map_generate_def){.seed = symmetry, .width = SIDE, .height = SIDE});
        mst_symmetry_impose(symmetry, map);
        assert_symmetrical(map, symmetry);
        uint64_t before = mst_map_hash(map);
        for (int i = 0; i < 2 * MST_BRUSH_COUNT; i++) {
            mst_brush brush = brush_of((mst_brush_kind)(i % MST_BRUSH_COUNT));
            brush.symmetry = symmetry;
            brush.radius = mst_random_between(&random, 0.5f, 20.0f);
            float numbers[6];
            for (int k = 0; k < MST_COUNT_OF(numbers); k++) {
                numbers[k] = mst_random_between(&random, -10.0f, SIDE + 10.0f);
            }
            mst_dab dab = {
                {numbers[0], numbers[1]}, {numbers[2], numbers[3]}, numbers[4], numbers[5], 0.05f, i % 5 == 0};
            mst_brush_apply(&brush, &dab, map);
        }
        assert_true(mst_map_hash(map) != before);
        assert_symmetrical(map, symmetry);
        mst_map_destroy(map);
    }
}

TEST_SUITE(brush, TEST(raising_keeps_to_its_disc_and_its_rate_at_any_frame_rate),
           TEST(noise_roughens_and_smoothing_and_flattening_undo_it), TEST(a_ramp_is_a_straight_slope),
           TEST(a_lake_has_a_bank_all_round_even_on_a_slope), TEST(paint_covers_what_was_there_and_a_road_clears_trees),
           TEST(mirrored_strokes_keep_a_map_exactly_symmetrical))
