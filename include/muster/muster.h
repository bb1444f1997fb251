// Muster's matches, with no window: open a game, step it, give orders, read it, and add components and systems in C.
//
// One thread at a time may use a match; different matches are independent. Texts are UTF-8. Y is up, the ground is XZ,
// lengths are in metres and angles in degrees. Start each def from its defaults function, or zeroed where it has none,
// so that a later release can add to it.
#ifndef MUSTER_MUSTER_H
#define MUSTER_MUSTER_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

enum {
    MUSTER_TICKS_PER_SECOND = 20,
    MUSTER_NEUTRAL = 0, // the player who owns what is nobody's; as a viewer, sees everything
};

// Such as "0.1.0".
const char *muster_version(void);

// A function that takes one fills it in when it fails: the file, the cause and, where there is one, the remedy.
// It may be NULL.
typedef struct muster_error {
    char message[1024];
} muster_error;

typedef struct muster_point {
    float x, z;
} muster_point;

typedef struct muster_vector {
    float x, y, z;
} muster_vector;

// Ids count up from 1 and are never reused. Zero is no entity.
typedef uint32_t muster_entity;

typedef struct muster_match muster_match;

// Native components and systems

typedef enum muster_field_type {
    MUSTER_FIELD_BOOL,   // bool
    MUSTER_FIELD_INT,    // int
    MUSTER_FIELD_FLOAT,  // float
    MUSTER_FIELD_POINT,  // muster_point
    MUSTER_FIELD_VECTOR, // muster_vector
    MUSTER_FIELD_ENTITY  // muster_entity
} muster_field_type;

typedef struct muster_field {
    const char *name;
    muster_field_type type;
    size_t offset;   // in the struct
    float initial;   // of a bool or a number, or of each part of a point or vector
    float low, high; // both zero for any. Keep to them: a snapshot with a value outside is refused.
} muster_field;

// A plain struct, and the table of its fields. Types and levels can then name it, scripts can read and write it, and
// it is hashed and saved. Members that are not in the table are lost in a restore.
typedef struct muster_component_def {
    const char *name; // may not start with "muster_"
    size_t size;
    const muster_field *fields;
    int field_count;
} muster_component_def;

// Steps once a tick: after movement, the economy and combat, and before the game's scripts. To keep the match exact on
// every machine, keep all state in components, take chances from muster_random, use only + - * / and sqrt on floats,
// and compile with -ffp-contract=off.
typedef struct muster_system_def {
    const char *name;
    void (*step)(muster_match *match, void *context);
    void *context;
} muster_system_def;

// Opening and running

typedef enum muster_log_level { MUSTER_LOG_NOTE, MUSTER_LOG_WARNING, MUSTER_LOG_ERROR } muster_log_level;

typedef struct muster_match_def {
    const char *game;   // a folder, or the name of an installed game; NULL for Skirmish
    const char *map;    // one of the game's maps, a map folder or a heightmap; NULL for its default
    const char *save;   // a file to go on from; may be NULL
    const char *record; // a replay file to write; may be NULL
    uint64_t seed;
    int threads; // changes the speed, never the result

    // These tables, and their texts, must outlive the match.
    const muster_component_def *components;
    int component_count;
    const muster_system_def *systems;
    int system_count;

    // Hears of warnings, and of faults in scripts, perhaps on another thread. May be NULL.
    void (*log)(void *context, muster_log_level level, const char *message);
    void *log_context;
} muster_match_def;

muster_match_def muster_match_defaults(void);

// NULL if the game has a fault. No bot plays until muster_set_bot, but for those that a save holds.
muster_match *muster_open(const muster_match_def *def, muster_error *error);
void muster_close(muster_match *match);

// Runs one tick, with the orders given since the last. False, with nothing done, if the match can go no further, as
// when its scripts have run out of memory. A match that is won can still be stepped. Not from a system or a panel.
bool muster_step(muster_match *match);

// Lets the game's bot play for that player: at a level such as "hard", or "" for its usual one. NULL stops it.
bool muster_set_bot(muster_match *match, int player, const char *level, muster_error *error);

int muster_tick(const muster_match *match);

// The team that has won, or zero.
int muster_winner(const muster_match *match);

// Of all that can affect what happens next. Equal matches have equal hashes on every machine.
uint64_t muster_hash(const muster_match *match);

// Orders

