#include "studio.h"

#include "client/model/edit.h"
#include "client/model/load.h"
#include "client/render/models.h"

#include <cglm/struct/affine.h>
#include <stdlib.h>

static const mst_colour red = {230, 20, 20, 255};
static const mst_colour blue = {20, 20, 230, 255};

// Models against the sky, seen from +Z.
typedef struct showroom {
    studio *set;
    mst_model_layer *layer;
    picture empty;
    MST_ARRAY(mst_model *) models;
    MST_ARRAY(mst_gpu_model *) uploads;
} showroom;

static showroom open_showroom(mst_quality quality) {
    mst_error error;
    showroom room = {.set = studio_open(quality, NULL)};
    room.layer = mst_model_layer_create(room.set->renderer, &error);
    assert_succeeds(room.layer, error);
    studio_aim(room.set, mst_xyz(0.0f, 1.5f, 4.0f), mst_xyz(0.0f, 0.8f, 0.0f));
    room.empty = picture_of(mst_renderer_draw(room.set->renderer, &room.set->frame));
    return room;
}

static void close_showroom(showroom *room) {
    assert_string_equal(room->set->log.text, "");
    for (int i = 0; i < room->models.count; i++) {
        mst_model_layer_remove(room->layer, room->uploads.items[i]);
        mst_model_destroy(room->models.items[i]);
    }
    mst_array_free(&room->models);
    mst_array_free(&room->uploads);
    mst_free(room->empty.pixels);
    studio_close(room->set);
}

// Takes over the model.
static mst_model_instance instance_of(showroom *room, mst_model *model) {
    mst_model_measure(model);
    mst_gpu_model *uploaded = mst_model_layer_upload(room->layer, model);
    mst_array_push(&room->models, model);
    mst_array_push(&room->uploads, uploaded);
    return (mst_model_instance){glms_mat4_identity(), uploaded, .id = 7, .team = red, .tint = MST_NO_TINT};
}

static void shoot(showroom *room, const mst_model_instance *instances, int count) {
    mst_model_layer_add(room->layer, instances, count);
    studio_shoot(room->set);
}

static bool differs(pixel a, pixel b) {
    return abs(a.red - b.red) + abs(a.green - b.green) + abs(a.blue - b.blue) > 30;
}

static int count_differences(const picture *a, const picture *b) {
    int count = 0;
    for (int i = 0; i < a->width * a->height; i++) {
        count += differs(a->pixels[i], b->pixels[i]);
    }
    return count;
}

static bool is_covered(const showroom *room, vec3s point) {
    mst_pixel_rect place = studio_locate(room->set, point);
    return differs(studio_pixel(room->set, point), picture_at(&room->empty, place.x, place.y));
}

// With each vertex shared between its own joint and three others.
static mst_model *load_supple_soldier(void) {
    mst_error error;
    mst_model *model = mst_model_load(
        &(mst_model_load_def){.path = mst_path_of_data("games/sandbox/models/soldier.glb").text}, &error);
    assert_succeeds(model, error);
    for (int i = 0; i < model->vertices.count; i++) {
        mst_model_vertex *vertex = &model->vertices.items[i];
        for (int k = 0; k < MST_MODEL_INFLUENCES; k++) {
            vertex->joints[k] = (uint16_t)((vertex->joints[0] + 2 * k) % model->joints.count);
            vertex->weights[k] = 0.4f - 0.1f * k;
        }
    }
    return model;
}

static mst_model *freeze(mst_model *model, const mst_pose *pose) {
    mst_poser poser = {0};
    mst_poser_pose(&poser, model, pose);
    for (int i = 0; i < model->vertices.count; i++) {
        mst_model_vertex *vertex = &model->vertices.items[i];
        mst_model_vertex tip = *vertex;
        tip.position = glms_vec3_add(vertex->position, vertex->normal);
        *vertex = (mst_model_vertex){mst_poser_skin(&poser, vertex),
                                     .colour = {tip.colour[0], tip.colour[1], tip.colour[2]}, .weights = {1.0f}};
        vertex->normal = glms_vec3_normalize(glms_vec3_sub(mst_poser_skin(&poser, &tip), vertex->position));
    }
    mst_poser_free(&poser);
    model->clips.count = 0;
    model->skinned_part_count = 0;
    return model;
}

