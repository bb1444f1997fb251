#include "editor/tools/gesture.h"

#include "editor/tools/edits.h"

#include <string.h>

// In pixels.
static const float click_slack = 4.0f;
static const float dot_reach = 9.0f;

void mst_gesture_free(mst_gesture *gesture) {
    mst_array_free(&gesture->held);
    mst_array_free(&gesture->points);
    mst_array_free(&gesture->markers);
}

static void measure_selection(mst_workspace *workspace) {
    mst_gesture *gesture = workspace->gesture;
    mst_entity_list movers = {0};
    mst_edit_find_movers(workspace, &movers);
    mst_box origins = mst_box_empty();
    for (int i = 0; i < movers.count; i++) {
        origins =
            mst_box_add_point(origins, mst_to_glm(mst_mirror_find(workspace->mirror, movers.items[i])->world.position));
    }
    gesture->has_pivot = movers.count > 0;
    gesture->pivot = mst_box_centre(origins);
    gesture->bounds = mst_box_empty();
    const mst_entity_list *family = &workspace->picture->glowing;
    for (int i = 0; i < family->count; i++) {
        gesture->bounds =
            mst_box_union(gesture->bounds, mst_scene_picture_bounds(workspace->picture, family->items[i]));
    }
    mst_array_free(&movers);
}

void mst_gesture_place_gizmo(mst_workspace *workspace) {
    mst_gesture *gesture = workspace->gesture;
    uint64_t revision = workspace->selection.revision + (uint64_t)workspace->mirror->revision +
                        (uint64_t)workspace->picture->library_revision;
    if (gesture->revision != revision && gesture->kind != MST_GESTURE_TOOL) {
        gesture->revision = revision;
        measure_selection(workspace);
    }
    const mst_mirrored *active = mst_mirror_find(workspace->mirror, workspace->selection.active);
    if (!active || !gesture->has_pivot || workspace->tool) {
        workspace->gizmo.mode = MST_GIZMO_NONE;
        return;
    }
    // A lone entity can only be stretched along its own axes.
    bool is_local =
        workspace->is_local || (workspace->mode == MST_GIZMO_SCALE && workspace->selection.entities.count == 1);
    bool is_dragging = gesture->kind == MST_GESTURE_GIZMO;
    vec3s origin = is_dragging && workspace->mode != MST_GIZMO_MOVE ? gesture->drag.gizmo.origin : gesture->pivot;
    workspace->gizmo =
        mst_gizmo_make(workspace->mode, origin, is_local ? &active->world.rotation : NULL, &workspace->sketch);
    if (is_dragging) {
        memcpy(workspace->gizmo.axes, gesture->drag.gizmo.axes, sizeof workspace->gizmo.axes);
    }
}

// The gizmo

static void hold(mst_workspace *workspace, const mst_mirrored *entity, bool is_carried) {
    mst_gesture *gesture = workspace->gesture;
    const mst_waypoints *path = mst_mirrored_get(entity, workspace->mirror->paths);
    if (is_carried && !path) {
        return;
    }
    vec3s ground = mst_surface_point(workspace->mirror->terrain, mst_vec3_on_ground(entity->world.position));
    mst_array_push(&gesture->held, (mst_held){entity->id, entity->world, entity->world.position.y - ground.y,
                                              is_carried, gesture->points.count, path ? path->points.count : 0});
    for (int i = 0; path && i < path->points.count; i++) {
        mst_array_push(&gesture->points, path->points.items[i]);
    }
}

static void grab_gizmo(mst_workspace *workspace, mst_handle handle) {
    mst_gesture *gesture = workspace->gesture;
    gesture->kind = MST_GESTURE_GIZMO;
    gesture->drag = mst_gizmo_grab(&workspace->gizmo, handle, &workspace->pointer);
    gesture->applied = gesture->drag.change;
    gesture->held.count = 0;
    gesture->points.count = 0;
    mst_entity_list movers = {0};
    mst_entity_list family = {0};
    mst_edit_find_movers(workspace, &movers);
    for (int i = 0; i < movers.count; i++) {
        family.count = 0;
        mst_mirror_list_family(workspace->mirror, movers.items[i], &family);
        for (int member = 0; member < family.count; member++) {
            hold(workspace, mst_mirror_find(workspace->mirror, family.items[member]), member > 0);
        }
    }
    mst_array_free(&family);
    mst_array_free(&movers);
}

static void move_held(mst_workspace *workspace, const mst_held *held) {
    const float level = 1e-3f;
    const mst_gesture *gesture = workspace->gesture;
    const mst_change *change = &gesture->drag.change;
    if (!held->is_carried) {
        mst_transform world = mst_change_transform(change, &held->world);
        bool is_sideways = fabsf(world.position.y - held->world.position.y) < level;
        if (is_sideways && (workspace->follows_ground || gesture->drag.handle == MST_HANDLE_CENTRE)) {
            world.position.y =
                held->clearance + mst_surface_point(workspace->mirror->terrain, mst_vec3_on_ground(world.position)).y;
        }
        mst_edit_set_world(workspace->mirror, held->entity, &world);
    }
    if (held->point_count > 0) {
        mst_vec2 *points =
            mst_duplicate(gesture->points.items + held->first_point, (size_t)held->point_count, sizeof *points);
        for (int i = 0; i < held->point_count; i++) {
            vec3s moved = mst_change_point(change, mst_xyz(points[i].x, change->pivot.y, points[i].z));
            points[i] = (mst_vec2){moved.x, moved.z};
        }
        mst_edit_set_points(workspace->mirror, held->entity, points, held->point_count);
        mst_free(points);
    }
}

