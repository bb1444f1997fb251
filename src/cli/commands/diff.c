#include "cli/cli.h"

#include "play/store/save.h"

static mst_match *open_saved(const mst_save *save, const char *path, const mst_match_def *def, mst_error *error) {
    mst_match *match = mst_heading_load_match(&save->heading, def, error);
    if (!match || !mst_match_prepare(match, def, error) || !mst_match_restore(match, &save->snapshot, error)) {
        mst_error_prefix(error, "%s", path);
        mst_match_destroy(match);
        return NULL;
    }
    return match;
}

// A save's game is only ever looked for by name, among those that are installed.
static bool find_installed(const mst_heading *heading, const char *path, mst_path *found, mst_error *error) {
    mst_error ignored;
    mst_path games = mst_path_of_data("games");
    mst_path file = mst_path_join(heading->folder, "game.json");
    return (mst_path_find(games.text, file.text, found) &&
            mst_path_find_inside(games.text, file.text, found, &ignored)) ||
           mst_fail(error, "%s: is of the game \"%s\", which is not installed; pass its folder to --game", path,
                    heading->game);
}

static int compare(const cli_call *call, const mst_match *first, const mst_match *second) {
    mst_error difference;
    char text[sizeof difference.message] = "";
    bool differ = mst_match_find_difference(first, second, &difference);
    mst_setup_copy_text(text, sizeof text, differ ? difference.message : "");
    return cli_print_result(call, json_pack("{sb s[ii] so}", "same", !differ, "ticks", mst_match_sim(first)->tick,
                                            mst_match_sim(second)->tick, "difference",
                                            differ ? json_string(text) : json_null()));
}

static int run(cli_call *call) {
    const char *paths[2] = {0};
    mst_match_def def = {.log = cli_log()};
    const cli_option options[] = {
        {"A", NULL, "a save", .required = true, .text = &paths[0]},
        {"B", NULL, "another of the same game", .required = true, .text = &paths[1]},
        {"--game", "GAME", "their game's folder, if it is not an installed one", .text = &def.game},
        {"--map", "MAP", "their map, if it is not one of the game's", .text = &def.map},
    };
    if (!cli_parse(call, options, MST_COUNT_OF(options))) {
        return call->status;
    }
    def.threads = call->threads;
    mst_error error;
    mst_path installed;
    mst_match *matches[2] = {0};
    for (int i = 0; i < 2 && (i == 0 || matches[0]); i++) {
        mst_save save;
        if (mst_save_read(&save, paths[i], &error) &&
            (def.game || find_installed(&save.heading, paths[i], &installed, &error))) {
            def.game = def.game ? def.game : installed.text;
            matches[i] = open_saved(&save, paths[i], &def, &error);
        }
        mst_save_free(&save);
    }
    int status = matches[1] ? compare(call, matches[0], matches[1]) : cli_report(&error);
    mst_match_destroy(matches[0]);
    mst_match_destroy(matches[1]);
    return status;
}

const cli_command cli_diff = {"diff", "Name the first entity, component and field in which two saves differ.", run};
