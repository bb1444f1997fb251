// A save is read, restored and played on.
#include "fuzz/driver/stored.h"

enum { TICKS = 24 };

static void *open_target(fuzz_seeds *seeds) {
    static const int ticks[] = {27, 141, 262, 405, 611};
    mst_path path = mst_path_join(fuzz_folder(), "seed.save");
    mst_session *session = fuzz_stored_play();
    mst_error error;
    for (int i = 0; i < MST_COUNT_OF(ticks); i++) {
        while (mst_session_tick(session) < ticks[i]) {
            mst_session_step(session);
        }
        mst_session_submit(session, &(mst_order){1, "stop", .entities = {&(mst_entity){14}, 1, 1}});
        mst_session_save(session, path.text, "Seed");
        fuzz_require(mst_session_finish(session, &error), &error);
        fuzz_stored_add_seed(path.text, true, seeds);
    }
    fuzz_stored_add_seed(path.text, false, seeds);
    mst_session_destroy(session);
    return fuzz_stored_create(MST_STORE_SAVE);
}

static void run(void *state, const uint8_t *data, size_t size) {
    mst_bytes file = fuzz_stored_file_of(state, data, size);
    mst_save save;
    mst_error error;
    mst_session *session = mst_save_parse(&save, &file, &error) ? fuzz_stored_session(state, &save.heading) : NULL;
    if (session && mst_session_resume(session, &save, &error)) {
        ((fuzz_stored *)state)->played++;
        fuzz_stored_exercise(session, TICKS);
    }
    mst_session_destroy(session);
    mst_save_free(&save);
    mst_bytes_free(&file);
}

const fuzz_target fuzz_save = {"save", open_target, run, fuzz_stored_destroy, 400};
