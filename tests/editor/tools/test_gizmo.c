#include "support/test.h"

#include "core/base/random.h"
#include "editor/tools/flight.h"
#include "editor/tools/gizmo.h"
#include "editor/tools/markers.h"

typedef struct sight {
    mst_camera camera;
    mst_sketch view;
} sight;

static vec3s random_vector(mst_random *random, float limit) {
    vec3s vector;
    for (int i = 0; i < 3; i++) {
        vector.raw[i] = mst_random_between(random, -limit, limit);
    }
    return vector;
}

static void look(sight *self, vec3s from, vec3s at) {
    self->camera = mst_camera_make((mst_viewport){.width = 1200, .height = 800});
    mst_camera_look_at(&self->camera, from, at);
    self->view = (mst_sketch){.camera = &self->camera, .scale = 1.0f};
}

static mst_tool_pointer pointing_at(const sight *self, vec3s point) {
    mst_tool_pointer pointer = {0};
    assert_true(mst_camera_to_screen(&self->camera, point, &pointer.screen));
    pointer.ray = mst_camera_ray(&self->camera, pointer.screen);
    return pointer;
}

// Takes a handle by its grip, and pulls that to `goal`.
static mst_change pull(const sight *self, const mst_gizmo *gizmo, mst_handle handle, vec3s goal, mst_snap snap) {
    mst_tool_pointer start = pointing_at(self, mst_gizmo_grip(gizmo, &self->camera, handle));
    mst_gizmo_drag drag = mst_gizmo_grab(gizmo, handle, &start);
    mst_tool_pointer end = pointing_at(self, goal);
    mst_gizmo_pull(&drag, &self->view, &end, snap);
    return drag.change;
}

static mst_gizmo random_gizmo(mst_random *random, sight *self, mst_gizmo_mode mode) {
    vec3s origin = random_vector(random, 50.0f);
    mst_vec3 rotation = mst_from_glm(random_vector(random, 180.0f));
    look(self, mst_along(origin, glms_vec3_normalize(random_vector(random, 1.0f)), 30.0f), origin);
    return mst_gizmo_make(mode, origin, &rotation, &self->view);
}

static float facing(const sight *self, vec3s axis) {
    return fabsf(glms_vec3_dot(self->camera.forward, axis));
}

static void what_is_held_stays_under_the_pointer(void **state) {
    (void)state;
    mst_random random = mst_random_seeded(1);
    int tried = 0;
    for (int round = 0; round < 600; round++) {
        sight self;
        mst_gizmo gizmo = random_gizmo(&random, &self, MST_GIZMO_MOVE);
        mst_handle handle = (mst_handle)(round % MST_HANDLE_CENTRE);
        vec3s axis = gizmo.axes[handle % 3];
        vec3s shift = random_vector(&random, 3.0f);
        vec3s along = glms_vec3_scale(axis, glms_vec3_dot(shift, axis));
        shift = handle <= MST_HANDLE_Z ? along : glms_vec3_sub(shift, along);
        if (handle <= MST_HANDLE_Z ? facing(&self, axis) < 0.9f : facing(&self, axis) > 0.3f) {
            vec3s goal = glms_vec3_add(mst_gizmo_grip(&gizmo, &self.camera, handle), shift);
            assert_near(glms_vec3_distance(pull(&self, &gizmo, handle, goal, (mst_snap){0}).shift, shift), 0.0, 0.01);
            tried++;
        }
    }
    assert_true(tried > 400);
}

static void rings_turn_by_the_angle_swept_and_arms_stretch_in_proportion(void **state) {
    (void)state;
    mst_random random = mst_random_seeded(2);
    for (int round = 0; round < 300; round++) {
        sight self;
        mst_gizmo gizmo = random_gizmo(&random, &self, MST_GIZMO_ROTATE);
        mst_handle handle = (mst_handle)(round % 3);
        float degrees = mst_random_between(&random, -170.0f, 170.0f);
        vec3s arm = glms_vec3_sub(mst_gizmo_grip(&gizmo, &self.camera, handle), gizmo.origin);
        float angle = degrees * MST_RADIANS_PER_DEGREE;
        vec3s goal =
            mst_along(mst_along(gizmo.origin, arm, cosf(angle)), glms_vec3_cross(gizmo.axes[handle], arm), sinf(angle));
        if (facing(&self, gizmo.axes[handle]) > 0.35f) {
            mst_change change = pull(&self, &gizmo, handle, goal, (mst_snap){0});
            assert_near(change.degrees, degrees, 0.2);
            assert_near(glms_vec3_distance(mst_change_point(&change, glms_vec3_add(gizmo.origin, arm)), goal), 0.0,
                        0.02);
            assert_near(remainderf(pull(&self, &gizmo, handle, goal, (mst_snap){.degrees = 15.0f}).degrees, 15.0f), 0.0,
                        1e-4);
        }
        gizmo.mode = MST_GIZMO_SCALE;
        float factor = mst_random_between(&random, 0.2f, 2.5f);
        goal = glms_vec3_lerp(gizmo.origin, mst_gizmo_grip(&gizmo, &self.camera, handle), factor);
        if (facing(&self, gizmo.axes[handle]) < 0.85f) {
            vec3s factors = pull(&self, &gizmo, handle, goal, (mst_snap){0}).factors;
            assert_near(factors.raw[handle], factor, 0.01);
            assert_near(factors.x * factors.y * factors.z, factor, 0.01);
        }
    }
}

