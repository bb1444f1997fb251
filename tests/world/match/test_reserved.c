// No later release may take a name from a game. The lists here are those of the first release, and never grow.
#include "scripted.h"

#include "world/rules/api.h"
#include "world/scene/reserved.h"
#include "world/sim/orders_state.h"

static const char first_components[] =
    " abilities aura blocking builder container cues emitter fighter gatherer group guard health identity income"
    " listener model modifiers motion mover name obstacle occluder occupants orders passenger path placement player"
    " population producer production recipe region research researched resource signature site sound start stock"
    " store totals transform upgrades vision weapons woods ";

static const char first_orders[] =
    " attack attack_ground attack_move auto build cancel deposit enter follow gather hold move patrol place rally"
    " repair research scatter seek stance stop train unload upgrade ";

static const char first_events[] =
    " boarded built changed damaged defeated depleted deposited died entered felled fired idle impact left message"
    " overpopulated placed refused removed researched spawned start tick trained unloaded upgraded used victory ";

static void assert_takes_no_name(const char *first, const char *name) {
    mst_error error;
    assert_that(strstr(first, mst_path_format(" %s ", name).text) || !mst_name_is_unreserved(name, &error),
                "a game may be using \"%s\"; call it " MST_RESERVED_PREFIX "%s", name, name);
}

static void what_the_engine_adds_has_its_prefix_and_leaves_games_their_room(void **state) {
    enum { GAMES_COMPONENTS = 80 };
    mst_match *match = trial_open(state, &(trial_def){0});
    const mst_sim *sim = mst_match_sim(match);
    for (int i = 0; i < sim->ecs->pool_count; i++) {
        assert_takes_no_name(first_components, sim->ecs->pools[i].schema->name);
    }
    for (int i = 0; i < sim->orders->kinds.count; i++) {
        assert_takes_no_name(first_orders, sim->orders->kinds.items[i].name);
    }
    for (int i = 0; mst_api_events[i]; i++) {
        assert_takes_no_name(first_events, mst_api_events[i]);
    }
    assert_true(sim->ecs->pool_count + GAMES_COMPONENTS <= MST_MAX_COMPONENTS);
    mst_match_destroy(match);
}

static void a_game_may_not_use_the_prefix(void **state) {
    const trial_def defs[] = {
        {.game = "{'components': {'muster_shield': {}}}"},
        {.types = "{'muster_knight': {}}"},
        {.script = "game.define_event('muster_dawn')"},
        {.script = "game.define_order('muster_dig', {start = function() end})"},
        {.script = "game.define_ability('muster_heal', {start = function() end})"},
    };
    for (int i = 0; i < MST_COUNT_OF(defs); i++) {
        assert_does_not_load(state, defs[i], "are kept for the engine");
    }
}

TEST_SUITE(reserved, TEST(what_the_engine_adds_has_its_prefix_and_leaves_games_their_room),
           TEST(a_game_may_not_use_the_prefix))
