// The Lua table `editor`, through which the Console edits the map. docs/editor.md lists it.
#pragma once

#include "core/lua/sandbox.h"
#include "editor/panels/editor.h"

mst_lua *mst_editor_sandbox_create(mst_editor *editor);
