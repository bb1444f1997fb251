// Dear ImGui's context, its input and its output. What differs between versions 1.86 and 1.92 is behind an #if.
#include "client/ui/bridge_shared.h"

static_assert(sizeof(ImDrawVert) == sizeof(mst_bridge_vertex) && sizeof(ImDrawIdx) == sizeof(uint16_t),
              "Dear ImGui was built with another vertex layout");

using namespace bridge;

namespace {

// Latin, Greek, Cyrillic, punctuation, arrows, mathematics, shapes and dingbats.
constexpr ImWchar glyph_ranges[] = {0x20,   0x17f,  0x370,  0x4ff,  0x200b, 0x205e, 0x2190, 0x22ff,
                                    0x2300, 0x2328, 0x25a0, 0x27bf, 0x27f2, 0x27f3, 0};

constexpr struct {
    mst_key ours;
    ImGuiKey theirs;
} editing_keys[] = {
    {MST_KEY_TAB, ImGuiKey_Tab},
    {MST_KEY_LEFT, ImGuiKey_LeftArrow},
    {MST_KEY_RIGHT, ImGuiKey_RightArrow},
    {MST_KEY_UP, ImGuiKey_UpArrow},
    {MST_KEY_DOWN, ImGuiKey_DownArrow},
    {MST_KEY_PAGE_UP, ImGuiKey_PageUp},
    {MST_KEY_PAGE_DOWN, ImGuiKey_PageDown},
    {MST_KEY_HOME, ImGuiKey_Home},
    {MST_KEY_END, ImGuiKey_End},
    {MST_KEY_INSERT, ImGuiKey_Insert},
    {MST_KEY_DELETE, ImGuiKey_Delete},
    {MST_KEY_BACKSPACE, ImGuiKey_Backspace},
    {MST_KEY_SPACE, ImGuiKey_Space},
    {MST_KEY_ENTER, ImGuiKey_Enter},
    {MST_KEY_ESCAPE, ImGuiKey_Escape},
    {MST_KEY_A, ImGuiKey_A},
    {MST_KEY_C, ImGuiKey_C},
    {MST_KEY_V, ImGuiKey_V},
    {MST_KEY_X, ImGuiKey_X},
    {MST_KEY_Y, ImGuiKey_Y},
    {MST_KEY_Z, ImGuiKey_Z},
};

// An id of zero means none to Dear ImGui.
ImTextureID id_of_picture(int picture) {
    return (ImTextureID)(static_cast<intptr_t>(picture) + 1); // NOLINT(performance-no-int-to-ptr)
}

} // namespace

std::string bridge::shown(const char *text) {
    std::string label;
    for (; *text; text++) {
        label += *text;
        label += *text == '#' ? "\u200b" : "";
    }
    return label;
}

float bridge::take_width(float usual) {
    float asked = self().next_width;
    self().next_width = 0.0f;
    return asked != 0.0f ? lines(asked) : usual;
}

void bridge::mark(const char *name, ImRect rect) {
    const ImGuiWindow *window = ImGui::GetCurrentWindowRead();
    rect.ClipWithFull(window->ClipRect);
    if (!window->SkipItems && rect.GetWidth() > 0.0f && rect.GetHeight() > 0.0f) {
        mst_trail_mark(name, {rect.Min.x, rect.Min.y, rect.GetWidth(), rect.GetHeight()},
                       ImGui::GetCurrentContext()->BeginPopupStack.Size);
    }
}

void bridge::mark(const char *name) {
    mark(name, {ImGui::GetItemRectMin(), ImGui::GetItemRectMax()});
}

