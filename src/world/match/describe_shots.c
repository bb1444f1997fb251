// Shots as a view's entities. Their ids lie above those of all real ones.
#include "world/match/internal.h"

#include "world/sim/players.h"
#include "world/sim/shots.h"

// For a weapon that names no model, in metres.
static const float bolt_width = 0.1f;
static const float bolt_length = 0.8f;
static const float streak_width = 0.06f;

static bool is_seen(const mst_sim *sim, int player, const mst_shot *shot) {
    return !sim->sight.sees_point || mst_players_are_allies(sim, shot->owner, player) ||
           sim->sight.sees_point(sim->sight.context, player, mst_vec3_on_ground(shot->position));
}

static mst_vec3 rotation_along(mst_vec3 direction) {
    mst_vec2 across = mst_vec3_on_ground(direction);
    return (mst_vec3){-mst_atan2(direction.y, mst_vec2_length(across)) / MST_RADIANS_PER_DEGREE, mst_yaw_of(across),
                      0.0f};
}

// An instant shot's model is taken to be a metre long, and is stretched along the whole of its way.
static mst_transform transform_of(const mst_shot *shot) {
    mst_transform transform = {shot->position, rotation_along(shot->velocity), {1.0f, 1.0f, 1.0f}};
    if (!shot->model) {
        float width = shot->kind == MST_SHOT_INSTANT ? streak_width : bolt_width;
        transform.scale = (mst_vec3){width, width, bolt_length};
    }
    if (shot->kind == MST_SHOT_INSTANT) {
        transform.position = mst_vec3_lerp(shot->position, shot->mark, 0.5f);
        transform.scale.z = mst_maxf(mst_vec3_distance(shot->position, shot->mark), streak_width);
    }
    return transform;
}

void mst_shots_describe(mst_sim *sim, mst_view *view) {
    const mst_shot_array *shots = mst_shots_in_flight(sim);
    const mst_pool *cues = mst_ecs_register(sim->ecs, &mst_cues_schema);
    mst_symbol cube = mst_sim_symbol(sim, "cube");
    mst_symbol idle = mst_sim_symbol(sim, "idle");
    for (int i = 0; i < shots->count; i++) {
        const mst_shot *shot = &shots->items[i];
        if (is_seen(sim, view->player, shot)) {
            const mst_cues *own_cues = mst_cues_of(sim, cues, shot->attacker, shot->attacker_type);
            const mst_cue *cue = mst_cues_find(own_cues, "shot", shot->weapon);
            mst_array_push(&view->entities, (mst_view_entity){
                                                .id = MST_FIRST_SHOT_ID + (mst_entity)shot->serial,
                                                .owner = shot->owner,
                                                .model = shot->model ? shot->model : cube,
                                                .transform = transform_of(shot),
                                                .tint = {1.0f, 1.0f, 1.0f},
                                                .activity = idle,
                                                .health = -1.0f,
                                                .built = 1.0f,
                                                .emitter = mst_cue_emitter(cue),
                                                .sound = cue ? cue->sound : NULL,
                                            });
        }
    }
}
