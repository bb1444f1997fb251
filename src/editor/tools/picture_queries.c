// Where the picture's models are, and which of them a ray or a frustum meets.
#include "editor/tools/picture.h"

#include "core/base/os.h"

// A floor that is level with the ground is still in front of it.
static const float ground_allowance = 0.02f;

mst_sphere mst_scene_picture_reach(const mst_model_instance *instance, const mst_figure *figure) {
    const mat4s *matrix = &instance->transform;
    float scale = sqrtf(mst_maxf(glms_vec4_norm2(matrix->col[0]),
                                 mst_maxf(glms_vec4_norm2(matrix->col[1]), glms_vec4_norm2(matrix->col[2]))));
    mst_sphere reach = figure->model->reach;
    if (figure->model->billboard) {
        reach = (mst_sphere){glms_vec3_zero(), glms_vec3_norm(reach.centre) + reach.radius};
    }
    return (mst_sphere){mst_transform_point(matrix, reach.centre), reach.radius * scale};
}

bool mst_scene_picture_find(const mst_scene_picture *picture, mst_entity entity, mst_ray_target *placed) {
    const mst_mirrored *found = mst_mirror_find(picture->mirror, entity);
    const mst_scene_picture_tile *tile = found ? &picture->tiles[found->tile] : NULL;
    const mst_view_entity *seen = tile && tile->entities.count > 0 ? mst_view_find(&tile->entities, entity) : NULL;
    const mst_figure *figure = seen ? tile->cast.figures[seen - tile->entities.items] : NULL;
    if (figure) {
        *placed = (mst_ray_target){tile->cast.instances[seen - tile->entities.items].transform, figure->model->bounds,
                                   figure->triangles};
    }
    return figure != NULL;
}

mst_box mst_scene_picture_bounds(const mst_scene_picture *picture, mst_entity entity) {
    mst_ray_target placed;
    if (mst_scene_picture_find(picture, entity, &placed)) {
        return mst_box_transform(placed.box, &placed.transform);
    }
    const mst_mirrored *found = mst_mirror_find(picture->mirror, entity);
    return found && !found->is_group ? mst_box_around(mst_to_glm(found->world.position), glms_vec3_zero())
                                     : mst_box_empty();
}

static int cast_at_pose(const mst_model *model, const mst_pose *pose, mst_ray ray, float *reach) {
    mst_poser poser = {0};
    mst_poser_pose(&poser, model, pose);
    vec3s *positions = MST_NEW_ARRAY(vec3s, model->vertices.count);
    for (int i = 0; i < model->vertices.count; i++) {
        positions[i] = mst_poser_skin(&poser, &model->vertices.items[i]);
    }
    MST_ARRAY(uint32_t) indices = {0};
    for (int part = 0; part < model->parts.count; part++) {
        mst_index_range range = model->parts.items[part].levels[0];
        for (int i = range.first; i < range.first + range.count; i++) {
            mst_array_push(&indices, model->indices.items[i]);
        }
    }
    mst_mesh_bvh *mesh = mst_mesh_bvh_create(&(mst_mesh_bvh_def){positions, indices.items, indices.count / 3});
    int triangle = mst_mesh_bvh_raycast(mesh, ray, reach);
    mst_mesh_bvh_destroy(mesh);
    mst_array_free(&indices);
    mst_free(positions);
    mst_poser_free(&poser);
    return triangle;
}

