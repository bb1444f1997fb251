#include "client/app/model_viewer.h"

#include "client/stage/turntable.h"
#include "client/ui/controls.h"

const char *const mst_viewer_team_names[] = {"blue", "red", "green", "yellow", "white", NULL};
static const mst_colour team_colours[] = {
    {50, 115, 230, 255}, {225, 60, 50, 255}, {70, 175, 80, 255}, {240, 200, 50, 255}, {235, 235, 235, 255},
};
static const float turntable_speed = 20.0f; // degrees a second
static const float degrees_per_screen_height = 200.0f;

struct mst_model_viewer {
    mst_model_viewer_def def;
    mst_turntable *turntable;
    mst_canvas *canvas; // for the messages
    mst_figure *figure;
    int revision; // of the figure, when the clip was last looked up

    mst_path clip_name; // kept by name, so that it outlasts a reload
    mst_error clip_error;
    bool paused;
    double seconds;

    mst_orbit_input steering;
    vec2s cursor;
    bool dragging, turning;
};

mst_model_viewer *mst_model_viewer_create(const mst_model_viewer_def *def, mst_error *error) {
    const mst_shell *shell = def->shell;
    // One model is cheap, and should show its shadows and normal maps.
    bool is_too_low = !shell->def.has_quality && shell->quality == MST_QUALITY_LOW;
    mst_quality quality = is_too_low ? MST_QUALITY_MEDIUM : shell->quality;
    mst_model_viewer *viewer = MST_NEW(mst_model_viewer);
    viewer->def = *def;
    mst_library_def library = {
        .game_folder = def->game_folder,
        .cache_folder = shell->cache_folder.text[0] ? shell->cache_folder.text : NULL,
        .log = shell->def.log,
        .patient = shell->is_fixed_step,
    };
    viewer->turntable = mst_turntable_create(
        &(mst_renderer_def){.gfx = shell->gfx, .quality = quality, .log = shell->def.log}, library, error);
    viewer->canvas = viewer->turntable ? mst_canvas_create(shell->gfx, error) : NULL;
    if (!viewer->canvas) {
        mst_model_viewer_destroy(viewer);
        return NULL;
    }
    viewer->figure = mst_library_get(viewer->turntable->library, def->name);
    viewer->clip_name = mst_path_format("%s", def->clip ? def->clip : "");
    viewer->turntable->playing = (mst_clip_time){MST_MODEL_NONE, mst_maxf(def->held_time, 0.0f)};
    viewer->paused = def->held_time >= 0.0f;
    viewer->turning = shell->def.overrides.camera_count == 0;
    mst_overrides_move_camera(&shell->def.overrides, &viewer->turntable->orbit, NULL);
    return viewer;
}

void mst_model_viewer_destroy(mst_model_viewer *viewer) {
    if (viewer) {
        mst_canvas_destroy(viewer->canvas);
        mst_turntable_destroy(viewer->turntable);
        mst_free(viewer);
    }
}

static const char *name_of_clip(const mst_model *model, int clip) {
    return clip == MST_MODEL_NONE ? "" : mst_model_text(model, model->clips.items[clip].name);
}

static void look_up_clip(mst_model_viewer *viewer) {
    const char *name = viewer->clip_name.text;
    mst_hint hint = {0};
    int clip = name[0] ? mst_model_find_clip(viewer->figure->model, name, &hint) : MST_MODEL_NONE;
    viewer->turntable->playing.clip =
        clip != MST_MODEL_NONE ? clip : mst_figure_clip(viewer->figure, name[0] ? name : "idle").clip;
    viewer->revision = viewer->figure->revision;
    viewer->clip_error.message[0] = '\0';
    if (name[0] && viewer->turntable->playing.clip == MST_MODEL_NONE) {
        mst_error_set(&viewer->clip_error, "%s has no clip \"%s\"%s", viewer->def.name, name, hint.text);
        mst_messages_show(viewer->def.messages, MST_LOG_WARNING, viewer->clip_error.message);
    }
}

static void choose_clip(mst_model_viewer *viewer, int clip) {
    const mst_model *model = viewer->figure->model;
    viewer->turntable->playing = (mst_clip_time){mst_clamp(clip, MST_MODEL_NONE, model->clips.count - 1), 0.0f};
    viewer->clip_name = mst_path_format("%s", name_of_clip(model, viewer->turntable->playing.clip));
    viewer->clip_error.message[0] = '\0';
}

static void take_key(mst_model_viewer *viewer, mst_key key) {
    if ((key == MST_KEY_UP || key == MST_KEY_DOWN) && viewer->figure->model) {
        choose_clip(viewer, viewer->turntable->playing.clip + (key == MST_KEY_DOWN ? 1 : -1));
    } else if (key == MST_KEY_SPACE) {
        viewer->paused = !viewer->paused;
    } else if (key == MST_KEY_TAB) {
        viewer->def.team = (viewer->def.team + 1) % MST_COUNT_OF(team_colours);
    } else if (key == MST_KEY_ESCAPE) {
        viewer->def.shell->is_closing = true;
    }
}

