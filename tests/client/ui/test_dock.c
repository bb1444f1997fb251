// The tree of docked panels, under random rearrangement.
#include "support/test.h"

#include "client/ui/dock.h"
#include "core/base/random.h"

enum { PANELS = 9 };

static const char *const names[PANELS] = {"a", "b", "c", "d", "e", "f", "g", "h", "i"};
static const mst_ui_rect screen = {10.0f, 20.0f, 1600.0f, 900.0f};

// Counts each panel under the node, and returns how many nodes there are.
static int walk(const mst_dock *dock, int index, int parent, int *seen) {
    const mst_dock_node *node = &dock->nodes[index];
    assert_true(node->is_used);
    assert_int_equal(node->parent, parent);
    for (int tab = 0; tab < node->tab_count; tab++) {
        seen[node->tabs[tab]]++;
    }
    return node->tab_count > 0 ? 1
                               : 1 + walk(dock, node->parts[0], index, seen) + walk(dock, node->parts[1], index, seen);
}

static void assert_sound(const mst_dock *dock) {
    int seen[MST_DOCK_MAX_PANELS] = {0}, nodes = 0;
    for (int window = 0; window < dock->window_count; window++) {
        int root = dock->windows[window].root;
        assert_true(window == 0 || root != MST_DOCK_NONE);
        nodes += root != MST_DOCK_NONE ? walk(dock, root, MST_DOCK_NONE, seen) : 0;
    }
    for (int node = 0; node < MST_DOCK_MAX_NODES; node++) {
        nodes -= dock->nodes[node].is_used;
    }
    assert_int_equal(nodes, 0);
    for (int panel = 0; panel < dock->panel_count; panel++) {
        assert_int_equal(seen[panel], 1);
    }
}

static void assert_tiles_the_screen(mst_dock *dock, mst_random *random) {
    mst_dock_arrange(dock, dock->windows[0].root, screen, 0.0f, 50.0f);
    for (int i = 0; i < 8; i++) {
        mst_ui_point point = {screen.x + (float)mst_random_below(random, 1600),
                              screen.y + (float)mst_random_below(random, 900)};
        int covers = 0;
        for (int node = 0; node < MST_DOCK_MAX_NODES; node++) {
            covers += dock->nodes[node].is_used && dock->nodes[node].tab_count > 0 &&
                      mst_dock_window_of(dock, node) == 0 && mst_dock_is_visible(dock, node) &&
                      mst_ui_rect_holds(dock->nodes[node].rect, point);
        }
        assert_int_equal(covers, mst_dock_is_visible(dock, dock->windows[0].root));
    }
}

static void assert_reads_back(const mst_dock *dock, const mst_dock *standard) {
    mst_dock read = *standard;
    mst_json written = mst_json_root(mst_dock_to_json(dock), "layout.json");
    mst_error error;
    assert_succeeds(mst_dock_from_json(&read, &written, standard, &error), error);
    assert_sound(&read);
    json_t *again = mst_dock_to_json(&read);
    assert_true(json_equal(written.value, again));
    json_decref(again);
    json_decref(written.value);
}

static void assert_lies_at(mst_dock *dock, int panel, int other, mst_dock_side side) {
    int group = mst_dock_group_of(dock, panel), beside = mst_dock_group_of(dock, other);
    mst_dock_show(dock, other);
    mst_dock_arrange(dock, dock->windows[mst_dock_window_of(dock, group)].root, (mst_ui_rect){0, 0, 1e6f, 1e6f}, 0.0f,
                     1.0f);
    mst_ui_rect a = dock->nodes[group].rect, b = dock->nodes[beside].rect;
    const bool holds[] = {
        [MST_DOCK_TAB] = group == beside,
        [MST_DOCK_LEFT] = a.x + a.width == b.x && a.y == b.y,
        [MST_DOCK_RIGHT] = b.x + b.width == a.x && a.y == b.y,
        [MST_DOCK_ABOVE] = a.y + a.height == b.y && a.x == b.x,
        [MST_DOCK_BELOW] = b.y + b.height == a.y && a.x == b.x,
    };
    assert_true(holds[side]);
}

