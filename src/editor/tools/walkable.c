#include "editor/tools/walkable.h"

#include "client/render/grid.h"
#include "client/render/layer.h"
#include "world/sim/ground.h"
#include "world/sim/obstacles.h"

enum { PIECE_SIDE = MST_MAP_CHUNK_SIDE, PIECES_PER_FRAME = 6, GRID_SQUARES = 128 };

const mst_colour mst_going_colours[MST_GOINGS] = {
    [MST_GOING_OPEN] = {60, 230, 120, 36},   [MST_GOING_ROAD] = {70, 160, 255, 120},
    [MST_GOING_SLOW] = {255, 225, 60, 120},  [MST_GOING_STEEP] = {255, 130, 20, 150},
    [MST_GOING_CLOSED] = {235, 30, 50, 140},
};

typedef struct wash_block {
    mst_vec2 corner;
    float square_size, side;
} wash_block;

struct mst_walkable {
    mst_gfx *gfx;
    mst_pipeline *pipeline;
    mst_grid grid;
    mst_texture *texture;
    wash_block block;
    bool is_shown;

    // What the pieces were worked out from.
    mst_map *terrain;
    mst_mover mover;
    int64_t revision;
    int columns, rows;
    bool *is_current;
};

// Obstacles that are wider than a tile may be missed at their far ends.
static void add_obstacles(const mst_mirror *mirror, mst_nav *nav, mst_cell_rect part) {
    float cell_size = mst_map_describe(mirror->terrain)->cell_size;
    mst_vec2 low = {(float)part.x0 * cell_size, (float)part.z0 * cell_size};
    mst_vec2 size = {(float)part.x1 * cell_size - low.x, (float)part.z1 * cell_size - low.z};
    mst_footprint area = mst_footprint_box(mst_vec2_scale(size, 0.5f), size, 0.0f);
    for (int row = mst_tile_line(low.z) - 1; row <= mst_tile_line(low.z + size.z) + 1; row++) {
        for (int column = mst_tile_line(low.x) - 1; column <= mst_tile_line(low.x + size.x) + 1; column++) {
            const mst_entity_list *entities = &mirror->tiles[mst_tile_index(column, row)].entities;
            for (int i = 0; i < entities->count; i++) {
                const mst_mirrored *entity = mst_mirror_find(mirror, entities->items[i]);
                const mst_obstacle_shape *shape = mst_mirrored_get(entity, mirror->sim->obstacles);
                if (!shape || shape->gate) {
                    continue;
                }
                mst_vec2 centre = mst_vec2_subtract(mst_vec3_on_ground(entity->world.position), low);
                mst_obstacle obstacle = {.id = entity->id,
                                         .footprint = mst_obstacle_footprint(shape, centre, entity->world.rotation.y)};
                if (mst_footprints_overlap(&obstacle.footprint, &area)) {
                    mst_nav_add_obstacle(nav, &obstacle);
                }
            }
        }
    }
}

static mst_going going_at(const mst_nav_class *ground, mst_cell cell) {
    mst_nav_cell here = mst_nav_cell_at(ground, cell);
    for (int way = 0; here.cost && way < MST_STRAIGHT_WAYS; way++) {
        if (!(here.exits & 1 << way) &&
            mst_nav_is_open(ground, (mst_cell){cell.x + MST_WAY_X[way], cell.z + MST_WAY_Z[way]})) {
            return MST_GOING_STEEP;
        }
    }
    return here.cost == 0                   ? MST_GOING_CLOSED
           : here.cost == MST_NAV_COST_ROAD ? MST_GOING_ROAD
           : here.cost == MST_NAV_COST_SLOW ? MST_GOING_SLOW
                                            : MST_GOING_OPEN;
}

// How many cells away a change can matter.
static int margin_of(const mst_map *map, const mst_mover *mover) {
    return 3 + (int)mst_minf(mover->radius / mst_map_describe(map)->cell_size, MST_NAV_MAX_CLEARANCE);
}

void mst_walkable_read(const mst_mirror *mirror, const mst_mover *mover, mst_cell_rect rect, uint8_t *goings) {
    const mst_map *map = mirror->terrain;
    mst_cell_rect part = mst_cell_rect_intersect(mst_cell_rect_grow(rect, margin_of(map, mover)), mst_map_cells(map));
    mst_nav *nav = mst_ground_create_part(map, part);
    add_obstacles(mirror, nav, part);
    int width = part.x1 - part.x0;
    int height = part.z1 - part.z0;
    mst_nav_cell *cells = MST_NEW_ARRAY(mst_nav_cell, width * height);
    mst_nav_class_def def = mst_mover_class_def(mover, 0);
    mst_nav_read_cells(nav, &def, (mst_cell_rect){0, 0, width, height}, cells);
    mst_nav_class ground = {.cells = cells, .width = width, .height = height, .stride = width};
    for (int z = rect.z0; z < rect.z1; z++) {
        for (int x = rect.x0; x < rect.x1; x++) {
            *goings++ = (uint8_t)going_at(&ground, (mst_cell){x - part.x0, z - part.z0});
        }
    }
    mst_free(cells);
    mst_nav_destroy(nav);
}

