// The Terrain panel, by input events.
#include "desk.h"

#include "editor/tools/workspace.h"

static const mst_map *terrain_of(const desk *self) {
    return mst_document_terrain(self->editor->document);
}

static void stroke(desk *self) {
    desk_drag(self, desk_point(self, "Viewport/pane", 0.35f, 0.6f), desk_point(self, "Viewport/pane", 0.4f, 0.55f));
}

static void a_mirrored_stroke_is_one_step(void **state) {
    desk *self = desk_open(state, desk_make_game(state), "field");
    uint64_t before = mst_map_hash(terrain_of(self));
    desk_show(self, "Terrain");
    desk_click(self, "Terrain/Raise");
    desk_choose(self, "Terrain/Mirror", "Left and right");
    stroke(self);
    const mst_map *map = terrain_of(self);
    assert_true(mst_map_height_bounds(map, MST_LAYER_HEIGHT, mst_map_cells(map)).high > 0.0f);
    for (int i = 0; i < 64 * 64; i++) {
        assert_int_equal(mst_map_get(map, MST_LAYER_HEIGHT, (mst_cell){i % 64, i / 64}),
                         mst_map_get(map, MST_LAYER_HEIGHT, (mst_cell){63 - i % 64, i / 64}));
    }
    assert_string_equal(mst_document_undo_name(self->editor->document), "Raise");
    desk_press(self, "Ctrl+Z");
    assert_true(mst_map_hash(terrain_of(self)) == before);
    desk_close(self);
}

static void the_selection_is_mirrored_for_the_next_player(void **state) {
    const char *game = desk_make_game(state);
    scratch_write_json(state, "game/maps/field/level.json",
                       "{'entities': [{'id': 1, 'start': 1, 'at': [10, 20]}, {'id': 2, 'type': 'scout', 'owner': 1, "
                       "'at': [12, 5], 'yaw': 90},"
                       "{'id': 3, 'parent': 2, 'model': 'sphere'}]}");
    desk *self = desk_open(state, game, "field");
    mst_edit_selection_set(&self->editor->workspace->selection, (const mst_entity[]){1, 2, 3}, 3);
    desk_show(self, "Terrain");
    desk_choose(self, "Terrain/Mirror", "Half turn");
    desk_click(self, "Terrain/Mirror the selection");
    desk_press(self, "Ctrl+S");
    const char *level = scratch_read(state, scratch_path(state, "game/maps/field/level.json"));
    assert_contains(level, "{\"id\": 4, \"start\": 2, \"at\": [54.0, 44.0]");
    assert_contains(level, "{\"id\": 5, \"type\": \"scout\", \"owner\": 2, \"at\": [52.0, 59.0], \"yaw\": -90.0}");
    assert_contains(level, "{\"id\": 6, \"parent\": 5, \"model\": \"sphere\"}\n");
    desk_close(self);
}

static void terrain_is_generated_resized_and_imported(void **state) {
    desk *self = desk_open(state, desk_make_game(state), "field");
    desk_show(self, "Terrain");
    desk_click(self, "Terrain/New terrain");
    desk_choose(self, "Terrain/From", "Generated");
    desk_fill(self, "Terrain/Width", "160");
    desk_fill(self, "Terrain/Length", "144");
    desk_click(self, "Terrain/Generate");
    assert_int_equal(mst_map_describe(terrain_of(self))->height, 144);
    assert_non_null(json_object_get(mst_document_entity(self->editor->document, 2), "start"));

    float height = mst_map_cell_height(terrain_of(self), (mst_cell){50, 60});
    desk_click(self, "Terrain/Size and export");
    desk_fill(self, "Terrain/Columns", "100");
    desk_click(self, "Terrain/Apply");
    assert_int_equal(mst_map_describe(terrain_of(self))->width, 100);
    assert_near(mst_map_cell_height(terrain_of(self), (mst_cell){50, 60}), height, 0);

    uint16_t samples[20 * 20] = {[21] = 0x4242};
    desk_drop_file(self, scratch_write_bytes(state, "hill.r16", samples, sizeof samples));
    assert_int_equal(mst_map_get(terrain_of(self), MST_LAYER_HEIGHT, (mst_cell){1, 1}), 0x4242);
    desk_press(self, "Ctrl+Z");
    assert_int_equal(mst_map_describe(terrain_of(self))->width, 100);
    desk_close(self);
}

TEST_SUITE(terrain, TEST(a_mirrored_stroke_is_one_step), TEST(the_selection_is_mirrored_for_the_next_player),
           TEST(terrain_is_generated_resized_and_imported))
