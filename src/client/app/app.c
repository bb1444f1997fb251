#include "client/app/app.h"

#include "client/app/keeping.h"
#include "client/app/lua_tables.h"
#include "client/app/network.h"

#include <pthread.h>

static const mst_app_part *const parts[] = {&mst_app_setup_part, &mst_app_network_part};

mst_log mst_app_log(const mst_app *app) {
    return mst_messages_log(app->messages);
}

static const char *kept(mst_path *copy, const char *text) {
    *copy = mst_path_format("%s", text ? text : "");
    return text ? copy->text : NULL;
}

static mst_app_plan *make_plan(const mst_app *app, const mst_app_match *match) {
    mst_app_plan *plan = MST_NEW(mst_app_plan);
    plan->match = *match;
    mst_session_def *def = &plan->match.def;
    def->match.game = app->def.session.match.game;
    def->match.threads = app->def.session.match.threads;
    def->match.extension = app->def.session.match.extension;
    def->match.log = mst_app_log(app);
    def->match.map = kept(&plan->map, def->match.map);
    def->save = kept(&plan->save, def->save);
    def->replay = kept(&plan->replay, def->replay);
    def->record = kept(&plan->record, def->record);
    def->autosave = kept(&plan->autosave, def->autosave);
    if (def->match.setup) {
        plan->setup = *def->match.setup;
        def->match.setup = &plan->setup;
    }
    if (def->match.import) {
        plan->import = *def->match.import;
        def->match.import = &plan->import;
    }
    return plan;
}

static void drop_plan(mst_app_plan **plan) {
    if (*plan && (*plan)->match.end) {
        (*plan)->match.end((*plan)->match.context);
    }
    mst_free(*plan);
    *plan = NULL;
}

static void end_match(mst_app *app) {
    mst_session *own = app->plan && app->plan->match.session ? NULL : app->session;
    mst_play_destroy(app->play);
    app->play = NULL;
    drop_plan(&app->plan);
    mst_session_destroy(own);
    app->session = NULL;
}

static bool open_window(mst_app *app, mst_error *error) {
    mst_shell_def def = app->def.shell;
    def.title = app->game->name;
    def.log = mst_app_log(app);
    app->shell = mst_shell_create(&def, error);
    app->interface = app->shell ? mst_play_make_interface(app->shell, app->game, app->messages, error) : NULL;
    if (!app->interface) {
        return false;
    }
    app->sound = mst_sound_api_create(app->shell, app->interface, app->game, app->def.recording);
    mst_interface_add_table(app->interface, "app", mst_app_functions, app);
    mst_interface_add_table(app->interface, "saves", mst_saves_functions, app);
    for (int i = 0; i < MST_COUNT_OF(parts); i++) {
        mst_array_push(&app->parts, parts[i]->open(app));
    }
    return true;
}

typedef struct preparation {
    mst_app *app;
    bool succeeded;
    mst_error error;
} preparation;

static void *prepare_session(void *argument) {
    preparation *self = argument;
    const mst_app_match *match = &self->app->plan->match;
    self->succeeded = match->session || mst_session_prepare(self->app->session, &match->def, &self->error);
    return NULL;
}

// On a large map each takes a second or more, and the stage is mostly one thread's work, so they go side by side.
static mst_stage *prepare_session_and_stage(mst_app *app, mst_error *error) {
    preparation job = {.app = app};
    pthread_t thread;
    bool is_threaded = pthread_create(&thread, NULL, prepare_session, &job) == 0;
    mst_stage *stage = app->shell || open_window(app, error)
                           ? mst_play_make_stage(app->shell, mst_session_match(app->session), mst_app_log(app), error)
                           : NULL;
    if (is_threaded) {
        pthread_join(thread, NULL);
    } else {
        prepare_session(&job);
    }
    if (!job.succeeded) {
        *error = job.error;
        mst_stage_destroy(stage);
        return NULL;
    }
    return stage;
}

// Opens the window too, if this is the first thing to be shown.
static bool begin_match(mst_app *app, mst_error *error) {
    mst_app_match *match = &app->plan->match;
    app->session = match->session ? match->session : mst_session_load(&match->def, error);
    mst_stage *stage = app->session ? prepare_session_and_stage(app, error) : NULL;
    if (!stage || (match->begin && !match->begin(match->context, app->session, error))) {
        mst_stage_destroy(stage);
        return false;
    }
    mst_app_keep_session(app);
    app->play = mst_play_create(
        &(mst_play_def){
            .shell = app->shell,
            .session = app->session,
            .runner = match->runner,
            .player = match->player,
            .live_reload = !match->is_shared && !match->def.replay,
            .messages = app->messages,
            .interface = app->interface,
            .stage = stage,
            .sound = app->sound,
        },
        error);
    if (app->play) {
        mst_interface_push(app->interface, "screens.match", NULL);
    }
    return app->play != NULL;
}

// The player takes their seat, and bots the others.
static bool begin_first_match(mst_app *app, mst_error *error) {
    mst_app_match match = {.def = app->def.session, .player = app->def.player};
    mst_match_def *def = &match.def.match;
    mst_setup setup;
    if (!def->setup && !match.def.save && !match.def.replay && match.player != MST_FIRST_HUMAN) {
        if (!mst_setup_default(app->game, def->map, &setup, error)) {
            return false;
        }
        setup.seed = def->seed;
        setup.import = def->import ? *def->import : setup.import;
        for (int i = 0; i < setup.seat_count; i++) {
            setup.seats[i].kind = setup.seats[i].player == match.player ? MST_SEAT_HUMAN : MST_SEAT_BOT;
        }
        def->setup = &setup;
    }
    app->plan = make_plan(app, &match);
    return begin_match(app, error);
}