const mst_preset *mst_walkable_find_type(const mst_mirror *mirror, mst_symbol name) {
    const mst_presets *types = &mirror->sim->types;
    const mst_preset *named = mst_presets_find(types, name);
    if (named && mst_preset_get(named, mirror->sim->movers)) {
        return named;
    }
    for (int i = 0; i < types->count; i++) {
        const mst_mover *mover = mst_preset_get(&types->items[i], mirror->sim->movers);
        if (mover && mover->surfaces == MST_SURFACE_LAND && mst_preset_get(&types->items[i], mirror->appearances)) {
            return &types->items[i];
        }
    }
    return NULL;
}

// The pieces that a rectangle of cells touches.
static mst_cell_rect pieces_of(const mst_walkable *self, mst_cell_rect cells) {
    cells = mst_cell_rect_intersect(cells, mst_map_cells(self->terrain));
    return mst_cell_rect_is_empty(cells)
               ? (mst_cell_rect){0}
               : (mst_cell_rect){cells.x0 / PIECE_SIDE, cells.z0 / PIECE_SIDE, (cells.x1 - 1) / PIECE_SIDE + 1,
                                 (cells.z1 - 1) / PIECE_SIDE + 1};
}

static void outdate(mst_walkable *self, mst_cell_rect cells) {
    mst_cell_rect pieces = pieces_of(self, cells);
    for (int row = pieces.z0; row < pieces.z1; row++) {
        for (int column = pieces.x0; column < pieces.x1; column++) {
            self->is_current[row * self->columns + column] = false;
        }
    }
}

static void start_afresh(mst_walkable *self, const mst_map_def *def) {
    mst_texture_destroy(self->texture);
    mst_free(self->is_current);
    mst_colour *clear = MST_NEW_ARRAY(mst_colour, def->width * def->height);
    self->texture = mst_texture_create(
        self->gfx,
        &(mst_texture_def){.width = def->width, .height = def->height, .filter = MST_FILTER_NEAREST, .pixels = clear});
    mst_free(clear);
    self->columns = (def->width + PIECE_SIDE - 1) / PIECE_SIDE;
    self->rows = (def->height + PIECE_SIDE - 1) / PIECE_SIDE;
    self->is_current = MST_NEW_ARRAY(bool, self->columns * self->rows);
}

static void follow_changes(mst_walkable *self, const mst_mirror *mirror) {
    const mst_map_def *def = mst_map_describe(mirror->terrain);
    mst_map *before = self->terrain;
    self->terrain = mst_map_share(mirror->terrain);
    if (!before || !mst_map_same_def(before, self->terrain)) {
        start_afresh(self, def);
    }
    mst_cell_rect_array changed = {0};
    mst_map_compare(before, self->terrain, MST_LAYERS_TREES, &changed);
    mst_map_destroy(before);
    float cells_per_tile = MST_TILE_METRES / def->cell_size;
    for (int row = 0; (float)row * cells_per_tile < (float)def->height; row++) {
        for (int column = 0; (float)column * cells_per_tile < (float)def->width; column++) {
            if (mirror->tiles[mst_tile_index(column, row)].edit_revision > self->revision) {
                mst_array_push(&changed, (mst_cell_rect){(int)((float)(column - 1) * cells_per_tile),
                                                         (int)((float)(row - 1) * cells_per_tile),
                                                         (int)((float)(column + 2) * cells_per_tile),
                                                         (int)((float)(row + 2) * cells_per_tile)});
            }
        }
    }
    for (int i = 0; i < changed.count; i++) {
        outdate(self, mst_cell_rect_grow(changed.items[i], margin_of(self->terrain, &self->mover)));
    }
    mst_array_free(&changed);
    self->revision = mirror->revision;
}

static void work_out(mst_walkable *self, const mst_mirror *mirror, mst_cell piece) {
    mst_cell corner = {piece.x * PIECE_SIDE, piece.z * PIECE_SIDE};
    mst_cell_rect rect =
        mst_cell_rect_intersect((mst_cell_rect){corner.x, corner.z, corner.x + PIECE_SIDE, corner.z + PIECE_SIDE},
                                mst_map_cells(self->terrain));
    uint8_t goings[PIECE_SIDE * PIECE_SIDE] = {0};
    mst_colour colours[PIECE_SIDE * PIECE_SIDE];
    mst_walkable_read(mirror, &self->mover, rect, goings);
    for (int i = 0; i < MST_COUNT_OF(goings); i++) {
        colours[i] = mst_going_colours[goings[i]];
    }
    mst_texture_update(self->texture, 0, (mst_pixel_rect){rect.x0, rect.z0, rect.x1 - rect.x0, rect.z1 - rect.z0},
                       colours);
    self->is_current[piece.z * self->columns + piece.x] = true;
}

