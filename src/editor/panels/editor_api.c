#include "editor/panels/editor_api.h"

#include "client/interface/interface.h"
#include "editor/tools/workspace.h"

#include <string.h>

static mst_editor *editor_of(lua_State *lua) {
    return mst_lua_context(lua);
}

static mst_entity check_entity(lua_State *lua, int index) {
    lua_Integer id = luaL_checkinteger(lua, index);
    if (id < 1 || id > UINT32_MAX || !mst_document_entity(editor_of(lua)->document, (mst_entity)id)) {
        mst_lua_raise(lua, "there is no entity %lld", (long long)id);
    }
    return (mst_entity)id;
}

static int list_entities(lua_State *lua) {
    const mst_document *document = editor_of(lua)->document;
    lua_newtable(lua);
    for (int slot = 0, count = 0; slot < mst_document_slot_count(document); slot++) {
        if (mst_document_slot(document, slot)) {
            lua_pushinteger(lua, mst_document_slot(document, slot));
            lua_rawseti(lua, -2, ++count);
        }
    }
    return 1;
}

static int list_selection(lua_State *lua) {
    const mst_entity_list *selected = &editor_of(lua)->workspace->selection.entities;
    lua_newtable(lua);
    for (int i = 0; i < selected->count; i++) {
        lua_pushinteger(lua, selected->items[i]);
        lua_rawseti(lua, -2, i + 1);
    }
    return 1;
}

static int select_entities(lua_State *lua) {
    mst_workspace *workspace = editor_of(lua)->workspace;
    luaL_checktype(lua, 1, LUA_TTABLE);
    mst_workspace_update(workspace);
    int count = (int)lua_rawlen(lua, 1);
    mst_entity *ids = lua_newuserdatauv(lua, (size_t)count * sizeof *ids, 0);
    for (int i = 0; i < count; i++) {
        lua_rawgeti(lua, 1, i + 1);
        ids[i] = check_entity(lua, -1);
        lua_pop(lua, 1);
    }
    mst_edit_selection_set(&workspace->selection, ids, count);
    return 0;
}

static int get(lua_State *lua) {
    mst_interface_push_json(lua, json_incref(mst_document_entity(editor_of(lua)->document, check_entity(lua, 1))));
    return 1;
}

static int set(lua_State *lua) {
    mst_entity id = check_entity(lua, 1);
    const char *key = luaL_checkstring(lua, 2);
    json_t *checked_key = json_string(key);
    json_decref(checked_key);
    if (!checked_key || strcmp(key, "id") == 0) {
        mst_lua_raise(lua, "an entity's key is UTF-8, and its id cannot change");
    }
    json_t *value = lua_isnoneornil(lua, 3) ? NULL : mst_interface_check_json(lua, 3);
    mst_document_set_in_entity(editor_of(lua)->document, id, MST_KEYS(key), value);
    return 0;
}

static int add(lua_State *lua) {
    luaL_checktype(lua, 1, LUA_TTABLE);
    json_t *entity = mst_interface_check_json(lua, 1);
    if (!json_is_object(entity)) {
        json_decref(entity);
        mst_lua_raise(lua, "give an entity's keys, such as {model = \"cube\", at = {10, 20}}");
    }
    mst_entity id = mst_document_add_entity(editor_of(lua)->document, entity);
    if (!id) {
        mst_lua_raise(lua, "the level is full");
    }
    lua_pushinteger(lua, id);
    return 1;
}

static int remove_entity(lua_State *lua) {
    mst_document_remove_entity(editor_of(lua)->document, check_entity(lua, 1));
    return 0;
}

static void open_table(lua_State *lua, void *argument) {
    static const luaL_Reg functions[] = {
        {"entities", list_entities},
        {"selection", list_selection},
        {"select", select_entities},
        {"get", get},
        {"set", set},
        {"add", add},
        {"remove", remove_entity},
        {NULL, NULL},
    };
    (void)argument;
    lua_newtable(lua);
    luaL_setfuncs(lua, functions, 0);
    lua_setglobal(lua, "editor");
}

mst_lua *mst_editor_sandbox_create(mst_editor *editor) {
    mst_lua *sandbox = mst_lua_create(&(mst_lua_def){
        .folder = mst_document_game(editor->document)->folder.text, .log = editor->log, .context = editor});
    mst_error error;
    mst_editor_check(editor, mst_lua_run(sandbox, open_table, NULL, &error), &error);
    return sandbox;
}
