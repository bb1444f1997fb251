// A replay as a session's source. At each stored snapshot it checks that the match is as it was when recorded, and
// if not, says so and resets it.
#include "play/runner/session_state.h"

#include <string.h>

// Nearer than this to where it is, a seek plays on rather than restore.
enum { SHORT_SEEK_TICKS = 20 };

static bool unpack(const mst_replay_snapshot *stored, mst_bytes *snapshot, mst_error *error) {
    return mst_chunk_unpack(&stored->chunk, MST_STORE_MAX_MEGABYTES * MST_MEGABYTE, snapshot) ||
           mst_fail(error, "it is damaged");
}

// A snapshot that was not at the tick that it is listed at would send the replay round in circles.
static bool restore(mst_session *session, const mst_replay_snapshot *stored, const mst_bytes *snapshot,
                    mst_error *error) {
    return mst_match_restore(session->match, snapshot, error) &&
           (mst_session_tick(session) == stored->chunk.tick || mst_fail(error, "it is of another tick"));
}

static bool go_to(mst_session *session, const mst_replay_snapshot *stored, mst_error *error) {
    mst_bytes snapshot = {0};
    bool is_restored = unpack(stored, &snapshot, error) && restore(session, stored, &snapshot, error);
    mst_bytes_free(&snapshot);
    session->jumps++;
    return is_restored;
}

static void get_stuck(mst_session *session, const mst_replay_snapshot *stored, const mst_error *error) {
    session->playback.is_stuck = true;
    mst_log_warning(session->log, "the replay stops here, since its snapshot of tick %d cannot be restored: %s",
                    stored->chunk.tick, error->message);
}

static bool is_same_state(const mst_match *match, const mst_bytes *snapshot) {
    mst_bytes own = {0};
    mst_match_snapshot(match, &own);
    bool is_same = own.size == snapshot->size && memcmp(own.data, snapshot->data, own.size) == 0;
    mst_bytes_free(&own);
    return is_same;
}

// The bytes may differ in looks alone, so the hashes have the last word.
static bool keep_to(mst_session *session, const mst_replay_snapshot *stored, mst_error *error) {
    mst_bytes snapshot = {0};
    bool is_kept = unpack(stored, &snapshot, error);
    if (is_kept && !is_same_state(session->match, &snapshot)) {
        uint64_t hash = mst_match_hash(session->match);
        is_kept = restore(session, stored, &snapshot, error);
        bool has_strayed = mst_match_hash(session->match) != hash;
        session->jumps += has_strayed;
        if (has_strayed && stored->chunk.kind == MST_CHUNK_SNAPSHOT && !session->playback.differs) {
            session->playback.differs = true;
            mst_log_warning(session->log,
                            "by tick %d the replay differs from the match as it was played, so the game has changed "
                            "since; it is reset at each stored snapshot",
                            stored->chunk.tick);
        }
    }
    mst_bytes_free(&snapshot);
    return is_kept;
}

static mst_pace poll(void *context, mst_session *session, mst_order_array *local) {
    (void)local;
    const mst_playback *playback = context;
    int tick = mst_session_tick(session);
    if (playback->is_stuck || tick >= playback->replay.last_tick) {
        return MST_PACE_ENDED;
    }
    return tick < playback->sought_tick ? MST_PACE_HURRY : MST_PACE_NORMAL;
}

static void take(void *context, mst_session *session, mst_order_array *orders) {
    mst_replay_orders_at(&((const mst_playback *)context)->replay, mst_session_tick(session), orders);
}

static void stepped(void *context, mst_session *session) {
    const mst_playback *playback = context;
    const mst_replay_snapshot *stored = mst_replay_snapshot_by(&playback->replay, mst_session_tick(session));
    mst_error error;
    if (stored->reached_at == mst_session_tick(session) && !keep_to(session, stored, &error)) {
        get_stuck(session, stored, &error);
    }
}

bool mst_playback_begin(mst_session *session, mst_error *error) {
    mst_playback *playback = &session->playback;
    const mst_replay *replay = &playback->replay;
    if (!go_to(session, mst_replay_snapshot_by(replay, replay->snapshots.items[0].chunk.tick), error)) {
        return false;
    }
    mst_session_set_source(session, &(mst_source){playback, poll, take, stepped});
    playback->differs = replay->heading.simulation != MST_SIMULATION_VERSION;
    if (playback->differs) {
        mst_log_warning(session->log,
                        "this replay was recorded by Muster %s, whose simulation differs; it is reset at each stored "
                        "snapshot, and is only roughly right between them",
                        replay->heading.engine);
    }
    if (replay->is_cut) {
        mst_log_warning(session->log, "this replay was cut short; it plays up to tick %d", replay->last_tick);
    }
    return true;
}

bool mst_session_show(mst_session *session, mst_replay *replay, mst_error *error) {
    mst_replay_free(&session->playback.replay);
    session->playback = (mst_playback){.replay = *replay};
    *replay = (mst_replay){0};
    return mst_playback_begin(session, error);
}

mst_replay_status mst_session_replay_status(const mst_session *session) {
    const mst_playback *playback = &session->playback;
    const mst_replay *replay = &playback->replay;
    if (replay->snapshots.count == 0) {
        return (mst_replay_status){0};
    }
    int first_tick = mst_replay_snapshot_by(replay, replay->snapshots.items[0].chunk.tick)->chunk.tick;
    return (mst_replay_status){true, first_tick, replay->last_tick, replay->is_cut, playback->differs};
}

void mst_session_seek(mst_session *session, int tick) {
    mst_playback *playback = &session->playback;
    mst_replay_status status = mst_session_replay_status(session);
    if (!status.is_replay) {
        return;
    }
    playback->sought_tick = mst_clamp(tick, status.first_tick, status.last_tick);
    const mst_replay_snapshot *stored = mst_replay_snapshot_by(&playback->replay, playback->sought_tick);
    int now = mst_session_tick(session);
    bool can_play_on = now <= playback->sought_tick && stored->chunk.tick - now < SHORT_SEEK_TICKS &&
                       !playback->is_stuck && !mst_match_sim(session->match)->halted;
    mst_error error;
    playback->is_stuck = false;
    if (!can_play_on && !go_to(session, stored, &error)) {
        get_stuck(session, stored, &error);
    }
}
