// Named actions and the keys that do them: the engine's data/interface/keys.json, then the game's
// interface/keys.json, then the player's own choices.
#pragma once

#include "client/interface/controls.h"
#include "core/base/array.h"

typedef struct mst_key_action {
    const char *name;
    const char *label;   // for the settings screen
    const char *group;   // likewise
    const char *context; // only actions of one context clash; "match" unless the file says otherwise
    mst_control usual[MST_CONTROLS_AN_ACTION];
    mst_control controls[MST_CONTROLS_AN_ACTION];
} mst_key_action;

typedef struct mst_keys {
    MST_ARRAY(mst_key_action) actions;
    json_t *documents; // which hold the actions' texts
} mst_keys;

// Goes on past faults and clashes, which it adds to `problems`. `game_folder` may be empty.
mst_keys mst_keys_load(const char *game_folder, mst_problems *problems);
void mst_keys_free(mst_keys *keys);

// Goes back to the usual keys, then applies {"forward": ["W", "Up"], "stop": "X"}, which may be NULL. An action that
// is not named keeps its keys, but for any that are given to another. Other games' actions are passed over.
void mst_keys_choose(mst_keys *keys, json_t *choices);

// Makes `choices` say where this game's keys differ from the usual ones.
void mst_keys_write_choices(const mst_keys *keys, json_t *choices);

// NULL if there is none.
mst_key_action *mst_keys_find(const mst_keys *keys, const char *name);

// The action of that context, other than `except`, that the control does; or NULL.
mst_key_action *mst_keys_owner(const mst_keys *keys, const char *context, mst_control control,
                               const mst_key_action *except);

// Takes the control from any other action of the same context, and returns that one, or NULL.
const mst_key_action *mst_keys_release(mst_keys *keys, const mst_key_action *action, mst_control control);

bool mst_keys_match(const mst_keys *keys, const char *name, mst_control control);