static void pull_gizmo(mst_workspace *workspace) {
    static const char *const names[] = {
        [MST_GIZMO_MOVE] = "Move", [MST_GIZMO_ROTATE] = "Rotate", [MST_GIZMO_SCALE] = "Scale"};
    mst_gesture *gesture = workspace->gesture;
    const mst_change *change = &gesture->drag.change;
    bool has_moved = glms_vec2_distance(workspace->pointer.screen, gesture->start.screen) > 0.0f;
    if (has_moved || !glms_vec3_eq(gesture->applied.shift, 0.0f) || gesture->applied.degrees != 0.0f) {
        mst_gizmo_pull(&gesture->drag, &workspace->sketch, &workspace->pointer,
                       workspace->snaps != workspace->pointer.ctrl ? workspace->snap : (mst_snap){0});
    }
    if (glms_vec3_eqv(change->shift, gesture->applied.shift) && change->degrees == gesture->applied.degrees &&
        glms_vec3_eqv(change->factors, gesture->applied.factors)) {
        return;
    }
    gesture->applied = *change;
    for (int i = 0; i < gesture->held.count; i++) {
        if (mst_mirror_find(workspace->mirror, gesture->held.items[i].entity)) {
            move_held(workspace, &gesture->held.items[i]);
        }
    }
    mst_document_name_step(workspace->document, names[gesture->drag.gizmo.mode]);
}

// Paths

const mst_waypoints *mst_gesture_path(const mst_workspace *workspace) {
    const mst_mirrored *entity = mst_mirror_find(workspace->mirror, workspace->selection.active);
    return entity && workspace->selection.entities.count == 1 && !workspace->tool
               ? mst_mirrored_get(entity, workspace->mirror->paths)
               : NULL;
}

mst_vec2 mst_path_handle(const mst_waypoints *path, int handle) {
    return mst_vec2_lerp(path->points.items[handle / 2], path->points.items[(handle + 1) / 2], 0.5f);
}

// Shortens *reach if the point is nearer than that to the pointer.
static bool is_nearer(const mst_workspace *workspace, vec3s point, float *reach) {
    vec2s screen;
    if (!mst_camera_to_screen(&workspace->camera, point, &screen) ||
        glms_vec2_distance(screen, workspace->pointer.screen) >= *reach) {
        return false;
    }
    *reach = glms_vec2_distance(screen, workspace->pointer.screen);
    return true;
}

static bool grab_point(mst_workspace *workspace) {
    mst_gesture *gesture = workspace->gesture;
    const mst_waypoints *path = mst_gesture_path(workspace);
    float reach = dot_reach * workspace->sketch.scale;
    int handle = -1;
    for (int i = 0; path && i < 2 * path->points.count - 1; i++) {
        handle = is_nearer(workspace, mst_surface_point(workspace->mirror->terrain, mst_path_handle(path, i)), &reach)
                     ? i
                     : handle;
    }
    bool appends = path && handle < 0 && workspace->pointer.shift && workspace->pointer.has_ground;
    if (handle < 0 && !appends) {
        return false;
    }
    bool removes = workspace->pointer.ctrl && handle % 2 == 0;
    gesture->points.count = 0;
    for (int i = 0; i < 2 * path->points.count - 1; i++) {
        if (i == handle ? !removes : i % 2 == 0) {
            mst_array_push(&gesture->points, mst_path_handle(path, i));
        }
    }
    if (appends) {
        mst_array_push(&gesture->points, (mst_vec2){workspace->pointer.ground.x, workspace->pointer.ground.z});
    }
    gesture->point = appends ? path->points.count : (handle + 1) / 2;
    gesture->kind = removes ? MST_GESTURE_SPENT : MST_GESTURE_POINT;
    if (gesture->points.count != path->points.count) {
        mst_edit_set_points(workspace->mirror, workspace->selection.active, gesture->points.items,
                            gesture->points.count);
        mst_document_name_step(workspace->document, removes ? "Remove point" : "Add point");
    }
    return true;
}

static void pull_point(mst_workspace *workspace) {
    mst_gesture *gesture = workspace->gesture;
    const mst_tool_pointer *pointer = &workspace->pointer;
    if (mst_gesture_path(workspace) && pointer->has_ground &&
        glms_vec2_distance(pointer->screen, gesture->start.screen) > 0.0f) {
        mst_vec2 point = {pointer->ground.x, pointer->ground.z};
        gesture->points.items[gesture->point] = mst_workspace_snapped(workspace, point);
        mst_edit_set_points(workspace->mirror, workspace->selection.active, gesture->points.items,
                            gesture->points.count);
        mst_document_name_step(workspace->document, "Move point");
    }
}

