// A game with every kind of file, and every key that names one: however they are saved it is the same game, and none
// of them reaches outside its folder.
#include "playtest.h"
#include "support/mangle.h"

#include "client/app/check.h"
#include "client/app/input_file.h"
#include "core/base/os.h"
#include "core/image/image.h"
#include "world/map/map_files.h"

#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

// <path> names another file. One with no text is made from its extension.
static const struct {
    const char *name, *text;
} files[] = {
    {"game.json", "{'types': '<data/types.json>', 'scripts': '<rules.lua>', 'bot': {'script': '<bot/main.lua>'},"
                  " 'nature': '<nature.json>', 'particles': '<particles.json>', 'maps': {'hills': '<art/hills.png>'},"
                  " 'defaults': {'map': 'yard'}, 'players': 2, 'bases': {'apart': 20.5},"
                  " 'environment': {'panorama': '<art/sky.png>', 'ground': {'dirt': {'picture': '<art/dirt.png>'}}}}"},
    {"data/types.json",
     "{'wedge': {'model': 'wedge'}, 'loose': {'model': '<art/loose.obj>', 'sound': '<art/hum.ogg>'}}"},
    {"rules.lua", "assert(require('<lib/dice.lua>') == 'dé')"},
    {"lib/dice.lua", "return 'dé'"},
    {"bot/main.lua", "assert(require('<bot/plans.lua>'))"},
    {"bot/plans.lua", "return true"},
    {"catalog.json", "{'models': {'wedge': '<art/wedge.obj>', 'flag': {'shape': 'cube', 'textures': '<art/flag.png>',"
                     " 'team': {'mask': '<art/mask.png>'}}}, 'sounds': {'horn': '<art/horn.ogg>'}}"},
    {"art/wedge.obj", "mtllib <wedge.mtl>\nv 0 0 0\nv 1 0 0\nv 0 1 0\nvt 0 0\nusemtl a\nf 1/1 2/1 3/1\n"},
    {"art/wedge.mtl", "newmtl a\nmap_Kd <skin.png>\n"},
    {"art/loose.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n"},
    {"nature.json", "{'trees': {'oak': {'leaf_texture': '<art/leaf.png>'}}, 'water': {'texture': '<art/foam.png>'}}"},
    {"particles.json", "{'ash': {'picture': '<art/ash.png>'}}"},
    {"presets.json", "{'presets': {'camp': {'entities': []}}}"},
    {"maps/yard/level.json",
     "{'script': '<yard.lua>', 'entities': [{'start': 1, 'at': [2, 2]}, {'start': 2, 'at': [6, 6]}]}"},
    {"maps/yard/yard.lua", "state.yard = true"},
    {"maps/yard/terrain.json", "{'size': 8, 'layers': {'heights': '<heights.png>'}}"},
    {"interface/keys.json", "{'actions': {'cheer': {'keys': ['F2'], 'label': 'Acclamé'}}}"},
    {"interface/strings.json", "{'strings': {'Hello': 'Grüße'}}"},
    {"interface/theme.lua", "local theme = require('default.theme')\ntheme.motto = 'Prêt'\nreturn theme"},
    {"interface/hud.lua", "return {frame = function()\n"
                          "  draw.text(tr('Hello') .. require('theme').motto, 0, 0, {font = '<art/runes.ttf>'})\n"
                          "  draw.image('<art/logo.png>', 0, 0, 8, 8)\n  keys.held('cheer')\nend}"},
    {"maps/yard/heights.png", NULL},
    {"art/hills.png", NULL},
    {"art/sky.png", NULL},
    {"art/dirt.png", NULL},
    {"art/flag.png", NULL},
    {"art/mask.png", NULL},
    {"art/skin.png", NULL},
    {"art/leaf.png", NULL},
    {"art/foam.png", NULL},
    {"art/ash.png", NULL},
    {"art/logo.png", NULL},
    {"art/horn.ogg", NULL},
    {"art/hum.ogg", NULL},
    {"art/runes.ttf", NULL},
};

