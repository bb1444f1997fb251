// Sessions of the small game in tests/fixtures.
#pragma once

#include "support/test.h"

#include "play/runner/session.h"

#define TINY_GAME MUSTER_SOURCE_FOLDER "/tests/fixtures/tiny"

// Two bots, and a closed seat.
extern const mst_setup tiny_setup;

// Fills in the game and the set-up, unless they are given.
mst_session *tiny_open(mst_session_def def);

// Until that tick, or the end of a replay. Returns the hash.
uint64_t tiny_run(mst_session *session, int tick);
uint64_t tiny_seek(mst_session *session, int tick);
void tiny_save(mst_session *session, const char *path);

// Copies the game into the test's folder, and returns where.
const char *tiny_copy(void **state);

// In a file of that copy.
void tiny_edit(void **state, const char *file, const char *old_text, const char *new_text);

// Makes a snapshot look as if another version of the simulation had written it, with routes that this one cannot read.
void tiny_make_foreign(mst_bytes *snapshot);
