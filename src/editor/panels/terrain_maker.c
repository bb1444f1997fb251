#include "editor/panels/terrain_maker.h"

#include "client/ui/controls.h"
#include "editor/panels/path_field.h"
#include "editor/tools/terrain_edits.h"
#include "editor/tools/workspace.h"

enum { WAY_FLAT, WAY_GENERATED, WAY_HEIGHTMAP };
enum { USUAL_SIDE = 256, LEAST_SIDE = 16 };

static const char *const ways[] = {"Level ground", "Generated", "Heightmap", NULL};

mst_terrain_maker mst_terrain_maker_default(void) {
    return (mst_terrain_maker){.width = USUAL_SIDE,
                               .height = USUAL_SIDE,
                               .seed = 1,
                               .players = 2,
                               .with_entities = true,
                               .import = {.cell_size = 1.0f}};
}

static void show_whole_map(mst_editor *editor) {
    mst_edit_selection_clear(&editor->workspace->selection);
    mst_workspace_update(editor->workspace);
    mst_workspace_frame(editor->workspace);
}

static void draw_size(mst_terrain_maker *maker, int least, int most) {
    mst_ui_range range = {.low = (float)least, .high = (float)most, .unit = "m"};
    maker->width = mst_clamp(maker->width, least, most);
    maker->height = mst_clamp(maker->height, least, most);
    mst_ui_integer(mst_ui_property("Width", "From left to right"), &maker->width, &range);
    mst_ui_integer(mst_ui_property("Length", "From top to bottom"), &maker->height, &range);
}

static void draw_flat(mst_editor *editor, mst_terrain_maker *maker) {
    draw_size(maker, LEAST_SIDE, MST_MAP_MAX_SIDE);
    if (mst_ui_button("Make level ground")) {
        mst_terrain_make_flat(editor->document, &(mst_map_def){.width = maker->width, .height = maker->height});
        show_whole_map(editor);
    }
}

static void draw_generated(mst_editor *editor, mst_terrain_maker *maker) {
    mst_ui_integer(mst_ui_property("Players", "Each gets the same share of the land"), &maker->players,
                   &(mst_ui_range){.low = 2, .high = MST_BATTLEFIELD_MAX_PLAYERS, .is_slider = true});
    draw_size(maker, mst_battlefield_least_side(maker->players), MST_BATTLEFIELD_MAX_SIDE);
    mst_ui_combo(mst_ui_property("Style", NULL), &maker->style, mst_battlefield_style_names);
    mst_ui_integer(mst_ui_property("Seed", "Each gives another map"), &maker->seed, &(mst_ui_range){.high = 1e6f});
    mst_ui_checkbox(mst_ui_property("Starts", "Replaces the entities with starts and the game's resources"),
                    &maker->with_entities);
    bool is_wanted = mst_ui_button("Generate");
    if (mst_ui_button("Try the next seed")) {
        maker->seed++;
        is_wanted = true;
    }
    mst_battlefield_def def = {(uint64_t)maker->seed, maker->width, maker->height, maker->players,
                               (mst_battlefield_style)maker->style};
    mst_error error;
    if (is_wanted &&
        mst_editor_check(editor, mst_terrain_generate(editor->document, &def, maker->with_entities, &error), &error)) {
        show_whole_map(editor);
    }
}

static void import(mst_editor *editor, void *context, const char *path) {
    const mst_terrain_maker *maker = context;
    mst_error error;
    mst_map *map = mst_map_import(path, &maker->import, &error);
    if (mst_editor_check(editor, map != NULL, &error)) {
        mst_document_set_terrain(editor->document, map);
        mst_document_name_step(editor->document, "Import a heightmap");
        mst_log_note(editor->log, "The terrain is now %s. Ctrl+Z takes that back.", mst_path_name(path));
        show_whole_map(editor);
    }
}

bool mst_terrain_maker_import(mst_editor *editor, const mst_terrain_maker *maker, const char *path) {
    bool is_heightmap = mst_asset_is(MST_ASSET_HEIGHTMAP, path);
    if (is_heightmap) {
        mst_terrain_maker copy = *maker;
        import(editor, &copy, path);
    }
    return is_heightmap;
}

static void draw_heightmap(mst_editor *editor, mst_terrain_maker *maker) {
    mst_map_import_def *def = &maker->import;
    mst_ui_number(
        mst_ui_property("Pixel size", "The width of one pixel"), &def->cell_size,
        &(mst_ui_range){.low = MST_MAP_MIN_CELL_SIZE, .high = MST_MAP_MAX_CELL_SIZE, .speed = 0.02f, .unit = "m"});
    mst_ui_checkbox(mst_ui_property("Plant", "Grows woods and meadows on a grey heightmap"), &def->plant);
    mst_ui_checkbox(mst_ui_property("Red is water", "Red patches become lakes"), &def->red_is_water);
    mst_ui_range side = {.high = MST_MAP_MAX_SIDE};
    mst_ui_integer(mst_ui_property("Raw width", "Of a raw file that is not square; otherwise 0"), &def->raw_width,
                   &side);
    if (def->raw_width > 0) {
        mst_ui_integer(mst_ui_property("Raw length", NULL), &def->raw_height, &side);
    }
    def->raw_height = def->raw_width > 0 ? mst_max(def->raw_height, 1) : 0;
    if (mst_ui_button("Import…")) {
        mst_editor_browse(editor, &(mst_browse_def){.title = "Import a heightmap",
                                                    .extensions = mst_asset_extensions(MST_ASSET_HEIGHTMAP),
                                                    .chosen = import,
                                                    .context = maker});
    }
}

void mst_terrain_maker_draw(mst_editor *editor, mst_terrain_maker *maker) {
    mst_ui_combo(mst_ui_property("From", NULL), &maker->way, ways);
    if (maker->way == WAY_FLAT) {
        draw_flat(editor, maker);
    } else if (maker->way == WAY_GENERATED) {
        draw_generated(editor, maker);
    } else {
        draw_heightmap(editor, maker);
    }
}
