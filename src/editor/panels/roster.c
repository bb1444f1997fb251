#include "editor/panels/roster.h"

#include "core/base/text.h"
#include "editor/tools/references.h"
#include "editor/tools/workspace.h"

#include <string.h>

static int first_file(const mst_roster *roster) {
    return roster->section ? MST_DOCUMENT_CATALOG : MST_DOCUMENT_TYPES;
}

static int end_of_files(const mst_roster *roster, const mst_editor *editor) {
    return roster->section ? MST_DOCUMENT_CATALOG + 1 : mst_document_file_count(editor->document);
}

static json_t *entries_in(const mst_roster *roster, const mst_editor *editor, int file) {
    return mst_document_get(editor->document, file, MST_KEYS(roster->section));
}

static bool may_be_name(const mst_roster *roster, const char *name) {
    return name[0] && !mst_json_is_comment_key(name) && (roster->section || strcmp(name, "format") != 0);
}

static bool is_taken(const mst_roster *roster, const mst_editor *editor, const char *name) {
    for (int file = first_file(roster); file < end_of_files(roster, editor); file++) {
        const char *key;
        json_t *value;
        json_object_foreach(entries_in(roster, editor, file), key, value) {
            if (mst_text_equal_any_case(key, name)) {
                return true;
            }
        }
    }
    return false;
}

void mst_roster_free(mst_roster *roster) {
    mst_names_free(&roster->items);
}

bool mst_roster_entry(mst_roster *roster, mst_editor *editor, mst_entry *entry) {
    for (int file = first_file(roster); roster->chosen[0] && file < end_of_files(roster, editor); file++) {
        *entry = (mst_entry){editor, file, roster->section, roster->chosen, roster->shorthand};
        if (mst_entry_value(entry)) {
            return true;
        }
    }
    return false;
}

void mst_roster_choose(mst_roster *roster, const char *name) {
    snprintf(roster->chosen, sizeof roster->chosen, "%s", name);
}

void mst_roster_update(mst_roster *roster, mst_editor *editor) {
    mst_roster_free(roster);
    for (int file = first_file(roster); file < end_of_files(roster, editor); file++) {
        const char *key;
        json_t *value;
        json_object_foreach(entries_in(roster, editor, file), key, value) {
            if (may_be_name(roster, key) && mst_text_contains_any_case(key, roster->search)) {
                mst_array_push(&roster->items, mst_duplicate_text(key));
            }
        }
    }
    mst_entry entry;
    if (!mst_roster_entry(roster, editor, &entry)) {
        mst_roster_choose(roster, roster->items.count > 0 ? roster->items.items[0] : "");
    }
}

void mst_roster_add(mst_roster *roster, mst_editor *editor, const char *name, json_t *value) {
    mst_entry entry;
    int file = mst_roster_entry(roster, editor, &entry) ? entry.file : first_file(roster);
    name += strspn(name, "$_ ");
    bool is_usable = may_be_name(roster, name) && strlen(name) < MST_ENTRY_NAME_CAPACITY - 16;
    mst_path stem = mst_path_format("%s", is_usable ? name : roster->kind), free_name = stem;
    for (int number = 2; is_taken(roster, editor, free_name.text); number++) {
        free_name = mst_path_format("%s_%d", stem.text, number);
    }
    entry = (mst_entry){editor, file, roster->section, .name = free_name.text};
    mst_entry_replace(&entry, value, mst_path_format("Add %s", free_name.text).text);
    mst_roster_choose(roster, free_name.text);
    roster->search[0] = '\0';
    roster->reveals_chosen = true;
    mst_workspace_update(editor->workspace);
    mst_roster_update(roster, editor);
}

