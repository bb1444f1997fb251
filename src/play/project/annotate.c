// What lets a text editor complete and check a game's Lua and JSON.
#include "play/project/project.h"

#include "core/base/os.h"
#include "play/project/json_schema.h"
#include "world/scene/catalog.h"
#include "world/scene/level.h"

#include <string.h>

#define LUA_FOLDER ".muster/lua"
#define SCHEMA_FOLDER ".muster/schemas"

static const char lua_settings[] = "{\n"
                                   "  \"runtime.version\": \"Lua 5.4\",\n"
                                   "  \"runtime.path\": [\"?.lua\", \"?/init.lua\", \"interface/?.lua\"],\n"
                                   "  \"workspace.library\": [\"" LUA_FOLDER "\"]\n"
                                   "}\n";

// Empties it, so that nothing of an older release stays. It is made and found step by step, never through a link out.
static bool renew_folder(const mst_game *game, const char *relative, mst_path *folder, mst_error *error) {
    *folder = mst_path_join(game->folder.text, relative);
    mst_path above = mst_path_folder(relative);
    mst_path found;
    return mst_folder_create(mst_path_folder(folder->text).text, error) &&
           mst_path_find_inside(game->folder.text, above.text, &found, error) &&
           (mst_os_file_status(folder->text).kind == MST_FILE_MISSING || mst_folder_remove(folder->text, error)) &&
           mst_folder_create(folder->text, error);
}

static bool write_lua(const mst_game *game, mst_log log, mst_error *error) {
    mst_path folder;
    if (!renew_folder(game, LUA_FOLDER, &folder, error) ||
        !mst_file_copy(mst_path_of_data("data/lua").text, folder.text, error)) {
        return false;
    }
    mst_path settings = mst_path_join(game->folder.text, ".luarc.json");
    if (mst_os_file_status(settings.text).kind == MST_FILE_MISSING) {
        return mst_file_write(settings.text, lua_settings, strlen(lua_settings), error);
    }
    char *own = mst_file_read_text(settings.text, MST_MEGABYTE, error);
    if (!own || !strstr(own, LUA_FOLDER)) {
        mst_log_note(log, "%s is yours, so it is left alone. Add \"%s\" to its workspace.library.", settings.text,
                     LUA_FOLDER);
    }
    mst_free(own);
    return true;
}

static bool write_schemas(const mst_game *game, mst_log log, mst_error *error) {
    static const char *const kinds[] = {"game", "types", "level", "catalog"};
    json_t *definitions = mst_json_schema_definitions(game, log, error);
    mst_path folder;
    bool written = definitions && renew_folder(game, SCHEMA_FOLDER, &folder, error);
    for (int i = 0; written && i < MST_COUNT_OF(kinds); i++) {
        json_t *schema = mst_json_schema_of_file(definitions, kinds[i]);
        written = mst_json_save(mst_path_format("%s/%s.json", folder.text, kinds[i]).text, schema, error);
        json_decref(schema);
    }
    json_decref(definitions);
    return written;
}

// Of a file that is valid JSON, in which only comments and a byte order mark can come first.
static const char *find_opening_brace(const char *text) {
    while (text && *text && *text != '{') {
        if (strncmp(text, "//", 2) == 0) {
            text = strpbrk(text, "\r\n");
        } else if (strncmp(text, "/*", 2) == 0) {
            text = strstr(text + 2, "*/");
            text = text ? text + 2 : NULL;
        } else {
            text++;
        }
    }
    return text && *text ? text : NULL;
}

// Adds one line, and keeps every other byte: comments, layout, encoding and line endings.
static bool insert_line(const char *path, const char *line, mst_error *error) {
    mst_bytes old;
    if (!mst_file_read(path, MST_JSON_MAX_MEGABYTES * MST_MEGABYTE, &old, error)) {
        return false;
    }
    size_t size = old.size;
    mst_write_u8(&old, 0);
    const char *text = (const char *)old.data;
    const char *brace = strlen(text) == size ? find_opening_brace(text) : NULL;
    mst_output output;
    bool inserted = (brace || mst_fail(error, "%s: is not UTF-8", path)) && mst_output_open(&output, path, error);
    if (inserted) {
        fwrite(text, 1, (size_t)(brace + 1 - text), output.stream);
        fprintf(output.stream, "%s  %s%s", strstr(text, "\r\n") ? "\r\n" : "\n", line, brace + 1);
        inserted = mst_output_commit(&output, error);
    }
    mst_bytes_free(&old);
    return inserted;
}

// A file that cannot take the key does not stop the rest.
static void point_to_schema(const mst_game *game, const char *path, const char *kind, mst_log log) {
    mst_path real;
    mst_path inside = mst_path_join(game->real_folder.text, "");
    if (!mst_os_real_path(path, real.text, sizeof real.text) ||
        strncmp(real.text, inside.text, strlen(inside.text)) != 0) {
        return;
    }
    mst_path schema = mst_path_format("%s/%s.json", SCHEMA_FOLDER, kind);
    const char *slash = strchr(real.text + strlen(inside.text), '/');
    schema = slash ? schema : mst_path_format("./%s", schema.text);
    for (; slash; slash = strchr(slash + 1, '/')) {
        schema = mst_path_format("../%s", schema.text);
    }
    mst_error error;
    json_t *root = mst_json_load(real.text, &error);
    mst_path line = mst_path_format("\"$schema\": \"%s\"%s", schema.text, json_object_size(root) > 0 ? "," : "");
    if (!root || (!json_object_get(root, "$schema") && !insert_line(real.text, line.text, &error))) {
        mst_log_warning(log, "%s; add this to it yourself: %s", error.message, line.text);
    }
    json_decref(root);
}

static void point_to_schemas(const mst_game *game, mst_log log) {
    point_to_schema(game, game->file.text, "game", log);
    mst_path found;
    if (mst_path_find(game->folder.text, MST_CATALOG_FILE, &found)) {
        point_to_schema(game, found.text, "catalog", log);
    }
    mst_paths types = {0};
    mst_game_find_files(game, "types", "types.json", &types, &(mst_problems){.log = log});
    for (int i = 0; i < types.count; i++) {
        point_to_schema(game, types.items[i].text, "types", log);
    }
    mst_array_free(&types);
    mst_names maps;
    mst_game_list_maps(game, &maps);
    for (int i = 0; i < maps.count; i++) {
        mst_path folder;
        mst_error no_level;
        if (mst_game_find_own_map(game, maps.items[i], &folder, &no_level) &&
            mst_path_find(folder.text, MST_LEVEL_FILE, &found)) {
            point_to_schema(game, found.text, "level", log);
        }
    }
    mst_names_free(&maps);
}

bool mst_project_annotate(const char *game, mst_log log, mst_error *error) {
    if (mst_os_file_status(game).kind == MST_FILE_MISSING) { // an installed game is not the user's to change
        return mst_fail(error, "%s: no such folder", game);
    }
    mst_game *opened = mst_game_open(game, log, error);
    bool written = opened && write_schemas(opened, log, error) && write_lua(opened, log, error);
    if (written) {
        point_to_schemas(opened, log);
    }
    mst_game_close(opened);
    return written;
}
