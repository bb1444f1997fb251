// What a frame of the whole editor costs the CPU on a large, crowded map, with the back end that draws nothing.
// It is driven by input events, and the same map with no entities is its baseline.
#include "support/bench.h"

#include "client/ui/drawing.h"
#include "editor/panels/panel.h"
#include "editor/tools/workspace.h"

#include <stdlib.h>

enum { SIDE = 2048, ENTITIES = 50000, WIDTH = 1920, HEIGHT = 1080, FRAMES = 300, SETTLING_FRAMES = 90 };

static const double target_milliseconds = 8.0;
static const float frame_seconds = 1.0f / 60.0f;

typedef struct rig {
    mst_editor *editor;
    mst_screen screen;
    mst_ui_rect view;
    mst_ui_point cursor;
    mst_timings milliseconds;
    bool has_target;
} rig;

static void run(rig *self, int frames) {
    for (int i = 0; i < frames; i++) {
        double start = mst_os_thread_seconds();
        mst_shell_draw(self->editor->shell, &self->screen, frame_seconds);
        mst_array_push(&self->milliseconds, 1000.0 * (mst_os_thread_seconds() - start));
    }
}

static void send(rig *self, mst_input input) {
    mst_shell_deliver(self->editor->shell, &self->screen, &input);
    run(self, 1);
}

static void move(rig *self, float x, float y) {
    self->cursor = (mst_ui_point){x, y};
    send(self, (mst_input){.kind = MST_INPUT_MOTION, .x = x, .y = y});
}

static void hold(rig *self, mst_button button, bool down) {
    send(self, (mst_input){.kind = MST_INPUT_BUTTON,
                           .button = button,
                           .down = down,
                           .clicks = 1,
                           .x = self->cursor.x,
                           .y = self->cursor.y});
}

static void hold_key(rig *self, const char *name, bool down) {
    send(self, (mst_input){.kind = MST_INPUT_KEY, .key = mst_key_from_name(name), .down = down});
}

static void tap(rig *self, const char *name) {
    hold_key(self, name, true);
    hold_key(self, name, false);
}

static void move_in_view(rig *self, float across, float down) {
    move(self, self->view.x + across * self->view.width, self->view.y + down * self->view.height);
}

static void begin(rig *self) {
    run(self, SETTLING_FRAMES);
    self->milliseconds.count = 0;
}

static void report(rig *self, const char *what) {
    mst_error label;
    mst_error_set(&label, "%s, mean", what);
    if (self->has_target) {
        bench_at_most(label.message, mst_timings_mean(&self->milliseconds), "ms", target_milliseconds);
    } else {
        bench_figure(label.message, mst_timings_mean(&self->milliseconds), "ms");
    }
    bench_figure("    99th percentile", mst_timings_percentile(&self->milliseconds, 0.99), "ms");
}

// Round and round from where the cursor is, with the left button held. It must be one step of the history.
static void time_drag(rig *self, const char *what) {
    const float radius = 150.0f;
    mst_ui_point from = self->cursor;
    begin(self);
    int64_t version = mst_document_version(self->editor->document);
    hold(self, MST_BUTTON_LEFT, true);
    for (int frame = 0; frame < FRAMES; frame++) {
        float angle = 0.04f * (float)frame;
        move(self, from.x + radius * (cosf(angle) - 1.0f), from.y + radius * sinf(angle));
    }
    hold(self, MST_BUTTON_LEFT, false);
    mst_error error;
    bench_require(mst_document_version(self->editor->document) > version + FRAMES / 2 ||
                      mst_fail(&error, "%s changed nothing", what),
                  &error);
    report(self, what);
}

static void look_from(rig *self, float distance) {
    mst_workspace *workspace = self->editor->workspace;
    mst_flight *flight = &workspace->flight;
    *flight = mst_flight_make(workspace->mirror->terrain);
    flight->position = mst_along(mst_flight_pivot(flight), mst_flight_forward(flight), -distance);
    flight->distance = distance;
}

static void time_views_and_strokes(rig *self) {
    look_from(self, 120.0f);
    move_in_view(self, 0.6f, 0.5f);
    begin(self);
    run(self, FRAMES);
    report(self, "at rest, from 120 m");

    begin(self);
    hold_key(self, "Left", true);
    run(self, FRAMES);
    hold_key(self, "Left", false);
    report(self, "flying");

    look_from(self, 2600.0f);
    begin(self);
    run(self, FRAMES);
    report(self, "the whole map in view");

    tap(self, "B");
    time_drag(self, "a brush stroke, with the whole map in view");
    look_from(self, 120.0f);
    move_in_view(self, 0.6f, 0.5f);
    time_drag(self, "a brush stroke");
    tap(self, "G");
    move_in_view(self, 0.6f, 0.5f);
    time_drag(self, "a brush stroke under the walkable overlay");
    tap(self, "G");
    tap(self, "B");
}

