#include "client/app/play.h"

#include "world/sim/players.h"

#include <pthread.h>

typedef struct preparation {
    mst_match *match;
    const mst_match_def *def;
    bool succeeded;
    mst_error error;
} preparation;

static void *prepare_match(void *argument) {
    preparation *self = argument;
    self->succeeded = mst_match_prepare(self->match, self->def, &self->error);
    return NULL;
}

static bool set_stage(mst_play *play, mst_shell_def shell_def, mst_error *error) {
    const mst_game *game = mst_match_game(play->match);
    const mst_level *level = mst_match_level(play->match);
    shell_def.title = game->name;
    shell_def.log = mst_messages_log(play->messages);
    mst_shell *shell = mst_shell_create(&shell_def, error);
    play->shell = shell;
    if (!shell) {
        return false;
    }
    play->stage = mst_stage_create(
        &(mst_stage_def){
            .gfx = shell->gfx,
            .quality = shell->quality,
            .game = game,
            .level = level,
            .cache_folder = shell->cache_folder.text[0] ? shell->cache_folder.text : NULL,
            .patient = shell->is_fixed_step,
            .pick_mode = shell->settings.exact_picking ? MST_RAY_TRIANGLES : MST_RAY_BOXES,
            .overrides = shell->def.overrides,
            .log = shell->def.log,
        },
        error);
    if (play->stage) {
        mst_stage_rehearse(play->stage, level->terrain,
                           (mst_viewport){.width = shell->def.width, .height = shell->def.height});
    }
    return play->stage != NULL;
}

// On a large map each takes a second or more, and the stage is mostly one thread's work, so they go side by side.
static bool prepare_match_and_stage(mst_play *play, const mst_match_def *match_def, const mst_shell_def *shell_def,
                                    mst_error *error) {
    preparation job = {.match = play->match, .def = match_def};
    pthread_t thread;
    bool is_threaded = pthread_create(&thread, NULL, prepare_match, &job) == 0;
    bool is_staged = set_stage(play, *shell_def, error);
    if (is_threaded) {
        pthread_join(thread, NULL);
    } else {
        prepare_match(&job);
    }
    return job.succeeded ? is_staged : mst_fail(error, "%s", job.error.message);
}

static bool begin(mst_play *play, const mst_play_def *def, mst_error *error) {
    const mst_shell *shell = play->shell;
    const mst_sim *sim = mst_match_sim(play->match);
    const mst_player *player = mst_player_get(sim, def->player);
    if (!player) {
        return mst_fail(error, "%s: there is no player %d in this match", sim->game->file.text, def->player);
    }
    mst_orbit_pose pose = play->stage->orbit.goal;
    pose.focus = def->player == MST_NEUTRAL ? pose.focus : player->start;
    mst_orbit_jump(&play->stage->orbit, sim->level->terrain, pose);
    mst_overrides_move_camera(&shell->def.overrides, &play->stage->orbit, sim->level->terrain);
    play->interface = mst_interface_create(&(mst_interface_def){.gfx = shell->gfx,
                                                                .platform = shell->platform,
                                                                .game_folder = sim->game->folder.text,
                                                                .key_choices = shell->settings.key_choices,
                                                                .messages = play->messages,
                                                                .live_reload = true},
                                           error);
    if (!play->interface) {
        return false;
    }
    play->hud = mst_hud_create(
        &(mst_hud_def){shell->gfx, play->stage, play->interface, def->player, .sandbox = sim->game->sandbox});
    mst_interface_push(play->interface, "hud", NULL);
    play->figures.renderer = mst_gfx_get_info(shell->gfx)->renderer;
    if (def->recording || !shell->is_fixed_step) {
        play->soundscape = mst_soundscape_create(&(mst_soundscape_def){
            play->stage, sim->game->folder.text, shell->settings.volumes, def->recording, shell->def.log});
    }
    play->runner = mst_runner_create(
        &(mst_runner_def){
            .match = play->match, .player = def->player, .manual = shell->is_fixed_step, .live_reload = true},
        error);
    return play->runner != NULL;
}

