// A bot learns nothing through the fog, and asking changes nothing.
#include "duel.h"

#include "world/sim/entities.h"
#include "world/sim/health.h"
#include "world/sim/sources.h"
#include "world/sim/stock.h"

// Asks all that can be asked, of everywhere and of everything that it has ever met, and keeps the answers.
static const char inquisitor[] =
    "state.met = {}\n"
    "bot.every(0.5, function()\n"
    "    local notes = {bot.stock('gold'), bot.population(), bot.defeated(2), bot.can_make('soldier'), bot.find()}\n"
    "    for _, e in ipairs(bot.find()) do state.met[e] = true end\n"
    "    for e in pairs(state.met) do\n"
    "        notes[e] = {e.known, e.seen, e.type, e.owner, e.position, e.health, e.built, e.resource_left,\n"
    "                    e.current_order, e.queue, e:is('soldier')}\n"
    "    end\n"
    "    for i = 0, 63 do\n"
    "        local at = {x = 4 + i % 8 * 8, z = 4 + i // 8 * 8}\n"
    "        notes[-i] = {bot.sees(at), {bot.ground(at)}, {bot.trees(at, 6)}, {bot.can_place('barracks', at)},\n"
    "                     bot.is_clear('soldier', {x = 5, z = 20}, at), bot.find({near = at, radius = 6})}\n"
    "    end\n"
    "    state.notes = notes\n"
    "end)\n";

typedef struct scene {
    duel game;
    mst_entity scout, barracks, mine, soldier;
} scene;

// The scout has seen the enemy's camp and the wood, and has come home.
static scene open_scene(const mst_match_def *def) {
    scene self = {.game = duel_open(def, "", NULL)};
    self.scout = duel_spawn(&self.game, "scout", 1, 46, 17);
    self.barracks = duel_spawn(&self.game, "barracks", 2, 52, 20);
    self.mine = duel_spawn(&self.game, "mine", MST_NEUTRAL, 44, 22);
    self.soldier = duel_spawn(&self.game, "soldier", 2, 48, 23);
    duel_run(&self.game, 10);
    mst_entity_teleport(mst_match_sim(self.game.match), self.scout, (mst_vec2){5, 20});
    mst_entity_teleport(mst_match_sim(self.game.match), self.soldier, (mst_vec2){58, 30});
    duel_run(&self.game, 10);
    return self;
}

enum { RAZE, HURT, HAND_OVER, BUILD, MARCH, MINE, FELL, ENRICH, CHANGES };

static void make_change(const scene *self, int change) {
    mst_sim *sim = mst_match_sim(self->game.match);
    if (change == RAZE) {
        mst_health_kill(sim, self->barracks, 0);
    } else if (change == HURT) {
        mst_health_damage(sim, self->barracks, (mst_blow){.amount = 40});
    } else if (change == HAND_OVER) {
        mst_entity_set_owner(sim, self->barracks, MST_NEUTRAL);
    } else if (change == BUILD) {
        duel_spawn(&self->game, "barracks", 2, 44, 19);
    } else if (change == MARCH) {
        mst_entity_teleport(sim, self->soldier, (mst_vec2){44, 20});
    } else if (change == MINE) {
        mst_source_take(sim, (mst_source){.entity = self->mine}, 0, 30);
    } else if (change == ENRICH) {
        mst_stock_add(sim, 2, mst_sim_symbol(sim, "gold"), 50);
    }
    for (int i = 0; change == FELL && i < 24 * 16; i++) {
        mst_sources_fell_tree(sim, (mst_cell){40 + i % 24, i / 24}, 0);
    }
}

static uint64_t hash_of_memory(const scene *self) {
    mst_bytes memory = {0};
    mst_bot_save(self->game.bots[0], &memory);
    uint64_t hash = mst_hash_bytes(memory.data, memory.size, 0);
    mst_bytes_free(&memory);
    return hash;
}

// Once the scout goes back it must notice, which shows that the questions can tell.
static void a_change_in_the_fog_changes_no_answer_until_it_is_seen(void **state) {
    captured_log log = {0};
    mst_match_def def = duel_write(state, NULL, inquisitor, &log);
    uint64_t hidden[CHANGES + 1];
    uint64_t seen[CHANGES + 1];
    for (int change = CHANGES; change >= 0; change--) {
        scene self = open_scene(&def);
        make_change(&self, change);
        duel_run(&self.game, 20);
        hidden[change] = hash_of_memory(&self);
        mst_entity_teleport(mst_match_sim(self.game.match), self.scout, (mst_vec2){47, 17});
        duel_run(&self.game, 10);
        seen[change] = hash_of_memory(&self);
        assert_that(hidden[change] == hidden[CHANGES], "change %d shows through the fog", change);
        assert_that((seen[change] == seen[CHANGES]) == (change >= ENRICH), "change %d is seen wrongly", change);
        duel_close(&self.game);
    }
    assert_string_equal(log.text, "");
}

static void what_is_remembered_is_told_as_it_was_seen(void **state) {
    captured_log log = {0};
    mst_match_def def =
        duel_write(state, NULL,
                   "bot.every(0, function() if bot.tick == 5 or bot.tick == 25 then\n"
                   "state.all = state.all or bot.find()\n"
                   "for _, e in ipairs(state.all) do\n"
                   "print(e.known, e.seen, e.type, e.owner, e.resource_left, e.queue and #e.queue) end\n"
                   "print(#bot.find({side = 'enemy', has = 'producer'}), bot.ground({x = 30, z = 60}))\n"
                   "end end)",
                   &log);
    scene self = open_scene(&def);
    duel_run(&self.game, 10);
    assert_string_equal(log.text, "true\ttrue\tscout\t1\tnil\t0\n"
                                  "true\ttrue\tbarracks\t2\tnil\tnil\n"
                                  "true\ttrue\tmine\t0\t70\tnil\n"
                                  "true\ttrue\tsoldier\t2\tnil\tnil\n"
                                  "1\tnil\n"
                                  "true\ttrue\tscout\t1\tnil\t0\n"
                                  "true\tfalse\tbarracks\t2\tnil\tnil\n"
                                  "true\tfalse\tmine\t0\tnil\tnil\n"
                                  "false\tfalse\tnil\tnil\tnil\tnil\n"
                                  "1\tnil\n");
    duel_close(&self.game);
}

static void asking_runs_no_hook_and_leaves_the_match_as_it_was(void **state) {
    captured_log log = {0};
    mst_match_def def = duel_write(state, NULL, inquisitor, &log);
    scratch_write(state, "game/rules.lua", "game.hook('placement', function() state.luck = math.random() end)");
    scene self = open_scene(&def);
    mst_sim *sim = mst_match_sim(self.game.match);
    for (int tick = 0; tick < 20; tick++) {
        uint64_t hash = mst_match_hash(self.game.match);
        int event_count = sim->events.count;
        mst_order_array orders = {0};
        mst_bot_think(self.game.bots[0], &orders);
        assert_int_equal(mst_match_hash(self.game.match), hash);
        assert_int_equal(sim->events.count, event_count);
        mst_match_step(self.game.match, NULL, 0);
    }
    duel_close(&self.game);
}

TEST_SUITE(fog, TEST(a_change_in_the_fog_changes_no_answer_until_it_is_seen),
           TEST(what_is_remembered_is_told_as_it_was_seen), TEST(asking_runs_no_hook_and_leaves_the_match_as_it_was))
