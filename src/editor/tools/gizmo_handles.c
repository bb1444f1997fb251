// What a gizmo looks like, and which of its handles is under the pointer.
#include "editor/tools/gizmo.h"

#include <stdio.h>

enum { RING_PIECES = 64, CONE_SIDES = 10 };

static const mst_colour axis_colours[3] = {{245, 72, 84, 255}, {132, 222, 48, 255}, {56, 140, 252, 255}};
static const mst_colour lit_colour = {255, 226, 92, 255};
static const mst_colour white = {255, 255, 255, 255};
static const mst_pen shadow_pen = {{10, 12, 16, 130}, 5.5f};

// In handle lengths.
static const float shaft_start = 0.14f;
static const float square_start = 0.26f, square_end = 0.5f;
static const float tip_length = 0.22f, tip_radius = 0.075f;

// In pixels.
static const float reach = 8.0f, centre_radius = 6.5f, line_width = 3.0f;

static vec3s towards_eye(const mst_gizmo *gizmo, const mst_camera *camera) {
    return glms_vec3_normalize(glms_vec3_sub(camera->position, gizmo->origin));
}

static bool is_shown(const mst_gizmo *gizmo, const mst_camera *camera, mst_handle handle) {
    float facing = fabsf(glms_vec3_dot(gizmo->axes[handle % 3], towards_eye(gizmo, camera)));
    if (gizmo->mode == MST_GIZMO_ROTATE || gizmo->mode == MST_GIZMO_NONE) {
        return gizmo->mode == MST_GIZMO_ROTATE && handle <= MST_HANDLE_Z;
    }
    return handle == MST_HANDLE_CENTRE ||
           (handle <= MST_HANDLE_Z ? facing < 0.985f : gizmo->mode == MST_GIZMO_MOVE && facing > 0.2f);
}

// In the plane at right angles to that axis.
static vec3s in_plane(const mst_gizmo *gizmo, int axis, float first, float second) {
    return mst_along(mst_along(gizmo->origin, gizmo->axes[(axis + 1) % 3], first * gizmo->length),
                     gizmo->axes[(axis + 2) % 3], second * gizmo->length);
}

static vec3s on_axis(const mst_gizmo *gizmo, int axis, float share) {
    return mst_along(gizmo->origin, gizmo->axes[axis], share * gizmo->length);
}

static vec3s on_ring(const mst_gizmo *gizmo, int axis, float piece) {
    float angle = 2.0f * MST_PI * piece / RING_PIECES;
    return in_plane(gizmo, axis, cosf(angle), sinf(angle));
}

// From -1 at the back of the rings to 1 at their front.
static float nearness(const mst_gizmo *gizmo, const mst_camera *camera, vec3s point) {
    return glms_vec3_dot(glms_vec3_sub(point, gizmo->origin), towards_eye(gizmo, camera)) / gizmo->length;
}

vec3s mst_gizmo_grip(const mst_gizmo *gizmo, const mst_camera *camera, mst_handle handle) {
    int axis = (int)handle % 3;
    if (gizmo->mode == MST_GIZMO_ROTATE) {
        // Half way between two of the places where the rings cross.
        vec3s best = on_ring(gizmo, axis, RING_PIECES / 8.0f);
        for (int eighth = 3; eighth < 8; eighth += 2) {
            vec3s point = on_ring(gizmo, axis, (float)eighth * RING_PIECES / 8.0f);
            best = nearness(gizmo, camera, point) > nearness(gizmo, camera, best) ? point : best;
        }
        return best;
    }
    float middle = 0.5f * (square_start + square_end);
    return handle == MST_HANDLE_CENTRE ? gizmo->origin
           : handle <= MST_HANDLE_Z    ? on_axis(gizmo, axis, 1.0f - 0.5f * tip_length)
                                       : in_plane(gizmo, axis, middle, middle);
}

static float pixels_from_line(const mst_camera *camera, vec2s screen, vec3s from, vec3s to) {
    vec2s start;
    vec2s end;
    if (!mst_camera_to_screen(camera, from, &start) || !mst_camera_to_screen(camera, to, &end)) {
        return FLT_MAX;
    }
    vec2s line = glms_vec2_sub(end, start);
    float share = mst_clampf(glms_vec2_dot(glms_vec2_sub(screen, start), line) / glms_vec2_norm2(line), 0.0f, 1.0f);
    return glms_vec2_distance(screen, glms_vec2_lerp(start, end, share));
}

static bool is_in_square(const mst_gizmo *gizmo, int axis, mst_ray ray) {
    float distance;
    if (!mst_plane_intersect_line(mst_plane_through(gizmo->origin, gizmo->axes[axis]), ray, &distance)) {
        return false;
    }
    vec3s offset = glms_vec3_sub(mst_ray_at(ray, distance), gizmo->origin);
    float first = glms_vec3_dot(offset, gizmo->axes[(axis + 1) % 3]) / gizmo->length;
    float second = glms_vec3_dot(offset, gizmo->axes[(axis + 2) % 3]) / gizmo->length;
    return mst_minf(first, second) >= square_start && mst_maxf(first, second) <= square_end;
}

