#include "client/render/patches.h"

#define SINKS_BELOW_SEA 7.0f // past the map's edge; as in ground.glsl

// A finer neighbour's corner can lie a patch's diagonal past the finer range, and must find no sliding begun there.
#define PATCH_DIAGONAL (1.42f * MST_PATCH_SIDE)
#define LEAST_RANGE (3.5f * MST_PATCH_SIDE)
#define GREATEST_RANGE (24.0f * MST_PATCH_SIDE)

// Measured when it is first seen.
typedef struct mst_patch_node {
    mst_height_bounds heights;
    uint64_t generation; // the tree's, when it was measured
    mst_cull_memory memory;
} mst_patch_node;

typedef struct selection {
    mst_patch_tree *tree;
    const mst_map *map;
    const mst_render_view *view;
    mst_patch_array *patches;
} selection;

void mst_patch_tree_free(mst_patch_tree *tree) {
    for (int level = 0; level < tree->level_count; level++) {
        mst_free(tree->levels[level]);
    }
    *tree = (mst_patch_tree){0};
}

static int nodes_across(const mst_patch_tree *tree, int level) {
    int size = MST_PATCH_SIDE << level;
    return (mst_max(tree->cells.x1, tree->cells.z1) - tree->origin + size - 1) / size;
}

void mst_patch_tree_reset(mst_patch_tree *tree, const mst_render_state *state) {
    int margin = (int)ceilf(state->map_margin / mst_map_describe(state->map)->cell_size) + 1;
    mst_cell_rect cells = mst_cell_rect_grow(mst_map_cells(state->map), margin);
    if (cells.x0 == tree->cells.x0 && cells.x1 == tree->cells.x1 && cells.z1 == tree->cells.z1) {
        tree->generation++; // clearing every node would take longer than the rest of a brush's frame
        return;
    }
    mst_patch_tree_free(tree);
    tree->generation = 1;
    tree->cells = cells;
    tree->origin = -(margin + MST_MAP_CHUNK_SIDE - 1) / MST_MAP_CHUNK_SIDE * MST_MAP_CHUNK_SIDE;
    int across = 0;
    do {
        across = nodes_across(tree, tree->level_count);
        tree->levels[tree->level_count++] = MST_NEW_ARRAY(mst_patch_node, across * across);
    } while (across > 1);
}

void mst_patch_tree_aim(mst_patch_tree *tree, const mst_render_state *state) {
    static const float square_pixels[MST_QUALITY_COUNT] = {16.0f, 10.0f, 6.0f}; // at the end of a range
    float cell_size = mst_map_describe(state->map)->cell_size;
    vec3s eye = glms_vec3_divs(state->camera.position, cell_size);
    float drop = 0.8f * fabsf(eye.y - state->focus.y / cell_size);
    float pixels = square_pixels[state->quality];
    pixels *=
        1.0f - 0.45f * mst_smoothstep(60.0f, 300.0f, drop); // from afar the ground is the picture, and its coasts show
    float range = mst_clampf(state->pixels_per_metre / pixels, LEAST_RANGE, GREATEST_RANGE);
    tree->detail = (mst_patch_detail){
        .eye = mst_xyz(eye.x - 0.5f, drop, eye.z - 0.5f), .range = range, .slide_start = 0.5f * range + PATCH_DIAGONAL};

    // The root is a square, and may reach well past the map.
    mst_box region = state->region;
    float side = (float)(MST_PATCH_SIDE << (tree->level_count - 1)) * cell_size;
    region.min.x = region.min.z = (float)tree->origin * cell_size;
    region.max.x = region.max.z = region.min.x + side + cell_size;
    mst_culler_update(&tree->culler, &state->camera.frustum, region);
}

