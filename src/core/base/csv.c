// The text is cut into cells in place.
#include "core/base/csv.h"

#include "core/base/decimal.h"
#include "core/base/file.h"
#include "core/base/text.h"

#include <float.h>
#include <math.h>
#include <string.h>

enum { LONGEST_NUMBER = 63, DIGITS_IN_A_THOUSAND = 3 };

typedef MST_ARRAY(char *) cell_array;
typedef MST_ARRAY(int) place_array;

typedef struct parser {
    mst_csv *csv;
    char *cursor;
    int line;         // of the cursor
    int row_line;     // on which the last row began
    cell_array cells; // of the last row
} parser;

// Obeys Excel's "sep=;" line. Otherwise it is the candidate that the header holds most often outside quotes.
static char find_separator(parser *parse) {
    const char *candidates = ",;\t";
    const char *text = parse->cursor;
    if (strncmp(text, "sep=", 4) == 0 && text[4] && text[5] == '\n') {
        parse->cursor += strlen("sep=;\n");
        parse->line++;
        return text[4];
    }
    int counts[3] = {0};
    bool quoted = false;
    for (text += strspn(text, ",; \t\n"); *text && (quoted || *text != '\n'); text++) {
        quoted ^= *text == '"';
        const char *candidate = quoted ? NULL : strchr(candidates, *text);
        if (candidate) {
            counts[candidate - candidates]++;
        }
    }
    int best = 0;
    for (int i = 1; i < MST_COUNT_OF(counts); i++) {
        best = counts[i] > counts[best] ? i : best;
    }
    return candidates[best];
}

// Copies what is between the quotes at the cursor to `*end`, and moves both on.
static bool unquote(parser *parse, char **end, mst_error *error) {
    for (parse->cursor++; *parse->cursor; parse->cursor++) {
        if (*parse->cursor == '"' && *++parse->cursor != '"') {
            return true;
        }
        parse->line += *parse->cursor == '\n';
        *(*end)++ = *parse->cursor;
    }
    return mst_fail(error, "%s: line %d: a quote is never closed", parse->csv->path, parse->row_line);
}

static bool read_row(parser *parse, mst_error *error) {
    char separator = parse->csv->separator;
    parse->cells.count = 0;
    parse->row_line = parse->line;
    char ending = separator;
    while (ending && ending == separator) {
        parse->cursor += strspn(parse->cursor, " ");
        char *cell = parse->cursor;
        char *end = cell;
        if (*cell == '"' && !unquote(parse, &end, error)) {
            return false;
        }
        while (*parse->cursor && *parse->cursor != separator && *parse->cursor != '\n') {
            *end++ = *parse->cursor++;
        }
        ending = *parse->cursor;
        parse->cursor += ending != '\0';
        *end = '\0';
        mst_array_push(&parse->cells, mst_text_trim(cell));
    }
    parse->line++;
    return true;
}

static int count_up_to_last_filled(const cell_array *cells) {
    int count = cells->count;
    while (count > 0 && !cells->items[count - 1][0]) {
        count--;
    }
    return count;
}

// Leaves no cells at the end of the file.
static bool read_filled_row(parser *parse, mst_error *error) {
    while (*parse->cursor) {
        if (!read_row(parse, error)) {
            return false;
        }
        if (count_up_to_last_filled(&parse->cells) > 0) {
            return true;
        }
    }
    parse->cells.count = 0;
    return true;
}

static bool find_column(const parser *parse, const char *name, int *place, mst_error *error) {
    const char *path = parse->csv->path;
    *place = -1;
    for (int i = 0; i < parse->cells.count; i++) {
        if (!mst_text_equal_any_case(parse->cells.items[i], name)) {
            continue;
        }
        if (*place >= 0) {
            return mst_fail(error, "%s: line %d: two columns are named \"%s\"", path, parse->row_line, name);
        }
        *place = i;
    }
    return *place >= 0 ||
           mst_fail(error, "%s: line %d: the header row has no column named \"%s\"", path, parse->row_line, name);
}

