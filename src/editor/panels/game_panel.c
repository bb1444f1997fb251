// Plays a copy of the document, with the game's own interface and bots. The document is never touched.
#include "editor/panels/game_panel.h"

#include "client/app/play.h"
#include "client/ui/controls.h"
#include "client/ui/drawing.h"
#include "editor/panels/fields.h"
#include "editor/panels/live_entity.h"
#include "editor/tools/gesture.h"
#include "editor/tools/trial.h"

typedef struct game {
    mst_match *match;
    mst_session *session;
    mst_play *play;
    int64_t version; // of the document, when the match began

    int player;    // MST_NEUTRAL watches
    int bot_level; // one more than its index; zero is the usual one, and below zero no bots play

    // As the panel was last drawn.
    mst_ui_rect rect;
    bool is_shown, is_drawn;
    bool is_covered; // another window is over it where the mouse is
    bool is_waiting; // paused until its tab is in front again
    bool has_keys;
    bool is_inspected;
    bool has_cursor;
    mst_ui_point cursor;
    unsigned buttons; // those that were pressed in it, and are still held
    mst_live_entity live;
} game;

static game *state_of(mst_editor *editor) {
    return mst_editor_panel_state(editor, &mst_game_panel);
}

mst_play *mst_editor_play(mst_editor *editor) {
    return state_of(editor)->play;
}

struct mst_runner *mst_editor_runner(mst_editor *editor) {
    const mst_play *play = mst_editor_play(editor);
    return play ? play->runner : NULL;
}

static bool is_playing(mst_editor *editor) {
    return state_of(editor)->play != NULL;
}

bool mst_game_has_keys(mst_editor *editor) {
    return is_playing(editor) && state_of(editor)->has_keys;
}

static void start(mst_editor *editor, void *state) {
    (void)editor;
    ((game *)state)->player = 1;
}

static void stop(mst_editor *editor, void *state) {
    (void)editor;
    game *self = state;
    mst_live_entity_free(&self->live);
    mst_play_destroy(self->play);
    if (self->session) {
        mst_session_destroy(self->session);
    }
    mst_match_destroy(self->match);
    *self = (game){.player = self->player, .bot_level = self->bot_level, .cursor = self->cursor};
}

static mst_game edited_game(const mst_editor *editor) {
    mst_game edited = *mst_document_game(editor->document);
    edited.root.value = mst_document_get(editor->document, MST_DOCUMENT_GAME, NULL);
    return edited;
}

static mst_setup fill_seats(const mst_editor *editor, const game *self) {
    mst_game edited = edited_game(editor);
    mst_json level = mst_json_root(mst_document_get(editor->document, MST_DOCUMENT_LEVEL, NULL), MST_LEVEL_FILE);
    mst_bot_levels levels = mst_bot_levels_of(&edited);
    mst_setup setup = {.seed = 1};
    mst_setup_fill_seats(&setup, &edited, &level);
    for (int i = 0; i < setup.seat_count; i++) {
        mst_seat *seat = &setup.seats[i];
        seat->kind = seat->player == self->player || self->bot_level < 0 ? MST_SEAT_HUMAN : MST_SEAT_BOT;
        if (self->bot_level > 0 && self->bot_level <= levels.count) {
            mst_setup_copy_text(seat->level, sizeof seat->level, levels.names[self->bot_level - 1]);
        }
    }
    return setup;
}

void mst_game_play(mst_editor *editor) {
    game *self = state_of(editor);
    stop(editor, self);
    mst_workspace_update(editor->workspace);
    self->player = editor->workspace->mirror->player_names[self->player] ? self->player : 1;
    mst_setup setup = fill_seats(editor, self);
    mst_session_def def = {.match = {.setup = &setup, .threads = editor->threads, .log = editor->log}};
    mst_error error;
    self->match = mst_trial_create(editor->document, &def.match, &error);
    self->session = self->match ? mst_session_create(self->match, &def, &error) : NULL;
    if (self->session) {
        self->play = mst_play_create(
            &(mst_play_def){.shell = editor->shell, .session = self->session, .player = self->player}, &error);
    }
    if (!mst_editor_check(editor, self->play != NULL, &error)) {
        stop(editor, self);
        return;
    }
    self->version = mst_document_version(editor->document);
    self->has_keys = self->is_inspected = self->is_drawn = true;
    mst_editor_show_panel(editor, &mst_game_panel);
}

static void stop_playing(mst_editor *editor) {
    stop(editor, state_of(editor));
    mst_editor_show_panel(editor, &mst_viewport_panel);
}

