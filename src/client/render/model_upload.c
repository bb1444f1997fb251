#include "client/render/model_upload.h"

#include "client/model/texture.h"
#include "client/render/layer.h"
#include "core/base/hash.h"

#include <string.h>

typedef struct upload {
    mst_gfx *gfx;
    mst_quality quality;
    mst_shared_textures *textures;
    const mst_model *source;
} upload;

static mst_texture *share_texture(const upload *job, const mst_texture_def *def) {
    const int shape[] = {def->width, def->height, (int)def->format, (int)def->filter, (int)def->wrap};
    size_t size = (size_t)def->width * (size_t)def->height * sizeof(mst_model_pixel);
    uint64_t key = mst_hash_bytes(def->pixels, size, mst_hash_bytes(shape, sizeof shape, 0));
    for (int i = 0; i < job->textures->count; i++) {
        if (job->textures->items[i].key == key) {
            job->textures->items[i].users++;
            return job->textures->items[i].texture;
        }
    }
    mst_texture *texture = mst_texture_create(job->gfx, def);
    mst_array_push(job->textures, (mst_shared_texture){key, texture, 1});
    return texture;
}

static void release_texture(mst_shared_textures *textures, mst_texture *texture) {
    for (int i = 0; texture && i < textures->count; i++) {
        if (textures->items[i].texture == texture && --textures->items[i].users == 0) {
            mst_texture_destroy(texture);
            mst_array_remove_swap(textures, i);
            return;
        }
    }
}

// Where the model has no picture, one pixel stands in that changes nothing.
static mst_texture *upload_texture(const upload *job, const mst_model_material *material, int slot) {
    static const mst_model_pixel white = {255, 255, 255, 255};
    static const mst_model_pixel flat = {128, 128, 255, 255};
    bool is_colour = slot == MST_MAP_COLOUR || slot == MST_MAP_EMISSIVE;
    mst_filter smooth = mst_quality_filter(job->quality);
    mst_texture_def def = {
        .width = 1,
        .height = 1,
        .format = is_colour ? MST_FORMAT_SRGBA8 : MST_FORMAT_RGBA8,
        .filter = material->flags & MST_MATERIAL_SHARP ? MST_FILTER_NEAREST : smooth,
        .wrap = material->flags & MST_MATERIAL_CLAMPED ? MST_WRAP_CLAMP : MST_WRAP_REPEAT,
        .pixels = slot == MST_MAP_NORMAL ? &flat : &white,
    };
    int texture = slot == MST_BATCH_TEAM_MASK ? job->source->team_mask : material->textures[slot];
    if (texture != MST_MODEL_NONE) {
        def.width = job->source->textures.items[texture].width;
        def.height = job->source->textures.items[texture].height;
        def.pixels = mst_model_texture_pixels(job->source, texture);
    }
    return share_texture(job, &def);
}

static mst_surface surface_of(const upload *job, const mst_model_material *material) {
    bool bumpy = material->textures[MST_MAP_NORMAL] != MST_MODEL_NONE && job->quality != MST_QUALITY_LOW;
    bool masked = job->source->team_mask != MST_MODEL_NONE && material->team_gain > 0.0f;
    if (bumpy || masked || material->textures[MST_MAP_EMISSIVE] != MST_MODEL_NONE) {
        return MST_SURFACE_MAPPED;
    }
    return material->textures[MST_MAP_COLOUR] != MST_MODEL_NONE ? MST_SURFACE_TEXTURED : MST_SURFACE_PLAIN;
}

static bool can_share_batch(const mst_model_material *a, const mst_model_material *b) {
    return memcmp(a->textures, b->textures, sizeof a->textures) == 0 && a->alpha == b->alpha && a->flags == b->flags &&
           a->alpha_cutoff == b->alpha_cutoff && glms_vec3_eqv(a->emissive, b->emissive);
}

static int find_batch(const upload *job, mst_gpu_model *model, const mst_model_material *material) {
    mst_model_batch batch = {.material = *material, .surface = surface_of(job, material)};
    for (int i = 0; i < model->batches.count; i++) {
        const mst_model_batch *other = &model->batches.items[i];
        if (other->surface == batch.surface && can_share_batch(&other->material, material)) {
            return i;
        }
    }
    static const int texture_counts[MST_SURFACES] = {0, 1, MST_BATCH_TEXTURES};
    for (int slot = 0; slot < texture_counts[batch.surface]; slot++) {
        batch.textures[slot] = upload_texture(job, material, slot);
    }
    mst_array_push(&model->batches, batch);
    return model->batches.count - 1;
}

static uint8_t to_byte(float value) {
    return (uint8_t)(mst_clampf(value, 0.0f, 1.0f) * UINT8_MAX + 0.5f);
}

