#include "client/ui/dock.h"

#include "core/base/maths.h"

#include <math.h>
#include <string.h>

static const float edge_share = 0.25f;

int mst_dock_add_node(mst_dock *dock) {
    int node = 0;
    while (dock->nodes[node].is_used) {
        node++;
    }
    dock->nodes[node] = (mst_dock_node){.is_used = true, .parent = MST_DOCK_NONE};
    return node;
}

int mst_dock_join(mst_dock *dock, int first, int second, bool is_stacked, float share) {
    if (first == MST_DOCK_NONE || second == MST_DOCK_NONE) {
        return mst_max(first, second);
    }
    int split = mst_dock_add_node(dock);
    mst_dock_node *node = &dock->nodes[split];
    node->parts[0] = first;
    node->parts[1] = second;
    node->is_stacked = is_stacked;
    node->share = share;
    dock->nodes[first].parent = dock->nodes[second].parent = split;
    return split;
}

void mst_dock_init(mst_dock *dock, const char *const *names, int panel_count) {
    *dock = (mst_dock){.names = names, .panel_count = panel_count, .window_count = 1};
    mst_dock_node *group = &dock->nodes[mst_dock_add_node(dock)];
    for (int panel = 0; panel < panel_count; panel++) {
        dock->is_open[panel] = true;
        group->tabs[group->tab_count++] = (uint8_t)panel;
    }
}

static int find_tab(const mst_dock_node *group, int panel) {
    for (int tab = 0; tab < group->tab_count; tab++) {
        if (group->tabs[tab] == panel) {
            return tab;
        }
    }
    return MST_DOCK_NONE;
}

int mst_dock_group_of(const mst_dock *dock, int panel) {
    for (int node = 0; node < MST_DOCK_MAX_NODES; node++) {
        if (dock->nodes[node].is_used && find_tab(&dock->nodes[node], panel) != MST_DOCK_NONE) {
            return node;
        }
    }
    return MST_DOCK_NONE;
}

int mst_dock_window_of(const mst_dock *dock, int node) {
    while (dock->nodes[node].parent != MST_DOCK_NONE) {
        node = dock->nodes[node].parent;
    }
    int window = dock->window_count - 1;
    while (window > 0 && dock->windows[window].root != node) {
        window--;
    }
    return window;
}

int mst_dock_front(const mst_dock *dock, int group) {
    const mst_dock_node *node = &dock->nodes[group];
    if (find_tab(node, node->front) != MST_DOCK_NONE && dock->is_open[node->front]) {
        return node->front;
    }
    for (int tab = 0; tab < node->tab_count; tab++) {
        if (dock->is_open[node->tabs[tab]]) {
            return node->tabs[tab];
        }
    }
    return MST_DOCK_NONE;
}

bool mst_dock_is_visible(const mst_dock *dock, int node) {
    if (node == MST_DOCK_NONE) {
        return false;
    }
    const int *parts = dock->nodes[node].parts;
    return dock->nodes[node].tab_count > 0 ? mst_dock_front(dock, node) != MST_DOCK_NONE
                                           : mst_dock_is_visible(dock, parts[0]) || mst_dock_is_visible(dock, parts[1]);
}

// The number that leads to a node: in its parent, or in its window.
static int *link_to(mst_dock *dock, int node) {
    int parent = dock->nodes[node].parent;
    if (parent == MST_DOCK_NONE) {
        return &dock->windows[mst_dock_window_of(dock, node)].root;
    }
    return &dock->nodes[parent].parts[dock->nodes[parent].parts[1] == node];
}

static void remove_group(mst_dock *dock, int group) {
    int parent = dock->nodes[group].parent;
    if (parent != MST_DOCK_NONE) {
        int sibling = dock->nodes[parent].parts[dock->nodes[parent].parts[0] == group];
        *link_to(dock, parent) = sibling;
        dock->nodes[sibling].parent = dock->nodes[parent].parent;
        dock->nodes[parent].is_used = false;
    } else if (dock->windows[0].root == group) {
        dock->windows[0].root = MST_DOCK_NONE;
    } else {
        mst_dock_raise(dock, mst_dock_window_of(dock, group));
        dock->window_count--;
    }
    dock->nodes[group].is_used = false;
}

static void cut_tab(mst_dock_node *group, int tab) {
    group->tab_count--;
    memmove(&group->tabs[tab], &group->tabs[tab + 1], (size_t)(group->tab_count - tab));
}

// A panel joins its new group before it leaves the old, so that the place which it was sent to is still there.
static void leave(mst_dock *dock, int panel, int group) {
    if (group != MST_DOCK_NONE) {
        cut_tab(&dock->nodes[group], find_tab(&dock->nodes[group], panel));
        if (dock->nodes[group].tab_count == 0) {
            remove_group(dock, group);
        }
    }
    mst_dock_show(dock, panel);
}

