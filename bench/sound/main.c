// The soundscape and the mixer through the loopback device, with a battle's worth of moving sources and occluders.
// One thread does all of the work.
#include "support/bench.h"

#include "client/stage/soundscape.h"
#include "core/base/file.h"
#include "core/base/random.h"
#include "world/map/map_files.h"

#include <stdlib.h>

enum { SOURCES = 2000, SOUNDS = 32, CHAINED_SOURCES = 16, FILE_RATE = 44100, FRAME_RATE = 60, SECONDS = 10 };
enum { OCCLUDERS = 500, MAP_SIDE = 256 };

static const float middle = MAP_SIDE / 2.0f;

static mst_path sound_path(const char *folder, int index) {
    return mst_path_format("%s/%d.wav", folder, index);
}

static void write_noises(const char *folder) {
    mst_random random = mst_random_seeded(1);
    for (int index = 0; index < SOUNDS; index++) {
        mst_recording noise = {.rate = FILE_RATE, .channels = 1};
        for (int i = 0; i < FILE_RATE; i++) {
            float sample = mst_random_between(&random, -0.5f, 0.5f);
            mst_array_push(&noise.frames, (mst_stereo){sample, sample});
        }
        mst_error error;
        bench_require(mst_recording_save(&noise, sound_path(folder, index).text, &error), &error);
        mst_array_free(&noise.frames);
    }
}

// The entries for the sources with effects have a priority, so that they are always mixed.
static void write_catalog(const char *folder) {
    json_t *sounds = json_object();
    for (int i = 0; i < SOUNDS + CHAINED_SOURCES; i++) {
        json_object_set_new(sounds, mst_path_format("%d", i).text,
                            json_pack("{ss si}", "file", sound_path(".", i % SOUNDS).text, "priority", i >= SOUNDS));
    }
    json_t *root = json_pack("{so}", "sounds", sounds);
    mst_error error;
    bench_require(mst_json_save(mst_path_join(folder, "catalog.json").text, root, &error), &error);
    json_decref(root);
}

// Every entity circles the listener on rolling ground: the sources one way, and the occluders the other.
static void move_entities(mst_stage *stage, float seconds) {
    for (int i = 0; i < stage->entities.count; i++) {
        float radius = i < SOURCES ? 10.0f + 0.05f * (float)i : 15.0f + 0.2f * (float)(i - SOURCES);
        float angle = (float)i + seconds * (i < SOURCES ? 5.0f : -3.0f) / radius;
        mst_vec2 place = {middle + radius * cosf(angle), middle + radius * sinf(angle)};
        stage->entities.items[i].transform =
            (mst_transform){{place.x, mst_map_height_at(stage->view->terrain, place), place.z},
                            {0.0f, 40.0f * seconds, 0.0f},
                            {1, 1, 1}};
    }
    stage->seconds = seconds;
}

static void fill_view(mst_view *view, mst_stage *stage, int chained_count, int occluder_count) {
    static const char *const effects[] = {"distortion",       "echo", "fader", "flange", "limiter", "tremolo",
                                          "pitch:semitones=5"};
    static char names[SOUNDS + CHAINED_SOURCES][8];
    for (int i = 0; i < SOURCES + occluder_count; i++) {
        mst_entity entity = (mst_entity)i + 1;
        mst_array_push(&stage->entities, (mst_view_entity){.id = entity});
        if (i >= SOURCES) {
            mst_array_push(&view->acoustics.occluders,
                           (mst_view_occluder){entity, {{5, 4, 2}, {0, 2, 0}, .strength = 0.7f}, {1, 1, 1}});
            continue;
        }
        int entry = i < CHAINED_SOURCES ? SOUNDS + i : i % SOUNDS;
        snprintf(names[entry], sizeof names[0], "%d", entry);
        mst_view_source source = {entity, names[entry], 1.0f, 1.0f, 200.0f, .loops = true};
        for (int k = 0; k < 3 && i < chained_count; k++) {
            source.effects[k] = effects[(i + k) % MST_COUNT_OF(effects)];
        }
        mst_array_push(&view->acoustics.sources, source);
    }
}

static void measure(const char *folder, int chained_count, int occluder_count) {
    mst_view *view = mst_view_create();
    view->terrain = mst_map_generate(&(mst_map_generate_def){.seed = 1, .width = MAP_SIDE, .height = MAP_SIDE});
    mst_stage stage = {.view = view,
                       .climate = {.spell_count = 1, .spell_length = 60.0f},
                       .camera = mst_camera_make((mst_viewport){.width = 1, .height = 1})};
    fill_view(view, &stage, chained_count, occluder_count);
    view->acoustics.listener = (mst_entity)stage.entities.count + 1;
    view->acoustics.listener_offset.y = 6.0f;
    mst_array_push(&stage.entities, (mst_view_entity){.id = view->acoustics.listener});

    mst_recording heard = {0};
    mst_jukebox *jukebox = mst_jukebox_create(&(mst_jukebox_def){folder, {1, {1, 1, 1}}, .recording = &heard});
    mst_soundscape *soundscape = mst_soundscape_create(&stage, jukebox, (mst_log){0});
    double spent = 0.0;
    for (int frame = 0; frame <= SECONDS * FRAME_RATE; frame++) {
        move_entities(&stage, (float)frame / FRAME_RATE);
        stage.entities.items[stage.entities.count - 1].transform.position =
            (mst_vec3){middle, mst_map_height_at(view->terrain, (mst_vec2){middle, middle}), middle};
        double began = mst_os_thread_seconds();
        mst_soundscape_update(soundscape, 1.0f / FRAME_RATE);
        mst_jukebox_update(jukebox, 1.0f / FRAME_RATE);
        spent += frame > 0 ? mst_os_thread_seconds() - began : 0.0; // the first frame loads the files
    }
    int hidden_count = 0;
    for (int i = 0; i < SOURCES; i++) {
        hidden_count += mst_soundscape_occlusion(soundscape, stage.entities.items[i].transform.position, 0) > 0.0f;
    }
    bench_heading("%d sources, %d with three effects each, and %d occluders", SOURCES, chained_count, occluder_count);
    bench_figure("mixed or fading out, at the end", mst_soundscape_count_mixed(soundscape), "voices");
    bench_figure("occluded, at the end", hidden_count, "sources");
    bench_at_least("speed", SECONDS / spent, "x real time", 10.0);
    mst_soundscape_destroy(soundscape);
    mst_jukebox_destroy(jukebox);
    mst_array_free(&heard.frames);
    mst_array_free(&stage.entities);
    mst_view_release(view);
}

int main(void) {
    setenv("ALSOFT_DRIVERS", "null", 1); // keeps OpenAL away from the machine's sound system
    const char *temporary = getenv("TMPDIR");
    mst_path folder = mst_path_format("%s/muster-sound-%d", temporary ? temporary : "/tmp", mst_os_process_id());
    mst_error error;
    bench_require(mst_folder_create(folder.text, &error), &error);
    write_noises(folder.text);
    write_catalog(folder.text);
    measure(folder.text, 0, 0);
    measure(folder.text, CHAINED_SOURCES, OCCLUDERS);
    bench_require(mst_folder_remove(folder.text, &error), &error);
    return 0;
}