static void take_input(void *self, const mst_input *input) {
    mst_model_viewer *viewer = self;
    if (input->kind == MST_INPUT_KEY && input->down) {
        take_key(viewer, input->key);
    } else if (input->kind == MST_INPUT_WHEEL) {
        viewer->steering.zoom_steps += input->y;
    } else if (input->kind == MST_INPUT_BUTTON) {
        viewer->dragging = input->down;
        viewer->cursor = (vec2s){{input->x, input->y}};
    } else if (input->kind == MST_INPUT_MOTION && viewer->dragging) {
        float degrees_per_pixel = degrees_per_screen_height / viewer->turntable->camera.viewport.height;
        viewer->steering.spin_degrees -= (input->x - viewer->cursor.x) * degrees_per_pixel;
        viewer->steering.tilt_degrees += (input->y - viewer->cursor.y) * degrees_per_pixel;
        viewer->cursor = (vec2s){{input->x, input->y}};
        viewer->turning = false;
    }
}

static void list_facts(const mst_model_viewer *viewer) {
    const float column = 6.0f;
    const mst_model *model = viewer->figure->model;
    vec3s size = glms_vec3_sub(model->bounds.max, model->bounds.min);
    mst_ui_begin_panel(&(mst_panel_def){.id = "model facts", .anchor = {1.0f, 0.0f}});
    mst_ui_label(MST_UI_ACCENT, mst_path_name(viewer->def.name));
    mst_ui_pair("Triangles", mst_path_format("%d", mst_model_triangle_count(model, 0)).text, column);
    mst_ui_pair("Size", mst_path_format("%.3g × %.3g × %.3g m", size.x, size.y, size.z).text, column);
    if (viewer->turntable->playing.clip != MST_MODEL_NONE) {
        float duration = model->clips.items[viewer->turntable->playing.clip].duration;
        mst_ui_pair("Clip", name_of_clip(model, viewer->turntable->playing.clip), column);
        mst_ui_pair("Time", mst_path_format("%.2f of %.2f s", viewer->turntable->playing.time, duration).text, column);
    }
    mst_ui_end_panel();
    mst_ui_begin_panel(&(mst_panel_def){.id = "model keys", .anchor = {1.0f, 1.0f}});
    mst_ui_label(MST_UI_FAINT, "Drag: turn   Wheel: zoom   Up, Down: clip   Space: pause   Tab: team");
    mst_ui_end_panel();
}

static void list_clips(mst_model_viewer *viewer) {
    const mst_model *model = viewer->figure->model;
    if (model->clips.count == 0) {
        return;
    }
    mst_ui_begin_panel(&(mst_panel_def){.id = "model clips", .interactive = true});
    for (int clip = MST_MODEL_NONE; clip < model->clips.count; clip++) {
        const char *name = clip == MST_MODEL_NONE ? "(rest pose)" : name_of_clip(model, clip);
        if (mst_ui_row(clip, name, clip == viewer->turntable->playing.clip)) {
            choose_clip(viewer, clip);
        }
    }
    mst_ui_end_panel();
}

static void list_progress(const mst_model_viewer *viewer) {
    mst_load_progress progress = mst_library_progress(viewer->turntable->library);
    mst_ui_begin_panel(&(mst_panel_def){.id = "model loading", .anchor = {0.5f, 0.5f}});
    mst_ui_label(MST_UI_TEXT, viewer->def.name);
    mst_ui_progress((float)progress.done / (float)progress.total);
    mst_ui_end_panel();
}

static void advance_clip(mst_model_viewer *viewer, float elapsed) {
    if (viewer->revision != viewer->figure->revision) {
        look_up_clip(viewer);
    }
    if (!viewer->paused) {
        mst_turntable_play(viewer->turntable, viewer->figure, elapsed);
    }
}

static mst_target *draw_frame(void *self, const mst_shell_frame *frame) {
    mst_model_viewer *viewer = self;
    mst_library_update(viewer->turntable->library);
    if (viewer->figure->model) {
        advance_clip(viewer, frame->elapsed);
        list_clips(viewer);
        list_facts(viewer);
    } else {
        list_progress(viewer);
    }

    viewer->steering.spin_degrees += viewer->turning && !viewer->paused ? turntable_speed * frame->elapsed : 0.0f;
    mst_turntable_steer(viewer->turntable, frame->viewport, &viewer->steering, frame->elapsed);
    viewer->steering = (mst_orbit_input){0};
    viewer->seconds += frame->elapsed;

    const mst_overrides *asked = &viewer->def.shell->def.overrides;
    mst_turntable_show picture = {
        viewer->figure,  viewer->clip_name.text,     team_colours[viewer->def.team],
        viewer->def.aim, .seconds = viewer->seconds, .environment = mst_environment_default()};
    picture.environment.hour = asked->has_hour ? asked->hour : picture.environment.hour;
    picture.environment.weather = asked->weather;
    mst_target *target = mst_turntable_draw(viewer->turntable, &picture);
    mst_canvas_begin(viewer->canvas, frame->viewport.width, frame->viewport.height, frame->scale);
    mst_messages_draw(viewer->def.messages, viewer->canvas, frame->elapsed);
    mst_canvas_draw(viewer->canvas, target);
    return target;
}

mst_screen mst_model_viewer_screen(mst_model_viewer *viewer) {
    return (mst_screen){.self = viewer, .input = take_input, .frame = draw_frame};
}

bool mst_model_viewer_describe(const mst_model_viewer *viewer, const char **clip, const char **team, mst_error *error) {
    if (viewer->figure->is_placeholder) {
        return mst_fail(error, "%s could not be loaded, so a placeholder was shown", viewer->def.name);
    }
    *clip = name_of_clip(viewer->figure->model, viewer->turntable->playing.clip);
    *team = mst_viewer_team_names[viewer->def.team];
    return !viewer->clip_error.message[0] || mst_fail(error, "%s", viewer->clip_error.message);
}
