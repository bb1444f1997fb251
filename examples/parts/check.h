// Muster's functions return false or NULL when they fail, and fill in an mst_error. These examples then just stop.
#pragma once

#include "core/base/error.h"

#include <stdio.h>
#include <stdlib.h>

static inline void check(bool succeeded, const mst_error *error) {
    if (!succeeded) {
        fprintf(stderr, "%s\n", error->message);
        exit(EXIT_FAILURE);
    }
}
