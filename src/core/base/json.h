// JSON files, through Jansson. They may have comments and trailing commas. A value is read through an mst_json,
// which knows where it came from, so that an error reads "types.json: knight.weapons[0].range: ...".
#pragma once

#include "core/base/bytes.h"
#include "core/base/problems.h"

#include <jansson.h>

enum { MST_JSON_MAX_MEGABYTES = 128 };

// Borrows the value and the file name.
typedef struct mst_json {
    json_t *value; // NULL for a member that is absent
    const char *file;
    mst_problems *problems; // may be NULL; members and elements share it. See mst_json_goes_on.
    char place[192];
} mst_json;

// The file must hold an object. Release it with json_decref.
json_t *mst_json_load(const char *path, mst_error *error);

// The same from clean UTF-8, which it changes. `name` stands for the file in errors.
json_t *mst_json_parse(char *text, const char *name, mst_error *error);

// Whether parsing the text would drop a comment.
bool mst_json_has_comments(char *text);

// Indented, with keys in the order that they were added, and the same bytes for the same value. Writing fails only
// for text that is not UTF-8.
bool mst_json_write(const json_t *value, mst_bytes *text);
bool mst_json_save(const char *path, const json_t *value, mst_error *error);

// The shortest decimal that reads back as `value`: 0.1, not 0.10000000149.
json_t *mst_json_from_float(float value);

mst_json mst_json_root(json_t *value, const char *file);
mst_json mst_json_member(const mst_json *object, const char *key);
mst_json mst_json_element(const mst_json *array, int index);

// For a list that may also be written as its only item.
int mst_json_count_listed(const mst_json *json);
mst_json mst_json_listed(const mst_json *json, int index);

// Absent, or null.
bool mst_json_is_absent(const mst_json *json);

MST_PRINTF(3) void mst_json_error(const mst_json *json, mst_error *error, const char *format, ...);
#define mst_json_fail(json, error, ...) (mst_json_error((json), (error), __VA_ARGS__), false)

// Whether to read on after a step. If it failed and the value has `problems`, the error goes there, and this is true.
bool mst_json_goes_on(const mst_json *json, bool succeeded, const mst_error *error);

// These accept an absent value.
bool mst_json_expect_object(const mst_json *json, mst_error *error);
bool mst_json_expect_array(const mst_json *json, mst_error *error);

// So do these, and then leave the result alone: set the default first. They fail through mst_json_goes_on.
bool mst_json_to_bool(const mst_json *json, bool *result, mst_error *error);
bool mst_json_to_int(const mst_json *json, int low, int high, int *result, mst_error *error);
bool mst_json_to_float(const mst_json *json, float low, float high, float *result, mst_error *error);
bool mst_json_to_floats(const mst_json *json, int count, float low, float high, float *result, mst_error *error);
bool mst_json_to_text(const mst_json *json, const char **result, mst_error *error);
bool mst_json_to_choice(const mst_json *json, const char *const *choices, int *result, mst_error *error);

// The same for a member of an object.
bool mst_json_get_bool(const mst_json *object, const char *key, bool *result, mst_error *error);
bool mst_json_get_int(const mst_json *object, const char *key, int low, int high, int *result, mst_error *error);
bool mst_json_get_float(const mst_json *object, const char *key, float low, float high, float *result,
                        mst_error *error);
bool mst_json_get_text(const mst_json *object, const char *key, const char **result, mst_error *error);

bool mst_json_require(const mst_json *object, const char *key, mst_error *error);

// Refuses a file whose "format" is above `newest`. A file without one is format 1.
bool mst_json_check_format(const mst_json *root, int newest, mst_error *error);

// Keys that start with "$" or "_" are the author's own, and no reader looks at them.
static inline bool mst_json_is_comment_key(const char *key) {
    return key[0] == '$' || key[0] == '_';
}

// Warns of each key that is not in `known`, which ends with NULL, and suggests the nearest.
void mst_json_warn_unknown(const mst_json *object, const char *const *known, mst_log log);
