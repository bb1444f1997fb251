// The window and the frame loop that every screen runs in. With a number of frames, or with no display, it draws
// offscreen at a fixed time step, so that a run repeats exactly.
#pragma once

#include "client/app/input_file.h"
#include "client/app/settings.h"
#include "client/stage/overrides.h"
#include "client/ui/ui.h"
#include "device/platform/platform.h"

// Zero, or NULL, leaves each to the settings or the default.
typedef struct mst_shell_def {
    const char *title;
    int width, height;
    int frames;
    int frame_rate;            // of the fixed time step
    const char *screenshot;    // a PNG file for the last frame
    const char *input_path;    // events to feed in
    const char *settings_path; // in place of the user's
    bool has_quality;
    mst_quality quality;
    mst_overrides overrides;
    mst_log log;
} mst_shell_def;

typedef struct mst_shell {
    mst_shell_def def;
    mst_settings settings;
    mst_platform *platform;
    mst_gfx *gfx;
    mst_ui *ui;
    mst_quality quality;
    mst_path cache_folder; // empty if the user has none
    bool is_fixed_step;
    mst_timed_inputs listed_inputs;
    int frame_count;
    bool is_closing; // set it to end the loop after this frame
} mst_shell;

typedef struct mst_shell_frame {
    mst_viewport viewport;
    float scale;   // of the interface
    float elapsed; // seconds since the last frame
} mst_shell_frame;

typedef struct mst_screen {
    void *self;
    void (*input)(void *self, const mst_input *input); // never before the first frame; may be NULL

    // Lists its widgets, and returns its picture, which has the viewport's size.
    mst_target *(*frame)(void *self, const mst_shell_frame *frame);

    bool closes_itself; // a request to close the window is only input to it
    bool hears_all;     // even what a widget has taken
} mst_screen;

mst_shell *mst_shell_create(const mst_shell_def *def, mst_error *error);
void mst_shell_destroy(mst_shell *shell);

// After `settings` have been changed from `before`.
void mst_shell_apply_settings(mst_shell *shell, const mst_settings *before);

// Until the window is closed or the frames are done. Fails if the screenshot cannot be written.
bool mst_shell_run(mst_shell *shell, const mst_screen *screen, mst_error *error);

// The two halves of that loop, for a test or a benchmark that runs its own.
void mst_shell_deliver(mst_shell *shell, const mst_screen *screen, const mst_input *input);
mst_target *mst_shell_draw(mst_shell *shell, const mst_screen *screen, float elapsed);
