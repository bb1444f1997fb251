#include "edits.h"

#include "core/base/os.h"

#include <signal.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>
#include <utime.h>

static const char *read_file(void **state, const char *name) {
    return scratch_read(state, scratch_path(state, name));
}

static void raise_ground(mst_document *document, int sample) {
    mst_map_set(mst_document_edit_terrain(document), MST_LAYER_HEIGHT, (mst_cell){3, 3}, sample);
}

static void unknown_keys_and_missing_assets_survive(void **state) {
    write_game(state);
    uint64_t untouched = hash_folder(scratch_path(state, "game"));
    mst_document *document = open_game(state, "field");
    save(document);
    assert_true(hash_folder(scratch_path(state, "game")) == untouched);

    raise_ground(document, 9);
    mst_document_set_in_entity(document, 7, MST_KEYS("owner"), json_integer(1));
    mst_document_set(document, MST_DOCUMENT_TYPES, MST_KEYS("pawn", "health"), json_integer(5));
    save(document);
    assert_false(mst_document_has_changes(document));
    assert_contains(read_file(state, "game/maps/field/terrain.json"), "\"wind\": 3");
    assert_contains(read_file(state, "game/maps/field/terrain.json"), "\"moss\": \"moss.png\"");
    assert_contains(read_file(state, "game/types.json"), "\"model\": \"lost.glb\", \"later\": [1, {\"a\": 2.5}]");
    assert_string_equal(read_file(state, "game/maps/field/level.json"),
                        "{\n  \"music\": \"é\",\n  \"entities\": [\n"
                        "    {\"id\": 7, \"type\": \"pawn\", \"at\": [4, 4], \"mood\": \"glad\", \"owner\": 1},\n"
                        "    {\"id\": 2, \"model\": \"gone\"},\n    {\"parent\": 7, \"id\": 8}\n"
                        "  ],\n  \"name\": \"Field\"\n}\n");
    assert_int_equal(mst_os_file_status(scratch_path(state, "game/catalog.json")).kind, MST_FILE_MISSING);
    mst_document_close(document);
}

static void a_file_with_comments_or_outside_changes_is_named_and_copied(void **state) {
    write_game(state);
    const char *commented = "{\"pawn\": {} /* mine */, \"url\": {}}";
    scratch_write(state, "game/types.json", commented);
    scratch_write(state, "game/types.json.bak", "older");
    scratch_write(state, "game/catalog.json", "{\"_note\": \"a // b /* c */\"}");
    mst_document *document = open_game(state, "field");
    mst_paths paths = {0};
    mst_document_list_endangered(document, NULL, &paths);
    assert_int_equal(paths.count, 0);

    mst_document_set(document, MST_DOCUMENT_TYPES, MST_KEYS("rook"), json_object());
    mst_document_set(document, MST_DOCUMENT_CATALOG, MST_KEYS("models"), json_object());
    mst_document_remove_entity(document, 2);
    scratch_write(state, "game/maps/field/level.json", "{\"name\": \"Theirs\"}");
    mst_document_commit(document);
    mst_document_tend(document, 0.0);
    mst_document_list_endangered(document, NULL, &paths);
    assert_int_equal(paths.count, 2);
    save(document);
    assert_string_equal(read_file(state, "game/types.json.bak"), "older");
    assert_string_equal(read_file(state, "game/types.json.2.bak"), commented);
    assert_contains(read_file(state, "game/maps/field/level.json.bak"), "Theirs");
    assert_contains(read_file(state, "game/maps/field/level.json"), "glad");
    mst_array_free(&paths);
    mst_document_close(document);
}

static void files_that_others_rewrite_are_read_again(void **state) {
    write_game(state);
    mst_document *document = open_game(state, "field");
    scratch_write_json(state, "game/types.json", "{'bishop': {");
    scratch_write_json(state, "game/maps/field/level.json", "{'entities': [{'id': 2}, {'id': 2}, {'id': 1}]}");
    mst_document_tend(document, 0.0);
    assert_non_null(mst_document_get(document, MST_DOCUMENT_TYPES, MST_KEYS("pawn")));
    assert_null(mst_document_entity(document, 7));
    assert_true(mst_document_entity(document, 1) && mst_document_entity(document, 9));

    scratch_write_json(state, "game/types.json", "{'bishop': {}}");
    mst_document_tend(document, 5.0);
    assert_non_null(mst_document_get(document, MST_DOCUMENT_TYPES, MST_KEYS("bishop")));
    assert_false(mst_document_has_changes(document));
    assert_true(mst_document_undo(document) && mst_document_has_changes(document));
    mst_document_close(document);
}

