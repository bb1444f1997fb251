// Inside the workspace: what the left button does from its press to its release. It selects by a click or a box, drags
// the gizmo or a path's point, or works the current tool.
#pragma once

#include "editor/tools/workspace.h"

typedef enum mst_gesture_kind {
    MST_GESTURE_NONE,
    MST_GESTURE_CLICK,
    MST_GESTURE_BOX,
    MST_GESTURE_GIZMO,
    MST_GESTURE_POINT,
    MST_GESTURE_TOOL,
    MST_GESTURE_ORBIT,
    MST_GESTURE_SPENT, // waits for the release
} mst_gesture_kind;

typedef struct mst_held {
    mst_entity entity;
    mst_transform world; // at the press
    float clearance;     // over the ground
    bool is_carried;     // by another that is held, so only its points need moving
    int first_point, point_count;
} mst_held;

typedef struct mst_gesture {
    mst_gesture_kind kind;
    mst_tool_pointer start;
    const mst_tool *tool;
    mst_gizmo_drag drag;
    mst_change applied;
    MST_ARRAY(mst_held) held;
    MST_ARRAY(mst_vec2) points;
    int point;

    mst_marker_array markers; // those that were last drawn

    // Of the selection, as the mirror and the selection were at `revision`.
    uint64_t revision;
    bool has_pivot;
    vec3s pivot;
    mst_box bounds;
} mst_gesture;

void mst_gesture_follow(mst_workspace *workspace, const mst_steering_input *input);

// Lets go where the pointer last was, as when the viewport is hidden in the middle of a drag.
void mst_gesture_release(mst_workspace *workspace);
void mst_gesture_free(mst_gesture *gesture);

// Sets the workspace's gizmo, and the gesture's pivot and bounds.
void mst_gesture_place_gizmo(mst_workspace *workspace);

// Markers, the selection's boxes and handles, and whatever the gesture or the tool shows.
void mst_gesture_draw(mst_workspace *workspace);

// The selection's path, if it is one entity that has one.
const mst_waypoints *mst_gesture_path(const mst_workspace *workspace);

// A path's handles are its points, at even numbers, and between them the places where one can be added.
mst_vec2 mst_path_handle(const mst_waypoints *path, int handle);