static float pixels_from(const mst_gizmo *gizmo, const mst_sketch *view, mst_handle handle, vec2s screen) {
    const mst_camera *camera = view->camera;
    int axis = (int)handle % 3;
    if (handle == MST_HANDLE_CENTRE) {
        return pixels_from_line(camera, screen, gizmo->origin, gizmo->origin) - centre_radius * view->scale;
    }
    if (handle > MST_HANDLE_Z) {
        return is_in_square(gizmo, axis, mst_camera_ray(camera, screen)) ? line_width * view->scale : FLT_MAX;
    }
    if (gizmo->mode != MST_GIZMO_ROTATE) {
        return pixels_from_line(camera, screen, on_axis(gizmo, axis, shaft_start), on_axis(gizmo, axis, 1.0f));
    }
    float least = FLT_MAX;
    for (int piece = 0; piece < RING_PIECES; piece++) {
        vec3s from = on_ring(gizmo, axis, (float)piece);
        float handicap = nearness(gizmo, camera, from) < 0.0f ? line_width * view->scale : 0.0f;
        least =
            mst_minf(least, pixels_from_line(camera, screen, from, on_ring(gizmo, axis, (float)piece + 1)) + handicap);
    }
    return least;
}

mst_handle mst_gizmo_hit(const mst_gizmo *gizmo, const mst_sketch *view, vec2s screen) {
    mst_handle nearest = MST_HANDLE_NONE;
    float least = reach * view->scale;
    for (mst_handle handle = 0; handle < MST_HANDLE_NONE; handle++) {
        float pixels = is_shown(gizmo, view->camera, handle) ? pixels_from(gizmo, view, handle, screen) : FLT_MAX;
        if (pixels < least) {
            least = pixels;
            nearest = handle;
        }
    }
    return nearest;
}

static mst_colour faded(mst_colour colour, uint8_t alpha) {
    colour.alpha = alpha;
    return colour;
}

static void draw_quad(mst_sketch *sketch, const vec3s corners[4], mst_colour colour) {
    mst_sketch_triangle(sketch, corners[0], corners[1], corners[2], colour);
    mst_sketch_triangle(sketch, corners[0], corners[2], corners[3], colour);
}

static void draw_cone(const mst_gizmo *gizmo, int axis, mst_colour colour, mst_sketch *sketch) {
    mst_gizmo base = *gizmo;
    base.origin = on_axis(gizmo, axis, 1.0f - tip_length);
    base.length = tip_radius * gizmo->length;
    const float step = (float)RING_PIECES / CONE_SIDES;
    for (int side = 0; side < CONE_SIDES; side++) {
        vec3s from = on_ring(&base, axis, (float)side * step);
        vec3s to = on_ring(&base, axis, (float)(side + 1) * step);
        mst_sketch_triangle(sketch, from, to, base.origin, colour);
        mst_sketch_triangle(sketch, from, to, on_axis(gizmo, axis, 1.0f), colour);
    }
}

static void draw_cube(const mst_gizmo *gizmo, vec3s centre, mst_colour colour, mst_sketch *sketch) {
    for (int axis = 0; axis < 3; axis++) {
        float facing = glms_vec3_dot(gizmo->axes[axis], towards_eye(gizmo, sketch->camera));
        mst_gizmo face = *gizmo;
        face.length = tip_radius * gizmo->length;
        face.origin = mst_along(centre, gizmo->axes[axis], copysignf(face.length, facing));
        float light = 0.7f + 0.3f * fabsf(facing);
        draw_quad(sketch,
                  (vec3s[]){in_plane(&face, axis, -1, -1), in_plane(&face, axis, 1, -1), in_plane(&face, axis, 1, 1),
                            in_plane(&face, axis, -1, 1)},
                  (mst_colour){(uint8_t)((float)colour.red * light), (uint8_t)((float)colour.green * light),
                               (uint8_t)((float)colour.blue * light), colour.alpha});
    }
}

static void draw_arm(const mst_gizmo *gizmo, int axis, float stretch, mst_colour colour, mst_sketch *sketch) {
    vec3s from = on_axis(gizmo, axis, shaft_start);
    vec3s to = on_axis(gizmo, axis, stretch * (1.0f - 0.5f * tip_length));
    mst_sketch_line(sketch, from, to, shadow_pen);
    mst_sketch_line(sketch, from, to, (mst_pen){colour, line_width});
    if (gizmo->mode == MST_GIZMO_MOVE) {
        draw_cone(gizmo, axis, colour, sketch);
    } else {
        draw_cube(gizmo, to, colour, sketch);
    }
}

static void draw_square(const mst_gizmo *gizmo, int axis, mst_colour colour, mst_sketch *sketch) {
    const vec3s corners[4] = {
        in_plane(gizmo, axis, square_start, square_start), in_plane(gizmo, axis, square_end, square_start),
        in_plane(gizmo, axis, square_end, square_end), in_plane(gizmo, axis, square_start, square_end)};
    draw_quad(sketch, corners, faded(colour, 110));
    for (int i = 0; i < 4; i++) {
        mst_sketch_line(sketch, corners[i], corners[(i + 1) % 4], (mst_pen){colour, 1.5f});
    }
}

