// Entities and their components. A system registers the schemas that it uses, keeps the pools that it gets back,
// and loops over their dense arrays or over a query.
#pragma once

#include "core/ecs/pool.h"
#include "core/ecs/record_bytes.h"

enum { MST_MAX_COMPONENTS = 128, MST_MAX_ENTITIES = 1000000, MST_MAX_ANCESTORS = 64 };

// A set of component types.
typedef struct mst_mask {
    uint64_t words[MST_MAX_COMPONENTS / 64];
} mst_mask;

typedef struct mst_ecs {
    mst_symbols symbols;
    mst_pool pools[MST_MAX_COMPONENTS];
    int pool_count;
    mst_pool living;  // every entity, with its mask
    mst_pool parents; // the entities that have a parent
    mst_entity last_id;
} mst_ecs;

mst_ecs *mst_ecs_create(void);
void mst_ecs_free(mst_ecs *ecs);

// Destroys every entity, and counts ids from 1 again.
void mst_ecs_clear(mst_ecs *ecs);

// The schema must outlive the ECS. Registering it again gives the same pool. NULL when there are too many.
mst_pool *mst_ecs_register(mst_ecs *ecs, const mst_schema *schema);
mst_pool *mst_ecs_find_pool(const mst_ecs *ecs, const char *name);

// Zero when there are too many.
mst_entity mst_ecs_spawn(mst_ecs *ecs);

// With an id of the caller's choosing, from 1 to INT_MAX and above every id so far; a level's ids are kept so.
mst_entity mst_ecs_spawn_as(mst_ecs *ecs, mst_entity id);

// Destroys its descendants too. A loop over a pool must leave this until it has finished.
void mst_ecs_destroy(mst_ecs *ecs, mst_entity entity);

static inline bool mst_ecs_is_alive(const mst_ecs *ecs, mst_entity entity) {
    return mst_pool_index(&ecs->living, entity) >= 0;
}

// The living entity's component, added with its defaults if it had none.
__attribute__((returns_nonnull)) void *mst_ecs_add(mst_ecs *ecs, mst_pool *pool, mst_entity entity);
void mst_ecs_remove(mst_ecs *ecs, mst_pool *pool, mst_entity entity);

// Zero for no parent. False, with nothing changed, if that would make a loop or too long a line of ancestors.
bool mst_ecs_set_parent(mst_ecs *ecs, mst_entity child, mst_entity parent);
mst_entity mst_ecs_parent(const mst_ecs *ecs, mst_entity entity);

// Appends the entity's children.
void mst_ecs_children(const mst_ecs *ecs, mst_entity entity, mst_entity_list *children);

mst_mask mst_mask_with(mst_mask mask, const mst_pool *pool);
bool mst_ecs_has_all(const mst_ecs *ecs, mst_entity entity, mst_mask mask);

// The entities that have every component in a mask:
//
//     for (mst_query query = mst_ecs_query(ecs, mask); mst_query_next(&query);) { ... query.entity ... }
typedef struct mst_query {
    mst_entity entity;
    const mst_ecs *ecs;
    const mst_pool *smallest;
    mst_mask mask;
    int next;
} mst_query;

mst_query mst_ecs_query(const mst_ecs *ecs, mst_mask mask);
bool mst_query_next(mst_query *query);

// Components are written under their names, so a reader passes over those that it has not registered.
void mst_ecs_write(const mst_ecs *ecs, mst_bytes *bytes, mst_record_detail detail);

// Replaces every entity. The data is not trusted; after a failure there are none.
bool mst_ecs_read(mst_ecs *ecs, mst_reader *reader, mst_error *error);

// The same, but passes over one component, if `skipped` is not NULL.
bool mst_ecs_read_except(mst_ecs *ecs, const mst_pool *skipped, mst_reader *reader, mst_error *error);
