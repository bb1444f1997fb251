#include "cli/net_options.h"

static int run(cli_call *call) {
    cli_net_flags flags = CLI_NET_FLAGS_DEFAULT;
    mst_net_def *def = &flags.def;
    const cli_option options[] = {
        {"GAME", NULL, "a game folder, or the name of an installed game", .required = true, .text = &def->game},
        {"ADDR:PORT", NULL, "the host's IPv4 address or name, and its port (default: 24790)", .required = true,
         .text = &def->address},
        {"--map", "MAP", "your copy of the host's map, if that is not one of the game's", .text = &def->map},
        CLI_NET_OPTIONS(flags),
    };
    if (!cli_parse(call, options, MST_COUNT_OF(options))) {
        return call->status;
    }
    if (def->spectates && (flags.bot || flags.bot_level)) {
        return cli_wrong_usage(call, "--bot plays your own seat, and a spectator has none");
    }
    return flags.headless ? cli_net_play_headless(call, &flags, false) : cli_net_play_in_window(call, &flags, false);
}

const cli_command cli_join = {"join", "Join a match, or come back to one.", run};
