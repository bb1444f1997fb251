// libFuzzer's entry points. `test_fuzz NAME --corpus FOLDER` writes the inputs to start from.
#include "fuzz/driver/support.h"

#include <stdlib.h>

extern const fuzz_target FUZZ_TARGET;
static void *state;

// NOLINTBEGIN(readability-identifier-naming)
int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    if (!state) {
        fuzz_seeds seeds = {0};
        state = FUZZ_TARGET.open(&seeds);
        fuzz_seeds_free(&seeds);
        atexit(fuzz_remove_folder);
    }
    FUZZ_TARGET.run(state, data, size);
    return 0;
}
// NOLINTEND(readability-identifier-naming)
