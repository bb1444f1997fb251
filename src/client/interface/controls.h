// Keys and mouse buttons under one set of numbers and names, and which of them are being held.
#pragma once

#include "core/base/json.h"
#include "device/platform/input.h"

// A key's number, or MST_KEY_COUNT plus a button's. Zero is none.
typedef int mst_control;

enum { MST_CONTROL_COUNT = MST_KEY_COUNT + MST_BUTTON_COUNT, MST_CONTROLS_AN_ACTION = 4 };

// "W", "Left Shift", "Mouse Right".
const char *mst_control_name(mst_control control);

// In any letter case. Zero for an unknown name, with the nearest in `error`.
mst_control mst_control_find(const char *name, mst_error *error);
bool mst_control_from_json(const mst_json *json, mst_control *control, mst_error *error);

// One name, a list of up to MST_CONTROLS_AN_ACTION, or null. The rest of `controls` is zeroed.
bool mst_controls_from_json(const mst_json *json, mst_control *controls, mst_error *error);
json_t *mst_controls_to_json(const mst_control *controls);

// Zero unless the input is a key's or a button's.
mst_control mst_control_of(const mst_input *input);

// Zeroed, nothing is held and the cursor is outside the window.
typedef struct mst_hands {
    bool held[MST_CONTROL_COUNT];
    bool has_cursor;
    float x, y;
} mst_hands;

void mst_hands_follow(mst_hands *hands, const mst_input *input);
