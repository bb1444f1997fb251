#include "duel.h"

#include "world/map/map_files.h"
#include "world/sim/entities.h"

mst_match_def duel_write(void **state, const char *bot, const char *script, captured_log *log) {
    mst_path game = mst_path_format("{'players': 2, 'resources': {'gold': {'per_tree': 5}}, 'bot': %s,"
                                    " 'defaults': {'player': {'stock': {'gold': 100}}}}",
                                    bot ? bot : "null");
    scratch_write_json(state, "game/game.json", game.text);
    scratch_write_json(
        state, "game/types.json",
        "{'soldier': {'health': 50, 'mover': {'speed': 5}, 'vision': 8, 'weapons': [{'damage': 10}],"
        "             'recipe': {'cost': {'gold': 10}, 'seconds': 1}},"
        " 'barracks': {'health': 100, 'obstacle': {'size': [4, 4]}, 'producer': ['soldier'], 'vision': 8},"
        " 'scout': {'extends': 'soldier', 'weapons': null},"
        " 'mine': {'obstacle': {'radius': 1}, 'resource': {'name': 'gold', 'amount': 70}}}");
    if (script) {
        scratch_write(state, "game/bot.lua", script);
    }
    mst_map *map = mst_map_create(&(mst_map_def){.width = 64, .height = 64});
    mst_map_fill(map, MST_LAYER_TREES, (mst_cell_rect){40, 0, 64, 16}, MST_MAP_MAX_DENSITY);
    mst_error error;
    assert_succeeds(mst_map_save(map, scratch_path(state, "game/maps/field"), &error), error);
    mst_map_destroy(map);
    return (mst_match_def){.game = scratch_path(state, "game"), .seed = 1, .log = capture_log(log)};
}

duel duel_open(const mst_match_def *def, const char *first_level, const char *second_level) {
    const char *levels[] = {first_level, second_level};
    mst_error error;
    duel self = {.match = mst_match_open(def, &error)};
    assert_succeeds(self.match, error);
    for (int i = 0; i < MST_COUNT_OF(levels); i++) {
        if (levels[i]) {
            self.bots[i] = mst_bot_create(&(mst_bot_def){self.match, i + 1, levels[i], def->seed}, &error);
            assert_succeeds(self.bots[i], error);
        }
    }
    return self;
}

void duel_close(duel *self) {
    mst_bot_destroy(self->bots[0]);
    mst_bot_destroy(self->bots[1]);
    mst_match_destroy(self->match);
}

void duel_step(duel *self, mst_order_array *given) {
    mst_order_array orders = {0};
    for (int i = 0; i < MST_COUNT_OF(self->bots); i++) {
        if (self->bots[i]) {
            mst_bot_think(self->bots[i], &orders);
        }
    }
    mst_match_step(self->match, orders.items, orders.count);
    for (int i = 0; given && i < orders.count; i++) {
        mst_array_push(given, mst_order_copy(&orders.items[i]));
    }
    mst_orders_free_all(&orders);
}

void duel_run(duel *self, int ticks) {
    for (int tick = 0; tick < ticks; tick++) {
        duel_step(self, NULL);
    }
}

mst_entity duel_spawn(const duel *self, const char *type, int owner, float x, float z) {
    mst_sim *sim = mst_match_sim(self->match);
    return mst_entity_spawn(sim, &(mst_spawn_def){mst_sim_find_type(sim, type), owner, .point = {x, z}});
}
