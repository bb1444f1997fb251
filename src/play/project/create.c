// A new game, from the template in data/starter.
#include "play/project/project.h"

#include "core/base/json.h"
#include "core/base/text.h"
#include "play/project/fresh_folder.h"

#include <string.h>

// A folder's name need not be UTF-8, or text at all; the template's own name then stays.
static bool name_game(const char *folder, mst_error *error) {
    mst_path file = mst_path_join(folder, "game.json");
    json_t *game = mst_json_load(file.text, error);
    const char *slash = strrchr(folder, '/');
    const char *last = slash ? slash + 1 : folder;
    char *name = mst_text_decode((const uint8_t *)last, strlen(last));
    if (game && name) {
        json_object_set_new(game, "name", json_string(name));
    }
    bool named = game && mst_json_save(file.text, game, error);
    mst_free(name);
    json_decref(game);
    return named;
}

bool mst_project_create(const char *folder, mst_log log, mst_error *error) {
    mst_fresh_folder fresh;
    if (!mst_fresh_folder_claim(&fresh, folder, error)) {
        return false;
    }
    bool made = mst_file_copy(mst_path_of_data("data/starter").text, fresh.real.text, error) &&
                name_game(fresh.real.text, error) && mst_project_annotate(fresh.real.text, log, error);
    return mst_fresh_folder_end(&fresh, made);
}
