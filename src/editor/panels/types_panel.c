// The Types panel: the game's units and buildings, component by component.
#include "editor/panels/panel.h"

#include "core/base/text.h"
#include "editor/panels/columns.h"
#include "editor/panels/fields.h"
#include "editor/panels/roster.h"
#include "editor/tools/workspace.h"

#include <stdlib.h>
#include <string.h>

static const mst_entry_key extends_key = {"extends", "Extends", "It starts as a copy of these types; a later one wins"};

typedef struct types_panel {
    mst_roster roster;

    // The types as they would be if the chosen one said nothing of its own.
    mst_presets bare;
    char bare_name[MST_ENTRY_NAME_CAPACITY];
    int64_t bare_revision;
} types_panel;

static void start(mst_editor *editor, void *state) {
    (void)editor;
    ((types_panel *)state)->roster = (mst_roster){.kind = "type"};
}

static void stop(mst_editor *editor, void *state) {
    (void)editor;
    types_panel *self = state;
    mst_presets_free(&self->bare);
    mst_roster_free(&self->roster);
}

// NULL if the type is faulty.
static const mst_preset *find_inherited(types_panel *self, const mst_entry *entry) {
    const mst_mirror *mirror = entry->editor->workspace->mirror;
    mst_ecs *ecs = mirror->sim->ecs;
    if (self->bare_revision != mirror->types_revision || strcmp(self->bare_name, entry->name) != 0) {
        self->bare_revision = mirror->types_revision;
        memcpy(self->bare_name, self->roster.chosen, sizeof self->bare_name);
        MST_ARRAY(mst_json) files = {0};
        for (int file = MST_DOCUMENT_TYPES; file < mst_document_file_count(mirror->document); file++) {
            json_t *root = json_copy(mst_document_get(mirror->document, file, NULL));
            if (file == entry->file) {
                json_object_set_new(root, entry->name, json_pack("{sO*}", "extends", mst_entry_get(entry, "extends")));
            }
            mst_array_push(&files, mst_json_root(root, mst_document_file_path(mirror->document, file)));
        }
        mst_problems problems = {0};
        mst_presets_free(&self->bare);
        mst_presets_read(&self->bare, ecs, &(mst_record_reader){.symbols = &ecs->symbols, .problems = &problems},
                         files.items, files.count);
        for (int i = 0; i < files.count; i++) {
            json_decref(files.items[i].value);
        }
        mst_array_free(&files);
    }
    return mst_presets_find(&self->bare, mst_symbols_intern(&ecs->symbols, entry->name));
}

// The row after the last takes another. What extends this type is not offered.
static void draw_bases(const mst_entry *entry) {
    const mst_sim *sim = entry->editor->workspace->mirror->sim;
    mst_symbol own_name = mst_symbols_intern(&sim->ecs->symbols, entry->name);
    json_t *bases = mst_listed_copy(mst_entry_get(entry, extends_key.key));
    for (size_t i = 0; i <= json_array_size(bases); i++) {
        const char *now = mst_text_of(json_array_get(bases, i)), *chosen = NULL;
        mst_ui_push_scope((int)i, NULL);
        if (mst_ui_begin_combo(mst_ui_property(i == 0 ? extends_key.label : "And", extends_key.tip),
                               now[0] ? now : "(nothing)")) {
            chosen = mst_ui_row(-1, "(nothing)", !now[0]) ? "" : NULL;
            for (int type = 0; type < sim->types.count; type++) {
                const mst_preset *base = &sim->types.items[type];
                if (!mst_preset_is(base, own_name) && mst_ui_row(type, base->name, strcmp(base->name, now) == 0)) {
                    chosen = base->name;
                }
            }
            mst_ui_end_combo();
        }
        mst_ui_pop_scope();
        if (chosen) {
            json_t *changed = json_copy(bases);
            json_array_remove(changed, i);
            if (chosen[0]) {
                json_array_insert_new(changed, i, json_string(chosen));
            }
            mst_entry_set(entry, extends_key, mst_listed_shorten(changed));
        }
    }
    json_decref(bases);
}

static bool has_component(const mst_entry *entry, const mst_pool *pool, const void *inherited) {
    json_t *written = mst_entry_get(entry, pool->schema->name);
    return !pool->schema->state && (written ? !json_is_null(written) : inherited != NULL);
}

