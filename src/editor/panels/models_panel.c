// The Models panel: the catalog's models as thumbnails, and the chosen one's picture and settings.
#include "editor/panels/panel.h"

#include "core/base/text.h"
#include "editor/panels/columns.h"
#include "editor/panels/model_preview.h"
#include "editor/panels/path_field.h"
#include "editor/panels/roster.h"
#include "editor/tools/assets.h"
#include "editor/tools/edits.h"

#include <string.h>

static const float tile_side = 4.6f; // lines

// A model that is not between these was made in other units.
static const float least_likely_size = 0.1f, greatest_likely_size = 50.0f, usual_height = 2.0f;

static const char *const axis_names[] = {"+x", "-x", "+y", "-y", "+z", "-z", NULL};
static const char *const origin_names[] = {"file", "ground", "centre", NULL};

typedef struct models_panel {
    mst_editor *editor;
    mst_roster roster;
    mst_path_request request;
    mst_model_preview preview;
    int tiles_across;
} models_panel;

static void start(mst_editor *editor, void *state) {
    models_panel *self = state;
    self->editor = editor;
    self->roster = (mst_roster){"model", "models", .shorthand = "file"};
}

static void stop(mst_editor *editor, void *state) {
    (void)editor;
    models_panel *self = state;
    mst_model_preview_free(&self->preview);
    mst_roster_free(&self->roster);
}

static void add_file(mst_editor *editor, void *context, const char *path) {
    models_panel *self = context;
    mst_path relative;
    mst_box bounds;
    if (!mst_editor_bring(editor, MST_ASSET_MODEL, path, &relative, &bounds)) {
        return;
    }
    json_t *value = json_pack("{ss ss}", "file", relative.text, "origin", origin_names[MST_ORIGIN_GROUND]);
    float size = glms_vec3_max(glms_vec3_sub(bounds.max, bounds.min));
    if (size < least_likely_size || size > greatest_likely_size) {
        json_object_set_new(value, "height", mst_json_from_float(usual_height));
        mst_log_note(editor->log, "%s is %.3g m across, so it was given a height of %g m", mst_path_name(path), size,
                     usual_height);
    }
    mst_roster_add(&self->roster, editor, mst_asset_stem(path).text, value);
}

static bool take_file(mst_editor *editor, void *state, const char *path) {
    bool is_model = mst_asset_is(MST_ASSET_MODEL, path);
    if (is_model) {
        add_file(editor, state, path);
    }
    return is_model;
}

static mst_figure *figure_of(const models_panel *self, const char *name) {
    return mst_library_get(self->editor->workspace->picture->stage->library, name);
}

static void draw_tile(models_panel *self, int index, float width) {
    const char *name = self->roster.items.items[index];
    float line = mst_ui_line_height(), side = mst_minf(width, tile_side * line) - 0.6f * line;
    mst_ui_push_scope(index, NULL);
    if (mst_ui_area(name, (mst_ui_point){width, (tile_side + 0.9f) * line})) {
        mst_roster_choose(&self->roster, name);
    }
    mst_ui_rect rect = mst_ui_item_rect();
    bool is_chosen = strcmp(name, self->roster.chosen) == 0;
    mst_ui_draw_box(rect,
                    is_chosen               ? 0x2f5d9bffu
                    : mst_ui_item_hovered() ? MST_UI_RAISED
                                            : 0x2e333effu,
                    0.25f * line, 0.0f);
    mst_ui_tooltip(name);
    mst_ui_drag_source(self->roster.kind, name, strlen(name) + 1, name);
    mst_ui_pop_scope();

    const mst_figure *figure = figure_of(self, name);
    mst_ui_draw_image((mst_ui_rect){rect.x + 0.5f * (width - side), rect.y + 0.3f * line, side, side},
                      mst_scene_picture_portrait(self->editor->workspace->picture, name, 1), false);
    mst_ui_draw_caption((mst_ui_point){rect.x, rect.y + rect.height - 1.2f * line}, width,
                        figure->incomplete ? MST_UI_WARNING : MST_UI_TEXT, name);
}

