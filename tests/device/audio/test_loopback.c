// Each effect as it leaves the loopback device, after the mixer, OpenAL's resampler and the output's limiter.
#include "listening.h"

#include "device/audio/mixer.h"

#include <stdlib.h>

// Takes over the sound, and plays it once.
static mst_recording heard_through(void **state, mst_recording sound, mst_effect_list effects, double seconds) {
    setenv("ALSOFT_DRIVERS", "null", 1); // keeps OpenAL away from the machine's sound system
    mst_error error;
    const char *path = scratch_path(state, "sound.wav");
    assert_succeeds(mst_recording_save(&sound, path, &error), error);
    mst_array_free(&sound.frames);
    mst_mixer *mixer = mst_mixer_create(&(mst_mixer_def){.loopback = true, .volumes = {1, {1, 1, 1}}}, &error);
    assert_succeeds(mixer, error);
    mst_mixer_play(mixer,
                   &(mst_voice_def){mst_mixer_load(mixer, path, false), {.volume = 1}, .pitch = 1, .effects = effects});
    mst_recording heard = {0};
    mst_mixer_render(mixer, seconds, &heard);
    mst_mixer_destroy(mixer);
    return heard;
}

static int loudest_frame(const mst_recording *heard, span when) {
    int loudest = (int)(when.from * RATE);
    for (int i = loudest; i < (int)(when.to * RATE); i++) {
        loudest = fabsf(heard->frames.items[i].left) > fabsf(heard->frames.items[loudest].left) ? i : loudest;
    }
    return loudest;
}

static void the_echo_arrives_at_its_delay(void **state) {
    mst_recording click = tone(0, 0, 0.1);
    click.frames.items[RATE / 20] = (mst_stereo){0.8f, 0.8f};
    mst_recording heard = heard_through(state, click, EFFECTS("echo:delay=0.25,feedback=0,level=-6"), 0.7);
    assert_int_equal(loudest_frame(&heard, (span){0.2, 0.7}) - loudest_frame(&heard, (span){0, 0.2}), RATE / 4);
    assert_near(peak_of(&heard, (span){0.2, 0.7}) / peak_of(&heard, (span){0, 0.2}), 0.5, 0.01);
    mst_array_free(&heard.frames);
}

static void twelve_semitones_double_the_pitch_and_keep_the_length(void **state) {
    mst_recording heard = heard_through(state, tone(440, 0.5, 1), EFFECTS("pitch:semitones=12"), 1.3);
    assert_near(pitch_of(&heard, (span){0.2, 0.9}), 880, 8.8);
    assert_true(peak_of(&heard, (span){0.9, 0.95}) > 0.4 && peak_of(&heard, (span){1.15, 1.3}) < 1e-3);
    mst_array_free(&heard.frames);
}

static void tremolo_and_flange_have_their_rates(void **state) {
    mst_recording heard = heard_through(state, tone(1000, 0.5, 1.2), EFFECTS("tremolo:rate=8,depth=0.6"), 1.1);
    assert_near(level_at(&heard, 1008, (span){0.1, 1.1}).left, 0.5 * 0.6 / 4, 0.003);
    assert_near(level_at(&heard, 1004, (span){0.1, 1.1}).left, 0, 0.003);
    mst_array_free(&heard.frames);

    // At its deepest, the delay is half a period of the tone, which then cancels.
    heard = heard_through(state, tone(500, 0.5, 2), EFFECTS("flange:rate=2,depth=0.001"), 2);
    for (int sweep = 1; sweep < 4; sweep++) {
        assert_near(peak_of(&heard, (span){sweep * 0.5, sweep * 0.5 + 0.004}), 0.5, 0.02);
        assert_near(peak_of(&heard, (span){sweep * 0.5 + 0.248, sweep * 0.5 + 0.252}), 0, 0.02);
    }
    mst_array_free(&heard.frames);
}

static void distortion_adds_harmonics(void **state) {
    mst_recording heard = heard_through(state, tone(200, 0.5, 0.4), EFFECTS("distortion:drive=40,level=-12"), 0.3);
    for (int harmonic = 1; harmonic <= 5; harmonic++) {
        double of_a_square_wave = harmonic % 2 ? 0.251 * 4 / (M_PI * harmonic) : 0;
        assert_near(level_at(&heard, 200 * harmonic, (span){0.1, 0.3}).left, of_a_square_wave, 0.005);
    }
    mst_array_free(&heard.frames);
}

static void assert_peak(void **state, mst_effect_list effects, double expected) {
    mst_recording heard = heard_through(state, tone(1000, 0.5, 0.3), effects, 0.25);
    assert_near(peak_of(&heard, (span){0.05, 0.25}), expected, 0.02 * expected);
    mst_array_free(&heard.frames);
}

static void the_fader_and_the_limiter_hold_their_levels_in_either_order(void **state) {
    assert_peak(state, EFFECTS("fader:gain=-20"), 0.05);
    assert_peak(state, EFFECTS("limiter:ceiling=-20"), 0.1);
    assert_peak(state, EFFECTS("fader:gain=12", "limiter:ceiling=-20"), 0.1);
    assert_peak(state, EFFECTS("limiter:ceiling=-20", "fader:gain=12"), 0.398);
}

TEST_SUITE(loopback, TEST(the_echo_arrives_at_its_delay), TEST(twelve_semitones_double_the_pitch_and_keep_the_length),
           TEST(tremolo_and_flange_have_their_rates), TEST(distortion_adds_harmonics),
           TEST(the_fader_and_the_limiter_hold_their_levels_in_either_order))
