// Widgets for tools, for use between mst_ui_begin and mst_ui_draw. They fill a window from the top down.
//
// A `name` is the program's own text: it tells a widget from its neighbours, and mst_ui_find finds it by that.
// A `text` may be a user's, and is only shown. Sizes are in lines of text, so that they follow the display's scale;
// points and rectangles are in pixels from the top left of the screen. Call an end_ only if its begin_ was true.
#pragma once

#include "client/ui/widgets.h"
#include "core/base/error.h"

#ifdef __cplusplus
extern "C" {
#endif

// Arrangement

float mst_ui_line_height(void);  // in pixels
mst_ui_point mst_ui_room(void);  // pixels left, to the right and below
mst_ui_point mst_ui_place(void); // where the next widget goes
void mst_ui_set_place(mst_ui_point at);
void mst_ui_space(void);
void mst_ui_separator(void);
void mst_ui_indent(int steps); // below zero to come back

// Of the next field or button, which otherwise fill the line and fit their text. Below zero, leaves so much free.
void mst_ui_next_width(float width);

// Like mst_ui_same_line, but only if a widget so wide still fits.
void mst_ui_same_line_if_room(float width);

// Tells apart widgets of the same name, as in a loop. `text` may be NULL; otherwise it is a step of their paths.
void mst_ui_push_scope(int id, const char *text);
void mst_ui_pop_scope(void);

// Greys out the widgets between, if `disabled`. Always end it.
void mst_ui_begin_disabled(bool disabled);
void mst_ui_end_disabled(void);

// A part of a window that scrolls by itself. A size of 0 fills the room, and one below 0 leaves so much. Always end it.
void mst_ui_begin_region(const char *name, float width, float height, bool framed);
void mst_ui_end_region(void);
void mst_ui_scroll_here(void); // brings the last widget to the middle
bool mst_ui_is_scrolled_to_end(void);

// Starts a row with a label at its left, and returns the label, so: mst_ui_checkbox(mst_ui_property("Loop", tip), &b).
// `tip` may be NULL. Until the row's widget is listed, the label counts as the last widget.
const char *mst_ui_property(const char *label, const char *tip);

// Columns of equal width, or as `weights` has them. `headings` may be NULL. Call mst_ui_cell before each cell.
bool mst_ui_begin_table(const char *name, int columns, const char *const *headings, const float *weights);
void mst_ui_cell(void);
void mst_ui_end_table(void);

// A bar that folds away what follows it. True while it is open.
bool mst_ui_section(const char *name, bool starts_open);

// Text

MST_PRINTF(2) void mst_ui_print(mst_ui_colour colour, const char *format, ...);
void mst_ui_note(mst_ui_colour colour, const char *text); // wraps at the window's edge
void mst_ui_heading(const char *text);

// Buttons. Each is true when it is clicked.

bool mst_ui_button(const char *name);
bool mst_ui_toggle(const char *name, bool is_on); // lit while it is on

// Shows `icon`, such as "▶", with its name as its tooltip. The font has DejaVu's arrows, shapes and dingbats.
bool mst_ui_icon_button(const char *name, const char *icon, bool is_on);

// Values. None shows its name. Each is true when it has changed the value, which a drag does in every frame.

typedef struct mst_ui_range {
    float low, high;  // both zero for no limits
    float speed;      // for each pixel dragged; zero chooses one
    int decimals;     // at most; zero means 3
    const char *unit; // such as "m"; may be NULL
    bool is_slider;   // shows where the value lies between the limits
    bool is_mixed;    // shows a dash, for several values that differ
} mst_ui_range;

// Drag, or click and type. `range` may be NULL.
bool mst_ui_number(const char *name, float *value, const mst_ui_range *range);
bool mst_ui_integer(const char *name, int *value, const mst_ui_range *range);

// Two to four numbers, found as "NAME/X" and so on. Returns a bit for each one that changed.
unsigned mst_ui_vector(const char *name, float *values, int count, const mst_ui_range *range);
bool mst_ui_checkbox(const char *name, bool *value);
bool mst_ui_colour_field(const char *name, float *channels, int count); // 3 or 4, from 0 to 1

typedef enum mst_ui_typing {
    MST_UI_WHEN_DONE, // the text changes on Enter, or when the field is left
    MST_UI_AS_TYPED,  // for a search
    MST_UI_ON_ENTER,  // the text changes as it is typed, but the result is true only on Enter
} mst_ui_typing;

// `hint` shows while the field is empty, and may be NULL.
bool mst_ui_text_field(const char *name, char *text, size_t capacity, const char *hint, mst_ui_typing typing);
void mst_ui_focus_next(void); // the next field takes the keyboard, with its text selected

// `choices` ends with NULL. An index out of range shows nothing.
bool mst_ui_combo(const char *name, int *index, const char *const *choices);
bool mst_ui_begin_combo(const char *name, const char *text); // fill it with mst_ui_row
void mst_ui_end_combo(void);

// Lists and trees

// A line of a list, found by its text. True when it is clicked.
bool mst_ui_row(int id, const char *text, bool selected);

typedef struct mst_ui_node {
    int id;
    const char *text;
    const char *icon, *detail; // before the text, and faint at the right; either may be NULL
    int depth;
    bool selected;
    bool *is_open; // NULL for a leaf. Its arrow, found as "TEXT/fold", flips it.
} mst_ui_node;

// A line of a tree, which the caller flattens, so that it can be long. True when it is clicked.
bool mst_ui_tree_row(const mst_ui_node *node);

// Calls `list` for only those of `count` equally high lines that can be seen. Scrolls to `reveal`, unless it is -1.
void mst_ui_long_list(int count, int reveal, void (*list)(void *context, int index), void *context);

// The last widget

bool mst_ui_item_visible(void);
bool mst_ui_item_hovered(void);
bool mst_ui_item_active(void);   // held, or being typed in
bool mst_ui_item_began(void);    // became active in this frame
bool mst_ui_item_finished(void); // stopped being active in this frame
bool mst_ui_item_double_clicked(void);
void mst_ui_item_takes_wheel(void); // so that the wheel over it does not scroll its window
mst_ui_rect mst_ui_item_rect(void);
void mst_ui_tooltip(const char *text); // if the mouse rests on it

// Whether any widget is held or being typed in. Changes made until this turns false belong in one undo step.
bool mst_ui_is_busy(void);

// Dragging from the last widget, and dropping on it. `kind` is the program's own word, and `data` is copied.

void mst_ui_drag_source(const char *kind, const void *data, size_t size, const char *text);
const void *mst_ui_drop_target(const char *kind); // the data, in the frame of the drop; otherwise NULL
const void *mst_ui_dragged(const char *kind);     // the data, while it is being dragged anywhere

// Menus and pop-ups

bool mst_ui_begin_menu(const char *name);
void mst_ui_end_menu(void);

// `keys` is only shown, and may be NULL.
bool mst_ui_menu_item(const char *text, const char *keys, bool checked, bool enabled);

// Open and begin a pop-up in the same window and scope. Escape closes it.
void mst_ui_open_popup(const char *name);
bool mst_ui_begin_popup(const char *name);
bool mst_ui_begin_context_menu(const char *name);        // opens by a right click on the last widget
bool mst_ui_begin_dialog(const char *name, float width); // has a title, and blocks all else
void mst_ui_close_popup(void);
void mst_ui_end_popup(void); // for all three

#ifdef __cplusplus
}
#endif
