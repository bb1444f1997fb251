#include "world/scene/level.h"

#include "core/base/decimal.h"
#include "core/base/file.h"
#include "core/base/inside.h"
#include "core/base/os.h"
#include "core/base/sort.h"

mst_level *mst_level_create(mst_map *terrain) {
    mst_level *level = MST_NEW(mst_level);
    level->file = mst_path_format("%s", MST_LEVEL_FILE);
    level->root = mst_json_root(json_pack("{si}", "format", MST_LEVEL_FORMAT), level->file.text);
    level->terrain = terrain;
    return level;
}

void mst_level_destroy(mst_level *level) {
    if (level) {
        json_decref(level->root.value);
        mst_map_destroy(level->terrain);
        mst_free(level);
    }
}

// Entities written by hand need no ids. Each gets the next free one, and keeps it from then on.
static void assign_ids(const mst_json *entities, mst_problems *problems) {
    int count = (int)json_array_size(entities->value);
    int last_id = 0;
    for (int i = 0; i < count; i++) {
        mst_json entity = mst_json_element(entities, i);
        mst_error error;
        int id = 0;
        bool is_valid =
            (json_is_object(entity.value) || mst_json_fail(&entity, &error, "should be an object, { ... }")) &&
            mst_json_get_int(&entity, "id", 1, MST_LEVEL_MAX_ID, &id, &error);
        if (!mst_problems_check(problems, is_valid, &error)) {
            json_object_del(entity.value, "id");
        }
        last_id = mst_max(last_id, id);
    }
    for (int i = 0; i < count; i++) {
        json_t *entity = json_array_get(entities->value, (size_t)i);
        if (!json_is_number(json_object_get(entity, "id"))) {
            json_object_set_new(entity, "id", json_integer(++last_id));
        }
    }
    if (last_id > MST_LEVEL_MAX_ID) {
        mst_error error;
        mst_json_error(entities, &error, "no ids up to %d are left for those without one; use lower ids",
                       MST_LEVEL_MAX_ID);
        mst_problems_add(problems, &error);
    }
}

static bool read_document(mst_level *level, mst_problems *problems, mst_error *error) {
    static const char *const keys[] = {"format",  "name",        "description", "script",
                                       "players", "environment", "entities",    NULL};
    mst_json root = mst_json_root(mst_json_load_inside(level->folder.text, level->file.text, error), level->file.text);
    mst_json entities = mst_json_member(&root, "entities");
    size_t count = json_array_size(entities.value);
    if (!root.value || !mst_json_check_format(&root, MST_LEVEL_FORMAT, error) ||
        !(count <= MST_LEVEL_MAX_ENTITIES ||
          mst_json_fail(&entities, error, "has %zu entities; a level may place %d", count, MST_LEVEL_MAX_ENTITIES))) {
        json_decref(root.value);
        return false;
    }
    json_decref(level->root.value);
    level->root = root;
    mst_json_warn_unknown(&root, keys, problems->log);
    assign_ids(&entities, problems);
    return mst_json_expect_array(&entities, error);
}

mst_level *mst_level_read(const char *path, const mst_map_import_def *import, mst_problems *problems) {
    mst_level *level = mst_level_create(NULL);
    mst_error error;
    bool has_document = false;
    if (mst_os_file_status(path).kind == MST_FILE_FOLDER) {
        level->folder = mst_path_format("%s", path);
        has_document = mst_batch_find(path, MST_LEVEL_FILE, &level->file);
    }
    if (has_document) {
        mst_problems_check(problems, read_document(level, problems, &error), &error);
    }
    if (has_document ? mst_map_folder_has_terrain(path) : path[0] != '\0') {
        level->terrain = mst_map_open(path, import, problems->log, &error);
        mst_problems_check(problems, level->terrain != NULL, &error);
    }
    return level;
}

mst_level *mst_level_open(const char *path, const mst_map_import_def *import, mst_log log, mst_error *error) {
    mst_problems problems = {.log = log};
    mst_level *level = mst_level_read(path, import, &problems);
    if (!mst_problems_none(&problems, error)) {
        mst_level_destroy(level);
        return NULL;
    }
    return level;
}

bool mst_level_save_document(const mst_level *level, const char *folder, mst_error *error) {
    mst_batch batch;
    bool staged = mst_batch_begin(&batch, folder, error) &&
                  mst_json_save(mst_batch_path(&batch, MST_LEVEL_FILE).text, level->root.value, error);
    return mst_batch_end(&batch, staged, error);
}

typedef struct placer {
    const mst_level *level;
    const mst_presets *types;
    mst_ecs *ecs;
    const mst_record_reader *reader;
} placer;

static mst_entity id_of(const json_t *entity) {
    return (mst_entity)json_number_value(json_object_get(entity, "id"));
}

