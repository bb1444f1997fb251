#pragma once

#include "editor/document/document.h"
#include "world/match/match.h"

// A match of the game and the level as the document has them now, saved or not. It shares nothing that a match
// changes. `def`'s game and map are not used.
mst_match *mst_trial_create(const mst_document *document, const mst_match_def *def, mst_error *error);
