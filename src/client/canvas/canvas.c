// The batches, their clips, and how they reach the screen.
#include "client/canvas/internal.h"

#include <string.h>

// Hundreds of times what a busy screen needs. Past it, a frame draws no more.
enum { MOST_VERTICES = 1 << 21 };

static const char vertex_code[] = "#version 330\n"
                                  "layout(std140) uniform Canvas { vec2 size; float least_alpha; };\n"
                                  "layout(location = 0) in vec4 place;\n"
                                  "layout(location = 1) in vec4 ink;\n"
                                  "out vec2 uv;\n"
                                  "out vec4 tint;\n"
                                  "void main() {\n"
                                  "    uv = place.zw;\n"
                                  "    tint = ink;\n"
                                  "    gl_Position = vec4((place.xy / size - 0.5) * vec2(2.0, -2.0), 0.0, 1.0);\n"
                                  "}\n";

static const char fragment_code[] = "#version 330\n"
                                    "layout(std140) uniform Canvas { vec2 size; float least_alpha; };\n"
                                    "uniform sampler2D picture;\n"
                                    "in vec2 uv;\n"
                                    "in vec4 tint;\n"
                                    "out vec4 result;\n"
                                    "void main() {\n"
                                    "    vec4 texel = texture(picture, uv);\n"
                                    "    result = vec4(texel.rgb, max(texel.a, least_alpha)) * tint;\n"
                                    "}\n";

mst_canvas *mst_canvas_create(mst_gfx *gfx, mst_error *error) {
    mst_canvas *canvas = MST_NEW(mst_canvas);
    canvas->gfx = gfx;
    canvas->shader = mst_shader_create(
        gfx, &(mst_shader_def){"the canvas", vertex_code, fragment_code, {"Canvas"}, {"picture"}}, error);
    canvas->fonts = canvas->shader ? mst_fonts_create(gfx, error) : NULL;
    if (!canvas->fonts) {
        mst_canvas_destroy(canvas);
        return NULL;
    }
    mst_pipeline_def pipeline = {
        .shader = canvas->shader,
        .attributes = {{MST_ATTRIBUTE_FLOAT4, 0, 0}, {MST_ATTRIBUTE_UNORM8X4, offsetof(mst_canvas_vertex, colour), 0}},
        .buffers = {{sizeof(mst_canvas_vertex), false}},
        .blend = MST_BLEND_PREMULTIPLIED,
    };
    canvas->pipeline = mst_pipeline_create(gfx, &pipeline);
    canvas->vertex_buffer = mst_buffer_create(gfx, &(mst_buffer_def){.kind = MST_BUFFER_VERTICES});
    canvas->index_buffer = mst_buffer_create(gfx, &(mst_buffer_def){.kind = MST_BUFFER_INDICES_32});
    mst_canvas_begin(canvas, 1, 1, 1.0f);
    return canvas;
}

void mst_canvas_destroy(mst_canvas *canvas) {
    if (canvas) {
        mst_fonts_destroy(canvas->fonts);
        mst_buffer_destroy(canvas->vertex_buffer);
        mst_buffer_destroy(canvas->index_buffer);
        mst_pipeline_destroy(canvas->pipeline);
        mst_shader_destroy(canvas->shader);
        mst_array_free(&canvas->clips);
        mst_array_free(&canvas->vertices);
        mst_array_free(&canvas->indices);
        mst_array_free(&canvas->batches);
        mst_array_free(&canvas->corners);
        mst_free(canvas);
    }
}

void mst_canvas_begin(mst_canvas *canvas, int width, int height, float scale) {
    canvas->width = width;
    canvas->height = height;
    canvas->vertices.count = 0;
    canvas->indices.count = 0;
    canvas->batches.count = 0;
    mst_fonts_tidy(canvas->fonts);
    mst_canvas_reset(canvas, scale);
}

void mst_canvas_reset(mst_canvas *canvas, float scale) {
    canvas->scale = scale;
    canvas->opacity = 1.0f;
    canvas->clips.count = 0;
    mst_array_push(&canvas->clips, (mst_pixel_rect){0, 0, canvas->width, canvas->height});
}

void mst_canvas_draw(mst_canvas *canvas, mst_target *target) {
    if (canvas->indices.count == 0) {
        return;
    }
    mst_gfx *gfx = canvas->gfx;
    mst_buffer_replace(canvas->vertex_buffer, canvas->vertices.items,
                       (size_t)canvas->vertices.count * sizeof(mst_canvas_vertex));
    mst_buffer_replace(canvas->index_buffer, canvas->indices.items, (size_t)canvas->indices.count * sizeof(uint32_t));
    mst_gfx_begin_pass(gfx, &(mst_pass_def){.target = target});
    for (int i = 0; i < canvas->batches.count; i++) {
        const mst_canvas_batch *batch = &canvas->batches.items[i];
        int end = i + 1 < canvas->batches.count ? batch[1].first_index : canvas->indices.count;
        if (i == 0 || batch->is_opaque != batch[-1].is_opaque) {
            float block[4] = {(float)canvas->width, (float)canvas->height, batch->is_opaque ? 1.0f : 0.0f};
            mst_gfx_set_block(gfx, 0, block, sizeof block);
        }
        mst_gfx_set_scissor(gfx, batch->clip);
        mst_gfx_set_texture(gfx, 0, batch->texture);
        mst_gfx_draw(gfx, &(mst_draw){.pipeline = canvas->pipeline,
                                      .buffers = {canvas->vertex_buffer},
                                      .indices = canvas->index_buffer,
                                      .first = batch->first_index,
                                      .count = end - batch->first_index});
    }
    mst_gfx_end_pass(gfx);
}