static void draw_ring(const mst_gizmo *gizmo, int axis, mst_colour colour, mst_sketch *sketch) {
    for (int layer = 0; layer < 2; layer++) {
        for (int piece = 0; piece < RING_PIECES; piece++) {
            vec3s from = on_ring(gizmo, axis, (float)piece);
            bool is_behind = nearness(gizmo, sketch->camera, from) < -0.15f;
            mst_pen pen = is_behind ? (mst_pen){faded(colour, 130), 1.5f} : (mst_pen){colour, line_width};
            if (layer == 1 || !is_behind) {
                mst_sketch_line(sketch, from, on_ring(gizmo, axis, (float)piece + 1), layer == 0 ? shadow_pen : pen);
            }
        }
    }
}

// The slice that a turn has swept.
static void draw_sweep(const mst_gizmo_drag *drag, mst_sketch *sketch) {
    const mst_gizmo *gizmo = &drag->gizmo;
    float distance = 0.0f;
    mst_plane_intersect_line(mst_plane_through(gizmo->origin, drag->change.axis), drag->start.ray, &distance);
    vec3s first =
        glms_vec3_scale_as(glms_vec3_sub(mst_ray_at(drag->start.ray, distance), gizmo->origin), gizmo->length);
    float angle = fmodf(drag->change.degrees, 360.0f) * MST_RADIANS_PER_DEGREE;
    vec3s from = glms_vec3_add(gizmo->origin, first);
    mst_sketch_line(sketch, gizmo->origin, from, (mst_pen){white, 1.0f});
    for (int piece = 1; piece <= RING_PIECES; piece++) {
        vec3s to = glms_vec3_add(gizmo->origin,
                                 glms_vec3_rotate(first, angle * (float)piece / RING_PIECES, drag->change.axis));
        mst_sketch_triangle(sketch, gizmo->origin, from, to, faded(lit_colour, 80));
        from = to;
    }
    mst_sketch_line(sketch, gizmo->origin, from, (mst_pen){white, 2.0f});
}

static void draw_progress(const mst_gizmo *gizmo, const mst_gizmo_drag *drag, mst_sketch *sketch) {
    const float guide_lengths = 30.0f;
    const mst_change *change = &drag->change;
    char text[64];
    if (gizmo->mode == MST_GIZMO_ROTATE) {
        draw_sweep(drag, sketch);
        snprintf(text, sizeof text, "%.1f°", (double)change->degrees);
    } else if (gizmo->mode == MST_GIZMO_SCALE) {
        snprintf(text, sizeof text, "× %.2f", (double)change->factors.raw[drag->handle % 3]);
    } else {
        mst_sketch_line(sketch, drag->gizmo.origin, gizmo->origin, (mst_pen){white, 1.0f});
        snprintf(text, sizeof text, "%.2f m", (double)glms_vec3_norm(change->shift));
    }
    if (drag->handle <= MST_HANDLE_Z) {
        int axis = (int)drag->handle;
        mst_sketch_line(sketch, on_axis(gizmo, axis, -guide_lengths), on_axis(gizmo, axis, guide_lengths),
                        (mst_pen){faded(axis_colours[axis], 170), 1.0f});
    }
    mst_sketch_label(sketch, gizmo->origin, -26.0f, text, white);
}

void mst_gizmo_draw(const mst_gizmo *gizmo, mst_handle lit, const mst_gizmo_drag *drag, mst_sketch *sketch) {
    static const mst_handle order[] = {MST_HANDLE_YZ, MST_HANDLE_XZ, MST_HANDLE_XY,    MST_HANDLE_X,
                                       MST_HANDLE_Z,  MST_HANDLE_Y,  MST_HANDLE_CENTRE};
    for (int i = 0; i < MST_COUNT_OF(order); i++) {
        mst_handle handle = order[i];
        int axis = (int)handle % 3;
        mst_colour colour = handle == lit ? lit_colour : handle == MST_HANDLE_CENTRE ? white : axis_colours[axis];
        if (!is_shown(gizmo, sketch->camera, handle) || (drag && gizmo->mode == MST_GIZMO_ROTATE && handle != lit)) {
            continue;
        }
        if (gizmo->mode == MST_GIZMO_ROTATE) {
            draw_ring(gizmo, axis, colour, sketch);
        } else if (handle == MST_HANDLE_CENTRE) {
            mst_sketch_dot(sketch, gizmo->origin, centre_radius, colour);
        } else if (handle <= MST_HANDLE_Z) {
            draw_arm(gizmo, axis, drag ? drag->change.factors.raw[axis] : 1.0f, colour, sketch);
        } else {
            draw_square(gizmo, axis, colour, sketch);
        }
    }
    if (drag && gizmo->mode != MST_GIZMO_NONE) {
        draw_progress(gizmo, drag, sketch);
    }
}
