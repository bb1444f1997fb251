#include "client/stage/actors.h"

#include "client/geom/placement.h"
#include "client/stage/animator.h"

#include <cglm/struct/affine.h>

// In seconds: how late a death may be reported, how long the dead lie, and how long they take to sink.
static const float death_report_delay = 0.5f;
static const float lying_seconds = 1.5f;
static const float sinking_seconds = 1.5f;

// A blob shadow's radius, as a multiple of the model's mean half-width.
static const float blob_spread = 1.7f;

// A loose file's bulk is its half-width, or a share of its height, over its entity's radius. Outside the two limits,
// it is scaled to the usual bulk.
static const float bulk_of_height = 0.35f;
static const float usual_bulk = 1.6f;
static const float least_bulk = 0.4f;
static const float greatest_bulk = 2.75f;

static const float remembered_brightness = 0.7f;

typedef struct actor {
    mst_world_matrix world;
    mst_animator animator;
    mst_figure *figure;
    mst_symbol model_name;
    const char *cue;   // what it acts once, in place of its activity
    float cue_seconds; // that are left
    const char *death; // NULL for the usual clip
    mst_entity id;
    bool dead;
} actor;

// One that has left the view.
typedef struct leaver {
    actor actor;
    mst_model_instance instance; // as it was last seen
    float age;
} leaver;

typedef MST_ARRAY(actor) actor_array;

struct mst_actors {
    mst_library *library;
    actor_array present, spare; // in order of id
    MST_ARRAY(leaver) leavers;
    MST_ARRAY(mst_model_instance) instances;
    MST_ARRAY(const mst_figure *) figures;
};

mst_actors *mst_actors_create(mst_library *library) {
    mst_actors *actors = MST_NEW(mst_actors);
    actors->library = library;
    return actors;
}

void mst_actors_destroy(mst_actors *actors) {
    if (!actors) {
        return;
    }
    mst_array_free(&actors->present);
    mst_array_free(&actors->spare);
    mst_array_free(&actors->leavers);
    mst_array_free(&actors->instances);
    mst_array_free(&actors->figures);
    mst_free(actors);
}

static void leave(mst_actors *actors, int index) {
    if (actors->instances.items[index].model) {
        mst_array_push(&actors->leavers, (leaver){actors->present.items[index], actors->instances.items[index], 0.0f});
    }
}

// Gives each entity an actor at its own index. Those before the first difference stay where they are.
static void match_entities(mst_actors *actors, const mst_view_entity_array *entities) {
    actor_array *present = &actors->present;
    int same = 0;
    while (same < present->count && same < entities->count && present->items[same].id == entities->items[same].id) {
        same++;
    }
    int old = same;
    actors->spare.count = 0;
    for (int i = same; i < entities->count; i++) {
        mst_entity id = entities->items[i].id;
        while (old < present->count && present->items[old].id < id) {
            leave(actors, old++);
        }
        bool known = old < present->count && present->items[old].id == id;
        mst_array_push(&actors->spare, known ? present->items[old++] : (actor){.id = id});
    }
    while (old < present->count) {
        leave(actors, old++);
    }
    mst_array_resize(present, entities->count);
    for (int i = 0; i < actors->spare.count; i++) {
        present->items[same + i] = actors->spare.items[i];
    }
}

// A download may be of any size, and far from its origin. Stands it on the ground, at a size that suits its entity.
static mat4s fit_loose_file(mst_box bounds, const mst_view_entity *entity) {
    const float sunk_share = 0.15f; // roots and keels are meant to be under the ground
    vec3s half = mst_box_half_size(bounds);
    vec3s centre = mst_box_centre(bounds);
    bool stands =
        fabsf(centre.x) <= half.x && fabsf(centre.z) <= half.z && fabsf(bounds.min.y) <= sunk_share * 2.0f * half.y;
    vec3s origin = stands ? glms_vec3_zero() : mst_xyz(centre.x, bounds.min.y, centre.z);
    float size = mst_maxf(mst_maxf(half.x, half.z), bulk_of_height * 2.0f * half.y);
    float bulk = entity->radius > 0.0f ? size / entity->radius : usual_bulk;
    bool scaled_by_game = !glms_vec3_eq(mst_to_glm(entity->transform.scale), 1.0f);
    bool suits = scaled_by_game || !isnormal(bulk) || (bulk >= least_bulk && bulk <= greatest_bulk);
    return glms_translate(glms_scale_make(glms_vec3_broadcast(suits ? 1.0f : usual_bulk / bulk)),
                          glms_vec3_negate(origin));
}

