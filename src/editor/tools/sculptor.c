#include "editor/tools/sculptor.h"

#include <math.h>

static const float longest_dab = 0.1f; // seconds, so that a slow frame does not dig a pit
static const float lake_drop = 0.3f;   // metres from the ground to a new lake's surface
static const float growth_a_notch = 1.15f;
static const float strength_a_notch = 0.05f;

const mst_brush_label mst_brush_labels[MST_BRUSH_COUNT] = {
    {"Raise", "Drag to raise the ground. Ctrl lowers it; Shift smooths."},
    {"Lower", "Drag to lower the ground. Ctrl raises it; Shift smooths."},
    {"Smooth", "Drag to even out bumps and soften cliffs."},
    {"Flatten", "Drag to level the ground with the spot where you began. Shift smooths."},
    {"Ramp", "Drag from one end of a ramp to the other."},
    {"Noise", "Drag to roughen the ground. Ctrl takes it back; Shift smooths."},
    {"Paint", "Drag to paint the ground, which changes only its looks. Ctrl erases."},
    {"Road", "Drag to lay a road, which units prefer. Ctrl erases."},
    {"Lake", "Drag to dig a lake, level with the spot where you began. Ctrl fills it in."},
    {"Trees", "Drag to plant woods. Ctrl clears them."},
    {"Flora", "Drag to sow grass and flowers. Ctrl clears them."},
    {"Going", "Drag to make ground slow or blocked, without changing its looks. Ctrl opens it again."},
};

static mst_vec2 point_of(const mst_tool_pointer *pointer) {
    return (mst_vec2){pointer->ground.x, pointer->ground.z};
}

static void press(void *context, const mst_tool_pointer *pointer) {
    mst_sculptor *self = context;
    const mst_map *map = mst_document_terrain(self->document);
    self->is_stroking = map && pointer->has_ground;
    if (!self->is_stroking) {
        return;
    }
    self->start = point_of(pointer);
    self->last = self->start;
    self->start_height = mst_map_height_at(map, self->start);
    if (self->brush.kind == MST_BRUSH_FLATTEN && self->has_level) {
        self->start_height = self->level;
    } else if (self->brush.kind == MST_BRUSH_LAKE) {
        // A stroke that starts in a lake, or at its edge, adds to that lake.
        float water = mst_map_water_level_at(map, self->start);
        self->start_height = water > self->start_height - lake_drop ? water : self->start_height - lake_drop;
    }
}

static void apply(mst_sculptor *self, const mst_brush *brush, const mst_dab *dab) {
    mst_map *map = mst_document_edit_terrain(self->document);
    if (map) {
        mst_brush_apply(brush, dab, map);
        mst_document_name_step(self->document, mst_brush_labels[brush->kind].name);
    }
}

static void drag(void *context, const mst_tool_pointer *pointer) {
    mst_sculptor *self = context;
    if (!self->is_stroking) {
        press(self, pointer); // it began off the map
    }
    if (!self->is_stroking || !pointer->has_ground) {
        return;
    }
    mst_dab dab = {self->last,
                   point_of(pointer),
                   self->start_height,
                   self->start_height,
                   mst_minf(pointer->elapsed, longest_dab),
                   pointer->ctrl};
    self->last = dab.to;
    mst_brush brush = self->brush;
    if (brush.kind != MST_BRUSH_RAMP) {
        brush.kind = pointer->shift && brush.kind < MST_BRUSH_PAINT ? MST_BRUSH_SMOOTH : brush.kind;
        apply(self, &brush, &dab);
    }
}

static void release(void *context, const mst_tool_pointer *pointer) {
    mst_sculptor *self = context;
    const mst_map *map = mst_document_terrain(self->document);
    if (self->is_stroking && self->brush.kind == MST_BRUSH_RAMP && map) {
        mst_vec2 end = pointer->has_ground ? point_of(pointer) : self->last;
        apply(self, &self->brush,
              &(mst_dab){.from = self->start, .to = end, self->start_height, mst_map_height_at(map, end)});
    }
    self->is_stroking = false;
}

void mst_sculptor_resize(mst_sculptor *sculptor, float notches) {
    sculptor->brush.radius =
        mst_clampf(sculptor->brush.radius * powf(growth_a_notch, notches), MST_BRUSH_MIN_RADIUS, MST_BRUSH_MAX_RADIUS);
}

static void wheel(void *context, const mst_tool_pointer *pointer, float notches) {
    mst_sculptor *self = context;
    if (pointer->ctrl) {
        mst_sculptor_resize(self, notches);
    } else {
        self->brush.strength = mst_clampf(self->brush.strength + notches * strength_a_notch, strength_a_notch, 1.0f);
    }
}

static void draw_ramp(const mst_sculptor *self, mst_vec2 from, mst_vec2 to, mst_pen pen, mst_sketch *sketch) {
    mst_vec2 along = mst_vec2_scale(mst_vec2_normalize(mst_vec2_subtract(to, from)), self->brush.radius);
    float from_height = mst_map_height_at(sketch->map, from);
    float to_height = mst_map_height_at(sketch->map, to);
    mst_sketch_ground_circle(sketch, from, self->brush.radius, pen);
    for (int side = -1; side <= 1; side += 2) {
        mst_vec2 aside = {along.z * (float)side, -along.x * (float)side};
        mst_sketch_line(sketch, (vec3s){{from.x + aside.x, from_height, from.z + aside.z}},
                        (vec3s){{to.x + aside.x, to_height, to.z + aside.z}}, pen);
    }
}

static void draw(void *context, const mst_tool_pointer *pointer, mst_sketch *sketch) {
    const mst_sculptor *self = context;
    const mst_brush *brush = &self->brush;
    if (!pointer || !pointer->has_ground || !sketch->map) {
        return;
    }
    mst_symmetry symmetry = mst_symmetry_fits(brush->symmetry, sketch->map) ? brush->symmetry : MST_SYMMETRY_NONE;
    mst_vec2 starts[MST_MAX_IMAGES];
    mst_vec2 places[MST_MAX_IMAGES];
    mst_symmetry_images(symmetry, mst_map_extent(sketch->map), self->start, starts);
    int count = mst_symmetry_images(symmetry, mst_map_extent(sketch->map), point_of(pointer), places);
    for (int i = 0; i < count; i++) {
        uint8_t alpha = i == 0 ? 255 : 150;
        mst_pen pen = {pointer->ctrl ? (mst_colour){255, 120, 100, alpha} : (mst_colour){120, 220, 255, alpha}, 2.0f};
        mst_sketch_ground_circle(sketch, places[i], brush->radius, pen);
        if (self->is_stroking && brush->kind == MST_BRUSH_RAMP) {
            draw_ramp(self, starts[i], places[i], pen, sketch);
        }
        if (brush->kind != MST_BRUSH_LAKE && brush->kind != MST_BRUSH_GROUND) {
            mst_sketch_ground_circle(sketch, places[i], brush->radius * (1.0f - brush->softness),
                                     (mst_pen){pen.colour, 1.0f});
        }
    }
}

void mst_sculptor_choose(mst_sculptor *sculptor, mst_brush_kind kind) {
    sculptor->brush.kind = kind;
    sculptor->tool.hint = mst_brush_labels[kind].hint;
}

void mst_sculptor_init(mst_sculptor *sculptor, mst_document *document) {
    *sculptor = (mst_sculptor){
        .tool = {.self = sculptor, .press = press, .drag = drag, .release = release, .wheel = wheel, .draw = draw},
        .document = document,
        .brush = mst_brush_default(),
    };
    mst_sculptor_choose(sculptor, MST_BRUSH_RAISE);
}
