// What the members ask for: seats, teams, the map, chat, and the start.
#include "play/net/host.h"

#include "play/bot/bot.h"

#include <string.h>

enum { CHAT_BURST = 8 };

static const double chats_a_second = 1.0;

static bool has_bot_level(const mst_game *game, const char *level) {
    mst_bot_levels levels = mst_bot_levels_of(game);
    for (int i = 0; i < levels.count; i++) {
        if (!level[0] || strcmp(levels.names[i], level) == 0) {
            return true;
        }
    }
    return false;
}

// What was agreed to has changed.
static void ask_again(mst_net *net) {
    for (int member = 0; member < MST_MOST_MEMBERS; member++) {
        net->status.lobby.members[member].ready = false;
    }
}

// Keeps the seats that the new map has too. Those who lose theirs move to an open one, or watch.
static void move_to(mst_lobby *lobby, mst_setup setup) {
    for (int seat = 0; seat < setup.seat_count; seat++) {
        bool is_kept = seat < lobby->setup.seat_count;
        setup.seats[seat].kind = is_kept ? lobby->setup.seats[seat].kind : MST_SEAT_HUMAN;
        mst_setup_copy_text(setup.seats[seat].level, MST_SEAT_TEXT_CAPACITY,
                            is_kept ? lobby->setup.seats[seat].level : "");
    }
    setup.seed = lobby->setup.seed;
    lobby->setup = setup;
    for (int i = 0; i < MST_MOST_MEMBERS; i++) {
        if (lobby->members[i].state != MST_MEMBER_NONE && lobby->members[i].seat >= setup.seat_count) {
            lobby->members[i].seat = mst_lobby_open_seat(lobby);
        }
    }
}

static bool choose_map(mst_net *net, const char *map, mst_error *error) {
    mst_host *host = net->host;
    mst_setup setup;
    mst_content content = {0};
    if (!mst_setup_default(host->game, map, &setup, error) ||
        !mst_content_measure(&(mst_match_def){net->def.game, map, .extension = net->def.extension}, &content, error)) {
        mst_array_free(&content);
        return false;
    }
    mst_array_free(&host->content);
    host->content = content;
    host->offer++;
    net->map = mst_path_format("%s", setup.map_is_outside ? map : setup.map);
    move_to(&net->status.lobby, setup);
    ask_again(net);
    for (int member = 0; member < MST_MOST_MEMBERS; member++) {
        mst_host_offer(net, member);
    }
    return true;
}

static int count_seats(const mst_game *game, const char *map) {
    mst_setup setup;
    mst_error ignored; // choosing the map reports it
    return mst_setup_default(game, map, &setup, &ignored) ? setup.seat_count : 0;
}

// With no map named, it is the default, or else the smallest that has enough seats.
static bool choose_first_map(mst_net *net, int seats, mst_error *error) {
    const mst_game *game = net->host->game;
    const char *map = net->def.map;
    mst_names names = {0};
    if (!map && count_seats(game, NULL) < seats) {
        mst_game_list_maps(game, &names);
    }
    int fewest = MST_MAX_SEATS + 1;
    for (int i = 0; i < names.count; i++) {
        int count = count_seats(game, names.items[i]);
        if (count >= seats && count < fewest) {
            fewest = count;
            map = names.items[i];
        }
    }
    bool is_chosen = choose_map(net, map, error);
    mst_names_free(&names);
    return is_chosen;
}

