// What every subcommand shares. The file commands/NAME.c defines `const cli_command cli_NAME`, and the build
// lists it.
#pragma once

#include "core/base/json.h"

enum { CLI_SUCCESS = 0, CLI_FAILURE = 1, CLI_WRONG_USAGE = 2 };

typedef struct cli_call cli_call;

typedef struct cli_command {
    const char *name; // one word, or two: "map import"
    const char *summary;
    int (*run)(cli_call *call); // returns the exit status
} cli_command;

struct cli_call {
    const cli_command *command;
    const char *program;     // its name, for messages
    const char *packed_game; // if not NULL, the operand GAME is this and cannot be given
    char **arguments;        // those after the command's name
    int argument_count;

    // Set by cli_parse.
    int status;  // what to return when it gives false
    bool json;   // --json
    int threads; // --threads, or a default that suits the machine
};

typedef struct cli_size {
    int width, height;
} cli_size;

enum { CLI_MAX_REPEATS = 32 };

// The values of a flag that may be given many times, in order.
typedef struct cli_texts {
    const char *items[CLI_MAX_REPEATS];
    int count;
} cli_texts;

// One flag ("--seed") or operand ("GAME"). Set one of the pointers; what it points to holds the default.
typedef struct cli_option {
    const char *name;
    const char *value_name; // "N", in the help
    const char *help;
    bool required;

    bool *flag;
    const char **text;
    cli_texts *texts;
    int *integer;   // from `low` to `high`
    float *number;  // from `low` to `high`
    cli_size *size; // "WxH", each from `low` to `high`
    int *choice;    // an index into `choices`, which ends with NULL
    double low, high;
    const char *const *choices;
} cli_option;

// False when the command should stop and return call->status: after --help, or after reporting wrong usage.
// Every command also takes --json and --threads.
bool cli_parse(cli_call *call, const cli_option *options, int option_count);

// These print to standard error, and return the exit status.
MST_PRINTF(2) int cli_wrong_usage(const cli_call *call, const char *format, ...);
int cli_report(const mst_error *error);

// Writes to standard error.
mst_log cli_log(void);

// For a path or a script's message, which need not be UTF-8 as JSON must.
json_t *cli_json_text(const char *text);

// Prints an object to standard output, as JSON under --json and as "key: value" lines otherwise, and releases it.
// Returns the exit status.
int cli_print_result(const cli_call *call, json_t *result);
