// Widgets that hold a value.
#include "client/ui/bridge_shared.h"

#include <algorithm>
#include <climits>
#include <cstdio>

using namespace bridge;

namespace {

constexpr ImGuiSliderFlags clamped = ImGuiSliderFlags_AlwaysClamp;
constexpr float pixels_across_range = 250.0f;

std::string with_unit(std::string format, const char *unit) {
    if (unit && *unit) {
        format += std::string(unit) == "°" ? "" : " ";
        for (; *unit; unit++) {
            format.append(*unit == '%' ? 2 : 1, *unit);
        }
    }
    return format;
}

// The fewest that show as much as `most` would.
int needed_decimals(float value, int most) {
    char text[64];
    int length = std::snprintf(text, sizeof text, "%.*f", most, static_cast<double>(value));
    int decimals = most;
    for (int at = std::min(length, int{sizeof text} - 1) - 1; decimals > 0 && text[at] == '0'; at--) {
        decimals--;
    }
    return decimals;
}

// With as many decimals as fit, since a number that is cut off would read as another.
void draw_rounded(float value, int decimals, const char *unit) {
    ImVec2 from = ImGui::GetItemRectMin(), to = ImGui::GetItemRectMax();
    char text[96];
    do {
        std::string format = with_unit("%." + std::to_string(decimals) + "f", unit);
        ImGui::DataTypeFormatString(text, sizeof text, ImGuiDataType_Float, &value, format.c_str());
    } while (decimals-- > 0 && ImGui::CalcTextSize(text).x > to.x - from.x - lines(0.4f));
    ImGui::RenderTextClipped(from, to, text, nullptr, nullptr, {0.5f, 0.5f});
}

float speed_of(const mst_ui_range &range, float value, float least) {
    if (range.speed > 0.0f) {
        return range.speed;
    }
    float across = (range.high - range.low) / pixels_across_range;
    float in_proportion = std::fmax(std::fabs(value) * 0.005f, least);
    return across > 0.0f ? (range.is_slider ? across : std::fmin(across, in_proportion)) : in_proportion;
}

void draw_share(const mst_ui_range &range, float value) {
    if (range.is_slider && !range.is_mixed && range.high > range.low) {
        float share = std::clamp((value - range.low) / (range.high - range.low), 0.0f, 1.0f);
        ImVec2 from = ImGui::GetItemRectMin(), to = ImGui::GetItemRectMax();
        ImGui::GetWindowDrawList()->AddRectFilled(from, {from.x + share * (to.x - from.x), to.y}, convert(0x4c9aff40u),
                                                  ImGui::GetStyle().FrameRounding);
    }
}

bool drag_number(const char *name, float *value, const mst_ui_range &range, float width) {
    named block(name);
    int most = range.decimals > 0 ? std::min(range.decimals, 9) : 3;
    bool is_active = ImGui::GetActiveID() == ImGui::GetID("##value");
    ImGui::SetNextItemWidth(width);
    std::string format = "%." + std::to_string(is_active ? most : needed_decimals(*value, most)) + "f";
    float edited = *value;
    // Typing starts from what the format gives, so that keeps every digit, and the text at rest is drawn apart.
    bool is_drawn_apart = !is_active && !range.is_mixed;
    ImGui::PushStyleColor(ImGuiCol_Text, is_drawn_apart ? ImVec4{} : ImGui::GetStyleColorVec4(ImGuiCol_Text));
    bool changed =
        ImGui::DragFloat("##value", &edited, speed_of(range, edited, 0.01f), range.low, range.high,
                         range.is_mixed && !is_active ? "—" : with_unit(format, range.unit).c_str(), clamped) &&
        std::isfinite(edited);
    ImGui::PopStyleColor();
    if (is_drawn_apart && ImGui::IsItemVisible()) {
        draw_rounded(*value, needed_decimals(*value, most), range.unit);
    }
    *value = changed ? edited : *value;
    draw_share(range, *value);
    mark(name);
    return changed;
}

int to_int(float value) {
    return static_cast<int>(std::clamp<double>(value, INT_MIN / 2, INT_MAX / 2));
}

// Keeps what is typed until the field is left. Two can be alive, as the keyboard passes from one field to the next.
bool type_draft(char *text, size_t capacity, const char *hint) {
    std::vector<draft> &drafts = self().drafts;
    ImGuiID id = ImGui::GetID("##value");
    int frame = ImGui::GetFrameCount();
    std::string typed = text;
    bool was_drafted = false;
    for (size_t i = drafts.size(); i-- > 0;) {
        bool is_stale = drafts[i].frame < frame - 1;
        if (drafts[i].id == id && !is_stale) {
            typed = drafts[i].text;
            was_drafted = true;
        }
        if (drafts[i].id == id || is_stale) {
            drafts.erase(drafts.begin() + static_cast<std::ptrdiff_t>(i));
        }
    }
    typed.resize(capacity);
    ImGui::InputTextWithHint("##value", hint, typed.data(), capacity, ImGuiInputTextFlags_AutoSelectAll);
    typed.resize(typed.find('\0'));
    if (ImGui::IsItemActive()) {
        drafts.push_back({id, frame, typed});
        return false;
    }
    if (!was_drafted || typed == text) {
        return false;
    }
    std::snprintf(text, capacity, "%s", typed.c_str());
    return true;
}

} // namespace

