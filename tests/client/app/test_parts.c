// The examples of parts that are interface scripts.
#include "playtest.h"

static playtest *open_part(void **state, const char *folder) {
    return playtest_open(state, (mst_app_def){.session.match.game = folder, .player = 1});
}

static void the_ring_paints_the_cube_but_not_with_what_it_refuses(void **state) {
    playtest *test = open_part(state, MUSTER_SOURCE_FOLDER "/examples/parts/ring");
    playtest_click(test, (mst_point){640, 360}, "Mouse Right");
    playtest_tap(test, "N");
    assert_shown(test, "text('The cube is White. Right-click to paint it.')");
    playtest_click(test, (mst_point){640, 240}, "Mouse Left");
    assert_shown(test, "text('The cube is Red. Right-click to paint it.')");
    playtest_close(test);
}

static void picking_names_what_is_pointed_at(void **state) {
    playtest *test = open_part(state, MUSTER_SOURCE_FOLDER "/examples/parts/picking");
    playtest_click(test, playtest_find(test, "on_screen(match.find({type = 'crate'})[1])"), "Mouse Right");
    assert_shown(test, "text('A crate')");
    playtest_click(test, playtest_find(test, "on_screen({x = 29, z = 37})"), "Mouse Right");
    assert_shown(test, "text('The ground at 29, 37')");
    playtest_close(test);
}

TEST_SUITE(parts, TEST(the_ring_paints_the_cube_but_not_with_what_it_refuses), TEST(picking_names_what_is_pointed_at))
