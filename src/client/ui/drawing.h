// Pictures and shapes in the current window, and the mouse and keyboard, for widgets of one's own. See controls.h.
#pragma once

#include "client/ui/widgets.h"

#ifdef __cplusplus
extern "C" {
#endif

#include "device/platform/input.h"

struct mst_texture;

// Takes up `size` pixels and the mouse's buttons there, and draws nothing. True when it is clicked. Ask about it with
// mst_ui_item_*: it stays active while a button that was pressed on it is held. Later widgets may lie over it.
bool mst_ui_area(const char *name, mst_ui_point size);

// `was_drawn` is for a texture that a pass drew into, which is upside down, and whose alpha means nothing.
// The texture must last until mst_ui_draw.
void mst_ui_draw_image(mst_ui_rect rect, struct mst_texture *texture, bool was_drawn);

// Thicknesses and radii are in pixels. A thickness of zero fills the shape.
void mst_ui_draw_line(mst_ui_point from, mst_ui_point to, mst_ui_colour colour, float thickness);
void mst_ui_draw_triangle(const mst_ui_point corners[3], mst_ui_colour colour); // hard-edged, so that they join
void mst_ui_draw_box(mst_ui_rect rect, mst_ui_colour colour, float rounding, float thickness);
void mst_ui_draw_circle(mst_ui_point centre, float radius, mst_ui_colour colour, float thickness);
void mst_ui_draw_label(mst_ui_point at, mst_ui_colour colour, const char *text);
// Centred in `width` pixels from `at`, and shortened to fit them.
void mst_ui_draw_caption(mst_ui_point at, float width, mst_ui_colour colour, const char *text);
void mst_ui_draw_icon(mst_ui_point middle, float height, mst_ui_colour colour, const char *icon);
mst_ui_point mst_ui_text_size(const char *text);
void mst_ui_push_clip(mst_ui_rect rect);
void mst_ui_pop_clip(void);

typedef struct mst_ui_mouse {
    mst_ui_point at, moved; // `moved` is since the last frame
    float wheel;            // notches away from the user
    bool held[MST_BUTTON_COUNT], pressed[MST_BUTTON_COUNT], released[MST_BUTTON_COUNT];
    bool double_clicked;                       // the left button
    mst_ui_point pressed_at[MST_BUTTON_COUNT]; // the last time
    bool dragged[MST_BUTTON_COUNT];            // has moved by more than a click would since then
} mst_ui_mouse;

// Events that came together are spread over frames, so that no click is lost.
mst_ui_mouse mst_ui_get_mouse(void);

enum { MST_UI_CTRL = 1, MST_UI_SHIFT = 2, MST_UI_ALT = 4 };
unsigned mst_ui_modifiers(void);

// These three are false while text is being typed, or a pop-up or dialog is open.
bool mst_ui_key_held(mst_key key);
bool mst_ui_key_pressed(mst_key key);   // or repeated
bool mst_ui_shortcut(const char *keys); // "F", "Ctrl+Shift+Z": pressed in this frame, with just those modifiers

// The same, whatever has the keyboard.
bool mst_ui_key_struck(mst_key key);
bool mst_ui_shortcut_struck(const char *keys);

bool mst_ui_is_typing(void);
bool mst_ui_window_focused(void);

const char *mst_ui_clipboard(void);
void mst_ui_set_clipboard(const char *text);

// Where a widget was drawn in the last finished frame, if it could be seen. Its path is its window, its scopes and its
// name or text: "Sounds/echo/Delay". Steps before the last may be left out.
bool mst_ui_find(const char *path, mst_ui_rect *rect);

#ifdef __cplusplus
}
#endif
