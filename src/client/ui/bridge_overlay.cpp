// Panels that lie over a picture, as in the model viewer.
#include "client/ui/bridge_shared.h"

using namespace bridge;

constexpr float screen_margin = 0.6f; // line heights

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
