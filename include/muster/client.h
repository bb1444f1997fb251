// Runs a game in its window, as `muster play` does, with native components, systems and panels of one's own.
#ifndef MUSTER_CLIENT_H
#define MUSTER_CLIENT_H

#include "muster/muster.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct muster_panel muster_panel;

// A small box of widgets over the match. `draw` lists them, in every frame. It runs between two ticks, perhaps on the
// match's thread while the window's waits, so keep it quick. It may read the match and give orders.
typedef struct muster_panel_def {
    const char *title;
    float across, down; // where on the screen it keeps to, from 0 to 1
    void (*draw)(muster_panel *panel, muster_match *match, void *context);
    void *context;
} muster_panel_def;

typedef struct muster_client_def {
    muster_match_def match; // with a map or a save, there is no menu
    const muster_panel_def *panels;
    int panel_count;
    int width, height; // zero for the player's settings

    // With a number of frames it runs offscreen at a fixed time step, and needs no display.
    int frames;
    const char *screenshot; // a PNG file for the last frame; may be NULL
    const char *input;      // a file of input events, as for `muster play --input`; may be NULL
} muster_client_def;

muster_client_def muster_client_defaults(void);

// Returns when the window is closed. Call it from the program's main thread.
bool muster_run_client(const muster_client_def *def, muster_error *error);

// The player at this window, or MUSTER_NEUTRAL for one who watches.
int muster_panel_player(const muster_panel *panel);

// Writes the first `capacity` of the selected entities, and returns how many there are.
int muster_panel_selection(const muster_panel *panel, muster_entity *entities, int capacity);

// Widgets. Their texts are only ever shown. Each that returns a bool is true when it was clicked or changed.

void muster_panel_text(muster_panel *panel, const char *text);
bool muster_panel_button(muster_panel *panel, const char *text);
bool muster_panel_checkbox(muster_panel *panel, const char *text, bool *value);
bool muster_panel_slider(muster_panel *panel, const char *text, float *value, float low, float high);

#ifdef __cplusplus
}
#endif

#endif
