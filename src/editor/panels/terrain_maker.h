// The form that replaces a map's terrain with level ground, a generated map or a heightmap.
#pragma once

#include "editor/panels/editor.h"
#include "world/map/map_files.h"

typedef struct mst_terrain_maker {
    int way;
    int width, height;
    int seed, players, style;
    bool with_entities;
    mst_map_import_def import;
} mst_terrain_maker;

mst_terrain_maker mst_terrain_maker_default(void);

// The maker must last as long as the editor's document, since importing waits for the file browser.
void mst_terrain_maker_draw(mst_editor *editor, mst_terrain_maker *maker);

// False if the file is not of a kind that maps are imported from.
bool mst_terrain_maker_import(mst_editor *editor, const mst_terrain_maker *maker, const char *path);
