// The map, as far as the bot's team has explored it. Routes are not offered, since they go round hidden buildings.
#include "play/bot/internal.h"

#include "core/base/sort.h"
#include "world/sim/vision.h"

#define FURTHEST_TREE 128.0f

// Where trees that were felled out of sight still stand.
static const mst_map *known_terrain(const mst_bot *bot) {
    mst_knowledge known;
    return mst_vision_knowledge(bot->sim, bot->player, &known) ? known.terrain : bot->sim->map;
}

static bool is_explored(const mst_bot *bot, mst_vec2 point) {
    mst_vec2 extent = mst_map_extent(bot->sim->map);
    bool is_on_map = point.x >= 0.0f && point.z >= 0.0f && point.x <= extent.x && point.z <= extent.z;
    return (is_on_map || !bot->sim->has_terrain) && mst_vision_has_explored(bot->sim, bot->player, point);
}

static int get_size(lua_State *lua) {
    const mst_sim *sim = mst_bot_of(lua)->sim;
    if (sim->has_terrain) {
        mst_lua_push_vec2(lua, mst_map_extent(sim->map));
    }
    return sim->has_terrain;
}

static int get_start(lua_State *lua) {
    const mst_bot *bot = mst_bot_thinking(lua);
    mst_lua_push_vec2(lua, mst_player_get(bot->sim, bot->player)->start);
    return 1;
}

static int sees(lua_State *lua) {
    const mst_bot *bot = mst_bot_thinking(lua);
    const mst_sight *sight = &bot->sim->sight;
    mst_vec2 point = mst_bot_check_place(lua, 1, "the place");
    lua_pushboolean(lua, !sight->sees_point || sight->sees_point(sight->context, bot->player, point));
    return 1;
}

static int ground(lua_State *lua) {
    const mst_bot *bot = mst_bot_thinking(lua);
    mst_vec2 point = mst_bot_check_place(lua, 1, "the place");
    if (!is_explored(bot, point)) {
        lua_pushnil(lua);
        return 1;
    }
    mst_lua_push_number(lua, mst_map_height_at(known_terrain(bot), point));
    mst_lua_push_number(lua, mst_map_water_depth_at(known_terrain(bot), point));
    return 2;
}

static int trees(lua_State *lua) {
    const float steps_per_metre = 1024.0f;
    mst_bot *bot = mst_bot_thinking(lua);
    const mst_map *map = known_terrain(bot);
    mst_vec2 centre = mst_bot_check_place(lua, 1, "the place");
    float radius = mst_api_check_number(lua, 2, "the radius", 0.0f, FURTHEST_TREE);
    int most = lua_isnoneornil(lua, 3) ? INT_MAX : (int)mst_api_check_number(lua, 3, "the most", 0, MST_MAX_ENTITIES);
    mst_cell low = mst_map_cell_at(map, mst_vec2_subtract(centre, (mst_vec2){radius, radius}));
    mst_cell high = mst_map_cell_at(map, mst_vec2_add(centre, (mst_vec2){radius, radius}));
    mst_lua_charge(lua, (int64_t)(high.x - low.x + 1) * (high.z - low.z + 1));
    bot->trees.count = 0;
    bot->found.count = 0;
    mst_map_find_trees(map, (mst_cell_rect){low.x, low.z, high.x + 1, high.z + 1}, &bot->trees);
    for (int i = 0; i < bot->trees.count; i++) {
        mst_vec2 point = mst_map_cell_centre(map, bot->trees.items[i].cell);
        float distance = mst_vec2_distance(point, centre);
        if (!bot->trees.items[i].felled && distance <= radius && is_explored(bot, point)) {
            mst_array_push(&bot->found, (uint64_t)(distance * steps_per_metre) << 32 | (uint32_t)i);
        }
    }
    mst_sort_keys(bot->found.items, bot->found.count);
    lua_newtable(lua);
    for (int i = 0; i < mst_min(bot->found.count, most); i++) {
        mst_lua_push_vec2(lua, mst_map_cell_centre(map, bot->trees.items[(uint32_t)bot->found.items[i]].cell));
        lua_rawseti(lua, -2, i + 1);
    }
    lua_pushinteger(lua, bot->found.count);
    return 2;
}

// Trees never touch, so there is always a way between them.
static int is_clear(lua_State *lua) {
    const mst_bot *bot = mst_bot_thinking(lua);
    const mst_map *map = known_terrain(bot);
    const mst_mover *mover = mst_preset_get(mst_bot_check_type(lua, 1), bot->sim->movers);
    mst_vec2 from = mst_bot_check_place(lua, 2, "the start");
    mst_vec2 to = mst_bot_check_place(lua, 3, "the goal");
    if (!mover) {
        mst_lua_raise(lua, "the type \"%s\" has no mover component", lua_tostring(lua, 1));
    }
    float stride = mst_map_describe(map)->cell_size;
    int steps = 1 + (int)(mst_minf(mst_vec2_distance(from, to) / stride, 2 * MST_MAP_MAX_SIDE));
    float least_levelness = mst_cos(mst_minf(mover->climb, mover->descend) * MST_RADIANS_PER_DEGREE);
    mst_lua_charge(lua, steps);
    bool is_open = true;
    for (int step = 0; is_open && step <= steps; step++) {
        mst_vec2 point = mst_vec2_add(from, mst_vec2_scale(mst_vec2_subtract(to, from), (float)step / (float)steps));
        mst_cell cell = mst_map_cell_at(map, point);
        float depth = mst_map_cell_water_depth(map, cell);
        bool suits = depth > 0.0f
                         ? mover->surfaces & MST_SURFACE_WATER
                         : mover->surfaces & MST_SURFACE_LAND && mst_map_normal_at(map, point).y >= least_levelness;
        is_open =
            is_explored(bot, point) && (mover->surfaces & MST_SURFACE_AIR ||
                                        (suits && mst_map_get(map, MST_LAYER_GROUND, cell) != MST_GROUND_BLOCKED));
    }
    lua_pushboolean(lua, is_open);
    return 1;
}

static int distance(lua_State *lua) {
    mst_vec2 from = mst_bot_check_place(lua, 1, "the first place");
    lua_pushnumber(lua, mst_vec2_distance(from, mst_bot_check_place(lua, 2, "the second place")));
    return 1;
}

const mst_api_member mst_bot_ground_members[] = {
    {"size", .get = get_size},      {"start", .get = get_start},
    {"sees", .call = sees},         {"ground", .call = ground},
    {"trees", .call = trees},       {"is_clear", .call = is_clear},
    {"distance", .call = distance}, {0},
};
