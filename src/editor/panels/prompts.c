// Questions and errors, shown one at a time.
#include "editor/panels/window.h"

#include <stdarg.h>
#include <string.h>

enum { MOST_WAITING = 8 };

void mst_editor_ask(mst_editor *editor, const char *title, const mst_answer answers[MST_PROMPT_MAX_ANSWERS],
                    const char *format, ...) {
    mst_prompt prompt = {.title = title};
    memcpy(prompt.answers, answers, sizeof prompt.answers);
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(prompt.text, sizeof prompt.text, format, arguments);
    va_end(arguments);
    mst_array_push(&editor->window->prompts, prompt);
}

bool mst_editor_check(mst_editor *editor, bool succeeded, const mst_error *error) {
    if (!succeeded) {
        mst_log_write(editor->log, MST_LOG_ERROR, "%s", error->message);
    }
    if (!succeeded && editor->window->prompts.count < MOST_WAITING) {
        mst_editor_ask(editor, "That did not work", (const mst_answer[MST_PROMPT_MAX_ANSWERS]){{.name = "OK"}}, "%s",
                       error->message);
    }
    return succeeded;
}

// The index of the one that was given, or -1.
static int list_answers(const mst_answer *answers, int count, bool takes_enter) {
    float line = mst_ui_line_height(), widths[MST_PROMPT_MAX_ANSWERS], all = 0.0f;
    for (int i = 0; i < count; i++) {
        widths[i] = mst_maxf(mst_ui_text_size(answers[i].name).x / line + 1.5f, 6.0f);
        all += widths[i] + (i > 0 ? 0.45f : 0.0f);
    }
    mst_ui_point at = mst_ui_place();
    mst_ui_set_place((mst_ui_point){at.x + mst_maxf(mst_ui_room().x - all * line, 0.0f), at.y + 0.7f * line});
    int given = takes_enter && (mst_ui_key_struck(MST_KEY_ENTER) || mst_ui_key_struck(MST_KEY_KEYPAD_ENTER)) ? 0 : -1;
    for (int i = 0; i < count; i++) {
        if (i > 0) {
            mst_ui_same_line();
        }
        mst_ui_next_width(widths[i]);
        given = mst_ui_toggle(answers[i].name, i == 0) ? i : given;
    }
    return given;
}

void mst_editor_draw_prompt(mst_editor *editor) {
    mst_editor_window *window = editor->window;
    if (window->prompts.count == 0) {
        return;
    }
    const mst_prompt *prompt = &window->prompts.items[0];
    bool was_shown = window->is_prompting;
    if (!was_shown) {
        mst_ui_open_popup(prompt->title);
        window->is_prompting = true;
    }
    int count = 1;
    while (count < MST_PROMPT_MAX_ANSWERS && prompt->answers[count].name) {
        count++;
    }
    int given = count - 1;
    if (mst_ui_begin_dialog(prompt->title, 34.0f)) {
        mst_ui_note(MST_UI_TEXT, prompt->text);
        given = list_answers(prompt->answers, count, was_shown);
        if (given >= 0) {
            mst_ui_close_popup();
        }
        mst_ui_end_popup();
    }
    if (given >= 0) {
        mst_answer answer = prompt->answers[given];
        window->is_prompting = false;
        memmove(window->prompts.items, window->prompts.items + 1, (size_t)--window->prompts.count * sizeof *prompt);
        if (answer.run) {
            answer.run(editor);
        }
    }
}
