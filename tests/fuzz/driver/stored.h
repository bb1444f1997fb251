// What the save and replay targets share. Damage to a real file would stop at its checksums, so most inputs are a
// file with its chunks unpacked, and are packed again before they are read.
#pragma once

#include "fuzz/fuzz.h"
#include "play/runner/session.h"

typedef struct fuzz_stored {
    mst_store_kind kind;
    mst_match *match;
    mst_setup setup; // of the valid inputs
    int runs, played;
} fuzz_stored;

fuzz_stored *fuzz_stored_create(mst_store_kind kind);
void fuzz_stored_destroy(void *self);

// Of the small game, or the one that MUSTER_FUZZ_GAME names, with a bot in two seats.
mst_session *fuzz_stored_play(void);

// Appends the file with its chunks unpacked, or else as it is.
void fuzz_stored_add_seed(const char *path, bool unpacked, fuzz_seeds *seeds);
mst_bytes fuzz_stored_file_of(const fuzz_stored *self, const uint8_t *data, size_t size);

// On a match that the heading opens, if it has a set-up of its own, and otherwise on one that is kept. May be NULL.
mst_session *fuzz_stored_session(fuzz_stored *self, const mst_heading *heading);

// Steps, and then looks at the match in every way that the program does.
void fuzz_stored_exercise(mst_session *session, int ticks);
