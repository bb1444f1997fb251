#include "editor/panels/path_field.h"

#include "core/base/hash.h"
#include "device/audio/sound_file.h"
#include "editor/tools/assets.h"

#include <string.h>

static const struct {
    const char *title;
    const char *extensions[12];
} kinds[] = {
    [MST_ASSET_MODEL] = {"Choose a model", {".glb", ".gltf", ".fbx", ".obj", ".dae", ".3ds", ".ply", ".stl", ".x"}},
    [MST_ASSET_PICTURE] = {"Choose a picture", {".png", ".jpg", ".jpeg", ".bmp", ".tga"}},
    [MST_ASSET_SOUND] = {"Choose a sound", {".wav", ".ogg", ".flac", ".mp3", ".opus", ".aiff"}},
    [MST_ASSET_HEIGHTMAP] = {"Choose a heightmap", {".png", ".bmp", ".tga", ".jpg", ".jpeg", ".r16", ".raw", ".map"}},
};

const char *const *mst_asset_extensions(mst_asset_kind kind) {
    return kinds[kind].extensions;
}

bool mst_asset_is(mst_asset_kind kind, const char *path) {
    for (const char *const *extension = kinds[kind].extensions; *extension; extension++) {
        if (mst_path_has_extension(path, *extension)) {
            return true;
        }
    }
    return false;
}

static bool check_sound(const char *path, mst_error *error) {
    mst_decoder *decoder = mst_decoder_open(path, error);
    if (decoder) {
        mst_decoder_close(decoder);
    }
    return decoder != NULL;
}

bool mst_editor_bring(mst_editor *editor, mst_asset_kind kind, const char *path, mst_path *relative, mst_box *bounds) {
    const mst_game *game = mst_document_game(editor->document);
    const char *cache = editor->shell->cache_folder.text;
    mst_error error;
    bool brought =
        kind == MST_ASSET_MODEL   ? mst_asset_bring_model(game, path, cache[0] ? cache : NULL, relative, bounds, &error)
        : kind == MST_ASSET_SOUND ? check_sound(path, &error) && mst_asset_bring(game, path, "sounds", relative, &error)
                                  : mst_asset_bring(game, path, "textures", relative, &error);
    return mst_editor_check(editor, brought, &error);
}

static void answer(mst_editor *editor, void *context, const char *path) {
    mst_path_request *request = context;
    mst_box bounds;
    request->is_answered = mst_editor_bring(editor, request->kind, path, &request->answer, &bounds);
}

bool mst_path_field_draw(mst_editor *editor, mst_path_request *request, mst_path_field field, mst_path *path) {
    uint64_t id = mst_hash_bytes(field.name, strlen(field.name), (uint64_t)field.index);
    mst_ui_next_width(-1.95f - field.spare);
    bool changed = mst_ui_text_field(field.name, path->text, sizeof path->text, field.hint, MST_UI_WHEN_DONE);
    mst_ui_tooltip(path->text);
    mst_ui_same_line();
    mst_ui_push_scope((int)(id >> 33), field.name);
    if (mst_ui_icon_button("Browse", "…", false)) {
        *request = (mst_path_request){.kind = field.kind, .field = id};
        mst_editor_browse(editor,
                          &(mst_browse_def){kinds[field.kind].title, MST_BROWSE_OPEN, kinds[field.kind].extensions,
                                            .chosen = answer, .context = request});
    }
    mst_ui_pop_scope();
    if (request->is_answered && request->field == id) {
        request->is_answered = false;
        *path = request->answer;
        return true;
    }
    return changed;
}
