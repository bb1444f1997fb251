// The picture of the scene, with its toolbar. It makes the workspace, and turns the mouse and keys into its input.
#include "client/ui/controls.h"
#include "client/ui/drawing.h"
#include "editor/panels/game_panel.h"
#include "editor/panels/scene_commands.h"
#include "editor/tools/edits.h"
#include "editor/tools/gesture.h"
#include "editor/tools/snippet.h"
#include "editor/tools/walkable.h"

typedef struct viewport {
    bool was_pressed_here[MST_BUTTON_COUNT];
    bool is_press_late;
    bool was_drawn;
} viewport;

static void start(mst_editor *editor, void *state) {
    (void)state;
    mst_error error;
    const mst_shell *shell = editor->shell;
    editor->workspace =
        mst_workspace_create(&(mst_workspace_def){editor->document, shell->gfx, shell->quality,
                                                  shell->cache_folder.text[0] ? shell->cache_folder.text : NULL,
                                                  shell->is_fixed_step, editor->log, shell->def.overrides},
                             &error);
    mst_editor_check(editor, editor->workspace != NULL, &error);
}

static void stop(mst_editor *editor, void *state) {
    (void)state;
    mst_workspace_destroy(editor->workspace);
    editor->workspace = NULL;
}

static void update(mst_editor *editor, void *state) {
    viewport *self = state;
    if (editor->workspace) {
        mst_workspace_update(editor->workspace);
    }
    if (editor->workspace && !self->was_drawn) {
        editor->workspace->is_hovered = false;
        mst_gesture_release(editor->workspace);
        *self = (viewport){0};
    }
    self->was_drawn = false;
}

static void draw_switch(const char *name, bool *flag, const char *tip) {
    mst_ui_same_line_if_room(4.0f);
    *flag ^= mst_ui_toggle(name, *flag);
    mst_ui_tooltip(tip);
}

static void draw_snap_steps(mst_snap *snap) {
    mst_ui_same_line();
    if (mst_ui_icon_button("Snap steps", "▾", false)) {
        mst_ui_open_popup("Snap steps");
    }
    if (mst_ui_begin_popup("Snap steps")) {
        mst_ui_begin_region("Steps", 14.0f, 5.4f, false);
        mst_ui_number(mst_ui_property("Move", NULL), &snap->metres,
                      &(mst_ui_range){0.01f, 1000.0f, 0.01f, .unit = "m"});
        mst_ui_number(mst_ui_property("Rotate", NULL), &snap->degrees,
                      &(mst_ui_range){0.1f, 180.0f, 0.2f, .unit = "°"});
        mst_ui_number(mst_ui_property("Scale", NULL), &snap->scale, &(mst_ui_range){0.01f, 10.0f, .speed = 0.005f});
        mst_ui_end_region();
        mst_ui_end_popup();
    }
}

static void draw_walker_choice(mst_workspace *workspace) {
    const mst_sim *sim = workspace->mirror->sim;
    const mst_preset *walker = mst_walkable_find_type(workspace->mirror, workspace->walker);
    mst_ui_same_line_if_room(7.0f);
    mst_ui_next_width(7.0f);
    if (mst_ui_begin_combo("Walker", walker ? walker->name : "any walker")) {
        for (int i = 0; i < sim->types.count; i++) {
            const mst_preset *type = &sim->types.items[i];
            if (mst_preset_get(type, sim->movers) && mst_ui_row(i, type->name, type == walker)) {
                workspace->walker = type->name;
            }
        }
        mst_ui_end_combo();
    }
}

