// A guest's connection: proving who it is, checking its files against the host's, and calling again when cut off.
#include "play/net/guest.h"

#include "core/base/text.h"

#include <string.h>

enum { HOST_PEER = 0, OFFER_BURST = 100, OFFERS_A_SECOND = 10, NOTICE_BURST = 400, NOTICES_A_SECOND = 40 };

static const double joining_patience = 10.0;
static const double rejoining_patience = 120.0;
static const double call_seconds = 4.0;

static void call(mst_net *net) {
    net->guest->stage = MST_GUEST_CALLING;
    net->guest->called_at = net->now;
    net->link.connect(net->link.context);
}

static void leave(mst_net *net, const char *reason) {
    mst_guest *guest = net->guest;
    if (guest->stage != MST_GUEST_CALLING && guest->stage != MST_GUEST_PARTED) {
        mst_net_send_text(net, HOST_PEER, MST_MESSAGE_FAREWELL, reason);
        net->link.close(net->link.context, HOST_PEER);
    }
    guest->stage = MST_GUEST_PARTED;
}

static void request(mst_net *net, const mst_request *wanted) {
    mst_guest *guest = net->guest;
    mst_message message = {.kind = MST_MESSAGE_REQUEST, .number = guest->offer, .request = *wanted};
    if (guest->stage == MST_GUEST_PRESENT && wanted->kind < MST_REQUEST_SEAT &&
        mst_allowance_spend(&guest->traffic, mst_message_cost(&message, strlen(wanted->text)), MST_GUEST_RATE,
                            MST_GUEST_BURST, net->now)) {
        mst_net_send(net, HOST_PEER, &message, MST_DELIVER_SURELY);
    }
}

static void answer_challenge(mst_net *net, const mst_message *challenge) {
    mst_guest *guest = net->guest;
    mst_error engine = mst_net_engine();
    if (challenge->number != MST_PROTOCOL || strcmp(challenge->text, engine.message) != 0) {
        mst_net_fail(net, "the host runs %s with protocol %d, and this is %s with protocol %d; use the same version",
                     challenge->text, challenge->number, engine.message, MST_PROTOCOL);
        return;
    }
    if (challenge->flag && !net->def.password && !guest->ticket.has_token) {
        mst_net_fail(net, "the match needs a password");
        return;
    }
    mst_message hello = {.kind = MST_MESSAGE_HELLO, .flag = net->def.spectates};
    mst_setup_copy_text(hello.text, sizeof hello.text, net->def.name);
    if (challenge->flag) {
        hello.secrets[0] = mst_secret_prove(&net->password, &challenge->secrets[0]);
    }
    if (guest->ticket.has_token) {
        hello.secrets[1] = mst_secret_prove(&guest->ticket.token, &challenge->secrets[0]);
    }
    mst_net_send(net, HOST_PEER, &hello, MST_DELIVER_SURELY);
    guest->stage = MST_GUEST_INTRODUCED;
}

static mst_path address_of(const mst_net *net) {
    return mst_path_format("%s:%d", net->status.address.host, net->status.address.port);
}

static bool hear_welcome(mst_net *net, const mst_message *welcome) {
    mst_guest *guest = net->guest;
    if (welcome->number <= MST_HOST_MEMBER || welcome->number >= MST_MOST_MEMBERS) {
        return false;
    }
    net->status.member = welcome->number;
    guest->stage = MST_GUEST_WELCOMED;
    guest->ticket.token = welcome->secrets[0];
    guest->ticket.has_token = true;
    mst_error error;
    if (!mst_ticket_store(&guest->ticket, address_of(net).text, net->def.name, &error)) {
        mst_log_warning(net->def.log, "%s; you cannot rejoin after a crash", error.message);
    }
    return true;
}

// The host's word is only ever compared with the names of the game's own maps; it is never a path.
static bool find_offered_map(const mst_net *net, const mst_message *offer, mst_path *map, mst_error *error) {
    if (offer->flag) {
        *map = mst_path_format("%s", net->def.map ? net->def.map : "");
        return net->def.map ||
               mst_fail(error, "the host's map, %s, is not one of the game's; give your copy with --map", offer->text);
    }
    mst_game *game = mst_game_open(net->def.game, (mst_log){0}, error);
    if (!game) {
        return false;
    }
    mst_names names;
    mst_game_list_maps(game, &names);
    bool is_found = names.count == 0 && !offer->text[0];
    map->text[0] = '\0';
    for (int i = 0; i < names.count && strcmp(map->text, offer->text) != 0; i++) {
        if (mst_text_equal_any_case(names.items[i], offer->text)) {
            *map = mst_path_format("%s", names.items[i]);
            is_found = true;
        }
    }
    if (!is_found) {
        mst_error_set(error, "the host's map is \"%s\", and this copy of %s has no such map", offer->text, game->name);
    }
    mst_names_free(&names);
    mst_game_close(game);
    return is_found;
}

