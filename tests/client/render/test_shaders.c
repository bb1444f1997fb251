#include "support/offscreen.h"

#include "client/render/framebuffer.h"
#include "client/render/shaders.h"

static const char *const main_file =
    "#ifdef VERTEX\n#include \"parts/colour.glsl\"\n#endif\n"
    "#include \"parts/colour.glsl\"\n"
    "#ifdef VERTEX\n"
    "void main() { gl_Position = vec4(vec2(gl_VertexID & 1, gl_VertexID >> 1) * 4.0 - 1.0, 0, 1); }\n"
    "#else\n"
    "out vec4 result; void main() { result = vec4(RED, GREEN, QUALITY == HIGH, 1); }\n"
    "#endif";

static mst_shaders *open_folder(void **state, captured_log *log) {
    scratch_write(state, "shaders/main.glsl", main_file);
    mst_renderer_def def = {offscreen_gfx(), MST_QUALITY_HIGH, capture_log(log), scratch_path(state, "shaders")};
    return mst_shaders_create(&def, 0);
}

static pixel colour_after_reloading(mst_shaders *shaders, mst_shader *shader) {
    mst_gfx *gfx = offscreen_gfx();
    mst_shaders_reload_changed(shaders);
    mst_framebuffer canvas = {0};
    mst_framebuffer_fit(&canvas, gfx, 1, 1, 0);
    mst_pipeline *pipeline = mst_pipeline_create(gfx, &(mst_pipeline_def){.shader = shader});
    mst_gfx_begin_pass(gfx, &(mst_pass_def){.target = canvas.target});
    mst_gfx_draw(gfx, &(mst_draw){.pipeline = pipeline, .count = 3});
    mst_gfx_end_pass(gfx);
    pixel colour;
    mst_target_read(canvas.target, mst_target_rect(canvas.target), &colour.red);
    mst_pipeline_destroy(pipeline);
    mst_framebuffer_free(&canvas);
    return colour;
}

static void an_edit_takes_effect_and_a_mistake_keeps_the_old_shader(void **state) {
    mst_error error;
    captured_log log = {0};
    mst_shaders *shaders = open_folder(state, &log);
    scratch_write(state, "shaders/parts/colour.glsl", "\xEF\xBB\xBF// with a mark\r\nconst float RED = 1.0;\r\n");
    mst_shader *shader =
        mst_shaders_load(shaders, &(mst_shader_file){"main.glsl", .defines = {NULL, "GREEN 0.2"}}, &error);
    assert_succeeds(shader, error);
    pixel colour = colour_after_reloading(shaders, shader);
    assert_true(colour.red == 255 && colour.green == 51 && colour.blue == 255);
    assert_int_equal(log.count, 0);

    scratch_write(state, "shaders/parts/colour.glsl", "\n\nconst float RED = misspelt;\n");
    assert_int_equal(colour_after_reloading(shaders, shader).red, 255);
    assert_int_equal(colour_after_reloading(shaders, shader).red, 255);
    assert_int_equal(log.count, 1);
    assert_contains(log.text, ":3(");
    assert_contains(log.text, "1 parts/colour.glsl");

    scratch_write(state, "shaders/parts/colour.glsl", "const float RED = 0.4;");
    assert_int_equal(colour_after_reloading(shaders, shader).red, 102);
    mst_shaders_destroy(shaders);
    assert_gfx_errors(0);
}

static void a_missing_or_circular_file_is_named(void **state) {
    mst_error error;
    captured_log log = {0};
    mst_shaders *shaders = open_folder(state, &log);
    assert_null(mst_shaders_load(shaders, &(mst_shader_file){.name = "main.glsl"}, &error));
    assert_contains(error.message, "parts/colour.glsl");
    scratch_write(state, "shaders/parts/colour.glsl", "#include \"main.glsl\"");
    assert_null(mst_shaders_load(shaders, &(mst_shader_file){.name = "main.glsl"}, &error));
    assert_contains(error.message, "includes itself");
    mst_shaders_destroy(shaders);
    mst_renderer_def def = {.gfx = offscreen_gfx(), .shader_folder = scratch_path(state, "nowhere")};
    assert_null(mst_renderer_create(&def, &error));
    assert_contains(error.message, "nowhere");
    assert_gfx_errors(0);
}

TEST_SUITE(shaders, TEST(an_edit_takes_effect_and_a_mistake_keeps_the_old_shader),
           TEST(a_missing_or_circular_file_is_named))
