// All the water in view is one mesh and one draw, put together again only when its plots change. It is blended
// over the finished ground, so it needs no copy of the picture.
#include "client/render/water.h"

#include "client/model/texture.h"
#include "client/render/patterns.h"
#include "client/render/ripples.h"
#include "client/render/water_mesh.h"

enum { PICTURE_SIDE = 256, PICTURE_PIXELS = PICTURE_SIDE * PICTURE_SIDE };

// A square of the mesh shows at least this wide.
static const float least_square_pixels = 7.0f;

// How much of the light that enters deep water comes back out, as in shaders/water.glsl.
static const float body_brightness = 0.85f;

// Mirrors water_block in shaders/water.glsl.
typedef struct water_block {
    vec3s shallow_colour;
    float clarity;
    vec3s deep_colour;
    float waves;
    float ripple_span;
    float fine_distance; // nearer than this, the mesh has a vertex for each cell
    float open_offing;   // the offing of open water
    float padding;
} water_block;

struct mst_water {
    water_block block;
    mst_plots *plots;
    mst_plot_list found;
    uint64_t signature; // of what the buffers hold
    mst_buffer *vertices, *indices;
    int index_count;
    mst_texture *picture;
    mst_pipeline *calm, *rippled;
    mst_ripples *ripples;
    mst_texture *ripple_texture; // NULL while all is calm
};

static float fine_distance(const mst_render_state *state) {
    return mst_map_describe(state->map)->cell_size * state->pixels_per_metre / least_square_pixels;
}

static int choose_step(const mst_render_state *state, float distance) {
    int step = 1;
    while (step < MST_WATER_COARSEST_STEP && distance > fine_distance(state) * (float)step) {
        step *= 2;
    }
    return step;
}

static void build_plot(void *context, const mst_map *map, mst_plot *plot) {
    (void)context;
    mst_water_mesh_build(map, plot);
}

static void join_plots(mst_water *water) {
    mst_bytes vertices = {0};
    MST_ARRAY(uint32_t) indices = {0};
    for (int number = 0; number < water->found.plots.count; number++) {
        const mst_plot *plot = water->found.plots.items[number];
        uint32_t first_vertex = (uint32_t)(vertices.size / sizeof(mst_water_vertex));
        int first_index = indices.count;
        mst_write_raw(&vertices, plot->items.data, plot->items.size);
        mst_array_resize(&indices, first_index + plot->indices.count);
        for (int index = 0; index < plot->indices.count; index++) {
            indices.items[first_index + index] = first_vertex + plot->indices.items[index];
        }
    }
    mst_buffer_replace(water->vertices, vertices.data, vertices.size);
    mst_buffer_replace(water->indices, indices.items, (size_t)indices.count * sizeof *indices.items);
    water->index_count = indices.count;
    water->signature = water->found.signature;
    mst_bytes_free(&vertices);
    mst_array_free(&indices);
}

static void prepare(void *self, const mst_render_state *state) {
    mst_water *water = self;
    mst_plots_follow(water->plots, state);
    mst_plots_find(water->plots, state, &state->camera.frustum, (mst_sphere){state->focus, INFINITY}, &water->found);
    if (water->found.signature != water->signature) {
        join_plots(water);
    }
    water->ripple_texture = mst_ripples_advance(water->ripples, state);
}

static void draw(void *self, const mst_render_state *state, const mst_render_view *view) {
    mst_water *water = self;
    if (view->pass != MST_PASS_WATER || water->index_count == 0) {
        return;
    }
    water->block.fine_distance = fine_distance(state);
    water->block.open_offing = (MST_WATER_HALO - 1) * mst_map_describe(state->map)->cell_size;
    mst_gfx_set_block(state->gfx, 0, &water->block, sizeof water->block);
    mst_gfx_set_texture(state->gfx, 0, water->picture);
    if (water->ripple_texture) {
        mst_gfx_set_texture(state->gfx, 1, water->ripple_texture);
    }
    mst_gfx_draw(state->gfx, &(mst_draw){.pipeline = water->ripple_texture ? water->rippled : water->calm,
                                         .buffers = {water->vertices},
                                         .indices = water->indices,
                                         .count = water->index_count});
}

static void destroy(void *self) {
    mst_water *water = self;
    mst_ripples_destroy(water->ripples);
    mst_plots_destroy(water->plots);
    mst_array_free(&water->found.plots);
    mst_buffer_destroy(water->vertices);
    mst_buffer_destroy(water->indices);
    mst_texture_destroy(water->picture);
    mst_pipeline_destroy(water->calm);
    mst_pipeline_destroy(water->rippled);
    mst_free(water);
}

