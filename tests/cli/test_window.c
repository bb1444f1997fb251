// The real window, under Xvfb. The test sees only the screen's pixels, and acts only through the mouse and keys.
#include "field_game.h"

#include "core/base/os.h"

#include <signal.h>
#include <stdlib.h>

enum { WIDTH = 640, HEIGHT = 360, PANELS_TOP = 245, NEAR_PIXELS = 14, PATIENCE_SECONDS = 120 };

typedef struct pixel_place {
    int x, y;
} pixel_place;

// Kept here so that a failed assertion still ends both programs.
static struct {
    program server, game;
    mst_path display; // "DISPLAY=:N"
} desktop;

static int close_desktop(void **state) {
    const program running[] = {desktop.game, desktop.server};
    for (int i = 0; i < MST_COUNT_OF(running); i++) {
        if (running[i].id > 0) {
            kill(running[i].id, SIGTERM);
            program_finish(state, running[i]);
        }
    }
    return scratch_destroy(state);
}

static void pause_before(double deadline, const char *awaited) {
    assert_that(mst_os_seconds() < deadline, "gave up waiting for %s", awaited);
    mst_os_sleep(0.05);
}

// The server picks a free display, prints its number, and keeps its screen in a file.
static void open_desktop(void **state) {
    desktop.server =
        program_start(state, (const char *const[]){"Xvfb", "-displayfd", "1", "-screen", "0", "640x360x24", "-nolisten",
                                                   "tcp", "-fbdir", scratch_path(state, ""), NULL});
    double deadline = mst_os_seconds() + PATIENCE_SECONDS;
    while (!strchr(scratch_read(state, desktop.server.output_path), '\n')) {
        pause_before(deadline, "Xvfb");
    }
    desktop.display =
        mst_path_format("DISPLAY=:%ld", strtol(scratch_read(state, desktop.server.output_path), NULL, 10));
}

// The middle of the magenta pixels above the HUD's panels, which show the unit too. The screen's file ends with them
// all, as blue, green, red and a spare byte.
static bool find_unit(void **state, pixel_place *place) {
    mst_bytes file;
    mst_error error;
    assert_succeeds(mst_file_read(scratch_path(state, "Xvfb_screen0"), 16 * MST_MEGABYTE, &file, &error), error);
    const uint8_t *pixel = file.data + file.size - (size_t)4 * WIDTH * HEIGHT;
    pixel_place sum = {0};
    int count = 0;
    for (int i = 0; i < WIDTH * PANELS_TOP; i++, pixel += 4) {
        if (pixel[0] > pixel[1] + 60 && pixel[2] > pixel[1] + 60) {
            sum = (pixel_place){sum.x + i % WIDTH, sum.y + i / WIDTH};
            count++;
        }
    }
    mst_bytes_free(&file);
    *place = count > 0 ? (pixel_place){sum.x / count, sum.y / count} : sum;
    return count > 0;
}

static void click(void **state, pixel_place place, const char *button) {
    mst_path x = mst_path_format("%d", place.x);
    mst_path y = mst_path_format("%d", place.y);
    assert_int_equal(
        run_program(state, desktop.display.text, "xdotool", "mousemove", x.text, y.text, "click", button).status, 0);
}

static void a_clicked_unit_goes_where_the_ground_is_right_clicked(void **state) {
    const char *game = field_game_write(state, "{\"type\": \"cube\", \"owner\": 1, \"at\": [54, 60]}");
    // SDL leaves some of D-Bus's memory behind when it has opened a real window.
    mst_path known_leaks =
        mst_path_format("LSAN_OPTIONS=suppressions=%s", scratch_write(state, "leaks", "leak:libdbus\n"));
    open_desktop(state);
    desktop.game = program_start(state, (const char *const[]){desktop.display.text, known_leaks.text, muster_program(),
                                                              "play", game, "--size", "640x360", "--json", NULL});
    double deadline = mst_os_seconds() + PATIENCE_SECONDS;
    pixel_place unit;
    while (!find_unit(state, &unit)) {
        pause_before(deadline, "the unit to be drawn");
    }
    const pixel_place goal = {470, 215};
    assert_true(unit.x < WIDTH / 2);
    click(state, unit, "1");
    click(state, goal, "3");
    while (!find_unit(state, &unit) || abs(unit.x - goal.x) > NEAR_PIXELS || abs(unit.y - goal.y) > NEAR_PIXELS) {
        pause_before(deadline, "the unit to arrive");
    }

    kill(desktop.game.id, SIGTERM); // which asks it to close, as the window's button does
    program_result result = program_finish(state, desktop.game);
    desktop.game.id = 0;
    json_t *end = program_json(result);
    assert_int_equal(json_array_size(json_object_get(end, "selected")), 1);
    json_decref(end);
    assert_int_equal(mst_os_file_status(scratch_path(state, "config/muster/settings.json")).kind, MST_FILE_REGULAR);
}

TEST_SUITE(window, cmocka_unit_test_setup_teardown(a_clicked_unit_goes_where_the_ground_is_right_clicked,
                                                   scratch_create, close_desktop))