static void draw_tile_row(void *context, int row) {
    models_panel *self = context;
    float gap = 0.4f * mst_ui_line_height();
    float width = floorf((mst_ui_room().x + gap) / (float)self->tiles_across - gap);
    for (int i = row * self->tiles_across; i < (row + 1) * self->tiles_across && i < self->roster.items.count; i++) {
        if (i > row * self->tiles_across) {
            mst_ui_same_line();
        }
        draw_tile(self, i, width);
    }
}

static void draw_tiles(models_panel *self) {
    mst_roster *roster = &self->roster;
    mst_ui_begin_region("List", 0.0f, 0.0f, true);
    int across = self->tiles_across = mst_max((int)(mst_ui_room().x / (tile_side * mst_ui_line_height())), 1);
    int rows = (roster->items.count + across - 1) / across;
    mst_ui_long_list(rows, roster->reveals_chosen ? rows - 1 : -1, draw_tile_row, self);
    roster->reveals_chosen = false;
    if (rows == 0) {
        mst_ui_note(MST_UI_FAINT, roster->search[0] ? "Nothing has that in its name."
                                                    : "No models yet. Drop a glTF, FBX or OBJ file on the window.");
    }
    mst_ui_end_region();
}

// "textures" is one picture, or has for each material a picture or an object of them. This is its longest form.
static json_t *expand_textures(json_t *written) {
    json_t *all = json_is_object(written) ? json_deep_copy(written) : json_pack("{sO*}", "*", written), *value;
    const char *material;
    json_object_foreach(all, material, value) {
        if (!json_is_object(value)) {
            json_object_set_new(all, material, json_pack("{sO}", "colour", value));
        }
    }
    return all;
}

static json_t *shorten_textures(json_t *all) {
    json_t *shortest = json_object(), *maps;
    const char *material;
    json_object_foreach(all, material, maps) {
        json_t *colour = json_object_size(maps) == 1 ? json_object_get(maps, "colour") : NULL;
        if (json_object_size(maps) > 0) {
            json_object_set(shortest, material, colour ? colour : maps);
        }
    }
    json_t *only = json_object_size(shortest) == 1 ? json_object_get(shortest, "*") : NULL;
    json_t *result = json_incref(json_is_string(only) ? only : json_object_size(shortest) > 0 ? shortest : NULL);
    json_decref(shortest);
    return result;
}

static void draw_material(models_panel *self, const mst_entry *entry, int index, const char *material) {
    static const mst_entry_key maps[] = {{"colour", "Texture", "In place of the file's own"},
                                         {"normal", "Normal map", NULL},
                                         {"emissive", "Glow map", NULL}};
    json_t *all = expand_textures(mst_entry_get(entry, "textures"));
    if (!json_object_get(all, material)) {
        json_object_set_new(all, material, json_object());
    }
    json_t *own = json_object_get(all, material);
    for (int i = 0; i < MST_COUNT_OF(maps); i++) {
        mst_path path = mst_path_format("%s", mst_text_of(json_object_get(own, maps[i].key)));
        mst_path_field field = {mst_ui_property(maps[i].label, maps[i].tip), index, MST_ASSET_PICTURE,
                                .hint = "the file's"};
        if (mst_path_field_draw(entry->editor, &self->request, field, &path)) {
            path.text[0] ? json_object_set_new(own, maps[i].key, json_string(path.text))
                         : json_object_del(own, maps[i].key);
            mst_entry_set(entry, (mst_entry_key){"textures", maps[i].label, NULL}, shorten_textures(all));
        }
    }
    json_decref(all);
}

static void draw_materials(models_panel *self, const mst_entry *entry, const mst_model *model) {
    for (int i = 0; i < model->materials.count; i++) {
        const char *name = mst_model_text(model, model->materials.items[i].name);
        mst_ui_push_scope(i, name);
        if (name[0]) {
            mst_ui_heading(name);
            draw_material(self, entry, i + 1, name);
        }
        mst_ui_pop_scope();
    }
}