static const char *game_path(void **state, const char *name) {
    return scratch_path(state, mst_path_join("game", name).text);
}

static void write_art(const char *path) {
    mst_error error;
    mst_image picture = mst_image_create(8, 8, 1, 8);
    const char *source = mst_path_has_extension(path, ".ogg") ? "data/sounds/click.ogg" : "fonts/DejaVuSansMono.ttf";
    assert_succeeds(mst_path_has_extension(path, ".png") ? mst_image_save_png(path, &picture, &error)
                                                         : mst_file_copy(mst_path_of_data(source).text, path, &error),
                    error);
    mst_image_free(&picture);
}

// Where that file names one called `moved`, `path` stands instead.
static void write_text(void **state, int file, const char *moved, const char *path) {
    mst_path text = {0};
    const char *at = files[file].text;
    for (const char *open = strchr(at, '<'); open; open = strchr(at, '<')) {
        mst_path name = mst_path_format("%.*s", (int)strcspn(open + 1, ">"), open + 1);
        bool is_moved = strcmp(mst_path_name(name.text), moved) == 0;
        text = mst_path_format("%s%.*s%s", text.text, (int)(open - at), at, is_moved ? path : name.text);
        at = open + strlen(name.text) + 2;
    }
    scratch_write_json(state, mst_path_join("game", files[file].name).text,
                       mst_path_format("%s%s", text.text, at).text);
}

// The file that names this one, or -1.
static int find_namer(const char *name) {
    for (int i = 0; i < MST_COUNT_OF(files) && files[i].text; i++) {
        if (strstr(files[i].text, mst_path_format("%s>", name).text)) {
            return i;
        }
    }
    return -1;
}

static void write_game(void **state) {
    setenv("XDG_CACHE_HOME", scratch_path(state, "cache"), 1);
    for (int i = 0; i < MST_COUNT_OF(files); i++) {
        if (files[i].text) {
            write_text(state, i, "", "");
        } else {
            write_art(game_path(state, files[i].name));
        }
    }
}

// What `muster check` lists; or, for what only a running interface opens, what playing logs.
static mst_path find_faults(void **state, bool plays) {
    mst_path faults = {0};
    if (plays) {
        playtest *test = playtest_open(state, (mst_app_def){.session.match.game = game_path(state, ""), .player = 1});
        assert_shown(test, "text('GrüßePrêt')");
        faults = mst_path_format("%s", test->log.text);
        test->log = (captured_log){0};
        playtest_close(test);
        return faults;
    }
    mst_names problems = mst_check_game(game_path(state, ""), (mst_log){0});
    for (int i = 0; i < problems.count; i++) {
        faults = mst_path_format("%s%s\n", faults.text, problems.items[i]);
    }
    mst_names_free(&problems);
    return faults;
}

static void assert_not_reached(void **state, const char *name) {
    mst_path faults = find_faults(state, strstr(name, "logo") || strstr(name, "runes"));
    assert_that(strstr(faults.text, name) &&
                    (strstr(faults.text, "is outside") || strstr(faults.text, "game's folder")),
                "%s was reached: %s", name, faults.text);
}

static void every_reader_takes_files_as_people_save_them(void **state) {
    for (int first = 0; first < MANGLE_WAYS; first++) {
        write_game(state);
        int way = first;
        mangle_folder(game_path(state, ""), &way);
        assert_string_equal(find_faults(state, false).text, "");
        if (first % 2) {
            assert_string_equal(find_faults(state, true).text, "");
        }
        mst_error error;
        assert_succeeds(mst_folder_remove(scratch_path(state, "game"), &error), error);
    }
}

