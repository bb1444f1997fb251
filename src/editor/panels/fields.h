// Widgets made from field tables: a row for each field, which shows whether it is set here or inherited, and can be
// reverted. Names that refer to models, types, sounds and the like get a list to choose from.
#pragma once

#include "editor/tools/written.h"

struct mst_workspace;

// Edits what a file says of one component, as a type does.
// `written` is its JSON, in any form that a file may use, or NULL; `inherited` is the record that it lies over, or
// NULL. True if the user changed it: *result is then new JSON for the caller to take over, or NULL to remove the key.
bool mst_fields_edit(struct mst_workspace *workspace, const mst_schema *schema, const void *inherited, json_t *written,
                     json_t **result);

// The same in two halves, for editing several records at once.

typedef struct mst_form {
    struct mst_workspace *workspace;
    const mst_schema *schema;
    void *record;        // a copy, which the widgets change
    uint64_t mixed;      // a bit for each field whose values differ
    uint64_t revertible; // a bit for each field that is set here
} mst_form;

typedef struct mst_form_change {
    const mst_field *field; // NULL if nothing changed
    unsigned parts;         // of a vector, or of flags: a bit for each that changed
    bool reverts;
} mst_form_change;

mst_form_change mst_form_draw(const mst_form *form);

// Makes the same change in another record.
void mst_form_change_apply(mst_form_change change, const void *from, void *to);

// One name, typed or chosen from those of a kind: "model", "type", "sound". `kind` may be NULL.
bool mst_name_field(struct mst_workspace *workspace, const char *name, const char *kind, mst_symbol *value);

// The same, leaving so many lines' width free at its right.
bool mst_name_field_within(struct mst_workspace *workspace, const char *name, const char *kind, mst_symbol *value,
                           float room);

// Appends the names of that kind.
void mst_list_names(struct mst_workspace *workspace, const char *kind, mst_symbol_list *names);

// One of the players, or below zero for several that differ.
bool mst_owner_field(struct mst_workspace *workspace, const char *name, int *owner);

// "turn_rate" as "Turn rate".
typedef struct mst_caption {
    char text[64];
} mst_caption;

mst_caption mst_caption_of(const char *name);
