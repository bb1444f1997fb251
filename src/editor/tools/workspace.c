#include "editor/tools/workspace.h"

#include "editor/tools/gesture.h"
#include "editor/tools/walkable.h"

static void override_camera(mst_flight *flight, const mst_map *map, const mst_overrides *overrides) {
    vec3s pivot = mst_flight_pivot(flight);
    float *settings[MST_CAMERA_NUMBERS] = {&pivot.x, &pivot.z, &flight->distance, &flight->yaw, &flight->pitch};
    for (int i = 0; i < overrides->camera_count; i++) {
        *settings[i] = overrides->camera[i];
    }
    flight->position =
        mst_along(mst_surface_point(map, (mst_vec2){pivot.x, pivot.z}), mst_flight_forward(flight), -flight->distance);
}

mst_workspace *mst_workspace_create(const mst_workspace_def *def, mst_error *error) {
    mst_workspace *workspace = MST_NEW(mst_workspace);
    *workspace = (mst_workspace){
        .document = def->document,
        .mirror = mst_mirror_create(def->document, def->log),
        .log = def->log,
        .camera = mst_camera_make((mst_viewport){.width = 1, .height = 1}),
        .mode = MST_GIZMO_MOVE,
        .snap = {.metres = 1.0f, .degrees = 15.0f, .scale = 0.1f},
        .follows_ground = true,
        .shows_markers = true,
        .gesture = MST_NEW(mst_gesture),
    };
    workspace->flight = mst_flight_make(workspace->mirror->terrain);
    override_camera(&workspace->flight, workspace->mirror->terrain, &def->overrides);
    workspace->picture =
        mst_scene_picture_create(&(mst_scene_picture_def){workspace->mirror, def->gfx, def->quality, def->cache_folder,
                                                          def->patient, def->log, def->overrides},
                                 error);
    workspace->walkable = workspace->picture ? mst_walkable_create(workspace->picture->stage->renderer, error) : NULL;
    if (!workspace->walkable) {
        mst_workspace_destroy(workspace);
        return NULL;
    }
    mst_flight_update(&workspace->flight, workspace->mirror->terrain, 0.0f, &workspace->camera);
    mst_sketch_begin(&workspace->sketch, &workspace->camera, NULL, 1.0f);
    mst_workspace_update(workspace);
    return workspace;
}

void mst_workspace_destroy(mst_workspace *workspace) {
    if (workspace) {
        mst_gesture_free(workspace->gesture);
        mst_free(workspace->gesture);
        mst_sketch_free(&workspace->sketch);
        mst_edit_selection_free(&workspace->selection);
        mst_scene_picture_destroy(workspace->picture);
        mst_mirror_destroy(workspace->mirror);
        mst_free(workspace);
    }
}

static void forget_deleted(mst_workspace *workspace) {
    const mst_entity_list *selected = &workspace->selection.entities;
    mst_entity_list gone = {0};
    for (int i = 0; i < selected->count; i++) {
        if (!mst_mirror_find(workspace->mirror, selected->items[i])) {
            mst_array_push(&gone, selected->items[i]);
        }
    }
    if (gone.count > 0) {
        mst_edit_selection_remove(&workspace->selection, gone.items, gone.count);
    }
    mst_array_free(&gone);
}

void mst_workspace_update(mst_workspace *workspace) {
    mst_mirror *mirror = workspace->mirror;
    mst_vec2 extent = mirror->terrain ? mst_map_extent(mirror->terrain) : (mst_vec2){0};
    mst_mirror_update(mirror);
    if (mirror->terrain && mst_vec2_distance(extent, mst_map_extent(mirror->terrain)) > 0.0f) {
        mst_flight fresh = mst_flight_make(mirror->terrain);
        workspace->flight.distance = fresh.distance;
        workspace->flight.position =
            mst_along(mst_flight_pivot(&fresh), mst_flight_forward(&workspace->flight), -fresh.distance);
    }
    if (workspace->picture->selection_revision != workspace->selection.revision + (uint64_t)mirror->tree_revision) {
        forget_deleted(workspace);
    }
    mst_scene_picture_update(workspace->picture, &workspace->selection);
}

static mst_tool_pointer point_at(const mst_workspace *workspace, vec2s screen) {
    const float farthest_plane = 5000.0f;
    const mst_map *map = workspace->mirror->terrain;
    mst_tool_pointer pointer = {.screen = screen, .ray = mst_camera_ray(&workspace->camera, screen)};
    float distance = 0.0f;
    pointer.has_ground =
        map ? mst_map_cast_ray(map, mst_from_glm(pointer.ray.origin), mst_from_glm(pointer.ray.direction), FLT_MAX,
                               &distance)
            : mst_plane_intersect_line((mst_plane){mst_xyz(0.0f, 1.0f, 0.0f), 0.0f}, pointer.ray, &distance) &&
                  distance > 0.0f && distance < farthest_plane;
    pointer.ground = mst_ray_at(pointer.ray, pointer.has_ground ? distance : workspace->flight.distance);
    return pointer;
}