static void instances_skinned_on_the_gpu_look_like_ones_posed_on_the_cpu(void **state) {
    (void)state;
    const mst_pose poses[] = {mst_pose_at(1, 0.2f), {{3, 0.5f}, {1, 0.55f}, .previous_weight = 0.25f}};
    showroom room = open_showroom(MST_QUALITY_LOW);
    mst_model_instance skinned[2] = {instance_of(&room, load_supple_soldier())};
    mst_model_instance frozen[2];
    for (int i = 0; i < 2; i++) {
        skinned[i] = skinned[0];
        skinned[i].pose = poses[i];
        frozen[i] = instance_of(&room, freeze(load_supple_soldier(), &poses[i]));
        skinned[i].transform = frozen[i].transform =
            glms_rotate_y(glms_translate_make(mst_xyz(2.0f * i - 1, 0, 0)), 1.2f);
    }
    shoot(&room, frozen, 2);
    picture expected = room.set->shot;
    room.set->shot.pixels = NULL;
    shoot(&room, skinned, 2);
    assert_in_range(count_differences(&expected, &room.set->shot), 0, 60);
    skinned[1].pose = poses[0];
    shoot(&room, skinned, 2);
    assert_true(count_differences(&expected, &room.set->shot) > 500);
    mst_free(expected.pixels);
    close_showroom(&room);
}

// Four green quarters. The left half is the team's by a rectangle, or the top half by a mask.
static mst_model *make_banner(bool masked) {
    const mst_model_pixel green = {0, 90, 0, 255};
    const mst_model_pixel white = {255, 255, 255, 255};
    const mst_model_pixel clear = {0};
    mst_model *model = mst_model_from_shape(MST_SHAPE_BILLBOARD);
    mst_model_material *material = model->materials.items;
    material->flags |= MST_MATERIAL_SHARP;
    material->alpha = MST_ALPHA_MASK;
    material->textures[MST_MAP_COLOUR] =
        mst_model_add_texture(model, 2, 2, (mst_model_pixel[]){green, green, green, clear});
    if (masked) {
        model->team_mask = mst_model_add_texture(model, 2, 2, (mst_model_pixel[]){white, white, clear, clear});
    } else {
        model->team_rect = (vec4s){{0.0f, 0.0f, 0.5f, 1.0f}};
    }
    mst_model_mark_team(model, 0);
    return model;
}

static char hue_at(const showroom *room, float x, float y) {
    pixel colour = studio_pixel(room->set, mst_xyz(x, y, 0.0f));
    if (!is_covered(room, mst_xyz(x, y, 0.0f))) {
        return '-';
    }
    return colour.red > colour.green && colour.red > colour.blue ? 'r' : colour.green > colour.blue ? 'g' : 'b';
}

static void team_colour_keeps_to_its_rectangle_or_mask_on_a_turned_billboard(void **state) {
    (void)state;
    for (mst_quality quality = MST_QUALITY_LOW; quality <= MST_QUALITY_MEDIUM; quality++) {
        showroom room = open_showroom(quality);
        mst_model_instance banners[] = {instance_of(&room, make_banner(false)), instance_of(&room, make_banner(true))};
        banners[0].transform = glms_rotate_y(glms_translate_make(mst_xyz(-1.0f, 0.0f, 0.0f)), MST_PI / 2);
        banners[1].team = blue;
        shoot(&room, banners, 2);
        char hues[9] = {0};
        for (int i = 0; i < 8; i++) {
            hues[i] = hue_at(&room, -1.25f + 0.5f * (i % 4), i < 4 ? 0.75f : 0.25f);
        }
        assert_string_equal(hues, "rgbbr-g-");
        close_showroom(&room);
    }
}

static pixel middle_of(showroom *room, mst_model *model) {
    mst_model_instance instance = instance_of(room, model);
    instance.team = (mst_colour){150, 150, 150, 255};
    shoot(room, &instance, 1);
    return studio_pixel(room->set, mst_xyz(0.0f, 0.5f, 0.0f));
}

