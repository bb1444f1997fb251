#include "core/ecs/ecs.h"

#include <assert.h>
#include <limits.h>
#include <string.h>

enum { MOST_PAGES_READ = 1 << 18 }; // a gigabyte

// Both fields follow from the pools, so neither is saved.
typedef struct living_entity {
    mst_mask mask;
    int child_count;
} living_entity;

static const mst_schema living_schema = {.name = "living", .size = sizeof(living_entity)};

mst_ecs *mst_ecs_create(void) {
    mst_ecs *ecs = MST_NEW(mst_ecs);
    ecs->living.schema = &living_schema;
    ecs->parents.schema = &mst_entity_schema;
    return ecs;
}

void mst_ecs_clear(mst_ecs *ecs) {
    for (int i = 0; i < ecs->pool_count; i++) {
        mst_pool_clear(&ecs->pools[i]);
    }
    mst_pool_clear(&ecs->living);
    mst_pool_clear(&ecs->parents);
    ecs->last_id = 0;
}

void mst_ecs_free(mst_ecs *ecs) {
    if (ecs) {
        mst_ecs_clear(ecs);
        mst_symbols_free(&ecs->symbols);
        mst_free(ecs);
    }
}

mst_pool *mst_ecs_find_pool(const mst_ecs *ecs, const char *name) {
    for (int i = 0; i < ecs->pool_count; i++) {
        if (strcmp(ecs->pools[i].schema->name, name) == 0) {
            return (mst_pool *)&ecs->pools[i];
        }
    }
    return NULL;
}

mst_pool *mst_ecs_register(mst_ecs *ecs, const mst_schema *schema) {
    mst_pool *pool = mst_ecs_find_pool(ecs, schema->name);
    assert(!pool || pool->schema == schema);
    if (!pool && ecs->pool_count < MST_MAX_COMPONENTS) {
        pool = &ecs->pools[ecs->pool_count];
        *pool = (mst_pool){.schema = schema, .id = ecs->pool_count++};
    }
    return pool;
}

mst_entity mst_ecs_spawn_as(mst_ecs *ecs, mst_entity id) {
    if (id <= ecs->last_id || id > INT_MAX || ecs->living.count >= MST_MAX_ENTITIES) {
        return 0;
    }
    ecs->last_id = id;
    mst_pool_add(&ecs->living, id);
    return id;
}

mst_entity mst_ecs_spawn(mst_ecs *ecs) {
    return mst_ecs_spawn_as(ecs, ecs->last_id + 1);
}

static living_entity *living(const mst_ecs *ecs, mst_entity entity) {
    assert(mst_ecs_is_alive(ecs, entity));
    return mst_pool_at(&ecs->living, mst_pool_index(&ecs->living, entity));
}

static bool mask_has(const mst_mask *mask, int id) {
    return (mask->words[id / 64] >> (id % 64)) & 1;
}

mst_mask mst_mask_with(mst_mask mask, const mst_pool *pool) {
    mask.words[pool->id / 64] |= (uint64_t)1 << (pool->id % 64);
    return mask;
}

void mst_ecs_destroy(mst_ecs *ecs, mst_entity entity) {
    if (!mst_ecs_is_alive(ecs, entity)) {
        return;
    }
    mst_entity_list children = {0};
    mst_ecs_children(ecs, entity, &children);
    for (int i = 0; i < children.count; i++) {
        mst_ecs_destroy(ecs, children.items[i]);
    }
    mst_array_free(&children);

    mst_ecs_set_parent(ecs, entity, 0);
    mst_mask mask = living(ecs, entity)->mask;
    for (int id = 0; id < ecs->pool_count; id++) {
        if (mask_has(&mask, id)) {
            mst_pool_remove(&ecs->pools[id], entity);
        }
    }
    mst_pool_remove(&ecs->living, entity);
}

void *mst_ecs_add(mst_ecs *ecs, mst_pool *pool, mst_entity entity) {
    living_entity *owner = living(ecs, entity);
    if (mask_has(&owner->mask, pool->id)) {
        return mst_pool_at(pool, mst_pool_index(pool, entity));
    }
    owner->mask = mst_mask_with(owner->mask, pool);
    return mst_pool_add(pool, entity);
}

