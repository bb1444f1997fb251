#include "client/render/tree_model.h"

#include "client/model/texture.h"
#include "client/render/plant_art.h"
#include "client/render/tree_growth.h"

static mst_model_vertex convert_vertex(const mst_plant_vertex *from) {
    const float least_light = 0.7f;
    mst_model_vertex vertex = {
        .position = from->position,
        .normal = glms_vec3_normalize(mst_xyz(from->normal[0], from->normal[1], from->normal[2])),
        .uv = {{from->uv[0], from->uv[1]}},
        .colour[3] = UINT16_MAX,
        .weights = {1.0f},
    };
    if (from->picture > 0.5f) { // a model's normals flip with its sides, which would blacken half the cards
        vertex.normal = glms_vec3_normalize(glms_vec3_add(vertex.normal, mst_xyz(0.0f, 2.0f, 0.0f)));
    }
    float light = mst_lerp(least_light, 1.0f, (float)from->colour[3] / UINT8_MAX);
    for (int i = 0; i < 3; i++) {
        vertex.colour[i] = (uint16_t)(mst_srgb_to_linear((float)from->colour[i] / UINT8_MAX) * light * UINT16_MAX);
    }
    return vertex;
}

static void add_part(mst_model *model, const mst_species *species, const mst_plant_mesh *mesh, bool is_leaves) {
    mst_model_pixel *pixels = mst_allocate(1, MST_PLANT_PICTURE_SIZE);
    (is_leaves ? mst_paint_leaves : mst_paint_bark)(species, (uint8_t *)pixels);
    mst_model_part part = {.material = mst_model_add_material(model, is_leaves ? "leaves" : "bark")};
    mst_model_material *material = &model->materials.items[part.material];
    material->textures[MST_MAP_COLOUR] =
        mst_model_add_texture(model, MST_PLANT_PICTURE_SIDE, MST_PLANT_PICTURE_SIDE, pixels);
    material->alpha = is_leaves ? MST_ALPHA_MASK : MST_ALPHA_OPAQUE;
    material->flags = MST_MATERIAL_TWO_SIDED;
    mst_free(pixels);

    int first = model->indices.count;
    for (int i = 0; i < mesh->indices.count; i++) {
        if ((mesh->vertices.items[mesh->indices.items[i]].picture > 0.5f) == is_leaves) {
            mst_array_push(&model->indices, mesh->indices.items[i]);
        }
    }
    // Cards cannot be simplified.
    for (int level = 0; level < MST_MODEL_LEVELS; level++) {
        part.levels[level] = (mst_index_range){first, model->indices.count - first};
    }
    mst_array_push(&model->parts, part);
}

mst_model *mst_tree_model_create(mst_log log, mst_error *error) {
    mst_nature *nature = mst_nature_create(log, error);
    if (!nature) {
        return NULL;
    }
    mst_plant_mesh mesh = {0};
    mst_tree_grow(&nature->species[0], MST_FORM_GROWN_A, 0, &mesh);
    mst_model *model = mst_model_create();
    for (int i = 0; i < mesh.vertices.count; i++) {
        mst_array_push(&model->vertices, convert_vertex(&mesh.vertices.items[i]));
    }
    mst_model_node node = {
        .rest = {.rotation = {{0.0f, 0.0f, 0.0f, 1.0f}}, .scale = {{1.0f, 1.0f, 1.0f}}},
        .name = mst_model_add_text(model, MST_TREE_MODEL),
        .parent = MST_MODEL_NONE,
    };
    mst_array_push(&model->nodes, node);
    mst_array_push(&model->joints, (mst_model_joint){.inverse_bind = glms_mat4_identity()});
    add_part(model, &nature->species[0], &mesh, false);
    add_part(model, &nature->species[0], &mesh, true);
    mst_model_measure(model);
    mst_plant_mesh_free(&mesh);
    mst_nature_destroy(nature);
    return model;
}