static void time_gizmo(rig *self) {
    mst_workspace *workspace = self->editor->workspace;
    move_in_view(self, 0.2f, 0.3f);
    hold(self, MST_BUTTON_LEFT, true);
    move_in_view(self, 0.8f, 0.8f);
    hold(self, MST_BUTTON_LEFT, false);
    run(self, 1);
    vec2s grip = {{0.0f, 0.0f}};
    mst_camera_to_screen(&workspace->camera, workspace->gizmo.origin, &grip);
    move(self, self->view.x + grip.x, self->view.y + grip.y);
    mst_error what;
    mst_error_set(&what, "dragging %d entities by the gizmo", workspace->selection.entities.count);
    time_drag(self, what.message);
    tap(self, "Escape");

    mst_timings casts = {0};
    for (int i = 0; i < 100; i++) {
        mst_ray ray = mst_camera_ray(&workspace->camera,
                                     (vec2s){{0.01f * (float)i * self->view.width, 0.5f * self->view.height}});
        mst_array_push(
            &casts,
            1000.0 * mst_scene_picture_cast(workspace->picture, &workspace->camera, ray, MST_RAY_TRIANGLES).seconds);
    }
    bench_figure("picking by a click, mean", mst_timings_mean(&casts), "ms");
    mst_array_free(&casts);
}

static void time_search(rig *self) {
    mst_ui_rect field = {0};
    mst_error error;
    bench_require(mst_ui_find("Entities/Search", &field) || mst_fail(&error, "there is no search field"), &error);
    move(self, field.x + 4.0f, field.y + 4.0f);
    hold(self, MST_BUTTON_LEFT, true);
    hold(self, MST_BUTTON_LEFT, false);
    begin(self);
    for (const char *letter = "archer"; *letter; letter++) {
        send(self, (mst_input){.kind = MST_INPUT_TEXT, .text = {*letter}});
    }
    bench_figure("a letter typed into the search, mean", mst_timings_mean(&self->milliseconds), "ms");
}

// Units, buildings and props all over the map, with a marker for every hundredth.
static void populate(mst_document *document) {
    static const char *const types[] = {"peasant", "spearman", "archer", "knight", "house", "wall", "tower"};
    mst_random random = mst_random_seeded(1);
    for (int i = 0; i < ENTITIES; i++) {
        json_t *entity = i % 100 == 0 ? json_pack("{s{si}}", "sound", "range", 15)
                         : i % 4 == 0 ? json_pack("{ss}", "model", "tree")
                                      : json_pack("{sssi}", "type", types[i % MST_COUNT_OF(types)], "owner", 1 + i % 2);
        double x = mst_random_between(&random, 0.0f, SIDE);
        double z = mst_random_between(&random, 0.0f, SIDE);
        json_object_set_new(entity, "at", json_pack("[ff]", x, z));
        json_object_set_new(entity, "yaw", json_integer(mst_random_below(&random, 360)));
        mst_document_add_entity(document, entity);
    }
    mst_document_commit(document);
}

int main(void) {
    const char *temporary = getenv("TMPDIR");
    mst_path home = mst_path_format("%s/muster-bench-editor-%d", temporary ? temporary : "/tmp", mst_os_process_id());
    setenv("XDG_CONFIG_HOME", home.text, 1);
    setenv("XDG_DATA_HOME", home.text, 1);
    setenv("XDG_CACHE_HOME", home.text, 1);
    mst_error error;
    mst_shell_def shell = {
        .width = WIDTH, .height = HEIGHT, .frames = 1, .has_quality = true, .quality = MST_QUALITY_HIGH};
    rig self = {.editor =
                    mst_editor_create(&(mst_editor_def){.game = "skirmish", .threads = 1, .shell = shell}, &error)};
    bench_require(self.editor, &error);
    self.screen = mst_editor_screen(self.editor);
    mst_document_set_terrain(self.editor->document, mst_map_generate(&(mst_map_generate_def){1, SIDE, SIDE}));
    run(&self, 3);
    bench_require(mst_ui_find("Viewport/Scene", &self.view) || mst_fail(&error, "there is no viewport"), &error);

    bench_heading("CPU time of a frame: %dx%d map, next to no entities, high, null back end", SIDE, SIDE);
    time_views_and_strokes(&self);

    bench_heading("The same with %d entities", ENTITIES);
    populate(self.editor->document);
    self.milliseconds.count = 0;
    run(&self, 1);
    bench_figure("the frame that first shows them", self.milliseconds.items[0], "ms");
    self.has_target = true;
    time_views_and_strokes(&self);
    time_gizmo(&self);
    time_search(&self);

    mst_editor_destroy(self.editor);
    mst_array_free(&self.milliseconds);
    mst_folder_remove(home.text, &error);
    return 0;
}
