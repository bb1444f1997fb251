// Things to place, as tiles: Muster's own, the game's types, and selections that were saved. A tile is dragged into the
// viewport, or clicked so that each click there places one.
#include "client/ui/controls.h"
#include "client/ui/drawing.h"
#include "editor/panels/fields.h"
#include "editor/panels/panel.h"
#include "editor/tools/snippet.h"

#include <string.h>

static const float tile_width = 6.3f, tile_height = 5.2f; // lines

typedef struct presets {
    mst_workspace *workspace;
    char search[64];
    char new_name[MST_MAX_SYMBOL_LENGTH + 1];
    int owner;
    mst_preset_choice stamp;
    mst_tool tool;
    int tile_count;
    mst_preset_choice removed;
} presets;

typedef struct tile {
    mst_preset_choice choice;
    const char *model, *icon, *tip; // each may be NULL
} tile;

static void press_stamp(void *context, const mst_tool_pointer *pointer) {
    presets *self = context;
    if (pointer->has_ground) {
        self->stamp.owner = self->owner;
        mst_preset_place(self->workspace, &self->stamp, mst_workspace_drop_point(self->workspace));
    }
}

static void draw_stamp(void *context, const mst_tool_pointer *pointer, mst_sketch *sketch) {
    presets *self = context;
    if (pointer && pointer->has_ground) {
        mst_vec2 point = mst_workspace_drop_point(self->workspace);
        vec3s surface = mst_surface_point(sketch->map, point);
        float radius = 0.025f * glms_vec3_distance(surface, sketch->camera->position);
        mst_sketch_ground_circle(sketch, point, radius, (mst_pen){MST_SELECTION_COLOUR, 2.5f});
        mst_sketch_label(sketch, surface, 34.0f, self->stamp.name, MST_SELECTION_COLOUR);
    }
}

static void start(mst_editor *editor, void *state) {
    presets *self = state;
    self->workspace = editor->workspace;
    self->owner = 1;
    self->tool = (mst_tool){self, "Click: place one   Ctrl: snap   Escape: stop", press_stamp, .draw = draw_stamp};
}

static void draw_face(const presets *self, const tile *item, mst_ui_rect rect, bool is_armed) {
    float line = mst_ui_line_height();
    mst_ui_colour ground = is_armed ? 0x4c9aff70u : mst_ui_item_hovered() ? 0xffffff28u : 0xffffff10u;
    mst_ui_draw_box(rect, ground, 0.3f * line, 0.0f);
    mst_ui_push_clip(rect);
    float side = rect.height - 1.5f * line;
    mst_ui_rect picture = {rect.x + 0.5f * (rect.width - side), rect.y + 0.15f * line, side, side};
    mst_texture *portrait =
        item->model ? mst_scene_picture_portrait(self->workspace->picture, item->model, item->choice.owner) : NULL;
    if (portrait) {
        mst_ui_draw_image(picture, portrait, false);
    } else if (item->icon) {
        mst_ui_point middle = {picture.x + 0.5f * side, picture.y + 0.5f * side};
        mst_ui_draw_circle(middle, 0.36f * side, 0xffffff18u, 0.0f);
        mst_ui_draw_icon(middle, 1.7f * line, MST_UI_ACCENT, item->icon);
    }
    mst_ui_draw_caption((mst_ui_point){rect.x, rect.y + rect.height - 1.25f * line}, rect.width, MST_UI_TEXT,
                        item->choice.name);
    mst_ui_pop_clip();
}

static void draw_tile(presets *self, const tile *item) {
    const mst_preset_choice *choice = &item->choice;
    if (!mst_text_contains_any_case(choice->name, self->search)) {
        return;
    }
    if (self->tile_count++ > 0) {
        mst_ui_same_line_if_room(tile_width);
    }
    mst_workspace *workspace = self->workspace;
    bool is_armed = workspace->tool == &self->tool && self->stamp.source == choice->source &&
                    strcmp(self->stamp.name, choice->name) == 0;
    float line = mst_ui_line_height();
    mst_ui_push_scope(self->tile_count, choice->name);
    if (mst_ui_area("tile", (mst_ui_point){floorf(tile_width * line), floorf(tile_height * line)})) {
        self->stamp = *choice;
        workspace->tool = is_armed ? NULL : &self->tool;
    }
    if (mst_ui_item_visible()) {
        draw_face(self, item, mst_ui_item_rect(), is_armed);
    }
    mst_ui_tooltip(item->tip ? item->tip : "Drag it into the viewport, or click it to place several");
    mst_ui_drag_source("preset", choice, sizeof *choice, choice->name);
    if (choice->source == MST_PRESET_SAVED && mst_ui_begin_context_menu("Preset menu")) {
        if (mst_ui_menu_item("Delete preset", NULL, false, true)) {
            self->removed = *choice;
        }
        mst_ui_end_popup();
    }
    mst_ui_pop_scope();
}

