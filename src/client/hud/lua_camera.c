// The table `camera`.
#include "client/hud/bindings.h"

static int get(lua_State *lua) {
    const mst_orbit *orbit = &mst_hud_of(lua)->def.stage->orbit;
    lua_newtable(lua);
    mst_hud_set_number(lua, "x", orbit->pose.focus.x);
    mst_hud_set_number(lua, "z", orbit->pose.focus.z);
    mst_hud_set_number(lua, "azimuth", orbit->pose.azimuth);
    mst_hud_set_number(lua, "inclination", orbit->pose.inclination);
    mst_hud_set_number(lua, "distance", orbit->pose.radius);
    return 1;
}

static void cut_to(mst_stage *stage, mst_orbit_pose pose) {
    mst_orbit_jump(&stage->orbit, stage->view->terrain, pose);
    mst_orbit_place_camera(&stage->orbit, stage->view->terrain, &stage->camera);
}

// It takes any table, so that an entity or an event's point will do.
static int set(lua_State *lua) {
    mst_stage *stage = mst_hud_of(lua)->def.stage;
    luaL_checktype(lua, 1, LUA_TTABLE);
    mst_orbit_pose pose = stage->orbit.goal;
    pose.focus.x = mst_hud_number_option(lua, 1, "x", pose.focus.x);
    pose.focus.z = mst_hud_number_option(lua, 1, "z", pose.focus.z);
    pose.azimuth = mst_hud_number_option(lua, 1, "azimuth", pose.azimuth);
    pose.inclination = mst_hud_number_option(lua, 1, "inclination", pose.inclination);
    pose.radius = mst_hud_number_option(lua, 1, "distance", pose.radius);
    if (lua_toboolean(lua, 2)) {
        cut_to(stage, pose);
    } else {
        stage->orbit.goal = pose;
    }
    return 0;
}

static float limit(lua_State *lua, const char *key, float otherwise, float low, float high) {
    float value = mst_hud_number_option(lua, 1, key, otherwise);
    if (value < low || value > high) {
        mst_lua_raise(lua, "`%s` should be from %g to %g, not %g", key, low, high, value);
    }
    return value;
}

static int set_limits(lua_State *lua) {
    static const char *const keys[] = {"least_distance", "most_distance", "least_inclination", "most_inclination",
                                       "field_of_view",  "pan_speed",     "turn_speed",        NULL};
    const float farthest = 5000.0f;
    const float steepest = 89.0f;
    mst_stage *stage = mst_hud_of(lua)->def.stage;
    mst_interface_check_options(lua, 1, keys);
    mst_orbit_def def = mst_orbit_defaults();
    def.max_radius = limit(lua, "most_distance", def.max_radius, 0.5f, farthest);
    def.min_radius = limit(lua, "least_distance", mst_minf(def.min_radius, def.max_radius), 0.5f, def.max_radius);
    def.max_inclination = limit(lua, "most_inclination", def.max_inclination, 1.0f, steepest);
    def.min_inclination =
        limit(lua, "least_inclination", mst_minf(def.min_inclination, def.max_inclination), 1.0f, def.max_inclination);
    def.field_of_view = limit(lua, "field_of_view", def.field_of_view, 5.0f, 120.0f);
    def.pan_speed = limit(lua, "pan_speed", def.pan_speed, 0.0f, 20.0f);
    def.turn_speed = limit(lua, "turn_speed", def.turn_speed, 0.0f, 1000.0f);
    stage->orbit.def = def;
    cut_to(stage, stage->orbit.goal);
    return 0;
}

static float axis(lua_State *lua, const char *key) {
    return mst_clampf(mst_hud_number_option(lua, 1, key, 0.0f), -1.0f, 1.0f);
}

static int steer(lua_State *lua) {
    static const char *const keys[] = {"right",        "forward",      "spin",       "tilt", "zoom",
                                       "spin_degrees", "tilt_degrees", "zoom_steps", NULL};
    const float most_steps = 100.0f;
    mst_hud *hud = mst_hud_of(lua);
    mst_interface_check_options(lua, 1, keys);
    mst_orbit_input input = {
        .pan_right = axis(lua, "right"),
        .pan_forward = axis(lua, "forward"),
        .spin = axis(lua, "spin"),
        .tilt = axis(lua, "tilt"),
        .zoom = axis(lua, "zoom"),
        .spin_degrees = mst_hud_number_option(lua, 1, "spin_degrees", 0.0f),
        .tilt_degrees = mst_hud_number_option(lua, 1, "tilt_degrees", 0.0f),
        .zoom_steps = mst_clampf(mst_hud_number_option(lua, 1, "zoom_steps", 0.0f), -most_steps, most_steps),
    };
    mst_stage_steer(hud->def.stage, hud->viewport, &input, hud->has_steered ? 0.0f : hud->elapsed);
    hud->has_steered = true;
    return 0;
}

// A corner that looks over the horizon stops a few times the camera's distance away.
static int outline(lua_State *lua) {
    const float farthest_share = 2.5f;
    const mst_stage *stage = mst_hud_of(lua)->def.stage;
    float width = (float)stage->camera.viewport.width;
    float height = (float)stage->camera.viewport.height;
    const vec2s corners[] = {{{0.0f, 0.0f}}, {{width, 0.0f}}, {{width, height}}, {{0.0f, height}}};
    lua_newtable(lua);
    for (int i = 0; i < MST_COUNT_OF(corners); i++) {
        mst_ray ray = mst_camera_ray(&stage->camera, corners[i]);
        float distance = (ray.origin.y - stage->orbit.focus_height) / mst_maxf(-ray.direction.y, 1e-4f);
        distance = mst_minf(distance, farthest_share * stage->orbit.pose.radius);
        mst_hud_push_point(lua, mst_from_glm(mst_ray_at(ray, distance)));
        lua_rawseti(lua, -2, i + 1);
    }
    return 1;
}

const luaL_Reg mst_hud_camera_functions[] = {
    {"get", get}, {"set", set}, {"set_limits", set_limits}, {"steer", steer}, {"outline", outline}, {0},
};
