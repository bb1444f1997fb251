#pragma once

#include "editor/document/document.h"
#include "world/match/match.h"

// The game as the document has it now, saved or not. It shares nothing that a match changes.
mst_game *mst_trial_copy_game(const mst_document *document, mst_log log, mst_error *error);

// A match of that game and the document's level. `def`'s game and map are not used.
mst_match *mst_trial_create(const mst_document *document, const mst_match_def *def, mst_error *error);
