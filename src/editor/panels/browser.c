#include "editor/panels/browser.h"

#include "core/base/hash.h"
#include "core/base/os.h"
#include "core/base/text.h"
#include "core/base/user_folders.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

typedef struct listing {
    mst_browser *browser;
    bool accepts; // the name, as a double click does
    int entered;  // a folder to go into, or -1
} listing;

void mst_browser_free(mst_browser *browser) {
    for (int i = 0; i < browser->entries.count; i++) {
        mst_free(browser->entries.items[i].name);
    }
    mst_array_free(&browser->entries);
}

static bool has_wanted_extension(const mst_browse_def *def, const char *name) {
    for (int i = 0; def->extensions && def->extensions[i]; i++) {
        if (mst_path_has_extension(name, def->extensions[i])) {
            return true;
        }
    }
    return !def->extensions;
}

static bool is_marked(const mst_browse_def *def, const char *folder) {
    mst_path found;
    return def->marker && mst_path_find(folder, def->marker, &found);
}

static int compare_entries(const void *first, const void *second) {
    const mst_browser_entry *a = first, *b = second;
    const unsigned char *left = (const unsigned char *)a->name, *right = (const unsigned char *)b->name;
    while (*left && tolower(*left) == tolower(*right)) {
        left++;
        right++;
    }
    return a->is_folder != b->is_folder ? b->is_folder - a->is_folder : tolower(*left) - tolower(*right);
}

// A folder that does not exist yet shows as empty, since saving may make it.
static void go_to(mst_browser *browser, const char *folder) {
    mst_path real;
    browser->folder = mst_os_real_path(folder, real.text, sizeof real.text) ? real : mst_path_format("%s", folder);
    browser->complaint.message[0] = '\0';
    browser->is_replacing = false;
    mst_browser_free(browser);
    mst_names names = {0};
    if (mst_os_file_status(browser->folder.text).kind != MST_FILE_MISSING) {
        mst_folder_list(browser->folder.text, &names, &browser->complaint);
    }
    for (int i = 0; i < names.count; i++) {
        mst_path path = mst_path_join(browser->folder.text, names.items[i]);
        mst_file_status status = mst_os_file_status(path.text);
        bool is_folder = status.kind == MST_FILE_FOLDER;
        bool is_wanted = status.kind == MST_FILE_REGULAR && browser->def.goal != MST_BROWSE_FOLDER &&
                         has_wanted_extension(&browser->def, path.text);
        if (names.items[i][0] != '.' && (is_folder || is_wanted)) {
            bool marked = is_folder && is_marked(&browser->def, path.text);
            mst_array_push(&browser->entries,
                           (mst_browser_entry){mst_duplicate_text(names.items[i]), is_folder && !marked, marked,
                                               is_folder ? 0 : status.size});
        }
    }
    if (browser->entries.count > 0) {
        qsort(browser->entries.items, (size_t)browser->entries.count, sizeof(mst_browser_entry), compare_entries);
    }
    mst_names_free(&names);
}

void mst_browser_open(mst_browser *browser, const mst_browse_def *def, const char *game_folder) {
    browser->def = *def;
    browser->is_open = true;
    browser->frames_shown = 0;
    browser->wants_focus = false;
    browser->game_folder = mst_path_format("%s", game_folder);
    snprintf(browser->name, sizeof browser->name, "%s", def->name ? def->name : "");
    go_to(browser, def->folder ? def->folder : browser->last_folder.text[0] ? browser->last_folder.text : game_folder);
}

static mst_path typed_path(const mst_browser *browser) {
    const char *name = browser->name;
    if (name[0] == '~' && (name[1] == '/' || !name[1])) {
        return mst_path_format("%s%s", mst_user_home().text, name + 1);
    }
    if (!name[0] || mst_path_is_absolute(name)) {
        return mst_path_format("%s", name[0] ? name : browser->folder.text);
    }
    return mst_path_join(browser->folder.text, name);
}