static void move_camera(mst_workspace *workspace, const mst_steering_input *input) {
    const float haste = 3.0f;
    mst_flight *flight = &workspace->flight;
    vec2s moved = glms_vec2_scale(input->moved, 1.0f / input->scale);
    float seconds = input->elapsed * (input->shift ? haste : 1.0f);
    bool is_dragging = input->middle || workspace->gesture->kind == MST_GESTURE_ORBIT;
    if (input->right) {
        mst_flight_look(flight, moved);
        mst_flight_fly(flight, glms_vec3_scale(input->fly, seconds));
        flight->fly_speed = mst_clampf(flight->fly_speed * powf(1.2f, input->wheel), 0.1f, 2000.0f);
    } else if (is_dragging && input->shift) {
        mst_flight_pan(flight, input->moved, input->height);
    } else if (is_dragging) {
        mst_flight_orbit(flight, moved);
    }
    mst_flight_slide(flight, glms_vec3_scale(input->slide, seconds));

    const mst_tool *tool = workspace->tool;
    if (input->wheel != 0.0f && !input->right) {
        if (tool && tool->wheel && (input->ctrl || input->shift)) {
            tool->wheel(tool->self, &workspace->pointer, input->wheel);
        } else {
            mst_flight_zoom(flight, point_at(workspace, input->at).ground, input->wheel);
        }
    }
    // Orbiting and zooming keep the pivot on a selection that was framed.
    if (input->right || !glms_vec3_eq(input->slide, 0.0f) || (input->wheel != 0.0f && !workspace->selection.active)) {
        mst_flight_find_pivot(flight, workspace->mirror->terrain);
    }
}

void mst_workspace_steer(mst_workspace *workspace, const mst_steering_input *input) {
    mst_workspace_update(workspace);
    mst_camera_set_viewport(&workspace->camera,
                            (mst_viewport){.width = mst_max(input->width, 1), .height = mst_max(input->height, 1)});
    move_camera(workspace, input);
    mst_flight_update(&workspace->flight, workspace->mirror->terrain, input->elapsed, &workspace->camera);
    mst_sketch_begin(&workspace->sketch, &workspace->camera, workspace->mirror->terrain, input->scale);
    workspace->is_hovered = input->hovered;
    workspace->pointer = point_at(workspace, input->at);
    workspace->pointer.shift = input->shift;
    workspace->pointer.ctrl = input->ctrl;
    workspace->pointer.alt = input->alt;
    workspace->pointer.elapsed = input->elapsed;
    mst_gesture_place_gizmo(workspace);
    mst_gesture_follow(workspace, input);
    if (input->double_clicked && !workspace->tool && workspace->selection.active && !input->ctrl && !input->shift &&
        workspace->gesture->kind == MST_GESTURE_CLICK) {
        workspace->gesture->kind = MST_GESTURE_SPENT;
        mst_workspace_frame(workspace);
    }
}

mst_target *mst_workspace_draw(mst_workspace *workspace) {
    mst_workspace_update(workspace);
    const mst_mirror *mirror = workspace->mirror;
    mst_sketch_begin(&workspace->sketch, &workspace->camera, mirror->terrain, workspace->sketch.scale);
    mst_gesture_place_gizmo(workspace);
    mst_gesture_draw(workspace);
    vec3s focus = mst_flight_pivot(&workspace->flight);
    if (workspace->shows_walkable) {
        mst_walkable_show(workspace->walkable, mirror, mst_walkable_find_type(mirror, workspace->walker), focus,
                          workspace->flight.distance);
    }
    return mst_scene_picture_draw(workspace->picture, &workspace->camera, focus, workspace->pointer.elapsed);
}

void mst_workspace_frame(mst_workspace *workspace) {
    mst_workspace_update(workspace);
    mst_gesture_place_gizmo(workspace);
    const mst_mirror *mirror = workspace->mirror;
    mst_box box = workspace->gesture->bounds;
    const mst_mirrored *active = mst_mirror_find(mirror, workspace->selection.active);
    mst_marker marker;
    if (active && mst_marker_of(mirror, active, &marker) && marker.has_dot) {
        box = mst_box_union(
            box, mst_box_around(marker.position, glms_vec3_broadcast(marker.is_landmark ? 0.4f * marker.reach : 3.0f)));
    }
    if (mst_box_is_empty(box) && mirror->terrain) {
        mst_vec2 middle = mst_vec2_scale(mst_map_extent(mirror->terrain), 0.5f);
        box =
            mst_box_around(mst_surface_point(mirror->terrain, middle), mst_xyz(0.7f * middle.x, 0.0f, 0.7f * middle.z));
    }
    mst_flight_frame(&workspace->flight,
                     mst_box_is_empty(box) ? mst_box_around(glms_vec3_zero(), mst_xyz(5, 0, 5)) : box);
}

mst_vec2 mst_workspace_snapped(const mst_workspace *workspace, mst_vec2 point) {
    const float finest = 0.01f;
    float step = workspace->snaps != workspace->pointer.ctrl ? mst_maxf(workspace->snap.metres, finest) : finest;
    return (mst_vec2){roundf(point.x / step) * step, roundf(point.z / step) * step};
}

mst_vec2 mst_workspace_drop_point(const mst_workspace *workspace) {
    mst_viewport viewport = workspace->camera.viewport;
    mst_tool_pointer pointer =
        workspace->is_hovered
            ? workspace->pointer
            : point_at(workspace, (vec2s){{0.5f * (float)viewport.width, 0.5f * (float)viewport.height}});
    mst_vec2 point = {pointer.ground.x, pointer.ground.z};
    const mst_map *map = workspace->mirror->terrain;
    if (!map) {
        return mst_workspace_snapped(workspace, point);
    }
    // Things stand on water, so they go where the pointer meets that.
    float distance;
    mst_plane water = {mst_xyz(0.0f, 1.0f, 0.0f), -mst_map_water_level_at(map, point)};
    if (mst_map_water_depth_at(map, point) > 0.0f && mst_plane_intersect_line(water, pointer.ray, &distance) &&
        distance > 0.0f) {
        point = mst_vec3_on_ground(mst_from_glm(mst_ray_at(pointer.ray, distance)));
    }
    point = mst_workspace_snapped(workspace, point);
    return (mst_vec2){mst_clampf(point.x, 0.0f, mst_map_extent(map).x),
                      mst_clampf(point.z, 0.0f, mst_map_extent(map).z)};
}
