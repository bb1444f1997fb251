#include "editor/panels/entry.h"

#include "core/base/text.h"

#include <string.h>

#define KEYS_OF(entry) ((entry)->section ? MST_KEYS((entry)->section, (entry)->name) : MST_KEYS((entry)->name))

json_t *mst_entry_value(const mst_entry *entry) {
    return mst_document_get(entry->editor->document, entry->file, KEYS_OF(entry));
}

json_t *mst_entry_get(const mst_entry *entry, const char *key) {
    json_t *value = mst_entry_value(entry);
    if (json_is_object(value)) {
        return json_object_get(value, key);
    }
    return entry->shorthand && strcmp(key, entry->shorthand) == 0 ? value : NULL;
}

void mst_entry_replace(const mst_entry *entry, json_t *value, const char *step_name) {
    mst_document_name_step(entry->editor->document, step_name);
    mst_document_set(entry->editor->document, entry->file, KEYS_OF(entry), value);
}

void mst_entry_set(const mst_entry *entry, mst_entry_key key, json_t *value) {
    json_t *old = mst_entry_value(entry);
    json_t *changed = json_is_object(old) ? json_copy(old) : json_object();
    if (old && !json_is_object(old) && entry->shorthand) {
        json_object_set(changed, entry->shorthand, old);
    }
    if (value) {
        json_object_set_new(changed, key.key, value);
    } else {
        json_object_del(changed, key.key);
    }
    json_t *bare =
        entry->shorthand && json_object_size(changed) == 1 ? json_object_get(changed, entry->shorthand) : NULL;
    bool says_nothing = json_object_size(changed) == 0 && entry->section && !entry->name;
    mst_path step = mst_path_format("%s%s%s", key.label, entry->name ? " of " : "", entry->name ? entry->name : "");
    mst_entry_replace(entry, says_nothing ? NULL : json_incref(json_is_string(bare) ? bare : changed), step.text);
    json_decref(changed);
}

const char *mst_entry_row(const mst_entry *entry, mst_entry_key key) {
    mst_ui_property(key.label, key.tip);
    if (mst_ui_begin_context_menu(key.label)) {
        if (mst_ui_menu_item("Reset", NULL, false, mst_entry_get(entry, key.key) != NULL)) {
            mst_entry_set(entry, key, NULL);
        }
        mst_ui_end_popup();
    }
    return key.label;
}

void mst_entry_number(const mst_entry *entry, mst_entry_key key, float usual, mst_ui_range range) {
    json_t *written = mst_entry_get(entry, key.key);
    float value = json_is_number(written) ? (float)json_number_value(written) : usual;
    if (mst_ui_number(mst_entry_row(entry, key), &value, &range)) {
        mst_entry_set(entry, key, value == usual ? NULL : mst_json_from_float(value));
    }
}

void mst_entry_integer(const mst_entry *entry, mst_entry_key key, int usual, mst_ui_range range) {
    json_t *written = mst_entry_get(entry, key.key);
    int value = json_is_integer(written) ? (int)json_integer_value(written) : usual;
    if (mst_ui_integer(mst_entry_row(entry, key), &value, &range)) {
        mst_entry_set(entry, key, value == usual ? NULL : json_integer(value));
    }
}

void mst_entry_checkbox(const mst_entry *entry, mst_entry_key key, bool usual) {
    json_t *written = mst_entry_get(entry, key.key);
    bool value = json_is_boolean(written) ? json_is_true(written) : usual;
    if (mst_ui_checkbox(mst_entry_row(entry, key), &value)) {
        mst_entry_set(entry, key, value == usual ? NULL : json_boolean(value));
    }
}

void mst_entry_choice(const mst_entry *entry, mst_entry_key key, const char *const *choices, int usual) {
    json_t *written = mst_entry_get(entry, key.key);
    int value = written ? mst_text_find_choice(choices, mst_text_of(written)) : usual;
    if (mst_ui_combo(mst_entry_row(entry, key), &value, choices)) {
        mst_entry_set(entry, key, value == usual ? NULL : json_string(choices[value]));
    }
}

void mst_entry_text(const mst_entry *entry, mst_entry_key key, const char *hint) {
    mst_path text = mst_path_format("%s", mst_text_of(mst_entry_get(entry, key.key)));
    if (mst_ui_text_field(mst_entry_row(entry, key), text.text, sizeof text.text, hint, MST_UI_WHEN_DONE)) {
        mst_entry_set(entry, key, text.text[0] ? json_string(text.text) : NULL);
    }
}

void mst_entry_colour(const mst_entry *entry, mst_entry_key key) {
    const float steps = 1000.0f;
    float channels[3];
    for (int i = 0; i < 3; i++) {
        json_t *channel = json_array_get(mst_entry_get(entry, key.key), (size_t)i);
        channels[i] = json_is_number(channel) ? (float)json_number_value(channel) : 1.0f;
    }
    if (mst_ui_colour_field(mst_entry_row(entry, key), channels, 3)) {
        json_t *value = json_array();
        for (int i = 0; i < 3; i++) {
            json_array_append_new(value, mst_json_from_float(roundf(channels[i] * steps) / steps));
        }
        mst_entry_set(entry, key, value);
    }
}

json_t *mst_listed_copy(json_t *value) {
    return json_is_array(value)            ? json_copy(value)
           : value && !json_is_null(value) ? json_pack("[O]", value)
                                           : json_array();
}

json_t *mst_listed_shorten(json_t *array) {
    json_t *shortest = json_incref(json_array_size(array) > 1 ? array : json_array_get(array, 0));
    json_decref(array);
    return shortest;
}

const char *mst_text_of(const json_t *value) {
    return json_is_string(value) ? json_string_value(value) : "";
}
