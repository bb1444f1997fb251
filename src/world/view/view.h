// What one player may see of one tick. A view never changes once it is handed out, so the frame thread reads it
// while the match runs on. Its symbols belong to the match, which must outlive it.
#pragma once

#include "core/base/json.h"
#include "world/map/map.h"
#include "world/scene/acoustics.h"
#include "world/scene/components.h"
#include "world/scene/emitter.h"
#include "world/scene/event.h"
#include "world/scene/order.h"
#include "world/view/fog.h"

#include <stdatomic.h>

// A shot is shown as an entity, with an id above this.
#define MST_FIRST_SHOT_ID ((mst_entity)INT32_MAX)

typedef struct mst_view_entity {
    mst_entity id;
    int owner;
    mst_symbol type;
    mst_symbol model;        // may be NULL
    mst_transform transform; // in the world, with the model's scale
    mst_vec3 tint;
    float radius;        // of the ground that it stands on
    float speed;         // metres a second
    mst_symbol activity; // "idle", "walk", "work", "attack", or a game's own
    float aim;           // degrees that its turret is turned from its front
    float health;        // the fraction left, or below zero if it cannot be hurt
    float built;         // the fraction of its construction that is done
    mst_emitter emitter;
    mst_symbol sound; // of its activity; may be NULL
    bool can_move;
    bool selectable;
    bool remembered; // out of sight, and shown as it was last seen
} mst_view_entity;

typedef MST_ARRAY(mst_view_entity) mst_view_entity_array;

enum { MST_VIEW_MAX_EFFECTS = 8 };

typedef struct mst_view_source {
    mst_entity entity;
    mst_symbol name;
    float volume, pitch, range;
    bool loops;
    mst_symbol effects[MST_VIEW_MAX_EFFECTS]; // the rest are NULL
} mst_view_source;

typedef struct mst_view_occluder {
    mst_entity entity;
    mst_occluder occluder;
    mst_vec3 scale; // the entity's in the world, without its model's
} mst_view_occluder;

// Each list is in order of id.
typedef struct mst_view_acoustics {
    MST_ARRAY(mst_view_source) sources;
    MST_ARRAY(mst_view_occluder) occluders;
    mst_entity listener; // zero for the camera
    mst_vec3 listener_offset;
} mst_view_acoustics;

typedef struct mst_view_player {
    mst_symbol name; // NULL if there is no such player
    int team;
    mst_vec3 colour; // sRGB
    mst_vec2 start;  // of allies only
    bool is_enemy;
    bool defeated;
} mst_view_player;

typedef struct mst_view_stock {
    mst_symbol resource;
    float amount;
    float cap; // zero for none
} mst_view_stock;

// The viewing player's own.
typedef struct mst_view_economy {
    MST_ARRAY(mst_view_stock) stock;
    int population, housing;
} mst_view_economy;

typedef enum mst_overlay {
    MST_OVERLAY_GRID,
    MST_OVERLAY_GRAPH,
    MST_OVERLAY_ROUTES,
    MST_OVERLAY_FLOW,
    MST_OVERLAY_COUNT
} mst_overlay;

typedef struct mst_overlay_line {
    mst_vec2 from, to;
    mst_overlay overlay;
} mst_overlay_line;

enum { MST_MOST_INSPECTED = 128, MST_MOST_PROBED = 64 };

// Places where a building might stand, to be told whether it may.
typedef struct mst_view_probe {
    char type[MST_ORDER_TEXT_CAPACITY];
    float yaw;
    int count;
    mst_vec2 points[MST_MOST_PROBED];
} mst_view_probe;

// Whose view to make, and with what extras.
typedef struct mst_view_request {
    int player;        // MST_NEUTRAL sees everything
    uint32_t overlays; // a bit for each mst_overlay
    mst_cell_rect overlay_area;
    mst_entity overlay_mover; // the grid and graph are drawn as this unit meets them

    bool details; // without it, the view has none and the rest of this is passed over
    int inspected_count;
    mst_entity inspected[MST_MOST_INSPECTED];
    mst_view_probe probe;
} mst_view_request;

typedef struct mst_view {
    int tick;
    int player;
    int winner;       // a team, or 0 while the match goes on
    mst_map *terrain; // NULL if the level has none
    mst_fog fog;
    mst_view_player players[MST_MAX_PLAYERS + 1];
    mst_view_economy economy;
    mst_view_entity_array entities; // in order of id
    mst_view_acoustics acoustics;
    MST_ARRAY(mst_overlay_line) overlay_lines;

    // For interface scripts, in the shapes that docs/hud.md gives.
    json_t *rules;   // "types" and "orders"; views share it until the game's files are read again
    json_t *details; // "entities", "offers", "players", "idle_workers" and "plots"; NULL unless asked for

    atomic_int references;
} mst_view;

// Empty, with one reference.
mst_view *mst_view_create(void);
const mst_view *mst_view_retain(const mst_view *view);
void mst_view_release(const mst_view *view);

// Sets `entities` to those of `to`, each put `fraction` of the way from where it was in `from`.
void mst_view_interpolate(const mst_view *from, const mst_view *to, float fraction, mst_view_entity_array *entities);

// `entities` must be in order of id.
const mst_view_entity *mst_view_find(const mst_view_entity_array *entities, mst_entity id);