static void insert_tab(mst_dock_node *group, int panel, int before) {
    memmove(&group->tabs[before + 1], &group->tabs[before], (size_t)(group->tab_count - before));
    group->tabs[before] = (uint8_t)panel;
    group->tab_count++;
}

static int add_group(mst_dock *dock, int panel) {
    int group = mst_dock_add_node(dock);
    insert_tab(&dock->nodes[group], panel, 0);
    return group;
}

void mst_dock_move(mst_dock *dock, int panel, mst_dock_place place) {
    int from = mst_dock_group_of(dock, panel);
    int target = place.node != MST_DOCK_NONE ? place.node : dock->windows[0].root;
    if (target == MST_DOCK_NONE) {
        dock->windows[0].root = add_group(dock, panel);
    } else if (place.side == MST_DOCK_TAB && dock->nodes[target].tab_count > 0) {
        mst_dock_node *group = &dock->nodes[target];
        int before = mst_clamp(place.tab, 0, group->tab_count);
        if (target == from) {
            int tab = find_tab(group, panel);
            cut_tab(group, tab);
            before -= tab < before;
            from = MST_DOCK_NONE;
        }
        insert_tab(group, panel, before);
    } else {
        bool is_first = place.side == MST_DOCK_LEFT || place.side == MST_DOCK_ABOVE;
        float share = place.share > 0.0f ? place.share : 0.5f;
        int parent = dock->nodes[target].parent;
        int *link = link_to(dock, target);
        int group = add_group(dock, panel);
        *link = mst_dock_join(dock, is_first ? group : target, is_first ? target : group, place.side >= MST_DOCK_ABOVE,
                              is_first ? share : 1.0f - share);
        dock->nodes[*link].parent = parent;
    }
    leave(dock, panel, from);
}

void mst_dock_float(mst_dock *dock, int panel, mst_ui_rect rect) {
    int from = mst_dock_group_of(dock, panel);
    dock->windows[dock->window_count++] = (mst_dock_window){++dock->last_id, add_group(dock, panel), rect};
    leave(dock, panel, from);
}

void mst_dock_show(mst_dock *dock, int panel) {
    dock->is_open[panel] = true;
    dock->nodes[mst_dock_group_of(dock, panel)].front = panel;
}

void mst_dock_send_home(mst_dock *dock, int panel, const mst_dock *standard) {
    const mst_dock_node *home = &standard->nodes[mst_dock_group_of(standard, panel)];
    mst_dock_place place = {MST_DOCK_NONE, MST_DOCK_RIGHT, .share = edge_share};
    for (int tab = home->tab_count - 1; tab >= 0; tab--) {
        int group = mst_dock_group_of(dock, home->tabs[tab]);
        if (home->tabs[tab] != panel && group != MST_DOCK_NONE && mst_dock_window_of(dock, group) == 0) {
            place = (mst_dock_place){group, MST_DOCK_TAB, .tab = MST_DOCK_MAX_PANELS};
        }
    }
    mst_dock_move(dock, panel, place);
}

void mst_dock_raise(mst_dock *dock, int window) {
    if (window > 0) {
        mst_dock_window raised = dock->windows[window];
        memmove(&dock->windows[window], &dock->windows[window + 1],
                (size_t)(dock->window_count - 1 - window) * sizeof raised);
        dock->windows[dock->window_count - 1] = raised;
    }
}

void mst_dock_arrange(mst_dock *dock, int node, mst_ui_rect rect, float gap, float least) {
    if (node == MST_DOCK_NONE) {
        return;
    }
    mst_dock_node *split = &dock->nodes[node];
    split->rect = rect;
    if (split->tab_count > 0) {
        return;
    }
    mst_ui_rect first = rect, second = rect;
    if (mst_dock_is_visible(dock, split->parts[0]) && mst_dock_is_visible(dock, split->parts[1])) {
        float whole = split->is_stacked ? rect.height : rect.width;
        float room = mst_maxf(whole - gap, 0.0f);
        float smallest = mst_minf(least, floorf(0.5f * room));
        float length = mst_clampf(floorf(split->share * room + 0.5f), smallest, room - smallest);
        *(split->is_stacked ? &first.height : &first.width) = length;
        *(split->is_stacked ? &second.height : &second.width) = room - length;
        *(split->is_stacked ? &second.y : &second.x) += whole - (room - length);
    }
    mst_dock_arrange(dock, split->parts[0], first, gap, least);
    mst_dock_arrange(dock, split->parts[1], second, gap, least);
}
