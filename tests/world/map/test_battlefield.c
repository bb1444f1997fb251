// Generated battlefields are connected and fair, by walks that are measured here.
#include "support/test.h"

#include "walks.h"
#include "world/map/battlefield.h"

#include <stdio.h>
#include <stdlib.h>

enum { MOST_CLEARINGS = MST_BATTLEFIELD_MAX_PLAYERS * (MST_BATTLEFIELD_MAX_EXPANSIONS + 1) };

// Enough for a siege engine: three cells wide, and 31 degrees.
enum { CLEARANCE = 1 };
static const float steepest = 0.6f;

static int by_size(const void *a, const void *b) {
    return (*(const float *)a > *(const float *)b) - (*(const float *)a < *(const float *)b);
}

// What one player has.
typedef struct share {
    float walks[MOST_CLEARINGS]; // to every clearing, shortest first
    int trees;
} share;

static share measure_share(const mst_map *map, const mst_clearing *clearings, int count, int player, const char *name) {
    share own = {0};
    mst_clearing home = clearings[player];
    walks wide = walks_from(map, home.centre, CLEARANCE, steepest);
    walks narrow = walks_from(map, home.centre, 0, steepest);
    for (int i = 0; i < count; i++) {
        assert_that(isfinite(walk_to(&wide, clearings[i].centre, 0)), "%s: no way from %d to %d", name, player, i);
        own.walks[i] = walk_to(&narrow, clearings[i].centre, 0);
    }
    qsort(own.walks, (size_t)count, sizeof own.walks[0], by_size);
    mst_tree_array trees = {0};
    mst_map_find_trees(map, mst_map_cells(map), &trees);
    for (int i = 0; i < trees.count; i++) {
        own.trees += walk_to(&narrow, mst_map_cell_centre(map, trees.items[i].cell), 1) < home.radius + 10.0f;
    }
    mst_array_free(&trees);
    walks_free(&narrow);
    walks_free(&wide);
    return own;
}

static void assert_fit_to_build_on(const mst_map *map, mst_clearing clearing, const char *name) {
    int reach = (int)mst_minf(clearing.radius - 3.0f, 14.0f);
    mst_cell middle = mst_map_cell_at(map, clearing.centre);
    for (int z = -reach; z <= reach; z++) {
        for (int x = -reach; x <= reach; x++) {
            mst_cell cell = {middle.x + x, middle.z + z};
            float rise = mst_map_cell_height(map, cell) - mst_map_cell_height(map, middle);
            assert_that(x * x + z * z > reach * reach ||
                            (mst_cell_rect_contains(mst_map_cells(map), cell) && fabsf(rise) < 0.6f &&
                             mst_map_tree_at(map, cell) == MST_TREE_NONE &&
                             mst_map_cell_water_depth(map, cell) == 0.0f),
                        "%s: cell %d, %d is not fit to build on; it rises %g", name, cell.x, cell.z, (double)rise);
        }
    }
}

static void assert_fair(mst_battlefield_def def, int least_expansions) {
    char name[96];
    snprintf(name, sizeof name, "%s, %d players, %dx%d, seed %d", mst_battlefield_style_names[def.style], def.players,
             def.width, def.height, (int)def.seed);
    mst_error error;
    mst_battlefield_clearings found;
    mst_map *map = mst_battlefield_generate(&def, &found, &error);
    assert_succeeds(map, error);
    assert_that(found.expansion_count >= least_expansions * def.players, "%s: too few expansions", name);
    mst_clearing clearings[MOST_CLEARINGS];
    int count = def.players + found.expansion_count;
    for (int i = 0; i < count; i++) {
        clearings[i] = i < def.players ? found.homes[i] : found.expansions[i - def.players];
        assert_fit_to_build_on(map, clearings[i], name);
    }
    share first = measure_share(map, clearings, count, 0, name);
    assert_that(first.trees >= 15, "%s: a home has %d trees", name, first.trees);
    for (int player = 1; player < def.players; player++) {
        share other = measure_share(map, clearings, count, player, name);
        assert_that(abs(other.trees - first.trees) <= 8 + first.trees / 6, "%s: %d trees against %d", name, other.trees,
                    first.trees);
        for (int i = 0; i < count; i++) {
            assert_that(fabsf(other.walks[i] - first.walks[i]) <= 2.0f + 0.05f * first.walks[i],
                        "%s: a walk of %g m against %g m", name, (double)other.walks[i], (double)first.walks[i]);
        }
    }
    mst_map_destroy(map);
}

