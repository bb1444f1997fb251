// A shape is a list of corners. Its edge is smoothed by a fringe of triangles that fades to nothing, which costs a
// software renderer far less than working out distances for each pixel.
#include "client/canvas/internal.h"

static const float longest_mitre = 3.0f;
static const float radians_a_degree = 3.14159265f / 180.0f;

typedef enum filling { FILL_FAN, FILL_STRIP, FILL_EARS } filling;

typedef struct shape {
    mst_canvas *canvas;
    const mst_paint *paint;
    filling filling;
    bool is_open;
    bool is_arc; // its corners say where they are in the paint; otherwise their places within the bounds do
    mst_area bounds;
    float angle;
} shape;

static void add_corner(mst_canvas *canvas, float x, float y) {
    const mst_point *last = canvas->corners.count ? &canvas->corners.items[canvas->corners.count - 1].position : NULL;
    if (!last || fabsf(last->x - x) + fabsf(last->y - y) > 0.01f) {
        mst_array_push(&canvas->corners, (mst_canvas_corner){.position = {x, y}});
    }
}

static mst_point direction_of(float degrees) {
    return (mst_point){sinf(degrees * radians_a_degree), -cosf(degrees * radians_a_degree)};
}

// Enough that no side strays a sixth of a pixel from the curve.
static int steps_of_curve(float radius, float degrees) {
    return (int)mst_clampf(ceilf(degrees * radians_a_degree * sqrtf(radius * 0.75f)), 1.0f, 256.0f);
}

static float cross(mst_point from, mst_point first, mst_point second) {
    return (first.x - from.x) * (second.y - from.y) - (first.y - from.y) * (second.x - from.x);
}

static mst_point normal_of(mst_point from, mst_point to) {
    float length = mst_maxf(hypotf(to.x - from.x, to.y - from.y), 1e-6f);
    return (mst_point){(to.y - from.y) / length, (from.x - to.x) / length};
}

// The corners run clockwise.
static void find_normals(const shape *self) {
    mst_canvas_corner *corners = self->canvas->corners.items;
    int count = self->canvas->corners.count;
    for (int i = 0; i < count; i++) {
        mst_point before = normal_of(corners[(i + count - 1) % count].position, corners[i].position);
        mst_point after = normal_of(corners[i].position, corners[(i + 1) % count].position);
        before = self->is_open && i == 0 ? after : before;
        after = self->is_open && i == count - 1 ? before : after;
        mst_point mean = {(before.x + after.x) / 2.0f, (before.y + after.y) / 2.0f};
        float squared = mst_maxf(mean.x * mean.x + mean.y * mean.y, 1.0f / (longest_mitre * longest_mitre));
        corners[i].outwards = (mst_point){mean.x / squared, mean.y / squared};
    }
}

static uint8_t mix(uint8_t from, uint8_t to, float fraction) {
    return (uint8_t)lrintf(mst_lerp(from, to, mst_clampf(fraction, 0.0f, 1.0f)));
}

static mst_rgba ink_at(const shape *self, const mst_paint *paint, mst_point along, float alpha) {
    mst_rgba from = mst_canvas_ink(self->canvas, paint->colour, alpha);
    if (paint->gradient == MST_GRADIENT_NONE) {
        return from;
    }
    mst_rgba to = mst_canvas_ink(self->canvas, paint->end_colour, alpha);
    float fraction = paint->gradient == MST_GRADIENT_DOWN ? along.y : along.x;
    return (mst_rgba){mix(from.red, to.red, fraction), mix(from.green, to.green, fraction),
                      mix(from.blue, to.blue, fraction), mix(from.alpha, to.alpha, fraction)};
}

static mst_point uv_at(const mst_paint *paint, mst_point along) {
    if (!paint->picture) {
        return MST_FONTS_WHITE;
    }
    mst_area part = paint->part.width != 0.0f ? paint->part : (mst_area){0.0f, 0.0f, 1.0f, 1.0f};
    float down = part.y + along.y * part.height;
    return (mst_point){part.x + along.x * part.width, paint->picture->is_rendered ? 1.0f - down : down};
}

