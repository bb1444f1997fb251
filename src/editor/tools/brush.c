#include "editor/tools/brush.h"

#include "core/base/noise.h"

#include <math.h>

enum { NOISE_OCTAVES = 3, MOST_SMOOTHING_CELLS = 6 };

// At full strength.
static const float rise_in_radii_a_second = 1.0f;
static const float blends_a_second = 24.0f;

static const float bank_height = 0.2f; // metres over a lake's surface
static const float bank_slope = 0.45f;
static const float bank_radii = 1.0f; // how far beyond the water a bank may run

// The brush at one cell.
typedef struct touch {
    mst_cell cell;
    float distance; // metres from the dab, or from the nearest of its images
    float weight;   // 0 to 1
    float height;   // of the dab there, in samples
} touch;

typedef struct stroke {
    const mst_brush *brush;
    const mst_dab *dab;
    const mst_map *before; // every image reads this, so it makes no difference where they overlap
    mst_symmetry symmetry;
    float cell_size, samples_per_metre;
    mst_vec2 from, along, last; // in cells, from the first cell's centre
    float blend;                // how much of the way to its goal a value goes in this dab
    mst_noise noise;
} stroke;

mst_brush mst_brush_default(void) {
    return (mst_brush){.radius = 8.0f,
                       .strength = 0.4f,
                       .softness = 0.7f,
                       .amount = 1.0f,
                       .depth = 2.0f,
                       .grain = 10.0f,
                       .paint = MST_LAYER_PAINT_DIRT,
                       .ground = MST_GROUND_BLOCKED};
}

static touch touch_at(const stroke *self, mst_cell cell) {
    mst_vec2 images[MST_MAX_IMAGES];
    int count = mst_symmetry_images(self->symmetry, self->last, (mst_vec2){(float)cell.x, (float)cell.z}, images);
    float length_squared = mst_maxf(mst_vec2_dot(self->along, self->along), 1e-6f);
    touch result = {.cell = cell, .distance = INFINITY};
    for (int i = 0; i < count; i++) {
        mst_vec2 offset = mst_vec2_subtract(images[i], self->from);
        float share = mst_clampf(mst_vec2_dot(offset, self->along) / length_squared, 0.0f, 1.0f);
        float distance = mst_vec2_distance(offset, mst_vec2_scale(self->along, share)) * self->cell_size;
        float height = mst_lerp(self->dab->from_height, self->dab->to_height, share) * self->samples_per_metre;
        if (distance < result.distance || (distance == result.distance && height > result.height)) {
            result.distance = distance;
            result.height = height;
        }
    }
    float radius = self->brush->radius;
    result.weight =
        1.0f - mst_smoothstep(radius * (1.0f - mst_maxf(self->brush->softness, 0.01f)), radius, result.distance);
    return result;
}

static int old_value(const stroke *self, mst_layer layer, mst_cell cell) {
    return mst_map_get(self->before, layer, cell);
}

// Near neighbours take out roughness, and far ones let a wide brush wear down a hill.
static float mean_height(const stroke *self, mst_cell cell) {
    int far = mst_clamp((int)(self->brush->radius / self->cell_size / 6.0f), 1, MOST_SMOOTHING_CELLS);
    int sum = 2 * old_value(self, MST_LAYER_HEIGHT, cell);
    static const mst_cell steps[] = {{1, 0}, {0, 1}, {-1, 0}, {0, -1}};
    for (int i = 0; i < MST_COUNT_OF(steps); i++) {
        mst_cell step = steps[i];
        sum += old_value(self, MST_LAYER_HEIGHT, (mst_cell){cell.x + step.x, cell.z + step.z});
        sum += old_value(self, MST_LAYER_HEIGHT,
                         (mst_cell){cell.x + far * (step.x - step.z), cell.z + far * (step.x + step.z)});
    }
    return (float)sum / 10.0f;
}

static float noise_at(const stroke *self, mst_cell cell) {
    mst_cell original = mst_symmetry_original(self->symmetry, self->before, cell);
    float scale = self->cell_size / self->brush->grain;
    return mst_noise_fractal(&self->noise, (float)original.x * scale, (float)original.z * scale, NOISE_OCTAVES);
}

// Always by a whole step, so that a gentle brush still gets there.
static int approach(int value, float goal, float share) {
    float gap = roundf(goal) - (float)value;
    return value + (int)copysignf(ceilf(fabsf(gap) * share), gap);
}

