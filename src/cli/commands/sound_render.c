// muster sound render: a sound through the effects that a game would play it through.
#include "cli/cli.h"
#include "core/base/path.h"
#include "device/audio/chain.h"

#include <string.h>

static int report_rendered(const cli_call *call, const mst_recording *recording, const char *path) {
    float peak = 0.0f;
    for (int i = 0; i < recording->frames.count; i++) {
        peak = mst_maxf(peak, mst_stereo_peak(recording->frames.items[i]));
    }
    if (peak > 1.0f) {
        mst_log_warning(cli_log(), "%s: clipped by %.1f dB; end the chain with --effect limiter", path,
                        20.0 * log10((double)peak));
    }
    return cli_print_result(call, json_pack("{si si si so}", "rate", recording->rate, "channels", recording->channels,
                                            "frames", recording->frames.count, "peak", mst_json_from_float(peak)));
}

static int run(cli_call *call) {
    const char *path = NULL;
    const char *output = NULL;
    cli_texts typed = {0};
    const cli_option options[] = {
        {"FILE", NULL, "WAV, Ogg, FLAC or MP3", .required = true, .text = &path},
        {"-o", "OUT.wav", "the file to write", .required = true, .text = &output},
        {"--effect", "NAME[:KEY=VALUE,...]",
         "distortion, echo, fader, flange, limiter, pitch or tremolo; repeat it for a chain", .texts = &typed},
    };
    if (!cli_parse(call, options, MST_COUNT_OF(options))) {
        return call->status;
    }
    mst_error error;
    mst_effect_list effects = {0};
    for (int i = 0; i < typed.count; i++) {
        if (!mst_effect_list_add(&effects, typed.items[i], &error)) {
            return cli_report(&error);
        }
    }
    if (strchr(mst_path_name(output), '.') && !mst_path_has_extension(output, ".wav")) {
        return cli_wrong_usage(call, "%s: only WAV files are written; end the name with .wav", output);
    }
    mst_recording recording;
    if (!mst_recording_load(&recording, path, &error)) {
        return cli_report(&error);
    }
    mst_recording_apply(&recording, &effects);
    bool saved = mst_recording_save(&recording, output, &error);
    int status = saved ? report_rendered(call, &recording, output) : cli_report(&error);
    mst_array_free(&recording.frames);
    return status;
}

const cli_command cli_sound_render = {"sound render", "Run a sound through an effect chain.", run};
