#include "editor/tools/sketch.h"

enum { CIRCLE_PIECES = 64 };

static const mst_colour rim_colour = {16, 18, 22, 220};

void mst_sketch_begin(mst_sketch *sketch, const mst_camera *camera, const mst_map *map, float scale) {
    sketch->strokes.count = 0;
    sketch->camera = camera;
    sketch->map = map;
    sketch->scale = scale;
    mst_arena_free(&sketch->texts);
}

void mst_sketch_free(mst_sketch *sketch) {
    mst_array_free(&sketch->strokes);
    mst_arena_free(&sketch->texts);
}

void mst_sketch_line(mst_sketch *sketch, vec3s from, vec3s to, mst_pen pen) {
    mst_ray line = {from, glms_vec3_sub(to, from)};
    float enter = 0.0f;
    float leave = 1.0f;
    for (int side = 0; side < MST_FRUSTUM_FAR; side++) {
        mst_plane inwards = sketch->camera->frustum.planes[side];
        if (!mst_plane_clip_ray((mst_plane){glms_vec3_negate(inwards.normal), -inwards.offset}, line, &enter, &leave)) {
            return;
        }
    }
    mst_stroke stroke = {.kind = MST_STROKE_LINE, .size = pen.width * sketch->scale, .colour = pen.colour};
    if (mst_camera_to_screen(sketch->camera, mst_ray_at(line, enter), &stroke.points[0]) &&
        mst_camera_to_screen(sketch->camera, mst_ray_at(line, leave), &stroke.points[1])) {
        mst_array_push(&sketch->strokes, stroke);
    }
}

void mst_sketch_triangle(mst_sketch *sketch, vec3s a, vec3s b, vec3s c, mst_colour colour) {
    mst_stroke stroke = {.kind = MST_STROKE_TRIANGLE, .colour = colour};
    if (mst_camera_to_screen(sketch->camera, a, &stroke.points[0]) &&
        mst_camera_to_screen(sketch->camera, b, &stroke.points[1]) &&
        mst_camera_to_screen(sketch->camera, c, &stroke.points[2])) {
        mst_array_push(&sketch->strokes, stroke);
    }
}

static float angle_of(int piece) {
    return 2.0f * MST_PI * (float)piece / CIRCLE_PIECES;
}

void mst_sketch_box(mst_sketch *sketch, mst_box box, const mat4s *transform, mst_pen pen) {
    vec3s corners[MST_BOX_CORNERS];
    for (int i = 0; i < MST_BOX_CORNERS; i++) {
        corners[i] = mst_transform_point(transform, mst_box_corner(box, i));
    }
    for (int i = 0; i < MST_BOX_CORNERS; i++) {
        for (int bit = 1; bit < MST_BOX_CORNERS; bit *= 2) {
            if (!(i & bit)) {
                mst_sketch_line(sketch, corners[i], corners[i | bit], pen);
            }
        }
    }
}

void mst_sketch_dot(mst_sketch *sketch, vec3s point, float radius, mst_colour colour) {
    const float rim = 1.5f;
    vec2s centre;
    if (mst_camera_to_screen(sketch->camera, point, &centre)) {
        mst_array_push(&sketch->strokes,
                       (mst_stroke){MST_STROKE_DISC, {centre}, (radius + rim) * sketch->scale, rim_colour, NULL});
        mst_array_push(&sketch->strokes, (mst_stroke){MST_STROKE_DISC, {centre}, radius * sketch->scale, colour, NULL});
    }
}

void mst_sketch_label(mst_sketch *sketch, vec3s point, float rise, const char *text, mst_colour colour) {
    mst_stroke stroke = {.kind = MST_STROKE_LABEL, .colour = colour};
    if (mst_camera_to_screen(sketch->camera, point, &stroke.points[0])) {
        stroke.points[0].y -= rise * sketch->scale;
        stroke.text = mst_arena_text(&sketch->texts, text);
        mst_array_push(&sketch->strokes, stroke);
    }
}

void mst_sketch_ground_line(mst_sketch *sketch, mst_vec2 from, mst_vec2 to, mst_pen pen) {
    const float piece_length = 2.0f;
    int pieces = 1 + (int)mst_minf(mst_vec2_distance(from, to) / piece_length, CIRCLE_PIECES);
    vec3s start = mst_surface_point(sketch->map, from);
    for (int i = 1; i <= pieces; i++) {
        vec3s end = mst_surface_point(sketch->map, mst_vec2_lerp(from, to, (float)i / (float)pieces));
        mst_sketch_line(sketch, start, end, pen);
        start = end;
    }
}

void mst_sketch_ground_circle(mst_sketch *sketch, mst_vec2 centre, float radius, mst_pen pen) {
    vec3s from = mst_surface_point(sketch->map, (mst_vec2){centre.x + radius, centre.z});
    for (int piece = 1; piece <= CIRCLE_PIECES; piece++) {
        float angle = angle_of(piece);
        vec3s to = mst_surface_point(sketch->map,
                                     (mst_vec2){centre.x + radius * cosf(angle), centre.z + radius * sinf(angle)});
        mst_sketch_line(sketch, from, to, pen);
        from = to;
    }
}
