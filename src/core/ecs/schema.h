// A record is a plain struct, and its schema is one table of its fields. That table drives the record's defaults,
// its JSON form, its place in a snapshot and in the state hash. Whatever is not in the table is a cache.
//
//     static const mst_field health_fields[] = {
//         {MST_FIELD(mst_health, most, FLOAT), .low = 1, .high = 1e6f, .initial = 100},
//         {MST_FIELD(mst_health, left, FLOAT), .state = true},
//     };
//     const mst_schema mst_health_schema = {MST_SCHEMA("health", mst_health, health_fields)};
#pragma once

#include "core/base/array.h"
#include "core/base/maths.h"
#include "core/ecs/symbols.h"

#include <stdint.h>

// Ids count up from 1 and are never reused. Zero is no entity.
typedef uint32_t mst_entity;

typedef enum mst_field_type {
    MST_FIELD_BOOL,   // bool
    MST_FIELD_INT,    // int
    MST_FIELD_FLOAT,  // float
    MST_FIELD_VEC2,   // mst_vec2
    MST_FIELD_VEC3,   // mst_vec3
    MST_FIELD_CHOICE, // int or an enum: an index into `choices`
    MST_FIELD_FLAGS,  // uint32_t: bit i is `choices[i]`; a list of names in JSON
    MST_FIELD_ENTITY, // mst_entity, which may have been destroyed since
    MST_FIELD_SYMBOL, // mst_symbol
    MST_FIELD_LIST,   // an MST_ARRAY of `item` records, which the record owns
} mst_field_type;

typedef struct mst_field {
    const char *name;
    mst_field_type type;
    int offset;

    // Of a number, or of each part of a vector; both zero for any. A snapshot with a value outside is refused,
    // so state that has a range must keep to it.
    float low, high;
    double initial; // of a bool, number, choice or flags, or of each part of a vector

    const char *const *choices; // ends with NULL
    const char *refers_to;      // what a symbol, or the symbols or keys in a list, must name: "type", "resource"
    const struct mst_schema *item;
    bool keyed; // a list whose first item field is a symbol, written in JSON as {"wood": 50} or {"sword": {...}}

    bool cosmetic; // only changes how something looks or sounds, so it is not hashed
    bool state;    // kept by the simulation, so it has no JSON form
} mst_field;

typedef struct mst_schema {
    const char *name;
    int size;
    const mst_field *fields;
    int field_count;
    bool cosmetic;         // as a component, not even its presence is hashed
    bool state;            // as a component, it is kept by the simulation, so no type or level may name it
    const char *shorthand; // the field that a bare value stands for in JSON: "model": "knight"
} mst_schema;

#define MST_FIELD(record, member, kind) .name = #member, .type = MST_FIELD_##kind, .offset = offsetof(record, member)
#define MST_SCHEMA(text, record, table)                                                                                \
    .name = (text), .size = sizeof(record), .fields = (table), .field_count = MST_COUNT_OF(table)

// Any list field, seen without its type. It may alias the typed array that it stands for.
typedef struct __attribute__((may_alias)) mst_list {
    void *items;
    int count;
    int capacity;
} mst_list;

// Item schemas for lists of bare values, which JSON writes as [1, 2] rather than as objects.
extern const mst_schema mst_int_schema;
extern const mst_schema mst_vec2_schema;
extern const mst_schema mst_entity_schema;
extern const mst_schema mst_symbol_schema;

typedef MST_ARRAY(mst_entity) mst_entity_list;
typedef MST_ARRAY(mst_symbol) mst_symbol_list;

const mst_field *mst_schema_find(const mst_schema *schema, const char *name);

static inline void *mst_field_in(const mst_field *field, const void *record) {
    return (char *)record + field->offset;
}

// How many bytes the field takes in its record.
int mst_field_size(const mst_field *field);

// How many floats a float or vector field has; otherwise 0.
int mst_field_float_count(const mst_field *field);

// The field's range, with "any" widened to what its type holds.
float mst_field_low(const mst_field *field);
float mst_field_high(const mst_field *field);

// Whether the value at `value` is finite and in range. A list's items are not looked at.
bool mst_field_accepts(const mst_field *field, const void *value);

// These take records. Copying frees what `to` had in the field.
bool mst_field_equal(const mst_field *field, const void *a, const void *b);
void mst_field_copy(const mst_field *field, void *to, const void *from);

// `record` and `to` hold nothing yet. Free a record before its memory, since its lists are its own.
void mst_record_init(const mst_schema *schema, void *record);
void mst_record_copy(const mst_schema *schema, void *to, const void *from);
void mst_record_free(const mst_schema *schema, void *record);

static inline void *mst_list_at(const mst_schema *item, const mst_list *list, int index) {
    return (char *)list->items + (size_t)index * (size_t)item->size;
}

// Appends an item with its defaults, and returns it.
void *mst_list_add(const mst_schema *item, mst_list *list);

// Keeps the order of the rest.
void mst_list_remove(const mst_schema *item, mst_list *list, int index);
void mst_list_free(const mst_schema *item, mst_list *list);
