// The menu bar, shortcuts and their list, all from the same tables of commands.
#include "editor/panels/game_panel.h"
#include "editor/panels/window.h"

#include <string.h>

enum { MOST_COMMANDS = 256 };

static const char *const menu_names[] = {"File", "Edit", "Scene", "View", "Game"};

static void undo(mst_editor *editor) {
    mst_document_commit(editor->document);
    const char *name = mst_document_undo_name(editor->document);
    if (name) {
        mst_log_note(editor->log, "Undid: %s", name);
        mst_document_undo(editor->document);
    }
}

static void redo(mst_editor *editor) {
    mst_document_commit(editor->document);
    const char *name = mst_document_redo_name(editor->document);
    if (name) {
        mst_log_note(editor->log, "Redid: %s", name);
        mst_document_redo(editor->document);
    }
}

static bool can_undo(mst_editor *editor) {
    return mst_document_undo_name(editor->document) != NULL;
}

static bool can_redo(mst_editor *editor) {
    return mst_document_redo_name(editor->document) != NULL;
}

static void show_shortcuts(mst_editor *editor) {
    editor->window->shows_shortcuts = true;
}

// One with no menu is only another shortcut.
static const mst_command own_commands[] = {
    {"Edit", "Undo", "Ctrl+Z", .run = undo, .is_enabled = can_undo},
    {"Edit", "Redo", "Ctrl+Shift+Z", .run = redo, .is_enabled = can_redo},
    {"", "Redo", "Ctrl+Y", .run = redo},
    {"Help", "Shortcuts", "F1", .run = show_shortcuts},
    {"Panels", "Dock, group or float a panel", .keys = "Drag its tab"},
    {"Panels", "Maximise a panel", .keys = "Double click its tab"},
    {"Fields", "Change a number", .keys = "Drag; Shift is faster, Alt slower"},
    {"Fields", "Type a number", .keys = "Click"},
    {0},
};

typedef struct command_list {
    const mst_command *items[MOST_COMMANDS];
    int count;
} command_list;

static void add_commands(command_list *list, const mst_command *table) {
    for (; table && table->name && list->count < MOST_COMMANDS; table++) {
        list->items[list->count++] = table;
    }
}

// With no scene, as when the renderer has failed, the work can still be saved.
static command_list list_commands(const mst_editor *editor) {
    const mst_editor_window *window = editor->window;
    command_list list = {0};
    add_commands(&list, mst_file_commands);
    add_commands(&list, own_commands);
    for (int i = 0; editor->workspace && i < window->panel_count; i++) {
        add_commands(&list, window->panels[i]->commands);
    }
    return list;
}

static bool is_in(const mst_command *command, const char *menu) {
    return command->menu && strcmp(command->menu, menu) == 0;
}

static bool is_enabled(mst_editor *editor, const mst_command *command) {
    return !command->is_enabled || command->is_enabled(editor);
}

void mst_editor_take_shortcuts(mst_editor *editor) {
    mst_editor_window *window = editor->window;
    if (window->waiting_command) {
        window->waiting_command->run(editor);
        window->waiting_command = NULL;
    }
    mst_ui_mouse mouse = mst_ui_get_mouse();
    if (mouse.held[MST_BUTTON_LEFT] || mouse.held[MST_BUTTON_RIGHT] || window->browser.is_open ||
        window->is_prompting) {
        return;
    }
    command_list list = list_commands(editor);
    for (int i = 0; i < list.count; i++) {
        const mst_command *command = list.items[i];
        bool is_outranked = mst_game_has_keys(editor) && !is_in(command, "Game") && !is_in(command, "File");
        if (!command->run || !command->keys || is_outranked) {
            continue;
        }
        if (mst_ui_shortcut(command->keys) && is_enabled(editor, command)) {
            command->run(editor);
            return;
        }
        if (is_in(command, "File") && mst_ui_is_typing() && mst_ui_shortcut_struck(command->keys)) {
            mst_ui_stop_typing();
            window->waiting_command = command;
        }
    }
}

