// The editor: what every panel is given. It is used from the frame thread.
#pragma once

#include "client/app/shell.h"
#include "editor/document/document.h"

typedef struct mst_panel mst_panel;

typedef struct mst_editor_def {
    const char *game, *map;           // either may be NULL
    const mst_map_import_def *import; // for a heightmap; may be NULL
    int threads;
    mst_shell_def shell;
} mst_editor_def;

typedef struct mst_editor {
    mst_shell *shell;      // has the window, the graphics device, the settings and the quality
    mst_shell_frame frame; // the one being drawn
    int threads;
    mst_log log; // to the Console, and the latest line to the status bar

    // Made anew for each map that is opened, before the panels start.
    mst_document *document;
    struct mst_workspace *workspace; // the scene, its selection and its tools; the Viewport panel makes it

    struct mst_editor_window *window; // docking, menus and prompts
} mst_editor;

mst_editor *mst_editor_create(const mst_editor_def *def, mst_error *error);
void mst_editor_destroy(mst_editor *editor);

// For mst_shell_run, or its two halves.
mst_screen mst_editor_screen(mst_editor *editor);

void *mst_editor_panel_state(mst_editor *editor, const mst_panel *panel);
bool mst_editor_panel_is_open(const mst_editor *editor, const mst_panel *panel);
void mst_editor_show_panel(mst_editor *editor, const mst_panel *panel); // opens it, and brings its tab to the front

// Shows in the status bar for this frame: what the mouse would do.
void mst_editor_hint(mst_editor *editor, const char *text);

// Unless `succeeded`, which it returns, shows the error in a dialog and logs it.
bool mst_editor_check(mst_editor *editor, bool succeeded, const mst_error *error);

typedef enum mst_browse_goal { MST_BROWSE_OPEN, MST_BROWSE_SAVE, MST_BROWSE_FOLDER } mst_browse_goal;

typedef struct mst_browse_def {
    const char *title;
    mst_browse_goal goal;
    const char *const *extensions; // such as ".png"; ends with NULL, and must last. NULL shows every file.
    const char *marker;            // a folder that holds a file of this name is chosen like a file; may be NULL
    const char *folder;            // to start in; NULL for the last one
    const char *name;              // to suggest for saving
    void (*chosen)(mst_editor *editor, void *context, const char *path);
    void *context;
    void (*cancelled)(mst_editor *editor); // may be NULL
} mst_browse_def;

// Opens the file browser. `chosen` is called in a later frame, unless the user cancels.
void mst_editor_browse(mst_editor *editor, const mst_browse_def *def);
