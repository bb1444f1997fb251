#include "play/runner/session_state.h"

#include "world/scene/order_bytes.h"

static mst_session *create(const mst_session_def *def) {
    mst_session *session = MST_NEW(mst_session);
    session->log = def->match.log;
    session->scribe = mst_scribe_create();
    pthread_mutex_init(&session->mutex, NULL);
    return session;
}

static mst_session *kept_if(bool succeeded, mst_session *session) {
    if (!succeeded) {
        mst_session_destroy(session);
        return NULL;
    }
    return session;
}

mst_session *mst_session_load(const mst_session_def *def, mst_error *error) {
    mst_session *session = create(def);
    session->owns_match = true;
    const char *path = def->replay ? def->replay : def->save;
    if (!path) {
        session->match = mst_match_load(&def->match, error);
    } else if (def->replay ? mst_replay_read(&session->playback.replay, path, error)
                           : mst_save_read(&session->loaded, path, error)) {
        const mst_heading *heading = def->replay ? &session->playback.replay.heading : &session->loaded.heading;
        session->match = mst_heading_load_match(heading, &def->match, error);
        if (!session->match) {
            mst_error_prefix(error, "%s", path);
        }
    }
    return kept_if(session->match != NULL, session);
}

// A level that the game has since lost is no reason to refuse a save.
static bool seat_bots(mst_session *session, bool is_saved, mst_error *error) {
    const mst_setup *setup = mst_match_setup(session->match);
    bool has_bot = mst_bot_levels_of(mst_match_game(session->match)).count > 0;
    for (int i = 0; has_bot && i < setup->seat_count; i++) {
        const mst_seat *seat = &setup->seats[i];
        if (seat->kind != MST_SEAT_BOT || session->bots[seat->player] ||
            mst_session_set_bot(session, seat->player, seat->level, error)) {
            continue;
        }
        if (!is_saved || !mst_session_set_bot(session, seat->player, "", error)) {
            return false;
        }
    }
    return true;
}

static bool begin(mst_session *session, const mst_session_def *def, bool is_saved, mst_error *error) {
    if (!def->no_bots && !seat_bots(session, is_saved, error)) {
        return false;
    }
    if (def->autosave) {
        mst_session_set_autosave(session, def->autosave, def->autosave_ticks);
    }
    return !def->record || mst_session_record(session, def->record, 0, error);
}

bool mst_session_prepare(mst_session *session, const mst_session_def *def, mst_error *error) {
    if (!mst_match_prepare(session->match, &def->match, error)) {
        return false;
    }
    session->heading = mst_heading_of(session->match);
    bool is_restored = def->replay ? mst_playback_begin(session, error)
                                   : !def->save || mst_session_resume(session, &session->loaded, error);
    mst_save_free(&session->loaded);
    if (!is_restored) {
        mst_error_prefix(error, "%s", def->replay ? def->replay : def->save);
        return false;
    }
    return def->replay || begin(session, def, def->save != NULL, error);
}

mst_session *mst_session_open(const mst_session_def *def, mst_error *error) {
    mst_session *session = mst_session_load(def, error);
    return kept_if(session && mst_session_prepare(session, def, error), session);
}

mst_session *mst_session_create(mst_match *match, const mst_session_def *def, mst_error *error) {
    mst_session *session = create(def);
    session->match = match;
    session->heading = mst_heading_of(match);
    return kept_if(begin(session, def, false, error), session);
}

void mst_session_destroy(mst_session *session) {
    if (!session) {
        return;
    }
    mst_error logged;
    mst_session_finish(session, &logged);
    mst_scribe_destroy(session->scribe);
    for (int player = 0; player <= MST_MAX_PLAYERS; player++) {
        mst_session_set_bot(session, player, NULL, &logged);
    }
    mst_replay_free(&session->playback.replay);
    mst_save_free(&session->loaded);
    mst_orders_free_all(&session->local);
    mst_match_destroy(session->owns_match ? session->match : NULL);
    json_decref(session->notes);
    pthread_mutex_destroy(&session->mutex);
    mst_free(session);
}

mst_match *mst_session_match(const mst_session *session) {
    return session->match;
}

int mst_session_tick(const mst_session *session) {
    return mst_match_sim(session->match)->tick;
}

int mst_session_player(const mst_session *session) {
    return session->heading.player;
}

void mst_session_set_player(mst_session *session, int player) {
    session->heading.player = mst_clamp(player, MST_NEUTRAL, MST_MAX_PLAYERS);
}

