// What lies behind include/muster/client.h: the game's app, with a program's panels over it.
#include <muster/client.h>

#include "client/app/app.h"
#include "client/ui/controls.h"
#include "play/api/api.h"

static const float widget_width = 10.0f; // lines of text

struct muster_panel {
    const muster_client_def *def;
    mst_app *app;
    mst_screen screen; // the app's
    int widget_count;
};

muster_client_def muster_client_defaults(void) {
    return (muster_client_def){.match = muster_match_defaults()};
}

static bool draw_panels(void *context, mst_session *session) {
    muster_panel *self = context;
    muster_match *match = mst_api_match_of(session);
    for (int i = 0; match && i < self->def->panel_count; i++) {
        const muster_panel_def *panel = &self->def->panels[i];
        mst_ui_begin_panel(
            &(mst_panel_def){mst_path_format("panel %d", i).text, {panel->across, panel->down}, .interactive = true});
        mst_ui_heading(panel->title ? panel->title : "");
        self->widget_count = 0;
        panel->draw(self, match, panel->context);
        mst_ui_end_panel();
    }
    return false;
}

static mst_target *draw_frame(void *context, const mst_shell_frame *frame) {
    muster_panel *self = context;
    mst_target *picture = self->screen.frame(self->screen.self, frame);
    if (self->app->play && self->def->panel_count > 0) {
        mst_runner_call(self->app->play->runner, draw_panels, self);
    }
    return picture;
}

static void take_input(void *context, const mst_input *input) {
    const muster_panel *self = context;
    self->screen.input(self->screen.self, input);
}

bool muster_run_client(const muster_client_def *def, muster_error *error) {
    muster_match_def match = def->match;
    mst_app_def app_def = {
        .session = mst_api_session_def(&match),
        .shell = {.width = def->width,
                  .height = def->height,
                  .frames = def->frames,
                  .screenshot = def->screenshot,
                  .input_path = def->input},
        .player = MST_FIRST_HUMAN,
    };
    mst_error cause;
    muster_panel self = {def, .app = mst_app_create(&app_def, &cause)};
    bool has_run = false;
    if (self.app) {
        self.screen = mst_app_screen(self.app);
        mst_screen screen = self.screen;
        screen.self = &self;
        screen.input = take_input;
        screen.frame = draw_frame;
        has_run = mst_shell_run(self.app->shell, &screen, &cause);
    }
    mst_app_destroy(self.app);
    return mst_api_report(has_run, &cause, error);
}

int muster_panel_player(const muster_panel *panel) {
    return panel->app->play->def.player;
}

int muster_panel_selection(const muster_panel *panel, muster_entity *entities, int capacity) {
    const mst_hud *hud = panel->app->play->hud;
    for (int i = 0; i < mst_min(hud->selection.count, capacity); i++) {
        entities[i] = hud->selection.items[i];
    }
    return hud->selection.count;
}

void muster_panel_text(muster_panel *panel, const char *text) {
    (void)panel;
    mst_ui_label(MST_UI_TEXT, text);
}

bool muster_panel_button(muster_panel *panel, const char *text) {
    mst_ui_push_scope(panel->widget_count++, NULL);
    bool is_clicked = mst_ui_button(text);
    mst_ui_pop_scope();
    return is_clicked;
}

static bool end_labelled(const char *text, bool has_changed) {
    mst_ui_same_line();
    mst_ui_label(MST_UI_TEXT, text);
    mst_ui_pop_scope();
    return has_changed;
}

bool muster_panel_checkbox(muster_panel *panel, const char *text, bool *value) {
    mst_ui_push_scope(panel->widget_count++, text);
    return end_labelled(text, mst_ui_checkbox("box", value));
}

bool muster_panel_slider(muster_panel *panel, const char *text, float *value, float low, float high) {
    mst_ui_push_scope(panel->widget_count++, text);
    mst_ui_next_width(widget_width);
    return end_labelled(text, mst_ui_number("slider", value, &(mst_ui_range){low, high, .is_slider = true}));
}
