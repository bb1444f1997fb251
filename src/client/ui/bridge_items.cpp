// Text, buttons, lists and shapes, and what can be asked of the last widget.
#include "client/ui/bridge_shared.h"

#include <cstdarg>
#include <cstdio>

using namespace bridge;

namespace {

constexpr float tooltip_delay = 0.45f; // seconds
constexpr float label_share = 0.38f;   // of a property's row

ImDrawList *canvas() {
    return self().draws_on_top ? ImGui::GetForegroundDrawList() : ImGui::GetWindowDrawList();
}

// With an ellipsis in place of what is too wide.
std::string shortened(const char *text, float width) {
    if (ImGui::CalcTextSize(text).x <= width + 1.0f) {
        return text;
    }
    const char *end = text;
    float room = std::fmax(width - ImGui::CalcTextSize("…").x, 0.0f);
    ImGui::GetFont()->CalcTextSizeA(ImGui::GetFontSize(), room, 0.0f, text, nullptr, &end);
    return std::string(text, end) + "…";
}

// Cut off at `right`.
void draw_cut(ImVec2 at, float right, ImU32 colour, const char *text) {
    ImVec4 clip = {at.x, at.y, right, at.y + lines(1.2f)};
    canvas()->AddText(ImGui::GetFont(), ImGui::GetFontSize(), at, ImGui::GetColorU32(colour),
                      shortened(text, right - at.x).c_str(), nullptr, 0.0f, &clip);
}

bool lit_button(const char *label, ImVec2 size, bool is_on) {
    ImGui::PushStyleColor(ImGuiCol_Button, ImGui::GetStyleColorVec4(is_on ? ImGuiCol_ButtonActive : ImGuiCol_Button));
    ImGui::PushStyleColor(ImGuiCol_ButtonHovered, is_on ? ImGui::ColorConvertU32ToFloat4(convert(0x3a70b8ffu))
                                                        : ImGui::GetStyleColorVec4(ImGuiCol_ButtonHovered));
    bool clicked = ImGui::Button(shown(label).c_str(), size);
    ImGui::PopStyleColor(2);
    return clicked;
}

} // namespace

void bridge::draw_chevron(ImVec2 centre, bool points_down) {
    float arm = 0.24f * ImGui::GetFontSize();
    for (float across : {-arm, 0.0f, arm}) {
        float along = 0.5f * arm - std::fabs(across);
        canvas()->PathLineTo({centre.x + (points_down ? across : along), centre.y + (points_down ? along : across)});
    }
    canvas()->PathStroke(ImGui::GetColorU32(convert(MST_UI_FAINT)), 0, 0.1f * ImGui::GetFontSize());
}

void mst_ui_print(mst_ui_colour colour, const char *format, ...) {
    char text[1024];
    va_list arguments;
    va_start(arguments, format);
    std::vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    mst_ui_label(colour, text);
    mark(text);
}

void mst_ui_note(mst_ui_colour colour, const char *text) {
    ImGui::PushTextWrapPos(0.0f);
    mst_ui_label(colour, text);
    ImGui::PopTextWrapPos();
    mark(text);
}

void mst_ui_heading(const char *text) {
    ImGui::Spacing();
    mst_ui_label(MST_UI_TEXT, text);
    ImGui::Separator();
}

const char *mst_ui_property(const char *label, const char *tip) {
    named block(label);
    ImVec2 at = ImGui::GetCursorScreenPos();
    float indent = ImGui::GetCurrentWindowRead()->DC.Indent.x - ImGui::GetStyle().WindowPadding.x;
    indent = std::fmax(indent, 0.0f);
    float width = std::fmin(label_share * (ImGui::GetContentRegionAvail().x + indent), lines(11.0f)) - indent;
    width = std::floor(std::fmax(width, lines(2.0f)));
    ImGui::InvisibleButton("label", {width, ImGui::GetFrameHeight()});
    draw_cut({at.x, at.y + ImGui::GetStyle().FramePadding.y}, at.x + width, convert(MST_UI_FAINT), label);
    mst_trail_push(label);
    mark("label");
    mst_trail_pop();
    if (ImGui::IsItemHovered(ImGuiHoveredFlags_AllowWhenDisabled)) {
        std::string text = ImGui::CalcTextSize(label).x > width ? label : "";
        text += text.empty() || !tip ? "" : "\n";
        mst_ui_tooltip((text + (tip ? tip : "")).c_str());
    }
    ImGui::SameLine();
    ImGui::AlignTextToFramePadding();
    return label;
}