void mst_ecs_remove(mst_ecs *ecs, mst_pool *pool, mst_entity entity) {
    if (mst_pool_index(pool, entity) >= 0) {
        living(ecs, entity)->mask.words[pool->id / 64] &= ~((uint64_t)1 << (pool->id % 64));
        mst_pool_remove(pool, entity);
    }
}

mst_entity mst_ecs_parent(const mst_ecs *ecs, mst_entity entity) {
    const mst_entity *parent = mst_pool_get(&ecs->parents, entity);
    return parent ? *parent : 0;
}

void mst_ecs_children(const mst_ecs *ecs, mst_entity entity, mst_entity_list *children) {
    const mst_entity *parents = ecs->parents.records;
    int missing = mst_ecs_is_alive(ecs, entity) ? living(ecs, entity)->child_count : 0;
    for (int i = 0; missing > 0; i++) {
        if (parents[i] == entity) {
            mst_array_push(children, ecs->parents.entities[i]);
            missing--;
        }
    }
}

static int generations_below(const mst_ecs *ecs, mst_entity entity) {
    mst_entity_list children = {0};
    mst_ecs_children(ecs, entity, &children);
    int generations = 0;
    for (int i = 0; i < children.count; i++) {
        generations = mst_max(generations, 1 + generations_below(ecs, children.items[i]));
    }
    mst_array_free(&children);
    return generations;
}

static bool may_adopt(const mst_ecs *ecs, mst_entity parent, mst_entity child) {
    int ancestors = 0;
    for (mst_entity ancestor = parent; ancestor; ancestor = mst_ecs_parent(ecs, ancestor)) {
        if (ancestor == child) {
            return false;
        }
        ancestors++;
    }
    return mst_ecs_is_alive(ecs, parent) && ancestors + generations_below(ecs, child) <= MST_MAX_ANCESTORS;
}

bool mst_ecs_set_parent(mst_ecs *ecs, mst_entity child, mst_entity parent) {
    if (!mst_ecs_is_alive(ecs, child) || (parent && !may_adopt(ecs, parent, child))) {
        return false;
    }
    mst_entity old_parent = mst_ecs_parent(ecs, child);
    if (old_parent) {
        living(ecs, old_parent)->child_count--;
        mst_pool_remove(&ecs->parents, child);
    }
    if (parent) {
        living(ecs, parent)->child_count++;
        *(mst_entity *)mst_pool_add(&ecs->parents, child) = parent;
    }
    return true;
}

bool mst_ecs_has_all(const mst_ecs *ecs, mst_entity entity, mst_mask mask) {
    const living_entity *owner = mst_pool_get(&ecs->living, entity);
    uint64_t missing = 0;
    for (int i = 0; owner && i < MST_COUNT_OF(mask.words); i++) {
        missing |= mask.words[i] & ~owner->mask.words[i];
    }
    return owner && missing == 0;
}

mst_query mst_ecs_query(const mst_ecs *ecs, mst_mask mask) {
    mst_query query = {.ecs = ecs, .smallest = &ecs->living, .mask = mask};
    for (int id = 0; id < ecs->pool_count; id++) {
        if (mask_has(&mask, id) && ecs->pools[id].count <= query.smallest->count) {
            query.smallest = &ecs->pools[id];
        }
    }
    return query;
}

bool mst_query_next(mst_query *query) {
    while (query->next < query->smallest->count) {
        query->entity = query->smallest->entities[query->next++];
        if (mst_ecs_has_all(query->ecs, query->entity, query->mask)) {
            return true;
        }
    }
    return false;
}

static void write_owners(const mst_pool *pool, mst_bytes *bytes) {
    mst_write_u32(bytes, (uint32_t)pool->count);
    mst_write_raw(bytes, pool->entities, (size_t)pool->count * sizeof *pool->entities);
}

void mst_ecs_write(const mst_ecs *ecs, mst_bytes *bytes, mst_record_detail detail) {
    mst_write_u32(bytes, ecs->last_id);
    write_owners(&ecs->living, bytes);
    mst_write_u32(bytes, (uint32_t)ecs->parents.count);
    for (int i = 0; i < ecs->parents.count; i++) {
        mst_write_u32(bytes, ecs->parents.entities[i]);
        mst_write_u32(bytes, *(const mst_entity *)mst_pool_at(&ecs->parents, i));
    }
    for (int id = 0; id < ecs->pool_count; id++) {
        const mst_pool *pool = &ecs->pools[id];
        if (pool->count > 0 && !(pool->schema->cosmetic && detail == MST_RECORD_HASHED)) {
            mst_write_text(bytes, pool->schema->name);
            size_t section = mst_section_begin(bytes);
            write_owners(pool, bytes);
            mst_records_write(bytes, pool->schema, pool->records, pool->count, detail);
            mst_section_end(bytes, section);
        }
    }
    mst_write_text(bytes, "");
}

