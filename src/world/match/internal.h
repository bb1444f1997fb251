// What the files of the match share.
#pragma once

#include "world/match/history.h"
#include "world/match/match.h"

typedef struct mst_described_offers {
    json_t *json;
    int player, tick;
} mst_described_offers;

struct mst_match {
    mst_game *game;
    mst_level *level;
    mst_setup setup;
    mst_workers *workers;
    mst_sim *sim;
    mst_history history;
    mst_fog fog;             // of the last view, so that the next shares what has not changed
    json_t *described_rules; // NULL until a view needs it
    mst_described_offers offers;
};

// describe_details.c

void mst_details_describe(mst_match *match, const mst_view_request *request, mst_view *view);

// describe_rules.c

json_t *mst_rules_describe(const mst_sim *sim);

// As a type would give it; a game's own comes with the fields that scripts keep.
json_t *mst_component_describe(const mst_sim *sim, const mst_pool *pool, const void *record);
bool mst_component_is_declared(const mst_sim *sim, const mst_pool *pool);

// describe_shots.c

// Appends the shots that the view's player sees.
void mst_shots_describe(mst_sim *sim, mst_view *view);

// describe_sounds.c

// After the entities.
void mst_sounds_describe(mst_sim *sim, mst_view *view);

// events.c

// Those of the entity, or of its type if it is gone. May be NULL.
const mst_cues *mst_cues_of(const mst_sim *sim, const mst_pool *cues, mst_entity entity, mst_symbol type);

// Gives off nothing if the cue is NULL or has no particles.
mst_emitter mst_cue_emitter(const mst_cue *cue);
