// A workspace on the null graphics back end, over a small game with a hilly map.
#pragma once

#include "support/test.h"

#include "core/base/random.h"
#include "editor/tools/edits.h"
#include "editor/tools/snippet.h"

enum { EASEL_SIDE = 160 };

typedef struct easel {
    mst_gfx *gfx;
    mst_document *document;
    mst_workspace *workspace;
    mst_mirror *mirror;
    captured_log log;
} easel;

// Its types are "scout", "ogre" (wide and slow), "hut" and "keep", which extends it.
easel *easel_open(void **state);
void easel_close(easel *self);

// With ' for ".
json_t *easel_json(const char *text);
mst_entity easel_add(easel *self, const char *json);
void easel_select(easel *self, mst_entity entity);

// Asserts that the entity, but for its id, is written so.
void easel_expect(easel *self, mst_entity entity, const char *json);

// A match of the document as it is now.
struct mst_match *easel_play(easel *self);
