#include "editor/tools/terrain_edits.h"

#include "world/scene/bases.h"

#include <math.h>

static const float flat_share_of_range = 0.125f;

void mst_terrain_make_flat(mst_document *document, const mst_map_def *def) {
    mst_map *map = mst_map_create(def);
    float height = mst_map_describe(map)->height_range * flat_share_of_range;
    mst_map_fill(map, MST_LAYER_HEIGHT, mst_map_cells(map), mst_map_sample_of_height(map, height));
    mst_document_set_terrain(document, map);
    mst_document_name_step(document, "New terrain");
}

bool mst_terrain_generate(mst_document *document, const mst_battlefield_def *def, bool with_entities,
                          mst_error *error) {
    mst_level *level = mst_level_generate(mst_document_game(document), def, error);
    if (!level) {
        return false;
    }
    mst_document_set_terrain(document, mst_map_share(level->terrain));
    if (with_entities) {
        for (int slot = 0; slot < mst_document_slot_count(document); slot++) {
            mst_document_remove_entity(document, mst_document_slot(document, slot));
        }
        size_t index;
        json_t *entity;
        json_array_foreach(json_object_get(level->root.value, "entities"), index, entity) {
            mst_document_add_entity(document, json_incref(entity));
        }
        mst_document_set(document, MST_DOCUMENT_LEVEL, MST_KEYS("players"),
                         json_incref(json_object_get(level->root.value, "players")));
    }
    mst_document_name_step(document, "Generate");
    mst_level_destroy(level);
    return true;
}

void mst_terrain_redefine(mst_document *document, const mst_map_def *def) {
    const mst_map *old = mst_document_terrain(document);
    mst_map *map = mst_map_create(def);
    mst_cell_rect cells = mst_map_cells(map);
    uint16_t *values = MST_NEW_ARRAY(uint16_t, cells.x1 * cells.z1);
    for (mst_layer layer = 0; layer < MST_LAYER_COUNT; layer++) {
        if (!mst_map_is_blank(old, layer, mst_map_cells(old))) {
            mst_map_read(old, layer, cells, values);
            mst_map_write(map, layer, cells, values);
        }
    }
    mst_free(values);
    mst_document_set_terrain(document, map);
    mst_document_name_step(document, "Change the terrain");
}

typedef struct reflection {
    mst_mirror *mirror;
    mst_symmetry symmetry;
    int image;
} reflection;

static mst_vec2 reflect(const reflection *self, mst_vec2 point) {
    mst_vec2 images[MST_MAX_IMAGES];
    mst_symmetry_images(self->symmetry, mst_map_extent(self->mirror->terrain), point, images);
    return images[self->image];
}

// To the millimetre, so that the file stays tidy.
static json_t *tidy(float value) {
    return mst_json_from_float(roundf(value * 1000.0f) / 1000.0f);
}

static json_t *json_of_point(mst_vec2 point) {
    return json_pack("[oo]", tidy(point.x), tidy(point.z));
}

// Its parent, if it has one, is a group, which it leaves.
static void reflect_place(const reflection *self, const mst_mirrored *entity, json_t *copy) {
    mst_vec2 was = mst_vec3_on_ground(entity->world.position);
    mst_vec2 place = reflect(self, was);
    mst_vec2 ahead =
        mst_vec2_subtract(reflect(self, mst_vec2_add(was, mst_yaw_direction(entity->world.rotation.y))), place);
    json_object_del(copy, "parent");
    json_object_set_new(copy, "yaw",
                        mst_json_from_float(roundf(mst_atan2(ahead.x, ahead.z) * 1800.0f / MST_PI) / 10.0f));
    if (entity->stands) {
        json_object_set_new(copy, "at", json_of_point(place));
        return;
    }
    json_t *transform = json_object();
    json_object_update(transform, json_object_get(copy, "transform"));
    json_object_set_new(transform, "position",
                        json_pack("[ooo]", tidy(place.x), tidy(entity->world.position.y), tidy(place.z)));
    json_object_set_new(copy, "transform", transform);
}

static const void *component_of(const reflection *self, const mst_mirrored *entity, const mst_schema *schema) {
    return mst_mirrored_get(entity, mst_ecs_register(self->mirror->sim->ecs, schema));
}

static json_t *next_player(const reflection *self, int player) {
    return json_integer((player - 1 + self->image) % MST_MAX_PLAYERS + 1);
}

static void copy_across(const reflection *self, mst_entity id, mst_entity new_parent) {
    const mst_mirrored *entity = mst_mirror_find(self->mirror, id);
    if (!entity->is_group || new_parent) {
        json_t *copy = json_deep_copy(mst_document_entity(self->mirror->document, id));
        if (new_parent) {
            json_object_set_new(copy, "parent", json_integer(new_parent));
        } else {
            reflect_place(self, entity, copy);
        }
        if (entity->owner != MST_NEUTRAL) {
            json_object_set_new(copy, "owner", next_player(self, entity->owner));
        }
        const mst_start *start = component_of(self, entity, &mst_start_schema);
        if (start) {
            json_object_set_new(copy, "start", next_player(self, start->player));
        }
        const mst_waypoints *path = component_of(self, entity, &mst_waypoints_schema);
        if (path) {
            json_t *points = json_array();
            for (int i = 0; i < path->points.count; i++) {
                json_array_append_new(points, json_of_point(reflect(self, path->points.items[i])));
            }
            json_object_set_new(copy, "path", points);
        }
        new_parent = mst_document_add_entity(self->mirror->document, copy);
    }
    for (int i = 0; i < entity->children.count; i++) {
        copy_across(self, entity->children.items[i], new_parent);
    }
}

static bool is_under_another(const mst_mirror *mirror, const mst_entity_list *entities, mst_entity id) {
    mst_entity parent = mst_mirror_find(mirror, id)->parent;
    return parent && (mst_entities_have(entities, parent) || is_under_another(mirror, entities, parent));
}

void mst_terrain_mirror_entities(mst_mirror *mirror, const mst_entity_list *entities, mst_symmetry symmetry) {
    mst_vec2 images[MST_MAX_IMAGES];
    int count = mst_symmetry_images(symmetry, (mst_vec2){0}, (mst_vec2){0}, images);
    for (int image = 1; image < count; image++) {
        for (int i = 0; i < entities->count; i++) {
            if (!is_under_another(mirror, entities, entities->items[i])) {
                copy_across(&(reflection){mirror, symmetry, image}, entities->items[i], 0);
            }
        }
    }
    mst_document_name_step(mirror->document, "Mirror entities");
}