// A vertex for each corner, moved out by `offset`. Returns the first.
static int add_ring(const shape *self, const mst_paint *paint, float offset, float alpha) {
    mst_canvas *canvas = self->canvas;
    mst_area bounds = self->bounds;
    mst_point centre = {bounds.x + bounds.width / 2.0f, bounds.y + bounds.height / 2.0f};
    int first = canvas->vertices.count;
    for (int i = 0; i < canvas->corners.count; i++) {
        const mst_canvas_corner *corner = &canvas->corners.items[i];
        mst_point at = {corner->position.x + corner->outwards.x * offset,
                        corner->position.y + corner->outwards.y * offset};
        mst_point along = self->is_arc ? corner->along
                                       : (mst_point){(at.x - bounds.x) / mst_maxf(bounds.width, 1.0f),
                                                     (at.y - bounds.y) / mst_maxf(bounds.height, 1.0f)};
        mst_point uv = uv_at(paint, self->is_arc ? (mst_point){along.x, 1.0f - along.y} : along);
        if (self->angle != 0.0f) {
            mst_point up = direction_of(self->angle);
            mst_point arm = {at.x - centre.x, at.y - centre.y};
            at = (mst_point){centre.x - arm.x * up.y - arm.y * up.x, centre.y + arm.x * up.x - arm.y * up.y};
        }
        mst_array_push(&canvas->vertices, (mst_canvas_vertex){at, uv, ink_at(self, paint, along, alpha)});
    }
    return first;
}

static void join_rings(const shape *self, int inner, int outer) {
    int count = self->canvas->corners.count;
    for (int i = 0; i < count - self->is_open; i++) {
        int next = (i + 1) % count;
        mst_canvas_add_triangle(self->canvas, inner + i, outer + i, outer + next);
        mst_canvas_add_triangle(self->canvas, inner + i, outer + next, inner + next);
    }
}

static bool is_ear(const mst_canvas_corner *corners, const int *left, int count, int tip) {
    mst_point first = corners[left[(tip + count - 1) % count]].position;
    mst_point second = corners[left[tip]].position;
    mst_point third = corners[left[(tip + 1) % count]].position;
    bool is_clear = cross(first, second, third) >= 0.0f;
    for (int i = 2; is_clear && i < count - 1; i++) {
        mst_point other = corners[left[(tip + i) % count]].position;
        is_clear = cross(first, second, other) < 0.0f || cross(second, third, other) < 0.0f ||
                   cross(third, first, other) < 0.0f;
    }
    return is_clear;
}

// A shape whose sides cross runs out of ears, and is left unfinished.
static void clip_ears(mst_canvas *canvas, int ring) {
    int count = canvas->corners.count;
    int *left = MST_NEW_ARRAY(int, count);
    for (int i = 0; i < count; i++) {
        left[i] = i;
    }
    for (int tip = 0, misses = 0; count >= 3 && misses < count; tip %= count) {
        if (!is_ear(canvas->corners.items, left, count, tip)) {
            tip++;
            misses++;
            continue;
        }
        mst_canvas_add_triangle(canvas, ring + left[(tip + count - 1) % count], ring + left[tip],
                                ring + left[(tip + 1) % count]);
        count--;
        for (int i = tip; i < count; i++) {
            left[i] = left[i + 1];
        }
        tip++; // or all would fan out from one corner, as slivers
        misses = 0;
    }
    mst_free(left);
}

static bool use_paint(mst_canvas *canvas, const mst_paint *paint) {
    const mst_picture *picture = paint->picture;
    return (paint->colour.alpha > 0 || paint->gradient != MST_GRADIENT_NONE) &&
           mst_canvas_use(canvas, picture ? picture->texture : mst_fonts_texture(canvas->fonts),
                          picture && picture->is_opaque);
}

