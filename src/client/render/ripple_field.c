// A step has two halves, so that the order of the tiles does not matter: speeds from heights, then heights from speeds.
#include "client/render/ripple_field.h"

enum {
    TILE_SIDE = 16,
    TILES_ACROSS = MST_RIPPLE_SIDE / TILE_SIDE,
    TILE_COUNT = TILES_ACROSS * TILES_ACROSS,
    PADDED_SIDE = TILE_SIDE + 2,
};

static const float tile_metres = TILE_SIDE * MST_RIPPLE_SPACING;

// What is kept of a point's speed and of its height in each step. The second lets a dent fill up.
static const float speed_kept = 0.972f;
static const float height_kept = 0.992f;

// In metres: lower waves cannot be seen.
static const float calm = 0.0008f;

// Texel steps for a slope of one, for a metre of height, and for a metre a step of speed.
static const float unit_slope_scale = 254.0f;
static const float height_scale = 500.0f;
static const float churn_scale = 9000.0f;

static const mst_ripple_texel flat = {128, 128, 128, 0};
static const mst_cell sides[] = {{-1, 0}, {1, 0}, {0, -1}, {0, 1}};

// Each array has a border of one point, copied from the tiles beside it.
typedef struct tile {
    mst_cell place; // among the world's tiles
    float heights[PADDED_SIDE][PADDED_SIDE];
    float speeds[PADDED_SIDE][PADDED_SIDE];
    float wet[PADDED_SIDE][PADDED_SIDE]; // 1 or 0
} tile;

struct mst_ripple_field {
    const mst_map *map;
    mst_frustum view;
    mst_cell_rect window;    // in tiles
    tile *tiles[TILE_COUNT]; // NULL where it is calm
    mst_ripple_texel texels[MST_RIPPLE_SIDE][MST_RIPPLE_SIDE];
};

static int wrap(int tile_number) {
    return (tile_number % TILES_ACROSS + TILES_ACROSS) % TILES_ACROSS;
}

static int slot_of(mst_cell place) {
    return wrap(place.z) * TILES_ACROSS + wrap(place.x);
}

static mst_cell tile_under(mst_vec2 place) {
    return (mst_cell){mst_floor(place.x / tile_metres), mst_floor(place.z / tile_metres)};
}

static tile *find_tile(const mst_ripple_field *field, mst_cell place) {
    return mst_cell_rect_contains(field->window, place) ? field->tiles[slot_of(place)] : NULL;
}

// Of a point in a tile's padded arrays.
static mst_vec2 position_of(mst_cell place, int x, int z) {
    return (mst_vec2){((float)(place.x * TILE_SIDE + x) - 0.5f) * MST_RIPPLE_SPACING,
                      ((float)(place.z * TILE_SIDE + z) - 0.5f) * MST_RIPPLE_SPACING};
}

static mst_ripple_texel *texel_of(mst_ripple_field *field, int slot, int x, int z) {
    return &field->texels[slot / TILES_ACROSS * TILE_SIDE + z - 1][slot % TILES_ACROSS * TILE_SIDE + x - 1];
}

static void calm_tile(mst_ripple_field *field, int slot) {
    mst_free(field->tiles[slot]);
    field->tiles[slot] = NULL;
    for (int index = 0; index < TILE_SIDE * TILE_SIDE; index++) {
        *texel_of(field, slot, 1 + index % TILE_SIDE, 1 + index / TILE_SIDE) = flat;
    }
}

mst_ripple_field *mst_ripple_field_create(void) {
    mst_ripple_field *field = MST_NEW(mst_ripple_field);
    for (int slot = 0; slot < TILE_COUNT; slot++) {
        calm_tile(field, slot);
    }
    return field;
}

void mst_ripple_field_destroy(mst_ripple_field *field) {
    for (int slot = 0; slot < TILE_COUNT; slot++) {
        mst_free(field->tiles[slot]);
    }
    mst_free(field);
}

