// One frame's input, and who may see what of it. Events wait in a queue, and a frame takes only as many as it can
// tell apart, so that a slow frame loses no click and puts none in the wrong place.
#pragma once

#include "client/canvas/canvas.h"
#include "client/interface/controls.h"
#include "core/base/array.h"

typedef struct mst_control_state {
    int clicks; // zero unless it was pressed in this frame
    bool released;
    bool taken;
} mst_control_state;

// Screens are numbered from the bottom. Places are in pixels.
typedef struct mst_cover {
    mst_area area;
    int screen;
} mst_cover;

typedef struct mst_pointer {
    MST_ARRAY(mst_input) waiting;
    MST_ARRAY(mst_input) typed;
    mst_hands hands;
    mst_control_state controls[MST_CONTROL_COUNT];
    mst_point motion;
    float wheel;

    MST_ARRAY(mst_cover) covers;
    int covering_screen; // the highest that covers the cursor, in this frame or the last; or -1
    int typing_screen;   // likewise, the one that has the keyboard
    int next_typing_screen;
    int first_listener; // the screens beneath it get nothing
} mst_pointer;

mst_pointer mst_pointer_make(void);
void mst_pointer_free(mst_pointer *pointer);
void mst_pointer_add(mst_pointer *pointer, const mst_input *input);
void mst_pointer_begin_frame(mst_pointer *pointer);

// After the screens have changed, since their numbers have.
void mst_pointer_forget_screens(mst_pointer *pointer, int from);
void mst_pointer_cover(mst_pointer *pointer, int screen, mst_area area);

bool mst_pointer_is_present(const mst_pointer *pointer, int screen);
bool mst_pointer_reaches(const mst_pointer *pointer, int screen, mst_control control);

// The number of clicks, or zero.
int mst_pointer_pressed(const mst_pointer *pointer, int screen, mst_control control);
