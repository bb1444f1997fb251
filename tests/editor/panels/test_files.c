// Saving, and the questions that keep work from being lost.
#include "desk.h"

#include "core/base/os.h"

#include <signal.h>
#include <sys/wait.h>
#include <unistd.h>

static const char *level_text(void **state, const char *game, const char *map) {
    return scratch_read(state, scratch_path(state, mst_path_format("%s/maps/%s/level.json", game, map).text));
}

static desk *open_and_change(void **state, const char *game) {
    desk *at = desk_open(state, game, NULL);
    desk_show(at, "Level");
    desk_fill(at, "Level/Name", "Ford");
    return at;
}

static const char *level_name(const desk *at) {
    const char *name = json_string_value(mst_document_get(at->editor->document, MST_DOCUMENT_LEVEL, MST_KEYS("name")));
    return name ? name : "";
}

static void closing_asks_about_unsaved_changes(void **state) {
    desk *at = open_and_change(state, desk_make_game(state));
    desk_send(at, (mst_input){.kind = MST_INPUT_QUIT});
    desk_click(at, "Cancel");
    desk_send(at, (mst_input){.kind = MST_INPUT_QUIT});
    desk_press(at, "Escape");
    assert_false(at->editor->shell->is_closing);
    desk_press(at, "Ctrl+Q");
    desk_click(at, "Save");
    assert_true(at->editor->shell->is_closing);
    desk_close(at);
    assert_contains(level_text(state, "game", "field"), "Ford");
}

static void text_that_is_still_being_typed_is_not_lost(void **state) {
    desk *at = desk_open(state, desk_make_game(state), NULL);
    desk_show(at, "Level");
    desk_click(at, "Level/Name");
    desk_type(at, "100% ##é");
    desk_press(at, "Ctrl+S");
    assert_contains(level_text(state, "game", "field"), "100% ##é");
    desk_click(at, "Level/Name");
    desk_type(at, "Second");
    desk_click(at, "Level/Description");
    desk_type(at, "Third");
    desk_click(at, "Tabs/Inspector");
    assert_string_equal(level_name(at), "Second");
    desk_choose(at, "Edit", "Undo: Description");
    desk_press(at, "Ctrl+Z");
    assert_false(mst_document_has_changes(at->editor->document));

    desk_show(at, "Level");
    desk_click(at, "Level/Name");
    desk_type(at, "Fourth");
    desk_send(at, (mst_input){.kind = MST_INPUT_QUIT});
    assert_true(desk_sees(at, "Don't save"));
    desk_close(at);
}

static void a_new_map_is_named_saved_and_opened_again(void **state) {
    desk *at = open_and_change(state, desk_make_game(state));
    desk_press(at, "Ctrl+N");
    desk_click(at, "Don't save");
    desk_show(at, "Level");
    desk_fill(at, "Level/Name", "Île");
    desk_press(at, "Ctrl+Q");
    desk_click(at, "Save");
    desk_click(at, "Cancel"); // the browser, and so the quitting
    desk_press(at, "Ctrl+S");
    desk_fill(at, "Name", "field");
    assert_true(desk_sees(at, "field exists already. Choose another name."));
    desk_fill(at, "Name", "my île");
    assert_false(at->editor->shell->is_closing);
    assert_contains(level_text(state, "game", "my île"), "Île");

    desk_choose(at, "File", "Maps of this game");
    desk_click(at, "field");
    assert_string_equal(level_name(at), "");
    desk_press(at, "Ctrl+O");
    desk_fill(at, "Name", "nowhere");
    assert_true(desk_sees(at, "There is no \"nowhere\" here."));
    desk_click(at, "Up");
    desk_double_click(at, "Files/maps");
    desk_double_click(at, "Files/my île");
    assert_string_equal(level_name(at), "Île");
    desk_close(at);
}

static void comments_are_warned_of_and_kept_in_a_copy(void **state) {
    const char *game = desk_make_game(state);
    scratch_write(state, "game/maps/field/level.json", "{ // the first map\n}");
    desk *at = open_and_change(state, game);
    desk_press(at, "Ctrl+S");
    desk_click(at, "Rewrite these files?/Cancel");
    assert_contains(level_text(state, "game", "field"), "the first map");
    desk_press(at, "Ctrl+S");
    desk_press(at, "Enter");
    assert_contains(level_text(state, "game", "field"), "Ford");
    assert_contains(scratch_read(state, scratch_path(state, "game/maps/field/level.json.bak")), "the first map");

    desk_fill(at, "Level/Name", "Bridge");
    scratch_write(state, "game/maps/field/level.json", "{ // left alone\n}");
    desk_press(at, "Ctrl+Shift+S");
    desk_fill(at, "Name", "bridge");
    assert_contains(level_text(state, "game", "bridge"), "Bridge");
    assert_contains(level_text(state, "game", "field"), "left alone");
    desk_close(at);
}

