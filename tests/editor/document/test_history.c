#include "edits.h"

enum { EDITS = 1000 };

static void a_thousand_edits_undo_to_the_same_bytes_and_redo_again(void **state) {
    write_game(state);
    mst_document *document = open_game(state, "field");
    mst_random random = mst_random_seeded(5);
    for (int i = 0; i < 60; i++) { // so that every file is in the editor's own layout
        edit_at_random(document, &random);
    }
    mst_document_commit(document);
    save(document);
    uint64_t first_files = hash_folder(scratch_path(state, "game"));

    static uint64_t hashes[EDITS + 1];
    hashes[0] = hash_document(document);
    for (int i = 1; i <= EDITS; i++) {
        edit_at_random(document, &random);
        mst_document_commit(document);
        hashes[i] = hash_document(document);
        assert_true(hashes[i] != hashes[i - 1]);
    }
    save(document);
    uint64_t last_files = hash_folder(scratch_path(state, "game"));
    for (int i = EDITS - 1; i >= 0; i--) {
        assert_true(mst_document_undo(document) && hash_document(document) == hashes[i]);
    }
    assert_true(mst_document_has_changes(document));
    save(document);
    assert_true(hash_folder(scratch_path(state, "game")) == first_files);
    for (int i = 1; i <= EDITS; i++) {
        assert_true(mst_document_redo(document) && hash_document(document) == hashes[i]);
    }
    assert_false(mst_document_redo(document));
    save(document);
    assert_true(hash_folder(scratch_path(state, "game")) == last_files);
    mst_document_close(document);

    document = open_game(state, "field");
    assert_true(hash_document(document) == hashes[EDITS]);
    mst_document_close(document);
}

static void many_edits_before_a_commit_are_one_step_or_are_cancelled(void **state) {
    write_game(state);
    mst_document *document = open_game(state, "field");
    mst_random random = mst_random_seeded(6);
    uint64_t before = hash_document(document);
    for (int round = 0; round < 2; round++) {
        for (int i = 0; i < 100; i++) {
            edit_at_random(document, &random);
        }
        mst_document_name_step(document, "Drag");
        assert_true(mst_document_has_changes(document));
        assert_string_equal(mst_document_undo_name(document), "Drag");
        if (round == 0) {
            mst_document_cancel(document);
        } else {
            assert_true(mst_document_undo(document));
        }
        assert_true(hash_document(document) == before);
        assert_false(mst_document_has_changes(document));
        assert_null(mst_document_undo_name(document));
    }
    assert_string_equal(mst_document_redo_name(document), "Drag");

    // A drag that ends where it began is no step, so what could be redone still can.
    mst_document_set_in_entity(document, 7, MST_KEYS("type"), NULL);
    mst_document_set_in_entity(document, 7, MST_KEYS("type"), json_string("pawn"));
    mst_document_commit(document);
    assert_true(hash_document(document) == before);
    assert_true(mst_document_redo(document));
    mst_document_close(document);
}

static void the_changed_entities_are_those_whose_values_differ(void **state) {
    write_game(state);
    mst_document *document = open_game(state, "field");
    mst_random random = mst_random_seeded(7);
    json_t *mirror[400] = {0};
    mst_document_ids ids = {0};
    int64_t seen = 0;
    for (int i = 0; i < 300; i++) {
        if (mst_random_below(&random, 3) == 0) {
            mst_document_undo(document);
        } else {
            edit_at_random(document, &random);
        }
        mst_document_commit(document);
        mst_document_changed_entities(document, seen, &ids);
        assert_true(seen == 0 || ids.count <= 1);
        seen = mst_document_version(document);
        for (int k = 0; k < ids.count; k++) {
            mirror[ids.items[k]] = mst_document_entity(document, ids.items[k]);
        }
        for (int id = 0; id < MST_COUNT_OF(mirror); id++) {
            assert_ptr_equal(mirror[id], mst_document_entity(document, (mst_entity)id));
        }
    }
    mst_array_free(&ids);
    mst_document_close(document);
}

static void the_oldest_steps_are_forgotten(void **state) {
    write_game(state);
    mst_document *document = open_game(state, "field");
    for (int i = 1; i <= MST_DOCUMENT_MAX_STEPS + 5; i++) {
        mst_document_set_in_entity(document, 2, MST_KEYS("owner"), json_integer(i));
        mst_document_commit(document);
    }
    while (mst_document_undo(document)) {
    }
    assert_int_equal(json_integer_value(json_object_get(mst_document_entity(document, 2), "owner")), 5);
    mst_document_close(document);
}

TEST_SUITE(history, TEST(a_thousand_edits_undo_to_the_same_bytes_and_redo_again),
           TEST(many_edits_before_a_commit_are_one_step_or_are_cancelled),
           TEST(the_changed_entities_are_those_whose_values_differ), TEST(the_oldest_steps_are_forgotten))
