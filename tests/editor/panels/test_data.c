// The panels that edit the catalog, the types and the level's own keys, and the Console.
#include "desk.h"

#include "core/base/os.h"
#include "core/image/image.h"
#include "device/audio/sound_file.h"
#include "editor/panels/game_panel.h"
#include "editor/tools/workspace.h"
#include "play/runner/runner.h"

#include <stdlib.h>

// `expected` has ' for ".
static void assert_json(const json_t *value, const char *expected) {
    char *text = value ? json_dumps(value, JSON_ENCODE_ANY | JSON_REAL_PRECISION(6)) : NULL;
    mst_path found = mst_path_format("%s", text ? text : "nothing");
    free(text);
    for (char *quote = found.text; (quote = strchr(quote, '"'));) {
        *quote = '\'';
    }
    assert_string_equal(found.text, expected);
}

#define assert_holds(at, file, expected, ...)                                                                          \
    assert_json(mst_document_get((at)->editor->document, (file), MST_KEYS(__VA_ARGS__)), (expected))

static void assert_all_undoes(desk *at) {
    while (mst_document_undo_name(at->editor->document)) {
        desk_press(at, "Ctrl+Z");
    }
    assert_false(mst_document_has_changes(at->editor->document));
}

static void run_lua(desk *at, const char *line) {
    desk_show(at, "Console");
    desk_fill(at, "Console/Lua", line);
    desk_click(at, "Tabs/Console");
}

static const char *write_picture(void **state, const char *name) {
    mst_image image = mst_image_create(2, 2, 3, 8);
    mst_error error;
    const char *path = scratch_write(state, name, "");
    assert_succeeds(mst_image_save_png(path, &image, &error), error);
    mst_image_free(&image);
    return path;
}

static void a_model_comes_into_the_game_with_its_textures(void **state) {
    const char *model =
        scratch_write(state, "art/Old Hut.obj",
                      "mtllib hut.mtl\nv 0 0 0\nv 300 0 0\nv 0 300 0\nvt 0 0\nusemtl wall\nf 1/1 2/1 3/1\n");
    scratch_write(state, "art/hut.mtl", "newmtl wall\nmap_Kd ../skins/wall.png\n");
    write_picture(state, "skins/wall.png");
    desk *at = desk_open(state, desk_make_game(state), NULL);
    desk_drop_file(at, model);
    assert_holds(at, MST_DOCUMENT_CATALOG,
                 "{'Old Hut': {'file': 'models/Old Hut/Old Hut.obj', 'origin': 'ground', 'height': 2.0}}", "models");
    const mst_figure *figure = mst_library_get(at->editor->workspace->picture->stage->library, "Old Hut");
    assert_false(figure->incomplete);
    assert_int_equal(figure->model->textures.count, 1);

    desk_fill(at, "Models/Height", "5");
    assert_near(figure->model->bounds.max.y, 5.0, 1e-3);
    desk_click(at, "Models/Texture/Browse");
    desk_fill(at, "Name", write_picture(state, "skins/brick.png"));
    assert_holds(at, MST_DOCUMENT_CATALOG, "'textures/brick.png'", "models", "Old Hut", "textures");

    desk_double_click(at, "Tabs/Models");
    desk_click(at, "Models/Parts");
    desk_choose(at, "Models/Team colour", "wall");
    assert_holds(at, MST_DOCUMENT_CATALOG, "{'material': 'wall'}", "models", "Old Hut", "team");
    desk_choose(at, "Models/Team colour", "wall");
    assert_holds(at, MST_DOCUMENT_CATALOG, "nothing", "models", "Old Hut", "team");
    desk_double_click(at, "Tabs/Models");

    run_lua(at, "editor.select{editor.add{model = 'cube', at = {5, 5}}}");
    desk_show(at, "Models");
    desk_click(at, "Assign to the selection");
    desk_fill(at, "Models/Name", "hut");
    assert_json(json_object_get(mst_document_entity(at->editor->document, 1), "model"), "'hut'");
    assert_string_equal(at->log.text, "");
    assert_all_undoes(at);

    desk_drop_file(at, scratch_write(state, "art/broken.glb", "glTF?"));
    assert_contains(at->log.text, "broken.glb");
    desk_click(at, "OK");
    assert_int_equal(mst_os_file_status(scratch_path(state, "game/models/broken.glb")).kind, MST_FILE_MISSING);
    desk_close(at);
}

static const char *write_sound(void **state, const char *name, int frames) {
    mst_recording silence = {.rate = 48000, .channels = 2};
    mst_array_resize(&silence.frames, frames);
    memset(silence.frames.items, 0, (size_t)frames * sizeof *silence.frames.items);
    mst_error error;
    const char *path = scratch_write(state, name, "");
    assert_succeeds(mst_recording_save(&silence, path, &error), error);
    mst_array_free(&silence.frames);
    return path;
}