// Types with nothing to see are mostly bases for others, or research, so they are listed only when searched for.
static void draw_types(presets *self, bool movers) {
    const mst_mirror *mirror = self->workspace->mirror;
    for (int i = 0; i < mirror->sim->types.count; i++) {
        const mst_preset *type = &mirror->sim->types.items[i];
        const mst_appearance *appearance = mst_preset_get(type, mirror->appearances);
        const char *model = appearance ? appearance->name : NULL;
        bool is_listed =
            model || mst_preset_get(type, mirror->emitters) || mst_preset_get(type, mirror->sounds) || self->search[0];
        if (is_listed && (mst_preset_get(type, mirror->sim->movers) != NULL) == movers) {
            draw_tile(self, &(tile){mst_preset_choose(MST_PRESET_TYPE, type->name, self->owner), model, "◆", NULL});
        }
    }
}

static void draw_saved(presets *self) {
    mst_document *document = self->workspace->document;
    const char *name;
    json_t *snippet;
    self->removed.name[0] = '\0';
    json_object_foreach(mst_document_get(document, MST_DOCUMENT_PRESETS, MST_KEYS("presets")), name, snippet) {
        if (json_object_get(snippet, "entities")) {
            draw_tile(self, &(tile){mst_preset_choose(MST_PRESET_SAVED, name, MST_NEUTRAL), .icon = "★"});
        }
    }
    if (self->removed.name[0]) {
        mst_document_set(document, MST_DOCUMENT_PRESETS, MST_KEYS("presets", self->removed.name), NULL);
        mst_document_name_step(document, "Delete preset");
    }
}

static void draw_saver(presets *self) {
    mst_workspace *workspace = self->workspace;
    const mst_mirrored *active = mst_mirror_find(workspace->mirror, workspace->selection.active);
    mst_ui_same_line_if_room(9.0f);
    mst_ui_begin_disabled(!active);
    if (mst_ui_button("Save selection…") && active) {
        snprintf(self->new_name, sizeof self->new_name, "%s", mst_mirror_name(workspace->mirror, active));
        mst_ui_open_popup("Save as a preset");
    }
    mst_ui_end_disabled();
    mst_ui_tooltip("Keeps what is selected as a preset of this game");
    if (!mst_ui_begin_dialog("Save as a preset", 22.0f)) {
        return;
    }
    bool saves =
        mst_ui_text_field(mst_ui_property("Name", NULL), self->new_name, sizeof self->new_name, NULL, MST_UI_ON_ENTER);
    if (mst_document_get(workspace->document, MST_DOCUMENT_PRESETS, MST_KEYS("presets", self->new_name))) {
        mst_ui_note(MST_UI_WARNING, "This replaces the preset of that name.");
    }
    saves |= mst_ui_button("Save");
    mst_ui_same_line();
    if (mst_ui_button("Cancel") || (saves && mst_preset_save(workspace, mst_text_trim(self->new_name)))) {
        mst_ui_close_popup();
    }
    mst_ui_end_popup();
}

static void draw(mst_editor *editor, void *state) {
    presets *self = state;
    mst_workspace_update(editor->workspace);
    mst_ui_next_width(10.0f);
    mst_ui_text_field("Search", self->search, sizeof self->search, "Search", MST_UI_AS_TYPED);
    mst_ui_same_line_if_room(12.0f);
    mst_ui_label(MST_UI_FAINT, "Owner");
    mst_ui_same_line();
    mst_ui_next_width(9.0f);
    mst_owner_field(editor->workspace, "Owner", &self->owner);
    draw_saver(self);
    mst_ui_begin_region("Tiles", 0.0f, 0.0f, false);
    self->tile_count = 0;
    for (const mst_built_in_preset *preset = mst_built_in_presets; preset->name; preset++) {
        draw_tile(self, &(tile){mst_preset_choose(MST_PRESET_BUILT_IN, preset->name, MST_NEUTRAL), preset->model,
                                preset->icon, preset->tip});
    }
    draw_saved(self);
    draw_types(self, true);
    draw_types(self, false);
    mst_ui_end_region();
}

const mst_panel mst_presets_panel = {
    .name = "Presets",
    .tip = "Things to drag into the viewport",
    .home = MST_HOME_BOTTOM,
    .state_size = sizeof(presets),
    .start = start,
    .draw = draw,
};
