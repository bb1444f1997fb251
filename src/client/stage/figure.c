// A name in an entry that the model lacks is a warning, not a failure: the rest of the entry still applies.
#include "client/stage/figure.h"

#include "client/geom/placement.h"
#include "client/model/edit.h"
#include "client/model/gait.h"
#include "client/model/texture.h"
#include "client/render/tree_model.h"

#include <cglm/struct/affine.h>
#include <string.h>

typedef struct fitting {
    const mst_figure_def *def;
    const mst_catalog_model *entry;
    mst_figure *figure;
    mst_model *model;
} fitting;

typedef int name_finder(const mst_model *model, const char *name, mst_hint *hint);

static int find(const fitting *job, name_finder *finder, const char *key, const char *name) {
    mst_hint hint;
    int found = finder(job->model, name, &hint);
    if (found == MST_MODEL_NONE) {
        mst_log_warning(job->def->log, "%s: models.%s.%s: the model has no \"%s\"%s", MST_CATALOG_FILE,
                        job->entry->name, key, name, hint.text[0] ? hint.text : "; muster model info lists its names");
    }
    return found;
}

static vec3s axis_vector(mst_axis axis) {
    vec3s vector = glms_vec3_zero();
    vector.raw[axis / 2] = axis % 2 ? -1.0f : 1.0f;
    return vector;
}

static void place(const fitting *job) {
    const mst_catalog_model *entry = job->entry;
    vec3s up = axis_vector(entry->up);
    vec3s forward = axis_vector(entry->forward);
    mst_joint_matrix axes = {
        {glms_vec4(glms_vec3_cross(up, forward), 0.0f), glms_vec4(up, 0.0f), glms_vec4(forward, 0.0f)}};
    mat4s turn = mst_joint_matrix_unpack(&axes);
    mst_box box = mst_box_transform(job->model->bounds, &turn);
    vec3s centre = mst_box_centre(box);
    const vec3s origins[] = {
        [MST_ORIGIN_FILE] = glms_vec3_zero(),
        [MST_ORIGIN_GROUND] = mst_xyz(centre.x, box.min.y, centre.z),
        [MST_ORIGIN_CENTRE] = centre,
        [MST_ORIGIN_POINT] = mst_transform_point(&turn, mst_to_glm(entry->origin_point)),
    };
    float height = box.max.y - box.min.y;
    float scale = entry->scale * (entry->height > 0.0f && isnormal(height) ? entry->height / height : 1.0f);
    turn.col[3] = glms_vec4(glms_vec3_negate(origins[entry->origin]), 1.0f);
    mat4s matrix = glms_mat4_mul(glms_scale_make(glms_vec3_broadcast(scale)), turn);
    mst_model_transform(job->model, &matrix);
}

static void hide_nodes(const fitting *job) {
    for (int i = 0; i < job->entry->hide.count; i++) {
        int node = find(job, mst_model_find_node, "hide", job->entry->hide.items[i]);
        if (node != MST_MODEL_NONE) {
            mst_model_hide_node(job->model, node);
        }
    }
}

static void control_nodes(const fitting *job, const char *key, mst_catalog_names names, mst_node_control control) {
    for (int i = 0; i < names.count; i++) {
        int node = find(job, mst_model_find_node, key, names.items[i]);
        if (node != MST_MODEL_NONE) {
            mst_model_control_node(job->model, node, control);
        }
    }
}

static int load_texture(const fitting *job, const char *path) {
    mst_bytes file = {0};
    mst_error error;
    int texture = MST_MODEL_NONE;
    if (mst_sources_read(job->def->sources, NULL, path, &file, &error)) {
        texture = mst_model_decode_texture(job->model, &file, path, &error);
    }
    mst_bytes_free(&file);
    if (texture == MST_MODEL_NONE) {
        mst_log_warning(job->def->log, "%s: models.%s: %s", MST_CATALOG_FILE, job->entry->name, error.message);
        job->figure->incomplete = true;
    }
    return texture;
}

