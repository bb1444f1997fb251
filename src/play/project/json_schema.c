#include "play/project/json_schema.h"

#include "core/ecs/record_shape.h"
#include "world/match/match.h"
#include "world/sim/economy.h"
#include "world/sim/players.h"
#include "world/sim/vision.h"

#include <string.h>

static const char reference_prefix[] = "#/definitions/";

static json_t *describe_record(const mst_schema *schema);

// Null is allowed throughout: it leaves a key as it was, or removes a component or a named item.
static json_t *of_type(const char *type) {
    return json_pack("{s[ss]}", "type", type, "null");
}

static json_t *either(json_t *first, json_t *second) {
    return json_pack("{s[oo]}", "anyOf", first, second);
}

static json_t *describe_number(const mst_field *field) {
    json_t *number = of_type(field->type == MST_FIELD_INT ? "integer" : "number");
    if (field->low != 0.0f || field->high != 0.0f) {
        json_object_set_new(number, "minimum", mst_json_from_float(field->low));
        json_object_set_new(number, "maximum", mst_json_from_float(field->high));
    }
    return number;
}

static json_t *describe_vector(const mst_field *field) {
    int count = mst_field_float_count(field);
    return either(json_pack("{ss so si si}", "type", "array", "items", describe_number(field), "minItems", count,
                            "maxItems", count),
                  describe_number(field));
}

static json_t *describe_choice(const mst_field *field) {
    json_t *names = json_array();
    for (int i = 0; field->choices[i]; i++) {
        json_array_append_new(names, json_string(field->choices[i]));
    }
    json_array_append_new(names, json_null());
    return json_pack("{so}", "enum", names);
}

static json_t *describe_list(const mst_field *field) {
    json_t *list = of_type(field->keyed ? "object" : "array");
    if (field->keyed) {
        mst_schema rest = mst_list_item_contents(field);
        json_object_set_new(list, "additionalProperties", describe_record(&rest));
    } else {
        json_t *item = describe_record(field->item);
        json_object_set_new(item, "not", json_pack("{ss}", "type", "null"));
        json_object_set_new(list, "items", item);
    }
    return list;
}

static json_t *describe_value(const mst_field *field) {
    switch (field->type) {
    case MST_FIELD_BOOL:
        return of_type("boolean");
    case MST_FIELD_INT:
    case MST_FIELD_FLOAT:
        return describe_number(field);
    case MST_FIELD_ENTITY:
        return json_pack("{s[ss] si}", "type", "integer", "null", "minimum", 0);
    case MST_FIELD_CHOICE:
        return describe_choice(field);
    case MST_FIELD_FLAGS:
        return either(json_pack("{ss so}", "type", "array", "items", describe_choice(field)), describe_choice(field));
    case MST_FIELD_SYMBOL:
        return of_type("string");
    case MST_FIELD_LIST:
        return describe_list(field);
    default:
        return describe_vector(field);
    }
}

// `defaults` is a record that has them.
static json_t *describe_field(const mst_field *field, const void *defaults) {
    json_t *value = describe_value(field);
    json_object_set_new(value, "default", mst_field_to_json(field, mst_field_in(field, defaults)));
    if (field->refers_to) {
        json_object_set_new(value, "description", json_sprintf("By name: %s.", field->refers_to));
    } else if (field->low != 0.0f || field->high != 0.0f) {
        json_object_set_new(value, "description",
                            json_sprintf("From %g to %g.", (double)field->low, (double)field->high));
    }
    return value;
}

// Adds each field, under `prefix` and its name.
static void add_fields(json_t *object, const char *prefix, const mst_schema *schema) {
    void *defaults = mst_allocate(1, (size_t)schema->size);
    mst_record_init(schema, defaults);
    for (int i = 0; i < schema->field_count; i++) {
        const mst_field *field = &schema->fields[i];
        if (!field->state) {
            json_object_set_new(object, mst_path_format("%s%s", prefix, field->name).text,
                                describe_field(field, defaults));
        }
    }
    mst_record_free(schema, defaults);
    mst_free(defaults);
}

static json_t *describe_record(const mst_schema *schema) {
    json_t *record = of_type("object");
    json_t *properties = json_object();
    add_fields(properties, "", schema);
    json_object_set_new(record, "properties", properties);
    const mst_field *bare = mst_schema_bare_field(schema);
    return bare ? either(record, describe_value(bare)) : record;
}

