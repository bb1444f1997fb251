// What the files of the platform share.
#pragma once

#include "device/platform/platform.h"

#include <SDL.h>

struct mst_platform {
    SDL_Window *window;
    SDL_GLContext context;
    bool offscreen;
    char *dropped, *clipboard; // the last of each that was handed out
    SDL_Cursor *cursors[MST_CURSOR_COUNT];
};