static void fill(const shape *self) {
    mst_canvas *canvas = self->canvas;
    int count = canvas->corners.count;
    if (count < 3 || !use_paint(canvas, self->paint)) {
        return;
    }
    float widest = self->is_arc ? INFINITY : mst_minf(self->bounds.width, self->bounds.height);
    float fringe = mst_maxf(mst_minf(self->paint->softness * canvas->scale, widest), 1.0f);
    int inner = add_ring(self, self->paint, -fringe / 2.0f, 1.0f);
    if (self->filling == FILL_EARS) {
        clip_ears(canvas, inner);
    }
    for (int i = 1; self->filling == FILL_FAN && i < count - 1; i++) {
        mst_canvas_add_triangle(canvas, inner, inner + i, inner + i + 1);
    }
    for (int i = 0; self->filling == FILL_STRIP && i < count / 2 - 1; i++) {
        mst_canvas_add_triangle(canvas, inner + i, inner + i + 1, inner + count - 1 - i);
        mst_canvas_add_triangle(canvas, inner + i + 1, inner + count - 2 - i, inner + count - 1 - i);
    }
    int last = inner;
    if (fringe > 2.0f) {
        // Steps along an S-shaped curve, since an even fade shows where it starts and ends.
        join_rings(self, inner, add_ring(self, self->paint, -fringe / 4.0f, 0.87f));
        last = add_ring(self, self->paint, fringe / 4.0f, 0.13f);
        join_rings(self, last - count, last);
    }
    join_rings(self, last, add_ring(self, self->paint, fringe / 2.0f, 0.0f));
}

// A band `width` wide, whose outer side is `offset` out from the corners. One thinner than a pixel is fainter.
static void stroke(const shape *self, float offset, float width, mst_rgba colour) {
    mst_paint paint = {.colour = colour};
    int count = self->canvas->corners.count;
    if (count < 2 || width <= 0.0f || !use_paint(self->canvas, &paint)) {
        return;
    }
    float alpha = mst_minf(width, 1.0f);
    float middle = offset - width / 2.0f;
    float half = mst_maxf(width - 1.0f, 0.0f) / 2.0f;
    int first = add_ring(self, &paint, middle - half - 1.0f, 0.0f);
    add_ring(self, &paint, middle - half, alpha);
    add_ring(self, &paint, middle + half, alpha);
    add_ring(self, &paint, middle + half + 1.0f, 0.0f);
    for (int ring = 0; ring < 3; ring++) {
        join_rings(self, first + ring * count, first + (ring + 1) * count);
    }
}

static void paint_shape(const shape *self) {
    fill(self);
    if (self->paint->outline > 0.0f) {
        float width = mst_maxf(roundf(self->paint->outline * self->canvas->scale), 1.0f);
        stroke(self, 0.0f, width, self->paint->outline_colour);
    }
}

static mst_area snapped(const mst_canvas *canvas, mst_area area) {
    float left = roundf(area.x * canvas->scale);
    float top = roundf(area.y * canvas->scale);
    return (mst_area){left, top, mst_maxf(roundf((area.x + area.width) * canvas->scale) - left, 1.0f),
                      mst_maxf(roundf((area.y + area.height) * canvas->scale) - top, 1.0f)};
}

static void paint_rectangle(shape *self, float radius) {
    mst_canvas *canvas = self->canvas;
    mst_area area = self->bounds;
    radius = mst_maxf(radius, self->paint->softness / 2.0f) * canvas->scale;
    radius = mst_clampf(radius, 0.0f, mst_minf(area.width, area.height) / 2.0f);
    radius = radius < 1.0f ? 0.0f : radius;
    int steps = radius > 0.0f ? steps_of_curve(radius + self->paint->softness * canvas->scale, 90.0f) : 0;
    canvas->corners.count = 0;
    for (int corner = 0; corner < 4; corner++) {
        mst_point side = {corner < 2 ? 1.0f : -1.0f, corner == 1 || corner == 2 ? 1.0f : -1.0f};
        float x = side.x > 0.0f ? area.x + area.width - radius : area.x + radius;
        float y = side.y > 0.0f ? area.y + area.height - radius : area.y + radius;
        for (int step = 0; step <= steps; step++) {
            mst_point out = steps > 0 ? direction_of(90.0f * ((float)corner + (float)step / (float)steps)) : side;
            mst_array_push(&canvas->corners,
                           (mst_canvas_corner){{x + out.x * radius, y + out.y * radius}, .outwards = out});
        }
    }
    paint_shape(self);
}

