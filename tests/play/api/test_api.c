// The C API, through its public header alone.
#include "support/test.h"

#include <muster/muster.h>

typedef struct fuse {
    int ticks;
    float power;
    int cache; // not in the table
} fuse;

static const muster_field fuse_fields[] = {
    {"ticks", MUSTER_FIELD_INT, offsetof(fuse, ticks), .initial = 10, .low = 0, .high = 1000},
    {"power", MUSTER_FIELD_FLOAT, offsetof(fuse, power), .initial = 5},
};
static const muster_component_def fuse_def = {"fuse", sizeof(fuse), fuse_fields, 2};

// When a fuse burns down, it hurts its bearer, pays the owner, and leaves another bomb somewhere.
static void burn(muster_match *match, void *context) {
    *(bool *)context = muster_step(match);
    for (muster_entity bomb = 0; (bomb = muster_next_with(match, 0, bomb)) != 0;) {
        fuse *own = muster_get_component(match, 0, bomb);
        if (--own->ticks == 0) {
            muster_damage(match, bomb, 0, own->power);
            muster_add_stock(match, 1, "gold", 2);
            muster_remove_component(match, 0, bomb);
            muster_spawn(match, "bomb", 1, (muster_point){10.0f + 40.0f * muster_random(match), 10.0f}, 0);
        }
    }
}

typedef struct trial {
    bool has_stepped_inside;
    muster_system_def system;
    muster_match_def def;
} trial;

// A wall along z = 32 leaves a gap at x > 56.
static muster_match *open_trial(void **state, trial *self) {
    scratch_write_json(state, "game/game.json", "{'players': 2, 'resources': {'gold': {}}, 'fog': {}}");
    scratch_write_json(state, "game/types.json",
                       "{'bomb': {'health': 50, 'fuse': {'power': 7}}, 'scout': {'mover': {'speed': 5}, 'vision': 8},"
                       "'wall': {'obstacle': {'size': [56, 2]}}}");
    scratch_write(state, "game/rules.lua",
                  "game.on('spawned', function(event)\n"
                  "  if event.entity.fuse then event.entity.fuse.power = 9 end\nend)");
    scratch_write_json(state, "game/maps/field/terrain.json", "{'size': 64}");
    scratch_write_json(
        state, "game/maps/field/level.json",
        "{'entities': [{'id': 1, 'type': 'bomb', 'owner': 2, 'at': [50, 55], 'fuse': {'ticks': 3}},"
        "{'id': 2, 'type': 'scout', 'owner': 1, 'at': [8, 20]}, {'id': 3, 'type': 'wall', 'at': [28, 32]}]}");
    *self = (trial){.system = {"burn", burn, &self->has_stepped_inside}, .def = muster_match_defaults()};
    self->def.game = scratch_path(state, "game");
    self->def.components = &fuse_def;
    self->def.component_count = 1;
    self->def.systems = &self->system;
    self->def.system_count = 1;
    muster_error error;
    muster_match *match = muster_open(&self->def, &error);
    assert_succeeds(match, error);
    return match;
}

static void run(muster_match *match, int ticks) {
    for (int i = 0; i < ticks; i++) {
        assert_true(muster_step(match));
    }
}

static void a_native_component_is_read_from_json_and_scripts_and_stepped(void **state) {
    trial self;
    muster_match *match = open_trial(state, &self);
    assert_int_equal(((fuse *)muster_get_component(match, 0, 1))->ticks, 3);
    assert_int_equal(muster_spawn(match, "bomb", 1, (muster_point){5, 5}, 0), 0); // only a system may
    run(match, 3);
    assert_false(self.has_stepped_inside);
    assert_null(muster_get_component(match, 0, 1));
    assert_near(muster_stock(match, 1, "gold"), 2, 0);

    muster_entity next = muster_next_with(match, 0, 0);
    float power;
    assert_true(muster_read_stat(match, next, "fuse.power", &power));
    assert_near(power, 9, 0);
    run(match, 10);
    muster_entity_info info;
    assert_true(muster_read_entity(match, next, &info));
    assert_string_equal(info.type, "bomb");
    assert_near(info.health, 41, 0);
    assert_false(muster_read_stat(match, next, "mover.speed", &power));
    muster_close(match);
}

