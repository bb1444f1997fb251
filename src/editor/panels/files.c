// The File menu, and the questions that keep work from being lost.
#include "editor/panels/window.h"

#include "core/base/os.h"
#include "core/base/user_folders.h"
#include "editor/panels/path_field.h"

#include <string.h>

#define ANSWERS(...) ((const mst_answer[MST_PROMPT_MAX_ANSWERS]){__VA_ARGS__})

static const char *const no_files[] = {NULL};

static const char *game_folder(const mst_editor *editor) {
    return mst_document_game(editor->document)->real_folder.text;
}

const char *mst_editor_map_name(const mst_editor *editor) {
    const char *name = mst_path_name(mst_document_map_folder(editor->document));
    return name[0] ? name : "Untitled";
}

// Opening

static mst_document_def document_def(const mst_editor *editor, const char *game) {
    const char *recovery = editor->window->recovery_folder.text;
    return (mst_document_def){.game = game, .recovery_folder = recovery[0] ? recovery : NULL, .log = editor->log};
}

static void recover(mst_editor *editor) {
    mst_editor_leave(editor, MST_EXIT_RECOVER, "");
}

static void offer_recovery(mst_editor *editor);

static void discard_recovery(mst_editor *editor) {
    mst_path discarded = editor->window->recovery.folder;
    mst_recovery_discard(&editor->window->recovery);
    if (mst_os_file_status(discarded.text).kind == MST_FILE_MISSING) {
        offer_recovery(editor);
    }
}

static void offer_recovery(mst_editor *editor) {
    mst_recovery *recovery = &editor->window->recovery;
    if (mst_document_find_recovery(editor->document, recovery)) {
        mst_editor_ask(editor, "Recover unsaved work?",
                       ANSWERS({"Recover", recover}, {"Discard", discard_recovery}, {"Not now", NULL}),
                       "The editor did not close properly last time. It kept the unsaved changes to %s.",
                       recovery->map.text[0] ? mst_path_name(recovery->map.text) : "a new map");
    }
}

bool mst_editor_open_first(mst_editor *editor, mst_error *error) {
    mst_editor_window *window = editor->window;
    mst_path data;
    mst_error no_folder;
    if (mst_user_folder_path(MST_USER_DATA, &data, &no_folder)) {
        window->recovery_folder = mst_path_join(data.text, "recovery");
    } else {
        mst_log_warning(editor->log, "There will be no autosaves: %s", no_folder.message);
    }
    mst_document_def def = document_def(editor, window->def.game);
    def.map = window->def.map;
    def.import = window->def.import;
    mst_document *document = mst_document_open(&def, error);
    if (document) {
        mst_editor_adopt(editor, document);
        offer_recovery(editor);
    }
    return document != NULL;
}

void mst_editor_follow_exit(mst_editor *editor) {
    mst_editor_window *window = editor->window;
    if (window->has_moved) {
        window->has_moved = false;
        mst_editor_adopt(editor, editor->document);
    }
    if (!window->exit.is_cleared) {
        return;
    }
    mst_exit way = window->exit;
    window->exit = (mst_exit){0};
    if (way.kind == MST_EXIT_QUIT) {
        editor->shell->is_closing = true;
        return;
    }
    mst_path own_game =
        mst_path_join(game_folder(editor), mst_path_name(mst_document_game(editor->document)->file.text));
    mst_document_def def = document_def(editor, way.kind == MST_EXIT_OPEN_GAME ? way.path.text : own_game.text);
    def.map = way.kind == MST_EXIT_OPEN_MAP ? way.path.text : NULL;
    def.is_new = way.kind == MST_EXIT_NEW_MAP;
    mst_error error;
    mst_document *document = way.kind == MST_EXIT_RECOVER ? mst_document_recover(&def, &window->recovery, &error)
                                                          : mst_document_open(&def, &error);
    if (!mst_editor_check(editor, document != NULL, &error)) {
        return;
    }
    mst_editor_adopt(editor, document);
    if (way.kind == MST_EXIT_OPEN_GAME) {
        offer_recovery(editor);
    }
    for (int i = 0; def.is_new && i < window->panel_count; i++) {
        if (strcmp(window->names[i], "Terrain") == 0) {
            mst_editor_show_panel(editor, window->panels[i]);
        }
    }
}

