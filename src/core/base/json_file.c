#include "core/base/json.h"

#include "core/base/file.h"
#include "core/base/inside.h"

#include <stdlib.h>
#include <string.h>

enum { FLOAT_DIGITS = 9 };

static char *skip_string(char *quote) {
    char *at = quote + 1;
    while (*at && *at != '"') {
        at += at[0] == '\\' && at[1] ? 2 : 1;
    }
    return *at ? at + 1 : at;
}

// Where the comment at `at` ends, or NULL if no whole comment starts there.
static char *end_of_comment(char *at) {
    if (at[0] == '/' && at[1] == '/') {
        return at + strcspn(at, "\n");
    }
    char *close = at[0] == '/' && at[1] == '*' ? strstr(at + 2, "*/") : NULL;
    return close ? close + 2 : NULL;
}

// Overwrites comments and trailing commas with spaces, so that Jansson's lines and columns stay true.
static void blank_extensions(char *text) {
    char *last_comma = NULL;
    char previous = '[';
    for (char *at = text; *at;) {
        char *comment_end = end_of_comment(at);
        if (comment_end) {
            for (; at < comment_end; at++) {
                *at = *at == '\n' ? '\n' : ' ';
            }
        } else if (*at == ' ' || *at == '\n' || *at == '\t' || *at == '\r') {
            at++;
        } else if (*at == '/') {
            return; // not JSON; Jansson says where
        } else {
            if (last_comma && (*at == ']' || *at == '}')) {
                *last_comma = ' ';
            }
            last_comma = *at == ',' && previous != '[' && previous != '{' ? at : NULL;
            previous = *at;
            at = *at == '"' ? skip_string(at) : at + 1;
        }
    }
}

bool mst_json_has_comments(char *text) {
    for (char *at = text; *at; at = *at == '"' ? skip_string(at) : at + 1) {
        if (end_of_comment(at)) {
            return true;
        }
    }
    return false;
}

// For the slips that Jansson's own words do not explain.
static const char *hint_for(const char *text, const json_error_t *fault) {
    if (json_error_code(fault) == json_error_premature_end_of_input) {
        return "; the file is empty, cut short or missing a closing bracket";
    }
    if (strstr(fault->text, "invalid escape")) {
        return "; in a path, write / or \\\\, since one \\ starts an escape";
    }
    if (strstr(fault->text, "near '\xe2\x80\x9c") || strstr(fault->text, "near '\xe2\x80\x9e") ||
        strstr(fault->text, "near '''")) {
        return "; text goes between straight double quotes";
    }
    if (strstr(fault->text, "near '\xc2\xa0")) {
        return "; that is a no-break space, as pasted from a web page";
    }
    // "speed": 2,5 stops after the 5, where a key should be.
    size_t end = strlen(text) < (size_t)fault->position ? 0 : (size_t)fault->position;
    size_t start = end;
    while (start > 0 && text[start - 1] >= '0' && text[start - 1] <= '9') {
        start--;
    }
    bool has_comma = start < end && start >= 2 && text[start - 1] == ',' && strchr("0123456789", text[start - 2]);
    return has_comma && strstr(fault->text, "string or") ? "; write a decimal point, not a comma" : "";
}

json_t *mst_json_parse(char *text, const char *name, mst_error *error) {
    blank_extensions(text);
    json_error_t fault;
    json_t *value = json_loads(text, JSON_REJECT_DUPLICATES, &fault);
    if (!value) {
        mst_error_set(error, "%s: line %d, column %d: %s%s", name, fault.line, fault.column,
                      json_error_code(&fault) == json_error_null_character ? "text may not hold \\u0000" : fault.text,
                      hint_for(text, &fault));
        return NULL;
    }
    if (!json_is_object(value)) {
        mst_error_set(error, "%s: holds a list; it should hold one object, { ... }", name);
        json_decref(value);
        return NULL;
    }
    return value;
}

json_t *mst_json_load(const char *path, mst_error *error) {
    char *text = mst_file_read_text(path, MST_JSON_MAX_MEGABYTES * MST_MEGABYTE, error);
    json_t *value = text ? mst_json_parse(text, path, error) : NULL;
    mst_free(text);
    return value;
}

json_t *mst_json_load_inside(const char *folder, const char *path, mst_error *error) {
    return mst_path_expect_inside(folder, path, error) ? mst_json_load(path, error) : NULL;
}

json_t *mst_json_from_float(float value) {
    double shortest = value;
    for (int digits = 1; digits <= FLOAT_DIGITS; digits++) {
        char text[32];
        snprintf(text, sizeof text, "%.*g", digits, (double)value);
        shortest = strtod(text, NULL); // the locale, whatever it is, reads what it wrote
        if ((float)shortest == value) {
            break;
        }
    }
    return json_real(shortest);
}
