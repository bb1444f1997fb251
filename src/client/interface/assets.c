// The pictures and fonts that scripts name.
#include "client/interface/internal.h"

#include <string.h>

enum { MOST_ASSETS = 4096, MOST_PIXELS = 200000000 };

static mst_asset *find_asset(const mst_interface *self, const char *name, bool is_font) {
    for (int i = 0; i < self->assets.count; i++) {
        if (self->assets.items[i].is_font == is_font && strcmp(self->assets.items[i].name, name) == 0) {
            return &self->assets.items[i];
        }
    }
    return NULL;
}

static void remove_asset(mst_interface *self, mst_asset *asset) {
    if (asset->own_picture) {
        mst_picture_free(asset->own_picture);
    }
    mst_free(asset->own_picture);
    mst_free(asset->name);
    mst_array_remove_swap(&self->assets, asset - self->assets.items);
}

void mst_interface_set_picture(mst_interface *interface, const char *name, const mst_picture *picture) {
    mst_asset *old = find_asset(interface, name, false);
    if (old) {
        remove_asset(interface, old);
    }
    if (picture) {
        mst_array_push(&interface->assets, (mst_asset){.name = mst_duplicate_text(name), .picture = picture});
    }
}

void mst_assets_forget_files(mst_interface *interface) {
    for (int i = interface->assets.count - 1; i >= 0; i--) {
        if (interface->assets.items[i].name[0] != '@' || interface->assets.items[i].is_font) {
            remove_asset(interface, &interface->assets.items[i]);
        }
    }
}

static bool find_file(const mst_interface *self, const char *name, mst_path *path, mst_error *error) {
    const mst_path folders[] = {self->game_folder, self->game_folder, mst_path_of_data("data")};
    for (int i = 0; i < MST_COUNT_OF(folders); i++) {
        mst_path relative = i == 1 ? mst_path_format("%s", name) : mst_path_join("interface", name);
        if (folders[i].text[0] && mst_path_find(folders[i].text, relative.text, path)) {
            return mst_path_find_inside(folders[i].text, relative.text, path, error);
        }
    }
    return mst_fail(error, "there is no file \"%s\" in the game's folder, or in its interface folder", name);
}

static bool has_room_for_a_picture(const mst_interface *self, mst_error *error) {
    int64_t pixels = 0;
    for (int i = 0; i < self->assets.count; i++) {
        const mst_picture *picture = self->assets.items[i].own_picture;
        pixels += picture ? (int64_t)picture->width * picture->height : 0;
    }
    return pixels < MOST_PIXELS || mst_fail(error, "the interface's images already have over %d pixels", MOST_PIXELS);
}

static const mst_asset *load_asset(lua_State *lua, const char *name, bool is_font) {
    mst_interface *self = mst_interface_of(lua);
    if (self->assets.count >= MOST_ASSETS) {
        mst_lua_raise(lua, "scripts may use at most %d images and fonts", MOST_ASSETS);
    }
    mst_asset asset = {.name = mst_duplicate_text(name), .is_font = is_font};
    mst_path path;
    mst_error error;
    mst_picture picture;
    if (find_file(self, name, &path, &error)) {
        mst_interface_watch(self, path.text);
        if (is_font) {
            asset.font = mst_canvas_load_font(self->canvas, path.text, &error);
        } else if (has_room_for_a_picture(self, &error) &&
                   mst_picture_load(self->def.gfx, path.text, &picture, &error)) {
            asset.own_picture = mst_duplicate(&picture, 1, sizeof picture);
            asset.picture = asset.own_picture;
        }
    }
    mst_array_push(&self->assets, asset);
    if (!asset.font && !asset.picture) {
        luaL_where(lua, 1);
        mst_interface_report(self, lua_pushfstring(lua, "%s%s", lua_tostring(lua, -1), error.message));
        lua_pop(lua, 2);
    }
    return &self->assets.items[self->assets.count - 1];
}

// One that the engine gives may not be ready yet, which is no fault.
const mst_picture *mst_asset_picture(lua_State *lua, const char *name) {
    const mst_asset *asset = find_asset(mst_interface_of(lua), name, false);
    asset = asset || name[0] == '@' ? asset : load_asset(lua, name, false);
    return asset && asset->picture && asset->picture->texture ? asset->picture : NULL;
}

mst_font *mst_asset_font(lua_State *lua, const char *name) {
    const mst_interface *self = mst_interface_of(lua);
    mst_font *font = mst_canvas_font(self->canvas, name);
    if (font) {
        return font;
    }
    const mst_asset *asset = find_asset(self, name, true);
    return (asset ? asset : load_asset(lua, name, true))->font;
}
