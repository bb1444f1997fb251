// From records to Lua values.
#include "core/lua/records.h"

static const char *const vec2_parts[] = {"x", "z", NULL};
static const char *const vec3_parts[] = {"x", "y", "z", NULL};

const char *const *mst_lua_part_names(const mst_field *vector) {
    return vector->type == MST_FIELD_VEC2 ? vec2_parts : vec3_parts;
}

static void push_vector(lua_State *lua, const char *const *names, const float *parts) {
    lua_createtable(lua, 0, MST_COUNT_OF(vec3_parts));
    for (int i = 0; names[i]; i++) {
        mst_lua_push_number(lua, parts[i]);
        lua_setfield(lua, -2, names[i]);
    }
}

void mst_lua_push_vec2(lua_State *lua, mst_vec2 vector) {
    push_vector(lua, vec2_parts, (const float[]){vector.x, vector.z});
}

static void push_flags(lua_State *lua, const mst_field *field, uint32_t flags) {
    if (!field->choices) {
        lua_pushinteger(lua, flags);
        return;
    }
    lua_newtable(lua);
    for (int i = 0; field->choices[i]; i++) {
        if (flags & (1u << i)) {
            lua_pushboolean(lua, true);
            lua_setfield(lua, -2, field->choices[i]);
        }
    }
}

static void push_list(lua_State *lua, const mst_field *field, const mst_list *list) {
    mst_schema contents = mst_list_item_contents(field);
    const mst_field *sole = mst_schema_sole_field(&contents);
    mst_lua_charge(lua, (int64_t)list->count * field->item->field_count);
    luaL_checkstack(lua, LUA_MINSTACK, NULL);
    lua_newtable(lua);
    for (int i = 0; i < list->count; i++) {
        const void *item = mst_list_at(field->item, list, i);
        if (field->keyed) {
            lua_pushstring(lua, mst_symbol_text(*(mst_symbol *)mst_field_in(field->item->fields, item)));
        } else {
            lua_pushinteger(lua, i + 1);
        }
        if (sole) {
            mst_lua_push_field(lua, sole, mst_field_in(sole, item));
        } else {
            mst_lua_push_record(lua, &contents, item);
        }
        lua_rawset(lua, -3);
    }
}

void mst_lua_push_field(lua_State *lua, const mst_field *field, const void *value) {
    switch (field->type) {
    case MST_FIELD_BOOL:
        lua_pushboolean(lua, *(const bool *)value);
        break;
    case MST_FIELD_INT:
        lua_pushinteger(lua, *(const int *)value);
        break;
    case MST_FIELD_FLOAT:
        mst_lua_push_number(lua, *(const float *)value);
        break;
    case MST_FIELD_VEC2:
    case MST_FIELD_VEC3:
        push_vector(lua, mst_lua_part_names(field), value);
        break;
    case MST_FIELD_CHOICE:
        lua_pushstring(lua, field->choices[*(const int *)value]);
        break;
    case MST_FIELD_FLAGS:
        push_flags(lua, field, *(const uint32_t *)value);
        break;
    case MST_FIELD_ENTITY:
        mst_lua_push_entity(lua, *(const mst_entity *)value);
        break;
    case MST_FIELD_SYMBOL:
        lua_pushstring(lua, *(const mst_symbol *)value);
        break;
    case MST_FIELD_LIST:
        push_list(lua, field, value);
        break;
    }
}

void mst_lua_push_record(lua_State *lua, const mst_schema *schema, const void *record) {
    lua_createtable(lua, 0, schema->field_count);
    for (int i = 0; i < schema->field_count; i++) {
        const mst_field *field = &schema->fields[i];
        if (!field->state) {
            mst_lua_push_field(lua, field, mst_field_in(field, record));
            lua_setfield(lua, -2, field->name);
        }
    }
}

const mst_field *mst_lua_check_field(lua_State *lua, const mst_schema *schema, const char *name) {
    const mst_field *field = mst_schema_find(schema, name);
    if (field && !field->state) {
        return field;
    }
    mst_suggestion suggestion = {.typed = name};
    for (int i = 0; i < schema->field_count; i++) {
        if (!schema->fields[i].state) {
            mst_suggestion_offer(&suggestion, schema->fields[i].name);
        }
    }
    mst_lua_raise(lua, "%s has no field \"%s\"%s", schema->name, name, mst_suggestion_hint(&suggestion).text);
}
