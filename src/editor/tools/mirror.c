#include "editor/tools/mirror.h"

#include "editor/tools/mirror_rules.h"
#include "editor/tools/sketch.h"

#include <string.h>

static const mst_schema mirrored_schema = {.name = "mirrored", .size = sizeof(mst_mirrored)};
static const char *const placing_keys[] = {"id", "type", "owner", "parent", "at", "yaw", NULL};

static mst_mirrored *find(const mst_mirror *mirror, mst_entity id) {
    return mst_pool_get(&mirror->entities, id);
}

// Reading

static void forget_parts(mst_mirrored *entity) {
    for (int i = 0; i < entity->own.count; i++) {
        mst_part part = entity->own.items[i];
        if (part.record) {
            mst_record_free(part.pool->schema, part.record);
            mst_free(part.record);
        }
    }
    entity->own.count = 0;
}

static void read_parts(const mst_mirror *mirror, mst_mirrored *entity, const mst_json *json,
                       const mst_record_reader *reader) {
    const char *key;
    json_t *value;
    json_object_foreach(json->value, key, value) {
        bool is_placing = false;
        for (int i = 0; placing_keys[i] && !is_placing; i++) {
            is_placing = strcmp(placing_keys[i], key) == 0;
        }
        mst_part part = {is_placing ? NULL : mst_ecs_find_pool(mirror->sim->ecs, key), NULL};
        if (!part.pool || part.pool->schema->state) {
            continue;
        }
        if (!json_is_null(value)) {
            const void *inherited = mst_mirrored_inherited(entity, part.pool);
            part.record = mst_allocate(1, (size_t)part.pool->schema->size);
            if (inherited) {
                mst_record_copy(part.pool->schema, part.record, inherited);
            } else {
                mst_record_init(part.pool->schema, part.record);
            }
            mst_json member = mst_json_member(json, key);
            mst_error error;
            mst_problems_check(reader->problems,
                               mst_record_from_json(reader, part.pool->schema, part.record, &member, &error), &error);
        }
        mst_array_push(&entity->own, part);
    }
}

static float number_within(const json_t *value, float limit) {
    return (float)fmax(fmin(json_number_value(value), limit), -limit);
}

// Leaves out its place in the tree and in the world.
static void read_entity(const mst_mirror *mirror, mst_mirrored *entity, const mst_json *json,
                        const mst_record_reader *reader) {
    const char *type = json_string_value(json_object_get(json->value, "type"));
    entity->type = type ? mst_symbols_intern(reader->symbols, type) : NULL;
    entity->preset = entity->type ? mst_presets_find(&mirror->sim->types, entity->type) : NULL;
    forget_parts(entity);
    read_parts(mirror, entity, json, reader);
    entity->owner = mst_max((int)number_within(json_object_get(json->value, "owner"), MST_MAX_PLAYERS), MST_NEUTRAL);
    entity->is_group = mst_mirrored_get(entity, mirror->groups) != NULL;

    const mst_transform *transform = mst_mirrored_get(entity, mirror->transforms);
    entity->local = transform ? *transform : (mst_transform){.scale = {1.0f, 1.0f, 1.0f}};
    const json_t *at = json_object_get(json->value, "at");
    entity->stands = json_array_size(at) == 2;
    if (entity->stands) {
        mst_vec2 point = {number_within(json_array_get(at, 0), MST_MAX_COORDINATE),
                          number_within(json_array_get(at, 1), MST_MAX_COORDINATE)};
        entity->local.position = mst_from_glm(mst_surface_point(mirror->terrain, point));
    }
    const json_t *yaw = json_object_get(json->value, "yaw");
    if (json_is_number(yaw)) {
        entity->local.rotation.y = number_within(yaw, 360.0f);
    }
}

static mst_entity named_parent(const mst_mirror *mirror, mst_entity id) {
    const json_t *parent = json_object_get(mst_document_entity(mirror->document, id), "parent");
    return (mst_entity)fmax(fmin(json_number_value(parent), INT32_MAX), 0.0);
}