static void any_rearrangement_leaves_a_sound_tree(void **state) {
    (void)state;
    mst_dock standard, dock;
    mst_dock_init(&standard, names, PANELS);
    dock = standard;
    mst_random random = mst_random_seeded(9);
    for (int step = 0; step < 3000; step++) {
        int panel = mst_random_below(&random, PANELS), other = mst_random_below(&random, PANELS);
        int deed = mst_random_below(&random, 10);
        mst_dock_place place = {mst_dock_group_of(&dock, other), (mst_dock_side)mst_random_below(&random, 5),
                                .tab = mst_random_below(&random, 4)};
        if (deed < 5) {
            mst_dock_move(&dock, panel, place);
            assert_int_equal(mst_dock_front(&dock, mst_dock_group_of(&dock, panel)), panel);
            if (panel != other) {
                assert_lies_at(&dock, panel, other, place.side);
            }
        } else if (deed == 5) {
            mst_dock_move(&dock, panel, (mst_dock_place){MST_DOCK_NONE, place.side, .share = 0.25f});
        } else if (deed == 6) {
            mst_dock_float(&dock, panel, (mst_ui_rect){1.5f, 2.0f, 20.0f, 10.0f});
            assert_int_equal(mst_dock_window_of(&dock, mst_dock_group_of(&dock, panel)), dock.window_count - 1);
        } else if (deed == 7) {
            mst_dock_send_home(&dock, panel, &standard);
            assert_int_equal(mst_dock_window_of(&dock, mst_dock_group_of(&dock, panel)), 0);
        } else {
            dock.is_open[panel] = !dock.is_open[panel];
        }
        assert_sound(&dock);
        assert_tiles_the_screen(&dock, &random);
        assert_reads_back(&dock, &standard);
    }
}

static void the_most_panels_can_all_be_apart(void **state) {
    (void)state;
    mst_dock dock;
    mst_dock_init(&dock, NULL, MST_DOCK_MAX_PANELS);
    for (int step = 0; step < 4 * MST_DOCK_MAX_PANELS; step++) {
        if (step < 2 * MST_DOCK_MAX_PANELS) {
            mst_dock_move(&dock, step % MST_DOCK_MAX_PANELS, (mst_dock_place){MST_DOCK_NONE, .side = MST_DOCK_LEFT});
        } else {
            mst_dock_float(&dock, step % MST_DOCK_MAX_PANELS, screen);
        }
        assert_sound(&dock);
    }
}

static bool read_layout(void **state, mst_dock *dock, const char *text, mst_error *error) {
    mst_dock standard;
    mst_dock_init(&standard, names, PANELS);
    *dock = standard;
    const char *path = scratch_write_json(state, "layout.json", text);
    mst_json root = mst_json_root(mst_json_load(path, error), path);
    bool read = root.value && mst_dock_from_json(dock, &root, &standard, error);
    json_decref(root.value);
    assert_sound(dock);
    return read;
}

static void a_layout_from_a_version_with_other_panels_opens(void **state) {
    mst_dock dock;
    mst_error error;
    assert_succeeds(
        read_layout(state, &dock,
                    "{'format': 1, 'docked': {'split': 'down', 'share': 0.3, 'parts': [{'tabs': ['gone']}, "
                    "{'tabs': ['a', 'a']}]}, 'floating': [{'rect': [1, 2, 30, 20], 'content': {'tabs': ['b']}}], "
                    "'closed': ['c', 'gone']}",
                    &error),
        error);
    assert_int_equal(mst_dock_window_of(&dock, mst_dock_group_of(&dock, 1)), 1);
    assert_int_equal(mst_dock_group_of(&dock, 5), mst_dock_group_of(&dock, 0));
    assert_false(dock.is_open[2]);
}

static void a_faulty_layout_is_named_and_changes_nothing(void **state) {
    static const char *const cases[][2] = {
        {"{'format': 2, 'docked': null}", "format"},
        {"{'name': 'a game'}", "not a layout"},
        {"{'docked': {'parts': [null]}}", "docked"},
        {"{'docked': {'share': 7, 'parts': [null, null]}}", "share"},
        {"{'docked': null, 'floating': [{'rect': [1], 'content': {'tabs': ['a']}}]}", "floating[0].rect"},
    };
    for (int i = 0; i < MST_COUNT_OF(cases); i++) {
        mst_dock dock;
        mst_error error;
        assert_false(read_layout(state, &dock, cases[i][0], &error));
        assert_contains(error.message, cases[i][1]);
        assert_int_equal(dock.nodes[dock.windows[0].root].tab_count, PANELS);
    }
}

TEST_SUITE(dock, TEST(any_rearrangement_leaves_a_sound_tree), TEST(the_most_panels_can_all_be_apart),
           TEST(a_layout_from_a_version_with_other_panels_opens), TEST(a_faulty_layout_is_named_and_changes_nothing))
