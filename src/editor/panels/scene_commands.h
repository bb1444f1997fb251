// The scene's entries in the menu bar, with their shortcuts.
#pragma once

#include "editor/panels/panel.h"

extern const mst_command mst_scene_commands[];

// Those that suit a right click on the selection, as items of the open pop-up.
void mst_scene_commands_list(mst_editor *editor);