void mst_mirror_check(const mst_mirror *mirror, mst_entity entity, mst_problems *problems) {
    const mst_mirrored *known = find(mirror, entity);
    mst_error name;
    mst_error_set(&name, "entity %u", entity);
    mst_json json = mst_json_root(mst_document_entity(mirror->document, entity), name.message);
    if (!known || !json.value) {
        return;
    }
    mst_record_reader reader = mst_sim_reader(mirror->sim, problems);
    mst_preset parts = {0};
    mst_preset_read_parts(&parts, mirror->sim->ecs, &reader, &json, placing_keys);
    mst_preset_free(&parts);
    mst_error error;
    mst_problems_check(problems, mst_check_reference(&reader, "type", mst_symbol_text(known->type), &json, &error),
                       &error);
    if (known->parent != named_parent(mirror, entity)) {
        mst_json_error(&json, &error, "its parent, %u, is missing or lies under it", named_parent(mirror, entity));
        mst_problems_add(problems, &error);
    }
    mst_vec2 extent = mirror->terrain ? mst_map_extent(mirror->terrain) : (mst_vec2){INFINITY, INFINITY};
    mst_vec3 at = known->local.position;
    if (known->stands && mirror->terrain && (at.x < 0.0f || at.z < 0.0f || at.x > extent.x || at.z > extent.z)) {
        mst_json_error(&json, &error, "stands off the map");
        mst_problems_add(problems, &error);
    }
    const mst_start *start = mst_mirrored_get(known, mirror->starts);
    int player = start ? start->player : known->owner;
    if (!mirror->player_names[player]) {
        mst_log_warning(problems->log, "This level has no player %d yet. The Level panel adds players.", player);
    }
    if (mst_mirrored_get(known, mirror->sim->movers) && mst_mirror_carrier(mirror, known->parent)) {
        mst_log_warning(problems->log, "It rides on its parent, and cannot move by itself. Under a group, it could.");
    }
}

// The tree and the tiles

static void leave_parent(mst_mirror *mirror, mst_mirrored *entity) {
    mst_mirrored *parent = find(mirror, entity->parent);
    if (parent) {
        mst_entities_erase(&parent->children, entity->id);
    }
    entity->parent = 0;
    mirror->tree_revision++;
}

static void join_parent(mst_mirror *mirror, mst_mirrored *entity) {
    mst_entity wanted = named_parent(mirror, entity->id);
    if (wanted == entity->parent) {
        return;
    }
    int depth = 0;
    const mst_mirrored *above = find(mirror, wanted);
    for (; above && above != entity && depth < MST_MAX_ANCESTORS; depth++) {
        above = find(mirror, above->parent);
    }
    if (above || depth == 0) {
        mst_entities_insert(&mirror->orphans, entity->id);
        return;
    }
    entity->parent = wanted;
    mst_entities_insert(&find(mirror, wanted)->children, entity->id);
    mirror->tree_revision++;
}

static void touch_tile(mst_mirror *mirror, int index, bool is_edit) {
    mst_tile *tile = &mirror->tiles[index];
    tile->revision = mirror->revision;
    tile->edit_revision = is_edit ? mirror->revision : tile->edit_revision;
}

static void leave_tile(mst_mirror *mirror, const mst_mirrored *entity) {
    if (entity->tile >= 0) {
        mst_entities_erase(&mirror->tiles[entity->tile].entities, entity->id);
        touch_tile(mirror, entity->tile, true);
    }
}

static void place(mst_mirror *mirror, mst_mirrored *entity, bool is_edit) {
    entity->world = entity->local;
    for (const mst_mirrored *above = mst_mirror_carrier(mirror, entity->parent); above;
         above = mst_mirror_carrier(mirror, above->parent)) {
        entity->world = mst_transform_combine(&above->local, &entity->world);
    }
    int tile = mst_tile_index(mst_tile_line(entity->world.position.x), mst_tile_line(entity->world.position.z));
    if (tile != entity->tile) {
        leave_tile(mirror, entity);
        mst_entities_insert(&mirror->tiles[tile].entities, entity->id);
        entity->tile = tile;
    }
    touch_tile(mirror, tile, is_edit);
}

static void place_family(mst_mirror *mirror, mst_entity id, bool is_edit, mst_entity_list *family) {
    family->count = 0;
    mst_mirror_list_family(mirror, id, family);
    for (int i = 0; i < family->count; i++) {
        place(mirror, find(mirror, family->items[i]), is_edit);
    }
}

static void free_entity(mst_mirrored *entity) {
    forget_parts(entity);
    mst_array_free(&entity->own);
    mst_array_free(&entity->children);
}

