// The Console: the editor's log, and a line of Lua.
#include "editor/panels/window.h"

static void list_line(void *context, int index) {
    const mst_journal *journal = context;
    mst_ui_label(mst_journal_colour(journal->lines.items[index].level), journal->lines.items[index].text);
}

static void draw(mst_editor *editor, void *state) {
    (void)state;
    mst_ui_long_list(editor->window->journal.lines.count, -1, list_line, &editor->window->journal);
}

const mst_panel mst_console_panel = {.name = "Console", .home = MST_HOME_BOTTOM, .draw = draw};
