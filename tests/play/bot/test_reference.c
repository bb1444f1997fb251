// The manual and the annotations name exactly what the bindings have, and the manual's bot plays.
#include "duel.h"

#include "play/bot/internal.h"

static const char *read_source(void **state, const char *relative) {
    return scratch_read(state, mst_path_join(MUSTER_SOURCE_FOLDER, relative).text);
}

static int count_of(const char *text, const char *part) {
    int count = 0;
    for (const char *at = strstr(text, part); at; at = strstr(at + 1, part)) {
        count++;
    }
    return count;
}

static void assert_described(void **state, const mst_api_member *const *lists, const char *owner, const char *caller,
                             const char *annotated_caller) {
    const char *manual = read_source(state, "docs/bots.md");
    const char *annotations = read_source(state, "data/lua/bot.lua");
    int count = 0;
    int function_count = 0;
    for (; *lists; lists++) {
        for (const mst_api_member *member = *lists; member->name; member++, count++) {
            function_count += member->call != NULL;
            assert_contains(manual, member->call ? mst_path_format("| `%s%s(", caller, member->name).text
                                                 : mst_path_format("| `%s.%s`", owner, member->name).text);
            assert_contains(annotations, member->call
                                             ? mst_path_format("function %s%s(", annotated_caller, member->name).text
                                             : mst_path_format("@field %s", member->name).text);
        }
    }
    assert_int_equal(count_of(manual, mst_path_format("\n| `%s.", owner).text) +
                         count_of(manual, mst_path_format("\n| `%s:", owner).text),
                     count);
    assert_int_equal(count_of(annotations, mst_path_format("\nfunction %s", annotated_caller).text), function_count);
}

static void every_member_is_described_and_no_other(void **state) {
    assert_described(state, mst_bot_api_of_bot, "bot", "bot.", "bot.");
    assert_described(state, mst_bot_api_of_entities, "entity", "entity:", "BotEntity:");
}

static void the_manuals_bot_razes_an_enemy(void **state) {
    static const char fence[] = "```lua\n";
    char *script = mst_duplicate_text(strstr(read_source(state, "docs/bots.md"), fence) + strlen(fence));
    *strstr(script, "```") = '\0';
    captured_log log = {0};
    mst_match_def def = duel_write(state, NULL, script, &log);
    duel game = duel_open(&def, "", NULL);
    duel_spawn(&game, "barracks", 1, 10, 40);
    mst_entity enemy = duel_spawn(&game, "barracks", 2, 34, 34);
    duel_run(&game, 180 * MST_TICKS_PER_SECOND);
    assert_false(mst_entity_is_present(mst_match_sim(game.match), enemy));
    assert_string_equal(log.text, "");
    mst_free(script);
    duel_close(&game);
}

TEST_SUITE(reference, TEST(every_member_is_described_and_no_other), TEST(the_manuals_bot_razes_an_enemy))
