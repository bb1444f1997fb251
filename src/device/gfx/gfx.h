// Drawing, without naming a graphics API. A program links one back end: muster_gfx_gl, or muster_gfx_null, which
// checks every call alike and draws nothing. Use it from the thread that made the window.
//
// In every definition, zero is a sensible default. A call with wrong arguments is a fault of the program: it is
// logged, counted in `errors`, and does nothing (or returns NULL). Destroying NULL does nothing.
//
// Rectangles of a target, and pixels that are read back, start at the top left. The first row of a texture's data
// is at v = 0; the top of what is drawn into a texture is at v = 1.
#pragma once

#include "core/base/log.h"

#include <stddef.h>
#include <stdint.h>

enum {
    MST_GFX_MAX_ATTRIBUTES = 16,
    MST_GFX_MAX_VERTEX_BUFFERS = 3,
    MST_GFX_MAX_TEXTURES = 16,
    MST_GFX_MAX_BLOCKS = 8,
    MST_GFX_MAX_BLOCK_SIZE = 16384,
};

typedef struct mst_gfx mst_gfx;
typedef struct mst_buffer mst_buffer;
typedef struct mst_texture mst_texture;
typedef struct mst_shader mst_shader;
typedef struct mst_pipeline mst_pipeline;
typedef struct mst_target mst_target;

typedef struct mst_pixel_rect {
    int x, y, width, height;
} mst_pixel_rect;

// The device

typedef struct mst_gfx_info {
    char renderer[128];
    bool software; // drawn by the CPU
    int max_texture_size;
    int max_samples;
} mst_gfx_info;

// Totals since the device was made.
typedef struct mst_gfx_counts {
    int64_t draw_calls;
    int64_t triangles;
    int64_t uploaded_bytes;
    int errors; // wrong calls, and errors that the driver reported
} mst_gfx_counts;

// Whether the linked back end needs a window with an OpenGL context, made before mst_gfx_create.
bool mst_gfx_needs_opengl(void);

// Destroy everything that was made with a device before the device.
mst_gfx *mst_gfx_create(mst_log log, mst_error *error);
void mst_gfx_destroy(mst_gfx *gfx);
const mst_gfx_info *mst_gfx_get_info(const mst_gfx *gfx);
mst_gfx_counts mst_gfx_get_counts(const mst_gfx *gfx);

// Returns once everything is drawn.
void mst_gfx_finish(mst_gfx *gfx);

// Buffers

typedef enum mst_buffer_kind { MST_BUFFER_VERTICES, MST_BUFFER_INDICES_16, MST_BUFFER_INDICES_32 } mst_buffer_kind;

typedef struct mst_buffer_def {
    mst_buffer_kind kind;
    const void *data; // NULL leaves the contents undefined
    size_t size;      // may be zero, for a buffer that mst_buffer_replace will fill
} mst_buffer_def;

mst_buffer *mst_buffer_create(mst_gfx *gfx, const mst_buffer_def *def);
void mst_buffer_destroy(mst_buffer *buffer);

// New contents of any size. Earlier draws keep the old ones, so this suits data that changes with each draw.
void mst_buffer_replace(mst_buffer *buffer, const void *data, size_t size);
void mst_buffer_update(mst_buffer *buffer, size_t offset, const void *data, size_t size);

// Textures

typedef enum mst_format {
    MST_FORMAT_RGBA8,
    MST_FORMAT_SRGBA8, // decoded to linear colour when sampled; cannot be drawn into
    MST_FORMAT_R8,
    MST_FORMAT_RG8,
    MST_FORMAT_R16, // 0 to 65535, sampled as 0 to 1
    MST_FORMAT_R32F,
    MST_FORMAT_RGBA32F,
    MST_FORMAT_DEPTH, // for a target; sampled through a sampler2DShadow
    MST_FORMAT_COUNT
} mst_format;

typedef enum mst_filter {
    MST_FILTER_LINEAR,
    MST_FILTER_NEAREST,
    MST_FILTER_MIPMAPS,      // trilinear, and anisotropic on a GPU
    MST_FILTER_FAST_MIPMAPS, // the nearest level alone: half the work for a software renderer
} mst_filter;

typedef enum mst_wrap { MST_WRAP_CLAMP, MST_WRAP_REPEAT, MST_WRAP_REPEAT_U } mst_wrap;

typedef struct mst_texture_def {
    int width, height;
    int layers; // above zero for an array texture
    mst_format format;
    mst_filter filter;
    mst_wrap wrap;
    const void *pixels; // rows, then layers, with no padding; mipmaps are made from them. May be NULL.
} mst_texture_def;

mst_texture *mst_texture_create(mst_gfx *gfx, const mst_texture_def *def);
void mst_texture_destroy(mst_texture *texture);

// Neither this nor drawing into a texture changes its mipmaps: make them once, after the last change.
void mst_texture_update(mst_texture *texture, int layer, mst_pixel_rect rect, const void *pixels);
void mst_texture_make_mipmaps(mst_texture *texture);

// Shaders

typedef struct mst_shader_def {
    const char *name;                           // for errors
    const char *vertex, *fragment;              // GLSL 3.30, with its #version line
    const char *blocks[MST_GFX_MAX_BLOCKS];     // the name of the std140 uniform block that reads each slot
    const char *textures[MST_GFX_MAX_TEXTURES]; // the name of the sampler that reads each slot
} mst_shader_def;

