// A user's saves and replays of one game, in the user's data folder.
#pragma once

#include "play/store/heading.h"

enum { MST_KEPT_AUTOSAVES = 3, MST_KEPT_REPLAYS = 30, MST_KEPT_REPLAY_MEGABYTES = 256 };

// The text as a name that no common file system refuses or hides.
mst_path mst_shelf_plain_name(const char *text);

// Makes the folder too.
bool mst_shelf_folder(const mst_game *game, mst_store_kind kind, mst_path *folder, mst_error *error);

// The file for a name that a user or a script gave, which cannot lead out of the folder.
mst_path mst_shelf_path(const char *folder, mst_store_kind kind, const char *name);

// The oldest of the autosaves, or one that is not there yet.
mst_path mst_shelf_next_autosave(const char *folder);

// A new file, named for the date and time. Of the replays with such names, it first removes all but the newest
// MST_KEPT_REPLAYS, or fewer if those are over MST_KEPT_REPLAY_MEGABYTES. One that has been renamed is kept for good.
mst_path mst_shelf_next_replay(const char *folder);

// Whether that is a name that mst_shelf_next_replay gives, and so may remove.
bool mst_shelf_is_passing_replay(const char *file_name);

typedef struct mst_shelf_item {
    char file_name[256];
    int64_t modified; // nanoseconds since 1970
    uint64_t size;
    bool is_readable; // otherwise only `fault` is set
    char fault[160];
    mst_heading heading;
    int last_tick;
} mst_shelf_item;

typedef MST_ARRAY(mst_shelf_item) mst_shelf_items;

// Newest first. It reads only the two ends of each file, but all of a replay that was cut short.
mst_shelf_items mst_shelf_list(const char *folder, mst_store_kind kind);
