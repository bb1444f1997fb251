// The level's entities, each in a slot of its own, so that editing one copies nothing of the others.
#include "editor/document/internal.h"

static const char entities_key[] = "entities";

static mst_entity id_at(const mst_document *document, int rank) {
    return document->slots.items[document->slots_by_id.items[rank]].id;
}

// Where the id is, or would go, among those in rising order.
static int rank_of(const mst_document *document, mst_entity id) {
    int low = 0;
    int high = document->slots_by_id.count;
    while (low < high) {
        int middle = low + (high - low) / 2;
        if (id_at(document, middle) < id) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

static int find_slot(const mst_document *document, mst_entity id) {
    int rank = rank_of(document, id);
    return rank < document->slots.count && id_at(document, rank) == id ? document->slots_by_id.items[rank] : -1;
}

static int add_slot(mst_document *document, mst_entity id) {
    int rank = rank_of(document, id);
    int slot = document->slots.count;
    mst_array_push(&document->slots, (document_slot){.id = id});
    mst_array_push(&document->slots_by_id, slot);
    int *by_id = document->slots_by_id.items;
    memmove(by_id + rank + 1, by_id + rank, (size_t)(slot - rank) * sizeof *by_id);
    by_id[rank] = slot;
    return slot;
}

int mst_document_slot_count(const mst_document *document) {
    return document->slots.count;
}

mst_entity mst_document_slot(const mst_document *document, int slot) {
    return document->slots.items[slot].cell.value ? document->slots.items[slot].id : 0;
}

json_t *mst_document_entity(const mst_document *document, mst_entity id) {
    int slot = find_slot(document, id);
    return slot >= 0 ? document->slots.items[slot].cell.value : NULL;
}

static mst_entity id_in(const json_t *entity) {
    return (mst_entity)json_number_value(json_object_get(entity, "id"));
}

// Takes over the entity.
static json_t *with_id(json_t *entity, mst_entity id) {
    if (id_in(entity) == id) {
        return entity;
    }
    json_t *copy = json_pack("{sI}", "id", (json_int_t)id);
    json_object_update_missing(copy, entity);
    json_decref(entity);
    return copy;
}

mst_entity mst_document_add_entity(mst_document *document, json_t *entity) {
    mst_entity id = document->slots.count > 0 ? id_at(document, document->slots.count - 1) + 1 : 1;
    if (id > MST_LEVEL_MAX_ID || document->entity_count >= MST_LEVEL_MAX_ENTITIES) {
        json_decref(entity);
        return 0;
    }
    mst_document_put_entity(document, add_slot(document, id), with_id(entity, id));
    return id;
}

void mst_document_set_in_entity(mst_document *document, mst_entity id, const char *const *keys, json_t *value) {
    json_t *old = mst_document_entity(document, id);
    json_t *entity = mst_document_replace(old, keys, value);
    if (old && json_is_object(entity)) {
        mst_document_put_entity(document, find_slot(document, id), with_id(entity, id));
    } else {
        json_decref(entity);
    }
}

void mst_document_remove_entity(mst_document *document, mst_entity id) {
    int slot = find_slot(document, id);
    if (slot >= 0) {
        mst_document_put_entity(document, slot, NULL);
    }
}

void mst_document_changed_entities(const mst_document *document, int64_t since, mst_document_ids *ids) {
    ids->count = 0;
    for (int rank = 0; since < document->entities_version && rank < document->slots.count; rank++) {
        const document_slot *slot = &document->slots.items[document->slots_by_id.items[rank]];
        if (slot->cell.version > since) {
            mst_array_push(ids, slot->id);
        }
    }
}

void mst_document_put_level(mst_document *document, json_t *root) {
    json_t *entities = json_object_get(root, entities_key);
    int slot_count = document->slots.count + (int)json_array_size(entities);
    bool *is_listed = MST_NEW_ARRAY(bool, slot_count);
    json_t *twins = json_array();
    size_t index;
    json_t *entity;
    json_array_foreach(entities, index, entity) {
        int slot = find_slot(document, id_in(entity));
        slot = slot >= 0 ? slot : add_slot(document, id_in(entity));
        if (is_listed[slot]) {
            json_array_append(twins, entity);
        } else {
            is_listed[slot] = true;
            mst_document_put_entity(document, slot, json_incref(entity));
        }
    }
    for (int slot = 0; slot < document->slots.count; slot++) {
        if (!is_listed[slot]) {
            mst_document_put_entity(document, slot, NULL);
        }
    }
    json_array_foreach(twins, index, entity) {
        mst_entity id = mst_document_add_entity(document, json_incref(entity));
        mst_log_warning(document->log, "%s: two entities have the id %u, so the later one now has %u",
                        document->files.items[MST_DOCUMENT_LEVEL].path.text, id_in(entity), id);
    }
    json_decref(twins);
    mst_free(is_listed);

    // An empty list keeps the key's place in the file.
    mst_document_put_file(document, MST_DOCUMENT_LEVEL,
                          mst_document_replace(root, MST_KEYS(entities_key), entities ? json_array() : NULL));
}

json_t *mst_document_compose_level(const mst_document *document) {
    json_t *entities = json_array();
    for (int slot = 0; slot < document->slots.count; slot++) {
        json_t *entity = document->slots.items[slot].cell.value;
        if (entity) {
            json_array_append(entities, entity);
        }
    }
    return mst_document_replace(document->files.items[MST_DOCUMENT_LEVEL].cell.value, MST_KEYS(entities_key), entities);
}

mst_level *mst_document_copy_level(const mst_document *document) {
    mst_level *level = mst_level_create(document->terrain.value ? mst_map_share(document->terrain.value) : NULL);
    level->folder = document->map_folder;
    level->file = document->files.items[MST_DOCUMENT_LEVEL].path;
    json_decref(level->root.value);
    level->root.value = mst_document_compose_level(document);
    return level;
}
