#include "client/ui/ui.h"

#include "client/ui/state.h"
#include "core/base/file.h"
#include "core/base/maths.h"

#include <float.h>

enum { LARGEST_FONT_MEGABYTES = 32 };

static const char vertex_source[] =
    "#version 330 core\n"
    "layout(std140) uniform screen { vec4 size; };\n"
    "layout(location = 0) in vec4 place_and_uv;\n"
    "layout(location = 1) in vec4 colour;\n"
    "out vec2 uv;\n"
    "out vec4 tint;\n"
    "void main() {\n"
    "    uv = place_and_uv.zw;\n"
    "    tint = colour;\n"
    "    gl_Position = vec4((place_and_uv.xy / size.xy * 2.0 - 1.0) * vec2(1, -1), 0, 1);\n"
    "}\n";

// The bias keeps this off llvmpipe's shortcut for plain rectangles, which takes the uv for the tint.
static const char fragment_source[] = "#version 330 core\n"
                                      "uniform sampler2D atlas;\n"
                                      "in vec2 uv;\n"
                                      "in vec4 tint;\n"
                                      "out vec4 colour;\n"
                                      "void main() { colour = tint * texture(atlas, uv, -0.25); }\n";

mst_ui *mst_ui_create(mst_gfx *gfx, mst_error *error) {
    mst_shader *shader = mst_shader_create(
        gfx,
        &(mst_shader_def){"interface", vertex_source, fragment_source, .blocks = {"screen"}, .textures = {"atlas"}},
        error);
    if (!shader) {
        return NULL;
    }
    mst_ui *ui = MST_NEW(mst_ui);
    ui->gfx = gfx;
    ui->shader = shader;
    mst_pipeline_def pipeline = {
        .shader = shader,
        .attributes = {{.format = MST_ATTRIBUTE_FLOAT4},
                       {.format = MST_ATTRIBUTE_UNORM8X4, .offset = offsetof(mst_bridge_vertex, colour)}},
        .buffers = {{.stride = sizeof(mst_bridge_vertex)}},
    };
    ui->opaque = mst_pipeline_create(gfx, &pipeline);
    pipeline.blend = MST_BLEND_ALPHA;
    ui->blended = mst_pipeline_create(gfx, &pipeline);
    ui->inputs.mouse.at = (mst_ui_point){-FLT_MAX, -FLT_MAX};
    ui->vertices = mst_buffer_create(gfx, &(mst_buffer_def){.kind = MST_BUFFER_VERTICES});
    ui->indices = mst_buffer_create(gfx, &(mst_buffer_def){.kind = MST_BUFFER_INDICES_16});

    mst_path font = mst_path_of_data("fonts/DejaVuSans.ttf");
    mst_error no_font; // the bridge has a plain one
    mst_file_read(font.text, LARGEST_FONT_MEGABYTES * MST_MEGABYTE, &ui->font, &no_font);
    mst_bridge_create(ui);
    return ui;
}

void mst_ui_destroy(mst_ui *ui) {
    if (ui) {
        mst_bridge_destroy();
        mst_texture_destroy(ui->atlas);
        mst_buffer_destroy(ui->indices);
        mst_buffer_destroy(ui->vertices);
        mst_pipeline_destroy(ui->blended);
        mst_pipeline_destroy(ui->opaque);
        mst_shader_destroy(ui->shader);
        mst_bytes_free(&ui->font);
        mst_array_free(&ui->pictures);
        mst_array_free(&ui->inputs.waiting);
        mst_ui_trail_free(&ui->trail);
        mst_free(ui);
    }
}

void mst_ui_attach(mst_ui *ui, mst_platform *platform) {
    ui->platform = platform;
}

const char *mst_ui_clipboard(void) {
    mst_platform *platform = mst_bridge_ui()->platform;
    return platform ? mst_platform_clipboard(platform) : "";
}

void mst_ui_set_clipboard(const char *text) {
    mst_platform *platform = mst_bridge_ui()->platform;
    if (platform) {
        mst_platform_set_clipboard(platform, text);
    }
}

void mst_ui_draw_image(mst_ui_rect rect, mst_texture *texture, bool was_drawn) {
    mst_ui *ui = mst_bridge_ui();
    if (texture) {
        mst_array_push(&ui->pictures, (mst_ui_picture){texture, was_drawn});
        mst_bridge_draw_picture(rect, ui->pictures.count - 1, was_drawn);
    }
}

void mst_ui_begin(mst_ui *ui, int width, int height, float scale, float seconds) {
    if (scale != ui->scale) {
        mst_bridge_atlas atlas = mst_bridge_set_scale(scale, ui->font.data, ui->font.size);
        mst_texture_destroy(ui->atlas);
        ui->atlas = mst_texture_create(
            ui->gfx, &(mst_texture_def){.width = atlas.width, .height = atlas.height, .pixels = atlas.pixels});
        ui->scale = scale;
    }
    ui->pictures.count = 0;
    mst_array_push(&ui->pictures, (mst_ui_picture){ui->atlas, false});
    mst_ui_feed(&ui->inputs, scale);
    ui->screen = (mst_pixel_rect){0, 0, width, height};
    mst_bridge_begin((mst_ui_point){(float)width, (float)height}, seconds);
}

static void draw_batch(void *context, const mst_bridge_batch *batch) {
    mst_ui *ui = context;
    if (batch->vertices) {
        mst_buffer_replace(ui->vertices, batch->vertices, batch->vertex_count * sizeof *batch->vertices);
        mst_buffer_replace(ui->indices, batch->indices, batch->index_count * sizeof *batch->indices);
    }
    int left = mst_max((int)batch->clip_from.x, 0);
    int top = mst_max((int)batch->clip_from.y, 0);
    int width = mst_min((int)batch->clip_to.x, ui->screen.width) - left;
    int height = mst_min((int)batch->clip_to.y, ui->screen.height) - top;
    if (width > 0 && height > 0 && batch->count > 0) {
        const mst_ui_picture *picture = &ui->pictures.items[batch->picture];
        mst_gfx_set_texture(ui->gfx, 0, picture->texture);
        mst_gfx_set_scissor(ui->gfx, (mst_pixel_rect){left, top, width, height});
        mst_gfx_draw(ui->gfx, &(mst_draw){.pipeline = picture->was_drawn ? ui->opaque : ui->blended,
                                          .buffers = {ui->vertices},
                                          .indices = ui->indices,
                                          .first = batch->first_index,
                                          .count = batch->count,
                                          .base_vertex = batch->base_vertex});
    }
}

void mst_ui_draw(mst_ui *ui, mst_target *target) {
    const float size[4] = {(float)ui->screen.width, (float)ui->screen.height};
    mst_gfx_begin_pass(ui->gfx, &(mst_pass_def){.target = target});
    mst_gfx_set_block(ui->gfx, 0, size, sizeof size);
    mst_bridge_end(draw_batch, ui);
    mst_gfx_end_pass(ui->gfx);
    mst_ui_trail_turn(&ui->trail);
    if (ui->platform && ui->cursor != mst_bridge_cursor()) {
        ui->cursor = mst_bridge_cursor();
        mst_platform_set_cursor(ui->platform, ui->cursor);
    }
}
