// Draws a dock, and lets the mouse rearrange it.
#pragma once

#include "client/ui/dock.h"

typedef struct mst_dock_look {
    const char *tip;
    bool is_bare;
} mst_dock_look;

// Set the first five, and zero the rest.
typedef struct mst_dock_view {
    mst_dock *dock;
    const mst_dock *standard;   // says where "Dock" sends a panel
    const mst_dock_look *looks; // of each panel
    void (*draw)(void *context, int panel);
    void *context;

    bool is_changed; // for the owner to clear
    bool is_dragging, is_maximised, is_showing, has_focus;
    int dragged, maximised, shown, focused; // panels
    mst_ui_rect area;
    mst_ui_rect grabbed;                   // a floating window, as its drag began
    mst_ui_rect tabs[MST_DOCK_MAX_PANELS]; // where each was drawn
} mst_dock_view;

// Opens the panel, and brings it to the front.
void mst_dock_view_show(mst_dock_view *view, int panel);

// Call it in the backdrop, which `area` is a part of.
void mst_dock_view_draw(mst_dock_view *view, mst_ui_rect area);

// For this module: follows a dragged tab, with a preview of where it will land.
void mst_dock_view_drag(mst_dock_view *view);
float mst_dock_strip_height(void);
mst_ui_rect mst_dock_floating_rect(const mst_dock_view *view, int panel, mst_ui_point corner); // in lines
