#include "editor/tools/references.h"

#include "core/base/text.h"
#include "world/sim/players.h"

#include <string.h>

// It changes deep copies in place.
typedef struct search {
    const mst_mirror *mirror;
    const char *kind, *name, *new_name;
    int count;
} search;

static bool is_sought(const search *self, const char *kind, const char *name) {
    return kind && name && strcmp(kind, self->kind) == 0 &&
           (strcmp(kind, "type") == 0 ? strcmp(name, self->name) == 0 : mst_text_equal_any_case(name, self->name));
}

// A name, or a list of them.
static void visit_names(search *self, const char *kind, json_t *json) {
    for (size_t i = 0; i < json_array_size(json); i++) {
        visit_names(self, kind, json_array_get(json, i));
    }
    if (is_sought(self, kind, json_string_value(json))) {
        self->count++;
        json_string_set(json, self->new_name ? self->new_name : self->name);
    }
}

// The keys keep their order.
static void visit_keys(search *self, const char *kind, json_t *object) {
    json_t *old = json_copy(object), *value;
    const char *key;
    json_object_clear(object);
    json_object_foreach(old, key, value) {
        bool is_found = is_sought(self, kind, key);
        self->count += is_found;
        json_object_set(object, is_found && self->new_name ? self->new_name : key, value);
    }
    json_decref(old);
}

static void visit_record(search *self, const mst_schema *schema, json_t *json);

static void visit_field(search *self, const mst_field *field, json_t *json) {
    if (field->type == MST_FIELD_SYMBOL || (field->type == MST_FIELD_LIST && field->item == &mst_symbol_schema)) {
        visit_names(self, field->refers_to, json);
    } else if (field->type == MST_FIELD_LIST && field->keyed && json_is_object(json)) {
        visit_keys(self, field->refers_to, json);
        const char *key;
        json_t *value;
        json_object_foreach(json, key, value) {
            if (field->item->field_count == 2 && !json_is_object(value)) {
                visit_field(self, &field->item->fields[1], value);
            } else {
                visit_record(self, field->item, value);
            }
        }
    } else if (field->type == MST_FIELD_LIST && json_is_array(json)) {
        for (size_t i = 0; i < json_array_size(json); i++) {
            visit_record(self, field->item, json_array_get(json, i));
        }
    } else if (field->type == MST_FIELD_LIST) {
        visit_record(self, field->item, json);
    }
}

static void visit_record(search *self, const mst_schema *schema, json_t *json) {
    for (int i = 0; json && i < schema->field_count; i++) {
        const mst_field *field = &schema->fields[i];
        json_t *member = json_object_get(json, field->name);
        bool stands_for_record =
            schema->shorthand ? strcmp(schema->shorthand, field->name) == 0 : schema->field_count == 1;
        if (member) {
            visit_field(self, field, member);
        } else if (stands_for_record && (!json_is_object(json) || field->keyed)) {
            visit_field(self, field, json);
        }
    }
}

// An entity, a type or a player.
static void visit_components(search *self, json_t *json) {
    const char *key;
    json_t *value;
    json_object_foreach(json, key, value) {
        const mst_pool *pool = mst_ecs_find_pool(self->mirror->sim->ecs, key);
        if (strcmp(key, "type") == 0 || strcmp(key, "extends") == 0) {
            visit_names(self, "type", value);
        } else if (pool) {
            visit_record(self, pool->schema, value);
        }
    }
}

static void visit_player(search *self, json_t *json) {
    if (json_is_object(json)) {
        visit_record(self, &mst_player_schema, json);
        visit_components(self, json);
    }
}

static void visit_file(search *self, int file, json_t *root) {
    const char *key;
    json_t *value, *item;
    size_t index;
    if (file >= MST_DOCUMENT_TYPES) {
        json_object_foreach(root, key, value) {
            visit_components(self, value);
        }
    } else if (file == MST_DOCUMENT_CATALOG) {
        json_object_foreach(json_object_get(root, "models"), key, value) {
            json_array_foreach(json_object_get(value, "attachments"), index, item) {
                visit_names(self, "model", json_object_get(item, "model"));
            }
        }
    } else if (file == MST_DOCUMENT_PRESETS) {
        json_object_foreach(json_object_get(root, "presets"), key, value) {
            json_array_foreach(json_object_get(value, "entities"), index, item) {
                visit_components(self, item);
            }
        }
    } else {
        visit_player(self, json_object_get(json_object_get(root, "defaults"), "player"));
        json_array_foreach(json_object_get(root, "players"), index, item) {
            visit_player(self, item);
        }
    }
}

int mst_references_rename(const mst_mirror *mirror, const char *kind, const char *name, const char *new_name) {
    search self = {mirror, kind, name, new_name, 0};
    mst_document *document = mirror->document;
    for (int file = 0; file < mst_document_file_count(document); file++) {
        int before = self.count;
        json_t *copy = json_deep_copy(mst_document_get(document, file, NULL));
        visit_file(&self, file, copy);
        if (new_name && self.count > before) {
            mst_document_set(document, file, NULL, json_incref(copy));
        }
        json_decref(copy);
    }
    for (int slot = 0; slot < mst_document_slot_count(document); slot++) {
        int before = self.count;
        mst_entity id = mst_document_slot(document, slot);
        json_t *copy = id ? json_deep_copy(mst_document_entity(document, id)) : NULL;
        visit_components(&self, copy);
        if (new_name && self.count > before) {
            mst_document_set_in_entity(document, id, NULL, json_incref(copy));
        }
        json_decref(copy);
    }
    return self.count;
}
