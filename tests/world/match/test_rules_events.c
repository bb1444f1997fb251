// Events, timers, regions and victory.
#include "scripted.h"

static void events_come_in_order_and_chain(void **state) {
    const char *script =
        "game.define_event('mourned')\n"
        "game.on('start', function() state.unit = game.spawn('scout', 2, {x = 9, z = 7}); print('start') end)\n"
        "game.on('spawned', function(e) print(e.name, e.type, e.player, e.point.z, e.entity == state.unit) end)\n"
        "game.on('tick', function() if game.tick == 3 then state.unit:damage(500, game.player(1)) end end)\n"
        "game.on('damaged', function(e) print(e.name, e.amount, e.other == game.player(1)) end)\n"
        "game.on('died', function(e)\n"
        "  print(e.name, game.time, e.entity.exists, e.entity.health.most)\n"
        "  game.emit('mourned', {entity = e.entity, detail = 'sadly', amount = 2})\n"
        "end)\n"
        "game.on('mourned', function(e) print(e.name, e.type, e.detail, e.amount) end)\n"
        "game.on('mourned', function() print('again') end)\n"
        "game.on('removed', function(e) print(e.name) end)";
    assert_prints(state, (trial_def){.script = script}, 6,
                  "start\nspawned\tscout\t2\t7\ttrue\ndamaged\t100\ttrue\ndied\t0.15\tfalse\t100\nremoved\n"
                  "mourned\tscout\tsadly\t2\nagain\n");
}

static void timers_keep_their_time_and_data(void **state) {
    const char *script =
        "game.define_timer('beat', function(data)\n"
        "  data.count = data.count + 1\n"
        "  print('beat', game.tick, data.count)\n"
        "  if data.count == 3 then print(game.cancel_timer(state.beat), game.cancel_timer(state.beat)) end\n"
        "end)\n"
        "game.define_timer('say', function(word) print(word, game.tick) end)\n"
        "game.on('start', function()\n"
        "  state.beat = game.every(0.5, 'beat', {count = 0})\n"
        "  game.after(2, 'say', 'late'); game.after(1, 'say', 'tied'); game.after(0, 'say')\n"
        "  game.cancel_timer(game.after(1, 'say', 'never'))\n"
        "end)";
    assert_prints(state, (trial_def){.script = script}, 50,
                  "nil\t1\nbeat\t10\t1\nbeat\t20\t2\ntied\t20\nbeat\t30\t3\ntrue\tfalse\nlate\t40\n");
}

static void regions_tell_who_enters_and_leaves(void **state) {
    const char *level = "{'entities': [{'name': 'ford', 'at': [20, 10], 'yaw': 90, 'region': {'size': [10, 4]}},"
                        " {'name': 'doomed', 'type': 'unit', 'at': [20, 14]},"
                        " {'name': 'walker', 'type': 'unit', 'owner': 1, 'at': [14, 10]}]}";
    const char *script =
        "local function tell(e)\n"
        "  print(e.name, e.entity.name.text, e.detail, math.floor(e.point.x), #game.find{inside = e.other})\n"
        "  if e.entity.owner == 0 then e.entity:kill() end\n"
        "end\n"
        "game.on('entered', tell); game.on('left', tell)\n"
        "game.on('start', function() game.named('walker'):order('move', {point = {x = 30, z = 10}}) end)";
    assert_prints(state, (trial_def){.level = level, .script = script}, 70,
                  "entered\tdoomed\tford\t20\t1\nentered\twalker\tford\t18\t1\nleft\twalker\tford\t22\t0\n");
}

static void scripts_decide_who_wins(void **state) {
    const char *script = "game.on('start', function()\n"
                         "  print(game.player_count, game.stance(1, 2), game.stance(1, 0), game.stance(2, 3))\n"
                         "  game.set_stance(1, 2, 'ally'); print(game.stance(1, 2), game.stance(2, 1))\n"
                         "  game.defeat(2); print(game.winner, game.player(2).player.defeated)\n"
                         "  game.win(3)\n"
                         "end)\n"
                         "game.on('victory', function(e) print(e.amount, game.winner) end)";
    assert_prints(state, (trial_def){.game = "{'players': [{}, {'team': 5}, {'team': 5}]}", .script = script}, 2,
                  "3\tenemy\tneutral\tally\nally\tenemy\nnil\ttrue\n5\t5\n");
}

static void a_message_reaches_its_player(void **state) {
    mst_match *match = trial_open(state, &(trial_def){.script = "game.on('tick', function()\n"
                                                                "  game.say('100% for all'); game.say('yours', 2)\n"
                                                                "end)"});
    trial_run(match, 1, NULL);
    for (int player = 1; player <= 2; player++) {
        mst_event_array heard = {0};
        mst_match_events(match, player, &heard);
        assert_int_equal(heard.count, player);
        assert_string_equal(heard.items[player - 1].detail, player == 1 ? "100% for all" : "yours");
        mst_array_free(&heard);
    }
    mst_match_destroy(match);
}

TEST_SUITE(rules_events, TEST(events_come_in_order_and_chain), TEST(timers_keep_their_time_and_data),
           TEST(regions_tell_who_enters_and_leaves), TEST(scripts_decide_who_wins), TEST(a_message_reaches_its_player))
