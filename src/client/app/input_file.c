#include "client/app/input_file.h"

#include "client/interface/controls.h"

#include <limits.h>

enum { INPUT_FORMAT = 1 };

static const float furthest_pixel = 1e5f;
static const float most_notches = 1000.0f;

// The frame and the cursor carry on from one event to the next.
typedef struct reading {
    mst_timed_inputs *inputs;
    int frame;
    float cursor[2];
} reading;

static void add(reading *self, mst_input input) {
    mst_array_push(self->inputs, (mst_timed_input){self->frame, input, NULL});
}

static void add_with_text(reading *self, mst_input input, const char *text) {
    if (text) {
        mst_array_push(self->inputs, (mst_timed_input){self->frame, input, mst_duplicate_text(text)});
    }
}

// An event for each character, as a keyboard gives them.
static void add_typing(reading *self, const char *text) {
    while (text && *text) {
        mst_input input = {.kind = MST_INPUT_TEXT};
        size_t length = 0;
        do {
            input.text[length++] = *text++;
        } while ((*text & 0xc0) == 0x80 && length < 4);
        add(self, input);
    }
}

static bool read_widget(reading *self, const mst_json *event, mst_error *error) {
    mst_json within = mst_json_member(event, "within");
    float fractions[2] = {0.5f, 0.5f};
    const char *widget = NULL;
    if (!mst_json_get_text(event, "on", &widget, error) ||
        !mst_json_to_floats(&within, 2, -furthest_pixel, furthest_pixel, fractions, error)) {
        return false;
    }
    add_with_text(self, (mst_input){.kind = MST_INPUT_MOTION, .x = fractions[0], .y = fractions[1]}, widget);
    return true;
}

static bool read_window_events(reading *self, const mst_json *event, mst_error *error) {
    const char *typed = NULL, *dropped = NULL;
    bool closes = false;
    if (!mst_json_get_text(event, "type", &typed, error) || !mst_json_get_text(event, "drop", &dropped, error) ||
        !mst_json_get_bool(event, "close", &closes, error)) {
        return false;
    }
    add_typing(self, typed);
    add_with_text(self, (mst_input){.kind = MST_INPUT_DROP}, dropped);
    if (closes) {
        add(self, (mst_input){.kind = MST_INPUT_QUIT});
    }
    return true;
}

static bool read_control(reading *self, const mst_json *event, const char *key, bool presses, bool releases,
                         mst_error *error) {
    mst_json name = mst_json_member(event, key);
    mst_control control = 0;
    if (mst_json_is_absent(&name)) {
        return true;
    }
    if (!mst_control_from_json(&name, &control, error)) {
        return false;
    }
    mst_input input = {.kind = MST_INPUT_KEY, .key = (mst_key)control};
    if (control >= MST_KEY_COUNT) {
        input = (mst_input){.kind = MST_INPUT_BUTTON,
                            .button = (mst_button)(control - MST_KEY_COUNT),
                            .clicks = 1,
                            .x = self->cursor[0],
                            .y = self->cursor[1]};
    }
    for (int down = presses; down >= !releases; down--) {
        input.down = down;
        add(self, input);
    }
    return true;
}

static bool read_event(reading *self, const mst_json *event, mst_log log, mst_error *error) {
    static const char *const keys[] = {"frame", "at",     "press", "release", "tap",   "wheel",
                                       "on",    "within", "type",  "drop",    "close", NULL};
    mst_json at = mst_json_member(event, "at");
    int frame = self->frame;
    float notches = 0.0f;
    if (!mst_json_expect_object(event, error) || !mst_json_get_int(event, "frame", 0, INT_MAX, &frame, error) ||
        !mst_json_to_floats(&at, 2, -furthest_pixel, furthest_pixel, self->cursor, error) ||
        !mst_json_get_float(event, "wheel", -most_notches, most_notches, &notches, error)) {
        return false;
    }
    if (frame < self->frame) {
        return mst_json_fail(event, error, "frame %d comes after frame %d; list the events in order", frame,
                             self->frame);
    }
    mst_json_warn_unknown(event, keys, log);
    self->frame = frame;
    if (!mst_json_is_absent(&at)) {
        add(self, (mst_input){.kind = MST_INPUT_MOTION, .x = self->cursor[0], .y = self->cursor[1]});
    }
    if (!read_widget(self, event, error)) {
        return false;
    }
    if (notches != 0.0f) {
        add(self, (mst_input){.kind = MST_INPUT_WHEEL, .y = notches});
    }
    return read_control(self, event, "press", true, false, error) &&
           read_control(self, event, "tap", true, true, error) &&
           read_control(self, event, "release", false, true, error) && read_window_events(self, event, error);
}

bool mst_input_file_read(const char *path, mst_timed_inputs *inputs, mst_log log, mst_error *error) {
    mst_json root = mst_json_root(mst_json_load(path, error), path);
    mst_json events = mst_json_member(&root, "events");
    bool read = root.value && mst_json_check_format(&root, INPUT_FORMAT, error) &&
                mst_json_require(&root, "events", error) && mst_json_expect_array(&events, error);
    reading self = {.inputs = inputs};
    for (int i = 0; read && i < (int)json_array_size(events.value); i++) {
        mst_json event = mst_json_element(&events, i);
        read = read_event(&self, &event, log, error);
    }
    json_decref(root.value);
    return read;
}

void mst_timed_inputs_free(mst_timed_inputs *inputs) {
    for (int i = 0; i < inputs->count; i++) {
        mst_free(inputs->items[i].text);
    }
    mst_array_free(inputs);
}
