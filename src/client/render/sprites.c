// Corners are worked out here rather than by instancing, which costs a software renderer a draw for each quad.
#include "client/render/sprites.h"

enum { CORNERS = 4, INDICES = 6 };

// A thinner sprite would flicker as it crossed pixels, so it is widened to this and made fainter to match.
static const float least_pixels = 1.6f;

// A sprite that would cover the screen fades out between these multiples of its size from the eye.
static const float full_at_sizes = 2.5f;
static const float gone_at_sizes = 1.2f;

// A sprite is drawn this many of its sizes nearer than it is, so that the ground does not slice through it.
static const float pull_sizes = 0.4f;

// Mirrors the inputs of particles.glsl.
typedef struct vertex {
    vec3s position;
    float pull;
    uint8_t colour[4];
    int8_t bulge[4];    // from the middle towards this corner
    uint8_t details[4]; // corner, picture, glow, additive
} vertex;

struct mst_sprites {
    MST_ARRAY(vertex) vertices;
    mst_buffer *vertex_buffer;
    mst_buffer *index_buffer;
    mst_texture *pictures;
    mst_pipeline *pipeline;
};

static mst_buffer *create_indices(mst_gfx *gfx) {
    static const uint32_t quad[INDICES] = {0, 2, 1, 1, 2, 3};
    uint32_t *indices = MST_NEW_ARRAY(uint32_t, MST_MAX_SPRITES * INDICES);
    for (int index = 0; index < MST_MAX_SPRITES * INDICES; index++) {
        indices[index] = (uint32_t)(index / INDICES * CORNERS) + quad[index % INDICES];
    }
    mst_buffer_def def = {MST_BUFFER_INDICES_32, indices, sizeof *indices * MST_MAX_SPRITES * INDICES};
    mst_buffer *buffer = mst_buffer_create(gfx, &def);
    mst_free(indices);
    return buffer;
}

mst_sprites *mst_sprites_create(mst_renderer *renderer, const mst_particle_pictures *pictures, mst_error *error) {
    mst_shader_file file = {.name = "particles.glsl", .textures = {"pictures"}};
    mst_shader *shader = mst_renderer_shader(renderer, &file, error);
    if (!shader) {
        return NULL;
    }
    const mst_render_state *state = mst_renderer_state(renderer);
    mst_texture_def texture = {
        .width = MST_PARTICLE_PICTURE_SIDE,
        .height = MST_PARTICLE_PICTURE_SIDE,
        .layers = pictures->names.count,
        .filter = mst_quality_filter(state->quality),
        .pixels = pictures->pixels.data,
    };
    mst_pipeline_def pipeline = {
        .shader = shader,
        .attributes = {{MST_ATTRIBUTE_FLOAT4, offsetof(vertex, position), 0},
                       {MST_ATTRIBUTE_UNORM8X4, offsetof(vertex, colour), 0},
                       {MST_ATTRIBUTE_SNORM8X4, offsetof(vertex, bulge), 0},
                       {MST_ATTRIBUTE_UINT8X4, offsetof(vertex, details), 0}},
        .buffers = {{.stride = sizeof(vertex)}},
        .depth = MST_DEPTH_TEST,
        .blend = MST_BLEND_PREMULTIPLIED,
    };
    mst_sprites *sprites = MST_NEW(mst_sprites);
    sprites->vertex_buffer = mst_buffer_create(state->gfx, &(mst_buffer_def){.kind = MST_BUFFER_VERTICES});
    sprites->index_buffer = create_indices(state->gfx);
    sprites->pictures = mst_texture_create(state->gfx, &texture);
    sprites->pipeline = mst_pipeline_create(state->gfx, &pipeline);
    return sprites;
}

void mst_sprites_destroy(mst_sprites *sprites) {
    mst_pipeline_destroy(sprites->pipeline);
    mst_texture_destroy(sprites->pictures);
    mst_buffer_destroy(sprites->index_buffer);
    mst_buffer_destroy(sprites->vertex_buffer);
    mst_array_free(&sprites->vertices);
    mst_free(sprites);
}

void mst_sprites_clear(mst_sprites *sprites) {
    sprites->vertices.count = 0;
}

// Unit vectors along the picture's sides, and how much longer than wide it is.
typedef struct quad_axes {
    vec3s right, up;
    float extra_length;
} quad_axes;

