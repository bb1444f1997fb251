#include "core/ecs/record_json.h"

#include "core/base/text.h"
#include "core/ecs/record_shape.h"

#include <limits.h>
#include <string.h>

static mst_symbol *key_of(const mst_schema *item, const void *record) {
    return mst_field_in(&item->fields[0], record);
}

bool mst_check_reference(const mst_record_reader *reader, const char *kind, const char *name, const mst_json *place,
                         mst_error *error) {
    for (int i = 0; kind && name[0] && i < reader->vocabulary_count; i++) {
        const mst_vocabulary *vocabulary = &reader->vocabularies[i];
        if (vocabulary->is_partial || strcmp(vocabulary->kind, kind) != 0) {
            continue;
        }
        if (vocabulary->check) {
            return vocabulary->check(vocabulary->context, name, error) ||
                   mst_json_fail(place, error, "%s", error->message);
        }
        for (int index = 0; index < vocabulary->names.count; index++) {
            if (strcmp(vocabulary->names.items[index], name) == 0) {
                return true;
            }
        }
        mst_suggestion suggestion = {.typed = name};
        for (int index = 0; index < vocabulary->names.count; index++) {
            mst_suggestion_offer(&suggestion, vocabulary->names.items[index]);
        }
        return mst_json_fail(place, error, "there is no %s \"%s\"%s", kind, name,
                             mst_suggestion_hint(&suggestion).text);
    }
    return true;
}

// Whether reading should go on after a step that may have failed.
static bool goes_on(const mst_record_reader *reader, bool succeeded, const mst_error *error) {
    if (!succeeded && reader->problems) {
        mst_problems_add(reader->problems, error);
    }
    return succeeded || reader->problems;
}

static bool read_symbol(const mst_record_reader *reader, const char *text, const mst_json *json, mst_symbol *symbol,
                        mst_error *error) {
    if (strlen(text) > MST_MAX_SYMBOL_LENGTH) {
        return mst_json_fail(json, error, "is over %d bytes long", MST_MAX_SYMBOL_LENGTH);
    }
    *symbol = mst_symbols_intern(reader->symbols, text);
    return true;
}

// One name stands for a list of one.
static bool read_flags(const mst_field *field, uint32_t *flags, const mst_json *json, mst_error *error) {
    uint32_t read = 0;
    for (int i = 0; i < mst_json_count_listed(json); i++) {
        mst_json name = mst_json_listed(json, i);
        int index = -1;
        if (!mst_json_to_choice(&name, field->choices, &index, error)) {
            return false;
        }
        read |= index >= 0 ? 1u << index : 0;
    }
    *flags = read;
    return true;
}

// One number stands for a vector with every part the same.
static bool read_floats(const mst_field *field, float *parts, const mst_json *json, mst_error *error) {
    int count = mst_field_float_count(field);
    if (count > 1 && !json_is_number(json->value)) {
        return mst_json_to_floats(json, count, mst_field_low(field), mst_field_high(field), parts, error);
    }
    if (!mst_json_to_float(json, mst_field_low(field), mst_field_high(field), parts, error)) {
        return false;
    }
    for (int i = 1; i < count; i++) {
        parts[i] = parts[0];
    }
    return true;
}

static bool read_keyed_list(const mst_record_reader *reader, const mst_field *field, mst_list *list,
                            const mst_json *json, mst_error *error) {
    const mst_schema *item = field->item;
    if (!mst_json_expect_object(json, error)) {
        return false;
    }
    mst_schema rest = mst_list_item_contents(field);
    const char *key;
    json_t *value;
    json_object_foreach(json->value, key, value) {
        if (mst_json_is_comment_key(key)) {
            continue;
        }
        mst_json member = mst_json_member(json, key);
        mst_symbol symbol;
        if (!read_symbol(reader, key, &member, &symbol, error) ||
            !goes_on(reader, mst_check_reference(reader, field->refers_to, key, json, error), error)) {
            return false;
        }
        int index = 0;
        while (index < list->count && *key_of(item, mst_list_at(item, list, index)) != symbol) {
            index++;
        }
        if (index == list->count) {
            *key_of(item, mst_list_add(item, list)) = symbol;
        }
        if (json_is_null(value)) {
            mst_list_remove(item, list, index);
            continue;
        }
        bool read = mst_record_from_json(reader, &rest, mst_list_at(item, list, index), &member, error);
        if (!goes_on(reader, read, error)) {
            return false;
        }
    }
    return true;
}

static bool read_list(const mst_record_reader *reader, const mst_field *field, mst_list *list, const mst_json *json,
                      mst_error *error) {
    if (json_array_size(json->value) + json_object_size(json->value) > MST_MAX_JSON_LIST) {
        return mst_json_fail(json, error, "has over %d items", MST_MAX_JSON_LIST);
    }
    if (field->keyed) {
        return read_keyed_list(reader, field, list, json, error);
    }
    if (!mst_json_expect_array(json, error)) {
        return false;
    }
    mst_list_free(field->item, list);
    for (int i = 0; i < (int)json_array_size(json->value); i++) {
        mst_json element = mst_json_element(json, i);
        const char *name = json_string_value(element.value);
        bool read = (!json_is_null(element.value) || mst_json_fail(&element, error, "is null; leave it out")) &&
                    mst_record_from_json(reader, field->item, mst_list_add(field->item, list), &element, error) &&
                    (!name || mst_check_reference(reader, field->refers_to, name, &element, error));
        if (!goes_on(reader, read, error)) {
            return false;
        }
    }
    return true;
}