static void snapshots_and_saves_hold_native_state(void **state) {
    trial self;
    muster_match *match = open_trial(state, &self);
    run(match, 7);
    size_t size;
    void *snapshot = muster_snapshot(match, &size);
    muster_error error;
    assert_succeeds(muster_save(match, scratch_path(state, "a.save"), &error), error);
    uint64_t middle = muster_hash(match);
    ((fuse *)muster_get_component(match, 0, muster_next_with(match, 0, 0)))->power++;
    assert_true(muster_hash(match) != middle);
    assert_succeeds(muster_restore(match, snapshot, size, &error), error);
    assert_false(muster_restore(match, snapshot, size / 2, NULL));
    assert_true(muster_hash(match) == middle);
    run(match, 50);

    self.def.save = scratch_path(state, "a.save");
    muster_match *loaded = muster_open(&self.def, &error);
    assert_succeeds(loaded, error);
    run(loaded, 50);
    assert_true(muster_hash(loaded) == muster_hash(match));
    assert_false(muster_save(match, scratch_path(state, "a.save/under a file"), &error));
    assert_contains(error.message, "a.save");
    muster_free(snapshot);
    muster_close(loaded);
    muster_close(match);
}

static void a_unit_walks_the_route_that_was_found_for_it(void **state) {
    trial self;
    muster_match *match = open_trial(state, &self);
    uint64_t before = muster_hash(match);
    muster_point points[16];
    bool reaches;
    int count = muster_find_route(match, "scout", (muster_point){8, 20}, (muster_point){8, 44}, points, 16, &reaches);
    assert_true(reaches && count >= 3 && count <= 16 && muster_hash(match) == before);
    double length = 0;
    for (int i = 1; i < count; i++) {
        length += hypotf(points[i].x - points[i - 1].x, points[i].z - points[i - 1].z);
    }
    assert_near(length, 2 * hypot(48, 11) + 2, 5);
    assert_int_equal(muster_find_route(match, "wall", points[0], points[1], NULL, 0, NULL), 0);

    muster_entity scout = 2;
    muster_order order = {1, "move", &scout, 1, .has_point = true, .point = {8, 44}};
    assert_true(muster_give_order(match, &order));
    run(match, (int)(length / 5 * MUSTER_TICKS_PER_SECOND) + 60);
    muster_entity_info info;
    assert_true(muster_read_entity(match, scout, &info));
    assert_near(hypotf(info.position.x - 8, info.position.z - 44), 0, 1);

    order.player = 2;
    assert_true(muster_give_order(match, &order));
    run(match, 1);
    muster_event event;
    assert_true(muster_read_event(match, 0, &event));
    assert_string_equal(event.name, "refused");
    order.point.x = NAN;
    assert_false(muster_give_order(match, &order));
    muster_close(match);
}

static void a_player_lists_only_what_they_see(void **state) {
    trial self;
    muster_match *match = open_trial(state, &self);
    muster_entity entities[2];
    assert_int_equal(muster_list_entities(match, MUSTER_NEUTRAL, entities, 2), 3);
    assert_int_equal(entities[0], 1);
    assert_in_range(muster_list_entities(match, 1, entities, 1), 1, 2);
    assert_int_equal(entities[0], 2);
    assert_int_equal(muster_list_entities(match, 99, NULL, 0), 0);
    muster_close(match);
}

static void a_faulty_table_is_named(void **state) {
    trial self;
    muster_close(open_trial(state, &self));
    const muster_field outside = {"far", MUSTER_FIELD_VECTOR, .offset = 4};
    const muster_component_def faulty[] = {{"fuse", sizeof(fuse), &outside, 1},
                                           {"health", sizeof(fuse), fuse_fields, 2},
                                           {"muster_fuse", sizeof(fuse), fuse_fields, 2}};
    const char *const causes[] = {"\"fuse\": far lies outside", "\"health\": there is a component of that name",
                                  "kept for the engine"};
    for (int i = 0; i < MST_COUNT_OF(faulty); i++) {
        muster_error error;
        self.def.components = &faulty[i];
        assert_null(muster_open(&self.def, &error));
        assert_contains(error.message, causes[i]);
    }
}

TEST_SUITE(api, TEST(a_native_component_is_read_from_json_and_scripts_and_stepped),
           TEST(snapshots_and_saves_hold_native_state), TEST(a_unit_walks_the_route_that_was_found_for_it),
           TEST(a_player_lists_only_what_they_see), TEST(a_faulty_table_is_named))
