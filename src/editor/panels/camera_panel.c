// The editor's camera, in numbers.
#include "client/ui/controls.h"
#include "editor/panels/panel.h"
#include "editor/tools/workspace.h"

static bool number(const char *label, const char *tip, float *value, mst_ui_range range) {
    return mst_ui_number(mst_ui_property(label, tip), value, &range);
}

static void draw(mst_editor *editor, void *state) {
    (void)state;
    mst_flight *flight = &editor->workspace->flight;
    mst_ui_range anywhere = {-MST_MAX_COORDINATE, MST_MAX_COORDINATE, .speed = 0.2f, .decimals = 1};
    if (mst_ui_vector(mst_ui_property("Position", NULL), flight->position.raw, 3, &anywhere)) {
        flight->is_gliding = false;
    }
    number("Yaw", "At 0 it looks along -Z, and at 90 along -X", &flight->yaw,
           (mst_ui_range){-360, 360, 0.5f, 1, .unit = "°"});
    number("Pitch", "Below the horizon", &flight->pitch, (mst_ui_range){-89.9f, 89.9f, 0.5f, 1, .unit = "°"});
    number("Pivot", "How far ahead the point is that it orbits", &flight->distance,
           (mst_ui_range){0.2f, 30000, 0.2f, 1, .unit = "m"});

    mst_ui_heading("Lens");
    number("Field of view", "From the bottom to the top", &flight->field_of_view,
           (mst_ui_range){10, 120, 0.2f, 1, "°", .is_slider = true});
    mst_ui_checkbox(mst_ui_property("Fit planes", "The clip planes follow the camera's height"), &flight->fits_planes);
    bool is_set =
        number("Near plane", NULL, &flight->near_distance, (mst_ui_range){0.01f, 1000, 0.01f, 2, .unit = "m"});
    is_set |= number("Far plane", NULL, &flight->far_distance, (mst_ui_range){1, 300000, 5, 1, .unit = "m"});
    flight->fits_planes &= !is_set;

    mst_ui_heading("Speeds");
    number("Flying", "Near the ground. The wheel changes it while flying.", &flight->fly_speed,
           (mst_ui_range){0.1f, 2000, 0.2f, 1, .unit = "m/s"});
    number("Turning", "For each pixel that the mouse moves", &flight->turn_speed,
           (mst_ui_range){0.02f, 2, 0.002f, 2, .unit = "°"});
    number("Zooming", "The share of the distance for each notch", &flight->zoom_speed,
           (mst_ui_range){0.02f, 0.5f, 0.002f, .decimals = 2});
    mst_ui_space();
    if (mst_ui_button("Reset")) {
        *flight = mst_flight_make(editor->workspace->mirror->terrain);
    }
}

const mst_panel mst_camera_panel = {
    .name = "Camera",
    .tip = "Where the editor looks from, its lens and its speeds",
    .home = MST_HOME_LOWER_RIGHT,
    .draw = draw,
};
