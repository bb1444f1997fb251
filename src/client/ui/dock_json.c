// A dock as a layout file. docs/editor.md gives the format.
#include "client/ui/dock.h"

#include "core/base/memory.h"

#include <string.h>

static const char *const split_names[] = {"across", "down", NULL};
static const float furthest = 1e4f; // lines

static json_t *node_to_json(const mst_dock *dock, int index) {
    if (index == MST_DOCK_NONE) {
        return json_null();
    }
    const mst_dock_node *node = &dock->nodes[index];
    if (node->tab_count == 0) {
        return json_pack("{ss so s[oo]}", "split", split_names[node->is_stacked], "share",
                         mst_json_from_float(node->share), "parts", node_to_json(dock, node->parts[0]),
                         node_to_json(dock, node->parts[1]));
    }
    json_t *tabs = json_array();
    for (int tab = 0; tab < node->tab_count; tab++) {
        json_array_append_new(tabs, json_string(dock->names[node->tabs[tab]]));
    }
    int front = mst_dock_front(dock, index);
    return json_pack("{so ss*}", "tabs", tabs, "front", front != MST_DOCK_NONE ? dock->names[front] : NULL);
}

json_t *mst_dock_to_json(const mst_dock *dock) {
    json_t *floating = json_array(), *closed = json_array();
    for (int i = 1; i < dock->window_count; i++) {
        mst_ui_rect rect = dock->windows[i].rect;
        json_array_append_new(floating, json_pack("{s[oooo] so}", "rect", mst_json_from_float(rect.x),
                                                  mst_json_from_float(rect.y), mst_json_from_float(rect.width),
                                                  mst_json_from_float(rect.height), "content",
                                                  node_to_json(dock, dock->windows[i].root)));
    }
    for (int panel = 0; panel < dock->panel_count; panel++) {
        if (!dock->is_open[panel]) {
            json_array_append_new(closed, json_string(dock->names[panel]));
        }
    }
    return json_pack("{si so so so}", "format", MST_LAYOUT_FORMAT, "docked", node_to_json(dock, dock->windows[0].root),
                     "floating", floating, "closed", closed);
}

static int panel_named(const mst_dock *dock, const json_t *name) {
    for (int panel = 0; json_is_string(name) && panel < dock->panel_count; panel++) {
        if (strcmp(dock->names[panel], json_string_value(name)) == 0) {
            return panel;
        }
    }
    return MST_DOCK_NONE;
}

static void read_group(mst_dock *dock, const json_t *json, int *node) {
    size_t index;
    const json_t *name;
    json_array_foreach(json_object_get(json, "tabs"), index, name) {
        int panel = panel_named(dock, name);
        if (panel != MST_DOCK_NONE && mst_dock_group_of(dock, panel) == MST_DOCK_NONE) {
            *node = *node != MST_DOCK_NONE ? *node : mst_dock_add_node(dock);
            mst_dock_node *group = &dock->nodes[*node];
            group->tabs[group->tab_count++] = (uint8_t)panel;
            group->front = panel_named(dock, json_object_get(json, "front"));
        }
    }
}

static bool read_node(mst_dock *dock, const mst_json *json, int depth, int *node, mst_error *error) {
    *node = MST_DOCK_NONE;
    if (mst_json_is_absent(json)) {
        return true;
    }
    mst_json tabs = mst_json_member(json, "tabs"), parts = mst_json_member(json, "parts");
    mst_json split = mst_json_member(json, "split");
    if (!mst_json_expect_object(json, error) || !mst_json_expect_array(&tabs, error)) {
        return false;
    }
    if (!mst_json_is_absent(&tabs)) {
        read_group(dock, json->value, node);
        return true;
    }
    if (json_array_size(parts.value) != 2 || depth > MST_DOCK_MAX_PANELS) {
        return mst_json_fail(json, error, "expected \"tabs\", or two \"parts\" at most %d deep", MST_DOCK_MAX_PANELS);
    }
    mst_json first = mst_json_element(&parts, 0), second = mst_json_element(&parts, 1);
    int is_stacked = 0, nodes[2];
    float share = 0.5f;
    if (!mst_json_to_choice(&split, split_names, &is_stacked, error) ||
        !mst_json_get_float(json, "share", 0.0f, 1.0f, &share, error) ||
        !read_node(dock, &first, depth + 1, &nodes[0], error) ||
        !read_node(dock, &second, depth + 1, &nodes[1], error)) {
        return false;
    }
    *node = mst_dock_join(dock, nodes[0], nodes[1], is_stacked, share);
    return true;
}

static bool read_floating(mst_dock *dock, const mst_json *json, mst_error *error) {
    mst_json place = mst_json_member(json, "rect"), content = mst_json_member(json, "content");
    float rect[4] = {0};
    int root;
    if (!mst_json_expect_object(json, error) || !mst_json_require(json, "rect", error) ||
        !mst_json_to_floats(&place, 4, -furthest, furthest, rect, error) ||
        !read_node(dock, &content, 0, &root, error)) {
        return false;
    }
    if (root != MST_DOCK_NONE) {
        dock->windows[dock->window_count++] =
            (mst_dock_window){++dock->last_id, root, {rect[0], rect[1], rect[2], rect[3]}};
    }
    return true;
}

static void place_the_rest(mst_dock *dock, const json_t *closed, const mst_dock *standard) {
    for (int panel = 0; panel < dock->panel_count; panel++) {
        dock->is_open[panel] = true;
        if (mst_dock_group_of(dock, panel) == MST_DOCK_NONE) {
            mst_dock_send_home(dock, panel, standard);
            dock->is_open[panel] = standard->is_open[panel];
        }
    }
    size_t index;
    const json_t *name;
    json_array_foreach(closed, index, name) {
        int panel = panel_named(dock, name);
        if (panel != MST_DOCK_NONE) {
            dock->is_open[panel] = false;
        }
    }
}

bool mst_dock_from_json(mst_dock *dock, const mst_json *json, const mst_dock *standard, mst_error *error) {
    mst_json docked = mst_json_member(json, "docked"), floating = mst_json_member(json, "floating");
    mst_json closed = mst_json_member(json, "closed");
    mst_dock read = {
        .names = dock->names, .panel_count = dock->panel_count, .window_count = 1, .last_id = dock->last_id};
    bool succeeded = mst_json_check_format(json, MST_LAYOUT_FORMAT, error) &&
                     (docked.value || mst_json_fail(json, error, "this is not a layout: it has no \"docked\"")) &&
                     mst_json_expect_array(&floating, error) && mst_json_expect_array(&closed, error) &&
                     read_node(&read, &docked, 0, &read.windows[0].root, error);
    for (int i = 0; succeeded && i < (int)json_array_size(floating.value); i++) {
        mst_json window = mst_json_element(&floating, i);
        succeeded = read_floating(&read, &window, error);
    }
    if (succeeded) {
        place_the_rest(&read, closed.value, standard);
        *dock = read;
    }
    return succeeded;
}
