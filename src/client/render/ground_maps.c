#include "client/render/ground_maps.h"

#include "client/render/ground_colours.h"
#include "core/base/os.h"
#include "core/base/workers.h"

enum { CHUNK = MST_MAP_CHUNK_SIDE, MOST_THREADS = 8 };

// Without a shadow map, the shade under a tree also stands in for its shadow.
#define TREE_SHADE 0.40f
#define TREE_SHADE_WITHOUT_SHADOWS 0.55f

#define SNOW_SHARE_OF_RANGE 0.72f
#define LOWEST_SNOW_LINE 42.0f // metres above the sea

void mst_ground_maps_free(mst_ground_maps *maps) {
    mst_texture_destroy(maps->height);
    mst_texture_destroy(maps->shape);
    mst_texture_destroy(maps->cover);
    mst_map_destroy(maps->map);
    *maps = (mst_ground_maps){.height_revision = maps->height_revision + 1};
}

static void create_textures(mst_ground_maps *maps, const mst_render_state *state) {
    static const mst_ground_shape level = {128, 128, UINT8_MAX, 0};
    static const uint16_t zero = 0;
    const mst_map *map = state->map;
    int width = map ? mst_map_describe(map)->width : 1;
    int height = map ? mst_map_describe(map)->height : 1;
    bool low = state->quality == MST_QUALITY_LOW;
    int scale = map && low ? mst_ground_colour_scale(map) : 1;
    maps->height = mst_texture_create(
        state->gfx, &(mst_texture_def){width, height, .format = MST_FORMAT_R16, .pixels = map ? NULL : &zero});
    maps->shape = mst_texture_create(
        state->gfx, &(mst_texture_def){width, height, .filter = MST_FILTER_MIPMAPS, .pixels = map ? NULL : &level});
    maps->cover = mst_texture_create(
        state->gfx, &(mst_texture_def){width * scale, height * scale, .filter = mst_quality_filter(state->quality)});
}

// Up to a chunk of cells, on their way to the textures.
typedef struct piece {
    mst_cell_rect rect;
    uint16_t heights[CHUNK * CHUNK];
    mst_ground_shape shapes[CHUNK * CHUNK];
    mst_ground_cover covers[CHUNK * CHUNK];
    mst_colour colours[CHUNK * CHUNK * MST_MAX_COLOUR_SCALE * MST_MAX_COLOUR_SCALE];
} piece;

typedef struct baking {
    mst_bake bake;
    const vec3s *palette; // NULL unless colours are baked
    mst_workers *workers; // may be NULL
    piece *pieces;        // one row of them
} baking;

static void bake_pieces(void *context, int begin, int end, int worker) {
    (void)worker;
    const baking *job = context;
    for (piece *part = &job->pieces[begin]; part < &job->pieces[end]; part++) {
        mst_map_read(job->bake.map, MST_LAYER_HEIGHT, part->rect, part->heights);
        mst_bake_ground(&job->bake, part->rect, part->shapes, part->covers);
        if (job->palette) {
            mst_bake_colours(&job->bake, job->palette, part->rect, part->shapes, part->covers, part->colours);
        }
    }
}

static void upload_piece(mst_ground_maps *maps, const baking *job, const piece *part) {
    mst_cell_rect rect = part->rect;
    mst_pixel_rect texels = {rect.x0, rect.z0, rect.x1 - rect.x0, rect.z1 - rect.z0};
    mst_texture_update(maps->height, 0, texels, part->heights);
    mst_texture_update(maps->shape, 0, texels, part->shapes);
    if (job->palette) {
        mst_texture_update(maps->cover, 0, mst_ground_colour_texels(job->bake.map, rect), part->colours);
    } else {
        mst_texture_update(maps->cover, 0, texels, part->covers);
    }
}

// Pieces overlap by one cell, as the colours need.
static int count_pieces(int cells) {
    return mst_max(cells - 2, 0) / (CHUNK - 1) + 1;
}

