// What the two drivers share.
#pragma once

#include "fuzz/fuzz.h"

void fuzz_seeds_free(fuzz_seeds *seeds);
void fuzz_remove_folder(void);