static void open_menu(mst_app *app, const char *title, const char *text) {
    mst_interface_push(app->interface, "screens.backdrop", NULL);
    mst_interface_push(app->interface, "screens.menu",
                       text[0] ? json_pack("{ss so}", "title", title, "text", json_string_nocheck(text)) : NULL);
}

mst_app *mst_app_create(const mst_app_def *def, mst_error *error) {
    mst_app *app = MST_NEW(mst_app);
    app->def = *def;
    app->messages = mst_messages_create(def->session.match.log);
    app->game = mst_game_open(def->session.match.game, (mst_log){0}, error); // each match logs its warnings
    bool has_match = def->skips_menu || def->session.match.map || def->session.save || def->session.replay;
    bool shows_menu = app->game && (def->first_screen || (app->game->has_menu && !has_match));
    if (!app->game || !(shows_menu ? open_window(app, error) : begin_first_match(app, error))) {
        mst_app_destroy(app);
        return NULL;
    }
    if (shows_menu) {
        open_menu(app, "", "");
    }
    if (def->first_screen) {
        mst_interface_push(app->interface, def->first_screen, NULL);
    }
    return app;
}

void mst_app_destroy(mst_app *app) {
    if (!app) {
        return;
    }
    if (app->interface && !app->play) {
        mst_interface_restart(app->interface); // its screens close while their tables are still there
    }
    end_match(app);
    drop_plan(&app->next_plan);
    for (int i = app->parts.count - 1; i >= 0; i--) {
        parts[i]->close(app->parts.items[i]);
    }
    mst_array_free(&app->parts);
    mst_sound_api_destroy(app->sound);
    mst_interface_destroy(app->interface);
    mst_framebuffer_free(&app->menu_picture);
    mst_shell_destroy(app->shell);
    mst_game_close(app->game);
    mst_messages_destroy(app->messages);
    mst_free(app);
}

void mst_app_start(mst_app *app, const mst_app_match *match) {
    mst_app_plan *plan = make_plan(app, match);
    drop_plan(&app->next_plan);
    app->next_plan = plan;
    app->change = MST_APP_STARTS;
}

void mst_app_leave(mst_app *app, const char *reason) {
    snprintf(app->parting_words, sizeof app->parting_words, "%s", reason ? reason : "");
    app->change = MST_APP_LEAVES;
}

static void clear_screen(mst_app *app) {
    if (!app->play) {
        mst_interface_restart(app->interface);
    }
    end_match(app);
    mst_sound_api_stop_loops(app->sound);
}

static void make_change(mst_app *app) {
    mst_app_change change = app->change;
    mst_error error;
    if (change == MST_APP_STAYS) {
        return;
    }
    clear_screen(app);
    app->change = change == MST_APP_STARTS ? MST_APP_LOADS : MST_APP_STAYS;
    if (change == MST_APP_LEAVES) {
        drop_plan(&app->next_plan);
        open_menu(app, "The match has ended", app->parting_words);
    } else if (change == MST_APP_STARTS) {
        mst_interface_push(app->interface, "screens.backdrop", NULL);
        mst_interface_push(app->interface, "screens.loading", NULL);
    } else {
        app->plan = app->next_plan;
        app->next_plan = NULL;
        if (!begin_match(app, &error)) {
            mst_log_warning(app->def.session.match.log, "%s", error.message);
            end_match(app);
            open_menu(app, "The match could not start", error.message);
        }
    }
}

static mst_target *draw_menu(mst_app *app, const mst_shell_frame *frame) {
    mst_gfx *gfx = app->shell->gfx;
    mst_viewport size = frame->viewport;
    mst_sound_api_update(app->sound, NULL, NULL, frame->elapsed);
    mst_interface_run(app->interface, size.width, size.height, app->shell->settings.interface_scale, frame->elapsed);
    mst_framebuffer_fit(&app->menu_picture, gfx, size.width, size.height, 0);
    mst_gfx_begin_pass(gfx, &(mst_pass_def){.target = app->menu_picture.target, .clear_colour = true});
    mst_gfx_end_pass(gfx);
    mst_interface_draw(app->interface, app->menu_picture.target);
    return app->menu_picture.target;
}

static mst_target *draw_frame(void *self, const mst_shell_frame *frame) {
    mst_app *app = self;
    make_change(app);
    for (int i = 0; i < MST_COUNT_OF(parts); i++) {
        if (parts[i]->frame) {
            parts[i]->frame(app->parts.items[i]);
        }
    }
    mst_target *picture =
        app->play ? mst_play_frame(app->play, frame->viewport, frame->elapsed) : draw_menu(app, frame);

    // Whatever has become of the scripts, the player can quit.
    app->shell->is_closing |= mst_interface_was_pressed(app->interface, "quit");
    return picture;
}

static void take_input(void *self, const mst_input *input) {
    const mst_app *app = self;
    mst_interface_input(app->interface, input);
}

mst_screen mst_app_screen(mst_app *app) {
    return (mst_screen){.self = app, .input = take_input, .frame = draw_frame};
}

bool mst_app_run(mst_app *app, mst_error *error) {
    mst_screen screen = mst_app_screen(app);
    return mst_shell_run(app->shell, &screen, error);
}
