// What is drawn over the picture.
#include "editor/tools/gesture.h"

#include "world/scene/acoustics.h"

#include <stdlib.h>

enum { MOST_MARKERS = 200, MOST_BOXES = 100 };

static const float marker_distance = 500.0f;
static const mst_colour white = {255, 255, 255, 255};

static int compare_reaches(const void *first, const void *second) {
    float a = ((const mst_marker *)first)->reach;
    float b = ((const mst_marker *)second)->reach;
    return (a > b) - (a < b);
}

// The nearest that are in sight, each with its distance in place of its reach.
static void gather_markers(mst_workspace *workspace) {
    mst_marker_array *markers = &workspace->gesture->markers;
    const mst_camera *camera = &workspace->camera;
    float farthest = marker_distance;
    markers->count = 0;
    for (int index = 0; workspace->shows_markers && index < MST_TILES; index++) {
        const mst_scene_picture_tile *tile = &workspace->picture->tiles[index];
        for (int i = 0; i < tile->markers.count; i++) {
            mst_marker marker = tile->markers.items[i];
            float distance =
                glms_vec3_distance(marker.position, camera->position) * (marker.is_landmark ? 0.01f : 1.0f);
            if (distance >= farthest ||
                !mst_frustum_sees_sphere(&camera->frustum, (mst_sphere){marker.position, marker.reach})) {
                continue;
            }
            marker.reach = distance;
            mst_array_push(markers, marker);
            if (markers->count == 2 * MOST_MARKERS) {
                qsort(markers->items, (size_t)markers->count, sizeof marker, compare_reaches);
                markers->count = MOST_MARKERS;
                farthest = markers->items[MOST_MARKERS - 1].reach;
            }
        }
    }
}

static bool find_occluder_box(mst_workspace *workspace, mst_entity entity, mst_box *box) {
    const mst_occluder *occluder =
        mst_mirrored_get(mst_mirror_find(workspace->mirror, entity), workspace->mirror->occluders);
    if (!occluder || !occluder->mesh) {
        return occluder && mst_scene_picture_own_box(workspace->picture, entity, box);
    }
    const mst_model *model = mst_library_get(workspace->picture->stage->library, occluder->mesh)->model;
    *box = model ? model->bounds : mst_box_empty();
    return model != NULL;
}

static void draw_markers(mst_workspace *workspace) {
    gather_markers(workspace);
    const mst_marker_array *markers = &workspace->gesture->markers;
    for (int i = 0; i < markers->count; i++) {
        mst_entity entity = markers->items[i].entity;
        mst_box box;
        mst_marker_draw(workspace->mirror, &markers->items[i], find_occluder_box(workspace, entity, &box) ? &box : NULL,
                        mst_entities_have(&workspace->picture->glowing, entity), &workspace->sketch);
    }
}

static void draw_selection(mst_workspace *workspace) {
    const mst_entity_list *selected = &workspace->selection.entities;
    bool needs_outer_box = selected->count > MOST_BOXES;
    for (int i = 0; selected->count <= MOST_BOXES && i < selected->count; i++) {
        mst_ray_target placed;
        if (mst_scene_picture_find(workspace->picture, selected->items[i], &placed)) {
            mst_sketch_box(&workspace->sketch, placed.box, &placed.transform, (mst_pen){MST_SELECTION_COLOUR, 1.5f});
        }
        needs_outer_box = needs_outer_box || mst_mirror_find(workspace->mirror, selected->items[i])->is_group;
    }
    if (needs_outer_box && !mst_box_is_empty(workspace->gesture->bounds)) {
        mat4s identity = glms_mat4_identity();
        mst_sketch_box(&workspace->sketch, workspace->gesture->bounds, &identity,
                       (mst_pen){MST_SELECTION_COLOUR, 1.5f});
    }
    const mst_waypoints *path = mst_gesture_path(workspace);
    for (int i = 0; path && i < 2 * path->points.count - 1; i++) {
        mst_sketch_dot(&workspace->sketch, mst_surface_point(workspace->mirror->terrain, mst_path_handle(path, i)),
                       i % 2 ? 2.5f : 5.0f, i % 2 ? white : MST_PATH_COLOUR);
    }
}

