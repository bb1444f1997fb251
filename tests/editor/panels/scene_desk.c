#include "scene_desk.h"

mst_ui_point scene_point(desk *self, vec3s world) {
    mst_ui_rect view = desk_rect(self, "Viewport/Scene");
    vec2s screen;
    assert_true(mst_camera_to_screen(&self->editor->workspace->camera, world, &screen));
    mst_ui_point point = {roundf(view.x + screen.x), roundf(view.y + screen.y)};
    assert_that(mst_ui_rect_holds(view, point), "%g, %g, %g is out of sight", world.x, world.y, world.z);
    return point;
}

mst_ui_point scene_ground(desk *self, float x, float z) {
    return scene_point(self, mst_surface_point(self->editor->workspace->mirror->terrain, (mst_vec2){x, z}));
}

mst_entity scene_place(desk *self, const char *preset, float x, float z) {
    const mst_workspace *workspace = self->editor->workspace;
    int count = workspace->mirror->entities.count;
    desk_drag(self, desk_point(self, mst_path_format("Presets/%s/tile", preset).text, 0.5f, 0.5f),
              scene_ground(self, x, z));
    assert_true(workspace->mirror->entities.count > count);
    return workspace->selection.active;
}

const mst_mirrored *scene_find(desk *self, mst_entity entity) {
    const mst_mirrored *found = mst_mirror_find(self->editor->workspace->mirror, entity);
    assert_that(found, "there is no entity %u", entity);
    return found;
}

json_t *scene_json(desk *self, mst_entity entity, const char *key) {
    return json_object_get(mst_document_entity(self->editor->document, entity), key);
}

void scene_pull(desk *self, mst_handle handle, vec3s by, bool lets_go) {
    const mst_workspace *workspace = self->editor->workspace;
    vec3s grip = mst_gizmo_grip(&workspace->gizmo, &workspace->camera, handle);
    desk_move(self, scene_point(self, grip));
    desk_run(self, 12); // so that this is no double click
    desk_hold(self, MST_BUTTON_LEFT, true);
    for (int step = 1; step <= 4; step++) {
        desk_move(self, scene_point(self, mst_along(grip, by, 0.25f * (float)step)));
    }
    if (lets_go) {
        desk_hold(self, MST_BUTTON_LEFT, false);
        desk_run(self, 1);
    }
}
