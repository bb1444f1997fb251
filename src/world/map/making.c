#include "world/map/making.h"

#include "core/base/os.h"
#include "core/base/workers.h"

enum { CHUNKS_IN_A_BATCH = 32 };

// Chunks that are made side by side, and then written one by one.
typedef struct batch {
    const mst_map *map;
    mst_cell_maker *make;
    const void *context;
    const mst_cell_rect *chunks;
    mst_map_block blocks[CHUNKS_IN_A_BATCH];
} batch;

static void make_blocks(void *context, int begin, int end, int worker) {
    (void)worker;
    batch *job = context;
    for (int chunk = begin; chunk < end; chunk++) {
        mst_cell_rect rect = job->chunks[chunk];
        int index = 0;
        for (int z = rect.z0; z < rect.z1; z++) {
            for (int x = rect.x0; x < rect.x1; x++) {
                job->make(job->map, job->context, (mst_cell){x, z}, &job->blocks[chunk], index++);
            }
        }
    }
}

void mst_map_make_cells(mst_map *map, mst_layers layers, mst_cell_maker *make, const void *context) {
    mst_cell_rect_array chunks = {0};
    mst_map_compare(NULL, map, layers, &chunks);
    mst_workers *workers = mst_workers_create(mst_min(mst_os_cpu_count(), CHUNKS_IN_A_BATCH / 4));
    batch *job = MST_NEW(batch);
    job->map = map;
    job->make = make;
    job->context = context;
    for (int first = 0; first < chunks.count; first += CHUNKS_IN_A_BATCH) {
        int count = mst_min(chunks.count - first, CHUNKS_IN_A_BATCH);
        job->chunks = &chunks.items[first];
        mst_workers_run(workers, count, 1, make_blocks, job);
        for (int chunk = 0; chunk < count; chunk++) {
            for (mst_layer layer = 0; layer < MST_LAYER_COUNT; layer++) {
                if (layers & MST_LAYER_BIT(layer)) {
                    mst_map_write(map, layer, job->chunks[chunk], job->blocks[chunk].values[layer]);
                }
            }
        }
    }
    mst_free(job);
    mst_workers_destroy(workers);
    mst_array_free(&chunks);
}
