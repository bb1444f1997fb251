#include "editor/tools/edits.h"

#include "editor/tools/written.h"
#include "world/scene/acoustics.h"

#include <string.h>

static bool is_under_selected(const mst_workspace *workspace, const mst_mirrored *entity) {
    while (entity->parent && !mst_edit_selection_has(&workspace->selection, entity->parent)) {
        entity = mst_mirror_find(workspace->mirror, entity->parent);
    }
    return entity->parent != 0;
}

void mst_edit_find_roots(const mst_workspace *workspace, mst_entity_list *roots) {
    roots->count = 0;
    for (int i = 0; i < workspace->selection.entities.count; i++) {
        const mst_mirrored *entity = mst_mirror_find(workspace->mirror, workspace->selection.entities.items[i]);
        if (entity && !is_under_selected(workspace, entity)) {
            mst_array_push(roots, entity->id);
        }
    }
}

static void open_groups(const mst_mirror *mirror, mst_entity_list *list) {
    int kept = 0;
    for (int i = 0; i < list->count; i++) {
        const mst_mirrored *entity = mst_mirror_find(mirror, list->items[i]);
        for (int child = 0; entity->is_group && child < entity->children.count; child++) {
            mst_array_push(list, entity->children.items[child]);
        }
        if (!entity->is_group) {
            list->items[kept++] = entity->id;
        }
    }
    list->count = kept;
}

void mst_edit_find_movers(const mst_workspace *workspace, mst_entity_list *movers) {
    mst_edit_find_roots(workspace, movers);
    open_groups(workspace->mirror, movers);
}

// Rounded, so that files show 12.5 where rounding errors would give 12.499999.
static double tidy_number(float value) {
    const double steps = fabsf(value) < 256.0f ? 10000.0 : 1000.0; // a float holds about seven digits
    return round(value * steps) / steps + 0.0;
}

static float tidy(float value) {
    return (float)tidy_number(value);
}

static mst_vec3 tidy_vector(const mst_field *field, mst_vec3 vector) {
    float low = mst_field_low(field);
    float high = mst_field_high(field);
    return (mst_vec3){tidy(mst_clampf(vector.x, low, high)), tidy(mst_clampf(vector.y, low, high)),
                      tidy(mst_clampf(vector.z, low, high))};
}

void mst_write_transform(json_t *entity, const mst_transform *local, const mst_transform *base, bool stands) {
    const mst_field *fields = mst_transform_schema.fields;
    mst_transform usual = base ? *base : (mst_transform){.scale = {1.0f, 1.0f, 1.0f}};
    mst_transform own = {tidy_vector(&fields[0], local->position), tidy_vector(&fields[1], local->rotation),
                         tidy_vector(&fields[2], local->scale)};
    if (stands) {
        json_object_set_new(entity, "at", json_pack("[ff]", tidy_number(own.position.x), tidy_number(own.position.z)));
        own.position = usual.position;
    } else {
        json_object_del(entity, "at");
    }
    if (own.rotation.x == usual.rotation.x && own.rotation.z == usual.rotation.z &&
        own.rotation.y != usual.rotation.y && fabsf(own.rotation.y) <= 360.0f) {
        json_object_set_new(entity, "yaw", json_real(tidy_number(own.rotation.y)));
        own.rotation = usual.rotation;
    } else {
        json_object_del(entity, "yaw");
    }
    json_t *written = json_incref(json_object_get(entity, "transform"));
    for (int i = 0; i < mst_transform_schema.field_count; i++) {
        if (written || !mst_field_equal(&fields[i], &own, &usual)) {
            json_t *next = mst_written_with(&mst_transform_schema, written, &fields[i], &own, &usual);
            json_decref(written);
            written = next;
        }
    }
    if (written) {
        json_object_set_new(entity, "transform", written);
    } else {
        json_object_del(entity, "transform");
    }
}

static const mst_mirrored *named_carrier(const mst_mirror *mirror, mst_entity entity) {
    const json_t *parent = json_object_get(mst_document_entity(mirror->document, entity), "parent");
    const mst_mirrored *carrier = mst_mirror_carrier(mirror, (mst_entity)json_integer_value(parent));
    return carrier && !mst_mirror_is_within(mirror, carrier->id, entity) ? carrier : NULL;
}

