#include "play/runner/watch.h"

#include "core/base/os.h"

enum { DEEPEST_FOLDER = 6 };

static uint64_t stamp_file(const char *path, uint64_t stamp) {
    mst_file_status status = mst_os_file_status(path);
    return mst_hash_u64(mst_hash_u64(stamp ^ (uint64_t)status.modified) + status.size);
}

// Any script may require any other, so all of them are watched.
static uint64_t stamp_scripts(const char *folder, int depth, uint64_t stamp) {
    mst_names names;
    mst_error ignored; // what cannot be listed is not a folder, or holds no script that could be read
    if (depth > DEEPEST_FOLDER || !mst_folder_list(folder, &names, &ignored)) {
        return stamp;
    }
    for (int i = 0; i < names.count; i++) {
        mst_path path = mst_path_join(folder, names.items[i]);
        if (names.items[i][0] != '.') {
            stamp = mst_path_has_extension(path.text, ".lua") ? stamp_file(path.text, stamp)
                                                              : stamp_scripts(path.text, depth + 1, stamp);
        }
    }
    mst_names_free(&names);
    return stamp;
}

static uint64_t stamp_types(const mst_game *game) {
    mst_paths paths = {0};
    mst_problems ignored = {0}; // a missing file changes the stamp, and reloading then reports it
    mst_game_find_files(game, "types", "types.json", &paths, &ignored);
    uint64_t stamp = 0;
    for (int i = 0; i < paths.count; i++) {
        stamp = stamp_file(paths.items[i].text, stamp);
    }
    mst_array_free(&paths);
    return stamp;
}

bool mst_watch_reload_changed(mst_watch *watch, mst_session *session) {
    mst_match *match = mst_session_match(session);
    const mst_sim *sim = mst_match_sim(match);
    mst_watch now = {
        .has_looked = true,
        .types_stamp = stamp_types(sim->game),
        .scripts_stamp = stamp_scripts(sim->level->folder.text, 0, stamp_scripts(sim->game->folder.text, 0, 0)),
    };
    bool has_new_types = watch->has_looked && now.types_stamp != watch->types_stamp;
    bool has_new_scripts = watch->has_looked && now.scripts_stamp != watch->scripts_stamp;
    *watch = now;
    if (has_new_types) {
        mst_match_reload_types(match);
    }
    if (has_new_scripts) {
        mst_match_reload_scripts(match);
    }
    for (int player = 1; has_new_scripts && player <= MST_MAX_PLAYERS; player++) {
        if (mst_session_bot(session, player)) {
            mst_bot_reload(mst_session_bot(session, player));
        }
    }
    return has_new_types || has_new_scripts;
}
