#include "editor/panels/scene_commands.h"

#include "client/ui/controls.h"
#include "client/ui/drawing.h"
#include "editor/panels/entities_panel.h"
#include "editor/panels/game_panel.h"
#include "editor/tools/edits.h"
#include "editor/tools/gesture.h"
#include "editor/tools/snippet.h"

#include <stdlib.h>
#include <string.h>

// Not while the keys fly the camera or play the game, nor in the middle of a drag.
static bool is_free(mst_editor *editor) {
    return !mst_ui_get_mouse().held[MST_BUTTON_RIGHT] && !mst_game_has_keys(editor) &&
           editor->workspace->gesture->kind == MST_GESTURE_NONE;
}

static bool has_selection(mst_editor *editor) {
    return is_free(editor) && editor->workspace->selection.active;
}

static void copy(mst_editor *editor) {
    json_t *snippet = mst_snippet_of_selection(editor->workspace, NULL);
    char *text = json_dumps(snippet, JSON_COMPACT);
    if (text) {
        mst_ui_set_clipboard(text);
    }
    free(text);
    json_decref(snippet);
}

static void delete (mst_editor *editor) {
    mst_edit_delete(editor->workspace);
}

static void cut(mst_editor *editor) {
    copy(editor);
    delete (editor);
    mst_document_name_step(editor->document, "Cut");
}

static void paste(mst_editor *editor) {
    const char *text = mst_ui_clipboard();
    json_t *snippet = text ? json_loads(text, 0, NULL) : NULL;
    if (!mst_snippet_place(editor->workspace, snippet, mst_workspace_drop_point(editor->workspace), MST_NEUTRAL)) {
        mst_log_note(editor->log, "The clipboard holds no entities.");
    }
    json_decref(snippet);
}

static void duplicate(mst_editor *editor) {
    mst_edit_duplicate(editor->workspace);
}

static void select_all(mst_editor *editor) {
    mst_edit_select_all(editor->workspace);
}

static void group(mst_editor *editor) {
    if (!mst_edit_group(editor->workspace)) {
        mst_log_warning(editor->log, "There is no room for another group here.");
    }
}

static void ungroup(mst_editor *editor) {
    mst_edit_ungroup(editor->workspace);
}

static void drop(mst_editor *editor) {
    mst_edit_drop(editor->workspace);
}

static void frame(mst_editor *editor) {
    mst_workspace_frame(editor->workspace);
}

#define MODE_COMMAND(name, value)                                                                                      \
    static void use_##name(mst_editor *editor) {                                                                       \
        editor->workspace->mode = (value);                                                                             \
        editor->workspace->tool = NULL;                                                                                \
    }                                                                                                                  \
    static bool uses_##name(mst_editor *editor) {                                                                      \
        return !editor->workspace->tool && editor->workspace->mode == (value);                                         \
    }

#define SWITCH_COMMAND(flag)                                                                                           \
    static void flip_##flag(mst_editor *editor) {                                                                      \
        editor->workspace->flag = !editor->workspace->flag;                                                            \
    }                                                                                                                  \
    static bool read_##flag(mst_editor *editor) {                                                                      \
        return editor->workspace->flag;                                                                                \
    }

MODE_COMMAND(select, MST_GIZMO_NONE)
MODE_COMMAND(move, MST_GIZMO_MOVE)
MODE_COMMAND(rotate, MST_GIZMO_ROTATE)
MODE_COMMAND(scale, MST_GIZMO_SCALE)
SWITCH_COMMAND(is_local)
SWITCH_COMMAND(snaps)
SWITCH_COMMAND(follows_ground)
SWITCH_COMMAND(shows_markers)
SWITCH_COMMAND(shows_walkable)

static void look_down(mst_editor *editor) {
    mst_flight_face(&editor->workspace->flight, 0.0f, 90.0f);
}

const mst_command mst_scene_commands[] = {
    {"Edit", "Cut", "Ctrl+X", cut, has_selection, .starts_group = true},
    {"Edit", "Copy", "Ctrl+C", copy, .is_enabled = has_selection},
    {"Edit", "Paste", "Ctrl+V", paste, .is_enabled = is_free},
    {"Edit", "Duplicate", "Ctrl+D", duplicate, .is_enabled = has_selection},
    {"Edit", "Rename", "F2", mst_entities_panel_rename, .is_enabled = has_selection},
    {"Edit", "Delete", "Delete", delete, .is_enabled = has_selection},
    {"Edit", "Select all", "Ctrl+A", select_all, is_free, .starts_group = true},
    {"Scene", "Select", "Q", use_select, is_free, .is_checked = uses_select},
    {"Scene", "Move", "W", use_move, is_free, .is_checked = uses_move},
    {"Scene", "Rotate", "E", use_rotate, is_free, .is_checked = uses_rotate},
    {"Scene", "Scale", "R", use_scale, is_free, .is_checked = uses_scale},
    {"Scene", "Local axes", "T", flip_is_local, is_free, read_is_local, .starts_group = true},
    {"Scene", "Snap", "Y", flip_snaps, is_free, .is_checked = read_snaps},
    {"Scene", "Follow the ground", NULL, flip_follows_ground, is_free, .is_checked = read_follows_ground},
    {"Scene", "Drop to ground", "PageDown", drop, has_selection, .starts_group = true},
    {"Scene", "Group", "Ctrl+G", group, .is_enabled = has_selection},
    {"Scene", "Ungroup", "Ctrl+Shift+G", ungroup, .is_enabled = has_selection},
    {"Scene", "Add to the selection", .keys = "Ctrl+click, Shift+drag"},
    {"Scene", "Snap, or not, in a drag", .keys = "Ctrl"},
    {"Scene", "Call off a drag; select nothing", .keys = "Escape"},
    {"View", "Fly to the selection", "F", frame, .is_enabled = is_free},
    {"View", "Look straight down", "Home", look_down, .is_enabled = is_free},
    {"View", "Markers", "M", flip_shows_markers, is_free, read_shows_markers, .starts_group = true},
    {"View", "Walkable ground", "G", flip_shows_walkable, is_free, .is_checked = read_shows_walkable},
    {"View", "Look and fly", .keys = "Right drag, with W A S D Q E"},
    {"View", "Orbit", .keys = "Middle drag, Alt+drag"},
    {"View", "Pan", .keys = "The same with Shift; arrow keys"},
    {"View", "Zoom", .keys = "Wheel"},
    {0},
};

void mst_scene_commands_list(mst_editor *editor) {
    static const char *const names[] = {
        "Fly to the selection", "Rename", "Duplicate", "Cut", "Copy", "Paste", "Delete", "Group", "Ungroup",
        "Drop to ground"};
    for (int i = 0; i < MST_COUNT_OF(names); i++) {
        const mst_command *command = mst_scene_commands;
        while (strcmp(command->name, names[i]) != 0) {
            command++;
        }
        if (mst_ui_menu_item(command->name, command->keys, false, command->is_enabled(editor))) {
            command->run(editor);
        }
    }
}