static mst_gpu_vertex pack_vertex(const mst_model_vertex *from, const mst_model_material *material) {
    mst_gpu_vertex vertex = {.position = from->position, .uv = from->uv, .team_gain = material->team_gain};
    for (int i = 0; i < 3; i++) {
        vertex.normal[i] = (int8_t)roundf(mst_clampf(from->normal.raw[i], -1.0f, 1.0f) * INT8_MAX);
        vertex.colour[i] = to_byte(sqrtf(material->colour.raw[i] * from->colour[i] / UINT16_MAX));
    }
    vertex.colour[3] = to_byte(material->colour.w * from->colour[3] / UINT16_MAX);
    memcpy(vertex.joints, from->joints, sizeof vertex.joints);
    // The strongest takes what rounding leaves, so that they still sum to one.
    vertex.weights[0] = UINT8_MAX;
    for (int i = 1; i < MST_MODEL_INFLUENCES; i++) {
        vertex.weights[i] = to_byte(from->weights[i]);
        vertex.weights[0] -= vertex.weights[i];
    }
    return vertex;
}

// The vertices of a batch at a level lie together, in the order of their use, as a software renderer needs.
typedef struct packed_mesh {
    MST_ARRAY(mst_gpu_vertex) vertices;
    MST_ARRAY(uint32_t) indices;
    int *packed_as; // for each source vertex, one more than where it was last packed
} packed_mesh;

static void pack_part(const mst_model *source, const mst_model_part *part, int level, packed_mesh *mesh) {
    int first_vertex = mesh->vertices.count;
    mst_index_range range = part->levels[level];
    for (int i = range.first; i < range.first + range.count; i++) {
        uint32_t index = source->indices.items[i];
        if (mesh->packed_as[index] <= first_vertex) {
            const mst_model_material *material = &source->materials.items[part->material];
            mst_array_push(&mesh->vertices, pack_vertex(&source->vertices.items[index], material));
            mesh->packed_as[index] = mesh->vertices.count;
        }
        mst_array_push(&mesh->indices, (uint32_t)mesh->packed_as[index] - 1);
    }
}

static void upload_mesh(const upload *job, mst_gpu_model *model, const int *batch_of_part) {
    const mst_model *source = job->source;
    packed_mesh mesh = {.packed_as = MST_NEW_ARRAY(int, source->vertices.count)};
    for (int batch = 0; batch < model->batches.count; batch++) {
        for (int level = 0; level < MST_MODEL_LEVELS; level++) {
            int first = mesh.indices.count;
            for (int part = 0; part < source->parts.count; part++) {
                if (batch_of_part[part] == batch) {
                    pack_part(source, &source->parts.items[part], level, &mesh);
                }
            }
            model->batches.items[batch].levels[level] = (mst_index_range){first, mesh.indices.count - first};
        }
    }
    model->vertices = mst_buffer_create(job->gfx, &(mst_buffer_def){MST_BUFFER_VERTICES, mesh.vertices.items,
                                                                    mesh.vertices.count * sizeof(mst_gpu_vertex)});
    model->indices = mst_buffer_create(
        job->gfx, &(mst_buffer_def){MST_BUFFER_INDICES_32, mesh.indices.items, mesh.indices.count * sizeof(uint32_t)});
    mst_array_free(&mesh.vertices);
    mst_array_free(&mesh.indices);
    mst_free(mesh.packed_as);
}

static mst_skinning skinning_of(const mst_model *source) {
    for (int i = 0; i < source->vertices.count; i++) {
        if (source->vertices.items[i].weights[1] > 0.0f) {
            return MST_SKINNING_SMOOTH;
        }
    }
    return mst_model_moves(source) ? MST_SKINNING_RIGID : MST_SKINNING_NONE;
}

mst_gpu_model *mst_gpu_model_create(mst_gfx *gfx, mst_quality quality, mst_shared_textures *textures,
                                    const mst_model *source) {
    upload job = {gfx, quality, textures, source};
    mst_gpu_model *model = MST_NEW(mst_gpu_model);
    model->source = source;
    model->skinning = skinning_of(source);
    int *batch_of_part = MST_NEW_ARRAY(int, source->parts.count);
    for (int i = 0; i < source->parts.count; i++) {
        batch_of_part[i] = find_batch(&job, model, &source->materials.items[source->parts.items[i].material]);
    }
    upload_mesh(&job, model, batch_of_part);
    mst_free(batch_of_part);
    return model;
}

void mst_gpu_model_destroy(mst_gpu_model *model, mst_shared_textures *textures) {
    for (int i = 0; i < model->batches.count; i++) {
        for (int slot = 0; slot < MST_BATCH_TEXTURES; slot++) {
            release_texture(textures, model->batches.items[i].textures[slot]);
        }
    }
    mst_array_free(&model->batches);
    mst_buffer_destroy(model->vertices);
    mst_buffer_destroy(model->indices);
    mst_free(model);
}
