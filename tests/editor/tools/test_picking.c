#include "easel.h"

// Möller and Trumbore's test, in doubles.
static double meet_triangle(mst_ray ray, const vec3s corners[3]) {
    double edges[2][3];
    double offset[3];
    double direction[3];
    for (int i = 0; i < 3; i++) {
        edges[0][i] = (double)corners[1].raw[i] - corners[0].raw[i];
        edges[1][i] = (double)corners[2].raw[i] - corners[0].raw[i];
        offset[i] = (double)ray.origin.raw[i] - corners[0].raw[i];
        direction[i] = ray.direction.raw[i];
    }
    double determinant = 0, first = 0, second = 0, distance = 0;
    for (int i = 0; i < 3; i++) {
        int j = (i + 1) % 3, k = (i + 2) % 3;
        double across = direction[j] * edges[1][k] - direction[k] * edges[1][j];
        double up = offset[j] * edges[0][k] - offset[k] * edges[0][j];
        determinant += edges[0][i] * across;
        first += offset[i] * across;
        second += direction[i] * up;
        distance += edges[1][i] * up;
    }
    first /= determinant;
    second /= determinant;
    distance /= determinant;
    return first >= 0 && second >= 0 && first + second <= 1 && distance > 0 ? distance : INFINITY;
}

typedef struct triangle {
    vec3s corners[3];
    mst_entity entity;
} triangle;

typedef MST_ARRAY(triangle) triangles;

static void list_triangles(const mst_cast *cast, triangles *all) {
    mst_poser poser = {0};
    for (int i = 0; i < cast->count; i++) {
        const mst_model *model = cast->figures[i]->model;
        mst_poser_pose(&poser, model, &cast->instances[i].pose);
        for (int part = 0; part < model->parts.count; part++) {
            mst_index_range range = model->parts.items[part].levels[0];
            for (int index = range.first; index < range.first + range.count; index += 3) {
                triangle one = {.entity = cast->instances[i].id};
                for (int corner = 0; corner < 3; corner++) {
                    const mst_model_vertex *vertex = &model->vertices.items[model->indices.items[index + corner]];
                    vec3s posed = mst_model_moves(model) ? mst_poser_skin(&poser, vertex) : vertex->position;
                    one.corners[corner] = mst_transform_point(&cast->instances[i].transform, posed);
                }
                mst_array_push(all, one);
            }
        }
    }
    mst_poser_free(&poser);
}

static void a_ray_hits_the_nearest_of_all_triangles_posed_ones_too(void **state) {
    static const char *const models[] = {"cone", "cube", "cylinder", "soldier.glb"};
    easel *self = easel_open(state);
    mst_error error;
    assert_succeeds(mst_file_copy(mst_path_of_data("games/sandbox/models/soldier.glb").text,
                                  scratch_path(state, "game/soldier.glb"), &error),
                    error);
    mst_random random = mst_random_seeded(4);
    for (int i = 0; i < 16; i++) {
        double numbers[6];
        for (int n = 0; n < MST_COUNT_OF(numbers); n++) {
            numbers[n] = mst_random_fraction(&random);
        }
        mst_document_add_entity(
            self->document, json_pack("{sss{s[fff]s[fff]s[fff]}}", "model", models[i % 4], "transform", "position",
                                      58 + 12 * numbers[0], 90.0, 58 + 12 * numbers[1], "rotation", 90 * numbers[2],
                                      360 * numbers[3], 0.0, "scale", 1 + 3 * numbers[4], 3.0, -1 - 3 * numbers[5]));
    }
    mst_workspace_update(self->workspace);
    mst_scene_picture *picture = self->workspace->picture;
    triangles all = {0};
    for (int i = 0; i < MST_TILES; i++) {
        list_triangles(&picture->tiles[i].cast, &all);
    }
    mst_camera camera = mst_camera_make((mst_viewport){.width = 100, .height = 100});
    mst_camera_look_at(&camera, mst_xyz(64, 104, 80), mst_xyz(64, 91, 64));
    int hits = 0, posed_hits = 0, box_only_hits = 0;
    for (int i = 0; i < 400; i++) {
        mst_ray ray =
            mst_camera_ray(&camera, (vec2s){{(float)(i % 20) * 5.0f + 1.3f, floorf((float)i / 20) * 5.0f + 2.1f}});
        double nearest = INFINITY;
        mst_entity expected = 0;
        for (int t = 0; t < all.count; t++) {
            double distance = meet_triangle(ray, all.items[t].corners);
            expected = distance < nearest ? all.items[t].entity : expected;
            nearest = fmin(nearest, distance);
        }
        mst_cast_report report = mst_scene_picture_cast(picture, &camera, ray, MST_RAY_TRIANGLES);
        assert_int_equal(report.entity, expected);
        assert_true(!expected || fabs(report.distance - nearest) < 1e-3);
        hits += expected != 0;
        posed_hits += expected != 0 && expected % 4 == 0;
        box_only_hits += !expected && mst_scene_picture_cast(picture, &camera, ray, MST_RAY_BOXES).entity;
    }
    assert_that(hits > 50 && posed_hits > 5 && box_only_hits > 10, "%d, %d, %d", hits, posed_hits, box_only_hits);
    mst_array_free(&all);
    easel_close(self);
}

static void the_ground_hides_what_is_under_it_and_the_catalog_applies_at_once(void **state) {
    easel *self = easel_open(state);
    mst_scene_picture *picture = self->workspace->picture;
    const mst_camera *camera = &self->workspace->camera;
    mst_ray down = {mst_xyz(80, 500, 80), mst_xyz(0, -1, 0)};
    mst_entity buried = easel_add(self, "{'model': 'menhir', 'transform': {'position': [80, -5, 80]}}");
    assert_int_equal(mst_scene_picture_cast(picture, camera, down, MST_RAY_TRIANGLES).entity, 0);

    mst_document_set(self->document, MST_DOCUMENT_CATALOG, MST_KEYS("models", "menhir"),
                     easel_json("{'shape': 'cube', 'height': 105}"));
    mst_workspace_update(self->workspace);
    mst_cast_report report = mst_scene_picture_cast(picture, camera, down, MST_RAY_TRIANGLES);
    assert_int_equal(report.entity, buried);
    assert_near(report.distance, 400.0, 0.01);

    easel_select(self, buried);
    mst_edit_fit_occluders(self->workspace);
    easel_expect(self, buried,
                 "{'model': 'menhir', 'transform': {'position': [80, -5, 80]}, 'occluder': {'size': [105, 105, 105], "
                 "'centre': [0, 52.5, 0]}}");
    easel_close(self);
}

TEST_SUITE(picking, TEST(a_ray_hits_the_nearest_of_all_triangles_posed_ones_too),
           TEST(the_ground_hides_what_is_under_it_and_the_catalog_applies_at_once))
