// The viewport and the panels round it.
#include "scene_desk.h"

#include "client/app/check.h"
#include "client/app/play.h"
#include "editor/panels/game_panel.h"
#include "play/runner/runner.h"

static desk *open_field(void **state) {
    return desk_open(state, desk_make_game(state), NULL);
}

static void click_with(desk *at, mst_key modifier, mst_ui_point point) {
    desk_hold_key(at, modifier, true);
    desk_click_at(at, point, MST_BUTTON_LEFT);
    desk_hold_key(at, modifier, false);
}

// Where a point of the child is in the world, from its own numbers and its parent's.
static vec3s carried_point(desk *at, mst_entity child, mst_vec3 point) {
    const mst_mirrored *entity = scene_find(at, child);
    const mst_transform *local = mst_mirrored_get(entity, at->editor->workspace->mirror->transforms);
    return mst_to_glm(mst_transform_apply(&scene_find(at, entity->parent)->world, mst_transform_apply(local, point)));
}

static void pull_a_child_of_a_turned_and_scaled_parent(desk *at) {
    const mst_workspace *workspace = at->editor->workspace;
    const mst_vec3 origin = {0}, corner = {1, 1, 1};
    mst_entity parent =
        mst_document_add_entity(at->editor->document, json_pack("{s{s[iii]s[iii]s[iii]}}", "transform", "position", 26,
                                                                2, 34, "rotation", 20, 50, -30, "scale", 2, 2, 2));
    mst_entity child = mst_document_add_entity(
        at->editor->document, json_pack("{sssis{s[iii]s[iii]}}", "model", "cube", "parent", (int)parent, "transform",
                                        "position", 1, 1, 0, "rotation", 10, 35, 0));
    mst_document_commit(at->editor->document);
    desk_run(at, 1);
    mst_edit_selection_set(&at->editor->workspace->selection, &child, 1);
    desk_press(at, "Y");
    vec3s goal = glms_vec3_add(carried_point(at, child, corner), mst_xyz(4, 0, 0));
    scene_pull(at, MST_HANDLE_X, mst_xyz(4, 0, 0), true);
    assert_near(glms_vec3_distance(carried_point(at, child, corner), goal), 0.0, 0.1);

    desk_press(at, "Y");
    desk_press(at, "E");
    vec3s middle = carried_point(at, child, origin);
    vec3s offset = glms_vec3_sub(carried_point(at, child, corner), middle);
    vec3s arm = glms_vec3_sub(mst_gizmo_grip(&workspace->gizmo, &workspace->camera, MST_HANDLE_Y), middle);
    scene_pull(at, MST_HANDLE_Y, glms_vec3_sub(mst_xyz(arm.z, 0, -arm.x), arm), true);
    goal = glms_vec3_add(middle, mst_xyz(offset.z, offset.y, -offset.x));
    assert_near(glms_vec3_distance(carried_point(at, child, corner), goal), 0.0, 0.01);

    desk_press(at, "R");
    goal = carried_point(at, child, (mst_vec3){2, 1, 1});
    scene_pull(at, MST_HANDLE_X,
               glms_vec3_sub(mst_gizmo_grip(&workspace->gizmo, &workspace->camera, MST_HANDLE_X), middle), true);
    assert_near(glms_vec3_distance(carried_point(at, child, corner), goal), 0.0, 0.01);
}