bool mst_ui_section(const char *name, bool starts_open) {
    ImGui::PushStyleColor(ImGuiCol_Header, convert(0x323743ffu));
    ImGui::PushStyleColor(ImGuiCol_HeaderHovered, convert(MST_UI_RAISED));
    ImGui::PushStyleColor(ImGuiCol_HeaderActive, convert(MST_UI_RAISED));
    ImGuiTreeNodeFlags flags = starts_open ? ImGuiTreeNodeFlags_DefaultOpen : 0;
#if IMGUI_VERSION_NUM >= 18970
    flags |= ImGuiTreeNodeFlags_AllowOverlap;
#else
    flags |= ImGuiTreeNodeFlags_AllowItemOverlap;
#endif
    ImGui::PushStyleColor(ImGuiCol_Text, 0u); // its own arrow is too heavy
    ImVec2 at = ImGui::GetCursorScreenPos();
    bool is_open = ImGui::CollapsingHeader(shown(name).c_str(), flags);
    ImGui::PopStyleColor(4);
    draw_chevron({at.x + lines(0.5f), at.y + 0.5f * ImGui::GetFrameHeight()}, is_open);
    draw_cut({at.x + lines(1.3f), at.y + ImGui::GetStyle().FramePadding.y}, ImGui::GetItemRectMax().x,
             ImGui::GetColorU32(ImGuiCol_Text), name);
    mark(name);
    return is_open;
}

bool mst_ui_toggle(const char *name, bool is_on) {
    bool clicked = lit_button(name, {take_width(0.0f), 0.0f}, is_on);
    mark(name);
    return clicked;
}

bool mst_ui_button(const char *name) {
    return mst_ui_toggle(name, false);
}

bool mst_ui_icon_button(const char *name, const char *icon, bool is_on) {
    named block(name);
    float side = ImGui::GetFrameHeight();
    float width = take_width(std::fmax(side, ImGui::CalcTextSize(icon).x + lines(0.4f)));
    ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, {0.0f, ImGui::GetStyle().FramePadding.y});
    bool clicked = lit_button(icon, {width, side}, is_on);
    ImGui::PopStyleVar();
    mark(name);
    mst_ui_tooltip(name);
    return clicked;
}

bool mst_ui_row(int id, const char *text, bool selected) {
    ImVec2 at = ImGui::GetCursorScreenPos();
    ImGui::PushID(id);
    bool clicked = ImGui::Selectable("##row", selected, 0);
    ImGui::PopID();
    ImGuiWindow *window = ImGui::GetCurrentWindow();
    if (window->Flags & ImGuiWindowFlags_AlwaysAutoResize) {
        window->DC.CursorMaxPos.x = std::fmax(window->DC.CursorMaxPos.x, at.x + ImGui::CalcTextSize(text).x);
    }
    draw_cut(at, ImGui::GetItemRectMax().x, ImGui::GetColorU32(ImGuiCol_Text), text);
    mark(text);
    return clicked;
}

bool mst_ui_tree_row(const mst_ui_node *node) {
    ImVec2 at = ImGui::GetCursorScreenPos();
    ImGui::PushID(node->id);
    bool clicked = ImGui::Selectable("##row", node->selected, 0);
    ImGui::PopID();
    mark(node->text);
    float right = ImGui::GetItemRectMax().x - lines(0.3f);
    at.x += lines(0.9f) * static_cast<float>(node->depth);
    if (node->is_open) {
        ImRect arrow = {at, {at.x + lines(1.0f), at.y + lines(1.0f)}};
        draw_chevron({at.x + lines(0.3f), arrow.GetCenter().y}, *node->is_open);
        mst_trail_push(node->text);
        mark("fold", arrow);
        mst_trail_pop();
        if (clicked && std::fabs(ImGui::GetMousePos().x - arrow.GetCenter().x) <= lines(0.6f)) {
            *node->is_open = !*node->is_open;
            clicked = false;
        }
    }
    at.x += lines(0.9f);
    if (node->icon) {
        draw_cut(at, right, convert(MST_UI_FAINT), node->icon);
        at.x += lines(1.2f);
    }
    draw_cut(at, right, ImGui::GetColorU32(ImGuiCol_Text), node->text);
    // Part of a number would read as another, so a detail is whole or left out.
    float detail_x = node->detail ? right - ImGui::CalcTextSize(node->detail).x : 0.0f;
    if (node->detail && detail_x >= at.x + ImGui::CalcTextSize(node->text).x + lines(0.3f)) {
        draw_cut({detail_x, at.y}, right, convert(0x8f99aaffu), node->detail);
    }
    return clicked;
}

