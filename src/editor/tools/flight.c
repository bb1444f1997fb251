#include "editor/tools/flight.h"

#include "editor/tools/sketch.h"

static const float steepest = 89.9f;
static const float nearest_pivot = 0.2f;
static const float farthest_pivot = 30000.0f;
static const float usual_distance = 60.0f;
static const float glide_rate = 10.0f;

vec3s mst_flight_forward(const mst_flight *flight) {
    float yaw = flight->yaw * MST_RADIANS_PER_DEGREE;
    float pitch = flight->pitch * MST_RADIANS_PER_DEGREE;
    return mst_xyz(-sinf(yaw) * cosf(pitch), -sinf(pitch), -cosf(yaw) * cosf(pitch));
}

static vec3s right_of(const mst_flight *flight) {
    float yaw = flight->yaw * MST_RADIANS_PER_DEGREE;
    return mst_xyz(cosf(yaw), 0.0f, -sinf(yaw));
}

vec3s mst_flight_pivot(const mst_flight *flight) {
    return mst_along(flight->position, mst_flight_forward(flight), flight->distance);
}

static void circle(mst_flight *flight, vec3s pivot) {
    flight->position = mst_along(pivot, mst_flight_forward(flight), -flight->distance);
}

mst_flight mst_flight_make(const mst_map *map) {
    mst_vec2 extent = map ? mst_map_extent(map) : (mst_vec2){0};
    mst_flight flight = {
        .pitch = 45.0f,
        .distance = map ? mst_clampf(0.5f * extent.z, 20.0f, 120.0f) : 30.0f,
        .field_of_view = 45.0f,
        .fits_planes = true,
        .near_distance = 0.5f,
        .far_distance = 2000.0f,
        .fly_speed = 25.0f,
        .turn_speed = 0.25f,
        .zoom_speed = 0.15f,
    };
    circle(&flight, mst_surface_point(map, mst_vec2_scale(extent, 0.5f)));
    return flight;
}

void mst_flight_find_pivot(mst_flight *flight, const mst_map *map) {
    float distance;
    if (map && !flight->is_gliding &&
        mst_map_cast_ray(map, mst_from_glm(flight->position), mst_from_glm(mst_flight_forward(flight)), farthest_pivot,
                         &distance) &&
        distance > nearest_pivot) {
        flight->distance = distance;
    }
}

void mst_flight_look(mst_flight *flight, vec2s pixels) {
    flight->yaw = remainderf(flight->yaw - pixels.x * flight->turn_speed, 360.0f);
    flight->pitch = mst_clampf(flight->pitch + pixels.y * flight->turn_speed, -steepest, steepest);
}

void mst_flight_orbit(mst_flight *flight, vec2s pixels) {
    vec3s pivot = mst_flight_pivot(flight);
    mst_flight_look(flight, pixels);
    circle(flight, pivot);
}

void mst_flight_face(mst_flight *flight, float yaw, float pitch) {
    vec3s pivot = mst_flight_pivot(flight);
    flight->yaw = yaw;
    flight->pitch = mst_clampf(pitch, -steepest, steepest);
    circle(flight, pivot);
}

static void shift(mst_flight *flight, vec3s direction, float metres) {
    flight->position = mst_along(flight->position, direction, metres);
    flight->is_gliding = flight->is_gliding && metres == 0.0f;
}

void mst_flight_pan(mst_flight *flight, vec2s pixels, int viewport_height) {
    float half_height = flight->distance * tanf(0.5f * flight->field_of_view * MST_RADIANS_PER_DEGREE);
    float metres = 2.0f * half_height / (float)viewport_height;
    shift(flight, right_of(flight), -pixels.x * metres);
    shift(flight, glms_vec3_cross(right_of(flight), mst_flight_forward(flight)), pixels.y * metres);
}

static void push_along(mst_flight *flight, vec3s push, vec3s forward) {
    float speed = flight->fly_speed * mst_maxf(flight->distance / usual_distance, 1.0f);
    shift(flight, right_of(flight), push.x * speed);
    shift(flight, mst_xyz(0.0f, 1.0f, 0.0f), push.y * speed);
    shift(flight, forward, push.z * speed);
}

void mst_flight_fly(mst_flight *flight, vec3s push) {
    push_along(flight, push, mst_flight_forward(flight));
}

void mst_flight_slide(mst_flight *flight, vec3s push) {
    push_along(flight, push, glms_vec3_cross(mst_xyz(0.0f, 1.0f, 0.0f), right_of(flight)));
}

void mst_flight_zoom(mst_flight *flight, vec3s towards, float notches) {
    float distance =
        mst_clampf(flight->distance * powf(1.0f - flight->zoom_speed, notches), nearest_pivot, farthest_pivot);
    shift(flight, glms_vec3_sub(towards, flight->position), 1.0f - distance / flight->distance);
    flight->distance = distance;
}

void mst_flight_frame(mst_flight *flight, mst_box box) {
    const float least_radius = 2.0f;
    const float margin = 1.8f;
    mst_sphere sphere = mst_box_bounding_sphere(box);
    float radius = mst_maxf(sphere.radius, least_radius);
    float room = mst_minf(margin * radius, radius + 10.0f);
    flight->is_gliding = true;
    flight->goal_pivot = sphere.centre;
    flight->goal_distance =
        mst_minf(room / sinf(0.5f * flight->field_of_view * MST_RADIANS_PER_DEGREE), farthest_pivot);
}

static void glide(mst_flight *flight, float elapsed) {
    const float near_enough = 0.002f;
    vec3s pivot = mst_flight_pivot(flight);
    float left = glms_vec3_distance(pivot, flight->goal_pivot) + fabsf(flight->distance - flight->goal_distance);
    flight->is_gliding = left > near_enough * flight->goal_distance;
    float share = flight->is_gliding ? 1.0f - expf(-glide_rate * elapsed) : 1.0f;
    flight->distance = mst_lerp(flight->distance, flight->goal_distance, share);
    circle(flight, glms_vec3_lerp(pivot, flight->goal_pivot, share));
}

void mst_flight_update(mst_flight *flight, const mst_map *map, float elapsed, mst_camera *camera) {
    if (flight->is_gliding) {
        glide(flight, elapsed);
    }
    if (flight->fits_planes) {
        float altitude =
            flight->position.y - mst_surface_point(map, (mst_vec2){flight->position.x, flight->position.z}).y;
        flight->near_distance = mst_clampf(0.02f * mst_minf(flight->distance, fabsf(altitude)), 0.05f, 100.0f);
        flight->far_distance = mst_maxf(2000.0f, 8.0f * flight->distance);
    }
    flight->far_distance = mst_maxf(flight->far_distance, 2.0f * flight->near_distance);
    vec3s forward = mst_flight_forward(flight);
    mst_camera_set_pose(camera, flight->position, forward, glms_vec3_cross(right_of(flight), forward));
    mst_camera_set_lens(camera, (mst_lens){flight->field_of_view * MST_RADIANS_PER_DEGREE, flight->near_distance,
                                           flight->far_distance});
}
