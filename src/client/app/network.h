// The app's part for network matches: the Lua table `network`, and the step from a lobby into its match.
#pragma once

#include "client/app/app.h"
#include "play/net/net.h"

// A lobby that was opened before the app, and how its match went.
typedef struct mst_app_lobby {
    mst_net *net;       // the app takes it over, and sets this to NULL
    const char *record; // in place of the usual replay; may be NULL

    mst_net_status status; // when it was left
    bool has_played;
    int tick;
    int winner;
    uint64_t hash;
} mst_app_lobby;

extern const mst_app_part mst_app_network_part;

// What the bindings get as their context.
typedef struct mst_app_network {
    mst_app *app;
    mst_net *net;         // may be NULL
    mst_app_lobby *given; // while `net` is its
    bool has_match;       // from when the app is asked to start one
    mst_session *session; // once that is running
} mst_app_network;

extern const luaL_Reg mst_network_functions[];

// Says farewell to any lobby.
void mst_app_network_leave(mst_app_network *self);
