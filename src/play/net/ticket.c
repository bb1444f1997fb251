#include "play/net/ticket.h"

#include "core/base/file.h"
#include "core/base/json.h"
#include "core/base/os.h"
#include "core/base/user_folders.h"

#include <string.h>

enum { FORMAT = 1, PLACE_COUNT = 32 };

static bool member_is(const json_t *document, const char *key, const char *wanted) {
    const char *text = json_string_value(json_object_get(document, key));
    return text && strcmp(text, wanted) == 0;
}

static bool read_token(const char *path, const char *address, const char *name, mst_secret *token) {
    mst_error ignored; // a damaged ticket is as good as none
    json_t *document = mst_json_load(path, &ignored);
    const char *text = json_string_value(json_object_get(document, "token"));
    bool is_ours = text && member_is(document, "address", address) && member_is(document, "name", name) &&
                   mst_secret_from_text(text, token);
    json_decref(document);
    return is_ours;
}

static mst_path ticket_path(const char *folder, int place) {
    return mst_path_format("%s/%d.json", folder, place);
}

// The ticket itself is replaced when it is written, so the lock is on a file beside it.
static bool take_place(mst_ticket *ticket, const char *folder, int place) {
    ticket->lock = mst_os_lock(mst_path_format("%s/%d.lock", folder, place).text);
    ticket->path = ticket_path(folder, place);
    return ticket->lock != NULL;
}

bool mst_ticket_claim(mst_ticket *ticket, const char *address, const char *name, mst_error *error) {
    *ticket = (mst_ticket){0};
    mst_path rejoin;
    if (!mst_user_folder_path(MST_USER_DATA, &rejoin, error)) {
        return false;
    }
    rejoin = mst_path_join(rejoin.text, "rejoin");
    const char *folder = rejoin.text;
    if (!mst_folder_create(folder, error)) {
        return false;
    }
    int64_t written[PLACE_COUNT]; // zero where there is no ticket
    bool is_ours[PLACE_COUNT];
    for (int place = 0; place < PLACE_COUNT; place++) {
        mst_path path = ticket_path(folder, place);
        written[place] = mst_os_file_status(path.text).modified;
        is_ours[place] = written[place] != 0 && read_token(path.text, address, name, &ticket->token);
    }

    // Our own come first, newest first; then the others, oldest first.
    bool is_tried[PLACE_COUNT] = {0};
    for (int attempt = 0; attempt < PLACE_COUNT; attempt++) {
        int best = -1;
        int64_t best_rank = INT64_MIN;
        for (int place = 0; place < PLACE_COUNT; place++) {
            int64_t rank = is_ours[place] ? written[place] : -written[place];
            if (!is_tried[place] && (best < 0 || rank > best_rank)) {
                best = place;
                best_rank = rank;
            }
        }
        is_tried[best] = true;
        if (take_place(ticket, folder, best)) {
            ticket->has_token = read_token(ticket->path.text, address, name, &ticket->token);
            return true;
        }
    }
    return mst_fail(error, "%s: cannot keep a token there", folder);
}

bool mst_ticket_store(mst_ticket *ticket, const char *address, const char *name, mst_error *error) {
    if (!ticket->lock) {
        return true;
    }
    json_t *document = json_pack("{si ss ss ss}", "format", FORMAT, "address", address, "name", name, "token",
                                 mst_secret_to_text(&ticket->token).text);
    bool is_stored = mst_json_save(ticket->path.text, document, error);
    json_decref(document);
    return is_stored;
}

void mst_ticket_discard(mst_ticket *ticket) {
    if (ticket->lock && ticket->has_token) {
        mst_os_remove(ticket->path.text);
    }
    ticket->has_token = false;
}

void mst_ticket_release(mst_ticket *ticket) {
    if (ticket->lock) {
        fclose(ticket->lock);
    }
    *ticket = (mst_ticket){0};
}