// With a tile to spare, so that a wave can come back from a shore just out of sight.
static bool is_watched(const mst_ripple_field *field, mst_cell place) {
    mst_vec2 centre = position_of(place, PADDED_SIDE / 2, PADDED_SIDE / 2);
    mst_sphere bounds = {mst_xyz(centre.x, mst_map_water_level_at(field->map, centre), centre.z), 2.0f * tile_metres};
    bounds.centre.y = mst_maxf(bounds.centre.y, mst_map_height_at(field->map, centre));
    return mst_cell_rect_contains(field->window, place) && mst_frustum_sees_sphere(&field->view, bounds);
}

void mst_ripple_field_aim(mst_ripple_field *field, const mst_map *map, mst_vec2 focus, const mst_frustum *view) {
    mst_cell middle = tile_under(focus);
    field->map = map;
    field->view = *view;
    field->window = mst_cell_rect_grow((mst_cell_rect){middle.x, middle.z, middle.x, middle.z}, TILES_ACROSS / 2);
    for (int slot = 0; slot < TILE_COUNT; slot++) {
        if (field->tiles[slot] && !is_watched(field, field->tiles[slot]->place)) {
            calm_tile(field, slot);
        }
    }
}

// NULL if the tile is out of view.
static tile *wake_tile(mst_ripple_field *field, mst_cell place) {
    tile *woken = find_tile(field, place);
    if (woken || !is_watched(field, place)) {
        return woken;
    }
    woken = MST_NEW(tile);
    woken->place = place;
    for (int z = 0; z < PADDED_SIDE; z++) {
        for (int x = 0; x < PADDED_SIDE; x++) {
            woken->wet[z][x] = mst_map_water_depth_at(field->map, position_of(place, x, z)) > 0.0f ? 1.0f : 0.0f;
        }
    }
    field->tiles[slot_of(place)] = woken;
    return woken;
}

// A dent with a raised rim, which holds the water that it pushes out.
static void dent_tile(tile *dented, mst_splash splash) {
    for (int z = 1; z <= TILE_SIDE; z++) {
        for (int x = 1; x <= TILE_SIDE; x++) {
            float out = mst_vec2_distance(position_of(dented->place, x, z), splash.place) / splash.radius;
            float shape = out < 2.0f ? (1.0f - 1.5f * out * out) * expf(-1.5f * out * out) : 0.0f;
            dented->heights[z][x] -= splash.depth * shape * dented->wet[z][x];
        }
    }
}

void mst_ripple_field_splash(mst_ripple_field *field, mst_splash splash) {
    splash.radius = mst_clampf(splash.radius, 1.5f * MST_RIPPLE_SPACING, tile_metres);
    mst_vec2 reach = {2.0f * splash.radius, 2.0f * splash.radius};
    mst_cell first = tile_under(mst_vec2_subtract(splash.place, reach));
    mst_cell last = tile_under(mst_vec2_add(splash.place, reach));
    for (int z = first.z; z <= last.z; z++) {
        for (int x = first.x; x <= last.x; x++) {
            tile *dented = wake_tile(field, (mst_cell){x, z});
            if (dented) {
                dent_tile(dented, splash);
            }
        }
    }
}

// The point `along` one side of a tile, `inset` from its border.
static mst_cell edge_point(mst_cell side, int along, int inset) {
    int across = side.x + side.z < 0 ? inset : PADDED_SIDE - 1 - inset;
    return side.x ? (mst_cell){across, along} : (mst_cell){along, across};
}

// Fills the border, and wakes the tiles that a wave is about to enter.
static void exchange_edges(mst_ripple_field *field, tile *here) {
    for (int index = 0; index < MST_COUNT_OF(sides); index++) {
        mst_cell side = sides[index];
        mst_cell place = {here->place.x + side.x, here->place.z + side.z};
        const tile *beside = find_tile(field, place);
        float spill = 0.0f;
        for (int along = 1; along <= TILE_SIDE; along++) {
            mst_cell border = edge_point(side, along, 0);
            mst_cell own = edge_point(side, along, 1);
            mst_cell other = edge_point((mst_cell){-side.x, -side.z}, along, 1);
            here->heights[border.z][border.x] = beside ? beside->heights[other.z][other.x] : 0.0f;
            spill = mst_maxf(spill, fabsf(here->heights[own.z][own.x]) * here->wet[border.z][border.x]);
        }
        if (!beside && spill > 0.25f * calm) {
            wake_tile(field, place);
        }
    }
}

