// An interface for the game in a test's folder, at 1280x720, with a person at it.
#pragma once

#include "support/test.h"

#include "client/interface/interface.h"

typedef struct desk {
    captured_log log;
    mst_platform *platform;
    mst_gfx *gfx;
    mst_messages *messages;
    json_t *key_choices;
    mst_point cursor;
    mst_interface *interface;
} desk;

// Opens interface/main.lua, whose `frame` has this body; or no screen, for NULL.
desk *desk_open(void **state, const char *frame);
void desk_close(desk *self);
void desk_run(desk *self, int frames);

// These only queue their events.
void desk_move(desk *self, float x, float y);
void desk_set(desk *self, const char *name, bool down);
void desk_tap(desk *self, const char *control);
void desk_type(desk *self, const char *text);

// With the frames that it takes.
void desk_click(desk *self, float x, float y);

// What `tostring` gives for a Lua expression.
mst_path desk_ask(desk *self, const char *expression);
#define assert_lua(self, expression, expected) assert_string_equal(desk_ask((self), (expression)).text, (expected))
