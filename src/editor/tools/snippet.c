#include "editor/tools/snippet.h"

#include "editor/tools/edits.h"

#include <string.h>

const mst_built_in_preset mst_built_in_presets[] = {
    {"Cube", "■", "A cube, a metre across", "cube", "{\"model\": \"cube\"}"},
    {"Sphere", "●", "A sphere, a metre across", "sphere", "{\"model\": \"sphere\"}"},
    {"Tree", "♣", "A single tree, which blocks the way. Paint whole woods from the Terrain panel.", "tree",
     "{\"model\": \"tree\", \"obstacle\": {\"radius\": 0.4}}"},
    {"Sound source", "♪", "Plays a sound from where it is", NULL,
     "{\"name\": \"Sound source\", \"sound\": {\"range\": 20}}"},
    {"Occluder", "▦", "A box that lowers and muffles the sounds behind it", NULL,
     "{\"name\": \"Occluder\", \"occluder\": {\"size\": [6, 3, 1], \"centre\": [0, 1.5, 0]}}"},
    {"Start position", "⚑", "Where the next player's units begin", NULL, "{\"start\": 1}"},
    {"Region", "◌", "A named area, for scripts", NULL, "{\"name\": \"Region\", \"region\": {\"radius\": 8}}"},
    {"Path", "↝", "A named line of points, for scripts", NULL,
     "{\"name\": \"Path\", \"path\": [[3, 0], [10, 4], [17, 0]]}"},
    {"Empty", "○", "An entity with nothing but a place", NULL, "{\"name\": \"Entity\"}"},
    {0},
};

static void shift_points(const mst_mirror *mirror, json_t *json, const mst_mirrored *entity, mst_vec2 shift) {
    const mst_waypoints *path = mst_mirrored_get(entity, mirror->paths);
    if (path && json_object_get(json, "path")) {
        json_t *points = json_array();
        for (int i = 0; i < path->points.count; i++) {
            mst_vec2 point = mst_vec2_add(path->points.items[i], shift);
            json_array_append_new(points, json_pack("[oo]", mst_json_from_float(roundf(point.x * 1000.0f) / 1000.0f),
                                                    mst_json_from_float(roundf(point.z * 1000.0f) / 1000.0f)));
        }
        json_object_set_new(json, "path", points);
    }
}

json_t *mst_snippet_of_selection(mst_workspace *workspace, mst_vec2 *origin) {
    mst_workspace_update(workspace);
    const mst_mirror *mirror = workspace->mirror;
    mst_entity_list roots = {0};
    mst_entity_list movers = {0};
    mst_entity_list all = {0};
    mst_edit_find_roots(workspace, &roots);
    mst_edit_find_movers(workspace, &movers);
    mst_entities_sort(&movers);
    mst_box box = movers.count > 0 ? mst_box_empty() : (mst_box){0};
    for (int i = 0; i < movers.count; i++) {
        box = mst_box_add_point(box, mst_to_glm(mst_mirror_find(mirror, movers.items[i])->world.position));
    }
    mst_vec2 middle = mst_vec3_on_ground(mst_from_glm(mst_box_centre(box)));
    for (int i = 0; i < roots.count; i++) {
        mst_mirror_list_family(mirror, roots.items[i], &all);
    }
    mst_entities_sort(&all);
    json_t *entities = json_array();
    for (int i = 0; i < all.count; i++) {
        const mst_mirrored *entity = mst_mirror_find(mirror, all.items[i]);
        json_t *json = json_copy(mst_document_entity(mirror->document, entity->id));
        if (mst_entities_have(&roots, entity->id)) {
            json_object_del(json, "parent");
        }
        if (mst_entities_have(&movers, entity->id)) {
            mst_transform pose = entity->world;
            float ground = mst_surface_point(mirror->terrain, mst_vec3_on_ground(pose.position)).y;
            pose.position = mst_vec3_subtract(pose.position, (mst_vec3){middle.x, ground, middle.z});
            mst_write_transform(json, &pose, mst_mirrored_inherited(entity, mirror->transforms), false);
        }
        shift_points(mirror, json, entity, mst_vec2_scale(middle, -1.0f));
        json_array_append_new(entities, json);
    }
    if (origin) {
        *origin = middle;
    }
    json_t *snippet = all.count > 0 ? json_pack("{sO}", "entities", entities) : NULL;
    json_decref(entities);
    mst_array_free(&all);
    mst_array_free(&movers);
    mst_array_free(&roots);
    return snippet;
}