static void draw_activities(const mst_entry *entry, mst_figure *figure) {
    static const char *const activities[] = {"idle", "walk", "run", "work", "attack", "death"};
    const mst_model *model = figure->model;
    for (int i = 0; i < MST_COUNT_OF(activities); i++) {
        json_t *clips = mst_entry_get(entry, "clips"), *written = json_object_get(clips, activities[i]);
        int clip = mst_figure_clip(figure, activities[i]).clip, chosen = INT32_MAX;
        const char *now = clip == MST_MODEL_NONE ? "none" : mst_model_text(model, model->clips.items[clip].name);
        if (mst_ui_begin_combo(mst_ui_property(activities[i], NULL),
                               mst_path_format(written ? "%s" : "%s (guessed)", now).text)) {
            for (int row = -2; row < model->clips.count; row++) {
                const char *name = row == -2   ? "(guess)"
                                   : row == -1 ? "(none)"
                                               : mst_model_text(model, model->clips.items[row].name);
                chosen = mst_ui_row(row, name, written ? row == clip : row == -2) ? row : chosen;
            }
            mst_ui_end_combo();
        }
        if (chosen != INT32_MAX) {
            clips = json_is_object(clips) ? json_copy(clips) : json_object();
            json_object_set_new(clips, activities[i],
                                chosen < 0 ? json_null()
                                           : json_string(mst_model_text(model, model->clips.items[chosen].name)));
            if (chosen == -2) {
                json_object_del(clips, activities[i]);
            }
            mst_entry_set(entry, (mst_entry_key){"clips", "Clips", NULL},
                          json_object_size(clips) > 0 ? json_incref(clips) : NULL);
            json_decref(clips);
        }
    }
}

// A list of the model's own names, chosen by ticks. `within` may name an object of the entry that holds it.
static void draw_names(const mst_entry *entry, const char *within, mst_entry_key key, const mst_model *model,
                       bool of_nodes) {
    json_t *holder = within ? mst_entry_get(entry, within) : NULL;
    json_t *names = mst_listed_copy(within ? json_object_get(holder, key.key) : mst_entry_get(entry, key.key));
    mst_path shown = mst_path_format("%s", json_array_size(names) > 0 ? "" : "none");
    for (size_t i = 0; i < json_array_size(names); i++) {
        shown = mst_path_format("%s%s%s", shown.text, i > 0 ? ", " : "", mst_text_of(json_array_get(names, i)));
    }
    bool changed = false;
    if (mst_ui_begin_combo(mst_ui_property(key.label, key.tip), shown.text)) {
        for (int i = 0; i < (of_nodes ? model->nodes.count : model->materials.count); i++) {
            const char *name =
                mst_model_text(model, of_nodes ? model->nodes.items[i].name : model->materials.items[i].name);
            size_t at = 0;
            while (at < json_array_size(names) &&
                   !mst_text_equal_any_case(mst_text_of(json_array_get(names, at)), name)) {
                at++;
            }
            if (name[0] && mst_ui_row(i, name, at < json_array_size(names))) {
                changed = json_array_remove(names, at) == 0 || json_array_append_new(names, json_string(name)) == 0;
            }
        }
        mst_ui_end_combo();
    }
    json_t *value = mst_listed_shorten(names);
    if (changed && within) {
        holder = json_is_object(holder) ? json_copy(holder) : json_object();
        value ? json_object_set(holder, key.key, value) : json_object_del(holder, key.key);
        mst_entry_set(entry, (mst_entry_key){within, key.label, NULL},
                      json_object_size(holder) > 0 ? json_incref(holder) : NULL);
        json_decref(holder);
    } else if (changed) {
        mst_entry_set(entry, key, json_incref(value));
    }
    json_decref(value);
}

static void draw_parts(const mst_entry *entry, const mst_model *model) {
    draw_names(
        entry, "team",
        (mst_entry_key){"material", "Team colour",
                        "Materials that take the owner's colour; by default, those whose names start with \"team\""},
        model, false);
    draw_names(entry, NULL, (mst_entry_key){"hide", "Hidden", "Nodes to leave out, with all that is under them"}, model,
               true);
    draw_names(entry, NULL, (mst_entry_key){"aim", "Aiming", "Nodes that turn to where the unit aims"}, model, true);
    draw_names(entry, NULL, (mst_entry_key){"wheels", "Wheels", "Nodes that roll as the unit moves"}, model, true);
}

static void draw_source(models_panel *self, const mst_entry *entry) {
    static const mst_entry_key file = {"file", "File", "From the game's folder"};
    if (mst_entry_get(entry, "shape")) {
        mst_entry_choice(entry, (mst_entry_key){"shape", "Shape", NULL}, mst_shape_names, -1);
        return;
    }
    mst_path path = mst_path_format("%s", mst_text_of(mst_entry_get(entry, file.key)));
    mst_path_field field = {mst_ui_property(file.label, file.tip), .kind = MST_ASSET_MODEL};
    if (mst_path_field_draw(entry->editor, &self->request, field, &path)) {
        mst_entry_set(entry, file, json_string(path.text));
    }
}

