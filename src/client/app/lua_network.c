// The table `network`. data/lua/network.lua describes it.
#include "client/app/network.h"

static const char *optional_text(lua_State *lua, const char *key) {
    int type = lua_getfield(lua, 1, key); // stays on the stack, which keeps the text
    if (type != LUA_TNIL && type != LUA_TSTRING) {
        mst_lua_raise(lua, "%s should be a string, not %s", key, mst_lua_describe(lua, -1));
    }
    return lua_tostring(lua, -1);
}

static int open_net(lua_State *lua, bool is_host) {
    mst_app_network *self = mst_interface_context(lua);
    luaL_checktype(lua, 1, LUA_TTABLE);
    if (self->has_match || self->app->play) {
        mst_lua_raise(lua, "leave the match first");
    }
    mst_net_def def = {.game = self->app->def.session.match.game, .log = self->app->def.session.match.log};
    def.extension = self->app->def.session.match.extension;
    def.address = optional_text(lua, "address");
    def.name = optional_text(lua, "name");
    def.password = optional_text(lua, "password");
    def.map = is_host ? optional_text(lua, "map") : NULL;
    lua_getfield(lua, 1, "spectate");
    def.spectates = lua_toboolean(lua, -1);
    def.most_spectators = MST_MOST_SPECTATORS;
    def.seed = mst_net_new_seed();
    def.keeps_token = true;

    mst_error error;
    mst_path folder;
    if (def.map && !mst_game_find_own_map(self->app->game, def.map, &folder, &error)) {
        return mst_interface_push_outcome(lua, false, &error);
    }
    mst_app_network_leave(self);
    self->net = is_host ? mst_net_host(&def, &error) : mst_net_join(&def, &error);
    return mst_interface_push_outcome(lua, self->net != NULL, &error);
}

static int network_host(lua_State *lua) {
    return open_net(lua, true);
}

static int network_join(lua_State *lua) {
    return open_net(lua, false);
}

static int network_leave(lua_State *lua) {
    mst_app_network *self = mst_interface_context(lua);
    if (self->has_match) {
        mst_app_leave(self->app, NULL);
    } else {
        mst_app_network_leave(self);
    }
    return 0;
}

// NULL for a place that is free.
static json_t *describe_member(const mst_net_status *status, int id) {
    const mst_member *member = id >= 0 ? &status->lobby.members[id] : NULL;
    if (!member || member->state == MST_MEMBER_NONE) {
        return NULL;
    }
    return json_pack("{si ss ss so* sb sb sb sb si}", "id", id, "name", member->name, "state",
                     mst_member_state_names[member->state], "seat",
                     member->seat == MST_NO_SEAT ? NULL : json_integer(member->seat + 1), "is_host",
                     id == MST_HOST_MEMBER, "is_me", id == status->member, "ready", member->ready, "replaced",
                     member->is_replaced, "ping", member->ping_ms);
}

static json_t *describe_seats(const mst_net_status *status) {
    json_t *seats = json_array();
    for (int i = 0; i < status->lobby.setup.seat_count; i++) {
        const mst_seat *seat = &status->lobby.setup.seats[i];
        json_array_append_new(seats,
                              json_pack("{si ss si ss so*}", "player", seat->player, "kind",
                                        mst_seat_kind_names[seat->kind], "team", seat->team, "level", seat->level,
                                        "member", describe_member(status, mst_lobby_member_in(&status->lobby, i))));
    }
    return seats;
}

static int network_status(lua_State *lua) {
    const mst_app_network *self = mst_interface_context(lua);
    if (!self->net) {
        return 0;
    }
    mst_net_status status = mst_net_status_of(self->net);
    const mst_lobby *lobby = &status.lobby;
    json_t *members = json_array();
    for (int i = 0; i < MST_MOST_MEMBERS; i++) {
        json_array_append_new(members, describe_member(&status, i));
    }
    mst_error refusal;
    bool can_start = mst_lobby_can_start(lobby, &refusal);
    mst_interface_push_json(
        lua,
        json_pack("{ss so* sb ss si ss sb so so so* ss* sf sf sf}", "phase", mst_net_phase_names[status.phase], "error",
                  status.phase == MST_NET_FAILED ? json_string_nocheck(status.error.message) : NULL, "is_host",
                  status.is_host, "address", status.address.host, "port", status.address.port, "map", lobby->setup.map,
                  "map_is_outside", lobby->setup.map_is_outside, "seats", describe_seats(&status), "members", members,
                  "me", describe_member(&status, status.member), "refusal", can_start ? NULL : refusal.message,
                  "input_delay", (double)lobby->input_delay / MST_TICKS_PER_SECOND, "behind",
                  (double)status.ticks_behind / MST_TICKS_PER_SECOND, "stalled", status.stalled));
    return 1;
}

