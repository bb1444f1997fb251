// The handles that move, turn and scale, and the geometry of dragging them. It knows nothing of entities.
#pragma once

#include "editor/tools/tool.h"
#include "world/scene/transform.h"

typedef enum mst_gizmo_mode { MST_GIZMO_NONE, MST_GIZMO_MOVE, MST_GIZMO_ROTATE, MST_GIZMO_SCALE } mst_gizmo_mode;

typedef enum mst_handle {
    MST_HANDLE_X,
    MST_HANDLE_Y,
    MST_HANDLE_Z,
    MST_HANDLE_YZ, // the planes, each at right angles to the axis three before it
    MST_HANDLE_XZ,
    MST_HANDLE_XY,
    MST_HANDLE_CENTRE, // slides over the ground, or scales evenly
    MST_HANDLE_NONE
} mst_handle;

// Zero does not snap.
typedef struct mst_snap {
    float metres, degrees, scale;
} mst_snap;

typedef struct mst_gizmo {
    mst_gizmo_mode mode;
    vec3s origin;
    vec3s axes[3]; // unit vectors at right angles
    bool is_local; // snaps the way that it has gone, and not to the world's grid
    float length;  // of a handle, in metres
} mst_gizmo;

// Along the axes of `rotation`, and as large on the screen wherever it is.
mst_gizmo mst_gizmo_make(mst_gizmo_mode mode, vec3s origin, const mst_vec3 *rotation, const mst_sketch *view);

// Where to take hold of a handle.
vec3s mst_gizmo_grip(const mst_gizmo *gizmo, const mst_camera *camera, mst_handle handle);
mst_handle mst_gizmo_hit(const mst_gizmo *gizmo, const mst_sketch *view, vec2s screen);

// What a drag has done since it began.
typedef struct mst_change {
    vec3s pivot;
    vec3s shift;
    vec3s axis; // of the turn
    float degrees;
    vec3s axes[3];
    vec3s factors; // along those
} mst_change;

typedef struct mst_gizmo_drag {
    mst_gizmo gizmo; // as it was at the start
    mst_handle handle;
    mst_tool_pointer start;
    float unsnapped_degrees;
    mst_change change;
} mst_gizmo_drag;

mst_gizmo_drag mst_gizmo_grab(const mst_gizmo *gizmo, mst_handle handle, const mst_tool_pointer *pointer);

// Where the pointer gives no answer, as above the horizon, the change stays as it was.
void mst_gizmo_pull(mst_gizmo_drag *drag, const mst_sketch *view, const mst_tool_pointer *pointer, mst_snap snap);

// `drag` may be NULL.
void mst_gizmo_draw(const mst_gizmo *gizmo, mst_handle lit, const mst_gizmo_drag *drag, mst_sketch *sketch);

vec3s mst_change_point(const mst_change *change, vec3s point);

// A transform cannot shear, so each of its own axes takes the factor of the change's axis that is nearest to it.
mst_transform mst_change_transform(const mst_change *change, const mst_transform *transform);

// The transform that, under `parent`, comes to `world`.
mst_transform mst_transform_relative(const mst_transform *parent, const mst_transform *world);
