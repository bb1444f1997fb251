// Widgets see the state of the mouse and keyboard once a frame. So events wait in a queue, and a frame takes only as
// many as it can without losing one, or their order.
#include "client/ui/state.h"

#include "core/base/maths.h"

#include <float.h>
#include <math.h>
#include <string.h>

static const float click_slack = 4.0f; // pixels

enum { FRAMES_TO_SETTLE = 2 }; // a pop-up is measured in one frame, and shown in the next

// What a frame has taken so far.
enum { MOVED = 1, CLICKED = 2, STRUCK = 4, TYPED = 8, SCROLLED = 16, LET_GO = 32 };

bool mst_ui_input(mst_ui *ui, const mst_input *input) {
    mst_array_push(&ui->inputs.waiting, *input);
    bool is_press = input->kind == MST_INPUT_BUTTON && input->down;
    return (is_press || input->kind == MST_INPUT_WHEEL) && mst_bridge_wants_mouse();
}

bool mst_ui_is_settled(const mst_ui *ui) {
    return ui->inputs.waiting.count == 0 && ui->inputs.busy_frames == 0;
}

static unsigned modifiers_of(const mst_ui_inputs *inputs) {
    const bool *held = inputs->held;
    return (held[MST_KEY_LEFT_CTRL] || held[MST_KEY_RIGHT_CTRL] ? MST_UI_CTRL : 0u) |
           (held[MST_KEY_LEFT_SHIFT] || held[MST_KEY_RIGHT_SHIFT] ? MST_UI_SHIFT : 0u) |
           (held[MST_KEY_LEFT_ALT] || held[MST_KEY_RIGHT_ALT] ? MST_UI_ALT : 0u);
}

static bool is_modifier(mst_key key) {
    return key >= MST_KEY_LEFT_CTRL;
}

// Its text comes as an event of its own, so many may share a frame.
static bool only_types(const mst_ui_inputs *inputs, mst_key key) {
    bool prints = (key >= MST_KEY_A && key <= MST_KEY_0) || (key >= MST_KEY_SPACE && key < MST_KEY_F1);
    return prints && mst_ui_is_typing() && !(modifiers_of(inputs) & MST_UI_CTRL);
}

// What the event adds to a frame, and what it may not follow in one.
static unsigned effect_of(const mst_ui_inputs *inputs, const mst_input *input, unsigned *conflicts) {
    *conflicts = 0;
    switch (input->kind) {
    case MST_INPUT_MOTION:
    case MST_INPUT_LEAVE:
        *conflicts = CLICKED | SCROLLED;
        return MOVED;
    case MST_INPUT_BUTTON:
        *conflicts = MOVED | CLICKED | STRUCK | TYPED;
        return CLICKED;
    case MST_INPUT_WHEEL:
        *conflicts = CLICKED;
        return SCROLLED;
    case MST_INPUT_TEXT:
        *conflicts = CLICKED | (mst_ui_is_typing() ? STRUCK : 0u);
        return TYPED;
    case MST_INPUT_KEY:
        if (is_modifier(input->key)) {
            *conflicts = CLICKED | STRUCK | SCROLLED;
            return 0;
        }
        if (only_types(inputs, input->key) || input->repeat) {
            *conflicts = input->down ? 0u : STRUCK;
            return 0;
        }
        *conflicts = input->down ? CLICKED | STRUCK | TYPED | LET_GO : STRUCK;
        return input->down ? STRUCK : LET_GO;
    default:
        return 0;
    }
}

static void move_mouse(mst_ui_mouse *mouse, mst_ui_point to, float scale) {
    if (mouse->at.x != -FLT_MAX && to.x != -FLT_MAX) {
        mouse->moved.x += to.x - mouse->at.x;
        mouse->moved.y += to.y - mouse->at.y;
    }
    mouse->at = to;
    for (int button = 0; button < MST_BUTTON_COUNT; button++) {
        mst_ui_point from = mouse->pressed_at[button];
        mouse->dragged[button] |= mouse->held[button] && hypotf(to.x - from.x, to.y - from.y) > click_slack * scale;
    }
    mst_bridge_move_mouse(to);
}

static void set_button(mst_ui_mouse *mouse, mst_button button, bool down) {
    mouse->pressed[button] = down;
    mouse->released[button] = !down && mouse->held[button];
    mouse->held[button] = down;
    if (down) {
        mouse->pressed_at[button] = mouse->at;
        mouse->dragged[button] = false;
    }
    mst_bridge_set_button((int)button, down);
}