static void act(actor *self, const mst_view_entity *entity, const mst_actors_frame *frame,
                mst_model_instance *instance) {
    mst_figure *figure = self->figure;
    const mst_transform *transform = &entity->transform;
    mst_world_matrix_update(&self->world,
                            &(mst_placement){mst_to_glm(transform->position), mst_to_glm(transform->rotation),
                                             mst_to_glm(transform->scale)});
    mat4s matrix = self->world.matrix;
    if (figure->is_loose) {
        matrix = glms_mat4_mul(matrix, fit_loose_file(figure->model->bounds, entity));
    }
    float scale = mst_maxf(glms_vec4_norm(matrix.col[2]), FLT_MIN);
    mst_animator_input input = {
        entity->activity ? entity->activity : "idle", entity->speed / scale,   entity->can_move, (uint32_t)entity->id,
        entity->remembered ? 0.0f : frame->elapsed,   self->cue_seconds > 0.0f};
    input.activity = input.plays_once ? self->cue : input.activity;
    self->cue_seconds -= input.plays_once ? frame->elapsed : 0.0f;
    mst_animator_advance(&self->animator, figure, &input);
    self->animator.pose.aim = entity->aim * MST_RADIANS_PER_DEGREE;
    vec3s half_size = mst_box_half_size(figure->model->bounds);
    *instance = (mst_model_instance){
        .transform = matrix,
        .model = figure->gpu,
        .attachments = figure->attachments,
        .shown_attachments = self->animator.shown_attachments,
        .id = (uint32_t)entity->id,
        .pose = self->animator.pose,
        .team = mst_colour_of(frame->players[entity->owner].colour),
        .tint = mst_colour_of(mst_vec3_scale(entity->tint, entity->remembered ? remembered_brightness : 1.0f)),
        .unbuilt = 1.0f - entity->built,
        .blob_radius = entity->id > MST_FIRST_SHOT_ID ? 0.0f : blob_spread * scale * 0.5f * (half_size.x + half_size.z),
    };
}

// False once it is gone.
static bool act_dead(leaver *self, float elapsed, mst_model_instance *instance) {
    mst_figure *figure = self->actor.figure;
    const char *death = self->actor.death ? self->actor.death : mst_death_activity;
    int clip = mst_figure_clip(figure, death).clip;
    float sinks_at = clip == MST_MODEL_NONE ? 0.0f : figure->model->clips.items[clip].duration + lying_seconds;
    float sunk = mst_maxf(self->age - sinks_at, 0.0f) / sinking_seconds;
    mst_animator *animator = &self->actor.animator;
    mst_animator_advance(
        animator, figure,
        &(mst_animator_input){.activity = death, .can_move = true, .elapsed = elapsed, .plays_once = true});
    *instance = self->instance;
    instance->model = figure->gpu;
    instance->id = 0;
    instance->pose = animator->pose;
    instance->shown_attachments = animator->shown_attachments;
    instance->blob_radius *= 1.0f - sunk;
    instance->transform.col[3].y -=
        sunk * sunk * figure->model->bounds.max.y * glms_vec4_norm(instance->transform.col[1]);
    return sunk < 1.0f;
}

static void update_leavers(mst_actors *actors, float elapsed) {
    for (int i = actors->leavers.count - 1; i >= 0; i--) {
        leaver *self = &actors->leavers.items[i];
        self->age += elapsed;
        mst_model_instance instance;
        if (self->actor.dead && act_dead(self, elapsed, &instance)) {
            mst_array_push(&actors->instances, instance);
            mst_array_push(&actors->figures, self->actor.figure);
        } else if (self->actor.dead || self->age > death_report_delay) {
            mst_array_remove_swap(&actors->leavers, i);
        }
    }
}

mst_cast mst_actors_update(mst_actors *actors, const mst_actors_frame *frame) {
    match_entities(actors, frame->entities);
    mst_array_resize(&actors->instances, frame->entities->count);
    mst_array_resize(&actors->figures, frame->entities->count);
    for (int i = 0; i < frame->entities->count; i++) {
        const mst_view_entity *entity = &frame->entities->items[i];
        actor *self = &actors->present.items[i];
        if (self->model_name != entity->model) {
            self->model_name = entity->model;
            self->figure = entity->model && entity->model[0] ? mst_library_get(actors->library, entity->model) : NULL;
            self->animator = (mst_animator){0};
        }
        bool shown = self->figure && self->figure->model;
        actors->figures.items[i] = shown ? self->figure : NULL;
        if (shown) {
            act(self, entity, frame, &actors->instances.items[i]);
        } else {
            actors->instances.items[i] = (mst_model_instance){0};
        }
    }
    update_leavers(actors, frame->elapsed);
    return (mst_cast){actors->instances.items, actors->figures.items, actors->instances.count};
}

// Present, or lately gone; NULL if neither.
static actor *find_actor(mst_actors *actors, mst_entity entity) {
    int low = 0;
    for (int high = actors->present.count; low < high;) {
        int middle = low + (high - low) / 2;
        if (actors->present.items[middle].id < entity) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    if (low < actors->present.count && actors->present.items[low].id == entity) {
        return &actors->present.items[low];
    }
    for (int i = actors->leavers.count - 1; i >= 0; i--) {
        if (actors->leavers.items[i].actor.id == entity) {
            return &actors->leavers.items[i].actor;
        }
    }
    return NULL;
}

void mst_actors_mark_dead(mst_actors *actors, mst_entity entity) {
    actor *found = find_actor(actors, entity);
    if (found) {
        found->dead = true;
    }
}

void mst_actors_cue(mst_actors *actors, mst_entity entity, const char *activity) {
    actor *found = find_actor(actors, entity);
    mst_figure *figure = found ? found->figure : NULL;
    int clip = figure && figure->model ? mst_figure_clip(figure, activity).clip : MST_MODEL_NONE;
    if (!found || clip == MST_MODEL_NONE) {
        return;
    }
    if (found->dead) {
        found->death = activity;
        return;
    }
    found->cue = activity;
    found->cue_seconds = figure->model->clips.items[clip].duration;
    if (found->animator.pose.current.clip == clip) {
        found->animator.pose.current.time = 0.0f;
    }
}

void mst_actors_clear_dead(mst_actors *actors) {
    actors->leavers.count = 0;
    for (int i = 0; i < actors->present.count; i++) {
        actors->present.items[i].dead = false;
    }
}
