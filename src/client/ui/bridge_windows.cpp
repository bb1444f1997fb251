// The theme, windows, menus and pop-ups, and the arrangement of widgets in them.
#include "client/ui/bridge_shared.h"

using namespace bridge;

namespace {

constexpr ImGuiWindowFlags fixed_window = ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoMove |
                                          ImGuiWindowFlags_NoScrollWithMouse | ImGuiWindowFlags_NoSavedSettings;

constexpr mst_ui_colour well = 0x191c22ffu, lit_well = 0x1f232bffu, hover = 0x4a5263ffu, chosen = 0x2f5d9bffu;

constexpr struct {
    ImGuiCol which;
    mst_ui_colour colour;
} palette[] = {
    {ImGuiCol_Text, 0xe3e7eeffu},
    {ImGuiCol_TextDisabled, 0x7d8696ffu},
    {ImGuiCol_WindowBg, MST_UI_BACKDROP},
    {ImGuiCol_PopupBg, 0x2b303affu},
    {ImGuiCol_Border, 0x454c5bffu},
    {ImGuiCol_FrameBg, well},
    {ImGuiCol_FrameBgHovered, lit_well},
    {ImGuiCol_FrameBgActive, MST_UI_BACKDROP},
    {ImGuiCol_TitleBg, MST_UI_STRIP},
    {ImGuiCol_TitleBgActive, MST_UI_STRIP},
    {ImGuiCol_MenuBarBg, MST_UI_BACKDROP},
    {ImGuiCol_ScrollbarBg, 0},
    {ImGuiCol_ScrollbarGrab, MST_UI_RAISED},
    {ImGuiCol_ScrollbarGrabHovered, hover},
    {ImGuiCol_ScrollbarGrabActive, chosen},
    {ImGuiCol_CheckMark, MST_UI_SELECTED},
    {ImGuiCol_Button, MST_UI_RAISED},
    {ImGuiCol_ButtonHovered, hover},
    {ImGuiCol_ButtonActive, chosen},
    {ImGuiCol_Header, chosen},
    {ImGuiCol_HeaderHovered, 0x3d5274ffu},
    {ImGuiCol_HeaderActive, chosen},
    {ImGuiCol_Separator, MST_UI_RAISED},

    {ImGuiCol_PlotHistogram, MST_UI_ACCENT},
    {ImGuiCol_TableHeaderBg, 0x30353fffu},
    {ImGuiCol_TableRowBgAlt, 0xffffff07u},
    {ImGuiCol_TextSelectedBg, 0x4c9aff60u},
    {ImGuiCol_DragDropTarget, MST_UI_ACCENT},
    {ImGuiCol_ModalWindowDimBg, 0x00000088u},
};

void begin_fixed(const char *name, mst_ui_rect rect, ImGuiWindowFlags flags) {
    ImGui::SetNextWindowPos(corner(rect));
    ImGui::SetNextWindowSize({rect.width, rect.height});
    ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {0.0f, 0.0f});
    ImGui::PushStyleVar(ImGuiStyleVar_WindowRounding, 0.0f);
    ImGui::Begin(name, nullptr, fixed_window | flags);
    ImGui::PopStyleVar(2);
}

void begin_child(const char *name, ImVec2 size, bool padded, mst_ui_colour colour, ImGuiWindowFlags flags) {
    ImGui::PushStyleColor(ImGuiCol_ChildBg, convert(colour));
#if IMGUI_VERSION_NUM >= 19000
    ImGui::BeginChild(shown(name).c_str(), size, padded ? ImGuiChildFlags_AlwaysUseWindowPadding : 0, flags);
#else
    ImGui::BeginChild(shown(name).c_str(), size, false,
                      padded ? flags | ImGuiWindowFlags_AlwaysUseWindowPadding : flags);
#endif
    ImGui::PopStyleColor();
    mst_trail_push(name);
}

bool enter_popup(const char *name, bool is_open) {
    if (is_open) {
        mst_trail_push(name);
        if (mst_ui_key_struck(MST_KEY_ESCAPE) && !self().had_active_item &&
            ImGui::IsWindowFocused(ImGuiFocusedFlags_ChildWindows)) {
            ImGui::CloseCurrentPopup();
        }
    }
    return is_open;
}

} // namespace

ImGuiStyle bridge::make_theme(float scale) {
    ImGuiStyle style;
    style.WindowPadding = {9.0f, 8.0f};
    style.WindowMinSize = {8.0f, 8.0f};
    style.FramePadding = {7.0f, 4.0f};
    style.ItemSpacing = {6.0f, 5.0f};
    style.ItemInnerSpacing = {3.0f, 4.0f};
    style.CellPadding = {5.0f, 2.0f};
    style.IndentSpacing = 12.0f;
    style.ScrollbarSize = 11.0f;
    style.WindowRounding = 6.0f;
    style.PopupRounding = 5.0f;
    style.FrameRounding = 3.0f;

    style.WindowBorderSize = 0.0f;
    style.DisabledAlpha = 0.45f;
    style.WindowTitleAlign = {0.5f, 0.5f};
    for (auto entry : palette) {
        style.Colors[entry.which] = ImGui::ColorConvertU32ToFloat4(convert(entry.colour));
    }
    style.ScaleAllSizes(scale);
    return style;
}