static bool rests_on_ground(const mst_map *map, mst_vec3 position) {
    const float allowance = 0.001f;
    mst_vec2 point = mst_vec3_on_ground(position);
    if (map &&
        (point.x < 0.0f || point.z < 0.0f || point.x > mst_map_extent(map).x || point.z > mst_map_extent(map).z)) {
        return false;
    }
    return fabsf(position.y - mst_surface_point(map, point).y) < allowance;
}

void mst_edit_set_local(const mst_mirror *mirror, mst_entity entity, const mst_transform *local) {
    json_t *json = json_copy(mst_document_entity(mirror->document, entity));
    const mst_mirrored *known = mst_mirror_find(mirror, entity);
    if (json && known) {
        mst_write_transform(json, local, mst_mirrored_inherited(known, mirror->transforms),
                            !named_carrier(mirror, entity) && rests_on_ground(mirror->terrain, local->position));
        mst_document_set_in_entity(mirror->document, entity, NULL, json_incref(json));
    }
    json_decref(json);
}

void mst_edit_set_world(const mst_mirror *mirror, mst_entity entity, const mst_transform *world) {
    const mst_mirrored *carrier = named_carrier(mirror, entity);
    mst_transform local = carrier ? mst_transform_relative(&carrier->world, world) : *world;
    mst_edit_set_local(mirror, entity, &local);
}

void mst_edit_set_field(const mst_mirror *mirror, mst_entity entity, const mst_pool *pool, const mst_field *field,
                        const void *record) {
    const char *key = pool->schema->name;
    json_t *written = json_object_get(mst_document_entity(mirror->document, entity), key);
    const void *inherited = mst_mirrored_inherited(mst_mirror_find(mirror, entity), pool);
    mst_document_set_in_entity(mirror->document, entity, MST_KEYS(key),
                               mst_written_with(pool->schema, written, field, record, inherited));
}

void mst_edit_set_points(const mst_mirror *mirror, mst_entity entity, const mst_vec2 *points, int count) {
    mst_waypoints path = {0};
    for (int i = 0; i < count; i++) {
        mst_array_push(&path.points, (mst_vec2){tidy(points[i].x), tidy(points[i].z)});
    }
    mst_edit_set_field(mirror, entity, mirror->paths, &mst_waypoints_schema.fields[0], &path);
    mst_array_free(&path.points);
}

void mst_edit_rename(const mst_mirror *mirror, mst_entity entity, const char *name) {
    mst_document_set_in_entity(mirror->document, entity, MST_KEYS("name"), name[0] ? json_string(name) : NULL);
    mst_document_name_step(mirror->document, "Rename");
}

static const mst_mirrored *selected(const mst_workspace *workspace, int index) {
    return mst_mirror_find(workspace->mirror, workspace->selection.entities.items[index]);
}

static void finish(mst_workspace *workspace, const char *step_name) {
    mst_document_name_step(workspace->document, step_name);
    mst_workspace_update(workspace);
}

void mst_edit_set_key(mst_workspace *workspace, const char *key, json_t *value, const char *step_name) {
    mst_workspace_update(workspace);
    for (int i = 0; i < workspace->selection.entities.count; i++) {
        mst_document_set_in_entity(workspace->document, selected(workspace, i)->id, MST_KEYS(key), json_incref(value));
    }
    json_decref(value);
    finish(workspace, step_name);
}

void mst_edit_set_model(mst_workspace *workspace, const char *name) {
    mst_workspace_update(workspace);
    const mst_mirror *mirror = workspace->mirror;
    mst_appearance appearance = {.name = mst_sim_symbol(mirror->sim, name)};
    for (int i = 0; i < workspace->selection.entities.count; i++) {
        if (!selected(workspace, i)->is_group) {
            mst_edit_set_field(mirror, selected(workspace, i)->id, mirror->appearances,
                               &mst_appearance_schema.fields[0], &appearance);
        }
    }
    finish(workspace, "Set model");
}

