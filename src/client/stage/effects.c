// Only emitters that could be seen give off particles. One that comes into view first makes up for the time that it
// lost, so its smoke is already standing.
#include "client/stage/effects.h"

#include "core/base/text.h"

#include <string.h>

// A burst this far outside the view may still be panned to before it ends.
static const float burst_margin_metres = 30.0f;

// Before the life of any particle that is still there.
static const double long_ago_seconds = 100.0;

typedef struct named_kind {
    char *name;
    const mst_particle_kind *kind; // NULL if there is none
    float reach;
} named_kind;

typedef struct running_emitter {
    mst_entity id;
    vec3s position;
    double emitted_until;
} running_emitter;

typedef MST_ARRAY(running_emitter) running_emitters;

struct mst_effects {
    mst_log log;
    mst_particle_kinds kinds;
    mst_particles *particles;
    MST_ARRAY(named_kind) names;
    running_emitters emitters, earlier_emitters; // in order of id
    mst_frustum frustum;                         // zeroed, it sees everything
    double seconds;
    bool has_updated;
};

bool mst_effects_read_kinds(mst_particle_kinds *kinds, const mst_game *game, mst_problems *problems) {
    mst_paths paths = {0};
    bool has_all = mst_game_find_files(game, "particles", "particles.json", &paths, problems);
    for (int index = 0; index < paths.count; index++) {
        has_all = mst_particle_kinds_read(kinds, paths.items[index].text, game->folder.text, problems) && has_all;
    }
    mst_array_free(&paths);
    return has_all;
}

static bool load_game_kinds(mst_effects *effects, const mst_game *game, mst_error *error) {
    mst_problems problems = {.log = effects->log};
    mst_effects_read_kinds(&effects->kinds, game, &problems);
    return mst_problems_none(&problems, error);
}

mst_effects *mst_effects_create(mst_renderer *renderer, const mst_game *game, mst_log log, mst_error *error) {
    mst_effects *effects = MST_NEW(mst_effects);
    effects->log = log;
    if (mst_particle_kinds_init(&effects->kinds, log, error) && (!game || load_game_kinds(effects, game, error))) {
        effects->particles = mst_particles_create(renderer, &effects->kinds, error);
    }
    if (!effects->particles) {
        mst_effects_destroy(effects);
        return NULL;
    }
    return effects;
}

void mst_effects_destroy(mst_effects *effects) {
    if (!effects) {
        return;
    }
    for (int index = 0; index < effects->names.count; index++) {
        mst_free(effects->names.items[index].name);
    }
    mst_array_free(&effects->names);
    mst_array_free(&effects->emitters);
    mst_array_free(&effects->earlier_emitters);
    mst_particle_kinds_free(&effects->kinds);
    mst_free(effects);
}

static named_kind find_kind(mst_effects *effects, const char *name) {
    for (int index = 0; index < effects->names.count; index++) {
        if (strcmp(effects->names.items[index].name, name) == 0) {
            return effects->names.items[index];
        }
    }
    mst_error error;
    named_kind found = {mst_duplicate_text(name), mst_particle_kinds_find(&effects->kinds, name, &error), 0.0f};
    if (found.kind) {
        found.reach = mst_particle_kind_reach(found.kind);
    } else {
        mst_log_warning(effects->log, "%s", error.message);
    }
    mst_array_push(&effects->names, found);
    return found;
}

void mst_effects_burst(mst_effects *effects, const char *name, mst_vec3 position, float scale) {
    named_kind found = find_kind(effects, name);
    mst_sphere around = {mst_to_glm(position), found.reach * scale + burst_margin_metres};
    if (found.kind && mst_frustum_sees_sphere(&effects->frustum, around)) {
        mst_particles_burst(effects->particles, &(mst_burst){found.kind, around.centre, scale, effects->seconds});
    }
}

static bool is_emitting(const mst_view_entity *entity) {
    mst_symbol during = entity->emitter.during;
    return entity->emitter.kind && !entity->remembered &&
           (!during || mst_text_equal_any_case(during, mst_symbol_text(entity->activity)));
}

static vec3s emitter_position(const mst_view_entity *entity) {
    mst_transform unscaled = entity->transform;
    unscaled.scale = (mst_vec3){1.0f, 1.0f, 1.0f};
    return mst_to_glm(mst_transform_apply(&unscaled, entity->emitter.offset));
}

// `earlier` is the emitter as it was last frame, or NULL if it has just started.
static running_emitter run_emitter(mst_effects *effects, const mst_view_entity *entity, const running_emitter *earlier,
                                   double seconds) {
    running_emitter now = {entity->id, emitter_position(entity), seconds};
    if (earlier) {
        now.emitted_until = earlier->emitted_until;
    } else if (!effects->has_updated) {
        now.emitted_until = seconds - long_ago_seconds;
    }
    const mst_emitter *emitter = &entity->emitter;
    named_kind found = find_kind(effects, emitter->kind);
    mst_sphere around = {now.position, found.reach * emitter->scale};
    if (found.kind && mst_frustum_sees_sphere(&effects->frustum, around)) {
        mst_stream stream = {
            .kind = found.kind,
            .emitter = entity->id,
            .from = earlier ? earlier->position : now.position,
            .to = now.position,
            .since = now.emitted_until,
            .until = seconds,
            .scale = emitter->scale,
            .rate = emitter->rate,
        };
        mst_particles_stream(effects->particles, &stream);
        now.emitted_until = seconds;
    }
    return now;
}

void mst_effects_update(mst_effects *effects, const mst_view_entity_array *entities, const mst_camera *camera,
                        double seconds) {
    running_emitters earlier = effects->emitters;
    effects->emitters = effects->earlier_emitters;
    effects->earlier_emitters = earlier;
    effects->emitters.count = 0;
    effects->frustum = camera->frustum;
    int next = 0;
    for (int index = 0; index < entities->count; index++) {
        const mst_view_entity *entity = &entities->items[index];
        if (!is_emitting(entity)) {
            continue;
        }
        while (next < earlier.count && earlier.items[next].id < entity->id) {
            next++;
        }
        bool was_running = next < earlier.count && earlier.items[next].id == entity->id;
        mst_array_push(&effects->emitters,
                       run_emitter(effects, entity, was_running ? &earlier.items[next] : NULL, seconds));
    }
    effects->seconds = seconds;
    effects->has_updated = true;
}

const mst_particle_kinds *mst_effects_kinds(const mst_effects *effects) {
    return &effects->kinds;
}

int mst_effects_particle_count(const mst_effects *effects) {
    return mst_particles_count(effects->particles);
}
