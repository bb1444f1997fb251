// Widgets for a chain of sound effects, as files write it: ["echo:delay=0.3", "limiter"].
#pragma once

#include <jansson.h>

// Changes `chain`, an array, but none of its items. Returns what was done, to name the step, or NULL.
const char *mst_effect_chain_draw(json_t *chain);