static void draw_toolbar(mst_workspace *workspace) {
    static const struct {
        const char *name, *tip;
    } modes[] = {{"Select", "Select, with no handles (Q)"},
                 {"Move", "Move (W)"},
                 {"Rotate", "Rotate (E)"},
                 {"Scale", "Scale (R)"}};
    float margin = 0.25f * mst_ui_line_height();
    mst_ui_set_place((mst_ui_point){mst_ui_place().x + margin, mst_ui_place().y + margin});
    for (int i = 0; i < MST_COUNT_OF(modes); i++) {
        if (i > 0) {
            mst_ui_same_line();
        }
        if (mst_ui_toggle(modes[i].name, !workspace->tool && (int)workspace->mode == i)) {
            workspace->mode = (mst_gizmo_mode)i;
            workspace->tool = NULL;
        }
        mst_ui_tooltip(modes[i].tip);
    }
    mst_ui_same_line();
    mst_ui_label(MST_UI_FAINT, " ");
    draw_switch("Local", &workspace->is_local, "Handles follow the entity's own axes, not the world's (T)");
    draw_switch("Snap", &workspace->snaps, "Move, rotate and scale in steps (Y). Ctrl does the opposite in a drag.");
    draw_snap_steps(&workspace->snap);
    draw_switch("Ground", &workspace->follows_ground, "What is moved sideways keeps its height over the ground");
    mst_ui_same_line();
    if (mst_ui_icon_button("Drop to ground", "↧", false)) {
        mst_edit_drop(workspace);
    }
    mst_ui_same_line();
    mst_ui_label(MST_UI_FAINT, " ");
    draw_switch("Markers", &workspace->shows_markers, "Show starts, regions, paths, sounds and occluders (M)");
    draw_switch("Walkable", &workspace->shows_walkable, "Show where a type of unit can go (G)");
    if (workspace->shows_walkable) {
        draw_walker_choice(workspace);
    }
}

static float axis_of(mst_key less, mst_key more) {
    return (float)mst_ui_key_held(more) - (float)mst_ui_key_held(less);
}

static mst_key letter(char name) {
    return (mst_key)(MST_KEY_A + name - 'A');
}

// Call it just after the area.
static mst_steering_input read_input(mst_editor *editor, viewport *self, mst_ui_rect rect) {
    mst_ui_mouse mouse = mst_ui_get_mouse();
    bool hovered = mst_ui_item_hovered() || mst_ui_item_began();
    for (int button = 0; button < MST_BUTTON_COUNT; button++) {
        self->was_pressed_here[button] =
            mouse.pressed[button] ? hovered : self->was_pressed_here[button] && mouse.held[button];
    }
    // A field that the press leaves gives up its text in this frame, so the selection must not change until the next.
    bool left = self->was_pressed_here[MST_BUTTON_LEFT] || self->is_press_late;
    self->is_press_late = left && mouse.pressed[MST_BUTTON_LEFT] && mst_ui_is_typing();
    bool is_pressed =
        mouse.pressed[MST_BUTTON_LEFT] || mouse.pressed[MST_BUTTON_RIGHT] || mouse.pressed[MST_BUTTON_MIDDLE];
    bool has_keys = (hovered || mst_ui_window_focused()) && !mst_game_has_keys(editor);
    unsigned modifiers = mst_ui_modifiers();
    mst_steering_input input = {
        .width = (int)rect.width,
        .height = (int)rect.height,
        .scale = editor->frame.scale,
        .elapsed = editor->frame.elapsed,
        .hovered = hovered,
        .at = {{mouse.at.x - rect.x, mouse.at.y - rect.y}},
        .moved = {{is_pressed ? 0.0f : mouse.moved.x, is_pressed ? 0.0f : mouse.moved.y}},
        .wheel = hovered ? mouse.wheel : 0.0f,
        .left = left && !self->is_press_late,
        .right = self->was_pressed_here[MST_BUTTON_RIGHT],
        .middle = self->was_pressed_here[MST_BUTTON_MIDDLE],
        .double_clicked = hovered && mouse.double_clicked,
        .shift = modifiers & MST_UI_SHIFT,
        .ctrl = modifiers & MST_UI_CTRL,
        .alt = modifiers & MST_UI_ALT,
        .escape = has_keys && mst_ui_key_pressed(MST_KEY_ESCAPE),
        .fly = mst_xyz(axis_of(letter('A'), letter('D')), axis_of(letter('Q'), letter('E')),
                       axis_of(letter('S'), letter('W'))),
    };
    if (has_keys) {
        input.slide = mst_xyz(axis_of(MST_KEY_LEFT, MST_KEY_RIGHT), 0.0f, axis_of(MST_KEY_DOWN, MST_KEY_UP));
    }
    return input;
}

