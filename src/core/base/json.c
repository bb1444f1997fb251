#include "core/base/json.h"

#include "core/base/decimal.h"
#include "core/base/text.h"

#include <limits.h>
#include <stdarg.h>
#include <string.h>

mst_json mst_json_root(json_t *value, const char *file) {
    return (mst_json){.value = value, .file = file};
}

mst_json mst_json_member(const mst_json *object, const char *key) {
    mst_json member = {
        .value = json_object_get(object->value, key), .file = object->file, .problems = object->problems};
    snprintf(member.place, sizeof member.place, "%s%s%s", object->place, object->place[0] ? "." : "", key);
    return member;
}

mst_json mst_json_element(const mst_json *array, int index) {
    mst_json element = {
        .value = json_array_get(array->value, (size_t)index), .file = array->file, .problems = array->problems};
    snprintf(element.place, sizeof element.place, "%s[%d]", array->place, index);
    return element;
}

int mst_json_count_listed(const mst_json *json) {
    return json_is_array(json->value) ? (int)json_array_size(json->value) : !mst_json_is_absent(json);
}

mst_json mst_json_listed(const mst_json *json, int index) {
    return json_is_array(json->value) ? mst_json_element(json, index) : *json;
}

bool mst_json_is_absent(const mst_json *json) {
    return !json->value || json_is_null(json->value);
}

void mst_json_error(const mst_json *json, mst_error *error, const char *format, ...) {
    char cause[sizeof error->message];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(cause, sizeof cause, format, arguments);
    va_end(arguments);
    mst_error_set(error, "%s: %s%s%s", json->file, json->place, json->place[0] ? ": " : "", cause);
}

bool mst_json_goes_on(const mst_json *json, bool succeeded, const mst_error *error) {
    if (!succeeded && json->problems) {
        mst_problems_add(json->problems, error);
    }
    return succeeded || json->problems;
}

static bool expect(const mst_json *json, bool holds, const char *wanted, mst_error *error) {
    static const char *const kinds[] = {
        [JSON_OBJECT] = "an object", [JSON_ARRAY] = "a list",  [JSON_STRING] = "text in quotes",
        [JSON_INTEGER] = "a number", [JSON_REAL] = "a number", [JSON_TRUE] = "true",
        [JSON_FALSE] = "false",
    };
    return holds || mst_json_is_absent(json) ||
           mst_json_fail(json, error, "should be %s, not %s", wanted, kinds[json_typeof(json->value)]);
}

bool mst_json_expect_object(const mst_json *json, mst_error *error) {
    return expect(json, json_is_object(json->value), "an object, { ... }", error);
}

bool mst_json_expect_array(const mst_json *json, mst_error *error) {
    return expect(json, json_is_array(json->value), "a list, [ ... ]", error);
}

static bool is_not(const mst_json *json, const char *wanted, mst_error *error) {
    return mst_json_goes_on(json, expect(json, false, wanted, error), error);
}

bool mst_json_to_bool(const mst_json *json, bool *result, mst_error *error) {
    if (!json_is_boolean(json->value)) {
        return is_not(json, "true or false", error);
    }
    *result = json_is_true(json->value);
    return true;
}

bool mst_json_to_int(const mst_json *json, int low, int high, int *result, mst_error *error) {
    if (!json_is_number(json->value)) {
        return is_not(json, "a whole number", error);
    }
    double number = json_number_value(json->value);
    if (number < low || number > high || number != (double)(int)number) {
        mst_json_error(json, error, "is %s; it should be a whole number from %d to %d", mst_decimal_of(number).text,
                       low, high);
        return mst_json_goes_on(json, false, error);
    }
    *result = (int)number;
    return true;
}

bool mst_json_to_float(const mst_json *json, float low, float high, float *result, mst_error *error) {
    if (!json_is_number(json->value)) {
        return is_not(json, "a number", error);
    }
    double number = json_number_value(json->value);
    if ((float)number < low || (float)number > high) {
        mst_json_error(json, error, "is %s; it should be from %s to %s", mst_decimal_of(number).text,
                       mst_decimal_of(low).text, mst_decimal_of(high).text);
        return mst_json_goes_on(json, false, error);
    }
    *result = (float)number;
    return true;
}

