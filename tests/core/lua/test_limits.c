// Limits, files and errors.
#include "scripts.h"

#include <unistd.h>

static void nothing_outruns_the_instruction_limit(void **state) {
    static const char *const runaways[] = {
        "while true do end",
        "while true do pcall(function() while true do end end) end",
        "local function spin() while true do end end; while true do xpcall(spin, spin) end",
        "local function spin() local _ <close> = setmetatable({}, {__close = spin}); while true do end end; spin()",
        "string.find(('a'):rep(40), ('a*'):rep(20) .. 'b')",
        "string.gsub(('a'):rep(40), ('.-'):rep(20) .. 'b', '')",
        "string.find(('a'):rep(20000), ('a'):rep(10000) .. 'b', 1, true)",
        "string.rep('', math.maxinteger)",
        "table.move({}, math.mininteger, math.maxinteger, 1)",
        "table.insert(setmetatable({}, {__len = function() return 1 << 60 end}), 1, 1)",
        "table.concat(setmetatable({}, {__index = type}), '', 1, 1 << 60)",
        "local text = ('a'):rep(100000); for _ = 1, 1000 do text:upper() end",
        "local t = {}; for i = 1, 1000 do t[i] = i end; for _ = 1, 1000 do next(t) end",
    };
    for (int i = 0; i < MST_COUNT_OF(runaways); i++) {
        assert_handler_fails(state, runaways[i], "main.lua:1: the script ran past its limit");
    }
    assert_handler_fails(state, "local text = 'a'; while true do text = text .. text end", "at most 1048576 bytes");
    assert_handler_fails(state, "string.pack('c2000000000', '')", "too large");
    assert_handler_fails(state, "local function deep() return (('a'):gsub('a', deep)) end; deep()", "stack overflow");
}

static void a_runaway_leaves_the_sandbox_usable(void **state) {
    scripts loaded;
    const char *source = "function spin() while true do end end\nfunction count() for _ = 1, 200000 do end end";
    assert_succeeds(scripts_load(state, &loaded, (mst_lua_def){0}, source), loaded.error);
    assert_false(scripts_call(&loaded, "spin"));
    for (int i = 0; i < 3; i++) {
        assert_succeeds(scripts_call(&loaded, "count"), loaded.error);
    }
    assert_null(mst_lua_stop_reason(loaded.sandbox));
    mst_lua_destroy(loaded.sandbox);
}

static void assert_stops(void **state, mst_lua_def def, const char *source, const char *cause) {
    scripts loaded;
    def.instruction_limit = INT64_MAX;
    assert_succeeds(scripts_load(state, &loaded, def, source), loaded.error);
    assert_succeeds(scripts_call(&loaded, "modest"), loaded.error);
    assert_false(scripts_call(&loaded, "greedy"));
    assert_contains(loaded.error.message, cause);
    assert_contains(mst_lua_stop_reason(loaded.sandbox), cause);
    assert_false(scripts_call(&loaded, "modest"));
    assert_int_equal(loaded.log.count, 0);
    mst_lua_destroy(loaded.sandbox);
}

static void running_out_of_memory_or_time_cannot_be_caught(void **state) {
    assert_stops(state, (mst_lua_def){.memory_limit = 2 * MST_MEGABYTE},
                 "function modest() for _ = 1, 100000 do local _ = {1, 2} end end\n"
                 "function greedy() pcall(function() local t; while true do t = {t} end end); print('caught') end",
                 "2 MB of memory");
    assert_stops(state, (mst_lua_def){.seconds_limit = 0.02},
                 "function modest() end\n"
                 "function greedy() pcall(function() while true do end end); print('caught') end",
                 "0.02 seconds");
}

static void files_and_programs_are_out_of_reach(void **state) {
    static const char *const withheld[] = {"io", "os", "debug", "package", "load", "loadfile", "dofile", "coroutine"};
    for (int i = 0; i < MST_COUNT_OF(withheld); i++) {
        char body[64];
        snprintf(body, sizeof body, "return %s", withheld[i]);
        assert_handler_fails(state, body, "scripts have no");
    }
    assert_handler_fails(state, "return ('').dump", "string has no \"dump\"");
    assert_handler_fails(state, "require('main')", "only while scripts load");
}