static bool is_paused(mst_editor *editor) {
    return is_playing(editor) && mst_runner_status_of(mst_editor_runner(editor)).paused;
}

static void toggle_pause(mst_editor *editor) {
    mst_runner_set_paused(mst_editor_runner(editor), !is_paused(editor));
}

static void step(mst_editor *editor) {
    mst_runner_step(mst_editor_runner(editor));
}

static void give_keys(game *self, bool has_keys) {
    if (self->has_keys != has_keys) {
        mst_play_input(self->play, &(mst_input){.kind = MST_INPUT_FOCUS, .down = has_keys});
    }
    self->has_keys = has_keys;
}

static void take_mouse(game *self, mst_input input) {
    self->cursor = input.kind == MST_INPUT_MOTION ? (mst_ui_point){input.x, input.y} : self->cursor;
    bool is_over = mst_ui_rect_holds(self->rect, self->cursor) && !self->is_covered;
    unsigned bit = 1u << input.button;
    input.x = self->cursor.x - self->rect.x;
    input.y = self->cursor.y - self->rect.y;
    if (input.kind == MST_INPUT_BUTTON) {
        if (input.down) {
            give_keys(self, is_over);
            self->is_inspected |= is_over;
        }
        if (input.down ? is_over : self->buttons & bit) {
            self->buttons = input.down ? self->buttons | bit : self->buttons & ~bit;
            mst_play_input(self->play, &input);
        }
    } else if (is_over || self->buttons) {
        self->has_cursor = true;
        mst_play_input(self->play, &input);
    } else if (self->has_cursor) {
        self->has_cursor = false;
        mst_play_input(self->play, &(mst_input){.kind = MST_INPUT_LEAVE});
    }
}

static void take_input(mst_editor *editor, void *state, const mst_input *input) {
    (void)editor;
    game *self = state;
    if (!self->play || !self->is_shown) {
        return;
    }
    bool is_key = input->kind == MST_INPUT_KEY || input->kind == MST_INPUT_TEXT;
    if (input->kind == MST_INPUT_BUTTON || input->kind == MST_INPUT_MOTION) {
        take_mouse(self, *input);
    } else if (is_key                           ? self->has_keys
               : input->kind == MST_INPUT_WHEEL ? self->has_cursor
                                                : input->kind == MST_INPUT_FOCUS || input->kind == MST_INPUT_LEAVE) {
        mst_play_input(self->play, input);
    }
}

static void update(mst_editor *editor, void *state) {
    game *self = state;
    self->is_shown = self->is_drawn;
    self->is_drawn = false;
    if (self->play && !self->is_shown && !self->is_waiting) {
        give_keys(self, false);
        self->buttons = 0;
        self->is_waiting = !is_paused(editor);
        mst_runner_set_paused(self->play->runner, true);
    } else if (self->play && self->is_shown && self->is_waiting) {
        self->is_waiting = false;
        mst_runner_set_paused(self->play->runner, false);
    }
    if (self->play && editor->workspace->gesture->kind != MST_GESTURE_NONE) {
        self->is_inspected = false;
    }
}

static void draw_setup(mst_editor *editor, game *self) {
    mst_ui_same_line();
    mst_ui_label(MST_UI_FAINT, "as");
    mst_ui_same_line();
    mst_ui_next_width(9.0f);
    mst_owner_field(editor->workspace, "Player", &self->player);
    mst_ui_tooltip("Nobody watches the bots, and sees everything");
    mst_game edited = edited_game(editor);
    mst_bot_levels levels = mst_bot_levels_of(&edited);
    if (levels.count == 0) {
        return;
    }
    const char *names[MST_BOT_MOST_LEVELS + 2] = {"no bots"};
    for (int i = 0; i < levels.count; i++) {
        names[i + 1] = levels.names[i];
    }
    int choice = self->bot_level == 0 ? levels.usual + 1 : mst_max(self->bot_level, 0);
    mst_ui_same_line();
    mst_ui_label(MST_UI_FAINT, "against");
    mst_ui_same_line();
    mst_ui_next_width(7.0f);
    if (mst_ui_combo("Bots", &choice, names)) {
        self->bot_level = choice > 0 ? choice : -1;
    }
}

