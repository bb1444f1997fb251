#include "client/hud/controls.h"

static const struct {
    const char *name;
    const char *controls[MST_CONTROLS_AN_ACTION];
} actions[MST_ACTION_COUNT] = {
    [MST_ACTION_FORWARD] = {"forward", {"W", "Up"}},
    [MST_ACTION_BACK] = {"back", {"S", "Down"}},
    [MST_ACTION_LEFT] = {"left", {"Q", "Left"}},
    [MST_ACTION_RIGHT] = {"right", {"E", "Right"}},
    [MST_ACTION_SPIN_LEFT] = {"spin_left", {"A"}},
    [MST_ACTION_SPIN_RIGHT] = {"spin_right", {"D"}},
    [MST_ACTION_ZOOM_IN] = {"zoom_in", {"=", "Keypad +"}},
    [MST_ACTION_ZOOM_OUT] = {"zoom_out", {"-", "Keypad -"}},
    [MST_ACTION_ROTATE] = {"rotate", {"Mouse Right"}},
    [MST_ACTION_HOME] = {"home", {"Home"}},
    [MST_ACTION_SELECT] = {"select", {"Mouse Left"}},
    [MST_ACTION_ORDER] = {"order", {"Mouse Right"}},
    [MST_ACTION_ADD] = {"add", {"Left Shift", "Right Shift"}},
    [MST_ACTION_ATTACK_MOVE] = {"attack_move", {"R"}},
    [MST_ACTION_STOP] = {"stop", {"X"}},
    [MST_ACTION_HOLD] = {"hold", {"H"}},
    [MST_ACTION_FORMATION] = {"formation", {"F"}},
    [MST_ACTION_SCATTER] = {"scatter", {"Space"}},
    [MST_ACTION_CANCEL] = {"cancel", {"Escape"}},
    [MST_ACTION_HELP] = {"help", {"F1"}},
    [MST_ACTION_FIGURES] = {"figures", {"F3"}},
    [MST_ACTION_OVERLAY] = {"overlay", {"F4"}},
    [MST_ACTION_QUIT] = {"quit", {"F10"}},
};

mst_bindings mst_bindings_default(void) {
    mst_bindings bindings = {0};
    for (int action = 0; action < MST_ACTION_COUNT; action++) {
        for (int i = 0; i < MST_CONTROLS_AN_ACTION && actions[action].controls[i]; i++) {
            bindings.controls[action][i] = mst_control_find(actions[action].controls[i], &(mst_error){0});
        }
    }
    return bindings;
}

bool mst_bindings_match(const mst_bindings *bindings, mst_action action, mst_control control) {
    for (int i = 0; control && i < MST_CONTROLS_AN_ACTION; i++) {
        if (bindings->controls[action][i] == control) {
            return true;
        }
    }
    return false;
}

// A drag and a click can be told apart, so rotating may share its button.
static bool is_taken(const mst_bindings *chosen, mst_action action, mst_control control) {
    for (int other = 0; action != MST_ACTION_ROTATE && other < MST_ACTION_COUNT; other++) {
        if (other != MST_ACTION_ROTATE && mst_bindings_match(chosen, (mst_action)other, control)) {
            return true;
        }
    }
    return false;
}

bool mst_bindings_read(mst_bindings *bindings, const mst_json *json, mst_log log, mst_error *error) {
    const char *names[MST_ACTION_COUNT + 1] = {0};
    mst_bindings chosen = {0};
    if (!mst_json_expect_object(json, error)) {
        return false;
    }
    for (int action = 0; action < MST_ACTION_COUNT; action++) {
        names[action] = actions[action].name;
        mst_json member = mst_json_member(json, names[action]);
        if (!mst_controls_from_json(&member, chosen.controls[action], error)) {
            return false;
        }
    }
    mst_json_warn_unknown(json, names, log);
    for (int action = 0; action < MST_ACTION_COUNT; action++) {
        for (int i = 0; i < MST_CONTROLS_AN_ACTION; i++) {
            mst_control *control = &bindings->controls[action][i];
            if (json_object_get(json->value, names[action])) {
                *control = chosen.controls[action][i];
            } else if (is_taken(&chosen, (mst_action)action, *control)) {
                *control = 0;
            }
        }
    }
    return true;
}

json_t *mst_bindings_to_json(const mst_bindings *bindings) {
    json_t *json = json_object();
    for (int action = 0; action < MST_ACTION_COUNT; action++) {
        json_t *names = json_array();
        for (int i = 0; i < MST_CONTROLS_AN_ACTION; i++) {
            if (bindings->controls[action][i]) {
                json_array_append_new(names, json_string(mst_control_name(bindings->controls[action][i])));
            }
        }
        json_object_set_new(json, actions[action].name, names);
    }
    return json;
}

bool mst_hands_hold(const mst_hands *hands, const mst_bindings *bindings, mst_action action) {
    for (int i = 0; i < MST_CONTROLS_AN_ACTION; i++) {
        if (hands->held[bindings->controls[action][i]]) {
            return true;
        }
    }
    return false;
}
