// The editor's camera. It flies freely, and orbits a pivot that lies some way ahead of it.
#pragma once

#include "client/geom/camera.h"
#include "world/map/map.h"

typedef struct mst_flight {
    vec3s position;
    float yaw;      // degrees; at 0 it looks along -Z, and at 90 along -X
    float pitch;    // degrees below the horizon
    float distance; // to the pivot

    float field_of_view; // degrees
    bool fits_planes;    // the clip planes follow the distance
    float near_distance, far_distance;
    float fly_speed;  // metres a second, near the ground
    float turn_speed; // degrees for each pixel
    float zoom_speed; // the share of the distance for each notch

    bool is_gliding;
    vec3s goal_pivot;
    float goal_distance;
} mst_flight;

// Over the middle of the map, which may be NULL.
mst_flight mst_flight_make(const mst_map *map);

vec3s mst_flight_forward(const mst_flight *flight);
vec3s mst_flight_pivot(const mst_flight *flight);

// Puts the pivot on the ground in the middle of the view, if there is any there. The camera stays where it is.
void mst_flight_find_pivot(mst_flight *flight, const mst_map *map);

// By a drag of the mouse.
void mst_flight_look(mst_flight *flight, vec2s pixels);
void mst_flight_orbit(mst_flight *flight, vec2s pixels);
void mst_flight_pan(mst_flight *flight, vec2s pixels, int viewport_height);

// Circles the pivot to these angles.
void mst_flight_face(mst_flight *flight, float yaw, float pitch);

// `push` is to the right, up and forwards, in seconds. Sliding keeps the height.
void mst_flight_fly(mst_flight *flight, vec3s push);
void mst_flight_slide(mst_flight *flight, vec3s push);

// Towards a point, which stays where it is on the screen.
void mst_flight_zoom(mst_flight *flight, vec3s towards, float notches);

// Starts a glide to where the box fills much of the view.
void mst_flight_frame(mst_flight *flight, mst_box box);

// Glides on, and sets the camera's pose and lens.
void mst_flight_update(mst_flight *flight, const mst_map *map, float elapsed, mst_camera *camera);
