#include "client/interface/keys.h"

#include "core/base/inside.h"
#include "core/base/path.h"

#include <string.h>

enum { KEYS_FORMAT = 1 };

mst_key_action *mst_keys_find(const mst_keys *keys, const char *name) {
    for (int i = 0; i < keys->actions.count; i++) {
        if (strcmp(keys->actions.items[i].name, name) == 0) {
            return &keys->actions.items[i];
        }
    }
    return NULL;
}

static bool has_control(const mst_key_action *action, mst_control control) {
    for (int i = 0; action && control && i < MST_CONTROLS_AN_ACTION; i++) {
        if (action->controls[i] == control) {
            return true;
        }
    }
    return false;
}

mst_key_action *mst_keys_owner(const mst_keys *keys, const char *context, mst_control control,
                               const mst_key_action *except) {
    for (int i = 0; i < keys->actions.count; i++) {
        mst_key_action *action = &keys->actions.items[i];
        if (action != except && has_control(action, control) && strcmp(action->context, context) == 0) {
            return action;
        }
    }
    return NULL;
}

const mst_key_action *mst_keys_release(mst_keys *keys, const mst_key_action *action, mst_control control) {
    mst_key_action *owner = mst_keys_owner(keys, action->context, control, action);
    if (owner) {
        mst_control kept[MST_CONTROLS_AN_ACTION] = {0};
        for (int i = 0, count = 0; i < MST_CONTROLS_AN_ACTION; i++) {
            if (owner->controls[i] != control) {
                kept[count++] = owner->controls[i];
            }
        }
        memcpy(owner->controls, kept, sizeof kept);
    }
    return owner;
}

bool mst_keys_match(const mst_keys *keys, const char *name, mst_control control) {
    return has_control(mst_keys_find(keys, name), control);
}

// An action is an object, or just its keys. What it leaves out stays as an earlier file had it.
static bool read_action(mst_key_action *action, const mst_json *json, mst_log log, mst_error *error) {
    static const char *const known[] = {"keys", "label", "group", "context", NULL};
    if (!json_is_object(json->value)) {
        return mst_controls_from_json(json, action->controls, error);
    }
    mst_json controls = mst_json_member(json, "keys");
    mst_json_warn_unknown(json, known, log);
    return mst_json_get_text(json, "label", &action->label, error) &&
           mst_json_get_text(json, "group", &action->group, error) &&
           mst_json_get_text(json, "context", &action->context, error) &&
           (!controls.value || mst_controls_from_json(&controls, action->controls, error));
}

// The later action keeps the key.
static void report_clashes(mst_keys *keys, const mst_json *actions, const char *name, mst_problems *problems) {
    const mst_key_action *action = mst_keys_find(keys, name);
    for (int i = 0; action && i < MST_CONTROLS_AN_ACTION; i++) {
        const mst_key_action *loser = mst_keys_release(keys, action, action->controls[i]);
        if (loser) {
            mst_error error;
            mst_json place = mst_json_member(actions, name);
            mst_json_error(&place, &error, "%s is also the key of \"%s\"; give one of them another key, or []",
                           mst_control_name(action->controls[i]), loser->name);
            mst_problems_add(problems, &error);
        }
    }
}

static void read_file(mst_keys *keys, const char *path, mst_problems *problems) {
    static const char *const known[] = {"format", "actions", NULL};
    mst_error error;
    mst_json root = mst_json_root(mst_json_load(path, &error), path);
    mst_json actions = mst_json_member(&root, "actions");
    json_array_append_new(keys->documents, root.value);
    bool is_sound =
        root.value && mst_json_check_format(&root, KEYS_FORMAT, &error) && mst_json_expect_object(&actions, &error);
    if (!mst_problems_check(problems, is_sound, &error)) {
        return;
    }
    mst_json_warn_unknown(&root, known, problems->log);
    const char *name;
    json_t *value;
    json_object_foreach(actions.value, name, value) {
        if (mst_json_is_comment_key(name)) {
            continue;
        }
        if (!mst_keys_find(keys, name)) {
            mst_array_push(&keys->actions, (mst_key_action){name, name, .group = "Game", .context = "match"});
        }
        mst_json member = mst_json_member(&actions, name);
        mst_problems_check(problems, read_action(mst_keys_find(keys, name), &member, problems->log, &error), &error);
    }
    json_object_foreach(actions.value, name, value) {
        report_clashes(keys, &actions, name, problems);
    }
}

mst_keys mst_keys_load(const char *game_folder, mst_problems *problems) {
    mst_keys keys = {.documents = json_array()};
    read_file(&keys, mst_path_of_data("data/interface/keys.json").text, problems);
    mst_path own;
    mst_error error;
    if (game_folder[0] && mst_path_find(game_folder, "interface/keys.json", &own) &&
        mst_problems_check(problems, mst_path_expect_inside(game_folder, own.text, &error), &error)) {
        read_file(&keys, own.text, problems);
    }
    for (int i = 0; i < keys.actions.count; i++) {
        memcpy(keys.actions.items[i].usual, keys.actions.items[i].controls, sizeof keys.actions.items[i].usual);
    }
    return keys;
}

void mst_keys_free(mst_keys *keys) {
    mst_array_free(&keys->actions);
    json_decref(keys->documents);
    keys->documents = NULL;
}

void mst_keys_choose(mst_keys *keys, json_t *choices) {
    for (int i = 0; i < keys->actions.count; i++) {
        memcpy(keys->actions.items[i].controls, keys->actions.items[i].usual, sizeof keys->actions.items[i].usual);
    }
    for (int i = 0; i < keys->actions.count; i++) {
        mst_key_action *action = &keys->actions.items[i];
        mst_json chosen = mst_json_root(json_object_get(choices, action->name), "");
        mst_error reported_with_settings;
        if (chosen.value && mst_controls_from_json(&chosen, action->controls, &reported_with_settings)) {
            for (int key = 0; key < MST_CONTROLS_AN_ACTION; key++) {
                mst_keys_release(keys, action, action->controls[key]);
            }
        }
    }
}

void mst_keys_write_choices(const mst_keys *keys, json_t *choices) {
    for (int i = 0; choices && i < keys->actions.count; i++) {
        const mst_key_action *action = &keys->actions.items[i];
        if (memcmp(action->controls, action->usual, sizeof action->usual) == 0) {
            json_object_del(choices, action->name);
        } else {
            json_object_set_new(choices, action->name, mst_controls_to_json(action->controls));
        }
    }
}