static void a_sound_is_added_played_and_given_a_chain(void **state) {
    desk *at = desk_open(state, desk_make_game(state), NULL);
    desk_drop_file(at, write_sound(state, "one/bell.wav", 24000));
    desk_click(at, "Sounds/Play");
    assert_true(desk_sees(at, "Sounds/Stop"));
    desk_run(at, 20);
    assert_true(desk_sees(at, "Sounds/Play"));

    desk_choose(at, "Add an effect", "echo");
    desk_choose(at, "Add an effect", "limiter");
    desk_fill(at, "echo/Delay", "0.125");
    desk_click(at, "limiter/On");
    desk_drag_onto(at, "Sounds/limiter", "Sounds/echo");
    desk_fill(at, "Sounds/Pitch", "99");
    assert_holds(at, MST_DOCUMENT_CATALOG,
                 "{'file': 'sounds/bell.wav', 'effects': ['limiter:bypass', 'echo:delay=0.125'], 'pitch': 4.0}",
                 "sounds", "bell");

    mst_ui_point volume = desk_point(at, "Sounds/Volume", 0.8f, 0.5f);
    desk_drag(at, volume, (mst_ui_point){volume.x - 100.0f, volume.y});
    assert_true(json_real_value(mst_document_get(at->editor->document, MST_DOCUMENT_CATALOG,
                                                 MST_KEYS("sounds", "bell", "volume"))) > 0.5);
    desk_press(at, "Ctrl+Z");
    assert_holds(at, MST_DOCUMENT_CATALOG, "nothing", "sounds", "bell", "volume");

    desk_click(at, "Sounds/Add…");
    desk_fill(at, "Name", write_sound(state, "other/bell.wav", 100));
    assert_holds(at, MST_DOCUMENT_CATALOG, "'sounds/bell_2.wav'", "sounds", "bell_2");
    desk_click(at, "Sounds/Remove");
    assert_holds(at, MST_DOCUMENT_CATALOG, "nothing", "sounds", "bell_2");
    assert_all_undoes(at);
    desk_close(at);
}

static void types_are_edited_extended_and_renamed_everywhere(void **state) {
    desk *at = desk_open(state, desk_make_game(state), NULL);
    run_lua(at, "editor.add{type = 'scout', at = {5, 5}} editor.add{name = 'scout'}");
    desk_show(at, "Types");
    desk_fill(at, "Types/Health/Most", "55");
    desk_click(at, "Types/New");
    desk_choose(at, "Types/Extends", "scout");
    desk_click(at, "Types/Mover/Remove the component");
    desk_choose(at, "Types/Components", "Vision");
    assert_holds(at, MST_DOCUMENT_TYPES,
                 "{'model': 'cube', 'health': {}, 'mover': null, 'extends': 'scout', 'vision': {}}", "new_unit");

    desk_click(at, "Types/List/scout");
    desk_fill(at, "Types/Name", "NEW_UNIT");
    assert_contains(at->log.text, "already");
    desk_fill(at, "Types/Name", "ranger");
    assert_holds(at, MST_DOCUMENT_TYPES, "55.0", "ranger", "health");
    assert_holds(at, MST_DOCUMENT_TYPES, "'ranger'", "new_unit", "extends");
    assert_json(json_object_get(mst_document_entity(at->editor->document, 1), "type"), "'ranger'");
    assert_json(json_object_get(mst_document_entity(at->editor->document, 2), "name"), "'scout'");
    desk_click(at, "Types/Duplicate");
    assert_holds(at, MST_DOCUMENT_TYPES, "55.0", "ranger_2", "health");
    desk_click(at, "Types/List/ranger");
    desk_click(at, "Types/Remove");
    assert_contains(at->log.text, "still named in 2 places");
    assert_all_undoes(at);
    desk_close(at);
}

static void the_level_has_players_water_time_and_weather(void **state) {
    desk *at = desk_open(state, desk_make_game(state), NULL);
    desk_show(at, "Level");
    desk_fill(at, "How many", "3");
    assert_holds(at, MST_DOCUMENT_LEVEL, "3", "players");
    desk_click(at, "Player 3");
    desk_fill(at, "Player 3/Team", "1");
    assert_holds(at, MST_DOCUMENT_LEVEL, "[{}, {}, {'team': 1}]", "players");
    desk_fill(at, "Sea level", "2.5");
    assert_near(mst_map_describe(mst_document_terrain(at->editor->document))->sea_level, 2.5, 0.0);
    desk_fill(at, "Time of day", "18.5");
    desk_choose(at, "Weather", "fog");
    desk_click(at, "Add a spell of weather");
    assert_holds(at, MST_DOCUMENT_LEVEL, "{'time': 18.5, 'weather': ['fog', 'rain']}", "environment");
    assert_near(at->editor->workspace->picture->stage->climate.start.hour, 18.5, 0.0);
    desk_right_click(at, "Time of day/label");
    desk_click(at, "Reset");
    assert_holds(at, MST_DOCUMENT_LEVEL, "nothing", "environment", "time");
    assert_all_undoes(at);
    desk_close(at);
}

