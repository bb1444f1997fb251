#include "editor/panels/game_panel.h"

struct mst_runner *mst_editor_runner(mst_editor *editor) {
    (void)editor;
    return NULL;
}

bool mst_game_inspect(mst_editor *editor) {
    return mst_editor_runner(editor) != NULL;
}

bool mst_game_has_keys(mst_editor *editor) {
    return mst_editor_runner(editor) != NULL;
}