static void bake_rect(mst_ground_maps *maps, baking job, mst_cell_rect rect) {
    rect = mst_cell_rect_intersect(rect, mst_map_cells(job.bake.map));
    int columns = count_pieces(rect.x1 - rect.x0);
    job.pieces = MST_NEW_ARRAY(piece, columns);
    for (int row = 0; row < count_pieces(rect.z1 - rect.z0); row++) {
        for (int column = 0; column < columns; column++) {
            int x = rect.x0 + column * (CHUNK - 1);
            int z = rect.z0 + row * (CHUNK - 1);
            job.pieces[column].rect = mst_cell_rect_intersect(rect, (mst_cell_rect){x, z, x + CHUNK, z + CHUNK});
        }
        mst_workers_run(job.workers, columns, 1, bake_pieces, &job);
        for (int column = 0; column < columns; column++) {
            upload_piece(maps, &job, &job.pieces[column]);
        }
    }
    mst_free(job.pieces);
}

static void make_mipmaps(mst_ground_maps *maps) {
    mst_texture_make_mipmaps(maps->shape);
    mst_texture_make_mipmaps(maps->cover);
}

static bool differ(const mst_map *before, const mst_map *after, mst_layers layers) {
    mst_cell_rect_array changed = {0};
    mst_map_compare(before, after, layers, &changed);
    bool any = changed.count > 0;
    mst_array_free(&changed);
    return any;
}

static void bake_changes(mst_ground_maps *maps, baking job) {
    const mst_map *map = job.bake.map;
    mst_cell_rect_array changed = {0};
    mst_map_compare(maps->map, map, MST_LAYERS_TREES | MST_LAYERS_PAINT, &changed);
    for (int i = 0; i < changed.count; i++) {
        bake_rect(maps, job, mst_cell_rect_grow(changed.items[i], MST_BAKE_REACH + 1));
    }
    mst_array_free(&changed);
    maps->height_revision += differ(maps->map, map, MST_LAYER_BIT(MST_LAYER_HEIGHT));

    // Mipmaps are made whole, which is too slow for each tree that falls. From afar, its shade stays for now.
    if (differ(maps->map, map, (MST_LAYERS_TREES | MST_LAYERS_PAINT) & ~MST_LAYER_BIT(MST_LAYER_FELLED))) {
        make_mipmaps(maps);
    }
}

static bool same_def(const mst_map *first, const mst_map *second) {
    return first && second ? mst_map_same_def(first, second) : first == second;
}

static float natural_snow_line(const mst_map_def *def) {
    return def->sea_level + mst_maxf(SNOW_SHARE_OF_RANGE * (def->height_range - def->sea_level), LOWEST_SNOW_LINE);
}

void mst_ground_maps_update(mst_ground_maps *maps, const mst_render_state *state, const mst_image *noise,
                            const mst_covers *covers, float snow_line) {
    const mst_map *map = state->map;
    if (!maps->height || !same_def(maps->map, map) || snow_line != maps->snow_line) {
        mst_ground_maps_free(maps);
        create_textures(maps, state);
        maps->snow_line = snow_line;
    }
    if (!map || (maps->map && mst_map_hash(maps->map) == mst_map_hash(map))) {
        return;
    }
    bool low = state->quality == MST_QUALITY_LOW;
    baking job = {
        .bake = {.map = map,
                 .noise = noise,
                 .snow_line = snow_line > 0.0f ? snow_line : natural_snow_line(mst_map_describe(map)),
                 .tree_shade = low ? TREE_SHADE_WITHOUT_SHADOWS : TREE_SHADE},
        .palette = low ? mst_covers_palette(covers) : NULL,
    };
    if (maps->map) {
        bake_changes(maps, job);
    } else {
        job.workers = mst_workers_create(mst_min(mst_os_cpu_count(), MOST_THREADS));
        bake_rect(maps, job, mst_map_cells(map));
        mst_workers_destroy(job.workers);
        make_mipmaps(maps);
    }
    mst_map_destroy(maps->map);
    maps->map = mst_map_share(map);
}
