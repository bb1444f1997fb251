#include "client/hud/minimap.h"

enum { LONGER_SIDE = 256 };

static const float seconds_between_paintings = 0.1f;
static const mst_rgba rim_colour = {12, 14, 18, UINT8_MAX};
static const mst_rgba selected_colour = {UINT8_MAX, UINT8_MAX, UINT8_MAX, UINT8_MAX};
static const mst_rgba neutral_colour = {245, 215, 110, UINT8_MAX};

static mst_rgba to_rgba(mst_vec3 colour) {
    mst_colour bytes = mst_colour_of(colour);
    return (mst_rgba){bytes.red, bytes.green, bytes.blue, UINT8_MAX};
}

// No two trees touch, so a wood is where any of four cells has one.
static bool is_wooded(const mst_map *map, mst_cell cell) {
    for (int i = 0; i < 4; i++) {
        if (mst_map_tree_at(map, (mst_cell){cell.x + i % 2, cell.z + i / 2}) == MST_TREE_STANDING) {
            return true;
        }
    }
    return false;
}

static mst_vec3 ground_colour(const mst_map *map, const vec3s *palette, mst_vec2 point) {
    const float full_depth = 5.0f;
    const float beach_height = 0.7f;
    mst_cell cell = mst_map_cell_at(map, point);
    float depth = mst_map_cell_water_depth(map, cell);
    if (depth > 0.0f) {
        return mst_vec3_lerp((mst_vec3){0.25f, 0.56f, 0.66f}, (mst_vec3){0.09f, 0.26f, 0.47f},
                             mst_minf(depth / full_depth, 1.0f));
    }
    mst_vec3 normal = mst_map_normal_at(map, point);
    float water = mst_map_cell_water_level(map, cell);
    bool is_beach = water > 0.0f && mst_map_cell_height(map, cell) < water + beach_height;
    vec3s colour = palette[is_beach ? MST_COVER_SAND : MST_COVER_GRASS];
    colour = glms_vec3_lerp(colour, palette[MST_COVER_ROCK], 1.0f - mst_smoothstep(0.7f, 0.85f, normal.y));
    for (int cover = 0; cover < MST_COVER_COUNT; cover++) {
        int amount = mst_map_get(map, (mst_layer)(MST_LAYER_PAINT_GRASS + cover), cell);
        colour = glms_vec3_lerp(colour, palette[cover], (float)amount / MST_MAP_MAX_DENSITY);
    }
    colour = is_wooded(map, cell) ? mst_xyz(0.12f, 0.27f, 0.13f) : colour;
    float relief = mst_clampf(1.0f - 0.7f * (normal.x + normal.z), 0.55f, 1.35f); // lit from the top left
    return mst_vec3_scale(mst_from_glm(colour), relief);
}

static void paint_ground(mst_minimap *minimap, const mst_map *map, const vec3s *palette) {
    const mst_map_def *def = mst_map_describe(map);
    int width = minimap->picture.width;
    int height = minimap->picture.height;
    mst_vec2 extent = mst_map_extent(map);
    mst_cell_rect_array changed = {0};
    mst_map_compare(minimap->map, map, MST_LAYERS_ALL, &changed);
    for (int i = 0; i < changed.count; i++) {
        mst_cell_rect cells = mst_cell_rect_intersect(mst_cell_rect_grow(changed.items[i], 2), mst_map_cells(map));
        for (int y = cells.z0 * height / def->height; y * def->height < cells.z1 * height; y++) {
            for (int x = cells.x0 * width / def->width; x * def->width < cells.x1 * width; x++) {
                mst_vec2 point = {((float)x + 0.5f) * extent.x / (float)width,
                                  ((float)y + 0.5f) * extent.z / (float)height};
                minimap->ground[y * width + x] = to_rgba(ground_colour(map, palette, point));
            }
        }
    }
    mst_array_free(&changed);
    mst_map_destroy(minimap->map);
    minimap->map = mst_map_share(map);
}

static void paint_fog(mst_minimap *minimap, const mst_sight_mask *mask) {
    const int darkest = 20; // of 255
    int width = minimap->picture.width;
    int height = minimap->picture.height;
    for (int y = 0, i = 0; y < height; y++) {
        const uint8_t *row = mask->values ? &mask->values[y * mask->height / height * mask->width] : NULL;
        for (int x = 0; x < width; x++, i++) {
            int known = row ? row[x * mask->width / width] : MST_MASK_SEEN;
            int light = known + (UINT8_MAX - known) * known / (3 * UINT8_MAX);
            mst_rgba ground = minimap->ground[i];
            int floor = darkest * (UINT8_MAX - light);
            minimap->pixels[i] = (mst_rgba){(uint8_t)((ground.red * light + floor / 2) / UINT8_MAX),
                                            (uint8_t)((ground.green * light + floor * 2 / 3) / UINT8_MAX),
                                            (uint8_t)((ground.blue * light + floor) / UINT8_MAX), UINT8_MAX};
        }
    }
}

