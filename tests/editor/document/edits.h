// A small game to edit, random edits to it, and its files as one text.
#pragma once

#include "core/base/random.h"
#include "editor/document/document.h"
#include "support/test.h"

// Writes game/ with the map "field", which has terrain, three entities and keys that no version knows.
void write_game(void **state);
mst_document_def def_of_game(void **state, const char *map);
mst_document *open_game(void **state, const char *map);
void save(mst_document *document);

// One of every kind of edit, at random. It always changes something.
void edit_at_random(mst_document *document, mst_random *random);

// Of the name and the bytes of every file under the folder.
uint64_t hash_folder(const char *folder);

// Of all that the document holds, in its order.
uint64_t hash_document(const mst_document *document);