static int network_notices(lua_State *lua) {
    const mst_app_network *self = mst_interface_context(lua);
    lua_Integer skipped = luaL_optinteger(lua, 1, 0);
    int count = self->net ? mst_net_status_of(self->net).notice_count : 0;
    json_t *notices = json_array();
    mst_notice notice;
    for (int number = count - 1; number >= 0 && number >= skipped && mst_net_notice(self->net, number, &notice);
         number--) {
        json_array_insert_new(notices, 0,
                              json_pack("{ss ss ss}", "kind", mst_notice_kind_names[notice.kind], "from", notice.from,
                                        "text", notice.text));
    }
    mst_interface_push_json(lua, notices);
    lua_pushinteger(lua, count);
    return 2;
}

static int ask(lua_State *lua, mst_request request, const char *text) {
    const mst_app_network *self = mst_interface_context(lua);
    if (!self->net) {
        mst_lua_raise(lua, "there is no lobby or network match");
    }
    mst_setup_copy_text(request.text, sizeof request.text, text);
    mst_net_request(self->net, &request);
    return 0;
}

static int check_between(lua_State *lua, int index, int low, int high) {
    lua_Integer value = luaL_checkinteger(lua, index);
    luaL_argcheck(lua, value >= low && value <= high, index, "out of range");
    return (int)value;
}

static int check_seat(lua_State *lua) {
    return check_between(lua, 1, 1, MST_MAX_SEATS) - 1;
}

static int network_say(lua_State *lua) {
    return ask(lua, (mst_request){MST_REQUEST_CHAT, .value = lua_toboolean(lua, 2)}, luaL_checkstring(lua, 1));
}

static int network_sit(lua_State *lua) {
    return ask(lua, (mst_request){MST_REQUEST_SIT, .seat = lua_isnoneornil(lua, 1) ? MST_NO_SEAT : check_seat(lua)},
               "");
}

static int network_set_team(lua_State *lua) {
    int team = check_between(lua, 2, 1, MST_MAX_PLAYERS);
    return ask(lua, (mst_request){MST_REQUEST_TEAM, .seat = check_seat(lua), .value = team}, "");
}

static int network_set_ready(lua_State *lua) {
    return ask(lua, (mst_request){MST_REQUEST_READY, .value = lua_toboolean(lua, 1)}, "");
}

static int network_set_seat(lua_State *lua) {
    int kind = luaL_checkoption(lua, 2, NULL, mst_seat_kind_names);
    const char *level = luaL_optstring(lua, 3, "");
    return ask(lua, (mst_request){MST_REQUEST_SEAT, .seat = check_seat(lua), .value = kind}, level);
}

static int network_set_map(lua_State *lua) {
    const mst_app_network *self = mst_interface_context(lua);
    const char *map = luaL_checkstring(lua, 1);
    mst_path folder;
    mst_error error;
    if (!mst_game_find_own_map(self->app->game, map, &folder, &error)) {
        mst_lua_raise(lua, "%s", error.message);
    }
    return ask(lua, (mst_request){.kind = MST_REQUEST_MAP}, map);
}

static int network_start(lua_State *lua) {
    return ask(lua, (mst_request){.kind = MST_REQUEST_START}, "");
}

static int network_remove(lua_State *lua) {
    return ask(lua, (mst_request){MST_REQUEST_REMOVE, .value = check_between(lua, 1, 0, MST_MOST_MEMBERS - 1)}, "");
}

static int network_replace(lua_State *lua) {
    return ask(lua, (mst_request){MST_REQUEST_REPLACE, .value = check_between(lua, 1, 0, MST_MOST_MEMBERS - 1)}, "");
}

const luaL_Reg mst_network_functions[] = {
    {"host", network_host},         {"join", network_join},         {"leave", network_leave},
    {"status", network_status},     {"notices", network_notices},   {"say", network_say},
    {"sit", network_sit},           {"set_team", network_set_team}, {"set_ready", network_set_ready},
    {"set_seat", network_set_seat}, {"set_map", network_set_map},   {"start", network_start},
    {"remove", network_remove},     {"replace", network_replace},   {NULL, NULL},
};
