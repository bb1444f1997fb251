#include "client/ui/dock_view.h"

#include "client/ui/ui.h"
#include "core/base/maths.h"
#include "core/base/memory.h"

#include <math.h>

// In lines of text.
static const float gap = 0.3f, least_pane = 4.0f, tab_margin = 0.65f, cross_width = 0.9f;
static const mst_ui_point least_window = {9.0f, 6.0f};

// What the mouse asked for. It is done after drawing, since it changes the tree.
typedef enum deed { NOTHING, SHOW, CLOSE, FLOAT, DOCK, MAXIMISE } deed;

typedef struct drawing {
    mst_dock_view *view;
    mst_dock *dock;
    mst_ui_mouse mouse;
    float line;
    int window;
    deed deed;
    int panel;
} drawing;

float mst_dock_strip_height(void) {
    return floorf(1.75f * mst_ui_line_height());
}

static void ask(drawing *self, deed wanted, int panel) {
    self->deed = wanted;
    self->panel = panel;
}

static bool place_area(const char *name, mst_ui_rect rect) {
    mst_ui_set_place((mst_ui_point){rect.x, rect.y});
    return mst_ui_area(name, (mst_ui_point){rect.width, rect.height});
}

static void list_tab_menu(drawing *self, int panel) {
    if (!mst_ui_begin_context_menu("tab menu")) {
        return;
    }
    bool floats = self->window > 0;
    if (mst_ui_menu_item(floats ? "Dock" : "Float", NULL, false, true)) {
        ask(self, floats ? DOCK : FLOAT, panel);
    }
    if (mst_ui_menu_item("Maximise", "Double click", self->view->is_maximised, !floats)) {
        ask(self, MAXIMISE, panel);
    }
    if (mst_ui_menu_item("Close", "Middle click", false, true)) {
        ask(self, CLOSE, panel);
    }
    mst_ui_end_popup();
}

static void draw_cross(drawing *self, int panel, mst_ui_rect tab) {
    float side = floorf(1.05f * self->line), arm = floorf(0.22f * self->line);
    mst_ui_rect rect = {tab.x + tab.width - side - arm, floorf(tab.y + 0.5f * (tab.height - side)) + 1.0f, side, side};
    mst_ui_push_scope(0, self->dock->names[panel]);
    if (place_area("close", rect)) {
        ask(self, CLOSE, panel);
    }
    mst_ui_pop_scope();
    bool hovered = mst_ui_item_hovered();
    mst_ui_colour colour = hovered ? MST_UI_TEXT : 0x7d8696ffu;
    mst_ui_point middle = {rect.x + 0.5f * (side - 1.0f), rect.y + 0.5f * (side - 1.0f)};
    mst_ui_draw_box(rect, hovered ? MST_UI_RAISED : 0, arm, 0.0f);
    for (int slope = -1; slope <= 1; slope += 2) {
        mst_ui_draw_line((mst_ui_point){middle.x - arm, middle.y - (float)slope * arm},
                         (mst_ui_point){middle.x + arm, middle.y + (float)slope * arm}, colour, self->line / 12.0f);
    }
}

