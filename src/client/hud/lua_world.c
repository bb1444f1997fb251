// The table `world`: between the screen and the world, and what scripts put into the world's picture.
#include "client/hud/bindings.h"

#include "client/geom/placement.h"

#include <string.h>

enum { MOST_MARKS = 100000, MOST_PORTRAITS = 1024 };

// Trees are no entities, so a crown is taken to be a column round its cell. The nearest one on the ray is found.
static bool find_tree(const mst_stage *stage, vec2s screen, vec3s ground, mst_vec2 *foot) {
    const float crown_height = 5.0f;
    const float crown_radius = 1.1f;
    const float step = 0.5f;
    const mst_map *map = stage->view->terrain;
    mst_ray ray = mst_camera_ray(&stage->camera, screen);
    int steps = (int)(crown_height / mst_maxf(-ray.direction.y, 0.3f) / step);
    for (int back = steps; map && back >= 0; back--) {
        mst_vec2 point = mst_vec3_on_ground(mst_from_glm(mst_along(ground, ray.direction, -step * (float)back)));
        mst_cell middle = mst_map_cell_at(map, point);
        for (int i = 0; i < 9; i++) {
            mst_cell cell = {middle.x + i % 3 - 1, middle.z + i / 3 - 1};
            *foot = mst_map_cell_centre(map, cell);
            if (mst_vec2_distance(*foot, point) <= crown_radius && mst_map_tree_at(map, cell) == MST_TREE_STANDING) {
                return true;
            }
        }
    }
    return false;
}

static mst_pick pick_among(mst_hud *hud, const mst_props *props, vec2s screen) {
    mst_cast cast = {props->instances.items, props->figures.items, props->instances.count};
    const mst_stage *stage = hud->def.stage;
    return mst_picker_pick(&hud->prop_picker,
                           &(mst_pick_def){cast, stage->view->terrain, &stage->camera, screen, stage->pick_mode});
}

static int pick(lua_State *lua) {
    mst_hud *hud = mst_hud_of(lua);
    mst_stage *stage = hud->def.stage;
    vec2s screen = mst_hud_check_pixel(lua, 1);
    mst_pick found = mst_stage_pick(stage, screen);
    lua_newtable(lua);
    if (found.entity && found.entity <= MST_FIRST_SHOT_ID) {
        mst_hud_set_number(lua, "entity", found.entity);
    }
    mst_entity prop = pick_among(hud, &hud->last_props, screen).entity;
    if (prop) {
        mst_hud_set_number(lua, "model", prop);
    }
    mst_vec2 foot;
    if (found.has_ground && find_tree(stage, screen, found.ground_point, &foot)) {
        mst_hud_push_point(lua, mst_from_glm(mst_stage_surface_at(stage, foot)));
        lua_setfield(lua, -2, "tree");
    }
    if (found.has_ground) {
        mst_hud_push_point(lua, mst_from_glm(found.ground_point));
        lua_setfield(lua, -2, "point");
    }
    return 1;
}

static int ground(lua_State *lua) {
    mst_pick found = pick_among(mst_hud_of(lua), &(mst_props){0}, mst_hud_check_pixel(lua, 1));
    mst_hud_push_point(lua, mst_from_glm(found.ground_point));
    return found.has_ground;
}

static int project(lua_State *lua) {
    const mst_hud *hud = mst_hud_of(lua);
    vec2s screen;
    if (!mst_camera_to_screen(&hud->def.stage->camera, mst_to_glm(mst_hud_check_point(lua, 1)), &screen)) {
        return 0;
    }
    float scale = mst_interface_scale(hud->def.interface);
    lua_pushnumber(lua, screen.x / scale);
    lua_pushnumber(lua, screen.y / scale);
    return 2;
}

static int height(lua_State *lua) {
    mst_vec2 point = mst_vec3_on_ground(mst_hud_check_point(lua, 1));
    lua_pushnumber(lua, mst_stage_surface_at(mst_hud_of(lua)->def.stage, point).y);
    return 1;
}

static void check_room(lua_State *lua, int count) {
    if (count >= MOST_MARKS) {
        mst_lua_raise(lua, "a frame has room for %d each of decals, lines and models", MOST_MARKS);
    }
}

