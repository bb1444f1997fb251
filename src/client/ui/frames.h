// The windows that widgets go in, for whoever arranges the screen. See controls.h.
#pragma once

#include "client/ui/widgets.h"

#ifdef __cplusplus
extern "C" {
#endif

#include "device/platform/cursor.h"

// The theme's surfaces, from the back to the front.
#define MST_UI_BACKDROP 0x14161bffu
#define MST_UI_STRIP 0x1b1e25ffu
#define MST_UI_SURFACE 0x262a33ffu
#define MST_UI_RAISED 0x3a404dffu

// Covers the screen, behind all other windows. Begin its menu bar first.
void mst_ui_begin_backdrop(void);
bool mst_ui_begin_menu_bar(void);
void mst_ui_end_menu_bar(void);

// Lies over the backdrop, and comes to the front when it is clicked. True if it has the keyboard.
bool mst_ui_begin_floating(int id, mst_ui_rect rect);
void mst_ui_end_window(void); // for both

// A part of the current window, whose name starts the paths of its widgets.
void mst_ui_begin_pane(const char *name, mst_ui_rect rect, bool is_bare, bool takes_focus);
void mst_ui_end_pane(void);

// While this is on, shapes are drawn over every window.
void mst_ui_draw_on_top(bool on);
void mst_ui_set_cursor(mst_cursor cursor); // for this frame

// Leaves the field that is being typed in, which then reports its text.
void mst_ui_stop_typing(void);

// Whether such a field has been left in this frame, if only for another.
bool mst_ui_stopped_typing(void);

#ifdef __cplusplus
}
#endif
