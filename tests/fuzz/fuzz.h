// A fuzz target is the file tests/fuzz/NAME.c, which defines `const fuzz_target fuzz_NAME`. The build gives each a
// short seeded run among the tests, and with -DMUSTER_FUZZ=ON a libFuzzer program, build/tests/fuzz_NAME.
#pragma once

#include "core/base/array.h"
#include "core/base/bytes.h"
#include "core/base/error.h"

typedef MST_ARRAY(mst_bytes) fuzz_seeds;

typedef struct fuzz_target {
    const char *name;

    // Appends valid inputs, which the driver frees, and returns what the other two are given.
    void *(*open)(fuzz_seeds *seeds);

    // Must survive any input.
    void (*run)(void *state, const uint8_t *data, size_t size);
    void (*close)(void *state);
    int quick_runs; // among the tests; zero is 2,000
} fuzz_target;

// Aborts with the error unless `holds`.
void fuzz_require(bool holds, const mst_error *error);

// The small game that never changes, and a folder to write in, which the driver removes.
#define FUZZ_GAME MUSTER_SOURCE_FOLDER "/tests/fixtures/tiny"
const char *fuzz_folder(void);
