// The entities that a player has picked out. Their own units come first: a box takes nothing else if it holds any,
// and another player's entity can only be looked at, alone.
#pragma once

#include "client/stage/stage.h"
#include "core/ecs/entities.h"

// In order of id. A zeroed one is empty.
typedef mst_entity_list mst_selection;

// With `add`, a click toggles the entity and a box adds to what is selected. A click returns what it hit, or zero.
mst_entity mst_selection_click(mst_selection *selection, mst_stage *stage, vec2s screen, float slack, bool add);
void mst_selection_box(mst_selection *selection, mst_stage *stage, vec2s corner, vec2s opposite, bool add);

// Passes over any that cannot be selected.
void mst_selection_set(mst_selection *selection, const mst_stage *stage, const mst_entity_list *ids, bool add);
void mst_selection_remove(mst_selection *selection, const mst_entity_list *ids);

// For going through a selection in order, which is quicker than searching for each. `next` starts at zero.
static inline const mst_view_entity *mst_selection_seek(const mst_stage *stage, mst_entity id, int *next) {
    const mst_view_entity_array *entities = &stage->entities;
    while (*next < entities->count && entities->items[*next].id < id) {
        ++*next;
    }
    return *next < entities->count && entities->items[*next].id == id ? &entities->items[*next] : NULL;
}

// Drops those that have left the view.
void mst_selection_prune(mst_selection *selection, const mst_stage *stage);
