// What each key and mouse button does, and which are being held.
#pragma once

#include "client/interface/controls.h"

typedef enum mst_action {
    MST_ACTION_FORWARD,
    MST_ACTION_BACK,
    MST_ACTION_LEFT,
    MST_ACTION_RIGHT,
    MST_ACTION_SPIN_LEFT,
    MST_ACTION_SPIN_RIGHT,
    MST_ACTION_ZOOM_IN,
    MST_ACTION_ZOOM_OUT,
    MST_ACTION_ROTATE, // by dragging
    MST_ACTION_HOME,
    MST_ACTION_SELECT,
    MST_ACTION_ORDER,
    MST_ACTION_ADD, // held, adds to the selection or queues the order
    MST_ACTION_ATTACK_MOVE,
    MST_ACTION_STOP,
    MST_ACTION_HOLD,
    MST_ACTION_FORMATION,
    MST_ACTION_SCATTER,
    MST_ACTION_CANCEL,
    MST_ACTION_HELP,
    MST_ACTION_FIGURES,
    MST_ACTION_OVERLAY,
    MST_ACTION_QUIT,
    MST_ACTION_COUNT
} mst_action;

typedef struct mst_bindings {
    mst_control controls[MST_ACTION_COUNT][MST_CONTROLS_AN_ACTION];
} mst_bindings;

mst_bindings mst_bindings_default(void);

// {"forward": ["W", "Up"], "stop": "X"}. An action that is not named keeps its controls, but for any that the
// object gives to another.
bool mst_bindings_read(mst_bindings *bindings, const mst_json *json, mst_log log, mst_error *error);
json_t *mst_bindings_to_json(const mst_bindings *bindings);

bool mst_bindings_match(const mst_bindings *bindings, mst_action action, mst_control control);

bool mst_hands_hold(const mst_hands *hands, const mst_bindings *bindings, mst_action action);
