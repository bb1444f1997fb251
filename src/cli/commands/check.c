#include "cli/cli.h"

#ifdef MUSTER_HEADLESS
#include "play/runner/game_check.h"
#else
#include "client/app/check.h"
#endif

static int print_json(const cli_call *call, const mst_names *problems) {
    json_t *list = json_array();
    for (int i = 0; i < problems->count; i++) {
        json_array_append_new(list, cli_json_text(problems->items[i]));
    }
    return cli_print_result(call, json_pack("{so}", "problems", list));
}

static int run(cli_call *call) {
    const char *game = NULL;
    const cli_option options[] = {
        {"GAME", NULL, "a game folder, or the name of an installed game", .required = true, .text = &game},
    };
    if (!cli_parse(call, options, MST_COUNT_OF(options))) {
        return call->status;
    }
    mst_log log = cli_log();
#ifdef MUSTER_HEADLESS
    mst_log_note(log, "This build has no client, so art, sound and interface files are not checked.");
    mst_names problems = mst_check_match_files(game, NULL, log);
#else
    mst_names problems = mst_check_game(game, log);
#endif
    int status = call->json ? print_json(call, &problems) : CLI_SUCCESS;
    for (int i = 0; !call->json && i < problems.count; i++) {
        mst_log_note(log, "%s", problems.items[i]);
    }
    mst_log_note(log, "Found %d problem%s in %s.", problems.count, problems.count == 1 ? "" : "s", game);
    status = problems.count > 0 ? CLI_FAILURE : status;
    mst_names_free(&problems);
    return status;
}

const cli_command cli_check = {"check", "Report every problem in a game's files.", run};
