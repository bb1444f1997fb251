// The mirror's independent answer is a real match of the same document.
#include "easel.h"

#include "editor/tools/references.h"
#include "editor/tools/walkable.h"
#include "world/match/match.h"
#include "world/sim/entities.h"
#include "world/sim/health.h"

static mst_entity random_entity(easel *self, mst_random *random) {
    const mst_pool *entities = &self->mirror->entities;
    return entities->count > 0 ? entities->entities[mst_random_below(random, entities->count)] : 0;
}

static mst_vec2 random_point(mst_random *random) {
    float x = mst_random_between(random, 30.0f, EASEL_SIDE - 30.0f);
    return (mst_vec2){x, mst_random_between(random, 30.0f, EASEL_SIDE - 30.0f)};
}

static void place_something(easel *self, mst_random *random) {
    static const char *const names[] = {"hut", "keep", "Cube", "Region", "Path", "Empty", "Occluder"};
    int index = mst_random_below(random, MST_COUNT_OF(names));
    mst_preset_choice choice = mst_preset_choose(index < 2 ? MST_PRESET_TYPE : MST_PRESET_BUILT_IN, names[index], 1);
    assert_true(mst_preset_place(self->workspace, &choice, random_point(random)));
}

static void pose_something(easel *self, mst_random *random) {
    const mst_mirrored *entity = mst_mirror_find(self->mirror, self->workspace->selection.active);
    if (!entity->is_group) {
        mst_transform world = entity->world;
        world.position = mst_from_glm(mst_surface_point(self->mirror->terrain, random_point(random)));
        world.position.y += (float)mst_random_below(random, 2);
        world.rotation.y = mst_random_between(random, -180.0f, 180.0f);
        world.rotation.x = (float)mst_random_below(random, 2) * 20.0f;
        mst_edit_set_world(self->mirror, entity->id, &world);
    }
}

static void edit_at_random(easel *self, mst_random *random) {
    mst_workspace *workspace = self->workspace;
    int kind = self->mirror->entities.count > 0 ? mst_random_below(random, 14) : 0;
    if (kind > 2) {
        easel_select(self, random_entity(self, random));
    }
    if (kind <= 2) {
        place_something(self, random);
    } else if (kind <= 4) {
        pose_something(self, random);
    } else if (kind <= 6) {
        mst_edit_reparent(workspace, random_entity(self, random));
    } else if (kind == 7) {
        mst_edit_group(workspace);
    } else if (kind == 8) {
        mst_edit_ungroup(workspace);
    } else if (kind == 9) {
        mst_edit_delete(workspace);
    } else if (kind == 10) {
        mst_cell cell = mst_map_cell_at(self->mirror->terrain, random_point(random));
        mst_map_fill(mst_document_edit_terrain(self->document), MST_LAYER_HEIGHT,
                     (mst_cell_rect){cell.x - 25, cell.z - 25, cell.x + 25, cell.z + 25},
                     mst_random_below(random, 40000));
    } else if (kind == 11) {
        mst_document_set(self->document, MST_DOCUMENT_TYPES, MST_KEYS("hut", "transform", "scale"),
                         json_integer(1 + mst_random_below(random, 2)));
    } else if (kind == 12 && self->mirror->entities.count < 40) {
        mst_edit_duplicate(workspace);
    } else {
        mst_document_undo(self->document);
    }
    mst_document_commit(self->document);
    mst_workspace_update(workspace);
}

static void assert_same_place(const mst_transform *first, const mst_transform *second, double allowance) {
    for (int corner = 0; corner < 4; corner++) {
        mst_vec3 point = {corner == 1, corner == 2, corner == 3};
        assert_near(mst_vec3_distance(mst_transform_apply(first, point), mst_transform_apply(second, point)), 0.0,
                    allowance);
    }
}

static void assert_like_a_match(easel *self) {
    mst_match *match = easel_play(self);
    const mst_sim *sim = mst_match_sim(match);
    int in_tiles = 0;
    for (int i = 0; i < MST_TILES; i++) {
        in_tiles += self->mirror->tiles[i].entities.count;
    }
    assert_int_equal(in_tiles, json_array_size(json_object_get(sim->level->root.value, "entities")));
    for (int i = 0; i < self->mirror->entities.count; i++) {
        const mst_mirrored *entity = mst_pool_at(&self->mirror->entities, i);
        const mst_mirrored *carrier = mst_mirror_carrier(self->mirror, entity->parent);
        assert_int_equal(mst_ecs_parent(sim->ecs, entity->id), carrier ? carrier->id : 0);
        assert_int_equal(mst_entity_owner(sim, entity->id), entity->owner);
        mst_transform world = mst_world_transform(sim->ecs, sim->transforms, entity->id);
        assert_same_place(&world, &entity->world, 0.0);
        mst_ray_target placed;
        if (mst_scene_picture_find(self->workspace->picture, entity->id, &placed)) {
            assert_near(glms_vec3_distance(glms_vec3(placed.transform.col[3]), mst_to_glm(world.position)), 0.0, 0.0);
        }
    }
    mst_match_destroy(match);
}

