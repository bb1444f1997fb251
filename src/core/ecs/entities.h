// Lists of entities in order of id, as sets.
#pragma once

#include "core/ecs/schema.h"

bool mst_entities_have(const mst_entity_list *list, mst_entity entity);
void mst_entities_insert(mst_entity_list *list, mst_entity entity);
void mst_entities_erase(mst_entity_list *list, mst_entity entity);

// Puts any list in order, and drops repeats.
void mst_entities_sort(mst_entity_list *list);
