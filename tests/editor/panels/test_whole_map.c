// From nothing to a match, by input events alone.
#include "scene_desk.h"

#include "editor/panels/game_panel.h"
#include "play/runner/runner.h"

enum { WEDGE = 1, SCOUT, TREE, GROUP, START };

static const char wedge[] = "v -1 0 -1\nv 1 0 -1\nv 0 0 1\nv 0 2 0\nf 1 2 3\nf 1 4 2\nf 2 4 3\nf 3 4 1\n";

static const char *write_sound(void **state) {
    static const uint8_t header[] = {'R', 'I', 'F', 'F', 236, 0, 0,   0,   'W', 'A',  'V',  'E', 'f', 'm',  't',
                                     ' ', 16,  0,   0,   0,   1, 0,   1,   0,   0x40, 0x1f, 0,   0,   0x80, 0x3e,
                                     0,   0,   2,   0,   16,  0, 'd', 'a', 't', 'a',  200,  0,   0,   0};
    uint8_t file[sizeof header + 200] = {0};
    memcpy(file, header, sizeof header);
    return scratch_write_bytes(state, "downloads/brook.wav", file, sizeof file);
}

static float height_at(desk *at, float x, float z) {
    return mst_map_height_at(mst_document_terrain(at->editor->document), (mst_vec2){x, z});
}

// Returns the height of the hill.
static float make_and_sculpt(desk *at) {
    desk_press(at, "Ctrl+N");
    desk_run(at, 2);
    desk_show(at, "Terrain");
    if (mst_document_terrain(at->editor->document)) {
        desk_click(at, "Terrain/New terrain");
    }
    desk_fill(at, "Terrain/Width", "64");
    desk_fill(at, "Terrain/Length", "64");
    desk_click(at, "Make level ground");
    desk_run(at, 40);
    assert_near(mst_map_extent(mst_document_terrain(at->editor->document)).x, 64.0, 0.0);
    float level = height_at(at, 20, 20);
    desk_click(at, "Terrain/Raise");
    desk_drag(at, scene_ground(at, 18, 20), scene_ground(at, 22, 20));
    assert_true(height_at(at, 20, 20) > level + 0.1f);
    assert_near(height_at(at, 50, 50), level, 0.0);
    desk_press(at, "W");
    return height_at(at, 20, 20);
}

static void populate(void **state, desk *at) {
    desk_drop_file(at, scratch_write(state, "downloads/wedge.obj", wedge));
    desk_drag(at, desk_point(at, "Models/wedge", 0.5f, 0.4f), scene_ground(at, 20, 20));
    desk_show(at, "Presets");
    scene_place(at, "scout", 30, 44);
    scene_place(at, "Tree", 40, 44);

    desk_drag(at, scene_ground(at, 26, 50), scene_point(at, mst_xyz(46, height_at(at, 46, 40) + 6, 40)));
    assert_int_equal(at->editor->workspace->selection.entities.count, 2);
    desk_click(at, "Viewport/Snap");
    float apart = scene_find(at, TREE)->world.position.x - scene_find(at, SCOUT)->world.position.x;
    scene_pull(at, MST_HANDLE_Z, mst_xyz(0, 0, 6), true);
    assert_near(scene_find(at, SCOUT)->world.position.z, 50.0, 0.2);
    assert_near(scene_find(at, TREE)->world.position.x - scene_find(at, SCOUT)->world.position.x, apart, 1e-3);
    desk_press(at, "Ctrl+G");
    assert_int_equal(scene_find(at, SCOUT)->parent, GROUP);
    assert_int_equal(scene_find(at, TREE)->parent, GROUP);
    scene_place(at, "Start position", 30, 50);
}

