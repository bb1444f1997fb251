// Players, what they see, how they stand towards each other, and who wins.
#include "world/rules/api.h"

static int get_player_count(lua_State *lua) {
    const mst_sim *sim = mst_rules_running(lua)->sim;
    int count = 0;
    while (mst_player_exists(sim, count + 1)) {
        count++;
    }
    lua_pushinteger(lua, count);
    return 1;
}

static int in_play(lua_State *lua) {
    const mst_sim *sim = mst_rules_running(lua)->sim;
    lua_pushboolean(lua, !mst_player_get(sim, mst_api_check_player(lua, 1, "the player"))->defeated);
    return 1;
}

static int player(lua_State *lua) {
    const mst_sim *sim = mst_rules_running(lua)->sim;
    mst_lua_push_entity(lua, sim->players[mst_api_check_player(lua, 1, "the player")]);
    return 1;
}

static int stance(lua_State *lua) {
    const mst_sim *sim = mst_rules_running(lua)->sim;
    int first = mst_api_check_player(lua, 1, "the player");
    int second = mst_api_check_player(lua, 2, "the other player");
    const char *friendly = mst_players_are_allies(sim, first, second) ? "ally" : "neutral";
    lua_pushstring(lua, mst_players_are_enemies(sim, first, second) ? "enemy" : friendly);
    return 1;
}

static int set_stance(lua_State *lua) {
    static const char *const stances[] = {"enemy", "ally", NULL};
    mst_sim *sim = mst_rules_running(lua)->sim;
    int first = mst_api_check_player(lua, 1, "the player");
    int second = mst_api_check_player(lua, 2, "the other player");
    mst_player_set_ally(sim, first, second, mst_api_check_choice(lua, 3, "stance", stances) == 1);
    return 0;
}

static int sees(lua_State *lua) {
    const mst_sim *sim = mst_rules_running(lua)->sim;
    int seer = mst_api_check_player(lua, 1, "the player");
    if (lua_islightuserdata(lua, 2)) {
        lua_pushboolean(lua, mst_entity_is_seen(sim, seer, mst_lua_to_entity(lua, 2)));
        return 1;
    }
    mst_vec2 point = mst_api_check_point(lua, 2, "what is looked at");
    lua_pushboolean(lua, !sim->sight.sees_point || seer == MST_NEUTRAL ||
                             sim->sight.sees_point(sim->sight.context, seer, point));
    return 1;
}

static int win(lua_State *lua) {
    mst_sim *sim = mst_rules_running(lua)->sim;
    mst_sim_declare_winner(sim, mst_player_get(sim, mst_api_check_player(lua, 1, "the winner"))->team);
    return 0;
}

static int defeat(lua_State *lua) {
    mst_sim *sim = mst_rules_running(lua)->sim;
    mst_player_defeat(sim, mst_api_check_player(lua, 1, "the player"));
    return 0;
}

static int get_winner(lua_State *lua) {
    int team = mst_rules_running(lua)->sim->winner;
    lua_pushinteger(lua, team);
    return team ? 1 : 0;
}

const mst_api_member mst_api_player_members[] = {
    {"player_count", .get = get_player_count},
    {"in_play", .call = in_play},
    {"player", .call = player},
    {"stance", .call = stance},
    {"set_stance", .call = set_stance},
    {"sees", .call = sees},
    {"win", .call = win},
    {"defeat", .call = defeat},
    {"winner", .get = get_winner},
    {0},
};