static void draw_last_ray(mst_workspace *workspace) {
    const float endless = 1000.0f;
    const mst_colour colour = {255, 90, 200, 255};
    const mst_cast_report *cast = &workspace->last_cast;
    vec3s end = mst_ray_at(cast->ray, cast->entity || cast->has_ground ? cast->distance : endless);
    mst_sketch_line(&workspace->sketch, cast->ray.origin, end, (mst_pen){colour, 2.0f});
    mst_sketch_dot(&workspace->sketch, end, 3.0f, colour);
}

static void draw_band(mst_workspace *workspace) {
    const mst_colour fill = {90, 160, 255, 50};
    const mst_colour edge = {150, 200, 255, 255};
    vec2s from = workspace->gesture->start.screen;
    vec2s to = workspace->pointer.screen;
    const vec2s corners[4] = {from, {{to.x, from.y}}, to, {{from.x, to.y}}};
    mst_sketch *sketch = &workspace->sketch;
    mst_array_push(&sketch->strokes, (mst_stroke){MST_STROKE_RECTANGLE, {from, to}, 0.0f, fill, NULL});
    for (int i = 0; i < 4; i++) {
        mst_array_push(&sketch->strokes,
                       (mst_stroke){MST_STROKE_LINE, {corners[i], corners[(i + 1) % 4]}, sketch->scale, edge, NULL});
    }
}

// With no terrain, something must show where the ground is.
static void draw_grid(mst_workspace *workspace) {
    const int lines = 20;
    float step = powf(10.0f, floorf(log10f(mst_maxf(workspace->flight.distance, 4.0f) / 4.0f)));
    vec3s pivot = mst_flight_pivot(&workspace->flight);
    vec3s middle = mst_xyz(roundf(pivot.x / step) * step, 0.0f, roundf(pivot.z / step) * step);
    float half = (float)lines * step;
    mst_pen pen = {{255, 255, 255, 60}, 1.0f};
    for (int i = -lines; i <= lines; i++) {
        float offset = (float)i * step;
        mst_sketch_line(&workspace->sketch, glms_vec3_add(middle, mst_xyz(offset, 0.0f, -half)),
                        glms_vec3_add(middle, mst_xyz(offset, 0.0f, half)), pen);
        mst_sketch_line(&workspace->sketch, glms_vec3_add(middle, mst_xyz(-half, 0.0f, offset)),
                        glms_vec3_add(middle, mst_xyz(half, 0.0f, offset)), pen);
    }
}

void mst_gesture_draw(mst_workspace *workspace) {
    const mst_gesture *gesture = workspace->gesture;
    if (!workspace->mirror->terrain) {
        draw_grid(workspace);
    }
    draw_markers(workspace);
    draw_selection(workspace);
    if (workspace->shows_ray && workspace->has_cast) {
        draw_last_ray(workspace);
    }
    bool is_dragging = gesture->kind == MST_GESTURE_GIZMO;
    mst_handle lit = is_dragging ? gesture->drag.handle : MST_HANDLE_NONE;
    if (gesture->kind == MST_GESTURE_NONE && workspace->is_hovered) {
        lit = mst_gizmo_hit(&workspace->gizmo, &workspace->sketch, workspace->pointer.screen);
    }
    mst_gizmo_draw(&workspace->gizmo, lit, is_dragging ? &gesture->drag : NULL, &workspace->sketch);
    if (gesture->kind == MST_GESTURE_BOX) {
        draw_band(workspace);
    }
    if (workspace->shows_drop_point) {
        mst_vec2 point = mst_workspace_drop_point(workspace);
        vec3s surface = mst_surface_point(workspace->mirror->terrain, point);
        float radius = 0.025f * glms_vec3_distance(surface, workspace->camera.position);
        mst_sketch_ground_circle(&workspace->sketch, point, radius, (mst_pen){MST_SELECTION_COLOUR, 2.5f});
        mst_sketch_dot(&workspace->sketch, surface, 2.5f, MST_SELECTION_COLOUR);
    }
    const mst_tool *tool = workspace->tool;
    if (tool && tool->draw) {
        tool->draw(tool->self, workspace->is_hovered || gesture->kind == MST_GESTURE_TOOL ? &workspace->pointer : NULL,
                   &workspace->sketch);
    }
}