bool mst_json_to_floats(const mst_json *json, int count, float low, float high, float *result, mst_error *error) {
    if (mst_json_is_absent(json)) {
        return true;
    }
    if (json_array_size(json->value) != (size_t)count) {
        mst_json_error(json, error, "should be a list of %d numbers", count);
        return mst_json_goes_on(json, false, error);
    }
    for (int i = 0; i < count; i++) {
        mst_json element = mst_json_element(json, i);
        element.problems = NULL; // a colour given from 0 to 255 is one mistake, not three
        bool is_given = !json_is_null(element.value) || mst_json_fail(&element, error, "should be a number, not null");
        if (!is_given || !mst_json_to_float(&element, low, high, &result[i], error)) {
            return mst_json_goes_on(json, false, error);
        }
    }
    return true;
}

bool mst_json_to_text(const mst_json *json, const char **result, mst_error *error) {
    if (!json_is_string(json->value)) {
        return is_not(json, "text in quotes", error);
    }
    *result = json_string_value(json->value);
    return true;
}

bool mst_json_to_choice(const mst_json *json, const char *const *choices, int *result, mst_error *error) {
    const char *name = NULL;
    if (!mst_json_to_text(json, &name, error)) {
        return false;
    }
    int index = name ? mst_text_find_choice(choices, name) : *result;
    if (name && index < 0) {
        mst_json_error(json, error, "is \"%s\"; it should be %s", name, mst_text_list_choices(choices).text);
        return mst_json_goes_on(json, false, error);
    }
    *result = index;
    return true;
}

bool mst_json_get_bool(const mst_json *object, const char *key, bool *result, mst_error *error) {
    mst_json member = mst_json_member(object, key);
    return mst_json_to_bool(&member, result, error);
}

bool mst_json_get_int(const mst_json *object, const char *key, int low, int high, int *result, mst_error *error) {
    mst_json member = mst_json_member(object, key);
    return mst_json_to_int(&member, low, high, result, error);
}

bool mst_json_get_float(const mst_json *object, const char *key, float low, float high, float *result,
                        mst_error *error) {
    mst_json member = mst_json_member(object, key);
    return mst_json_to_float(&member, low, high, result, error);
}

bool mst_json_get_text(const mst_json *object, const char *key, const char **result, mst_error *error) {
    mst_json member = mst_json_member(object, key);
    return mst_json_to_text(&member, result, error);
}

bool mst_json_require(const mst_json *object, const char *key, mst_error *error) {
    mst_json member = mst_json_member(object, key);
    return !mst_json_is_absent(&member) || mst_json_fail(object, error, "needs \"%s\"", key);
}

bool mst_json_check_format(const mst_json *root, int newest, mst_error *error) {
    int format = 1;
    if (!mst_json_get_int(root, "format", 1, INT_MAX, &format, error)) {
        return false;
    }
    return format <= newest ||
           mst_json_fail(root, error, "has format %d, and this Muster reads up to %d; update Muster", format, newest);
}

void mst_json_warn_unknown(const mst_json *object, const char *const *known, mst_log log) {
    const char *key;
    json_t *value;
    json_object_foreach(object->value, key, value) {
        bool is_known = mst_json_is_comment_key(key);
        for (int i = 0; known[i] && !is_known; i++) {
            is_known = strcmp(known[i], key) == 0;
        }
        if (is_known) {
            continue;
        }
        mst_suggestion suggestion = {.typed = key};
        for (int i = 0; known[i]; i++) {
            mst_suggestion_offer(&suggestion, known[i]);
        }
        mst_error warning;
        mst_json_error(object, &warning, "ignoring the unknown key \"%s\"%s", key,
                       mst_suggestion_hint(&suggestion).text);
        mst_log_warning(log, "%s", warning.message);
    }
}