static void snapping_lands_on_the_worlds_grid_and_each_grip_picks_its_own_handle(void **state) {
    (void)state;
    sight self;
    look(&self, mst_xyz(24, 22, 31), mst_xyz(10, 0, 10));
    mst_gizmo gizmo = mst_gizmo_make(MST_GIZMO_MOVE, mst_xyz(10.3f, 0.2f, 9.9f), NULL, &self.view);
    vec3s goal = glms_vec3_add(mst_gizmo_grip(&gizmo, &self.camera, MST_HANDLE_XZ), mst_xyz(3.4f, 0, -1.2f));
    mst_change change = pull(&self, &gizmo, MST_HANDLE_XZ, goal, (mst_snap){.metres = 2.0f});
    assert_near(glms_vec3_distance(mst_change_point(&change, gizmo.origin), mst_xyz(14, 0.2f, 8)), 0.0, 1e-4);

    for (gizmo.mode = MST_GIZMO_MOVE; gizmo.mode <= MST_GIZMO_SCALE; gizmo.mode++) {
        for (mst_handle handle = 0; handle < (gizmo.mode == MST_GIZMO_MOVE ? MST_HANDLE_NONE : MST_HANDLE_YZ);
             handle++) {
            vec2s grip = pointing_at(&self, mst_gizmo_grip(&gizmo, &self.camera, handle)).screen;
            assert_int_equal(mst_gizmo_hit(&gizmo, &self.view, grip), handle);
        }
        assert_int_equal(mst_gizmo_hit(&gizmo, &self.view, (vec2s){{20, 20}}), MST_HANDLE_NONE);
    }
}

static mst_transform random_transform(mst_random *random) {
    vec3s position = random_vector(random, 30.0f);
    vec3s rotation = random_vector(random, 180.0f);
    vec3s scale = glms_vec3_adds(random_vector(random, 0.5f), 1.0f);
    return (mst_transform){mst_from_glm(position), mst_from_glm(rotation), mst_from_glm(scale)};
}

static void a_turned_transform_takes_every_point_where_the_turn_does(void **state) {
    (void)state;
    mst_random random = mst_random_seeded(3);
    for (int round = 0; round < 300; round++) {
        mst_transform before = random_transform(&random);
        mst_change change = {.factors = glms_vec3_one(), .axes = {{{1, 0, 0}}, {{0, 1, 0}}, {{0, 0, 1}}}};
        change.pivot = random_vector(&random, 20.0f);
        change.axis = round % 3 ? glms_vec3_normalize(random_vector(&random, 1.0f)) : mst_xyz(0, round % 2 ? 1 : -1, 0);
        change.degrees = mst_random_between(&random, -400.0f, 400.0f);
        mst_transform after = mst_change_transform(&change, &before);
        vec3s point = random_vector(&random, 2.0f);
        mat4s matrix = mst_transform_matrix(&before);
        vec3s offset = glms_vec3_sub(mst_transform_point(&matrix, point), change.pivot);
        vec3s expected =
            glms_vec3_add(change.pivot, glms_vec3_rotate(offset, change.degrees * MST_RADIANS_PER_DEGREE, change.axis));
        assert_near(mst_vec3_distance(mst_transform_apply(&after, mst_from_glm(point)), mst_from_glm(expected)), 0.0,
                    2e-3);

        mst_transform parent = random_transform(&random);
        mst_transform local = mst_transform_relative(&parent, &before);
        mst_transform again = mst_transform_combine(&parent, &local);
        assert_near(mst_vec3_distance(mst_transform_apply(&again, mst_from_glm(point)),
                                      mst_transform_apply(&before, mst_from_glm(point))),
                    0.0, 2e-3);
    }
}

static void orbiting_zooming_and_framing_keep_their_points_in_place(void **state) {
    (void)state;
    mst_flight flight = mst_flight_make(NULL);
    mst_camera camera = mst_camera_make((mst_viewport){.width = 1200, .height = 800});
    mst_flight_orbit(&flight, (vec2s){{170, -60}});
    assert_near(glms_vec3_norm(mst_flight_pivot(&flight)), 0.0, 1e-4);

    vec3s spot = mst_xyz(4, 0, -3);
    vec2s before;
    vec2s after;
    mst_flight_update(&flight, NULL, 0.0f, &camera);
    assert_true(mst_camera_to_screen(&camera, spot, &before));
    mst_flight_zoom(&flight, spot, 3.0f);
    mst_flight_update(&flight, NULL, 0.0f, &camera);
    assert_true(mst_camera_to_screen(&camera, spot, &after));
    assert_near(glms_vec2_distance(before, after), 0.0, 0.05);

    mst_box box = {mst_xyz(400, 0, 900), mst_xyz(460, 30, 920)};
    mst_flight_frame(&flight, box);
    for (int frame = 0; frame < 60; frame++) {
        mst_flight_update(&flight, NULL, 1.0f / 30.0f, &camera);
    }
    assert_false(flight.is_gliding);
    assert_true(mst_frustum_contains_box(&camera.frustum, box));
}

TEST_SUITE(gizmo, TEST(what_is_held_stays_under_the_pointer),
           TEST(rings_turn_by_the_angle_swept_and_arms_stretch_in_proportion),
           TEST(snapping_lands_on_the_worlds_grid_and_each_grip_picks_its_own_handle),
           TEST(a_turned_transform_takes_every_point_where_the_turn_does),
           TEST(orbiting_zooming_and_framing_keep_their_points_in_place))
