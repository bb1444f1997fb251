#include "cli/map_options.h"

#include "core/base/os.h"
#include "core/base/text.h"
#include "core/base/timings.h"
#include "play/runner/order_file.h"
#include "play/runner/restore_check.h"
#include "play/runner/session.h"
#include "world/sim/entities.h"

#include <inttypes.h>
#include <limits.h>
#include <string.h>

enum { MOST_TICKS = 100000000 };

typedef struct plan {
    mst_session_def def;
    const char *bots;
    const char *save;
    int ticks;
    bool check_restore;
    mst_order_file orders;
} plan;

// What the game's scripts have said to the players.
static void show_messages(const mst_sim *sim, mst_log log) {
    enum { MINUTE = 60 };
    int seconds = sim->tick / MST_TICKS_PER_SECOND;
    for (int i = 0; i < sim->events.count; i++) {
        if (sim->events.items[i].name == mst_sim_symbol(sim, "message")) {
            mst_log_note(log, "%d:%02d %s", seconds / MINUTE, seconds % MINUTE,
                         mst_symbol_text(sim->events.items[i].detail));
        }
    }
}

// "hard", "easy:2", "closed" or "none".
static bool read_seat(char *text, mst_seat *seat, mst_error *error) {
    const char *level = mst_text_trim(mst_text_split(&text, ':'));
    int64_t team = seat->team;
    if (text && (!mst_text_to_integer(mst_text_trim(text), &team) || team < 1 || team > MST_MAX_PLAYERS)) {
        return mst_fail(error, "--bots: the team \"%s\" should be a number from 1 to %d", text, MST_MAX_PLAYERS);
    }
    seat->team = (int)team;
    if (mst_text_equal_any_case(level, "closed")) {
        seat->kind = MST_SEAT_CLOSED;
    } else if (mst_text_equal_any_case(level, "none")) {
        seat->kind = MST_SEAT_HUMAN;
    } else {
        mst_setup_copy_text(seat->level, sizeof seat->level, level);
    }
    return true;
}

// The last in the list goes on for any seats that are left, but not its team.
static bool read_seats(const char *list, const mst_game *game, mst_setup *setup, mst_error *error) {
    char *copy = mst_duplicate_text(list);
    char *cursor = copy;
    bool is_read = true;
    for (int i = 0; is_read && i < setup->seat_count; i++) {
        mst_seat *seat = &setup->seats[i];
        seat->kind = cursor ? MST_SEAT_BOT : seat[-1].kind;
        if (cursor) {
            is_read = read_seat(mst_text_split(&cursor, ','), seat, error);
        } else {
            memcpy(seat->level, seat[-1].level, sizeof seat->level);
        }
        if (is_read && seat->level[0] && mst_bot_levels_of(game).count == 0) {
            is_read = mst_fail(error, "--bots: %s has no bot", game->name);
        }
    }
    is_read =
        is_read && (!cursor || !list[0] || mst_fail(error, "--bots: the map has only %d seats", setup->seat_count));
    mst_free(copy);
    return is_read;
}

static bool set_up(const plan *self, mst_setup *setup, mst_error *error) {
    mst_game *game = mst_game_open(self->def.match.game, (mst_log){0}, error);
    bool is_set = game && mst_setup_default(game, self->def.match.map, setup, error) &&
                  read_seats(self->bots ? self->bots : "", game, setup, error);
    mst_game_close(game);
    return is_set;
}

// A person's save has seats that no bot played.
static bool fill_seats(mst_session *session, mst_error *error) {
    const mst_match *match = mst_session_match(session);
    const mst_setup *setup = mst_match_setup(match);
    for (int i = 0; i < setup->seat_count && mst_bot_levels_of(mst_match_game(match)).count > 0; i++) {
        if (setup->seats[i].kind == MST_SEAT_HUMAN &&
            !mst_session_set_bot(session, setup->seats[i].player, "", error)) {
            return false;
        }
    }
    return true;
}

