// A game in its window: the menus, the matches that they start, and the way back. The screens are Lua; this holds what
// they cannot, and changes between menu and match only between frames.
#pragma once

#include "client/app/play.h"
#include "client/render/framebuffer.h"

// In place of a player: the one who saved, or the first whose seat is a person's, or else a watcher, as in a replay.
enum { MST_FIRST_HUMAN = -1 };

typedef struct mst_app_def {
    mst_session_def session; // of the first match. The game, threads and log are those of every match.
    mst_shell_def shell;     // gets the game's name as its title, and the match's log
    int player;
    bool skips_menu;             // as it does for a game that has none, or with a map, a save or a replay
    const char *first_screen;    // opens over the menu, whether or not the game has one; may be NULL
    struct mst_app_lobby *lobby; // a network match to go on with; may be NULL
    mst_recording *recording;    // if set, the sound goes there and not to a sound card
} mst_app_def;

typedef struct mst_app_match {
    mst_session_def def; // its texts and set-up are copied; the app fills in the game, threads and log
    int player;
    bool is_shared; // other people are in it, so a menu does not pause it and its speed is fixed

    // In place of `def`: a prepared session, and perhaps its runner. They are borrowed until `end`.
    mst_session *session;
    mst_runner *runner;

    // Either may be NULL. `begin` comes once the session is prepared, before the app makes any runner. `end` always
    // comes, once the match is no longer shown or could not be, and before the app destroys a session of its own.
    void *context;
    bool (*begin)(void *context, mst_session *session, mst_error *error);
    void (*end)(void *context);
} mst_app_match;

typedef struct mst_app mst_app;

// What a feature adds to the app, such as the Lua tables of its screens. app.c lists them.
typedef struct mst_app_part {
    void *(*open)(mst_app *app);
    void (*frame)(void *self); // before the scripts run, in menus and matches alike; may be NULL
    void (*close)(void *self); // after any match has ended
} mst_app_part;

// A match, with copies of all that it points to.
typedef struct mst_app_plan {
    mst_app_match match;
    mst_setup setup;
    mst_map_import_def import;
    mst_path map, save, replay, record, autosave;
} mst_app_plan;

typedef enum mst_app_change { MST_APP_STAYS, MST_APP_LEAVES, MST_APP_STARTS, MST_APP_LOADS } mst_app_change;

struct mst_app {
    mst_app_def def;
    mst_game *game;
    mst_messages *messages;
    mst_shell *shell;
    mst_interface *interface;
    mst_sound_api *sound;
    mst_framebuffer menu_picture;
    MST_ARRAY(void *) parts;

    // NULL in the menus.
    mst_app_plan *plan;
    mst_session *session;
    mst_play *play;

    mst_app_change change;
    mst_app_plan *next_plan;
    char parting_words[sizeof(mst_error)];
};

mst_app *mst_app_create(const mst_app_def *def, mst_error *error);
void mst_app_destroy(mst_app *app);

// Until the window is closed or the frames are done.
bool mst_app_run(mst_app *app, mst_error *error);

// For a caller with a loop of its own.
mst_screen mst_app_screen(mst_app *app);

// Ends any match, shows the loading screen, and starts this one. If that fails, the menu says why.
void mst_app_start(mst_app *app, const mst_app_match *match);

// Ends any match and opens the menu, which shows `reason` unless that is NULL.
void mst_app_leave(mst_app *app, const char *reason);

// What is logged here shows on screen.
mst_log mst_app_log(const mst_app *app);