static void replace_map(const fitting *job, int only_material, mst_model_map map, const char *path) {
    if (!path) {
        return;
    }
    mst_model *model = job->model;
    int texture = load_texture(job, path);
    if (texture == MST_MODEL_NONE && map != MST_MAP_COLOUR) {
        return;
    }
    texture = texture == MST_MODEL_NONE ? mst_model_add_placeholder_texture(model) : texture;
    bool has_holes = map == MST_MAP_COLOUR && mst_model_texture_has_holes(model, texture);
    for (int i = 0; i < model->materials.count; i++) {
        mst_model_material *material = &model->materials.items[i];
        if (only_material != MST_MODEL_NONE && only_material != i) {
            continue;
        }
        material->textures[map] = texture;
        material->emissive = map == MST_MAP_EMISSIVE ? glms_vec3_one() : material->emissive;
        material->colour = map == MST_MAP_COLOUR ? glms_vec4(glms_vec3_one(), material->colour.w) : material->colour;
        material->alpha = has_holes && material->alpha == MST_ALPHA_OPAQUE ? MST_ALPHA_MASK : material->alpha;
    }
}

static void paint(const fitting *job) {
    for (int i = 0; i < job->entry->texture_count; i++) {
        const mst_catalog_textures *textures = &job->entry->textures[i];
        int material =
            textures->material ? find(job, mst_model_find_material, "textures", textures->material) : MST_MODEL_NONE;
        if (material != MST_MODEL_NONE || !textures->material) {
            replace_map(job, material, MST_MAP_COLOUR, textures->colour);
            replace_map(job, material, MST_MAP_NORMAL, textures->normal);
            replace_map(job, material, MST_MAP_EMISSIVE, textures->emissive);
        }
    }
    mst_vec3 colour = job->entry->colour;
    vec4s linear = {{mst_srgb_to_linear(colour.x), mst_srgb_to_linear(colour.y), mst_srgb_to_linear(colour.z), 1.0f}};
    for (int i = 0; i < job->model->materials.count; i++) {
        mst_model_material *material = &job->model->materials.items[i];
        material->colour = glms_vec4_mul(material->colour, linear);
        // A shape is in its team's colour until it is given one of its own.
        if (job->entry->texture_count > 0 || glms_vec3_min(mst_to_glm(colour)) < 1.0f) {
            material->team_gain = 0.0f;
        }
    }
}

static bool is_team_by_default(const fitting *job, const mst_model_material *material) {
    const mst_catalog_team *team = &job->entry->team;
    if (team->mask || team->rect[2] > 0.0f) {
        return team->mask || material->textures[MST_MAP_COLOUR] != MST_MODEL_NONE;
    }
    char start[sizeof "team"];
    snprintf(start, sizeof start, "%s", mst_model_text(job->model, material->name));
    return mst_text_equal_any_case(start, "team");
}

static void mark_team(const fitting *job) {
    const mst_catalog_team *team = &job->entry->team;
    mst_model *model = job->model;
    if (team->rect[2] > 0.0f) {
        const float *rect = team->rect;
        model->team_rect = (vec4s){{rect[0], rect[1], rect[0] + rect[2], rect[1] + rect[3]}};
    }
    model->team_mask = team->mask ? load_texture(job, team->mask) : MST_MODEL_NONE;
    for (int i = 0; i < team->materials.count; i++) {
        int material = find(job, mst_model_find_material, "team.material", team->materials.items[i]);
        if (material != MST_MODEL_NONE) {
            mst_model_mark_team(model, material);
        }
    }
    for (int i = 0; team->materials.count == 0 && i < model->materials.count; i++) {
        if (is_team_by_default(job, &model->materials.items[i])) {
            mst_model_mark_team(model, i);
        }
    }
}

