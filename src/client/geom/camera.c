#include "client/geom/camera.h"

#include <cglm/struct/cam.h>

static const mst_lens default_lens = {45.0f * MST_RADIANS_PER_DEGREE, 0.5f, 2000.0f};

// Half the width and height of the view, one metre ahead.
static vec2s half_extent(const mst_camera *camera) {
    float half_height = tanf(0.5f * camera->lens.field_of_view);
    return (vec2s){{half_height * (float)camera->viewport.width / (float)camera->viewport.height, half_height}};
}

static vec2s screen_size(const mst_camera *camera) {
    mst_viewport viewport = camera->viewport;
    return (vec2s){{(float)viewport.width / viewport.display_scale, (float)viewport.height / viewport.display_scale}};
}

// How far right and up a screen point is, one metre ahead.
static vec2s slope_of(const mst_camera *camera, vec2s screen) {
    vec2s fraction = glms_vec2_div(screen, screen_size(camera));
    return glms_vec2_mul(half_extent(camera), (vec2s){{2.0f * fraction.x - 1.0f, 1.0f - 2.0f * fraction.y}});
}

static vec3s direction_of(const mst_camera *camera, vec2s slope) {
    return mst_along(mst_along(camera->forward, camera->right, slope.x), camera->up, slope.y);
}

// Built from the camera's axes: planes taken from its matrix lose precision far from the origin.
static mst_frustum frustum_between(const mst_camera *camera, vec2s low, vec2s high) {
    vec3s eye = camera->position;
    vec3s ahead = camera->forward;
    return (mst_frustum){{
        [MST_FRUSTUM_LEFT] = mst_plane_through(eye, mst_along(camera->right, ahead, -low.x)),
        [MST_FRUSTUM_RIGHT] = mst_plane_through(eye, mst_along(glms_vec3_negate(camera->right), ahead, high.x)),
        [MST_FRUSTUM_BOTTOM] = mst_plane_through(eye, mst_along(camera->up, ahead, -low.y)),
        [MST_FRUSTUM_TOP] = mst_plane_through(eye, mst_along(glms_vec3_negate(camera->up), ahead, high.y)),
        [MST_FRUSTUM_NEAR] = mst_plane_through(mst_along(eye, ahead, camera->lens.near_distance), ahead),
        [MST_FRUSTUM_FAR] =
            mst_plane_through(mst_along(eye, ahead, camera->lens.far_distance), glms_vec3_negate(ahead)),
    }};
}

static void recompute(mst_camera *camera) {
    mst_lens lens = camera->lens;
    vec2s extent = half_extent(camera);
    mat4s placement = {.col = {glms_vec4(camera->right, 0.0f), glms_vec4(camera->up, 0.0f),
                               glms_vec4(glms_vec3_negate(camera->forward), 0.0f), glms_vec4(camera->position, 1.0f)}};
    camera->view = glms_mat4_inv(placement);
    camera->projection =
        glms_perspective(lens.field_of_view, extent.x / extent.y, lens.near_distance, lens.far_distance);
    camera->view_projection = glms_mat4_mul(camera->projection, camera->view);
    camera->inverse_view_projection = glms_mat4_mul(placement, glms_mat4_inv(camera->projection));
    camera->frustum = frustum_between(camera, glms_vec2_negate(extent), extent);
    camera->revision++;
}

mst_camera mst_camera_make(mst_viewport viewport) {
    mst_camera camera = {
        .forward = mst_xyz(0.0f, 0.0f, -1.0f),
        .right = mst_xyz(1.0f, 0.0f, 0.0f),
        .up = mst_xyz(0.0f, 1.0f, 0.0f),
        .lens = default_lens,
    };
    mst_camera_set_viewport(&camera, viewport);
    return camera;
}

void mst_camera_set_pose(mst_camera *camera, vec3s position, vec3s forward, vec3s up) {
    forward = glms_vec3_norm2(forward) > 0.0f ? glms_vec3_normalize(forward) : camera->forward;
    vec3s right = glms_vec3_cross(forward, up);
    right = glms_vec3_norm2(right) > 0.0f ? glms_vec3_normalize(right) : mst_perpendicular(forward);
    if (glms_vec3_eqv(position, camera->position) && glms_vec3_eqv(forward, camera->forward) &&
        glms_vec3_eqv(right, camera->right)) {
        return;
    }
    camera->position = position;
    camera->forward = forward;
    camera->right = right;
    camera->up = glms_vec3_cross(right, forward);
    recompute(camera);
}