void mst_ui_long_list(int count, int reveal, void (*list)(void *context, int index), void *context) {
    float top = ImGui::GetCursorPosY();
    float height = ImGui::GetTextLineHeightWithSpacing();
    ImGuiListClipper clipper;
    clipper.Begin(count);
    while (clipper.Step()) {
        height = clipper.ItemsHeight > 0.0f ? clipper.ItemsHeight : height;
        for (int i = clipper.DisplayStart; i < clipper.DisplayEnd; i++) {
            list(context, i);
        }
    }
    float y = top + height * static_cast<float>(reveal);
    if (reveal >= 0 && (y < ImGui::GetScrollY() || y + height > ImGui::GetScrollY() + ImGui::GetWindowHeight())) {
        ImGui::SetScrollY(std::fmax(y - 0.5f * ImGui::GetWindowHeight(), 0.0f));
    }
}

bool mst_ui_area(const char *name, mst_ui_point size) {
    std::string label = shown(name);
    ImGuiButtonFlags flags =
        ImGuiButtonFlags_MouseButtonLeft | ImGuiButtonFlags_MouseButtonRight | ImGuiButtonFlags_MouseButtonMiddle;
    ImVec2 extent = {std::fmax(size.x, 1.0f), std::fmax(size.y, 1.0f)};
#if IMGUI_VERSION_NUM >= 18970
    ImGui::SetNextItemAllowOverlap();
    bool clicked = ImGui::InvisibleButton(label.c_str(), extent, flags);
#else
    bool clicked = ImGui::InvisibleButton(label.c_str(), extent, flags | ImGuiButtonFlags_AllowItemOverlap);
    ImGuiID hovered = ImGui::GetCurrentContext()->HoveredIdPreviousFrame;
    self().covered_area = hovered != 0 && hovered != ImGui::GetItemID() ? ImGui::GetItemID() : 0;
    if (!ImGui::IsItemActive()) {
        ImGui::SetItemAllowOverlap();
    }
#endif
    mark(name);
    return clicked && ImGui::IsMouseReleased(ImGuiMouseButton_Left);
}

bool mst_ui_item_visible(void) {
    return ImGui::IsItemVisible();
}

bool mst_ui_item_hovered() {
    if (ImGui::GetDragDropPayload()) {
        return ImGui::IsItemHovered(ImGuiHoveredFlags_AllowWhenBlockedByActiveItem);
    }
    return ImGui::IsItemHovered() && (self().covered_area == 0 || self().covered_area != ImGui::GetItemID());
}

bool mst_ui_item_active() {
    return ImGui::IsItemActive();
}

bool mst_ui_item_began() {
    return ImGui::IsItemActivated();
}

bool mst_ui_item_finished() {
    return ImGui::IsItemDeactivated();
}

bool mst_ui_item_double_clicked() {
    return mst_bridge_double_clicked() && mst_ui_item_hovered();
}

void mst_ui_item_takes_wheel() {
#if IMGUI_VERSION_NUM >= 18900
    ImGui::SetItemKeyOwner(ImGuiKey_MouseWheelY);
#else
    ImGui::SetItemUsingMouseWheel();
#endif
}

mst_ui_rect mst_ui_item_rect() {
    ImVec2 from = ImGui::GetItemRectMin(), size = ImGui::GetItemRectSize();
    return {from.x, from.y, size.x, size.y};
}

