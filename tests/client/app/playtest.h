// Plays a game as a person does, by input events alone. It finds things by asking the scripts' state where they were
// last drawn, so a test outlives changes of layout.
#pragma once

#include "support/test.h"

#include "client/app/app.h"

typedef struct playtest {
    mst_app *app;
    mst_screen screen;
    captured_log log;
    mst_point pointer;
    int kills; // by player 1, of what it has seen die
} playtest;

// `def` needs only its game, and any map or player.
playtest *playtest_open(void **state, mst_app_def def);

// Asserts that nothing was logged as a fault.
void playtest_close(playtest *test);

void playtest_frame(playtest *test, float seconds);
void playtest_move(playtest *test, mst_point place);
void playtest_hold(playtest *test, const char *control, bool down);

// These run enough frames for an order to be taken, and for the views to show it.
void playtest_tap(playtest *test, const char *control);
void playtest_click(playtest *test, mst_point place, const char *button);
void playtest_double_click(playtest *test, mst_point place);
void playtest_drag(playtest *test, mst_point from, mst_point to);

// The value of a Lua expression, with true as 1; NaN for nil. Beside the scripts' tables, it may use:
//   text(words), portrait(type)  where that was drawn in the last frame
//   on_minimap(point), on_screen(point or id)
//   own(type), a list of the viewing player's ids, and stock(resource)
MST_PRINTF(2) double playtest_ask(playtest *test, const char *format, ...);

// For an expression that gives x and y. Asserts that it does.
MST_PRINTF(2) mst_point playtest_find(playtest *test, const char *format, ...);

#define assert_shown(test, ...) assert_that(playtest_ask((test), __VA_ARGS__) > 0.0, "not so: %s", #__VA_ARGS__)

// Lets the match run until the expression is true, which it must be within that time.
void playtest_await(playtest *test, int seconds, const char *expression);
