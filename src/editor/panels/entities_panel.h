#pragma once

#include "editor/panels/panel.h"

// Shows the panel, with the active entity's name ready to be typed over.
void mst_entities_panel_rename(mst_editor *editor);