void mst_ui_tooltip(const char *text) {
    if (text && *text && self().mouse_rest > tooltip_delay &&
        ImGui::IsItemHovered(ImGuiHoveredFlags_AllowWhenDisabled)) {
        ImGui::PushStyleVar(ImGuiStyleVar_Alpha, 1.0f);
        ImGui::BeginTooltip();
        ImGui::PushTextWrapPos(lines(24.0f));
        ImGui::TextUnformatted(text);
        ImGui::PopTextWrapPos();
        ImGui::EndTooltip();
        ImGui::PopStyleVar();
    }
}

bool mst_ui_is_busy() {
    return ImGui::IsAnyItemActive();
}

void mst_ui_drag_source(const char *kind, const void *data, size_t size, const char *text) {
    if (ImGui::GetItemID() != 0 && ImGui::BeginDragDropSource()) {
        ImGui::SetDragDropPayload(kind, data, size);
        ImGui::TextUnformatted(text);
        ImGui::EndDragDropSource();
    }
}

const void *mst_ui_drop_target(const char *kind) {
    const ImGuiPayload *payload = nullptr;
    if (ImGui::BeginDragDropTarget()) {
        payload = ImGui::AcceptDragDropPayload(kind);
        if (payload) { // newer versions clear it as the target ends
            const char *data = static_cast<const char *>(payload->Data);
            self().dropped.assign(data, data + payload->DataSize);
        }
        ImGui::EndDragDropTarget();
    }
    return payload ? self().dropped.data() : nullptr;
}

const void *mst_ui_dragged(const char *kind) {
    const ImGuiPayload *payload = ImGui::GetDragDropPayload();
    return payload && payload->IsDataType(kind) ? payload->Data : nullptr;
}

void mst_ui_draw_on_top(bool on) {
    self().draws_on_top = on;
}

void mst_ui_draw_line(mst_ui_point from, mst_ui_point to, mst_ui_colour colour, float thickness) {
    canvas()->AddLine(convert(from), convert(to), convert(colour), thickness);
}

void mst_ui_draw_triangle(const mst_ui_point corners[3], mst_ui_colour colour) {
    ImDrawListFlags flags = canvas()->Flags;
    canvas()->Flags &= ~ImDrawListFlags_AntiAliasedFill;
    canvas()->AddTriangleFilled(convert(corners[0]), convert(corners[1]), convert(corners[2]), convert(colour));
    canvas()->Flags = flags;
}

void mst_ui_draw_icon(mst_ui_point middle, float height, mst_ui_colour colour, const char *icon) {
    ImVec2 size = ImGui::GetFont()->CalcTextSizeA(height, FLT_MAX, 0.0f, icon);
    canvas()->AddText(nullptr, height, {middle.x - 0.5f * size.x, middle.y - 0.5f * size.y}, convert(colour), icon);
}

void mst_ui_draw_box(mst_ui_rect rect, mst_ui_colour colour, float rounding, float thickness) {
    if (thickness > 0.0f) {
        canvas()->AddRect(corner(rect), far_corner(rect), convert(colour), rounding, 0, thickness);
    } else {
        canvas()->AddRectFilled(corner(rect), far_corner(rect), convert(colour), rounding);
    }
}

void mst_ui_draw_circle(mst_ui_point centre, float radius, mst_ui_colour colour, float thickness) {
    if (thickness > 0.0f) {
        canvas()->AddCircle(convert(centre), radius, convert(colour), 0, thickness);
    } else {
        canvas()->AddCircleFilled(convert(centre), radius, convert(colour));
    }
}

void mst_ui_draw_label(mst_ui_point at, mst_ui_colour colour, const char *text) {
    canvas()->AddText(convert(at), convert(colour), text);
}

void mst_ui_draw_caption(mst_ui_point at, float width, mst_ui_colour colour, const char *text) {
    std::string fitted = shortened(text, width);
    float margin = 0.5f * (width - ImGui::CalcTextSize(fitted.c_str()).x);
    mst_ui_draw_label({std::floor(at.x + margin), at.y}, colour, fitted.c_str());
}

mst_ui_point mst_ui_text_size(const char *text) {
    return convert(ImGui::CalcTextSize(text));
}

void mst_ui_push_clip(mst_ui_rect rect) {
    ImGui::PushClipRect(corner(rect), far_corner(rect), true);
}

void mst_ui_pop_clip() {
    ImGui::PopClipRect();
}