static void assert_load_fails(void **state, const char *source, const char *cause) {
    scripts loaded;
    assert_false(scripts_load(state, &loaded, (mst_lua_def){0}, source));
    assert_contains(loaded.error.message, cause);
    mst_lua_destroy(loaded.sandbox);
}

static void require_keeps_to_the_folder(void **state) {
    const char *outside = scratch_write(state, "outside.lua", "return 1");
    scratch_write(state, "game/Mes Règles/Waves.lua", "print('once'); return {count = 3}");
    scratch_write(state, "game/loop.lua", "require('main')");
    scratch_write(state, "game/compiled.lua", "\x1bLua");
    assert_int_equal(symlink(outside, scratch_path(state, "game/link.lua")), 0);

    scripts loaded;
    const char *source = "assert(require('Mes Règles.waves') == require('Mes Règles\\\\Waves.lua'))\n"
                         "assert(require('mes règles/waves').count == 3)";
    assert_succeeds(scripts_load(state, &loaded, (mst_lua_def){0}, source), loaded.error);
    assert_int_equal(loaded.log.count, 1);
    mst_lua_destroy(loaded.sandbox);

    assert_load_fails(state, "require('../outside.lua')", "main.lua:1: there is no script \"../outside.lua\"");
    assert_load_fails(state, "require('link')", "there is no script");
    assert_load_fails(state, mst_path_format("require('%s')", outside).text, "there is no script");
    assert_load_fails(state, "require('loop')", "require each other");
    assert_load_fails(state, "require('compiled')", "compiled.lua");
}

static void scripts_load_as_people_save_them(void **state) {
    static const char marked[] = "\xef\xbb\xbfreturn [[\xc3\xa9\r\n]]\r\n";
    static const char western[] = "return [[\xe9\r]]";
    static const char wide[] = "\xff\xfer\0e\0t\0u\0r\0n\0[\0[\0\xe9\0\r\0\n\0]\0]\0";
    scratch_write(state, "game/marked.lua", marked);
    scratch_write(state, "game/western.lua", western);
    scratch_write_bytes(state, "game/wide.lua", wide, sizeof wide - 1);
    scripts loaded;
    const char *source = "for _, name in ipairs({'marked', 'western', 'wide'}) do assert(require(name) == 'é\\n') end";
    assert_succeeds(scripts_load(state, &loaded, (mst_lua_def){0}, source), loaded.error);
    mst_lua_destroy(loaded.sandbox);
}

static void characters_pasted_from_a_document_are_named_as_the_cause(void **state) {
    static const char *const sources[] = {"local\u00a0a = 1", "print(\u201chello\u201d)", "caf\u00e9 = 2 \u2212 1"};
    for (int i = 0; i < MST_COUNT_OF(sources); i++) {
        assert_load_fails(state, sources[i], "a curly quote or a no-break space");
    }
}

static void errors_have_the_file_line_and_traceback(void **state) {
    assert_load_fails(state, "local a = 1\nlocal b = # ^ 2", "main.lua:2: unexpected symbol near '^'");
    assert_load_fails(state, "local function inner(t)\n  return #t.missing\nend\ninner({})",
                      "main.lua:2: attempt to get the length of nil\n"
                      "    main.lua:2: in function 'inner'\n"
                      "    main.lua:4: in the file's top level");
    assert_load_fails(state, "math.random()", "only in handlers");
    assert_handler_fails(state, "local function grow(n) return n > 0 and 'a' .. grow(n - 1) end; grow(9000)",
                         "attempt to concatenate a boolean");
    assert_handler_fails(state, "error({})", "raised a table");
    assert_handler_fails(state, "return stat.wave", "there is no global \"stat\"; did you mean \"state\"?");
    assert_handler_fails(state, "math.flor(1)", "math has no \"flor\"; did you mean \"floor\"?");
}

TEST_SUITE(limits, TEST(nothing_outruns_the_instruction_limit), TEST(a_runaway_leaves_the_sandbox_usable),
           TEST(running_out_of_memory_or_time_cannot_be_caught), TEST(files_and_programs_are_out_of_reach),
           TEST(require_keeps_to_the_folder), TEST(scripts_load_as_people_save_them),
           TEST(characters_pasted_from_a_document_are_named_as_the_cause),
           TEST(errors_have_the_file_line_and_traceback))
