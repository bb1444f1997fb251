#include "client/app/check.h"

#include "client/app/check_art.h"
#include "client/interface/interface.h"
#include "client/stage/climate.h"
#include "play/runner/game_check.h"

static void *open_files(const mst_game *game, mst_problems *problems) {
    mst_interface_check_game(game->folder.text, problems);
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