void mst_ui_begin_backdrop() {
    ImVec2 screen = ImGui::GetIO().DisplaySize;
    begin_fixed("backdrop", {0.0f, 0.0f, screen.x, screen.y},
                ImGuiWindowFlags_MenuBar | ImGuiWindowFlags_NoBringToFrontOnFocus | ImGuiWindowFlags_NoBackground);
}

bool mst_ui_begin_floating(int id, mst_ui_rect rect) {
    begin_fixed(("floating " + std::to_string(id)).c_str(), rect, 0);
    return ImGui::IsWindowFocused(ImGuiFocusedFlags_ChildWindows);
}

void mst_ui_end_window() {
    ImGui::Dummy({0.0f, 0.0f}); // newer versions want a widget after the last mst_ui_set_place
    ImGui::End();
}

void mst_ui_begin_pane(const char *name, mst_ui_rect rect, bool is_bare, bool takes_focus) {
    ImGui::SetCursorScreenPos(corner(rect));
    if (takes_focus) {
        ImGui::SetNextWindowFocus();
    }
    begin_child(name, {std::fmax(rect.width, 1.0f), std::fmax(rect.height, 1.0f)}, !is_bare, MST_UI_SURFACE,
                is_bare ? ImGuiWindowFlags_NoScrollbar | ImGuiWindowFlags_NoScrollWithMouse : 0);
    mst_trail_mark("pane", rect, 0);
}

void mst_ui_end_pane() {
    mst_ui_end_region();
}

void mst_ui_begin_region(const char *name, float width, float height, bool framed) {
    ImGui::PushStyleVar(ImGuiStyleVar_ChildRounding, ImGui::GetStyle().FrameRounding);
    begin_child(name, {lines(width), lines(height)}, framed, framed ? lit_well : 0, 0);
    ImGui::PopStyleVar();
}

void mst_ui_end_region() {
#if IMGUI_VERSION_NUM >= 18900
    if (ImGui::GetCurrentWindowRead()->DC.IsSetPos) {
        ImGui::Dummy({0.0f, 0.0f});
    }
#endif
    mst_trail_pop();
    ImGui::EndChild();
}

bool mst_ui_window_focused() {
    return ImGui::IsWindowFocused(ImGuiFocusedFlags_ChildWindows);
}

void mst_ui_scroll_here() {
    ImGui::SetScrollHereY();
}

bool mst_ui_is_scrolled_to_end() {
    return ImGui::GetScrollY() >= ImGui::GetScrollMaxY() - 1.0f;
}

float mst_ui_line_height() {
    return ImGui::GetFontSize();
}

mst_ui_point mst_ui_room() {
    return convert(ImGui::GetContentRegionAvail());
}

mst_ui_point mst_ui_place() {
    return convert(ImGui::GetCursorScreenPos());
}

void mst_ui_set_place(mst_ui_point at) {
    ImGui::SetCursorScreenPos(convert(at));
}

void mst_ui_space() {
    ImGui::Spacing();
}

void mst_ui_separator() {
    ImGui::Separator();
}

void mst_ui_indent(int steps) {
    if (steps != 0) {
        ImGui::Indent(static_cast<float>(steps) * ImGui::GetStyle().IndentSpacing);
    }
}

void mst_ui_next_width(float width) {
    self().next_width = width;
}

void mst_ui_same_line_if_room(float width) {
    float right = ImGui::GetCursorScreenPos().x + ImGui::GetContentRegionAvail().x;
    if (ImGui::GetItemRectMax().x + ImGui::GetStyle().ItemSpacing.x + lines(width) <= right) {
        ImGui::SameLine();
    }
}

void mst_ui_push_scope(int id, const char *text) {
    ImGui::PushID(id);
    mst_trail_push(text);
}

void mst_ui_pop_scope() {
    mst_trail_pop();
    ImGui::PopID();
}

void mst_ui_begin_disabled(bool disabled) {
    ImGui::BeginDisabled(disabled);
}

void mst_ui_end_disabled() {
    ImGui::EndDisabled();
}

bool mst_ui_begin_table(const char *name, int columns, const char *const *headings, const float *weights) {
    if (!ImGui::BeginTable(shown(name).c_str(), columns, headings ? ImGuiTableFlags_RowBg : 0)) {
        return false;
    }
    for (int i = 0; i < columns; i++) {
        ImGui::TableSetupColumn(headings ? shown(headings[i]).c_str() : "", ImGuiTableColumnFlags_WidthStretch,
                                weights ? weights[i] : 1.0f);
    }
    if (headings) {
        ImGui::TableHeadersRow();
    }
    return true;
}