void mst_session_set_source(mst_session *session, const mst_source *source) {
    session->source = source ? *source : (mst_source){0};
}

bool mst_session_is_local(const mst_session *session) {
    return !session->source.poll;
}

bool mst_session_set_bot(mst_session *session, int player, const char *level, mst_error *error) {
    if (player < 0 || player > MST_MAX_PLAYERS) {
        return mst_fail(error, "there is no player %d", player);
    }
    mst_setup *setup = &session->heading.setup;
    mst_bot *bot = level ? mst_bot_create(&(mst_bot_def){session->match, player, level, setup->seed}, error) : NULL;
    if (level && !bot) {
        return false;
    }
    mst_seat *seat = (mst_seat *)mst_setup_seat(setup, player);
    if (seat && seat->kind != MST_SEAT_CLOSED && (bot || session->bots[player])) {
        seat->kind = bot ? MST_SEAT_BOT : MST_SEAT_HUMAN;
        mst_setup_copy_text(seat->level, sizeof seat->level, bot ? mst_bot_level(bot) : "");
    }
    if (session->bots[player]) {
        mst_bot_destroy(session->bots[player]);
    }
    session->bots[player] = bot;
    return true;
}

mst_bot *mst_session_bot(const mst_session *session, int player) {
    return player >= 0 && player <= MST_MAX_PLAYERS ? session->bots[player] : NULL;
}

void mst_session_submit(mst_session *session, const mst_order *order) {
    if (mst_order_is_sound(order)) {
        mst_array_push(&session->local, mst_order_copy(order));
    }
}

mst_pace mst_session_poll(mst_session *session) {
    mst_pace pace = MST_PACE_NORMAL;
    if (session->source.poll) {
        pace = session->source.poll(session->source.context, session, &session->local);
        mst_orders_free_all(&session->local);
    }
    return mst_match_sim(session->match)->halted ? MST_PACE_ENDED : pace;
}

static void let_bots_think(mst_session *session) {
    mst_order_array orders = {0};
    for (int player = 0; player <= MST_MAX_PLAYERS; player++) {
        if (session->bots[player]) {
            mst_bot_think(session->bots[player], &orders);
        }
    }
    for (int i = 0; i < orders.count; i++) {
        mst_session_submit(session, &orders.items[i]);
    }
    mst_orders_free_all(&orders);
}

void mst_session_step(mst_session *session) {
    if (mst_match_sim(session->match)->halted) {
        return;
    }
    if (session->recorder) {
        mst_recorder_catch_up(session->recorder);
    }
    let_bots_think(session);
    mst_order_array orders = {0};
    if (mst_session_is_local(session)) {
        orders = session->local;
        session->local = (mst_order_array){0};
    }
    if (session->source.take) {
        session->source.take(session->source.context, session, &orders);
    }
    mst_match_step(session->match, orders.items, orders.count);
    if (session->recorder) {
        mst_recorder_add_tick(session->recorder, &orders);
    }
    mst_orders_free_all(&orders);
    if (session->source.stepped) {
        session->source.stepped(session->source.context, session);
    }
    mst_session_autosave(session);
}

bool mst_session_restore(mst_session *session, const mst_bytes *snapshot, mst_error *error) {
    if (!mst_match_restore(session->match, snapshot, error)) {
        return false;
    }
    session->jumps++;
    mst_session_note_change(session);
    return true;
}

void mst_session_note_change(mst_session *session) {
    if (session->recorder) {
        mst_recorder_note_change(session->recorder);
    }
}

int mst_session_jumps(const mst_session *session) {
    return session->jumps;
}

bool mst_session_record(mst_session *session, const char *path, size_t size_limit, mst_error *error) {
    if (session->recorder) {
        return mst_fail(error, "%s: the match is being recorded already", path);
    }
    session->heading.tick = mst_session_tick(session);
    session->recorder = mst_recorder_create(
        &(mst_recorder_def){session->match, session->scribe, path, &session->heading, size_limit, session->log}, error);
    return session->recorder != NULL;
}

bool mst_session_is_recorded(const mst_session *session) {
    return session->recorder != NULL;
}

bool mst_session_finish(mst_session *session, mst_error *error) {
    bool is_recorded = !session->recorder || mst_recorder_finish(session->recorder, error);
    session->recorder = NULL;
    mst_scribe_wait(session->scribe);
    return is_recorded && (!session->has_failed_to_save || mst_fail(error, "%s", session->save_error.message));
}
