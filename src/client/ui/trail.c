// Remembers where each widget was drawn, so that a test or an input file can point at it by name.
#include "client/ui/state.h"

#include "core/base/maths.h"

#include <string.h>

void mst_trail_push(const char *step) {
    mst_ui_trail *trail = &mst_bridge_ui()->trail;
    if (trail->step_count < MST_UI_MAX_STEPS) {
        trail->starts[trail->step_count] = trail->path.size;
        mst_write_raw(&trail->path, step ? step : "", (step ? strlen(step) : 0) + 1);
    }
    trail->step_count++;
}

void mst_trail_pop(void) {
    mst_ui_trail *trail = &mst_bridge_ui()->trail;
    if (--trail->step_count < MST_UI_MAX_STEPS) {
        trail->path.size = trail->starts[trail->step_count];
    }
}

void mst_trail_mark(const char *name, mst_ui_rect rect, int popups) {
    mst_ui_trail *trail = &mst_bridge_ui()->trail;
    mst_ui_marks *now = &trail->now;
    mst_array_push(&now->marks,
                   (mst_ui_mark){now->texts.size, mst_min(trail->step_count, MST_UI_MAX_STEPS), popups, rect});
    if (trail->path.size > 0) {
        mst_write_raw(&now->texts, trail->path.data, trail->path.size);
    }
    mst_write_raw(&now->texts, name, strlen(name) + 1);
}

void mst_ui_trail_turn(mst_ui_trail *trail) {
    mst_ui_marks spare = trail->last;
    trail->last = trail->now;
    trail->now = spare;
    trail->now.marks.count = 0;
    trail->now.texts.size = 0;
}

void mst_ui_trail_free(mst_ui_trail *trail) {
    mst_array_free(&trail->now.marks);
    mst_array_free(&trail->last.marks);
    mst_bytes_free(&trail->now.texts);
    mst_bytes_free(&trail->last.texts);
    mst_bytes_free(&trail->path);
}

// Whether `path` is some of the `count` steps, in order, and then the name that follows them.
static bool matches(const char *step, int count, const char *path) {
    if (count == 0) {
        return strcmp(step, path) == 0;
    }
    size_t length = strlen(step);
    const char *next = step + length + 1;
    bool starts_with_step = length > 0 && strncmp(path, step, length) == 0 && path[length] == '/';
    return (starts_with_step && matches(next, count - 1, path + length + 1)) || matches(next, count - 1, path);
}

// Of several that match, one in the uppermost pop-up wins, and then the one with the shortest path.
bool mst_ui_find(const char *path, mst_ui_rect *rect) {
    const mst_ui_marks *last = &mst_bridge_ui()->trail.last;
    const mst_ui_mark *best = NULL;
    for (int i = 0; i < last->marks.count; i++) {
        const mst_ui_mark *mark = &last->marks.items[i];
        bool is_better = !best || mark->popups > best->popups ||
                         (mark->popups == best->popups && mark->step_count < best->step_count);
        if (is_better && matches((const char *)last->texts.data + mark->path, mark->step_count, path)) {
            best = mark;
        }
    }
    if (best) {
        *rect = best->rect;
    }
    return best != NULL;
}
