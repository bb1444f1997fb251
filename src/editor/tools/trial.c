#include "editor/tools/trial.h"

#include "world/scene/catalog.h"

static mst_game *copy_game(const mst_document *document, mst_log log, mst_error *error) {
    mst_game *game = mst_game_open(mst_document_game(document)->file.text, log, error);
    if (!game) {
        return NULL;
    }
    json_t *types = json_object();
    for (int file = MST_DOCUMENT_TYPES; file < mst_document_file_count(document); file++) {
        json_object_set_new(types, mst_document_file_path(document, file),
                            json_deep_copy(mst_document_get(document, file, NULL)));
    }
    json_t *catalog = json_deep_copy(mst_document_get(document, MST_DOCUMENT_CATALOG, NULL));
    // The game's name lies in the file that was read, so that is kept too.
    game->edited = json_pack("{sososo}", "types", types, MST_CATALOG_FILE, catalog, "on disk", game->root.value);
    game->root.value = json_deep_copy(mst_document_get(document, MST_DOCUMENT_GAME, NULL));
    return game;
}

mst_match *mst_trial_create(const mst_document *document, const mst_match_def *def, mst_error *error) {
    mst_game *game = copy_game(document, def->log, error);
    return game ? mst_match_create(game, mst_document_copy_level(document), def, error) : NULL;
}