// What is dragged in from another panel.
static void take_drops(mst_workspace *workspace, mst_ui_rect rect) {
    const mst_preset_choice *preset = mst_ui_drop_target("preset");
    const char *model = mst_ui_drop_target("model");
    const char *sound = mst_ui_drop_target("sound");
    bool is_dragged = mst_ui_dragged("preset") || mst_ui_dragged("model") || mst_ui_dragged("sound");
    workspace->is_hovered |= is_dragged && mst_ui_rect_holds(rect, mst_ui_get_mouse().at);
    workspace->shows_drop_point = is_dragged && workspace->is_hovered;
    if (preset || model || sound) {
        mst_preset_choice choice =
            preset ? *preset
                   : mst_preset_choose(model ? MST_PRESET_MODEL : MST_PRESET_SOUND, model ? model : sound, MST_NEUTRAL);
        workspace->is_hovered = true;
        workspace->tool = NULL;
        mst_preset_place(workspace, &choice, mst_workspace_drop_point(workspace));
    }
}

static mst_ui_colour packed(mst_colour colour) {
    return (uint32_t)colour.red << 24 | (uint32_t)colour.green << 16 | (uint32_t)colour.blue << 8 | colour.alpha;
}

static void draw_tag(mst_ui_point middle, mst_ui_colour colour, const char *text) {
    const mst_ui_colour backing = 0x101318b0u;
    mst_ui_point size = mst_ui_text_size(text);
    float pad = 0.3f * size.y;
    mst_ui_point corner = {floorf(middle.x - 0.5f * size.x), floorf(middle.y - 0.5f * size.y)};
    mst_ui_draw_box((mst_ui_rect){corner.x - pad, corner.y - 1.0f, size.x + 2.0f * pad, size.y + 2.0f}, backing, pad,
                    0.0f);
    mst_ui_draw_label(corner, colour, text);
}

static void draw_stroke(const mst_stroke *stroke, mst_ui_rect rect) {
    mst_ui_point points[3];
    for (int i = 0; i < 3; i++) {
        points[i] = (mst_ui_point){rect.x + stroke->points[i].x, rect.y + stroke->points[i].y};
    }
    mst_ui_colour colour = packed(stroke->colour);
    if (stroke->kind == MST_STROKE_LINE) {
        mst_ui_draw_line(points[0], points[1], colour, stroke->size);
    } else if (stroke->kind == MST_STROKE_TRIANGLE) {
        mst_ui_draw_triangle(points, colour);
    } else if (stroke->kind == MST_STROKE_RECTANGLE) {
        mst_ui_draw_box((mst_ui_rect){mst_minf(points[0].x, points[1].x), mst_minf(points[0].y, points[1].y),
                                      fabsf(points[1].x - points[0].x), fabsf(points[1].y - points[0].y)},
                        colour, 0.0f, 0.0f);
    } else if (stroke->kind == MST_STROKE_DISC) {
        mst_ui_draw_circle(points[0], stroke->size, colour, 0.0f);
    } else {
        draw_tag(points[0], colour, stroke->text);
    }
}

// From the axis's own end, or from its other if the view is from that already.
static void look_along(mst_flight *flight, int axis) {
    const float over_the_ground = 10.0f; // degrees, since a level view would be from inside the hills
    float yaw = axis == 0 ? 90.0f : 0.0f;
    if (axis == 1) {
        mst_flight_face(flight, yaw, 90.0f);
    } else {
        bool is_there = flight->yaw == yaw && flight->pitch == over_the_ground;
        mst_flight_face(flight, is_there ? yaw - 180.0f : yaw, over_the_ground);
    }
}

static void draw_compass(mst_workspace *workspace, mst_ui_rect rect) {
    const mst_camera *camera = &workspace->camera;
    static const char *const names[] = {"X", "Y", "Z"};
    static const mst_ui_colour colours[] = {0xf54854ffu, 0x84de30ffu, 0x388cfcffu};
    float line = mst_ui_line_height();
    float arm = 1.7f * line;
    mst_ui_point centre = {rect.x + rect.width - 2.9f * line, rect.y + 2.9f * line};
    mst_ui_draw_circle(centre, arm + 0.7f * line, 0x10131860u, 0.0f);
    for (int axis = 0; axis < 3; axis++) {
        mst_ui_point tip = {centre.x + arm * camera->right.raw[axis], centre.y - arm * camera->up.raw[axis]};
        mst_ui_point size = mst_ui_text_size(names[axis]);
        mst_ui_set_place((mst_ui_point){tip.x - 0.55f * line, tip.y - 0.55f * line});
        if (mst_ui_area(names[axis], (mst_ui_point){1.1f * line, 1.1f * line})) {
            look_along(&workspace->flight, axis);
        }
        mst_ui_tooltip(axis == 1 ? "Look straight down (Home)" : "Look from this side, and then from the other");
        mst_ui_draw_line(centre, tip, colours[axis], 0.13f * line);
        mst_ui_draw_circle(tip, (mst_ui_item_hovered() ? 0.68f : 0.55f) * line, colours[axis], 0.0f);
        mst_ui_draw_label((mst_ui_point){tip.x - 0.5f * size.x, tip.y - 0.5f * size.y}, 0x101318ffu, names[axis]);
    }
}

