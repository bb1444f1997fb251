// The table `app`: the match's clock and outcome, and the ways out of it.
#include "client/app/lua_tables.h"

static mst_app *app_in_match(lua_State *lua) {
    mst_app *app = mst_interface_context(lua);
    if (!app->play) {
        mst_lua_raise(lua, "no match is being played");
    }
    return app;
}

static int app_game(lua_State *lua) {
    const mst_app *app = mst_interface_context(lua);
    mst_interface_push_json(
        lua, json_pack("{so sb}", "name", json_string_nocheck(app->game->name), "has_menu", app->game->has_menu));
    return 1;
}

// Whether the team of the person here has lost. The view hides none of this.
static bool is_out(const mst_app *app) {
    const mst_view *view = app->play->stage->view;
    int player = app->plan->match.player;
    bool is_out = view && player != MST_NEUTRAL;
    for (int other = 1; is_out && other <= MST_MAX_PLAYERS; other++) {
        const mst_view_player *ally = &view->players[other];
        is_out = !ally->name || ally->defeated || ally->team != view->players[player].team;
    }
    return is_out;
}

static const char *outcome_of(const mst_app *app) {
    const mst_view *view = app->play->stage->view;
    int player = app->plan->match.player;
    if (!view || view->winner == 0) {
        return is_out(app) ? "defeat" : NULL;
    }
    return player == MST_NEUTRAL ? "over" : view->players[player].team == view->winner ? "victory" : "defeat";
}

static int app_status(lua_State *lua) {
    const mst_app *app = mst_interface_context(lua);
    if (!app->play) {
        return 0;
    }
    mst_runner_status status = mst_runner_status_of(app->play->runner);
    const mst_app_match *match = &app->plan->match;
    mst_interface_push_json(lua, json_pack("{sf sb sf si sb sb sb ss* so*}", "seconds",
                                           (double)status.tick / MST_TICKS_PER_SECOND, "paused", status.paused, "speed",
                                           status.speed, "player", match->player, "shared", match->is_shared, "replay",
                                           status.replay.is_replay, "can_restart",
                                           !match->session && !match->is_shared && !match->end, "outcome",
                                           outcome_of(app), "halted", json_string_nocheck(status.halted)));
    return 1;
}

static int app_set_paused(lua_State *lua) {
    const mst_app *app = app_in_match(lua);
    if (!app->plan->match.is_shared) {
        mst_runner_set_paused(app->play->runner, lua_toboolean(lua, 1));
    }
    return 0;
}

static int app_set_speed(lua_State *lua) {
    const mst_app *app = app_in_match(lua);
    float speed = mst_clampf(mst_interface_check_number(lua, 1), MST_SLOWEST_SPEED, MST_FASTEST_SPEED);
    if (!app->plan->match.is_shared) {
        mst_runner_set_speed(app->play->runner, speed);
    }
    return 0;
}

static bool take_history(void *history, mst_session *session) {
    *(json_t **)history = mst_match_history(mst_session_match(session));
    return false;
}

static int app_results(lua_State *lua) {
    const mst_app *app = app_in_match(lua);
    if (!outcome_of(app) && app->plan->match.player != MST_NEUTRAL) {
        return 0;
    }
    json_t *results = NULL;
    mst_runner_call(app->play->runner, take_history, &results);
    const mst_view *view = app->play->stage->view;
    json_object_set_new(results, "winner", view && view->winner ? json_integer(view->winner) : json_null());
    mst_interface_push_json(lua, results);
    return 1;
}

static int app_restart(lua_State *lua) {
    mst_app *app = app_in_match(lua);
    mst_app_match match = app->plan->match;
    if (match.session || match.is_shared || match.end) {
        mst_lua_raise(lua, "this match cannot be restarted");
    }
    if (!match.def.replay) {
        match.def.save = NULL;
        match.def.record = NULL;
        match.def.match.setup = mst_match_setup(app->play->match);
    }
    mst_app_start(app, &match);
    return 0;
}

static int app_leave(lua_State *lua) {
    mst_app_leave(mst_interface_context(lua), NULL);
    return 0;
}

static int app_quit(lua_State *lua) {
    const mst_app *app = mst_interface_context(lua);
    app->shell->is_closing = true;
    return 0;
}

const luaL_Reg mst_app_functions[] = {
    {"game", app_game},           {"status", app_status},   {"set_paused", app_set_paused},
    {"set_speed", app_set_speed}, {"results", app_results}, {"restart", app_restart},
    {"leave", app_leave},         {"quit", app_quit},       {NULL, NULL},
};