// Goes into the folder that is named, or complains, or else gives the choice.
static bool accept(mst_browser *browser, bool by_button, mst_path *path) {
    const mst_browse_def *def = &browser->def;
    *path = typed_path(browser);
    mst_file_kind kind = mst_os_file_status(path->text).kind;
    if (kind == MST_FILE_FOLDER) {
        if (def->goal == MST_BROWSE_SAVE && is_marked(def, path->text)) {
            return mst_fail(&browser->complaint, "%s exists already. Choose another name.", mst_path_name(path->text));
        }
        if ((def->goal == MST_BROWSE_FOLDER && by_button) || is_marked(def, path->text)) {
            return true;
        }
        go_to(browser, path->text);
        browser->name[0] = '\0';
        return false;
    }
    if (def->goal != MST_BROWSE_SAVE) {
        return (kind == MST_FILE_REGULAR && def->goal == MST_BROWSE_OPEN) ||
               mst_fail(&browser->complaint, "There is no \"%s\" here.", browser->name);
    }
    if (!browser->name[0]) {
        return mst_fail(&browser->complaint, "Type a name.");
    }
    if (def->extensions && def->extensions[0] && !has_wanted_extension(def, path->text)) {
        *path = mst_path_format("%s%s", path->text, def->extensions[0]);
    }
    if (mst_os_file_status(path->text).kind != MST_FILE_MISSING && !browser->is_replacing) {
        browser->is_replacing = true;
        return mst_fail(&browser->complaint, "%s exists already.", mst_path_name(path->text));
    }
    return true;
}

static void draw_icon(const mst_browser_entry *entry) {
    const mst_ui_colour folder = 0xd9b25fffu;
    float line = mst_ui_line_height();
    mst_ui_rect row = mst_ui_item_rect();
    mst_ui_rect box = {floorf(row.x + 0.25f * line), floorf(row.y + 0.3f * line), floorf(0.9f * line),
                       floorf(0.8f * line)};
    if (entry->is_folder || entry->is_marked) {
        mst_ui_colour colour = entry->is_folder ? folder : MST_UI_SELECTED;
        mst_ui_draw_box((mst_ui_rect){box.x, box.y, 0.45f * box.width, box.height}, colour, 1.0f, 0.0f);
        mst_ui_draw_box((mst_ui_rect){box.x, box.y + 0.2f * box.height, box.width, 0.8f * box.height}, colour, 1.0f,
                        0.0f);
    } else {
        mst_ui_draw_box((mst_ui_rect){box.x + 0.1f * line, box.y, 0.7f * box.width, box.height}, MST_UI_FAINT, 0.0f,
                        1.0f);
    }
}

static void list_entry(void *context, int index) {
    listing *self = context;
    mst_browser *browser = self->browser;
    const mst_browser_entry *entry = &browser->entries.items[index];
    double kilobytes = ceil((double)entry->size / 1000.0);
    mst_path size =
        kilobytes < 1000.0 ? mst_path_format("%.0f kB", kilobytes) : mst_path_format("%.1f MB", kilobytes / 1000.0);
    bool clicked = mst_ui_tree_row(&(mst_ui_node){.id = index,
                                                  .text = entry->name,
                                                  .icon = "",
                                                  .detail = entry->size > 0 ? size.text : NULL,
                                                  .depth = -1,
                                                  .selected = strcmp(entry->name, browser->name) == 0});
    draw_icon(entry);
    bool opens = mst_ui_item_double_clicked();
    // A name that is being saved outlasts a walk through folders.
    if (entry->is_folder && browser->def.goal == MST_BROWSE_SAVE) {
        self->entered = opens ? index : self->entered;
    } else if (opens || clicked) {
        snprintf(browser->name, sizeof browser->name, "%s", entry->name);
        browser->is_replacing = false;
        self->accepts = opens;
    }
}

