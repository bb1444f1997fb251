// The short forms that a record takes, which JSON, its schemas and Lua share.
#pragma once

#include "core/ecs/schema.h"

// The fields of a list's item, but for its key.
static inline mst_schema mst_list_item_contents(const mst_field *list) {
    mst_schema contents = *list->item;
    contents.fields += list->keyed;
    contents.field_count -= list->keyed;
    return contents;
}

// The record's only field that is not the simulation's state, or NULL. Its bare value then stands for the record.
static inline const mst_field *mst_schema_sole_field(const mst_schema *schema) {
    const mst_field *sole = NULL;
    int count = 0;
    for (int i = 0; i < schema->field_count; i++) {
        if (!schema->fields[i].state) {
            sole = &schema->fields[i];
            count++;
        }
    }
    return count == 1 ? sole : NULL;
}
