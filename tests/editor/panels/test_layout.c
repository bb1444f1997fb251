// Docking and layouts, by the mouse.
#include "desk.h"
#include "support/mangle.h"

static void drag_tab(desk *at, const char *tab, const char *pane, float across, float down) {
    desk_drag(at, desk_point(at, tab, 0.3f, 0.5f), desk_point(at, pane, across, down));
}

static void assert_same_rect(mst_ui_rect a, mst_ui_rect b) {
    assert_memory_equal(&a, &b, sizeof a);
}

static void a_tab_docks_at_any_side_groups_and_floats(void **state) {
    desk *at = desk_open(state, desk_make_game(state), NULL);
    mst_ui_rect whole = desk_rect(at, "Viewport/pane");
    static const float sides[][2] = {{0.1f, 0.5f}, {0.9f, 0.5f}, {0.5f, 0.1f}, {0.5f, 0.9f}};
    for (int i = 0; i < MST_COUNT_OF(sides); i++) {
        mst_ui_point goal = desk_point(at, "Viewport/pane", sides[i][0], sides[i][1]);
        drag_tab(at, "Tabs/Timer", "Viewport/pane", sides[i][0], sides[i][1]);
        mst_ui_rect timer = desk_rect(at, "Timer/pane");
        assert_true(mst_ui_rect_holds(timer, goal));
        assert_near(timer.width * timer.height / (whole.width * whole.height), 0.5, 0.03);
        drag_tab(at, "Tabs/Timer", "Entities/pane", 0.5f, 0.5f);
        assert_false(desk_sees(at, "Entities/pane"));
        assert_same_rect(desk_rect(at, "Viewport/pane"), whole);
        desk_click(at, "Tabs/Entities");
    }

    drag_tab(at, "Tabs/Timer", "Viewport/pane", 0.35f, 0.35f);
    mst_ui_rect floating = desk_rect(at, "Timer/pane");
    assert_true(mst_ui_rect_holds(whole, (mst_ui_point){floating.x, floating.y}));
    assert_same_rect(desk_rect(at, "Viewport/pane"), whole);
    mst_ui_point bar = desk_point(at, "Timer/title bar", 0.5f, 0.5f);
    desk_drag(at, bar, (mst_ui_point){bar.x + 60.0f, bar.y - 30.0f});
    mst_ui_point corner = desk_point(at, "corner", 0.5f, 0.5f);
    desk_drag(at, corner, (mst_ui_point){corner.x + 90.0f, corner.y});
    assert_near(desk_rect(at, "Timer/pane").x, floating.x + 60.0f, 1.0);
    assert_near(desk_rect(at, "Timer/pane").width, floating.width + 90.0f, 1.0);

    desk_right_click(at, "Tabs/Timer");
    desk_click(at, "Dock");
    assert_near(desk_rect(at, "Tabs/Timer").y, desk_rect(at, "Tabs/Console").y, 0.0);
    desk_close(at);
}

static void escape_ends_a_drag_and_a_double_click_maximises(void **state) {
    desk *at = desk_open(state, desk_make_game(state), NULL);
    mst_ui_rect before = desk_rect(at, "Entities/pane");
    desk_move(at, desk_point(at, "Tabs/Entities", 0.3f, 0.5f));
    desk_hold(at, MST_BUTTON_LEFT, true);
    desk_move(at, desk_point(at, "Viewport/pane", 0.9f, 0.5f));
    desk_press(at, "Escape");
    desk_hold(at, MST_BUTTON_LEFT, false);
    assert_same_rect(desk_rect(at, "Entities/pane"), before);
    desk_double_click(at, "Tabs/Entities");
    assert_false(desk_sees(at, "Viewport/pane"));
    desk_double_click(at, "Tabs/Entities");
    assert_same_rect(desk_rect(at, "Entities/pane"), before);
    desk_close(at);
}

static void the_layout_is_restored_saved_loaded_and_reset(void **state) {
    const char *game = desk_make_game(state);
    desk *at = desk_open(state, game, NULL);
    mst_ui_rect standard = desk_rect(at, "Entities/pane");
    mst_ui_point divider = {standard.x + standard.width + 2.0f, standard.y + 100.0f};
    desk_drag(at, divider, (mst_ui_point){divider.x + 120.0f, divider.y});
    desk_click(at, "Tabs/Camera/close");
    mst_ui_rect widened = desk_rect(at, "Entities/pane");
    assert_near(widened.width, standard.width + 120.0f, 1.0);
    desk_close(at);

    at = desk_open(state, game, NULL);
    assert_same_rect(desk_rect(at, "Entities/pane"), widened);
    assert_false(desk_sees(at, "Tabs/Camera"));
    desk_choose(at, "Layout", "Save layout as…");
    desk_fill(at, "Name", "wide ##1 é");
    assert_contains(scratch_read(state, scratch_path(state, "config/muster/editor/layouts/wide ##1 é.json")),
                    "\"format\": 1");
    desk_choose(at, "Layout", "Reset layout");
    assert_same_rect(desk_rect(at, "Entities/pane"), standard);
    desk_choose(at, "Layout", "wide ##1 é");
    assert_same_rect(desk_rect(at, "Entities/pane"), widened);
    desk_choose(at, "Panels", "Camera");
    assert_true(desk_sees(at, "Camera/pane"));

    float height = desk_rect(at, "Tabs/Camera").height;
    desk_choose(at, "Layout", "Interface size");
    desk_click(at, "200%");
    desk_close(at);
    mangle_file(scratch_path(state, "config/muster/editor/layout.json"), 1);
    at = desk_open(state, game, NULL);
    assert_near(desk_rect(at, "Tabs/Camera").height, 2.0f * height, 1.0);
    desk_close(at);
}

static void a_broken_layout_is_reported_and_kept(void **state) {
    scratch_write(state, "config/muster/editor/layout.json", "{\"docked\": {\"tabs\": [\"Viewp");
    desk *at = desk_open(state, desk_make_game(state), NULL);
    assert_contains(at->log.text, "layout.json.broken");
    desk_click(at, "Tabs/Timer");
    desk_close(at);
    assert_contains(scratch_read(state, scratch_path(state, "config/muster/editor/layout.json.broken")), "Viewp");
}

static void help_lists_the_shortcuts(void **state) {
    desk *at = desk_open(state, desk_make_game(state), NULL);
    desk_press(at, "F1");
    assert_true(desk_sees(at, "Shortcuts/Ctrl+S"));
    desk_press(at, "Escape");
    assert_false(desk_sees(at, "Shortcuts/Ctrl+S"));
    desk_close(at);
}

TEST_SUITE(layout, TEST(a_tab_docks_at_any_side_groups_and_floats),
           TEST(escape_ends_a_drag_and_a_double_click_maximises), TEST(the_layout_is_restored_saved_loaded_and_reset),
           TEST(a_broken_layout_is_reported_and_kept), TEST(help_lists_the_shortcuts))