static void draw_component(const mst_entry *entry, const mst_schema *schema, const void *inherited) {
    mst_caption caption = mst_caption_of(schema->name);
    mst_entry_key key = {schema->name, caption.text, NULL};
    json_t *written = mst_entry_get(entry, schema->name), *result = NULL;
    bool is_open = mst_ui_section(caption.text, true);
    mst_ui_rect bar = mst_ui_item_rect();
    mst_ui_set_place((mst_ui_point){bar.x + bar.width - 1.3f * bar.height, bar.y});
    if (mst_ui_icon_button("Remove the component", "✕", false)) {
        mst_entry_set(entry, key, inherited ? json_null() : NULL);
    } else if (is_open && mst_fields_edit(entry->editor->workspace, schema, inherited, written, &result)) {
        mst_entry_set(entry, key, result || inherited ? result : json_object());
    }
}

// What most types have comes first, and the rest by name.
static int rank_of(const mst_pool *pool) {
    static const char *const first[] = {"model", "health", "mover", NULL};
    int rank = mst_text_find_choice(first, pool->schema->name);
    return rank >= 0 ? rank : MST_COUNT_OF(first) + pool->schema->cosmetic;
}

static int compare_pools(const void *first, const void *second) {
    const mst_pool *a = *(const mst_pool *const *)first, *b = *(const mst_pool *const *)second;
    return rank_of(a) != rank_of(b) ? rank_of(a) - rank_of(b) : strcmp(a->schema->name, b->schema->name);
}

static void draw_type(types_panel *self, const mst_entry *entry) {
    mst_roster_draw_name(&self->roster, entry->editor);
    draw_bases(entry);
    mst_workspace_update(entry->editor->workspace);
    const mst_preset *base = find_inherited(self, entry);
    const mst_ecs *ecs = entry->editor->workspace->mirror->sim->ecs;
    if (!base) {
        return;
    }
    const mst_pool *pools[MST_MAX_COMPONENTS];
    for (int i = 0; i < ecs->pool_count; i++) {
        pools[i] = &ecs->pools[i];
    }
    qsort((void *)pools, (size_t)ecs->pool_count, sizeof pools[0], compare_pools);
    if (mst_ui_begin_combo(mst_ui_property("Components", NULL), "Add a component")) {
        for (int i = 0; i < ecs->pool_count; i++) {
            const mst_pool *pool = pools[i];
            const void *inherited = mst_preset_get(base, pool);
            mst_caption caption = mst_caption_of(pool->schema->name);
            if (!pool->schema->state && !has_component(entry, pool, inherited) && mst_ui_row(i, caption.text, false)) {
                mst_entry_set(entry, (mst_entry_key){pool->schema->name, caption.text, NULL},
                              inherited ? NULL : json_object());
            }
        }
        mst_ui_end_combo();
    }
    for (int i = 0; i < ecs->pool_count; i++) {
        const mst_pool *pool = pools[i];
        const void *inherited = mst_preset_get(base, pool);
        if (has_component(entry, pool, inherited)) {
            mst_ui_push_scope(i, mst_caption_of(pool->schema->name).text);
            draw_component(entry, pool->schema, inherited);
            mst_ui_pop_scope();
        }
    }
}

static void draw(mst_editor *editor, void *state) {
    types_panel *self = state;
    mst_roster_update(&self->roster, editor);
    mst_columns columns = mst_columns_begin(30.0f);
    mst_columns_next(&columns, "All", mst_clampf(0.28f * columns.width, 12.0f, 18.0f));
    if (mst_ui_button("New")) {
        mst_roster_add(&self->roster, editor, "new_unit",
                       json_pack("{ss s{} s{}}", "model", "cube", "health", "mover"));
    }
    mst_roster_draw_tools(&self->roster, editor);
    mst_roster_draw_list(&self->roster, "No types yet. A type is a kind of unit or building.");
    mst_entry entry;
    if (mst_roster_entry(&self->roster, editor, &entry)) {
        mst_columns_next(&columns, "Type", columns.width > 63.0f ? 44.0f : 0.0f);
        draw_type(self, &entry);
    }
    mst_columns_end(&columns);
}

const mst_panel mst_types_panel = {
    .name = "Types",
    .tip = "The data of the game's units and buildings",
    .home = MST_HOME_CENTRE,
    .state_size = sizeof(types_panel),
    .start = start,
    .stop = stop,
    .draw = draw,
};
