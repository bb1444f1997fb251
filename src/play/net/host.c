// The host's connections: who is let in, who has gone, and who is put out for what they send.
#include "play/net/host.h"

#include "core/base/text.h"

#include <string.h>

enum { MOST_GUESSES = 5, JOINING_BURST = 40 };

static const double greeting_seconds = 10.0;
static const double pulse_seconds = 2.0;
static const double guesses_a_second = 0.1;
static const double joinings_a_second = 0.2;

void mst_host_send(mst_net *net, int member, const mst_message *message) {
    int peer = net->host->attendance[member].peer;
    if (peer != MST_NO_PEER) {
        mst_net_send(net, peer, message, MST_DELIVER_SURELY);
    }
}

static void send_to_all(mst_net *net, const mst_message *message) {
    for (int member = 0; member < MST_MOST_MEMBERS; member++) {
        mst_host_send(net, member, message);
    }
}

void mst_host_tell(mst_net *net, int member, mst_notice notice) {
    if (member == MST_HOST_MEMBER) {
        mst_net_add_notice(net, &notice);
    } else {
        mst_host_send(net, member, &(mst_message){.kind = MST_MESSAGE_NOTICE, .notice = notice});
    }
}

void mst_host_announce(mst_net *net, mst_notice notice) {
    for (int member = 0; member < MST_MOST_MEMBERS; member++) {
        mst_host_tell(net, member, notice);
    }
}

void mst_host_set_state(mst_net *net, int member, mst_member_state state) {
    net->host->pulse_is_due |= net->status.lobby.members[member].state != state;
    net->status.lobby.members[member].state = state;
}

// Sends the lobby if it has changed.
static void publish(mst_net *net) {
    mst_host *host = net->host;
    if (host->lobby_changed || host->pulse_is_due) {
        mst_message_kind kind = host->lobby_changed ? MST_MESSAGE_LOBBY : MST_MESSAGE_PULSE;
        send_to_all(net, &(mst_message){.kind = kind, .lobby = net->status.lobby});
        host->lobby_changed = false;
        host->pulse_is_due = false;
        host->last_pulse = net->now;
    }
}

void mst_host_offer(mst_net *net, int member) {
    const mst_setup *setup = &net->status.lobby.setup;
    mst_message offer = {.kind = MST_MESSAGE_OFFER,
                         .number = net->host->offer,
                         .flag = setup->map_is_outside,
                         .content = net->host->content};
    mst_setup_copy_text(offer.text, sizeof offer.text, setup->map);
    mst_host_send(net, member, &offer);
}

// With a reason, the guest is told it.
static void hang_up(mst_net *net, int peer, const char *reason) {
    mst_connection *connection = &net->host->connections[peer];
    if (reason) {
        mst_net_send_text(net, peer, MST_MESSAGE_FAREWELL, reason);
    }
    net->link.close(net->link.context, peer);
    if (connection->member) {
        mst_attendance *attendance = &net->host->attendance[connection->member];
        attendance->peer = MST_NO_PEER;
        attendance->gets_turns = false;
        attendance->wants_state = false;
    }
    *connection = (mst_connection){0};
}

// A player's place is kept once the match has started.
static void mark_gone(mst_net *net, int member, const char *how, const char *why) {
    mst_member *leaver = &net->status.lobby.members[member];
    if (leaver->state == MST_MEMBER_FINISHED && leaver->seat != MST_NO_SEAT) {
        return;
    }
    mst_host_announce(net,
                      mst_notice_format(MST_NOTICE_NEWS, "%s %s%s%s.", leaver->name, how, why[0] ? ": " : "", why));
    bool keeps_place = net->status.lobby.has_started && leaver->seat != MST_NO_SEAT;
    leaver->state = keeps_place ? MST_MEMBER_GONE : MST_MEMBER_NONE;
    net->host->attendance[member].left_at = net->now;
    net->host->attendance[member].was_cut_off = false;
    net->host->lobby_changed = true;
}

