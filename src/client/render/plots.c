// The plots lie in a grid, which is searched by halving it.
#include "client/render/plots.h"

#include "core/base/hash.h"

// Above this, plots that the last frame did not use are dropped.
static const size_t memory_budget = (size_t)32 << 20;

// A block of so many that is wholly wanted is not halved any further.
enum { MOST_PLOTS_IN_ANY_ORDER = 64 };

typedef struct slot {
    mst_plot plot;

    uint64_t last_frame;
} slot;

struct mst_plots {
    mst_plots_def def;
    mst_map *map;
    int border; // plots on each side of the map's own
    int columns, rows;
    slot **slots; // NULL until seen
    MST_ARRAY(int) occupied;
    size_t memory;
    uint64_t frame, build_count;
};

mst_plots *mst_plots_create(const mst_plots_def *def) {
    mst_plots *plots = MST_NEW(mst_plots);
    plots->def = *def;
    return plots;
}

static size_t memory_of(const mst_plot *plot) {
    return plot->items.capacity + (size_t)plot->indices.capacity * sizeof *plot->indices.items;
}

static void drop_unused_since(mst_plots *plots, uint64_t frame) {
    for (int index = plots->occupied.count - 1; index >= 0; index--) {
        slot **place = &plots->slots[plots->occupied.items[index]];
        if ((*place)->last_frame < frame) {
            plots->memory -= memory_of(&(*place)->plot);
            mst_bytes_free(&(*place)->plot.items);
            mst_array_free(&(*place)->plot.indices);
            mst_free(*place);
            *place = NULL;
            mst_array_remove_swap(&plots->occupied, index);
        }
    }
}

void mst_plots_destroy(mst_plots *plots) {
    drop_unused_since(plots, UINT64_MAX);
    mst_array_free(&plots->occupied);
    mst_free(plots->slots);
    mst_map_destroy(plots->map);
    mst_free(plots);
}

static void lay_out_grid(mst_plots *plots, const mst_render_state *state) {
    const mst_map_def *def = mst_map_describe(state->map);
    int side = plots->def.side;
    drop_unused_since(plots, UINT64_MAX);
    mst_free(plots->slots);
    plots->border = plots->def.in_margin ? 1 + (int)(state->map_margin / def->cell_size) / side : 0;
    plots->columns = (def->width + side - 1) / side + 2 * plots->border;
    plots->rows = (def->height + side - 1) / side + 2 * plots->border;
    plots->slots = MST_NEW_ARRAY(slot *, plots->columns * plots->rows);
}

static void mark_for_building(mst_plots *plots, mst_cell_rect cells) {
    int side = plots->def.side;
    int shift = plots->border * side;
    cells = mst_cell_rect_grow(cells, plots->def.halo);
    int last_column = mst_min((cells.x1 - 1 + shift) / side, plots->columns - 1);
    int last_row = mst_min((cells.z1 - 1 + shift) / side, plots->rows - 1);
    for (int row = mst_max(cells.z0 + shift, 0) / side; row <= last_row; row++) {
        for (int column = mst_max(cells.x0 + shift, 0) / side; column <= last_column; column++) {
            slot *stale = plots->slots[row * plots->columns + column];
            if (stale) {
                stale->plot.build_number = 0;
            }
        }
    }
}

void mst_plots_follow(mst_plots *plots, const mst_render_state *state) {
    if (plots->memory > memory_budget) {
        drop_unused_since(plots, plots->frame);
    }
    plots->frame++;
    if (state->map && plots->map && mst_map_same_def(state->map, plots->map)) {
        mst_cell_rect_array changed = {0};
        mst_map_compare(plots->map, state->map, plots->def.layers, &changed);
        for (int index = 0; index < changed.count; index++) {
            mark_for_building(plots, changed.items[index]);
        }
        mst_array_free(&changed);
    } else if (state->map) {
        lay_out_grid(plots, state);
    }
    mst_map_destroy(plots->map);
    plots->map = state->map ? mst_map_share(state->map) : NULL;
}

const mst_map *mst_plots_map(const mst_plots *plots) {
    return plots->map;
}

typedef struct search {
    mst_plots *plots;
    const mst_render_state *state;
    const mst_frustum *frustum;
    mst_sphere range;
    mst_plot_list *found;
} search;

static bool wants(const search *query, mst_box box) {
    return mst_box_distance(box, query->range.centre) <= query->range.radius &&
           mst_frustum_sees_box(query->frustum, box);
}

static mst_cell_rect cells_of(const mst_plots *plots, mst_cell_rect block) {
    int side = plots->def.side;
    int border = plots->border;
    return (mst_cell_rect){(block.x0 - border) * side, (block.z0 - border) * side, (block.x1 - border) * side,
                           (block.z1 - border) * side};
}

// The lowest ground, and the highest ground or water. Whole chunks know their bounds, so this rounds out to them.
static mst_height_bounds heights_in(const mst_map *map, mst_cell_rect cells) {
    const int chunk_mask = MST_MAP_CHUNK_SIDE - 1;
    const mst_map_def *def = mst_map_describe(map);
    mst_height_bounds bounds = {0.0f, def->height_range};
    if (cells.x1 - cells.x0 <= 2 * MST_MAP_CHUNK_SIDE && cells.z1 - cells.z0 <= 2 * MST_MAP_CHUNK_SIDE) {
        mst_cell_rect chunks = {cells.x0 & ~chunk_mask, cells.z0 & ~chunk_mask, (cells.x1 + chunk_mask) & ~chunk_mask,
                                (cells.z1 + chunk_mask) & ~chunk_mask};
        chunks = mst_cell_rect_intersect(chunks, mst_map_cells(map));
        if (!mst_cell_rect_is_empty(chunks)) {
            bounds = mst_map_height_bounds(map, MST_LAYER_HEIGHT, chunks);
            bounds.high = mst_maxf(bounds.high, mst_map_height_bounds(map, MST_LAYER_LAKE, chunks).high);
        }
    }
    bool reaches_margin = cells.x0 < 0 || cells.z0 < 0 || cells.x1 > def->width || cells.z1 > def->height;
    return (mst_height_bounds){reaches_margin ? 0.0f : bounds.low, mst_maxf(bounds.high, def->sea_level)};
}

