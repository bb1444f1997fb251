// Turns the simulation's state into a player's view.
#include "world/match/internal.h"

#include "world/match/overlay.h"
#include "world/sim/construction.h"
#include "world/sim/entities.h"
#include "world/sim/health.h"
#include "world/sim/players.h"
#include "world/sim/recipes.h"
#include "world/sim/stock.h"
#include "world/sim/vision.h"

typedef struct describer {
    mst_sim *sim;
    int player;
    const mst_pool *appearances;
    const mst_pool *emitters;
    const mst_pool *cues;
    mst_symbol idle, walk;
} describer;

// An entity has one stream of particles: that for being hurt, or else that for its activity, or else its emitter's.
static void follow_cues(const mst_cues *cues, mst_view_entity *seen) {
    const float hurt_below = 0.5f;
    bool is_hurt = seen->health >= 0.0f && seen->health < hurt_below && seen->built >= 1.0f;
    const mst_cue *hurt = is_hurt ? mst_cues_find(cues, "hurt", NULL) : NULL;
    const mst_cue *active = mst_cues_find(cues, seen->activity, NULL);
    const mst_cue *streaming = hurt && hurt->particles ? hurt : active;
    if (streaming && streaming->particles) {
        seen->emitter = mst_cue_emitter(streaming);
    }
    const mst_cue *sounding = hurt && hurt->sound ? hurt : active;
    seen->sound = sounding ? sounding->sound : NULL;
    if (active && active->clip) {
        seen->activity = active->clip;
    }
}

static mst_view_entity describe_entity(const describer *self, mst_entity entity) {
    const float least_walking_speed = 0.25f;
    const mst_sim *sim = self->sim;
    const mst_identity *identity = mst_entity_identity(sim, entity);
    const mst_appearance *appearance = mst_pool_get(self->appearances, entity);
    const mst_emitter *emitter = mst_pool_get(self->emitters, entity);
    mst_view_entity seen = {
        .id = entity,
        .owner = identity->owner,
        .type = identity->type,
        .transform = mst_world_transform(sim->ecs, sim->transforms, entity),
        .tint = {1.0f, 1.0f, 1.0f},
        .radius = mst_entity_radius(sim, entity),
        .speed = mst_vec2_length(mst_movement_velocity(sim->movement, entity)),
        .activity = identity->activity,
        .aim = identity->aim,
        .health = mst_health_fraction(sim, entity),
        .built = identity->unfinished ? mst_construction_progress(sim, entity) : 1.0f,
        .emitter = emitter ? *emitter : (mst_emitter){0},
        .can_move = mst_entity_can_move(sim, entity),
    };
    seen.selectable = seen.type && seen.radius > 0.0f;
    if (identity->unfinished) {
        seen.activity = mst_sim_symbol(sim, "site");
    } else if (!seen.activity) {
        seen.activity = seen.speed > least_walking_speed ? self->walk : self->idle;
    }
    if (appearance) {
        seen.model = appearance->name;
        seen.tint = appearance->tint;
        seen.transform.scale = mst_vec3_multiply(seen.transform.scale, appearance->scale);
    }
    follow_cues(mst_pool_get(self->cues, entity), &seen);
    return seen;
}

static mst_view_entity describe_memory(const describer *self, const mst_memory *memory) {
    return (mst_view_entity){
        .id = memory->entity,
        .owner = memory->owner,
        .type = memory->type,
        .model = memory->model,
        .transform = {memory->position, memory->rotation, memory->scale},
        .tint = memory->tint,
        .radius = memory->radius,
        .activity = self->idle,
        .health = memory->health,
        .built = memory->built,
        .selectable = memory->type && memory->radius > 0.0f,
        .remembered = true,
    };
}

