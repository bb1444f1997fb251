#include "cli/cli.h"

#include "core/base/maths.h"
#include "core/base/memory.h"
#include "core/base/os.h"
#include "core/base/text.h"
#include "core/base/workers.h"

#include <assert.h>
#include <string.h>

enum { MAX_OPTIONS = 48, MOST_DEFAULT_THREADS = 8, HELP_COLUMN = 26 };

typedef struct option_list {
    cli_option items[MAX_OPTIONS];
    bool given[MAX_OPTIONS];
    int count;
} option_list;

static bool is_operand(const cli_option *option) {
    return option->name[0] != '-';
}

static mst_hint spelling(const cli_option *option) {
    mst_hint hint;
    snprintf(hint.text, sizeof hint.text, "%s%s%s", option->name, option->value_name ? " " : "",
             option->value_name ? option->value_name : "");
    return hint;
}

static void print_help(const cli_call *call, const option_list *options) {
    const cli_command *command = call->command;
    printf("Usage: %s %s", call->program, command->name);
    for (int i = 0; i < options->count; i++) {
        const cli_option *option = &options->items[i];
        if (option->required || is_operand(option)) {
            printf(option->required ? " %s" : " [%s]", spelling(option).text);
        }
    }
    printf(" [options]\n\n%s\n\n", command->summary);
    for (int i = 0; i < options->count; i++) {
        printf("  %-*s %s\n", HELP_COLUMN, spelling(&options->items[i]).text, options->items[i].help);
    }
}

static bool read_integer(const cli_option *option, const char *text, int *result) {
    int64_t value;
    if (!mst_text_to_integer(text, &value) || (double)value < option->low || (double)value > option->high) {
        return false;
    }
    *result = (int)value;
    return true;
}

static bool read_size(const cli_option *option, const char *text) {
    char width[32];
    size_t length = strcspn(text, "xX");
    snprintf(width, sizeof width, "%.*s", (int)length, text);
    return text[length] && read_integer(option, width, &option->size->width) &&
           read_integer(option, text + length + 1, &option->size->height);
}

static bool read_value(const cli_option *option, const char *text, mst_error *error) {
    if (option->integer) {
        return read_integer(option, text, option->integer) ||
               mst_fail(error, "a whole number from %.0f to %.0f", option->low, option->high);
    }
    if (option->size) {
        return read_size(option, text) ||
               mst_fail(error, "WIDTHxHEIGHT, each from %.0f to %.0f", option->low, option->high);
    }
    if (option->choice) {
        *option->choice = mst_text_find_choice(option->choices, text);
        return *option->choice >= 0 || mst_fail(error, "%s", mst_text_list_choices(option->choices).text);
    }
    if (option->number) {
        double value;
        if (!mst_text_to_number(text, &value) || value < option->low || value > option->high) {
            return mst_fail(error, "a number from %g to %g", option->low, option->high);
        }
        *option->number = (float)value;
        return true;
    }
    if (option->texts) {
        if (option->texts->count == CLI_MAX_REPEATS) {
            return mst_fail(error, "at most %d values", CLI_MAX_REPEATS);
        }
        option->texts->items[option->texts->count++] = text;
        return true;
    }
    *option->text = text;
    return text[0] || mst_fail(error, "text that is not empty");
}

static int find_flag(const option_list *options, const char *argument, mst_error *error) {
    char name[64];
    snprintf(name, sizeof name, "%.*s", (int)strcspn(argument, "="), argument);
    mst_suggestion suggestion = {.typed = name};
    for (int i = 0; i < options->count; i++) {
        if (strcmp(options->items[i].name, name) == 0) {
            return i;
        }
        mst_suggestion_offer(&suggestion, options->items[i].name);
    }
    mst_error_set(error, "unknown option %s%s", name, mst_suggestion_hint(&suggestion).text);
    return -1;
}

static int find_free_operand(const option_list *options, const char *argument, mst_error *error) {
    for (int i = 0; i < options->count; i++) {
        if (is_operand(&options->items[i]) && !options->given[i]) {
            return i;
        }
    }
    mst_error_set(error, "unexpected \"%s\"; put a path that has spaces in quotes", argument);
    return -1;
}

static bool read_arguments(const cli_call *call, option_list *options, mst_error *error) {
    bool flags_ended = false;
    for (int next = 0; next < call->argument_count;) {
        const char *argument = call->arguments[next++];
        bool is_flag = !flags_ended && argument[0] == '-' && argument[1];
        if (is_flag && strcmp(argument, "--") == 0) {
            flags_ended = true;
            continue;
        }
        int index = is_flag ? find_flag(options, argument, error) : find_free_operand(options, argument, error);
        if (index < 0) {
            return false;
        }
        const cli_option *option = &options->items[index];
        options->given[index] = true;
        const char *equals = is_flag ? strchr(argument, '=') : NULL;
        if (option->flag && equals) {
            return mst_fail(error, "%s takes no value", option->name);
        }
        if (option->flag) {
            *option->flag = true;
            continue;
        }
        if (is_flag && !equals && next == call->argument_count) {
            return mst_fail(error, "%s needs a value: %s", option->name, spelling(option).text);
        }
        if (is_flag) {
            argument = equals ? equals + 1 : call->arguments[next++];
        }
        if (!read_value(option, argument, error)) {
            return mst_fail(error, "%s takes %s, not \"%s\"", option->name, error->message, argument);
        }
    }
    return true;
}

static bool check_required(const option_list *options, mst_error *error) {
    for (int i = 0; i < options->count; i++) {
        if (options->items[i].required && !options->given[i]) {
            return mst_fail(error, "%s is missing", spelling(&options->items[i]).text);
        }
    }
    return true;
}

bool cli_parse(cli_call *call, const cli_option *options, int option_count) {
    if (call->packed_game) {
        assert(strcmp(options[0].name, "GAME") == 0);
        *options[0].text = call->packed_game;
        options++;
        option_count--;
    }
    call->threads = mst_min(mst_os_cpu_count(), MOST_DEFAULT_THREADS);
    const cli_option common[] = {
        {"--json", NULL, "print the result as one JSON object", .flag = &call->json},
        {"--threads", "N", "how many threads the simulation uses", .integer = &call->threads, .low = 1,
         .high = MST_MAX_THREADS},
    };
    option_list all = {.count = option_count + MST_COUNT_OF(common)};
    assert(all.count <= MAX_OPTIONS);
    memcpy(all.items, options, (size_t)option_count * sizeof *options);
    memcpy(all.items + option_count, common, sizeof common);

    for (int i = 0; i < call->argument_count && strcmp(call->arguments[i], "--") != 0; i++) {
        if (strcmp(call->arguments[i], "--help") == 0 || strcmp(call->arguments[i], "-h") == 0) {
            print_help(call, &all);
            call->status = CLI_SUCCESS;
            return false;
        }
    }
    mst_error error;
    if (!read_arguments(call, &all, &error) || !check_required(&all, &error)) {
        call->status = cli_wrong_usage(call, "%s", error.message);
        return false;
    }
    return true;
}
