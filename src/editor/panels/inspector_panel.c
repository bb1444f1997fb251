// The selection's components, as rows made from their field tables. It shows the active entity's values, and an edit
// goes to every selected entity that has the component.
#include "client/ui/controls.h"
#include "client/ui/drawing.h"
#include "editor/panels/fields.h"
#include "editor/panels/game_panel.h"
#include "editor/panels/inspector_textures.h"
#include "editor/tools/edits.h"

#include <string.h>

typedef struct summary {
    int count; // of the selected entities that have it
    uint64_t mixed, revertible;
    bool is_removed; // from one whose type has it
} summary;

typedef struct inspector {
    uint64_t revision;
    summary components[MST_MAX_COMPONENTS];
    bool mixed_names, mixed_types, mixed_owners;
    mst_problems problems; // of the active entity
    mst_error warning;
    char search[32];
} inspector;

static const mst_mirrored *selected(const mst_workspace *workspace, int index) {
    return mst_mirror_find(workspace->mirror, workspace->selection.entities.items[index]);
}

static const void *record_of(const mst_mirror *mirror, const mst_mirrored *entity, const mst_pool *pool) {
    if (pool == mirror->transforms) {
        return entity->is_group ? NULL : &entity->local;
    }
    return mst_mirrored_get(entity, pool);
}

static uint64_t differences(const mst_schema *schema, const void *first, const void *second) {
    uint64_t bits = 0;
    for (int i = 0; first != second && i < mst_min(schema->field_count, 64); i++) {
        bits |= (uint64_t)!mst_field_equal(&schema->fields[i], first, second) << i;
    }
    return bits;
}

static mst_transform usual_transform(const mst_mirror *mirror, const mst_mirrored *entity) {
    const mst_transform *inherited = mst_mirrored_inherited(entity, mirror->transforms);
    mst_transform usual = inherited ? *inherited : (mst_transform){.scale = {1.0f, 1.0f, 1.0f}};
    usual.position = entity->local.position;
    return usual;
}

static summary summarise(const mst_workspace *workspace, const mst_mirrored *active, const mst_pool *pool) {
    const mst_mirror *mirror = workspace->mirror;
    const void *shown = record_of(mirror, active, pool);
    summary result = {.is_removed = !shown && mst_mirrored_inherited(active, pool)};
    for (int i = 0; shown && i < workspace->selection.entities.count; i++) {
        const mst_mirrored *entity = selected(workspace, i);
        const void *record = record_of(mirror, entity, pool);
        if (!record) {
            continue;
        }
        result.count++;
        result.mixed |= differences(pool->schema, shown, record);
        if (pool == mirror->transforms) {
            mst_transform usual = usual_transform(mirror, entity);
            result.revertible |= differences(pool->schema, &usual, record);
        } else if (record != mst_mirrored_inherited(entity, pool)) {
            json_t *json = mst_document_entity(workspace->document, entity->id);
            result.revertible |= mst_written_fields(pool->schema, json_object_get(json, pool->schema->name));
        }
    }
    return result;
}

static void keep_warning(void *context, mst_log_level level, const char *message) {
    if (level == MST_LOG_WARNING) {
        mst_error_set(context, "%s", message);
    }
}

static void take_stock(inspector *self, const mst_workspace *workspace, const mst_mirrored *active) {
    const mst_mirror *mirror = workspace->mirror;
    uint64_t revision = workspace->selection.revision + (uint64_t)mirror->types_revision +
                        (uint64_t)mst_document_entities_version(workspace->document);
    if (self->revision == revision) {
        return;
    }
    self->revision = revision;
    for (int i = 0; i < mirror->sim->ecs->pool_count; i++) {
        self->components[i] = summarise(workspace, active, &mirror->sim->ecs->pools[i]);
    }
    self->mixed_names = self->mixed_types = self->mixed_owners = false;
    for (int i = 0; i < workspace->selection.entities.count; i++) {
        const mst_mirrored *entity = selected(workspace, i);
        self->mixed_names |= mst_mirror_name(mirror, entity) != mst_mirror_name(mirror, active);
        self->mixed_types |= entity->type != active->type;
        self->mixed_owners |= entity->owner != active->owner;
    }
    self->warning.message[0] = '\0';
    self->problems = (mst_problems){.log = {keep_warning, &self->warning}};
    mst_mirror_check(mirror, active->id, &self->problems);
}

