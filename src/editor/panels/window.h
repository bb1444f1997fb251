// What the files of the editor's own window share: its docking, menus, prompts and file browser.
#pragma once

#include "client/render/framebuffer.h"
#include "client/ui/dock_view.h"
#include "editor/panels/browser.h"
#include "editor/panels/journal.h"
#include "editor/panels/panel.h"

enum { MST_PROMPT_MAX_ANSWERS = 3 };

typedef struct mst_answer {
    const char *name;
    void (*run)(mst_editor *editor); // may be NULL
} mst_answer;

// Enter gives the first answer, and Escape the last.
typedef struct mst_prompt {
    const char *title;
    char text[2048];
    mst_answer answers[MST_PROMPT_MAX_ANSWERS];
} mst_prompt;

typedef enum mst_exit_kind {
    MST_EXIT_NONE,
    MST_EXIT_QUIT,
    MST_EXIT_NEW_MAP,
    MST_EXIT_OPEN_MAP,
    MST_EXIT_OPEN_GAME,
    MST_EXIT_RECOVER
} mst_exit_kind;

// A way of leaving the document. It waits until unsaved changes have been dealt with.
typedef struct mst_exit {
    mst_exit_kind kind;
    mst_path path;
    bool is_cleared;
} mst_exit;

// Where a frame's time went, in seconds.
typedef struct mst_frame_times {
    float panels[MST_DOCK_MAX_PANELS];
    float own;   // the whole of the editor's part, panels included
    float whole; // until the next began
} mst_frame_times;

typedef struct mst_editor_window {
    mst_editor_def def;
    const mst_panel *const *panels;
    int panel_count;
    const char *names[MST_DOCK_MAX_PANELS];
    mst_dock_look looks[MST_DOCK_MAX_PANELS];
    void *states[MST_DOCK_MAX_PANELS];

    mst_dock dock, standard;
    mst_dock_view view;
    float scale;            // on top of the display's and the settings'
    mst_path layout_folder; // empty if the user has none
    mst_path recovery_folder;

    mst_framebuffer backdrop;
    double seconds;
    mst_frame_times times, last_times;
    double frame_began;
    mst_journal journal;
    char hint[256];
    mst_names dropped;

    MST_ARRAY(mst_prompt) prompts;
    bool is_prompting, shows_shortcuts;
    const mst_command *waiting_command; // until the field that was being typed in has given up its text
    mst_browser browser;
    mst_exit exit;
    bool is_asked_to_close;
    bool is_behind;       // another window has the keyboard
    bool has_moved;       // the game is in another folder, so the panels must start again
    mst_path save_folder; // empty for the map's own
    mst_recovery recovery;
} mst_editor_window;

// editor.c

// Stops the panels, closes any other document, and starts them on this one.
void mst_editor_adopt(mst_editor *editor, mst_document *document);

// prompts.c

MST_PRINTF(4)
void mst_editor_ask(mst_editor *editor, const char *title, const mst_answer answers[MST_PROMPT_MAX_ANSWERS],
                    const char *format, ...);
void mst_editor_draw_prompt(mst_editor *editor);

// files.c

extern const mst_command mst_file_commands[];

bool mst_editor_open_first(mst_editor *editor, mst_error *error);
void mst_editor_leave(mst_editor *editor, mst_exit_kind kind, const char *path);
void mst_editor_follow_exit(mst_editor *editor); // between frames
bool mst_editor_take_dropped_folder(mst_editor *editor, const char *path);
void mst_editor_list_maps(mst_editor *editor);
const char *mst_editor_map_name(const mst_editor *editor);

// layouts.c

void mst_editor_start_layout(mst_editor *editor);
void mst_editor_keep_layout(mst_editor *editor); // if it has changed
void mst_editor_list_layout_menu(mst_editor *editor);

// menus.c

void mst_editor_draw_menus(mst_editor *editor);
void mst_editor_take_shortcuts(mst_editor *editor);
void mst_editor_draw_shortcuts(mst_editor *editor);

// status_bar.c

void mst_editor_draw_status(mst_editor *editor, mst_ui_rect rect);