// Past the edges the ground is a mirror of the map, and may sink.
static mst_height_bounds measure(const mst_map *map, mst_cell_rect rect) {
    mst_cell_rect all = mst_map_cells(map);
    mst_cell_rect mirrored = {mst_min(rect.x0, 2 * all.x1 - rect.x1), mst_min(rect.z0, 2 * all.z1 - rect.z1),
                              mst_max(rect.x1, -rect.x0), mst_max(rect.z1, -rect.z0)};
    if (rect.x1 - rect.x0 > MST_MAP_CHUNK_SIDE) { // whole chunks know their bounds, and a brush measures all again
        const int mask = MST_MAP_CHUNK_SIDE - 1;
        mirrored = (mst_cell_rect){mirrored.x0 & ~mask, mirrored.z0 & ~mask, (mirrored.x1 + mask) & ~mask,
                                   (mirrored.z1 + mask) & ~mask};
    }
    mst_height_bounds heights = mst_map_height_bounds(map, MST_LAYER_HEIGHT, mst_cell_rect_intersect(mirrored, all));
    float sea_level = mst_map_describe(map)->sea_level;
    if (sea_level > 0.0f && (rect.x0 < 0 || rect.z0 < 0 || rect.x1 > all.x1 || rect.z1 > all.z1)) {
        heights.low = mst_minf(heights.low, sea_level - SINKS_BELOW_SEA);
    }
    return heights;
}

static bool is_in_view(const selection *search, mst_patch_node *node, mst_cell_rect rect) {
    if (node->generation != search->tree->generation) {
        node->heights = measure(search->map, (mst_cell_rect){rect.x0, rect.z0, rect.x1 + 1, rect.z1 + 1});
        node->generation = search->tree->generation;
        node->memory = (mst_cull_memory){0};
    }
    mst_vec2 first = mst_map_cell_centre(search->map, (mst_cell){rect.x0, rect.z0});
    mst_vec2 last = mst_map_cell_centre(search->map, (mst_cell){rect.x1, rect.z1});
    mst_box box = {mst_xyz(first.x, node->heights.low, first.z), mst_xyz(last.x, node->heights.high, last.z)};
    if (search->view->pass == MST_PASS_SOLID) {
        return mst_culler_sees_box(&search->tree->culler, box, &node->memory);
    }
    return mst_frustum_sees_box(&search->view->frustum, box);
}

static float distance_to(vec3s eye, mst_cell_rect rect) {
    return glms_vec3_distance(eye, mst_xyz(mst_clampf(eye.x, (float)rect.x0, (float)rect.x1), 0.0f,
                                           mst_clampf(eye.z, (float)rect.z0, (float)rect.z1)));
}

static void visit(const selection *search, int level, int column, int row) {
    mst_patch_tree *tree = search->tree;
    int size = MST_PATCH_SIDE << level;
    int x = tree->origin + column * size;
    int z = tree->origin + row * size;
    mst_cell_rect rect = {x, z, x + size, z + size};
    if (mst_cell_rect_is_empty(mst_cell_rect_intersect(rect, tree->cells)) ||
        !is_in_view(search, &tree->levels[level][row * nodes_across(tree, level) + column], rect)) {
        return;
    }
    float spacing = (float)(1 << level);
    vec3s eye = tree->detail.eye;
    if (level == 0 || distance_to(eye, rect) >= 0.5f * spacing * tree->detail.range) {
        mst_array_push(search->patches, (mst_patch){(float)x, (float)z, spacing});
        return;
    }
    int nearest = (eye.x > (float)x + 0.5f * (float)size) + 2 * (eye.z > (float)z + 0.5f * (float)size);
    for (int i = 0; i < 4; i++) {
        int child = nearest ^ i;
        visit(search, level - 1, 2 * column + child % 2, 2 * row + child / 2);
    }
}

void mst_patch_tree_select(mst_patch_tree *tree, const mst_render_state *state, const mst_render_view *view,
                           mst_patch_array *patches) {
    patches->count = 0;
    visit(&(selection){tree, state->map, view, patches}, tree->level_count - 1, 0, 0);
}
