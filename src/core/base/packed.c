#include "core/base/packed.h"

#include "core/base/json.h"
#include "core/base/os.h"

enum { FORMAT = 1 };

bool mst_packed_game(mst_path *name) {
    mst_path program;
    if (!mst_os_program_path(program.text, sizeof program.text)) {
        return false;
    }
    mst_path file = mst_path_join(mst_path_folder(program.text).text, MST_PACKED_FILE);
    if (mst_os_file_status(file.text).kind != MST_FILE_REGULAR) {
        return false;
    }
    if (name) {
        mst_error damaged; // the game is then reported as missing
        json_t *mark = mst_json_load(file.text, &damaged);
        const char *game = json_string_value(json_object_get(mark, "game"));
        *name = mst_path_format("%s", game ? mst_path_name(game) : "unknown");
        json_decref(mark);
    }
    return true;
}

bool mst_packed_mark(const char *folder, const char *name, mst_error *error) {
    json_t *mark = json_pack("{si ss}", "format", FORMAT, "game", name);
    bool marked = mark ? mst_json_save(mst_path_join(folder, MST_PACKED_FILE).text, mark, error)
                       : mst_fail(error, "\"%s\" is not UTF-8; give the game a \"name\" in game.json", name);
    json_decref(mark);
    return marked;
}