// The kinds, and what each takes, are in the manual's pages on games, the economy and combat.
typedef struct muster_order {
    int player;
    const char *kind; // "move", "attack", "train", or a game's own
    const muster_entity *entities;
    int entity_count;
    bool queued; // after what they are doing, not in its place
    muster_entity target;
    bool has_point;
    muster_point point;
    const char *name; // a type, a formation or an ability; may be NULL
    float amount;
} muster_order;

// Copies it for the next tick, which checks it like any player's and may answer with the event "refused". From a
// system it takes effect at once. False if it has no kind, or is not well formed.
bool muster_give_order(muster_match *match, const muster_order *order);

// Reading. The texts that these give last as long as the match.

// Writes the first `capacity` of the entities in the world that `viewer` sees, in order of id. Returns how many
// there are in all.
int muster_list_entities(const muster_match *match, int viewer, muster_entity *entities, int capacity);

typedef struct muster_entity_info {
    const char *type; // empty if it has none
    int owner;
    muster_vector position;
    float yaw;    // 0 is +z, and 90 is +x
    float health; // points left; below zero if it cannot be hurt
    bool is_built;
} muster_entity_info;

// False if there is no such entity in the world. Fog hides nothing from this.
bool muster_read_entity(const muster_match *match, muster_entity entity, muster_entity_info *info);

// Any number of a component, by its path: "mover.speed", "weapons.bow.range". False if the entity has none.
bool muster_read_stat(const muster_match *match, muster_entity entity, const char *stat, float *value);

// How much of a resource the player has.
float muster_stock(const muster_match *match, int player, const char *resource);

// Of the ground.
float muster_height_at(const muster_match *match, muster_point point);

typedef struct muster_event {
    const char *name; // "died", "built", "refused", or a game's own
    muster_entity entity, other;
    const char *type; // the entity's; this and `detail` may be empty
    const char *detail;
    int player;
    float amount;
    muster_vector position;
} muster_event;

// The events of the last tick, from index 0; in a system, those of this tick so far. False after the last.
bool muster_read_event(const muster_match *match, int index, muster_event *event);

// The route that a unit of that type would take, with no gate open to it. Writes the first `capacity` of its points,
// and returns how many it has: zero if the type cannot move here. If the goal cannot be reached, the route ends as near
// as it can, and `reaches`, which may be NULL, says so. It changes nothing in the match.
int muster_find_route(muster_match *match, const char *type, muster_point from, muster_point goal, muster_point *points,
                      int capacity, bool *reaches);

// Snapshots. Not from a system or a panel.

// The match's whole state, but for the bots' memory. Free it with muster_free.
void *muster_snapshot(const muster_match *match, size_t *size);
void muster_free(void *snapshot);

// Into a match of the same game and map. The data is not trusted; if it is refused, the match is as it was.
bool muster_restore(muster_match *match, const void *snapshot, size_t size, muster_error *error);

// Writes a file for muster_match_def.save, with the bots' memory.
bool muster_save(muster_match *match, const char *path, muster_error *error);

// Native components. `component` is an index into the def's table. A record may move when the match is stepped or an
// entity or a component is added. Write to one only from a system, or replays and peers will not follow.

// NULL if the entity has none.
void *muster_get_component(const muster_match *match, int component, muster_entity entity);

// The least id above `after` of an entity that has it and is in the world, or zero. Start from zero.
muster_entity muster_next_with(const muster_match *match, int component, muster_entity after);

// For systems. At any other time these do nothing, and return zero.

// The entity's record, which is added with its initial values if it had none.
void *muster_add_component(muster_match *match, int component, muster_entity entity);
void muster_remove_component(muster_match *match, int component, muster_entity entity);

// Zero if there is no such type or player, or the match is full.
muster_entity muster_spawn(muster_match *match, const char *type, int owner, muster_point point, float yaw);
void muster_remove(muster_match *match, muster_entity entity);

// Returns the points lost, after armour. `attacker` may be zero.
float muster_damage(muster_match *match, muster_entity target, muster_entity attacker, float amount);

// Returns what was added, within the player's cap. Below zero it takes away.
float muster_add_stock(muster_match *match, int player, const char *resource, float amount);

// From 0 up to, but not including, 1. The match's own numbers, so they are the same in a replay.
float muster_random(muster_match *match);

#ifdef __cplusplus
}
#endif

#endif