void mst_camera_look_at(mst_camera *camera, vec3s position, vec3s target) {
    vec3s forward = glms_vec3_sub(target, position);
    bool vertical = forward.x == 0.0f && forward.z == 0.0f;
    mst_camera_set_pose(camera, position, forward, vertical ? mst_xyz(0.0f, 0.0f, -1.0f) : mst_xyz(0.0f, 1.0f, 0.0f));
}

void mst_camera_set_lens(mst_camera *camera, mst_lens lens) {
    if (lens.field_of_view != camera->lens.field_of_view || lens.near_distance != camera->lens.near_distance ||
        lens.far_distance != camera->lens.far_distance) {
        camera->lens = lens;
        recompute(camera);
    }
}

void mst_camera_set_viewport(mst_camera *camera, mst_viewport viewport) {
    // A minimised window has no size.
    viewport.width = mst_max(viewport.width, 1);
    viewport.height = mst_max(viewport.height, 1);
    viewport.display_scale = viewport.display_scale > 0.0f ? viewport.display_scale : 1.0f;
    if (viewport.width != camera->viewport.width || viewport.height != camera->viewport.height ||
        viewport.display_scale != camera->viewport.display_scale) {
        camera->viewport = viewport;
        recompute(camera);
    }
}

mst_ray mst_camera_ray(const mst_camera *camera, vec2s screen) {
    return (mst_ray){camera->position, glms_vec3_normalize(direction_of(camera, slope_of(camera, screen)))};
}

bool mst_camera_to_screen(const mst_camera *camera, vec3s point, vec2s *screen) {
    vec3s offset = glms_vec3_sub(point, camera->position);
    float depth = glms_vec3_dot(offset, camera->forward);
    if (depth <= 0.0f) {
        return false;
    }
    float across = glms_vec3_dot(offset, camera->right) * camera->projection.m00 / depth;
    float upward = glms_vec3_dot(offset, camera->up) * camera->projection.m11 / depth;
    *screen = glms_vec2_mul(screen_size(camera), (vec2s){{0.5f + 0.5f * across, 0.5f - 0.5f * upward}});
    return true;
}

mst_frustum mst_camera_rectangle_frustum(const mst_camera *camera, vec2s corner, vec2s opposite) {
    vec2s one = slope_of(camera, corner);
    vec2s other = slope_of(camera, opposite);
    return frustum_between(camera, glms_vec2_minv(one, other), glms_vec2_maxv(one, other));
}

void mst_camera_corners(const mst_camera *camera, float depth, vec3s corners[4]) {
    vec2s extent = half_extent(camera);
    for (int corner = 0; corner < 4; corner++) {
        vec2s slope = {{corner & 1 ? extent.x : -extent.x, corner & 2 ? extent.y : -extent.y}};
        corners[corner] = mst_along(camera->position, direction_of(camera, slope), depth);
    }
}

mst_sphere mst_camera_bounding_sphere(const mst_camera *camera, float near_depth, float far_depth) {
    float spread = glms_vec2_norm2(half_extent(camera));
    // As far from the near corners as from the far ones, unless the far rectangle alone decides.
    float depth = mst_minf(0.5f * (near_depth + far_depth) * (1.0f + spread), far_depth);
    float beyond = far_depth - depth;
    return (mst_sphere){mst_along(camera->position, camera->forward, depth),
                        sqrtf(beyond * beyond + far_depth * far_depth * spread)};
}

mst_cone mst_camera_bounding_cone(const mst_camera *camera) {
    float length = camera->lens.far_distance;
    return (mst_cone){camera->position, camera->forward, length, length * glms_vec2_norm(half_extent(camera))};
}

mat4s mst_camera_turn_to_face(const mst_camera *camera, mat4s transform) {
    vec3s axes[3] = {camera->right, camera->up, glms_vec3_negate(camera->forward)};
    for (int axis = 0; axis < 3; axis++) {
        transform.col[axis] = glms_vec4(glms_vec3_scale(axes[axis], glms_vec4_norm(transform.col[axis])), 0.0f);
    }
    return transform;
}
