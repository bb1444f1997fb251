#include "editor/tools/selection.h"

bool mst_edit_selection_has(const mst_edit_selection *selection, mst_entity entity) {
    return mst_entities_have(&selection->entities, entity);
}

void mst_edit_selection_clear(mst_edit_selection *selection) {
    selection->entities.count = 0;
    selection->active = 0;
    selection->revision++;
}

void mst_edit_selection_add(mst_edit_selection *selection, const mst_entity *entities, int count) {
    for (int i = 0; i < count; i++) {
        mst_array_push(&selection->entities, entities[i]);
        selection->active = entities[i];
    }
    mst_entities_sort(&selection->entities);
    selection->revision++;
}

void mst_edit_selection_set(mst_edit_selection *selection, const mst_entity *entities, int count) {
    mst_edit_selection_clear(selection);
    mst_edit_selection_add(selection, entities, count);
}

void mst_edit_selection_remove(mst_edit_selection *selection, const mst_entity *entities, int count) {
    mst_entity_list gone = {mst_duplicate(entities, (size_t)count, sizeof *entities), count, count};
    mst_entities_sort(&gone);
    mst_entity_list *list = &selection->entities;
    int kept = 0;
    for (int i = 0; i < list->count; i++) {
        if (!mst_entities_have(&gone, list->items[i])) {
            list->items[kept++] = list->items[i];
        }
    }
    selection->revision += kept != list->count;
    list->count = kept;
    if (mst_entities_have(&gone, selection->active)) {
        selection->active = kept > 0 ? list->items[kept - 1] : 0;
    }
    mst_array_free(&gone);
}

void mst_edit_selection_toggle(mst_edit_selection *selection, mst_entity entity) {
    if (mst_edit_selection_has(selection, entity)) {
        mst_edit_selection_remove(selection, &entity, 1);
    } else {
        mst_edit_selection_add(selection, &entity, 1);
    }
}

void mst_edit_selection_free(mst_edit_selection *selection) {
    mst_array_free(&selection->entities);
}