static void a_drag_of_any_gizmo_is_one_step_and_escape_calls_it_off(void **state) {
    desk *at = open_field(state);
    mst_entity cube = scene_place(at, "Cube", 30, 30);
    mst_vec3 home = scene_find(at, cube)->world.position;
    assert_near(mst_vec3_distance(home, (mst_vec3){30, 0, 30}), 0.0, 0.1);
    scene_pull(at, MST_HANDLE_Y, mst_xyz(0, 3, 0), true);
    assert_near(scene_find(at, cube)->world.position.y, 3.0, 0.1);
    assert_null(scene_json(at, cube, "at"));
    desk_press(at, "PageDown");
    assert_non_null(scene_json(at, cube, "at"));
    desk_press(at, "Ctrl+Z");
    desk_press(at, "Ctrl+Z");
    assert_near(mst_vec3_distance(scene_find(at, cube)->world.position, home), 0.0, 0.0);

    scene_pull(at, MST_HANDLE_CENTRE, mst_xyz(5, 0, -4), false);
    assert_near(scene_find(at, cube)->world.position.z, home.z - 4.0f, 0.1);
    desk_press(at, "Escape");
    desk_move(at, scene_ground(at, 25, 25));
    desk_hold(at, MST_BUTTON_LEFT, false);
    assert_near(mst_vec3_distance(scene_find(at, cube)->world.position, home), 0.0, 0.0);

    desk_press(at, "R");
    const mst_gizmo *gizmo = &at->editor->workspace->gizmo;
    scene_pull(at, MST_HANDLE_X,
               glms_vec3_sub(mst_gizmo_grip(gizmo, &at->editor->workspace->camera, MST_HANDLE_X), gizmo->origin), true);
    assert_near(mst_vec3_distance(scene_find(at, cube)->world.scale, (mst_vec3){2, 1, 1}), 0.0, 0.05);
    desk_press(at, "E");
    desk_press(at, "Y");
    vec3s arm = glms_vec3_sub(mst_gizmo_grip(gizmo, &at->editor->workspace->camera, MST_HANDLE_Y), gizmo->origin);
    scene_pull(at, MST_HANDLE_Y, glms_vec3_sub(mst_xyz(arm.z, 0, -arm.x), arm), true);
    assert_near(json_number_value(scene_json(at, cube, "yaw")), 90.0, 0.0);
    assert_string_equal(mst_document_undo_name(at->editor->document), "Rotate");

    desk_press(at, "W");
    scene_pull(at, MST_HANDLE_X, mst_xyz(3, 0, 0), false);
    mst_editor_show_panel(at->editor, &mst_game_panel);
    desk_run(at, 2);
    desk_hold(at, MST_BUTTON_LEFT, false);
    desk_show(at, "Viewport");
    assert_near(scene_find(at, cube)->world.position.x, 33.0, 0.0);
    pull_a_child_of_a_turned_and_scaled_parent(at);
    desk_close(at);
}

static void clicks_select_and_the_inspector_edits_all_that_is_selected(void **state) {
    desk *at = open_field(state);
    const mst_edit_selection *selection = &at->editor->workspace->selection;
    mst_entity first = scene_place(at, "scout", 24, 30);
    mst_entity second = scene_place(at, "scout", 38, 34);
    desk_press(at, "Q");
    desk_click_at(at, scene_ground(at, 31, 28), MST_BUTTON_LEFT);
    assert_int_equal(selection->entities.count, 0);
    desk_click_at(at, scene_point(at, mst_xyz(24, 0.5f, 30)), MST_BUTTON_LEFT);
    assert_true(at->editor->workspace->last_cast.triangle >= 0);
    click_with(at, MST_KEY_LEFT_CTRL, scene_point(at, mst_xyz(38, 0.5f, 34)));
    assert_true(mst_edit_selection_has(selection, first) && mst_edit_selection_has(selection, second));

    desk_fill(at, "Inspector/Transform/Position/Z", "40");
    assert_near(scene_find(at, first)->world.position.x, 24.0, 0.1);
    assert_near(scene_find(at, first)->world.position.z, 40.0, 0.0);
    assert_near(scene_find(at, second)->world.position.z, 40.0, 0.0);
    desk_fill(at, "Inspector/Transform/Scale/Y", "123.456");
    desk_drag(at, desk_point(at, "Tabs/Inspector", 0.3f, 0.5f), desk_point(at, "Entities/pane", 0.5f, 0.5f));
    desk_click(at, "Inspector/Transform/Scale/X"); // the fields are now too narrow for that
    desk_press(at, "Tab");
    desk_run(at, 2);
    desk_press(at, "Enter");
    assert_near(scene_find(at, second)->world.scale.y, 123.456, 1e-4);
    desk_press(at, "Ctrl+Z");
    desk_choose(at, "Layout", "Reset layout");
    desk_choose(at, "Inspector/Owner", "Nobody");
    assert_null(scene_json(at, first, "owner"));

    desk_click(at, "Inspector/Health");
    desk_fill(at, "Inspector/Health/Most", "75");
    assert_non_null(scene_json(at, first, "health"));
    desk_click(at, "Inspector/Health/Most/Revert");
    assert_null(scene_json(at, first, "health"));
    assert_null(scene_json(at, second, "health"));
    desk_click(at, "Inspector/Health/Remove");
    assert_true(json_is_null(scene_json(at, second, "health")));
    desk_click(at, "Inspector/Health/Restore");
    assert_null(scene_json(at, second, "health"));

    desk_click(at, "Add component");
    desk_fill(at, "Components/Search", "REG");
    desk_click(at, "Components/Region");
    desk_fill(at, "Inspector/Region/Radius", "6");
    assert_near(json_number_value(json_object_get(scene_json(at, first, "region"), "radius")), 6.0, 0.0);
    desk_click(at, "Make occluder");
    assert_near(json_number_value(json_array_get(json_object_get(scene_json(at, first, "occluder"), "size"), 1)), 1.0,
                1e-3);

    mst_document_set_in_entity(at->editor->document, first, MST_KEYS("model"), json_string("cone"));
    desk_fill(at, "Inspector/Model/Texture", "moss.png");
    assert_string_equal(json_string_value(scene_json(at, first, "model")), "cone");
    assert_string_equal(json_string_value(scene_json(at, second, "model")), "cube_2");
    assert_string_equal(json_string_value(mst_document_get(at->editor->document, MST_DOCUMENT_CATALOG,
                                                           MST_KEYS("models", "cube_2", "textures", "*", "colour"))),
                        "moss.png");
    desk_close(at);
}