void mst_bridge_create(mst_ui *ui) {
    ImGui::CreateContext();
    ImGuiIO &io = ImGui::GetIO();
    io.UserData = new state;
    self().ui = ui;
    io.IniFilename = nullptr;
    io.BackendFlags |= ImGuiBackendFlags_RendererHasVtxOffset;
    io.ConfigDragClickToInputText = true;
#if IMGUI_VERSION_NUM >= 19110
    ImGuiPlatformIO &platform = ImGui::GetPlatformIO();
    platform.Platform_GetClipboardTextFn = [](ImGuiContext *) { return mst_ui_clipboard(); };
    platform.Platform_SetClipboardTextFn = [](ImGuiContext *, const char *text) { mst_ui_set_clipboard(text); };
#else
    io.GetClipboardTextFn = [](void *) { return mst_ui_clipboard(); };
    io.SetClipboardTextFn = [](void *, const char *text) { mst_ui_set_clipboard(text); };
#endif
#if IMGUI_VERSION_NUM >= 18700
    io.ConfigInputTrickleEventQueue = false; // inputs.c has done that
#else
    for (auto key : editing_keys) {
        io.KeyMap[key.theirs] = key.ours;
    }
#endif
}

void mst_bridge_destroy() {
    delete &self();
    ImGui::DestroyContext();
}

mst_ui *mst_bridge_ui() {
    return self().ui;
}

mst_bridge_atlas mst_bridge_set_scale(float scale, void *font, size_t font_size) {
    ImGui::GetStyle() = make_theme(scale);
    ImFontAtlas *fonts = ImGui::GetIO().Fonts;
    ImFontConfig config;
    config.SizePixels = std::round(font_height * scale);
    config.FontDataOwnedByAtlas = false;
    config.OversampleH = 2;
    config.RasterizerMultiply = 1.15f;
    fonts->Clear();
    if (font) {
        fonts->AddFontFromMemoryTTF(font, static_cast<int>(font_size), config.SizePixels, &config, glyph_ranges);
    } else {
        config.FontDataOwnedByAtlas = true;
        fonts->AddFontDefault(&config);
    }
    mst_bridge_atlas atlas = {};
    unsigned char *pixels = nullptr;
    fonts->GetTexDataAsRGBA32(&pixels, &atlas.width, &atlas.height);
    fonts->SetTexID(id_of_picture(0));
    atlas.pixels = pixels;
    return atlas;
}

#if IMGUI_VERSION_NUM >= 18700

void mst_bridge_move_mouse(mst_ui_point at) {
    ImGui::GetIO().AddMousePosEvent(at.x, at.y);
}

void mst_bridge_set_button(int button, bool down) {
    ImGui::GetIO().AddMouseButtonEvent(button, down);
}

void mst_bridge_scroll(mst_ui_point notches) {
    ImGui::GetIO().AddMouseWheelEvent(-notches.x, notches.y);
}

void mst_bridge_set_key(mst_key key, bool down) {
    for (auto known : editing_keys) {
        if (known.ours == (key == MST_KEY_KEYPAD_ENTER ? MST_KEY_ENTER : key)) {
            ImGui::GetIO().AddKeyEvent(known.theirs, down);
        }
    }
}

void mst_bridge_set_modifiers(unsigned modifiers) {
    ImGui::GetIO().AddKeyEvent(ImGuiMod_Ctrl, modifiers & MST_UI_CTRL);
    ImGui::GetIO().AddKeyEvent(ImGuiMod_Shift, modifiers & MST_UI_SHIFT);
    ImGui::GetIO().AddKeyEvent(ImGuiMod_Alt, modifiers & MST_UI_ALT);
}

#else

void mst_bridge_move_mouse(mst_ui_point at) {
    ImGui::GetIO().MousePos = convert(at);
}

void mst_bridge_set_button(int button, bool down) {
    ImGui::GetIO().MouseDown[button] = down;
}

void mst_bridge_scroll(mst_ui_point notches) {
    ImGui::GetIO().MouseWheelH -= notches.x;
    ImGui::GetIO().MouseWheel += notches.y;
}

void mst_bridge_set_key(mst_key key, bool down) {
    ImGui::GetIO().KeysDown[key == MST_KEY_KEYPAD_ENTER ? MST_KEY_ENTER : key] = down;
}