static void cast_at(const mst_model_instance *instance, const mst_figure *figure, const mst_camera *camera,
                    mst_cast_report *report) {
    float distance;
    report->boxes_tested++;
    if (!mst_sphere_raycast(mst_scene_picture_reach(instance, figure), report->ray, &distance) ||
        distance >= report->distance) {
        return;
    }
    const mst_model *model = figure->model;
    mat4s matrix = model->billboard ? mst_camera_turn_to_face(camera, instance->transform) : instance->transform;
    if (!isnormal(glms_mat4_det(matrix))) {
        return;
    }
    mat4s inverse = glms_mat4_inv(matrix);
    mst_ray ray = {mst_transform_point(&inverse, report->ray.origin),
                   mst_transform_direction(&inverse, report->ray.direction)};
    int triangle = -1;
    if (report->mode == MST_RAY_BOXES) {
        if (!mst_box_raycast(model->bounds, ray, &distance) || distance >= report->distance) {
            return;
        }
    } else {
        distance = report->distance;
        report->meshes_tested++;
        triangle = figure->triangles && model->clips.count == 0
                       ? mst_mesh_bvh_raycast(figure->triangles, ray, &distance)
                       : cast_at_pose(model, &instance->pose, ray, &distance);
        if (triangle < 0) {
            return;
        }
    }
    report->entity = instance->id;
    report->triangle = triangle;
    report->distance = distance;
}

mst_cast_report mst_scene_picture_cast(mst_scene_picture *picture, const mst_camera *camera, mst_ray ray,
                                       mst_ray_mode mode) {
    double start = mst_os_thread_seconds();
    mst_cast_report report = {.ray = ray, .mode = mode, .triangle = -1};
    const mst_map *map = picture->mirror->terrain;
    report.has_ground = map && mst_map_cast_ray(map, mst_from_glm(ray.origin), mst_from_glm(ray.direction), FLT_MAX,
                                                &report.ground_distance);
    report.distance = report.has_ground ? report.ground_distance + ground_allowance : FLT_MAX;
    for (int index = 0; index < MST_TILES; index++) {
        const mst_scene_picture_tile *tile = &picture->tiles[index];
        float distance;
        if (tile->entities.count == 0 || !mst_box_raycast(tile->box, ray, &distance) || distance >= report.distance) {
            continue;
        }
        report.tiles_entered++;
        for (int i = 0; i < tile->cast.count; i++) {
            if (tile->cast.figures[i]) {
                cast_at(&tile->cast.instances[i], tile->cast.figures[i], camera, &report);
            }
        }
    }
    report.seconds = mst_os_thread_seconds() - start;
    return report;
}

void mst_scene_picture_find_within(const mst_scene_picture *picture, const mst_frustum *frustum, bool markers_too,
                                   mst_entity_list *found) {
    for (int index = 0; index < MST_TILES; index++) {
        const mst_scene_picture_tile *tile = &picture->tiles[index];
        bool is_seen = tile->entities.count > 0 && mst_frustum_sees_box(frustum, tile->box);
        for (int i = 0; is_seen && i < tile->cast.count; i++) {
            const mst_figure *figure = tile->cast.figures[i];
            const mst_model_instance *instance = &tile->cast.instances[i];
            if (figure && mst_frustum_sees_sphere(
                              frustum, (mst_sphere){mst_transform_point(&instance->transform,
                                                                        mst_box_centre(figure->model->bounds)),
                                                    0.0f})) {
                mst_array_push(found, instance->id);
            }
        }
        for (int i = 0; markers_too && i < tile->markers.count; i++) {
            const mst_marker *marker = &tile->markers.items[i];
            if (marker->has_dot && mst_frustum_sees_sphere(frustum, (mst_sphere){marker->position, 0.0f})) {
                mst_array_push(found, marker->entity);
            }
        }
    }
}

bool mst_scene_picture_own_box(const mst_scene_picture *picture, mst_entity entity, mst_box *box) {
    mst_ray_target placed;
    if (!mst_scene_picture_find(picture, entity, &placed)) {
        return false;
    }
    mat4s world = mst_transform_matrix(&mst_mirror_find(picture->mirror, entity)->world);
    if (!isnormal(glms_mat4_det(world))) {
        return false;
    }
    mat4s fit = glms_mat4_mul(glms_mat4_inv(world), placed.transform);
    *box = mst_box_transform(placed.box, &fit);
    return true;
}
