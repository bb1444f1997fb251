// The shapes that the mouse's cursor can take.
#pragma once

typedef enum mst_cursor {
    MST_CURSOR_ARROW,
    MST_CURSOR_TEXT,
    MST_CURSOR_MOVE,
    MST_CURSOR_UP_DOWN,
    MST_CURSOR_LEFT_RIGHT,
    MST_CURSOR_RISING,  // a diagonal arrow
    MST_CURSOR_FALLING, // the other diagonal
    MST_CURSOR_HAND,
    MST_CURSOR_FORBIDDEN,
    MST_CURSOR_CROSS,
    MST_CURSOR_COUNT
} mst_cursor;
