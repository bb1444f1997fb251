// The editor's life and its frame.
#include "editor/panels/window.h"

#include "core/base/os.h"
#include "editor/panels/game_panel.h"

#include <stdio.h>

static const mst_panel *const panels[] = {
#define MST_PANEL(name) &mst_##name##_panel,
#include "editor/panels/panel_list.h"
#undef MST_PANEL
};

static const double rest_while_behind = 0.05; // seconds in each frame, to spare the machine

_Static_assert(MST_COUNT_OF(panels) <= MST_DOCK_MAX_PANELS, "the dock has room for every panel");

static int index_of(const mst_panel *panel) {
    int index = 0;
    while (index < MST_COUNT_OF(panels) - 1 && panels[index] != panel) {
        index++;
    }
    return index;
}

void *mst_editor_panel_state(mst_editor *editor, const mst_panel *panel) {
    return editor->window->states[index_of(panel)];
}

bool mst_editor_panel_is_open(const mst_editor *editor, const mst_panel *panel) {
    return editor->window->dock.is_open[index_of(panel)];
}

void mst_editor_show_panel(mst_editor *editor, const mst_panel *panel) {
    mst_dock_view_show(&editor->window->view, index_of(panel));
}

void mst_editor_hint(mst_editor *editor, const char *text) {
    snprintf(editor->window->hint, sizeof editor->window->hint, "%s", text);
}

void mst_editor_browse(mst_editor *editor, const mst_browse_def *def) {
    mst_browser_open(&editor->window->browser, def, mst_document_game(editor->document)->real_folder.text);
}

void mst_editor_adopt(mst_editor *editor, mst_document *document) {
    void **states = editor->window->states;
    for (int i = MST_COUNT_OF(panels) - 1; editor->document && i >= 0; i--) {
        if (panels[i]->stop) {
            panels[i]->stop(editor, states[i]);
        }
        mst_free(states[i]);
        states[i] = NULL;
    }
    if (editor->document && editor->document != document) {
        mst_document_close(editor->document);
    }
    editor->document = document;
    for (int i = 0; document && i < MST_COUNT_OF(panels); i++) {
        states[i] = mst_allocate(1, panels[i]->state_size + 1);
    }
    for (int i = 0; document && i < MST_COUNT_OF(panels); i++) {
        if (panels[i]->start) {
            panels[i]->start(editor, states[i]);
        }
    }
}

static void draw_panel(void *context, int panel) {
    mst_editor *editor = context;
    double began = mst_os_seconds();
    if (editor->workspace) {
        panels[panel]->draw(editor, editor->window->states[panel]);
    }
    editor->window->times.panels[panel] += (float)(mst_os_seconds() - began);
}

mst_editor *mst_editor_create(const mst_editor_def *def, mst_error *error) {
    mst_editor *editor = MST_NEW(mst_editor);
    mst_editor_window *window = editor->window = MST_NEW(mst_editor_window);
    window->def = *def;
    window->panels = panels;
    window->panel_count = MST_COUNT_OF(panels);
    for (int i = 0; i < window->panel_count; i++) {
        window->names[i] = panels[i]->name;
        window->looks[i] = (mst_dock_look){panels[i]->tip, panels[i]->is_bare};
    }
    window->view = (mst_dock_view){&window->dock, &window->standard, window->looks, draw_panel, .context = editor};
    mst_journal_init(&window->journal, def->shell.log);
    editor->log = mst_journal_log(&window->journal);
    editor->threads = def->threads;
    editor->shell = mst_shell_create(&def->shell, error);
    if (editor->shell) {
        mst_platform_confine_cursor(editor->shell->platform, false);
        mst_editor_start_layout(editor);
    }
    if (!editor->shell || !mst_editor_open_first(editor, error)) {
        mst_editor_destroy(editor);
        return NULL;
    }
    return editor;
}

void mst_editor_destroy(mst_editor *editor) {
    if (!editor) {
        return;
    }
    mst_editor_window *window = editor->window;
    mst_editor_keep_layout(editor);
    mst_editor_adopt(editor, NULL);
    mst_framebuffer_free(&window->backdrop);
    mst_shell_destroy(editor->shell);
    mst_browser_free(&window->browser);
    mst_names_free(&window->dropped);
    mst_array_free(&window->prompts);
    mst_journal_free(&window->journal);
    mst_free(window);
    mst_free(editor);
}

static void take_input(void *self, const mst_input *input) {
    mst_editor *editor = self;
    if (input->kind == MST_INPUT_DROP) {
        mst_array_push(&editor->window->dropped, mst_duplicate_text(input->path));
    }
    if (input->kind == MST_INPUT_FOCUS) {
        editor->window->is_behind = !input->down;
    }
    editor->window->is_asked_to_close |= input->kind == MST_INPUT_QUIT;
    for (int i = 0; i < MST_COUNT_OF(panels); i++) {
        if (panels[i]->take_input) {
            panels[i]->take_input(editor, editor->window->states[i], input);
        }
    }
}

