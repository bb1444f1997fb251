// SDL's events as plain data. Its scancodes are the USB numbers that mst_key uses.
#include "device/platform/window.h"

#include <stdio.h>

_Static_assert((int)MST_KEY_COUNT == (int)SDL_NUM_SCANCODES, "keys are SDL's scancodes");

const char *mst_key_name(mst_key key) {
    return SDL_GetScancodeName((SDL_Scancode)key);
}

mst_key mst_key_from_name(const char *name) {
    return (mst_key)SDL_GetScancodeFromName(name);
}

static void set_position(const mst_platform *platform, int x, int y, mst_input *input) {
    mst_window_size size = mst_platform_size(platform);
    input->x = (float)x * (float)size.pixel_width / (float)size.width;
    input->y = (float)y * (float)size.pixel_height / (float)size.height;
}

static bool translate_button(const mst_platform *platform, const SDL_MouseButtonEvent *event, mst_input *input) {
    static const Uint8 numbers[MST_BUTTON_COUNT] = {
        [MST_BUTTON_LEFT] = SDL_BUTTON_LEFT,     [MST_BUTTON_RIGHT] = SDL_BUTTON_RIGHT,
        [MST_BUTTON_MIDDLE] = SDL_BUTTON_MIDDLE, [MST_BUTTON_BACK] = SDL_BUTTON_X1,
        [MST_BUTTON_FORWARD] = SDL_BUTTON_X2,
    };
    for (mst_button button = 0; button < MST_BUTTON_COUNT; button++) {
        if (numbers[button] == event->button) {
            *input = (mst_input){.kind = MST_INPUT_BUTTON, .button = button, .clicks = event->clicks};
            input->down = event->state == SDL_PRESSED;
            set_position(platform, event->x, event->y, input);
            return true;
        }
    }
    return false;
}

static bool translate_window(const SDL_WindowEvent *event, mst_input *input) {
    switch (event->event) {
    case SDL_WINDOWEVENT_FOCUS_GAINED:
    case SDL_WINDOWEVENT_FOCUS_LOST:
        *input = (mst_input){.kind = MST_INPUT_FOCUS, .down = event->event == SDL_WINDOWEVENT_FOCUS_GAINED};
        return true;
    case SDL_WINDOWEVENT_LEAVE:
        *input = (mst_input){.kind = MST_INPUT_LEAVE};
        return true;
    case SDL_WINDOWEVENT_SIZE_CHANGED:
        *input = (mst_input){.kind = MST_INPUT_RESIZE};
        return true;
    default:
        return false;
    }
}

static bool translate(mst_platform *platform, const SDL_Event *event, mst_input *input) {
    switch (event->type) {
    case SDL_KEYDOWN:
    case SDL_KEYUP:
        *input = (mst_input){.kind = MST_INPUT_KEY, .key = (mst_key)event->key.keysym.scancode};
        input->down = event->type == SDL_KEYDOWN;
        if (event->key.keysym.sym >= SDLK_a && event->key.keysym.sym <= SDLK_z) {
            input->letter = (mst_key)(MST_KEY_A + event->key.keysym.sym - SDLK_a);
        }
        input->repeat = event->key.repeat != 0;
        return true;
    case SDL_MOUSEBUTTONDOWN:
    case SDL_MOUSEBUTTONUP:
        return translate_button(platform, &event->button, input);
    case SDL_MOUSEMOTION:
        *input = (mst_input){.kind = MST_INPUT_MOTION};
        set_position(platform, event->motion.x, event->motion.y, input);
        return true;
    case SDL_MOUSEWHEEL:
        *input = (mst_input){.kind = MST_INPUT_WHEEL, .x = event->wheel.preciseX, .y = event->wheel.preciseY};
        return true;
    case SDL_TEXTINPUT:
        *input = (mst_input){.kind = MST_INPUT_TEXT};
        snprintf(input->text, sizeof input->text, "%s", event->text.text);
        return true;
    case SDL_DROPFILE:
        SDL_free(platform->dropped);
        platform->dropped = event->drop.file;
        *input = (mst_input){.kind = MST_INPUT_DROP, .path = platform->dropped};
        return true;
    case SDL_WINDOWEVENT:
        return translate_window(&event->window, input);
    case SDL_QUIT:
        *input = (mst_input){.kind = MST_INPUT_QUIT};
        return true;
    default:
        return false;
    }
}

bool mst_platform_poll(mst_platform *platform, mst_input *input) {
    SDL_Event event;
    while (SDL_PollEvent(&event)) {
        if (translate(platform, &event, input)) {
            return true;
        }
    }
    return false;
}
