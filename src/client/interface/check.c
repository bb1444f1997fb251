// Faults in a game's interface folder that can be found without a match.
#include "client/interface/internal.h"

#include "core/base/inside.h"
#include "core/base/os.h"

enum { DEEPEST_FOLDER = 8 };

static void compile(lua_State *lua, void *argument) {
    const mst_path *path = argument;
    mst_script_push_compiled(lua, path[0].text, path[1].text);
}

static void check_scripts(mst_lua *sandbox, const char *game_folder, const char *folder, const char *title, int depth,
                          mst_problems *problems) {
    mst_names names = {0};
    mst_error error;
    mst_problems_check(problems,
                       mst_path_expect_inside(game_folder, folder, &error) && mst_folder_list(folder, &names, &error),
                       &error);
    for (int i = 0; i < names.count; i++) {
        mst_path paths[] = {mst_path_join(folder, names.items[i]), mst_path_join(title, names.items[i])};
        mst_file_kind kind = names.items[i][0] == '.' ? MST_FILE_MISSING : mst_os_file_status(paths[0].text).kind;
        if (kind == MST_FILE_FOLDER && depth < DEEPEST_FOLDER) {
            check_scripts(sandbox, game_folder, paths[0].text, paths[1].text, depth + 1, problems);
        } else if (kind == MST_FILE_REGULAR && mst_path_has_extension(paths[0].text, ".lua")) {
            mst_problems_check(problems,
                               mst_path_expect_inside(game_folder, paths[0].text, &error) &&
                                   mst_lua_run(sandbox, compile, paths, &error),
                               &error);
        }
    }
    mst_names_free(&names);
}

void mst_interface_check_game(const char *game_folder, mst_problems *problems) {
    mst_path folder;
    if (!game_folder[0] || !mst_path_find(game_folder, "interface", &folder)) {
        return;
    }
    mst_keys keys = mst_keys_load(game_folder, problems);
    mst_keys_free(&keys);
    json_decref(mst_strings_load(game_folder, problems));
    mst_lua *sandbox = mst_lua_create(&(mst_lua_def){.folder = game_folder});
    check_scripts(sandbox, game_folder, folder.text, "interface", 0, problems);
    mst_lua_destroy(sandbox);
}