static int rise(const stroke *self, float radius, float share) {
    float metres = rise_in_radii_a_second * radius * self->brush->strength * self->dab->seconds * share;
    return (int)lroundf((self->dab->reversed ? -metres : metres) * self->samples_per_metre);
}

// A bowl under the water, and a bank round it that is cut into high ground and heaped up on low.
static int lake_height(const stroke *self, const touch *at, int height) {
    int lake = old_value(self, MST_LAYER_LAKE, at->cell);
    float radius = self->brush->radius;
    if (self->dab->reversed) {
        return at->distance <= radius ? mst_max(height, lake) : height;
    }
    float surface = self->dab->from_height * self->samples_per_metre;
    if (at->distance < radius) {
        float depth = self->brush->depth * mst_smoothstep(0.0f, radius * 0.6f, radius - at->distance);
        return mst_min(height, (int)(surface - depth * self->samples_per_metre));
    }
    float beyond = at->distance - radius;
    float top = surface + bank_height * self->samples_per_metre;
    float slack = bank_slope * self->samples_per_metre * mst_maxf(beyond - self->cell_size, 0.0f);
    float goal = mst_clampf((float)height, lake > height ? 0.0f : top - slack, top + slack);
    // The slope steepens at the end, so that the bank joins the land without a step.
    float reach = bank_radii * radius + self->cell_size;
    return (int)mst_lerp(goal, (float)height,
                         mst_smoothstep(self->cell_size + (reach - self->cell_size) / 2, reach, beyond));
}

static int new_height(const stroke *self, const touch *at, int height) {
    switch (self->brush->kind) {
    case MST_BRUSH_RAISE:
        return height + rise(self, self->brush->radius, at->weight);
    case MST_BRUSH_LOWER:
        return height - rise(self, self->brush->radius, at->weight);
    case MST_BRUSH_NOISE:
        return height + rise(self, self->brush->grain, at->weight * noise_at(self, at->cell));
    case MST_BRUSH_SMOOTH:
        return approach(height, mean_height(self, at->cell), at->weight * self->blend);
    case MST_BRUSH_FLATTEN:
        return approach(height, at->height, at->weight * self->blend);
    case MST_BRUSH_RAMP:
        return approach(height, at->height, at->weight);
    default:
        return lake_height(self, at, height);
    }
}

static int cover(const stroke *self, const touch *at, int value, float amount) {
    float goal = self->dab->reversed ? 0.0f : amount * MST_MAP_MAX_DENSITY;

    // The rim stays soft however long the brush is held.
    if ((float)value < goal) {
        goal = mst_maxf((float)value, goal * at->weight);
    } else {
        goal = mst_minf((float)value, mst_lerp(MST_MAP_MAX_DENSITY, goal, at->weight));
    }
    return approach(value, goal, self->brush->kind == MST_BRUSH_ROAD ? 1.0f : self->blend);
}

static int new_ground(const stroke *self, const touch *at, int ground) {
    int own = self->brush->kind == MST_BRUSH_ROAD ? MST_GROUND_ROAD : (int)self->brush->ground;
    if (self->brush->kind == MST_BRUSH_ROAD && at->weight < 0.5f) {
        return ground;
    }
    return !self->dab->reversed ? own : ground == own ? MST_GROUND_OPEN : ground;
}

static int new_value(const stroke *self, mst_layer layer, const touch *at, int value) {
    const mst_brush *brush = self->brush;
    switch (layer) {
    case MST_LAYER_HEIGHT:
        return new_height(self, at, value);
    case MST_LAYER_LAKE:
        if (self->dab->reversed) {
            return at->distance <= brush->radius ? 0 : value;
        }
        return at->distance <= brush->radius + self->cell_size ? (int)(self->dab->from_height * self->samples_per_metre)
                                                               : value;
    case MST_LAYER_GROUND:
        return new_ground(self, at, value);
    case MST_LAYER_FELLED:
        return 0;
    case MST_LAYER_PAINT_ROAD:
        return cover(self, at, value, 1.0f);
    default:
        return cover(self, at, value, brush->kind == MST_BRUSH_PAINT && layer != brush->paint ? 0.0f : brush->amount);
    }
}

