// The Terrain panel: brushes, symmetry, the map's size, and making or exporting terrain.
#include "client/ui/controls.h"
#include "editor/panels/panel.h"
#include "editor/panels/terrain_maker.h"
#include "editor/tools/sculptor.h"
#include "editor/tools/terrain_edits.h"
#include "editor/tools/workspace.h"

static const float least_brush_width = 4.8f; // lines of text

static const char *const paint_names[] = {"Grass", "Dirt", "Rock", "Sand", "Snow", NULL};
static const char *const going_names[] = {"Slow", "Blocked", NULL};
static const char *const symmetry_names[MST_SYMMETRY_COUNT + 1] = {
    "Off", "Left and right", "Top and bottom", "Four corners", "Half turn", "Quarter turns", "Diagonal", NULL};
static const mst_ui_range fraction = {.high = 1.0f, .decimals = 2, .is_slider = true};

typedef struct terrain_panel {
    mst_sculptor sculptor;
    mst_terrain_maker maker;
    mst_map_def shape; // as typed, until it is applied
    int64_t shape_version;
} terrain_panel;

static terrain_panel *state_of(mst_editor *editor) {
    return mst_editor_panel_state(editor, &mst_terrain_panel);
}

static bool is_sculpting(mst_editor *editor) {
    return editor->workspace->tool == &state_of(editor)->sculptor.tool;
}

static bool has_terrain(mst_editor *editor) {
    return mst_document_terrain(editor->document) != NULL;
}

static void start(mst_editor *editor, void *state) {
    terrain_panel *self = state;
    mst_sculptor_init(&self->sculptor, editor->document);
    self->maker = mst_terrain_maker_default();
}

static void draw_choice_of_brush(mst_editor *editor, mst_sculptor *sculptor) {
    int columns = mst_clamp((int)(mst_ui_room().x / mst_ui_line_height() / least_brush_width), 2, 4);
    if (!mst_ui_begin_table("brushes", columns, NULL, NULL)) {
        return;
    }
    for (mst_brush_kind kind = 0; kind < MST_BRUSH_COUNT; kind++) {
        bool is_on = is_sculpting(editor) && sculptor->brush.kind == kind;
        mst_ui_cell();
        mst_ui_next_width(mst_ui_room().x / mst_ui_line_height());
        if (mst_ui_toggle(mst_brush_labels[kind].name, is_on)) {
            mst_sculptor_choose(sculptor, kind);
            editor->workspace->tool = is_on ? NULL : &sculptor->tool;
        }
        mst_ui_tooltip(mst_brush_labels[kind].hint);
    }
    mst_ui_end_table();
}

static void draw_own_settings(mst_sculptor *sculptor) {
    mst_brush *brush = &sculptor->brush;
    if (brush->kind == MST_BRUSH_PAINT) {
        int paint = (int)brush->paint - MST_LAYER_PAINT_GRASS;
        mst_ui_combo(mst_ui_property("Layer", NULL), &paint, paint_names);
        brush->paint = (mst_layer)(MST_LAYER_PAINT_GRASS + paint);
        mst_ui_number(mst_ui_property("Cover", "How much of the ground it hides"), &brush->amount, &fraction);
    } else if (brush->kind == MST_BRUSH_TREES || brush->kind == MST_BRUSH_FLORA) {
        mst_ui_number(mst_ui_property("Density", NULL), &brush->amount, &fraction);
    } else if (brush->kind == MST_BRUSH_GROUND) {
        int going = (int)brush->ground - MST_GROUND_SLOW;
        mst_ui_combo(mst_ui_property("Make it", NULL), &going, going_names);
        brush->ground = (mst_ground)(MST_GROUND_SLOW + going);
    } else if (brush->kind == MST_BRUSH_LAKE) {
        mst_ui_number(mst_ui_property("Depth", NULL), &brush->depth,
                      &(mst_ui_range){.low = 0.1f, .high = 10.0f, .decimals = 1, .unit = "m", .is_slider = true});
    } else if (brush->kind == MST_BRUSH_NOISE) {
        mst_ui_number(mst_ui_property("Grain", "From one bump to the next"), &brush->grain,
                      &(mst_ui_range){.low = 2.0f, .high = 100.0f, .decimals = 1, .unit = "m", .is_slider = true});
    } else if (brush->kind == MST_BRUSH_FLATTEN) {
        mst_ui_checkbox(mst_ui_property("Fixed height", "Otherwise that of the spot where you begin"),
                        &sculptor->has_level);
        if (sculptor->has_level) {
            mst_ui_number(mst_ui_property("Height", NULL), &sculptor->level,
                          &(mst_ui_range){.high = MST_MAP_MAX_HEIGHT_RANGE, .speed = 0.05f, .unit = "m"});
        }
    }
}

static void draw_brush(mst_editor *editor, mst_sculptor *sculptor) {
    mst_brush *brush = &sculptor->brush;
    draw_choice_of_brush(editor, sculptor);
    mst_ui_number(
        mst_ui_property("Radius", "Ctrl and the wheel, or [ and ]"), &brush->radius,
        &(mst_ui_range){
            .low = MST_BRUSH_MIN_RADIUS, .high = MST_BRUSH_MAX_RADIUS, .speed = 0.1f, .decimals = 1, .unit = "m"});
    bool is_hard = brush->kind == MST_BRUSH_LAKE || brush->kind == MST_BRUSH_GROUND;
    if (!is_hard && brush->kind != MST_BRUSH_RAMP && brush->kind != MST_BRUSH_ROAD) {
        mst_ui_number(mst_ui_property("Strength", "Shift and the wheel"), &brush->strength, &fraction);
    }
    if (!is_hard) {
        mst_ui_number(mst_ui_property("Softness", "How much of it fades out"), &brush->softness, &fraction);
    }
    draw_own_settings(sculptor);
    mst_ui_checkbox(mst_ui_property("Walkable", "Colours the ground by where units can go"),
                    &editor->workspace->shows_walkable);
}

