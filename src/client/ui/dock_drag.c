// Where a dragged tab would land: in a strip of tabs or a group's middle, at a side of a group or of the main window,
// or, anywhere else, in a window of its own.
#include "client/ui/dock_view.h"

#include "client/ui/ui.h"
#include "core/base/maths.h"

#include <math.h>

static const float side_reach = 0.25f;                       // of a group
static const float outer_share = 0.25f;                      // of the main window
static const float outer_reach = 0.8f, target_radius = 1.6f; // lines

typedef struct landing {
    bool floats;
    mst_dock_place place;
    mst_ui_rect preview;
    mst_ui_rect target; // the group's middle
} landing;

mst_ui_rect mst_dock_floating_rect(const mst_dock_view *view, int panel, mst_ui_point corner) {
    float line = mst_ui_line_height();
    int group = mst_dock_group_of(view->dock, panel);
    int window = mst_dock_window_of(view->dock, group);
    mst_ui_rect now = view->dock->nodes[group].rect;
    mst_ui_rect rect = {.width = mst_clampf(now.width / line, 20.0f, 50.0f),
                        .height = mst_clampf(now.height / line, 18.0f, 32.0f)};
    if (window > 0 && view->dock->windows[window].root == group) {
        rect = view->dock->windows[window].rect;
    }
    rect.x = mst_maxf(mst_minf(corner.x, view->area.x + view->area.width - rect.width * line), view->area.x) / line;
    rect.y = mst_maxf(mst_minf(corner.y, view->area.y + view->area.height - rect.height * line), view->area.y) / line;
    return rect;
}

static int group_at(const mst_dock *dock, int node, mst_ui_point point) {
    if (!mst_dock_is_visible(dock, node) || !mst_ui_rect_holds(dock->nodes[node].rect, point)) {
        return MST_DOCK_NONE;
    }
    const int *parts = dock->nodes[node].parts;
    return dock->nodes[node].tab_count > 0 ? node
                                           : mst_max(group_at(dock, parts[0], point), group_at(dock, parts[1], point));
}

// The side that `point` is nearest to and within `reach` of.
static mst_dock_side side_at(mst_ui_rect rect, mst_ui_point point, mst_ui_point reach) {
    const float distances[] = {
        [MST_DOCK_TAB] = 1.0f,
        [MST_DOCK_LEFT] = (point.x - rect.x) / reach.x,
        [MST_DOCK_RIGHT] = (rect.x + rect.width - point.x) / reach.x,
        [MST_DOCK_ABOVE] = (point.y - rect.y) / reach.y,
        [MST_DOCK_BELOW] = (rect.y + rect.height - point.y) / reach.y,
    };
    mst_dock_side nearest = MST_DOCK_TAB;
    for (mst_dock_side side = MST_DOCK_LEFT; side <= MST_DOCK_BELOW; side++) {
        nearest = distances[side] < distances[nearest] ? side : nearest;
    }
    return nearest;
}

static mst_ui_rect part_at(mst_ui_rect rect, mst_dock_side side, float share) {
    rect.x += side == MST_DOCK_RIGHT ? (1.0f - share) * rect.width : 0.0f;
    rect.y += side == MST_DOCK_BELOW ? (1.0f - share) * rect.height : 0.0f;
    rect.width *= side == MST_DOCK_LEFT || side == MST_DOCK_RIGHT ? share : 1.0f;
    rect.height *= side >= MST_DOCK_ABOVE ? share : 1.0f;
    return rect;
}

static void land_in_strip(const mst_dock_view *view, int node, mst_ui_point at, landing *result) {
    const mst_dock_node *group = &view->dock->nodes[node];
    float width = 0.25f * mst_ui_line_height();
    result->place = (mst_dock_place){node, MST_DOCK_TAB, .tab = 0};
    result->preview = (mst_ui_rect){group->rect.x, group->rect.y, width, mst_dock_strip_height()};
    for (int tab = 0; tab < group->tab_count; tab++) {
        mst_ui_rect rect = view->tabs[group->tabs[tab]];
        if (view->dock->is_open[group->tabs[tab]] && at.x >= rect.x + 0.5f * rect.width) {
            result->place.tab = tab + 1;
            result->preview.x = rect.x + rect.width - 0.5f * width;
        }
    }
}

