// Questions about the mirror's entities and their tree.
#include "editor/tools/mirror.h"

int mst_tile_line(float metres) {
    return mst_floor(mst_clampf(metres, -MST_MAX_COORDINATE, MST_MAX_COORDINATE) / MST_TILE_METRES);
}

int mst_tile_index(int column, int row) {
    return (int)((unsigned)row % MST_TILES_EACH_WAY * MST_TILES_EACH_WAY + (unsigned)column % MST_TILES_EACH_WAY);
}

const void *mst_mirrored_inherited(const mst_mirrored *entity, const mst_pool *pool) {
    return entity->preset ? mst_preset_get(entity->preset, pool) : NULL;
}

const void *mst_mirrored_get(const mst_mirrored *entity, const mst_pool *pool) {
    for (int i = 0; i < entity->own.count; i++) {
        if (entity->own.items[i].pool == pool) {
            return entity->own.items[i].record;
        }
    }
    return mst_mirrored_inherited(entity, pool);
}

const char *mst_mirror_name(const mst_mirror *mirror, const mst_mirrored *entity) {
    const mst_label *label = mst_mirrored_get(entity, mirror->labels);
    if (label && label->text) {
        return label->text;
    }
    const mst_appearance *appearance = mst_mirrored_get(entity, mirror->appearances);
    if (entity->type || (appearance && appearance->name)) {
        return entity->type ? entity->type : appearance->name;
    }
    for (int i = 0; i < entity->own.count; i++) {
        const mst_pool *pool = entity->own.items[i].pool;
        if (pool != mirror->transforms && pool != mirror->labels) {
            return pool->schema->name;
        }
    }
    return "entity";
}

const mst_mirrored *mst_mirror_carrier(const mst_mirror *mirror, mst_entity entity) {
    const mst_mirrored *found = mst_mirror_find(mirror, entity);
    while (found && found->is_group) {
        found = mst_mirror_find(mirror, found->parent);
    }
    return found;
}

bool mst_mirror_is_within(const mst_mirror *mirror, mst_entity entity, mst_entity ancestor) {
    const mst_mirrored *found = mst_mirror_find(mirror, entity);
    while (found && found->id != ancestor) {
        found = mst_mirror_find(mirror, found->parent);
    }
    return found != NULL;
}

void mst_mirror_list_family(const mst_mirror *mirror, mst_entity entity, mst_entity_list *family) {
    int next = family->count;
    mst_array_push(family, entity);
    for (; next < family->count; next++) {
        const mst_mirrored *found = mst_mirror_find(mirror, family->items[next]);
        for (int i = 0; found && i < found->children.count; i++) {
            mst_array_push(family, found->children.items[i]);
        }
    }
}
