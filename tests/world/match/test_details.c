// What a view tells an interface on request, and what it must not.
#include "trial.h"

static const trial_def village = {
    .game = "{'resources': ['gold'], 'players': 2, 'fog': {'explored': true},"
            " 'defaults': {'player': {'stock': {'gold': 100}, 'population': {'houses': 9}, 'secret': {'number': 7}}},"
            " 'components': {'secret': {'number': 'int'}}}",
    .types =
        "{'worker': {'mover': {'speed': 4}, 'health': 50, 'vision': 8, 'builder': ['hut'], 'secret': {'number': 3},"
        "  'recipe': {'cost': {'gold': 40}, 'seconds': 4}, 'abilities': {'shout': {'cooldown': 10}},"
        "  'weapons': [{'damage': 1}], 'guard': false},"
        " 'hut': {'obstacle': {'size': [2, 2]}, 'placement': {'grid': 2}, 'producer': ['worker'], 'health': 90,"
        "  'recipe': {'cost': {'gold': 10}}},"
        " 'tower': {'extends': 'hut', 'recipe': {'requires': ['hut']}}}",
    .script = "state.asked = 0\n"
              "game.hook('placement', function() state.asked = state.asked + 1 end)\n"
              "game.define_ability('shout', {scope = 'instant', start = function() end})\n",
};

// The value at a path such as "entities.0.id", as text that lasts until the test ends; empty if there is none.
static const char *ask(void **state, mst_match *match, mst_view_request request, const char *path) {
    request.details = true;
    const mst_view *view = mst_match_view(match, &request);
    const json_t *value = view->details;
    while (*path) {
        size_t length = strcspn(path, ".");
        value =
            json_is_array(value) ? json_array_get(value, (size_t)(*path - '0')) : json_object_getn(value, path, length);
        path += length + (path[length] == '.');
    }
    char text[512] = "";
    json_dumpb(value, text, sizeof text - 1, JSON_ENCODE_ANY | JSON_COMPACT | JSON_REAL_PRECISION(2));
    for (char *quote = strchr(text, '"'); quote; quote = strchr(quote, '"')) {
        *quote = '\'';
    }
    mst_view_release(view);
    return scratch_read(state, scratch_write(state, "answer", text));
}

static mst_view_request about(int player, mst_entity entity) {
    return (mst_view_request){.player = player, .inspected_count = 1, .inspected = {entity}};
}

static void the_owner_sees_queues_rally_points_and_cool_downs(void **state) {
    mst_match *match = trial_open(state, &village);
    mst_entity hut = trial_spawn(match, "hut", 1, 11, 11);
    mst_entity worker = trial_spawn(match, "worker", 1, 20, 20);
    trial_order(match, hut, (mst_order){.kind = "rally", .has_point = true, .point = {30, 12}});
    assert_string_equal(ask(state, match, about(1, 0), "idle_workers.0"), mst_path_format("%u", worker).text);
    trial_order(match, worker, (mst_order){.kind = "move", .has_point = true, .point = {60, 20}});
    trial_order(match, worker, (mst_order){.kind = "shout"});
    trial_order(match, hut, (mst_order){.kind = "train", .name = "worker", .amount = 2});
    trial_run(match, 2 * MST_TICKS_PER_SECOND - 2, NULL);

    assert_string_equal(ask(state, match, about(1, hut), "entities.0.queue.0.progress"), "0.49");
    assert_string_equal(ask(state, match, about(1, hut), "entities.0.queue.1.type"), "'worker'");
    assert_string_equal(ask(state, match, about(1, hut), "entities.0.rally"), "{'x':30.0,'z':12.0}");
    assert_string_equal(ask(state, match, about(1, worker), "entities.0.orders.0.point.x"), "60.0");
    assert_string_equal(ask(state, match, about(1, worker), "entities.0.abilities.shout.left"), "8.0");
    assert_string_equal(ask(state, match, about(1, 0), "idle_workers"), "[]");
    assert_string_equal(ask(state, match, about(1, 0), "offers.worker.refusal"), "'Not enough gold'");
    assert_string_equal(ask(state, match, about(1, 0), "offers.tower.refusal"), "");
    assert_string_equal(ask(state, match, about(2, 0), "offers.tower.refusal"), "'Needs hut first'");
    mst_match_destroy(match);
}

