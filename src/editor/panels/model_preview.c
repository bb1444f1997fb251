#include "editor/panels/model_preview.h"

#include "core/base/hash.h"

#include <string.h>

static const mst_colour team_colour = {50, 115, 230, 255};
static const float degrees_per_line = 9.0f;

void mst_model_preview_free(mst_model_preview *preview) {
    mst_turntable_destroy(preview->turntable);
}

static bool prepare(mst_model_preview *preview, mst_editor *editor) {
    const mst_shell *shell = editor->shell;
    json_t *catalog = mst_document_get(editor->document, MST_DOCUMENT_CATALOG, NULL);
    int64_t version = mst_document_file_version(editor->document, MST_DOCUMENT_CATALOG);
    if (!preview->has_tried) {
        // With no log, since the viewport's library reports the same faults.
        mst_library_def library = {.game_folder = mst_document_game(editor->document)->folder.text,
                                   .cache_folder = shell->cache_folder.text[0] ? shell->cache_folder.text : NULL,
                                   .patient = shell->is_fixed_step,
                                   .catalog = catalog};
        mst_error error;
        preview->has_tried = true;
        preview->turntable = mst_turntable_create(
            &(mst_renderer_def){.gfx = shell->gfx, .quality = shell->quality, .log = editor->log}, library, &error);
        mst_editor_check(editor, preview->turntable != NULL, &error);
    } else if (preview->turntable && version != preview->catalog_version) {
        mst_library_set_catalog(preview->turntable->library, catalog);
    }
    preview->catalog_version = version;
    return preview->turntable != NULL;
}

// The clip is kept by name, so that it outlasts a reload and a change of model.
static void choose_clip(mst_model_preview *preview, const mst_model *model) {
    mst_hint hint;
    int clip = preview->clip.text[0] ? mst_model_find_clip(model, preview->clip.text, &hint) : MST_MODEL_NONE;
    const char *still = model->clips.count > 0 ? "Play a clip" : "No clips";
    mst_ui_begin_disabled(model->clips.count == 0);
    if (mst_ui_begin_combo("Clip", clip != MST_MODEL_NONE ? preview->clip.text : still)) {
        for (int i = MST_MODEL_NONE; i < model->clips.count; i++) {
            const char *name = i == MST_MODEL_NONE ? "" : mst_model_text(model, model->clips.items[i].name);
            if (mst_ui_row(i, name[0] ? name : "(rest pose)", i == clip)) {
                preview->clip = mst_path_format("%s", name);
            }
        }
        mst_ui_end_combo();
    }
    mst_ui_end_disabled();
    mst_clip_time *playing = &preview->turntable->playing;
    *playing = (mst_clip_time){clip, playing->clip == clip ? playing->time : 0.0f};
}

static void draw_facts(const mst_figure *figure, mst_ui_rect rect) {
    float line = mst_ui_line_height();
    vec3s extent = glms_vec3_sub(figure->model->bounds.max, figure->model->bounds.min);
    mst_path size = mst_path_format("%.1f × %.1f × %.1f m", extent.x, extent.y, extent.z);
    mst_path all = mst_path_format("%s, %d triangles", size.text, mst_model_triangle_count(figure->model, 0));
    const char *facts = mst_ui_text_size(all.text).x + line < rect.width ? all.text : size.text;
    mst_ui_rect band = {rect.x, rect.y + rect.height - 1.3f * line, rect.width, 1.3f * line};
    mst_ui_draw_box(band, 0x14161bb0u, 0.0f, 0.0f);
    mst_ui_draw_label((mst_ui_point){band.x + 0.3f * line, band.y + 0.15f * line},
                      figure->is_placeholder ? MST_UI_WARNING : MST_UI_TEXT,
                      figure->is_placeholder ? "Faulty: see the Console" : facts);
    mst_ui_tooltip(all.text);
}

void mst_model_preview_draw(mst_model_preview *preview, mst_editor *editor, const char *name, bool fills) {
    if (!prepare(preview, editor)) {
        return;
    }
    mst_turntable *turntable = preview->turntable;
    mst_figure *figure = mst_library_get(turntable->library, name);
    mst_library_update(turntable->library);
    if (!figure->model) {
        mst_ui_note(MST_UI_FAINT, "Loading…");
        return;
    }
    choose_clip(preview, figure->model);
    mst_turntable_play(turntable, figure, editor->frame.elapsed);

    float line = mst_ui_line_height();
    mst_ui_point size = mst_ui_room();
    size = (mst_ui_point){floorf(mst_maxf(size.x, 1.0f)), floorf(fills ? mst_maxf(size.y, 1.0f) : 12.0f * line)};
    mst_ui_area("Preview", size);
    mst_ui_item_takes_wheel();
    mst_ui_rect rect = mst_ui_item_rect();
    mst_ui_mouse mouse = mst_ui_get_mouse();
    mst_orbit_input steering = {0};
    if (mst_ui_item_active()) {
        steering.spin_degrees = -mouse.moved.x * degrees_per_line / line;
        steering.tilt_degrees = mouse.moved.y * degrees_per_line / line;
    }
    if (mst_ui_item_hovered()) {
        steering.zoom_steps = mouse.wheel;
        mst_editor_hint(editor, "Drag to turn the model, and use the wheel to zoom");
    }
    mst_turntable_steer(turntable, (mst_viewport){.width = (int)size.x, .height = (int)size.y}, &steering,
                        editor->frame.elapsed);

    const mst_orbit_pose *pose = &turntable->orbit.pose;
    const float shown[] = {size.x,
                           size.y,
                           pose->azimuth,
                           pose->inclination,
                           pose->radius,
                           (float)turntable->playing.clip,
                           turntable->playing.time,
                           (float)mst_library_revision(turntable->library)};
    uint64_t hash = mst_hash_bytes(shown, sizeof shown, mst_hash_bytes(name, strlen(name), 0));
    if (hash != preview->drawn || !preview->picture) {
        preview->drawn = hash;
        preview->picture =
            mst_turntable_draw(turntable, &(mst_turntable_show){figure, preview->clip.text, team_colour,
                                                                .environment = mst_environment_default()});
    }
    mst_ui_draw_image(rect, mst_target_colour(preview->picture), true);

    draw_facts(figure, rect);
}
