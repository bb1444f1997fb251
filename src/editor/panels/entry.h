// Rows that edit the keys of one JSON object of the document: a sound, a model, a type, the environment.
// A value that is set to its default is left out of the file, and a right click on a label resets it.
#pragma once

#include "editor/panels/editor.h"

enum { MST_ENTRY_NAME_CAPACITY = 256 };

typedef struct mst_entry {
    mst_editor *editor;
    int file;
    const char *section, *name; // the way down to it; either may be NULL
    const char *shorthand;      // the key that a bare value stands for; may be NULL
} mst_entry;

// A key, and how its row looks.
typedef struct mst_entry_key {
    const char *key, *label, *tip;
} mst_entry_key;

// Borrowed until the next edit.
json_t *mst_entry_value(const mst_entry *entry);
json_t *mst_entry_get(const mst_entry *entry, const char *key);

// These take over `value`; NULL removes.
void mst_entry_replace(const mst_entry *entry, json_t *value, const char *step_name);
void mst_entry_set(const mst_entry *entry, mst_entry_key key, json_t *value);

// Starts the key's row, and returns its label.
const char *mst_entry_row(const mst_entry *entry, mst_entry_key key);

void mst_entry_number(const mst_entry *entry, mst_entry_key key, float usual, mst_ui_range range);
void mst_entry_integer(const mst_entry *entry, mst_entry_key key, int usual, mst_ui_range range);
void mst_entry_checkbox(const mst_entry *entry, mst_entry_key key, bool usual);
void mst_entry_choice(const mst_entry *entry, mst_entry_key key, const char *const *choices, int usual);
void mst_entry_text(const mst_entry *entry, mst_entry_key key, const char *hint);
void mst_entry_colour(const mst_entry *entry, mst_entry_key key); // white by default

// A list that may be written as its only item. The first is always a new array; the second takes one over.
json_t *mst_listed_copy(json_t *value);
json_t *mst_listed_shorten(json_t *array);

// "" for what is not text.
const char *mst_text_of(const json_t *value);
