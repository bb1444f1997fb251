#include "editor/tools/gizmo.h"

#include "client/geom/placement.h"

// Rays that run nearer than this to a handle's line or plane give no steady answer.
static const float least_slant = 0.02f;
static const float least_factor = 0.01f;
static const float pixels_to_double = 100.0f;

static void axes_of(mst_vec3 rotation, vec3s axes[3]) {
    mat4s matrix = mst_placement_matrix(&(mst_placement){.rotation = mst_to_glm(rotation), .scale = glms_vec3_one()});
    for (int i = 0; i < 3; i++) {
        axes[i] = glms_vec3(matrix.col[i]);
    }
}

mst_gizmo mst_gizmo_make(mst_gizmo_mode mode, vec3s origin, const mst_vec3 *rotation, const mst_sketch *view) {
    const float handle_pixels = 90.0f;
    const mst_camera *camera = view->camera;
    float depth = glms_vec3_dot(glms_vec3_sub(origin, camera->position), camera->forward);
    float metres_per_pixel = 2.0f * depth / (camera->projection.m11 * (float)camera->viewport.height);
    mst_gizmo gizmo = {.mode = depth > camera->lens.near_distance ? mode : MST_GIZMO_NONE,
                       .origin = origin,
                       .is_local = rotation != NULL,
                       .length = handle_pixels * view->scale * metres_per_pixel};
    axes_of(rotation ? *rotation : (mst_vec3){0}, gizmo.axes);
    return gizmo;
}

mst_gizmo_drag mst_gizmo_grab(const mst_gizmo *gizmo, mst_handle handle, const mst_tool_pointer *pointer) {
    return (mst_gizmo_drag){
        .gizmo = *gizmo,
        .handle = handle,
        .start = *pointer,
        .change = {.pivot = gizmo->origin,
                   .axis = gizmo->axes[handle % 3],
                   .axes = {gizmo->axes[0], gizmo->axes[1], gizmo->axes[2]},
                   .factors = glms_vec3_one()},
    };
}

static float snapped(float value, float step) {
    return step > 0.0f ? roundf(value / step) * step : value;
}

// How far along the axis the ray passes nearest to it.
static bool meet_axis(vec3s origin, vec3s axis, mst_ray ray, float *along) {
    vec3s offset = glms_vec3_sub(ray.origin, origin);
    float cosine = glms_vec3_dot(axis, ray.direction);
    float sine_squared = 1.0f - cosine * cosine;
    if (sine_squared < least_slant * least_slant) {
        return false;
    }
    *along = (glms_vec3_dot(offset, axis) - cosine * glms_vec3_dot(offset, ray.direction)) / sine_squared;
    return *along * cosine - glms_vec3_dot(offset, ray.direction) > 0.0f;
}

// From the origin.
static bool meet_plane(vec3s origin, vec3s normal, mst_ray ray, vec3s *offset) {
    float distance;
    if (fabsf(glms_vec3_dot(normal, ray.direction)) < least_slant ||
        !mst_plane_intersect_line(mst_plane_through(origin, normal), ray, &distance) || distance < 0.0f) {
        return false;
    }
    *offset = glms_vec3_sub(mst_ray_at(ray, distance), origin);
    return true;
}

static bool find_shift(const mst_gizmo_drag *drag, const mst_tool_pointer *pointer, vec3s *shift) {
    const mst_gizmo *gizmo = &drag->gizmo;
    bool slides = drag->handle == MST_HANDLE_CENTRE;
    vec3s axis = slides ? mst_xyz(0.0f, 1.0f, 0.0f) : gizmo->axes[drag->handle % 3];
    vec3s from = drag->start.ground;
    vec3s to = pointer->ground;
    if (drag->handle <= MST_HANDLE_Z) {
        float first = 0.0f;
        float now = 0.0f;
        bool meets = meet_axis(gizmo->origin, axis, drag->start.ray, &first) &&
                     meet_axis(gizmo->origin, axis, pointer->ray, &now);
        *shift = glms_vec3_scale(axis, now - first);
        return meets;
    }
    bool meets = slides && drag->start.has_ground ? pointer->has_ground
                                                  : meet_plane(gizmo->origin, axis, drag->start.ray, &from) &&
                                                        meet_plane(gizmo->origin, axis, pointer->ray, &to);
    *shift = glms_vec3_sub(to, from);
    shift->y = slides ? 0.0f : shift->y;
    return meets;
}

static void pull_shift(mst_gizmo_drag *drag, const mst_tool_pointer *pointer, float step) {
    vec3s shift;
    if (!find_shift(drag, pointer, &shift)) {
        return;
    }
    const mst_gizmo *gizmo = &drag->gizmo;
    bool slides = drag->handle == MST_HANDLE_CENTRE;
    int handle = slides ? MST_HANDLE_XZ : (int)drag->handle;
    drag->change.shift = glms_vec3_zero();
    for (int i = 0; i < 3; i++) {
        vec3s axis = slides ? mst_xyz(i == 0, 0.0f, i == 2) : gizmo->axes[i];
        float base = gizmo->is_local && !slides ? 0.0f : gizmo->origin.raw[i];
        float along = glms_vec3_dot(shift, axis);
        if (handle <= MST_HANDLE_Z ? i == handle : i != handle % 3) {
            along = step > 0.0f ? snapped(base + along, step) - base : along;
            drag->change.shift = mst_along(drag->change.shift, axis, along);
        }
    }
}