// Saving. Each way out of a question either goes on to the next step, or calls `stay`.

static void stay(mst_editor *editor) {
    editor->window->exit = (mst_exit){0};
    editor->window->save_folder.text[0] = '\0';
}

static void go(mst_editor *editor) {
    editor->window->save_folder.text[0] = '\0';
    editor->window->exit.is_cleared = editor->window->exit.kind != MST_EXIT_NONE;
}

static void save(mst_editor *editor);
static void save_as(mst_editor *editor);
static void save_game_copy(mst_editor *editor);

static void write_files(mst_editor *editor) {
    const char *folder = editor->window->save_folder.text;
    mst_error error;
    if (mst_document_save(editor->document, folder[0] ? folder : NULL, &error)) {
        mst_log_note(editor->log, "Saved %s", mst_document_map_folder(editor->document));
        go(editor);
        return;
    }
    mst_log_write(editor->log, MST_LOG_ERROR, "%s", error.message);
    mst_editor_ask(editor, "Nothing was saved",
                   ANSWERS({"Copy the game…", save_game_copy}, {"Try again", write_files}, {"Cancel", stay}),
                   "%s\n\nThe old files are as they were, and your changes are still here. If the game is installed "
                   "where you cannot write, copy it to a folder of your own, and the changes are saved there.",
                   error.message);
}

static void save_into(mst_editor *editor, void *context, const char *folder) {
    (void)context;
    editor->window->save_folder = mst_path_format("%s", folder);
    mst_paths paths = {0};
    mst_document_list_endangered(editor->document, folder[0] ? folder : NULL, &paths);
    mst_path list = {{0}};
    for (int i = 0; i < paths.count; i++) {
        list = mst_path_format("%s\n    %s", list.text, mst_path_name(paths.items[i].text));
    }
    if (paths.count > 0) {
        mst_editor_ask(editor, "Rewrite these files?", ANSWERS({"Save", write_files}, {"Cancel", stay}),
                       "These files have comments, or changes made by another program, which saving will drop:\n%s\n\n"
                       "A copy of each is kept beside it, with .bak added to its name.",
                       list.text);
    } else {
        write_files(editor);
    }
    mst_array_free(&paths);
}

static void save(mst_editor *editor) {
    if (mst_document_map_folder(editor->document)[0]) {
        save_into(editor, NULL, "");
    } else {
        save_as(editor);
    }
}

static void save_as(mst_editor *editor) {
    mst_path maps = mst_path_join(game_folder(editor), "maps");
    mst_editor_browse(editor, &(mst_browse_def){.title = "Save the map as",
                                                .goal = MST_BROWSE_SAVE,
                                                .extensions = no_files,
                                                .marker = "level.json",
                                                .folder = maps.text,
                                                .name = "new map",
                                                .chosen = save_into,
                                                .cancelled = stay});
}

static void copy_game_into(mst_editor *editor, void *context, const char *folder) {
    (void)context;
    mst_error error;
    if (mst_editor_check(editor, mst_document_move_game(editor->document, folder, &error), &error)) {
        editor->window->has_moved = true;
        mst_log_note(editor->log, "You are now editing the copy in %s", folder);
        (editor->window->save_folder.text[0] ? save_as : save)(editor);
    } else {
        stay(editor);
    }
}

static void save_game_copy(mst_editor *editor) {
    mst_path home = mst_user_home();
    mst_editor_browse(editor, &(mst_browse_def){.title = "Copy the game to",
                                                .goal = MST_BROWSE_SAVE,
                                                .extensions = no_files,
                                                .marker = "game.json",
                                                .folder = home.text,
                                                .name = mst_path_name(game_folder(editor)),
                                                .chosen = copy_game_into,
                                                .cancelled = stay});
}

