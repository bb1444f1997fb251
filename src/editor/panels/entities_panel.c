// The level's entities as a tree. It is flattened only when the tree, a fold or the search changes, and only the rows
// in sight are drawn.
#include "editor/panels/entities_panel.h"

#include "client/ui/controls.h"
#include "client/ui/drawing.h"
#include "core/base/text.h"
#include "editor/panels/scene_commands.h"
#include "editor/tools/edits.h"

#include <string.h>

typedef struct row {
    mst_entity entity;
    int depth;
} row;

typedef struct tree {
    mst_editor *editor;
    char search[64];
    MST_ARRAY(row) rows;
    mst_entity_list unfolded; // in order of id
    int match_count;
    int64_t revision;
    uint64_t selection_revision;
    mst_entity anchor;  // where a range starts
    mst_entity renamed; // whose name is being typed
    bool starts_renaming;

    // What the user did to a row, to act on once the list is drawn.
    mst_entity clicked, dragged, new_parent;
    bool opens_menu;
} tree;

static void stop(mst_editor *editor, void *state) {
    (void)editor;
    tree *self = state;
    mst_array_free(&self->rows);
    mst_array_free(&self->unfolded);
}

void mst_entities_panel_rename(mst_editor *editor) {
    tree *self = mst_editor_panel_state(editor, &mst_entities_panel);
    self->renamed = editor->workspace->selection.active;
    self->starts_renaming = true;
    self->selection_revision = 0;
    self->search[0] = '\0';
    self->revision = -1;
    mst_editor_show_panel(editor, &mst_entities_panel);
}

// By name, type or component, or by "#" and an id.
static bool matches(const mst_mirror *mirror, const mst_mirrored *entity, const char *search,
                    const mst_pool *component) {
    int64_t id;
    if (search[0] == '#' && mst_text_to_integer(search + 1, &id)) {
        return entity->id == id;
    }
    return mst_text_contains_any_case(mst_mirror_name(mirror, entity), search) ||
           mst_text_contains_any_case(mst_symbol_text(entity->type), search) || mst_mirrored_get(entity, component);
}

// While searching, an entity is listed if it matches or something under it does.
static void list_entity(tree *self, const mst_mirror *mirror, const mst_mirrored *entity, int depth,
                        const mst_pool *component) {
    int index = self->rows.count;
    mst_array_push(&self->rows, (row){entity->id, depth});
    if (entity->children.count > 0 && (self->search[0] || mst_entities_have(&self->unfolded, entity->id))) {
        for (int i = 0; i < entity->children.count; i++) {
            list_entity(self, mirror, mst_mirror_find(mirror, entity->children.items[i]), depth + 1, component);
        }
    }
    bool is_match = !self->search[0] || matches(mirror, entity, self->search, component);
    self->match_count += is_match;
    if (!is_match && self->rows.count == index + 1) {
        self->rows.count--;
    }
}

static void flatten(tree *self, const mst_mirror *mirror) {
    const mst_pool *component = mst_ecs_find_pool(mirror->sim->ecs, self->search);
    self->rows.count = 0;
    self->match_count = 0;
    self->revision = mirror->tree_revision;
    for (mst_entity id = mst_pool_next_id(&mirror->entities, 0); id; id = mst_pool_next_id(&mirror->entities, id)) {
        const mst_mirrored *entity = mst_mirror_find(mirror, id);
        if (!entity->parent) {
            list_entity(self, mirror, entity, 0, component);
        }
    }
}

static int find_row(const tree *self, mst_entity entity) {
    for (int i = 0; i < self->rows.count; i++) {
        if (self->rows.items[i].entity == entity) {
            return i;
        }
    }
    return -1;
}

static void unfold_to(tree *self, const mst_mirror *mirror, mst_entity entity) {
    for (const mst_mirrored *above = mst_mirror_find(mirror, entity); above;
         above = mst_mirror_find(mirror, above->parent)) {
        if (above->parent && !mst_entities_have(&self->unfolded, above->parent)) {
            mst_entities_insert(&self->unfolded, above->parent);
            self->revision = -1;
        }
    }
}