static bool run_match(const plan *self, mst_session *session, mst_timings *milliseconds, mst_error *error) {
    const mst_sim *sim = mst_match_sim(mst_session_match(session));
    mst_log log = self->def.match.log;
    mst_restore_check check = {.def = self->def.match};
    if (self->check_restore) {
        mst_restore_check_attach(&check, session);
    }
    show_messages(sim, log);
    while (!check.failed && !sim->halted && sim->tick < self->ticks && !sim->winner) {
        mst_order_array orders = {0};
        mst_order_file_due(&self->orders, sim, &orders);
        for (int i = 0; i < orders.count; i++) {
            mst_session_submit(session, &orders.items[i]);
        }
        double began = mst_os_seconds();
        mst_session_step(session);
        mst_array_push(milliseconds, 1000.0 * (mst_os_seconds() - began));
        mst_order_file_report_refusals(&self->orders, sim, orders.count > 0 ? log : (mst_log){0});
        mst_orders_free_all(&orders);
        show_messages(sim, log);
    }
    mst_session_set_source(session, NULL);
    mst_restore_check_free(&check);
    if (sim->halted) {
        return mst_fail(error, "the match stopped at tick %d: %s", sim->tick, sim->halted);
    }
    if (self->save && !check.failed) {
        mst_session_save(session, self->save, NULL);
    }
    return check.failed ? mst_fail(error, "%s", check.error.message) : mst_session_finish(session, error);
}

static int count_units(const mst_sim *sim) {
    int count = 0;
    for (int i = 0; i < sim->identities->count; i++) {
        const mst_identity *identity = mst_pool_at(sim->identities, i);
        count += identity->type && identity->owner != MST_NEUTRAL;
    }
    return count;
}

static json_t *describe_end(const mst_match *match, const mst_timings *milliseconds) {
    const mst_sim *sim = mst_match_sim(match);
    return json_pack("{si so so si sf sf}", "tick", sim->tick, "hash",
                     json_sprintf("%016" PRIx64, mst_match_hash(match)), "winner",
                     sim->winner ? json_integer(sim->winner) : json_null(), "units", count_units(sim), "tick_ms_mean",
                     mst_timings_mean(milliseconds), "tick_ms_p99", mst_timings_percentile(milliseconds, 0.99));
}

static int run(cli_call *call) {
    plan self = {.def.match.log = cli_log()};
    int seed = 1;
    const char *orders_path = NULL;
    cli_map_flags map_flags = CLI_MAP_FLAGS_DEFAULT;
    const cli_option options[] = {
        {"GAME", NULL, "a game folder, or the name of an installed game", .required = true,
         .text = &self.def.match.game},
        {"--ticks", "N", "run until this tick, at 20 a second, or the end of the match", .required = true,
         .integer = &self.ticks, .high = MOST_TICKS},
        {"--map", "MAP", "one of the game's maps, a map folder or a heightmap", .text = &self.def.match.map},
        {"--seed", "N", "of the match's random numbers (default: 1)", .integer = &seed, .high = INT_MAX},
        {"--bots", "LIST", "for each seat a bot's level, none or closed, and perhaps a team: hard:1,easy:2,closed",
         .text = &self.bots},
        {"--orders", "FILE", "a JSON file of orders, each with the tick to give it at", .text = &orders_path},
        {"--load", "SAVE", "go on from a save, which has its own map, seed and seats", .text = &self.def.save},
        {"--save", "SAVE", "write a save at the end", .text = &self.save},
        {"--record", "REPLAY", "write a replay", .text = &self.def.record},
        {"--check-restore", NULL, "save and reload along the way, and name any state that differs",
         .flag = &self.check_restore},
        {"--no-simd", NULL, "leave vector instructions unused; the result is the same", .flag = &self.def.match.scalar},
        CLI_MAP_OPTIONS(map_flags, "--raw-size"),
    };
    if (!cli_parse(call, options, MST_COUNT_OF(options))) {
        return call->status;
    }
    if (self.def.save && self.bots && !mst_text_equal_any_case(self.bots, "none")) {
        return cli_wrong_usage(call,
                               "a save has its own seats; with --load, --bots may only be none, which adds no bots");
    }
    mst_error error;
    mst_setup setup = {0};
    if (!self.def.save && !set_up(&self, &setup, &error)) {
        return cli_report(&error);
    }
    setup.seed = (uint64_t)seed;
    setup.import = cli_map_def(&map_flags);
    self.def.match.setup = &setup;
    self.def.match.threads = call->threads;

    mst_timings milliseconds = {0};
    mst_session *session = mst_session_open(&self.def, &error);
    mst_match *match = session ? mst_session_match(session) : NULL;
    bool succeeded = session && (self.bots || fill_seats(session, &error)) &&
                     (!orders_path || mst_order_file_read(&self.orders, orders_path, mst_match_sim(match), &error)) &&
                     run_match(&self, session, &milliseconds, &error);
    int status = succeeded ? cli_print_result(call, describe_end(match, &milliseconds)) : cli_report(&error);
    mst_order_file_free(&self.orders);
    mst_array_free(&milliseconds);
    mst_session_destroy(session);
    return status;
}

const cli_command cli_sim = {"sim", "Let bots play a match with no window, and print how it ends.", run};