static void what_is_half_typed_stays_with_its_entity_when_a_click_takes_another(void **state) {
    desk *at = open_field(state);
    mst_entity first = scene_place(at, "Cube", 24, 30);
    desk_click(at, "Presets/Cube/tile");
    desk_click(at, "Inspector/Name");
    desk_type(at, "gate");
    desk_click_at(at, scene_ground(at, 38, 34), MST_BUTTON_LEFT);
    mst_entity second = at->editor->workspace->selection.active;
    assert_int_not_equal(second, first);
    assert_non_null(scene_json(at, first, "name"));
    assert_string_equal(json_string_value(scene_json(at, first, "name")), "gate");
    desk_close(at);
}

static void the_tree_renames_searches_reparents_and_copies(void **state) {
    desk *at = open_field(state);
    const mst_workspace *workspace = at->editor->workspace;
    mst_entity sound = scene_place(at, "Sound source", 24, 30);
    mst_entity cube = scene_place(at, "Cube", 38, 34);
    desk_fill(at, "Inspector/Transform/Rotation/Y", "40");
    desk_press(at, "F2");
    desk_run(at, 2);
    desk_type(at, "Mühle ##%s");
    desk_press(at, "Enter");
    assert_string_equal(json_string_value(scene_json(at, cube, "name")), "Mühle ##%s");

    mst_vec3 before = scene_find(at, sound)->world.position;
    desk_drag_onto(at, "Entities/Sound source", "Entities/Mühle ##%s");
    assert_int_equal(scene_find(at, sound)->parent, cube);
    assert_near(mst_vec3_distance(scene_find(at, sound)->world.position, before), 0.0, 1e-3);

    desk_click(at, "Entities/Mühle ##%s");
    desk_press(at, "Ctrl+C");
    desk_move(at, scene_ground(at, 36, 26));
    desk_run(at, 1);
    desk_press(at, "Ctrl+V");
    assert_int_equal(workspace->mirror->entities.count, 4);
    assert_near(scene_find(at, workspace->selection.active)->world.position.z, 26.0, 0.1);
    desk_press(at, "F");
    desk_run(at, 40);
    assert_near(mst_flight_pivot(&workspace->flight).x, 29.0, 1.0);

    desk_fill(at, "Entities/Search", "SOUND");
    desk_click(at, "Entities/Level");
    assert_int_equal(workspace->selection.entities.count, 2);
    desk_press(at, "Ctrl+G");
    desk_right_click(at, "Entities/Group");
    desk_click(at, "Delete");
    assert_int_equal(workspace->mirror->entities.count, 2);
    assert_false(desk_sees(at, "Entities/Mühle ##%s"));
    desk_close(at);
}