static mst_pixel_rect present_clip(const mst_canvas *canvas) {
    return canvas->clips.items[canvas->clips.count - 1];
}

static int pixel_within(const mst_canvas *canvas, float units, int low, int high) {
    return (int)roundf(mst_clampf(units * canvas->scale, (float)low, (float)high));
}

void mst_canvas_clip(mst_canvas *canvas, mst_area area) {
    mst_pixel_rect outer = present_clip(canvas);
    int left = pixel_within(canvas, area.x, outer.x, outer.x + outer.width);
    int top = pixel_within(canvas, area.y, outer.y, outer.y + outer.height);
    int right = pixel_within(canvas, area.x + area.width, left, outer.x + outer.width);
    int bottom = pixel_within(canvas, area.y + area.height, top, outer.y + outer.height);
    mst_array_push(&canvas->clips, (mst_pixel_rect){left, top, right - left, bottom - top});
}

void mst_canvas_unclip(mst_canvas *canvas) {
    canvas->clips.count = mst_max(canvas->clips.count - 1, 1);
}

mst_area mst_canvas_clip_area(const mst_canvas *canvas) {
    mst_pixel_rect clip = present_clip(canvas);
    return (mst_area){(float)clip.x / canvas->scale, (float)clip.y / canvas->scale, (float)clip.width / canvas->scale,
                      (float)clip.height / canvas->scale};
}

float mst_canvas_set_opacity(mst_canvas *canvas, float opacity) {
    float before = canvas->opacity;
    canvas->opacity = mst_clampf(opacity, 0.0f, 1.0f);
    return before;
}

mst_font *mst_canvas_font(mst_canvas *canvas, const char *name) {
    return mst_fonts_named(canvas->fonts, name);
}

mst_font *mst_canvas_load_font(mst_canvas *canvas, const char *path, mst_error *error) {
    return mst_fonts_load(canvas->fonts, path, error);
}

bool mst_canvas_use(mst_canvas *canvas, mst_texture *texture, bool is_opaque) {
    mst_pixel_rect clip = present_clip(canvas);
    if (!texture || clip.width == 0 || clip.height == 0 || canvas->vertices.count > MOST_VERTICES) {
        return false;
    }
    const mst_canvas_batch *last = canvas->batches.count ? &canvas->batches.items[canvas->batches.count - 1] : NULL;
    if (!last || last->texture != texture || last->is_opaque != is_opaque ||
        memcmp(&last->clip, &clip, sizeof clip) != 0) {
        canvas->batches.count -= last && last->first_index == canvas->indices.count;
        mst_array_push(&canvas->batches, (mst_canvas_batch){texture, is_opaque, clip, canvas->indices.count});
    }
    return true;
}

mst_rgba mst_canvas_ink(const mst_canvas *canvas, mst_rgba colour, float alpha) {
    float part = alpha * canvas->opacity * (float)colour.alpha / UINT8_MAX;
    return (mst_rgba){(uint8_t)lrintf((float)colour.red * part), (uint8_t)lrintf((float)colour.green * part),
                      (uint8_t)lrintf((float)colour.blue * part), (uint8_t)lrintf(UINT8_MAX * part)};
}

void mst_canvas_add_triangle(mst_canvas *canvas, int first, int second, int third) {
    mst_array_push(&canvas->indices, (uint32_t)first);
    mst_array_push(&canvas->indices, (uint32_t)second);
    mst_array_push(&canvas->indices, (uint32_t)third);
}

void mst_canvas_add_quad(mst_canvas *canvas, mst_area area, mst_area uv, mst_rgba ink) {
    int first = canvas->vertices.count;
    for (int corner = 0; corner < 4; corner++) {
        float across = (float)(corner & 1);
        float down = (float)(corner >> 1);
        mst_array_push(&canvas->vertices,
                       (mst_canvas_vertex){{area.x + across * area.width, area.y + down * area.height},
                                           {uv.x + across * uv.width, uv.y + down * uv.height},
                                           ink});
    }
    mst_canvas_add_triangle(canvas, first, first + 1, first + 2);
    mst_canvas_add_triangle(canvas, first + 1, first + 3, first + 2);
}