static void every_style_is_connected_and_fair(void **state) {
    (void)state;
    for (int seed = 0; seed < 6; seed++) {
        int players = 2 + seed % 3;
        assert_fair((mst_battlefield_def){(uint64_t)seed, 200 + 17 * (seed % 2), 200 + 17 * (seed % 4 == 1), players,
                                          (mst_battlefield_style)(seed % MST_BATTLEFIELD_STYLE_COUNT)},
                    0);
    }
}

static void the_smallest_map_for_each_count_is_too(void **state) {
    (void)state;
    for (int seed = 0; seed < 7; seed++) {
        int players = 2 + seed % 7;
        int side = mst_battlefield_least_side(players);
        assert_fair((mst_battlefield_def){(uint64_t)seed, side + seed % 2, side, players,
                                          (mst_battlefield_style)(seed % MST_BATTLEFIELD_STYLE_COUNT)},
                    0);
    }
}

static void a_map_of_the_usual_size_has_expansions(void **state) {
    (void)state;
    assert_fair((mst_battlefield_def){1, 256, 256, 2, MST_BATTLEFIELD_HIGHLANDS}, 2);
}

// Each one's first attempt has a narrow gap that is open to only some of the players.
static void a_gap_that_favours_a_player_is_not_kept(void **state) {
    (void)state;
    assert_fair((mst_battlefield_def){62, 200, 200, 4, MST_BATTLEFIELD_ISLAND}, 0);
    assert_fair((mst_battlefield_def){10, 118, 118, 5, MST_BATTLEFIELD_ISLAND}, 0);
}

static uint64_t hash_of(uint64_t seed) {
    mst_error error;
    mst_battlefield_clearings found;
    mst_map *map =
        mst_battlefield_generate(&(mst_battlefield_def){seed, 96, 96, 2, MST_BATTLEFIELD_ISLAND}, &found, &error);
    assert_succeeds(map, error);
    uint64_t hash = mst_map_hash(map);
    mst_map_destroy(map);
    return hash;
}

static void the_seed_picks_the_map(void **state) {
    (void)state;
    assert_true(hash_of(1) == hash_of(1));
    assert_true(hash_of(1) != hash_of(2));
}

static void a_def_out_of_range_is_refused(void **state) {
    (void)state;
    const mst_battlefield_def defs[] = {{.width = 256, .height = 256, .players = 1},
                                        {.width = 256, .height = 256, .players = 9},
                                        {.width = 256, .height = mst_battlefield_least_side(8) - 1, .players = 8},
                                        {.width = MST_BATTLEFIELD_MAX_SIDE + 1, .height = 256, .players = 2}};
    for (int i = 0; i < MST_COUNT_OF(defs); i++) {
        mst_error error;
        mst_battlefield_clearings found;
        assert_null(mst_battlefield_generate(&defs[i], &found, &error));
        assert_contains(error.message, "players");
    }
}

TEST_SUITE(battlefield, TEST(every_style_is_connected_and_fair), TEST(the_smallest_map_for_each_count_is_too),
           TEST(a_map_of_the_usual_size_has_expansions), TEST(a_gap_that_favours_a_player_is_not_kept),
           TEST(the_seed_picks_the_map), TEST(a_def_out_of_range_is_refused))