static const mst_waypoints *path_of(desk *at, mst_entity entity) {
    return mst_mirrored_get(scene_find(at, entity), at->editor->workspace->mirror->paths);
}

static mst_ui_point between_points(desk *at, mst_entity path, int first, int second) {
    mst_vec2 middle =
        mst_vec2_lerp(path_of(at, path)->points.items[first], path_of(at, path)->points.items[second], 0.5f);
    return scene_ground(at, middle.x, middle.z);
}

static void a_paths_points_are_dragged_added_and_removed_and_go_with_a_saved_preset(void **state) {
    desk *at = open_field(state);
    mst_entity path = scene_place(at, "Path", 22, 30);
    desk_drag(at, between_points(at, path, 2, 2), scene_ground(at, 40, 24));
    assert_near(mst_vec2_distance(path_of(at, path)->points.items[2], (mst_vec2){40, 24}), 0.0, 0.1);
    desk_drag(at, between_points(at, path, 1, 2), scene_ground(at, 38, 36));
    click_with(at, MST_KEY_LEFT_SHIFT, scene_ground(at, 34, 22));
    click_with(at, MST_KEY_LEFT_CTRL, between_points(at, path, 1, 1));
    assert_int_equal(path_of(at, path)->points.count, 4);
    assert_near(mst_vec2_distance(path_of(at, path)->points.items[1], (mst_vec2){38, 36}), 0.0, 0.1);
    scene_pull(at, MST_HANDLE_Z, mst_xyz(0, 0, 2), true);
    assert_near(mst_vec2_distance(path_of(at, path)->points.items[3], (mst_vec2){34, 24}), 0.0, 0.2);

    desk_click(at, "Save selection…");
    desk_fill(at, "Save as a preset/Name", "Patrol");
    mst_entity copy = scene_place(at, "Patrol", 25, 32);
    assert_near(mst_vec2_distance(path_of(at, copy)->points.items[3], (mst_vec2){37, 24}), 0.0, 0.3);
    desk_press(at, "Ctrl+S");
    desk_close(at);

    assert_contains(scratch_read(state, scratch_path(state, "game/presets.json")), "Patrol");
    mst_names faults = mst_check_game(scratch_path(state, "game"), (mst_log){0});
    assert_int_equal(faults.count, 0);
    mst_names_free(&faults);
    scratch_write_json(state, "game/presets.json", "{'presets': {'Camp': {'entities': [7]}}}");
    faults = mst_check_game(scratch_path(state, "game"), (mst_log){0});
    assert_int_equal(faults.count, 1);
    assert_contains(faults.items[0], "presets.Camp.entities[0]");
    mst_names_free(&faults);
}

static void the_keys_fly_only_while_the_right_button_is_held(void **state) {
    desk *at = open_field(state);
    mst_workspace *workspace = at->editor->workspace;
    mst_key forwards = mst_key_from_name("W");
    desk_press(at, "E");
    vec3s start = workspace->camera.position;
    desk_move(at, desk_point(at, "Viewport/Scene", 0.5f, 0.5f));
    desk_hold(at, MST_BUTTON_RIGHT, true);
    desk_hold_key(at, forwards, true);
    desk_run(at, 5);
    desk_hold_key(at, forwards, false);
    desk_hold(at, MST_BUTTON_RIGHT, false);
    assert_int_equal(workspace->mode, MST_GIZMO_ROTATE);
    assert_true(glms_vec3_dot(glms_vec3_sub(workspace->camera.position, start), workspace->camera.forward) > 3.0f);

    desk_hold(at, MST_BUTTON_MIDDLE, true);
    desk_move(at, desk_point(at, "Viewport/Scene", 0.7f, 0.5f));
    desk_hold(at, MST_BUTTON_MIDDLE, false);
    assert_true(workspace->flight.yaw < -20.0f);
    assert_near(glms_vec3_distance(mst_flight_pivot(&workspace->flight), mst_xyz(32, 0, 32)), 0.0, 0.01);
    desk_click(at, "Viewport/X");
    desk_run(at, 1);
    assert_true(workspace->camera.forward.x < -0.9f);
    desk_click(at, "Viewport/X");
    desk_run(at, 1);
    assert_true(workspace->camera.forward.x > 0.9f);
    assert_false(workspace->has_cast);
    desk_show(at, "Camera");
    desk_fill(at, "Camera/Field of view", "60");
    desk_run(at, 1);
    assert_near(workspace->camera.lens.field_of_view, MST_PI / 3.0f, 1e-5);
    desk_close(at);
}

