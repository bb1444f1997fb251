#include "core/ecs/schema.h"

#include <float.h>
#include <string.h>

static const mst_field int_value[] = {{.name = "value", .type = MST_FIELD_INT}};
static const mst_field vec2_value[] = {{.name = "value", .type = MST_FIELD_VEC2}};
static const mst_field entity_value[] = {{.name = "value", .type = MST_FIELD_ENTITY}};
static const mst_field symbol_value[] = {{.name = "value", .type = MST_FIELD_SYMBOL}};

const mst_schema mst_int_schema = {MST_SCHEMA("int", int, int_value)};
const mst_schema mst_vec2_schema = {MST_SCHEMA("vec2", mst_vec2, vec2_value)};
const mst_schema mst_entity_schema = {MST_SCHEMA("entity", mst_entity, entity_value)};
const mst_schema mst_symbol_schema = {MST_SCHEMA("symbol", mst_symbol, symbol_value)};

const mst_field *mst_schema_find(const mst_schema *schema, const char *name) {
    for (int i = 0; i < schema->field_count; i++) {
        if (strcmp(schema->fields[i].name, name) == 0) {
            return &schema->fields[i];
        }
    }
    return NULL;
}

int mst_field_size(const mst_field *field) {
    static const int sizes[] = {
        [MST_FIELD_BOOL] = sizeof(bool),         [MST_FIELD_INT] = sizeof(int),
        [MST_FIELD_FLOAT] = sizeof(float),       [MST_FIELD_VEC2] = sizeof(mst_vec2),
        [MST_FIELD_VEC3] = sizeof(mst_vec3),     [MST_FIELD_CHOICE] = sizeof(int),
        [MST_FIELD_FLAGS] = sizeof(uint32_t),    [MST_FIELD_ENTITY] = sizeof(mst_entity),
        [MST_FIELD_SYMBOL] = sizeof(mst_symbol), [MST_FIELD_LIST] = sizeof(mst_list),
    };
    return sizes[field->type];
}

int mst_field_float_count(const mst_field *field) {
    bool has_floats = field->type == MST_FIELD_FLOAT || field->type == MST_FIELD_VEC2 || field->type == MST_FIELD_VEC3;
    return has_floats ? mst_field_size(field) / (int)sizeof(float) : 0;
}

static bool has_range(const mst_field *field) {
    return field->low < field->high;
}

static float widest_value(const mst_field *field) {
    const float largest_float_in_an_int = 2147483520.0f;
    return field->type == MST_FIELD_INT ? largest_float_in_an_int : FLT_MAX;
}

float mst_field_low(const mst_field *field) {
    return has_range(field) ? field->low : -widest_value(field);
}

float mst_field_high(const mst_field *field) {
    return has_range(field) ? field->high : widest_value(field);
}

static int choice_count(const mst_field *field) {
    int count = 0;
    while (field->choices[count]) {
        count++;
    }
    return count;
}

bool mst_field_accepts(const mst_field *field, const void *value) {
    switch (field->type) {
    case MST_FIELD_BOOL:
        return *(const uint8_t *)value <= 1;
    case MST_FIELD_INT:
        return !has_range(field) ||
               (*(const int *)value >= (double)field->low && *(const int *)value <= (double)field->high);
    case MST_FIELD_CHOICE:
        return *(const uint32_t *)value < (uint32_t)choice_count(field);
    case MST_FIELD_FLAGS:
        return !field->choices || (uint64_t) * (const uint32_t *)value >> choice_count(field) == 0;
    default:
        for (int i = 0; i < mst_field_float_count(field); i++) {
            float part = ((const float *)value)[i];
            if (!(part >= mst_field_low(field) && part <= mst_field_high(field))) {
                return false;
            }
        }
        return true;
    }
}