static void draw_tab(drawing *self, int panel, mst_ui_rect rect, bool is_front) {
    mst_dock_view *view = self->view;
    const char *name = self->dock->names[panel];
    view->tabs[panel] = rect;
    mst_ui_push_scope(panel, "Tabs");
    place_area(name, rect);
    bool hovered = mst_ui_item_hovered();
    if (mst_ui_item_began() && self->mouse.pressed[MST_BUTTON_LEFT]) {
        ask(self, self->mouse.double_clicked && is_front && self->window == 0 ? MAXIMISE : SHOW, panel);
    } else if (hovered && self->mouse.pressed[MST_BUTTON_MIDDLE]) {
        ask(self, CLOSE, panel);
    }
    if (mst_ui_item_active() && self->mouse.held[MST_BUTTON_LEFT] && self->mouse.dragged[MST_BUTTON_LEFT] &&
        !view->is_maximised && view->dragged != MST_DOCK_NONE) {
        view->is_dragging = true;
        view->dragged = panel;
    }
    mst_ui_tooltip(view->looks[panel].tip);
    list_tab_menu(self, panel);
    if (is_front || hovered) {
        mst_ui_draw_box(rect, is_front ? MST_UI_SURFACE : 0x22262effu, 0.0f, 0.0f);
    }
    if (is_front && view->has_focus && view->focused == panel) {
        mst_ui_draw_box((mst_ui_rect){rect.x, rect.y, rect.width, floorf(0.14f * self->line)}, MST_UI_SELECTED, 0.0f,
                        0.0f);
    }
    float room = rect.width - (is_front ? cross_width * self->line : 0.0f);
    float margin = mst_maxf(0.5f * (room - mst_ui_text_size(name).x), 0.2f * self->line);
    mst_ui_push_clip((mst_ui_rect){rect.x, rect.y, mst_maxf(room - 2.0f, 0.0f), rect.height});
    mst_ui_draw_label((mst_ui_point){rect.x + margin, rect.y + 0.5f * (rect.height - self->line)},
                      is_front || hovered ? MST_UI_TEXT : 0x939cacffu, name);
    mst_ui_pop_clip();
    if (is_front) {
        draw_cross(self, panel, rect);
    }
    mst_ui_pop_scope();
}

// Moves the edges that `edges` has a one for: left, top, right and bottom.
static void grab_window(drawing *self, const float edges[4]) {
    mst_ui_rect *rect = &self->dock->windows[self->window].rect;
    if (mst_ui_item_began()) {
        self->view->grabbed = *rect;
    }
    if (!mst_ui_item_active() || !self->mouse.held[MST_BUTTON_LEFT]) {
        return;
    }
    mst_ui_rect from = self->view->grabbed;
    float x = (self->mouse.at.x - self->mouse.pressed_at[MST_BUTTON_LEFT].x) / self->line;
    float y = (self->mouse.at.y - self->mouse.pressed_at[MST_BUTTON_LEFT].y) / self->line;
    x = edges[0] > edges[2] ? mst_minf(x, from.width - least_window.x) : x;
    y = edges[1] > edges[3] ? mst_minf(y, from.height - least_window.y) : y;
    *rect = (mst_ui_rect){from.x + edges[0] * x, from.y + edges[1] * y, from.width + (edges[2] - edges[0]) * x,
                          from.height + (edges[3] - edges[1]) * y};
    self->view->is_changed = true;
}

// Tabs that do not fit shrink, but for the one in front.
static void draw_strip(drawing *self, const mst_dock_node *group, int front, mst_ui_rect strip) {
    mst_ui_draw_box(strip, MST_UI_STRIP, 0.0f, 0.0f);
    float widths[MST_DOCK_MAX_PANELS], others = 0.0f, front_width = 0.0f;
    for (int tab = 0; tab < group->tab_count; tab++) {
        int panel = group->tabs[tab];
        widths[tab] = mst_ui_text_size(self->dock->names[panel]).x + 2.0f * tab_margin * self->line;
        if (panel == front) {
            widths[tab] = front_width = mst_minf(widths[tab] + cross_width * self->line, strip.width);
        } else if (self->dock->is_open[panel]) {
            others += widths[tab];
        }
    }
    float shrink = others > 0.0f ? mst_minf((strip.width - front_width) / others, 1.0f) : 1.0f;
    mst_ui_rect rect = strip;
    for (int tab = 0; tab < group->tab_count; tab++) {
        int panel = group->tabs[tab];
        if (self->dock->is_open[panel]) {
            rect.width = floorf(widths[tab] * (panel == front ? 1.0f : shrink));
            draw_tab(self, panel, rect, panel == front);
            rect.x += rect.width;
        }
    }
    rect.width = strip.x + strip.width - rect.x;
    if (self->window > 0 && rect.width >= 1.0f) {
        mst_ui_push_scope(front, self->dock->names[front]);
        place_area("title bar", rect);
        grab_window(self, (const float[]){1, 1, 1, 1});
        mst_ui_pop_scope();
    }
}