static void set_key(mst_ui_inputs *inputs, const mst_input *input) {
    mst_key meant = input->letter ? input->letter : input->key;
    inputs->held[input->key] = input->down;
    inputs->struck[input->key] |= input->down;
    if (input->down && !is_modifier(input->key) && !input->repeat) {
        inputs->meant = meant;
    }
    mst_bridge_set_key(meant, input->down);
}

static void take(mst_ui_inputs *inputs, const mst_input *input, float scale) {
    mst_ui_mouse *mouse = &inputs->mouse;
    if (input->kind == MST_INPUT_MOTION) {
        move_mouse(mouse, (mst_ui_point){input->x, input->y}, scale);
    } else if (input->kind == MST_INPUT_LEAVE) {
        if (!mouse->held[MST_BUTTON_LEFT] && !mouse->held[MST_BUTTON_RIGHT] && !mouse->held[MST_BUTTON_MIDDLE]) {
            move_mouse(mouse, (mst_ui_point){-FLT_MAX, -FLT_MAX}, scale);
        }
    } else if (input->kind == MST_INPUT_BUTTON) {
        set_button(mouse, input->button, input->down);
    } else if (input->kind == MST_INPUT_WHEEL) {
        mouse->wheel += input->y;
        mst_bridge_scroll((mst_ui_point){input->x, input->y});
    } else if (input->kind == MST_INPUT_TEXT) {
        mst_bridge_type(input->text);
    } else if (input->kind == MST_INPUT_KEY && input->key < MST_KEY_COUNT) {
        set_key(inputs, input);
    }
}

void mst_ui_feed(mst_ui_inputs *inputs, float scale) {
    mst_ui_mouse *mouse = &inputs->mouse;
    mouse->moved = (mst_ui_point){0};
    mouse->wheel = 0.0f;
    memset(mouse->pressed, 0, sizeof mouse->pressed);
    memset(mouse->released, 0, sizeof mouse->released);
    memset(inputs->struck, 0, sizeof inputs->struck);
    inputs->meant = MST_KEY_NONE;

    int count = 0;
    for (unsigned taken = 0, conflicts; count < inputs->waiting.count; count++) {
        const mst_input *input = &inputs->waiting.items[count];
        unsigned effect = effect_of(inputs, input, &conflicts);
        if (taken & conflicts) {
            break;
        }
        taken |= effect;
        take(inputs, input, scale);
    }
    inputs->busy_frames = count > 0 ? FRAMES_TO_SETTLE : mst_max(inputs->busy_frames - 1, 0);
    if (count > 0) {
        inputs->waiting.count -= count;
        memmove(inputs->waiting.items, inputs->waiting.items + count,
                (size_t)inputs->waiting.count * sizeof(mst_input));
    }
    mst_bridge_set_modifiers(modifiers_of(inputs));
}

mst_ui_mouse mst_ui_get_mouse(void) {
    mst_ui_mouse mouse = mst_bridge_ui()->inputs.mouse;
    mouse.double_clicked = mst_bridge_double_clicked();
    return mouse;
}

unsigned mst_ui_modifiers(void) {
    return modifiers_of(&mst_bridge_ui()->inputs);
}

bool mst_ui_key_struck(mst_key key) {
    return mst_bridge_ui()->inputs.struck[key];
}

bool mst_ui_key_held(mst_key key) {
    return !mst_bridge_wants_keys() && mst_bridge_ui()->inputs.held[key];
}

bool mst_ui_key_pressed(mst_key key) {
    return !mst_bridge_wants_keys() && mst_ui_key_struck(key);
}

bool mst_ui_shortcut_struck(const char *keys) {
    static const char *const prefixes[] = {"Ctrl+", "Shift+", "Alt+"};
    mst_key meant = mst_bridge_ui()->inputs.meant;
    unsigned modifiers = 0;
    for (int i = 0; i < MST_COUNT_OF(prefixes); i++) {
        if (strncmp(keys, prefixes[i], strlen(prefixes[i])) == 0) {
            keys += strlen(prefixes[i]);
            modifiers |= 1u << i;
        }
    }
    return meant != MST_KEY_NONE && modifiers == mst_ui_modifiers() && meant == mst_key_from_name(keys);
}

bool mst_ui_shortcut(const char *keys) {
    return !mst_bridge_wants_keys() && mst_ui_shortcut_struck(keys);
}
