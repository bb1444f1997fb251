// Finds every problem in the files that a match reads, by loading each map and playing it for a little while.
#pragma once

#include "world/match/match.h"

enum { MST_CHECK_MOST_VOCABULARIES = 8 };

// What a client adds to the check. All of the functions are needed.
typedef struct mst_check_extras {
    // Reads the rest of the game's files, and returns what the others are given.
    void *(*open)(const mst_game *game, mst_problems *problems);
    void (*check_level)(const mst_game *game, const mst_level *level, mst_problems *problems);

    // Of the names that only the client knows. Returns how many.
    int (*list_vocabularies)(void *self, mst_vocabulary vocabularies[MST_CHECK_MOST_VOCABULARIES]);
    void (*close)(void *self);
} mst_check_extras;

// Each problem is listed once, as text that names the file, the place and the cause. `log` hears of what had to be
// left unchecked. `extras` may be NULL. Free the list with mst_names_free.
mst_names mst_check_match_files(const char *game, const mst_check_extras *extras, mst_log log);