static void a_line_of_lua_is_one_step_or_none(void **state) {
    desk *at = desk_open(state, desk_make_game(state), NULL);
    run_lua(at, "for i = 1, 3 do editor.add{model = 'cone', at = {i, 2}} end");
    run_lua(at, "editor.remove(2) editor.set(9, 'owner', 1)");
    assert_contains(at->log.text, "there is no entity 9");
    run_lua(at, "editor.entities(), editor.get(2)");
    assert_true(desk_sees(at, "{1, 2, 3}, {at = {2, 2}, id = 2, model = \"cone\"}"));
    desk_press(at, "Ctrl+Z");
    desk_click(at, "Console/Lua");
    desk_press(at, "Up");
    desk_press(at, "Home");
    desk_type(at, "#editor.entities() + 40 --");
    desk_press(at, "Enter");
    assert_true(desk_sees(at, "Console/40"));
    desk_click(at, "Console/Copy");
    assert_contains(mst_ui_clipboard(), "> #editor.entities() + 40 --editor.entities()");
    desk_close(at);
}

static void the_timer_and_the_console_work_on_a_running_match(void **state) {
    scratch_write(state, "game/rules.lua", "");
    desk *at = desk_open(state, desk_make_game(state), NULL);
    desk_press(at, "F5");
    desk_run(at, 10);
    desk_show(at, "Timer");
    desk_click(at, "Timer/Pause");
    mst_runner *runner = mst_editor_runner(at->editor);
    int tick = mst_runner_status_of(runner).tick;
    desk_click(at, "Timer/Step");
    desk_fill(at, "Timer/Speed", "4");
    assert_int_equal(mst_runner_status_of(runner).tick, tick + 1);
    assert_near(mst_runner_status_of(runner).speed, 4.0, 0.0);
    assert_true(desk_sees(at, "Timer/Ticks"));
    mst_tick_times times = mst_runner_tick_times(runner);
    assert_int_equal(times.tick, tick + 1);
    assert_string_equal(times.names[times.count - 2], "rules");

    run_lua(at, "state.mark = game.tick + 1000");
    run_lua(at, "state");
    assert_true(desk_sees(at, mst_path_format("Console/{mark = %d}", tick + 1001).text));
    assert_false(mst_document_has_changes(at->editor->document));
    desk_close(at);
}

static void faulty_entries_can_be_looked_at_and_stay_as_they_are(void **state) {
    const char *game = desk_make_game(state);
    scratch_write_json(
        state, "game/catalog.json",
        "{'models': {'a': 7, 'b': {'textures': [1], 'up': 3, 'clips': 1}, 'c': null}, "
        "'sounds': {'a': {'file': 'gone.wav', 'effects': ['wobble', 4], 'bus': 1}, 'b': [], 'c': null}}");
    scratch_write_json(state, "game/types.json", "{'a': {'extends': 'a', 'health': 'much'}, 'b': 5, 'c': null}");
    scratch_write_json(state, "game/maps/field/level.json",
                       "{'players': [7], 'environment': {'weather': [2], 'time': []}}");
    desk *at = desk_open(state, game, NULL);
    static const char *const panels[] = {"Models", "Sounds", "Types"};
    for (int i = 0; i < MST_COUNT_OF(panels); i++) {
        desk_show(at, panels[i]);
        for (int name = 'a'; name <= 'c'; name++) {
            desk_click(at, mst_path_format("%s/List/%c", panels[i], name).text);
        }
    }
    desk_show(at, "Level");
    desk_click(at, "Player 1");
    assert_false(mst_document_has_changes(at->editor->document));
    desk_close(at);
}

TEST_SUITE(data, TEST(a_model_comes_into_the_game_with_its_textures), TEST(a_sound_is_added_played_and_given_a_chain),
           TEST(types_are_edited_extended_and_renamed_everywhere), TEST(the_level_has_players_water_time_and_weather),
           TEST(a_line_of_lua_is_one_step_or_none), TEST(the_timer_and_the_console_work_on_a_running_match),
           TEST(faulty_entries_can_be_looked_at_and_stay_as_they_are))