static void draw_identity(const inspector *self, mst_workspace *workspace, mst_mirrored active) {
    const mst_mirror *mirror = workspace->mirror;
    const mst_label *label = mst_mirrored_get(&active, mirror->labels);
    char name[MST_MAX_SYMBOL_LENGTH + 1];
    snprintf(name, sizeof name, "%s", label && !self->mixed_names ? mst_symbol_text(label->text) : "");
    if (mst_ui_text_field(mst_ui_property("Name", "What scripts find it by"), name, sizeof name,
                          self->mixed_names ? "—" : mst_mirror_name(mirror, &active), MST_UI_WHEN_DONE)) {
        mst_edit_set_key(workspace, "name", name[0] ? json_string(name) : NULL, "Rename");
    }
    if (active.is_group) {
        return;
    }
    mst_symbol type = self->mixed_types ? "—" : active.type;
    if (mst_name_field(workspace, mst_ui_property("Type", "It has this type's components, unless it changes them"),
                       "type", &type)) {
        mst_edit_set_key(workspace, "type", type ? json_string(type) : NULL, "Set type");
    }
    int owner = self->mixed_owners ? -1 : active.owner;
    if (mst_owner_field(workspace, mst_ui_property("Owner", NULL), &owner)) {
        mst_edit_set_key(workspace, "owner", owner != MST_NEUTRAL ? json_integer(owner) : NULL, "Set owner");
    }
}

static void change_transform(const mst_workspace *workspace, const mst_mirrored *entity, mst_form_change change,
                             const mst_transform *shown) {
    const unsigned height_part = 2;
    const mst_mirror *mirror = workspace->mirror;
    mst_transform usual = usual_transform(mirror, entity);
    mst_transform local = entity->local;
    change.parts = change.reverts ? ~0u : change.parts;
    mst_form_change_apply(change, change.reverts ? &usual : shown, &local);
    bool sets_height = change.field->offset == offsetof(mst_transform, position) && change.parts & height_part;
    if (entity->stands && !sets_height && !mst_mirror_carrier(mirror, entity->parent)) {
        local.position = mst_from_glm(mst_surface_point(mirror->terrain, mst_vec3_on_ground(local.position)));
    }
    mst_edit_set_local(mirror, entity->id, &local);
}

static void apply(mst_workspace *workspace, const mst_pool *pool, mst_form_change change, const void *shown) {
    const mst_mirror *mirror = workspace->mirror;
    void *record = mst_allocate(1, (size_t)pool->schema->size);
    for (int i = 0; i < workspace->selection.entities.count; i++) {
        const mst_mirrored *entity = selected(workspace, i);
        if (!record_of(mirror, entity, pool)) {
            continue;
        }
        if (pool == mirror->transforms) {
            change_transform(workspace, entity, change, shown);
            continue;
        }
        mst_record_copy(pool->schema, record, record_of(mirror, entity, pool));
        mst_form_change_apply(change, shown, record);
        mst_edit_set_field(mirror, entity->id, pool, change.field, change.reverts ? NULL : record);
        mst_record_free(pool->schema, record);
    }
    mst_free(record);
    char name[96];
    snprintf(name, sizeof name, "%s %s", change.reverts ? "Revert" : "Change", change.field->name);
    mst_document_name_step(workspace->document, name);
    mst_workspace_update(workspace);
}

static void draw_actions(mst_editor *editor, const mst_pool *pool, const summary *state, bool is_inherited) {
    mst_workspace *workspace = editor->workspace;
    if (pool == workspace->mirror->appearances) {
        mst_inspector_draw_textures(editor);
    }
    if (pool == workspace->mirror->occluders || pool == workspace->mirror->appearances) {
        if (mst_ui_button(pool == workspace->mirror->occluders ? "Fit to model" : "Make occluder")) {
            mst_edit_fit_occluders(workspace);
        }
        mst_ui_tooltip("Muffles the sounds behind it, with a box round its model");
        mst_ui_same_line_if_room(5.0f);
    }
    if (is_inherited && state->revertible) {
        if (mst_ui_button("Revert all")) {
            mst_edit_set_key(workspace, pool->schema->name, NULL, "Revert");
        }
        mst_ui_tooltip("Goes back to what the type says");
        mst_ui_same_line_if_room(5.0f);
    }
    if (mst_ui_button("Remove")) {
        mst_edit_remove_component(workspace, pool);
    }
}

