// Records as Lua values, by their field tables. The forms are those of JSON, except that a vector is {x =, z =} or
// {x =, y =, z =}, an entity is an entity, flags are a set such as {air = true}, and no entity or symbol is nil.
// As in JSON, the simulation's own state is left out, so that it is free to change.
#pragma once

#include "core/ecs/record_json.h"
#include "core/ecs/record_shape.h"
#include "core/lua/values.h"

// These push copies.
void mst_lua_push_field(lua_State *lua, const mst_field *field, const void *value);
void mst_lua_push_record(lua_State *lua, const mst_schema *schema, const void *record);
void mst_lua_push_vec2(lua_State *lua, mst_vec2 vector);

// Sets a field from the value at `index`, or raises an error that starts with `owner` and the field's name, and
// changes nothing. A list is replaced whole. No script code runs, so `value` stays where it is.
void mst_lua_to_field(lua_State *lua, int index, const mst_record_reader *reader, const char *owner,
                      const mst_field *field, void *value);

// The same for a record that holds nothing yet. Fields that the value does not name get their defaults.
void mst_lua_to_record(lua_State *lua, int index, const mst_record_reader *reader, const mst_schema *schema,
                       void *record);

// The named field. Raises an error that suggests the nearest if there is none.
const mst_field *mst_lua_check_field(lua_State *lua, const mst_schema *schema, const char *name);

// "x", "y", "z" or "x", "z", and then NULL.
const char *const *mst_lua_part_names(const mst_field *vector);
