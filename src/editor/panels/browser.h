// A dialog for choosing a file or a folder.
#pragma once

#include "editor/panels/editor.h"

typedef struct mst_browser_entry {
    char *name;
    bool is_folder; // to go into
    bool is_marked; // a folder to choose
    uint64_t size;
} mst_browser_entry;

// A zeroed one is closed.
typedef struct mst_browser {
    mst_browse_def def;
    bool is_open, wants_focus;
    int frames_shown;
    mst_path game_folder, folder, last_folder;
    MST_ARRAY(mst_browser_entry) entries;
    char name[1024]; // or a whole path
    bool is_replacing;
    mst_error complaint;
} mst_browser;

void mst_browser_open(mst_browser *browser, const mst_browse_def *def, const char *game_folder);
void mst_browser_draw(mst_browser *browser, mst_editor *editor);
void mst_browser_free(mst_browser *browser);
