// What the interface remembers between calls, for this module alone. Dear ImGui's context holds the way to it.
#pragma once

#include "client/ui/bridge.h"
#include "client/ui/ui.h"
#include "core/base/array.h"
#include "core/base/bytes.h"

enum { MST_UI_MAX_STEPS = 32 };

// Where a widget was drawn.
typedef struct mst_ui_mark {
    size_t path; // in `texts`: steps that each end with a zero
    int step_count;
    int popups; // how many it lies in
    mst_ui_rect rect;
} mst_ui_mark;

typedef struct mst_ui_marks {
    MST_ARRAY(mst_ui_mark) marks;
    mst_bytes texts;
} mst_ui_marks;

typedef struct mst_ui_trail {
    mst_ui_marks now, last;
    mst_bytes path;
    size_t starts[MST_UI_MAX_STEPS];
    int step_count;
} mst_ui_trail;

typedef struct mst_ui_inputs {
    MST_ARRAY(mst_input) waiting;
    int busy_frames;
    mst_ui_mouse mouse;
    bool held[MST_KEY_COUNT], struck[MST_KEY_COUNT];
    mst_key meant; // the key that was pressed in this frame, by its letter on the user's keyboard
} mst_ui_inputs;

typedef struct mst_ui_picture {
    mst_texture *texture;
    bool was_drawn;
} mst_ui_picture;

struct mst_ui {
    mst_gfx *gfx;
    mst_platform *platform; // may be NULL
    mst_shader *shader;
    mst_pipeline *blended, *opaque;
    mst_buffer *vertices, *indices;
    mst_texture *atlas;
    MST_ARRAY(mst_ui_picture) pictures; // of this frame; the atlas is first
    mst_bytes font;
    float scale;
    mst_pixel_rect screen;
    mst_cursor cursor;
    mst_ui_inputs inputs;
    mst_ui_trail trail;
};

// Hands Dear ImGui as many of the waiting events as one frame can tell apart.
void mst_ui_feed(mst_ui_inputs *inputs, float scale);

void mst_ui_trail_turn(mst_ui_trail *trail);
void mst_ui_trail_free(mst_ui_trail *trail);
