// The game's string table, whose keys are the texts that scripts have in them.
#include "client/interface/internal.h"

#include "core/base/inside.h"

enum { STRINGS_FORMAT = 1 };

json_t *mst_strings_load(const char *game_folder, mst_problems *problems) {
    static const char *const known[] = {"format", "strings", NULL};
    mst_path path;
    if (!game_folder[0] || !mst_path_find(game_folder, "interface/strings.json", &path)) {
        return NULL;
    }
    mst_error error;
    mst_json root = mst_json_root(mst_json_load_inside(game_folder, path.text, &error), path.text);
    mst_json strings = mst_json_member(&root, "strings");
    bool is_sound = root.value && mst_json_check_format(&root, STRINGS_FORMAT, &error) &&
                    mst_json_require(&root, "strings", &error) && mst_json_expect_object(&strings, &error);
    json_t *result = NULL;
    if (mst_problems_check(problems, is_sound, &error)) {
        mst_json_warn_unknown(&root, known, problems->log);
        result = json_incref(strings.value);
    }
    const char *key;
    json_t *value;
    json_object_foreach(result, key, value) {
        const char *text;
        mst_problems_check(problems, mst_json_is_comment_key(key) || mst_json_get_text(&strings, key, &text, &error),
                           &error);
    }
    json_decref(root.value);
    return result;
}

int mst_strings_translate(lua_State *lua) {
    int count = lua_gettop(lua) - 1;
    const char *text = luaL_checkstring(lua, 1);
    const char *own = json_string_value(json_object_get(mst_interface_of(lua)->strings, text));
    luaL_Buffer result;
    luaL_buffinit(lua, &result);
    for (const char *at = own ? own : text; *at; at++) {
        bool is_place = at[0] == '{' && at[1] >= '1' && at[1] <= '9' && at[2] == '}' && at[1] - '0' <= count;
        if (is_place) {
            mst_lua_push_text(lua, 1 + at[1] - '0');
            luaL_addvalue(&result);
            at += 2;
        } else {
            luaL_addchar(&result, *at);
        }
    }
    mst_lua_charge(lua, (int64_t)luaL_bufflen(&result));
    luaL_pushresult(&result);
    return 1;
}
