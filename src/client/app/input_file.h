// Input events listed in a JSON file, which stand in for a person. docs/controls.md gives the format.
#pragma once

#include "core/base/array.h"
#include "core/base/log.h"
#include "device/platform/input.h"

typedef struct mst_timed_input {
    int frame;
    mst_input input;
    char *text; // the path of a dropped file; or the widget that a motion goes to, at fractions x and y of its size
} mst_timed_input;

// In order of frame.
typedef MST_ARRAY(mst_timed_input) mst_timed_inputs;

// Appends. Free the inputs even after a failure.
bool mst_input_file_read(const char *path, mst_timed_inputs *inputs, mst_log log, mst_error *error);
void mst_timed_inputs_free(mst_timed_inputs *inputs);