static void add_sockets(const fitting *job) {
    mst_figure *figure = job->figure;
    for (int i = 0; i < job->entry->attachment_count; i++) {
        const mst_catalog_attachment *attachment = &job->entry->attachments[i];
        int node = find(job, mst_model_find_node, "attachments", attachment->node);
        if (node == MST_MODEL_NONE) {
            continue;
        }
        mat4s offset =
            mst_placement_matrix(&(mst_placement){mst_to_glm(attachment->position), mst_to_glm(attachment->rotation),
                                                  glms_vec3_broadcast(attachment->scale)});
        figure->attachments[figure->attachment_count].joint = mst_model_add_socket(job->model, node, &offset);
        figure->attachments[figure->attachment_count].stands_whole = attachment->during != NULL;
        figure->sockets[figure->attachment_count++] = (mst_figure_socket){
            mst_duplicate_text(attachment->model), attachment->during ? mst_duplicate_text(attachment->during) : NULL};
    }
}

static mst_activity_clip *find_activity(const mst_figure *figure, const char *activity) {
    for (int i = 0; i < figure->activities.count; i++) {
        if (mst_text_equal_any_case(figure->activities.items[i].activity, activity)) {
            return &figure->activities.items[i];
        }
    }
    return NULL;
}

static mst_activity_clip *add_activity(mst_figure *figure, const char *activity, int clip, float speed) {
    mst_array_push(&figure->activities, (mst_activity_clip){mst_duplicate_text(activity), clip, speed});
    return &figure->activities.items[figure->activities.count - 1];
}

mst_activity_clip mst_figure_clip(mst_figure *figure, const char *activity) {
    const mst_activity_clip *known = find_activity(figure, activity);
    return known ? *known : *add_activity(figure, activity, mst_model_guess_clip(figure->model, activity), 0.0f);
}

static void choose_clips(const fitting *job) {
    mst_figure *figure = job->figure;
    for (int i = 0; i < job->entry->clip_count; i++) {
        const mst_catalog_clip *listed = &job->entry->clips[i];
        int clip = listed->clip[0] ? find(job, mst_model_find_clip, "clips", listed->clip) : MST_MODEL_NONE;
        add_activity(figure, listed->activity, clip, listed->speed);
    }
    // Whoever chose a walk did not ask for a run.
    if (find_activity(figure, "walk") && !find_activity(figure, "run")) {
        add_activity(figure, "run", MST_MODEL_NONE, 0.0f);
    }
    // A lone clip that is named for nothing else is most often a walk.
    bool lone = job->model->clips.count == 1 && mst_figure_clip(figure, "idle").clip == MST_MODEL_NONE &&
                mst_figure_clip(figure, "attack").clip == MST_MODEL_NONE &&
                mst_figure_clip(figure, "death").clip == MST_MODEL_NONE;
    if (lone && !find_activity(figure, "walk")) {
        add_activity(figure, "walk", 0, 0.0f);
    }
    mst_figure_clip(figure, "walk");
    mst_figure_clip(figure, "run");
    for (int i = 0; i < figure->activities.count; i++) {
        mst_activity_clip *gait = &figure->activities.items[i];
        bool travels =
            gait->speed > 0.0f || gait == find_activity(figure, "walk") || gait == find_activity(figure, "run");
        if (travels && gait->clip != MST_MODEL_NONE) {
            mst_model_pin_clip(job->model, gait->clip);
            gait->speed = gait->speed > 0.0f ? gait->speed : mst_model_clip_speed(job->model, gait->clip);
        }
    }
}

static void fit(const fitting *job) {
    hide_nodes(job);
    mst_model_measure(job->model);
    place(job);
    control_nodes(job, "aim", job->entry->aim, MST_CONTROL_AIM);
    control_nodes(job, "wheels", job->entry->wheels, MST_CONTROL_WHEEL);
    paint(job);
    mark_team(job);
    add_sockets(job);
    mst_model_measure(job->model);
    choose_clips(job);
}

