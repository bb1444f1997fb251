#include "editor/tools/symmetry.h"

bool mst_symmetry_fits(mst_symmetry symmetry, const mst_map *map) {
    return symmetry < MST_SYMMETRY_QUARTER_TURN || mst_map_describe(map)->width == mst_map_describe(map)->height;
}

int mst_symmetry_images(mst_symmetry symmetry, mst_vec2 extent, mst_vec2 point, mst_vec2 images[MST_MAX_IMAGES]) {
    mst_vec2 opposite = mst_vec2_subtract(extent, point);
    images[0] = point;
    switch (symmetry) {
    case MST_SYMMETRY_LEFT_RIGHT:
        images[1] = (mst_vec2){opposite.x, point.z};
        return 2;
    case MST_SYMMETRY_TOP_BOTTOM:
        images[1] = (mst_vec2){point.x, opposite.z};
        return 2;
    case MST_SYMMETRY_HALF_TURN:
        images[1] = opposite;
        return 2;
    case MST_SYMMETRY_DIAGONAL:
        images[1] = (mst_vec2){point.z, point.x};
        return 2;
    case MST_SYMMETRY_BOTH:
        images[1] = opposite;
        images[2] = (mst_vec2){opposite.x, point.z};
        images[3] = (mst_vec2){point.x, opposite.z};
        return 4;
    case MST_SYMMETRY_QUARTER_TURN:
        images[1] = opposite;
        images[2] = (mst_vec2){opposite.z, point.x};
        images[3] = (mst_vec2){point.z, opposite.x};
        return 4;
    default:
        return 1;
    }
}

mst_cell mst_symmetry_original(mst_symmetry symmetry, const mst_map *map, mst_cell cell) {
    const mst_map_def *def = mst_map_describe(map);
    mst_vec2 images[MST_MAX_IMAGES];
    int count = mst_symmetry_images(symmetry, (mst_vec2){(float)def->width - 1.0f, (float)def->height - 1.0f},
                                    (mst_vec2){(float)cell.x, (float)cell.z}, images);
    for (int i = 1; i < count; i++) {
        mst_cell image = {(int)images[i].x, (int)images[i].z};
        cell = image.z < cell.z || (image.z == cell.z && image.x < cell.x) ? image : cell;
    }
    return cell;
}

void mst_symmetry_impose(mst_symmetry symmetry, mst_map *map) {
    mst_cell_rect cells = mst_map_cells(map);
    uint16_t *values = MST_NEW_ARRAY(uint16_t, cells.x1 * cells.z1);
    for (mst_layer layer = 0; mst_symmetry_fits(symmetry, map) && layer < MST_LAYER_COUNT; layer++) {
        if (mst_map_is_blank(map, layer, cells)) {
            continue;
        }
        mst_map_read(map, layer, cells, values);
        for (int z = 0; z < cells.z1; z++) {
            for (int x = 0; x < cells.x1; x++) {
                mst_cell original = mst_symmetry_original(symmetry, map, (mst_cell){x, z});
                values[z * cells.x1 + x] = values[original.z * cells.x1 + original.x];
            }
        }
        mst_map_write(map, layer, cells, values);
    }
    mst_free(values);
}