bool mst_host_open_lobby(mst_net *net, mst_error *error) {
    const mst_net_def *def = &net->def;
    mst_lobby *lobby = &net->status.lobby;
    lobby->setup.seed = def->seed;
    if (!choose_first_map(net, def->players + def->bots, error)) {
        return false;
    }
    int seat_count = lobby->setup.seat_count;
    int players = def->players > 0 ? def->players : mst_max(seat_count - def->bots, 1);
    if (players + def->bots > seat_count) {
        return mst_fail(error, "%s: has %d seat%s, and %d are wanted; choose another map",
                        lobby->setup.map[0] ? lobby->setup.map : net->host->game->name, seat_count,
                        seat_count == 1 ? "" : "s", players + def->bots);
    }
    if (def->bots > 0 && !has_bot_level(net->host->game, "")) {
        return mst_fail(error, "%s: has no bot", net->host->game->name);
    }
    for (int seat = players; seat < seat_count; seat++) {
        lobby->setup.seats[seat].kind = seat < players + def->bots ? MST_SEAT_BOT : MST_SEAT_CLOSED;
    }
    mst_member *own = &lobby->members[MST_HOST_MEMBER];
    own->state = def->is_dedicated ? MST_MEMBER_NONE : MST_MEMBER_IN_LOBBY;
    own->seat = def->is_dedicated || def->spectates ? MST_NO_SEAT : 0;
    mst_setup_copy_text(own->name, sizeof own->name, def->name);
    return true;
}

static int team_of(const mst_lobby *lobby, int member) {
    int seat = lobby->members[member].seat;
    return seat == MST_NO_SEAT ? -1 : lobby->setup.seats[seat].team;
}

// Spectators see through the fog, so during a match they talk only among themselves.
static bool chat(mst_net *net, int member, const mst_request *request, mst_error *error) {
    const mst_lobby *lobby = &net->status.lobby;
    if (!mst_allowance_spend(&net->host->attendance[member].chat, 1.0, chats_a_second, CHAT_BURST, net->now)) {
        return mst_fail(error, "You are writing too fast.");
    }
    bool is_watching = lobby->has_started && lobby->members[member].seat == MST_NO_SEAT;
    bool is_for_team = request->value || (is_watching && member != MST_HOST_MEMBER);
    mst_notice notice = mst_notice_format(is_for_team ? MST_NOTICE_TEAM_CHAT : MST_NOTICE_CHAT, "%s", request->text);
    memcpy(notice.from, lobby->members[member].name, sizeof notice.from);
    for (int other = 0; other < MST_MOST_MEMBERS && request->text[0]; other++) {
        bool is_present = lobby->members[other].state != MST_MEMBER_NONE;
        if (!is_for_team || (is_present && team_of(lobby, other) == team_of(lobby, member))) {
            mst_host_tell(net, other, notice);
        }
    }
    return true;
}

static bool sit(mst_net *net, int member, int seat, mst_error *error) {
    mst_lobby *lobby = &net->status.lobby;
    if (seat == lobby->members[member].seat) {
        return true;
    }
    if (seat == MST_NO_SEAT && member != MST_HOST_MEMBER &&
        mst_lobby_count_spectators(lobby) >= net->def.most_spectators) {
        return mst_fail(error, "There is no room for a spectator.");
    }
    if (seat != MST_NO_SEAT &&
        (lobby->setup.seats[seat].kind != MST_SEAT_HUMAN || mst_lobby_member_in(lobby, seat) >= 0)) {
        return mst_fail(error, "That seat is not open.");
    }
    lobby->members[member].seat = seat;
    lobby->members[member].ready = false;
    return true;
}

static bool set_team(mst_net *net, int member, const mst_request *request, mst_error *error) {
    mst_lobby *lobby = &net->status.lobby;
    bool may_set = member == MST_HOST_MEMBER || request->seat == lobby->members[member].seat;
    if (!may_set || request->seat == MST_NO_SEAT || request->value < 1 || request->value > MST_MAX_PLAYERS) {
        return mst_fail(error, "You cannot choose that team.");
    }
    lobby->setup.seats[request->seat].team = request->value;
    ask_again(net);
    return true;
}