static void draw_group(drawing *self, int node, mst_ui_rect rect) {
    mst_dock_view *view = self->view;
    int front = mst_dock_front(self->dock, node);
    float height = mst_minf(mst_dock_strip_height(), rect.height);
    draw_strip(self, &self->dock->nodes[node], front, (mst_ui_rect){rect.x, rect.y, rect.width, height});
    mst_ui_begin_pane(self->dock->names[front],
                      (mst_ui_rect){rect.x, rect.y + height, rect.width, rect.height - height},
                      view->looks[front].is_bare, view->is_showing && view->shown == front);
    view->is_showing &= view->shown != front;
    if (mst_ui_window_focused()) {
        view->has_focus = true;
        view->focused = front;
    }
    view->draw(view->context, front);
    mst_ui_end_pane();
}

static void draw_divider(drawing *self, int node) {
    mst_dock_node *split = &self->dock->nodes[node];
    mst_ui_rect whole = split->rect, first = self->dock->nodes[split->parts[0]].rect;
    float thickness = ceilf(gap * self->line);
    mst_ui_rect rect = split->is_stacked ? (mst_ui_rect){whole.x, first.y + first.height, whole.width, thickness}
                                         : (mst_ui_rect){first.x + first.width, whole.y, thickness, whole.height};
    mst_ui_push_scope(node, NULL);
    place_area("divider", rect);
    mst_ui_pop_scope();
    if (mst_ui_item_hovered() || mst_ui_item_active()) {
        mst_ui_set_cursor(split->is_stacked ? MST_CURSOR_UP_DOWN : MST_CURSOR_LEFT_RIGHT);
        mst_ui_draw_box(rect, mst_ui_item_active() ? MST_UI_SELECTED : MST_UI_RAISED, 0.0f, 0.0f);
    }
    if (mst_ui_item_active() && self->mouse.held[MST_BUTTON_LEFT] && self->mouse.dragged[MST_BUTTON_LEFT]) {
        float along = split->is_stacked ? self->mouse.at.y - whole.y : self->mouse.at.x - whole.x;
        float room = mst_maxf((split->is_stacked ? whole.height : whole.width) - thickness, 1.0f);
        split->share = mst_clampf((along - 0.5f * thickness) / room, 0.02f, 0.98f);
        self->view->is_changed = true;
    }
}

static void draw_node(drawing *self, int node) {
    if (!mst_dock_is_visible(self->dock, node)) {
        return;
    }
    const mst_dock_node *split = &self->dock->nodes[node];
    if (split->tab_count > 0) {
        draw_group(self, node, split->rect);
        return;
    }
    draw_node(self, split->parts[0]);
    draw_node(self, split->parts[1]);
    if (mst_dock_is_visible(self->dock, split->parts[0]) && mst_dock_is_visible(self->dock, split->parts[1])) {
        draw_divider(self, node);
    }
}

static void draw_tree(drawing *self, mst_ui_rect rect) {
    int root = self->dock->windows[self->window].root;
    mst_dock_arrange(self->dock, root, rect, ceilf(gap * self->line), floorf(least_pane * self->line));
    draw_node(self, root);
}

static void draw_borders(drawing *self, mst_ui_rect rect, float border) {
    float right = rect.x + rect.width - border, bottom = rect.y + rect.height - border, grip = self->line;
    const struct {
        const char *name;
        mst_ui_rect rect;
        mst_cursor cursor;
        float edges[4];
    } borders[] = {
        {"left edge", {rect.x, rect.y, border, rect.height}, MST_CURSOR_LEFT_RIGHT, {1, 0, 0, 0}},
        {"top edge", {rect.x, rect.y, rect.width, border}, MST_CURSOR_UP_DOWN, {0, 1, 0, 0}},
        {"right edge", {right, rect.y, border, rect.height - grip}, MST_CURSOR_LEFT_RIGHT, {0, 0, 1, 0}},
        {"bottom edge", {rect.x, bottom, rect.width - grip, border}, MST_CURSOR_UP_DOWN, {0, 0, 0, 1}},
        {"corner", {right + border - grip, bottom, grip, border}, MST_CURSOR_FALLING, {0, 0, 1, 1}},
        {"corner side", {right, bottom + border - grip, border, grip - border}, MST_CURSOR_FALLING, {0, 0, 1, 1}},
    };
    for (int i = 0; i < MST_COUNT_OF(borders); i++) {
        place_area(borders[i].name, borders[i].rect);
        if (mst_ui_item_hovered() || mst_ui_item_active()) {
            mst_ui_set_cursor(borders[i].cursor);
        }
        grab_window(self, borders[i].edges);
    }
    mst_ui_draw_box(rect, 0x596275ffu, 0.0f, 1.0f);
}