void mst_host_expel(mst_net *net, int member, const char *reason) {
    mst_attendance *attendance = &net->host->attendance[member];
    if (attendance->peer != MST_NO_PEER) {
        mst_error farewell;
        mst_error_set(&farewell, "you were put out of the match: %s", reason);
        hang_up(net, attendance->peer, farewell.message);
    }
    attendance->is_barred = true;
    mark_gone(net, member, "was put out", reason);
}

static bool proves(const mst_secret *secret, const mst_connection *connection, const mst_secret *proof) {
    mst_secret expected = mst_secret_prove(secret, &connection->challenge);
    return mst_secret_equal(&expected, proof);
}

// Zero if the proof is of nobody's token.
static int find_returning(const mst_net *net, const mst_connection *connection, const mst_secret *proof) {
    for (int member = MST_HOST_MEMBER + 1; member < MST_MOST_MEMBERS; member++) {
        if (net->status.lobby.members[member].state != MST_MEMBER_NONE &&
            proves(&net->host->attendance[member].token, connection, proof)) {
            return member;
        }
    }
    return 0;
}

static int watched_machine(const mst_connection *connection) {
    return (int)(mst_hash_u64(connection->machine) % MST_WATCHED_MACHINES);
}

static const char *check_password(mst_net *net, const mst_connection *connection, const mst_secret *proof) {
    if (!net->def.password) {
        return NULL;
    }
    mst_allowance *guesses = &net->host->guesses[watched_machine(connection)];
    if (!mst_allowance_spend(guesses, 1.0, guesses_a_second, MOST_GUESSES, net->now)) {
        return "there have been too many wrong passwords; try again in a minute";
    }
    if (!proves(&net->password, connection, proof)) {
        return "the password is wrong";
    }
    guesses->spent -= 1.0;
    return NULL;
}

static bool is_name_taken(const mst_lobby *lobby, const char *name) {
    for (int i = 0; i < MST_MOST_MEMBERS; i++) {
        if (lobby->members[i].state != MST_MEMBER_NONE && mst_text_equal_any_case(lobby->members[i].name, name)) {
            return true;
        }
    }
    return false;
}

static void choose_name(const mst_lobby *lobby, const char *wanted, char name[MST_MEMBER_NAME_CAPACITY]) {
    char whole[MST_MEMBER_NAME_CAPACITY];
    char stem[MST_MEMBER_NAME_CAPACITY - 3];
    mst_setup_copy_text(whole, sizeof whole, wanted);
    const char *trimmed = mst_text_trim(whole);
    mst_setup_copy_text(name, MST_MEMBER_NAME_CAPACITY, trimmed[0] ? trimmed : "Player");
    mst_setup_copy_text(stem, sizeof stem, name);
    for (int number = 2; is_name_taken(lobby, name); number++) {
        snprintf(name, MST_MEMBER_NAME_CAPACITY, "%s %d", stem, number);
    }
}

// Sets `member`, or returns why there is no room.
static const char *add_member(mst_net *net, const mst_message *hello, int *member) {
    mst_lobby *lobby = &net->status.lobby;
    bool watches = hello->flag || lobby->has_started;
    int seat = watches ? MST_NO_SEAT : mst_lobby_open_seat(lobby);
    bool may_watch = mst_lobby_count_spectators(lobby) < net->def.most_spectators;
    if (seat == MST_NO_SEAT && !watches) {
        return may_watch ? "the match is full; you can still join it as a spectator" : "the match is full";
    }
    *member = MST_HOST_MEMBER + 1;
    while (*member < MST_MOST_MEMBERS && lobby->members[*member].state != MST_MEMBER_NONE) {
        ++*member;
    }
    if ((watches && !may_watch) || *member == MST_MOST_MEMBERS) {
        return hello->flag ? "the match has no room for a spectator"
                           : "the match has started, and has no room for a spectator";
    }
    mst_member added = {.seat = seat};
    choose_name(lobby, hello->text, added.name);
    lobby->members[*member] = added;
    net->host->attendance[*member] = (mst_attendance){.peer = MST_NO_PEER, .token = mst_secret_random()};
    return NULL;
}

