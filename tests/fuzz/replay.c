// A replay is read, played, and sought in both ways.
#include "fuzz/driver/stored.h"

enum { FIRST_TICK = 380, TICKS = 45 };

static void *open_target(fuzz_seeds *seeds) {
    mst_path path = mst_path_join(fuzz_folder(), "seed.replay");
    mst_session *session = fuzz_stored_play();
    mst_error error;
    while (mst_session_tick(session) < FIRST_TICK + TICKS) {
        if (mst_session_tick(session) == FIRST_TICK) {
            fuzz_require(mst_session_record(session, path.text, 0, &error), &error);
        }
        // Enough orders that damage often falls among them, and not only on the snapshots.
        for (mst_entity entity = 13; mst_session_tick(session) >= FIRST_TICK && entity < 25; entity++) {
            mst_session_submit(session, &(mst_order){1,
                                                     "auto",
                                                     {&entity, 1, 1},
                                                     .queued = true,
                                                     .target = entity - 9,
                                                     .has_point = true,
                                                     .point = {20.0f, 30.0f},
                                                     .amount = 1.0f});
        }
        mst_session_step(session);
    }
    mst_session_destroy(session);
    for (int i = 0; i < 4; i++) {
        fuzz_stored_add_seed(path.text, i > 0, seeds);
    }
    return fuzz_stored_create(MST_STORE_REPLAY);
}

static void run(void *state, const uint8_t *data, size_t size) {
    mst_bytes file = fuzz_stored_file_of(state, data, size);
    mst_replay replay;
    mst_error error;
    mst_session *session =
        mst_replay_parse(&replay, &file, &error) ? fuzz_stored_session(state, &replay.heading) : NULL;
    if (session && mst_session_show(session, &replay, &error)) {
        mst_replay_status status = mst_session_replay_status(session);
        ((fuzz_stored *)state)->played++;
        fuzz_stored_exercise(session, TICKS);
        mst_session_seek(session, status.first_tick + (status.last_tick - status.first_tick) / 2);
        fuzz_stored_exercise(session, 4);
        mst_session_seek(session, status.last_tick);
        fuzz_stored_exercise(session, 1);
    }
    mst_session_destroy(session);
    mst_replay_free(&replay);
}

const fuzz_target fuzz_replay = {"replay", open_target, run, fuzz_stored_destroy, 100};
