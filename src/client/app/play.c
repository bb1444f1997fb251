#include "client/app/play.h"

#include "client/app/lua_tables.h"
#include "play/store/shelf.h"
#include "world/sim/players.h"

#include <time.h>

mst_stage *mst_play_make_stage(mst_shell *shell, const mst_match *match, mst_log log, mst_error *error) {
    const mst_level *level = mst_match_level(match);
    mst_stage *stage = mst_stage_create(
        &(mst_stage_def){
            .gfx = shell->gfx,
            .quality = shell->quality,
            .game = mst_match_game(match),
            .level = level,
            .cache_folder = shell->cache_folder.text[0] ? shell->cache_folder.text : NULL,
            .patient = shell->is_fixed_step,
            .overrides = shell->def.overrides,
            .log = log,
        },
        error);
    if (stage) {
        mst_stage_rehearse(stage, level->terrain,
                           (mst_viewport){.width = shell->def.width, .height = shell->def.height});
    }
    return stage;
}

mst_interface *mst_play_make_interface(mst_shell *shell, const mst_game *game, mst_messages *messages,
                                       mst_error *error) {
    mst_path data;
    mst_error no_home;
    bool has_home = mst_user_folder_path(MST_USER_DATA, &data, &no_home);
    mst_path profile =
        mst_path_format("%s/profiles/%s.json", has_home ? data.text : "", mst_shelf_plain_name(game->name).text);
    mst_interface *interface = mst_interface_create(
        &(mst_interface_def){
            .gfx = shell->gfx,
            .platform = shell->platform,
            .game_folder = game->folder.text,
            .profile_path = has_home ? profile.text : NULL,
            .key_choices = shell->settings.controls,
            .messages = messages,
            .seed = shell->is_fixed_step ? 1 : (uint64_t)time(NULL),
            .live_reload = !shell->is_fixed_step,
        },
        error);
    if (interface) {
        mst_interface_add_table(interface, "settings", mst_settings_functions, shell);
        mst_settings_warn_of_misspelt_actions(&shell->settings, mst_interface_keys(interface),
                                              mst_messages_log(messages));
    }
    return interface;
}

static bool make_parts(mst_play *play, mst_error *error) {
    const mst_play_def *def = &play->def;
    mst_shell *shell = def->shell;
    const mst_game *game = mst_match_game(play->match);
    mst_log log = mst_messages_log(play->messages);
    play->stage = play->stage ? play->stage : mst_play_make_stage(shell, play->match, log, error);
    if (play->stage && !play->interface) {
        play->interface = mst_play_make_interface(shell, game, play->messages, error);
    }
    if (!play->stage || !play->interface) {
        return false;
    }
    if (!play->runner && !mst_player_exists(mst_match_sim(play->match), def->player)) {
        return mst_fail(error, "%s: there is no player %d in this match", game->file.text, def->player);
    }
    play->sound = def->sound ? def->sound : mst_sound_api_create(shell, play->interface, game, NULL);
    play->soundscape = mst_soundscape_create(play->stage, mst_sound_api_jukebox(play->sound), log);
    if (!play->runner) {
        play->runner = mst_runner_create(&(mst_runner_def){.session = def->session,
                                                           .match = def->session ? NULL : play->match,
                                                           .player = def->player,
                                                           .manual = shell->is_fixed_step,
                                                           .live_reload = def->live_reload},
                                         error);
    }
    return play->runner != NULL;
}

static void look_at_start(mst_play *play) {
    const mst_map *terrain = mst_match_level(play->match)->terrain;
    mst_moment moment = mst_runner_moment(play->runner);
    mst_orbit_pose pose = play->stage->orbit.goal;
    int player = play->def.player;
    if (player == MST_NEUTRAL && mst_runner_status_of(play->runner).replay.is_replay) {
        player = mst_setup_first_human(mst_match_setup(play->match)); // whose match it was, most likely
    }
    pose.focus = player == MST_NEUTRAL ? pose.focus : moment.to->players[player].start;
    mst_orbit_jump(&play->stage->orbit, terrain, pose);
    mst_overrides_move_camera(&play->def.shell->def.overrides, &play->stage->orbit, terrain);
    mst_moment_release(&moment);
}

