// The figures of docs/limits.md: what is at a limit is taken, and what is past it is refused with that figure.
#include "support/program.h"

#include <unistd.h>

// The text is `before`, so many of `item`, and `after`. In the last two, %d is how many items came earlier, and a
// second %d is one more.
typedef struct limit {
    const char *file, *before, *item, *after;
    int most;
    const char *cause;
} limit;

static const char *write_game(void **state) {
    scratch_write(state, "game/game.json", "{}");
    scratch_write(state, "game/types.json", "{}");
    scratch_write(state, "game/bot.lua", "");
    scratch_write(state, "game/rules.lua", "");
    scratch_write(state, "game/maps/a/level.json", "{}");
    scratch_write_json(state, "game/maps/a/terrain.json", "{'size': 8}");
    return scratch_path(state, "game");
}

static program_result run_with(void **state, const limit *tried, int count) {
    const char *game = write_game(state);
    mst_bytes text = {0};
    mst_write_raw(&text, tried->before, strlen(tried->before));
    for (int i = 0; i < count; i++) {
        char item[128];
        mst_write_raw(&text, item, (size_t)snprintf(item, sizeof item, tried->item, i, i + 1));
    }
    mst_path after = mst_path_format(tried->after, count);
    mst_write_raw(&text, after.text, strlen(after.text) + 1);
    scratch_write_json(state, mst_path_join("game", tried->file).text, (const char *)text.data);
    mst_bytes_free(&text);
    return run_muster(state, "check", game);
}

static void counts_are_taken_up_to_their_limits(void **state) {
    static const limit limits[] = {
        {"game.json", "{'players': [", "{'seat': false},", "]}", 16, " 16"},
        {"game.json", "{'resources': [", "'r%d',", "]}", 64, " 64"},
        {"game.json", "{'fog': {'channels': [", "'c%d',", "]}}", 8, "the most is 8"},
        {"game.json", "{'bot': {'script': 'bot.lua', 'levels': [", "'l%d',", "]}}", 16, " 16"},
        {"game.json", "{'components': {'mine': {", "'f%d': 'int',", "}}}", 128, "128"},
        {"game.json", "{'components': {'mine': {'f': {'type': 'choice', 'choices': [", "'c%d',", "]}}}}", 1024, "1024"},
        {"game.json", "{'components': {", "'c%d': {'f': 'int'},", "}}", 80, "128 components"},
        {"bot.lua", "", "bot.every(9, function() end)\n", "", 256, "256 routines"},
        {"rules.lua", "game.define_timer('a', function() end) game.on('start', function() local n = 99999", " + 1",
         " for _ = 1, n do game.after(99, 'a') end end)", 1, "100000 timers"},
        {"types.json", "{", "'t%d': {},", "}", 4096, "4096"},
        {"types.json", "{", "'t%d': {'extends': 't%d'},", "'t%d': {}}", 63, "over 64 deep"},
        {"types.json", "{'a': {'weapons': [", "{},", "]}}", 16, " 16"},
        {"types.json", "{'a': {'path': [", "[1, 1],", "]}}", 65536, "65536"},
        {"types.json", "{'a': {'name': '", "n", "'}}", 255, "255"},
        {"maps/a/level.json", "{'entities': [{'id': 10},", "{'parent': 1%d, 'id': 1%d},", "]}", 64, " 64"},
        {"rules.lua", "", "game.on('start', function() end)\n", "", 4096, "4096"},
    };
    for (int i = 0; i < MST_COUNT_OF(limits); i++) {
        program_result at = run_with(state, &limits[i], limits[i].most);
        program_result past = run_with(state, &limits[i], limits[i].most + 1);
        assert_that(at.status == 0, "%s: %s", limits[i].before, at.messages);
        assert_refused(past, limits[i].cause);
    }
}

static void sizes_and_nesting_are_refused(void **state) {
    static const limit limits[] = {
        {"maps/a/terrain.json", "{'size': 4098", "", "}", 0, "4097"},
        {"maps/a/level.json", "{'entities': [", "0,", "]}", 500000, "a level may place 500000"},
        {"types.json", "{'a': ", "[", "", 2047, "maximum parsing depth"},
        {"rules.lua", "return ", "(", "", 200, "overflow"},
        {"rules.lua", "while true do end", "", "", 0, "instructions"},
        {"rules.lua", "local text = ('x'):rep((1 << 20) + 1)", "", "", 0, "at most 1048576 bytes"},
    };
    for (int i = 0; i < MST_COUNT_OF(limits); i++) {
        assert_refused(run_with(state, &limits[i], limits[i].most + 1), limits[i].cause);
    }
}

// One byte too large, and all a hole, which takes no room on the disk.
static const char *write_hole(void **state, const char *name, int megabytes) {
    const char *path = scratch_write(state, name, "");
    assert_int_equal(truncate(path, (off_t)(megabytes * MST_MEGABYTE) + 1), 0);
    return path;
}

static void a_file_that_is_too_large_is_refused(void **state) {
    const char *game = write_game(state);
    assert_refused(run_muster(state, "sim", game, "--ticks=1", "--map", write_hole(state, "a.png", 256)), "of 256 MB");
    assert_refused(run_muster(state, "sim", game, "--ticks=1", "--map", write_hole(state, "a.map", 40)), "of 40 MB");
    assert_refused(run_muster(state, "sim", game, "--ticks=1", "--load", write_hole(state, "a.save", 512)),
                   "of 512 MB");
    assert_refused(run_muster(state, "model", "info", write_hole(state, "a.glb", 512)), "of 512 MB");
    assert_refused(
        run_muster(state, "path", scratch_path(state, "game/maps/a"), "--scen", write_hole(state, "a.scen", 64)),
        "of 64 MB");
    write_hole(state, "game/interface/hud.lua", 16);
    assert_refused(run_muster(state, "check", game), "hud.lua: is over the limit of 16 MB");
    write_hole(state, "game/rules.lua", 16);
    assert_refused(run_muster(state, "sim", game, "--ticks=1"), "rules.lua: is over the limit of 16 MB");
    write_hole(state, "game/types.json", 128);
    assert_refused(run_muster(state, "sim", game, "--ticks=1"), "types.json: is over the limit of 128 MB");
}

TEST_SUITE(limits, TEST(counts_are_taken_up_to_their_limits), TEST(sizes_and_nesting_are_refused),
           TEST(a_file_that_is_too_large_is_refused))
