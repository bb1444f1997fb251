// Sound: a voice has a place in the world, and the mixer pans it, fades it with distance and shifts its pitch.
#include "check.h"

#include "device/audio/mixer.h"

enum { STEPS = 60 };

int main(void) {
    // A sound is a file. This one is a second of a 440 Hz tone.
    mst_error error;
    mst_recording tone = {.rate = 22050, .channels = 1};
    for (int i = 0; i < tone.rate; i++) {
        float sample = 0.5f * sinf(2 * MST_PI * 440 * (float)i / (float)tone.rate);
        mst_array_push(&tone.frames, (mst_stereo){sample, sample});
    }
    check(mst_recording_save(&tone, "tone.wav", &error), &error);
    mst_array_free(&tone.frames);

    // A loopback mixer plays into memory. Without `loopback`, it plays through the sound card on its own thread.
    mst_mixer *mixer = mst_mixer_create(&(mst_mixer_def){.loopback = true, .volumes = {1, {1, 1, 1}}}, &error);
    check(mixer, &error);
    mst_mixer_listen(mixer, &(mst_listener){.right = {1, 0, 0}, .up = {0, 1, 0}, .zoom = 1});

    mst_voice_def siren = {.sound = mst_mixer_load(mixer, "tone.wav", false), .range = 80, .pitch = 1, .loops = true};
    siren.controls = (mst_voice_controls){.volume = 1, .position = {-30, 0, -5}, .velocity = {30, 0, 0}};
    check(mst_effect_list_add(&siren.effects, "echo:delay=0.2", &error), &error);
    mst_voice voice = mst_mixer_play(mixer, &siren);

    // It drives past from left to right. Tell the mixer once a frame, and it follows smoothly.
    mst_recording heard = {0};
    for (int step = 0; step < STEPS; step++) {
        siren.controls.position.x += 1;
        mst_mixer_control(mixer, voice, &siren.controls);
        mst_mixer_render(mixer, 1.0 / 30, &heard);
    }
    check(mst_recording_save(&heard, "passing.wav", &error), &error);
    printf("Wrote passing.wav\n");
    mst_array_free(&heard.frames);
    mst_mixer_destroy(mixer);
    return 0;
}
