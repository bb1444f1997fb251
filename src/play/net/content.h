// What two peers must have alike: a hash for each file of a game and its map that the simulation reads. Art, sound,
// the interface and bots are left out, as are line endings and, in JSON, layout, comments and cosmetic fields.
#pragma once

#include "world/match/match.h"

enum { MST_CONTENT_MOST_FILES = 4096, MST_CONTENT_NAME_CAPACITY = 160 };

typedef struct mst_content_file {
    char name[MST_CONTENT_NAME_CAPACITY]; // only ever compared and shown, never opened
    uint64_t hash;
} mst_content_file;

typedef MST_ARRAY(mst_content_file) mst_content;

// Of the def's game, map and extension. It decodes no terrain, so it is quick. Free `content` even on failure.
bool mst_content_measure(const mst_match_def *def, mst_content *content, mst_error *error);

// False, naming the files, unless the two are alike.
bool mst_content_compare(const mst_content *own, const mst_content *hosts, mst_error *error);

void mst_content_write(const mst_content *content, mst_bytes *bytes);
void mst_content_read(mst_reader *reader, mst_content *content);
