#include "core/base/text.h"

#include "core/base/maths.h"

#include <stdio.h>
#include <string.h>

enum { LONGEST_SUGGESTED_NAME = 63, LARGEST_EXPONENT = 400 };

static const char blanks[] = " \t";

// In UTF-8, the Latin-1 capitals are 0xc3 then 0x80 to 0x9e, but for the times sign, 0x97.
// Their small letters lie 0x20 above.
static uint8_t lower_case_at(const char *text, size_t index) {
    uint8_t byte = (uint8_t)text[index];
    bool accented = index > 0 && (uint8_t)text[index - 1] == 0xc3 && byte >= 0x80 && byte <= 0x9e && byte != 0x97;
    return accented || (byte >= 'A' && byte <= 'Z') ? byte + 0x20 : byte;
}

bool mst_text_equal_any_case(const char *a, const char *b) {
    size_t index = 0;
    while (a[index] && lower_case_at(a, index) == lower_case_at(b, index)) {
        index++;
    }
    return !a[index] && !b[index];
}

bool mst_text_contains_any_case(const char *text, const char *part) {
    for (size_t start = 0;; start++) {
        size_t index = 0;
        while (part[index] && lower_case_at(text, start + index) == lower_case_at(part, index)) {
            index++;
        }
        if (!part[index] || !text[start]) {
            return !part[index];
        }
    }
}

char *mst_text_trim(char *text) {
    text += strspn(text, blanks);
    size_t length = strlen(text);
    while (length > 0 && strchr(blanks, text[length - 1])) {
        length--;
    }
    text[length] = '\0';
    return text;
}

char *mst_text_split(char **cursor, char separator) {
    char *piece = *cursor;
    char *end = piece ? strchr(piece, separator) : NULL;
    if (end) {
        *end = '\0';
    }
    *cursor = end ? end + 1 : NULL;
    return piece;
}

char *mst_text_next_word(char **cursor) {
    char *word = *cursor + strspn(*cursor, blanks);
    char *end = word + strcspn(word, blanks);
    *cursor = *end ? end + 1 : end;
    *end = '\0';
    return *word ? word : NULL;
}

static bool is_digit(char character) {
    return character >= '0' && character <= '9';
}

static bool take_minus(const char **text) {
    bool negative = **text == '-';
    *text += negative || **text == '+';
    return negative;
}

bool mst_text_to_integer(const char *text, int64_t *integer) {
    bool negative = take_minus(&text);
    int64_t value = 0;
    do {
        if (!is_digit(*text) || __builtin_mul_overflow(value, 10, &value) ||
            __builtin_add_overflow(value, *text - '0', &value)) {
            return false;
        }
    } while (*++text);
    *integer = negative ? -value : value;
    return true;
}

bool mst_text_to_number(const char *text, double *number) {
    const double most_digits = 1e18; // later ones are below a double's precision
    bool negative = take_minus(&text);
    double digits = 0.0;
    int64_t exponent = 0;
    bool any_digit = false;
    bool after_point = false;
    for (; is_digit(*text) || (*text == '.' && !after_point); text++) {
        if (*text == '.') {
            after_point = true;
        } else if (digits < most_digits) {
            digits = digits * 10.0 + (*text - '0');
            exponent -= after_point;
            any_digit = true;
        } else {
            exponent += !after_point;
        }
    }
    int64_t written = 0;
    bool has_exponent = (*text == 'e' || *text == 'E') && mst_text_to_integer(text + 1, &written);
    if (!any_digit || (*text && !has_exponent) || written < -LARGEST_EXPONENT || written > LARGEST_EXPONENT) {
        return false;
    }
    exponent += written;
    double scale = 1.0;
    for (int64_t i = exponent < 0 ? -exponent : exponent; i > 0 && isfinite(scale); i--) {
        scale *= 10.0;
    }
    double value = exponent < 0 || digits == 0.0 ? digits / scale : digits * scale;
    if (!isfinite(value)) {
        return false;
    }
    *number = negative ? -value : value;
    return true;
}

// Insertions, deletions and replacements between two names, ignoring case.
static int edit_distance(const char *a, const char *b, int b_length) {
    int row[LONGEST_SUGGESTED_NAME + 1];
    for (int j = 0; j <= b_length; j++) {
        row[j] = j;
    }
    for (size_t i = 0; a[i]; i++) {
        int diagonal = row[0]++;
        for (int j = 1; j <= b_length; j++) {
            int replaced = diagonal + (lower_case_at(a, i) != lower_case_at(b, (size_t)j - 1));
            diagonal = row[j];
            row[j] = mst_min(replaced, mst_min(row[j], row[j - 1]) + 1);
        }
    }
    return row[b_length];
}

void mst_suggestion_offer(mst_suggestion *suggestion, const char *name) {
    size_t length = strlen(suggestion->typed);
    if (length > LONGEST_SUGGESTED_NAME) {
        return;
    }
    int distance = edit_distance(name, suggestion->typed, (int)length);
    bool plausible = distance <= mst_max(2, (int)length / 3) && distance < (int)length;
    if (plausible && (!suggestion->nearest || distance < suggestion->distance)) {
        suggestion->nearest = name;
        suggestion->distance = distance;
    }
}

mst_hint mst_suggestion_hint(const mst_suggestion *suggestion) {
    mst_hint hint = {0};
    if (suggestion->nearest) {
        snprintf(hint.text, sizeof hint.text, "; did you mean \"%s\"?", suggestion->nearest);
    }
    return hint;
}

int mst_text_find_choice(const char *const *choices, const char *name) {
    for (int i = 0; choices[i]; i++) {
        if (mst_text_equal_any_case(choices[i], name)) {
            return i;
        }
    }
    return -1;
}

mst_hint mst_text_list_choices(const char *const *choices) {
    mst_hint hint = {0};
    for (int i = 0; choices[i]; i++) {
        size_t used = strlen(hint.text);
        const char *joint = choices[i + 1] ? ", " : " or ";
        snprintf(hint.text + used, sizeof hint.text - used, "%s%s", i == 0 ? "" : joint, choices[i]);
    }
    return hint;
}
