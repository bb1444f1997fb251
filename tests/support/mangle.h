// Saves files again as other people's editors and systems would.
#pragma once

#include "support/test.h"

enum { MANGLE_WAYS = 4 };

// Gives a JSON or Lua file CRLF, a comment with accents, and one of the encodings. JSON also gets trailing commas,
// and backslashes in its paths.
void mangle_file(const char *path, int way);

// Does so to each such file in the folder, each in the next way, and puts every name in capitals.
void mangle_folder(const char *folder, int *way);
