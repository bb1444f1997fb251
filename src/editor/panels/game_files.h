#pragma once

#include "editor/panels/editor.h"

// Sets `inside` to the file's path from the game's folder. A file from elsewhere is first copied into that subfolder,
// under a name that replaces nothing. A failure is shown to the user.
bool mst_editor_adopt_file(mst_editor *editor, const char *path, const char *subfolder, mst_path *inside);
