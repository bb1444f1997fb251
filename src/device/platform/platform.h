// The window and its input. One at a time, used from the main thread.
#pragma once

#include "core/base/user_folders.h"
#include "device/platform/cursor.h"
#include "device/platform/input.h"

typedef struct mst_platform mst_platform;

typedef struct mst_platform_def {
    const char *title;
    int width, height; // in the desktop's units
    bool offscreen;    // shows nothing, even where there is a display
    bool opengl;       // makes a context; pass mst_gfx_needs_opengl()
    bool vsync;
} mst_platform_def;

typedef struct mst_window_size {
    int width, height; // in the desktop's units
    int pixel_width, pixel_height;
    float scale; // how many pixels text and widgets should use for each one on an ordinary display
} mst_window_size;

// Goes offscreen by itself when there is no display.
mst_platform *mst_platform_create(const mst_platform_def *def, mst_error *error);
void mst_platform_destroy(mst_platform *platform);

bool mst_platform_is_offscreen(const mst_platform *platform);
mst_window_size mst_platform_size(const mst_platform *platform);

// Takes the next event; false when none is waiting.
bool mst_platform_poll(mst_platform *platform, mst_input *input);

// Shows what mst_target_present drew.
void mst_platform_swap(mst_platform *platform);

// Keeps the cursor in the window while it has the focus, so that its edges can pan.
void mst_platform_confine_cursor(mst_platform *platform, bool confined);

// `width` and `height` are for when it does not fill the screen; zero leaves the size alone. The window is centred, and
// made no larger than its display.
void mst_platform_set_display(mst_platform *platform, int width, int height, bool fullscreen, bool vsync);

void mst_platform_set_title(mst_platform *platform, const char *title);

void mst_platform_set_cursor(mst_platform *platform, mst_cursor cursor);

// UTF-8, and never NULL. It lasts until the next call. An offscreen window has a clipboard of its own.
const char *mst_platform_clipboard(mst_platform *platform);
void mst_platform_set_clipboard(mst_platform *platform, const char *text);