static void remove_entity(mst_mirror *mirror, mst_mirrored *entity) {
    for (int i = 0; i < entity->children.count; i++) {
        find(mirror, entity->children.items[i])->parent = 0;
        mst_entities_insert(&mirror->orphans, entity->children.items[i]);
    }
    leave_parent(mirror, entity);
    leave_tile(mirror, entity);
    free_entity(entity);
    mst_pool_remove(&mirror->entities, entity->id);
}

static void refresh_entity(mst_mirror *mirror, mst_entity id, const mst_record_reader *reader) {
    mst_json json = mst_json_root(mst_document_entity(mirror->document, id), "level.json");
    mst_mirrored *entity = find(mirror, id);
    if (!json.value) {
        if (entity) {
            remove_entity(mirror, entity);
        }
        return;
    }
    const char *old_name = entity ? mst_mirror_name(mirror, entity) : NULL;
    if (!entity) {
        entity = mst_pool_add(&mirror->entities, id);
        *entity = (mst_mirrored){.id = id, .tile = -1};
    }
    mst_symbol old_type = entity->type;
    read_entity(mirror, entity, &json, reader);
    mirror->tree_revision += old_name != mst_mirror_name(mirror, entity) || old_type != entity->type;
    if (entity->parent && entity->parent != named_parent(mirror, id)) {
        leave_parent(mirror, entity);
    }
}

static void follow_entities(mst_mirror *mirror, int64_t since) {
    mst_document_ids ids = {0};
    mst_document_changed_entities(mirror->document, since, &ids);
    mst_problems unheard = {0};
    mst_record_reader reader = {.symbols = &mirror->sim->ecs->symbols, .problems = &unheard};
    // Downwards, so that leaving a list moves little of it; then upwards, for joining one.
    for (int i = ids.count - 1; i >= 0; i--) {
        refresh_entity(mirror, ids.items[i], &reader);
    }
    for (int i = 0; i < mirror->orphans.count; i++) {
        mst_array_push(&ids, mirror->orphans.items[i]);
    }
    mirror->orphans.count = 0;
    for (int i = 0; i < ids.count; i++) {
        if (find(mirror, ids.items[i])) {
            join_parent(mirror, find(mirror, ids.items[i]));
        }
    }
    mst_entity_list family = {0};
    for (int i = 0; i < ids.count; i++) {
        if (find(mirror, ids.items[i])) {
            place_family(mirror, ids.items[i], true, &family);
        }
    }
    mst_array_free(&family);
    mst_array_free(&ids);
}

static void stand_again(mst_mirror *mirror, const mst_entity_list *entities) {
    mst_entity_list moved = {0};
    for (int i = 0; i < entities->count; i++) {
        mst_mirrored *entity = find(mirror, entities->items[i]);
        mst_vec3 *position = &entity->local.position;
        float height =
            entity->stands ? mst_surface_point(mirror->terrain, mst_vec3_on_ground(*position)).y : position->y;
        if (height != position->y) {
            position->y = height;
            mst_array_push(&moved, entity->id);
        }
    }
    mst_entity_list family = {0};
    for (int i = 0; i < moved.count; i++) {
        place_family(mirror, moved.items[i], false, &family);
    }
    mst_array_free(&family);
    mst_array_free(&moved);
}

static void stand_again_in(mst_mirror *mirror, mst_cell_rect cells) {
    float cell_size = mst_map_describe(mirror->terrain)->cell_size;
    int last_row = mst_tile_line((float)cells.z1 * cell_size);
    int last_column = mst_tile_line((float)cells.x1 * cell_size);
    for (int row = mst_tile_line((float)cells.z0 * cell_size); row <= last_row; row++) {
        for (int column = mst_tile_line((float)cells.x0 * cell_size); column <= last_column; column++) {
            stand_again(mirror, &mirror->tiles[mst_tile_index(column, row)].entities);
        }
    }
}

