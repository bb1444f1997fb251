// Damage of the kinds that find faults in binary readers.
#pragma once

#include "core/base/bytes.h"
#include "core/base/random.h"

// Most changes keep the length, since one that shifts the rest is refused at the first size that no longer fits.
void fuzz_mutate(mst_bytes *input, mst_random *random);