static void draw_legend(mst_ui_rect rect) {
    static const char *const names[MST_GOINGS] = {"Open", "Road", "Slow", "Too steep", "Closed"};
    float line = mst_ui_line_height();
    mst_ui_point corner = {rect.x + 0.5f * line, rect.y + 0.5f * line};
    mst_ui_draw_box((mst_ui_rect){corner.x, corner.y, 6.6f * line, (1.2f * MST_GOINGS + 0.5f) * line}, 0x101318b0u,
                    0.3f * line, 0.0f);
    for (int i = 0; i < MST_GOINGS; i++) {
        mst_ui_point at = {corner.x + 0.4f * line, corner.y + (0.35f + 1.2f * (float)i) * line};
        mst_ui_draw_box((mst_ui_rect){at.x, at.y + 0.1f * line, 0.8f * line, 0.8f * line},
                        packed(mst_going_colours[i]) | 0xffu, 2.0f, 0.0f);
        mst_ui_draw_label((mst_ui_point){at.x + 1.2f * line, at.y}, MST_UI_TEXT, names[i]);
    }
}

static const char *hint_of(const mst_workspace *workspace, const mst_steering_input *input) {
    if (input->right) {
        return "W A S D: fly   Q E: down and up   Shift: faster   Wheel: change the speed";
    }
    if (workspace->tool) {
        return workspace->tool->hint;
    }
    if (workspace->gesture->kind == MST_GESTURE_GIZMO) {
        return "Ctrl: snap, or not   Escape: put it back";
    }
    return mst_gesture_path(workspace)
               ? "Drag a point to move it, or a small one to add one   Shift+click: add at the end   Ctrl+click: remove"
               : "Click or drag: select   Right drag: look and fly   Middle drag: orbit   Wheel: zoom   F: fly to the "
                 "selection";
}

static void draw(mst_editor *editor, void *state) {
    viewport *self = state;
    mst_workspace *workspace = editor->workspace;
    self->was_drawn = true;
    draw_toolbar(workspace);
    mst_ui_same_line_if_room(4.0f);
    mst_ui_set_place((mst_ui_point){mst_ui_place().x + mst_maxf(mst_ui_room().x - 3.75f * mst_ui_line_height(), 0.0f),
                                    mst_ui_place().y});
    mst_ui_next_width(3.5f);
    if (mst_ui_button("Play")) {
        mst_game_play(editor);
    }
    mst_ui_tooltip("Play the map as it is now (F5)");
    mst_ui_point room = {mst_maxf(floorf(mst_ui_room().x), 1.0f), mst_maxf(floorf(mst_ui_room().y), 1.0f)};
    mst_ui_rect rect = {mst_ui_place().x, mst_ui_place().y, room.x, room.y};
    mst_ui_area("Scene", room);
    mst_steering_input input = read_input(editor, self, rect);
    mst_workspace_steer(workspace, &input);
    take_drops(workspace, rect);
    mst_ui_draw_image(rect, mst_target_colour(mst_workspace_draw(workspace)), true);
    mst_ui_push_clip(rect);
    for (int i = 0; i < workspace->sketch.strokes.count; i++) {
        draw_stroke(&workspace->sketch.strokes.items[i], rect);
    }
    draw_compass(workspace, rect);
    if (workspace->shows_walkable) {
        draw_legend(rect);
    }
    mst_ui_pop_clip();
    if ((input.hovered || input.left || input.right) && hint_of(workspace, &input)) {
        mst_editor_hint(editor, hint_of(workspace, &input));
    }
}

const mst_panel mst_viewport_panel = {
    .name = "Viewport",
    .tip = "The map, as the game will show it",
    .home = MST_HOME_CENTRE,
    .is_bare = true,
    .state_size = sizeof(viewport),
    .start = start,
    .stop = stop,
    .update = update,
    .draw = draw,
    .commands = mst_scene_commands,
};
