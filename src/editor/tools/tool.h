// A tool is what the left mouse button does in the viewport. Set the workspace's `tool` to use one, and to NULL to
// go back to selecting; Escape and the toolbar do that too.
#pragma once

#include "editor/tools/sketch.h"

typedef struct mst_tool_pointer {
    vec2s screen; // pixels from the viewport's top left
    mst_ray ray;
    bool has_ground;
    vec3s ground; // where the ray meets the terrain, under any water; the level plane if there is no terrain
    bool shift, ctrl, alt;
    float elapsed; // seconds since the last frame
} mst_tool_pointer;

// Any function may be NULL.
typedef struct mst_tool {
    void *self;
    const char *hint; // shown at the foot of the viewport

    // A press is followed by a drag in every frame, moving or not, and always by a release.
    void (*press)(void *self, const mst_tool_pointer *pointer);
    void (*drag)(void *self, const mst_tool_pointer *pointer);
    void (*release)(void *self, const mst_tool_pointer *pointer);

    // The wheel, while Ctrl or Shift is held. Without them it zooms.
    void (*wheel)(void *self, const mst_tool_pointer *pointer, float notches);

    // Each frame. `pointer` is NULL while it is outside the viewport.
    void (*draw)(void *self, const mst_tool_pointer *pointer, mst_sketch *sketch);
} mst_tool;