// `ids` holds each new id under the text of the old. NULL for an id that is not the snippet's.
static json_t *renumbered(const json_t *ids, const json_t *id) {
    char key[32];
    snprintf(key, sizeof key, "%lld", (long long)json_integer_value(id));
    return json_is_integer(id) ? json_object_get(ids, key) : NULL;
}

// Fields that name another of the snippet's entities go on naming its copy.
static void renumber_fields(const mst_mirror *mirror, json_t *entity, const json_t *ids) {
    const char *key;
    json_t *value;
    json_object_foreach(entity, key, value) {
        const mst_pool *pool = mst_ecs_find_pool(mirror->sim->ecs, key);
        for (int i = 0; pool && i < pool->schema->field_count; i++) {
            const mst_field *field = &pool->schema->fields[i];
            bool is_bare = !json_is_object(value) && field == mst_schema_bare_field(pool->schema);
            json_t *copy = renumbered(ids, is_bare ? value : json_object_get(value, field->name));
            if (field->type == MST_FIELD_ENTITY && copy) {
                json_object_set(is_bare ? entity : value, is_bare ? key : field->name, copy);
                value = json_object_get(entity, key);
            }
        }
    }
}

static void add_entities(mst_workspace *workspace, const json_t *entities, int owner, mst_entity_list *added) {
    json_t *ids = json_object();
    size_t index;
    json_t *source;
    json_array_foreach(entities, index, source) {
        mst_entity id = mst_document_add_entity(workspace->document, json_object());
        if (!id) {
            mst_log_warning(workspace->log, "the level has no room for more entities");
            break;
        }
        char key[32];
        snprintf(key, sizeof key, "%lld", (long long)json_integer_value(json_object_get(source, "id")));
        json_object_set_new(ids, key, json_integer(id));
        mst_array_push(added, id);
    }
    for (int i = 0; i < added->count; i++) {
        json_t *json = json_pack("{sI}", "id", (json_int_t)added->items[i]);
        json_t *copy = json_deep_copy(json_array_get(entities, (size_t)i));
        json_object_update_missing(json, copy);
        json_decref(copy);
        json_t *parent = renumbered(ids, json_object_get(json, "parent"));
        if (parent) {
            json_object_set(json, "parent", parent);
        } else {
            json_object_del(json, "parent");
        }
        if (owner != MST_NEUTRAL && json_object_get(json, "type") && !json_object_get(json, "owner")) {
            json_object_set_new(json, "owner", json_integer(owner));
        }
        renumber_fields(workspace->mirror, json, ids);
        mst_document_set_in_entity(workspace->document, added->items[i], NULL, json);
    }
    json_decref(ids);
}

static void move_into_place(mst_workspace *workspace, const mst_entity_list *added, mst_vec2 point) {
    const mst_mirror *mirror = workspace->mirror;
    mst_entity_list roots = {0};
    for (int i = 0; i < added->count; i++) {
        const mst_mirrored *entity = mst_mirror_find(mirror, added->items[i]);
        if (mst_mirrored_get(entity, mirror->paths)) {
            json_t *json = json_copy(mst_document_entity(workspace->document, entity->id));
            shift_points(mirror, json, entity, point);
            mst_document_set_in_entity(workspace->document, entity->id, NULL, json);
        }
        if (!entity->is_group && !mst_mirror_carrier(mirror, entity->parent)) {
            mst_transform pose = entity->local;
            mst_vec2 place = mst_vec2_add(point, mst_vec3_on_ground(pose.position));
            float height = mst_surface_point(mirror->terrain, place).y + (entity->stands ? 0.0f : pose.position.y);
            pose.position = (mst_vec3){place.x, height, place.z};
            mst_edit_set_world(mirror, entity->id, &pose);
        }
        if (!entity->parent) {
            mst_array_push(&roots, entity->id);
        }
    }
    mst_edit_selection_set(&workspace->selection, roots.items, roots.count);
    mst_array_free(&roots);
}

bool mst_snippet_place(mst_workspace *workspace, const json_t *snippet, mst_vec2 point, int owner) {
    const json_t *entities = json_object_get(snippet, "entities");
    bool is_sound = json_array_size(entities) > 0;
    for (size_t i = 0; is_sound && i < json_array_size(entities); i++) {
        is_sound = json_is_object(json_array_get(entities, i));
    }
    if (!is_sound) {
        return false;
    }
    mst_entity_list added = {0};
    add_entities(workspace, entities, owner, &added);
    mst_mirror_update(workspace->mirror);
    move_into_place(workspace, &added, point);
    mst_array_free(&added);
    mst_document_name_step(workspace->document, "Paste");
    mst_workspace_update(workspace);
    return true;
}