void mst_edit_add_component(mst_workspace *workspace, const mst_pool *pool) {
    mst_workspace_update(workspace);
    for (int i = 0; i < workspace->selection.entities.count; i++) {
        const mst_mirrored *entity = selected(workspace, i);
        if (!mst_mirrored_get(entity, pool)) {
            mst_document_set_in_entity(workspace->document, entity->id, MST_KEYS(pool->schema->name),
                                       mst_mirrored_inherited(entity, pool) ? NULL : json_object());
        }
    }
    finish(workspace, "Add component");
}

void mst_edit_remove_component(mst_workspace *workspace, const mst_pool *pool) {
    mst_workspace_update(workspace);
    for (int i = 0; i < workspace->selection.entities.count; i++) {
        const mst_mirrored *entity = selected(workspace, i);
        mst_document_set_in_entity(workspace->document, entity->id, MST_KEYS(pool->schema->name),
                                   mst_mirrored_inherited(entity, pool) ? json_null() : NULL);
    }
    finish(workspace, "Remove component");
}

void mst_edit_fit_occluders(mst_workspace *workspace) {
    mst_workspace_update(workspace);
    const mst_field *size = mst_schema_find(&mst_occluder_schema, "size");
    const mst_field *centre = mst_schema_find(&mst_occluder_schema, "centre");
    const mst_mirror *mirror = workspace->mirror;
    for (int i = 0; i < workspace->selection.entities.count; i++) {
        const mst_mirrored *entity = selected(workspace, i);
        mst_box box;
        if (mst_scene_picture_own_box(workspace->picture, entity->id, &box)) {
            mst_occluder occluder = {.size = tidy_vector(size, mst_from_glm(glms_vec3_sub(box.max, box.min))),
                                     .centre = tidy_vector(centre, mst_from_glm(mst_box_centre(box)))};
            mst_edit_set_field(mirror, entity->id, mirror->occluders, size, &occluder);
            mst_edit_set_field(mirror, entity->id, mirror->occluders, centre, &occluder);
            mst_edit_set_field(mirror, entity->id, mirror->occluders, mst_schema_find(&mst_occluder_schema, "mesh"),
                               NULL);
        }
    }
    finish(workspace, "Fit occluder");
}

void mst_edit_drop(mst_workspace *workspace) {
    mst_workspace_update(workspace);
    mst_entity_list movers = {0};
    mst_edit_find_movers(workspace, &movers);
    for (int i = 0; i < movers.count; i++) {
        mst_transform world = mst_mirror_find(workspace->mirror, movers.items[i])->world;
        world.position =
            mst_from_glm(mst_surface_point(workspace->mirror->terrain, mst_vec3_on_ground(world.position)));
        mst_edit_set_world(workspace->mirror, movers.items[i], &world);
    }
    mst_array_free(&movers);
    finish(workspace, "Drop to ground");
}

static int depth_of(const mst_mirror *mirror, mst_entity entity) {
    int depth = 0;
    for (; entity; entity = mst_mirror_find(mirror, entity)->parent) {
        depth++;
    }
    return depth;
}

// How many generations the entity and its descendants are.
static int height_of(const mst_mirror *mirror, mst_entity entity) {
    const mst_entity_list *children = &mst_mirror_find(mirror, entity)->children;
    int height = 0;
    for (int i = 0; i < children->count; i++) {
        height = mst_max(height, height_of(mirror, children->items[i]));
    }
    return height + 1;
}

static bool may_adopt(const mst_mirror *mirror, const mst_entity_list *roots, mst_entity parent, int between) {
    int depth = depth_of(mirror, parent) + between;
    for (int i = 0; i < roots->count; i++) {
        if (mst_mirror_is_within(mirror, parent, roots->items[i]) ||
            depth + height_of(mirror, roots->items[i]) > MST_MAX_ANCESTORS) {
            return false;
        }
    }
    return true;
}

