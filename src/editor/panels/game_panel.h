// The match that is being played inside the editor.
#pragma once

#include "editor/panels/panel.h"

// Begins one, in place of any that is.
void mst_game_play(mst_editor *editor);

// NULL while none is.
struct mst_play *mst_editor_play(mst_editor *editor);
struct mst_runner *mst_editor_runner(mst_editor *editor);

// Lists the components of what is selected in it, as they are now. False, having listed nothing, unless it is in front.
bool mst_game_inspect(mst_editor *editor);

// Whether the keyboard goes to it.
bool mst_game_has_keys(mst_editor *editor);
