// The window and its OpenGL context, through SDL.
#include "device/platform/window.h"

#include "core/base/maths.h"
#include "core/base/memory.h"
#include "core/base/os.h"

#include <stdlib.h>

#define OFFSCREEN_DRIVER "offscreen"
#define ORDINARY_DOTS_PER_INCH 96.0f
#define GREATEST_SCALE 3.0f

#ifdef MUSTER_KEEP_DRIVERS_LOADED
// Once a driver is unloaded, what its globals held looks like a leak to a sanitizer.
int dlclose(void *library);
int dlclose(void *library) {
    (void)library;
    return 0;
}
#endif

// With no desktop, SDL would take over the console.
static bool has_display(void) {
#ifdef __linux__
    char value[256];
    return mst_os_environment("DISPLAY", value, sizeof value) ||
           mst_os_environment("WAYLAND_DISPLAY", value, sizeof value) ||
           mst_os_environment("SDL_VIDEODRIVER", value, sizeof value);
#else
    return true;
#endif
}

static bool start_video(mst_platform *platform, bool offscreen, mst_error *error) {
    SDL_SetHint(SDL_HINT_MOUSE_FOCUS_CLICKTHROUGH, "1");
    SDL_ResetHint(SDL_HINT_VIDEODRIVER);
    if (offscreen || !has_display() || SDL_Init(SDL_INIT_VIDEO) != 0) {
        // Nobody can close this window, so Ctrl-C keeps its usual meaning.
        SDL_SetHint(SDL_HINT_NO_SIGNAL_HANDLERS, "1");
        SDL_SetHintWithPriority(SDL_HINT_VIDEODRIVER, OFFSCREEN_DRIVER, SDL_HINT_OVERRIDE);
        if (SDL_Init(SDL_INIT_VIDEO) != 0) {
            return mst_fail(error, "cannot start the video system: %s", SDL_GetError());
        }
    }
    platform->offscreen = SDL_strcmp(SDL_GetCurrentVideoDriver(), OFFSCREEN_DRIVER) == 0;
    return true;
}

static bool open_window(mst_platform *platform, const mst_platform_def *def, mst_error *error) {
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_PROFILE_MASK, SDL_GL_CONTEXT_PROFILE_CORE);
    SDL_GL_SetAttribute(SDL_GL_RED_SIZE, 8);
    SDL_GL_SetAttribute(SDL_GL_GREEN_SIZE, 8);
    SDL_GL_SetAttribute(SDL_GL_BLUE_SIZE, 8);
    SDL_GL_SetAttribute(SDL_GL_DEPTH_SIZE, 0); // the window only receives finished pictures
    Uint32 flags = SDL_WINDOW_RESIZABLE | SDL_WINDOW_ALLOW_HIGHDPI | (def->opengl ? SDL_WINDOW_OPENGL : 0);
    platform->window = SDL_CreateWindow(def->title ? def->title : "Muster", SDL_WINDOWPOS_CENTERED,
                                        SDL_WINDOWPOS_CENTERED, def->width, def->height, flags);
    return platform->window || mst_fail(error, "cannot open a %dx%d window%s: %s", def->width, def->height,
                                        def->opengl ? " with OpenGL" : "", SDL_GetError());
}

static bool create_context(mst_platform *platform, bool vsync, mst_error *error) {
    static const int versions[][2] = {{4, 5}, {3, 3}};
    for (int i = 0; i < MST_COUNT_OF(versions) && !platform->context; i++) {
        SDL_GL_SetAttribute(SDL_GL_CONTEXT_MAJOR_VERSION, versions[i][0]);
        SDL_GL_SetAttribute(SDL_GL_CONTEXT_MINOR_VERSION, versions[i][1]);
        platform->context = SDL_GL_CreateContext(platform->window);
    }
    if (!platform->context) {
        return mst_fail(error, "the graphics driver is too old: Muster needs OpenGL 3.3; update the driver (%s)",
                        SDL_GetError());
    }
    SDL_GL_SetSwapInterval(vsync && !platform->offscreen);
    return true;
}

mst_platform *mst_platform_create(const mst_platform_def *def, mst_error *error) {
    mst_platform *platform = MST_NEW(mst_platform);
    if (!start_video(platform, def->offscreen, error) || !open_window(platform, def, error) ||
        (def->opengl && !create_context(platform, def->vsync, error))) {
        mst_platform_destroy(platform);
        return NULL;
    }
    return platform;
}

void mst_platform_destroy(mst_platform *platform) {
    if (!platform) {
        return;
    }
    if (platform->context) {
        SDL_GL_DeleteContext(platform->context);
    }
    if (platform->window) {
        SDL_DestroyWindow(platform->window);
    }
    for (int i = 0; i < MST_CURSOR_COUNT; i++) {
        if (platform->cursors[i]) {
            SDL_FreeCursor(platform->cursors[i]);
        }
    }
    SDL_free(platform->dropped);
    SDL_free(platform->clipboard);
    SDL_Quit();
    mst_free(platform);
}

