// What `host` and `join` share.
#pragma once

#include "cli/cli.h"
#include "play/net/net.h"

// Start with a zeroed one, and list CLI_NET_OPTIONS among the options.
typedef struct cli_net_flags {
    mst_net_def def;
    bool headless;
    bool bot;
    const char *bot_level;
    const char *record;
} cli_net_flags;

// clang-format off
#define CLI_NET_OPTIONS(flags)                                                                                         \
    {"--name", "NAME", "what the others see you as", .text = &(flags).def.name},                                       \
    {"--password", "TEXT", "of the match (default: MUSTER_PASSWORD in the environment)",                               \
     .text = &(flags).def.password},                                                                                   \
    {"--spectate", NULL, "watch, and take no seat", .flag = &(flags).def.spectates},                                   \
    {"--headless", NULL, "open no window: be ready at once, and print how the match ends", .flag = &(flags).headless}, \
    {"--bot", NULL, "let a bot play your seat", .flag = &(flags).bot},                                                 \
    {"--bot-level", "LEVEL", "the same, at one of the game's levels", .text = &(flags).bot_level},                     \
    {"--record", "REPLAY", "where to write the replay (default: with your others)", .text = &(flags).record}
// clang-format on

// The def that the flags ask for.
mst_net_def cli_net_def(const cli_net_flags *flags);

// Hosts or joins with no window, plays to the end, and prints it. Returns the exit status.
int cli_net_play_headless(const cli_call *call, const cli_net_flags *flags, bool is_host);
