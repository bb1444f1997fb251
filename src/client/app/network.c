#include "client/app/network.h"

static void *open_part(mst_app *app) {
    mst_app_network *self = MST_NEW(mst_app_network);
    self->app = app;
    self->given = app->def.lobby;
    if (self->given) {
        self->net = self->given->net;
        self->given->net = NULL;
    }
    mst_interface_add_table(app->interface, "network", mst_network_functions, self);
    return self;
}

void mst_app_network_leave(mst_app_network *self) {
    if (self->given) {
        self->given->status = mst_net_status_of(self->net);
    }
    mst_net_destroy(self->net);
    self->net = NULL;
    self->given = NULL;
}

static bool begin_match(void *context, mst_session *session, mst_error *error) {
    mst_app_network *self = context;
    self->session = session;
    return mst_net_attach(self->net, session, error);
}

static void end_match(void *context) {
    mst_app_network *self = context;
    if (self->given && self->session) {
        const mst_match *match = mst_session_match(self->session);
        self->given->has_played = true;
        self->given->tick = mst_match_sim(match)->tick;
        self->given->winner = mst_match_sim(match)->winner;
        self->given->hash = mst_match_hash(match);
    }
    self->session = NULL;
    self->has_match = false;
    mst_app_network_leave(self);
}

static void start_match(mst_app_network *self, int player) {
    mst_app_match match = {
        .player = player, .is_shared = true, .context = self, .begin = begin_match, .end = end_match};
    mst_net_fill_session_def(self->net, &match.def);
    match.def.record = self->given ? self->given->record : NULL;
    self->has_match = true;
    mst_app_start(self->app, &match);
}

static void run_frame(void *part) {
    mst_app_network *self = part;
    if (!self->net) {
        return;
    }
    mst_net_status status = mst_net_status_of(self->net);
    if (status.phase == MST_NET_LOADING && !self->has_match) {
        start_match(self, status.player);
    }
}

static void close_part(void *part) {
    mst_app_network *self = part;
    mst_interface_remove_tables(self->app->interface, self);
    mst_app_network_leave(self);
    mst_free(self);
}

const mst_app_part mst_app_network_part = {open_part, run_frame, close_part};
