// Records to and from JSON, by their field tables.
#pragma once

#include "core/base/json.h"
#include "core/base/problems.h"
#include "core/ecs/schema.h"

enum { MST_MAX_JSON_LIST = 65536, MST_MAX_SYMBOL_LENGTH = 255 };

// The names that a field which `refers_to` this kind may hold.
typedef struct mst_vocabulary {
    const char *kind;
    mst_symbol_list names;
    bool is_partial; // a file that defines some could not be read, so any name passes
    bool (*check)(const void *context, const char *name, mst_error *error); // for names that cannot be listed
    const void *context;
} mst_vocabulary;

typedef struct mst_record_reader {
    mst_symbols *symbols;
    mst_log log;            // hears of unknown keys
    mst_problems *problems; // if set, a bad field is added here and the rest are still read
    const mst_vocabulary *vocabularies;
    int vocabulary_count;
} mst_record_reader;

// Fails, with the nearest name, unless `name` is a `kind`. A kind with no vocabulary takes any name.
bool mst_check_reference(const mst_record_reader *reader, const char *kind, const char *name, const mst_json *place,
                         mst_error *error);

// Sets the fields that `json` names and leaves the others, so reading twice layers one object over another.
// A list is replaced whole; a keyed list is merged by key, and null removes a key. A record of one field may be
// written as that field's value.
bool mst_record_from_json(const mst_record_reader *reader, const mst_schema *schema, void *record, const mst_json *json,
                          mst_error *error);

// The same for the value of one field.
bool mst_field_from_json(const mst_record_reader *reader, const mst_field *field, void *value, const mst_json *json,
                         mst_error *error);

// An object with every field but the simulation's state.
json_t *mst_record_to_json(const mst_schema *schema, const void *record);

// The same, but a record with just one such field is that field's value.
json_t *mst_record_to_short_json(const mst_schema *schema, const void *record);
json_t *mst_field_to_json(const mst_field *field, const void *value);

// The field whose value may be written in place of the whole record, or NULL.
const mst_field *mst_schema_bare_field(const mst_schema *schema);