// A folder in a file's place cannot be written over, even by root.
static void a_failed_save_says_so_and_offers_a_copy(void **state) {
    desk *at = open_and_change(state, desk_make_game(state));
    mst_document_set(at->editor->document, MST_DOCUMENT_CATALOG, MST_KEYS("models", "box", "shape"),
                     json_string("cube"));
    const char *obstacle = scratch_path(state, "game/catalog.json");
    assert_true(mst_os_make_folder(obstacle));
    desk_press(at, "Ctrl+Q");
    desk_click(at, "Save");
    if (desk_sees(at, "Rewrite these files?/Save")) {
        desk_press(at, "Enter");
    }
    assert_contains(at->log.text, "catalog.json");
    assert_null(strstr(level_text(state, "game", "field"), "Ford"));
    assert_false(at->editor->shell->is_closing);
    assert_true(mst_os_remove(obstacle));
    desk_click(at, "Copy the game…");
    desk_fill(at, "Name", scratch_path(state, "mine"));
    assert_true(at->editor->shell->is_closing);
    assert_contains(level_text(state, "mine", "field"), "Ford");
    assert_null(strstr(level_text(state, "game", "field"), "Ford"));
    desk_close(at);
}

static void editing_goes_on_in_a_copy_of_the_game(void **state) {
    desk *at = open_and_change(state, desk_make_game(state));
    desk_choose(at, "File", "Save a copy of the game…");
    desk_fill(at, "Name", scratch_path(state, "mine"));
    desk_drop_file(at, scratch_write(state, "flag.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n"));
    assert_true(desk_sees(at, "Models/flag"));
    assert_string_equal(at->log.text, "");
    assert_int_equal(mst_os_file_status(scratch_path(state, "mine/models/flag.obj")).kind, MST_FILE_REGULAR);
    assert_int_equal(mst_os_file_status(scratch_path(state, "game/models")).kind, MST_FILE_MISSING);
    desk_close(at);
}

// A slow frame brings many events at once. This keyboard is French: its Z is where an American one has W.
static void events_that_come_together_keep_their_order(void **state) {
    desk *at = open_and_change(state, desk_make_game(state));
    mst_ui_point name = desk_point(at, "Level/Name", 0.5f, 0.5f),
                 description = desk_point(at, "Level/Description", 0.5f, 0.5f);
    const mst_input events[] = {
        {.kind = MST_INPUT_KEY, .key = MST_KEY_LEFT_CTRL, .down = true},
        {.kind = MST_INPUT_KEY, .key = MST_KEY_W, .letter = MST_KEY_Z, .down = true},
        {.kind = MST_INPUT_KEY, .key = MST_KEY_LEFT_CTRL},
        {.kind = MST_INPUT_KEY, .key = MST_KEY_W, .letter = MST_KEY_Z},
        {.kind = MST_INPUT_MOTION, .x = description.x, .y = description.y},
        {.kind = MST_INPUT_BUTTON, .down = true},
        {.kind = MST_INPUT_BUTTON},
        {.kind = MST_INPUT_MOTION, .x = name.x, .y = name.y},
        {.kind = MST_INPUT_TEXT, .text = "ab"},
        {.kind = MST_INPUT_KEY, .key = MST_KEY_BACKSPACE, .down = true},
        {.kind = MST_INPUT_KEY, .key = MST_KEY_BACKSPACE},
        {.kind = MST_INPUT_TEXT, .text = "ç"},
    };
    for (int i = 0; i < MST_COUNT_OF(events); i++) {
        mst_shell_deliver(at->editor->shell, &at->screen, &events[i]);
    }
    desk_press(at, "Enter");
    assert_string_equal(level_name(at), "");
    json_t *typed = mst_document_get(at->editor->document, MST_DOCUMENT_LEVEL, MST_KEYS("description"));
    assert_string_equal(json_is_string(typed) ? json_string_value(typed) : "", "aç");
    desk_close(at);
}

static void work_that_was_autosaved_is_offered_back(void **state) {
    const char *game = desk_make_game(state);
    pid_t child = fork();
    if (child == 0) {
        mst_error error;
        mst_document_def def = {.game = game, .recovery_folder = scratch_path(state, "data/muster/recovery")};
        mst_document *document = mst_document_open(&def, &error);
        mst_document_set(document, MST_DOCUMENT_LEVEL, MST_KEYS("name"), json_string("Lost"));
        mst_document_commit(document);
        mst_document_autosave(document, &error);
        raise(SIGKILL);
    }
    waitpid(child, NULL, 0);
    desk *at = desk_open(state, game, NULL);
    desk_click(at, "Not now");
    desk_close(at);
    at = desk_open(state, game, NULL);
    desk_click(at, "Recover");
    assert_string_equal(level_name(at), "Lost");
    assert_true(mst_document_has_changes(at->editor->document));
    desk_close(at);
}

TEST_SUITE(files, TEST(closing_asks_about_unsaved_changes), TEST(text_that_is_still_being_typed_is_not_lost),
           TEST(a_new_map_is_named_saved_and_opened_again), TEST(comments_are_warned_of_and_kept_in_a_copy),
           TEST(a_failed_save_says_so_and_offers_a_copy), TEST(editing_goes_on_in_a_copy_of_the_game),
           TEST(events_that_come_together_keep_their_order), TEST(work_that_was_autosaved_is_offered_back))
