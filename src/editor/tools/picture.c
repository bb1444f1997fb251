#include "editor/tools/picture.h"

#include "core/base/sort.h"
#include "world/sim/obstacles.h"

#include <stdlib.h>
#include <string.h>

// Metres within which models play their clips and emitters run, and within which tiles out of sight cast shadows.
static const float lively_distance = 70.0f;
static const float emitting_distance = 400.0f;
static const float shadow_reach = 40.0f;

// Across the sphere round a model, which is well over its own size. A smaller one is not drawn.
static const float least_pixels = 2.5f;

// The environment

// A copy of the file with no more than its environment, without the keys that name pictures, which go to `dress`.
static json_t *undressed(const json_t *file, json_t *dress) {
    static const char *const keys[] = {"panorama", "ground"};
    json_t *environment = json_copy(json_object_get(file, "environment"));
    for (int i = 0; i < MST_COUNT_OF(keys); i++) {
        json_t *value = json_object_get(environment, keys[i]);
        json_array_append(dress, value ? value : json_null());
        json_object_del(environment, keys[i]);
    }
    return json_pack("{so*}", "environment", environment);
}

static void redress(mst_scene_picture *picture, const mst_climate *climate) {
    mst_renderer *renderer = picture->stage->renderer;
    mst_renderer_set_panorama(renderer, NULL);
    for (mst_cover cover = 0; cover < MST_COVER_COUNT; cover++) {
        if (picture->has_own_cover[cover]) {
            mst_renderer_set_cover(renderer, cover, NULL, 0.0f);
        }
        picture->has_own_cover[cover] = climate->covers[cover].pixels != NULL;
    }
    mst_climate_dress(climate, renderer);
}

static void follow_climate(mst_scene_picture *picture) {
    const mst_document *document = picture->mirror->document;
    mst_game game = *mst_document_game(document);
    mst_level level = {.folder = mst_path_format("%s", mst_document_map_folder(document))};
    game.root.value = mst_document_get(document, MST_DOCUMENT_GAME, NULL);
    level.root = mst_json_root(mst_document_get(document, MST_DOCUMENT_LEVEL, NULL), "level.json");
    json_t *dress = json_array();
    json_t *bare[] = {undressed(game.root.value, dress), undressed(level.root.value, dress)};
    mst_climate climate;
    mst_error error;
    if (!json_equal(dress, picture->dress) && mst_climate_read(&game, &level, picture->log, &climate, &error)) {
        redress(picture, &climate);
        mst_climate_free(&climate);
    }
    json_decref(picture->dress);
    picture->dress = dress;
    game.root.value = bare[0];
    level.root.value = bare[1];
    if (mst_climate_read(&game, &level, (mst_log){0}, &climate, &error)) {
        mst_climate_free(&picture->stage->climate);
        mst_overrides_change_climate(&picture->overrides, &climate);
        picture->stage->climate = climate;
    }
    json_decref(bare[0]);
    json_decref(bare[1]);
}

static mst_stage *create_stage(const mst_scene_picture_def *def, mst_error *error) {
    const mst_document *document = def->mirror->document;
    mst_game game = *mst_document_game(document);
    game.root.value = json_copy(game.root.value);
    game.edited = json_pack("{sO*}", MST_CATALOG_FILE, mst_document_get(document, MST_DOCUMENT_CATALOG, NULL));
    json_object_del(game.root.value, "environment");
    mst_stage_def stage_def = {.gfx = def->gfx,
                               .quality = def->quality,
                               .game = &game,
                               .level = def->mirror->blank_level,
                               .cache_folder = def->cache_folder,
                               .patient = def->patient,
                               .log = def->log};
    mst_stage *stage = mst_stage_create(&stage_def, error);
    if (!stage) {
        mst_log_warning(def->log, "showing Muster's own plants and particles, since: %s", error->message);
        json_object_set_new(game.root.value, "nature", json_array());
        json_object_set_new(game.root.value, "particles", json_array());
        stage = mst_stage_create(&stage_def, error);
    }
    json_decref(game.root.value);
    json_decref(game.edited);
    return stage;
}

