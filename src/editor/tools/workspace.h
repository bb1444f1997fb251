// The scene that is being edited: its mirror and picture, the camera, the selection, and what the mouse is doing to it.
// A frame is: update, then, if the viewport shows, steer and draw.
#pragma once

#include "editor/tools/flight.h"
#include "editor/tools/gizmo.h"
#include "editor/tools/picture.h"

// Everything is borrowed.
typedef struct mst_workspace_def {
    mst_document *document;
    mst_gfx *gfx;
    mst_quality quality;
    const char *cache_folder; // may be NULL
    bool patient;             // waits for models to load
    mst_log log;
    mst_overrides overrides;
} mst_workspace_def;

// What the mouse and keys did over the viewport in one frame. Places are in pixels from its top left.
typedef struct mst_steering_input {
    int width, height;
    float scale; // of the display
    float elapsed;
    bool hovered;
    vec2s at, moved;
    float wheel;
    bool left, right, middle; // held, since a press in the viewport
    bool double_clicked;
    bool shift, ctrl, alt;
    bool escape;
    vec3s fly;   // to the right, up and forwards, from -1 to 1; counts while the right button is held
    vec3s slide; // the same, at any time
} mst_steering_input;

typedef struct mst_workspace {
    mst_document *document;
    mst_mirror *mirror;         // has the components and the types, in its `sim`
    mst_scene_picture *picture; // has the model library, in its `stage`; it follows the document's catalog
    mst_edit_selection selection;
    const mst_tool *tool; // NULL selects, and works the gizmo
    mst_log log;

    mst_flight flight;
    mst_camera camera;
    mst_tool_pointer pointer;
    bool is_hovered;
    mst_sketch sketch;

    mst_gizmo_mode mode;
    bool is_local;
    bool snaps; // Ctrl turns it the other way
    mst_snap snap;
    bool follows_ground; // what is moved sideways keeps its height over the ground
    mst_gizmo gizmo;

    bool shows_drop_point;
    bool shows_markers;
    bool shows_walkable;
    mst_symbol walker; // the type whose ground that shows; NULL for the first that walks
    mst_ray_mode ray_mode;
    bool shows_ray;
    bool has_cast;
    mst_cast_report last_cast;

    struct mst_walkable *walkable;
    struct mst_gesture *gesture;
} mst_workspace;

mst_workspace *mst_workspace_create(const mst_workspace_def *def, mst_error *error);
void mst_workspace_destroy(mst_workspace *workspace);

// Catches up with the document. It costs nothing when there is no change, so call it again after an edit whose
// result is needed at once.
void mst_workspace_update(mst_workspace *workspace);

void mst_workspace_steer(mst_workspace *workspace, const mst_steering_input *input);

// Fills the sketch too. The target lasts until the next call.
mst_target *mst_workspace_draw(mst_workspace *workspace);

// Flies the camera to the selection, or with none to the whole map.
void mst_workspace_frame(mst_workspace *workspace);

// Where something new should go: under the pointer, or else in the middle of the view.
mst_vec2 mst_workspace_drop_point(const mst_workspace *workspace);

// On the grid, while snapping is on.
mst_vec2 mst_workspace_snapped(const mst_workspace *workspace, mst_vec2 point);
