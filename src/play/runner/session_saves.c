// Saving a session, and going on from a save.
#include "play/runner/session_state.h"

#include "play/store/shelf.h"
#include "world/scene/order_bytes.h"

enum { MOST_NOTES = 64, MOST_WAITING_ORDERS = 100000, USUAL_AUTOSAVE_TICKS = 5 * 60 * MST_TICKS_PER_SECOND };

typedef struct save_job {
    mst_session *session;
    mst_save save;
    mst_path path; // an autosave's folder
    bool is_autosave;
} save_job;

static void write_save(void *context) {
    save_job *job = context;
    mst_session *session = job->session;
    mst_path path = job->is_autosave ? mst_shelf_next_autosave(job->path.text) : job->path;
    mst_error error = {0};
    bool failed = !mst_save_write(&job->save, path.text, &error);
    if (failed && job->is_autosave) {
        mst_log_warning(session->log, "%s", error.message);
    }
    pthread_mutex_lock(&session->mutex);
    session->saves =
        (mst_save_status){session->saves.pending - 1, session->saves.finished + 1, job->is_autosave, failed, error};
    if (failed) {
        session->has_failed_to_save = true;
        session->save_error = error;
    }
    pthread_mutex_unlock(&session->mutex);
    mst_scribe_hand_back(session->scribe, &job->save.snapshot);
    mst_save_free(&job->save);
    mst_free(job);
}

// Each is its player, its level and a section with its memory.
static void write_bots(const mst_session *session, mst_bytes *bytes) {
    for (int player = 0; player <= MST_MAX_PLAYERS; player++) {
        if (session->bots[player]) {
            mst_write_u8(bytes, (uint8_t)player);
            mst_write_text(bytes, mst_bot_level(session->bots[player]));
            size_t section = mst_section_begin(bytes);
            mst_bot_save(session->bots[player], bytes);
            mst_section_end(bytes, section);
        }
    }
}

bool mst_session_set_note(mst_session *session, const char *key, json_t *value) {
    bool is_set = !value || json_dumpb(value, NULL, 0, JSON_COMPACT | JSON_ENCODE_ANY) <= MST_MEGABYTE;
    pthread_mutex_lock(&session->mutex);
    session->notes = session->notes ? session->notes : json_object();
    if (!value) {
        json_object_del(session->notes, key);
    } else {
        is_set = is_set && (json_object_size(session->notes) < MOST_NOTES || json_object_get(session->notes, key)) &&
                 json_object_set(session->notes, key, value) == 0;
        json_decref(value);
    }
    pthread_mutex_unlock(&session->mutex);
    return is_set;
}

json_t *mst_session_copy_note(mst_session *session, const char *key) {
    pthread_mutex_lock(&session->mutex);
    json_t *copy = json_deep_copy(json_object_get(session->notes, key));
    pthread_mutex_unlock(&session->mutex);
    return copy;
}

// Notes that cannot be read are no reason to refuse the match.
static void read_notes(mst_session *session, const mst_bytes *text) {
    bool is_plausible = text->size > 0 && text->size <= (MOST_NOTES + 1) * MST_MEGABYTE;
    json_t *notes = is_plausible ? json_loadb((const char *)text->data, text->size, 0, NULL) : NULL;
    pthread_mutex_lock(&session->mutex);
    json_decref(session->notes);
    session->notes = json_is_object(notes) ? json_incref(notes) : NULL;
    json_decref(notes);
    pthread_mutex_unlock(&session->mutex);
}

static void post_save(mst_session *session, const char *path, const char *title, bool is_autosave) {
    save_job *job = MST_NEW(save_job);
    job->session = session;
    job->path = mst_path_format("%s", path);
    job->is_autosave = is_autosave;
    mst_save *save = &job->save;
    save->heading = session->heading;
    save->heading.tick = mst_session_tick(session);
    mst_setup_copy_text(save->heading.title, sizeof save->heading.title, title ? title : "");
    save->snapshot = mst_scribe_lend(session->scribe);
    mst_match_snapshot(session->match, &save->snapshot);
    write_bots(session, &save->bots);
    mst_orders_write(session->local.items, mst_min(session->local.count, MOST_WAITING_ORDERS), &save->orders);

    pthread_mutex_lock(&session->mutex);
    if (json_object_size(session->notes) > 0) {
        mst_json_write(session->notes, &save->notes);
    }
    session->saves.pending++;
    pthread_mutex_unlock(&session->mutex);
    mst_scribe_post(session->scribe, write_save, job);
}

void mst_session_save(mst_session *session, const char *path, const char *title) {
    post_save(session, path, title, false);
}

void mst_session_set_autosave(mst_session *session, const char *folder, int ticks) {
    session->autosave_folder = mst_path_format("%s", folder);
    session->autosave_ticks = ticks > 0 ? ticks : USUAL_AUTOSAVE_TICKS;
}

// One tick after a recording's snapshot, so that no tick makes two. A match that is over is not worth an old one's
// place.
void mst_session_autosave(mst_session *session) {
    const mst_sim *sim = mst_match_sim(session->match);
    if (session->autosave_ticks > 0 && sim->tick > 1 && (sim->tick - 1) % session->autosave_ticks == 0 &&
        !sim->winner && !sim->halted) {
        post_save(session, session->autosave_folder.text, NULL, true);
    }
}

mst_save_status mst_session_save_status(const mst_session *session) {
    pthread_mutex_t *mutex = (pthread_mutex_t *)&session->mutex;
    pthread_mutex_lock(mutex);
    mst_save_status status = session->saves;
    pthread_mutex_unlock(mutex);
    return status;
}

// A bot that cannot be had as it was plays on without its memory.
static void read_bots(mst_session *session, const mst_bytes *bytes) {
    mst_reader reader = mst_reader_of(bytes);
    for (int previous = MST_NEUTRAL; reader.position < reader.size;) {
        int player = mst_read_u8(&reader);
        const char *level = mst_read_text(&reader);
        mst_reader section = mst_section_read(&reader);
        if (reader.failed || player <= previous) {
            return;
        }
        previous = player;
        mst_bytes memory = {(uint8_t *)section.data, section.size, 0};
        mst_error error;
        if (!mst_session_set_bot(session, player, level, &error) ||
            !mst_bot_restore(session->bots[player], &memory, &error)) {
            mst_log_warning(session->log, "player %d's bot starts afresh: %s", player, error.message);
        }
    }
}

bool mst_session_resume(mst_session *session, const mst_save *save, mst_error *error) {
    mst_reader reader = mst_reader_of(&save->orders);
    mst_order_array orders = {0};
    bool is_restored =
        (mst_orders_read(&reader, MOST_WAITING_ORDERS, &orders) || mst_fail(error, "its waiting orders are damaged")) &&
        mst_session_restore(session, &save->snapshot, error);
    if (!is_restored) {
        mst_orders_free_all(&orders);
        return false;
    }
    mst_orders_free_all(&session->local);
    session->local = orders;
    session->heading.player = save->heading.player;
    read_bots(session, &save->bots);
    read_notes(session, &save->notes);
    return true;
}