mst_scene_picture *mst_scene_picture_create(const mst_scene_picture_def *def, mst_error *error) {
    mst_stage *stage = create_stage(def, error);
    if (!stage) {
        return NULL;
    }
    mst_scene_picture *picture = MST_NEW(mst_scene_picture);
    picture->mirror = def->mirror;
    picture->stage = stage;
    picture->portraits = mst_portraits_create(stage->renderer);
    picture->log = def->log;
    picture->overrides = def->overrides;
    picture->seen_version = mst_document_version(def->mirror->document);
    follow_climate(picture);
    return picture;
}

void mst_scene_picture_destroy(mst_scene_picture *picture) {
    if (!picture) {
        return;
    }
    for (int i = 0; i < MST_TILES; i++) {
        mst_actors_destroy(picture->tiles[i].actors);
        mst_array_free(&picture->tiles[i].entities);
        mst_array_free(&picture->tiles[i].markers);
        mst_array_free(&picture->tiles[i].by_size);
        mst_array_free(&picture->tiles[i].radii);
    }
    mst_portraits_destroy(picture->portraits);
    mst_stage_destroy(picture->stage);
    mst_array_free(&picture->emitters);
    mst_array_free(&picture->glowing);
    json_decref(picture->dress);
    mst_free(picture);
}

// The tiles

static mst_view_entity describe(const mst_mirror *mirror, const mst_mirrored *entity) {
    const mst_appearance *appearance = mst_mirrored_get(entity, mirror->appearances);
    const mst_emitter *emitter = mst_mirrored_get(entity, mirror->emitters);
    const mst_obstacle_shape *obstacle = mst_mirrored_get(entity, mirror->sim->obstacles);
    const mst_mover *mover = mst_mirrored_get(entity, mirror->sim->movers);
    mst_view_entity seen = {
        .id = entity->id,
        .owner = entity->owner,
        .transform = entity->world,
        .radius = mover ? mover->radius : 0.0f,
        .built = 1.0f,
        .emitter = emitter ? *emitter : (mst_emitter){0},
        .can_move = mover != NULL,
    };
    if (obstacle) {
        seen.radius = obstacle->radius > 0.0f ? obstacle->radius : 0.5f * mst_vec2_length(obstacle->size);
    }
    if (appearance) {
        seen.model = appearance->name;
        seen.tint = appearance->tint;
        seen.transform.scale = mst_vec3_multiply(seen.transform.scale, appearance->scale);
    }
    return seen;
}

static void act(mst_scene_picture *picture, mst_scene_picture_tile *tile, float elapsed) {
    tile->cast = mst_actors_update(
        tile->actors,
        &(mst_actors_frame){.entities = &tile->entities, .players = picture->players, .elapsed = elapsed});
    mst_model_instance *instances = (mst_model_instance *)tile->cast.instances; // the tile's own actors hold them
    for (int i = 0; picture->glowing.count > 0 && i < tile->cast.count; i++) {
        instances[i].glows = mst_entities_have(&picture->glowing, instances[i].id);
    }
}

static void measure(mst_scene_picture_tile *tile) {
    uint64_t *keys = MST_NEW_ARRAY(uint64_t, tile->cast.count); // a radius, whose bits sort as it does, then an index
    int count = 0;
    for (int i = 0; i < tile->cast.count; i++) {
        if (tile->cast.figures[i]) {
            mst_sphere reach = mst_scene_picture_reach(&tile->cast.instances[i], tile->cast.figures[i]);
            tile->box = mst_box_union(tile->box, mst_box_around(reach.centre, glms_vec3_broadcast(reach.radius)));
            uint32_t bits;
            memcpy(&bits, &reach.radius, sizeof bits);
            keys[count++] = (uint64_t)bits << 32 | (uint32_t)i;
        }
    }
    mst_sort_keys(keys, count);
    mst_array_resize(&tile->by_size, count);
    mst_array_resize(&tile->radii, count);
    for (int i = 0; i < count; i++) {
        uint32_t bits = (uint32_t)(keys[count - 1 - i] >> 32);
        memcpy(&tile->radii.items[i], &bits, sizeof bits);
        tile->by_size.items[i] = tile->cast.instances[(uint32_t)keys[count - 1 - i]];
    }
    mst_free(keys);
}

