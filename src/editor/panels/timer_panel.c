// The Timer: where the time of frames and of ticks goes, and the pace of the match that is being played.
#include "editor/panels/window.h"

#include "editor/panels/columns.h"
#include "editor/panels/game_panel.h"
#include "play/runner/runner.h"

#include <string.h>

enum { SAMPLES = 120, MOST_PARTS = MST_DOCK_MAX_PANELS + 2, NAMED_PARTS = 7 };

static const mst_ui_colour part_colours[NAMED_PARTS + 1] = {0x539bf5ffu, 0xf5a353ffu, 0x6bc46dffu, 0xd96bb0ffu,
                                                            0xe8d35affu, 0x5ad0d6ffu, 0xa48af0ffu, 0x6d7686ffu};

// The latest samples, in milliseconds.
typedef struct graph {
    const char *names[MOST_PARTS];
    int part_count;
    float samples[SAMPLES][MOST_PARTS];
    int count; // of all time
} graph;

typedef struct timer_panel {
    graph frames, ticks;
    int tick;
} timer_panel;

static float *next_sample(graph *self) {
    float *sample = self->samples[self->count++ % SAMPLES];
    memset(sample, 0, sizeof self->samples[0]);
    return sample;
}

static void add(graph *self, float *sample, const char *name, float seconds) {
    int part = 0;
    while (part < self->part_count && strcmp(self->names[part], name) != 0) {
        part++;
    }
    if (part < MOST_PARTS) {
        self->names[part] = name;
        self->part_count = mst_max(self->part_count, part + 1);
        sample[part] += 1000.0f * mst_maxf(seconds, 0.0f);
    }
}

static void update(mst_editor *editor, void *state) {
    timer_panel *self = state;
    const mst_editor_window *window = editor->window;
    float *sample = next_sample(&self->frames), rest = window->last_times.own;
    for (int panel = 0; panel < window->panel_count; panel++) {
        add(&self->frames, sample, window->names[panel], window->last_times.panels[panel]);
        rest -= window->last_times.panels[panel];
    }
    add(&self->frames, sample, "Menus, docks", rest);
    add(&self->frames, sample, "Display, idle", window->last_times.whole - window->last_times.own);

    mst_runner *runner = mst_editor_runner(editor);
    mst_tick_times times = runner ? mst_runner_tick_times(runner) : (mst_tick_times){0};
    if (times.count > 0 && times.tick != self->tick) {
        self->ticks.count = self->tick == 0 ? 0 : self->ticks.count;
        sample = next_sample(&self->ticks);
        for (int i = 0; i < times.count; i++) {
            add(&self->ticks, sample, times.names[i], times.seconds[i]);
        }
    }
    self->tick = times.tick;
}

typedef struct summary {
    float means[MOST_PARTS];
    int ranks[MOST_PARTS]; // 0 for the dearest; those that share NAMED_PARTS are "the rest"
    float mean, worst;
    int count;
} summary;

static summary summarise(const graph *self) {
    summary result = {.count = mst_min(self->count, SAMPLES)};
    for (int i = 0; i < result.count; i++) {
        float total = 0.0f;
        for (int part = 0; part < self->part_count; part++) {
            result.means[part] += self->samples[i][part] / (float)result.count;
            total += self->samples[i][part];
        }
        result.mean += total / (float)result.count;
        result.worst = mst_maxf(result.worst, total);
    }
    for (int part = 0; part < self->part_count; part++) {
        for (int other = 0; other < self->part_count; other++) {
            result.ranks[part] +=
                result.means[other] > result.means[part] || (result.means[other] == result.means[part] && other < part);
        }
        result.ranks[part] = mst_min(result.ranks[part], NAMED_PARTS);
    }
    return result;
}

// The least of 1, 2, 5, 10 and so on that holds it.
static float round_up(float value) {
    float power = powf(10.0f, floorf(log10f(mst_maxf(value, 0.01f))));
    return power * (value <= power ? 1.0f : value <= 2.0f * power ? 2.0f : value <= 5.0f * power ? 5.0f : 10.0f);
}

static void draw_bars(const graph *self, const summary *summed, mst_ui_rect rect) {
    float top = round_up(mst_minf(summed->worst, 3.0f * summed->mean)), width = rect.width / SAMPLES;
    mst_ui_draw_box(rect, 0x191c22ffu, 0.0f, 0.0f);
    mst_ui_push_clip(rect);
    for (int age = 0; age < summed->count; age++) {
        const float *sample = self->samples[(self->count - 1 - age) % SAMPLES];
        float heights[NAMED_PARTS + 1] = {0}, y = rect.y + rect.height;
        for (int part = 0; part < self->part_count; part++) {
            heights[summed->ranks[part]] += sample[part] / top * rect.height;
        }
        for (int rank = 0; rank <= NAMED_PARTS; rank++) {
            y -= heights[rank];
            mst_ui_draw_box((mst_ui_rect){rect.x + rect.width - (float)(age + 1) * width, y, width, heights[rank]},
                            part_colours[rank], 0.0f, 0.0f);
        }
    }
    mst_ui_draw_label((mst_ui_point){rect.x + 4.0f, rect.y + 2.0f}, MST_UI_TEXT, mst_path_format("%g ms", top).text);
    mst_ui_pop_clip();
}