void mst_edit_duplicate(mst_workspace *workspace) {
    mst_vec2 origin;
    json_t *snippet = mst_snippet_of_selection(workspace, &origin);
    mst_entity_list roots = {0};
    mst_edit_find_roots(workspace, &roots);
    if (mst_snippet_place(workspace, snippet, origin, MST_NEUTRAL)) {
        // Both lists are in order of id, and so match. Runs with one parent are adopted together.
        mst_entity_list copies = {0};
        mst_edit_find_roots(workspace, &copies);
        int count = mst_min(copies.count, roots.count);
        for (int first = 0, end = 0; first < count; first = end) {
            mst_entity parent = mst_mirror_find(workspace->mirror, roots.items[first])->parent;
            while (end < count && mst_mirror_find(workspace->mirror, roots.items[end])->parent == parent) {
                end++;
            }
            if (parent) {
                mst_edit_selection_set(&workspace->selection, copies.items + first, end - first);
                mst_edit_reparent(workspace, parent);
            }
        }
        mst_edit_selection_set(&workspace->selection, copies.items, copies.count);
        mst_array_free(&copies);
        mst_document_name_step(workspace->document, "Duplicate");
    }
    mst_array_free(&roots);
    json_decref(snippet);
}

mst_preset_choice mst_preset_choose(mst_preset_source source, const char *name, int owner) {
    mst_preset_choice choice = {.source = source, .owner = owner};
    snprintf(choice.name, sizeof choice.name, "%s", name);
    return choice;
}

static int first_player_with_no_start(const mst_mirror *mirror) {
    bool is_taken[MST_MAX_PLAYERS + 1] = {0};
    for (int i = 0; i < mirror->entities.count; i++) {
        const mst_start *start = mst_mirrored_get(mst_pool_at(&mirror->entities, i), mirror->starts);
        is_taken[start ? start->player : 0] = true;
    }
    int player = 1;
    while (player < MST_MAX_PLAYERS && is_taken[player]) {
        player++;
    }
    return player;
}

static json_t *entity_of(const mst_mirror *mirror, const mst_preset_choice *choice) {
    if (choice->source == MST_PRESET_SOUND) {
        return json_pack("{ssss}", "name", choice->name, "sound", choice->name);
    }
    if (choice->source != MST_PRESET_BUILT_IN) {
        return json_pack("{ss}", choice->source == MST_PRESET_TYPE ? "type" : "model", choice->name);
    }
    const mst_built_in_preset *preset = mst_built_in_presets;
    while (preset->name && strcmp(preset->name, choice->name) != 0) {
        preset++;
    }
    json_t *entity = preset->name ? json_loads(preset->json, 0, NULL) : NULL;
    if (json_object_get(entity, "start")) {
        json_object_set_new(entity, "start", json_integer(first_player_with_no_start(mirror)));
    }
    return entity;
}

bool mst_preset_place(mst_workspace *workspace, const mst_preset_choice *choice, mst_vec2 point) {
    mst_workspace_update(workspace);
    bool is_saved = choice->source == MST_PRESET_SAVED;
    json_t *snippet = is_saved ? json_incref(mst_document_get(workspace->document, MST_DOCUMENT_PRESETS,
                                                              MST_KEYS("presets", choice->name)))
                               : json_pack("{s[o*]}", "entities", entity_of(workspace->mirror, choice));
    bool placed = mst_snippet_place(workspace, snippet, point, is_saved ? MST_NEUTRAL : choice->owner);
    json_decref(snippet);
    if (placed) {
        char name[sizeof choice->name + 8];
        snprintf(name, sizeof name, "Add %s", choice->name);
        mst_document_name_step(workspace->document, name);
    }
    return placed;
}

bool mst_preset_save(mst_workspace *workspace, const char *name) {
    json_t *snippet = name[0] ? mst_snippet_of_selection(workspace, NULL) : NULL;
    if (!snippet) {
        return false;
    }
    if (!mst_document_get(workspace->document, MST_DOCUMENT_PRESETS, MST_KEYS("format"))) {
        mst_document_set(workspace->document, MST_DOCUMENT_PRESETS, MST_KEYS("format"),
                         json_integer(MST_PRESETS_FORMAT));
    }
    mst_document_set(workspace->document, MST_DOCUMENT_PRESETS, MST_KEYS("presets", name), snippet);
    mst_document_name_step(workspace->document, "Save preset");
    return true;
}
