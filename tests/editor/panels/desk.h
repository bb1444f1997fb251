// A person at the editor, on the null graphics back end. Widgets are named by their paths: see mst_ui_find.
// Each action runs frames until it has taken effect, and fails the test if its widget cannot be seen.
#pragma once

#include "support/test.h"

#include "editor/panels/panel.h"

typedef struct desk {
    mst_editor *editor;
    mst_screen screen;
    mst_ui_point cursor;
    captured_log log; // warnings and errors
} desk;

// The user's folders are in the test's folder. `map` may be NULL.
desk *desk_open(void **state, const char *game, const char *map);
void desk_close(desk *self); // without saving; asserts that no graphics call was wrong

// Writes a small game, "game" in the test's folder, with a map "field" that has a flat terrain. Returns its path.
const char *desk_make_game(void **state);

void desk_run(desk *self, int frames);
void desk_send(desk *self, mst_input input);

bool desk_sees(desk *self, const char *path);
mst_ui_rect desk_rect(desk *self, const char *path);
mst_ui_point desk_point(desk *self, const char *path, float across, float down); // fractions of its size

void desk_move(desk *self, mst_ui_point to);
void desk_hold(desk *self, mst_button button, bool down);
void desk_click_at(desk *self, mst_ui_point at, mst_button button);
void desk_click(desk *self, const char *path);
void desk_double_click(desk *self, const char *path);
void desk_right_click(desk *self, const char *path);
void desk_drag(desk *self, mst_ui_point from, mst_ui_point to); // with the left button, in several steps
void desk_drag_onto(desk *self, const char *from, const char *to);
void desk_wheel(desk *self, float notches);

void desk_hold_key(desk *self, mst_key key, bool down);
void desk_press(desk *self, const char *keys); // "Enter", "Ctrl+Shift+Z"
void desk_type(desk *self, const char *text);
void desk_fill(desk *self, const char *path, const char *text); // clicks a field, replaces its text, and presses Enter
void desk_choose(desk *self, const char *menu, const char *item); // of the menu bar, or of a combo
void desk_show(desk *self, const char *panel);                    // brings it to the front, opening it if need be
void desk_drop_file(desk *self, const char *path);
