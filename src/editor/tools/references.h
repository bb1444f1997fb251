// Finds where the document names a type, a model or a sound, by the field tables.
#pragma once

#include "editor/tools/mirror.h"

// Returns how many such names there are. With a `new_name`, it changes them, in the open step.
int mst_references_rename(const mst_mirror *mirror, const char *kind, const char *name, const char *new_name);
