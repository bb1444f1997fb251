// What the files of the bridge share. They are the only place that knows Dear ImGui, and the only C++ in the engine.
#pragma once

#include "client/ui/bridge.h"

#include <cfloat>
#include <cmath>
#include <imgui.h>
#include <imgui_internal.h>
#include <string>
#include <vector>

namespace bridge {

constexpr float font_height = 15.0f;

// Text that is being typed into a field, and has not been handed to its owner.
struct draft {
    ImGuiID id;
    int frame;
    std::string text;
};

struct state {
    mst_ui *ui = nullptr;
    std::vector<draft> drafts;
    std::vector<char> dropped;
    float next_width = 0.0f;
    float mouse_rest = 0.0f;  // seconds
    ImGuiID covered_area = 0; // the mouse is on a widget that lies over it
    bool was_typing = false, had_popup = false, had_active_item = false;
    bool draws_on_top = false;
};

inline state &self() {
    return *static_cast<state *>(ImGui::GetIO().UserData);
}

inline ImVec2 convert(mst_ui_point point) {
    return {point.x, point.y};
}

inline mst_ui_point convert(ImVec2 point) {
    return {point.x, point.y};
}

inline ImU32 convert(mst_ui_colour colour) {
    return IM_COL32(colour >> 24, (colour >> 16) & 0xff, (colour >> 8) & 0xff, colour & 0xff);
}

inline ImVec2 corner(mst_ui_rect rect) {
    return {rect.x, rect.y};
}

inline ImVec2 far_corner(mst_ui_rect rect) {
    return {rect.x + rect.width, rect.y + rect.height};
}

inline float lines(float count) {
    return std::round(count * ImGui::GetFontSize());
}

// A label in which "##" means nothing, since a space of no width follows each "#".
std::string shown(const char *text);

// The width that mst_ui_next_width asked for, in pixels, or else `usual`.
float take_width(float usual);

// Records the part of the last widget, or of `rect`, that can be seen.
void mark(const char *name);
void mark(const char *name, ImRect rect);

void draw_chevron(ImVec2 centre, bool points_down);
ImGuiStyle make_theme(float scale);

// Gives the widgets in a block ids of their own.
struct named {
    explicit named(const char *name) {
        ImGui::PushID(shown(name).c_str());
    }
    named(const named &) = delete;
    ~named() {
        ImGui::PopID();
    }
};

} // namespace bridge