bool mst_platform_is_offscreen(const mst_platform *platform) {
    return platform->offscreen;
}

// Where the desktop's units are pixels, as on X11, only the density tells. Rounded down to a half, since
// ordinary displays run to about 130 dots an inch.
static float scale_from_density(SDL_Window *window) {
    float dots_per_inch = 0.0f;
    if (SDL_GetDisplayDPI(SDL_GetWindowDisplayIndex(window), NULL, &dots_per_inch, NULL) != 0) {
        return 1.0f;
    }
    return mst_clampf(floorf(2.0f * dots_per_inch / ORDINARY_DOTS_PER_INCH) / 2.0f, 1.0f, GREATEST_SCALE);
}

mst_window_size mst_platform_size(const mst_platform *platform) {
    mst_window_size size = {.scale = 1.0f};
    SDL_GetWindowSize(platform->window, &size.width, &size.height);
    SDL_GetWindowSizeInPixels(platform->window, &size.pixel_width, &size.pixel_height);
    if (size.pixel_width != size.width) {
        size.scale = (float)size.pixel_width / (float)size.width;
    } else if (!platform->offscreen) {
        size.scale = scale_from_density(platform->window);
    }
    return size;
}

void mst_platform_swap(mst_platform *platform) {
    if (platform->context && !platform->offscreen) {
        SDL_GL_SwapWindow(platform->window);
    }
}

void mst_platform_confine_cursor(mst_platform *platform, bool confined) {
    SDL_SetWindowMouseGrab(platform->window, confined ? SDL_TRUE : SDL_FALSE);
}

void mst_platform_set_display(mst_platform *platform, int width, int height, bool fullscreen, bool vsync) {
    if (platform->offscreen) {
        return;
    }
    SDL_SetWindowFullscreen(platform->window, fullscreen ? SDL_WINDOW_FULLSCREEN_DESKTOP : 0);
    if (width > 0 && !fullscreen) {
        int display = SDL_GetWindowDisplayIndex(platform->window);
        SDL_Rect room = {0, 0, width, height};
        SDL_GetDisplayUsableBounds(display, &room);
        SDL_SetWindowSize(platform->window, mst_min(width, room.w), mst_min(height, room.h));
        int centred = (int)SDL_WINDOWPOS_CENTERED_DISPLAY((unsigned)mst_max(display, 0));
        SDL_SetWindowPosition(platform->window, centred, centred);
    }
    if (platform->context) {
        SDL_GL_SetSwapInterval(vsync);
    }
}

void mst_platform_set_title(mst_platform *platform, const char *title) {
    if (SDL_strcmp(SDL_GetWindowTitle(platform->window), title) != 0) {
        SDL_SetWindowTitle(platform->window, title);
    }
}

void mst_platform_set_cursor(mst_platform *platform, mst_cursor cursor) {
    static const SDL_SystemCursor shapes[MST_CURSOR_COUNT] = {
        [MST_CURSOR_ARROW] = SDL_SYSTEM_CURSOR_ARROW,       [MST_CURSOR_TEXT] = SDL_SYSTEM_CURSOR_IBEAM,
        [MST_CURSOR_MOVE] = SDL_SYSTEM_CURSOR_SIZEALL,      [MST_CURSOR_UP_DOWN] = SDL_SYSTEM_CURSOR_SIZENS,
        [MST_CURSOR_LEFT_RIGHT] = SDL_SYSTEM_CURSOR_SIZEWE, [MST_CURSOR_RISING] = SDL_SYSTEM_CURSOR_SIZENESW,
        [MST_CURSOR_FALLING] = SDL_SYSTEM_CURSOR_SIZENWSE,  [MST_CURSOR_HAND] = SDL_SYSTEM_CURSOR_HAND,
        [MST_CURSOR_FORBIDDEN] = SDL_SYSTEM_CURSOR_NO,      [MST_CURSOR_CROSS] = SDL_SYSTEM_CURSOR_CROSSHAIR,
    };
    if (!platform->cursors[cursor] && !platform->offscreen) {
        platform->cursors[cursor] = SDL_CreateSystemCursor(shapes[cursor]);
    }
    if (platform->cursors[cursor] && SDL_GetCursor() != platform->cursors[cursor]) {
        SDL_SetCursor(platform->cursors[cursor]);
    }
}

const char *mst_platform_clipboard(mst_platform *platform) {
    SDL_free(platform->clipboard);
    platform->clipboard = SDL_GetClipboardText();
    return platform->clipboard ? platform->clipboard : "";
}

void mst_platform_set_clipboard(mst_platform *platform, const char *text) {
    (void)platform;
    SDL_SetClipboardText(text);
}