mst_shader *mst_shader_create(mst_gfx *gfx, const mst_shader_def *def, mst_error *error);
void mst_shader_destroy(mst_shader *shader);

// Pipelines that use the shader go on with the new code or, when this fails, with the old.
bool mst_shader_replace(mst_shader *shader, const mst_shader_def *def, mst_error *error);

// Pipelines

typedef enum mst_attribute_format {
    MST_ATTRIBUTE_NONE,
    MST_ATTRIBUTE_FLOAT,
    MST_ATTRIBUTE_FLOAT2,
    MST_ATTRIBUTE_FLOAT3,
    MST_ATTRIBUTE_FLOAT4,
    MST_ATTRIBUTE_UNORM8X4,  // vec4, 0 to 1
    MST_ATTRIBUTE_SNORM8X4,  // vec4, -1 to 1
    MST_ATTRIBUTE_UNORM16X2, // vec2, 0 to 1
    MST_ATTRIBUTE_SNORM16X4, // vec4, -1 to 1
    MST_ATTRIBUTE_UINT8X4,   // uvec4
    MST_ATTRIBUTE_UINT16X4,  // uvec4
    MST_ATTRIBUTE_UINT32,    // uint
    MST_ATTRIBUTE_FORMAT_COUNT
} mst_attribute_format;

typedef struct mst_attribute {
    mst_attribute_format format;
    int offset;
    int buffer;
} mst_attribute;

typedef struct mst_vertex_layout {
    int stride;
    bool per_instance;
} mst_vertex_layout;

typedef enum mst_primitive {
    MST_PRIMITIVE_TRIANGLES,
    MST_PRIMITIVE_STRIP,
    MST_PRIMITIVE_FAN,
    MST_PRIMITIVE_LINES,
} mst_primitive;

typedef enum mst_depth_mode {
    MST_DEPTH_OFF,
    MST_DEPTH_TEST,  // nearer or equal passes
    MST_DEPTH_WRITE, // tests too
} mst_depth_mode;

typedef enum mst_blend {
    MST_BLEND_NONE,
    MST_BLEND_ALPHA,
    MST_BLEND_PREMULTIPLIED,
    MST_BLEND_ADD,
    MST_BLEND_COVERAGE, // alpha decides how many of a pixel's samples are drawn: soft cut-outs with no sorting
} mst_blend;

// The front of a triangle is the side from which its corners run anticlockwise.
typedef enum mst_cull_mode { MST_CULL_NONE, MST_CULL_BACK, MST_CULL_FRONT } mst_cull_mode;

typedef struct mst_pipeline_def {
    mst_shader *shader;
    mst_attribute attributes[MST_GFX_MAX_ATTRIBUTES]; // by the shader's layout(location = N)
    mst_vertex_layout buffers[MST_GFX_MAX_VERTEX_BUFFERS];
    mst_primitive primitive;
    mst_depth_mode depth;
    float depth_bias; // pushes surfaces away by their slope and this many steps; below zero, pulls them nearer
    mst_blend blend;
    mst_cull_mode cull;
} mst_pipeline_def;

mst_pipeline *mst_pipeline_create(mst_gfx *gfx, const mst_pipeline_def *def);
void mst_pipeline_destroy(mst_pipeline *pipeline);

// Targets

// Borrows its textures, which have one size. Either may be NULL.
typedef struct mst_target_def {
    mst_texture *colour;
    mst_texture *depth;
    bool depth_buffer; // a depth buffer of the target's own, when there is no need to sample it
    int samples;       // above 1, passes are multisampled, and resolved into `colour` as they end
} mst_target_def;

mst_target *mst_target_create(mst_gfx *gfx, const mst_target_def *def);
void mst_target_destroy(mst_target *target);

// The whole of the target.
mst_pixel_rect mst_target_rect(const mst_target *target);
mst_texture *mst_target_colour(const mst_target *target);

// These two are for between passes. Reading gives RGBA, 8 bits each, top row first.
void mst_target_read(mst_target *target, mst_pixel_rect rect, uint8_t *pixels);

// Stretches the target's colour over the window, which the platform then shows.
void mst_target_present(mst_target *from, int window_pixel_width, int window_pixel_height);

// Passes

typedef struct mst_pass_def {
    mst_target *target;
    bool clear_colour, clear_depth;
    float colour[4];
} mst_pass_def;

// A pass starts with the whole target as its viewport and its scissor.
void mst_gfx_begin_pass(mst_gfx *gfx, const mst_pass_def *def);
void mst_gfx_end_pass(mst_gfx *gfx);
void mst_gfx_set_viewport(mst_gfx *gfx, mst_pixel_rect rect);
void mst_gfx_set_scissor(mst_gfx *gfx, mst_pixel_rect rect);

// A slot keeps its texture or its copy of the data, from pass to pass, until it is set again.
void mst_gfx_set_texture(mst_gfx *gfx, int slot, mst_texture *texture);
void mst_gfx_set_block(mst_gfx *gfx, int slot, const void *data, size_t size);

typedef struct mst_draw {
    mst_pipeline *pipeline;
    mst_buffer *buffers[MST_GFX_MAX_VERTEX_BUFFERS];
    mst_buffer *indices; // NULL draws the vertices in order
    int first, count;    // indices, or vertices
    int base_vertex;     // added to each index

    // Only for a pipeline with a per-instance buffer. No instances draws nothing.
    int first_instance, instance_count;
} mst_draw;

void mst_gfx_draw(mst_gfx *gfx, const mst_draw *draw);
