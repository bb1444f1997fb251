#include "easel.h"

#include "editor/tools/trial.h"
#include "world/match/match.h"

#include <stdlib.h>

easel *easel_open(void **state) {
    scratch_write_json(state, "game/game.json",
                       "{'name': 'Trial', 'players': 2, 'components': {'bounty': {'gold': 'int', 'for': 'entity'}}}");
    scratch_write_json(state, "game/types.json",
                       "{'scout': {'model': 'cone', 'health': {'most': 40}, 'mover': {'speed': 4, 'climb': 25},"
                       "           'cues': {'walk': {'particles': 'dust'}, 'died': {'particles': 'smoke'}}},"
                       " 'ogre': {'model': 'sphere', 'mover': {'radius': 2.2}, 'transform': {'scale': 2}},"
                       " 'hut': {'model': 'cube', 'obstacle': {'size': [5, 3]}},"
                       " 'keep': {'extends': 'hut', 'obstacle': {'radius': 4}}}");
    easel *self = MST_NEW(easel);
    mst_error error;
    mst_log log = capture_log(&self->log);
    self->gfx = mst_gfx_create(log, &error);
    self->document =
        mst_document_open(&(mst_document_def){.game = scratch_path(state, "game"), .is_new = true}, &error);
    assert_succeeds(self->gfx && self->document, error);
    mst_document_set_terrain(self->document, mst_map_generate(&(mst_map_generate_def){7, EASEL_SIDE, EASEL_SIDE}));
    mst_document_commit(self->document);
    self->workspace =
        mst_workspace_create(&(mst_workspace_def){self->document, self->gfx, .patient = true, .log = log}, &error);
    assert_succeeds(self->workspace, error);
    self->mirror = self->workspace->mirror;
    return self;
}

void easel_close(easel *self) {
    assert_that(mst_gfx_get_counts(self->gfx).errors == 0, "%s", self->log.text);
    mst_workspace_destroy(self->workspace);
    mst_document_close(self->document);
    mst_gfx_destroy(self->gfx);
    mst_free(self);
}

json_t *easel_json(const char *text) {
    char *copy = mst_duplicate_text(text);
    for (char *quote = strchr(copy, '\''); quote; quote = strchr(quote, '\'')) {
        *quote = '"';
    }
    json_t *json = json_loads(copy, JSON_DECODE_ANY, NULL);
    mst_free(copy);
    assert_that(json, "%s is not JSON", text);
    return json;
}

mst_entity easel_add(easel *self, const char *json) {
    mst_entity entity = mst_document_add_entity(self->document, easel_json(json));
    mst_workspace_update(self->workspace);
    return entity;
}

void easel_select(easel *self, mst_entity entity) {
    mst_edit_selection_set(&self->workspace->selection, &entity, 1);
    mst_workspace_update(self->workspace);
}

void easel_expect(easel *self, mst_entity entity, const char *json) {
    json_t *values[] = {json_copy(mst_document_entity(self->document, entity)), easel_json(json)};
    json_object_del(values[0], "id");
    char *texts[2];
    for (int i = 0; i < 2; i++) {
        texts[i] = json_dumps(values[i], JSON_SORT_KEYS | JSON_REAL_PRECISION(6));
        json_decref(values[i]);
        for (char *point = strstr(texts[i], ".0"); point; point = strstr(point + 1, ".0")) {
            if (strchr(",]}", point[2])) {
                memmove(point, point + 2, strlen(point + 2) + 1);
            }
        }
    }
    assert_string_equal(texts[0], texts[1]);
    free(texts[0]);
    free(texts[1]);
}

struct mst_match *easel_play(easel *self) {
    mst_error error;
    mst_match *match = mst_trial_create(self->document, &(mst_match_def){0}, &error);
    assert_succeeds(match, error);
    return match;
}