static void rebuild(mst_scene_picture *picture, int index) {
    const mst_mirror *mirror = picture->mirror;
    const mst_tile *source = &mirror->tiles[index];
    mst_scene_picture_tile *tile = &picture->tiles[index];
    tile->revision = source->revision;
    tile->entities.count = 0;
    tile->markers.count = 0;
    tile->has_emitters = false;
    tile->box = mst_box_empty();
    for (int i = 0; i < source->entities.count; i++) {
        const mst_mirrored *entity = mst_mirror_find(mirror, source->entities.items[i]);
        mst_view_entity seen = describe(mirror, entity);
        if (seen.model || seen.emitter.kind) {
            mst_array_push(&tile->entities, seen);
            tile->has_emitters = tile->has_emitters || (seen.emitter.kind && !seen.emitter.during);
            tile->box = mst_box_add_point(tile->box, mst_to_glm(seen.transform.position));
        }
        mst_marker marker;
        if (mst_marker_of(mirror, entity, &marker)) {
            mst_array_push(&tile->markers, marker);
        }
    }
    if (!tile->actors && tile->entities.count == 0) {
        return;
    }
    tile->actors = tile->actors ? tile->actors : mst_actors_create(picture->stage->library);
    act(picture, tile, 0.0f);
    measure(tile);
}

static void outdate_tiles_of(mst_scene_picture *picture, const mst_entity_list *entities,
                             const mst_entity_list *except) {
    for (int i = 0; i < entities->count; i++) {
        const mst_mirrored *entity = mst_mirror_find(picture->mirror, entities->items[i]);
        if (entity && !mst_entities_have(except, entity->id)) {
            picture->tiles[entity->tile].revision = -1;
        }
    }
}

static void follow_selection(mst_scene_picture *picture, const mst_edit_selection *selection) {
    mst_entity_list glowing = {0};
    for (int i = 0; i < selection->entities.count; i++) {
        mst_mirror_list_family(picture->mirror, selection->entities.items[i], &glowing);
    }
    mst_entities_sort(&glowing);
    outdate_tiles_of(picture, &picture->glowing, &glowing);
    outdate_tiles_of(picture, &glowing, &picture->glowing);
    mst_array_free(&picture->glowing);
    picture->glowing = glowing;
}

static void follow_files(mst_scene_picture *picture) {
    const mst_document *document = picture->mirror->document;
    if (mst_document_file_version(document, MST_DOCUMENT_CATALOG) > picture->seen_version) {
        mst_library_set_catalog(picture->stage->library, mst_document_get(document, MST_DOCUMENT_CATALOG, NULL));
    }
    if (mst_document_file_version(document, MST_DOCUMENT_LEVEL) > picture->seen_version ||
        mst_document_file_version(document, MST_DOCUMENT_GAME) > picture->seen_version) {
        follow_climate(picture);
    }
    picture->seen_version = mst_document_version(document);
}