static void an_enemy_shows_only_its_stats_and_only_in_sight(void **state) {
    mst_match *match = trial_open(state, &village);
    trial_spawn(match, "worker", 1, 10, 10);
    mst_entity near = trial_spawn(match, "worker", 2, 15, 10);
    mst_entity far = trial_spawn(match, "worker", 2, 55, 55);
    trial_run(match, MST_TICKS_PER_SECOND, NULL);
    assert_string_equal(ask(state, match, about(1, far), "entities"), "[]");
    assert_string_equal(ask(state, match, about(1, near), "entities.0.components.health.most"), "50.0");
    const char *secrets[] = {"entities.0.orders",    "entities.0.queue",  "entities.0.components.secret",
                             "entities.0.abilities", "entities.0.stance", "players.2.stock",
                             "players.2.secret"};
    for (int i = 0; i < MST_COUNT_OF(secrets); i++) {
        assert_string_equal(ask(state, match, about(1, near), secrets[i]), "");
        assert_string_not_equal(ask(state, match, about(2, near), secrets[i]), "");
        assert_string_not_equal(ask(state, match, about(MST_NEUTRAL, far), secrets[i]), "");
    }
    mst_match_destroy(match);
}

static void a_probe_snaps_says_why_and_changes_nothing(void **state) {
    mst_match *match = trial_open(state, &village);
    mst_entity own = trial_spawn(match, "hut", 1, 11, 11);
    trial_spawn(match, "hut", 2, 51, 51);
    trial_run(match, MST_TICKS_PER_SECOND, NULL);
    uint64_t before = mst_match_hash(match);
    mst_view_request request = about(1, own);
    request.probe = (mst_view_probe){"hut", .count = 4, .points = {{20.6f, 21.4f}, {11, 11}, {51, 51}, {-9, 5}}};
    assert_string_equal(ask(state, match, request, "plots.0"), "{'type':'hut','x':21.0,'z':21.0,'yaw':0.0}");
    assert_string_equal(ask(state, match, request, "plots.1.refusal"), "'Something is in the way'");
    assert_string_equal(ask(state, match, request, "plots.2.refusal"), "");
    assert_string_equal(ask(state, match, request, "plots.3.refusal"), "'That is off the map'");
    assert_int_equal(mst_match_hash(match), before);
    mst_match_destroy(match);
}

static void a_stance_decides_whether_a_unit_goes_for_an_enemy(void **state) {
    const struct {
        const char *stance;
        bool strikes_near, goes_for_far;
    } cases[] = {{"aggressive", true, true}, {"defensive", true, false}, {"passive", false, false}};
    for (int i = 0; i < 2 * MST_COUNT_OF(cases); i++) {
        mst_match *match = trial_open(state, &village);
        bool is_far = i % 2 == 1;
        mst_entity unit = trial_spawn(match, "worker", 1, 10, 10);
        trial_spawn(match, "worker", 2, is_far ? 15.0f : 11.1f, 10);
        mst_order order = {.kind = "stance", .name = "bold"};
        assert_string_equal(trial_order(match, unit, order), "There is no such stance");
        snprintf(order.name, sizeof order.name, "%s", cases[i / 2].stance);
        assert_null(trial_order(match, unit, order));
        assert_contains(ask(state, match, about(1, unit), "entities.0.stance"), cases[i / 2].stance);
        assert_int_equal(trial_run(match, 4 * MST_TICKS_PER_SECOND, "damaged") > 0,
                         is_far ? cases[i / 2].goes_for_far : cases[i / 2].strikes_near);
        mst_match_destroy(match);
    }
}

TEST_SUITE(details, TEST(the_owner_sees_queues_rally_points_and_cool_downs),
           TEST(an_enemy_shows_only_its_stats_and_only_in_sight), TEST(a_probe_snaps_says_why_and_changes_nothing),
           TEST(a_stance_decides_whether_a_unit_goes_for_an_enemy))