static bool read_header(parser *parse, place_array *places, mst_error *error) {
    if (!read_filled_row(parse, error)) {
        return false;
    }
    if (parse->cells.count == 0) {
        return mst_fail(error, "%s: line 1: the file is empty; it needs a header row", parse->csv->path);
    }
    for (int i = 0; i < parse->cells.count; i++) {
        for (char *space = strchr(parse->cells.items[i], ' '); space; space = strchr(space, ' ')) {
            *space = '_';
        }
    }
    for (const char *const *name = parse->csv->columns; *name; name++) {
        int place;
        if (!find_column(parse, *name, &place, error)) {
            return false;
        }
        mst_array_push(places, place);
    }
    return true;
}

static bool read_body(parser *parse, const place_array *places, mst_error *error) {
    mst_csv *csv = parse->csv;
    int width = parse->cells.count;
    while (read_filled_row(parse, error)) {
        if (parse->cells.count == 0) {
            return true;
        }
        if (count_up_to_last_filled(&parse->cells) > width) {
            return mst_fail(error, "%s: line %d: %d values are more than the header's %d columns", csv->path,
                            parse->row_line, count_up_to_last_filled(&parse->cells), width);
        }
        mst_array_push(&csv->rows, (mst_csv_row){parse->row_line, csv->cells.count});
        for (int i = 0; i < places->count; i++) {
            int place = places->items[i];
            mst_array_push(&csv->cells, place < parse->cells.count ? parse->cells.items[place] : "");
        }
    }
    return false;
}

bool mst_csv_load(const char *path, const char *const *columns, mst_csv *csv, mst_error *error) {
    *csv = (mst_csv){.path = path, .columns = columns};
    csv->text = mst_file_read_text(path, MST_CSV_MAX_MEGABYTES * MST_MEGABYTE, error);
    if (!csv->text) {
        return false;
    }
    parser parse = {.csv = csv, .cursor = csv->text, .line = 1};
    csv->separator = find_separator(&parse);
    place_array places = {0};
    bool loaded = read_header(&parse, &places, error) && read_body(&parse, &places, error);
    mst_array_free(&places);
    mst_array_free(&parse.cells);
    if (!loaded) {
        mst_csv_free(csv);
    }
    return loaded;
}

void mst_csv_free(mst_csv *csv) {
    mst_free(csv->text);
    mst_array_free(&csv->rows);
    mst_array_free(&csv->cells);
    *csv = (mst_csv){0};
}

static const char *cell_at(const mst_csv *csv, int row, int column) {
    return csv->cells.items[csv->rows.items[row].first_cell + column];
}

bool mst_csv_is_empty(const mst_csv *csv, int row, int column) {
    return !cell_at(csv, row, column)[0];
}

// In a file that commas separate, "1,500" is as likely to be fifteen hundred as one and a half, so it is refused.
static bool to_number(const char *cell, char separator, double *number) {
    const char *comma = strchr(cell, ',');
    if (!comma || strlen(cell) > LONGEST_NUMBER) {
        return mst_text_to_number(cell, number);
    }
    char copy[LONGEST_NUMBER + 1];
    memcpy(copy, cell, strlen(cell) + 1);
    copy[comma - cell] = '.';
    bool ambiguous = separator == ',' && strlen(comma + 1) == DIGITS_IN_A_THOUSAND && cell[0] != '0';
    return !ambiguous && mst_text_to_number(copy, number);
}

bool mst_csv_get_float(const mst_csv *csv, int row, int column, float low, float high, float *result,
                       mst_error *error) {
    const char *cell = cell_at(csv, row, column);
    const char *name = csv->columns[column];
    int line = csv->rows.items[row].line;
    double number;
    if (!cell[0]) {
        return mst_fail(error, "%s: line %d: %s is empty; it needs a number", csv->path, line, name);
    }
    if (!to_number(cell, csv->separator, &number)) {
        return mst_fail(error, "%s: line %d: %s is \"%s\", which is not a plain number such as 12.5", csv->path, line,
                        name, cell);
    }
    if (fabs(number) > FLT_MAX || (float)number < low || (float)number > high) {
        return mst_fail(error, "%s: line %d: %s is %s; it must be from %s to %s", csv->path, line, name, cell,
                        mst_decimal_of(low).text, mst_decimal_of(high).text);
    }
    *result = (float)number;
    return true;
}
