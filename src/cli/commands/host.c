#include "cli/net_options.h"

#include <limits.h>

enum { MOST_TICKS = 100000000, USUAL_REPLACE_SECONDS = 60, LONGEST_REPLACE_SECONDS = 86400 };

static int run(cli_call *call) {
    cli_net_flags flags = CLI_NET_FLAGS_DEFAULT;
    flags.def.most_spectators = MST_MOST_SPECTATORS;
    mst_net_def *def = &flags.def;
    int seed = -1;
    int replace_seconds = -1;
    const cli_option options[] = {
        {"GAME", NULL, "a game folder, or the name of an installed game", .required = true, .text = &def->game},
        {"--players", "N", "seats for people, yours among them (default: all that the map has)",
         .integer = &def->players, .low = 1, .high = MST_MAX_SEATS},
        {"--bots", "N", "seats for bots besides", .integer = &def->bots, .high = MST_MAX_SEATS},
        {"--spectators", "N", "how many may watch (default: 8)", .integer = &def->most_spectators,
         .high = MST_MOST_SPECTATORS},
        {"--listen", "ADDR:PORT", "where to listen (default: UDP port 24790 on every address)", .text = &def->address},
        {"--map", "MAP", "one of the game's maps, a map folder or a heightmap", .text = &def->map},
        {"--seed", "N", "of the match's random numbers (default: a new one)", .integer = &seed, .high = INT_MAX},
        {"--ticks", "N", "end at this tick, at 20 a second", .integer = &def->last_tick, .low = 1, .high = MOST_TICKS},
        {"--dedicated", NULL, "have no window and no seat", .flag = &def->is_dedicated},
        {"--replace-after", "SECONDS", "until a bot plays for someone who has gone; 0 for never (headless default: 60)",
         .integer = &replace_seconds, .high = LONGEST_REPLACE_SECONDS},
        CLI_NET_OPTIONS(flags),
    };
    if (!cli_parse(call, options, MST_COUNT_OF(options))) {
        return call->status;
    }
    if ((def->is_dedicated || def->spectates) && (flags.bot || flags.bot_level)) {
        return cli_wrong_usage(call, "--bot plays your own seat, and you have none; --bots N adds seats for bots");
    }
    flags.headless |= def->is_dedicated;
    def->seed = seed >= 0 ? (uint64_t)seed : mst_net_new_seed();
    def->replace_seconds = replace_seconds < 0 ? USUAL_REPLACE_SECONDS * flags.headless : replace_seconds;
    return flags.headless ? cli_net_play_headless(call, &flags, true) : cli_net_play_in_window(call, &flags, true);
}

const cli_command cli_host = {"host", "Host a match for others to join.", run};
