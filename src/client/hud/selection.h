// The entities that a player has picked out. Their own units come first: a box takes nothing else if it holds any,
// and another player's entity can only be looked at, alone.
#pragma once

#include "client/stage/stage.h"

// In order of id. A zeroed one is empty.
typedef mst_entity_list mst_selection;

// With `add`, a click toggles the entity and a box adds to what is selected. A click returns what it hit, or zero.
mst_entity mst_selection_click(mst_selection *selection, mst_stage *stage, vec2s screen, float slack, bool add);
void mst_selection_box(mst_selection *selection, mst_stage *stage, vec2s corner, vec2s opposite, bool add);

// Passes over any that cannot be selected.
void mst_selection_set(mst_selection *selection, const mst_stage *stage, const mst_entity_list *ids, bool add);
void mst_selection_remove(mst_selection *selection, const mst_entity_list *ids);

// Drops those that have left the view.
void mst_selection_prune(mst_selection *selection, const mst_stage *stage);
bool mst_selection_has(const mst_selection *selection, mst_entity entity);

// Whether the viewing player can give it orders.
bool mst_selection_is_own(const mst_selection *selection, const mst_stage *stage);

// The selectable entity under a pixel or, since a soldier is a small mark, within `slack` pixels of it; or zero.
mst_entity mst_selection_find_near(mst_stage *stage, vec2s screen, float slack);
