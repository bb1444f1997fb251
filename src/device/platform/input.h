// Input as plain data, so that a file or a test can stand in for a person.
#pragma once

#include <stdbool.h>

// A key's physical position, as its USB usage number, named for what a US keyboard prints there.
// Keys that are not listed have numbers and names too.
typedef enum mst_key {
    MST_KEY_NONE = 0,
    MST_KEY_A = 4,
    MST_KEY_B,
    MST_KEY_C,
    MST_KEY_D,
    MST_KEY_E,
    MST_KEY_F,
    MST_KEY_G,
    MST_KEY_H,
    MST_KEY_I,
    MST_KEY_J,
    MST_KEY_K,
    MST_KEY_L,
    MST_KEY_M,
    MST_KEY_N,
    MST_KEY_O,
    MST_KEY_P,
    MST_KEY_Q,
    MST_KEY_R,
    MST_KEY_S,
    MST_KEY_T,
    MST_KEY_U,
    MST_KEY_V,
    MST_KEY_W,
    MST_KEY_X,
    MST_KEY_Y,
    MST_KEY_Z,
    MST_KEY_1 = 30, // to 9, then 0
    MST_KEY_0 = 39,
    MST_KEY_ENTER = 40,
    MST_KEY_ESCAPE = 41,
    MST_KEY_BACKSPACE = 42,
    MST_KEY_TAB = 43,
    MST_KEY_SPACE = 44,
    MST_KEY_MINUS = 45,
    MST_KEY_EQUALS = 46,
    MST_KEY_LEFT_BRACKET = 47,
    MST_KEY_RIGHT_BRACKET = 48,
    MST_KEY_F1 = 58, // to F12
    MST_KEY_INSERT = 73,
    MST_KEY_HOME = 74,
    MST_KEY_PAGE_UP = 75,
    MST_KEY_DELETE = 76,
    MST_KEY_END = 77,
    MST_KEY_PAGE_DOWN = 78,
    MST_KEY_RIGHT = 79,
    MST_KEY_LEFT = 80,
    MST_KEY_DOWN = 81,
    MST_KEY_UP = 82,
    MST_KEY_KEYPAD_ENTER = 88,
    MST_KEY_LEFT_CTRL = 224,
    MST_KEY_LEFT_SHIFT = 225,
    MST_KEY_LEFT_ALT = 226,
    MST_KEY_RIGHT_CTRL = 228,
    MST_KEY_RIGHT_SHIFT = 229,
    MST_KEY_RIGHT_ALT = 230,
    MST_KEY_COUNT = 512
} mst_key;

// "W", "Left Shift", "Keypad +"; empty for a number that is no key.
const char *mst_key_name(mst_key key);

// In any letter case. MST_KEY_NONE for an unknown name.
mst_key mst_key_from_name(const char *name);

typedef enum mst_button {
    MST_BUTTON_LEFT,
    MST_BUTTON_RIGHT,
    MST_BUTTON_MIDDLE,
    MST_BUTTON_BACK,
    MST_BUTTON_FORWARD,
    MST_BUTTON_COUNT
} mst_button;

typedef enum mst_input_kind {
    MST_INPUT_KEY,    // key, down, repeat
    MST_INPUT_BUTTON, // button, down, clicks, x, y
    MST_INPUT_MOTION, // x, y
    MST_INPUT_WHEEL,  // x, y: notches, to the right and away from the user
    MST_INPUT_TEXT,   // text
    MST_INPUT_FOCUS,  // down: the window gained the keyboard, or lost it
    MST_INPUT_LEAVE,  // the cursor left the window
    MST_INPUT_RESIZE, // ask the platform for the new size
    MST_INPUT_DROP,   // path: a file or folder was dropped on the window
    MST_INPUT_QUIT,   // the user asks to close the window
} mst_input_kind;

// Positions are in pixels from the top left, whatever the display's scale.
typedef struct mst_input {
    mst_input_kind kind;
    mst_key key;
    mst_key letter; // MST_KEY_Z for the key that types a Z on this keyboard; none for what is not a Latin letter
    mst_button button;
    bool down, repeat;
    int clicks; // 2 for a double click
    float x, y;
    char text[32];    // UTF-8
    const char *path; // lasts until the next event is taken
} mst_input;
