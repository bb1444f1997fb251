// The Inspector's rows for the pictures on the active entity's model. Those belong to an entry of the catalog, so
// giving one to a shape or a bare file makes an entry for it.
#pragma once

#include "editor/panels/editor.h"

void mst_inspector_draw_textures(mst_editor *editor);
