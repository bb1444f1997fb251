#include "cli/cli.h"

#include "core/base/os.h"
#include "core/base/packed.h"
#include "core/base/text.h"

#include <string.h>

#define ENTRY(name) extern const cli_command cli_##name;
#include "registry.inc"
#undef ENTRY

static const cli_command *const commands[] = {
#define ENTRY(name) &cli_##name,
#include "registry.inc"
#undef ENTRY
    NULL,
};

// What follows the first word of the command's name, if that word is `word`; otherwise NULL.
static const char *after_word(const cli_command *command, const char *word) {
    size_t length = strcspn(command->name, " ");
    if (strlen(word) != length || strncmp(command->name, word, length) != 0) {
        return NULL;
    }
    return command->name + length + (command->name[length] == ' ');
}

// Lists the commands that start with `group`, or all of them.
static void print_commands(FILE *stream, const char *group) {
    fprintf(stream, "Usage: muster COMMAND [options]\n\n");
    for (int i = 0; commands[i]; i++) {
        if (!group || after_word(commands[i], group)) {
            fprintf(stream, "  %-14s %s\n", commands[i]->name, commands[i]->summary);
        }
    }
    fprintf(stream, "\nEvery command has --help. muster --version prints the version.\n");
}

static bool asks_for_help(const char *argument) {
    return strcmp(argument, "--help") == 0 || strcmp(argument, "-h") == 0 || strcmp(argument, "help") == 0;
}

// A packed game has only a player's commands, and plays unless it is told otherwise.
static int run_packed(const char *name, int argc, char **argv) {
    static const char *const offered[] = {"play", "host", "join", "replay", NULL};
    if (argc > 1 && strcmp(argv[1], "--version") == 0) {
        printf("%s, on Muster %s\n", name, MUSTER_VERSION);
        return CLI_SUCCESS;
    }
    int chosen = argc > 1 ? mst_text_find_choice(offered, argv[1]) : -1;
    int skipped = chosen >= 0 ? 2 : 1;
    mst_path game = mst_path_of_data(mst_path_join("games", name).text);
    cli_call call = {
        .program = name, .packed_game = game.text, .arguments = argv + skipped, .argument_count = argc - skipped};
    for (int i = 0; commands[i]; i++) {
        call.command = strcmp(commands[i]->name, offered[chosen >= 0 ? chosen : 0]) == 0 ? commands[i] : call.command;
    }
    int status = call.command ? call.command->run(&call) : CLI_FAILURE;
    if (argc > 1 && argv[1][0] == '-' && asks_for_help(argv[1])) {
        puts("\nThe word play may be left out. The other commands are host, join and replay, each with --help.");
    }
    return status;
}

int main(int argc, char **argv) {
    mst_os_begin(&argc, &argv);
    mst_path packed;
    if (mst_packed_game(&packed)) {
        return run_packed(packed.text, argc, argv);
    }
    if (argc < 2 || asks_for_help(argv[1])) {
        print_commands(argc < 2 ? stderr : stdout, NULL);
        return argc < 2 ? CLI_WRONG_USAGE : CLI_SUCCESS;
    }
    if (strcmp(argv[1], "--version") == 0) {
        puts("muster " MUSTER_VERSION);
        return CLI_SUCCESS;
    }

    const char *second = argc > 2 ? argv[2] : "";
    bool is_group = false;
    mst_suggestion suggestion = {.typed = argv[1]};
    for (int i = 0; commands[i]; i++) {
        const char *rest = after_word(commands[i], argv[1]);
        if (rest && (!rest[0] || strcmp(rest, second) == 0)) {
            int skipped = rest[0] ? 3 : 2;
            cli_call call = {.command = commands[i],
                             .program = "muster",
                             .arguments = argv + skipped,
                             .argument_count = argc - skipped};
            return commands[i]->run(&call);
        }
        is_group = is_group || rest;
        mst_suggestion_offer(&suggestion, commands[i]->name);
    }
    if (is_group) {
        print_commands(asks_for_help(second) ? stdout : stderr, argv[1]);
        return asks_for_help(second) ? CLI_SUCCESS : CLI_WRONG_USAGE;
    }
    fprintf(stderr, "muster: unknown command \"%s\"%s\nSee: muster --help\n", argv[1],
            mst_suggestion_hint(&suggestion).text);
    return CLI_WRONG_USAGE;
}