void mst_editor_leave(mst_editor *editor, mst_exit_kind kind, const char *path) {
    editor->window->exit = (mst_exit){kind, mst_path_format("%s", path), false};
    mst_document_commit(editor->document);
    if (mst_document_has_changes(editor->document)) {
        mst_editor_ask(editor, "Save your changes?", ANSWERS({"Save", save}, {"Don't save", go}, {"Cancel", stay}),
                       "There are unsaved changes to the map \"%s\" or to its game.", mst_editor_map_name(editor));
    } else {
        go(editor);
    }
}

// The menu

static void open_map_at(mst_editor *editor, void *context, const char *path) {
    (void)context;
    mst_editor_leave(editor, MST_EXIT_OPEN_MAP, path);
}

static void open_game_at(mst_editor *editor, void *context, const char *path) {
    (void)context;
    mst_editor_leave(editor, MST_EXIT_OPEN_GAME, path);
}

bool mst_editor_take_dropped_folder(mst_editor *editor, const char *path) {
    mst_path folder = mst_path_has_extension(path, ".json") ? mst_path_folder(path) : mst_path_format("%s", path),
             found;
    bool is_folder = strcmp(folder.text, path) == 0;
    if (mst_path_find(folder.text, "level.json", &found) && (is_folder || strcmp(found.text, path) == 0)) {
        mst_editor_leave(editor, MST_EXIT_OPEN_MAP, folder.text);
    } else if (mst_path_find(folder.text, "game.json", &found) && (is_folder || strcmp(found.text, path) == 0)) {
        mst_editor_leave(editor, MST_EXIT_OPEN_GAME, folder.text);
    } else {
        return false;
    }
    return true;
}

void mst_editor_list_maps(mst_editor *editor) {
    mst_names maps = {0};
    mst_game_list_maps(mst_document_game(editor->document), &maps);
    for (int i = 0; i < maps.count; i++) {
        if (mst_ui_menu_item(maps.items[i], NULL, strcmp(maps.items[i], mst_editor_map_name(editor)) == 0, true)) {
            mst_editor_leave(editor, MST_EXIT_OPEN_MAP, maps.items[i]);
        }
    }
    if (maps.count == 0) {
        mst_ui_menu_item("None yet", NULL, false, false);
    }
    mst_names_free(&maps);
}

static void new_map(mst_editor *editor) {
    mst_editor_leave(editor, MST_EXIT_NEW_MAP, "");
}

static void open_map(mst_editor *editor) {
    mst_path maps = mst_path_join(game_folder(editor), "maps");
    mst_editor_browse(editor, &(mst_browse_def){.title = "Open a map or a heightmap",
                                                .extensions = mst_asset_extensions(MST_ASSET_HEIGHTMAP),
                                                .marker = "level.json",
                                                .folder = maps.text,
                                                .chosen = open_map_at});
}

static void open_game(mst_editor *editor) {
    mst_path above = mst_path_folder(game_folder(editor));
    mst_editor_browse(editor, &(mst_browse_def){.title = "Open a game",
                                                .extensions = no_files,
                                                .marker = "game.json",
                                                .folder = above.text,
                                                .chosen = open_game_at});
}

static void quit(mst_editor *editor) {
    mst_editor_leave(editor, MST_EXIT_QUIT, "");
}

const mst_command mst_file_commands[] = {
    {"File", "New map", "Ctrl+N", .run = new_map},
    {"File", "Open map…", "Ctrl+O", .run = open_map},
    {"File", "Open game…", "Ctrl+Shift+O", .run = open_game},
    {"File", "Save", "Ctrl+S", .run = save, .starts_group = true},
    {"File", "Save map as…", "Ctrl+Shift+S", .run = save_as},
    {"File", "Save a copy of the game…", .run = save_game_copy},
    {"File", "Quit", "Ctrl+Q", .run = quit, .starts_group = true},
    {0},
};
