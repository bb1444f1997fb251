// muster model view: a model file, or a game's catalog entry, on a turntable.
#include "cli/cli.h"

#include "cli/shell_options.h"
#include "client/app/model_viewer.h"
#include "world/scene/game.h"

static int view(const cli_call *call, mst_model_viewer_def def, const cli_shell_flags *flags) {
    mst_error error;
    def.messages = mst_messages_create(cli_log());
    mst_shell_def shell_def = cli_shell_def(flags, mst_path_name(def.name), mst_messages_log(def.messages));
    def.shell = mst_shell_create(&shell_def, &error);
    mst_model_viewer *viewer = def.shell ? mst_model_viewer_create(&def, &error) : NULL;
    mst_screen screen = mst_model_viewer_screen(viewer);
    const char *clip = NULL;
    const char *team = NULL;
    int status = CLI_SUCCESS;
    if (!viewer || !mst_shell_run(def.shell, &screen, &error) ||
        !mst_model_viewer_describe(viewer, &clip, &team, &error)) {
        status = cli_report(&error);
    } else if (call->json) {
        status =
            cli_print_result(call, json_pack("{si si ss ss}", "frames", def.shell->frame_count, "graphics_errors",
                                             mst_gfx_get_counts(def.shell->gfx).errors, "clip", clip, "team", team));
    }
    mst_model_viewer_destroy(viewer);
    mst_shell_destroy(def.shell);
    mst_messages_destroy(def.messages);
    return status;
}

static int run(cli_call *call) {
    mst_model_viewer_def def = {.held_time = -1.0f};
    const char *game_name = NULL;
    cli_shell_flags flags = CLI_SHELL_FLAGS_DEFAULT;
    const cli_option options[] = {
        {"FILE", NULL, "a model file or, with --game, a name in its catalog", .required = true, .text = &def.name},
        {"--game", "GAME", "a game folder, or the name of an installed game", .text = &game_name},
        {"--clip", "NAME", "a clip, or an activity such as walk (default: idle)", .text = &def.clip},
        {"--clip-time", "SECONDS", "hold the clip at this time", .number = &def.held_time, .high = 1e4},
        {"--team", "COLOUR", "blue, red, green, yellow or white", .choice = &def.team,
         .choices = mst_viewer_team_names},
        {"--aim", "DEGREES", "turn its aiming nodes", .number = &def.aim, .low = -360, .high = 360},
        CLI_SHELL_OPTIONS(flags),
    };
    if (!cli_parse(call, options, MST_COUNT_OF(options)) || !cli_shell_check(call, &flags)) {
        return call->status;
    }
    mst_error error;
    mst_game *game = game_name ? mst_game_open(game_name, cli_log(), &error) : NULL;
    if (game_name && !game) {
        return cli_report(&error);
    }
    def.game_folder = game ? game->folder.text : NULL;
    int status = view(call, def, &flags);
    mst_game_close(game);
    return status;
}

const cli_command cli_model_view = {"model view", "Show a model on a turntable, with a list of its clips.", run};
