// A program that has called setlocale gets the same match, files and messages.
#include "support/program.h"

#include <ctype.h>
#include <locale.h>
#include <muster/muster.h>
#include <stdlib.h>

static const char rules[] = "game.on('start', function()\n"
                            "  local unit = game.spawn('imp', 1, {x = tonumber('2.5'), z = 3.25})\n"
                            "  state.text = ('%.2f %s'):format(0.25, 1.5) .. ('Ii'):upper() .. ('Ii'):lower()\n"
                            "  assert(state.text == '0.25 1.5IIii' and 'Z' < 'a' and not ('\\xfd'):find('%a'))\n"
                            "  unit:order('move', {point = {x = 12.5, z = 9.75}})\n"
                            "end)";

typedef struct outcome {
    uint64_t hash;
    mst_path json;
    muster_error complaint;
} outcome;

static void fail_on_message(void *context, muster_log_level level, const char *message) {
    (void)context;
    fail_msg("at level %d: %s", (int)level, message);
}

static outcome play(void **state, const char *save) {
    outcome result = {0};
    scratch_write_json(state, "game/game.json", "{'types': 'UNITS.json', 'scripts': 'main.lua'}");
    scratch_write(state, "game/MAIN.lua", rules);
    scratch_write_json(state, "game/maps/FIELD/terrain.json", "{'size': 16, 'cell_size': 1.5}");
    const char *types = scratch_write_json(state, "game/units.json", "{'imp': {'mover': {'speed': -2.5}}}");
    muster_match_def def = muster_match_defaults();
    def.game = scratch_path(state, "game");
    def.map = "field";
    assert_null(muster_open(&def, &result.complaint));
    def.log = fail_on_message;

    mst_error error;
    json_t *mended = json_pack("{s{s{soss}}}", "imp", "mover", "speed", mst_json_from_float(2.7f), "_note", "1,5");
    assert_succeeds(mst_json_save(types, mended, &error), error);
    json_decref(mended);
    result.json = mst_path_format("%s", scratch_read(state, types));

    muster_error cause;
    muster_match *match = muster_open(&def, &cause);
    assert_succeeds(match, cause);
    for (int tick = 0; tick < 30; tick++) {
        muster_step(match);
    }
    result.hash = muster_hash(match);
    assert_succeeds(muster_save(match, scratch_path(state, save), &cause), cause);
    muster_close(match);
    return result;
}

// Turkish has a decimal comma, and I is not the capital of its i. Its slow rules for sorting are left out.
static void turkish_changes_nothing(void **state) {
    outcome plain = play(state, "plain.save");
    const char *source = "LC_CTYPE\ncopy \"tr_TR\"\nEND LC_CTYPE\nLC_NUMERIC\ncopy \"tr_TR\"\nEND LC_NUMERIC\n";
    run_program(state, "localedef", "-c", "-f", "ISO-8859-9", "-i", scratch_write(state, "source", source),
                scratch_path(state, "dotless"));
    setenv("LOCPATH", scratch_path(state, ""), true);
    bool is_set = setlocale(LC_CTYPE, "dotless") && setlocale(LC_NUMERIC, "dotless");
    unsetenv("LOCPATH");
    assert_that(is_set && toupper('i') != 'I', "localedef made no Turkish; is the package `locales` installed?");
    outcome turkish = play(state, "turkish.save");
    assert_string_equal(localeconv()->decimal_point, ",");
    setlocale(LC_ALL, "C");

    assert_true(turkish.hash == plain.hash);
    assert_contains(turkish.json.text, "2.7");
    assert_string_equal(turkish.json.text, plain.json.text);
    assert_contains(turkish.complaint.message, "-2.5");
    assert_string_equal(turkish.complaint.message, plain.complaint.message);

    muster_match_def def = muster_match_defaults();
    def.game = scratch_path(state, "game");
    def.save = scratch_path(state, "turkish.save");
    muster_error cause;
    muster_match *loaded = muster_open(&def, &cause);
    assert_succeeds(loaded, cause);
    assert_true(muster_hash(loaded) == plain.hash);
    muster_close(loaded);
}

TEST_SUITE(locale, TEST(turkish_changes_nothing))
