#include "client/interface/controls.h"

#include "core/base/text.h"

#include <string.h>

static const char *const button_names[MST_BUTTON_COUNT] = {"Mouse Left", "Mouse Right", "Mouse Middle", "Mouse Back",
                                                           "Mouse Forward"};

const char *mst_control_name(mst_control control) {
    return control < MST_KEY_COUNT ? mst_key_name((mst_key)control) : button_names[control - MST_KEY_COUNT];
}

mst_control mst_control_find(const char *name, mst_error *error) {
    for (int button = 0; button < MST_BUTTON_COUNT; button++) {
        if (mst_text_equal_any_case(name, button_names[button])) {
            return MST_KEY_COUNT + button;
        }
    }
    mst_control control = strcmp(name, "+") == 0 ? MST_KEY_EQUALS : (mst_control)mst_key_from_name(name);
    if (!control) {
        mst_suggestion suggestion = {.typed = name};
        for (mst_control other = 1; other < MST_CONTROL_COUNT; other++) {
            mst_suggestion_offer(&suggestion, mst_control_name(other));
        }
        mst_error_set(error, "there is no key or button \"%s\"%s", name, mst_suggestion_hint(&suggestion).text);
    }
    return control;
}

bool mst_control_from_json(const mst_json *json, mst_control *control, mst_error *error) {
    const char *name = "";
    if (!mst_json_to_text(json, &name, error)) {
        return false;
    }
    mst_error unknown;
    *control = mst_control_find(name, &unknown);
    return *control || mst_json_fail(json, error, "%s", unknown.message);
}

bool mst_controls_from_json(const mst_json *json, mst_control *controls, mst_error *error) {
    int count = mst_json_is_absent(json) ? 0 : mst_json_count_listed(json);
    if (count > MST_CONTROLS_AN_ACTION) {
        return mst_json_fail(json, error, "lists %d keys; an action may have %d", count, MST_CONTROLS_AN_ACTION);
    }
    memset(controls, 0, MST_CONTROLS_AN_ACTION * sizeof *controls);
    for (int i = 0; i < count; i++) {
        mst_json name = mst_json_listed(json, i);
        if (!mst_control_from_json(&name, &controls[i], error)) {
            return false;
        }
    }
    return true;
}

json_t *mst_controls_to_json(const mst_control *controls) {
    json_t *names = json_array();
    for (int i = 0; i < MST_CONTROLS_AN_ACTION; i++) {
        if (controls[i]) {
            json_array_append_new(names, json_string(mst_control_name(controls[i])));
        }
    }
    return names;
}

mst_control mst_control_of(const mst_input *input) {
    if (input->kind == MST_INPUT_BUTTON) {
        return MST_KEY_COUNT + (int)input->button;
    }
    return input->kind == MST_INPUT_KEY ? (int)input->key : 0;
}

void mst_hands_follow(mst_hands *hands, const mst_input *input) {
    mst_control control = mst_control_of(input);
    if (control) {
        hands->held[control] = input->down;
    }
    if (input->kind == MST_INPUT_MOTION || input->kind == MST_INPUT_BUTTON) {
        hands->has_cursor = true;
        hands->x = input->x;
        hands->y = input->y;
    } else if (input->kind == MST_INPUT_LEAVE) {
        hands->has_cursor = false;
    } else if (input->kind == MST_INPUT_FOCUS && !input->down) {
        *hands = (mst_hands){0}; // another window will get the releases
    }
}
