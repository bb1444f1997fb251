// Text, and panels that lie over a picture, for use between mst_ui_begin and mst_ui_draw. Places are in pixels from the
// top left. Text is UTF-8, and is only ever shown: it is never a format or a widget's id.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct mst_ui_point {
    float x, y;
} mst_ui_point;

typedef struct mst_ui_rect {
    float x, y, width, height;
} mst_ui_rect;

static inline bool mst_ui_rect_holds(mst_ui_rect rect, mst_ui_point point) {
    return point.x >= rect.x && point.x < rect.x + rect.width && point.y >= rect.y && point.y < rect.y + rect.height;
}

// 0xRRGGBBAA, as a screen shows it.
typedef uint32_t mst_ui_colour;

#define MST_UI_TEXT 0xf2f4f8ffu
#define MST_UI_FAINT 0xaab3c2ffu
#define MST_UI_ACCENT 0xffd166ffu
#define MST_UI_SELECTED 0x4c9affffu
#define MST_UI_WARNING 0xffb454ffu
#define MST_UI_ERROR 0xff7b72ffu

typedef struct mst_panel_def {
    const char *id;      // the program's own text, and not shown
    mst_ui_point anchor; // where it keeps to, from 0 to 1 across and down the screen
    bool interactive;    // otherwise the mouse passes through it
} mst_panel_def;

// A panel fits itself to what is put in it, from the top down.
void mst_ui_begin_panel(const mst_panel_def *def);
void mst_ui_end_panel(void);

void mst_ui_label(mst_ui_colour colour, const char *text);

// A faint name, and a value that starts `column` line heights from the panel's edge.
void mst_ui_pair(const char *name, const char *value, float column);

// Puts the next widget beside the last.
void mst_ui_same_line(void);
void mst_ui_progress(float fraction);

#ifdef __cplusplus
}
#endif
