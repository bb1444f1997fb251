#include "play/store/shelf.h"

#include "core/base/os.h"
#include "core/base/user_folders.h"
#include "play/store/replay.h"

#include <stdlib.h>
#include <string.h>
#include <time.h>

enum { LONGEST_NAME = 200, HEADING_ROOM = 40000, MOST_LISTED = 2000 };

static const char *const extensions[] = {[MST_STORE_SAVE] = ".save", [MST_STORE_REPLAY] = ".replay"};
static const char passing_prefix[] = "match-";
static const char passing_stamp[] = "0000-00-00-000000";

mst_path mst_shelf_plain_name(const char *text) {
    mst_path name;
    mst_setup_copy_text(name.text, LONGEST_NAME, text[0] ? text : "unnamed");
    for (char *letter = name.text; *letter; letter++) {
        if (strchr("/\\:*?\"<>|", *letter) || (letter == name.text && *letter == '.')) {
            *letter = '_';
        }
    }
    return name;
}

bool mst_shelf_folder(const mst_game *game, mst_store_kind kind, mst_path *folder, mst_error *error) {
    mst_path data;
    if (!mst_user_folder_path(MST_USER_DATA, &data, error)) {
        return false;
    }
    *folder = mst_path_format("%s/%s/%s", data.text, kind == MST_STORE_SAVE ? "saves" : "replays",
                              mst_shelf_plain_name(game->name).text);
    return mst_folder_create(folder->text, error);
}

mst_path mst_shelf_next_autosave(const char *folder) {
    mst_path oldest;
    int64_t oldest_time = INT64_MAX;
    for (int i = 1; i <= MST_KEPT_AUTOSAVES; i++) {
        mst_path path = mst_path_format("%s/Autosave %d.save", folder, i);
        int64_t modified = mst_os_file_status(path.text).modified;
        if (i == 1 || modified < oldest_time) {
            oldest = path;
            oldest_time = modified;
        }
    }
    return oldest;
}

static int compare_newest_first(const void *first, const void *second) {
    const mst_shelf_item *a = first;
    const mst_shelf_item *b = second;
    return a->modified != b->modified ? (a->modified < b->modified) - (a->modified > b->modified)
                                      : strcmp(b->file_name, a->file_name);
}

static mst_shelf_items list_files(const char *folder, mst_store_kind kind) {
    mst_shelf_items items = {0};
    mst_names names = {0};
    mst_error ignored; // nothing has been stored yet
    mst_folder_list(folder, &names, &ignored);
    for (int i = 0; i < names.count; i++) {
        mst_file_status status = mst_os_file_status(mst_path_join(folder, names.items[i]).text);
        if (status.kind == MST_FILE_REGULAR && mst_path_has_extension(names.items[i], extensions[kind])) {
            mst_shelf_item item = {.modified = status.modified, .size = status.size};
            snprintf(item.file_name, sizeof item.file_name, "%s", names.items[i]);
            mst_array_push(&items, item);
        }
    }
    mst_names_free(&names);
    if (items.count > 1) {
        qsort(items.items, (size_t)items.count, sizeof *items.items, compare_newest_first);
    }
    return items;
}

// A file that the user has put there may have a name that Muster would not give.
mst_path mst_shelf_path(const char *folder, mst_store_kind kind, const char *name) {
    mst_path path = mst_path_format("%s/%s%s", folder, mst_shelf_plain_name(name).text, extensions[kind]);
    mst_shelf_items items = list_files(folder, kind);
    for (int i = 0; i < items.count; i++) {
        const char *file_name = items.items[i].file_name;
        if (strlen(file_name) == strlen(name) + strlen(extensions[kind]) &&
            strncmp(file_name, name, strlen(name)) == 0) {
            path = mst_path_join(folder, file_name);
        }
    }
    mst_array_free(&items);
    return path;
}

bool mst_shelf_is_passing_replay(const char *file_name) {
    if (strncmp(file_name, passing_prefix, strlen(passing_prefix)) != 0) {
        return false;
    }
    const char *stamp = file_name + strlen(passing_prefix);
    size_t length = strspn(stamp, "0123456789-");
    return length >= strlen(passing_stamp) && strcmp(stamp + length, extensions[MST_STORE_REPLAY]) == 0;
}

static void prune_replays(const char *folder) {
    mst_shelf_items items = list_files(folder, MST_STORE_REPLAY);
    int count = 1; // the one that is about to begin
    uint64_t size = 0;
    for (int i = 0; i < items.count; i++) {
        if (mst_shelf_is_passing_replay(items.items[i].file_name)) {
            size += items.items[i].size;
            if (++count > MST_KEPT_REPLAYS || size > MST_KEPT_REPLAY_MEGABYTES * MST_MEGABYTE) {
                mst_os_remove(mst_path_join(folder, items.items[i].file_name).text);
            }
        }
    }
    mst_array_free(&items);
}

// The process's id keeps apart two players on one machine who begin in the same second.
mst_path mst_shelf_next_replay(const char *folder) {
    prune_replays(folder);
    char stamp[32];
    mst_os_format_time((int64_t)time(NULL), "%Y-%m-%d-%H%M%S", stamp, sizeof stamp);
    for (int number = mst_os_process_id();; number++) {
        mst_path path = mst_path_format("%s/%s%s-%d.replay", folder, passing_prefix, stamp, number);
        if (mst_os_file_status(path.text).kind == MST_FILE_MISSING) {
            return path;
        }
    }
}

// A finished file ends with an empty chunk, which has its last tick.
static bool read_last_tick(FILE *stream, int *tick) {
    mst_bytes end = {0};
    mst_chunk_write(&end, MST_CHUNK_END, 0, &(mst_bytes){0});
    mst_reader reader = mst_reader_of(&end);
    mst_chunk chunk = {0};
    bool is_finished = fseek(stream, -(long)end.size, SEEK_END) == 0 &&
                       fread(end.data, 1, end.size, stream) == end.size && mst_chunk_read(&reader, &chunk) &&
                       chunk.kind == MST_CHUNK_END;
    *tick = chunk.tick;
    mst_bytes_free(&end);
    return is_finished;
}

static bool describe(const char *path, mst_store_kind kind, mst_shelf_item *item, mst_error *error) {
    FILE *stream = mst_os_open(path, "rb");
    if (!stream) {
        return mst_fail(error, "cannot be read");
    }
    mst_bytes start = {0};
    start.size = fread(mst_bytes_extend(&start, HEADING_ROOM), 1, HEADING_ROOM, stream);
    mst_reader reader = mst_reader_of(&start);
    bool is_read = mst_heading_read(&reader, kind, &item->heading, error);
    bool is_finished = read_last_tick(stream, &item->last_tick);
    fclose(stream);
    mst_bytes_free(&start);
    if (!is_read || is_finished) {
        return is_read;
    }
    mst_replay replay = {0};
    is_read = kind == MST_STORE_REPLAY && mst_replay_read(&replay, path, error);
    item->last_tick = replay.last_tick;
    mst_replay_free(&replay);
    return is_read || mst_fail(error, "is cut short");
}

mst_shelf_items mst_shelf_list(const char *folder, mst_store_kind kind) {
    mst_shelf_items items = list_files(folder, kind);
    items.count = mst_min(items.count, MOST_LISTED);
    for (int i = 0; i < items.count; i++) {
        mst_shelf_item *item = &items.items[i];
        mst_error error;
        item->is_readable = describe(mst_path_join(folder, item->file_name).text, kind, item, &error);
        if (!item->is_readable) {
            mst_setup_copy_text(item->fault, sizeof item->fault, error.message);
        }
    }
    return items;
}
