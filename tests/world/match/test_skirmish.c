// The rules and the balance of games/skirmish.
#include "arena.h"

#include "world/nav/route.h"
#include "world/sim/recipes.h"
#include "world/sim/stock.h"

#include <stdio.h>

static const char skirmish[] = MUSTER_SOURCE_FOLDER "/games/skirmish";

static mst_match *open_map(const char *map, const mst_setup *setup) {
    mst_error error;
    mst_match *match = mst_match_open(&(mst_match_def){.game = skirmish, .map = map, .setup = setup}, &error);
    assert_succeeds(match, error);
    return match;
}

// Level ground with a keep in each of two corners. `script` runs after the game's.
static const char *write_field(void **state, const char *script) {
    scratch_write(state, "field/terrain.json", "{\"size\": 128}");
    scratch_write(state, "field/test.lua", script);
    scratch_write_json(
        state, "field/level.json",
        "{'script': 'test.lua', 'entities': [{'start': 1, 'at': [12, 12]}, {'start': 2, 'at': [116, 116]}]}");
    return scratch_path(state, "field");
}

// How many the player has; `last` may be NULL.
static int count_of(const mst_match *match, const char *type, int player, mst_entity *last) {
    const mst_sim *sim = mst_match_sim(match);
    int count = 0;
    for (int i = 0; i < sim->identities->count; i++) {
        const mst_identity *identity = mst_pool_at(sim->identities, i);
        if (identity->owner == player && !identity->absent && identity->type && strcmp(identity->type, type) == 0) {
            count++;
            if (last) {
                *last = sim->identities->entities[i];
            }
        }
    }
    return count;
}

static mst_entity one_of(const mst_match *match, const char *type, int player) {
    mst_entity entity = 0;
    assert_that(count_of(match, type, player, &entity) > 0, "player %d has no %s", player, type);
    return entity;
}

static void make_rich(mst_match *match) {
    mst_sim *sim = mst_match_sim(match);
    mst_stock_add(sim, 1, mst_sim_symbol(sim, "gold"), 9000.0f);
    mst_stock_add(sim, 1, mst_sim_symbol(sim, "wood"), 9000.0f);
}

// Gives the order, and runs until the event.
static void carry_out(mst_match *match, mst_entity entity, mst_order order, const char *name, const char *event) {
    snprintf(order.name, sizeof order.name, "%s", name);
    const char *refusal = trial_order(match, entity, order);
    assert_that(!refusal, "%s: %s", name, refusal);
    for (int tick = 0; !arena_event(match, event); tick++) {
        assert_that(tick < 3000, "%s is never %s", name, event);
        trial_run(match, 1, NULL);
    }
}

// Kills come from a script, since the rules hear only of what happens during a tick.
static const char executioner[] = "game.define_order('raze', {scope = 'player', start = function(order)\n"
                                  "    game.find({type = 'keep', owner = order.player})[1]:kill()\n"
                                  "end})";

static void a_player_is_out_with_the_last_finished_keep(void **state) {
    mst_match *match = open_map(write_field(state, executioner), NULL);
    make_rich(match);
    trial_spawn(match, "keep", 1, 40, 12);
    carry_out(match, one_of(match, "peasant", 1), arena_order_to("build", 12, 32), "keep", "placed");
    assert_null(trial_order(match, 0, (mst_order){.player = 1, .kind = "raze"}));
    assert_int_equal(mst_match_sim(match)->winner, 0);
    assert_null(trial_order(match, 0, (mst_order){.player = 1, .kind = "raze"}));
    assert_int_equal(count_of(match, "keep", 1, NULL), 1);
    assert_int_equal(mst_match_sim(match)->winner, 2);
    mst_match_destroy(match);
}