static int decal(lua_State *lua) {
    static const char *const shapes[] = {"ring", "disc", "square", "blob", NULL}; // as in mst_decal_shape
    const float widest = 2000.0f;
    mst_stage *stage = mst_hud_of(lua)->def.stage;
    check_room(lua, stage->decals.count);
    mst_array_push(&stage->decals, (mst_decal){mst_vec3_on_ground(mst_hud_check_point(lua, 1)),
                                               mst_clampf(mst_interface_check_number(lua, 2), 0.01f, widest),
                                               mst_hud_check_colour(lua, 3),
                                               (mst_decal_shape)luaL_checkoption(lua, 4, "ring", shapes)});
    return 0;
}

static int line(lua_State *lua) {
    mst_stage *stage = mst_hud_of(lua)->def.stage;
    mst_vec3 from = mst_hud_check_point(lua, 1);
    mst_vec3 to = mst_hud_check_point(lua, 2);
    mst_colour colour = mst_hud_check_colour(lua, 3);
    check_room(lua, stage->lines.count);
    if (lua_toboolean(lua, 4)) {
        mst_array_push(&stage->lines, (mst_line){mst_to_glm(from), mst_to_glm(to), colour});
    } else {
        mst_stage_add_ground_line(stage, mst_vec3_on_ground(from), mst_vec3_on_ground(to), colour);
    }
    return 0;
}

// A model, and how the options of `model` and `portrait` dress it.
typedef struct look {
    const char *name; // NULL for a type with no model
    vec3s scale;
    mst_colour team, tint;
} look;

static vec3s vector_of(const json_t *json) {
    return mst_xyz((float)json_number_value(json_array_get(json, 0)), (float)json_number_value(json_array_get(json, 1)),
                   (float)json_number_value(json_array_get(json, 2)));
}

static look check_look(lua_State *lua) {
    const mst_view *view = mst_hud_of(lua)->def.stage->view;
    int player = mst_hud_push_option(lua, 1, "player") ? mst_hud_check_player(lua, -1) : view->player;
    look found = {
        .scale = GLMS_VEC3_ONE_INIT, .team = mst_colour_of(view->players[player].colour), .tint = MST_NO_TINT};
    found.team = mst_hud_push_option(lua, 1, "colour") ? mst_hud_check_colour(lua, -1) : found.team;
    const char *type = mst_hud_text_option(lua, 1, "type");
    const json_t *model = type ? json_object_get(mst_hud_check_type(lua, type), "model") : NULL;
    if (model) {
        found.scale = vector_of(json_object_get(model, "scale"));
        found.tint = mst_colour_of(mst_from_glm(vector_of(json_object_get(model, "tint"))));
    }
    found.tint = mst_hud_push_option(lua, 1, "tint") ? mst_hud_check_colour(lua, -1) : found.tint;
    found.name = type ? json_string_value(json_object_get(model, "name")) : mst_hud_text_option(lua, 1, "model");
    if (!type && !found.name) {
        mst_lua_raise(lua, "name a `model` or a `type`");
    }
    return found;
}

// NULL until it is loaded.
static mst_figure *figure_of(const mst_hud *hud, const look *looks) {
    mst_figure *figure = looks->name && looks->name[0] ? mst_library_get(hud->def.stage->library, looks->name) : NULL;
    return figure && figure->model ? figure : NULL;
}

static vec3s check_scale(lua_State *lua) {
    if (lua_getfield(lua, 1, "scale") != LUA_TTABLE) {
        return glms_vec3_broadcast(mst_hud_number_option(lua, 1, "scale", 1.0f));
    }
    int table = lua_gettop(lua);
    return mst_xyz(mst_hud_number_option(lua, table, "x", 1.0f), mst_hud_number_option(lua, table, "y", 1.0f),
                   mst_hud_number_option(lua, table, "z", 1.0f));
}

