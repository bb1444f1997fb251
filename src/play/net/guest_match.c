// A guest runs the host's turns, keeping just enough in hand to hide the network's jitter, and checks its hash
// against each one.
#include "play/net/guest.h"

#include "world/scene/order_bytes.h"

#include <limits.h>
#include <string.h>
#include <zstd.h>

enum { HOST_PEER = 0, MOST_TURN_MEGABYTES = 64, MOST_SNAPSHOT_MEGABYTES = 256 };
enum { HURRYING_BACKLOG = 12, SETTLED_BACKLOG = 3, SPARE_WINDOW = 40, BRISK_TICKS_TO_GAIN_ONE = 5 };
enum { MOST_OUTGOING = 4096, MOST_ORDERS_IN_MESSAGE = 64, COMPACTING_SIZE = 4096 };

static const double report_seconds = 0.095;

void mst_guest_reset_match(mst_guest *guest) {
    guest->epoch++;
    guest->step = MST_STEP_UNANNOUNCED;
    guest->has_state = false;
    guest->takes_turns = false;
    guest->has_last_turn = false;
    guest->turns.size = 0;
    guest->turns_read = 0;
    guest->turns_end = guest->tick;
    mst_orders_free_all(&guest->outgoing);
}

void mst_guest_free_match(mst_guest *guest) {
    mst_bytes_free(&guest->state);
    mst_bytes_free(&guest->turns);
    mst_orders_free_all(&guest->allowed);
    mst_orders_free_all(&guest->outgoing);
}

static bool hear_state(mst_guest *guest, const mst_message *message) {
    if (guest->has_state) {
        return false;
    }
    if (guest->step == MST_STEP_AWAITING) {
        guest->takes_turns = true;
        guest->tick = guest->turns_end = message->tick;
    } else if (guest->step != MST_STEP_DIFFERING || message->tick < guest->tick ||
               message->tick > guest->turns_end - guest->has_last_turn) {
        return false;
    }
    guest->has_state = true;
    guest->state_tick = message->tick;
    guest->state.size = 0;
    mst_write_raw(&guest->state, message->data, message->size);
    return true;
}

// Turns come twice and in any order, so only the one that is next is kept.
static bool hear_turns(mst_guest *guest, const mst_message *message) {
    mst_reader reader = {.data = message->data, .size = message->size};
    for (int i = 0; i < message->number && guest->takes_turns && !guest->has_last_turn; i++) {
        size_t start = reader.position;
        mst_turn turn = mst_turn_read(&reader, NULL);
        if (message->tick + i == guest->turns_end) {
            mst_write_raw(&guest->turns, message->data + start, reader.position - start);
            guest->turns_end++;
            guest->has_last_turn = turn.is_last;
        }
    }
    return guest->turns.size <= MOST_TURN_MEGABYTES * MST_MEGABYTE;
}

bool mst_guest_hear_of_match(mst_net *net, const mst_message *message) {
    bool is_heard = message->kind == MST_MESSAGE_STATE
                        ? hear_state(net->guest, message)
                        : message->kind == MST_MESSAGE_TURNS && hear_turns(net->guest, message);
    net->status.ticks_behind = net->guest->turns_end - net->guest->tick;
    return is_heard;
}

static void send_tick(mst_net *net, mst_message_kind kind, mst_delivery delivery) {
    if (net->guest->stage == MST_GUEST_PRESENT) {
        mst_net_send(net, HOST_PEER, &(mst_message){.kind = kind, .tick = net->guest->tick}, delivery);
    }
}

static bool unpack(const mst_bytes *packed, mst_bytes *snapshot, mst_error *error) {
    unsigned long long size = ZSTD_getFrameContentSize(packed->data, packed->size);
    return (size <= MOST_SNAPSHOT_MEGABYTES * MST_MEGABYTE &&
            ZSTD_decompress(mst_bytes_extend(snapshot, size), size, packed->data, packed->size) == size) ||
           mst_fail(error, "it is damaged");
}

static mst_error describe_desync(mst_net *net, const mst_match *match, const mst_bytes *snapshot) {
    mst_session_def def = {0};
    mst_net_fill_session_def(net, &def);
    mst_error difference;
    mst_match *twin = mst_match_open(&def.match, &difference);
    if (twin && mst_match_restore(twin, snapshot, &difference) &&
        !mst_match_find_difference(match, twin, &difference)) {
        mst_error_set(&difference, "nothing that a snapshot holds");
    }
    mst_match_destroy(twin);
    return difference;
}

