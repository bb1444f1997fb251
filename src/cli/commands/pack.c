#include "cli/cli.h"

#include "client/app/check.h"
#include "play/project/project.h"

static int run(cli_call *call) {
    mst_pack_def def = {.check = mst_check_game, .log = cli_log()};
    const cli_option options[] = {
        {"GAME", NULL, "a game folder, or the name of an installed game", .required = true, .text = &def.game},
        {"-o", "FOLDER", "a new or empty folder", .required = true, .text = &def.folder},
    };
    if (!cli_parse(call, options, MST_COUNT_OF(options))) {
        return call->status;
    }
    mst_path program;
    mst_error error;
    if (!mst_project_pack(&def, &program, &error)) {
        return cli_report(&error);
    }
    mst_log_note(def.log, "Packed. Hand out the whole of %s; the game starts from %s.", def.folder, program.text);
    return call->json ? cli_print_result(call, json_pack("{so}", "program", cli_json_text(program.text))) : CLI_SUCCESS;
}

const cli_command cli_pack = {"pack", "Make a game that can be handed to a player.", run};