static landing find_landing(const mst_dock_view *view, mst_ui_point at) {
    const mst_dock *dock = view->dock;
    float line = mst_ui_line_height(), strip = mst_dock_strip_height(), radius = target_radius * line;
    int node = MST_DOCK_NONE, window = dock->window_count;
    while (node == MST_DOCK_NONE && window > 0) {
        node = group_at(dock, dock->windows[--window].root, at);
    }
    mst_ui_rect rect = node != MST_DOCK_NONE ? dock->nodes[node].rect : view->area;
    mst_ui_rect body = {rect.x, rect.y + strip, rect.width, mst_maxf(rect.height - strip, 1.0f)};
    landing result = {.target = {body.x + 0.5f * body.width - radius, body.y + 0.5f * body.height - radius,
                                 2.0f * radius, 2.0f * radius}};
    mst_dock_side outer = side_at(view->area, at, (mst_ui_point){outer_reach * line, outer_reach * line});
    mst_dock_side side = side_at(body, at, (mst_ui_point){side_reach * body.width + 1.0f, side_reach * body.height});
    bool is_empty = !mst_dock_is_visible(dock, dock->windows[0].root);
    if (node != MST_DOCK_NONE && at.y < body.y) {
        land_in_strip(view, node, at, &result);
    } else if (window == 0 && outer != MST_DOCK_TAB) {
        result.place = (mst_dock_place){MST_DOCK_NONE, outer, .share = outer_share};
        result.preview = is_empty ? view->area : part_at(view->area, outer, outer_share);
    } else if ((node != MST_DOCK_NONE || is_empty) && mst_ui_rect_holds(result.target, at)) {
        result.place = (mst_dock_place){node, MST_DOCK_TAB, .tab = MST_DOCK_MAX_PANELS};
        result.preview = rect;
    } else if (node != MST_DOCK_NONE && side != MST_DOCK_TAB) {
        result.place = (mst_dock_place){node, side, .share = 0.5f};
        result.preview = part_at(rect, side, 0.5f);
    } else {
        result.floats = true;
        rect = mst_dock_floating_rect(view, view->dragged, (mst_ui_point){at.x - 2.0f * line, at.y - line});
        result.preview = (mst_ui_rect){rect.x * line, rect.y * line, rect.width * line, rect.height * line};
    }
    if (node == MST_DOCK_NONE && !is_empty) {
        result.target.width = 0.0f;
    }
    return result;
}

static void draw_preview(const mst_dock_view *view, const landing *result, mst_ui_point at) {
    float line = mst_ui_line_height(), rounding = 0.25f * line, thickness = floorf(0.14f * line);
    mst_ui_draw_on_top(true);
    mst_ui_draw_box(result->preview, result->floats ? 0x262a3390u : 0x4c9aff48u, rounding, 0.0f);
    mst_ui_draw_box(result->preview, result->floats ? MST_UI_FAINT : MST_UI_SELECTED, rounding, thickness);
    mst_ui_rect target = result->target;
    if (target.width > 0.0f) {
        mst_ui_rect icon = {target.x + 0.6f * line, target.y + 1.1f * line, 2.0f * line, 1.4f * line};
        mst_ui_draw_box(target, 0x14161bd0u, rounding, 0.0f);
        mst_ui_draw_box(icon, MST_UI_SELECTED, 0.0f, thickness);
        mst_ui_draw_box((mst_ui_rect){icon.x, icon.y - 0.4f * line, line, 0.45f * line}, MST_UI_SELECTED, 0.0f, 0.0f);
    }
    const char *name = view->dock->names[view->dragged];
    mst_ui_rect label = {at.x + line, at.y + 0.8f * line, mst_ui_text_size(name).x + line, 1.6f * line};
    mst_ui_draw_box(label, 0x2f5d9bf0u, rounding, 0.0f);
    mst_ui_draw_label((mst_ui_point){label.x + 0.5f * line, label.y + 0.3f * line}, MST_UI_TEXT, name);
    mst_ui_draw_on_top(false);
}

void mst_dock_view_drag(mst_dock_view *view) {
    mst_ui_mouse mouse = mst_ui_get_mouse();
    if (mst_ui_key_struck(MST_KEY_ESCAPE)) {
        view->is_dragging = false;
        view->dragged = MST_DOCK_NONE; // until the next press
        return;
    }
    landing result = find_landing(view, mouse.at);
    if (mouse.held[MST_BUTTON_LEFT]) {
        draw_preview(view, &result, mouse.at);
        return;
    }
    if (result.floats) {
        mst_ui_point corner = {result.preview.x, result.preview.y};
        mst_dock_float(view->dock, view->dragged, mst_dock_floating_rect(view, view->dragged, corner));
    } else {
        mst_dock_move(view->dock, view->dragged, result.place);
    }
    view->is_dragging = false;
    view->is_changed = true;
}
