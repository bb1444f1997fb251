// The ray of the last click in the viewport: what it hit, and what that cost.
#include "client/ui/controls.h"
#include "editor/panels/panel.h"
#include "editor/tools/workspace.h"

static void show_vector(const char *label, vec3s vector) {
    mst_ui_property(label, NULL);
    mst_ui_print(MST_UI_TEXT, "%.2f, %.2f, %.2f", (double)vector.x, (double)vector.y, (double)vector.z);
}

static void show_count(const char *label, const char *tip, int count) {
    mst_ui_property(label, tip);
    mst_ui_print(MST_UI_TEXT, "%d", count);
}

static void show_hit(const mst_workspace *workspace, const mst_cast_report *cast) {
    const mst_mirrored *entity = mst_mirror_find(workspace->mirror, cast->entity);
    mst_ui_property("Hit", NULL);
    if (cast->entity) {
        mst_ui_print(MST_UI_ACCENT, "%s #%u", entity ? mst_mirror_name(workspace->mirror, entity) : "entity",
                     cast->entity);
    } else {
        mst_ui_label(MST_UI_TEXT, cast->has_ground ? "the ground" : "nothing");
    }
    if (cast->entity || cast->has_ground) {
        float distance = cast->entity ? cast->distance : cast->ground_distance;
        show_vector("Point", mst_ray_at(cast->ray, distance));
        mst_ui_property("Distance", NULL);
        mst_ui_print(MST_UI_TEXT, "%.2f m", (double)distance);
    }
    if (cast->triangle >= 0) {
        show_count("Triangle", NULL, cast->triangle);
    }
}

static void draw(mst_editor *editor, void *state) {
    static const char *const modes[] = {[MST_RAY_TRIANGLES] = "Triangles", [MST_RAY_BOXES] = "Boxes", NULL};
    (void)state;
    mst_workspace *workspace = editor->workspace;
    int mode = (int)workspace->ray_mode;
    if (mst_ui_combo(mst_ui_property("Mode", "Whether a click must hit a model's triangles, or only its box"), &mode,
                     modes)) {
        workspace->ray_mode = (mst_ray_mode)mode;
        if (workspace->has_cast) {
            mst_workspace_update(workspace);
            workspace->last_cast = mst_scene_picture_cast(workspace->picture, &workspace->camera,
                                                          workspace->last_cast.ray, workspace->ray_mode);
        }
    }
    mst_ui_checkbox(mst_ui_property("Show the ray", "Move the camera to see it from the side"), &workspace->shows_ray);
    if (!workspace->has_cast) {
        mst_ui_note(MST_UI_FAINT, "Click in the viewport to cast a ray.");
        return;
    }
    const mst_cast_report *cast = &workspace->last_cast;
    show_vector("Origin", cast->ray.origin);
    show_vector("Direction", cast->ray.direction);
    show_hit(workspace, cast);
    mst_ui_heading("Cost");
    mst_ui_property("Time", "Of the processor, the ground included");
    mst_ui_print(MST_UI_TEXT, "%.0f µs", cast->seconds * 1e6);
    show_count("Tiles", "The squares of the map whose models it passed among", cast->tiles_entered);
    show_count("Bounds", "The models whose bounds it was tested against", cast->boxes_tested);
    show_count("Meshes", "The models whose triangles it was tested against", cast->meshes_tested);
}

const mst_panel mst_ray_cast_panel = {
    .name = "Ray cast",
    .tip = "What the last click hit, and what finding that cost",
    .home = MST_HOME_LOWER_RIGHT,
    .draw = draw,
};