void mst_bridge_set_modifiers(unsigned modifiers) {
    ImGui::GetIO().KeyCtrl = modifiers & MST_UI_CTRL;
    ImGui::GetIO().KeyShift = modifiers & MST_UI_SHIFT;
    ImGui::GetIO().KeyAlt = modifiers & MST_UI_ALT;
}

#endif

void mst_bridge_type(const char *text) {
    ImGui::GetIO().AddInputCharactersUTF8(text);
}

bool mst_bridge_double_clicked() {
    return ImGui::IsMouseDoubleClicked(ImGuiMouseButton_Left);
}

bool mst_bridge_wants_mouse() {
    return ImGui::GetIO().WantCaptureMouse;
}

bool mst_bridge_wants_keys() {
    return self().was_typing || self().had_popup;
}

bool mst_ui_is_typing() {
    return self().was_typing;
}

mst_cursor mst_bridge_cursor() {
    ImGuiMouseCursor cursor = ImGui::GetMouseCursor();
    return cursor >= ImGuiMouseCursor_Arrow && cursor <= ImGuiMouseCursor_Hand ? static_cast<mst_cursor>(cursor)
                                                                               : MST_CURSOR_ARROW;
}

void mst_ui_set_cursor(mst_cursor cursor) {
    static_assert(int{MST_CURSOR_HAND} == int{ImGuiMouseCursor_Hand}, "the cursors are in Dear ImGui's order");
    ImGui::SetMouseCursor(cursor <= MST_CURSOR_HAND ? cursor : MST_CURSOR_ARROW);
}

void mst_bridge_draw_picture(mst_ui_rect rect, int picture, bool upside_down) {
    float top = upside_down ? 1.0f : 0.0f;
    ImGui::GetWindowDrawList()->AddImage(id_of_picture(picture), corner(rect), far_corner(rect), {0.0f, top},
                                         {1.0f, 1.0f - top});
}

void mst_bridge_begin(mst_ui_point size, float seconds) {
    ImGuiIO &io = ImGui::GetIO();
    io.DisplaySize = convert(size);
    io.DeltaTime = std::fmax(seconds, FLT_EPSILON);
    ImGui::NewFrame();
    bool is_still = io.MouseDelta.x == 0.0f && io.MouseDelta.y == 0.0f && !ImGui::IsAnyMouseDown();
    self().mouse_rest = is_still ? self().mouse_rest + seconds : 0.0f;
}

void mst_bridge_end(void (*draw)(void *context, const mst_bridge_batch *batch), void *context) {
    const ImGuiContext &imgui = *ImGui::GetCurrentContext();
    self().was_typing = imgui.ActiveId != 0 && imgui.ActiveId == imgui.InputTextState.ID &&
                        (imgui.WantTextInputNextFrame == 1 || !ImGui::IsAnyMouseDown());
    self().had_active_item = ImGui::IsAnyItemActive();
    self().had_popup = ImGui::IsPopupOpen("", ImGuiPopupFlags_AnyPopup);
    ImGui::Render();
    const ImDrawData *data = ImGui::GetDrawData();
    for (int i = 0; i < data->CmdListsCount; i++) {
        const ImDrawList *list = data->CmdLists[i];
        mst_bridge_batch batch = {};
        batch.vertices = reinterpret_cast<const mst_bridge_vertex *>(list->VtxBuffer.Data);
        batch.vertex_count = list->VtxBuffer.Size;
        batch.indices = list->IdxBuffer.Data;
        batch.index_count = list->IdxBuffer.Size;
        for (const ImDrawCmd &command : list->CmdBuffer) {
            batch.first_index = static_cast<int>(command.IdxOffset);
            batch.count = static_cast<int>(command.ElemCount);
            batch.base_vertex = static_cast<int>(command.VtxOffset);
            batch.picture = static_cast<int>((intptr_t)command.GetTexID()) - 1;
            batch.clip_from = {command.ClipRect.x, command.ClipRect.y};
            batch.clip_to = {command.ClipRect.z, command.ClipRect.w};
            draw(context, &batch);
            batch.vertices = nullptr;
        }
    }
}
