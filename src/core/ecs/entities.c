#include "core/ecs/entities.h"

#include <stdlib.h>
#include <string.h>

// Where the entity is, or would go.
static int rank_of(const mst_entity_list *list, mst_entity entity) {
    int low = 0;
    for (int high = list->count; low < high;) {
        int middle = low + (high - low) / 2;
        if (list->items[middle] < entity) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

bool mst_entities_have(const mst_entity_list *list, mst_entity entity) {
    int rank = rank_of(list, entity);
    return rank < list->count && list->items[rank] == entity;
}

void mst_entities_insert(mst_entity_list *list, mst_entity entity) {
    int rank = rank_of(list, entity);
    if (rank == list->count || list->items[rank] != entity) {
        mst_array_resize(list, list->count + 1);
        memmove(list->items + rank + 1, list->items + rank, (size_t)(list->count - 1 - rank) * sizeof entity);
        list->items[rank] = entity;
    }
}

void mst_entities_erase(mst_entity_list *list, mst_entity entity) {
    int rank = rank_of(list, entity);
    if (rank < list->count && list->items[rank] == entity) {
        list->count--;
        memmove(list->items + rank, list->items + rank + 1, (size_t)(list->count - rank) * sizeof entity);
    }
}

static int compare_ids(const void *first, const void *second) {
    mst_entity a = *(const mst_entity *)first;
    mst_entity b = *(const mst_entity *)second;
    return (a > b) - (a < b);
}

void mst_entities_sort(mst_entity_list *list) {
    if (list->count < 2) {
        return;
    }
    qsort(list->items, (size_t)list->count, sizeof *list->items, compare_ids);
    int kept = 1;
    for (int i = 1; i < list->count; i++) {
        if (list->items[i] != list->items[kept - 1]) {
            list->items[kept++] = list->items[i];
        }
    }
    list->count = kept;
}