static void draw_progress(mst_editor *editor, const game *self) {
    mst_runner_status status = mst_runner_status_of(self->play->runner);
    int seconds = status.tick / MST_TICKS_PER_SECOND;
    mst_ui_same_line();
    mst_ui_next_width(4.0f);
    if (mst_ui_number("Speed", &status.speed,
                      &(mst_ui_range){MST_SLOWEST_SPEED, MST_FASTEST_SPEED, 0.02f, 2, .unit = "×"})) {
        mst_runner_set_speed(self->play->runner, status.speed);
    }
    mst_ui_same_line();
    mst_ui_print(MST_UI_FAINT, "%d:%02d", seconds / 60, seconds % 60);
    mst_ui_same_line();
    const mst_view *view = self->play->stage->view;
    if (status.halted) {
        mst_ui_label(MST_UI_ERROR, status.halted);
    } else if (view && view->winner) {
        mst_ui_print(MST_UI_ACCENT, "Team %d has won", view->winner);
    } else {
        mst_ui_label(MST_UI_WARNING, self->version == mst_document_version(editor->document)
                                         ? ""
                                         : "Restart to play your latest edits");
    }
}

static void draw_toolbar(mst_editor *editor, game *self) {
    float margin = 0.25f * mst_ui_line_height();
    mst_ui_set_place((mst_ui_point){mst_ui_place().x + margin, mst_ui_place().y + margin});
    if (!self->play) {
        bool plays = mst_ui_button("Play");
        draw_setup(editor, self);
        if (plays) {
            mst_game_play(editor);
        }
        return;
    }
    bool stops = mst_ui_button("Stop");
    mst_ui_tooltip("Back to the edit, which is as you left it (F8)");
    mst_ui_same_line();
    bool restarts = mst_ui_button("Restart");
    mst_ui_same_line();
    if (mst_ui_toggle("Pause", is_paused(editor))) {
        toggle_pause(editor);
    }
    mst_ui_same_line();
    if (mst_ui_button("Step")) {
        step(editor);
    }
    mst_ui_tooltip("One tick");
    draw_progress(editor, self);
    if (stops || restarts) {
        (stops ? stop_playing : mst_game_play)(editor);
    }
}

static void draw(mst_editor *editor, void *state) {
    game *self = state;
    draw_toolbar(editor, self);
    self->is_drawn = true;
    mst_ui_point room = {mst_maxf(floorf(mst_ui_room().x), 1.0f), mst_maxf(floorf(mst_ui_room().y), 1.0f)};
    self->rect = (mst_ui_rect){mst_ui_place().x, mst_ui_place().y, room.x, room.y};
    if (!self->play) {
        mst_ui_draw_caption((mst_ui_point){self->rect.x, floorf(self->rect.y + 0.45f * room.y)}, room.x, MST_UI_FAINT,
                            "Play the map as it is now, saved or not (F5). Playing changes nothing in the edit.");
        return;
    }
    mst_ui_area("Match", room);
    mst_ui_mouse mouse = mst_ui_get_mouse();
    self->is_covered = mst_ui_rect_holds(self->rect, mouse.at) && !mst_ui_item_hovered() && !mst_ui_item_active();
    mst_target *picture =
        mst_play_frame(self->play, (mst_viewport){.width = (int)room.x, .height = (int)room.y}, editor->frame.elapsed);
    mst_ui_draw_image(self->rect, mst_target_colour(picture), true);
    if (mst_ui_item_hovered()) {
        mst_editor_hint(editor, self->has_keys ? "The game has the keyboard   F8: stop"
                                               : "Click to give the game the keyboard");
    }
}

// The level's entities keep their ids in the match, so the editor's selection names one too.
bool mst_game_inspect(mst_editor *editor) {
    game *self = state_of(editor);
    if (!self->play || !self->is_shown || !self->is_inspected) {
        return false;
    }
    const mst_selection *chosen = &self->play->hud->selection;
    mst_live_entity_draw(&self->live, editor,
                         chosen->count > 0 ? chosen->items[0] : editor->workspace->selection.active);
    return true;
}

static const mst_command commands[] = {
    {"Game", "Play", "F5", .run = mst_game_play},
    {"Game", "Pause", "F7", toggle_pause, is_playing, .is_checked = is_paused},
    {"Game", "Step one tick", "F10", step, .is_enabled = is_playing},
    {"Game", "Stop", "F8", stop_playing, .is_enabled = is_playing},
    {0},
};

const mst_panel mst_game_panel = {
    .name = "Game",
    .tip = "Play the map as it is now",
    .home = MST_HOME_CENTRE,
    .is_bare = true,
    .state_size = sizeof(game),
    .start = start,
    .stop = stop,
    .update = update,
    .draw = draw,
    .take_input = take_input,
    .commands = commands,
};
