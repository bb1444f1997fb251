// The manual and the annotations name exactly what scripts have, and the manual's examples work.
#include "visit.h"

static const char *read_source(void **state, const char *relative) {
    return scratch_read(state, mst_path_join(MUSTER_SOURCE_FOLDER, relative).text);
}

// The names that follow `before` in the text, each up to its bracket, are the keys of the table.
static void assert_names(visit *self, const char *text, const char *before, const char *table) {
    mst_path found = {0};
    for (const char *at = strstr(text, before); at; at = strstr(at + 1, before)) {
        const char *name = at + strlen(before);
        found = mst_path_format("%s'%.*s', ", found.text, (int)strcspn(name, "("), name);
    }
    mst_path written = visit_ask(
        self,
        mst_path_format("local names = {%s}; table.sort(names); return table.concat(names, ' ')", found.text).text);
    assert_answer(
        self,
        mst_path_format(
            "local names = {}; for name in pairs(%s) do names[#names + 1] = name end; return table.concat(names, ' ')",
            table)
            .text,
        written.text);
}

static void every_function_is_described_and_no_other(void **state) {
    static const char *const tables[] = {"app", "draw", "input", "keys", "profile", "screens", "settings"};
    const char *manual = read_source(state, "docs/interface.md");
    const char *annotations = read_source(state, "data/lua/interface.lua");
    visit *self = visit_open(state, (mst_app_def){.session.match.game = visit_write_game(state)});
    for (int i = 0; i < MST_COUNT_OF(tables); i++) {
        assert_names(self, manual, mst_path_format("\n| `%s.", tables[i]).text, tables[i]);
        assert_names(self, annotations, mst_path_format("\nfunction %s.", tables[i]).text, tables[i]);
    }
    assert_names(self, manual, "`ui.", "require 'ui'");
    visit_close(self);
}

static void write_example(void **state, const char *manual, const char *start, const char *file) {
    assert_contains(manual, start);
    const char *example = strstr(manual, start);
    scratch_write_bytes(state, file, example, (size_t)(strstr(example, "```") - example));
}

static void the_manuals_examples_work(void **state) {
    const char *manual = read_source(state, "docs/interface.md");
    write_example(state, manual, "-- interface/screens/welcome.lua", "game/interface/screens/welcome.lua");
    write_example(state, manual, "{\"strings\"", "game/interface/strings.json");
    write_example(state, manual, "{\"actions\"", "game/interface/keys.json");
    visit *self = visit_open(
        state, (mst_app_def){.session.match.game = visit_write_game(state), .first_screen = "screens.welcome"});
    visit_type(self, "Ada");
    visit_click(self, "Go on");
    assert_answer(self, "profile.get('name') .. keys.owner('F2')", "Adacheer");
    assert_true(visit_sees(self, "Nouvelle partie"));
    assert_string_equal(self->log.text, "");
    visit_close(self);
}

TEST_SUITE(interface_reference, TEST(every_function_is_described_and_no_other), TEST(the_manuals_examples_work))