static const char *icon_of(const mst_mirror *mirror, const mst_mirrored *entity) {
    const struct {
        const mst_pool *pool;
        const char *icon;
    } icons[] = {{mirror->groups, "❒"}, {mirror->starts, "⚑"},      {mirror->regions, "◌"},
                 {mirror->paths, "↝"},  {mirror->sim->movers, "♟"}, {mirror->appearances, "■"},
                 {mirror->sounds, "♪"}, {mirror->occluders, "▦"},   {mirror->emitters, "✳"}};
    for (int i = 0; i < MST_COUNT_OF(icons); i++) {
        if (mst_mirrored_get(entity, icons[i].pool)) {
            return icons[i].icon;
        }
    }
    return "○";
}

static void draw_name_field(tree *self, const mst_mirror *mirror, const mst_mirrored *entity) {
    char name[MST_MAX_SYMBOL_LENGTH + 1];
    snprintf(name, sizeof name, "%s", mst_mirror_name(mirror, entity));
    if (self->starts_renaming) {
        mst_ui_focus_next();
        self->starts_renaming = false;
    }
    if (mst_ui_text_field("New name", name, sizeof name, NULL, MST_UI_WHEN_DONE)) {
        mst_edit_rename(mirror, entity->id, name);
        self->renamed = 0;
    }
    self->renamed = mst_ui_item_finished() ? 0 : self->renamed;
}

static void draw_row(void *context, int index) {
    tree *self = context;
    mst_workspace *workspace = self->editor->workspace;
    const mst_mirrored *entity = mst_mirror_find(workspace->mirror, self->rows.items[index].entity);
    if (entity->id == self->renamed) {
        draw_name_field(self, workspace->mirror, entity);
        return;
    }
    bool was_open = self->search[0] || mst_entities_have(&self->unfolded, entity->id);
    bool is_open = was_open;
    char detail[32];
    snprintf(detail, sizeof detail, "#%u", entity->id);
    const char *name = mst_mirror_name(workspace->mirror, entity);
    if (mst_ui_tree_row(&(mst_ui_node){
            (int)entity->id, name, icon_of(workspace->mirror, entity), detail, self->rows.items[index].depth,
            mst_edit_selection_has(&workspace->selection, entity->id), entity->children.count > 0 ? &is_open : NULL})) {
        self->clicked = entity->id;
    }
    if (mst_ui_item_double_clicked() && is_open == was_open) {
        mst_workspace_frame(workspace);
    }
    if (mst_ui_item_hovered() && mst_ui_get_mouse().released[MST_BUTTON_RIGHT]) {
        self->opens_menu = true;
        self->clicked = mst_edit_selection_has(&workspace->selection, entity->id) ? 0 : entity->id;
    }
    mst_ui_drag_source("entity", &entity->id, sizeof entity->id, name);
    const mst_entity *dropped = mst_ui_drop_target("entity");
    if (dropped) {
        self->dragged = *dropped;
        self->new_parent = entity->id;
    }
    if (is_open != was_open) {
        (is_open ? mst_entities_insert : mst_entities_erase)(&self->unfolded, entity->id);
        self->revision = -1;
    }
}

static void select_clicked(tree *self, mst_edit_selection *selection) {
    unsigned modifiers = mst_ui_modifiers();
    int from = find_row(self, self->anchor);
    int to = find_row(self, self->clicked);
    if (!(modifiers & MST_UI_CTRL)) {
        mst_edit_selection_clear(selection);
    }
    if (modifiers & MST_UI_SHIFT && from >= 0 && to >= 0) {
        mst_entity_list range = {0};
        for (int i = from; i != to; i += to > from ? 1 : -1) {
            mst_array_push(&range, self->rows.items[i].entity);
        }
        mst_array_push(&range, self->clicked);
        mst_edit_selection_add(selection, range.items, range.count);
        mst_array_free(&range);
    } else {
        mst_edit_selection_toggle(selection, self->clicked);
        self->anchor = self->clicked;
    }
    self->selection_revision = selection->revision;
}

static void reparent_dragged(tree *self, mst_workspace *workspace) {
    if (!mst_edit_selection_has(&workspace->selection, self->dragged)) {
        mst_edit_selection_set(&workspace->selection, &self->dragged, 1);
    }
    if (mst_edit_reparent(workspace, self->new_parent)) {
        unfold_to(self, workspace->mirror, self->dragged);
    } else if (self->dragged != self->new_parent) {
        mst_log_warning(workspace->log, "An entity cannot lie under itself, nor under more than %d others.",
                        MST_MAX_ANCESTORS);
    }
}

