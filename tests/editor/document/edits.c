#include "edits.h"

#include "core/base/hash.h"
#include "core/base/os.h"

enum { SIDE = 80 };

void write_game(void **state) {
    scratch_write_json(state, "game/game.json", "{'name': 'Test', 'players': 2}");
    scratch_write_json(state, "game/types.json", "{'pawn': {'model': 'lost.glb', 'later': [1, {'a': 2.5}]}}");
    scratch_write_json(state, "game/maps/field/terrain.json",
                       "{'size': 80, 'wind': 3, 'layers': {'moss': 'moss.png'}}");
    scratch_write_json(state, "game/maps/field/level.json",
                       "{'music': 'é', 'entities': [{'id': 7, 'type': 'pawn', 'at': [4, 4], 'mood': 'glad'},"
                       "{'id': 2, 'model': 'gone'}, {'parent': 7}], 'name': 'Field'}");
}

mst_document_def def_of_game(void **state, const char *map) {
    return (mst_document_def){.game = scratch_path(state, "game"),
                              .map = map,
                              .is_new = !map,
                              .recovery_folder = scratch_path(state, "recovery")};
}

mst_document *open_game(void **state, const char *map) {
    mst_error error;
    mst_document_def def = def_of_game(state, map);
    mst_document *document = mst_document_open(&def, &error);
    assert_succeeds(document, error);
    return document;
}

void save(mst_document *document) {
    mst_error error;
    assert_succeeds(mst_document_save(document, NULL, &error), error);
}

static void edit_terrain(mst_document *document, mst_random *random) {
    mst_map *terrain = mst_document_edit_terrain(document);
    if (!terrain || mst_random_below(random, 20) == 0) {
        mst_map_def def = {SIDE, SIDE, .sea_level = (float)mst_document_version(document) / 1024.0f};
        mst_document_set_terrain(document, mst_map_create(&def));
        return;
    }
    mst_cell cell = {mst_random_below(random, SIDE), mst_random_below(random, SIDE)};
    mst_layer layer = (mst_layer)mst_random_below(random, MST_LAYER_COUNT);
    int value = mst_map_get(terrain, layer, cell) ? 0 : 1 + mst_random_below(random, 200);
    mst_map_fill(terrain, layer, (mst_cell_rect){cell.x, cell.z, cell.x + 9, cell.z + 9}, value);
}

void edit_at_random(mst_document *document, mst_random *random) {
    json_int_t fresh = mst_document_version(document);
    mst_path name = mst_path_format("name %d", mst_random_below(random, 6));
    int slots = mst_document_slot_count(document);
    mst_entity id = slots > 0 ? mst_document_slot(document, mst_random_below(random, slots)) : 0;
    int file = mst_random_below(random, 2) ? MST_DOCUMENT_CATALOG : MST_DOCUMENT_TYPES;
    int kind = mst_random_below(random, 8);
    if (kind == 0 && id) {
        mst_document_remove_entity(document, id);
    } else if (kind <= 2 && id) {
        mst_document_set_in_entity(document, id, MST_KEYS("transform", name.text), json_real((double)fresh / 8.0));
    } else if (kind == 3) {
        edit_terrain(document, random);
    } else if (kind == 4 && mst_document_get(document, file, MST_KEYS("models", name.text))) {
        if (!mst_document_rename(document, file, MST_KEYS("models", name.text), "name 0")) {
            mst_document_set(document, file, MST_KEYS("models", name.text), NULL);
        }
    } else if (kind == 5) {
        mst_document_set(document, file, MST_KEYS("models", name.text, "scale"), json_integer(fresh));
    } else if (kind == 6) {
        mst_document_set(document, MST_DOCUMENT_LEVEL, MST_KEYS("environment", name.text), json_integer(fresh));
    } else {
        mst_document_add_entity(document, json_pack("{ss}", "name", name.text));
    }
}

uint64_t hash_folder(const char *folder) {
    mst_names names;
    mst_error error;
    assert_succeeds(mst_folder_list(folder, &names, &error), error);
    uint64_t hash = 1;
    for (int i = 0; i < names.count; i++) {
        mst_path path = mst_path_join(folder, names.items[i]);
        hash = mst_hash_bytes(names.items[i], strlen(names.items[i]), hash);
        if (mst_os_file_status(path.text).kind == MST_FILE_FOLDER) {
            hash = mst_hash_u64(hash + hash_folder(path.text));
        } else {
            mst_bytes bytes;
            assert_succeeds(mst_file_read(path.text, SIZE_MAX - 1, &bytes, &error), error);
            hash = mst_hash_bytes(bytes.data, bytes.size, hash);
            mst_bytes_free(&bytes);
        }
    }
    mst_names_free(&names);
    return hash;
}

uint64_t hash_document(const mst_document *document) {
    mst_level *level = mst_document_copy_level(document);
    mst_bytes text = {0};
    mst_json_write(level->root.value, &text);
    for (int file = MST_DOCUMENT_GAME; file < mst_document_file_count(document); file++) {
        mst_json_write(mst_document_get(document, file, NULL), &text);
    }
    uint64_t hash = mst_hash_bytes(text.data, text.size, level->terrain ? mst_map_hash(level->terrain) : 0);
    mst_bytes_free(&text);
    mst_level_destroy(level);
    return hash;
}
