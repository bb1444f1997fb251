// Panels that lie over a picture, as in the model viewer.
#include "client/ui/bridge_shared.h"

using namespace bridge;

constexpr float screen_margin = 0.6f; // line heights

void mst_ui_draw_text(mst_ui_point at, mst_ui_colour colour, const char *text) {
    ImGui::GetBackgroundDrawList()->AddText(convert(at), convert(colour), text);
}

void mst_ui_fill_rect(mst_ui_point from, mst_ui_point to, mst_ui_colour colour) {
    ImGui::GetBackgroundDrawList()->AddRectFilled(convert(from), convert(to), convert(colour));
}

void mst_ui_outline_rect(mst_ui_point from, mst_ui_point to, mst_ui_colour colour) {
    ImGui::GetBackgroundDrawList()->AddRect(convert(from), convert(to), convert(colour), 0.0f, 0,
                                            ImGui::GetFontSize() / font_height);
}

void mst_ui_begin_panel(const mst_panel_def *def) {
    ImVec2 screen = ImGui::GetIO().DisplaySize;
    float margin = screen_margin * ImGui::GetFontSize();
    ImGui::SetNextWindowPos(
        {margin + def->anchor.x * (screen.x - 2 * margin), margin + def->anchor.y * (screen.y - 2 * margin)},
        ImGuiCond_Always, convert(def->anchor));
    ImGuiWindowFlags flags = ImGuiWindowFlags_NoTitleBar | ImGuiWindowFlags_AlwaysAutoResize | ImGuiWindowFlags_NoMove |
                             ImGuiWindowFlags_NoFocusOnAppearing | ImGuiWindowFlags_NoNav;
    ImGui::SetNextWindowBgAlpha(0.85f);
    ImGui::Begin(def->id, nullptr,
                 def->interactive ? flags : flags | ImGuiWindowFlags_NoInputs | ImGuiWindowFlags_NoScrollbar);
}

void mst_ui_end_panel() {
    ImGui::End();
}

void mst_ui_label(mst_ui_colour colour, const char *text) {
    ImGui::PushStyleColor(ImGuiCol_Text, convert(colour));
    ImGui::TextUnformatted(text);
    ImGui::PopStyleColor();
}

void mst_ui_paragraph(mst_ui_colour colour, const char *text) {
    const float share_of_screen = 0.55f;
    ImGui::PushTextWrapPos(share_of_screen * ImGui::GetIO().DisplaySize.x);
    mst_ui_label(colour, text);
    ImGui::PopTextWrapPos();
}

void mst_ui_pair(const char *name, const char *value, float column) {
    mst_ui_label(MST_UI_FAINT, name);
    ImGui::SameLine(std::fmax(column * ImGui::GetFontSize(), ImGui::GetItemRectSize().x + 1.5f * ImGui::GetFontSize()));
    mst_ui_label(MST_UI_TEXT, value);
}

void mst_ui_same_line() {
    ImGui::SameLine();
}

void mst_ui_progress(float fraction) {
    ImGui::ProgressBar(fraction, {14.0f * ImGui::GetFontSize(), 0.5f * ImGui::GetFontSize()}, "");
}

bool mst_ui_choice(int index, const char *text, bool chosen) {
    ImVec2 start = ImGui::GetCursorPos();
    ImGui::PushID(index);
    bool clicked = ImGui::Selectable("##choice", chosen);
    ImGui::PopID();
    ImGui::SetCursorPos(start);
    ImGui::TextUnformatted(text);
    return clicked;
}
