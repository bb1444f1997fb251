#include "client/interface/pointer.h"

#include "core/base/maths.h"

#include <string.h>

enum { MOST_WAITING = 4096 };

mst_pointer mst_pointer_make(void) {
    return (mst_pointer){.covering_screen = -1, .typing_screen = -1, .next_typing_screen = -1};
}

void mst_pointer_free(mst_pointer *pointer) {
    mst_array_free(&pointer->waiting);
    mst_array_free(&pointer->typed);
    mst_array_free(&pointer->covers);
}

void mst_pointer_add(mst_pointer *pointer, const mst_input *input) {
    if (pointer->waiting.count < MOST_WAITING || (!input->down && input->kind != MST_INPUT_MOTION)) {
        mst_array_push(&pointer->waiting, *input);
    }
}

// What a frame has taken so far.
typedef struct taking {
    bool has_button, has_key;
} taking;

static bool is_modifier(mst_control control) {
    return control >= MST_KEY_LEFT_CTRL && control <= MST_KEY_RIGHT_ALT;
}

static bool must_wait(const mst_pointer *pointer, taking taken, const mst_input *input) {
    mst_control control = mst_control_of(input);
    const mst_control_state *state = &pointer->controls[control];
    bool moves = (input->kind == MST_INPUT_MOTION || input->kind == MST_INPUT_BUTTON) &&
                 (input->x != pointer->hands.x || input->y != pointer->hands.y);
    bool leaves = input->kind == MST_INPUT_LEAVE || (input->kind == MST_INPUT_FOCUS && !input->down);
    bool is_press = control && input->down && !input->repeat;
    if (is_press && (state->clicks > 0 || state->released)) {
        return true;
    }
    if (is_modifier(control) || leaves) {
        return taken.has_button || taken.has_key;
    }
    // A key may change what a click does, and a click, Return or Escape where the keys go.
    bool is_typing = input->kind == MST_INPUT_TEXT || (is_press && control < MST_KEY_COUNT);
    const mst_control_state *keys = pointer->controls;
    bool has_ended_text =
        keys[MST_KEY_ENTER].clicks + keys[MST_KEY_KEYPAD_ENTER].clicks + keys[MST_KEY_ESCAPE].clicks > 0;
    return (has_ended_text && is_typing) || (taken.has_button && (moves || is_typing)) ||
           (taken.has_key && is_press && control >= MST_KEY_COUNT);
}

static void take(mst_pointer *pointer, taking *taken, const mst_input *input) {
    mst_control control = mst_control_of(input);
    if (control && !input->repeat) {
        mst_control_state *state = &pointer->controls[control];
        state->clicks = input->down ? mst_max(input->clicks, 1) : state->clicks;
        state->released = !input->down;
        taken->has_button |= input->kind == MST_INPUT_BUTTON;
        taken->has_key |= input->kind == MST_INPUT_KEY && input->down && !is_modifier(control);
    }
    if (input->kind == MST_INPUT_TEXT || (control && input->down)) {
        mst_array_push(&pointer->typed, *input);
    }
    pointer->wheel += input->kind == MST_INPUT_WHEEL ? input->y : 0.0f;
    mst_hands before = pointer->hands;
    mst_hands_follow(&pointer->hands, input);
    if (before.has_cursor && pointer->hands.has_cursor) {
        pointer->motion.x += pointer->hands.x - before.x;
        pointer->motion.y += pointer->hands.y - before.y;
    }
}

static void note_cover(mst_pointer *pointer, mst_cover cover) {
    if (mst_area_holds(cover.area, (mst_point){pointer->hands.x, pointer->hands.y})) {
        pointer->covering_screen = mst_max(pointer->covering_screen, cover.screen);
    }
}

void mst_pointer_begin_frame(mst_pointer *pointer) {
    for (mst_control control = 0; control < MST_CONTROL_COUNT; control++) {
        bool taken = pointer->controls[control].taken && pointer->hands.held[control];
        pointer->controls[control] = (mst_control_state){.taken = taken};
    }
    pointer->typed.count = 0;
    pointer->motion = (mst_point){0};
    pointer->wheel = 0.0f;
    pointer->typing_screen = pointer->next_typing_screen;
    pointer->next_typing_screen = -1;

    taking taken = {0};
    int count = 0;
    for (; count < pointer->waiting.count && !must_wait(pointer, taken, &pointer->waiting.items[count]); count++) {
        take(pointer, &taken, &pointer->waiting.items[count]);
    }
    if (count > 0) {
        pointer->waiting.count -= count;
        memmove(pointer->waiting.items, pointer->waiting.items + count,
                (size_t)pointer->waiting.count * sizeof(mst_input));
    }

    pointer->covering_screen = -1;
    for (int i = 0; i < pointer->covers.count; i++) {
        note_cover(pointer, pointer->covers.items[i]);
    }
    pointer->covers.count = 0;
}

void mst_pointer_forget_screens(mst_pointer *pointer, int from) {
    for (int i = pointer->covers.count - 1; i >= 0; i--) {
        if (pointer->covers.items[i].screen >= from) {
            mst_array_remove_swap(&pointer->covers, i);
        }
    }
    pointer->next_typing_screen = pointer->next_typing_screen >= from ? -1 : pointer->next_typing_screen;
}

void mst_pointer_cover(mst_pointer *pointer, int screen, mst_area area) {
    mst_array_push(&pointer->covers, (mst_cover){area, screen});
    note_cover(pointer, (mst_cover){area, screen});
}

bool mst_pointer_is_present(const mst_pointer *pointer, int screen) {
    return pointer->hands.has_cursor && screen >= pointer->first_listener && screen >= pointer->covering_screen;
}

bool mst_pointer_reaches(const mst_pointer *pointer, int screen, mst_control control) {
    bool is_typed_elsewhere = pointer->typing_screen >= 0 && pointer->typing_screen != screen;
    return control && screen >= pointer->first_listener && (control >= MST_KEY_COUNT || !is_typed_elsewhere);
}

int mst_pointer_pressed(const mst_pointer *pointer, int screen, mst_control control) {
    bool is_hidden =
        pointer->controls[control].taken || (control >= MST_KEY_COUNT && screen < pointer->covering_screen);
    return mst_pointer_reaches(pointer, screen, control) && !is_hidden ? pointer->controls[control].clicks : 0;
}
