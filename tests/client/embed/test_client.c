// A program's own panel, through the public header alone.
#include "support/test.h"

#include <muster/client.h>

#include <stdlib.h>

typedef struct notes {
    int steps, clicks, player;
    bool is_ticked;
    float last_x;
} notes;

static void count_step(muster_match *match, void *context) {
    (void)match;
    ((notes *)context)->steps++;
}

static void draw(muster_panel *panel, muster_match *match, void *context) {
    notes *seen = context;
    muster_entity scout = 1;
    seen->player = muster_panel_player(panel);
    assert_false(muster_step(match));
    muster_panel_text(panel, "100%s ## text");
    muster_panel_checkbox(panel, "Tick", &seen->is_ticked);
    if (muster_panel_button(panel, "March")) {
        seen->clicks++;
        muster_give_order(match, &(muster_order){seen->player, "move", &scout, 1, .has_point = true, .point = {30, 8}});
    }
    muster_entity_info info;
    muster_read_entity(match, scout, &info);
    seen->last_x = info.position.x;
}

static void a_panel_is_clicked_and_gives_an_order(void **state) {
    setenv("XDG_DATA_HOME", scratch_path(state, "user"), 1);
    setenv("XDG_CONFIG_HOME", scratch_path(state, "user"), 1);
    setenv("XDG_CACHE_HOME", scratch_path(state, "user"), 1);
    scratch_write_json(state, "game/game.json", "{}");
    scratch_write_json(state, "game/types.json", "{'scout': {'mover': {'speed': 5}}}");
    scratch_write_json(state, "game/maps/field/terrain.json", "{'size': 32}");
    scratch_write_json(state, "game/maps/field/level.json",
                       "{'entities': [{'id': 1, 'type': 'scout', 'owner': 1, 'at': [8, 8]}]}");
    notes seen = {0};
    muster_client_def def = muster_client_defaults();
    def.match.game = scratch_path(state, "game");
    def.match.systems = &(muster_system_def){"count", count_step, &seen};
    def.match.system_count = 1;
    def.panels = &(muster_panel_def){"Mine", 0.5f, 0.5f, draw, &seen};
    def.panel_count = 1;
    def.frames = 120;
    def.input = scratch_write_json(
        state, "input.json",
        "{'events': [{'frame': 4, 'on': 'Tick/box', 'tap': 'Mouse Left'}, {'on': 'March', 'tap': 'Mouse Left'}]}");
    muster_error error;
    assert_succeeds(muster_run_client(&def, &error), error);
    assert_true(seen.is_ticked && seen.clicks == 1 && seen.player == 1);
    assert_true(seen.steps > 20 && seen.last_x > 10.0f);

    def.match.game = scratch_path(state, "nowhere");
    assert_false(muster_run_client(&def, &error));
    assert_contains(error.message, "nowhere");
}

TEST_SUITE(client, TEST(a_panel_is_clicked_and_gives_an_order))