static void draw_legend(const graph *self, const summary *summed, mst_ui_rect rect) {
    float line = mst_ui_line_height(), pitch = floorf(1.1f * line);
    for (int rank = 0; rank <= NAMED_PARTS && (float)(rank + 1) * pitch <= rect.height; rank++) {
        const char *name = NULL;
        float mean = 0.0f, y = rect.y + (float)rank * pitch;
        for (int part = 0; part < self->part_count; part++) {
            name = summed->ranks[part] == rank ? self->names[part] : name;
            mean += summed->ranks[part] == rank ? summed->means[part] : 0.0f;
        }
        mst_path figure = mst_path_format("%.2f", mean);
        float right = rect.x + rect.width - mst_ui_text_size(figure.text).x;
        if (name) {
            mst_ui_draw_box((mst_ui_rect){rect.x, y + 0.2f * line, 0.6f * line, 0.6f * line}, part_colours[rank], 0.0f,
                            0.0f);
            mst_ui_push_clip((mst_ui_rect){rect.x, y, right - rect.x - 0.3f * line, pitch});
            mst_ui_draw_label((mst_ui_point){rect.x + line, y}, MST_UI_FAINT, rank == NAMED_PARTS ? "The rest" : name);
            mst_ui_pop_clip();
            mst_ui_draw_label((mst_ui_point){right, y}, MST_UI_TEXT, figure.text);
        }
    }
}

static void draw_graph(const graph *self, const char *name, bool fills) {
    summary summed = summarise(self);
    float line = mst_ui_line_height();
    mst_ui_print(MST_UI_TEXT, "%s: mean %.2f ms, worst %.2f ms", name, summed.mean, summed.worst);
    mst_ui_point size = mst_ui_room();
    mst_ui_area(name, (mst_ui_point){size.x, fills ? size.y : 11.0f * line});
    mst_ui_rect rect = mst_ui_item_rect();
    float legend = mst_minf(13.0f * line, 0.52f * rect.width);
    draw_bars(self, &summed, (mst_ui_rect){rect.x, rect.y, rect.width - legend - 0.5f * line, rect.height});
    draw_legend(self, &summed, (mst_ui_rect){rect.x + rect.width - legend, rect.y, legend - 0.5f * line, rect.height});
}

static void draw_pace(mst_runner *runner) {
    mst_runner_status status = runner ? mst_runner_status_of(runner) : (mst_runner_status){.speed = 1.0f};
    mst_ui_begin_disabled(!runner);
    if (mst_ui_toggle("Pause", status.paused)) {
        mst_runner_set_paused(runner, !status.paused);
    }
    mst_ui_same_line();
    if (mst_ui_button("Step")) {
        mst_runner_step(runner);
    }
    mst_ui_tooltip("Pauses, and runs one tick");
    mst_ui_same_line();
    mst_ui_next_width(6.0f);
    if (mst_ui_number("Speed", &status.speed,
                      &(mst_ui_range){MST_SLOWEST_SPEED, MST_FASTEST_SPEED, 0.02f, .unit = "×"})) {
        mst_runner_set_speed(runner, status.speed);
    }
    mst_ui_tooltip("The speed of the match");
    mst_ui_end_disabled();
    mst_ui_same_line();
    if (runner) {
        mst_ui_print(MST_UI_FAINT, "Tick %d", status.tick);
    } else {
        mst_ui_print(MST_UI_FAINT, "Play the map to time its ticks.");
    }
}

static void draw(mst_editor *editor, void *state) {
    timer_panel *self = state;
    draw_pace(mst_editor_runner(editor));
    mst_columns columns = mst_columns_begin(self->ticks.count > 0 ? 40.0f : 0.0f);
    mst_columns_next(&columns, "Frame graph", self->ticks.count > 0 ? 0.5f * columns.width : 0.0f);
    draw_graph(&self->frames, "Frames", true);
    if (self->ticks.count > 0) {
        mst_columns_next(&columns, "Tick graph", 0.0f);
        draw_graph(&self->ticks, "Ticks", columns.is_wide);
    }
    mst_columns_end(&columns);
}

const mst_panel mst_timer_panel = {
    .name = "Timer",
    .tip = "Where the time of frames and ticks goes; pause, single step and speed",
    .home = MST_HOME_BOTTOM,
    .state_size = sizeof(timer_panel),
    .update = update,
    .draw = draw,
};
