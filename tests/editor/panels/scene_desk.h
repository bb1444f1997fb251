// What a person does in the viewport.
#pragma once

#include "desk.h"

#include "editor/tools/workspace.h"

mst_ui_point scene_point(desk *self, vec3s world);
mst_ui_point scene_ground(desk *self, float x, float z);

// Drags the preset onto the ground, and returns the new entity.
mst_entity scene_place(desk *self, const char *preset, float x, float z);

// Lasts until the next action.
const mst_mirrored *scene_find(desk *self, mst_entity entity);
json_t *scene_json(desk *self, mst_entity entity, const char *key);

// Takes a handle of the gizmo, and pulls it so far. With `lets_go` false, the button stays down.
void scene_pull(desk *self, mst_handle handle, vec3s by, bool lets_go);
