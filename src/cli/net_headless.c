// A network match with no window.
#include "cli/net_options.h"

#include "core/base/os.h"
#include "play/store/shelf.h"

#include <inttypes.h>
#include <stdlib.h>

static const double tick_length = 1.0 / MST_TICKS_PER_SECOND;
static const double poll_period = 0.003;
static const double longest_backlog = 0.25;

mst_net_def cli_net_def(const cli_net_flags *flags) {
    mst_net_def def = flags->def;
    def.password = def.password ? def.password : getenv("MUSTER_PASSWORD");
    def.bot = flags->bot && !flags->bot_level ? "" : flags->bot_level;
    def.is_unattended = flags->headless;
    def.keeps_token = true;
    def.log = cli_log();
    return def;
}

static bool is_over(mst_net_phase phase) {
    return phase == MST_NET_ENDED || phase == MST_NET_FAILED;
}

// Ctrl+C ends the match tidily: the others are told, and the replay is finished.
static mst_net_phase phase_of(mst_net *net) {
    if (mst_os_was_interrupted()) {
        mst_net_abandon(net, "interrupted");
    }
    return mst_net_status_of(net).phase;
}

static void run_session(mst_net *net, mst_session *session) {
    double due = mst_os_seconds();
    while (!is_over(phase_of(net))) {
        mst_pace pace = mst_session_poll(session);
        double now = mst_os_seconds();
        bool may_step = pace == MST_PACE_NORMAL || pace == MST_PACE_BRISK;
        due = due < now - (may_step ? longest_backlog : 0.0) ? now : due;
        if (pace == MST_PACE_HURRY) {
            mst_session_step(session);
        } else if (may_step && due <= now) {
            mst_session_step(session);
            due += tick_length / (pace == MST_PACE_BRISK ? MST_BRISK_SPEED : 1.0);
        } else {
            mst_os_sleep(poll_period);
        }
    }
}

static mst_session *open_session(const cli_call *call, const cli_net_flags *flags, mst_net *net, mst_error *error) {
    mst_session_def def = {.match = {.threads = call->threads, .log = cli_log()}, .record = flags->record};
    mst_net_fill_session_def(net, &def);
    mst_session *session = mst_session_load(&def, error);
    mst_path replay;
    mst_error trouble;
    if (session && !def.record) {
        if (mst_shelf_folder(mst_match_game(mst_session_match(session)), MST_STORE_REPLAY, &replay, &trouble)) {
            replay = mst_shelf_next_replay(replay.text);
            def.record = replay.text;
        } else {
            mst_log_warning(def.match.log, "%s; the match is not recorded", trouble.message);
        }
    }
    if (!session || !mst_session_prepare(session, &def, error) || !mst_net_attach(net, session, error)) {
        mst_session_destroy(session);
        return NULL;
    }
    return session;
}

json_t *cli_net_describe_end(const mst_net_status *status, int tick, uint64_t hash, int winner) {
    return json_pack("{si so so so si}", "tick", tick, "hash", json_sprintf("%016" PRIx64, hash), "winner",
                     winner ? json_integer(winner) : json_null(), "player",
                     status->player != MST_NEUTRAL ? json_integer(status->player) : json_null(), "desyncs",
                     status->desyncs);
}

static json_t *describe_end(const mst_match *match, const mst_net_status *status) {
    return cli_net_describe_end(status, mst_match_sim(match)->tick, mst_match_hash(match),
                                mst_match_sim(match)->winner);
}

int cli_net_play_headless(const cli_call *call, const cli_net_flags *flags, bool is_host) {
    mst_net_def def = cli_net_def(flags);
    mst_error error;
    mst_net *net = is_host ? mst_net_host(&def, &error) : mst_net_join(&def, &error);
    if (!net) {
        return cli_report(&error);
    }
    mst_os_catch_interrupts();
    mst_net_status status = mst_net_status_of(net);
    if (is_host) {
        mst_log_note(def.log, "Waiting for players on %s:%d.", status.address.host[0] ? status.address.host : "0.0.0.0",
                     status.address.port);
    }
    while (phase_of(net) < MST_NET_LOADING) {
        mst_os_sleep(poll_period);
    }
    mst_session *session = NULL;
    if (phase_of(net) == MST_NET_LOADING) {
        session = open_session(call, flags, net, &error);
        if (session) {
            mst_log_note(def.log, "Playing.");
            run_session(net, session);
        } else {
            mst_net_abandon(net, "the match did not load");
        }
    } else {
        error = mst_net_status_of(net).error;
    }
    status = mst_net_status_of(net);
    error = session ? status.error : error;
    bool succeeded = session && status.phase == MST_NET_ENDED && mst_session_finish(session, &error);
    json_t *end = succeeded ? describe_end(mst_session_match(session), &status) : NULL;
    mst_session_destroy(session);
    mst_net_destroy(net);
    return succeeded ? cli_print_result(call, end) : cli_report(&error);
}
