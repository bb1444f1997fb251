// The Lua state of interface scripts, and the stack of screens that it draws. docs/interface.md is the manual.
// Use it from the frame thread. A script's error is logged once, and never fails a call.
//
// A frame is: any inputs, mst_interface_run, then mst_interface_draw over whatever picture lies beneath.
#pragma once

#include "client/interface/keys.h"
#include "client/interface/messages.h"
#include "core/lua/values.h"
#include "device/platform/platform.h"

typedef struct mst_interface mst_interface;

// Everything is borrowed, but for the texts, which are copied.
typedef struct mst_interface_def {
    mst_gfx *gfx;
    mst_platform *platform;   // for the clipboard; may be NULL
    const char *game_folder;  // empty if there is none
    const char *profile_path; // NULL keeps no profile
    json_t *key_choices;      // the player's, which keys.bind changes; may be NULL
    mst_messages *messages;
    uint64_t seed;    // of math.random
    bool live_reload; // scripts are read again when their files change
} mst_interface_def;

mst_interface *mst_interface_create(const mst_interface_def *def, mst_error *error);
void mst_interface_destroy(mst_interface *interface);

// Closes every screen and starts a new Lua state, with the same tables and pictures. Not from within a script.
void mst_interface_restart(mst_interface *interface);

// Opens a screen over the others: "hud" is interface/hud.lua or interface/hud/init.lua. Takes over `arguments`,
// which may be NULL.
void mst_interface_push(mst_interface *interface, const char *screen, json_t *arguments);

// The name of the top screen; empty if there is none.
const char *mst_interface_top(const mst_interface *interface);

// Positions are in pixels of the picture.
void mst_interface_input(mst_interface *interface, const mst_input *input);

// Runs the screens. The picture is at least 1280 by 720 units, divided by `zoom`.
void mst_interface_run(mst_interface *interface, int width, int height, float zoom, float elapsed);
void mst_interface_draw(mst_interface *interface, mst_target *target);

// Whether, in the last run, the key of that action was pressed and no script took it.
bool mst_interface_was_pressed(const mst_interface *interface, const char *action);

// Reports the faults in a game's interface folder, without running it.
void mst_interface_check_game(const char *game_folder, mst_problems *problems);

// For modules that add to the API

// Makes the global table `name`, or adds to it, now and after every restart. `functions` ends with a NULL name. Both
// must last. Each gets `context` from mst_interface_context.
void mst_interface_add_table(mst_interface *interface, const char *name, const luaL_Reg *functions, void *context);

// Takes away all that was added with that context. A script that kept such a function gets an error from it.
void mst_interface_remove_tables(mst_interface *interface, const void *context);

// Lets scripts draw a picture by a name that starts with "@", such as "@minimap". It is borrowed, until the name is
// set to NULL, and may change meanwhile.
void mst_interface_set_picture(mst_interface *interface, const char *name, const mst_picture *picture);

// Runs C in the scripts' state, as to call a handler. An error is reported like a script's.
bool mst_interface_call(mst_interface *interface, mst_lua_body *body, void *argument);

mst_canvas *mst_interface_canvas(const mst_interface *interface);
mst_keys *mst_interface_keys(mst_interface *interface);

// Pixels for each unit, on the screen that is running.
float mst_interface_scale(const mst_interface *interface);

// For bindings

mst_interface *mst_interface_of(lua_State *lua);
void *mst_interface_context(lua_State *lua);

// "#rrggbb", "#rrggbbaa" or {red, green, blue, alpha} from 0 to 1. Raises an error for anything else.
mst_rgba mst_interface_check_colour(lua_State *lua, int index);

// Raises an error unless it is a finite number.
float mst_interface_check_number(lua_State *lua, int index);

// The table at `index` may have only these keys, which end with NULL. Nil becomes an empty table.
void mst_interface_check_options(lua_State *lua, int index, const char *const *keys);

// Pushes true, or false and why, and returns how many values that is.
int mst_interface_push_outcome(lua_State *lua, bool succeeded, const mst_error *error);

// The easy way to hand over lists and records. Pushing takes over `value`; NULL and null are nil. Reading raises an
// error for what is not plain data, and an empty table becomes an empty object; release the result.
void mst_interface_push_json(lua_State *lua, json_t *value);
json_t *mst_interface_check_json(lua_State *lua, int index);
