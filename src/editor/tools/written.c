#include "editor/tools/written.h"

// Always an object with a key for each field.
static json_t *in_full(const mst_schema *schema, json_t *written) {
    const mst_field *bare = mst_schema_bare_field(schema);
    if (!written || json_is_null(written)) {
        return json_object();
    }
    if (bare && (bare->keyed ? !json_object_get(written, bare->name) : !json_is_object(written))) {
        return json_pack("{sO}", bare->name, written);
    }
    return json_is_object(written) ? json_copy(written) : json_object();
}

uint64_t mst_written_fields(const mst_schema *schema, json_t *written) {
    json_t *full = in_full(schema, written);
    uint64_t fields = 0;
    for (int i = 0; i < mst_min(schema->field_count, 64); i++) {
        fields |= (uint64_t)(json_object_get(full, schema->fields[i].name) != NULL) << i;
    }
    json_decref(full);
    return fields;
}

// Objects are merged as they are read, so this is what must be laid over `base` to give `value`.
static json_t *difference(json_t *value, json_t *base) {
    if (!json_is_object(value) || !json_is_object(base)) {
        return json_incref(value);
    }
    json_t *changes = json_object();
    const char *key;
    json_t *member;
    json_object_foreach(value, key, member) {
        if (!json_equal(member, json_object_get(base, key))) {
            json_object_set_new(changes, key, difference(member, json_object_get(base, key)));
        }
    }
    json_object_foreach(base, key, member) {
        if (!json_object_get(value, key)) {
            json_object_set_new(changes, key, json_null());
        }
    }
    return changes;
}

json_t *mst_written_with(const mst_schema *schema, json_t *written, const mst_field *field, const void *record,
                         const void *inherited) {
    json_t *full = in_full(schema, written);
    if (record && !(inherited && mst_field_equal(field, record, inherited))) {
        json_t *value = mst_field_to_json(field, mst_field_in(field, record));
        json_t *base = inherited ? mst_field_to_json(field, mst_field_in(field, inherited)) : NULL;
        json_object_set_new(full, field->name, difference(value, base));
        json_decref(base);
        json_decref(value);
    } else {
        json_object_del(full, field->name);
    }
    const mst_field *bare = mst_schema_bare_field(schema);
    json_t *only = bare && json_object_size(full) == 1 ? json_object_get(full, bare->name) : NULL;
    json_t *result = only && !json_object_get(only, bare->name) ? only : full;
    result = inherited && json_object_size(full) == 0 ? NULL : json_incref(result);
    json_decref(full);
    return result;
}