void mst_canvas_rectangle(mst_canvas *canvas, mst_area area, float corner_radius, const mst_paint *paint) {
    if (area.width > 0.0f && area.height > 0.0f) {
        paint_rectangle(&(shape){canvas, paint, .bounds = snapped(canvas, area)}, corner_radius);
    }
}

static mst_area in_pixels(const mst_canvas *canvas, mst_area area) {
    float scale = canvas->scale;
    return (mst_area){area.x * scale, area.y * scale, area.width * scale, area.height * scale};
}

void mst_canvas_turned_rectangle(mst_canvas *canvas, mst_area area, float angle, const mst_paint *paint) {
    if (area.width > 0.0f && area.height > 0.0f) {
        paint_rectangle(&(shape){canvas, paint, .bounds = in_pixels(canvas, area), .angle = angle}, 0.0f);
    }
}

void mst_canvas_circle(mst_canvas *canvas, mst_point centre, float radius, const mst_paint *paint) {
    if (radius > 0.0f) {
        mst_area bounds = {centre.x - radius, centre.y - radius, 2.0f * radius, 2.0f * radius};
        paint_rectangle(&(shape){canvas, paint, .bounds = in_pixels(canvas, bounds)}, radius);
    }
}

void mst_canvas_polygon(mst_canvas *canvas, const mst_point *points, int count, const mst_paint *paint) {
    float winding = 0.0f;
    for (int i = 2; i < count; i++) {
        winding += cross(points[0], points[i - 1], points[i]);
    }
    mst_point least = {INFINITY, INFINITY};
    mst_point most = {-INFINITY, -INFINITY};
    canvas->corners.count = 0;
    for (int i = 0; i < count; i++) {
        mst_point point = points[winding < 0.0f ? count - 1 - i : i];
        add_corner(canvas, point.x * canvas->scale, point.y * canvas->scale);
        least = (mst_point){mst_minf(least.x, point.x), mst_minf(least.y, point.y)};
        most = (mst_point){mst_maxf(most.x, point.x), mst_maxf(most.y, point.y)};
    }
    mst_area bounds = {least.x, least.y, most.x - least.x, most.y - least.y};
    shape self = {canvas, paint, FILL_EARS, .bounds = in_pixels(canvas, bounds)};
    find_normals(&self);
    paint_shape(&self);
}

void mst_canvas_line(mst_canvas *canvas, const mst_point *points, int count, bool closed, float width,
                     mst_rgba colour) {
    canvas->corners.count = 0;
    for (int i = 0; i < count; i++) {
        add_corner(canvas, points[i].x * canvas->scale, points[i].y * canvas->scale);
    }
    shape self = {canvas, .is_open = !closed};
    find_normals(&self);
    stroke(&self, width * canvas->scale / 2.0f, width * canvas->scale, colour);
}

static void add_arc_corner(mst_canvas *canvas, const mst_arc *arc, float radius, float angle, mst_point along) {
    mst_point out = direction_of(angle);
    mst_point at = {(arc->centre.x + out.x * radius) * canvas->scale, (arc->centre.y + out.y * radius) * canvas->scale};
    float side = along.y > 0.0f ? 1.0f : -1.0f;
    mst_array_push(&canvas->corners, (mst_canvas_corner){at, {out.x * side, out.y * side}, along});
}

