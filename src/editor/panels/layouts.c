// The standard layout, the one that is restored at start-up, and those that the user saves by name.
#include "editor/panels/window.h"

#include "core/base/os.h"

#include <string.h>

static const char *const json_files[] = {".json", NULL};
static const float scales[] = {0.85f, 1.0f, 1.25f, 1.5f, 2.0f};
static const float least_scale = 0.5f, greatest_scale = 4.0f;

static void make_standard(mst_editor_window *window) {
    mst_dock *dock = &window->standard;
    *dock = (mst_dock){.names = window->names, .panel_count = window->panel_count, .window_count = 1};
    int homes[MST_HOME_COUNT];
    for (int home = 0; home < MST_HOME_COUNT; home++) {
        homes[home] = MST_DOCK_NONE;
    }
    for (int panel = 0; panel < window->panel_count; panel++) {
        int *home = &homes[window->panels[panel]->home];
        if (*home == MST_DOCK_NONE) {
            *home = mst_dock_add_node(dock);
        }
        mst_dock_node *group = &dock->nodes[*home];
        group->tabs[group->tab_count++] = (uint8_t)panel;
        dock->is_open[panel] = !window->panels[panel]->starts_closed;
    }
    int left = mst_dock_join(dock, homes[MST_HOME_LEFT], homes[MST_HOME_LOWER_LEFT], true, 0.52f);
    int right = mst_dock_join(dock, homes[MST_HOME_RIGHT], homes[MST_HOME_LOWER_RIGHT], true, 0.68f);
    int middle = mst_dock_join(dock, homes[MST_HOME_CENTRE], homes[MST_HOME_BOTTOM], true, 0.66f);
    dock->windows[0].root = mst_dock_join(dock, mst_dock_join(dock, left, middle, false, 0.23f), right, false, 0.76f);
}

static void set_scale(mst_editor *editor, float scale) {
    editor->shell->settings.interface_scale *= scale / editor->window->scale;
    editor->window->scale = scale;
}

static bool load(mst_editor *editor, const char *path, bool with_scale, mst_error *error) {
    mst_editor_window *window = editor->window;
    mst_json root = mst_json_root(mst_json_load(path, error), path);
    float scale = window->scale;
    bool loaded = root.value && mst_json_get_float(&root, "scale", least_scale, greatest_scale, &scale, error) &&
                  mst_dock_from_json(&window->dock, &root, &window->standard, error);
    if (loaded && with_scale) {
        set_scale(editor, scale);
    }
    json_decref(root.value);
    return loaded;
}

static bool store(const mst_editor_window *window, const char *path, mst_error *error) {
    json_t *json = mst_dock_to_json(&window->dock);
    json_object_set_new(json, "scale", mst_json_from_float(window->scale));
    bool stored = mst_folder_create(mst_path_folder(path).text, error) && mst_json_save(path, json, error);
    json_decref(json);
    return stored;
}

static mst_path current_path(const mst_editor_window *window) {
    return mst_path_join(window->layout_folder.text, "layout.json");
}

// Under a name that no earlier one has.
static void set_aside(mst_editor *editor, const char *path, const mst_error *cause) {
    mst_path kept = mst_path_format("%s.broken", path);
    for (int number = 2; mst_os_file_status(kept.text).kind != MST_FILE_MISSING; number++) {
        kept = mst_path_format("%s.broken%d", path, number);
    }
    if (!mst_os_rename(path, kept.text)) {
        kept = mst_path_format("%s", path);
        editor->window->layout_folder.text[0] = '\0';
    }
    mst_log_warning(editor->log, "%s. The standard layout is used, and that file is kept as %s", cause->message,
                    mst_path_name(kept.text));
}

void mst_editor_start_layout(mst_editor *editor) {
    mst_editor_window *window = editor->window;
    make_standard(window);
    window->dock = window->standard;
    window->scale = 1.0f;
    mst_path config;
    mst_error error;
    if (mst_user_folder_path(MST_USER_CONFIG, &config, &error)) {
        window->layout_folder = mst_path_join(config.text, "editor");
        mst_path path = current_path(window);
        if (mst_os_file_status(path.text).kind != MST_FILE_MISSING && !load(editor, path.text, true, &error)) {
            set_aside(editor, path.text, &error);
        }
    }
}

void mst_editor_keep_layout(mst_editor *editor) {
    mst_editor_window *window = editor->window;
    mst_error error;
    if (window->view.is_changed && window->layout_folder.text[0] && !store(window, current_path(window).text, &error)) {
        mst_log_warning(editor->log, "The layout will not be remembered: %s", error.message);
        window->layout_folder.text[0] = '\0';
    }
    window->view.is_changed = false;
}

static void load_from(mst_editor *editor, void *context, const char *path) {
    (void)context;
    mst_error error;
    editor->window->view.is_changed |= mst_editor_check(editor, load(editor, path, false, &error), &error);
    editor->window->view.is_maximised = false;
}

static void store_in(mst_editor *editor, void *context, const char *path) {
    (void)context;
    mst_error error;
    if (mst_editor_check(editor, store(editor->window, path, &error), &error)) {
        mst_log_note(editor->log, "Saved the layout as %s", path);
    }
}

static void list_saved(mst_editor *editor, const char *folder) {
    mst_names names = {0};
    mst_error none;
    mst_folder_list(folder, &names, &none);
    for (int i = 0; i < names.count; i++) {
        if (mst_path_has_extension(names.items[i], json_files[0])) {
            mst_path path = mst_path_join(folder, names.items[i]);
            *strrchr(names.items[i], '.') = '\0';
            if (mst_ui_menu_item(names.items[i], NULL, false, true)) {
                load_from(editor, NULL, path.text);
            }
        }
    }
    mst_names_free(&names);
}

void mst_editor_list_layout_menu(mst_editor *editor) {
    mst_editor_window *window = editor->window;
    mst_path folder = mst_path_join(window->layout_folder.text[0] ? window->layout_folder.text : ".", "layouts");
    if (mst_ui_menu_item("Reset layout", NULL, false, true)) {
        window->dock = window->standard;
        window->view.is_changed = true;
        window->view.is_maximised = false;
    }
    list_saved(editor, folder.text);
    mst_ui_separator();
    if (mst_ui_menu_item("Save layout as…", NULL, false, true)) {
        mst_editor_browse(editor, &(mst_browse_def){"Save the layout as", MST_BROWSE_SAVE, json_files,
                                                    .folder = folder.text, .name = "my layout", .chosen = store_in});
    }
    if (mst_ui_menu_item("Load layout…", NULL, false, true)) {
        mst_editor_browse(editor, &(mst_browse_def){"Load a layout", MST_BROWSE_OPEN, json_files, .folder = folder.text,
                                                    .chosen = load_from});
    }
    mst_ui_separator();
    if (mst_ui_begin_menu("Interface size")) {
        for (int i = 0; i < MST_COUNT_OF(scales); i++) {
            if (mst_ui_menu_item(mst_path_format("%.0f%%", 100.0f * scales[i]).text, NULL, scales[i] == window->scale,
                                 true)) {
                set_scale(editor, scales[i]);
                window->view.is_changed = true;
            }
        }
        mst_ui_end_menu();
    }
}