// Gives the outline's objects their components, and has each object refuse other keys than its own and the author's.
static void complete(json_t *schema, json_t *components) {
    static const char *const holders[] = {"additionalProperties", "items"};
    static const char *const collections[] = {"properties", "anyOf"};
    for (int i = 0; i < MST_COUNT_OF(holders); i++) {
        json_t *inner = json_object_get(schema, holders[i]);
        if (json_is_object(inner)) {
            complete(inner, components);
        }
    }
    for (int i = 0; i < MST_COUNT_OF(collections); i++) {
        json_t *collection = json_object_get(schema, collections[i]);
        const char *key;
        size_t index;
        json_t *inner;
        json_object_foreach(collection, key, inner) {
            complete(inner, components);
        }
        json_array_foreach(collection, index, inner) {
            complete(inner, components);
        }
    }
    json_t *properties = json_object_get(schema, "properties");
    if (json_object_del(schema, "with_components") == 0) {
        json_object_update_missing(properties, components);
    }
    if (properties && !json_object_get(schema, "additionalProperties")) {
        json_object_set_new(schema, "additionalProperties", json_false());
    }
    if (json_object_get(schema, "additionalProperties")) {
        json_object_set_new(schema, "patternProperties", json_pack("{sb}", "^[$_]", true));
    }
}

// Returns a reference to each that it adds, by the component's name.
static json_t *define_components(json_t *definitions, const mst_game *game, mst_problems *problems) {
    mst_level *level = mst_level_create(NULL);
    mst_sim *sim = mst_sim_create(&(mst_sim_def){.game = game, .level = level});
    mst_match_install_systems(sim, (mst_extension){0}, problems);
    json_t *references = json_object();
    for (int i = 0; i < sim->ecs->pool_count; i++) {
        const mst_schema *schema = sim->ecs->pools[i].schema;
        if (!schema->state) {
            mst_path name = mst_path_format("component.%s", schema->name);
            json_object_set_new(definitions, name.text, describe_record(schema));
            json_object_set_new(references, schema->name, json_pack("{ss+}", "$ref", reference_prefix, name.text));
        }
    }
    mst_sim_destroy(sim);
    mst_level_destroy(level);
    return references;
}

json_t *mst_json_schema_definitions(const mst_game *game, mst_log log, mst_error *error) {
    json_t *definitions = mst_json_load(mst_path_of_data("data/schemas/outline.json").text, error);
    if (!definitions) {
        return NULL;
    }
    mst_problems problems = {.log = log};
    json_t *components = define_components(definitions, game, &problems);
    add_fields(definitions, "player.", &mst_player_schema);
    json_object_set_new(definitions, "fog", describe_record(&mst_fog_schema));
    mst_field resources = {.type = MST_FIELD_LIST, .item = &mst_resource_kind_schema, .keyed = true};
    json_object_set_new(definitions, "resources", describe_list(&resources));
    const char *name;
    json_t *definition;
    json_object_foreach(definitions, name, definition) {
        complete(definition, components);
    }
    json_decref(components);
    if (!mst_problems_none(&problems, error)) {
        json_decref(definitions);
        return NULL;
    }
    return definitions;
}

static void gather_references(json_t *value, json_t *definitions, json_t *used) {
    const char *reference = json_string_value(json_object_get(value, "$ref"));
    const char *key = reference ? strrchr(reference, '/') : NULL;
    json_t *inner = key ? json_object_get(definitions, key + 1) : NULL;
    if (inner && !json_object_get(used, key + 1)) {
        json_object_set(used, key + 1, inner);
        gather_references(inner, definitions, used);
    }
    size_t index;
    json_object_foreach(value, key, inner) {
        gather_references(inner, definitions, used);
    }
    json_array_foreach(value, index, inner) {
        gather_references(inner, definitions, used);
    }
}

json_t *mst_json_schema_of_file(json_t *definitions, const char *kind) {
    json_t *schema = json_pack("{ss ss}", "$schema", "http://json-schema.org/draft-07/schema#", "$comment",
                               "Written by muster annotate, which replaces it.");
    json_t *used = json_object();
    json_object_update(schema, json_object_get(definitions, kind));
    gather_references(schema, definitions, used);
    json_object_set_new(schema, "definitions", used);
    return schema;
}