static mst_layers layers_of(const mst_brush *brush, bool reversed) {
    switch (brush->kind) {
    case MST_BRUSH_PAINT: // clears the paints that would lie over it, but not roads
        return reversed ? MST_LAYER_BIT(brush->paint)
                        : MST_LAYER_BIT(MST_LAYER_PAINT_ROAD) - MST_LAYER_BIT(brush->paint);
    case MST_BRUSH_ROAD:
        return MST_LAYER_BIT(MST_LAYER_GROUND) | MST_LAYER_BIT(MST_LAYER_PAINT_ROAD);
    case MST_BRUSH_LAKE:
        return MST_LAYERS_WATER;
    case MST_BRUSH_TREES:
        return MST_LAYER_BIT(MST_LAYER_TREES) | MST_LAYER_BIT(MST_LAYER_FELLED);
    case MST_BRUSH_FLORA:
        return MST_LAYER_BIT(MST_LAYER_FLORA);
    case MST_BRUSH_GROUND:
        return MST_LAYER_BIT(MST_LAYER_GROUND);
    default:
        return MST_LAYER_BIT(MST_LAYER_HEIGHT);
    }
}

static void apply_in(const stroke *self, mst_cell_rect rect, float reach, mst_map *map) {
    int width = rect.x1 - rect.x0;
    int count = width * (rect.z1 - rect.z0);
    uint16_t *values = MST_NEW_ARRAY(uint16_t, count);
    mst_layers layers = layers_of(self->brush, self->dab->reversed);
    for (mst_layer layer = 0; layer < MST_LAYER_COUNT; layer++) {
        if (!(layers & MST_LAYER_BIT(layer))) {
            continue;
        }
        mst_map_read(self->before, layer, rect, values);
        bool has_changed = false;
        for (int i = 0; i < count; i++) {
            touch at = touch_at(self, (mst_cell){rect.x0 + i % width, rect.z0 + i / width});
            if (at.distance <= reach) {
                int value = mst_clamp(new_value(self, layer, &at, values[i]), 0, mst_layer_max_value(layer));
                has_changed |= value != values[i];
                values[i] = (uint16_t)value;
            }
        }
        if (has_changed) {
            mst_map_write(map, layer, rect, values);
        }
    }
    mst_free(values);
}

static mst_vec2 in_cells(mst_vec2 point, float cell_size) {
    return (mst_vec2){point.x / cell_size - 0.5f, point.z / cell_size - 0.5f};
}

void mst_brush_apply(const mst_brush *brush, const mst_dab *dab, mst_map *map) {
    const mst_map_def *def = mst_map_describe(map);
    mst_map *before = mst_map_share(map);
    mst_vec2 to = in_cells(dab->to, def->cell_size);
    stroke self = {.brush = brush,
                   .dab = dab,
                   .before = before,
                   .symmetry = mst_symmetry_fits(brush->symmetry, map) ? brush->symmetry : MST_SYMMETRY_NONE,
                   .cell_size = def->cell_size,
                   .samples_per_metre = 1.0f / mst_map_metres_per_sample(map),
                   .from = in_cells(dab->from, def->cell_size),
                   .last = {(float)def->width - 1.0f, (float)def->height - 1.0f},
                   .blend = 1.0f - expf(-blends_a_second * brush->strength * dab->seconds),
                   .noise = mst_noise_seeded(1)};
    self.along = mst_vec2_subtract(to, self.from);
    float reach = brush->radius + (brush->kind == MST_BRUSH_LAKE ? bank_radii * brush->radius + def->cell_size : 0.0f);

    mst_vec2 starts[MST_MAX_IMAGES];
    mst_vec2 ends[MST_MAX_IMAGES];
    int count = mst_symmetry_images(self.symmetry, self.last, self.from, starts);
    mst_symmetry_images(self.symmetry, self.last, to, ends);
    for (int i = 0; i < count; i++) {
        mst_cell_rect rect = {mst_floor(mst_minf(starts[i].x, ends[i].x)), mst_floor(mst_minf(starts[i].z, ends[i].z)),
                              mst_floor(mst_maxf(starts[i].x, ends[i].x)) + 1,
                              mst_floor(mst_maxf(starts[i].z, ends[i].z)) + 1};
        rect = mst_cell_rect_intersect(mst_cell_rect_grow(rect, (int)(reach / def->cell_size) + 1), mst_map_cells(map));
        if (!mst_cell_rect_is_empty(rect)) {
            apply_in(&self, rect, reach, map);
        }
    }
    mst_map_destroy(before);
}