// "at" stands the entity on the ground, or on the water, at [x, z].
static bool read_standing(const placer *self, const mst_json *json, mst_transform *transform, mst_error *error) {
    mst_json at = mst_json_member(json, "at");
    float point[2] = {0};
    if (!mst_json_to_floats(&at, 2, -MST_MAX_COORDINATE, MST_MAX_COORDINATE, point, error)) {
        return false;
    }
    if (mst_json_is_absent(&at)) {
        return true;
    }
    mst_vec2 ground = {point[0], point[1]};
    transform->position = (mst_vec3){ground.x, 0.0f, ground.z};
    const mst_map *terrain = self->level->terrain;
    if (!terrain) {
        return true;
    }
    mst_vec2 extent = mst_map_extent(terrain);
    if (ground.x < 0.0f || ground.z < 0.0f || ground.x > extent.x || ground.z > extent.z) {
        return mst_json_fail(&at, error, "is off the map, which is %s by %s metres", mst_decimal_of(extent.x).text,
                             mst_decimal_of(extent.z).text);
    }
    transform->position.y = mst_map_height_at(terrain, ground) + mst_map_water_depth_at(terrain, ground);
    return true;
}

static bool read_type(const placer *self, const mst_json *json, mst_symbol *type, mst_error *error) {
    static const mst_field field = {.type = MST_FIELD_SYMBOL, .refers_to = "type"};
    mst_json member = mst_json_member(json, "type");
    return mst_field_from_json(self->reader, &field, (void *)type, &member, error);
}

// A faulty key keeps its default. The entity is zero if its id is taken.
static mst_placed place(const placer *self, const mst_json *json) {
    static const char *const other_keys[] = {"id", "type", "owner", "parent", "at", "yaw", NULL};
    mst_problems *problems = self->reader->problems;
    mst_error error;
    mst_placed placed = {.entity = mst_ecs_spawn_as(self->ecs, id_of(json->value))};
    if (!placed.entity) {
        mst_json_error(json, &error, "another entity has the id %u too", id_of(json->value));
        mst_problems_add(problems, &error);
        return placed;
    }
    mst_problems_check(problems, read_type(self, json, &placed.type, &error), &error);
    mst_preset parts = {0};
    const mst_preset *base = mst_presets_find(self->types, placed.type);
    if (base) {
        mst_preset_inherit(&parts, base);
    }
    mst_preset_read_parts(&parts, self->ecs, self->reader, json, other_keys);
    mst_preset_apply(&parts, self->ecs, placed.entity);
    mst_preset_free(&parts);

    mst_transform *transform =
        mst_ecs_add(self->ecs, mst_ecs_register(self->ecs, &mst_transform_schema), placed.entity);
    mst_problems_check(problems, read_standing(self, json, transform, &error), &error);
    mst_problems_check(problems, mst_json_get_float(json, "yaw", -360.0f, 360.0f, &transform->rotation.y, &error),
                       &error);
    mst_problems_check(problems, mst_json_get_int(json, "owner", MST_NEUTRAL, MST_MAX_PLAYERS, &placed.owner, &error),
                       &error);
    return placed;
}

static bool adopt(mst_ecs *ecs, const mst_json *json, mst_error *error) {
    mst_json member = mst_json_member(json, "parent");
    int parent = 0;
    if (!mst_json_to_int(&member, 0, MST_LEVEL_MAX_ID, &parent, error)) {
        return false;
    }
    if (parent && !mst_ecs_is_alive(ecs, (mst_entity)parent)) {
        return mst_json_fail(&member, error, "no entity has the id %d", parent);
    }
    return !parent || mst_ecs_set_parent(ecs, id_of(json->value), (mst_entity)parent) ||
           mst_json_fail(&member, error, "makes the entity its own ancestor, or gives it over %d", MST_MAX_ANCESTORS);
}

static void leave_groups(mst_ecs *ecs, const mst_placed_array *placed) {
    const mst_pool *groups = mst_ecs_register(ecs, &mst_group_schema);
    for (int i = 0; groups && groups->count > 0 && i < placed->count; i++) {
        mst_entity entity = placed->items[i].entity;
        while (mst_pool_get(groups, mst_ecs_parent(ecs, entity))) {
            mst_ecs_set_parent(ecs, entity, mst_ecs_parent(ecs, mst_ecs_parent(ecs, entity)));
        }
    }
}

void mst_level_place(const mst_level *level, const mst_presets *types, mst_ecs *ecs, const mst_record_reader *reader,
                     mst_placed_array *placed) {
    placer self = {level, types, ecs, reader};
    mst_json entities = mst_json_member(&level->root, "entities");
    int count = (int)json_array_size(entities.value);

    // Ids must be made in rising order. Each key is an id, then its place in the document.
    uint64_t *keys = MST_NEW_ARRAY(uint64_t, count);
    for (int i = 0; i < count; i++) {
        keys[i] = (uint64_t)id_of(json_array_get(entities.value, (size_t)i)) << 32 | (uint32_t)i;
    }
    mst_sort_keys(keys, count);

    for (int i = 0; i < count; i++) {
        mst_json json = mst_json_element(&entities, (int)(uint32_t)keys[i]);
        mst_placed entity = json_is_object(json.value) ? place(&self, &json) : (mst_placed){0};
        if (entity.entity) {
            mst_array_push(placed, entity);
        }
    }
    for (int i = 0; i < count; i++) {
        mst_json json = mst_json_element(&entities, i);
        mst_error error;
        mst_problems_check(reader->problems, adopt(ecs, &json, &error), &error);
    }
    leave_groups(ecs, placed);
    mst_free(keys);
}
