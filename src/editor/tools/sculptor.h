// The viewport's tool for terrain: it turns the pointer's path into dabs of a brush, and draws the brush's outline.
#pragma once

#include "editor/document/document.h"
#include "editor/tools/brush.h"
#include "editor/tools/tool.h"

#define MST_BRUSH_MIN_RADIUS 0.5f
#define MST_BRUSH_MAX_RADIUS 100.0f

typedef struct mst_brush_label {
    const char *name;
    const char *hint;
} mst_brush_label;

extern const mst_brush_label mst_brush_labels[MST_BRUSH_COUNT];

typedef struct mst_sculptor {
    mst_tool tool; // for the workspace
    mst_document *document;
    mst_brush brush;
    bool has_level; // flattens to `level`, not to the ground at the stroke's start
    float level;

    bool is_stroking;
    mst_vec2 start, last;
    float start_height;
} mst_sculptor;

// The tool points to the sculptor, which must then stay where it is.
void mst_sculptor_init(mst_sculptor *sculptor, mst_document *document);
void mst_sculptor_choose(mst_sculptor *sculptor, mst_brush_kind kind);

// By a few per cent for each notch.
void mst_sculptor_resize(mst_sculptor *sculptor, float notches);