static void a_team_wins_together_and_a_closed_seat_has_no_base(void **state) {
    (void)state;
    mst_setup setup = {.map = "highlands",
                       .seat_count = 4,
                       .seats = {{1, MST_SEAT_HUMAN, .team = 1},
                                 {2, MST_SEAT_HUMAN, .team = 2},
                                 {3, MST_SEAT_HUMAN, .team = 1},
                                 {4, MST_SEAT_CLOSED, .team = 2}}};
    mst_match *match = open_map("highlands", &setup);
    assert_int_equal(count_of(match, "keep", 4, NULL), 0);
    assert_null(trial_order(match, 0, (mst_order){.player = 1, .kind = "resign"}));
    assert_int_equal(mst_match_sim(match)->winner, 0);
    assert_int_equal(count_of(match, "keep", 1, NULL) + count_of(match, "peasant", 1, NULL), 0);
    assert_int_equal(count_of(match, "peasant", 3, NULL), 5);
    assert_null(trial_order(match, 0, (mst_order){.player = 2, .kind = "resign"}));
    assert_int_equal(mst_match_sim(match)->winner, 1);
    mst_match_destroy(match);
}

static void buildings_crumble_in_a_long_match(void **state) {
    mst_match *match = open_map(write_field(state, ""), NULL);
    mst_entity keep = one_of(match, "keep", 2);
    mst_entity peasant = one_of(match, "peasant", 2);
    float keep_health = arena_health(match, keep);
    float peasant_health = arena_health(match, peasant);
    assert_int_equal(trial_run(match, 25 * 60 * MST_TICKS_PER_SECOND + 10, "message"), 1);
    assert_near(arena_health(match, keep), keep_health / 2.0f, 0.1);
    assert_near(arena_health(match, peasant), peasant_health, 0.0);
    mst_match_destroy(match);
}

// For each research, a type and a number that it changes, as its description says.
static const char effects[] =
    "local effects = {\n"
    "    sharp_tools = {'peasant', 0.9 * 1.25, function(e) return e.gatherer.rates.wood end},\n"
    "    handcarts = {'peasant', 15, function(e) return e.gatherer.capacity end},\n"
    "    steel_blades = {'knight', game.type('knight').weapons[1].damage * 1.25,\n"
    "                    function(e) return e.weapons[1].damage end},\n"
    "    longbows = {'tower', game.type('tower').weapons[1].range + 2, function(e) return e.weapons[1].range end},\n"
    "    chain_mail = {'archer', 2, function(e) return e.health.defence end},\n"
    "    masonry = {'wall', game.type('wall').health.most * 1.3, function(e) return e.health.most end},\n"
    "    swift_horses = {'knight', game.type('knight').mover.speed * 1.2, function(e) return e.mover.speed end}}\n"
    "game.define_order('verify', {scope = 'player', start = function() end, check = function(order)\n"
    "    local type, wanted, read = table.unpack(effects[order.name])\n"
    "    local value = read(game.find({type = type, owner = 1})[1])\n"
    "    return math.abs(value - wanted) < 0.01 or 'unchanged'\n"
    "end})";

static void everything_can_be_built_trained_and_researched(void **state) {
    static const char *const buildings[] = {"house",    "storehouse", "barracks", "stable", "forge",
                                            "workshop", "market",     "tower",    "wall",   "gate"};
    static const char *const units[][2] = {{"keep", "peasant"},
                                           {"barracks", "spearman"},
                                           {"barracks", "archer"},
                                           {"stable", "knight"},
                                           {"workshop", "catapult"}};
    static const char *const research[][2] = {
        {"keep", "sharp_tools"}, {"keep", "handcarts"}, {"forge", "steel_blades"}, {"forge", "longbows"},
        {"forge", "chain_mail"}, {"forge", "masonry"},  {"stable", "swift_horses"}};
    mst_match *match = open_map(write_field(state, effects), NULL);
    make_rich(match);
    for (int i = 0; i < MST_COUNT_OF(buildings); i++) {
        carry_out(match, one_of(match, "peasant", 1), arena_order_to("build", 10.0f + 9.0f * (float)i, 32),
                  buildings[i], "built");
    }
    for (int i = 0; i < MST_COUNT_OF(units); i++) {
        int before = count_of(match, units[i][1], 1, NULL);
        carry_out(match, one_of(match, units[i][0], 1), (mst_order){.kind = "train"}, units[i][1], "trained");
        assert_int_equal(count_of(match, units[i][1], 1, NULL), before + 1);
    }
    for (int i = 0; i < MST_COUNT_OF(research); i++) {
        mst_order verify = {.player = 1, .kind = "verify"};
        snprintf(verify.name, sizeof verify.name, "%s", research[i][1]);
        assert_string_equal(trial_order(match, 0, verify), "unchanged");
        carry_out(match, one_of(match, research[i][0], 1), (mst_order){.kind = "research"}, research[i][1],
                  "researched");
        assert_that(!trial_order(match, 0, verify), "%s has no effect", research[i][1]);
    }
    mst_match_destroy(match);
}

