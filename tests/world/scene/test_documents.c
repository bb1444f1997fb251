// Games, their types and their levels, as files.
#include "support/test.h"

#include "world/scene/game.h"
#include "world/scene/level.h"

typedef struct world {
    mst_ecs *ecs;
    mst_presets types;
    captured_log log;
    mst_problems problems;
    mst_record_reader reader;
} world;

static world *world_of(void **state, const char *types) {
    world *self = MST_NEW(world);
    self->ecs = mst_ecs_create();
    mst_scene_register(self->ecs);
    self->problems.log = capture_log(&self->log);
    self->reader = (mst_record_reader){&self->ecs->symbols, self->problems.log, .problems = &self->problems};
    mst_error error;
    mst_json file = mst_json_root(mst_json_load(scratch_write_json(state, "types.json", types), &error), "types.json");
    assert_succeeds(file.value, error);
    mst_presets_read(&self->types, self->ecs, &self->reader, &file, 1);
    json_decref(file.value);
    return self;
}

static void world_free(world *self) {
    mst_presets_free(&self->types);
    mst_ecs_free(self->ecs);
    mst_free(self);
}

static const mst_preset *type_of(const world *self, const char *name) {
    const mst_preset *type = mst_presets_find(&self->types, mst_symbols_find(&self->ecs->symbols, name));
    assert_that(type, "there is no type %s", name);
    return type;
}

static const void *part_of(const world *self, const char *type, const char *component) {
    return mst_preset_get(type_of(self, type), mst_ecs_find_pool(self->ecs, component));
}

static void several_bases_merge_key_by_key_and_share_an_ancestor(void **state) {
    world *self =
        world_of(state, "{'both': {'extends': ['wide', 'tall'], 'model': {'tint': 0.5}}, '_note': 'mine',"
                        " 'root': {'region': {'radius': 1, 'size': 1}, 'name': 'root', 'model': 'cube'},"
                        " 'wide': {'extends': 'root', 'region': {'radius': 2}, 'model': {'scale': 2}},"
                        " 'tall': {'extends': ['root', 'mark'], 'region': {'size': 3, 'raduis': 1}, 'name': null},"
                        " 'mark': {'start': 4, 'model': {'scale': 5}}}");
    const mst_region *region = part_of(self, "both", "region");
    const mst_appearance *model = part_of(self, "both", "model");
    assert_true(region->radius == 2.0f && region->size.x == 3.0f);
    assert_true(strcmp(model->name, "cube") == 0 && model->scale.x == 5.0f && model->tint.x == 0.5f);
    assert_true(!part_of(self, "both", "name") && part_of(self, "both", "start") && part_of(self, "wide", "name"));
    assert_int_equal(self->types.count, 5);
    for (int i = 0; i < self->types.count; i++) {
        assert_true(mst_preset_is(type_of(self, "both"), self->types.items[i].name));
    }
    assert_false(mst_preset_is(type_of(self, "wide"), type_of(self, "tall")->name));
    assert_int_equal(self->log.count, 1);
    world_free(self);
}

static void a_cycle_of_any_length_is_named_once(void **state) {
    const char *const cases[][2] = {
        {"{'a': {'extends': 'a'}}", "a.extends: a type cannot extend itself: a extends a"},
        {"{'z': {'extends': ['y', 'a']}, 'y': {}, 'a': {'extends': ['y', 'b']}, 'b': {'extends': 'c'}, 'c': "
         "{'extends': 'a'}}",
         ": a extends b extends c extends a"},
    };
    for (int i = 0; i < MST_COUNT_OF(cases); i++) {
        world *self = world_of(state, cases[i][0]);
        assert_int_equal(self->log.count, 1);
        assert_contains(self->log.text, cases[i][1]);
        world_free(self);
    }
}

static mst_level *level_of(void **state, const char *text, mst_error *error) {
    return mst_level_open(mst_path_folder(scratch_write_json(state, "map/level.json", text)).text, NULL, (mst_log){0},
                          error);
}

