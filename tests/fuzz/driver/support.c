#include "fuzz/driver/support.h"

#include "core/base/file.h"

#include <stdlib.h>

static mst_path folder;

void fuzz_require(bool holds, const mst_error *error) {
    if (!holds) {
        fprintf(stderr, "%s\n", error->message);
        abort();
    }
}

const char *fuzz_folder(void) {
    if (!folder.text[0]) {
        const char *parent = getenv("TMPDIR");
        folder = mst_path_join(parent ? parent : "/tmp", "muster-fuzz-XXXXXX");
        fuzz_require(mkdtemp(folder.text), &(mst_error){"cannot make a temporary folder"});
    }
    return folder.text;
}

void fuzz_remove_folder(void) {
    mst_error error;
    fuzz_require(!folder.text[0] || mst_folder_remove(folder.text, &error), &error);
    folder.text[0] = '\0';
}

void fuzz_seeds_free(fuzz_seeds *seeds) {
    for (int i = 0; i < seeds->count; i++) {
        mst_bytes_free(&seeds->items[i]);
    }
    mst_array_free(seeds);
}
