// What `host` and `join` share.
#pragma once

#include "cli/cli.h"
#include "play/net/net.h"

#ifndef MUSTER_HEADLESS
#include "cli/shell_options.h"
#endif

// Start with CLI_NET_FLAGS_DEFAULT, and list CLI_NET_OPTIONS among the options.
typedef struct cli_net_flags {
    mst_net_def def;
    bool headless;
    bool bot;
    const char *bot_level;
    const char *record;
#ifndef MUSTER_HEADLESS
    cli_shell_flags shell;
#endif
} cli_net_flags;

#ifdef MUSTER_HEADLESS
#define CLI_NET_FLAGS_DEFAULT ((cli_net_flags){0})
#define CLI_NET_WINDOW_OPTIONS(flags)
#else
#define CLI_NET_FLAGS_DEFAULT ((cli_net_flags){.shell = CLI_SHELL_FLAGS_DEFAULT})
#define CLI_NET_WINDOW_OPTIONS(flags) , CLI_SHELL_OPTIONS((flags).shell)
#endif

// clang-format off
#define CLI_NET_OPTIONS(flags)                                                                                         \
    {"--name", "NAME", "what the others see you as", .text = &(flags).def.name},                                       \
    {"--password", "TEXT", "of the match (default: MUSTER_PASSWORD in the environment)",                               \
     .text = &(flags).def.password},                                                                                   \
    {"--spectate", NULL, "watch, and take no seat", .flag = &(flags).def.spectates},                                   \
    {"--headless", NULL, "open no window: be ready at once, and print how the match ends", .flag = &(flags).headless}, \
    {"--bot", NULL, "let a bot play your seat", .flag = &(flags).bot},                                                 \
    {"--bot-level", "LEVEL", "the same, at one of the game's levels", .text = &(flags).bot_level},                     \
    {"--record", "REPLAY", "where to write the replay (default: with your others)", .text = &(flags).record}     \
    CLI_NET_WINDOW_OPTIONS(flags)
// clang-format on

// The def that the flags ask for.
mst_net_def cli_net_def(const cli_net_flags *flags);

json_t *cli_net_describe_end(const mst_net_status *status, int tick, uint64_t hash, int winner);

// These host or join, play to the end, and return the exit status.
int cli_net_play_in_window(cli_call *call, cli_net_flags *flags, bool is_host);
int cli_net_play_headless(const cli_call *call, const cli_net_flags *flags, bool is_host);
