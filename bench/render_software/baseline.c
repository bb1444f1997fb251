#include "baseline.h"

#include "client/render/patterns.h"
#include "support/bench.h"

static const char *const vertex_source = "#version 330 core\n"
                                         "out vec2 uv;\n"
                                         "void main() {\n"
                                         "    uv = vec2(gl_VertexID & 1, gl_VertexID >> 1) * 2.0;\n"
                                         "    gl_Position = vec4(uv * 2.0 - 1.0, 0.0, 1.0);\n"
                                         "}\n";

// Each scale shrinks the texture by between one and four, so that two levels are blended.
static const char *const fragment_source =
    "#version 330 core\n"
    "uniform sampler2D image;\n"
    "in vec2 uv;\n"
    "out vec4 result;\n"
    "void main() {\n"
    "    result = 0.25 * (texture(image, uv * 4.0) + texture(image, uv * 5.0) +\n"
    "                     texture(image, uv * 7.0) + texture(image, uv * 9.0));\n"
    "}\n";

baseline baseline_make(mst_gfx *gfx, int width, int height) {
    mst_error error;
    baseline pass = {.gfx = gfx};
    mst_framebuffer_fit(&pass.canvas, gfx, width, height, 0);
    mst_image image = mst_pattern_noise_image();
    pass.texture = mst_texture_create(gfx, &(mst_texture_def){.width = image.width,
                                                              .height = image.height,
                                                              .filter = MST_FILTER_MIPMAPS,
                                                              .wrap = MST_WRAP_REPEAT,
                                                              .pixels = image.pixels});
    mst_image_free(&image);
    pass.shader = mst_shader_create(
        gfx, &(mst_shader_def){"baseline", vertex_source, fragment_source, .textures = {"image"}}, &error);
    bench_require(pass.shader, &error);
    pass.pipeline = mst_pipeline_create(gfx, &(mst_pipeline_def){.shader = pass.shader});
    return pass;
}

void baseline_draw(const baseline *pass) {
    mst_gfx_begin_pass(pass->gfx, &(mst_pass_def){.target = pass->canvas.target});
    mst_gfx_set_texture(pass->gfx, 0, pass->texture);
    mst_gfx_draw(pass->gfx, &(mst_draw){.pipeline = pass->pipeline, .count = 3});
    mst_gfx_end_pass(pass->gfx);
}

void baseline_free(baseline *pass) {
    mst_pipeline_destroy(pass->pipeline);
    mst_shader_destroy(pass->shader);
    mst_texture_destroy(pass->texture);
    mst_framebuffer_free(&pass->canvas);
}