static void check_offer(mst_net *net, const mst_message *offer) {
    mst_guest *guest = net->guest;
    mst_path map;
    mst_content own = {0};
    mst_error error;
    bool is_same = find_offered_map(net, offer, &map, &error) &&
                   mst_content_measure(
                       &(mst_match_def){net->def.game, map.text[0] ? map.text : NULL, .extension = net->def.extension},
                       &own, &error) &&
                   mst_content_compare(&own, &offer->content, &error);
    mst_array_free(&own);
    if (!is_same) {
        mst_net_fail(net, "%s", error.message);
        return;
    }
    if (!guest->has_setup) {
        net->map = map;
    }
    guest->offer = offer->number;
    guest->offered_is_outside = offer->flag;
    mst_setup_copy_text(guest->offered_map, sizeof guest->offered_map, offer->text);
    guest->stage = guest->stage == MST_GUEST_WELCOMED ? MST_GUEST_CHECKED : guest->stage;
}

static bool is_same_setup(const mst_setup *a, const mst_setup *b) {
    json_t *first = mst_setup_to_json(a);
    json_t *second = mst_setup_to_json(b);
    bool is_same = json_equal(first, second);
    json_decref(first);
    json_decref(second);
    return is_same;
}

static bool hear_lobby(mst_net *net, const mst_lobby *lobby) {
    mst_guest *guest = net->guest;
    const mst_member *own = &lobby->members[net->status.member];
    if (own->state == MST_MEMBER_NONE || strcmp(lobby->setup.map, guest->offered_map) != 0 ||
        lobby->setup.map_is_outside != guest->offered_is_outside) {
        return false;
    }
    if (guest->has_setup && (!lobby->has_started || !is_same_setup(&lobby->setup, &net->setup))) {
        mst_net_fail(net, "the host has gone on to another match");
        return true;
    }
    net->status.lobby = *lobby;
    guest->stage = MST_GUEST_PRESENT;
    if (!lobby->has_started) {
        net->status.phase = MST_NET_LOBBY;
    } else if (!guest->has_setup) {
        guest->has_setup = true;
        net->setup = lobby->setup;
        net->status.phase = MST_NET_LOADING;
    } else if (net->status.phase == MST_NET_RECONNECTING) {
        net->status.phase = MST_NET_PLAYING;
    }
    return true;
}

// Members come and go only with a whole lobby.
static void hear_pulse(mst_lobby *lobby, const mst_lobby *pulse) {
    lobby->input_delay = pulse->input_delay;
    for (int i = 0; i < MST_MOST_MEMBERS; i++) {
        if (lobby->members[i].state != MST_MEMBER_NONE && pulse->members[i].state != MST_MEMBER_NONE) {
            lobby->members[i].state = pulse->members[i].state;
            lobby->members[i].ping_ms = pulse->members[i].ping_ms;
        }
    }
}

static void hear_farewell(mst_net *net, const char *reason) {
    mst_guest *guest = net->guest;
    guest->stage = MST_GUEST_PARTED;
    net->link.close(net->link.context, HOST_PEER);
    if (!guest->has_last_turn || guest->step != MST_STEP_FOLLOWING) {
        mst_net_fail(net, "%s", reason[0] ? reason : "the host has left");
    }
}

// False if it should not have come, or not now.
static bool hear_message(mst_net *net, const mst_message *message) {
    mst_guest *guest = net->guest;
    switch (message->kind) {
    case MST_MESSAGE_FAREWELL:
        hear_farewell(net, message->text);
        return true;
    case MST_MESSAGE_CHALLENGE:
        if (guest->stage != MST_GUEST_CONNECTED) {
            return false;
        }
        answer_challenge(net, message);
        return true;
    case MST_MESSAGE_WELCOME:
        return guest->stage == MST_GUEST_INTRODUCED && hear_welcome(net, message);
    case MST_MESSAGE_OFFER:
        if (guest->stage < MST_GUEST_WELCOMED || (guest->has_setup && guest->stage != MST_GUEST_WELCOMED) ||
            !mst_allowance_spend(&guest->offers, 1.0, OFFERS_A_SECOND, OFFER_BURST, net->now)) {
            return false;
        }
        check_offer(net, message);
        return true;
    case MST_MESSAGE_LOBBY:
        return guest->stage >= MST_GUEST_CHECKED && hear_lobby(net, &message->lobby);
    case MST_MESSAGE_PULSE:
        hear_pulse(&net->status.lobby, &message->lobby);
        return guest->stage == MST_GUEST_PRESENT;
    case MST_MESSAGE_NOTICE:
        if (mst_allowance_spend(&guest->notices, 1.0, NOTICES_A_SECOND, NOTICE_BURST, net->now)) {
            mst_net_add_notice(net, &message->notice);
        }
        return guest->stage == MST_GUEST_PRESENT;
    default:
        return guest->stage == MST_GUEST_PRESENT && mst_guest_hear_of_match(net, message);
    }
}

