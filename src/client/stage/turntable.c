#include "client/stage/turntable.h"

#include <cglm/struct/affine.h>

static const mst_colour turntable_colour = {105, 112, 124, 255};

static const float shown_radius = 8.0f;
static const float turntable_thickness = 0.3f;
static const mst_orbit_pose first_view = {.azimuth = 30.0f, .inclination = 22.0f, .radius = 27.0f};

mst_turntable *mst_turntable_create(const mst_renderer_def *renderer, mst_library_def library, mst_error *error) {
    mst_turntable *turntable = MST_NEW(mst_turntable);
    turntable->renderer = mst_renderer_create(renderer, error);
    turntable->layer = turntable->renderer ? mst_model_layer_create(turntable->renderer, error) : NULL;
    if (!turntable->layer) {
        mst_turntable_destroy(turntable);
        return NULL;
    }
    library.layer = turntable->layer;
    turntable->library = mst_library_create(&library);
    mst_library_get(turntable->library, mst_shape_names[MST_SHAPE_CYLINDER]);
    turntable->playing.clip = MST_MODEL_NONE;

    mst_orbit_def limits = mst_orbit_defaults();
    limits.min_radius = 0.5f * shown_radius;
    limits.max_radius = 100.0f * shown_radius;
    limits.min_inclination = 0.0f;
    turntable->orbit = mst_orbit_make(&limits, NULL);
    mst_orbit_jump(&turntable->orbit, NULL, first_view);
    turntable->camera = mst_camera_make((mst_viewport){.width = 1, .height = 1});
    return turntable;
}

void mst_turntable_destroy(mst_turntable *turntable) {
    if (turntable) {
        mst_library_destroy(turntable->library);
        mst_renderer_destroy(turntable->renderer);
        mst_free(turntable);
    }
}

void mst_turntable_play(mst_turntable *turntable, const mst_figure *figure, float elapsed) {
    mst_clip_time *playing = &turntable->playing;
    if (playing->clip != MST_MODEL_NONE) {
        float duration = figure->model->clips.items[playing->clip].duration;
        playing->time = duration > 0.0f ? fmodf(playing->time + elapsed, duration) : 0.0f;
    }
}

void mst_turntable_steer(mst_turntable *turntable, mst_viewport viewport, const mst_orbit_input *input, float elapsed) {
    mst_camera_set_viewport(&turntable->camera, viewport);
    mst_orbit_update(&turntable->orbit, NULL, input, elapsed);
    mst_orbit_place_camera(&turntable->orbit, NULL, &turntable->camera);
}

// A model that stands over its origin turns about it, however far a sword sticks out.
static mst_box frame_of(mst_box bounds) {
    if (mst_box_distance(bounds, mst_xyz(0.0f, bounds.min.y, 0.0f)) > 0.0f) {
        return bounds;
    }
    return mst_box_add_point(mst_box_add_point(bounds, mst_xyz(-bounds.min.x, bounds.min.y, -bounds.min.z)),
                             mst_xyz(-bounds.max.x, bounds.min.y, -bounds.max.z));
}

static void set_out(const mst_turntable *turntable, const mst_turntable_show *show, mst_model_instance *model,
                    mst_model_instance *disc) {
    const mst_figure *figure = show->figure;
    mst_box bounds = figure->model->bounds;
    mst_sphere sphere = mst_box_bounding_sphere(frame_of(bounds));
    float scale = isnormal(sphere.radius) ? shown_radius / sphere.radius : 1.0f;
    *model = (mst_model_instance){
        .transform = glms_translate(glms_scale_make(glms_vec3_broadcast(scale)), glms_vec3_negate(sphere.centre)),
        .model = figure->gpu,
        .attachments = figure->attachments,
        .shown_attachments = mst_figure_shown_attachments(figure, show->activity),
        .pose = {turntable->playing, .aim = show->aim * MST_RADIANS_PER_DEGREE},
        .team = show->team,
        .tint = MST_NO_TINT,
    };
    const float gap = 0.02f; // so that a flat model does not flicker against it
    float top = (bounds.min.y - sphere.centre.y) * scale - gap;
    *disc = (mst_model_instance){
        .transform = glms_scale(glms_translate_make(mst_xyz(0.0f, top - turntable_thickness, 0.0f)),
                                mst_xyz(2.0f * shown_radius, turntable_thickness, 2.0f * shown_radius)),
        .model = mst_library_get(turntable->library, mst_shape_names[MST_SHAPE_CYLINDER])->gpu,
        .team = turntable_colour,
        .tint = MST_NO_TINT,
    };
}

mst_target *mst_turntable_draw(mst_turntable *turntable, const mst_turntable_show *show) {
    mst_model_instance instances[2];
    if (show->figure->model) {
        set_out(turntable, show, &instances[0], &instances[1]);
        mst_model_layer_add(turntable->layer, instances, MST_COUNT_OF(instances));
    }
    return mst_renderer_draw(turntable->renderer,
                             &(mst_frame){&turntable->camera, mst_orbit_focus(&turntable->orbit),
                                          .seconds = show->seconds, .environment = show->environment});
}
