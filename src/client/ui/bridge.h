// The rest of what the bridge offers, for this module alone.
#pragma once

#include "client/ui/controls.h"
#include "client/ui/drawing.h"
#include "client/ui/frames.h"

#include <stddef.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct mst_bridge_vertex {
    float x, y, u, v;
    uint32_t colour;
} mst_bridge_vertex;

// Triangles that share a clipping rectangle.
typedef struct mst_bridge_batch {
    const mst_bridge_vertex *vertices; // set when they differ from the last batch's, as are the indices
    size_t vertex_count;
    const uint16_t *indices;
    size_t index_count;
    int first_index, count, base_vertex;
    int picture; // zero for the font's atlas
    mst_ui_point clip_from, clip_to;
} mst_bridge_batch;

typedef struct mst_bridge_atlas {
    const uint8_t *pixels; // RGBA
    int width, height;
} mst_bridge_atlas;

struct mst_ui;

void mst_bridge_create(struct mst_ui *ui);
struct mst_ui *mst_bridge_ui(void);
void mst_bridge_destroy(void);

// Sizes the font and the theme. `font` is borrowed for the call, and may be NULL.
mst_bridge_atlas mst_bridge_set_scale(float scale, void *font, size_t font_size);

void mst_bridge_move_mouse(mst_ui_point at);
void mst_bridge_set_button(int button, bool down);
void mst_bridge_scroll(mst_ui_point notches);
void mst_bridge_set_key(mst_key key, bool down);
void mst_bridge_set_modifiers(unsigned modifiers);
void mst_bridge_type(const char *text);
bool mst_bridge_double_clicked(void);
bool mst_bridge_wants_mouse(void);
bool mst_bridge_wants_keys(void); // text was being typed, or a pop-up was open, as this frame began
mst_cursor mst_bridge_cursor(void);
void mst_bridge_draw_picture(mst_ui_rect rect, int picture, bool upside_down);

// The bridge calls these, so that mst_ui_find knows where each widget is. A NULL step adds nothing to paths.
void mst_trail_push(const char *step);
void mst_trail_pop(void);
void mst_trail_mark(const char *name, mst_ui_rect rect, int popups);

void mst_bridge_begin(mst_ui_point size, float seconds);
void mst_bridge_end(void (*draw)(void *context, const mst_bridge_batch *batch), void *context);

#ifdef __cplusplus
}
#endif
