// muster sound info: a sound as the engine decodes it.
#include "cli/cli.h"
#include "device/audio/sound_file.h"

static int run(cli_call *call) {
    const char *path = NULL;
    const cli_option options[] = {
        {"FILE", NULL, "WAV, Ogg, FLAC or MP3", .required = true, .text = &path},
    };
    if (!cli_parse(call, options, MST_COUNT_OF(options))) {
        return call->status;
    }
    mst_error error;
    mst_sound_format format;
    if (!mst_sound_measure(path, &format, &error)) {
        return cli_report(&error);
    }
    json_t *seconds = mst_json_from_float((float)format.frames / (float)format.rate);
    return cli_print_result(call, json_pack("{si si si so}", "rate", format.rate, "channels", format.channels, "frames",
                                            format.frames, "seconds", seconds));
}

const cli_command cli_sound_info = {"sound info", "Describe a sound.", run};