// Its bot walks east when it is hard, and otherwise west.
static desk *open_field_with_a_bot(void **state) {
    const char *game = desk_make_game(state);
    scratch_write_json(state, "game/game.json", "{'players': 2, 'bot': {'levels': ['normal', 'hard']}}");
    scratch_write(state, "game/bot.lua",
                  "local goal = {x = bot.level == 'hard' and 60 or 4, z = 30}\n"
                  "bot.every(0.2, function() bot.order(bot.find({side = 'own'}), 'move', {point = goal}) end)\n");
    return desk_open(state, game, NULL);
}

// How far east it goes in the first moments of a match that player 2 plays against those bots.
static float walk_under(desk *at, const char *bots, mst_entity entity) {
    desk_show(at, "Game");
    desk_choose(at, "Game/Player", "2: Red");
    desk_choose(at, "Game/Bots", bots);
    desk_click(at, "Game/Play");
    desk_run(at, 30);
    mst_moment moment = mst_runner_moment(mst_editor_runner(at->editor));
    float x = mst_view_find(&moment.to->entities, entity)->transform.position.x;
    mst_moment_release(&moment);
    desk_press(at, "F8");
    return x - scene_find(at, entity)->world.position.x;
}

static void a_match_has_the_bots_and_the_unsaved_edits_and_a_faulty_one_says_why_it_cannot_begin(void **state) {
    desk *at = open_field_with_a_bot(state);
    mst_entity scout = scene_place(at, "scout", 30, 30);
    mst_document_set(at->editor->document, MST_DOCUMENT_TYPES, MST_KEYS("scout", "model"), json_string("ball"));
    mst_document_set(at->editor->document, MST_DOCUMENT_CATALOG, NULL,
                     json_pack("{s{s{ss}}s{s{sssf}}}", "models", "ball", "shape", "sphere", "sounds", "horn", "file",
                               "horn.wav", "volume", 0.25));
    assert_true(walk_under(at, "hard", scout) > 1.0f);
    assert_near(walk_under(at, "no bots", scout), 0.0, 1e-3);
    desk_press(at, "F5");
    desk_run(at, 2);
    const mst_play *play = mst_editor_play(at->editor);
    assert_false(mst_library_get(play->stage->library, "ball")->is_placeholder);
    assert_non_null(mst_sound_catalog_find(mst_jukebox_catalog(mst_sound_api_jukebox(play->sound)), "horn"));
    mst_moment moment = mst_runner_moment(mst_editor_runner(at->editor));
    assert_string_equal(mst_view_find(&moment.to->entities, scout)->model, "ball");
    mst_moment_release(&moment);
    desk_click(at, "Game/Step");
    desk_run(at, 2);
    int tick = mst_runner_status_of(mst_editor_runner(at->editor)).tick;
    desk_press(at, "F10");
    desk_run(at, 10);
    assert_int_equal(mst_runner_status_of(mst_editor_runner(at->editor)).tick, tick + 1);

    mst_document_set_in_entity(at->editor->document, scout, MST_KEYS("type"), json_string("scuot"));
    desk_click(at, "Game/Restart");
    assert_null(mst_editor_runner(at->editor));
    assert_contains(at->log.text, "did you mean \"scout\"");
    desk_close(at);
}

TEST_SUITE(scene, TEST(a_drag_of_any_gizmo_is_one_step_and_escape_calls_it_off),
           TEST(clicks_select_and_the_inspector_edits_all_that_is_selected),
           TEST(what_is_half_typed_stays_with_its_entity_when_a_click_takes_another),
           TEST(the_tree_renames_searches_reparents_and_copies),
           TEST(a_paths_points_are_dragged_added_and_removed_and_go_with_a_saved_preset),
           TEST(the_keys_fly_only_while_the_right_button_is_held),
           TEST(a_match_has_the_bots_and_the_unsaved_edits_and_a_faulty_one_says_why_it_cannot_begin))