static mst_model *make_wall(mst_model_map map, mst_model_pixel colour, vec3s normal) {
    mst_model *model = mst_model_from_shape(MST_SHAPE_BILLBOARD);
    model->billboard = false;
    model->materials.items->textures[map] = mst_model_add_texture(model, 1, 1, &colour);
    for (int i = 0; i < model->vertices.count; i++) {
        model->vertices.items[i].normal = normal;
    }
    return model;
}

static void a_normal_map_lights_a_wall_as_bent_normals_do_and_an_emissive_map_glows(void **state) {
    (void)state;
    const vec3s ahead = mst_xyz(0.0f, 0.0f, 1.0f);
    const vec3s bends[] = {mst_xyz(-0.8f, 0.0f, 0.6f), mst_xyz(0.0f, -0.8f, 0.6f), mst_xyz(0.48f, 0.64f, 0.6f)};
    showroom room = open_showroom(MST_QUALITY_MEDIUM);
    for (int i = 0; i < MST_COUNT_OF(bends); i++) {
        vec3s code = glms_vec3_adds(glms_vec3_scale(bends[i], 127.0f), 128.0f);
        pixel mapped =
            middle_of(&room, make_wall(MST_MAP_NORMAL, (mst_model_pixel){code.x, code.y, code.z, 255}, ahead));
        pixel bent = middle_of(&room, make_wall(MST_MAP_NORMAL, (mst_model_pixel){128, 128, 255, 255}, bends[i]));
        assert_near(pixel_brightness(mapped), pixel_brightness(bent), 3);
    }
    mst_model *lamp = make_wall(MST_MAP_EMISSIVE, (mst_model_pixel){0, 255, 0, 255}, ahead);
    lamp->materials.items->emissive = glms_vec3_one();
    pixel glow = middle_of(&room, lamp);
    assert_true(glow.green > glow.red + 60);
    close_showroom(&room);
}

static bool can_pick(const showroom *room, vec3s point) {
    mst_id_array ids = {0};
    mst_renderer_pick(room->set->renderer, studio_locate(room->set, point), &ids);
    bool found = ids.count == 1 && ids.items[0] == 7;
    mst_array_free(&ids);
    return found;
}

static void what_is_not_built_is_neither_drawn_nor_picked_and_attachments_are_both(void **state) {
    (void)state;
    showroom room = open_showroom(MST_QUALITY_LOW);
    mst_model *cube = mst_model_from_shape(MST_SHAPE_CUBE);
    mat4s offset = glms_translate_make(mst_xyz(1.5f, 0.0f, 0.0f));
    mst_model_attachment ball = {instance_of(&room, mst_model_from_shape(MST_SHAPE_SPHERE)).model,
                                 mst_model_add_socket(cube, 0, &offset), false};
    mst_model_instance instance = instance_of(&room, cube);
    instance.attachments = &ball;
    const vec3s low = mst_xyz(0.0f, 0.2f, 0.5f);
    const vec3s high = mst_xyz(0.0f, 0.9f, 0.5f);
    const vec3s beside = mst_xyz(1.5f, 0.5f, 0.0f);
    for (int whole = 0; whole <= 1; whole++) {
        instance.unbuilt = whole ? 0.0f : 0.6f;
        instance.shown_attachments = (uint32_t)whole;
        shoot(&room, &instance, 1);
        assert_true(is_covered(&room, low) && can_pick(&room, low));
        assert_true(is_covered(&room, high) == whole && can_pick(&room, high) == whole);
        assert_true(is_covered(&room, beside) == whole && can_pick(&room, beside) == whole);
    }
    close_showroom(&room);
}