bool mst_ui_number(const char *name, float *value, const mst_ui_range *range) {
    return drag_number(name, value, range ? *range : mst_ui_range{}, take_width(-FLT_MIN));
}

bool mst_ui_integer(const char *name, int *value, const mst_ui_range *range) {
    named block(name);
    mst_ui_range limits = range ? *range : mst_ui_range{};
    bool is_active = ImGui::GetActiveID() == ImGui::GetID("##value");
    ImGui::SetNextItemWidth(take_width(-FLT_MIN));
    bool changed = ImGui::DragInt(
        "##value", value, std::fmax(speed_of(limits, static_cast<float>(*value), 0.1f), 0.05f), to_int(limits.low),
        to_int(limits.high), limits.is_mixed && !is_active ? "—" : with_unit("%d", limits.unit).c_str(), clamped);
    draw_share(limits, static_cast<float>(*value));
    mark(name);
    return changed;
}

unsigned mst_ui_vector(const char *name, float *values, int count, const mst_ui_range *range) {
    static const char *const parts[] = {"X", "Y", "Z", "W"};
    static const mst_ui_colour colours[] = {0xe5534bffu, 0x6bc46dffu, 0x539bf5ffu, MST_UI_FAINT};
    named block(name);
    const ImGuiStyle &style = ImGui::GetStyle();
    ImGui::PushItemWidth(take_width(-FLT_MIN));
    float gaps = style.ItemInnerSpacing.x * static_cast<float>(count - 1);
    float width = std::fmax((ImGui::CalcItemWidth() - gaps) / static_cast<float>(count), 1.0f);
    ImGui::PopItemWidth();
    unsigned changed = 0;
    mst_trail_push(name);
    ImGui::BeginGroup();
    for (int i = 0; i < count; i++) {
        if (i > 0) {
            ImGui::SameLine(0.0f, style.ItemInnerSpacing.x);
        }
        changed |= drag_number(parts[i], &values[i], range ? *range : mst_ui_range{}, width) ? 1u << i : 0u;
        ImVec2 from = ImGui::GetItemRectMin();
        ImGui::GetWindowDrawList()->AddRectFilled(from, {from.x + lines(0.14f), ImGui::GetItemRectMax().y},
                                                  convert(colours[i]));
    }
    ImGui::EndGroup();
    mst_trail_pop();
    return changed;
}

bool mst_ui_checkbox(const char *name, bool *value) {
    named block(name);
    take_width(0.0f);
    bool changed = ImGui::Checkbox("##value", value);
    mark(name);
    return changed;
}

bool mst_ui_colour_field(const char *name, float *channels, int count) {
    named block(name);
    ImGui::SetNextItemWidth(take_width(-FLT_MIN));
    ImGuiColorEditFlags flags = ImGuiColorEditFlags_DisplayHex | ImGuiColorEditFlags_NoOptions;
    bool changed = count == 4 ? ImGui::ColorEdit4("##value", channels, flags | ImGuiColorEditFlags_AlphaBar)
                              : ImGui::ColorEdit3("##value", channels, flags);
    mark(name);
    return changed;
}

bool mst_ui_text_field(const char *name, char *text, size_t capacity, const char *hint, mst_ui_typing typing) {
    named block(name);
    ImGui::SetNextItemWidth(take_width(-FLT_MIN));
    hint = hint ? hint : "";
    bool changed = typing == MST_UI_WHEN_DONE ? type_draft(text, capacity, hint)
                                              : ImGui::InputTextWithHint("##value", hint, text, capacity);
    mark(name);
    if (typing == MST_UI_ON_ENTER) {
        return ImGui::IsItemDeactivated() &&
               (mst_ui_key_struck(MST_KEY_ENTER) || mst_ui_key_struck(MST_KEY_KEYPAD_ENTER));
    }
    return changed;
}

void mst_ui_focus_next() {
    ImGui::SetKeyboardFocusHere();
}

void mst_ui_stop_typing() {
    if (self().was_typing) {
        ImGui::ClearActiveID();
    }
}

bool mst_ui_stopped_typing() {
    return self().was_typing && ImGui::GetActiveID() != ImGui::GetCurrentContext()->ActiveIdPreviousFrame;
}

bool mst_ui_combo(const char *name, int *index, const char *const *choices) {
    int count = 0;
    while (choices[count]) {
        count++;
    }
    int before = *index;
    if (mst_ui_begin_combo(name, before >= 0 && before < count ? choices[before] : "")) {
        for (int i = 0; i < count; i++) {
            *index = mst_ui_row(i, choices[i], i == before) ? i : *index;
        }
        mst_ui_end_combo();
    }
    return *index != before;
}
