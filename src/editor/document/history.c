// Undo and redo. Every change to the document passes through here.
#include "editor/document/internal.h"

static const char unnamed_step[] = "Edit";

static document_cell *cell_of(mst_document *document, swap_kind kind, int index) {
    return kind == SWAP_FILE ? &document->files.items[index].cell : &document->slots.items[index].cell;
}

// Returns the value that was there.
static json_t *exchange_json(mst_document *document, swap_kind kind, int index, json_t *value) {
    document_cell *cell = cell_of(document, kind, index);
    json_t *old = cell->value;
    cell->value = value;
    cell->version = ++document->version;
    if (kind == SWAP_ENTITY) {
        document->entities_version = document->version;
        document->entity_count += (value != NULL) - (old != NULL);
    }
    return old;
}

static mst_map *exchange_terrain(mst_document *document, mst_map *terrain) {
    mst_map *old = document->terrain.value;
    document->terrain.value = terrain;
    document->terrain.version = ++document->version;
    return old;
}

static void exchange(mst_document *document, document_swap *swap) {
    if (swap->kind == SWAP_TERRAIN) {
        swap->terrain = exchange_terrain(document, swap->terrain);
    } else {
        swap->json = exchange_json(document, swap->kind, swap->index, swap->json);
    }
}

// A step has one swap for each place, so their order does not matter.
static void exchange_all(mst_document *document, document_step *step) {
    for (int i = 0; i < step->swaps.count; i++) {
        exchange(document, &step->swaps.items[i]);
    }
}

static void free_swap(document_swap *swap) {
    json_decref(swap->json);
    mst_map_destroy(swap->terrain);
}

static void free_step(document_step *step) {
    for (int i = 0; i < step->swaps.count; i++) {
        free_swap(&step->swaps.items[i]);
    }
    mst_array_free(&step->swaps);
    mst_free(step->name);
    step->name = NULL;
}

static void put_json(mst_document *document, swap_kind kind, int index, json_t *value) {
    document_cell *cell = cell_of(document, kind, index);
    if (same_json(cell->value, value)) {
        json_decref(value);
        return;
    }
    json_t *old = exchange_json(document, kind, index, value);
    if (cell->step == document->step_number) {
        json_decref(old);
        return;
    }
    cell->step = document->step_number;
    mst_array_push(&document->open_step.swaps, (document_swap){.kind = kind, .index = index, .json = old});
}

void mst_document_put_file(mst_document *document, int file, json_t *value) {
    put_json(document, SWAP_FILE, file, value);
}

void mst_document_put_entity(mst_document *document, int slot, json_t *value) {
    put_json(document, SWAP_ENTITY, slot, value);
}

void mst_document_set_terrain(mst_document *document, mst_map *terrain) {
    mst_map *old = exchange_terrain(document, terrain);
    if (document->terrain.step == document->step_number) {
        mst_map_destroy(old);
        return;
    }
    document->terrain.step = document->step_number;
    mst_array_push(&document->open_step.swaps, (document_swap){.kind = SWAP_TERRAIN, .terrain = old});
}

mst_map *mst_document_edit_terrain(mst_document *document) {
    if (document->terrain.value && document->terrain.step != document->step_number) {
        mst_document_set_terrain(document, mst_map_share(document->terrain.value));
    }
    document->terrain.version = ++document->version;
    return document->terrain.value;
}

void mst_document_name_step(mst_document *document, const char *name) {
    char *copy = mst_duplicate_text(name);
    mst_free(document->open_step.name);
    document->open_step.name = copy;
}

static bool changes_nothing(mst_document *document, const document_swap *swap) {
    return swap->kind == SWAP_TERRAIN ? hash_of_terrain(swap->terrain) == hash_of_terrain(document->terrain.value)
                                      : same_json(swap->json, cell_of(document, swap->kind, swap->index)->value);
}

static void drop_idle_swaps(mst_document *document, document_step *step) {
    for (int i = step->swaps.count - 1; i >= 0; i--) {
        document_swap *swap = &step->swaps.items[i];
        if (changes_nothing(document, swap)) {
            exchange(document, swap); // equal values may still have their keys in another order
            free_swap(swap);
            mst_array_remove_swap(&step->swaps, i);
        }
    }
}

static void drop_steps_from(mst_document *document, int first) {
    while (document->steps.count > first) {
        free_step(&document->steps.items[--document->steps.count]);
    }
}

void mst_document_commit(mst_document *document) {
    document_step step = document->open_step;
    document->open_step = (document_step){0};
    document->step_number++;
    drop_idle_swaps(document, &step);
    if (step.swaps.count == 0) {
        free_step(&step);
        return;
    }
    drop_steps_from(document, document->done_count);
    if (document->steps.count == MST_DOCUMENT_MAX_STEPS) {
        free_step(&document->steps.items[0]);
        memmove(document->steps.items, document->steps.items + 1, (size_t)--document->steps.count * sizeof step);
    }
    mst_array_push(&document->steps, step);
    document->done_count = document->steps.count;
}

void mst_document_cancel(mst_document *document) {
    exchange_all(document, &document->open_step);
    free_step(&document->open_step);
    document->step_number++;
}

bool mst_document_undo(mst_document *document) {
    mst_document_commit(document);
    if (document->done_count == 0) {
        return false;
    }
    exchange_all(document, &document->steps.items[--document->done_count]);
    return true;
}

bool mst_document_redo(mst_document *document) {
    mst_document_commit(document);
    if (document->done_count == document->steps.count) {
        return false;
    }
    exchange_all(document, &document->steps.items[document->done_count++]);
    return true;
}

static const char *name_of(const document_step *step) {
    return step->name ? step->name : unnamed_step;
}

const char *mst_document_undo_name(const mst_document *document) {
    if (document->open_step.swaps.count > 0) {
        return name_of(&document->open_step);
    }
    return document->done_count > 0 ? name_of(&document->steps.items[document->done_count - 1]) : NULL;
}

const char *mst_document_redo_name(const mst_document *document) {
    return document->done_count < document->steps.count ? name_of(&document->steps.items[document->done_count]) : NULL;
}

void mst_document_forget_history(mst_document *document) {
    free_step(&document->open_step);
    document->step_number++;
    drop_steps_from(document, 0);
    mst_array_free(&document->steps);
    document->done_count = 0;
}

int64_t mst_document_version(const mst_document *document) {
    return document->version;
}

int64_t mst_document_file_version(const mst_document *document, int file) {
    return document->files.items[file].cell.version;
}

int64_t mst_document_terrain_version(const mst_document *document) {
    return document->terrain.version;
}

int64_t mst_document_entities_version(const mst_document *document) {
    return document->entities_version;
}