static void remove_chosen(mst_roster *roster, const mst_entry *entry) {
    int uses = mst_references_rename(entry->editor->workspace->mirror, roster->kind, entry->name, NULL);
    if (uses > 0) {
        mst_log_warning(entry->editor->log,
                        "The %s \"%s\" is removed, but is still named in %d place%s. Ctrl+Z brings it back.",
                        roster->kind, entry->name, uses, uses == 1 ? "" : "s");
    }
    mst_entry_replace(entry, NULL, mst_path_format("Remove %s", entry->name).text);
    for (int i = 0; i < roster->items.count && roster->items.count > 1; i++) {
        if (strcmp(roster->items.items[i], roster->chosen) == 0) {
            mst_roster_choose(roster, roster->items.items[i + 1 < roster->items.count ? i + 1 : i - 1]);
            break;
        }
    }
    mst_roster_update(roster, entry->editor);
}

void mst_roster_draw_tools(mst_roster *roster, mst_editor *editor) {
    mst_entry entry;
    bool has_entry = mst_roster_entry(roster, editor, &entry);
    mst_ui_begin_disabled(!has_entry);
    mst_ui_same_line();
    if (mst_ui_icon_button("Duplicate", "❐", false) && has_entry) {
        mst_roster_add(roster, editor, entry.name, json_incref(mst_entry_value(&entry)));
    }
    mst_ui_same_line();
    if (mst_ui_icon_button("Remove", "✕", false) && has_entry) {
        remove_chosen(roster, &entry);
    }
    mst_ui_end_disabled();
    mst_ui_same_line_if_room(4.0f);
    mst_ui_text_field("Search", roster->search, sizeof roster->search, "Search", MST_UI_AS_TYPED);
}

typedef struct listing {
    mst_roster *roster;
    bool is_double_clicked;
} listing;

static void list_item(void *context, int index) {
    listing *self = context;
    const char *name = self->roster->items.items[index];
    if (mst_ui_row(index, name, strcmp(name, self->roster->chosen) == 0)) {
        mst_roster_choose(self->roster, name);
    }
    self->is_double_clicked |= mst_ui_item_double_clicked();
    mst_ui_drag_source(self->roster->kind, name, strlen(name) + 1, name);
}

bool mst_roster_draw_list(mst_roster *roster, const char *when_empty) {
    int reveal = -1;
    for (int i = 0; roster->reveals_chosen && i < roster->items.count; i++) {
        reveal = strcmp(roster->items.items[i], roster->chosen) == 0 ? i : reveal;
    }
    roster->reveals_chosen = false;
    listing self = {.roster = roster};
    mst_ui_begin_region("List", 0.0f, 0.0f, true);
    mst_ui_long_list(roster->items.count, reveal, list_item, &self);
    if (roster->items.count == 0) {
        mst_ui_note(MST_UI_FAINT, roster->search[0] ? "Nothing has that in its name." : when_empty);
    }
    mst_ui_end_region();
    return self.is_double_clicked;
}

void mst_roster_draw_name(mst_roster *roster, mst_editor *editor) {
    char typed[MST_ENTRY_NAME_CAPACITY];
    memcpy(typed, roster->chosen, sizeof typed);
    mst_entry entry;
    const char *label = mst_ui_property(
        "Name", "This map, the types, the catalog and presets follow a new name. Scripts and other maps do not.");
    if (!mst_ui_text_field(label, typed, sizeof typed, NULL, MST_UI_WHEN_DONE) ||
        !mst_roster_entry(roster, editor, &entry)) {
        return;
    }
    const char *name = mst_text_trim(typed);
    if (!may_be_name(roster, name)) {
        mst_log_warning(editor->log, "\"%s\" cannot be a name: one is not empty, \"format\", or led by $ or _", name);
    } else if (!mst_text_equal_any_case(name, roster->chosen) && is_taken(roster, editor, name)) {
        mst_log_warning(editor->log, "There is a %s called \"%s\" already", roster->kind, name);
    } else if (mst_document_rename(editor->document, entry.file,
                                   roster->section ? MST_KEYS(roster->section, entry.name) : MST_KEYS(entry.name),
                                   name)) {
        mst_references_rename(editor->workspace->mirror, roster->kind, roster->chosen, name);
        mst_document_name_step(editor->document, mst_path_format("Rename %s", roster->chosen).text);
        mst_roster_choose(roster, name);
        mst_workspace_update(editor->workspace);
    }
}