static float pull(const tile *here, int x, int z, int from_x, int from_z) {
    return (here->heights[from_z][from_x] - here->heights[z][x]) * here->wet[from_z][from_x];
}

static uint8_t to_texel(float value) {
    return (uint8_t)mst_clampf(value, 0.0f, UINT8_MAX);
}

static void accelerate(mst_ripple_field *field, int slot) {
    const float points_a_step = MST_RIPPLE_SPEED * MST_RIPPLE_STEP_SECONDS / MST_RIPPLE_SPACING;
    const float slope_scale = unit_slope_scale / (2.0f * MST_RIPPLE_SPACING);
    tile *here = field->tiles[slot];
    for (int z = 1; z <= TILE_SIDE; z++) {
        mst_ripple_texel *texels = texel_of(field, slot, 1, z);
        for (int x = 1; x <= TILE_SIDE; x++) {
            float west = pull(here, x, z, x - 1, z);
            float east = pull(here, x, z, x + 1, z);
            float north = pull(here, x, z, x, z - 1);
            float south = pull(here, x, z, x, z + 1);
            float speed = here->speeds[z][x] + points_a_step * points_a_step * (west + east + north + south);
            here->speeds[z][x] = speed * speed_kept * here->wet[z][x];
            texels[x - 1] = (mst_ripple_texel){to_texel(128.5f + (east - west) * slope_scale),
                                               to_texel(128.5f + (south - north) * slope_scale),
                                               to_texel(128.5f + here->heights[z][x] * height_scale),
                                               to_texel(fabsf(here->speeds[z][x]) * churn_scale)};
        }
    }
}

// Returns about how high its waves are.
static float move_points(tile *here) {
    const float steps_to_crest = 4.0f;
    float highest = 0.0f;
    for (int z = 1; z <= TILE_SIDE; z++) {
        for (int x = 1; x <= TILE_SIDE; x++) {
            here->heights[z][x] = (here->heights[z][x] + here->speeds[z][x]) * height_kept;
            highest = mst_maxf(highest, fabsf(here->heights[z][x]) + steps_to_crest * fabsf(here->speeds[z][x]));
        }
    }
    return highest;
}

static bool has_lively_neighbour(const mst_ripple_field *field, const float *waves, mst_cell place) {
    for (int index = 0; index < MST_COUNT_OF(sides); index++) {
        mst_cell beside = {place.x + sides[index].x, place.z + sides[index].z};
        if (find_tile(field, beside) && waves[slot_of(beside)] > calm) {
            return true;
        }
    }
    return false;
}

int mst_ripple_field_step(mst_ripple_field *field) {
    float waves[TILE_COUNT] = {0};
    int count = 0;
    for (int slot = 0; slot < TILE_COUNT; slot++) {
        if (field->tiles[slot]) {
            exchange_edges(field, field->tiles[slot]);
            accelerate(field, slot);
            count++;
        }
    }
    for (int slot = 0; slot < TILE_COUNT; slot++) {
        waves[slot] = field->tiles[slot] ? move_points(field->tiles[slot]) : 0.0f;
    }
    for (int slot = 0; slot < TILE_COUNT; slot++) {
        if (field->tiles[slot] && waves[slot] <= calm &&
            !has_lively_neighbour(field, waves, field->tiles[slot]->place)) {
            calm_tile(field, slot);
        }
    }
    return count;
}

float mst_ripple_field_height(const mst_ripple_field *field, mst_vec2 place) {
    const tile *here = find_tile(field, tile_under(place));
    if (!here) {
        return 0.0f;
    }
    return here->heights[1 + mst_floor(place.z / MST_RIPPLE_SPACING) - here->place.z * TILE_SIDE]
                        [1 + mst_floor(place.x / MST_RIPPLE_SPACING) - here->place.x * TILE_SIDE];
}

const mst_ripple_texel *mst_ripple_field_texels(const mst_ripple_field *field) {
    return field->texels[0];
}