static void after_any_edits_it_places_everything_as_a_match_does(void **state) {
    easel *self = easel_open(state);
    mst_random random = mst_random_seeded(5);
    for (int step = 1; step <= 400; step++) {
        edit_at_random(self, &random);
        if (step % 40 == 0) {
            assert_like_a_match(self);
        }
    }
    assert_true(self->mirror->entities.count > 15);
    for (int step = 0; step < 100; step++) {
        mst_document_undo(self->document);
    }
    mst_workspace_update(self->workspace);
    assert_like_a_match(self);
    easel_close(self);
}

static void regrouping_moves_nothing_and_grouped_units_still_walk(void **state) {
    easel *self = easel_open(state);
    mst_entity base =
        easel_add(self, "{'type': 'hut', 'at': [70, 80], 'transform': {'rotation': [10, 50, -20], 'scale': 3}}");
    mst_entity scout = easel_add(self, "{'type': 'scout', 'owner': 1, 'at': [90, 75], 'yaw': 30}");
    mst_transform before = mst_mirror_find(self->mirror, scout)->world;
    easel_select(self, scout);
    mst_entity group = mst_edit_group(self->workspace);
    easel_expect(self, scout, "{'type': 'scout', 'owner': 1, 'at': [90, 75], 'yaw': 30, 'parent': 3}");
    mst_match *match = easel_play(self);
    assert_true(mst_entity_can_move(mst_match_sim(match), scout));
    mst_match_destroy(match);

    assert_false(mst_edit_reparent(self->workspace, scout));
    assert_true(mst_edit_reparent(self->workspace, base));
    assert_int_equal(mst_mirror_find(self->mirror, group)->parent, base);
    assert_same_place(&before, &mst_mirror_find(self->mirror, scout)->world, 2e-3);
    mst_edit_ungroup(self->workspace);
    assert_null(mst_mirror_find(self->mirror, group));
    assert_true(mst_edit_reparent(self->workspace, 0));
    assert_same_place(&before, &mst_mirror_find(self->mirror, scout)->world, 2e-3);
    easel_close(self);
}

static void edits_write_only_what_differs_and_keep_what_they_do_not_know(void **state) {
    easel *self = easel_open(state);
    mst_entity scout = easel_add(self, "{'type': 'scout', 'mood': 'grim', 'health': {'luck': 3}}");
    const mst_pool *healths = mst_ecs_find_pool(self->mirror->sim->ecs, "health");
    const mst_pool *cues = mst_ecs_find_pool(self->mirror->sim->ecs, "cues");
    const mst_field *most = mst_schema_find(healths->schema, "most");
    mst_health health = {.most = 55};
    mst_edit_set_field(self->mirror, scout, healths, most, &health);
    easel_select(self, scout);
    mst_edit_set_model(self->workspace, "no such thing");
    mst_edit_remove_component(self->workspace, self->mirror->sim->movers);
    mst_cues fewer;
    mst_record_copy(cues->schema, &fewer, mst_mirrored_get(mst_mirror_find(self->mirror, scout), cues));
    fewer.list.count = 1;
    fewer.list.items[0].scale = 2.5f;
    mst_edit_set_field(self->mirror, scout, cues, &cues->schema->fields[0], &fewer);
    mst_record_free(cues->schema, &fewer);
    easel_expect(self, scout,
                 "{'type': 'scout', 'mood': 'grim', 'health': {'luck': 3, 'most': 55}, 'model': 'no such thing',"
                 " 'mover': null, 'cues': {'walk': {'scale': 2.5}, 'died': null}}");
    mst_ray_target placeholder;
    assert_true(mst_scene_picture_find(self->workspace->picture, scout, &placeholder));

    mst_edit_set_field(self->mirror, scout, healths, most, NULL);
    mst_edit_set_field(self->mirror, scout, cues, &cues->schema->fields[0], NULL);
    mst_edit_set_model(self->workspace, "cone");
    mst_edit_add_component(self->workspace, self->mirror->sim->movers);
    easel_expect(self, scout, "{'type': 'scout', 'mood': 'grim', 'health': {'luck': 3}}");
    easel_close(self);
}

static void a_saved_preset_is_placed_whole_and_names_its_own_copies(void **state) {
    easel *self = easel_open(state);
    mst_entity hut = easel_add(self, "{'type': 'hut', 'at': [60, 60], 'bounty': {'for': 2}}");
    easel_add(self, "{'parent': 1, 'path': [[61, 60], [70, 65]], 'transform': {'position': [1, 2, 3]}}");
    easel_select(self, hut);
    assert_true(mst_preset_save(self->workspace, "Hütte"));
    mst_preset_choice choice = mst_preset_choose(MST_PRESET_SAVED, "Hütte", 2);
    assert_true(mst_preset_place(self->workspace, &choice, (mst_vec2){100, 90}));
    easel_expect(self, 3, "{'type': 'hut', 'at': [100, 90], 'bounty': {'for': 4}}");
    easel_expect(self, 4, "{'parent': 3, 'path': [[101, 90], [110, 95]], 'transform': {'position': [1, 2, 3]}}");

    static const char *const others[] = {"7", "{}", "{'entities': []}", "{'entities': [{}, 3]}"};
    for (int i = 0; i < MST_COUNT_OF(others); i++) {
        json_t *other = easel_json(others[i]);
        assert_false(mst_snippet_place(self->workspace, other, (mst_vec2){0}, 0));
        json_decref(other);
    }
    assert_int_equal(self->mirror->entities.count, 4);

    mst_references_rename(self->mirror, "type", "hut", "lodge");
    assert_true(mst_preset_place(self->workspace, &choice, (mst_vec2){20, 30}));
    easel_expect(self, 5, "{'type': 'lodge', 'at': [20, 30], 'bounty': {'for': 6}}");
    easel_close(self);
}

