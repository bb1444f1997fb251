#include "fuzz/driver/stored.h"

#include <stdlib.h>

// Symbols and classes of unit are never freed while a match lasts.
enum { RUNS_A_MATCH = 200, PACKED = 0xa5 };

static const char *game(void) {
    const char *chosen = getenv("MUSTER_FUZZ_GAME");
    return chosen ? chosen : FUZZ_GAME;
}

fuzz_stored *fuzz_stored_create(mst_store_kind kind) {
    fuzz_stored *self = MST_NEW(fuzz_stored);
    self->kind = kind;
    return self;
}

void fuzz_stored_destroy(void *self) {
    fprintf(stderr, "%d of them were restored and played on.\n", ((fuzz_stored *)self)->played);
    mst_match_destroy(((fuzz_stored *)self)->match);
    mst_free(self);
}

mst_session *fuzz_stored_play(void) {
    mst_error error;
    mst_setup setup;
    mst_game *opened = mst_game_open(game(), (mst_log){0}, &error);
    fuzz_require(opened && mst_setup_default(opened, NULL, &setup, &error), &error);
    mst_game_close(opened);
    setup.seats[0].kind = MST_SEAT_BOT;
    setup.seats[2].kind = MST_SEAT_CLOSED;
    mst_session *session = mst_session_open(&(mst_session_def){.match = {game(), .setup = &setup}}, &error);
    fuzz_require(session, &error);
    return session;
}

void fuzz_stored_add_seed(const char *path, bool unpacked, fuzz_seeds *seeds) {
    mst_error error;
    mst_bytes file = {0};
    mst_bytes seed = {0};
    mst_bytes contents = {0};
    fuzz_require(mst_file_read(path, MST_MEGABYTE, &file, &error), &error);
    mst_reader reader = mst_reader_of(&file);
    mst_store_kind kind = mst_path_has_extension(path, ".save") ? MST_STORE_SAVE : MST_STORE_REPLAY;
    fuzz_require(mst_store_read_mark(&reader, kind, &error), &error);
    mst_write_u8(&seed, unpacked ? 0 : PACKED);
    mst_write_raw(&seed, file.data, unpacked ? 0 : file.size);
    for (mst_chunk chunk; unpacked && mst_chunk_read(&reader, &chunk);) {
        mst_chunk_unpack(&chunk, MST_MEGABYTE, &contents);
        mst_write_u8(&seed, (uint8_t)chunk.kind);
        mst_write_i32(&seed, chunk.tick);
        mst_write_u32(&seed, (uint32_t)contents.size);
        mst_write_raw(&seed, contents.data, contents.size);
    }
    mst_array_push(seeds, seed);
    mst_bytes_free(&contents);
    mst_bytes_free(&file);
}

mst_bytes fuzz_stored_file_of(const fuzz_stored *self, const uint8_t *data, size_t size) {
    mst_bytes file = {0};
    mst_reader input = {.data = data, .size = size};
    if (mst_read_u8(&input) == PACKED) {
        mst_write_raw(&file, data + 1, size - 1);
        return file;
    }
    mst_store_write_mark(&file, self->kind);
    while (!input.failed) {
        int kind = mst_read_u8(&input);
        int tick = mst_read_i32(&input);
        mst_reader contents = mst_section_read(&input);
        if (!input.failed) {
            mst_chunk_write(&file, kind, tick, &(mst_bytes){(uint8_t *)contents.data, contents.size, 0});
        }
    }
    return file;
}

static bool is_same_setup(const mst_setup *a, const mst_setup *b) {
    json_t *first = mst_setup_to_json(a);
    json_t *second = mst_setup_to_json(b);
    bool is_same = json_equal(first, second);
    json_decref(first);
    json_decref(second);
    return is_same;
}

mst_session *fuzz_stored_session(fuzz_stored *self, const mst_heading *heading) {
    mst_error error;
    mst_match_def def = {.game = game()};
    if (!self->match || ++self->runs % RUNS_A_MATCH == 0 || !is_same_setup(&heading->setup, &self->setup)) {
        mst_match_destroy(self->match);
        self->setup = heading->setup;
        self->match = mst_heading_load_match(heading, &def, &error);
        if (!self->match || !mst_match_prepare(self->match, &def, &error)) {
            mst_match_destroy(self->match);
            self->match = NULL;
            return NULL;
        }
    }
    return mst_session_create(self->match, &(mst_session_def){.no_bots = true}, &error);
}

// Everything of the first player's is told to walk, so that whatever was restored is also taken apart.
static void give_order(mst_session *session, const mst_view *view) {
    mst_order order = {1, "move", .has_point = true, .point = {32.0f, 8.0f}};
    for (int i = 0; i < view->entities.count; i++) {
        if (view->entities.items[i].owner == 1) {
            mst_array_push(&order.entities, view->entities.items[i].id);
        }
    }
    mst_session_submit(session, &order);
    mst_array_free(&order.entities);
}

void fuzz_stored_exercise(mst_session *session, int ticks) {
    mst_match *match = mst_session_match(session);
    mst_event_array events = {0};
    for (int tick = 0; tick < ticks && mst_session_poll(session) != MST_PACE_ENDED; tick++) {
        if (tick % 8 == 0) {
            mst_view_request request = {.player = tick / 8 % 3, .overlays = ~0u, .overlay_area = {24, 24, 40, 40}};
            const mst_view *view = mst_match_view(match, &request);
            if (tick + 8 >= ticks) {
                give_order(session, view);
            }
            mst_view_release(view);
        }
        mst_session_step(session);
        mst_match_events(match, 1, &events);
    }
    mst_match_hash(match);
    mst_array_free(&events);
}
