// Saving, and the questions that keep work from being lost.
#include "desk.h"

static void closing_asks_about_unsaved_changes(void **state) {
    desk *at = desk_open(state, desk_make_game(state), NULL);
    mst_document_set(at->editor->document, MST_DOCUMENT_LEVEL, MST_KEYS("name"), json_string("Ford"));
    desk_send(at, (mst_input){.kind = MST_INPUT_QUIT});
    desk_click(at, "Cancel");
    assert_false(at->editor->shell->is_closing);
    desk_press(at, "Ctrl+Q");
    desk_click(at, "Save");
    assert_true(at->editor->shell->is_closing);
    desk_close(at);
    assert_contains(scratch_read(state, scratch_path(state, "game/maps/field/level.json")), "Ford");
}

TEST_SUITE(files, TEST(closing_asks_about_unsaved_changes))
