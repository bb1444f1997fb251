#include "editor/panels/inspector_textures.h"

#include "client/ui/controls.h"
#include "editor/panels/path_field.h"
#include "editor/tools/edits.h"

#include <string.h>

typedef struct picture_kind {
    const char *key, *label;
} picture_kind;

static const picture_kind kinds[] = {{"colour", "Texture"}, {"normal", "Normal map"}, {"emissive", "Glow map"}};

static const char *active_model(const mst_workspace *workspace) {
    const mst_mirrored *active = mst_mirror_find(workspace->mirror, workspace->selection.active);
    const mst_appearance *appearance = active ? mst_mirrored_get(active, workspace->mirror->appearances) : NULL;
    return appearance ? appearance->name : NULL;
}

// The entry's name as the catalog spells it, or NULL.
static const char *find_entry(const mst_workspace *workspace, const char *model) {
    const char *key;
    json_t *value;
    json_object_foreach(mst_document_get(workspace->document, MST_DOCUMENT_CATALOG, MST_KEYS("models")), key, value) {
        if (mst_text_equal_any_case(key, model)) {
            return mst_sim_symbol(workspace->mirror->sim, key);
        }
    }
    return NULL;
}

// A copy of the model's entry, as an object, with its textures as {"*": {"colour": ...}}.
static json_t *entry_in_full(const mst_workspace *workspace, const char *model) {
    const char *name = find_entry(workspace, model);
    json_t *entry = name ? mst_document_get(workspace->document, MST_DOCUMENT_CATALOG, MST_KEYS("models", name)) : NULL;
    const char *source = json_is_string(entry) ? json_string_value(entry) : model;
    entry = json_is_object(entry) ? json_deep_copy(entry)
                                  : json_pack("{ss}", strpbrk(source, "./\\") ? "file" : "shape", source);
    json_t *textures = json_object_get(entry, "textures");
    if (!json_is_object(textures)) {
        textures = json_pack("{sO*}", "*", textures);
        json_object_set_new(entry, "textures", textures);
    }
    json_t *all = json_object_get(textures, "*");
    if (!json_is_object(all)) {
        json_object_set_new(textures, "*", json_pack("{sO*}", "colour", all));
    }
    return entry;
}

static json_t *pictures_of(const json_t *entry) {
    return json_object_get(json_object_get(entry, "textures"), "*");
}

// Takes over the entry. A new one is named after the model, and goes to those of the selection that have that.
static void store(mst_workspace *workspace, const char *model, json_t *entry, bool is_new) {
    json_t *textures = json_object_get(entry, "textures");
    if (json_object_size(pictures_of(entry)) == 0) {
        json_object_del(textures, "*");
    }
    if (json_object_size(textures) == 0) {
        json_object_del(entry, "textures");
    }
    const char *stem = mst_path_name(model);
    char name[128] = "";
    for (int number = 2; is_new && (!name[0] || find_entry(workspace, name)); number++) {
        snprintf(name, sizeof name, "%.*s_%d", mst_min((int)strcspn(stem, "."), 100), stem, number);
    }
    mst_document_set(workspace->document, MST_DOCUMENT_CATALOG,
                     MST_KEYS("models", is_new ? name : find_entry(workspace, model)), entry);
    const mst_mirror *mirror = workspace->mirror;
    mst_appearance renamed = {.name = mst_sim_symbol(mirror->sim, name)};
    for (int i = 0; is_new && i < workspace->selection.entities.count; i++) {
        const mst_mirrored *entity = mst_mirror_find(mirror, workspace->selection.entities.items[i]);
        const mst_appearance *appearance = mst_mirrored_get(entity, mirror->appearances);
        if (appearance && appearance->name == model) {
            mst_edit_set_field(mirror, entity->id, mirror->appearances, &mst_appearance_schema.fields[0], &renamed);
        }
    }
    mst_document_name_step(workspace->document, "Copy a model");
}

static void set_picture(mst_workspace *workspace, const picture_kind *kind, const char *path) {
    const char *model = active_model(workspace);
    if (!model) {
        return;
    }
    json_t *entry = entry_in_full(workspace, model);
    if (path[0]) {
        json_object_set_new(pictures_of(entry), kind->key, json_string(path));
    } else {
        json_object_del(pictures_of(entry), kind->key);
    }
    store(workspace, model, entry, !find_entry(workspace, model));
    mst_document_name_step(workspace->document, "Set texture");
}

static void take_picture(mst_editor *editor, void *context, const char *path) {
    mst_path inside;
    if (mst_editor_bring(editor, MST_ASSET_PICTURE, path, &inside, NULL)) {
        set_picture(editor->workspace, context, inside.text);
    }
}

void mst_inspector_draw_textures(mst_editor *editor) {

    mst_workspace *workspace = editor->workspace;
    const char *model = active_model(workspace);
    if (!model) {
        return;
    }
    json_t *entry = entry_in_full(workspace, model);
    for (int i = 0; i < MST_COUNT_OF(kinds); i++) {
        char path[512];
        snprintf(path, sizeof path, "%s",
                 mst_symbol_text(json_string_value(json_object_get(pictures_of(entry), kinds[i].key))));
        mst_ui_property(kinds[i].label,
                        "For every entity with this model. Own copy gives the selection a model of its own.");
        mst_ui_next_width(-1.9f);
        if (mst_ui_text_field(kinds[i].label, path, sizeof path, "the model's own", MST_UI_WHEN_DONE)) {
            set_picture(workspace, &kinds[i], path);
        }
        mst_ui_same_line();
        mst_ui_push_scope(i, kinds[i].label);
        if (mst_ui_icon_button("Browse", "…", false)) {
            mst_editor_browse(editor, &(mst_browse_def){.title = "Choose a picture",
                                                        .extensions = mst_asset_extensions(MST_ASSET_PICTURE),
                                                        .chosen = take_picture,
                                                        .context = (void *)&kinds[i]});
        }
        mst_ui_pop_scope();
    }
    if (find_entry(workspace, model)) {
        if (mst_ui_button("Own copy")) {
            store(workspace, model, json_incref(entry), true);
        }
        mst_ui_tooltip("Copies the model's entry in the catalog, so that the selection can have other textures");
        mst_ui_same_line_if_room(7.0f);
    }
    json_decref(entry);
}