// False if all are current.
static bool find_nearest_outdated(const mst_walkable *self, mst_cell_rect pieces, mst_cell middle, mst_cell *nearest) {
    int least = INT32_MAX;
    for (int row = pieces.z0; row < pieces.z1; row++) {
        for (int column = pieces.x0; column < pieces.x1; column++) {
            int distance = (row - middle.z) * (row - middle.z) + (column - middle.x) * (column - middle.x);
            if (!self->is_current[row * self->columns + column] && distance < least) {
                least = distance;
                *nearest = (mst_cell){column, row};
            }
        }
    }
    return least < INT32_MAX;
}

void mst_walkable_show(mst_walkable *walkable, const mst_mirror *mirror, const mst_preset *type, vec3s focus,
                       float distance) {
    const float distances_across = 3.0f;
    walkable->is_shown = mirror->terrain != NULL;
    if (!mirror->terrain) {
        return;
    }
    if (walkable->revision != mirror->revision) {
        follow_changes(walkable, mirror);
    }
    mst_mover mover;
    mst_record_init(&mst_mover_schema, &mover);
    mover = type ? *(const mst_mover *)mst_preset_get(type, mirror->sim->movers) : mover;
    for (int i = 0; i < mst_mover_schema.field_count; i++) {
        if (!mst_field_equal(&mst_mover_schema.fields[i], &mover, &walkable->mover)) {
            walkable->mover = mover;
            outdate(walkable, mst_map_cells(mirror->terrain));
        }
    }

    float cell_size = mst_map_describe(mirror->terrain)->cell_size;
    int step = 1;
    while ((float)(step * GRID_SQUARES) * cell_size < distances_across * distance &&
           step * GRID_SQUARES < 2 * MST_MAP_MAX_SIDE) {
        step *= 2;
    }
    mst_cell middle = mst_map_cell_at(mirror->terrain, (mst_vec2){focus.x, focus.z});
    mst_cell corner = {(middle.x / step - GRID_SQUARES / 2) * step, (middle.z / step - GRID_SQUARES / 2) * step};
    int side = step * GRID_SQUARES;
    walkable->block =
        (wash_block){mst_map_cell_centre(mirror->terrain, corner), (float)step * cell_size, (float)side * cell_size};
    mst_cell_rect pieces = pieces_of(walkable, (mst_cell_rect){corner.x, corner.z, corner.x + side, corner.z + side});
    mst_cell piece = {0};
    for (int i = 0;
         i < PIECES_PER_FRAME &&
         find_nearest_outdated(walkable, pieces, (mst_cell){middle.x / PIECE_SIDE, middle.z / PIECE_SIDE}, &piece);
         i++) {
        work_out(walkable, mirror, piece);
    }
}

static void draw(void *context, const mst_render_state *state, const mst_render_view *view) {
    mst_walkable *self = context;
    if (view->pass != MST_PASS_EFFECTS || !self->is_shown) {
        return;
    }
    self->is_shown = false;
    mst_gfx_set_texture(state->gfx, 0, self->texture);
    mst_gfx_set_block(state->gfx, 0, &self->block, sizeof self->block);
    mst_gfx_draw(state->gfx, &(mst_draw){.pipeline = self->pipeline,
                                         .buffers = {self->grid.vertices},
                                         .indices = self->grid.indices,
                                         .count = self->grid.index_count});
}

static void destroy(void *context) {
    mst_walkable *self = context;
    mst_pipeline_destroy(self->pipeline);
    mst_grid_free(&self->grid);
    mst_texture_destroy(self->texture);
    mst_map_destroy(self->terrain);
    mst_free(self->is_current);
    mst_free(self);
}

mst_walkable *mst_walkable_create(mst_renderer *renderer, mst_error *error) {
    mst_shader_file file = {.name = "wash.glsl", .blocks = {"wash_block"}, .textures = {"wash_map"}};
    mst_pipeline_def def = {
        .shader = mst_renderer_shader(renderer, &file, error),
        .attributes = {{MST_ATTRIBUTE_FLOAT2, 0, 0}},
        .buffers = {{sizeof(mst_vec2), false}},
        .depth = MST_DEPTH_TEST,
        .blend = MST_BLEND_ALPHA,
    };
    if (!def.shader) {
        return NULL;
    }
    mst_walkable *self = MST_NEW(mst_walkable);
    self->gfx = mst_renderer_state(renderer)->gfx;
    self->pipeline = mst_pipeline_create(self->gfx, &def);
    self->grid = mst_grid_make(self->gfx, GRID_SQUARES);
    mst_renderer_add_layer(renderer, &(mst_render_layer){self, NULL, draw, destroy});
    return self;
}