static void step_with_keys(tree *self, mst_edit_selection *selection) {
    int step = (int)mst_ui_key_pressed(MST_KEY_DOWN) - (int)mst_ui_key_pressed(MST_KEY_UP);
    if (step != 0 && mst_ui_window_focused() && self->rows.count > 0) {
        int index = mst_clamp(find_row(self, selection->active) + step, 0, self->rows.count - 1);
        mst_edit_selection_set(selection, &self->rows.items[index].entity, 1);
    }
}

static void draw_head(tree *self, mst_workspace *workspace) {
    mst_ui_next_width(-3.9f);
    if (mst_ui_text_field("Search", self->search, sizeof self->search, "Search", MST_UI_AS_TYPED)) {
        self->revision = -1;
    }
    mst_ui_tooltip("By name, type or component, or by # and an id");
    mst_ui_same_line();
    if (mst_ui_icon_button("Fly to the selection", "◎", false)) {
        mst_workspace_frame(workspace);
    }
    mst_ui_same_line();
    if (mst_ui_icon_button("New group of the selection", "❒", false)) {
        mst_edit_group(workspace);
    }
}

// The level itself: dropping on it takes away a parent, and a click while searching selects what was found.
static void draw_root(tree *self, mst_workspace *workspace) {
    const mst_mirror *mirror = workspace->mirror;
    char detail[48];
    snprintf(detail, sizeof detail, self->search[0] ? "%d found" : "%d",
             self->search[0] ? self->match_count : mirror->entities.count);
    if (mst_ui_tree_row(&(mst_ui_node){.text = "Level", .detail = detail})) {
        const mst_pool *component = mst_ecs_find_pool(mirror->sim->ecs, self->search);
        mst_entity_list found = {0};
        for (int i = 0; self->search[0] && i < self->rows.count; i++) {
            if (matches(mirror, mst_mirror_find(mirror, self->rows.items[i].entity), self->search, component)) {
                mst_array_push(&found, self->rows.items[i].entity);
            }
        }
        mst_edit_selection_set(&workspace->selection, found.items, found.count);
        mst_array_free(&found);
    }
    mst_ui_tooltip(self->search[0] ? "Click to select all that was found"
                                   : "Drop entities here to take them out of their parents");
    const mst_entity *dropped = mst_ui_drop_target("entity");
    self->dragged = dropped ? *dropped : 0;
    self->new_parent = 0;
}

static void draw(mst_editor *editor, void *state) {
    tree *self = state;
    mst_workspace *workspace = editor->workspace;
    self->editor = editor;
    draw_head(self, workspace);
    mst_workspace_update(workspace);
    bool reveals = self->selection_revision != workspace->selection.revision;
    self->selection_revision = workspace->selection.revision;
    self->renamed = self->renamed == workspace->selection.active ? self->renamed : 0;
    if (reveals) {
        self->anchor = workspace->selection.active;
        unfold_to(self, workspace->mirror, workspace->selection.active);
    }
    if (self->revision != workspace->mirror->tree_revision) {
        flatten(self, workspace->mirror);
    }
    draw_root(self, workspace);
    self->clicked = 0;
    self->opens_menu = false;
    mst_ui_begin_region("Tree", 0.0f, 0.0f, true);
    mst_ui_long_list(self->rows.count, reveals ? find_row(self, workspace->selection.active) : -1, draw_row, self);
    if (workspace->mirror->entities.count == 0) {
        mst_ui_note(MST_UI_FAINT, "Nothing is placed yet. Drag something from Presets into the viewport.");
    }
    step_with_keys(self, &workspace->selection);
    mst_ui_end_region();
    if (self->clicked) {
        select_clicked(self, &workspace->selection);
    }
    if (self->dragged && mst_mirror_find(workspace->mirror, self->dragged)) {
        reparent_dragged(self, workspace);
    }
    if (self->opens_menu) {
        mst_ui_open_popup("Entity menu");
    }
    if (mst_ui_begin_popup("Entity menu")) {
        mst_scene_commands_list(editor);
        mst_ui_end_popup();
    }
}

const mst_panel mst_entities_panel = {
    .name = "Entities",
    .tip = "All that is placed on the map, as a tree",
    .home = MST_HOME_LEFT,
    .state_size = sizeof(tree),
    .stop = stop,
    .draw = draw,
};