static void list_places(mst_browser *browser) {
    if (mst_ui_icon_button("Up", "↑", false)) {
        go_to(browser, mst_path_folder(browser->folder.text).text);
    }
    mst_ui_same_line();
    if (mst_ui_button("Game")) {
        go_to(browser, browser->game_folder.text);
    }
    mst_ui_same_line();
    if (mst_ui_button("Home")) {
        go_to(browser, mst_user_home().text);
    }
    mst_ui_same_line();
    mst_path typed = browser->folder;
    if (mst_ui_text_field("Folder", typed.text, sizeof typed.text, NULL, MST_UI_WHEN_DONE)) {
        go_to(browser, typed.text);
    }
}

static bool list_contents(mst_browser *browser, float height) {
    listing self = {browser, .entered = -1};
    mst_ui_push_scope((int)(mst_hash_bytes(browser->folder.text, strlen(browser->folder.text), 0) >> 33), NULL);
    mst_ui_begin_region("Files", 0.0f, height, true);
    mst_ui_long_list(browser->entries.count, -1, list_entry, &self);
    if (browser->entries.count == 0) {
        mst_ui_note(MST_UI_FAINT, "Nothing to choose here.");
    }
    mst_ui_end_region();
    mst_ui_pop_scope();
    if (self.entered >= 0) {
        go_to(browser, mst_path_join(browser->folder.text, browser->entries.items[self.entered].name).text);
    }
    return self.accepts;
}

// True once there is a choice.
static bool list_dialog(mst_browser *browser, float height, mst_path *path) {
    static const char *const verbs[] = {
        [MST_BROWSE_OPEN] = "Open", [MST_BROWSE_SAVE] = "Save", [MST_BROWSE_FOLDER] = "Choose"};
    list_places(browser);
    bool accepts = list_contents(browser, height);
    if (browser->frames_shown++ == 0 || browser->wants_focus) {
        mst_ui_focus_next();
    }
    mst_path before = mst_path_format("%s", browser->name);
    mst_ui_next_width(-12.9f);
    browser->wants_focus =
        mst_ui_text_field("Name", browser->name, sizeof browser->name, "A name, or a whole path", MST_UI_ON_ENTER);
    bool escapes = mst_ui_item_finished() && mst_ui_key_struck(MST_KEY_ESCAPE);
    browser->is_replacing &= strcmp(before.text, browser->name) == 0;
    mst_ui_same_line();
    mst_ui_next_width(6.0f);
    bool by_button = mst_ui_toggle(browser->is_replacing ? "Replace" : verbs[browser->def.goal], true);
    mst_ui_same_line();
    mst_ui_next_width(6.0f);
    browser->is_open = !mst_ui_button("Cancel") && !escapes;
    if (browser->complaint.message[0]) {
        mst_ui_note(MST_UI_WARNING, browser->complaint.message);
    } else {
        const char *const *kinds = browser->def.extensions;
        mst_ui_note(MST_UI_FAINT, kinds && kinds[0] ? mst_text_list_choices(kinds).text : "");
    }
    return (accepts || by_button || browser->wants_focus) && accept(browser, by_button, path);
}

void mst_browser_draw(mst_browser *browser, mst_editor *editor) {
    if (!browser->is_open) {
        return;
    }
    if (browser->frames_shown == 0) {
        mst_ui_open_popup(browser->def.title);
    }
    mst_path path;
    bool is_chosen = false;
    browser->is_open = mst_ui_begin_dialog(browser->def.title, 44.0f);
    if (browser->is_open) {
        float height = mst_minf(0.5f * (float)editor->frame.viewport.height / mst_ui_line_height(), 22.0f);
        is_chosen = list_dialog(browser, height, &path);
        browser->is_open &= !is_chosen;
        if (!browser->is_open) {
            mst_ui_close_popup();
        }
        mst_ui_end_popup();
    }
    mst_browse_def def = browser->def; // what it calls may open the browser again
    if (is_chosen) {
        browser->last_folder = def.folder ? browser->last_folder : mst_path_folder(path.text);
        def.chosen(editor, def.context, path.text);
    } else if (!browser->is_open && def.cancelled) {
        def.cancelled(editor);
    }
}