// Merges what is seen with what is remembered, in order of id.
static void describe_entities(const describer *self, const mst_memory_list *memories, mst_view *view) {
    const mst_pool *transforms = self->sim->transforms;
    int next = 0;
    mst_array_reserve(&view->entities, transforms->count + memories->count);
    for (mst_entity entity = mst_pool_next_id(transforms, 0); entity; entity = mst_pool_next_id(transforms, entity)) {
        if (!mst_entity_is_seen(self->sim, self->player, entity)) {
            continue;
        }
        for (; next < memories->count && memories->items[next].entity <= entity; next++) {
            if (memories->items[next].entity != entity) {
                mst_array_push(&view->entities, describe_memory(self, &memories->items[next]));
            }
        }
        mst_array_push(&view->entities, describe_entity(self, entity));
    }
    for (; next < memories->count; next++) {
        mst_array_push(&view->entities, describe_memory(self, &memories->items[next]));
    }
}

static void describe_world(const describer *self, mst_fog *last_fog, mst_view *view) {
    mst_knowledge known = {.memories = &(mst_memory_list){0}, .terrain = self->sim->map};
    if (mst_vision_knowledge(self->sim, self->player, &known)) {
        mst_fog_update(last_fog,
                       &(mst_fog_def){known.grid.width, known.grid.height, known.seen->words, known.explored->words});
        view->fog = mst_fog_share(last_fog);
    }
    view->terrain = self->sim->has_terrain ? mst_map_share(known.terrain) : NULL;
    describe_entities(self, known.memories, view);
    mst_sounds_describe(self->sim, view);
    mst_shots_describe(self->sim, view);
}

static void describe_players(const describer *self, mst_view *view) {
    for (int number = 0; number <= MST_MAX_PLAYERS; number++) {
        const mst_player *player = mst_player_get(self->sim, number);
        if (player && !player->closed) {
            bool is_friend = self->player == MST_NEUTRAL || mst_players_are_allies(self->sim, number, self->player);
            view->players[number] = (mst_view_player){
                .name = player->name,
                .team = player->team,
                .colour = player->colour,
                .start = is_friend ? player->start : (mst_vec2){0},
                .is_enemy = mst_players_are_enemies(self->sim, self->player, number),
                .defeated = player->defeated,
            };
        }
    }
}

static void describe_economy(const mst_sim *sim, int player, mst_view_economy *economy) {
    for (int i = 0; player != MST_NEUTRAL && i < sim->economy->resources.count; i++) {
        mst_symbol resource = sim->economy->resources.items[i].name;
        float cap = mst_stock_cap(sim, player, resource);
        mst_array_push(&economy->stock, (mst_view_stock){resource, mst_stock_of(sim, player, resource),
                                                         cap < MST_MOST_AMOUNT ? cap : 0.0f});
    }
    mst_population population = mst_population_of(sim, player);
    economy->population = population.uses;
    economy->housing = population.houses;
}

const mst_view *mst_match_view(mst_match *match, const mst_view_request *request) {
    mst_sim *sim = mst_match_sim(match);
    describer self = {
        .sim = sim,
        .player = request->player,
        .appearances = mst_ecs_register(sim->ecs, &mst_appearance_schema),
        .emitters = mst_ecs_register(sim->ecs, &mst_emitter_schema),
        .cues = mst_ecs_register(sim->ecs, &mst_cues_schema),
        .idle = mst_sim_symbol(sim, "idle"),
        .walk = mst_sim_symbol(sim, "walk"),
    };
    mst_view *view = mst_view_create();
    view->tick = sim->tick;
    view->player = request->player;
    view->winner = sim->winner;
    describe_players(&self, view);
    describe_economy(sim, request->player, &view->economy);
    describe_world(&self, &match->fog, view);
    mst_overlay_describe(sim, request, view);
    if (!match->described_rules) {
        match->described_rules = mst_rules_describe(sim);
    }
    view->rules = json_incref(match->described_rules);
    if (request->details) {
        mst_details_describe(match, request, view);
    }
    return view;
}
