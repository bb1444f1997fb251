// The sky: the hour and the weather give the sun, the clouds and the light on all that is under them.
#include "studio.h"

int main(void) {
    // Light is a plain function of those two, and needs no renderer.
    mst_conditions clear = mst_conditions_of(MST_WEATHER_CLEAR);
    for (int hour = 0; hour < 24; hour += 6) {
        mst_daylight light = mst_daylight_at((float)hour, &clear);
        printf("At %02d:00 the sun is at %+3.0f degrees\n", hour, glm_deg(asinf(light.sun.y)));
    }

    // A frame needs no map. This looks west, which is -X, and a little upwards.
    studio *set = studio_open(NULL);
    studio_aim(set, mst_xyz(0, 10, 0), mst_xyz(-100, 45, 0));

    // A game sets the same things under `environment`. With a `day_length`, the hour runs on by itself.
    set->frame.environment.hour = 12;
    studio_shoot(set, "noon.png");
    set->frame.environment.hour = 18;
    studio_shoot(set, "sunset.png");
    set->frame.environment.hour = 0;
    studio_shoot(set, "night.png");
    studio_close(set);
    return 0;
}