static void draw_symmetry(mst_editor *editor, mst_brush *brush) {
    int choice = (int)brush->symmetry;
    mst_ui_combo(mst_ui_property("Mirror", "Repeats each stroke, so that the map is fair"), &choice, symmetry_names);
    brush->symmetry = (mst_symmetry)choice;
    if (brush->symmetry == MST_SYMMETRY_NONE) {
        return;
    }
    if (!mst_symmetry_fits(brush->symmetry, mst_document_terrain(editor->document))) {
        mst_ui_note(MST_UI_WARNING, "That needs a square map.");
        return;
    }
    if (mst_ui_button("Mirror the terrain")) {
        mst_symmetry_impose(brush->symmetry, mst_document_edit_terrain(editor->document));
        mst_document_name_step(editor->document, "Mirror the terrain");
    }
    mst_ui_tooltip("Copies the top or left part of the map over the rest");
    mst_workspace *workspace = editor->workspace;
    mst_ui_begin_disabled(workspace->selection.entities.count == 0);
    if (mst_ui_button("Mirror the selection")) {
        mst_workspace_update(workspace);
        mst_terrain_mirror_entities(workspace->mirror, &workspace->selection.entities, brush->symmetry);
    }
    mst_ui_end_disabled();
    mst_ui_tooltip("Copies the selected entities to the other sides, for the next players");
}

static void export_heights(mst_editor *editor, void *context, const char *path) {
    (void)context;
    mst_error error;
    const mst_map *map = mst_document_terrain(editor->document);
    if (map && mst_editor_check(editor, mst_map_export_heights(map, path, &error), &error)) {
        mst_log_note(editor->log, "Exported the heights to %s", path);
    }
}

static void draw_shape(mst_editor *editor, terrain_panel *self) {
    static const char *const extensions[] = {".png", ".r16", NULL};
    mst_map_def *shape = &self->shape;
    if (self->shape_version != mst_document_terrain_version(editor->document)) {
        self->shape_version = mst_document_terrain_version(editor->document);
        *shape = *mst_map_describe(mst_document_terrain(editor->document));
    }
    mst_ui_range side = {.low = 1, .high = MST_MAP_MAX_SIDE};
    mst_ui_integer(mst_ui_property("Columns", "Cells are added or cut at the right"), &shape->width, &side);
    mst_ui_integer(mst_ui_property("Rows", "Cells are added or cut at the bottom"), &shape->height, &side);
    mst_ui_number(
        mst_ui_property("Cell size", "Stretches the land; entities stay where they are"), &shape->cell_size,
        &(mst_ui_range){.low = MST_MAP_MIN_CELL_SIZE, .high = MST_MAP_MAX_CELL_SIZE, .speed = 0.02f, .unit = "m"});
    mst_ui_number(
        mst_ui_property("Height range", "The highest that the ground can be; stretches the land upwards"),
        &shape->height_range,
        &(mst_ui_range){.low = MST_MAP_MIN_HEIGHT_RANGE, .high = MST_MAP_MAX_HEIGHT_RANGE, .speed = 0.2f, .unit = "m"});
    if (mst_ui_button("Apply")) {
        mst_terrain_redefine(editor->document, shape);
    }
    if (mst_ui_button("Export the heights…")) {
        mst_editor_browse(editor, &(mst_browse_def){.title = "Export the heights",
                                                    .goal = MST_BROWSE_SAVE,
                                                    .extensions = extensions,
                                                    .name = "heights.png",
                                                    .chosen = export_heights});
    }
}

static void draw(mst_editor *editor, void *state) {
    terrain_panel *self = state;
    if (!has_terrain(editor)) {
        mst_ui_note(MST_UI_FAINT, "This map has no terrain yet.");
        mst_terrain_maker_draw(editor, &self->maker);
        return;
    }
    draw_brush(editor, &self->sculptor);
    draw_symmetry(editor, &self->sculptor.brush);
    if (mst_ui_section("Size and export", false)) {
        draw_shape(editor, self);
    }
    if (mst_ui_section("New terrain", false)) {
        mst_terrain_maker_draw(editor, &self->maker);
    }
}

static bool take_file(mst_editor *editor, void *state, const char *path) {
    return mst_terrain_maker_import(editor, &((terrain_panel *)state)->maker, path);
}

static void toggle_brush(mst_editor *editor) {
    editor->workspace->tool = is_sculpting(editor) ? NULL : &state_of(editor)->sculptor.tool;
    mst_editor_show_panel(editor, &mst_terrain_panel);
}

static void shrink_brush(mst_editor *editor) {
    mst_sculptor_resize(&state_of(editor)->sculptor, -1.0f);
}

static void grow_brush(mst_editor *editor) {
    mst_sculptor_resize(&state_of(editor)->sculptor, 1.0f);
}

static const mst_command commands[] = {
    {"Scene", "Terrain brush", "B", toggle_brush, has_terrain, is_sculpting, .starts_group = true},
    {"Scene", "Smaller brush", "[", shrink_brush, .is_enabled = is_sculpting},
    {"Scene", "Larger brush", "]", grow_brush, .is_enabled = is_sculpting},
    {0},
};

const mst_panel mst_terrain_panel = {
    .name = "Terrain",
    .tip = "Sculpt, paint, generate and import the ground",
    .home = MST_HOME_RIGHT,
    .state_size = sizeof(terrain_panel),
    .start = start,
    .draw = draw,
    .take_file = take_file,
    .commands = commands,
};
