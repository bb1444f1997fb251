// From Lua values to records. A value is turned into JSON and read as that, so that a script meets the same checks
// as a file.
#include "core/lua/records.h"

#include <string.h>

typedef struct conversion {
    lua_State *lua;
    const char *place;        // "health.most", for errors
    const mst_field *field;   // what is wanted: a field's value,
    const mst_schema *schema; // or a record
    json_t *root;             // a list for the result to join, so that it can be freed after an error
} conversion;

// Where a value goes: under a key of an object, or at the end of a list.
typedef struct slot {
    json_t *parent;
    const char *key;
} slot;

static json_t *put(slot to, json_t *value) {
    if (to.key) {
        json_object_set_new_nocheck(to.parent, to.key, value);
    } else {
        json_array_append_new(to.parent, value);
    }
    return value;
}

static _Noreturn void refuse(const conversion *converting, const char *wanted) {
    lua_State *lua = converting->lua;
    bool is_finite = lua_type(lua, -1) != LUA_TNUMBER || isfinite(lua_tonumber(lua, -1));
    mst_lua_raise(lua, "%s: needs %s, not %s", converting->place, wanted,
                  is_finite ? mst_lua_describe(lua, -1) : mst_lua_push_text(lua, -1));
}

// Each of these converts the value on top of the stack, and may leave more above it.
static void convert_field(const conversion *converting, const mst_field *field, slot to);

static void convert_number(const conversion *converting, slot to) {
    lua_State *lua = converting->lua;
    if (lua_type(lua, -1) != LUA_TNUMBER || !isfinite(lua_tonumber(lua, -1))) {
        refuse(converting, "a number");
    }
    put(to, json_real(lua_tonumber(lua, -1)));
}

static const char *check_name(const conversion *converting) {
    if (lua_type(converting->lua, -1) != LUA_TSTRING) {
        refuse(converting, "a string");
    }
    return lua_tostring(converting->lua, -1);
}

// Pushes the table's contents and then its keys, and returns the place of the contents.
static int open_table(const conversion *converting, const char *wanted) {
    lua_State *lua = converting->lua;
    if (!lua_istable(lua, -1)) {
        refuse(converting, wanted);
    }
    mst_lua_push_contents(lua, -1);
    mst_lua_push_keys(lua, -1);
    return lua_gettop(lua) - 1;
}

// Pushes the key and the value of an opened table's entry. False past the last.
static bool push_entry(lua_State *lua, int table, int position) {
    lua_settop(lua, table + 1);
    lua_rawgeti(lua, table + 1, position);
    lua_pushvalue(lua, -1);
    return lua_rawget(lua, table) != LUA_TNIL;
}

static const char *entry_name(const conversion *converting) {
    lua_pushvalue(converting->lua, -2);
    const char *name = check_name(converting);
    lua_pop(converting->lua, 1);
    return name;
}

static void convert_vector(const conversion *converting, const mst_field *field, slot to) {
    lua_State *lua = converting->lua;
    if (!lua_istable(lua, -1)) {
        convert_number(converting, to);
        return;
    }
    mst_lua_push_contents(lua, -1);
    json_t *parts = put(to, json_array());
    for (int i = 0; mst_lua_part_names(field)[i]; i++) {
        lua_pushstring(lua, mst_lua_part_names(field)[i]);
        if (lua_rawget(lua, -2) == LUA_TNIL) {
            mst_lua_raise(lua, "%s: has no %s", converting->place, mst_lua_part_names(field)[i]);
        }
        convert_number(converting, (slot){parts, NULL});
        lua_pop(lua, 1);
    }
}

// Takes a list of names as well as a set.
static void convert_flags(const conversion *converting, slot to) {
    lua_State *lua = converting->lua;
    int table = open_table(converting, "a table of names");
    json_t *names = put(to, json_array());
    for (int position = 1; push_entry(lua, table, position); position++) {
        if (lua_toboolean(lua, -1)) {
            const char *name = lua_isboolean(lua, -1) ? entry_name(converting) : check_name(converting);
            json_array_append_new(names, json_string_nocheck(name));
        }
    }
}

// The field that the value stands for, if it is not a table of the record's fields.
static const mst_field *find_bare_field(lua_State *lua, const mst_schema *schema) {
    const mst_field *sole = mst_schema_sole_field(schema);
    if (!lua_istable(lua, -1)) {
        return schema->shorthand ? mst_schema_find(schema, schema->shorthand) : sole;
    }
    if (!sole || !(mst_field_float_count(sole) > 1 || sole->type == MST_FIELD_FLAGS || sole->type == MST_FIELD_LIST)) {
        return NULL;
    }
    mst_lua_push_contents(lua, -1);
    lua_pushstring(lua, sole->name);
    bool is_named = lua_rawget(lua, -2) != LUA_TNIL;
    lua_pop(lua, 2);
    return is_named ? NULL : sole;
}

