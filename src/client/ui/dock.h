// Where panels lie: a tree of splits whose leaves are groups of tabs, in the main window and in each floating one.
// Every panel is always in one group. A closed one is only hidden, so it opens again where it was. This is plain data.
#pragma once

#include "client/ui/widgets.h"
#include "core/base/json.h"

enum {
    MST_DOCK_MAX_PANELS = 48,
    MST_DOCK_MAX_NODES = 2 * MST_DOCK_MAX_PANELS + 2,
    MST_DOCK_NONE = -1,
    MST_LAYOUT_FORMAT = 1,
};

typedef enum mst_dock_side {
    MST_DOCK_TAB,
    MST_DOCK_LEFT,
    MST_DOCK_RIGHT,
    MST_DOCK_ABOVE,
    MST_DOCK_BELOW
} mst_dock_side;

// A group if it has tabs, and otherwise a split.
typedef struct mst_dock_node {
    bool is_used;
    int parent;
    int parts[2];
    bool is_stacked; // the first part is above the second, not left of it
    float share;     // of the first part
    uint8_t tabs[MST_DOCK_MAX_PANELS];
    int tab_count;
    int front;        // the panel that shows, if it is open
    mst_ui_rect rect; // from mst_dock_arrange
} mst_dock_node;

typedef struct mst_dock_window {
    int id, root;
    mst_ui_rect rect; // of a floating one, in lines of text
} mst_dock_window;

typedef struct mst_dock {
    const char *const *names;
    int panel_count;
    bool is_open[MST_DOCK_MAX_PANELS];
    mst_dock_node nodes[MST_DOCK_MAX_NODES];
    mst_dock_window windows[MST_DOCK_MAX_PANELS + 2]; // the main one, whose root may be none, then from back to front
    int window_count, last_id;
} mst_dock;

typedef struct mst_dock_place {
    int node; // none for the whole main window
    mst_dock_side side;
    int tab;     // of a group: the panel goes before the tab with this index, or last
    float share; // of the room, at a side; zero for half
} mst_dock_place;

// With every panel open, in one group. `names` is borrowed.
void mst_dock_init(mst_dock *dock, const char *const *names, int panel_count);

int mst_dock_group_of(const mst_dock *dock, int panel);
int mst_dock_window_of(const mst_dock *dock, int node);

// The open panel that a group shows, or none.
int mst_dock_front(const mst_dock *dock, int group);
bool mst_dock_is_visible(const mst_dock *dock, int node);

// These three open the panel, and bring it to the front of its group. Only a group takes a tab.
void mst_dock_move(mst_dock *dock, int panel, mst_dock_place place);
void mst_dock_float(mst_dock *dock, int panel, mst_ui_rect rect);
void mst_dock_show(mst_dock *dock, int panel);

// Makes it a tab beside a docked panel with which it shares a group in `standard`, or else docks it at the right.
void mst_dock_send_home(mst_dock *dock, int panel, const mst_dock *standard);
void mst_dock_raise(mst_dock *dock, int window);

// Shares `rect` among the visible nodes, with `gap` between them. Where there is room, none is smaller than `least`.
void mst_dock_arrange(mst_dock *dock, int node, mst_ui_rect rect, float gap, float least);

json_t *mst_dock_to_json(const mst_dock *dock);

// Unknown panels are left out, and those that are not named are sent home. After a failure, nothing has changed.
bool mst_dock_from_json(mst_dock *dock, const mst_json *json, const mst_dock *standard, mst_error *error);

// For building a tree. A group must get its tabs at once.
int mst_dock_add_node(mst_dock *dock);
int mst_dock_join(mst_dock *dock, int first, int second, bool is_stacked, float share); // either may be none
