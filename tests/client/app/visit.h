// The app at 1280x720, with no picture, and a person who finds things on it by their labels.
#pragma once

#include "support/test.h"

#include "client/app/app.h"

typedef struct visit {
    captured_log log;
    mst_app *app;
} visit;

// Writes a game with a menu, two maps, a bot and the order "resign" into the test's folder as "game".
const char *visit_write_game(void **state);

// The user's folders are the test's "config" and "data". The log and the size are filled in.
visit *visit_open(void **state, mst_app_def def);
void visit_close(visit *self);

// Each frame is a quarter of a second.
void visit_wait(visit *self, int frames);

// These run the frames that it takes to have an effect.
void visit_tap(visit *self, const char *key);
void visit_type(visit *self, const char *text);

// Clicks the last text on the screen that starts so, or that many units to the right of it.
void visit_click(visit *self, const char *label);
void visit_click_beside(visit *self, const char *label, float across);
bool visit_sees(visit *self, const char *label);

// What `tostring` gives for a Lua expression.
mst_path visit_ask(visit *self, const char *expression);

#define assert_screen(self, name) assert_string_equal(mst_interface_top((self)->app->interface), (name))
#define assert_answer(self, expression, expected) assert_string_equal(visit_ask((self), (expression)).text, (expected))