static void paint_square(mst_minimap *minimap, mst_vec2 centre, float half_side, mst_rgba colour) {
    int width = minimap->picture.width;
    int side = (int)(2.0f * half_side);
    int left = (int)mst_clampf(centre.x - half_side, -2.0f * LONGER_SIDE, LONGER_SIDE);
    int top = (int)mst_clampf(centre.z - half_side, -2.0f * LONGER_SIDE, LONGER_SIDE);
    for (int y = mst_max(top, 0); y < mst_min(top + side, minimap->picture.height); y++) {
        for (int x = mst_max(left, 0); x < mst_min(left + side, width); x++) {
            minimap->pixels[y * width + x] = colour;
        }
    }
}

// All the rims go first, so that an army is one shape with one rim.
static void paint_entities(mst_minimap *minimap, const mst_stage *stage, const mst_selection *selection, bool rims) {
    const float least_half_side = 2.0f;
    const float most_half_side = 10.0f;
    float pixels_a_metre = (float)minimap->picture.width / mst_map_extent(minimap->map).x;
    for (int i = 0; i < stage->entities.count; i++) {
        const mst_view_entity *entity = &stage->entities.items[i];
        if (!entity->type || entity->radius <= 0.0f || entity->id > MST_FIRST_SHOT_ID) {
            continue;
        }
        mst_vec2 centre = mst_vec2_scale(mst_vec3_on_ground(entity->transform.position), pixels_a_metre);
        float half_side = mst_clampf(0.8f * entity->radius * pixels_a_metre, least_half_side, most_half_side);
        if (rims) {
            paint_square(minimap, centre, half_side + 1.0f, rim_colour);
        } else if (mst_entities_have(selection, entity->id)) {
            paint_square(minimap, centre, half_side, selected_colour);
        } else {
            mst_vec3 colour = mst_vec3_scale(stage->view->players[entity->owner].colour, 1.2f);
            paint_square(minimap, centre, half_side, entity->owner == MST_NEUTRAL ? neutral_colour : to_rgba(colour));
        }
    }
}

static void make(mst_minimap *minimap, mst_gfx *gfx, const mst_map_def *def) {
    int longer = mst_max(def->width, def->height);
    int width = mst_max(LONGER_SIDE * def->width / longer, 1);
    int height = mst_max(LONGER_SIDE * def->height / longer, 1);
    minimap->picture = mst_picture_create(gfx, width, height, NULL, MST_FILTER_LINEAR);
    minimap->ground = MST_NEW_ARRAY(mst_rgba, width * height);
    minimap->pixels = MST_NEW_ARRAY(mst_rgba, width * height);
}

void mst_minimap_update(mst_minimap *minimap, mst_gfx *gfx, const mst_stage *stage, const mst_selection *selection,
                        float elapsed) {
    minimap->age += elapsed;
    if (!minimap->map) {
        make(minimap, gfx, mst_map_describe(stage->view->terrain));
    } else if (minimap->age < seconds_between_paintings) {
        return;
    }
    minimap->age = 0.0f;
    paint_ground(minimap, stage->view->terrain, mst_renderer_cover_colours(stage->renderer));
    paint_fog(minimap, &stage->veil.mask);
    paint_entities(minimap, stage, selection, true);
    paint_entities(minimap, stage, selection, false);
    mst_picture_update(&minimap->picture, (mst_pixel_rect){0, 0, minimap->picture.width, minimap->picture.height},
                       minimap->pixels);
}

mst_picture mst_minimap_preview(mst_gfx *gfx, const mst_map *map) {
    // There is no renderer yet, to say what the game's ground looks like.
    const vec3s palette[MST_COVER_COUNT] = {
        [MST_COVER_GRASS] = {{0.36f, 0.5f, 0.23f}}, [MST_COVER_DIRT] = {{0.47f, 0.38f, 0.26f}},
        [MST_COVER_ROCK] = {{0.48f, 0.46f, 0.43f}}, [MST_COVER_SAND] = {{0.76f, 0.69f, 0.5f}},
        [MST_COVER_SNOW] = {{0.9f, 0.92f, 0.95f}},  [MST_COVER_ROAD] = {{0.6f, 0.53f, 0.41f}},
    };
    mst_minimap minimap = {0};
    make(&minimap, gfx, mst_map_describe(map));
    paint_ground(&minimap, map, palette);
    mst_picture picture = minimap.picture;
    mst_picture_update(&picture, (mst_pixel_rect){0, 0, picture.width, picture.height}, minimap.ground);
    minimap.picture = (mst_picture){0};
    mst_minimap_free(&minimap);
    return picture;
}

void mst_minimap_free(mst_minimap *minimap) {
    mst_picture_free(&minimap->picture);
    mst_map_destroy(minimap->map);
    mst_free(minimap->ground);
    mst_free(minimap->pixels);
    *minimap = (mst_minimap){0};
}
