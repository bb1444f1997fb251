// The examples of single parts print what can be worked out by hand, and their pictures show what they say.
#include "support/program.h"

#include "core/image/image.h"
#include "device/audio/sound_file.h"

static const char *run_part(void **state, const char *name) {
    mst_path path = mst_path_format("%s/parts/%s", mst_path_folder(muster_program()).text, name);
    program_result result = run_program(state, "env", "-C", scratch_path(state, ""), path.text);
    assert_that(result.status == 0, "%s: %s", name, result.messages);
    return result.output;
}

static void those_that_print_are_right(void **state) {
    static const char *const expected[][4] = {
        {"bounds", "arch: no\nThe boulder touches the arch: yes", "lit: yes\nAll of the boulder is lit: no", "3.0 m"},
        {"frustum", "+7 m from the sea, and a fish -3 m", ". + # + .",
         "\n. . . + # # # # # # # # # # # # # # # # # + ."},
        {"camera", "at 829, 293", "x 10.0, z -5.0", "misses him\nA box over the right half selects"},
        {"meshes", "sphere at a height of 0.4", "cone at a height of -0.1", "misses the billboard"},
        {"images", "256x256", "65535 0 0 65535", "refused: gradient.png"},
        {"routes", "A walker arrives after 40 m", "A cart arrives after 10", "a cart stops short"},
    };
    for (int i = 0; i < MST_COUNT_OF(expected); i++) {
        const char *output = run_part(state, expected[i][0]);
        for (int part = 1; part < MST_COUNT_OF(expected[i]); part++) {
            assert_contains(output, expected[i][part]);
        }
    }
}

static void the_tiny_games_tell_their_stories(void **state) {
    static const char *const expected[][3] = {
        {"units", "The scout has reached x = 44", "A soldier of player 2 fell to player 1"},
        {"buildings", "The hut is finished, with 100 health", "No hut: Not enough wood"},
    };
    for (int i = 0; i < MST_COUNT_OF(expected); i++) {
        mst_path game = mst_path_join(MUSTER_SOURCE_FOLDER "/examples/parts", expected[i][0]);
        program_result result = run_muster(state, "sim", game.text, "--ticks", "300");
        assert_contains(result.messages, expected[i][1]);
        assert_contains(result.messages, expected[i][2]);
    }
}

static void a_box_picks_the_balls_and_leaves_the_crate(void **state) {
    const char *input = scratch_write_json(state, "input.json",
                                           "{'events': [{'frame': 1, 'at': [9, 40], 'press': 'Mouse Left'}, {'frame': "
                                           "2, 'at': [310, 170], 'release': 'Mouse Left'}]}");
    mst_path game = mst_path_of_data("examples/parts/picking");
    json_t *end = program_json(run_muster(state, "play", game.text, "--frames=4", "--size=320x180", "--quality=low",
                                          "--input", input, "--json"));
    assert_int_equal(json_array_size(json_object_get(end, "selected")), 2);
    json_decref(end);
}

// Shares of a picture's pixels, and means from 0 to 255.
typedef struct look {
    double reddish, bluish, white;
    double brightness, roughness;
} look;

static look look_at(void **state, const char *name) {
    mst_image image;
    mst_error error;
    assert_succeeds(
        mst_image_load(scratch_path(state, name), &(mst_image_def){.channels = 3, .bits = 8}, &image, &error), error);
    look seen = {0};
    int count = image.width * image.height;
    double share = 1.0 / count;
    const uint8_t *pixel = image.pixels;
    for (int i = 0; i < count; i++, pixel += 3) {
        seen.reddish += share * (pixel[0] > pixel[1] + 20);
        seen.bluish += share * (pixel[2] > pixel[0] + 30);
        seen.white += share * (pixel[0] > 190 && pixel[1] > 190 && pixel[2] > 190);
        seen.brightness += share * pixel[1];
        seen.roughness +=
            i % image.width >= 8 ? share * fabs(pixel[1] - 2.0 * pixel[1 - 3 * 4] + pixel[1 - 3 * 8]) : 0.0;
    }
    mst_image_free(&image);
    return seen;
}

#define assert_above(value, least) assert_that((value) > (least), "%s is %g, not above %g", #value, (value), (least))

static void octaves_roughen_noise(void **state) {
    run_part(state, "noise");
    assert_above(look_at(state, "smooth.png").roughness, 0.3);
    assert_above(look_at(state, "rough.png").roughness, 2.0 * look_at(state, "smooth.png").roughness);
}

static void the_hill_is_painted(void **state) {
    assert_contains(run_part(state, "terrain"), "20.0 m\nA level shot from the west edge hits the hill after 23 m");
    assert_above(look_at(state, "painted.png").white, look_at(state, "hill.png").white + 0.002);
}

static void the_wood_is_in_autumn(void **state) {
    assert_null(strstr(run_part(state, "trees"), "and 0 are felled"));
    assert_above(look_at(state, "wood.png").reddish, 0.1);
}

static void the_sea_is_blue(void **state) {
    assert_contains(run_part(state, "water"), "5.0 m deep, and the lake 2.5 m");
    assert_above(look_at(state, "shore.png").bluish, 0.15);
}

static void the_sky_follows_the_hour(void **state) {
    assert_contains(run_part(state, "sky"), "At 00:00 the sun is at -");
    assert_above(look_at(state, "noon.png").bluish, 0.3);
    assert_above(look_at(state, "sunset.png").reddish, look_at(state, "noon.png").reddish + 0.05);
    assert_above(look_at(state, "noon.png").brightness, 2.0 * look_at(state, "night.png").brightness);
}

static void the_siren_passes_from_left_to_right(void **state) {
    run_part(state, "sound");
    mst_recording heard;
    mst_error error;
    assert_succeeds(mst_recording_load(&heard, scratch_path(state, "passing.wav"), &error), error);
    double left[2] = {0};
    double right[2] = {0};
    for (int i = 0; i < heard.frames.count; i++) {
        left[2 * i / heard.frames.count] += fabsf(heard.frames.items[i].left);
        right[2 * i / heard.frames.count] += fabsf(heard.frames.items[i].right);
    }
    mst_array_free(&heard.frames);
    assert_above(left[0], 1.3 * right[0]);
    assert_above(right[1], 1.3 * left[1]);
}

TEST_SUITE(parts, TEST(those_that_print_are_right), TEST(the_tiny_games_tell_their_stories),
           TEST(a_box_picks_the_balls_and_leaves_the_crate), TEST(octaves_roughen_noise), TEST(the_hill_is_painted),
           TEST(the_wood_is_in_autumn), TEST(the_sea_is_blue), TEST(the_sky_follows_the_hour),
           TEST(the_siren_passes_from_left_to_right))
