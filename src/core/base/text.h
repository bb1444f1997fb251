// Text as people save and type it. Nothing here depends on the locale.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

// Turns UTF-8, UTF-16 or Windows-1252, with or without a byte order mark and with any line ending, into UTF-8
// with "\n". NULL if the data is not text. Free the result with mst_free.
char *mst_text_decode(const uint8_t *data, size_t size);

// The character at *cursor, which moves past it. A byte that is not UTF-8 gives U+FFFD.
uint32_t mst_text_next_character(const char **cursor);

// Ignores the case of ASCII and Latin-1 letters.
bool mst_text_equal_any_case(const char *a, const char *b);
bool mst_text_contains_any_case(const char *text, const char *part);

// Cuts spaces and tabs from both ends, in place.
char *mst_text_trim(char *text);

// Cuts the text at *cursor at the next `separator`, in place, and moves past it. NULL after the last piece.
char *mst_text_split(char **cursor, char separator);

// The same for words between runs of spaces and tabs.
char *mst_text_next_word(char **cursor);

// The whole text must be the number, in decimal. NaN and infinity are not numbers.
bool mst_text_to_number(const char *text, double *number);
bool mst_text_to_integer(const char *text, int64_t *integer);

// Finds what a misspelt name was meant to be: offer each valid name, then read `nearest`, which may stay NULL.
typedef struct mst_suggestion {
    const char *typed;
    const char *nearest;
    int distance;
} mst_suggestion;

void mst_suggestion_offer(mst_suggestion *suggestion, const char *name);

typedef struct mst_hint {
    char text[256];
} mst_hint;

// The end of a message: `; did you mean "speed"?`, or nothing.
mst_hint mst_suggestion_hint(const mst_suggestion *suggestion);

// The index of `name`, in any letter case, in a list that ends with NULL; or -1.
int mst_text_find_choice(const char *const *choices, const char *name);

// "low, medium or high".
mst_hint mst_text_list_choices(const char *const *choices);