bool mst_field_from_json(const mst_record_reader *reader, const mst_field *field, void *value, const mst_json *json,
                         mst_error *error) {
    if (mst_json_is_absent(json)) {
        return true;
    }
    const char *text = "";
    switch (field->type) {
    case MST_FIELD_BOOL:
        return mst_json_to_bool(json, value, error);
    case MST_FIELD_INT:
        return mst_json_to_int(json, (int)mst_field_low(field), (int)mst_field_high(field), value, error);
    case MST_FIELD_ENTITY:
        return mst_json_to_int(json, 0, INT_MAX, value, error);
    case MST_FIELD_CHOICE:
        return mst_json_to_choice(json, field->choices, value, error);
    case MST_FIELD_FLAGS:
        return read_flags(field, value, json, error);
    case MST_FIELD_SYMBOL:
        return mst_json_to_text(json, &text, error) &&
               mst_check_reference(reader, field->refers_to, text, json, error) &&
               read_symbol(reader, text, json, value, error);
    case MST_FIELD_LIST:
        return read_list(reader, field, value, json, error);
    default:
        return read_floats(field, value, json, error);
    }
}

const mst_field *mst_schema_bare_field(const mst_schema *schema) {
    return schema->shorthand ? mst_schema_find(schema, schema->shorthand) : mst_schema_sole_field(schema);
}

static void warn_of_unknown_keys(const mst_record_reader *reader, const mst_schema *schema, const mst_json *json) {
    const char **known = MST_NEW_ARRAY(const char *, schema->field_count + 1);
    int count = 0;
    for (int i = 0; i < schema->field_count; i++) {
        if (!schema->fields[i].state) {
            known[count++] = schema->fields[i].name;
        }
    }
    mst_json_warn_unknown(json, known, reader->log);
    mst_free(known);
}

bool mst_record_from_json(const mst_record_reader *reader, const mst_schema *schema, void *record, const mst_json *json,
                          mst_error *error) {
    const mst_field *sole = mst_schema_bare_field(schema);
    if (sole && (sole->keyed ? !json_object_get(json->value, sole->name) : !json_is_object(json->value))) {
        return mst_field_from_json(reader, sole, mst_field_in(sole, record), json, error);
    }
    if (!mst_json_expect_object(json, error)) {
        return false;
    }
    size_t read_count = 0;
    for (int i = 0; i < schema->field_count; i++) {
        const mst_field *field = &schema->fields[i];
        if (field->state || !json_object_get(json->value, field->name)) {
            continue;
        }
        mst_json member = mst_json_member(json, field->name);
        if (!goes_on(reader, mst_field_from_json(reader, field, mst_field_in(field, record), &member, error), error)) {
            return false;
        }
        read_count++;
    }
    if (read_count < json_object_size(json->value)) {
        warn_of_unknown_keys(reader, schema, json);
    }
    return true;
}

json_t *mst_record_to_short_json(const mst_schema *schema, const void *record) {
    const mst_field *sole = mst_schema_sole_field(schema);
    return sole ? mst_field_to_json(sole, mst_field_in(sole, record)) : mst_record_to_json(schema, record);
}

static json_t *list_to_json(const mst_field *field, const mst_list *list) {
    json_t *json = field->keyed ? json_object() : json_array();
    mst_schema rest = mst_list_item_contents(field);
    for (int i = 0; i < list->count; i++) {
        const void *record = mst_list_at(field->item, list, i);
        if (field->keyed) {
            json_object_set_new(json, mst_symbol_text(*key_of(field->item, record)),
                                mst_record_to_short_json(&rest, record));
        } else {
            json_array_append_new(json, mst_record_to_short_json(field->item, record));
        }
    }
    return json;
}

static json_t *flags_to_json(const mst_field *field, uint32_t flags) {
    json_t *names = json_array();
    for (int i = 0; field->choices[i]; i++) {
        if (flags & (1u << i)) {
            json_array_append_new(names, json_string(field->choices[i]));
        }
    }
    return names;
}

static json_t *vector_to_json(const float *parts, int count) {
    json_t *json = json_array();
    for (int i = 0; i < count; i++) {
        json_array_append_new(json, mst_json_from_float(parts[i]));
    }
    return json;
}

json_t *mst_field_to_json(const mst_field *field, const void *value) {
    switch (field->type) {
    case MST_FIELD_BOOL:
        return json_boolean(*(const bool *)value);
    case MST_FIELD_INT:
        return json_integer(*(const int *)value);
    case MST_FIELD_ENTITY:
        return json_integer(*(const mst_entity *)value);
    case MST_FIELD_FLOAT:
        return mst_json_from_float(*(const float *)value);
    case MST_FIELD_CHOICE:
        return json_string(field->choices[*(const int *)value]);
    case MST_FIELD_FLAGS:
        return flags_to_json(field, *(const uint32_t *)value);
    case MST_FIELD_SYMBOL:
        return json_string(mst_symbol_text(*(const mst_symbol *)value));
    case MST_FIELD_LIST:
        return list_to_json(field, value);
    default:
        return vector_to_json(value, mst_field_float_count(field));
    }
}

json_t *mst_record_to_json(const mst_schema *schema, const void *record) {
    json_t *json = json_object();
    for (int i = 0; i < schema->field_count; i++) {
        const mst_field *field = &schema->fields[i];
        if (!field->state) {
            json_object_set_new(json, field->name, mst_field_to_json(field, mst_field_in(field, record)));
        }
    }
    return json;
}
