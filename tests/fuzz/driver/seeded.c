// test_fuzz NAME [RUNS [FIRST]]: damages the target's valid inputs, the same way on every run, and feeds them to it.
// test_fuzz NAME --corpus FOLDER: writes the valid inputs, for libFuzzer to start from.
#include "core/base/file.h"
#include "fuzz/driver/mutate.h"
#include "fuzz/driver/support.h"

#include <stdlib.h>
#include <string.h>

enum { USUAL_RUNS = 2000 };

#define ENTRY(name) extern const fuzz_target fuzz_##name;
#include "registry.inc"
#undef ENTRY

static const fuzz_target *const targets[] = {
#define ENTRY(name) &fuzz_##name,
#include "registry.inc"
#undef ENTRY
};

static void write_corpus(const fuzz_seeds *seeds, const char *folder) {
    mst_error error;
    fuzz_require(mst_folder_create(folder, &error), &error);
    for (int i = 0; i < seeds->count; i++) {
        mst_path path = mst_path_format("%s/seed-%d", folder, i);
        fuzz_require(mst_file_write(path.text, seeds->items[i].data, seeds->items[i].size, &error), &error);
    }
}

// Each number is printed first, so the last line before a crash says which run to repeat.
static void run(const fuzz_target *target, void *state, const fuzz_seeds *seeds, long first, long count) {
    mst_bytes input = {0};
    for (long number = first; number < first + count; number++) {
        const mst_bytes *seed = &seeds->items[number % seeds->count];
        mst_random random = mst_random_seeded((uint64_t)number);
        input.size = 0;
        mst_write_raw(&input, seed->data, seed->size);
        if (number >= seeds->count) {
            fuzz_mutate(&input, &random);
        }
        fprintf(stderr, "\rrun %ld ", number);
        uint8_t *exact = mst_duplicate(input.data, input.size, 1); // so that reading past its end is caught
        target->run(state, exact, input.size);
        mst_free(exact);
    }
    fprintf(stderr, "\n%s survived %ld inputs.\n", target->name, count);
    mst_bytes_free(&input);
}

int main(int count, char **arguments) {
    for (int i = 0; count > 1 && i < MST_COUNT_OF(targets); i++) {
        const fuzz_target *target = targets[i];
        if (strcmp(arguments[1], target->name) != 0) {
            continue;
        }
        fuzz_seeds seeds = {0};
        void *state = target->open(&seeds);
        fuzz_require(seeds.count > 0, &(mst_error){"the target gave no valid input"});
        if (count > 3 && strcmp(arguments[2], "--corpus") == 0) {
            write_corpus(&seeds, arguments[3]);
        } else {
            long runs = target->quick_runs ? target->quick_runs : USUAL_RUNS;
            run(target, state, &seeds, count > 3 ? strtol(arguments[3], NULL, 10) : 0,
                count > 2 ? strtol(arguments[2], NULL, 10) : runs);
        }
        target->close(state);
        fuzz_seeds_free(&seeds);
        fuzz_remove_folder();
        return 0;
    }
    fprintf(stderr, "Usage: test_fuzz NAME [RUNS [FIRST] | --corpus FOLDER]\n");
    return 2;
}