// Red and green are the slopes of wavelets, blue is the net of light on the bed, and alpha is where foam holds.
static mst_image paint_picture(void) {
    mst_image picture = mst_image_create(PICTURE_SIDE, PICTURE_SIDE, 4, 8);
    float *heights = MST_NEW_ARRAY(float, PICTURE_PIXELS);
    uint8_t *pixels = picture.pixels;
    for (int y = 0; y < PICTURE_SIDE; y++) {
        for (int x = 0; x < PICTURE_SIDE; x++) {
            float u = (float)x / PICTURE_SIDE;
            float v = (float)y / PICTURE_SIDE;
            float swirl = mst_pattern_clouds(u, v, 7, 2, 1);
            float drift = mst_pattern_clouds(u, v, 9, 2, 2);
            float net = mst_pattern_cells(u + 0.07f * swirl, v + 0.07f * drift, 9, 9, 3).border;
            heights[y * PICTURE_SIDE + x] = swirl + 0.22f * sinf(2.0f * MST_PI * (4.0f * u + 7.0f * v + 2.2f * drift));
            pixels[4 * (y * PICTURE_SIDE + x) + 2] = (uint8_t)(UINT8_MAX * expf(-9.0f * mst_maxf(net, 0.0f)));
            pixels[4 * (y * PICTURE_SIDE + x) + 3] = (uint8_t)(UINT8_MAX * mst_pattern_clouds(u, v, 10, 3, 4));
        }
    }
    for (int index = 0; index < PICTURE_PIXELS; index++) {
        const int next[2] = {index - index % PICTURE_SIDE + (index + 1) % PICTURE_SIDE,
                             (index + PICTURE_SIDE) % PICTURE_PIXELS};
        for (int axis = 0; axis < 2; axis++) {
            float slope = heights[next[axis]] - heights[index];
            pixels[4 * index + axis] = (uint8_t)mst_clampf(128.0f + 1300.0f * slope, 0.0f, UINT8_MAX);
        }
    }
    mst_free(heights);
    return picture;
}

static mst_texture *make_texture(const mst_render_state *state, const mst_image *own) {
    mst_image painted = own->pixels ? (mst_image){0} : paint_picture();
    const mst_image *picture = own->pixels ? own : &painted;
    mst_texture *texture = mst_texture_create(
        state->gfx, &(mst_texture_def){picture->width, picture->height, .wrap = MST_WRAP_REPEAT,
                                       .pixels = picture->pixels, .filter = mst_quality_filter(state->quality)});
    mst_image_free(&painted);
    return texture;
}

static mst_pipeline *make_pipeline(mst_gfx *gfx, mst_shader *shader) {
    return mst_pipeline_create(
        gfx, &(mst_pipeline_def){
                 .shader = shader,
                 .attributes = {{MST_ATTRIBUTE_FLOAT3, .offset = offsetof(mst_water_vertex, position)},
                                {MST_ATTRIBUTE_FLOAT2, .offset = offsetof(mst_water_vertex, depth)}},
                 .buffers = {{.stride = sizeof(mst_water_vertex)}},
                 .depth = MST_DEPTH_TEST,
                 .blend = MST_BLEND_PREMULTIPLIED,
             });
}

mst_water *mst_water_create(mst_renderer *renderer, const mst_water_style *style, mst_error *error) {
    mst_shader_file file = {"water.glsl", .blocks = {"water_block"}, .textures = {"picture", "ripples"}};
    mst_shader *calm = mst_renderer_shader(renderer, &file, error);
    file.defines[0] = "RIPPLES";
    mst_shader *rippled = calm ? mst_renderer_shader(renderer, &file, error) : NULL;
    if (!rippled) {
        return NULL;
    }
    const mst_render_state *state = mst_renderer_state(renderer);
    mst_water *water = MST_NEW(mst_water);
    *water = (mst_water){
        .block = {style->shallow_colour, style->clarity, style->deep_colour, style->waves,
                  .ripple_span = MST_RIPPLE_SIDE * MST_RIPPLE_SPACING},
        .plots =
            mst_plots_create(&(mst_plots_def){MST_WATER_PLOT_SIDE, MST_LAYERS_WATER, .halo = MST_WATER_HALO + 1,
                                              .in_margin = true, .build = build_plot, .choose_detail = choose_step}),
        .vertices = mst_buffer_create(state->gfx, &(mst_buffer_def){.kind = MST_BUFFER_VERTICES}),
        .indices = mst_buffer_create(state->gfx, &(mst_buffer_def){.kind = MST_BUFFER_INDICES_32}),
        .picture = make_texture(state, &style->picture),
        .calm = make_pipeline(state->gfx, calm),
        .rippled = make_pipeline(state->gfx, rippled),
        .ripples = mst_ripples_create(state->gfx),
    };
    vec3s deep = style->deep_colour;
    for (int channel = 0; channel < 3; channel++) {
        deep.raw[channel] = body_brightness * mst_srgb_to_linear(deep.raw[channel]);
    }
    mst_renderer_set_sea_colour(renderer, deep);
    mst_renderer_add_layer(renderer, &(mst_render_layer){water, prepare, draw, destroy});
    return water;
}

void mst_water_splash(mst_water *water, mst_splash splash) {
    const mst_map *map = mst_plots_map(water->plots);
    mst_vec2 extent = map ? mst_map_extent(map) : (mst_vec2){0};
    bool on_map =
        splash.place.x > 0.0f && splash.place.z > 0.0f && splash.place.x < extent.x && splash.place.z < extent.z;
    if (on_map && splash.depth > 0.0f && mst_map_water_depth_at(map, splash.place) > 0.0f) {
        mst_ripples_splash(water->ripples, splash);
    }
}

void mst_water_wait(mst_water *water) {
    mst_ripples_wait(water->ripples);
}