static void draw_settings(models_panel *self, const mst_entry *entry) {
    mst_workspace *workspace = self->editor->workspace;
    mst_ui_begin_disabled(workspace->selection.entities.count == 0);
    mst_ui_next_width(-0.05f);
    if (mst_ui_button("Assign to the selection")) {
        mst_edit_set_model(workspace, entry->name);
    }
    mst_ui_tooltip("Gives this model to the entities that are selected. You can also drag it into the viewport.");
    mst_ui_end_disabled();
    mst_roster_draw_name(&self->roster, self->editor);
    draw_source(self, entry);
    draw_material(self, entry, 0, "*");
    mst_entry_colour(entry, (mst_entry_key){"colour", "Tint", "Multiplies every material's colour"});
    mst_entry_number(entry, (mst_entry_key){"height", "Height", "0 keeps the file's"}, 0.0f,
                     (mst_ui_range){0.0f, 1000.0f, .decimals = 2, .unit = "m"});
    mst_entry_number(entry, (mst_entry_key){"scale", "Scale", "Applied after the height"}, 1.0f,
                     (mst_ui_range){0.001f, .high = 1000.0f});
    mst_entry_choice(
        entry,
        (mst_entry_key){"origin", "Origin", "Where the artist put it, the middle of its underside, or its centre"},
        origin_names, MST_ORIGIN_FILE);
    mst_entry_choice(entry, (mst_entry_key){"up", "Up", "The file's own axis"}, axis_names, MST_AXIS_PLUS_Y);
    bool has_z_up = mst_text_find_choice(axis_names, mst_text_of(mst_entry_get(entry, "up"))) >= MST_AXIS_PLUS_Z;
    mst_entry_choice(entry, (mst_entry_key){"forward", "Forward", "The file's own axis"}, axis_names,
                     has_z_up ? MST_AXIS_MINUS_Y : MST_AXIS_PLUS_Z);
    mst_figure *figure = figure_of(self, entry->name);
    if (figure->model && figure->model->clips.count > 0 && mst_ui_section("Clips for activities", false)) {
        draw_activities(entry, figure);
    }
    if (figure->model && mst_ui_section("Parts", false)) {
        draw_parts(entry, figure->model);
    }
    if (figure->model && figure->model->materials.count > 1 && mst_ui_section("Textures by material", false)) {
        draw_materials(self, entry, figure->model);
    }
}

static void draw(mst_editor *editor, void *state) {
    models_panel *self = state;
    mst_roster_update(&self->roster, editor);
    mst_entry entry;
    mst_columns columns = mst_columns_begin(32.0f);
    float settings_width = mst_clampf(0.36f * columns.width, 13.0f, 24.0f);
    float preview_width = mst_clampf(0.27f * columns.width, 8.0f, 22.0f);
    bool has_entry = mst_roster_entry(&self->roster, editor, &entry);
    mst_columns_next(&columns, "All", has_entry ? columns.width - settings_width - preview_width - 0.8f : 0.0f);
    if (mst_ui_button("Add…")) {
        mst_editor_browse(editor,
                          &(mst_browse_def){"Add a model", MST_BROWSE_OPEN, mst_asset_extensions(MST_ASSET_MODEL),
                                            .chosen = add_file, .context = self});
    }
    mst_roster_draw_tools(&self->roster, editor);
    draw_tiles(self);
    if (mst_roster_entry(&self->roster, editor, &entry)) {
        mst_columns_next(&columns, "Picture", preview_width);
        mst_model_preview_draw(&self->preview, editor, entry.name, columns.is_wide);
        mst_columns_next(&columns, "Settings", 0.0f);
        draw_settings(self, &entry);
    }
    mst_columns_end(&columns);
}

const mst_panel mst_models_panel = {
    .name = "Models",
    .tip = "The game's models. Drag one into the viewport to place it.",
    .home = MST_HOME_BOTTOM,
    .state_size = sizeof(models_panel),
    .start = start,
    .stop = stop,
    .draw = draw,
    .take_file = take_file,
};
