// The line at the foot of the window: what the mouse would do or the latest message, and whether the map is saved.
#include "editor/panels/window.h"

static const float note_seconds = 4.0f, warning_seconds = 12.0f;

void mst_editor_draw_status(mst_editor *editor, mst_ui_rect rect) {
    mst_editor_window *window = editor->window;
    float line = mst_ui_line_height(), margin = floorf(0.7f * line), y = rect.y + floorf(0.5f * (rect.height - line));
    bool has_changes = mst_document_has_changes(editor->document);
    mst_path name = mst_path_format("%s  ›  %s%s", mst_document_game(editor->document)->name,
                                    mst_editor_map_name(editor), has_changes ? "   ● unsaved" : "");
    float right = mst_maxf(rect.width - mst_ui_text_size(name.text).x - margin, 0.5f * rect.width);
    mst_ui_draw_label((mst_ui_point){right, y}, has_changes ? MST_UI_ACCENT : MST_UI_FAINT, name.text);

    const mst_journal *journal = &window->journal;
    const mst_journal_line *last = journal->lines.count ? &journal->lines.items[journal->lines.count - 1] : NULL;
    bool is_fresh = last && journal->quiet_seconds < (last->level == MST_LOG_NOTE ? note_seconds : warning_seconds);
    rect.width = mst_maxf(right - margin, 1.0f);
    mst_ui_set_place((mst_ui_point){rect.x, rect.y});
    if (mst_ui_area("status", (mst_ui_point){rect.width, rect.height})) {
        mst_editor_show_panel(editor, &mst_console_panel);
    }
    mst_ui_tooltip(is_fresh ? last->text : NULL);
    mst_ui_push_clip(rect);
    mst_ui_draw_label((mst_ui_point){rect.x + margin, y}, is_fresh ? mst_journal_colour(last->level) : MST_UI_FAINT,
                      is_fresh          ? last->text
                      : window->hint[0] ? window->hint
                                        : "F1 lists the shortcuts");
    mst_ui_pop_clip();
}