mst_play *mst_play_create(const mst_play_def *def, mst_error *error) {
    mst_play *play = MST_NEW(mst_play);
    play->messages = mst_messages_create(def->match.log);
    mst_match_def match_def = def->match;
    match_def.log = mst_messages_log(play->messages);
    play->match = mst_match_load(&match_def, error);
    if (!play->match || !prepare_match_and_stage(play, &match_def, &def->shell, error) || !begin(play, def, error)) {
        mst_play_destroy(play);
        return NULL;
    }
    return play;
}

void mst_play_destroy(mst_play *play) {
    if (play) {
        mst_soundscape_destroy(play->soundscape);
        mst_runner_destroy(play->runner);
        mst_hud_destroy(play->hud);
        mst_interface_destroy(play->interface);
        mst_stage_destroy(play->stage);
        mst_shell_destroy(play->shell);
        mst_match_destroy(play->match);
        mst_messages_destroy(play->messages);
        mst_array_free(&play->events);
        mst_free(play);
    }
}

static void take_input(void *self, const mst_input *input) {
    mst_play *play = self;
    mst_interface_input(play->interface, input);
}

// A figure that changed with every frame could not be read.
static float smoothed(float old, float measured) {
    return old > 0.0f ? mst_lerp(old, measured, 0.1f) : measured;
}

static void show_moment(mst_play *play) {
    mst_moment moment = mst_runner_moment(play->runner);
    mst_stage_show(play->stage, moment.from, moment.to, moment.fraction, moment.seconds);
    mst_runner_take_events(play->runner, moment.to->tick, &play->events);
    for (int i = 0; i < play->events.count; i++) {
        mst_stage_hear(play->stage, &play->events.items[i].event);
        mst_hud_hear(play->hud, &play->events.items[i].event);
    }
    play->figures.tick_seconds = smoothed(play->figures.tick_seconds, (float)moment.tick_seconds);
    mst_moment_release(&moment);
}

// After the camera has moved, since it is the listener.
static void sound_moment(mst_play *play, float elapsed) {
    mst_soundscape_update(play->soundscape, elapsed);
    for (int i = 0; i < play->events.count; i++) {
        mst_soundscape_hear(play->soundscape, &play->events.items[i].event);
    }
}

static mst_target *draw_frame(void *self, const mst_shell_frame *frame) {
    mst_play *play = self;
    mst_runner_advance(play->runner, frame->elapsed);
    show_moment(play);
    play->figures.frame_seconds = smoothed(play->figures.frame_seconds, frame->elapsed);
    mst_hud_begin(play->hud, frame->viewport, frame->elapsed, &play->figures);
    mst_interface_run(play->interface, frame->viewport.width, frame->viewport.height,
                      play->shell->settings.interface_scale, frame->elapsed);
    mst_runner_request(play->runner, mst_hud_end(play->hud));
    for (int i = 0; i < play->hud->orders.count; i++) {
        mst_runner_submit(play->runner, &play->hud->orders.items[i]);
    }
    mst_orders_free_all(&play->hud->orders);
    if (play->soundscape) {
        sound_moment(play, frame->elapsed);
    }
    mst_gfx_counts before = mst_gfx_get_counts(play->shell->gfx);
    mst_target *picture = mst_stage_draw(play->stage);
    mst_gfx_counts after = mst_gfx_get_counts(play->shell->gfx);
    play->figures.draw_calls = after.draw_calls - before.draw_calls;
    play->figures.triangles = after.triangles - before.triangles;
    mst_interface_draw(play->interface, picture);
    return picture;
}

bool mst_play_run(mst_play *play, mst_error *error) {
    return mst_shell_run(play->shell, &(mst_screen){.self = play, .input = take_input, .frame = draw_frame}, error);
}