static bool set_seat(mst_net *net, const mst_request *request, mst_error *error) {
    mst_lobby *lobby = &net->status.lobby;
    if (request->seat == MST_NO_SEAT || request->value > MST_SEAT_BOT ||
        mst_lobby_member_in(lobby, request->seat) >= 0) {
        return mst_fail(error, "That seat cannot be changed.");
    }
    if (request->value == MST_SEAT_BOT && !has_bot_level(net->host->game, request->text)) {
        return mst_fail(error, "The game has no such bot.");
    }
    mst_seat *seat = &lobby->setup.seats[request->seat];
    seat->kind = (mst_seat_kind)request->value;
    mst_setup_copy_text(seat->level, sizeof seat->level, seat->kind == MST_SEAT_BOT ? request->text : "");
    ask_again(net);
    return true;
}

static bool start(mst_net *net, mst_error *error) {
    mst_lobby *lobby = &net->status.lobby;
    if (!mst_lobby_can_start(lobby, error)) {
        return false;
    }
    for (int i = 0; i < lobby->setup.seat_count; i++) {
        mst_seat *seat = &lobby->setup.seats[i];
        int member = mst_lobby_member_in(lobby, i);
        if (member >= 0) {
            mst_setup_copy_text(seat->name, sizeof seat->name, lobby->members[member].name);
        } else if (seat->kind == MST_SEAT_HUMAN) {
            seat->kind = MST_SEAT_CLOSED;
        }
    }
    for (int member = 0; member < MST_MOST_MEMBERS; member++) {
        if (lobby->members[member].state != MST_MEMBER_NONE) {
            lobby->members[member].state = MST_MEMBER_LOADING;
        }
    }
    lobby->has_started = true;
    net->setup = lobby->setup;
    net->status.phase = MST_NET_LOADING;
    net->host->started_at = net->now;
    return true;
}

void mst_host_replace(mst_net *net, int member) {
    mst_member *gone = &net->status.lobby.members[member];
    bool is_away = gone->state == MST_MEMBER_GONE || gone->state == MST_MEMBER_LOADING;
    if (is_away && gone->seat != MST_NO_SEAT && !gone->is_replaced && has_bot_level(net->host->game, "")) {
        gone->is_replaced = true;
        net->host->lobby_changed = true;
        mst_host_announce(net, mst_notice_format(MST_NOTICE_NEWS, "A bot is playing for %s.", gone->name));
    }
}

static bool change_lobby(mst_net *net, int member, const mst_request *request, mst_error *error) {
    mst_lobby *lobby = &net->status.lobby;
    if (request->seat >= lobby->setup.seat_count) {
        return mst_fail(error, "There is no such seat.");
    }
    net->host->lobby_changed = true;
    switch (request->kind) {
    case MST_REQUEST_SIT:
        return sit(net, member, request->seat, error);
    case MST_REQUEST_TEAM:
        return set_team(net, member, request, error);
    case MST_REQUEST_READY:
        lobby->members[member].ready = request->value != 0;
        return true;
    case MST_REQUEST_SEAT:
        return set_seat(net, request, error);
    case MST_REQUEST_MAP:
        return choose_map(net, request->text, error);
    default:
        return start(net, error);
    }
}

void mst_host_meet_request(mst_net *net, int member, const mst_request *request) {
    const mst_lobby *lobby = &net->status.lobby;
    mst_error error;
    bool is_met = true;
    if (request->kind == MST_REQUEST_CHAT) {
        is_met = chat(net, member, request, &error);
    } else if (request->kind == MST_REQUEST_REMOVE) {
        if (request->value != MST_HOST_MEMBER && lobby->members[request->value].state != MST_MEMBER_NONE) {
            mst_host_expel(net, request->value, "the host's choice");
        }
    } else if (request->kind == MST_REQUEST_REPLACE) {
        mst_host_replace(net, request->value);
    } else if (!lobby->has_started) {
        is_met = change_lobby(net, member, request, &error);
    }
    if (!is_met) {
        mst_host_tell(net, member, mst_notice_format(MST_NOTICE_NEWS, "%s", error.message));
    }
}