// A limit on the size of files fails a write as a full disk does. Each limit stops the save at another file.
static void a_save_that_fails_changes_no_file(void **state) {
    write_game(state);
    mst_document *document = open_game(state, "field");
    mst_random random = mst_random_seeded(3);
    for (int i = 0; i < 200; i++) {
        edit_at_random(document, &random);
    }
    uint64_t before = hash_folder(scratch_path(state, "game"));
    struct rlimit usual;
    getrlimit(RLIMIT_FSIZE, &usual);
    signal(SIGXFSZ, SIG_IGN);
    int failures = 0;
    for (rlim_t limit = 0;; limit += 1 + limit / 2) {
        mst_error error;
        setrlimit(RLIMIT_FSIZE, &(struct rlimit){limit, usual.rlim_max});
        bool saved = mst_document_save(document, NULL, &error);
        setrlimit(RLIMIT_FSIZE, &usual);
        if (saved) {
            break;
        }
        failures++;
        assert_contains(error.message, "cannot write");
        assert_true(hash_folder(scratch_path(state, "game")) == before);
        assert_true(mst_document_has_changes(document));
    }
    assert_true(failures > 10);
    mst_document *reopened = open_game(state, "field");
    assert_true(hash_document(reopened) == hash_document(document));
    mst_document_close(reopened);
    mst_document_close(document);
}

static _Noreturn void save_for_ever(mst_document *document, int signal_pipe) {
    for (int number = 1;; number++) {
        mst_error error;
        raise_ground(document, number);
        mst_document_set(document, MST_DOCUMENT_LEVEL, MST_KEYS("_number"), json_integer(number));
        if (!mst_document_save(document, NULL, &error) || (number == 1 && write(signal_pipe, "", 1) != 1)) {
            _exit(1);
        }
    }
}

static void a_kill_during_saves_leaves_the_terrain_and_the_level_of_one_save(void **state) {
    write_game(state);
    mst_random random = mst_random_seeded(4);
    for (int round = 0; round < 60; round++) {
        mst_document *document = open_game(state, "field");
        int ends[2];
        assert_int_equal(pipe(ends), 0);
        pid_t child = fork();
        if (child == 0) {
            save_for_ever(document, ends[1]);
        }
        close(ends[1]);
        char byte;
        assert_int_equal(read(ends[0], &byte, 1), 1);
        close(ends[0]);
        mst_os_sleep(mst_random_below(&random, 1000) * 1e-5);
        kill(child, SIGKILL);
        int status;
        assert_true(waitpid(child, &status, 0) == child && WIFSIGNALED(status));
        mst_document_close(document);

        mst_error error;
        mst_level *level = mst_level_open(scratch_path(state, "game/maps/field"), NULL, (mst_log){0}, &error);
        assert_succeeds(level, error);
        assert_int_equal(mst_map_get(level->terrain, MST_LAYER_HEIGHT, (mst_cell){3, 3}),
                         json_integer_value(json_object_get(level->root.value, "_number")));
        mst_level_destroy(level);
    }
}

static void a_save_that_was_cut_after_its_step_counts(void **state) {
    write_game(state);
    scratch_write_json(state, "game/maps/field/.saved/terrain.json", "{'size': 16}");
    scratch_write_json(state, "game/maps/field/.saving/level.json", "{'name': 'Half");
    mst_document *document = open_game(state, "field");
    assert_int_equal(mst_map_describe(mst_document_terrain(document))->width, 16);
    mst_document_remove_entity(document, 2);
    save(document);
    assert_contains(read_file(state, "game/maps/field/terrain.json"), "16");
    assert_int_equal(mst_os_file_status(scratch_path(state, "game/maps/field/.saved")).kind, MST_FILE_MISSING);

    mst_document_set_terrain(document, NULL);
    save(document);
    assert_false(mst_map_folder_has_terrain(scratch_path(state, "game/maps/field")));
    mst_document_close(document);
}

static void saving_elsewhere_takes_the_maps_own_files_and_overwrites_nothing(void **state) {
    write_game(state);
    scratch_write(state, "game/maps/field/scripts/waves.lua", "-- waves");
    scratch_write(state, "game/maps/taken/level.json", "{}");
    uint64_t field = hash_folder(scratch_path(state, "game/maps/field"));
    mst_document *document = open_game(state, "field");
    raise_ground(document, 5);
    mst_error error;
    assert_false(mst_document_save(document, scratch_path(state, "game/maps/taken"), &error));
    assert_contains(error.message, "exists already");
    assert_false(mst_document_save(document, scratch_path(state, "game/maps/field/inner"), &error));
    assert_succeeds(mst_document_save(document, scratch_path(state, "game/maps/prés verts/"), &error), error);
    assert_true(hash_folder(scratch_path(state, "game/maps/field")) == field);
    assert_string_equal(read_file(state, "game/maps/prés verts/scripts/waves.lua"), "-- waves");

    uint64_t game = hash_folder(scratch_path(state, "game"));
    mst_document_set(document, MST_DOCUMENT_TYPES, MST_KEYS("rook"), json_object());
    mst_document_remove_entity(document, 2);
    assert_succeeds(mst_document_move_game(document, scratch_path(state, "mine"), &error), error);
    save(document);
    assert_true(hash_folder(scratch_path(state, "game")) == game);
    mst_document *copy =
        mst_document_open(&(mst_document_def){scratch_path(state, "mine"), .map = "prés verts"}, &error);
    assert_succeeds(copy, error);
    assert_true(hash_document(copy) == hash_document(document));
    mst_document_close(copy);
    mst_document_close(document);
}