// As many as the budget buys, in ranks, sent at the other side.
static int field_army(mst_match *match, const char *type, int player, float budget) {
    mst_sim *sim = mst_match_sim(match);
    mst_job job = mst_job_make(sim, player, mst_sim_find_type(sim, type));
    float price = 0.0f;
    for (int i = 0; i < job.cost.count; i++) {
        price += job.cost.items[i].amount;
    }
    mst_record_free(&mst_job_schema, &job);
    int count = (int)(budget / price + 0.5f);
    float back = player == 1 ? -1.0f : 1.0f;
    mst_order order = arena_order_to("attack_move", 64.0f - 24.0f * back, 64);
    for (int i = 0; i < count; i++) {
        int rank = i / 5;
        mst_array_push(&order.entities, trial_spawn(match, type, player, 64.0f + back * (18.0f + 2.0f * (float)rank),
                                                    58.0f + 3.0f * (float)(i % 5)));
    }
    if (mst_entity_can_move(sim, order.entities.items[0])) {
        assert_null(trial_order(match, 0, order));
    }
    mst_array_free(&order.entities);
    return count;
}

static void each_unit_beats_what_it_counters_at_equal_cost(void **state) {
    static const char *const pairs[][2] = {{"spearman", "knight"},
                                           {"knight", "archer"},
                                           {"archer", "spearman"},
                                           {"knight", "catapult"},
                                           {"catapult", "tower"}};
    const char *field = write_field(state, "");
    for (int i = 0; i < 2 * MST_COUNT_OF(pairs); i++) {
        const char *const *pair = pairs[i / 2];
        float budget = i % 2 ? 1700.0f : 560.0f;
        mst_match *match = open_map(field, NULL);
        int fielded = field_army(match, pair[0], 1, budget);
        field_army(match, pair[1], 2, budget);
        for (int second = 0; second < 150 && count_of(match, pair[1], 2, NULL) > 0; second++) {
            trial_run(match, MST_TICKS_PER_SECOND, NULL);
        }
        int left = count_of(match, pair[0], 1, NULL);
        int enemies = count_of(match, pair[1], 2, NULL);
        assert_that(enemies == 0 && 3 * left >= fielded, "%d of %d %s are left, and %d %s", left, fielded, pair[0],
                    enemies, pair[1]);
        mst_match_destroy(match);
    }
}

static void the_battle_opens_with_ten_thousand_who_fight(void **state) {
    (void)state;
    static const char *const types[] = {"spearman", "archer", "knight"};
    mst_match *match = open_map("battle", NULL);
    int soldiers = 0;
    for (int i = 0; i < MST_COUNT_OF(types); i++) {
        soldiers += count_of(match, types[i], 1, NULL) + count_of(match, types[i], 2, NULL);
    }
    assert_int_equal(soldiers, 10000);
    assert_true(trial_run(match, 90, "damaged") > 0);
    assert_int_equal(mst_match_sim(match)->winner, 0);
    mst_match_destroy(match);
}

