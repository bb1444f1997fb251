// Building plant meshes, and handing them to the GPU.
#include "client/render/plant_mesh.h"

#include "client/render/plant_art.h"

static uint8_t to_byte(float fraction) {
    return (uint8_t)(mst_clampf(fraction, 0.0f, 1.0f) * UINT8_MAX);
}

mst_plant_vertex mst_plant_vertex_make(vec3s position, vec3s normal, vec3s colour, float openness) {
    mst_plant_vertex vertex = {.position = position,
                               .colour = {to_byte(colour.x), to_byte(colour.y), to_byte(colour.z), to_byte(openness)}};
    mst_plant_vertex_set_normal(&vertex, normal);
    return vertex;
}

void mst_plant_vertex_set_normal(mst_plant_vertex *vertex, vec3s normal) {
    normal = glms_vec3_normalize(normal);
    for (int axis = 0; axis < 3; axis++) {
        vertex->normal[axis] = (int8_t)(normal.raw[axis] * INT8_MAX);
    }
}

void mst_plant_mesh_add_card(mst_plant_mesh *mesh, mst_plant_vertex foot, vec3s rise, vec3s half_width) {
    static const uint32_t triangles[MST_CARD_INDICES] = {0, 1, 2, 2, 1, 3};
    for (int index = 0; index < MST_COUNT_OF(triangles); index++) {
        mst_array_push(&mesh->indices, (uint32_t)mesh->vertices.count + triangles[index]);
    }
    for (int corner = 0; corner < 4; corner++) {
        float across = (float)(corner & 1);
        float up = (float)(corner >> 1);
        mst_plant_vertex vertex = foot;
        vertex.position = mst_along(mst_along(foot.position, rise, up), half_width, 2.0f * across - 1.0f);
        vertex.uv[0] = across;
        vertex.uv[1] = 1.0f - up;
        vertex.normal[3] = INT8_MAX;
        mst_array_push(&mesh->vertices, vertex);
    }
}

void mst_plant_mesh_free(mst_plant_mesh *mesh) {
    mst_array_free(&mesh->vertices);
    mst_array_free(&mesh->indices);
}

void mst_plot_add_plant(mst_plot *plot, const mst_plant *plant, float size) {
    float reach = size * plant->scale;
    mst_write_raw(&plot->items, plant, sizeof *plant);
    plot->box = mst_box_union(plot->box, mst_box_around(mst_along(plant->position, mst_xyz(0.0f, 0.5f, 0.0f), reach),
                                                        glms_vec3_broadcast(0.7f * reach)));
}

void mst_plant_batch_fill(mst_plant_batch *batch, mst_gfx *gfx, const mst_plot_list *list) {
    if (!batch->buffer) {
        batch->buffer = mst_buffer_create(gfx, &(mst_buffer_def){0});
    }
    if (batch->signature == list->signature) {
        return;
    }
    mst_bytes plants = {0};
    for (int index = 0; index < list->plots.count; index++) {
        mst_write_raw(&plants, list->plots.items[index]->items.data, list->plots.items[index]->items.size);
    }
    mst_buffer_replace(batch->buffer, plants.data, plants.size);
    batch->count = (int)(plants.size / sizeof(mst_plant));
    batch->signature = list->signature;
    mst_bytes_free(&plants);
}

void mst_plant_mesh_upload(const mst_plant_mesh *mesh, mst_gfx *gfx, mst_buffer **vertices, mst_buffer **indices) {
    *vertices = mst_buffer_create(gfx, &(mst_buffer_def){MST_BUFFER_VERTICES, mesh->vertices.items,
                                                         (size_t)mesh->vertices.count * sizeof(mst_plant_vertex)});
    *indices = mst_buffer_create(gfx, &(mst_buffer_def){MST_BUFFER_INDICES_32, mesh->indices.items,
                                                        (size_t)mesh->indices.count * sizeof(uint32_t)});
}

mst_texture *mst_plant_texture_create(const mst_render_state *state, const mst_bytes *pictures) {
    return mst_texture_create(state->gfx, &(mst_texture_def){.width = MST_PLANT_PICTURE_SIDE,
                                                             .height = MST_PLANT_PICTURE_SIDE,
                                                             .layers = (int)(pictures->size / MST_PLANT_PICTURE_SIZE),
                                                             .filter = mst_quality_filter(state->quality),
                                                             .wrap = MST_WRAP_REPEAT,
                                                             .pixels = pictures->data});
}

mst_pipeline *mst_plant_pipeline_create(mst_gfx *gfx, mst_shader *shader, mst_blend blend) {
    return mst_pipeline_create(
        gfx, &(mst_pipeline_def){
                 .shader = shader,
                 .attributes = {{MST_ATTRIBUTE_FLOAT3, .offset = offsetof(mst_plant_vertex, position)},
                                {MST_ATTRIBUTE_FLOAT3, .offset = offsetof(mst_plant_vertex, uv)},
                                {MST_ATTRIBUTE_SNORM8X4, .offset = offsetof(mst_plant_vertex, normal)},
                                {MST_ATTRIBUTE_UNORM8X4, .offset = offsetof(mst_plant_vertex, colour)},
                                {MST_ATTRIBUTE_FLOAT4, .offset = offsetof(mst_plant, position), .buffer = 1},
                                {MST_ATTRIBUTE_FLOAT4, .offset = offsetof(mst_plant, lean), .buffer = 1},
                                {MST_ATTRIBUTE_UNORM8X4, .offset = offsetof(mst_plant, tint), .buffer = 1}},
                 .buffers = {{.stride = sizeof(mst_plant_vertex)}, {.stride = sizeof(mst_plant), .per_instance = true}},
                 .depth = MST_DEPTH_WRITE,
                 .blend = blend,
             });
}

int mst_pick_weighted(const float *weights, int count, float fraction) {
    float total = 0.0f;
    for (int index = 0; index < count; index++) {
        total += weights[index];
    }
    float remaining = fraction * total;
    for (int index = 0; index < count - 1; index++) {
        remaining -= weights[index];
        if (remaining < 0.0f) {
            return index;
        }
    }
    return count - 1;
}