// The child edits, autosaves as the frame loop does, and dies. It reports what it had.
static uint64_t edit_and_die(void **state, const char *map) {
    int ends[2];
    assert_int_equal(pipe(ends), 0);
    pid_t child = fork();
    if (child == 0) {
        mst_document *document = open_game(state, map);
        mst_random random = mst_random_seeded(8);
        for (int i = 0; i < 60; i++) {
            edit_at_random(document, &random);
            mst_document_tend(document, i);
        }
        mst_error error;
        uint64_t hash = mst_document_autosave(document, &error) ? hash_document(document) : 0;
        _exit(write(ends[1], &hash, sizeof hash) != sizeof hash);
    }
    close(ends[1]);
    uint64_t hash = 0;
    assert_int_equal(read(ends[0], &hash, sizeof hash), sizeof hash);
    close(ends[0]);
    waitpid(child, NULL, 0);
    return hash;
}

static void work_is_recovered_after_a_kill_even_for_a_map_that_was_never_saved(void **state) {
    write_game(state);
    const char *maps[] = {"field", NULL};
    for (int i = 0; i < MST_COUNT_OF(maps); i++) {
        uint64_t lost = edit_and_die(state, maps[i]);
        mst_document *document = open_game(state, "field");
        mst_recovery recovery;
        assert_true(mst_document_find_recovery(document, &recovery));
        mst_document_close(document);

        mst_error error;
        mst_document_def def = def_of_game(state, "field");
        document = mst_document_recover(&def, &recovery, &error);
        assert_succeeds(document, error);
        assert_true(hash_document(document) == lost && mst_document_has_changes(document));
        assert_false(mst_document_find_recovery(document, &recovery));
        assert_true(mst_document_undo(document) && !mst_document_has_changes(document));
        mst_document_close(document);
    }
    assert_true(mst_os_remove(scratch_path(state, "recovery"))); // which only an empty folder allows
}

// Process 1 is always running.
static void an_autosave_is_offered_unless_its_editor_still_holds_it(void **state) {
    write_game(state);
    edit_and_die(state, "field");
    mst_document *document = open_game(state, "field");
    mst_recovery recovery;
    assert_true(mst_document_find_recovery(document, &recovery));
    mst_path renamed = mst_path_join(mst_path_folder(recovery.folder.text).text, "1-1");
    assert_true(mst_os_rename(recovery.folder.text, renamed.text));
    mst_path lock_path;
    assert_true(mst_path_find(renamed.text, "lock", &lock_path));
    assert_true(mst_document_find_recovery(document, &recovery));
    FILE *lock = mst_os_lock(lock_path.text);
    assert_false(mst_document_find_recovery(document, &recovery));
    fclose(lock);
    mst_document_close(document);
}

static void recovering_an_old_autosave_keeps_a_copy_of_what_was_saved_since(void **state) {
    write_game(state);
    edit_and_die(state, "field");
    mst_document *document = open_game(state, "field");
    mst_recovery recovery;
    assert_true(mst_document_find_recovery(document, &recovery));
    assert_int_equal(utime(mst_path_join(recovery.folder.text, "recovery.json").text, &(struct utimbuf){1, 1}), 0);
    mst_document_set_in_entity(document, 7, MST_KEYS("name"), json_string("later work"));
    save(document);
    mst_document_close(document);

    mst_error error;
    mst_document_def def = def_of_game(state, "field");
    document = mst_document_recover(&def, &recovery, &error);
    assert_succeeds(document, error);
    mst_document_tend(document, 0.0);
    save(document);
    assert_contains(read_file(state, "game/maps/field/level.json.bak"), "later work");
    mst_document_close(document);
}

static void a_file_from_a_later_version_is_refused(void **state) {
    write_game(state);
    scratch_write_json(state, "game/catalog.json", "{'format': 99}");
    mst_error error;
    mst_document_def def = def_of_game(state, "field");
    assert_null(mst_document_open(&def, &error));
    assert_contains(error.message, "catalog.json");
}

TEST_SUITE(saving, TEST(unknown_keys_and_missing_assets_survive),
           TEST(a_file_with_comments_or_outside_changes_is_named_and_copied),
           TEST(files_that_others_rewrite_are_read_again), TEST(a_save_that_fails_changes_no_file),
           TEST(a_kill_during_saves_leaves_the_terrain_and_the_level_of_one_save),
           TEST(a_save_that_was_cut_after_its_step_counts),
           TEST(saving_elsewhere_takes_the_maps_own_files_and_overwrites_nothing),
           TEST(work_is_recovered_after_a_kill_even_for_a_map_that_was_never_saved),
           TEST(an_autosave_is_offered_unless_its_editor_still_holds_it),
           TEST(recovering_an_old_autosave_keeps_a_copy_of_what_was_saved_since),
           TEST(a_file_from_a_later_version_is_refused))