static void follow_terrain(mst_mirror *mirror) {
    const mst_map *now = mst_document_terrain(mirror->document);
    mst_map *before = mirror->terrain;
    mirror->terrain = now ? mst_map_share(now) : NULL;
    if (now && before && mst_map_same_def(before, now)) {
        mst_cell_rect_array changed = {0};
        mst_map_compare(before, now, MST_LAYERS_WATER, &changed);
        for (int i = 0; i < changed.count; i++) {
            stand_again_in(mirror, mst_cell_rect_grow(changed.items[i], 1));
        }
        mst_array_free(&changed);
    } else {
        for (int i = 0; i < MST_TILES; i++) {
            stand_again(mirror, &mirror->tiles[i].entities);
        }
    }
    mst_map_destroy(before);
}

// Only entities that change a component of a type that has changed need be read again.
static void follow_types(mst_mirror *mirror, mst_log log) {
    mst_presets old_types = mirror->sim->types;
    mst_mirror_read_types(mirror, log);
    bool *has_changed = MST_NEW_ARRAY(bool, old_types.count);
    const mst_preset **successors = MST_NEW_ARRAY(const mst_preset *, old_types.count);
    for (int i = 0; i < old_types.count; i++) {
        successors[i] = mst_presets_find(&mirror->sim->types, old_types.items[i].name);
        has_changed[i] = !successors[i] || !mst_presets_alike(&old_types.items[i], successors[i]);
    }
    mst_problems unheard = {0};
    mst_record_reader reader = {.symbols = &mirror->sim->ecs->symbols, .problems = &unheard};
    mst_entity_list changed = {0};
    for (int i = 0; i < mirror->entities.count; i++) {
        mst_mirrored *entity = mst_pool_at(&mirror->entities, i);
        if (entity->preset && !has_changed[entity->preset - old_types.items]) {
            entity->preset = successors[entity->preset - old_types.items];
        } else if (entity->type) {
            mst_json json = mst_json_root(mst_document_entity(mirror->document, entity->id), "level.json");
            read_entity(mirror, entity, &json, &reader);
            mst_array_push(&changed, entity->id);
        }
    }
    mst_entity_list family = {0};
    for (int i = 0; i < changed.count; i++) {
        place_family(mirror, changed.items[i], true, &family);
    }
    mst_array_free(&family);
    mst_array_free(&changed);
    mst_free((void *)successors);
    mst_free(has_changed);
    mst_presets_free(&old_types);
    mirror->types_revision++;
    mirror->tree_revision++;
}

static void catch_up(mst_mirror *mirror, mst_log log) {
    const mst_document *document = mirror->document;
    int64_t since = mirror->seen_version;
    if (since == mst_document_version(document)) {
        return;
    }
    mirror->seen_version = mst_document_version(document);
    mirror->revision++;
    bool has_new_types = since == 0;
    for (int file = MST_DOCUMENT_TYPES; file < mst_document_file_count(document); file++) {
        has_new_types = has_new_types || mst_document_file_version(document, file) > since;
    }
    if (since == 0 || mst_document_terrain_version(document) > since) {
        follow_terrain(mirror);
    }
    if (has_new_types) {
        follow_types(mirror, log);
    }
    if (since == 0 || mst_document_file_version(document, MST_DOCUMENT_LEVEL) > since ||
        mst_document_file_version(document, MST_DOCUMENT_GAME) > since) {
        mst_mirror_read_players(mirror, log);
    }
    if (since == 0 || mst_document_entities_version(document) > since) {
        follow_entities(mirror, since);
    }
}

void mst_mirror_update(mst_mirror *mirror) {
    catch_up(mirror, (mst_log){0}); // a value that is being typed is often faulty for a while
}

mst_mirror *mst_mirror_create(mst_document *document, mst_log log) {
    mst_mirror *mirror = MST_NEW(mst_mirror);
    mirror->document = document;
    mirror->log = log;
    mirror->entities.schema = &mirrored_schema;
    mst_mirror_create_sim(mirror);
    catch_up(mirror, log);
    return mirror;
}

void mst_mirror_destroy(mst_mirror *mirror) {
    if (!mirror) {
        return;
    }
    for (int i = 0; i < mirror->entities.count; i++) {
        free_entity(mst_pool_at(&mirror->entities, i));
    }
    for (int i = 0; i < MST_TILES; i++) {
        mst_array_free(&mirror->tiles[i].entities);
    }
    mst_pool_clear(&mirror->entities);
    mst_array_free(&mirror->orphans);
    mst_sim_destroy(mirror->sim);
    mst_level_destroy(mirror->blank_level);
    mst_map_destroy(mirror->terrain);
    mst_free(mirror);
}
