#include "cli/cli.h"

#include "cli/map_options.h"
#include "cli/shell_options.h"
#include "client/app/app.h"

#include <limits.h>

static json_t *describe_selected(const mst_stage *stage, const mst_view_entity *entity) {
    mst_vec3 position = entity->transform.position;
    vec2s screen;
    bool is_ahead = mst_camera_to_screen(&stage->camera, mst_to_glm(position), &screen);
    return json_pack("{sI ss s[fff] so}", "id", (json_int_t)entity->id, "type", mst_symbol_text(entity->type),
                     "position", position.x, position.y, position.z, "screen",
                     is_ahead ? json_pack("[ff]", screen.x, screen.y) : json_null());
}

static json_t *describe_match(const mst_play *play) {
    const mst_stage *stage = play->stage;
    const mst_orbit_pose *pose = &stage->orbit.pose;
    json_t *selected = json_array();
    for (int i = 0; i < play->hud->selection.count; i++) {
        json_array_append_new(selected,
                              describe_selected(stage, mst_view_find(&stage->entities, play->hud->selection.items[i])));
    }
    return json_pack("{si s{s[ff] sf sf sf} so}", "tick", stage->view->tick, "camera", "focus", pose->focus.x,
                     pose->focus.z, "azimuth", pose->azimuth, "inclination", pose->inclination, "radius", pose->radius,
                     "selected", selected);
}

// What the last frame showed, for scripts that play by --input.
static json_t *describe_end(const mst_app *app) {
    json_t *end = json_pack("{si si ss}", "frames", app->shell->frame_count, "graphics_errors",
                            mst_gfx_get_counts(app->shell->gfx).errors, "screen", mst_interface_top(app->interface));
    if (app->play) {
        json_object_update_new(end, describe_match(app->play));
    }
    return end;
}

static int run_app(const cli_call *call, mst_app_def def, const char *sound_path) {
    mst_recording recording = {0};
    def.recording = sound_path ? &recording : NULL;
    mst_error error;
    mst_app *app = mst_app_create(&def, &error);
    int status = CLI_SUCCESS;
    if (!app || !mst_app_run(app, &error) || (sound_path && !mst_recording_save(&recording, sound_path, &error))) {
        status = cli_report(&error);
    } else if (call->json) {
        status = cli_print_result(call, describe_end(app));
    }
    mst_app_destroy(app);
    mst_array_free(&recording.frames);
    return status;
}

static int run(cli_call *call) {
    mst_match_def def = {0};
    int seed = 1;
    int player = MST_FIRST_HUMAN;
    bool skips_menu = false;
    const char *save = NULL;
    const char *record = NULL;
    const char *sound_path = NULL;
    cli_shell_flags shell_flags = CLI_SHELL_FLAGS_DEFAULT;
    cli_map_flags map_flags = CLI_MAP_FLAGS_DEFAULT;
    const cli_option options[] = {
        {"GAME", NULL, "a game folder, or the name of an installed game (default: skirmish)", .text = &def.game},
        {"--map", "MAP", "one of the game's maps, a map folder or a heightmap", .text = &def.map},
        {"--load", "SAVE", "go on from a saved match", .text = &save},
        {"--record", "REPLAY", "write the first match's replay here, not among your own; skips the menu",
         .text = &record},
        {"--skip-menu", NULL, "go straight into a match, as --map, --load and --player do", .flag = &skips_menu},
        {"--seed", "N", "of the match's random numbers (default: 1)", .integer = &seed, .high = INT_MAX},
        {"--player", "N", "whom to play; 0 watches everyone (default: 1)", .integer = &player, .high = MST_MAX_PLAYERS},
        {"--record-sound", "OUT.wav", "write the sound to this file in place of playing it", .text = &sound_path},
        CLI_SHELL_OPTIONS(shell_flags),
        CLI_MAP_OPTIONS(map_flags, "--raw-size"),
    };
    if (!cli_parse(call, options, MST_COUNT_OF(options)) || !cli_shell_check(call, &shell_flags)) {
        return call->status;
    }
    mst_map_import_def import = cli_map_def(&map_flags);
    def.import = &import;
    def.seed = (uint64_t)seed;
    def.threads = call->threads;
    def.log = cli_log();
    mst_shell_def shell = cli_shell_def(&shell_flags, NULL, def.log);
    mst_app_def app = {.session = {.match = def, .save = save, .record = record}, .shell = shell, .player = player};
    app.skips_menu = skips_menu || record || player != MST_FIRST_HUMAN;
    return run_app(call, app, sound_path);
}

const cli_command cli_play = {"play", "Play a game.", run};
