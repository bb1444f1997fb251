// A network match in a window, from its lobby on. A build without the client has only the error.
#include "cli/net_options.h"

#ifdef MUSTER_HEADLESS

int cli_net_play_in_window(cli_call *call, cli_net_flags *flags, bool is_host) {
    (void)flags;
    (void)is_host;
    return cli_wrong_usage(call, "this build of Muster has no window; add --headless");
}

#else

#include "client/app/network.h"

int cli_net_play_in_window(cli_call *call, cli_net_flags *flags, bool is_host) {
    if (!cli_shell_check(call, &flags->shell)) {
        return call->status;
    }
    mst_net_def def = cli_net_def(flags);
    mst_error error;
    mst_app_lobby lobby = {.net = is_host ? mst_net_host(&def, &error) : mst_net_join(&def, &error)};
    lobby.record = flags->record;
    if (!lobby.net) {
        return cli_report(&error);
    }
    mst_app *app = mst_app_create(
        &(mst_app_def){
            .session.match = {.game = def.game, .threads = call->threads, .log = def.log},
            .shell = cli_shell_def(&flags->shell, NULL, def.log),
            .first_screen = "screens.lobby",
            .lobby = &lobby,
        },
        &error);
    bool succeeded = app && mst_app_run(app, &error);
    mst_app_destroy(app);
    mst_net_destroy(lobby.net);
    if (!succeeded || (lobby.status.phase == MST_NET_FAILED && !lobby.winner)) {
        return cli_report(succeeded ? &lobby.status.error : &error);
    }
    if (!call->json) {
        return CLI_SUCCESS;
    }
    return cli_print_result(call, lobby.has_played
                                      ? cli_net_describe_end(&lobby.status, lobby.tick, lobby.hash, lobby.winner)
                                      : json_object());
}

#endif