// Called with the mutex held; lets go of it for the work.
static void adopt_state(mst_net *net, mst_session *session) {
    mst_guest *guest = net->guest;
    mst_bytes packed = guest->state;
    guest->state = (mst_bytes){0};
    int epoch = guest->epoch;
    int tick = guest->state_tick;
    bool is_recovering = guest->step == MST_STEP_DIFFERING;
    pthread_mutex_unlock(&net->mutex);

    mst_bytes snapshot = {0};
    mst_error error = {"it is of another tick"};
    mst_error difference = {0};
    bool is_adopted = packed.size == 0 || unpack(&packed, &snapshot, &error);
    if (is_adopted && packed.size > 0) {
        difference = is_recovering ? describe_desync(net, mst_session_match(session), &snapshot) : difference;
        is_adopted = mst_session_restore(session, &snapshot, &error);
    }
    mst_bytes_free(&packed);
    mst_bytes_free(&snapshot);

    pthread_mutex_lock(&net->mutex);
    guest->has_hash = false;
    if (!is_adopted || mst_session_tick(session) != tick) {
        mst_net_fail(net, "the host's snapshot cannot be used: %s", error.message);
    } else if (epoch == guest->epoch) {
        guest->has_state = false;
        guest->step = MST_STEP_FOLLOWING;
        if (is_recovering && tick != guest->desync_tick) {
            mst_error_prefix(&difference, "by tick %d", tick);
        }
        if (is_recovering && guest->stage == MST_GUEST_PRESENT) {
            mst_net_send_text(net, HOST_PEER, MST_MESSAGE_REPORT, difference.message);
        }
    }
}

static void queue_orders(mst_net *net, mst_order_array *local) {
    mst_guest *guest = net->guest;
    int player = mst_lobby_player_of(&net->status.lobby, net->status.member);
    for (int i = 0; i < local->count && player != MST_NEUTRAL; i++) {
        if (local->items[i].player == player && guest->outgoing.count < MOST_OUTGOING) {
            mst_array_push(&guest->outgoing, local->items[i]);
            local->items[i].entities = (mst_entity_list){0};
        }
    }
}

// Orders wait here rather than go faster than the host allows.
static void send_orders(mst_net *net) {
    mst_guest *guest = net->guest;
    mst_order_array *waiting = &guest->outgoing;
    for (int count = mst_min(waiting->count, MOST_ORDERS_IN_MESSAGE); count > 0;) {
        mst_message message = {.kind = MST_MESSAGE_ORDERS, .tick = guest->tick, .orders = {waiting->items, count, 0}};
        mst_bytes packet = {0};
        mst_message_write(&message, &packet);
        bool fits = packet.size <= MST_LARGEST_GUEST_PACKET;
        bool is_sent = fits && mst_allowance_spend(&guest->traffic, mst_message_cost(&message, packet.size),
                                                   MST_GUEST_RATE, MST_GUEST_BURST, net->now);
        if (is_sent) {
            net->link.send(net->link.context, HOST_PEER, &packet, MST_DELIVER_SURELY);
        }
        mst_bytes_free(&packet);
        if (!fits && count > 1) {
            count /= 2;
            continue;
        }
        if (fits && !is_sent) {
            return;
        }
        if (!fits) {
            mst_notice notice = mst_notice_format(MST_NOTICE_NEWS, "That order is for too many units to send.");
            mst_net_add_notice(net, &notice);
        }
        for (int i = 0; i < count; i++) {
            mst_array_free(&waiting->items[i].entities);
        }
        waiting->count -= count;
        memmove(waiting->items, waiting->items + count, (size_t)waiting->count * sizeof *waiting->items);
        return;
    }
}

static mst_reader next_turn(const mst_guest *guest) {
    return (mst_reader){.data = guest->turns.data, .size = guest->turns.size, .position = guest->turns_read};
}

// The orders are set aside now, since the connection may be lost before the session takes them.
static mst_pace allow_turn(mst_guest *guest, mst_pace pace) {
    mst_reader reader = next_turn(guest);
    mst_orders_free_all(&guest->allowed);
    mst_turn_read(&reader, &guest->allowed);
    return pace;
}

static mst_pace pace_of_backlog(mst_guest *guest) {
    int backlog = guest->turns_end - guest->tick;
    guest->is_hurrying = backlog > (guest->is_hurrying ? SETTLED_BACKLOG : HURRYING_BACKLOG);
    if (guest->is_hurrying) {
        return MST_PACE_HURRY;
    }
    return guest->brisk_ticks > 0 ? MST_PACE_BRISK : MST_PACE_NORMAL;
}

