// What the HUD's Lua tables share.
#pragma once

#include "client/hud/hud.h"

extern const luaL_Reg mst_hud_match_functions[];
extern const luaL_Reg mst_hud_entity_functions[];
extern const luaL_Reg mst_hud_selection_functions[];
extern const luaL_Reg mst_hud_camera_functions[];
extern const luaL_Reg mst_hud_world_functions[];
extern const luaL_Reg mst_hud_mark_functions[];

// Raises an error until the stage has a view.
mst_hud *mst_hud_of(lua_State *lua);

// Pushes that field of the table and returns true, unless it is nil.
bool mst_hud_push_option(lua_State *lua, int index, const char *key);
float mst_hud_number_option(lua_State *lua, int index, const char *key, float otherwise);
bool mst_hud_flag_option(lua_State *lua, int index, const char *key);

// NULL for nil. It lasts as long as the table holds it.
const char *mst_hud_text_option(lua_State *lua, int index, const char *key);

mst_entity mst_hud_check_id(lua_State *lua, int index);
int mst_hud_check_player(lua_State *lua, int index);

// One id or a list of them, into hud->scratch.
mst_entity_list *mst_hud_check_ids(lua_State *lua, int index);
void mst_hud_push_ids(lua_State *lua, const mst_entity *ids, int count);

// {x =, z =} lies on the ground or the water; with `y` it is anywhere.
mst_vec3 mst_hud_check_point(lua_State *lua, int index);
void mst_hud_push_point(lua_State *lua, mst_vec3 point);

// Two numbers in the running screen's units, as pixels.
vec2s mst_hud_check_pixel(lua_State *lua, int index);
mst_colour mst_hud_check_colour(lua_State *lua, int index);

// These set a field of the table on top of the stack.
void mst_hud_set_number(lua_State *lua, const char *key, double number);
void mst_hud_set_flag(lua_State *lua, const char *key, bool flag);
void mst_hud_set_text(lua_State *lua, const char *key, const char *text);

// A type's components as JSON. Raises an error if there is no such type.
const json_t *mst_hud_check_type(lua_State *lua, const char *name);

// Of its model above its position. `index` is its place among the stage's entities.
float mst_hud_height_of(const mst_stage *stage, int index);
