#include "cli/cli.h"

#include "play/project/project.h"

static int run(cli_call *call) {
    const char *folder = NULL;
    const cli_option options[] = {
        {"FOLDER", NULL, "a game's; its JSON files each get a \"$schema\" line", .required = true, .text = &folder},
    };
    if (!cli_parse(call, options, MST_COUNT_OF(options))) {
        return call->status;
    }
    mst_error error;
    if (!mst_project_annotate(folder, cli_log(), &error)) {
        return cli_report(&error);
    }
    mst_log_note(cli_log(), "Wrote the schemas and Lua annotations of %s, under .muster.", folder);
    return call->json ? cli_print_result(call, json_pack("{so}", "folder", cli_json_text(folder))) : CLI_SUCCESS;
}

const cli_command cli_annotate = {"annotate", "Set up or refresh a text editor's completion for a game.", run};