static void admit(mst_net *net, int peer, int member, bool is_returning) {
    mst_host *host = net->host;
    mst_attendance *attendance = &host->attendance[member];
    mst_member *admitted = &net->status.lobby.members[member];
    if (attendance->peer != MST_NO_PEER) {
        hang_up(net, attendance->peer, "you have joined the match from somewhere else");
    }
    attendance->peer = peer;
    host->connections[peer].member = member;
    admitted->state = net->status.lobby.has_started ? MST_MEMBER_LOADING : MST_MEMBER_IN_LOBBY;
    admitted->ready = false;
    mst_host_send(net, member,
                  &(mst_message){.kind = MST_MESSAGE_WELCOME, .number = member, .secrets = {attendance->token}});
    mst_host_offer(net, member);
    host->lobby_changed = true;
    publish(net);
    const char *how = admitted->seat == MST_NO_SEAT ? "is watching" : "has joined";
    mst_host_announce(net,
                      mst_notice_format(MST_NOTICE_NEWS, "%s %s.", admitted->name, is_returning ? "is back" : how));
}

// Each joining is announced to all, and may cost a snapshot.
static const char *check_rate(mst_net *net, const mst_connection *connection) {
    mst_allowance *joinings = &net->host->joinings[watched_machine(connection)];
    return mst_allowance_spend(joinings, 1.0, joinings_a_second, JOINING_BURST, net->now)
               ? NULL
               : "you have joined too often; try again in a minute";
}

static void greet(mst_net *net, int peer, const mst_message *hello) {
    const mst_connection *connection = &net->host->connections[peer];
    int member = find_returning(net, connection, &hello->secrets[1]);
    bool is_returning = member != 0;
    const char *refusal = NULL;
    if (is_returning) {
        refusal =
            net->host->attendance[member].is_barred ? "you were put out of this match" : check_rate(net, connection);
    } else {
        refusal = check_password(net, connection, &hello->secrets[0]);
        refusal = refusal ? refusal : check_rate(net, connection);
        refusal = refusal ? refusal : add_member(net, hello, &member);
    }
    if (refusal) {
        hang_up(net, peer, refusal);
    } else {
        admit(net, peer, member, is_returning);
    }
}

// NULL, or what is wrong with it.
static const char *hear_message(mst_net *net, int peer, mst_message *message) {
    int member = net->host->connections[peer].member;
    if (message->kind == MST_MESSAGE_FAREWELL) {
        hang_up(net, peer, NULL);
        if (member) {
            mark_gone(net, member, "has left", message->text);
        }
        return NULL;
    }
    if (!member && message->kind == MST_MESSAGE_HELLO) {
        greet(net, peer, message);
        return NULL;
    }
    if (!member) {
        return "a message out of turn";
    }
    if (message->kind != MST_MESSAGE_REQUEST) {
        return mst_host_hear_of_match(net, member, message);
    }
    if (message->request.kind >= MST_REQUEST_SEAT) {
        return "a request that only the host may make";
    }
    // To be ready is also to have checked the files of this very map.
    if (message->request.kind != MST_REQUEST_READY || message->number == net->host->offer) {
        mst_host_meet_request(net, member, &message->request);
    }
    return NULL;
}

static void hear_packet(mst_net *net, const mst_link_event *event) {
    mst_connection *connection = &net->host->connections[event->peer];
    mst_message message = {0};
    const char *fault = NULL;
    if (event->size > MST_LARGEST_GUEST_PACKET || !mst_message_read(event->data, event->size, &message)) {
        fault = "a packet that makes no sense";
    } else if (!mst_allowance_spend(&connection->traffic, mst_message_cost(&message, event->size), MST_HOST_RATE,
                                    MST_HOST_BURST, net->now)) {
        fault = "too many packets";
    } else {
        fault = hear_message(net, event->peer, &message);
    }
    mst_message_free(&message);
    if (fault && connection->member) {
        mst_host_expel(net, connection->member, fault);
    } else if (fault) {
        hang_up(net, event->peer, fault);
    }
}

