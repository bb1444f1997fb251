#include "world/scene/declared.h"

#include "core/base/text.h"
#include "core/ecs/record_json.h"
#include "world/scene/reserved.h"

#include <string.h>

enum { MOST_FIELDS = 128, MOST_CHOICES = 1024, MOST_FLAGS = 32, MOST_NESTED_LISTS = 4, LONGEST_NAME = 63 };

// In the order of mst_field_type. A map is a keyed list.
static const char *const type_names[] = {"bool",  "int",    "float", "vec2", "vec3", "choice",
                                         "flags", "entity", "text",  "list", "map",  NULL};
enum { MAP_TYPE = MST_FIELD_LIST + 1 };

typedef struct declaring {
    mst_arena *arena;
    mst_problems *problems;
    int depth; // of lists within lists
} declaring;

// A table in the making.
typedef struct layout {
    mst_schema *schema;
    mst_field *fields;
} layout;

static layout begin_layout(mst_arena *arena, const char *name, int most_fields) {
    layout made = {MST_ARENA_ARRAY(arena, mst_schema, 1), MST_ARENA_ARRAY(arena, mst_field, most_fields)};
    *made.schema = (mst_schema){.name = mst_arena_text(arena, name), .size = sizeof(void *), .fields = made.fields};
    return made;
}

// Each field starts where a pointer could, which suits every type.
static void append_field(layout *record, mst_field field) {
    const int alignment = sizeof(void *);
    field.offset = record->schema->field_count > 0 ? record->schema->size : 0;
    record->schema->size = field.offset + (mst_field_size(&field) + alignment - 1) / alignment * alignment;
    record->fields[record->schema->field_count++] = field;
}

// A script must be able to write it after a dot.
static bool check_name(const mst_json *json, const char *name, mst_error *error) {
    size_t length = strspn(name, "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ_0123456789");
    bool is_valid = length > 0 && length <= LONGEST_NAME && !name[length] && !(name[0] >= '0' && name[0] <= '9');
    return is_valid ||
           mst_json_fail(json, error, "a name must be a letter, then up to %d letters, digits and underscores",
                         LONGEST_NAME - 1);
}

static bool read_choices(mst_arena *arena, const mst_json *json, mst_field *field, mst_error *error) {
    mst_json names = mst_json_member(json, "choices");
    int count = (int)json_array_size(names.value);
    int most = field->type == MST_FIELD_FLAGS ? MOST_FLAGS : MOST_CHOICES;
    if (count < 1 || count > most) {
        return mst_json_fail(json, error, "needs \"choices\", a list of 1 to %d names", most);
    }
    const char **choices = MST_ARENA_ARRAY(arena, const char *, count + 1);
    for (int i = 0; i < count; i++) {
        mst_json name = mst_json_element(&names, i);
        const char *text = json_string_value(name.value);
        if (!text || !text[0] || mst_text_find_choice(choices, text) >= 0) {
            return mst_json_fail(&name, error, "should be a name in quotes, unlike the others");
        }
        choices[i] = mst_arena_text(arena, text);
    }
    field->choices = choices;
    return true;
}

static bool read_range(const mst_json *json, mst_field *field, mst_error *error) {
    float widest = mst_field_high(field);
    float low = -widest;
    float high = widest;
    if (!mst_json_get_float(json, "min", -widest, widest, &low, error) ||
        !mst_json_get_float(json, "max", -widest, widest, &high, error)) {
        return false;
    }
    field->low = low;
    field->high = high;
    field->initial = mst_clampf(0.0f, low, high);
    if (field->type == MST_FIELD_INT && (floorf(low) != low || floorf(high) != high)) {
        return mst_json_fail(json, error, "the \"min\" and \"max\" of an int should be whole numbers");
    }
    return low < high || mst_json_fail(json, error, "\"min\" should be less than \"max\"");
}

// A field table holds one number as the default, so that is all that a declaration may give.
static bool read_default(const mst_json *json, mst_field *field, mst_error *error) {
    mst_json given = mst_json_member(json, "default");
    if (mst_json_is_absent(&given)) {
        return true;
    }
    bool is_vector = mst_field_float_count(field) > 1;
    if (field->type >= MST_FIELD_ENTITY || (is_vector && !json_is_number(given.value))) {
        return mst_json_fail(&given, error, "%s; give the value in a type, which others can extend",
                             is_vector ? "should be one number, for every part" : "this kind of field starts empty");
    }
    union {
        bool flag;
        int whole;
        uint32_t bits;
        mst_vec3 vector;
    } value = {0};
    if (!mst_field_from_json(&(mst_record_reader){0}, field, &value, &given, error)) {
        return false;
    }
    if (mst_field_float_count(field) > 0) {
        field->initial = value.vector.x;
    } else if (field->type == MST_FIELD_BOOL) {
        field->initial = value.flag;
    } else {
        field->initial = field->type == MST_FIELD_FLAGS ? (double)value.bits : (double)value.whole;
    }
    return true;
}

static bool read_field(declaring *declared, const mst_json *json, const char *name, mst_field *field, mst_error *error);
static void read_fields(declaring *declared, const mst_json *json, layout *record);