static void add_arc_side(mst_canvas *canvas, const mst_arc *arc, bool is_outer, int steps) {
    float radius = is_outer ? arc->outer_radius : arc->inner_radius;
    float margin = asinf(mst_minf(arc->gap / 2.0f / mst_maxf(radius, 1e-3f), 1.0f)) / radians_a_degree;
    margin = mst_minf(margin, (arc->to - arc->from) / 2.0f);
    for (int step = 0; step <= steps; step++) {
        float along = (float)(is_outer ? step : steps - step) / (float)steps;
        add_arc_corner(canvas, arc, radius, mst_lerp(arc->from + margin, arc->to - margin, along),
                       (mst_point){along, is_outer ? 1.0f : 0.0f});
    }
}

void mst_canvas_arc(mst_canvas *canvas, const mst_arc *arc, const mst_paint *paint) {
    mst_arc drawn = *arc;
    drawn.from = mst_minf(arc->from, arc->to);
    float span = mst_minf(fabsf(arc->to - arc->from), 360.0f);
    drawn.to = drawn.from + span;
    drawn.gap = mst_maxf(drawn.gap, 0.0f);
    bool is_whole = span >= 360.0f && drawn.gap == 0.0f;
    if (span <= 0.0f || drawn.outer_radius <= mst_maxf(drawn.inner_radius, 0.0f)) {
        return;
    }
    float apex = drawn.gap / 2.0f / sinf(mst_minf(span / 2.0f, 90.0f) * radians_a_degree);
    bool is_pie = !is_whole && drawn.inner_radius <= apex && (span < 180.0f || drawn.gap == 0.0f);
    drawn.inner_radius = mst_maxf(drawn.inner_radius, apex);
    int steps = steps_of_curve(drawn.outer_radius * canvas->scale, span);
    canvas->corners.count = 0;
    if (is_pie) {
        add_arc_corner(canvas, &drawn, apex, drawn.from + span / 2.0f, (mst_point){0.5f, 0.0f});
    }
    add_arc_side(canvas, &drawn, true, steps);
    if (!is_pie) {
        add_arc_side(canvas, &drawn, false, steps);
    }
    shape self = {canvas, paint, is_pie ? FILL_FAN : FILL_STRIP, .is_arc = true};
    if (!is_whole) {
        find_normals(&self); // a whole ring keeps them straight out, which hides its seam
    }
    for (int i = steps + 1; is_whole && drawn.inner_radius == 0.0f && i < canvas->corners.count; i++) {
        canvas->corners.items[i].outwards = (mst_point){0};
    }
    paint_shape(&self);
}

void mst_canvas_nine_slice(mst_canvas *canvas, mst_area area, float border_pixels, float border,
                           const mst_paint *paint) {
    if (area.width <= 0.0f || area.height <= 0.0f || !paint->picture || !use_paint(canvas, paint)) {
        return;
    }
    area = snapped(canvas, area);
    border = roundf(mst_clampf(border * canvas->scale, 0.0f, mst_minf(area.width, area.height) / 2.0f));
    mst_area part = paint->part.width != 0.0f ? paint->part : (mst_area){0.0f, 0.0f, 1.0f, 1.0f};
    float across = border_pixels / mst_maxf((float)paint->picture->width * part.width, 1.0f);
    float down = border_pixels / mst_maxf((float)paint->picture->height * part.height, 1.0f);
    float xs[] = {area.x, area.x + border, area.x + area.width - border, area.x + area.width};
    float ys[] = {area.y, area.y + border, area.y + area.height - border, area.y + area.height};
    float us[] = {0.0f, across, 1.0f - across, 1.0f};
    float vs[] = {0.0f, down, 1.0f - down, 1.0f};
    for (int row = 0; row < 3; row++) {
        for (int column = 0; column < 3; column++) {
            mst_point from = uv_at(paint, (mst_point){us[column], vs[row]});
            mst_point to = uv_at(paint, (mst_point){us[column + 1], vs[row + 1]});
            mst_canvas_add_quad(
                canvas, (mst_area){xs[column], ys[row], xs[column + 1] - xs[column], ys[row + 1] - ys[row]},
                (mst_area){from.x, from.y, to.x - from.x, to.y - from.y}, mst_canvas_ink(canvas, paint->colour, 1.0f));
        }
    }
}