// An id that is far from any other takes four bytes in a snapshot, and a whole page in a pool. False if the `count`
// ids that come next would take more pages than are left.
static bool take_pages(mst_reader ids, int count, mst_entity last_id, int *pages_left) {
    bool *is_taken = MST_NEW_ARRAY(bool, last_id / MST_POOL_PAGE_SIZE + 1);
    for (int i = 0; i < count; i++) {
        mst_entity id = mst_read_u32(&ids);
        bool *page = &is_taken[id <= last_id ? id / MST_POOL_PAGE_SIZE : 0];
        *pages_left -= !*page;
        *page = true;
    }
    mst_free(is_taken);
    return *pages_left >= 0;
}

static bool read_entities(mst_ecs *ecs, mst_reader *reader, int *pages_left) {
    ecs->last_id = mst_read_u32(reader);
    int count = mst_read_count(reader, sizeof(mst_entity));
    if (ecs->last_id > INT_MAX || count > MST_MAX_ENTITIES || !take_pages(*reader, count, ecs->last_id, pages_left)) {
        return false;
    }
    for (int i = 0; i < count; i++) {
        mst_entity entity = mst_read_u32(reader);
        if (entity == 0 || entity > ecs->last_id || mst_ecs_is_alive(ecs, entity)) {
            return false;
        }
        mst_pool_add(&ecs->living, entity);
    }
    for (int left = mst_read_count(reader, 2 * sizeof(mst_entity)); left > 0; left--) {
        mst_entity child = mst_read_u32(reader);
        if (!mst_ecs_set_parent(ecs, child, mst_read_u32(reader))) {
            return false;
        }
    }
    return !reader->failed;
}

static bool read_pool(mst_ecs *ecs, mst_pool *pool, mst_reader *section, int *pages_left, mst_error *error) {
    int count = mst_read_count(section, sizeof(mst_entity));
    if (count > 0 && !take_pages(*section, count, ecs->last_id, pages_left)) {
        return mst_fail(error, "%s: the entities' ids are too scattered", pool->schema->name);
    }
    for (int i = 0; i < count; i++) {
        mst_entity entity = mst_read_u32(section);
        if (!mst_ecs_is_alive(ecs, entity) || mst_pool_index(pool, entity) >= 0 || pool->count != i) {
            return mst_fail(error, "%s: entity %u is missing or listed twice", pool->schema->name, entity);
        }
        mst_ecs_add(ecs, pool, entity);
    }
    return mst_records_read(section, &ecs->symbols, pool->schema, pool->records, count, error);
}

static bool read_pools(mst_ecs *ecs, const mst_pool *skipped, mst_reader *reader, int *pages_left, mst_error *error) {
    for (const char *name = mst_read_text(reader); name[0]; name = mst_read_text(reader)) {
        mst_pool *pool = mst_ecs_find_pool(ecs, name);
        mst_reader section = mst_section_read(reader);
        if (pool && pool != skipped && !read_pool(ecs, pool, &section, pages_left, error)) {
            return false;
        }
    }
    return !reader->failed || mst_fail(error, "the components are cut short");
}

bool mst_ecs_read(mst_ecs *ecs, mst_reader *reader, mst_error *error) {
    return mst_ecs_read_except(ecs, NULL, reader, error);
}

bool mst_ecs_read_except(mst_ecs *ecs, const mst_pool *skipped, mst_reader *reader, mst_error *error) {
    mst_ecs_clear(ecs);
    int pages_left = MOST_PAGES_READ;
    bool read = read_entities(ecs, reader, &pages_left) ? read_pools(ecs, skipped, reader, &pages_left, error)
                                                        : mst_fail(error, "the list of entities is damaged");
    if (!read) {
        mst_ecs_clear(ecs);
    }
    return read;
}
