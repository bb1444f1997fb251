// A match with all that goes round it: its bots, its source of orders, its recording and its saves. A session has no
// clock; one thread at a time may use it. To run one with no window:
//
//     mst_session *session = mst_session_open(&(mst_session_def){.match = {.game = "skirmish"}}, &error);
//     while (mst_session_tick(session) < 6000 && mst_session_poll(session) != MST_PACE_ENDED) {
//         mst_session_step(session);
//     }
#pragma once

#include "play/bot/bot.h"
#include "play/runner/source.h"
#include "play/store/replay.h"
#include "play/store/save.h"

// What it points to is copied, or used only until the session is prepared.
typedef struct mst_session_def {
    mst_match_def match; // with `save` or `replay`, the set-up is that file's, and `map` says where an outside map is
    const char *save;    // a file to go on from
    const char *replay;  // a file to show; it runs no bots and takes no orders

    const char *record;   // a replay file to write; may be NULL
    const char *autosave; // a folder; may be NULL
    int autosave_ticks;   // zero is every five minutes
    bool no_bots;         // the set-up's bots are another peer's to run
} mst_session_def;

mst_session *mst_session_open(const mst_session_def *def, mst_error *error);

// Opening in two steps, as a match does; meanwhile, other threads may read its game, level and set-up.
mst_session *mst_session_load(const mst_session_def *def, mst_error *error);
bool mst_session_prepare(mst_session *session, const mst_session_def *def, mst_error *error);

// Around a prepared match, which it borrows. Of def->match it uses only the log, and it ignores `save` and `replay`.
mst_session *mst_session_create(mst_match *match, const mst_session_def *def, mst_error *error);

// Finishes the recording, and waits for any save. A recording's or an autosave's failure goes to the log.
void mst_session_destroy(mst_session *session);

mst_match *mst_session_match(const mst_session *session);
int mst_session_tick(const mst_session *session);

// Whom the person here plays. It is only noted in saves and replays, and is the save's after loading one.
int mst_session_player(const mst_session *session);
void mst_session_set_player(mst_session *session, int player);

// Running.

// Copies the source. NULL goes back to local play.
void mst_session_set_source(mst_session *session, const mst_source *source);
bool mst_session_is_local(const mst_session *session);

// From now on this machine runs a bot for the player, at `level` ("" for the usual one), or none if that is NULL.
bool mst_session_set_bot(mst_session *session, int player, const char *level, mst_error *error);

// NULL if this machine runs none for the player.
mst_bot *mst_session_bot(const mst_session *session, int player);

// Copies an order from this machine. One that is not sound is dropped.
void mst_session_submit(mst_session *session, const mst_order *order);

// Hands what was submitted to the source, and says whether the next tick may run.
mst_pace mst_session_poll(mst_session *session);

// Lets the bots think and submit their orders, then runs a tick and records it. The last poll must have allowed it.
void mst_session_step(mst_session *session);

// Replaces the match's state with a snapshot, which is not trusted. If it is refused, all is as it was.
bool mst_session_restore(mst_session *session, const mst_bytes *snapshot, mst_error *error);

// Call it after changing the match by anything but orders, so that the recording follows.
void mst_session_note_change(mst_session *session);

// How often the match has gone to another state by a restore or a seek.
int mst_session_jumps(const mst_session *session);

// Saving.

// An interface's notes, such as where its camera is, go into each save and are no part of the match. Any thread may
// call these. Setting takes over `value`, and NULL removes the note; it fails past 64 notes, or 1 MB for one.
bool mst_session_set_note(mst_session *session, const char *key, json_t *value);
json_t *mst_session_copy_note(mst_session *session, const char *key); // NULL if there is none

// Copies the state, and leaves another thread to compress and write it. `title` may be NULL.
void mst_session_save(mst_session *session, const char *path, const char *title);

// From now on, as mst_session_def.autosave does.
void mst_session_set_autosave(mst_session *session, const char *folder, int ticks);

// Goes on from a save of the same game and map, with its bots. If it is refused, all is as it was.
bool mst_session_resume(mst_session *session, const mst_save *save, mst_error *error);

typedef struct mst_save_status {
    int pending;
    int finished;     // saves, autosaves included, whether they failed or not
    bool is_autosave; // of the last that finished
    bool failed;
    mst_error error;
} mst_save_status;

// Any thread may ask.
mst_save_status mst_session_save_status(const mst_session *session);

// Waits for the saves, and ends the recording. False if any of them failed.
bool mst_session_finish(mst_session *session, mst_error *error);

// Replays.

// From now on, as mst_session_def.record does. A `size_limit` of zero is the usual one.
bool mst_session_record(mst_session *session, const char *path, size_t size_limit, mst_error *error);
bool mst_session_is_recorded(const mst_session *session);

// Takes over a replay of the same game and map, even if it fails, and makes it the source.
bool mst_session_show(mst_session *session, mst_replay *replay, mst_error *error);

typedef struct mst_replay_status {
    bool is_replay;
    int first_tick, last_tick;
    bool is_cut;  // the recording was never finished
    bool differs; // this engine or game does not play it as it was played, so it is reset at each snapshot
} mst_replay_status;

mst_replay_status mst_session_replay_status(const mst_session *session);

// Goes to the nearest snapshot, if that is nearer; polls then say to hurry until the tick is reached.
void mst_session_seek(mst_session *session, int tick);