void mst_scene_picture_update(mst_scene_picture *picture, const mst_edit_selection *selection) {
    const mst_mirror *mirror = picture->mirror;
    follow_files(picture);
    bool has_changed = picture->mirror_revision != mirror->revision;
    picture->mirror_revision = mirror->revision;
    if (picture->selection_revision != selection->revision + (uint64_t)mirror->tree_revision) {
        has_changed = true;
        picture->selection_revision = selection->revision + (uint64_t)mirror->tree_revision;
        follow_selection(picture, selection);
    }
    for (int number = 0; number <= MST_MAX_PLAYERS; number++) {
        picture->players[number].colour = mirror->colours[number];
    }
    mst_library_update(picture->stage->library);
    bool has_new_models = picture->library_revision != mst_library_revision(picture->stage->library);
    picture->library_revision = mst_library_revision(picture->stage->library);
    for (int i = 0; (has_changed || has_new_models) && i < MST_TILES; i++) {
        if (picture->tiles[i].revision != mirror->tiles[i].revision || (has_new_models && picture->tiles[i].actors)) {
            rebuild(picture, i);
        }
    }
}

// Drawing

mst_texture *mst_scene_picture_portrait(mst_scene_picture *picture, const char *model, int owner) {
    const mst_figure *figure = mst_library_get(picture->stage->library, model);
    mst_portrait_def def = {figure->gpu, figure->revision, mst_player_colour(picture->mirror, owner), MST_NO_TINT};
    return figure->gpu ? mst_portraits_get(picture->portraits, model, &def) : NULL;
}

static int compare_entities(const void *first, const void *second) {
    mst_entity a = ((const mst_view_entity *)first)->id;
    mst_entity b = ((const mst_view_entity *)second)->id;
    return (a > b) - (a < b);
}

static void show_tile(mst_scene_picture *picture, mst_scene_picture_tile *tile, const mst_camera *camera,
                      float elapsed) {
    const int most_lively = 2000;
    float distance = mst_box_distance(tile->box, camera->position);
    float pixels_per_metre = 0.5f * (float)camera->viewport.height * camera->projection.m11;
    vec3s margin = glms_vec3_broadcast(distance < emitting_distance ? shadow_reach : 0.0f);
    if (!mst_frustum_sees_box(&camera->frustum,
                              (mst_box){glms_vec3_sub(tile->box.min, margin), glms_vec3_add(tile->box.max, margin)})) {
        return;
    }
    if (distance < lively_distance && tile->entities.count <= most_lively) {
        act(picture, tile, elapsed);
        mst_model_layer_add(picture->stage->models, tile->cast.instances, tile->cast.count);
    } else {
        int count = 0;
        while (count < tile->radii.count &&
               2.0f * tile->radii.items[count] * pixels_per_metre >= least_pixels * distance) {
            count++;
        }
        mst_model_layer_add(picture->stage->models, tile->by_size.items, count);
    }
    for (int i = 0; tile->has_emitters && distance < emitting_distance && i < tile->entities.count; i++) {
        const mst_view_entity *entity = &tile->entities.items[i];
        if (entity->emitter.kind && !entity->emitter.during) {
            mst_array_push(&picture->emitters, *entity);
        }
    }
}

mst_target *mst_scene_picture_draw(mst_scene_picture *picture, const mst_camera *camera, vec3s focus, float elapsed) {
    mst_stage *stage = picture->stage;
    picture->seconds += elapsed;
    picture->emitters.count = 0;
    mst_scenery_update(stage->scenery, &picture->emitters);
    for (int i = 0; i < MST_TILES; i++) {
        if (picture->tiles[i].entities.count > 0) {
            show_tile(picture, &picture->tiles[i], camera, elapsed);
        }
    }
    if (picture->emitters.count > 1) {
        qsort(picture->emitters.items, (size_t)picture->emitters.count, sizeof(mst_view_entity), compare_entities);
    }
    mst_effects_update(stage->effects, &picture->emitters, camera, picture->seconds);

    // The day and the weather stay as a match would begin.
    mst_environment environment = mst_climate_at(&stage->climate, 0.0);
    environment.day_length = 0.0f;
    return mst_renderer_draw(stage->renderer, &(mst_frame){.camera = camera,
                                                           .focus = focus,
                                                           .map = picture->mirror->terrain,
                                                           .seconds = picture->seconds,
                                                           .environment = environment});
}