static void so_do_those_of_settings_and_input(void **state) {
    for (int way = 0; way < MANGLE_WAYS; way++) {
        const char *path = scratch_write_json(state, "settings.json", "{'interface_scale': 1.5}");
        mangle_file(path, way);
        mst_error error;
        mst_settings settings = mst_settings_default();
        assert_succeeds(mst_settings_read(&settings, path, (mst_log){0}, &error), error);
        assert_near(settings.interface_scale, 1.5, 0.0);
        mst_settings_free(&settings);

        path = scratch_write_json(state, "input.json", "{'events': [{'frame': 7, 'type': 'é'}]}");
        mangle_file(path, way);
        mst_timed_inputs inputs = {0};
        assert_succeeds(mst_input_file_read(path, &inputs, (mst_log){0}, &error), error);
        assert_true(inputs.count == 1 && inputs.items[0].frame == 7);
        mst_timed_inputs_free(&inputs);
    }
}

static void no_link_or_path_leads_out(void **state) {
    write_game(state);
    for (int i = 0; i < MST_COUNT_OF(files); i++) {
        const char *name = mst_path_name(files[i].name);
        mst_path inside = mst_path_format("%s", game_path(state, files[i].name));
        mst_path outside = mst_path_format("%s", scratch_path(state, name));
        assert_true(mst_os_rename(inside.text, outside.text));
        assert_int_equal(symlink(outside.text, inside.text), 0);
        assert_not_reached(state, name);
        assert_true(mst_os_remove(inside.text));

        // By turns, the path is a whole one, or climbs to the root and comes down from there.
        int namer = find_namer(name);
        if (namer >= 0) {
            const char *climb = i % 2 ? "../../../../../../../../../../../../.." : "";
            write_text(state, namer, name, mst_path_format("%s%s", climb, outside.text).text);
            assert_not_reached(state, name);
            write_text(state, namer, "", "");
        }
        assert_true(mst_os_rename(outside.text, inside.text));
    }
    assert_string_equal(find_faults(state, false).text, "");
}

static void a_pipe_is_not_waited_for(void **state) {
    write_game(state);
    assert_true(mst_os_remove(game_path(state, "catalog.json")));
    assert_int_equal(mkfifo(game_path(state, "catalog.json"), S_IRWXU), 0);
    assert_contains(find_faults(state, false).text, "catalog.json: is a pipe");
}

// A save that was cut short leaves ".saved", whose files the next save moves into place.
static void saving_a_map_changes_nothing_outside(void **state) {
    const char *kept = scratch_write(state, "outside/notes", "mine");
    scratch_write(state, "map/.saved/notes", "theirs");
    assert_int_equal(symlink(kept, scratch_path(state, "map/notes")), 0);
    mst_error error;
    mst_map *map = mst_map_create(&(mst_map_def){.width = 4, .height = 4});
    assert_succeeds(mst_map_save(map, scratch_path(state, "map"), &error), error);
    assert_string_equal(scratch_read(state, kept), "mine");

    assert_int_equal(symlink(scratch_path(state, "outside"), scratch_path(state, "map/.saved")), 0);
    assert_false(mst_map_save(map, scratch_path(state, "map"), &error));
    assert_contains(error.message, "is outside");
    assert_string_equal(scratch_read(state, kept), "mine");
    mst_map_destroy(map);
}

static void a_copy_takes_nothing_from_outside(void **state) {
    scratch_write(state, "game/game.json", "{}");
    assert_int_equal(symlink(scratch_write(state, "secret", "mine"), game_path(state, "out")), 0);
    assert_int_equal(symlink("game.json", game_path(state, "in")), 0);
    mst_error error;
    assert_succeeds(mst_file_copy(game_path(state, ""), scratch_path(state, "copy"), &error), error);
    assert_int_equal(mst_os_file_status(scratch_path(state, "copy/out")).kind, MST_FILE_MISSING);
    assert_string_equal(scratch_read(state, scratch_path(state, "copy/in")), "{}");
}

TEST_SUITE(game_folder, TEST(every_reader_takes_files_as_people_save_them), TEST(so_do_those_of_settings_and_input),
           TEST(no_link_or_path_leads_out), TEST(a_pipe_is_not_waited_for), TEST(saving_a_map_changes_nothing_outside),
           TEST(a_copy_takes_nothing_from_outside))