void mst_record_init(const mst_schema *schema, void *record) {
    memset(record, 0, (size_t)schema->size);
    for (int i = 0; i < schema->field_count; i++) {
        const mst_field *field = &schema->fields[i];
        void *value = mst_field_in(field, record);
        if (field->initial == 0.0) {
            continue;
        }
        if (field->type == MST_FIELD_BOOL) {
            *(bool *)value = true;
        } else if (field->type == MST_FIELD_INT || field->type == MST_FIELD_CHOICE) {
            *(int *)value = (int)field->initial;
        } else if (field->type == MST_FIELD_FLAGS) {
            *(uint32_t *)value = (uint32_t)field->initial;
        }
        for (int part = 0; part < mst_field_float_count(field); part++) {
            ((float *)value)[part] = (float)field->initial;
        }
    }
}

static void copy_list(const mst_schema *item, mst_list *copy, const mst_list *source) {
    *copy = (mst_list){.count = source->count, .capacity = source->count};
    copy->items = source->count > 0 ? mst_allocate((size_t)source->count, (size_t)item->size) : NULL;
    for (int index = 0; index < source->count; index++) {
        mst_record_copy(item, mst_list_at(item, copy, index), mst_list_at(item, source, index));
    }
}

bool mst_field_equal(const mst_field *field, const void *a, const void *b) {
    if (field->type != MST_FIELD_LIST) {
        return memcmp(mst_field_in(field, a), mst_field_in(field, b), (size_t)mst_field_size(field)) == 0;
    }
    const mst_schema *item = field->item;
    const mst_list *first = mst_field_in(field, a);
    const mst_list *second = mst_field_in(field, b);
    bool equal = first->count == second->count;
    for (int index = 0; equal && index < first->count; index++) {
        for (int i = 0; equal && i < item->field_count; i++) {
            equal =
                mst_field_equal(&item->fields[i], mst_list_at(item, first, index), mst_list_at(item, second, index));
        }
    }
    return equal;
}

void mst_field_copy(const mst_field *field, void *to, const void *from) {
    if (field->type == MST_FIELD_LIST) {
        mst_list_free(field->item, mst_field_in(field, to));
        copy_list(field->item, mst_field_in(field, to), mst_field_in(field, from));
    } else {
        memcpy(mst_field_in(field, to), mst_field_in(field, from), (size_t)mst_field_size(field));
    }
}

void mst_record_copy(const mst_schema *schema, void *to, const void *from) {
    memcpy(to, from, (size_t)schema->size);
    for (int i = 0; i < schema->field_count; i++) {
        const mst_field *field = &schema->fields[i];
        if (field->type == MST_FIELD_LIST) {
            copy_list(field->item, mst_field_in(field, to), mst_field_in(field, from));
        }
    }
}

void mst_record_free(const mst_schema *schema, void *record) {
    for (int i = 0; i < schema->field_count; i++) {
        if (schema->fields[i].type == MST_FIELD_LIST) {
            mst_list_free(schema->fields[i].item, mst_field_in(&schema->fields[i], record));
        }
    }
}

void *mst_list_add(const mst_schema *item, mst_list *list) {
    if (list->count == list->capacity) {
        // Most lists hold an item or two and there is one for each unit, so they start small.
        list->capacity = 2 * list->capacity + 1;
        list->items = mst_reallocate(list->items, (size_t)list->capacity, (size_t)item->size);
    }
    void *added = mst_list_at(item, list, list->count++);
    mst_record_init(item, added);
    return added;
}

void mst_list_remove(const mst_schema *item, mst_list *list, int index) {
    mst_record_free(item, mst_list_at(item, list, index));
    list->count--;
    memmove(mst_list_at(item, list, index), mst_list_at(item, list, index + 1),
            (size_t)(list->count - index) * (size_t)item->size);
}

void mst_list_free(const mst_schema *item, mst_list *list) {
    for (int index = 0; index < list->count; index++) {
        mst_record_free(item, mst_list_at(item, list, index));
    }
    mst_array_free(list);
}