static void mirrored_instances_look_the_same_and_faint_ones_show_what_is_behind(void **state) {
    (void)state;
    showroom room = open_showroom(MST_QUALITY_LOW);
    mst_model_instance cube = instance_of(&room, mst_model_from_shape(MST_SHAPE_CUBE));
    const vec3s face = mst_xyz(0.0f, 0.5f, 0.5f);
    shoot(&room, &cube, 1);
    pixel solid = studio_pixel(room.set, face);
    cube.transform = glms_scale_make(mst_xyz(-1.0f, 1.0f, 1.0f));
    shoot(&room, &cube, 1);
    assert_memory_equal(&solid, (pixel[]){studio_pixel(room.set, face)}, sizeof solid);
    cube.tint.alpha = 128;
    shoot(&room, &cube, 1);
    mst_pixel_rect place = studio_locate(room.set, face);
    assert_near(studio_pixel(room.set, face).blue, (solid.blue + picture_at(&room.empty, place.x, place.y).blue) / 2.0,
                4);
    close_showroom(&room);
}

static mst_gfx_counts cost_of(showroom *room, mst_model_instance instance, vec3s place, int count) {
    mst_model_instance *copies = MST_NEW_ARRAY(mst_model_instance, count);
    for (int i = 0; i < count; i++) {
        copies[i] = instance;
        copies[i].transform = glms_translate_make(place);
    }
    mst_gfx_counts before = mst_gfx_get_counts(offscreen_gfx());
    shoot(room, copies, count);
    mst_free(copies);
    mst_gfx_counts after = mst_gfx_get_counts(offscreen_gfx());
    return (mst_gfx_counts){.draw_calls = after.draw_calls - before.draw_calls,
                            .triangles = after.triangles - before.triangles};
}

static void a_crowd_is_one_draw_call_coarser_far_off_and_nothing_out_of_view(void **state) {
    (void)state;
    showroom room = open_showroom(MST_QUALITY_LOW);
    mst_model *model = mst_model_from_shape(MST_SHAPE_SPHERE);
    mst_model_instance ball = instance_of(&room, model);
    mst_gfx_counts sky = cost_of(&room, ball, glms_vec3_zero(), 0);
    mst_gfx_counts far = cost_of(&room, ball, mst_xyz(0.0f, 0.0f, -90.0f), 100);
    assert_int_equal(far.draw_calls - sky.draw_calls, 1);
    assert_int_equal(far.triangles - sky.triangles, 100 * mst_model_triangle_count(model, MST_MODEL_LEVELS - 1));
    assert_int_equal(cost_of(&room, ball, mst_xyz(0.0f, 1.0f, 3.3f), 1).triangles - sky.triangles,
                     mst_model_triangle_count(model, 0));
    assert_int_equal(cost_of(&room, ball, mst_xyz(0.0f, 0.0f, 90.0f), 100).draw_calls, sky.draw_calls);
    close_showroom(&room);
}

static void a_model_out_of_view_still_casts_its_shadow(void **state) {
    (void)state;
    showroom room = open_showroom(MST_QUALITY_MEDIUM);
    mst_model_instance both[] = {instance_of(&room, mst_model_from_shape(MST_SHAPE_PLANE)),
                                 instance_of(&room, mst_model_from_shape(MST_SHAPE_CUBE))};
    vec3s towards_light = mst_renderer_state(room.set->renderer)->daylight.light_direction;
    both[1].transform = glms_translate_make(mst_along(mst_xyz(0.0f, -0.5f, 0.0f), towards_light, 10.0f));
    shoot(&room, both, 1);
    float lit = pixel_brightness(studio_pixel(room.set, glms_vec3_zero()));
    shoot(&room, both, 2);
    assert_true(pixel_brightness(studio_pixel(room.set, glms_vec3_zero())) < 0.8f * lit);
    close_showroom(&room);
}

TEST_SUITE(models, TEST(instances_skinned_on_the_gpu_look_like_ones_posed_on_the_cpu),
           TEST(team_colour_keeps_to_its_rectangle_or_mask_on_a_turned_billboard),
           TEST(a_normal_map_lights_a_wall_as_bent_normals_do_and_an_emissive_map_glows),
           TEST(what_is_not_built_is_neither_drawn_nor_picked_and_attachments_are_both),
           TEST(mirrored_instances_look_the_same_and_faint_ones_show_what_is_behind),
           TEST(a_crowd_is_one_draw_call_coarser_far_off_and_nothing_out_of_view),
           TEST(a_model_out_of_view_still_casts_its_shadow))