// Holds whatever a block of plots could contain.
static mst_box column_over(const mst_plots *plots, mst_cell_rect block, mst_height_bounds heights) {
    mst_cell_rect cells = cells_of(plots, block);
    float cell_size = mst_map_describe(plots->map)->cell_size;
    float overhang = plots->def.overhang + cell_size;
    return (mst_box){mst_xyz((float)cells.x0 * cell_size - overhang, heights.low - cell_size,
                             (float)cells.z0 * cell_size - overhang),
                     mst_xyz((float)cells.x1 * cell_size + overhang, heights.high + overhang,
                             (float)cells.z1 * cell_size + overhang)};
}

static void build(mst_plots *plots, mst_plot *plot, int detail) {
    plots->memory -= memory_of(plot);
    mst_bytes_free(&plot->items);
    mst_array_free(&plot->indices);
    plot->box = mst_box_empty();
    plot->detail = detail;
    plots->def.build(plots->def.context, plots->map, plot);
    plots->memory += memory_of(plot);
    plot->build_number = ++plots->build_count;
}

static void add_to_list(mst_plot_list *list, const mst_plot *plot) {
    mst_array_push(&list->plots, plot);
    list->signature += mst_hash_u64(plot->build_number);
}

static void visit_plot(const search *query, mst_cell_rect block, bool is_wanted) {
    mst_plots *plots = query->plots;
    int index = block.z0 * plots->columns + block.x0;
    if (!plots->slots[index]) {
        plots->slots[index] = MST_NEW(slot);
        plots->slots[index]->plot.cells = cells_of(plots, block);
        mst_array_push(&plots->occupied, index);
    }
    slot *place = plots->slots[index];
    mst_plot *plot = &place->plot;
    place->last_frame = plots->frame;
    int detail = 0;
    if (plots->def.choose_detail && (!plot->build_number || plot->items.size > 0)) {
        mst_box level = column_over(plots, block, (mst_height_bounds){0});
        level.min.y = level.max.y = query->state->focus.y;
        detail = plots->def.choose_detail(query->state, mst_box_distance(level, query->state->camera.position));
    }
    if (!plot->build_number || (detail != plot->detail && plot->items.size > 0)) {
        build(plots, plot, detail);
    }
    if (plot->items.size > 0 && (is_wanted || wants(query, plot->box))) {
        add_to_list(query->found, plot);
    }
}

static bool wants_all_of(const search *query, mst_box box) {
    vec3s farthest = mst_box_support(box, glms_vec3_sub(mst_box_centre(box), query->range.centre));
    return glms_vec3_distance(farthest, query->range.centre) <= query->range.radius &&
           mst_frustum_contains_box(query->frustum, box);
}

static void visit_block(const search *query, mst_cell_rect block) {
    mst_box column = column_over(query->plots, block, heights_in(query->plots->map, cells_of(query->plots, block)));
    if (!wants(query, column)) {
        return;
    }
    int count = (block.x1 - block.x0) * (block.z1 - block.z0);
    if (count == 1 || (count <= MOST_PLOTS_IN_ANY_ORDER && wants_all_of(query, column))) {
        for (int row = block.z0; row < block.z1; row++) {
            for (int x = block.x0; x < block.x1; x++) {
                visit_plot(query, (mst_cell_rect){x, row, x + 1, row + 1}, count > 1);
            }
        }
        return;
    }
    mst_cell_rect halves[2] = {block, block};
    vec3s eye = glms_vec3_sub(query->state->camera.position, mst_box_centre(column));
    int nearer = 0;
    if (block.x1 - block.x0 > block.z1 - block.z0) {
        halves[0].x1 = halves[1].x0 = (block.x0 + block.x1) / 2;
        nearer = eye.x > 0.0f;
    } else {
        halves[0].z1 = halves[1].z0 = (block.z0 + block.z1) / 2;
        nearer = eye.z > 0.0f;
    }
    visit_block(query, halves[nearer]);
    visit_block(query, halves[1 - nearer]);
}

void mst_plots_find(mst_plots *plots, const mst_render_state *state, const mst_frustum *frustum, mst_sphere range,
                    mst_plot_list *found) {
    found->plots.count = 0;
    found->signature = 0;
    if (plots->map) {
        visit_block(&(search){plots, state, frustum, range, found}, (mst_cell_rect){0, 0, plots->columns, plots->rows});
    }
}

void mst_plot_list_narrow(const mst_plot_list *list, const mst_frustum *frustum, mst_plot_list *seen) {
    seen->plots.count = 0;
    seen->signature = 0;
    for (int index = 0; index < list->plots.count; index++) {
        if (mst_frustum_sees_box(frustum, list->plots.items[index]->box)) {
            add_to_list(seen, list->plots.items[index]);
        }
    }
}
