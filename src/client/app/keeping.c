#include "client/app/keeping.h"

#include "play/store/shelf.h"

// The one who saved, unless that was nobody.
static int usual_player(const mst_app_match *match, const mst_session *session) {
    const mst_setup *setup = mst_match_setup(mst_session_match(session));
    const mst_seat *saver = mst_setup_seat(setup, mst_session_player(session));
    if (match->def.replay) {
        return MST_NEUTRAL;
    }
    return saver && saver->kind != MST_SEAT_CLOSED ? saver->player : mst_setup_first_human(setup);
}

// A save may be of a match among several people, or be taken up in another seat.
static void reseat(mst_session *session, int player) {
    const mst_setup *setup = mst_match_setup(mst_session_match(session));
    mst_error ignored; // in a game with no bot, the seat stands idle
    for (int i = 0; i < setup->seat_count; i++) {
        const mst_seat *seat = &setup->seats[i];
        if (seat->player == player || seat->kind == MST_SEAT_HUMAN) {
            mst_session_set_bot(session, seat->player, seat->player == player ? NULL : "", &ignored);
        }
    }
}

static void use_shelves(const mst_app *app, mst_session *session) {
    mst_path folder;
    mst_error error;
    if (!mst_session_is_recorded(session) &&
        !(mst_shelf_folder(app->game, MST_STORE_REPLAY, &folder, &error) &&
          mst_session_record(session, mst_shelf_next_replay(folder.text).text, 0, &error))) {
        mst_log_warning(mst_app_log(app), "%s; this match is not recorded", error.message);
    }
    if (mst_shelf_folder(app->game, MST_STORE_SAVE, &folder, &error)) {
        mst_session_set_autosave(session, folder.text, 0);
    } else {
        mst_log_warning(mst_app_log(app), "%s; this match is not autosaved", error.message);
    }
}

// A run for a screenshot must not push the user's own replays and autosaves off their shelves.
static bool keep(void *context, mst_session *session) {
    const mst_app *app = context;
    mst_app_match *match = &app->plan->match;
    match->player = match->player == MST_FIRST_HUMAN ? usual_player(match, session) : match->player;
    mst_session_set_player(session, match->player);
    if (!match->def.replay && !match->is_shared && !match->session) {
        reseat(session, match->player);
    }
    if (!match->def.replay && !app->shell->is_fixed_step) {
        use_shelves(app, session);
    }
    return false;
}

void mst_app_keep_session(mst_app *app) {
    if (app->plan->match.runner) {
        mst_runner_call(app->plan->match.runner, keep, app);
    } else {
        keep(app, app->session);
    }
}
