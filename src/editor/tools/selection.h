// The entities that edits apply to.
#pragma once

#include "core/ecs/entities.h"

// A zeroed one is empty. Read it freely, and change it through the functions.
typedef struct mst_edit_selection {
    mst_entity_list entities; // in order of id
    mst_entity active;        // the one chosen last, whose values the Inspector shows; zero only when it is empty
    uint64_t revision;        // rises with each change
} mst_edit_selection;

bool mst_edit_selection_has(const mst_edit_selection *selection, mst_entity entity);
void mst_edit_selection_clear(mst_edit_selection *selection);

// In any order; the last becomes the active one.
void mst_edit_selection_add(mst_edit_selection *selection, const mst_entity *entities, int count);
void mst_edit_selection_set(mst_edit_selection *selection, const mst_entity *entities, int count);
void mst_edit_selection_remove(mst_edit_selection *selection, const mst_entity *entities, int count);
void mst_edit_selection_toggle(mst_edit_selection *selection, mst_entity entity);
void mst_edit_selection_free(mst_edit_selection *selection);