// Each player's peasants bring in both resources, and there is a way to every other keep.
static void assert_playable(const char *map, int players) {
    mst_match *match = open_map(map, NULL);
    mst_sim *sim = mst_match_sim(match);
    assert_false(mst_player_exists(sim, players + 1));
    mst_router *router = mst_router_create();
    for (int player = 1; player <= players; player++) {
        mst_entity peasant = one_of(match, "peasant", player);
        mst_vec2 home = trial_place(match, peasant);
        const mst_nav_class *walker =
            mst_movement_class(sim->movement, trial_component(match, peasant, "mover"), player);
        mst_vec2 rival = trial_place(match, one_of(match, "peasant", player % players + 1));
        mst_vec2 end;
        assert_int_equal(mst_route_nearest_reachable(router, walker, home, rival, &end), MST_ROUTE_FOUND);
        assert_true(mst_vec2_distance(home, rival) > 60.0f);

        mst_order mining = {.kind = "gather"};
        for (int i = 0; i < sim->identities->count; i++) {
            mst_entity entity = sim->identities->entities[i];
            bool is_mine = mst_entity_type(sim, entity) == mst_sim_find_type(sim, "gold_mine");
            mining.target =
                is_mine && mst_vec2_distance(trial_place(match, entity), home) < 22.0f ? entity : mining.target;
        }
        assert_null(trial_order(match, peasant, mining));
        mst_tree_array trees = {0};
        mst_cell cell = mst_map_cell_at(sim->map, home);
        mst_map_find_trees(sim->map, mst_cell_rect_grow((mst_cell_rect){cell.x, cell.z, cell.x, cell.z}, 36), &trees);
        assert_that(trees.count >= 60, "%s: player %d has %d trees", map, player, trees.count);
        mst_vec2 tree = mst_map_cell_centre(sim->map, trees.items[trees.count / 2].cell);
        mst_array_free(&trees);
        assert_null(trial_order(match, peasant - 1, arena_order_to("gather", tree.x, tree.z)));
    }
    assert_true(trial_run(match, 1100, "deposited") >= 2 * players);
    for (int player = 1; player <= players; player++) {
        assert_true(mst_stock_of(sim, player, mst_sim_symbol(sim, "wood")) > 200.0f);
        assert_true(mst_stock_of(sim, player, mst_sim_symbol(sim, "gold")) > 235.0f); // the keep alone earns less
    }
    mst_router_destroy(router);
    mst_match_destroy(match);
}

static void every_map_is_playable(void **state) {
    (void)state;
    assert_playable("meadows", 2);
    assert_playable("isle", 3);
    assert_playable("highlands", 4);
}

// Islands, one of which a ridge cuts in two.
static void a_bare_heightmap_is_playable(void **state) {
    for (int seed = 0; seed < 3; seed++) {
        mst_map *map = mst_map_generate(&(mst_map_generate_def){(uint64_t)seed, 256, 224});
        if (seed == 1) {
            mst_map_fill(map, MST_LAYER_HEIGHT, (mst_cell_rect){80, 0, 84, 224}, MST_MAP_MAX_SAMPLE);
        }
        const char *path = scratch_path(state, "bare.png");
        mst_error error;
        assert_succeeds(mst_map_export_heights(map, path, &error), error);
        mst_map_destroy(map);
        assert_playable(path, 2);
    }
}

TEST_SUITE(skirmish, TEST(a_player_is_out_with_the_last_finished_keep),
           TEST(a_team_wins_together_and_a_closed_seat_has_no_base), TEST(buildings_crumble_in_a_long_match),
           TEST(everything_can_be_built_trained_and_researched), TEST(each_unit_beats_what_it_counters_at_equal_cost),
           TEST(the_battle_opens_with_ten_thousand_who_fight), TEST(every_map_is_playable),
           TEST(a_bare_heightmap_is_playable))