void mst_ui_cell() {
    ImGui::TableNextColumn();
}

void mst_ui_end_table() {
    ImGui::EndTable();
}

bool mst_ui_begin_menu_bar() {
    if (!ImGui::BeginMenuBar()) {
        return false;
    }
    ImGui::SetCursorPosX(ImGui::GetCursorPosX() + lines(0.3f));
    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {lines(0.9f), lines(0.5f)});
    return true;
}

void mst_ui_end_menu_bar() {
    ImGui::PopStyleVar();
    ImGui::EndMenuBar();
}

bool mst_ui_begin_menu(const char *name) {
    ImVec2 at = ImGui::GetCursorScreenPos();
    ImVec2 size = ImGui::CalcTextSize(name);
    mark(name, {at, {at.x + size.x, at.y + size.y}});
    return enter_popup(name, ImGui::BeginMenu(shown(name).c_str()));
}

void mst_ui_end_menu() {
    mst_trail_pop();
    ImGui::EndMenu();
}

bool mst_ui_menu_item(const char *text, const char *keys, bool checked, bool enabled) {
    bool clicked = ImGui::MenuItem(text[0] ? shown(text).c_str() : " ", keys, checked, enabled);
    mark(text);
    return clicked;
}

void mst_ui_open_popup(const char *name) {
    ImGui::OpenPopup(shown(name).c_str());
}

bool mst_ui_begin_popup(const char *name) {
    ImGui::SetNextWindowSizeConstraints({lines(13.0f), 0.0f}, {FLT_MAX, 0.8f * ImGui::GetIO().DisplaySize.y});
    return enter_popup(name, ImGui::BeginPopup(shown(name).c_str(), ImGuiWindowFlags_NoMove));
}

bool mst_ui_begin_context_menu(const char *name) {
    if (ImGui::IsMouseReleased(ImGuiMouseButton_Right) && !mst_ui_get_mouse().dragged[MST_BUTTON_RIGHT] &&
        ImGui::IsItemHovered(ImGuiHoveredFlags_AllowWhenBlockedByPopup)) {
        mst_ui_open_popup(name);
    }
    return mst_ui_begin_popup(name);
}

bool mst_ui_begin_dialog(const char *name, float width) {
    ImVec2 screen = ImGui::GetIO().DisplaySize;
    float pixels = std::fmin(lines(width), screen.x);
    ImGui::SetNextWindowPos({0.5f * screen.x, 0.45f * screen.y}, ImGuiCond_Always, {0.5f, 0.5f});
    ImGui::SetNextWindowSizeConstraints({pixels, 0.0f}, {pixels, 0.9f * screen.y});
    ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {lines(1.0f), lines(0.9f)});
    bool is_open = ImGui::BeginPopupModal(shown(name).c_str(), nullptr,
                                          ImGuiWindowFlags_AlwaysAutoResize | ImGuiWindowFlags_NoMove);
    ImGui::PopStyleVar();
    return enter_popup(name, is_open);
}

void mst_ui_close_popup() {
    ImGui::CloseCurrentPopup();
}

void mst_ui_end_popup() {
    mst_trail_pop();
    ImGui::EndPopup();
}

// Its face is drawn first, since the list is the current window once it is open.
bool mst_ui_begin_combo(const char *name, const char *text) {
    ImGui::SetNextItemWidth(take_width(-FLT_MIN));
    ImVec2 at = ImGui::GetCursorScreenPos(), padding = ImGui::GetStyle().FramePadding;
    ImRect face = {at, {at.x + ImGui::CalcItemWidth(), at.y + ImGui::GetFrameHeight()}};
    bool is_hovered = ImGui::IsWindowHovered() && ImGui::IsMouseHoveringRect(face.Min, face.Max);
    ImGui::RenderFrame(face.Min, face.Max, ImGui::GetColorU32(is_hovered ? ImGuiCol_ButtonHovered : ImGuiCol_Button),
                       false, ImGui::GetStyle().FrameRounding);
    ImGui::RenderTextClipped({at.x + padding.x, at.y + padding.y}, {face.Max.x - lines(1.3f), face.Max.y},
                             shown(text ? text : "").c_str(), nullptr, nullptr);
    draw_chevron({face.Max.x - lines(0.75f), face.GetCenter().y}, true);
    mark(name, face);
    ImGui::PushStyleColor(ImGuiCol_FrameBg, 0u);
    ImGui::PushStyleColor(ImGuiCol_FrameBgHovered, 0u);
    bool is_open = ImGui::BeginCombo(("##" + shown(name)).c_str(), "",
                                     ImGuiComboFlags_HeightLargest | ImGuiComboFlags_NoArrowButton);
    ImGui::PopStyleColor(2);
    return enter_popup(name, is_open);
}

void mst_ui_end_combo() {
    mst_trail_pop();
    ImGui::EndCombo();
}