static void pull_turn(mst_gizmo_drag *drag, const mst_sketch *view, const mst_tool_pointer *pointer, float step) {
    const float edge_on = 0.2f;
    const mst_gizmo *gizmo = &drag->gizmo;
    vec3s axis = drag->change.axis;
    vec3s from;
    vec3s to;
    if (fabsf(glms_vec3_dot(axis, drag->start.ray.direction)) < edge_on) {
        // The ring is nearly a line, and its near side rolls along with the pointer.
        vec3s tangent = glms_vec3_normalize(glms_vec3_cross(drag->start.ray.direction, axis));
        float depth = glms_vec3_distance(gizmo->origin, view->camera->position);
        vec3s moved = glms_vec3_sub(mst_ray_at(pointer->ray, depth), mst_ray_at(drag->start.ray, depth));
        drag->unsnapped_degrees = glms_vec3_dot(moved, tangent) / gizmo->length / MST_RADIANS_PER_DEGREE;
    } else if (meet_plane(gizmo->origin, axis, drag->start.ray, &from) &&
               meet_plane(gizmo->origin, axis, pointer->ray, &to)) {
        float angle = atan2f(glms_vec3_dot(glms_vec3_cross(from, to), axis), glms_vec3_dot(from, to));
        drag->unsnapped_degrees += mst_turn_between(drag->unsnapped_degrees, angle / MST_RADIANS_PER_DEGREE);
    }
    drag->change.degrees = snapped(drag->unsnapped_degrees, step);
}

static void pull_factors(mst_gizmo_drag *drag, const mst_sketch *view, const mst_tool_pointer *pointer, float step) {
    const mst_gizmo *gizmo = &drag->gizmo;
    vec2s moved = glms_vec2_sub(pointer->screen, drag->start.screen);
    float factor = exp2f(mst_clampf((moved.x - moved.y) / (pixels_to_double * view->scale), -8.0f, 8.0f));
    if (drag->handle <= MST_HANDLE_Z) {
        float first = 0.0f;
        float now = 0.0f;
        if (!meet_axis(gizmo->origin, drag->change.axis, drag->start.ray, &first) ||
            !meet_axis(gizmo->origin, drag->change.axis, pointer->ray, &now) || first == 0.0f) {
            return;
        }
        factor = now / first;
    }
    factor = mst_maxf(snapped(factor, step), mst_maxf(step, least_factor));
    for (int i = 0; i < 3; i++) {
        drag->change.factors.raw[i] = drag->handle > MST_HANDLE_Z || i == (int)drag->handle ? factor : 1.0f;
    }
}

void mst_gizmo_pull(mst_gizmo_drag *drag, const mst_sketch *view, const mst_tool_pointer *pointer, mst_snap snap) {
    if (drag->gizmo.mode == MST_GIZMO_MOVE) {
        pull_shift(drag, pointer, snap.metres);
    } else if (drag->gizmo.mode == MST_GIZMO_ROTATE) {
        pull_turn(drag, view, pointer, snap.degrees);
    } else {
        pull_factors(drag, view, pointer, snap.scale);
    }
}

static vec3s turned(const mst_change *change, vec3s vector) {
    return change->degrees != 0.0f ? glms_vec3_rotate(vector, change->degrees * MST_RADIANS_PER_DEGREE, change->axis)
                                   : vector;
}

vec3s mst_change_point(const mst_change *change, vec3s point) {
    vec3s offset = glms_vec3_sub(point, change->pivot);
    vec3s result = offset;
    for (int i = 0; i < 3; i++) {
        result = mst_along(result, change->axes[i],
                           glms_vec3_dot(offset, change->axes[i]) * (change->factors.raw[i] - 1.0f));
    }
    return glms_vec3_add(glms_vec3_add(point, change->shift), glms_vec3_sub(turned(change, result), offset));
}

mst_transform mst_change_transform(const mst_change *change, const mst_transform *transform) {
    mst_transform changed = *transform;
    changed.position = mst_from_glm(mst_change_point(change, mst_to_glm(transform->position)));
    vec3s axes[3];
    axes_of(transform->rotation, axes);
    if (fabsf(change->axis.y) == 1.0f) {
        changed.rotation.y = remainderf(transform->rotation.y + change->degrees * change->axis.y, 360.0f);
    } else if (change->degrees != 0.0f) {
        changed.rotation =
            mst_rotation_from_axes(mst_from_glm(turned(change, axes[0])), mst_from_glm(turned(change, axes[2])));
    }
    vec3s scale = mst_to_glm(transform->scale);
    for (int own = 0; own < 3; own++) {
        int nearest = 0;
        for (int i = 1; i < 3; i++) {
            if (fabsf(glms_vec3_dot(axes[own], change->axes[i])) >
                fabsf(glms_vec3_dot(axes[own], change->axes[nearest]))) {
                nearest = i;
            }
        }
        scale.raw[own] *= change->factors.raw[nearest];
    }
    changed.scale = mst_from_glm(scale);
    return changed;
}

static mst_vec3 seen_from(const vec3s axes[3], vec3s vector) {
    return (mst_vec3){glms_vec3_dot(axes[0], vector), glms_vec3_dot(axes[1], vector), glms_vec3_dot(axes[2], vector)};
}

static mst_vec3 divided(mst_vec3 vector, mst_vec3 by) {
    return (mst_vec3){by.x != 0.0f ? vector.x / by.x : vector.x, by.y != 0.0f ? vector.y / by.y : vector.y,
                      by.z != 0.0f ? vector.z / by.z : vector.z};
}

mst_transform mst_transform_relative(const mst_transform *parent, const mst_transform *world) {
    vec3s outer[3];
    vec3s inner[3];
    axes_of(parent->rotation, outer);
    axes_of(world->rotation, inner);
    return (mst_transform){
        .position =
            divided(seen_from(outer, mst_to_glm(mst_vec3_subtract(world->position, parent->position))), parent->scale),
        .rotation = mst_rotation_from_axes(seen_from(outer, inner[0]), seen_from(outer, inner[2])),
        .scale = divided(world->scale, parent->scale),
    };
}
