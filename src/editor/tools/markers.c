#include "editor/tools/markers.h"

#include "client/geom/placement.h"
#include "client/stage/sound_catalog.h"
#include "core/base/text.h"
#include "world/scene/acoustics.h"
#include "world/sim/obstacles.h"

#include <stdio.h>

static const mst_colour plain_colour = {215, 222, 232, 255};
static const mst_colour region_colour = {90, 225, 235, 255};
static const mst_colour sound_colour = {225, 150, 255, 255};
static const mst_colour occluder_colour = {160, 170, 255, 255};
static const mst_colour obstacle_colour = {255, 110, 110, 255};

static const float start_radius = 6.0f;
static const float label_distance = 150.0f;

// Zero for one that is heard everywhere.
static float range_of(const mst_mirror *mirror, const mst_sound_source *source) {
    if (source->range > 0.0f || !source->name) {
        return source->range;
    }
    const char *name;
    json_t *entry;
    json_object_foreach(mst_document_get(mirror->document, MST_DOCUMENT_CATALOG, MST_KEYS("sounds")), name, entry) {
        const json_t *range = json_object_get(entry, "range");
        const char *bus = json_string_value(json_object_get(entry, "bus"));
        if (mst_text_equal_any_case(name, source->name) &&
            (range || (bus && !mst_text_equal_any_case(bus, "effects")))) {
            return (float)fmin(json_number_value(range), MST_MAX_COORDINATE);
        }
    }
    return MST_SOUND_USUAL_RANGE;
}

bool mst_marker_of(const mst_mirror *mirror, const mst_mirrored *entity, mst_marker *marker) {
    const mst_appearance *appearance = mst_mirrored_get(entity, mirror->appearances);
    const mst_region *region = mst_mirrored_get(entity, mirror->regions);
    const mst_waypoints *path = mst_mirrored_get(entity, mirror->paths);
    const mst_sound_source *sound = mst_mirrored_get(entity, mirror->sounds);
    const mst_occluder *occluder = mst_mirrored_get(entity, mirror->occluders);
    *marker = (mst_marker){
        .entity = entity->id,
        .position = mst_to_glm(entity->world.position),
        .reach = start_radius,
        .has_dot = !appearance || !appearance->name,
        .is_landmark = region || path || mst_mirrored_get(entity, mirror->starts),
    };
    if (region) {
        marker->reach += mst_maxf(region->radius, mst_vec2_length(region->size));
    }
    for (int i = 0; path && i < path->points.count; i++) {
        float distance = mst_vec2_distance(path->points.items[i], mst_vec3_on_ground(entity->world.position));
        marker->reach = mst_maxf(marker->reach, 2.0f * distance);
    }
    marker->reach += sound ? range_of(mirror, sound) : 0.0f;
    marker->reach += occluder ? mst_vec3_length(mst_vec3_multiply(occluder->size, entity->world.scale)) : 0.0f;
    return !entity->is_group && (marker->has_dot || marker->is_landmark || sound || occluder);
}

static mst_pen pen_for(mst_colour colour, bool is_selected) {
    colour.alpha = is_selected ? 255 : 215;
    return (mst_pen){colour, is_selected ? 3.0f : 2.0f};
}

// A disc if it has a radius, or else a box that turns with the entity.
static void draw_area(const mst_transform *world, float radius, mst_vec2 size, mst_pen pen, mst_sketch *sketch) {
    mst_vec2 centre = mst_vec3_on_ground(world->position);
    if (radius > 0.0f) {
        mst_sketch_ground_circle(sketch, centre, radius, pen);
        return;
    }
    mst_vec2 forward = mst_yaw_direction(world->rotation.y);
    mst_vec2 corners[4];
    for (int i = 0; i < 4; i++) {
        float across = (i == 0 || i == 3 ? -0.5f : 0.5f) * size.x;
        float along = (i < 2 ? -0.5f : 0.5f) * size.z;
        corners[i] = (mst_vec2){centre.x + forward.z * across + forward.x * along,
                                centre.z - forward.x * across + forward.z * along};
    }
    for (int i = 0; i < 4; i++) {
        mst_sketch_ground_line(sketch, corners[i], corners[(i + 1) % 4], pen);
    }
}

static void draw_path(const mst_waypoints *path, mst_pen pen, mst_sketch *sketch) {
    for (int i = 1; i < path->points.count; i++) {
        mst_sketch_ground_line(sketch, path->points.items[i - 1], path->points.items[i], pen);
    }
    if (path->points.count > 1) {
        mst_vec2 end = path->points.items[path->points.count - 1];
        mst_vec2 back = mst_vec2_normalize(mst_vec2_subtract(path->points.items[path->points.count - 2], end));
        for (int side = -1; side <= 1; side += 2) {
            float out = 0.6f * (float)side;
            mst_sketch_ground_line(
                sketch, end, (mst_vec2){end.x + 1.4f * back.x + out * back.z, end.z + 1.4f * back.z - out * back.x},
                pen);
        }
    }
}