static void take_file(mst_editor *editor, const char *path) {
    for (int i = 0; editor->workspace && i < MST_COUNT_OF(panels); i++) {
        if (panels[i]->take_file && panels[i]->take_file(editor, editor->window->states[i], path)) {
            mst_editor_show_panel(editor, panels[i]);
            return;
        }
    }
    if (!mst_editor_take_dropped_folder(editor, path)) {
        mst_log_warning(editor->log, "%s is not a model, a sound, a map or a game", path);
    }
}

static void clear_target(mst_editor *editor, mst_viewport size) {
    mst_editor_window *window = editor->window;
    mst_gfx *gfx = editor->shell->gfx;
    mst_framebuffer_fit(&window->backdrop, gfx, size.width, size.height, 0);
    mst_pass_def pass = {.target = window->backdrop.target, .clear_colour = true};
    for (int channel = 0; channel < 4; channel++) {
        pass.colour[channel] = (float)((MST_UI_BACKDROP >> (24 - 8 * channel)) & 0xffu) / 255.0f;
    }
    mst_gfx_begin_pass(gfx, &pass);
    mst_gfx_end_pass(gfx);
}

static void draw_window(mst_editor *editor) {
    mst_editor_window *window = editor->window;
    mst_ui_begin_backdrop();
    float top = mst_ui_place().y, line = mst_ui_line_height();
    float width = (float)editor->frame.viewport.width, height = (float)editor->frame.viewport.height;
    float status = floorf(1.6f * line), margin = floorf(0.25f * line);
    mst_editor_draw_menus(editor);
    mst_dock_view_draw(&window->view, (mst_ui_rect){margin, top, mst_maxf(width - 2.0f * margin, 1.0f),
                                                    mst_maxf(height - top - status, 1.0f)});
    mst_editor_draw_status(editor, (mst_ui_rect){0.0f, height - status, width, status});
    mst_editor_draw_shortcuts(editor);
    mst_browser_draw(&window->browser, editor);
    if (!window->browser.is_open) {
        mst_editor_draw_prompt(editor);
    }
    mst_ui_end_window();
}

// A drag, a stroke or the typing of a value is one step of the history, and one change of the layout.
static bool is_in_gesture(void) {
    mst_ui_mouse mouse = mst_ui_get_mouse();
    return mouse.held[MST_BUTTON_LEFT] || (mst_ui_is_busy() && !mouse.held[MST_BUTTON_RIGHT]);
}

static bool is_asking(const mst_editor_window *window) {
    return window->prompts.count > 0 || window->browser.is_open;
}

static void start_timing(mst_editor_window *window) {
    double now = mst_os_seconds();
    window->times.whole = window->frame_began > 0.0 ? (float)(now - window->frame_began) : 0.0f;
    window->last_times = window->times;
    window->times = (mst_frame_times){0};
    window->frame_began = now;
}

static mst_target *draw_frame(void *self, const mst_shell_frame *frame) {
    mst_editor *editor = self;
    mst_editor_window *window = editor->window;
    if (window->is_behind && !editor->shell->is_fixed_step && !mst_editor_runner(editor)) {
        mst_os_sleep(rest_while_behind);
    }
    start_timing(window);
    editor->frame = *frame;
    window->seconds += frame->elapsed;
    window->hint[0] = '\0';
    mst_editor_follow_exit(editor);
    mst_document_tend(editor->document, window->seconds);
    mst_journal_update(&window->journal, frame->elapsed);
    if (!is_asking(window)) {
        for (int i = 0; i < window->dropped.count; i++) {
            take_file(editor, window->dropped.items[i]);
        }
        mst_names_free(&window->dropped);
    }
    mst_editor_take_shortcuts(editor);
    for (int i = 0; i < MST_COUNT_OF(panels); i++) {
        if (panels[i]->update) {
            double began = mst_os_seconds();
            panels[i]->update(editor, window->states[i]);
            window->times.panels[i] += (float)(mst_os_seconds() - began);
        }
    }
    if (window->is_asked_to_close) {
        mst_ui_stop_typing();
    }
    draw_window(editor);
    if (window->is_asked_to_close && !is_asking(window)) {
        mst_editor_leave(editor, MST_EXIT_QUIT, "");
    }
    window->is_asked_to_close = false;
    if (!is_in_gesture() || mst_ui_stopped_typing()) {
        mst_document_commit(editor->document);
        mst_editor_keep_layout(editor);
    }
    mst_path title = mst_path_format("%s%s - %s - Muster", mst_document_has_changes(editor->document) ? "*" : "",
                                     mst_editor_map_name(editor), mst_document_game(editor->document)->name);
    mst_platform_set_title(editor->shell->platform, title.text);
    clear_target(editor, frame->viewport);
    window->times.own = (float)(mst_os_seconds() - window->frame_began);
    return window->backdrop.target;
}

mst_screen mst_editor_screen(mst_editor *editor) {
    return (mst_screen){
        .self = editor, .input = take_input, .frame = draw_frame, .closes_itself = true, .hears_all = true};
}