static void adopt(mst_workspace *workspace, const mst_entity_list *roots, mst_entity parent) {
    typedef struct pose {
        mst_entity entity;
        mst_transform world;
    } pose;
    mst_mirror *mirror = workspace->mirror;
    MST_ARRAY(pose) poses = {0};
    mst_entity_list movers = {0};
    for (int i = 0; i < roots->count; i++) {
        if (mst_mirror_carrier(mirror, mst_mirror_find(mirror, roots->items[i])->parent) !=
            mst_mirror_carrier(mirror, parent)) {
            mst_array_push(&movers, roots->items[i]);
        }
        mst_document_set_in_entity(workspace->document, roots->items[i], MST_KEYS("parent"),
                                   parent ? json_integer(parent) : NULL);
    }
    open_groups(mirror, &movers);
    for (int i = 0; i < movers.count; i++) {
        mst_array_push(&poses, (pose){movers.items[i], mst_mirror_find(mirror, movers.items[i])->world});
    }
    mst_mirror_update(mirror);
    for (int i = 0; i < poses.count; i++) {
        mst_edit_set_world(mirror, poses.items[i].entity, &poses.items[i].world);
    }
    mst_mirror_update(mirror);
    mst_array_free(&poses);
    mst_array_free(&movers);
}

bool mst_edit_reparent(mst_workspace *workspace, mst_entity parent) {
    mst_workspace_update(workspace);
    mst_entity_list roots = {0};
    mst_edit_find_roots(workspace, &roots);
    bool may =
        (!parent || mst_mirror_find(workspace->mirror, parent)) && may_adopt(workspace->mirror, &roots, parent, 0);
    if (may) {
        adopt(workspace, &roots, parent);
        finish(workspace, "Reparent");
    }
    mst_array_free(&roots);
    return may;
}

mst_entity mst_edit_group(mst_workspace *workspace) {
    mst_workspace_update(workspace);
    mst_entity_list roots = {0};
    mst_edit_find_roots(workspace, &roots);
    mst_entity parent = roots.count > 0 ? mst_mirror_find(workspace->mirror, roots.items[0])->parent : 0;
    for (int i = 1; i < roots.count; i++) {
        parent = mst_mirror_find(workspace->mirror, roots.items[i])->parent == parent ? parent : 0;
    }
    mst_entity group = 0;
    if (may_adopt(workspace->mirror, &roots, parent, 1)) {
        group = mst_document_add_entity(workspace->document, json_pack("{sss{}so*}", "name", "Group", "group", "parent",
                                                                       parent ? json_integer(parent) : NULL));
    }
    if (group) {
        mst_mirror_update(workspace->mirror);
        adopt(workspace, &roots, group);
        mst_edit_selection_set(&workspace->selection, &group, 1);
        finish(workspace, "Group");
    }
    mst_array_free(&roots);
    return group;
}

void mst_edit_ungroup(mst_workspace *workspace) {
    mst_workspace_update(workspace);
    mst_entity_list roots = {0};
    mst_entity_list freed = {0};
    mst_edit_find_roots(workspace, &roots);
    for (int i = 0; i < roots.count; i++) {
        const mst_mirrored *entity = mst_mirror_find(workspace->mirror, roots.items[i]);
        int first = freed.count;
        for (int child = 0; child < entity->children.count; child++) {
            mst_array_push(&freed, entity->children.items[child]);
        }
        if (entity->is_group) {
            mst_document_remove_entity(workspace->document, entity->id);
        }
        if (freed.count > first) {
            adopt(workspace, &(mst_entity_list){.items = freed.items + first, .count = freed.count - first},
                  entity->parent);
        }
    }
    if (freed.count > 0) {
        mst_edit_selection_set(&workspace->selection, freed.items, freed.count);
    }
    mst_array_free(&freed);
    mst_array_free(&roots);
    finish(workspace, "Ungroup");
}

void mst_edit_delete(mst_workspace *workspace) {
    mst_workspace_update(workspace);
    mst_entity_list roots = {0};
    mst_entity_list doomed = {0};
    mst_edit_find_roots(workspace, &roots);
    for (int i = 0; i < roots.count; i++) {
        mst_mirror_list_family(workspace->mirror, roots.items[i], &doomed);
    }
    for (int i = 0; i < doomed.count; i++) {
        mst_document_remove_entity(workspace->document, doomed.items[i]);
    }
    mst_array_free(&doomed);
    mst_array_free(&roots);
    finish(workspace, "Delete");
}

void mst_edit_select_all(mst_workspace *workspace) {
    mst_workspace_update(workspace);
    const mst_pool *entities = &workspace->mirror->entities;
    mst_edit_selection_set(&workspace->selection, entities->entities, entities->count);
}
