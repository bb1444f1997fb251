#include "cli/cli.h"

#include "play/project/project.h"

static int run(cli_call *call) {
    const char *folder = NULL;
    const cli_option options[] = {
        {"FOLDER", NULL, "a new or empty folder; the game is named after it", .required = true, .text = &folder},
    };
    if (!cli_parse(call, options, MST_COUNT_OF(options))) {
        return call->status;
    }
    mst_log log = cli_log();
    mst_error error;
    if (!mst_project_create(folder, log, &error)) {
        return cli_report(&error);
    }
    mst_log_note(log,
                 "Made a game in %s. From that folder:\n"
                 "  muster play .     plays it against a bot\n"
                 "  muster edit .     opens its map in the editor\n"
                 "  muster check .    lists any problems in its files\n"
                 "Its README.md says what each file is for, and the manual's tutorial.md goes on from here.",
                 folder);
    return call->json ? cli_print_result(call, json_pack("{so}", "folder", cli_json_text(folder))) : CLI_SUCCESS;
}

const cli_command cli_new = {"new", "Make a small playable game to start from.", run};