static void convert_record(const conversion *converting, const mst_schema *schema, slot to) {
    lua_State *lua = converting->lua;
    const mst_field *bare = find_bare_field(lua, schema);
    if (bare) {
        convert_field(converting, bare, to);
        return;
    }
    int table = open_table(converting, "a table of fields");
    json_t *object = put(to, json_object());
    for (int position = 1; push_entry(lua, table, position); position++) {
        const mst_field *field = mst_lua_check_field(lua, schema, entry_name(converting));
        mst_hint place;
        snprintf(place.text, sizeof place.text, "%s.%s", converting->place, field->name);
        convert_field(&(conversion){.lua = lua, .place = place.text}, field, (slot){object, field->name});
    }
}

static void convert_list(const conversion *converting, const mst_field *field, slot to) {
    lua_State *lua = converting->lua;
    mst_schema contents = mst_list_item_contents(field);
    int table = open_table(converting, "a table");
    json_t *list = put(to, field->keyed ? json_object() : json_array());
    for (int position = 1; push_entry(lua, table, position); position++) {
        if (!field->keyed && (!lua_isinteger(lua, -2) || lua_tointeger(lua, -2) != position)) {
            mst_lua_raise(lua, "%s: needs a list with no gaps or names", converting->place);
        }
        convert_record(converting, &contents, (slot){list, field->keyed ? entry_name(converting) : NULL});
    }
}

static void convert_field(const conversion *converting, const mst_field *field, slot to) {
    lua_State *lua = converting->lua;
    switch (field->type) {
    case MST_FIELD_BOOL:
        if (!lua_isboolean(lua, -1)) {
            refuse(converting, "true or false");
        }
        put(to, json_boolean(lua_toboolean(lua, -1)));
        break;
    case MST_FIELD_INT:
    case MST_FIELD_FLOAT:
        convert_number(converting, to);
        break;
    case MST_FIELD_VEC2:
    case MST_FIELD_VEC3:
        convert_vector(converting, field, to);
        break;
    case MST_FIELD_ENTITY:
        if (!lua_isnil(lua, -1) && !lua_islightuserdata(lua, -1)) {
            refuse(converting, "an entity");
        }
        put(to, json_integer(mst_lua_to_entity(lua, -1)));
        break;
    case MST_FIELD_CHOICE:
    case MST_FIELD_SYMBOL:
        put(to, json_string_nocheck(lua_isnil(lua, -1) ? "" : check_name(converting)));
        break;
    case MST_FIELD_FLAGS:
        convert_flags(converting, to);
        break;
    case MST_FIELD_LIST:
        convert_list(converting, field, to);
        break;
    }
}

static int convert_protected(lua_State *lua) {
    const conversion *converting = lua_touserdata(lua, 1);
    if (converting->field) {
        convert_field(converting, converting->field, (slot){converting->root, NULL});
    } else {
        convert_record(converting, converting->schema, (slot){converting->root, NULL});
    }
    return 0;
}

// Free the root afterwards.
static mst_json convert(conversion *converting, int index) {
    enum { INSTRUCTIONS_PER_CONVERSION = 20 };
    lua_State *lua = converting->lua;
    index = lua_absindex(lua, index);
    mst_lua_charge(lua, INSTRUCTIONS_PER_CONVERSION);
    lua_pushcfunction(lua, convert_protected);
    lua_pushlightuserdata(lua, converting);
    lua_pushvalue(lua, index);
    converting->root = json_array();
    if (lua_pcall(lua, 2, 0, 0) != LUA_OK) {
        json_decref(converting->root);
        lua_error(lua);
    }
    mst_json json = mst_json_root(json_array_get(converting->root, 0), "");
    snprintf(json.place, sizeof json.place, "%s", converting->place);
    return json;
}

static _Noreturn void raise_unread(lua_State *lua, const mst_error *error) {
    mst_lua_raise(lua, "%s", error->message + strspn(error->message, ": ")); // which follows the empty file name
}

void mst_lua_to_field(lua_State *lua, int index, const mst_record_reader *reader, const char *owner,
                      const mst_field *field, void *value) {
    mst_hint place;
    snprintf(place.text, sizeof place.text, "%s.%s", owner, field->name);
    conversion converting = {lua, place.text, .field = field};
    mst_json json = convert(&converting, index);

    // A spare value, so that a failure half-way through a list changes nothing.
    union {
        mst_list list;
        mst_vec3 vector;
    } spare = {0};
    mst_error error;
    bool read = mst_field_from_json(reader, field, &spare, &json, &error);
    json_decref(converting.root);
    if (field->type == MST_FIELD_LIST) {
        mst_list_free(field->item, read ? value : &spare.list);
    }
    if (!read) {
        raise_unread(lua, &error);
    }
    memcpy(value, &spare, (size_t)mst_field_size(field));
}

void mst_lua_to_record(lua_State *lua, int index, const mst_record_reader *reader, const mst_schema *schema,
                       void *record) {
    conversion converting = {lua, schema->name, .schema = schema};
    mst_json json = convert(&converting, index);
    mst_error error;
    mst_record_init(schema, record);
    bool read = mst_record_from_json(reader, schema, record, &json, &error);
    json_decref(converting.root);
    if (!read) {
        mst_record_free(schema, record);
        raise_unread(lua, &error);
    }
}