static mst_pace follow(mst_net *net, const mst_sim *sim) {
    mst_guest *guest = net->guest;
    if (guest->tick == guest->turns_end) {
        return MST_PACE_HOLD;
    }
    mst_reader reader = next_turn(guest);
    mst_turn turn = mst_turn_read(&reader, NULL);
    if (turn.hash != guest->hash) {
        guest->step = MST_STEP_DIFFERING;
        guest->desync_tick = guest->tick;
        net->status.desyncs++;
        send_tick(net, MST_MESSAGE_DESYNC, MST_DELIVER_SURELY);
        if (guest->stage == MST_GUEST_PARTED) {
            mst_net_fail(net, "the match fell out of step at tick %d, and the host has left", guest->tick);
        }
        return MST_PACE_HOLD;
    }
    if (turn.is_last || (net->def.is_unattended && sim->winner)) {
        send_tick(net, MST_MESSAGE_FINISHED, MST_DELIVER_SURELY);
        net->status.phase = MST_NET_ENDED;
        return MST_PACE_ENDED;
    }
    return allow_turn(guest, pace_of_backlog(guest));
}

// Called with the mutex held; lets go of it for the work.
static void note_hash(mst_net *net, const mst_session *session) {
    pthread_mutex_unlock(&net->mutex);
    uint32_t hash = (uint32_t)mst_match_hash(mst_session_match(session));
    pthread_mutex_lock(&net->mutex);
    net->guest->hash = hash;
    net->guest->has_hash = true;
}

static mst_pace choose_pace(mst_net *net, mst_session *session, mst_order_array *local) {
    mst_guest *guest = net->guest;
    if (guest->step == MST_STEP_UNANNOUNCED && guest->stage == MST_GUEST_PRESENT) {
        guest->step = MST_STEP_AWAITING;
        send_tick(net, MST_MESSAGE_LOADED, MST_DELIVER_SURELY);
    }
    if (guest->has_state && guest->tick < guest->state_tick) {
        return allow_turn(guest, MST_PACE_HURRY); // the host had no earlier state left to compare with
    }
    if (guest->has_state) {
        adopt_state(net, session);
    }
    if (guest->step == MST_STEP_FOLLOWING && !guest->has_hash) {
        note_hash(net, session);
    }
    if (guest->step != MST_STEP_FOLLOWING || mst_net_is_over(net)) {
        return MST_PACE_HOLD;
    }
    // What a bot decides far in the past is of no use now.
    if (guest->turns_end - guest->tick <= 4 * HURRYING_BACKLOG) {
        queue_orders(net, local);
    }
    if (guest->stage == MST_GUEST_PRESENT) {
        send_orders(net);
    }
    if (net->now - guest->reported_at >= report_seconds) {
        guest->reported_at = net->now;
        send_tick(net, MST_MESSAGE_PROGRESS, MST_DELIVER_QUICKLY);
    }
    return follow(net, mst_match_sim(mst_session_match(session)));
}

mst_pace mst_guest_poll(void *context, mst_session *session, mst_order_array *local) {
    mst_net *net = context;
    pthread_mutex_lock(&net->mutex);
    mst_net_check_halt(net, session);
    mst_pace pace = mst_net_is_over(net) ? MST_PACE_ENDED : choose_pace(net, session, local);
    net->guest->allowed_epoch = net->guest->epoch;
    pthread_mutex_unlock(&net->mutex);
    return pace;
}

static void drop_turn(mst_guest *guest) {
    mst_reader reader = next_turn(guest);
    mst_turn_read(&reader, NULL);
    guest->turns_read = reader.position;
    guest->tick++;
    if (guest->turns_read > COMPACTING_SIZE && guest->turns_read > guest->turns.size / 2) {
        guest->turns.size -= guest->turns_read;
        memmove(guest->turns.data, guest->turns.data + guest->turns_read, guest->turns.size);
        guest->turns_read = 0;
    }
}

// Turns that were in hand throughout the last while were not needed, and only delayed the player's orders.
static void trim_backlog(mst_guest *guest) {
    guest->brisk_ticks -= guest->brisk_ticks > 0;
    guest->least_spare = mst_min(guest->least_spare, guest->turns_end - guest->tick);
    if (guest->tick % SPARE_WINDOW == 0) {
        guest->brisk_ticks = mst_min(guest->least_spare, SPARE_WINDOW) * BRISK_TICKS_TO_GAIN_ONE;
        guest->least_spare = INT_MAX;
    }
}

void mst_guest_take(void *context, mst_session *session, mst_order_array *orders) {
    (void)session;
    mst_net *net = context;
    mst_guest *guest = net->guest;
    pthread_mutex_lock(&net->mutex);
    for (int i = 0; i < guest->allowed.count; i++) {
        mst_array_push(orders, guest->allowed.items[i]);
    }
    guest->allowed.count = 0;
    if (guest->allowed_epoch == guest->epoch) {
        drop_turn(guest);
        trim_backlog(guest);
    }
    guest->has_hash = false;
    net->status.ticks_behind = guest->turns_end - guest->tick;
    net->last_moved = net->now;
    pthread_mutex_unlock(&net->mutex);
}
