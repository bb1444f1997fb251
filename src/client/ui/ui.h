// The interface's frame: input goes in, widgets are listed, and the result is drawn over a picture.
// One at a time, used from the frame thread.
#pragma once

#include "client/ui/controls.h"
#include "client/ui/drawing.h"
#include "client/ui/frames.h"
#include "core/base/error.h"
#include "device/gfx/gfx.h"
#include "device/platform/platform.h"

typedef struct mst_ui mst_ui;

mst_ui *mst_ui_create(mst_gfx *gfx, mst_error *error);
void mst_ui_destroy(mst_ui *ui);

// Gives it a clipboard and a cursor.
void mst_ui_attach(mst_ui *ui, mst_platform *platform);

// Whether every event has had its frame, and what they opened has been laid out.
bool mst_ui_is_settled(const mst_ui *ui);

// True if a panel took the input, which should then do nothing else.
bool mst_ui_input(mst_ui *ui, const mst_input *input);

// `scale` is how many pixels to use for each one on an ordinary display.
void mst_ui_begin(mst_ui *ui, int width, int height, float scale, float seconds);

// `target` has the size that was given to mst_ui_begin.
void mst_ui_draw(mst_ui *ui, mst_target *target);
