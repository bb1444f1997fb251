// What the files of the interface share.
#pragma once

#include "client/interface/interface.h"
#include "client/interface/pointer.h"

typedef struct mst_screen_entry {
    char name[64];
    int reference;     // to its table, or before it opens to its arguments
    json_t *arguments; // if C opened it
    bool is_root;      // C opened it, so it opens again after a reload
    bool is_opaque, is_passive;
    bool is_stopped; // it could not open, or ran past a limit
    bool has_failed; // in the last frame
    mst_point least_size;
} mst_screen_entry;

typedef MST_ARRAY(mst_screen_entry) mst_screen_entries;

typedef struct mst_added_table {
    const char *name;
    const luaL_Reg *functions;
    void *context;
    int number; // by which its functions find it
} mst_added_table;

// A picture or a font that a script has named. One that could not be had has neither.
typedef struct mst_asset {
    char *name;
    const mst_picture *picture;
    mst_picture *own_picture;
    mst_font *font;
    bool is_font;
} mst_asset;

typedef struct mst_watched_file {
    char *path;
    int64_t modified;
} mst_watched_file;

typedef struct mst_profile {
    mst_path path;         // empty if it is not to be written
    json_t *document;      // with any keys that a later version added
    json_t *values;        // within it
    float unsaved_seconds; // since the first change that is not written; zero if there is none
} mst_profile;

struct mst_interface {
    mst_interface_def def;
    mst_path game_folder;
    mst_log log;
    mst_canvas *canvas;
    mst_lua *sandbox;
    mst_keys keys;
    json_t *strings;
    mst_profile profile;
    mst_pointer pointer;
    MST_ARRAY(mst_added_table) tables;
    int tables_ever;
    MST_ARRAY(mst_asset) assets;
    MST_ARRAY(mst_watched_file) watched;
    float unwatched_seconds;
    MST_ARRAY(uint64_t) reported; // hashes of the errors that have been logged

    mst_screen_entries screens;
    mst_screen_entries opening;
    int kept_screens; // how many stay when the frame ends
    int running;      // the index of the screen that is running, and between screens that of the top one
    int pops;         // by the running screen

    int width, height;
    float scale, elapsed;
    double seconds;
    int64_t frame;
};

// Logs an error, unless it has been logged already.
void mst_interface_report(mst_interface *interface, const char *message);

// The interface restarts when the file is changed, made or removed.
void mst_interface_watch(mst_interface *interface, const char *path);

extern const luaL_Reg mst_draw_functions[], mst_input_functions[], mst_keys_functions[], mst_screens_functions[],
    mst_profile_functions[];

// Scripts

// Where a script is, and what errors call it. "default.theme" is the engine's, even if the game has a "theme".
bool mst_script_find(const mst_interface *interface, const char *name, mst_path *path, mst_path *title);
int mst_script_require(lua_State *lua);
void mst_script_push_compiled(lua_State *lua, const char *path, const char *title);
int mst_script_evaluate(lua_State *lua);

// Screens

void mst_screens_apply_changes(mst_interface *interface);
void mst_screens_run(mst_interface *interface, float scale);
void mst_screens_close_all(mst_interface *interface);

// Pictures and fonts. One that cannot be had is reported once, with the script's line, and gives NULL.

const mst_picture *mst_asset_picture(lua_State *lua, const char *name);
mst_font *mst_asset_font(lua_State *lua, const char *name);
void mst_assets_forget_files(mst_interface *interface);

// Strings and the profile

json_t *mst_strings_load(const char *game_folder, mst_problems *problems);
int mst_strings_translate(lua_State *lua);
mst_profile mst_profile_open(const char *path, mst_log log);
void mst_profile_save(mst_profile *profile, mst_log log);

// Four numbers, from that argument on.
mst_area mst_interface_check_area(lua_State *lua, int first);

// Pushes a value that releases what is put at the result when it is collected, so that an error leaks nothing.
json_t **mst_interface_hold_json(lua_State *lua);
