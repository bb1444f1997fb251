// Edits to the whole map. Each is part of the document's open step.
#pragma once

#include "editor/tools/mirror.h"
#include "editor/tools/symmetry.h"
#include "world/map/battlefield.h"

// Level ground, high enough to dig into.
void mst_terrain_make_flat(mst_document *document, const mst_map_def *def);

// With `with_entities`, the level's entities and players make way for the generator's starts and resources.
bool mst_terrain_generate(mst_document *document, const mst_battlefield_def *def, bool with_entities, mst_error *error);

// Gives the terrain another def. Its cells keep their values, counted from the top left; new ones repeat the edge.
void mst_terrain_redefine(mst_document *document, const mst_map_def *def);

// Copies the entities, with all under them, to each of their images. A copy belongs to, or starts, the next player.
void mst_terrain_mirror_entities(mst_mirror *mirror, const mst_entity_list *entities, mst_symmetry symmetry);
