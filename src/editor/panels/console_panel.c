// The Console: the editor's log, and a line of Lua that edits the map or, while it is played, runs in its rules.
#include "editor/panels/window.h"

#include "core/lua/console.h"
#include "editor/panels/editor_api.h"
#include "editor/panels/game_panel.h"
#include "play/runner/runner.h"
#include "world/rules/rules.h"

#include <string.h>

enum { MOST_SHOWN_LINES = 400 };

typedef struct console_panel {
    mst_editor *editor;
    mst_lua *sandbox; // made when it is first needed
    char typed[2048];
    mst_names history;
    int recalled; // how far back in it
    int field;    // a new id makes the field take its text afresh
    bool takes_focus, hides_notes, succeeded;
    mst_error error;
} console_panel;

static void stop(mst_editor *editor, void *state) {
    (void)editor;
    console_panel *self = state;
    mst_lua_destroy(self->sandbox);
    mst_names_free(&self->history);
}

static bool run_in_rules(void *context, mst_session *session) {
    console_panel *self = context;
    self->succeeded =
        mst_rules_evaluate(mst_match_sim(mst_session_match(session)), self->typed, self->editor->log, &self->error);
    return true;
}

// A line is one step of the history, or, if it fails, none.
static void run_in_editor(console_panel *self) {
    mst_document *document = self->editor->document;
    if (self->sandbox && mst_lua_stop_reason(self->sandbox)) {
        mst_lua_destroy(self->sandbox);
        self->sandbox = NULL;
    }
    self->sandbox = self->sandbox ? self->sandbox : mst_editor_sandbox_create(self->editor);
    mst_document_commit(document);
    self->succeeded = mst_lua_evaluate(self->sandbox, self->typed, self->editor->log, &self->error);
    mst_document_name_step(document, "Lua");
    (self->succeeded ? mst_document_commit : mst_document_cancel)(document);
}

static void run(console_panel *self) {
    mst_runner *runner = mst_editor_runner(self->editor);
    mst_log_note(self->editor->log, "> %s", self->typed);
    if (runner) {
        mst_runner_call(runner, run_in_rules, self);
    } else {
        run_in_editor(self);
    }
    if (!self->succeeded) {
        mst_log_warning(self->editor->log, "%.*s", (int)strcspn(self->error.message, "\n"), self->error.message);
    }
    mst_array_push(&self->history, mst_duplicate_text(self->typed));
    self->typed[0] = '\0';
    self->recalled = 0;
    self->hides_notes = false;
}

static void draw_prompt(console_panel *self) {
    const char *hint = mst_editor_runner(self->editor) ? "Lua, in the rules of the match: game.tick"
                                                       : "Lua: editor.add{model = \"cube\", at = {20, 20}}";
    mst_ui_push_scope(self->field, NULL);
    if (self->takes_focus) {
        mst_ui_focus_next();
    }
    mst_ui_next_width(-14.6f);
    self->takes_focus = mst_ui_text_field("Lua", self->typed, sizeof self->typed, hint, MST_UI_ON_ENTER);
    int back = mst_ui_item_active() ? mst_ui_key_struck(MST_KEY_UP) - mst_ui_key_struck(MST_KEY_DOWN) : 0;
    mst_ui_pop_scope();
    if (self->takes_focus && self->typed[0]) {
        run(self);
    } else if (back != 0) {
        self->recalled = mst_clamp(self->recalled + back, 0, self->history.count);
        snprintf(self->typed, sizeof self->typed, "%s",
                 self->recalled ? self->history.items[self->history.count - self->recalled] : "");
        self->field++;
        self->takes_focus = true;
    }
}

static bool is_shown(const console_panel *self, const mst_journal_line *line) {
    return !self->hides_notes || line->level != MST_LOG_NOTE;
}

static void copy_log(const console_panel *self, const mst_journal_lines *lines) {
    mst_bytes text = {0};
    for (int i = 0; i < lines->count; i++) {
        if (is_shown(self, &lines->items[i])) {
            mst_write_raw(&text, lines->items[i].text, strlen(lines->items[i].text));
            mst_write_u8(&text, '\n');
        }
    }
    mst_write_u8(&text, '\0');
    mst_ui_set_clipboard((const char *)text.data);
    mst_bytes_free(&text);
}

// Lines wrap, so all that are shown must be measured in each frame.
static void draw_log(const console_panel *self, const mst_journal_lines *lines) {
    int first = lines->count;
    for (int shown = 0; first > 0 && shown < MOST_SHOWN_LINES;) {
        shown += is_shown(self, &lines->items[--first]);
    }
    mst_ui_begin_region("Log", 0.0f, -1.95f, true);
    bool follows = mst_ui_is_scrolled_to_end() || self->takes_focus;
    if (first > 0) {
        mst_ui_note(MST_UI_FAINT, "Copy gives the earlier lines too.");
    }
    for (int i = first; i < lines->count; i++) {
        const mst_journal_line *line = &lines->items[i];
        if (is_shown(self, line)) {
            mst_ui_note(mst_journal_colour(line->level),
                        line->repeats ? mst_path_format("%s  (%d times)", line->text, line->repeats + 1).text
                                      : line->text);
        }
    }
    if (follows) {
        mst_ui_scroll_here();
    }
    mst_ui_end_region();
}

static void draw(mst_editor *editor, void *state) {
    console_panel *self = state;
    mst_journal *journal = &editor->window->journal;
    self->editor = editor;
    draw_log(self, &journal->lines);
    draw_prompt(self);
    mst_ui_same_line();
    mst_ui_next_width(6.0f);
    self->hides_notes ^= mst_ui_toggle("Faults only", self->hides_notes);
    mst_ui_same_line();
    mst_ui_next_width(3.7f);
    if (mst_ui_button("Copy")) {
        copy_log(self, &journal->lines);
    }
    mst_ui_same_line();
    mst_ui_next_width(3.7f);
    if (mst_ui_button("Clear")) {
        mst_journal_clear(journal);
    }
}

const mst_panel mst_console_panel = {
    .name = "Console",
    .tip = "Messages, and a line of Lua",
    .home = MST_HOME_BOTTOM,
    .state_size = sizeof(console_panel),
    .stop = stop,
    .draw = draw,
};