static mst_hint suggest_name(const mst_catalog *catalog, const char *name) {
    mst_suggestion suggestion = {.typed = name};
    for (int i = 0; catalog && i < catalog->model_count; i++) {
        mst_suggestion_offer(&suggestion, catalog->models[i].name);
    }
    for (int i = 0; i < MST_SHAPE_KINDS; i++) {
        mst_suggestion_offer(&suggestion, mst_shape_names[i]);
    }
    return mst_suggestion_hint(&suggestion);
}

static bool replaces_all_textures(const mst_catalog_model *entry) {
    for (int i = 0; i < entry->texture_count; i++) {
        if (!entry->textures[i].material && entry->textures[i].colour) {
            return true;
        }
    }
    return false;
}

static mst_model *load_model(const mst_figure_def *def, const mst_catalog_model *entry, bool listed, mst_error *error) {
    if (entry->is_faulty) {
        mst_error_set(error, "%s: models.%s cannot be used until it is mended", MST_CATALOG_FILE, entry->name);
        return NULL;
    }
    if (entry->file) {
        mst_log log = replaces_all_textures(entry) ? (mst_log){0} : def->log; // the file's own are then not missed
        return mst_model_load(&(mst_model_load_def){entry->file, def->cache_folder, def->sources, log}, error);
    }
    int shape = mst_text_find_choice(mst_shape_names, entry->shape);
    if (shape >= 0) {
        return mst_model_from_shape((mst_shape_kind)shape);
    }
    if (mst_text_equal_any_case(entry->shape, MST_TREE_MODEL)) {
        return mst_tree_model_create(def->log, error);
    }
    if (listed) {
        mst_error_set(error, "%s: models.%s.shape: there is no shape \"%s\"%s", MST_CATALOG_FILE, entry->name,
                      entry->shape, suggest_name(NULL, entry->shape).text);
    } else {
        mst_error_set(error, "the model \"%s\" is not in %s, nor is it a shape or a file%s", def->name,
                      MST_CATALOG_FILE, suggest_name(def->catalog, def->name).text);
    }
    return NULL;
}

bool mst_figure_load(mst_figure *figure, const mst_figure_def *def, mst_error *error) {
    const mst_catalog_model *listed = mst_catalog_find_model(def->catalog, def->name);
    mst_catalog_model entry = listed ? *listed : mst_catalog_default_model(def->name);
    if (!listed) {
        bool is_file = strpbrk(def->name, "./\\") != NULL;
        entry.file = is_file ? def->name : NULL;
        entry.shape = is_file ? NULL : def->name;
    }
    *figure = (mst_figure){.model = load_model(def, &entry, listed, error), .is_loose = !listed && entry.file};
    if (!figure->model) {
        return false;
    }
    figure->incomplete = figure->model->problems.count > 0 && !replaces_all_textures(&entry);
    fit(&(fitting){def, &entry, figure, figure->model});
    figure->triangles = mst_model_create_bvh(figure->model);
    return true;
}

void mst_figure_free(mst_figure *figure) {
    mst_model_destroy(figure->model);
    mst_mesh_bvh_destroy(figure->triangles);
    for (int i = 0; i < figure->activities.count; i++) {
        mst_free(figure->activities.items[i].activity);
    }
    mst_array_free(&figure->activities);
    for (int i = 0; i < figure->attachment_count; i++) {
        mst_free(figure->sockets[i].model_name);
        mst_free(figure->sockets[i].during);
    }
    *figure = (mst_figure){0};
}

uint32_t mst_figure_shown_attachments(const mst_figure *figure, const char *activity) {
    uint32_t shown = 0;
    for (int i = 0; i < figure->attachment_count; i++) {
        const char *during = figure->sockets[i].during;
        shown |= (uint32_t)(!during || mst_text_equal_any_case(during, activity)) << i;
    }
    return shown;
}