static void lose_connection(mst_net *net) {
    mst_guest *guest = net->guest;
    if (guest->has_last_turn && guest->step == MST_STEP_FOLLOWING) {
        guest->stage = MST_GUEST_PARTED;
        return;
    }
    if (guest->stage == MST_GUEST_PRESENT) {
        if (!guest->has_setup) {
            guest->stage = MST_GUEST_PARTED;
            mst_net_fail(net, "the connection to the host was lost");
            return;
        }
        mst_notice notice = mst_notice_format(MST_NOTICE_NEWS, "The connection was lost. Calling the host again.");
        mst_net_add_notice(net, &notice);
        guest->gives_up_at = net->now + rejoining_patience;
        mst_guest_reset_match(guest);
    }
    call(net);
}

static void hear(mst_net *net, const mst_link_event *event) {
    mst_guest *guest = net->guest;
    if (guest->stage == MST_GUEST_PARTED) {
        return;
    }
    if (event->kind == MST_LINK_LOST) {
        lose_connection(net);
    } else if (event->kind == MST_LINK_CONNECTED) {
        guest->stage = guest->stage == MST_GUEST_CALLING ? MST_GUEST_CONNECTED : guest->stage;
    } else {
        mst_message message;
        if (!mst_message_read(event->data, event->size, &message) || !hear_message(net, &message)) {
            mst_net_fail(net, "the host sent a packet that makes no sense");
        }
        mst_message_free(&message);
    }
}

static void update(mst_net *net) {
    mst_guest *guest = net->guest;
    if (net->status.phase == MST_NET_LOBBY && net->def.is_unattended &&
        !net->status.lobby.members[net->status.member].ready &&
        mst_allowance_spend(&guest->readiness, 1.0, 1.0, 1.0, net->now)) {
        request(net, &(mst_request){.kind = MST_REQUEST_READY, .value = 1});
    }
    if (guest->stage >= MST_GUEST_PRESENT) {
        return;
    }
    net->status.phase = net->status.phase == MST_NET_PLAYING ? MST_NET_RECONNECTING : net->status.phase;
    double grace = guest->stage == MST_GUEST_CALLING ? 0.0 : joining_patience;
    if (net->now > guest->gives_up_at + grace) {
        mst_net_fail(net, "%s: %s", address_of(net).text,
                     guest->has_setup ? "the connection was lost, and the host no longer answers"
                                      : "nobody answers; check the address, and that the host's UDP port is open");
    } else if (guest->stage == MST_GUEST_CALLING && net->now - guest->called_at > call_seconds) {
        call(net);
    }
}

// The token stays for as long as there may be a match to come back to.
static void destroy(mst_net *net) {
    mst_guest *guest = net->guest;
    if (net->status.phase == MST_NET_ENDED || net->status.phase == MST_NET_LOBBY) {
        mst_ticket_discard(&guest->ticket);
    }
    mst_ticket_release(&guest->ticket);
    mst_guest_free_match(guest);
    mst_free(guest);
}

static const mst_role role = {hear, update, request, leave, destroy, mst_guest_poll, mst_guest_take};

mst_net *mst_net_join(const mst_net_def *def, mst_error *error) {
    mst_net *net = mst_net_create(def, error);
    if (!net) {
        return NULL;
    }
    net->role = &role;
    net->guest = MST_NEW(mst_guest);
    net->guest->gives_up_at = joining_patience;
    mst_game *game = mst_game_open(def->game, def->log, error);
    bool is_ready = game && (def->link || mst_link_reach(&net->status.address, &net->link, error));
    mst_game_close(game);
    if (is_ready) {
        mst_error trouble;
        if (def->keeps_token && !def->spectates &&
            !mst_ticket_claim(&net->guest->ticket, address_of(net).text, net->def.name, &trouble)) {
            mst_log_warning(def->log, "%s; you cannot rejoin after a crash", trouble.message);
        }
        call(net);
    }
    return mst_net_launch(net, is_ready, error);
}