// Selecting

static void click(mst_workspace *workspace) {
    const mst_marker_array *markers = &workspace->gesture->markers;
    workspace->last_cast =
        mst_scene_picture_cast(workspace->picture, &workspace->camera, workspace->pointer.ray, workspace->ray_mode);
    workspace->has_cast = true;
    mst_entity entity = workspace->last_cast.entity;
    float reach = dot_reach * workspace->sketch.scale;
    for (int i = 0; i < markers->count; i++) {
        if (markers->items[i].has_dot && is_nearer(workspace, markers->items[i].position, &reach)) {
            entity = markers->items[i].entity;
        }
    }
    bool keeps = workspace->pointer.ctrl || workspace->pointer.shift;
    if (!keeps) {
        mst_edit_selection_clear(&workspace->selection);
    }
    if (entity) {
        mst_edit_selection_toggle(&workspace->selection, entity);
    }
}

static void select_box(mst_workspace *workspace) {
    mst_frustum frustum =
        mst_camera_rectangle_frustum(&workspace->camera, workspace->gesture->start.screen, workspace->pointer.screen);
    mst_entity_list found = {0};
    mst_scene_picture_find_within(workspace->picture, &frustum, workspace->shows_markers, &found);
    if (!workspace->pointer.ctrl && !workspace->pointer.shift) {
        mst_edit_selection_clear(&workspace->selection);
    }
    mst_edit_selection_add(&workspace->selection, found.items, found.count);
    mst_array_free(&found);
}

static void press(mst_workspace *workspace, const mst_steering_input *input) {
    mst_gesture *gesture = workspace->gesture;
    const mst_tool_pointer *pointer = &workspace->pointer;
    gesture->start = *pointer;
    mst_handle handle = mst_gizmo_hit(&workspace->gizmo, &workspace->sketch, pointer->screen);
    if (input->alt) {
        gesture->kind = MST_GESTURE_ORBIT;
    } else if (workspace->tool) {
        gesture->kind = MST_GESTURE_TOOL;
        gesture->tool = workspace->tool;
        if (gesture->tool->press) {
            gesture->tool->press(gesture->tool->self, pointer);
        }
    } else if (grab_point(workspace)) {
        return;
    } else if (handle != MST_HANDLE_NONE) {
        grab_gizmo(workspace, handle);
    } else {
        gesture->kind = MST_GESTURE_CLICK;
    }
}

static void drag(mst_workspace *workspace) {
    mst_gesture *gesture = workspace->gesture;
    float moved = glms_vec2_distance(workspace->pointer.screen, gesture->start.screen);
    if (gesture->kind == MST_GESTURE_CLICK && moved > click_slack * workspace->sketch.scale) {
        gesture->kind = MST_GESTURE_BOX;
    } else if (gesture->kind == MST_GESTURE_GIZMO) {
        pull_gizmo(workspace);
    } else if (gesture->kind == MST_GESTURE_POINT) {
        pull_point(workspace);
    } else if (gesture->kind == MST_GESTURE_TOOL && gesture->tool->drag) {
        gesture->tool->drag(gesture->tool->self, &workspace->pointer);
    }
}

void mst_gesture_release(mst_workspace *workspace) {
    mst_gesture *gesture = workspace->gesture;
    bool is_still = glms_vec2_distance(workspace->pointer.screen, gesture->start.screen) == 0.0f;
    if (gesture->kind == MST_GESTURE_CLICK ||
        (gesture->kind == MST_GESTURE_GIZMO && is_still && workspace->pointer.ctrl)) {
        click(workspace);
    } else if (gesture->kind == MST_GESTURE_BOX) {
        select_box(workspace);
    } else if (gesture->kind == MST_GESTURE_TOOL && gesture->tool->release) {
        gesture->tool->release(gesture->tool->self, &workspace->pointer);
    }
    gesture->kind = MST_GESTURE_NONE;
}

static void escape(mst_workspace *workspace) {
    mst_gesture *gesture = workspace->gesture;
    if (gesture->kind == MST_GESTURE_NONE) {
        if (!workspace->tool) {
            mst_edit_selection_clear(&workspace->selection);
        }
        workspace->tool = NULL;
        return;
    }
    if (gesture->kind == MST_GESTURE_TOOL) {
        mst_gesture_release(workspace);
    }
    mst_document_cancel(workspace->document);
    gesture->kind = MST_GESTURE_SPENT;
}

void mst_gesture_follow(mst_workspace *workspace, const mst_steering_input *input) {
    mst_gesture *gesture = workspace->gesture;
    if (input->escape) {
        escape(workspace);
    }
    if (gesture->kind == MST_GESTURE_NONE && input->left) {
        press(workspace, input);
    }
    if (input->left || gesture->kind != MST_GESTURE_TOOL) {
        drag(workspace);
    }
    if (!input->left) {
        mst_gesture_release(workspace);
    }
}
