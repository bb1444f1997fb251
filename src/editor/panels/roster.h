// What the panels that list named things share: the search, the choice of one, and adding, renaming and removing.
#pragma once

#include "editor/panels/entry.h"

// Set the first three, and zero the rest.
typedef struct mst_roster {
    const char *kind;    // as a field's `refers_to` has it
    const char *section; // of the catalog; NULL for the files of types
    const char *shorthand;

    char search[64];
    char chosen[MST_ENTRY_NAME_CAPACITY];
    bool reveals_chosen;
    mst_names items; // that the search finds
} mst_roster;

// Lists the items afresh. One is chosen unless there are none.
void mst_roster_update(mst_roster *roster, mst_editor *editor);
void mst_roster_free(mst_roster *roster);

// False if nothing is chosen.
bool mst_roster_entry(mst_roster *roster, mst_editor *editor, mst_entry *entry);
void mst_roster_choose(mst_roster *roster, const char *name);

// Takes over `value`, puts it under a free name like `name`, and chooses it.
void mst_roster_add(mst_roster *roster, mst_editor *editor, const char *name, json_t *value);

// Duplicate, Remove and the search, beside the last widget.
void mst_roster_draw_tools(mst_roster *roster, mst_editor *editor);

// Rows that can be dragged as the roster's kind. True if one was double clicked.
bool mst_roster_draw_list(mst_roster *roster, const char *when_empty);

// A row that renames the chosen one, and all that refers to it.
void mst_roster_draw_name(mst_roster *roster, mst_editor *editor);
