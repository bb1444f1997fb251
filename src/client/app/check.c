#include "client/app/check.h"

#include "client/app/check_art.h"
#include "client/interface/interface.h"
#include "client/stage/climate.h"
#include "core/base/inside.h"
#include "play/runner/game_check.h"

static bool check_preset(const mst_json *preset, mst_error *error) {
    mst_json entities = mst_json_member(preset, "entities");
    bool is_sound = mst_json_expect_object(preset, error) && mst_json_require(preset, "entities", error) &&
                    mst_json_expect_array(&entities, error);
    for (int i = 0; is_sound && i < (int)json_array_size(entities.value); i++) {
        mst_json entity = mst_json_element(&entities, i);
        is_sound = mst_json_expect_object(&entity, error);
    }
    return is_sound;
}

static void check_presets(const mst_game *game, mst_problems *problems) {
    mst_path path;
    if (!mst_path_find(game->folder.text, MST_PRESETS_FILE, &path)) {
        return;
    }
    mst_error error;
    mst_json root = mst_json_root(mst_json_load_inside(game->folder.text, path.text, &error), path.text);
    mst_json presets = mst_json_member(&root, "presets");
    mst_problems_check(problems,
                       root.value && mst_json_check_format(&root, MST_PRESETS_FORMAT, &error) &&
                           mst_json_expect_object(&presets, &error),
                       &error);
    const char *name;
    json_t *value;
    json_object_foreach(presets.value, name, value) {
        mst_json preset = mst_json_member(&presets, name);
        mst_problems_check(problems, mst_json_is_comment_key(name) || check_preset(&preset, &error), &error);
    }
    json_decref(root.value);
}

static void *open_files(const mst_game *game, mst_problems *problems) {
    mst_interface_check_game(game->folder.text, problems);
    check_presets(game, problems);
    return mst_art_check_create(game, problems);
}

static void check_level(const mst_game *game, const mst_level *level, mst_problems *problems) {
    mst_climate climate;
    mst_error logged_already;
    if (mst_climate_read(game, level, problems->log, &climate, &logged_already)) {
        mst_climate_free(&climate);
    }
}

static int list_vocabularies(void *art, mst_vocabulary vocabularies[MST_CHECK_MOST_VOCABULARIES]) {
    int count = 0;
    vocabularies[count++] = mst_art_check_models(art);
    vocabularies[count++] = mst_art_check_particles(art);
    vocabularies[count++] = mst_art_check_sounds(art);
    vocabularies[count++] = mst_art_check_effects();
    return count;
}

static void close_files(void *art) {
    mst_art_check_destroy(art);
}

mst_names mst_check_game(const char *game, mst_log log) {
    return mst_check_match_files(game, &(mst_check_extras){open_files, check_level, list_vocabularies, close_files},
                                 log);
}
