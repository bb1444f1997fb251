// Games and the engine name components, types, orders and events in the same places. Any that a release after the
// first adds has this prefix, which no game may use, so that it cannot take a name from a game.
#pragma once

#include "core/base/error.h"

#include <stdbool.h>
#include <string.h>

#define MST_RESERVED_PREFIX "muster_"

static inline bool mst_name_is_unreserved(const char *name, mst_error *error) {
    return strncmp(name, MST_RESERVED_PREFIX, strlen(MST_RESERVED_PREFIX)) != 0 ||
           mst_fail(error, "names that start with \"%s\" are kept for the engine; choose another", MST_RESERVED_PREFIX);
}