static quad_axes axes_of(const mst_render_state *state, const mst_sprite *sprite) {
    quad_axes axes = {state->camera.right, state->camera.up, 0.0f};
    if (sprite->part->flat) {
        mst_vec2 place = {sprite->position.x, sprite->position.z};
        vec3s normal = state->map ? mst_to_glm(mst_map_normal_at(state->map, place)) : mst_xyz(0.0f, 1.0f, 0.0f);
        axes.up = glms_vec3_normalize(glms_vec3_cross(normal, mst_xyz(1.0f, 0.0f, 0.0f)));
        axes.right = glms_vec3_cross(axes.up, normal);
    } else if (sprite->part->stretch > 0.0f) {
        vec3s sight = glms_vec3_normalize(glms_vec3_sub(sprite->position, state->camera.position));
        vec3s across = glms_vec3_cross(sight, sprite->streak);
        float length = glms_vec3_norm(across);
        if (length > FLT_EPSILON) {
            vec3s right = glms_vec3_divs(across, length);
            return (quad_axes){right, glms_vec3_cross(right, sight), length};
        }
    }
    if (sprite->turn != 0.0f) {
        float sine = sinf(sprite->turn);
        float cosine = cosf(sprite->turn);
        return (quad_axes){mst_along(glms_vec3_scale(axes.right, cosine), axes.up, sine),
                           mst_along(glms_vec3_scale(axes.up, cosine), axes.right, -sine), 0.0f};
    }
    return axes;
}

static uint8_t to_byte(float fraction) {
    return (uint8_t)mst_floor(fraction * UINT8_MAX + 0.5f);
}

static void add_quad(mst_sprites *sprites, const mst_sprite *sprite, quad_axes axes, float size, float opacity) {
    const mst_particle_part *part = sprite->part;
    vertex shared = {
        .pull = pull_sizes * size,
        .colour = {to_byte(sprite->colour.r), to_byte(sprite->colour.g), to_byte(sprite->colour.b), to_byte(opacity)},
        .details = {0, (uint8_t)part->picture, to_byte(part->glow), to_byte(part->additive)},
    };
    int first = sprites->vertices.count;
    mst_array_resize(&sprites->vertices, first + CORNERS);
    for (int corner = 0; corner < CORNERS; corner++) {
        vec3s sideways = glms_vec3_scale(axes.right, corner & 1 ? 0.5f : -0.5f);
        vec3s upwards = glms_vec3_scale(axes.up, corner & 2 ? -0.5f : 0.5f);
        vertex *added = &sprites->vertices.items[first + corner];
        *added = shared;
        added->position = mst_along(mst_along(sprite->position, sideways, size), upwards, size + axes.extra_length);
        added->details[0] = (uint8_t)corner;
        for (int axis = 0; axis < 3; axis++) {
            added->bulge[axis] = (int8_t)((sideways.raw[axis] + upwards.raw[axis]) * INT8_MAX);
        }
    }
}

void mst_sprites_add(mst_sprites *sprites, const mst_render_state *state, const mst_sprite *sprite) {
    const mst_camera *camera = &state->camera;
    mst_sphere around = {sprite->position, sprite->size + glms_vec3_norm(sprite->streak)};
    if (sprites->vertices.count == MST_MAX_SPRITES * CORNERS || sprite->size <= 0.0f ||
        !mst_frustum_sees_sphere(&camera->frustum, around)) {
        return;
    }
    float depth = glms_vec3_dot(glms_vec3_sub(sprite->position, camera->position), camera->forward);
    float size = mst_maxf(sprite->size, least_pixels * depth / state->pixels_per_metre);
    float opacity = sprite->colour.a * sprite->size / size;
    if (!sprite->part->flat) {
        opacity *= mst_smoothstep(gone_at_sizes, full_at_sizes, depth / size);
    }
    if (to_byte(opacity) > 0) {
        add_quad(sprites, sprite, axes_of(state, sprite), size, opacity);
    }
}

void mst_sprites_draw(mst_sprites *sprites, mst_gfx *gfx) {
    if (sprites->vertices.count == 0) {
        return;
    }
    mst_buffer_replace(sprites->vertex_buffer, sprites->vertices.items, sprites->vertices.count * sizeof(vertex));
    mst_gfx_set_texture(gfx, 0, sprites->pictures);
    mst_gfx_draw(gfx, &(mst_draw){.pipeline = sprites->pipeline,
                                  .buffers = {sprites->vertex_buffer},
                                  .indices = sprites->index_buffer,
                                  .count = sprites->vertices.count / CORNERS * INDICES});
}