static void a_level_keeps_its_ids_and_unknown_keys_through_a_save(void **state) {
    mst_error error;
    mst_level *level = level_of(state,
                                "{'future': {'x': [0.1]}, 'entities': [{'parent': 7, 'type': 'post', 'owner': 2},"
                                " {'id': 7, 'at': [3, 4], 'yaw': 90, 'plugin': true}, {'id': 2, 'parent': 8}]}",
                                &error);
    assert_succeeds(level && mst_level_save_document(level, scratch_path(state, "copy"), &error), error);
    mst_level *copy = mst_level_open(scratch_path(state, "copy"), NULL, (mst_log){0}, &error);
    assert_succeeds(copy, error);
    assert_true(json_equal(level->root.value, copy->root.value));
    const char *saved = scratch_read(state, copy->file.text);
    assert_true(strstr(saved, "\"future\"") && strstr(saved, "\"plugin\"") && strstr(saved, "\"id\": 8"));

    world *self = world_of(state, "{'post': {'transform': {'position': [0, 0, 2]}}}");
    mst_placed_array placed = {0};
    mst_level_place(copy, &self->types, self->ecs, &self->reader, &placed);
    assert_that(self->problems.count == 0 && placed.count == 3, "%s", self->log.text);
    assert_true(placed.items[2].entity == 8 && placed.items[2].owner == 2 && mst_ecs_parent(self->ecs, 2) == 8);
    mst_transform post = mst_world_transform(self->ecs, mst_ecs_find_pool(self->ecs, "transform"), 2);
    assert_near(mst_vec3_distance(post.position, (mst_vec3){5, 0, 4}), 0.0, 1e-5);
    mst_array_free(&placed);
    world_free(self);
    mst_level_destroy(copy);
    mst_level_destroy(level);
}

static void a_faulty_level_is_refused_with_its_place(void **state) {
    const char *const cases[][2] = {
        {"{'format': 2}", "update Muster"},
        {"{'entities': {}}", "entities: should be a list"},
        {"{'entities': [null]}", "entities[0]: should be an object"},
        {"{'entities': [{'id': 100000000}, {}]}", "use lower ids"},
        {"{'entities': [{'id': 3}, {'id': 3}]}", "entities[1]: another entity has the id 3"},
        {"{'entities': [{'parent': 2}, {'parent': 1}]}", "entities[1].parent: makes the entity its own ancestor"},
    };
    for (int i = 0; i < MST_COUNT_OF(cases); i++) {
        world *self = world_of(state, "{}");
        scratch_write_json(state, "map/level.json", cases[i][0]);
        mst_level *level = mst_level_read(scratch_path(state, "map"), NULL, &self->problems);
        mst_placed_array placed = {0};
        mst_level_place(level, &self->types, self->ecs, &self->reader, &placed);
        assert_contains(self->log.text, cases[i][1]);
        assert_int_equal(self->log.count, 1);
        mst_array_free(&placed);
        mst_level_destroy(level);
        world_free(self);
    }
}

static void a_game_finds_its_maps_by_name_and_never_outside(void **state) {
    const char *const folders[] = {"Alps", "alps", "The long and winding valley of the river, for two to four players"};
    for (int i = 0; i < MST_COUNT_OF(folders); i++) {
        scratch_write_json(state, mst_path_format("game/Maps/%s/level.json", folders[i]).text, "{}");
    }
    scratch_write_json(state, "elsewhere/level.json", "{}");
    scratch_write_json(state, "game/GAME.JSON",
                       "{'maps': {'_note': 'mine', 'out': '../elsewhere'}, 'defaults': {'map': '../elsewhere'}}");
    mst_error error;
    mst_game *game = mst_game_open(scratch_path(state, "game"), (mst_log){0}, &error);
    assert_succeeds(game, error);
    assert_string_equal(game->name, "game");
    mst_names names;
    mst_game_list_maps(game, &names);
    assert_int_equal(names.count, 1 + MST_COUNT_OF(folders));
    mst_names_free(&names);
    mst_path found;
    for (int i = 0; i < MST_COUNT_OF(folders); i++) {
        assert_succeeds(mst_game_find_map(game, folders[i], &found, &error), error);
        assert_string_equal(mst_path_name(found.text), folders[i]);
    }
    assert_succeeds(mst_game_find_map(game, "ALPS", &found, &error), error);
    assert_succeeds(mst_game_find_map(game, scratch_path(state, "elsewhere"), &found, &error), error);
    assert_false(mst_game_find_map(game, "out", &found, &error));
    assert_contains(error.message, "maps.out: \"../elsewhere\" is outside");
    assert_false(mst_game_find_map(game, NULL, &found, &error));
    assert_contains(error.message, "defaults.map");
    mst_game_close(game);
}

TEST_SUITE(documents, TEST(several_bases_merge_key_by_key_and_share_an_ancestor),
           TEST(a_cycle_of_any_length_is_named_once), TEST(a_level_keeps_its_ids_and_unknown_keys_through_a_save),
           TEST(a_faulty_level_is_refused_with_its_place), TEST(a_game_finds_its_maps_by_name_and_never_outside))
