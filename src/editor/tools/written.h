// What a file says of a component, changed one field at a time. Its other keys stay as they are, known or not, and it
// keeps the shortest form: "model": "knight".
#pragma once

#include "core/ecs/record_json.h"

// A bit for each of the first 64 fields that it sets. `written` may be NULL.
uint64_t mst_written_fields(const mst_schema *schema, json_t *written);

// New JSON with the field as `record` has it or, with no `record`, left out. `inherited` is the record that it lies
// over, or NULL. The result is NULL if it would say nothing that is not inherited.
json_t *mst_written_with(const mst_schema *schema, json_t *written, const mst_field *field, const void *record,
                         const void *inherited);
