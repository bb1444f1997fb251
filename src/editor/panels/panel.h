// What a panel of the editor is. To add one, define a `const mst_panel mst_NAME_panel` in NAME_panel.c, and give it a
// line in panel_list.h.
#pragma once

#include "editor/panels/editor.h"

// Where a panel lies in the standard layout. Panels with one home are tabs, in the order of the list.
typedef enum mst_panel_home {
    MST_HOME_CENTRE,
    MST_HOME_LEFT,
    MST_HOME_LOWER_LEFT,
    MST_HOME_RIGHT,
    MST_HOME_LOWER_RIGHT,
    MST_HOME_BOTTOM,
    MST_HOME_COUNT
} mst_panel_home;

// An entry of the menu bar, and of the list of shortcuts. It works whether its panel is open or not.
typedef struct mst_command {
    const char *menu; // "File", "Edit", "Scene", "View" or "Game"
    const char *name;
    const char *keys;                       // as for mst_ui_shortcut; may be NULL
    void (*run)(mst_editor *editor);        // NULL only lists the keys, which may then be any words: "Right drag"
    bool (*is_enabled)(mst_editor *editor); // may be NULL, as may the next
    bool (*is_checked)(mst_editor *editor);
    bool starts_group; // has a line above it
} mst_command;

// Only `name` and `draw` are needed. A panel's state is made anew, in the order of the list, for each map that is
// opened.
struct mst_panel {
    const char *name;
    const char *tip;
    mst_panel_home home;
    bool starts_closed;
    bool is_bare; // has no margin, and does not scroll

    size_t state_size; // so many zeroed bytes are its `state`
    void (*start)(mst_editor *editor, void *state);
    void (*stop)(mst_editor *editor, void *state);   // frees what the state holds
    void (*update)(mst_editor *editor, void *state); // in every frame, seen or not, before any panel is drawn
    void (*draw)(mst_editor *editor, void *state);

    // Each event as it comes, whichever widget takes it. Few panels need more than client/ui tells them.
    void (*take_input)(mst_editor *editor, void *state, const mst_input *input);

    // A file was dropped on the editor. True if this panel took it.
    bool (*take_file)(mst_editor *editor, void *state, const char *path);
    const mst_command *commands; // ends with one that has no name
};

#define MST_PANEL(name) extern const mst_panel mst_##name##_panel;
#include "editor/panels/panel_list.h"
#undef MST_PANEL