static int model(lua_State *lua) {
    static const char *const keys[] = {"model", "type", "player", "colour", "tint", "at",       "yaw",
                                       "pitch", "roll", "scale",  "id",     "time", "activity", NULL};
    mst_hud *hud = mst_hud_of(lua);
    mst_interface_check_options(lua, 1, keys);
    lua_getfield(lua, 1, "at");
    mst_placement place = {.position = mst_to_glm(mst_hud_check_point(lua, -1))};
    place.rotation = mst_xyz(mst_hud_number_option(lua, 1, "pitch", 0.0f), mst_hud_number_option(lua, 1, "yaw", 0.0f),
                             mst_hud_number_option(lua, 1, "roll", 0.0f));
    place.scale = check_scale(lua);
    mst_entity id = mst_hud_push_option(lua, 1, "id") ? mst_hud_check_id(lua, -1) : 0;
    float time = mst_hud_number_option(lua, 1, "time", 0.0f);
    look looks = check_look(lua);
    const char *activity = mst_hud_text_option(lua, 1, "activity");
    check_room(lua, hud->props.instances.count);
    mst_figure *figure = figure_of(hud, &looks);
    if (!figure) {
        return 0;
    }
    place.scale = glms_vec3_mul(place.scale, looks.scale);
    int clip = activity ? mst_figure_clip(figure, activity).clip : MST_MODEL_NONE;
    float duration = clip == MST_MODEL_NONE ? 0.0f : figure->model->clips.items[clip].duration;
    mst_array_push(&hud->props.instances,
                   (mst_model_instance){.transform = mst_placement_matrix(&place),
                                        .model = figure->gpu,
                                        .id = id,
                                        .pose = mst_pose_at(clip, duration > 0.0f ? fmodf(time, duration) : 0.0f),
                                        .team = looks.team,
                                        .tint = looks.tint});
    mst_array_push(&hud->props.figures, figure);
    return 0;
}

static const char *name_picture(lua_State *lua, mst_hud *hud, mst_texture *texture) {
    for (int i = 0; i < hud->pictures.count; i++) {
        if (hud->pictures.items[i]->picture.texture == texture) {
            return hud->pictures.items[i]->name;
        }
    }
    const char *name = lua_pushfstring(lua, "@portrait %d", hud->pictures.count);
    mst_named_picture *named = MST_NEW(mst_named_picture);
    *named = (mst_named_picture){mst_duplicate(name, strlen(name) + 1, 1),
                                 {.texture = texture, .width = MST_PORTRAIT_SIDE, .height = MST_PORTRAIT_SIDE}};
    mst_array_push(&hud->pictures, named);
    mst_interface_set_picture(hud->def.interface, named->name, &named->picture);
    return named->name;
}

static int portrait(lua_State *lua) {
    static const char *const keys[] = {"model", "type", "player", "colour", "tint", NULL};
    mst_hud *hud = mst_hud_of(lua);
    mst_interface_check_options(lua, 1, keys);
    look looks = check_look(lua);
    if (hud->pictures.count >= MOST_PORTRAITS) {
        mst_lua_raise(lua, "there is room for %d portraits, and each colour of a model is one", MOST_PORTRAITS);
    }
    const mst_figure *figure = figure_of(hud, &looks);
    mst_texture *texture =
        figure ? mst_portraits_get(hud->portraits, looks.name,
                                   &(mst_portrait_def){figure->gpu, figure->revision, looks.team, looks.tint})
               : NULL;
    lua_pushstring(lua, texture ? name_picture(lua, hud, texture) : NULL);
    return 1;
}

static int minimap(lua_State *lua) {
    mst_hud *hud = mst_hud_of(lua);
    if (!hud->def.stage->view->terrain) {
        return 0;
    }
    mst_minimap_update(&hud->minimap, hud->def.gfx, hud->def.stage, &hud->selection, hud->elapsed);
    mst_interface_set_picture(hud->def.interface, MST_MINIMAP_NAME, &hud->minimap.picture);
    lua_pushstring(lua, MST_MINIMAP_NAME);
    return 1;
}

const luaL_Reg mst_hud_world_functions[] = {
    {"pick", pick}, {"ground", ground}, {"project", project},   {"height", height},   {"decal", decal},
    {"line", line}, {"model", model},   {"portrait", portrait}, {"minimap", minimap}, {0},
};
