#include "desk.h"

#include "editor/document/document.h"

#include <stdlib.h>

enum { WIDTH = 1920, HEIGHT = 1440, DRAG_STEPS = 4 };

static const float frame_seconds = 1.0f / 30.0f, between_clicks = 0.35f;

desk *desk_open(void **state, const char *game, const char *map) {
    setenv("XDG_CONFIG_HOME", scratch_path(state, "config"), 1);
    setenv("XDG_DATA_HOME", scratch_path(state, "data"), 1);
    setenv("XDG_CACHE_HOME", scratch_path(state, "cache"), 1);
    desk *self = MST_NEW(desk);
    mst_shell_def shell = {.width = WIDTH,
                           .height = HEIGHT,
                           .frames = 1,
                           .has_quality = true,
                           .quality = MST_QUALITY_LOW,
                           .log = capture_log(&self->log)};
    mst_error error;
    self->editor = mst_editor_create(&(mst_editor_def){.game = game, .map = map, .threads = 1, .shell = shell}, &error);
    assert_succeeds(self->editor, error);
    self->screen = mst_editor_screen(self->editor);
    desk_run(self, 3);
    return self;
}

void desk_close(desk *self) {
    int errors = mst_gfx_get_counts(self->editor->shell->gfx).errors;
    assert_that(errors == 0, "%d graphics errors: %s", errors, self->log.text);
    mst_editor_destroy(self->editor);
    mst_free(self);
}

const char *desk_make_game(void **state) {
    scratch_write_json(state, "game/game.json", "{'name': 'Trial'}");
    scratch_write_json(state, "game/types.json",
                       "{'scout': {'model': 'cube', 'health': {'most': 40}, 'mover': {'speed': 4}}}");
    mst_error error;
    const char *game = scratch_path(state, "game");
    mst_document *document = mst_document_open(&(mst_document_def){.game = game, .is_new = true}, &error);
    assert_succeeds(document, error);
    mst_document_set_terrain(document, mst_map_create(&(mst_map_def){.width = 64, .height = 64}));
    assert_succeeds(mst_document_save(document, scratch_path(state, "game/maps/field"), &error), error);
    mst_document_close(document);
    return game;
}

void desk_run(desk *self, int frames) {
    for (int i = 0; i < frames; i++) {
        mst_shell_draw(self->editor->shell, &self->screen, frame_seconds);
    }
}

static void deliver(desk *self, mst_input input) {
    mst_shell_deliver(self->editor->shell, &self->screen, &input);
}

void desk_send(desk *self, mst_input input) {
    deliver(self, input);
    do {
        desk_run(self, 1);
    } while (!mst_ui_is_settled(self->editor->shell->ui));
}

bool desk_sees(desk *self, const char *path) {
    (void)self;
    mst_ui_rect rect;
    return mst_ui_find(path, &rect);
}

mst_ui_rect desk_rect(desk *self, const char *path) {
    mst_ui_rect rect;
    assert_that(mst_ui_find(path, &rect), "\"%s\" cannot be seen; the log has: %s", path, self->log.text);
    return rect;
}

mst_ui_point desk_point(desk *self, const char *path, float across, float down) {
    mst_ui_rect rect = desk_rect(self, path);
    return (mst_ui_point){floorf(rect.x + across * rect.width), floorf(rect.y + down * rect.height)};
}

void desk_move(desk *self, mst_ui_point to) {
    self->cursor = to;
    deliver(self, (mst_input){.kind = MST_INPUT_MOTION, .x = to.x, .y = to.y});
    desk_run(self, 1);
}

static mst_input button_event(const desk *self, mst_button button, bool down) {
    return (mst_input){.kind = MST_INPUT_BUTTON,
                       .button = button,
                       .down = down,
                       .clicks = 1,
                       .x = self->cursor.x,
                       .y = self->cursor.y};
}

void desk_hold(desk *self, mst_button button, bool down) {
    desk_send(self, button_event(self, button, down));
}