static void faulty_entities_are_shown_and_named_and_can_be_edited(void **state) {
    static const char *const faults[][2] = {
        {"{'type': 'scuot'}", "did you mean \"scout\""},
        {"{'parent': 3}", "missing or lies under it"},
        {"{'parent': 2, 'start': 99}", "start"},
        {"{'parent': 4}", "missing or lies under it"},
        {"{'at': [-1e30, 5], 'owner': 1e30, 'model': 'cube'}", "off the map"},
        {"{'model': {'name': 'gone.glb', 'scale': 'big'}, 'region': 7, 'transform': {'scale': 0}}", "scale"},
    };
    easel *self = easel_open(state);
    for (int i = 0; i < MST_COUNT_OF(faults); i++) {
        easel_add(self, faults[i][0]);
    }
    for (mst_entity entity = 1; entity <= MST_COUNT_OF(faults); entity++) {
        captured_log heard = {0};
        mst_mirror_check(self->mirror, entity, &(mst_problems){.log = capture_log(&heard)});
        assert_contains(heard.text, faults[entity - 1][1]);
    }
    mst_edit_select_all(self->workspace);
    mst_edit_duplicate(self->workspace);
    mst_edit_fit_occluders(self->workspace);
    mst_edit_drop(self->workspace);
    assert_non_null(mst_workspace_draw(self->workspace));
    assert_int_equal(self->mirror->entities.count, 2 * MST_COUNT_OF(faults));
    easel_close(self);
}

static void the_walkable_overlay_is_the_grid_of_a_match(void **state) {
    easel *self = easel_open(state);
    mst_random random = mst_random_seeded(9);
    for (int i = 0; i < 25; i++) {
        place_something(self, &random);
        pose_something(self, &random);
        mst_workspace_update(self->workspace);
    }
    mst_map_fill(mst_document_edit_terrain(self->document), MST_LAYER_GROUND, (mst_cell_rect){50, 60, 110, 66},
                 MST_GROUND_ROAD);
    mst_workspace_update(self->workspace);
    mst_match *match = easel_play(self);
    mst_sim *sim = mst_match_sim(match);
    int counts[MST_GOINGS] = {0};
    for (int type = 0; type < 2; type++) {
        const mst_mover *mover = mst_preset_get(&sim->types.items[type], sim->movers);
        const mst_nav_class *ground = mst_movement_class(sim->movement, mover, 1);
        enum { PIECE = 32 };
        for (int piece = 0; piece < EASEL_SIDE * EASEL_SIDE / (PIECE * PIECE); piece++) {
            mst_cell corner = {piece % (EASEL_SIDE / PIECE) * PIECE, piece / (EASEL_SIDE / PIECE) * PIECE};
            uint8_t goings[PIECE * PIECE];
            mst_walkable_read(self->mirror, mover,
                              (mst_cell_rect){corner.x, corner.z, corner.x + PIECE, corner.z + PIECE}, goings);
            for (int i = 0; i < PIECE * PIECE; i++) {
                mst_nav_cell cell = mst_nav_cell_at(ground, (mst_cell){corner.x + i % PIECE, corner.z + i / PIECE});
                assert_int_equal(goings[i] == MST_GOING_CLOSED, cell.cost == 0);
                assert_true(goings[i] != MST_GOING_ROAD || cell.cost == MST_NAV_COST_ROAD);
                assert_true(goings[i] != MST_GOING_STEEP || (cell.exits & 15) != 15);
                counts[goings[i]]++;
            }
        }
    }
    assert_true(counts[MST_GOING_OPEN] > 0 && counts[MST_GOING_ROAD] > 0 && counts[MST_GOING_STEEP] > 0);
    mst_match_destroy(match);
    easel_close(self);
}

TEST_SUITE(mirror, TEST(after_any_edits_it_places_everything_as_a_match_does),
           TEST(regrouping_moves_nothing_and_grouped_units_still_walk),
           TEST(edits_write_only_what_differs_and_keep_what_they_do_not_know),
           TEST(a_saved_preset_is_placed_whole_and_names_its_own_copies),
           TEST(faulty_entities_are_shown_and_named_and_can_be_edited),
           TEST(the_walkable_overlay_is_the_grid_of_a_match))