static bool read_item(declaring *declared, const mst_json *json, mst_field *list, mst_error *error) {
    mst_json value = mst_json_member(json, "of");
    mst_json fields = mst_json_member(json, "fields");
    if (mst_json_is_absent(&value) == (json_object_size(fields.value) == 0)) {
        return mst_json_fail(json, error, "needs either \"of\", the type of each item, or \"fields\", those of each");
    }
    if (declared->depth == MOST_NESTED_LISTS) {
        return mst_json_fail(json, error, "lists may be at most %d deep", MOST_NESTED_LISTS);
    }
    layout item = begin_layout(declared->arena, list->name, (int)json_object_size(fields.value) + 2);
    list->item = item.schema;
    if (list->keyed) {
        append_field(&item, (mst_field){.name = "$key", .type = MST_FIELD_SYMBOL});
    }
    declaring inside = {declared->arena, declared->problems, declared->depth + 1};
    if (mst_json_is_absent(&value)) {
        read_fields(&inside, &fields, &item);
        return true;
    }
    mst_field field;
    if (!read_field(&inside, &value, "value", &field, error)) {
        return false;
    }
    append_field(&item, field);
    return true;
}

static bool read_details(declaring *declared, const mst_json *json, mst_field *field, mst_error *error) {
    const char *refers_to = NULL;
    if (!mst_json_get_bool(json, "cosmetic", &field->cosmetic, error) ||
        !mst_json_get_bool(json, "state", &field->state, error) ||
        !mst_json_get_text(json, "refers_to", &refers_to, error)) {
        return false;
    }
    if (field->state && declared->depth > 0) {
        return mst_json_fail(json, error, "\"state\" goes on the whole list, not on its items");
    }
    field->refers_to = refers_to ? mst_arena_text(declared->arena, refers_to) : NULL;
    if (field->type == MST_FIELD_LIST) {
        return read_item(declared, json, field, error);
    }
    if (field->type == MST_FIELD_CHOICE || field->type == MST_FIELD_FLAGS) {
        return read_choices(declared->arena, json, field, error);
    }
    bool is_numeric = field->type == MST_FIELD_INT || mst_field_float_count(field) > 0;
    return !is_numeric || read_range(json, field, error);
}

// `json` is the name of a type, or an object with one.
static bool read_field(declaring *declared, const mst_json *json, const char *name, mst_field *field,
                       mst_error *error) {
    static const char *const keys[] = {"type",   "default",   "min",      "max",   "choices", "of",
                                       "fields", "refers_to", "cosmetic", "state", NULL};
    mst_json type_name = json_is_object(json->value) ? mst_json_member(json, "type") : *json;
    mst_json_warn_unknown(json, keys, declared->problems->log);
    if (!json_is_string(type_name.value)) {
        return mst_json_fail(json, error, "needs a type, as in \"int\" or {\"type\": \"int\", \"default\": 5}");
    }
    int type = 0;
    if (!mst_json_to_choice(&type_name, type_names, &type, error)) {
        return false;
    }
    *field = (mst_field){.name = mst_arena_text(declared->arena, name),
                         .type = (mst_field_type)mst_min(type, MST_FIELD_LIST),
                         .keyed = type == MAP_TYPE};
    return read_details(declared, json, field, error) && read_default(json, field, error);
}

static void read_fields(declaring *declared, const mst_json *json, layout *record) {
    mst_error error;
    if (json_object_size(json->value) > MOST_FIELDS) {
        mst_json_error(json, &error, "has over %d fields", MOST_FIELDS);
        mst_problems_add(declared->problems, &error);
        return;
    }
    const char *name;
    json_t *value;
    json_object_foreach(json->value, name, value) {
        mst_json member = mst_json_member(json, name);
        mst_field field;
        if (mst_json_is_comment_key(name)) {
            continue;
        }
        bool read = check_name(&member, name, &error) && read_field(declared, &member, name, &field, &error);
        if (mst_problems_check(declared->problems, read, &error)) {
            append_field(record, field);
        }
    }
}

static bool declare_component(declaring *declared, mst_ecs *ecs, const mst_json *json, const char *name,
                              mst_error *error) {
    if (!check_name(json, name, error) || !mst_json_expect_object(json, error)) {
        return false;
    }
    if (!mst_name_is_unreserved(name, error)) {
        return mst_json_fail(json, error, "%s", error->message);
    }
    if (mst_ecs_find_pool(ecs, name)) {
        return mst_json_fail(json, error, "the engine has a component of that name; choose another");
    }
    layout record = begin_layout(declared->arena, name, (int)json_object_size(json->value));
    read_fields(declared, json, &record);
    return mst_ecs_register(ecs, record.schema) ||
           mst_json_fail(json, error, "there may be at most %d components, with the engine's", MST_MAX_COMPONENTS);
}

void mst_declare_components(mst_ecs *ecs, mst_arena *arena, const mst_json *components, mst_problems *problems) {
    declaring declared = {.arena = arena, .problems = problems};
    mst_error error;
    mst_problems_check(problems, mst_json_expect_object(components, &error), &error);
    const char *name;
    json_t *value;
    json_object_foreach(components->value, name, value) {
        mst_json member = mst_json_member(components, name);
        if (!mst_json_is_comment_key(name)) {
            mst_problems_check(problems, declare_component(&declared, ecs, &member, name, &error), &error);
        }
    }
}
