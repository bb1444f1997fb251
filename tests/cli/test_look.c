// How `muster play` looks: its flags, a game's environment, and the drivers that it runs on.
#include "support/program.h"

#include "core/image/image.h"

#define SMALL_RUN "play", "--frames", "1", "--size", "160x90"

static double mean_green(const char *path) {
    mst_error error;
    mst_image image;
    assert_succeeds(mst_image_load(path, &(mst_image_def){.channels = 4, .bits = 8}, &image, &error), error);
    double sum = 0;
    for (int i = 0; i < image.width * image.height; i++) {
        sum += ((const uint8_t *)image.pixels)[4 * i + 1];
    }
    sum /= image.width * image.height;
    mst_image_free(&image);
    return sum;
}

static void opengl_3_3_draws_everything_with_no_errors(void **state) {
    static const char *const qualities[] = {"low", "high"};
    for (int i = 0; i < MST_COUNT_OF(qualities); i++) {
        const char *shot = scratch_path(state, "shot.png");
        json_t *result =
            program_json(run_program(state, "MESA_GL_VERSION_OVERRIDE=3.3", "MESA_GLSL_VERSION_OVERRIDE=330",
                                     muster_program(), SMALL_RUN, "sandbox", "--quality", qualities[i], "--weather",
                                     "rain", "--camera", "120,130,50,30,15", "--screenshot", shot, "--json"));
        json_t *errors = json_object_get(result, "graphics_errors");
        assert_true(json_is_integer(errors) && json_integer_value(errors) == 0);
        assert_near(json_number_value(json_object_get(json_object_get(result, "camera"), "azimuth")), 30, 1e-3);
        assert_true(mean_green(shot) > 70);
        json_decref(result);
    }
}

static void the_flag_lies_over_the_games_time(void **state) {
    const char *game =
        scratch_write(state, "game/game.json", "{\"environment\": {\"time\": \"night\"}, \"players\": [{}]}");
    const char *shot = scratch_path(state, "shot.png");
    assert_int_equal(run_muster(state, SMALL_RUN, game, "--screenshot", shot).status, 0);
    double night = mean_green(shot);
    assert_int_equal(run_muster(state, SMALL_RUN, game, "--screenshot", shot, "--time", "12:00").status, 0);
    assert_true(night < 0.6 * mean_green(shot));
}

static void wrong_flags_are_wrong_usage(void **state) {
    static const char *const cases[][3] = {
        {"--time", "25:00", "not a time of day"}, {"--weather", "hail", "overcast"}, {"--camera", "1,two", "the z is"}};
    for (int i = 0; i < MST_COUNT_OF(cases); i++) {
        program_result result = run_muster(state, "play", cases[i][0], cases[i][1]);
        assert_int_equal(result.status, 2);
        assert_contains(result.messages, cases[i][2]);
    }
}

TEST_SUITE(look, TEST(opengl_3_3_draws_everything_with_no_errors), TEST(the_flag_lies_over_the_games_time),
           TEST(wrong_flags_are_wrong_usage))