static void approach(desk *self, mst_ui_point at) {
    desk_move(self, at);
    mst_shell_draw(self->editor->shell, &self->screen, between_clicks); // so that this is no double click
}

void desk_click_at(desk *self, mst_ui_point at, mst_button button) {
    approach(self, at);
    deliver(self, button_event(self, button, true));
    desk_hold(self, button, false);
}

void desk_click(desk *self, const char *path) {
    desk_click_at(self, desk_point(self, path, 0.5f, 0.5f), MST_BUTTON_LEFT);
}

void desk_double_click(desk *self, const char *path) {
    approach(self, desk_point(self, path, 0.5f, 0.5f));
    for (int i = 0; i < 3; i++) {
        deliver(self, button_event(self, MST_BUTTON_LEFT, i != 1));
    }
    desk_hold(self, MST_BUTTON_LEFT, false);
}

void desk_right_click(desk *self, const char *path) {
    desk_click_at(self, desk_point(self, path, 0.5f, 0.5f), MST_BUTTON_RIGHT);
}

void desk_drag(desk *self, mst_ui_point from, mst_ui_point to) {
    approach(self, from);
    desk_hold(self, MST_BUTTON_LEFT, true);
    for (int step = 1; step <= DRAG_STEPS; step++) {
        float along = (float)step / DRAG_STEPS;
        desk_move(self, (mst_ui_point){mst_lerp(from.x, to.x, along), mst_lerp(from.y, to.y, along)});
    }
    desk_run(self, 2);
    desk_hold(self, MST_BUTTON_LEFT, false);
}

void desk_drag_onto(desk *self, const char *from, const char *to) {
    desk_drag(self, desk_point(self, from, 0.5f, 0.5f), desk_point(self, to, 0.5f, 0.5f));
}

void desk_wheel(desk *self, float notches) {
    desk_send(self, (mst_input){.kind = MST_INPUT_WHEEL, .y = notches});
}

void desk_hold_key(desk *self, mst_key key, bool down) {
    desk_send(self, (mst_input){.kind = MST_INPUT_KEY, .key = key, .down = down});
}

void desk_press(desk *self, const char *keys) {
    const char *plus = strchr(keys, '+');
    mst_path name = plus ? mst_path_format("Left %.*s", (int)(plus - keys), keys) : mst_path_format("%s", keys);
    mst_key key = strcmp(name.text, "Enter") == 0 ? MST_KEY_ENTER : mst_key_from_name(name.text);
    assert_that(key != MST_KEY_NONE, "there is no key \"%s\"", name.text);
    deliver(self, (mst_input){.kind = MST_INPUT_KEY, .key = key, .down = true});
    if (plus) {
        desk_press(self, plus + 1);
    }
    desk_hold_key(self, key, false);
}

void desk_type(desk *self, const char *text) {
    while (*text) {
        mst_input input = {.kind = MST_INPUT_TEXT};
        for (int length = 0; length == 0 || (*text & 0xc0) == 0x80; length++) {
            input.text[length] = *text++;
        }
        deliver(self, input);
    }
    desk_send(self, (mst_input){.kind = MST_INPUT_TEXT});
}

void desk_fill(desk *self, const char *path, const char *text) {
    desk_click(self, path);
    desk_press(self, "Ctrl+A");
    if (text[0]) {
        desk_type(self, text);
    } else {
        desk_press(self, "Delete");
    }
    desk_press(self, "Enter");
}

void desk_choose(desk *self, const char *menu, const char *item) {
    desk_click(self, menu);
    desk_click(self, item);
}

void desk_show(desk *self, const char *panel) {
    if (!desk_sees(self, mst_path_format("%s/pane", panel).text)) {
        desk_choose(self, "Panels", mst_path_format("Panels/%s", panel).text);
    }
}

void desk_drop_file(desk *self, const char *path) {
    desk_send(self, (mst_input){.kind = MST_INPUT_DROP, .path = path});
}
