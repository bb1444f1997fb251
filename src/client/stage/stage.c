#include "client/stage/stage.h"

#include "client/stage/places.h"

#include <string.h>

// Within a pass, layers draw in the order that they are made.
static bool create_layers(mst_stage *stage, const mst_stage_def *def, mst_error *error) {
    stage->models = mst_model_layer_create(stage->renderer, error);
    if (!stage->models) {
        return false;
    }
    stage->library = mst_library_create(&(mst_library_def){
        .layer = stage->models,
        .game_folder = def->game->folder.text[0] ? def->game->folder.text : NULL,
        .cache_folder = def->cache_folder,
        .log = def->log,
        .preload = true,
        .catalog = mst_game_edited(def->game, MST_CATALOG_FILE),
        .patient = def->patient,
    });
    stage->actors = mst_actors_create(stage->library);
    stage->scenery = mst_scenery_create(
        &(mst_scenery_def){stage->renderer, def->game, stage->library, def->log, def->patient}, error);
    if (!stage->scenery) {
        return false;
    }
    stage->effects = mst_effects_create(stage->renderer, def->game, def->log, error);
    return stage->effects != NULL;
}

mst_stage *mst_stage_create(const mst_stage_def *def, mst_error *error) {
    mst_stage *stage = MST_NEW(mst_stage);
    stage->pick_mode = def->pick_mode;
    mst_orbit_def limits = mst_orbit_defaults();
    stage->orbit = mst_orbit_make(&limits, def->level->terrain);
    stage->camera = mst_camera_make((mst_viewport){.width = 1, .height = 1});
    if (!mst_climate_read(def->game, def->level, def->log, &stage->climate, error)) {
        mst_free(stage);
        return NULL;
    }
    mst_overrides_change_climate(&def->overrides, &stage->climate);
    stage->renderer =
        mst_renderer_create(&(mst_renderer_def){.gfx = def->gfx, .quality = def->quality, .log = def->log}, error);
    if (!stage->renderer || !create_layers(stage, def, error)) {
        mst_stage_destroy(stage);
        return NULL;
    }
    mst_climate_dress(&stage->climate, stage->renderer);
    return stage;
}

void mst_stage_destroy(mst_stage *stage) {
    if (!stage) {
        return;
    }
    mst_effects_destroy(stage->effects);
    mst_scenery_destroy(stage->scenery);
    mst_actors_destroy(stage->actors);
    mst_library_destroy(stage->library);
    mst_renderer_destroy(stage->renderer);
    mst_climate_free(&stage->climate);
    mst_veil_free(&stage->veil);
    mst_picker_free(&stage->picker);
    mst_view_release(stage->view);
    mst_array_free(&stage->entities);
    mst_array_free(&stage->decals);
    mst_array_free(&stage->lines);
    mst_free(stage);
}

void mst_stage_rehearse(mst_stage *stage, const mst_map *terrain, mst_viewport viewport) {
    mst_camera_set_viewport(&stage->camera, viewport);
    mst_orbit_place_camera(&stage->orbit, terrain, &stage->camera);
    mst_renderer_draw(stage->renderer, &(mst_frame){.camera = &stage->camera,
                                                    .focus = mst_orbit_focus(&stage->orbit),
                                                    .map = terrain,
                                                    .environment = mst_climate_at(&stage->climate, 0.0)});
}

void mst_stage_show(mst_stage *stage, const mst_view *from, const mst_view *to, float fraction, double seconds) {
    float elapsed = stage->view ? mst_maxf((float)(seconds - stage->seconds), 0.0f) : 0.0f;
    mst_view_retain(to);
    mst_view_release(stage->view);
    stage->view = to;
    stage->seconds = seconds;
    mst_view_interpolate(from, to, fraction, &stage->entities);
    mst_library_update(stage->library);
    stage->cast = mst_actors_update(stage->actors, &(mst_actors_frame){&stage->entities, to->players, elapsed});
    mst_veil_update(&stage->veil, &to->fog, elapsed);
    mst_scenery_update(stage->scenery, &stage->entities);
    mst_effects_update(stage->effects, &stage->entities, &stage->camera, seconds);
}

void mst_stage_hear(mst_stage *stage, const mst_event *event) {
    mst_scenery_notice(stage->scenery, event);
    if (event->cue.particles) {
        mst_effects_burst(stage->effects, event->cue.particles, mst_vec3_add(event->position, event->cue.offset),
                          event->cue.scale);
    }
    if (strcmp(event->name, "died") == 0) {
        mst_actors_mark_dead(stage->actors, event->entity);
    }
    if (event->cue.clip) {
        mst_actors_cue(stage->actors, event->entity, event->cue.clip);
    }
}

void mst_stage_steer(mst_stage *stage, mst_viewport viewport, const mst_orbit_input *input, float seconds) {
    mst_camera_set_viewport(&stage->camera, viewport);
    mst_orbit_update(&stage->orbit, stage->view->terrain, input, seconds);
    mst_orbit_place_camera(&stage->orbit, stage->view->terrain, &stage->camera);
}

vec3s mst_stage_surface_at(const mst_stage *stage, mst_vec2 point) {
    return mst_surface_point(stage->view->terrain, point);
}

void mst_stage_add_ground_line(mst_stage *stage, mst_vec2 from, mst_vec2 to, mst_colour colour) {
    const float piece_length = 3.0f;
    const float most_pieces = 64.0f;
    int pieces = 1 + (int)mst_minf(mst_vec2_distance(from, to) / piece_length, most_pieces);
    vec3s start = mst_stage_surface_at(stage, from);
    for (int i = 1; i <= pieces; i++) {
        vec3s end = mst_stage_surface_at(stage, mst_vec2_lerp(from, to, (float)i / (float)pieces));
        mst_array_push(&stage->lines, (mst_line){start, end, colour});
        start = end;
    }
}

mst_target *mst_stage_draw(mst_stage *stage) {
    mst_model_layer_add(stage->models, stage->cast.instances, stage->cast.count);
    mst_frame frame = {
        .camera = &stage->camera,
        .focus = mst_orbit_focus(&stage->orbit),
        .map = stage->view->terrain,
        .seconds = stage->seconds,
        .environment = mst_climate_at(&stage->climate, stage->seconds),
        .mask = stage->veil.mask,
        .decals = stage->decals.items,
        .decal_count = stage->decals.count,
        .lines = stage->lines.items,
        .line_count = stage->lines.count,
    };
    mst_target *target = mst_renderer_draw(stage->renderer, &frame);
    stage->decals.count = 0;
    stage->lines.count = 0;
    return target;
}

mst_pick mst_stage_pick(mst_stage *stage, vec2s screen) {
    return mst_picker_pick(&stage->picker, &(mst_pick_def){.cast = stage->cast,
                                                           .map = stage->view->terrain,
                                                           .camera = &stage->camera,
                                                           .screen = screen,
                                                           .mode = stage->pick_mode});
}
