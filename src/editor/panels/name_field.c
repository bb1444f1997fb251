// Fields for a name or a player, with a list of those that it may be.
#include "editor/panels/fields.h"

#include "client/geom/shapes.h"
#include "client/render/tree_model.h"
#include "client/ui/controls.h"
#include "editor/tools/workspace.h"

#include <string.h>

static void add_name(const mst_workspace *workspace, const char *name, mst_symbol_list *names) {
    if (name[0] && !mst_json_is_comment_key(name)) {
        mst_array_push(names, mst_sim_symbol(workspace->mirror->sim, name));
    }
}

static void add_catalog_names(const mst_workspace *workspace, const char *section, mst_symbol_list *names) {
    const char *key;
    json_t *value;
    json_object_foreach(mst_document_get(workspace->document, MST_DOCUMENT_CATALOG, MST_KEYS(section)), key, value) {
        add_name(workspace, key, names);
    }
}

void mst_list_names(mst_workspace *workspace, const char *kind, mst_symbol_list *names) {
    const mst_sim *sim = workspace->mirror->sim;
    kind = kind ? kind : "";
    if (strcmp(kind, "model") == 0) {
        add_catalog_names(workspace, "models", names);
        for (int i = 0; mst_shape_names[i]; i++) {
            add_name(workspace, mst_shape_names[i], names);
        }
        add_name(workspace, MST_TREE_MODEL, names);
    } else if (strcmp(kind, "sound") == 0) {
        add_catalog_names(workspace, "sounds", names);
    } else if (strcmp(kind, "particles") == 0) {
        const mst_particle_kinds *kinds = mst_effects_kinds(workspace->picture->stage->effects);
        for (int i = 0; i < kinds->list.count; i++) {
            add_name(workspace, kinds->list.items[i].name, names);
        }
    }
    for (int i = 0; i < sim->vocabularies.count; i++) {
        const mst_vocabulary *vocabulary = &sim->vocabularies.items[i];
        for (int name = 0; strcmp(vocabulary->kind, kind) == 0 && name < vocabulary->names.count; name++) {
            mst_array_push(names, vocabulary->names.items[name]);
        }
    }
}

static bool draw_choices(mst_workspace *workspace, const char *kind, mst_symbol *value) {
    const int most_rows = 14;
    mst_symbol_list names = {0};
    mst_array_push(&names, NULL);
    mst_list_names(workspace, kind, &names);
    bool chosen = false;
    mst_ui_begin_region("Names", 14.0f, 1.35f * (float)mst_min(names.count, most_rows), false);
    for (int i = 0; i < names.count; i++) {
        if (mst_ui_row(i, i == 0 ? "(none)" : names.items[i], names.items[i] == *value)) {
            *value = names.items[i];
            chosen = true;
        }
    }
    mst_ui_end_region();
    if (chosen) {
        mst_ui_close_popup();
    }
    mst_array_free(&names);
    return chosen;
}

bool mst_name_field_within(mst_workspace *workspace, const char *name, const char *kind, mst_symbol *value,
                           float room) {
    const float button_room = 1.9f;
    char text[MST_MAX_SYMBOL_LENGTH + 1];
    snprintf(text, sizeof text, "%s", mst_symbol_text(*value));
    if (kind || room > 0.0f) {
        mst_ui_next_width(-room - (kind ? button_room : 0.0f));
    }
    bool changed = mst_ui_text_field(name, text, sizeof text, "none", MST_UI_WHEN_DONE);
    const char *dropped = kind ? mst_ui_drop_target(kind) : NULL;
    if (changed || dropped) {
        *value = mst_sim_symbol(workspace->mirror->sim, dropped ? dropped : text);
    }
    if (!kind) {
        return changed;
    }
    mst_ui_push_scope(0, name);
    mst_ui_same_line();
    if (mst_ui_icon_button("Choose", "▾", false)) {
        mst_ui_open_popup(name);
    }
    if (mst_ui_begin_popup(name)) {
        changed |= draw_choices(workspace, kind, value);
        mst_ui_end_popup();
    }
    mst_ui_pop_scope();
    return changed || dropped;
}

bool mst_name_field(mst_workspace *workspace, const char *name, const char *kind, mst_symbol *value) {
    return mst_name_field_within(workspace, name, kind, value, 0.0f);
}

static mst_caption describe_player(const mst_mirror *mirror, int number) {
    mst_caption caption = {"—"};
    const char *name = number >= 0 ? mirror->player_names[number] : NULL;
    if (number == MST_NEUTRAL) {
        snprintf(caption.text, sizeof caption.text, "Nobody");
    } else if (number > 0) {
        snprintf(caption.text, sizeof caption.text, "%d: %s", number, name ? name : "not in this level");
    }
    return caption;
}

bool mst_owner_field(mst_workspace *workspace, const char *name, int *owner) {
    const mst_mirror *mirror = workspace->mirror;
    if (!mst_ui_begin_combo(name, describe_player(mirror, *owner).text)) {
        return false;
    }
    bool chosen = false;
    for (int number = MST_NEUTRAL; number <= MST_MAX_PLAYERS; number++) {
        if (mirror->player_names[number] &&
            mst_ui_row(number, describe_player(mirror, number).text, number == *owner)) {
            *owner = number;
            chosen = true;
        }
    }
    mst_ui_end_combo();
    return chosen;
}
