// The document's entities as a match would place them: types applied, parents followed, and standing on the ground.
// It follows the document's changes, so an edit costs what it touches, however large the level. Faulty values keep
// their defaults.
#pragma once

#include "editor/document/document.h"
#include "editor/tools/selection.h"
#include "world/sim/sim.h"

// The ground is cut into tiles, which repeat beyond this many each way.
enum { MST_TILE_METRES = 64, MST_TILES_EACH_WAY = 64, MST_TILES = MST_TILES_EACH_WAY * MST_TILES_EACH_WAY };

typedef struct mst_mirrored {
    mst_entity id;
    mst_entity parent;        // zero too if the one that it names is missing
    mst_entity_list children; // in order of id
    mst_symbol type;
    const mst_preset *preset; // NULL if it has no type, or one that is missing
    MST_ARRAY(mst_part) own;  // the components that it changes; one that it removes has no record
    int owner;
    mst_transform local, world;
    bool stands; // follows the ground
    bool is_group;
    int tile;
} mst_mirrored;

typedef struct mst_tile {
    mst_entity_list entities; // in order of id
    int64_t revision;         // the mirror's, when any of them last changed
    int64_t edit_revision;    // the same, but for merely following the ground
} mst_tile;

typedef struct mst_mirror {
    mst_document *document;

    // A simulation that never begins. It has every component (`ecs->pools`), the types, and the vocabularies.
    mst_sim *sim;
    mst_level *blank_level;
    mst_vec3 colours[MST_MAX_PLAYERS + 1];        // of the players
    mst_symbol player_names[MST_MAX_PLAYERS + 1]; // NULL for one who is not in the match
    mst_pool *transforms, *appearances, *labels, *groups, *emitters;
    mst_pool *starts, *regions, *paths, *sounds, *listeners, *occluders;

    mst_map *terrain;  // a share; may be NULL
    mst_pool entities; // of mst_mirrored
    mst_tile tiles[MST_TILES];
    mst_entity_list orphans;

    // Each rises with a change: to anything; to which entities there are, their names, types or parents; to the types.
    int64_t revision, tree_revision, types_revision;
    int64_t seen_version;
    mst_log log;
} mst_mirror;

// Borrows the document. The log hears of the faults that the game and the level have now.
mst_mirror *mst_mirror_create(mst_document *document, mst_log log);
void mst_mirror_destroy(mst_mirror *mirror);

// Catches up with the document. Pointers to entities, their components and the types do not survive this.
void mst_mirror_update(mst_mirror *mirror);

static inline const mst_mirrored *mst_mirror_find(const mst_mirror *mirror, mst_entity id) {
    return mst_pool_get(&mirror->entities, id);
}

// NULL if it has none, or `pool` is NULL.
const void *mst_mirrored_get(const mst_mirrored *entity, const mst_pool *pool);
const void *mst_mirrored_inherited(const mst_mirrored *entity, const mst_pool *pool); // its type's

// Its name, or else its type, its model or what it is for.
const char *mst_mirror_name(const mst_mirror *mirror, const mst_mirrored *entity);

// The nearest of `entity` and its ancestors that is no group, and so carries what is under it. May be NULL.
const mst_mirrored *mst_mirror_carrier(const mst_mirror *mirror, mst_entity entity);

// Whether it is `ancestor`, or lies under it.
bool mst_mirror_is_within(const mst_mirror *mirror, mst_entity entity, mst_entity ancestor);

// Appends the entity and then all under it.
void mst_mirror_list_family(const mst_mirror *mirror, mst_entity entity, mst_entity_list *family);

// The tile's column or row may be any number.
int mst_tile_index(int column, int row);
int mst_tile_line(float metres);

// Adds what a match would hold against the entity.
void mst_mirror_check(const mst_mirror *mirror, mst_entity entity, mst_problems *problems);
