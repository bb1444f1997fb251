#include "cli/cli.h"

#include "play/runner/session.h"

#ifndef MUSTER_HEADLESS
#include "cli/shell_options.h"
#include "client/app/app.h"
#endif

#include <inttypes.h>
#include <limits.h>

// With no tick to seek, it plays every one from the first, and so checks every snapshot.
static int run_headless(const cli_call *call, const mst_session_def *def, int sought) {
    mst_error error;
    mst_session *session = mst_session_open(def, &error);
    if (!session) {
        return cli_report(&error);
    }
    if (sought >= 0) {
        mst_session_seek(session, sought);
    }
    mst_pace pace = mst_session_poll(session);
    for (; sought < 0 ? pace != MST_PACE_ENDED : pace == MST_PACE_HURRY; pace = mst_session_poll(session)) {
        mst_session_step(session);
    }
    const mst_match *match = mst_session_match(session);
    const mst_sim *sim = mst_match_sim(match);
    mst_replay_status replay = mst_session_replay_status(session);
    int status;
    if (sim->tick < mst_min(replay.last_tick, sought < 0 ? INT_MAX : sought)) {
        mst_error_set(&error, "%s: stopped at tick %d of %d%s%s", def->replay, sim->tick, replay.last_tick,
                      sim->halted ? ": " : "", mst_symbol_text(sim->halted));
        status = cli_report(&error);
    } else {
        status = cli_print_result(call, json_pack("{si so so si sb sb}", "tick", sim->tick, "hash",
                                                  json_sprintf("%016" PRIx64, mst_match_hash(match)), "winner",
                                                  sim->winner ? json_integer(sim->winner) : json_null(), "last_tick",
                                                  replay.last_tick, "cut", replay.is_cut, "differs", replay.differs));
    }
    mst_session_destroy(session);
    return status;
}

#ifndef MUSTER_HEADLESS
static int show(const cli_call *call, const mst_app_def *def, int sought) {
    mst_error error;
    mst_app *app = mst_app_create(def, &error);
    if (!app) {
        return cli_report(&error);
    }
    if (sought >= 0) {
        mst_runner_seek(app->play->runner, sought);
    }
    int status = mst_app_run(app, &error) ? CLI_SUCCESS : cli_report(&error);
    if (status == CLI_SUCCESS && call->json) {
        const mst_view *view = app->play ? app->play->stage->view : NULL;
        status = cli_print_result(call, view ? json_pack("{si si}", "tick", view->tick, "player", view->player)
                                             : json_object());
    }
    mst_app_destroy(app);
    return status;
}
#endif

static int run(cli_call *call) {
    mst_session_def def = {.match.log = cli_log()};
    bool is_headless = false;
    int sought = -1;
#ifndef MUSTER_HEADLESS
    int player = MST_NEUTRAL;
    cli_shell_flags shell_flags = CLI_SHELL_FLAGS_DEFAULT;
#endif
    const cli_option options[] = {
        {"GAME", NULL, "a game folder, or the name of an installed game", .required = true, .text = &def.match.game},
        {"REPLAY", NULL, "a replay file", .required = true, .text = &def.replay},
        {"--headless", NULL, "open no window; run to the end, or to --seek, and print the state", .flag = &is_headless},
        {"--seek", "TICK", "go to this tick, at 20 a second", .integer = &sought, .high = INT_MAX},
        {"--map", "MAP", "the map that it was played on, if that is not one of the game's", .text = &def.match.map},
#ifndef MUSTER_HEADLESS
        {"--player", "N", "whose fog to begin with (default: 0, which sees everything)", .integer = &player,
         .high = MST_MAX_PLAYERS},
        CLI_SHELL_OPTIONS(shell_flags),
#endif
    };
    if (!cli_parse(call, options, MST_COUNT_OF(options))) {
        return call->status;
    }
    def.match.threads = call->threads;
    if (is_headless) {
        return run_headless(call, &def, sought);
    }
#ifdef MUSTER_HEADLESS
    return cli_wrong_usage(call, "this build opens no window; add --headless");
#else
    if (!cli_shell_check(call, &shell_flags)) {
        return call->status;
    }
    mst_app_def app = {.session = def, .shell = cli_shell_def(&shell_flags, NULL, def.match.log), .player = player};
    return show(call, &app, sought);
#endif
}

const cli_command cli_replay = {"replay", "Show a recorded match.", run};
