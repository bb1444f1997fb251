// What interface scripts see of a match: the tables `match`, `selection`, `camera` and `world`, which docs/hud.md
// describes. They read the stage's view, and change the match only by leaving orders here.
//
// A frame is: show the stage its views, hear the events, begin, run the interface, end, then draw the stage.
#pragma once

#include "client/hud/minimap.h"
#include "client/hud/selection.h"
#include "client/interface/interface.h"
#include "client/render/portraits.h"
#include "world/scene/order.h"

// Everything is borrowed.
typedef struct mst_hud_def {
    mst_gfx *gfx;
    mst_stage *stage;
    mst_interface *interface;
    int player;
    bool watching; // a spectator or a replay's viewer, who gives no orders and may look through any player's eyes
    bool sandbox;
} mst_hud_def;

typedef struct mst_performance {
    float frame_seconds;
    float tick_seconds;
    int64_t draw_calls, triangles;
    const char *renderer;
} mst_performance;

typedef struct mst_named_picture {
    char *name;
    mst_picture picture;
} mst_named_picture;

// Models that scripts add to one frame.
typedef struct mst_props {
    MST_ARRAY(mst_model_instance) instances;
    MST_ARRAY(const mst_figure *) figures;
} mst_props;

typedef struct mst_hud {
    mst_hud_def def;
    mst_selection selection;
    mst_order_array orders; // for the caller to take

    // Of this frame.
    mst_viewport viewport;
    float elapsed;
    mst_performance performance;
    mst_event_array events;
    mst_view_request request;
    bool has_steered;
    mst_props props, last_props;

    json_t *rules; // of the last view
    int rules_revision;
    bool has_types; // the scripts' cache of types is this match's
    mst_picker prop_picker;
    mst_minimap minimap;
    mst_portraits *portraits;
    MST_ARRAY(mst_named_picture *) pictures;
    mst_entity_list scratch; // kept here so that a Lua error cannot leak it
} mst_hud;

// Destroy it before the stage and the interface.
mst_hud *mst_hud_create(const mst_hud_def *def);
void mst_hud_destroy(mst_hud *hud);

void mst_hud_hear(mst_hud *hud, const mst_event *event);
void mst_hud_begin(mst_hud *hud, mst_viewport viewport, float elapsed, const mst_performance *performance);

// Gives what the scripts have asked to see in the views to come.
const mst_view_request *mst_hud_end(mst_hud *hud);