mst_play *mst_play_create(const mst_play_def *def, mst_error *error) {
    mst_play *play = MST_NEW(mst_play);
    play->def = *def;
    play->match = def->session ? mst_session_match(def->session) : def->match;
    play->runner = def->runner;
    play->messages = def->messages ? def->messages : mst_messages_create(def->shell->def.log);
    play->interface = def->interface;
    play->stage = def->stage;
    if (!make_parts(play, error)) {
        mst_play_destroy(play);
        return NULL;
    }
    look_at_start(play);
    play->performance.renderer = mst_gfx_get_info(def->shell->gfx)->renderer;
    play->hud = mst_hud_create(&(mst_hud_def){
        .gfx = def->shell->gfx,
        .stage = play->stage,
        .interface = play->interface,
        .player = def->player,
        .watching = mst_runner_status_of(play->runner).replay.is_replay,
        .sandbox = mst_match_game(play->match)->sandbox,
    });
    mst_runner_request(play->runner, &(mst_view_request){.player = def->player, .details = true});
    mst_interface_push(play->interface, "hud", NULL);
    return play;
}

void mst_play_destroy(mst_play *play) {
    if (!play) {
        return;
    }
    if (play->hud) {
        mst_interface_restart(play->interface); // its screens close while the match is still there
    }
    mst_hud_destroy(play->hud);
    mst_soundscape_destroy(play->soundscape);
    if (play->sound) {
        mst_sound_api_update(play->sound, NULL, NULL, 0.0f);
    }
    mst_sound_api_destroy(play->def.sound ? NULL : play->sound);
    mst_runner_destroy(play->def.runner ? NULL : play->runner);
    mst_interface_destroy(play->def.interface ? NULL : play->interface);
    mst_stage_destroy(play->stage);
    mst_messages_destroy(play->def.messages ? NULL : play->messages);
    mst_array_free(&play->events);
    mst_free(play);
}

void mst_play_input(mst_play *play, const mst_input *input) {
    mst_interface_input(play->interface, input);
}

// A figure that changed with every frame could not be read.
static float smoothed(float old, float measured) {
    return old > 0.0f ? mst_lerp(old, measured, 0.1f) : measured;
}

static void show_moment(mst_play *play) {
    mst_moment moment = mst_runner_moment(play->runner);
    if (moment.jumps != play->jumps) {
        play->jumps = moment.jumps;
        mst_actors_clear_dead(play->stage->actors);
    }
    mst_stage_show(play->stage, moment.from, moment.to, moment.fraction, moment.seconds);
    mst_runner_take_events(play->runner, moment.to->tick, &play->events);
    for (int i = 0; i < play->events.count; i++) {
        mst_stage_hear(play->stage, &play->events.items[i].event);
        mst_hud_hear(play->hud, &play->events.items[i].event);
    }
    play->performance.tick_seconds = smoothed(play->performance.tick_seconds, (float)moment.tick_seconds);
    mst_moment_release(&moment);
}

static void run_scripts(mst_play *play, mst_viewport viewport, float elapsed) {
    const mst_settings *settings = &play->def.shell->settings;
    play->stage->pick_mode = settings->exact_picking ? MST_RAY_TRIANGLES : MST_RAY_BOXES;
    play->performance.frame_seconds = smoothed(play->performance.frame_seconds, elapsed);
    mst_hud_begin(play->hud, viewport, elapsed, &play->performance);
    mst_interface_run(play->interface, viewport.width, viewport.height, settings->interface_scale, elapsed);
    mst_runner_request(play->runner, mst_hud_end(play->hud));
    for (int i = 0; i < play->hud->orders.count; i++) {
        mst_runner_submit(play->runner, &play->hud->orders.items[i]);
    }
    mst_orders_free_all(&play->hud->orders);
}

// After the camera has moved, since it is the listener.
static void sound_moment(mst_play *play, float elapsed) {
    mst_soundscape_update(play->soundscape, elapsed);
    for (int i = 0; i < play->events.count; i++) {
        mst_soundscape_hear(play->soundscape, &play->events.items[i].event);
    }
    mst_sound_api_update(play->sound, play->stage, play->soundscape, elapsed);
}

mst_target *mst_play_frame(mst_play *play, mst_viewport viewport, float elapsed) {
    mst_gfx *gfx = play->def.shell->gfx;
    mst_runner_advance(play->runner, elapsed);
    show_moment(play);
    run_scripts(play, viewport, elapsed);
    sound_moment(play, elapsed);
    mst_gfx_counts before = mst_gfx_get_counts(gfx);
    mst_target *picture = mst_stage_draw(play->stage);
    mst_interface_draw(play->interface, picture);
    mst_gfx_counts after = mst_gfx_get_counts(gfx);
    play->performance.draw_calls = after.draw_calls - before.draw_calls;
    play->performance.triangles = after.triangles - before.triangles;
    return picture;
}