static void draw_component(mst_editor *editor, const mst_pool *pool, const summary *state) {
    mst_workspace *workspace = editor->workspace;
    const mst_mirror *mirror = workspace->mirror;
    const mst_mirrored *active = mst_mirror_find(mirror, workspace->selection.active);
    const void *shown = record_of(mirror, active, pool);
    if (!shown || pool == mirror->labels || pool == mirror->groups) {
        return;
    }
    bool is_inherited = mst_mirrored_inherited(active, pool) != NULL;
    bool is_plain = pool == mirror->transforms || pool == mirror->appearances;
    mst_caption caption = mst_caption_of(pool->schema->name);
    bool is_open = mst_ui_section(caption.text, is_plain || !is_inherited || state->revertible);
    if (is_inherited && pool != mirror->transforms) {
        const char *origin = state->revertible ? "changed" : "from type";
        mst_ui_rect bar = mst_ui_item_rect();
        mst_ui_point size = mst_ui_text_size(origin);
        mst_ui_draw_label(
            (mst_ui_point){bar.x + bar.width - size.x - 0.6f * size.y, bar.y + 0.5f * (bar.height - size.y)},
            state->revertible ? MST_UI_ACCENT : MST_UI_FAINT, origin);
    }
    if (!is_open) {
        return;
    }
    mst_ui_push_scope(pool->id, caption.text);
    if (state->count < workspace->selection.entities.count) {
        mst_ui_print(MST_UI_FAINT, "%d of the selected have this.", state->count);
    }
    mst_form form = {workspace, pool->schema, mst_allocate(1, (size_t)pool->schema->size), state->mixed,
                     is_inherited || pool == mirror->transforms ? state->revertible : 0};
    mst_record_copy(pool->schema, form.record, shown);
    mst_form_change change = mst_form_draw(&form);
    if (change.field) {
        apply(workspace, pool, change, form.record);
    }
    mst_record_free(pool->schema, form.record);
    mst_free(form.record);
    if (pool != mirror->transforms) {
        draw_actions(editor, pool, state, is_inherited);
    }
    mst_ui_pop_scope();
}

static void draw_additions(inspector *self, mst_workspace *workspace) {
    const mst_mirror *mirror = workspace->mirror;
    mst_ui_space();
    mst_ui_next_width(-0.01f);
    if (mst_ui_button("Add component")) {
        self->search[0] = '\0';
        mst_ui_open_popup("Components");
    }
    if (!mst_ui_begin_popup("Components")) {
        return;
    }
    mst_ui_next_width(14.0f);
    mst_ui_text_field("Search", self->search, sizeof self->search, "Search", MST_UI_AS_TYPED);
    mst_ui_begin_region("List", 14.0f, 18.0f, false);
    const mst_pool *chosen = NULL;
    for (int i = 0; i < mirror->sim->ecs->pool_count; i++) {
        const mst_pool *pool = &mirror->sim->ecs->pools[i];
        bool is_special =
            pool->schema->state || pool == mirror->transforms || pool == mirror->labels || pool == mirror->groups;
        if (!is_special && self->components[i].count < workspace->selection.entities.count &&
            mst_text_contains_any_case(pool->schema->name, self->search) &&
            mst_ui_row(i, mst_caption_of(pool->schema->name).text, false)) {
            chosen = pool;
        }
    }
    mst_ui_end_region();
    if (chosen) {
        mst_edit_add_component(workspace, chosen);
        mst_ui_close_popup();
    }
    mst_ui_end_popup();
}

static void draw_removed(const inspector *self, mst_workspace *workspace) {
    const mst_ecs *ecs = workspace->mirror->sim->ecs;
    for (int i = 0; i < ecs->pool_count; i++) {
        if (self->components[i].is_removed && &ecs->pools[i] != workspace->mirror->transforms) {
            mst_caption caption = mst_caption_of(ecs->pools[i].schema->name);
            mst_ui_push_scope(i, caption.text);
            mst_ui_property(caption.text, "Its type has this, but it does not");
            if (mst_ui_button("Restore")) {
                mst_edit_add_component(workspace, &ecs->pools[i]);
            }
            mst_ui_pop_scope();
        }
    }
}

static void draw(mst_editor *editor, void *state) {
    inspector *self = state;
    mst_workspace *workspace = editor->workspace;
    if (mst_game_inspect(editor)) {
        return;
    }
    mst_workspace_update(workspace);
    const mst_mirrored *active = mst_mirror_find(workspace->mirror, workspace->selection.active);
    if (!active) {
        mst_ui_note(MST_UI_FAINT, "Click something in the viewport, or in Entities, to see and change it here.");
        return;
    }
    take_stock(self, workspace, active);
    if (workspace->selection.entities.count > 1) {
        mst_ui_print(MST_UI_ACCENT, "%d entities", workspace->selection.entities.count);
    }
    if (self->problems.count > 0) {
        mst_ui_note(MST_UI_ERROR, self->problems.first.message);
    } else if (self->warning.message[0]) {
        mst_ui_note(MST_UI_WARNING, self->warning.message);
    }
    bool is_group = active->is_group;
    draw_identity(self, workspace, *active);
    if (is_group) {
        mst_ui_note(MST_UI_FAINT,
                    "A group keeps the list tidy, and moves its members together. In a match they stand on their own.");
        return;
    }
    const mst_ecs *ecs = workspace->mirror->sim->ecs;
    for (int i = 0; i < ecs->pool_count; i++) {
        draw_component(editor, &ecs->pools[i], &self->components[i]);
    }
    draw_removed(self, workspace);
    draw_additions(self, workspace);
}

const mst_panel mst_inspector_panel = {
    .name = "Inspector",
    .tip = "Everything about what is selected",
    .home = MST_HOME_RIGHT,
    .state_size = sizeof(inspector),
    .draw = draw,
};