// It is kept on the screen, however small that has become. True if it has the keyboard.
static bool draw_floating(drawing *self) {
    const mst_dock_window *window = &self->dock->windows[self->window];
    mst_ui_rect area = self->view->area, rect;
    rect.width = floorf(mst_minf(mst_maxf(window->rect.width, least_window.x) * self->line, area.width));
    rect.height = floorf(mst_minf(mst_maxf(window->rect.height, least_window.y) * self->line, area.height));
    rect.x = floorf(mst_clampf(window->rect.x * self->line, area.x, area.x + area.width - rect.width));
    rect.y = floorf(mst_clampf(window->rect.y * self->line, area.y, area.y + area.height - rect.height));
    if (self->mouse.pressed[MST_BUTTON_LEFT] && mst_ui_rect_holds(rect, self->mouse.at)) {
        float line = self->line; // a drag starts from where it is seen
        self->dock->windows[self->window].rect =
            (mst_ui_rect){rect.x / line, rect.y / line, rect.width / line, rect.height / line};
    }
    float border = ceilf(gap * self->line);
    bool is_focused = mst_ui_begin_floating(window->id, rect);
    draw_borders(self, rect, border);
    draw_tree(self, (mst_ui_rect){rect.x + border, rect.y + border, rect.width - 2 * border, rect.height - 2 * border});
    mst_ui_end_window();
    return is_focused;
}

void mst_dock_view_show(mst_dock_view *view, int panel) {
    int group = mst_dock_group_of(view->dock, panel);
    view->is_changed |= mst_dock_front(view->dock, group) != panel;
    view->is_maximised &= group == mst_dock_group_of(view->dock, view->maximised);
    mst_dock_show(view->dock, panel);
    view->is_showing = mst_dock_window_of(view->dock, group) > 0 && !mst_ui_is_busy();
    view->shown = view->focused = panel;
}

static void do_deed(const drawing *self) {
    mst_dock_view *view = self->view;
    if (self->deed == SHOW) {
        mst_dock_view_show(view, self->panel);
        view->dragged = self->panel;
        return;
    }
    if (self->deed == CLOSE) {
        self->dock->is_open[self->panel] = false;
    } else if (self->deed == FLOAT) {
        mst_ui_rect tab = view->tabs[self->panel];
        mst_ui_point corner = {tab.x + 2.0f * self->line, tab.y + 2.0f * self->line};
        mst_dock_float(self->dock, self->panel, mst_dock_floating_rect(view, self->panel, corner));
    } else if (self->deed == DOCK) {
        mst_dock_send_home(self->dock, self->panel, view->standard);
    }
    view->is_maximised = self->deed == MAXIMISE && !view->is_maximised;
    view->maximised = self->panel;
    view->is_changed = true;
}

void mst_dock_view_draw(mst_dock_view *view, mst_ui_rect area) {
    drawing self = {view, view->dock, mst_ui_get_mouse(), .line = mst_ui_line_height()};
    view->area = area;
    view->is_maximised &= self.dock->is_open[view->maximised];
    if (view->is_maximised) {
        draw_group(&self, mst_dock_group_of(self.dock, view->maximised), area);
    } else {
        draw_tree(&self, area);
    }
    int focused = 0;
    for (self.window = 1; self.window < self.dock->window_count; self.window++) {
        if (mst_dock_is_visible(self.dock, self.dock->windows[self.window].root) && draw_floating(&self)) {
            focused = self.window;
        }
    }
    mst_dock_raise(self.dock, focused);
    if (self.deed != NOTHING) {
        do_deed(&self);
    } else if (view->is_dragging) {
        mst_dock_view_drag(view);
    }
}
