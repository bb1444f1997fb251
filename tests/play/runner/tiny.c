#include "tiny.h"

const mst_setup tiny_setup = {
    .seed = 1,
    .seat_count = 3,
    .seats = {{1, MST_SEAT_BOT, .level = "rash"}, {2, .kind = MST_SEAT_BOT}, {3, .kind = MST_SEAT_CLOSED}}};

mst_session *tiny_open(mst_session_def def) {
    def.match.game = def.match.game ? def.match.game : TINY_GAME;
    def.match.setup = def.match.setup ? def.match.setup : &tiny_setup;
    mst_error error;
    mst_session *session = mst_session_open(&def, &error);
    assert_succeeds(session, error);
    return session;
}

uint64_t tiny_run(mst_session *session, int tick) {
    while (mst_session_tick(session) < tick && mst_session_poll(session) != MST_PACE_ENDED) {
        mst_session_step(session);
    }
    return mst_match_hash(mst_session_match(session));
}

uint64_t tiny_seek(mst_session *session, int tick) {
    mst_session_seek(session, tick);
    while (mst_session_poll(session) == MST_PACE_HURRY) {
        mst_session_step(session);
    }
    return mst_match_hash(mst_session_match(session));
}

void tiny_save(mst_session *session, const char *path) {
    mst_error error;
    mst_session_save(session, path, NULL);
    assert_succeeds(mst_session_finish(session, &error), error);
}

const char *tiny_copy(void **state) {
    static const char *const files[] = {"game.json",
                                        "types.json",
                                        "rules.lua",
                                        "bot.lua",
                                        "maps/yard/level.json",
                                        "maps/yard/trees.png",
                                        "maps/yard/heights.png",
                                        "maps/yard/terrain.json"};
    for (int i = 0; i < MST_COUNT_OF(files); i++) {
        mst_bytes bytes = {0};
        mst_error error;
        assert_succeeds(mst_file_read(mst_path_join(TINY_GAME, files[i]).text, MST_MEGABYTE, &bytes, &error), error);
        scratch_write_bytes(state, mst_path_join("copy", files[i]).text, bytes.data, bytes.size);
        mst_bytes_free(&bytes);
    }
    return scratch_path(state, "copy");
}

void tiny_edit(void **state, const char *file, const char *old_text, const char *new_text) {
    mst_path name = mst_path_join("copy", file);
    const char *text = scratch_read(state, scratch_path(state, name.text));
    const char *found = strstr(text, old_text);
    assert_that(found, "%s lacks %s", file, old_text);
    scratch_write(state, name.text,
                  mst_path_format("%.*s%s%s", (int)(found - text), text, new_text, found + strlen(old_text)).text);
}

// The contents of the first section of that name, at any depth.
static mst_reader find_section(const mst_bytes *snapshot, const char *name) {
    size_t size = strlen(name) + 1;
    for (size_t at = 0; at + size < snapshot->size; at++) {
        if (memcmp(snapshot->data + at, name, size) == 0) {
            return mst_section_read(&(mst_reader){snapshot->data, snapshot->size, at + size, false});
        }
    }
    fail_at(__FILE__, __LINE__, "the snapshot has no %s", name);
}

void tiny_make_foreign(mst_bytes *snapshot) {
    static const char *const names[] = {"version", "motion", "movement"};
    for (int i = 0; i < MST_COUNT_OF(names); i++) {
        mst_reader section = find_section(snapshot, names[i]);
        memset((uint8_t *)section.data, 0x7f, section.size);
    }
}