static void draw_flag(vec3s foot, mst_colour colour, bool is_selected, mst_sketch *sketch) {
    float height = mst_maxf(4.0f, 0.06f * glms_vec3_distance(foot, sketch->camera->position));
    vec3s top = glms_vec3_add(foot, mst_xyz(0.0f, height, 0.0f));
    vec3s fly = mst_along(glms_vec3_lerp(foot, top, 0.78f), sketch->camera->right, 0.5f * height);
    mst_sketch_ground_circle(sketch, (mst_vec2){foot.x, foot.z}, start_radius, pen_for(colour, is_selected));
    mst_sketch_triangle(sketch, top, glms_vec3_lerp(foot, top, 0.56f), fly, colour);
    mst_sketch_line(sketch, foot, top, (mst_pen){plain_colour, 2.0f});
}

static void draw_occluder(const mst_mirrored *entity, const mst_occluder *occluder, const mst_box *model, mst_pen pen,
                          mst_sketch *sketch) {
    mat4s matrix = mst_transform_matrix(&entity->world);
    if (!occluder->mesh && mst_vec3_length(occluder->size) > 0.0f) {
        mst_box box = mst_box_around(mst_to_glm(occluder->centre), glms_vec3_scale(mst_to_glm(occluder->size), 0.5f));
        mst_sketch_box(sketch, box, &matrix, pen);
    } else if (model) {
        mst_sketch_box(sketch, *model, &matrix, pen);
    }
}

mst_colour mst_player_colour(const mst_mirror *mirror, int player) {
    return mst_colour_of(mirror->colours[player]);
}

// Returns the colour of the last thing that it drew.
static mst_colour draw_shapes(const mst_mirror *mirror, const mst_mirrored *entity, const mst_box *model,
                              bool is_selected, mst_sketch *sketch) {
    mst_colour colour = plain_colour;
    const mst_obstacle_shape *obstacle = mst_mirrored_get(entity, mirror->sim->obstacles);
    if (obstacle && (is_selected || !mst_mirrored_get(entity, mirror->appearances))) {
        draw_area(&entity->world, obstacle->radius, obstacle->size, pen_for(obstacle_colour, false), sketch);
    }
    const mst_occluder *occluder = mst_mirrored_get(entity, mirror->occluders);
    if (occluder) {
        colour = occluder_colour;
        draw_occluder(entity, occluder, model, pen_for(colour, is_selected), sketch);
    }
    const mst_sound_source *sound = mst_mirrored_get(entity, mirror->sounds);
    if (sound || mst_mirrored_get(entity, mirror->listeners)) {
        colour = sound_colour;
    }
    if (sound && range_of(mirror, sound) > 0.0f) {
        mst_sketch_ground_circle(sketch, mst_vec3_on_ground(entity->world.position), range_of(mirror, sound),
                                 pen_for(colour, is_selected));
    }
    const mst_region *region = mst_mirrored_get(entity, mirror->regions);
    if (region) {
        colour = region_colour;
        draw_area(&entity->world, region->radius, region->size, pen_for(colour, is_selected), sketch);
    }
    const mst_waypoints *path = mst_mirrored_get(entity, mirror->paths);
    if (path) {
        colour = MST_PATH_COLOUR;
        draw_path(path, pen_for(colour, is_selected), sketch);
    }
    const mst_start *start = mst_mirrored_get(entity, mirror->starts);
    if (start) {
        colour = mst_player_colour(mirror, start->player);
        draw_flag(mst_to_glm(entity->world.position), colour, is_selected, sketch);
    }
    return colour;
}

void mst_marker_draw(const mst_mirror *mirror, const mst_marker *marker, const mst_box *occluder, bool is_selected,
                     mst_sketch *sketch) {
    const mst_mirrored *entity = mst_mirror_find(mirror, marker->entity);
    mst_colour colour = draw_shapes(mirror, entity, occluder, is_selected, sketch);
    if (!marker->has_dot) {
        return;
    }
    mst_sketch_dot(sketch, marker->position, is_selected ? 6.5f : 5.0f, is_selected ? MST_SELECTION_COLOUR : colour);
    const mst_start *start = mst_mirrored_get(entity, mirror->starts);
    char text[MST_MAX_SYMBOL_LENGTH + 16];
    if (start) {
        snprintf(text, sizeof text, "Start %d", start->player);
    } else {
        snprintf(text, sizeof text, "%s%s", mst_mirrored_get(entity, mirror->sounds) ? "♪ " : "",
                 mst_mirror_name(mirror, entity));
    }
    bool is_near = glms_vec3_distance(marker->position, sketch->camera->position) < label_distance;
    if (marker->is_landmark || is_selected || (is_near && !entity->type)) {
        mst_sketch_label(sketch, marker->position, -18.0f, text, start ? plain_colour : colour);
    }
}