static void list_command(mst_editor *editor, const mst_command *command) {
    const char *step = command->run == undo   ? mst_document_undo_name(editor->document)
                       : command->run == redo ? mst_document_redo_name(editor->document)
                                              : NULL;
    mst_path name = mst_path_format("%s%s%s", command->name, step ? ": " : "", step ? step : "");
    bool is_checked = command->is_checked && command->is_checked(editor);
    if (mst_ui_menu_item(name.text, command->keys, is_checked, is_enabled(editor, command))) {
        editor->window->waiting_command = command;
    }
}

static void list_menu(mst_editor *editor, const command_list *list, const char *menu) {
    int listed = 0;
    for (int i = 0; i < list->count; i++) {
        const mst_command *command = list->items[i];
        if (!command->run || !is_in(command, menu)) {
            continue;
        }
        if (listed == 0 && !mst_ui_begin_menu(menu)) {
            return;
        }
        if (listed > 0 && command->starts_group) {
            mst_ui_separator();
        }
        list_command(editor, command);
        if (++listed == 2 && is_in(command, "File") && mst_ui_begin_menu("Maps of this game")) {
            mst_editor_list_maps(editor);
            mst_ui_end_menu();
        }
    }
    if (listed > 0) {
        mst_ui_end_menu();
    }
}

// Choosing one that is open behind another tab shows it, since that is more often meant than closing it.
static void list_panels(mst_editor_window *window) {
    for (int panel = 0; panel < window->panel_count; panel++) {
        if (mst_ui_menu_item(window->names[panel], NULL, window->dock.is_open[panel], true)) {
            if (mst_dock_front(&window->dock, mst_dock_group_of(&window->dock, panel)) == panel) {
                window->dock.is_open[panel] = false;
                window->view.is_changed = true;
            } else {
                mst_dock_view_show(&window->view, panel);
            }
        }
        mst_ui_tooltip(window->looks[panel].tip);
    }
}

void mst_editor_draw_menus(mst_editor *editor) {
    if (!mst_ui_begin_menu_bar()) {
        return;
    }
    command_list list = list_commands(editor);
    for (int i = 0; i < MST_COUNT_OF(menu_names); i++) {
        list_menu(editor, &list, menu_names[i]);
    }
    if (mst_ui_begin_menu("Panels")) {
        list_panels(editor->window);
        mst_ui_end_menu();
    }
    if (mst_ui_begin_menu("Layout")) {
        mst_editor_list_layout_menu(editor);
        mst_ui_end_menu();
    }
    list_menu(editor, &list, "Help");
    mst_ui_end_menu_bar();
}

static void list_keys(const command_list *list, const char *menu) {
    bool has_begun = false;
    for (int i = 0; i < list->count; i++) {
        const mst_command *command = list->items[i];
        if (!command->keys || !is_in(command, menu)) {
            continue;
        }
        if (!has_begun) {
            mst_ui_heading(menu);
            has_begun = mst_ui_begin_table(menu, 2, NULL, NULL);
        }
        if (has_begun) {
            mst_ui_cell();
            mst_ui_note(MST_UI_FAINT, command->name);
            mst_ui_cell();
            mst_ui_note(MST_UI_ACCENT, command->keys);
        }
    }
    if (has_begun) {
        mst_ui_end_table();
    }
}

void mst_editor_draw_shortcuts(mst_editor *editor) {
    static const char *const columns[][5] = {{"File", "Edit", "Game", "Panels", "Fields"}, {"Scene", "View"}};
    if (editor->window->shows_shortcuts) {
        editor->window->shows_shortcuts = false;
        mst_ui_open_popup("Shortcuts");
    }
    if (!mst_ui_begin_dialog("Shortcuts", 64.0f)) {
        return;
    }
    command_list list = list_commands(editor);
    float line = mst_ui_line_height(), width = 0.5f * mst_ui_room().x / line - 0.3f;
    for (int column = 0; column < MST_COUNT_OF(columns); column++) {
        if (column > 0) {
            mst_ui_same_line();
        }
        mst_ui_begin_region(columns[column][0], width,
                            mst_minf(0.72f * (float)editor->frame.viewport.height / line, 42.0f), true);
        for (int i = 0; i < MST_COUNT_OF(columns[0]) && columns[column][i]; i++) {
            list_keys(&list, columns[column][i]);
        }
        mst_ui_end_region();
    }
    mst_ui_next_width(6.0f);
    if (mst_ui_button("Close")) {
        mst_ui_close_popup();
    }
    mst_ui_end_popup();
}