static void chain_effects(void **state, desk *at) {
    desk_drop_file(at, write_sound(state));
    desk_drag(at, desk_point(at, "Tabs/Sounds", 0.3f, 0.5f), desk_point(at, "Entities/pane", 0.5f, 0.5f));
    desk_double_click(at, "Tabs/Sounds");
    desk_choose(at, "Add an effect", "echo");
    desk_choose(at, "Add an effect", "limiter");
    desk_drag_onto(at, "Sounds/limiter", "Sounds/echo");
    desk_double_click(at, "Tabs/Sounds");
}

static void assert_reopened_whole(desk *at, float hill) {
    const mst_workspace *workspace = at->editor->workspace;
    assert_near(height_at(at, 20, 20), hill, 0.0);
    assert_int_equal(workspace->mirror->entities.count, START);
    assert_int_equal(scene_find(at, GROUP)->children.count, 2);
    assert_near(scene_find(at, WEDGE)->world.position.y, hill, 0.1);
    assert_near(mst_box_half_size(mst_scene_picture_bounds(workspace->picture, WEDGE)).z, 1.0, 1e-3);
    assert_false(mst_library_get(workspace->picture->stage->library, "wedge")->is_placeholder);
    const json_t *chain =
        mst_document_get(at->editor->document, MST_DOCUMENT_CATALOG, MST_KEYS("sounds", "brook", "effects"));
    assert_string_equal(json_string_value(json_array_get(chain, 0)), "limiter");
    assert_string_equal(json_string_value(json_array_get(chain, 1)), "echo");
    assert_near(desk_rect(at, "Tabs/Sounds").y, desk_rect(at, "Tabs/Entities").y, 0.0);
    assert_true(desk_rect(at, "Tabs/Sounds").x < desk_rect(at, "Viewport/Scene").x);
}

static mst_vec3 position_in_match(desk *at, mst_entity entity) {
    mst_moment moment = mst_runner_moment(mst_editor_runner(at->editor));
    const mst_view_entity *seen = mst_view_find(&moment.to->entities, entity);
    assert_non_null(seen);
    mst_vec3 position = seen->transform.position;
    mst_moment_release(&moment);
    return position;
}

// The scout is ordered about through the game's own interface.
static void play(desk *at) {
    int64_t version = mst_document_version(at->editor->document);
    mst_vec3 placed = scene_find(at, SCOUT)->world.position;
    desk_show(at, "Inspector");
    desk_click(at, "Viewport/Play");
    desk_run(at, 3);
    assert_near(mst_vec3_distance(position_in_match(at, SCOUT), placed), 0.0, 0.01);
    desk_click(at, "Game/Match"); // the camera begins over the start, where the scout stands
    desk_run(at, 1);
    assert_true(desk_sees(at, "Inspector/Live/Health"));
    desk_click_at(at, desk_point(at, "Game/Match", 0.6f, 0.35f), MST_BUTTON_RIGHT);
    desk_press(at, "Ctrl+Z");
    desk_press(at, "Delete");
    desk_run(at, 30);
    assert_true(mst_vec3_distance(position_in_match(at, SCOUT), placed) > 2.0f);
    desk_press(at, "F8");
    desk_run(at, 2);
    assert_null(mst_editor_runner(at->editor));
    assert_true(desk_sees(at, "Viewport/Scene"));
    assert_int_equal(mst_document_version(at->editor->document), version);
}

static void a_map_is_made_saved_reopened_and_played(void **state) {
    const char *game = desk_make_game(state);
    desk *at = desk_open(state, game, NULL);
    float hill = make_and_sculpt(at);
    populate(state, at);
    chain_effects(state, at);
    desk_press(at, "Ctrl+S");
    desk_fill(at, "Name", "ford");
    desk_run(at, 2);
    assert_false(mst_document_has_changes(at->editor->document));
    assert_that(at->log.count == 0, "%s", at->log.text);
    desk_close(at);

    at = desk_open(state, game, "ford");
    assert_reopened_whole(at, hill);
    play(at);
    assert_that(at->log.count == 0, "%s", at->log.text);
    desk_close(at);
}

TEST_SUITE(whole_map, TEST(a_map_is_made_saved_reopened_and_played))
