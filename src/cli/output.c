#include "cli/cli.h"

#include "core/base/memory.h"

#include <errno.h>
#include <stdarg.h>
#include <string.h>

enum { PRINTED_DIGITS = 9, LAST_ASCII = 127 };

int cli_wrong_usage(const cli_call *call, const char *format, ...) {
    fprintf(stderr, "%s %s: ", call->program, call->command->name);
    va_list arguments;
    va_start(arguments, format);
    vfprintf(stderr, format, arguments);
    va_end(arguments);
    fprintf(stderr, "\nSee: %s %s --help\n", call->program, call->command->name);
    return CLI_WRONG_USAGE;
}

// A message may quote a save, a script or a peer, and a terminal obeys control codes.
static void print_message(const char *label, const char *message) {
    char shown[sizeof(mst_error)];
    snprintf(shown, sizeof shown, "%s", message);
    for (char *at = shown; *at; at++) {
        if ((unsigned char)*at < ' ' && *at != '\n' && *at != '\t') {
            *at = '?';
        }
    }
    fprintf(stderr, "%s%s\n", label, shown);
}

int cli_report(const mst_error *error) {
    print_message("muster: ", error->message);
    return CLI_FAILURE;
}

static void write_to_standard_error(void *context, mst_log_level level, const char *message) {
    (void)context;
    if (level != MST_LOG_ERROR) {
        print_message(level == MST_LOG_WARNING ? "muster: warning: " : "", message);
    }
}

mst_log cli_log(void) {
    return (mst_log){.write = write_to_standard_error};
}

json_t *cli_json_text(const char *text) {
    json_t *json = json_string(text);
    if (!json) {
        char *plain = mst_duplicate_text(text);
        for (char *at = plain; *at; at++) {
            if ((unsigned char)*at > LAST_ASCII) {
                *at = '?';
            }
        }
        json = json_string(plain);
        mst_free(plain);
    }
    return json;
}

static void print_line(const json_t *value) {
    json_dumpf(value, stdout, JSON_ENCODE_ANY | JSON_REAL_PRECISION(PRINTED_DIGITS));
    putchar('\n');
}

int cli_print_result(const cli_call *call, json_t *result) {
    if (call->json) {
        print_line(result);
    } else {
        const char *key;
        json_t *value;
        json_object_foreach(result, key, value) {
            printf("%s: ", key);
            if (json_is_string(value)) {
                puts(json_string_value(value));
            } else {
                print_line(value);
            }
        }
    }
    json_decref(result);
    if (fflush(stdout) != 0 || ferror(stdout)) {
        mst_error error;
        mst_error_set(&error, "cannot write to standard output: %s", strerror(errno));
        return cli_report(&error);
    }
    return CLI_SUCCESS;
}
