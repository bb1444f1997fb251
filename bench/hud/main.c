// What the default HUD adds to a frame of Skirmish's battle of 10,000, and its details to a view. Nothing is drawn,
// so this is the CPU's share alone.
#include "support/bench.h"

#include "client/app/app.h"

enum { WIDTH = 1920, HEIGHT = 1080, FRAMES = 300, VIEWS = 100, SECONDS_BEFORE = 12 };

static const float frame_seconds = 1.0f / 60.0f;

static void time_frames(mst_play *play, const char *what) {
    double stage_seconds = 0.0;
    double hud_seconds = 0.0;
    mst_viewport viewport = {.width = WIDTH, .height = HEIGHT};
    for (int frame = 0; frame < FRAMES; frame++) {
        mst_runner_advance(play->runner, frame_seconds);
        mst_moment moment = mst_runner_moment(play->runner);
        mst_runner_take_events(play->runner, moment.to->tick, &play->events);
        double began = mst_os_thread_seconds();
        mst_stage_show(play->stage, moment.from, moment.to, moment.fraction, moment.seconds);
        double shown = mst_os_thread_seconds();
        for (int i = 0; i < play->events.count; i++) {
            mst_hud_hear(play->hud, &play->events.items[i].event);
        }
        mst_hud_begin(play->hud, viewport, frame_seconds, &play->performance);
        mst_interface_run(play->interface, WIDTH, HEIGHT, 1.0f, frame_seconds);
        mst_runner_request(play->runner, mst_hud_end(play->hud));
        double ran = mst_os_thread_seconds();
        mst_interface_draw(play->interface, mst_stage_draw(play->stage));
        hud_seconds += ran - shown;
        stage_seconds += shown - began + mst_os_thread_seconds() - ran;
        mst_moment_release(&moment);
    }
    bench_heading("%s: %d entities, %d selected", what, play->stage->entities.count, play->hud->selection.count);
    bench_figure("the rest of the frame", 1000.0 * stage_seconds / FRAMES, "ms");
    bench_at_most("the HUD", 1000.0 * hud_seconds / FRAMES, "ms", 2.0);
}

static double time_views(mst_match *match, const mst_view_request *request) {
    double began = mst_os_thread_seconds();
    for (int i = 0; i < VIEWS; i++) {
        mst_view_release(mst_match_view(match, request));
    }
    return 1000.0 * (mst_os_thread_seconds() - began) / VIEWS;
}

int main(void) {
    mst_error error;
    mst_app_def def = {.session.match = {.game = "skirmish", .map = "battle"},
                       .shell = {.width = WIDTH, .height = HEIGHT, .frames = 1},
                       .player = 1};
    mst_app *app = mst_app_create(&def, &error);
    if (!app) {
        bench_require(false, &error);
        return 1;
    }
    mst_screen screen = mst_app_screen(app);
    for (int second = 0; second < SECONDS_BEFORE; second++) {
        mst_shell_draw(app->shell, &screen, 1.0f);
    }
    mst_play *play = app->play;
    mst_interface_input(play->interface, &(mst_input){.kind = MST_INPUT_MOTION, .x = 900.0f, .y = 500.0f});
    time_frames(play, "Pointing at the battle");

    const mst_key army = mst_key_from_name(",");
    mst_interface_input(play->interface, &(mst_input){.kind = MST_INPUT_KEY, .key = army, .down = true});
    time_frames(play, "With the army selected");

    bench_heading("Making a view");
    bench_figure("bare", time_views(play->match, &(mst_view_request){.player = 1}), "ms");
    bench_figure("with the HUD's details", time_views(play->match, &play->hud->request), "ms");
    mst_app_destroy(app);
    return 0;
}