static void hear(mst_net *net, const mst_link_event *event) {
    mst_connection *connection = &net->host->connections[event->peer];
    if (connection->is_open && event->kind == MST_LINK_PACKET) {
        hear_packet(net, event);
    } else if (connection->is_open && event->kind == MST_LINK_LOST) {
        int member = connection->member;
        hang_up(net, event->peer, NULL);
        if (member) {
            mark_gone(net, member, "has lost the connection", "");
            net->host->attendance[member].was_cut_off = true;
        }
    } else if (!connection->is_open && event->kind == MST_LINK_CONNECTED) {
        *connection = (mst_connection){
            .is_open = true, .machine = event->machine, .opened = net->now, .challenge = mst_secret_random()};
        mst_message challenge = {.kind = MST_MESSAGE_CHALLENGE,
                                 .number = MST_PROTOCOL,
                                 .flag = net->def.password != NULL,
                                 .secrets = {connection->challenge}};
        mst_setup_copy_text(challenge.text, sizeof challenge.text, mst_net_engine().message);
        mst_net_send(net, event->peer, &challenge, MST_DELIVER_SURELY);
    }
}

static void update(mst_net *net) {
    mst_host *host = net->host;
    mst_lobby *lobby = &net->status.lobby;
    for (int peer = 0; peer < MST_LINK_MOST_PEERS; peer++) {
        const mst_connection *connection = &host->connections[peer];
        if (connection->member) {
            lobby->members[connection->member].ping_ms = net->link.round_trip_ms(net->link.context, peer);
            host->last_company = net->now;
        } else if (connection->is_open && net->now - connection->opened > greeting_seconds) {
            hang_up(net, peer, "the host heard nothing from you");
        }
    }
    mst_error ignored;
    if (lobby->has_started) {
        mst_host_update_match(net);
    } else if (net->def.is_unattended && mst_lobby_open_seat(lobby) == MST_NO_SEAT &&
               mst_lobby_can_start(lobby, &ignored)) {
        mst_host_meet_request(net, MST_HOST_MEMBER, &(mst_request){.kind = MST_REQUEST_START});
    }
    host->pulse_is_due |= net->now - host->last_pulse >= pulse_seconds;
    publish(net);
}

static void request(mst_net *net, const mst_request *wanted) {
    mst_host_meet_request(net, MST_HOST_MEMBER, wanted);
}

static void leave(mst_net *net, const char *reason) {
    mst_error farewell;
    mst_error_set(&farewell, "the host has left%s%s", reason[0] ? ": " : "", reason);
    for (int peer = 0; peer < MST_LINK_MOST_PEERS; peer++) {
        if (net->host->connections[peer].is_open) {
            hang_up(net, peer, farewell.message);
        }
    }
}

static void destroy(mst_net *net) {
    mst_host_free_match(net->host);
    mst_array_free(&net->host->content);
    mst_game_close(net->host->game);
    mst_free(net->host);
}

static const mst_role role = {hear, update, request, leave, destroy, mst_host_poll, mst_host_take};

mst_net *mst_net_host(const mst_net_def *def, mst_error *error) {
    mst_net *net = mst_net_create(def, error);
    if (!net) {
        return NULL;
    }
    net->role = &role;
    net->host = MST_NEW(mst_host);
    net->status.is_host = true;
    net->status.phase = MST_NET_LOBBY;
    net->def.most_spectators = mst_clamp(def->most_spectators, 0, MST_MOST_SPECTATORS);
    for (int member = 0; member < MST_MOST_MEMBERS; member++) {
        net->host->attendance[member].peer = MST_NO_PEER;
    }
    net->host->game = mst_game_open(def->game, def->log, error);
    bool is_ready = net->host->game && mst_host_open_lobby(net, error) &&
                    (def->link || mst_link_listen(&net->status.address, &net->link, error));
    return mst_net_launch(net, is_ready, error);
}
