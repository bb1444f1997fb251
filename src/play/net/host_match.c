// The host's clock drives the match: each tick, the orders that are due become a turn. A guest is always a little
// behind, so a turn can carry the host's hash, and a guest that differs finds out at the very tick, while it still
// has the state that differs. The host keeps its own states until every guest is past them.
#include "play/net/host.h"

#include "world/scene/order_bytes.h"

#include <string.h>
#include <zstd.h>

// Ticks behind, beyond the round trip: at the first a guest counts as caught up, and at the second all wait for it.
enum { CAUGHT_UP_LAG = 10, HOLDING_LAG = 20 };
enum { MOST_KEPT_STATES = 100, MOST_SPARES = 8, MOST_KEPT_MEGABYTES = 128, LARGEST_ECHO = 400, SNAPSHOT_BURST = 6 };

enum { MOST_NAMES_COINED = 5000 };

static const double loading_patience = 60.0;
static const double holding_patience = 3.0; // seconds; each tick that runs gives some of it back
static const double forgiven_each_tick = 0.15;
static const double ending_patience = 30.0; // for those who are behind or were just cut off to see the end
static const double desertion_seconds = 300.0;
static const double snapshots_a_second = 0.1; // for each guest
static const double between_snapshots = 0.1;  // for all together
static const double lag_smoothing = 0.1;

static int round_trip_ticks(const mst_member *member) {
    return mst_min(member->ping_ms * MST_TICKS_PER_SECOND / 1000, 2 * MST_LONGEST_INPUT_DELAY);
}

// Takes over the order.
static void schedule(mst_net *net, int member, int given_at, mst_order *order) {
    mst_host *host = net->host;
    int *last_due = &host->attendance[member].last_due;
    *last_due = mst_max(*last_due, given_at + net->status.lobby.input_delay);
    mst_array_push(&host->orders, (mst_due_order){*last_due, *order});
    order->entities = (mst_entity_list){0};
}

// A match keeps every name that an order has given, and halts once it has too many.
static bool coins_too_many(mst_host *host, int member, const char *name) {
    int count_before = host->order_names.count;
    mst_symbols_intern(&host->order_names, name);
    host->attendance[member].names_coined += host->order_names.count - count_before;
    return host->attendance[member].names_coined > MOST_NAMES_COINED;
}

static const char *hear_orders(mst_net *net, int member, mst_message *message) {
    int player = mst_lobby_player_of(&net->status.lobby, member);
    for (int i = 0; i < message->orders.count; i++) {
        if (player == MST_NEUTRAL || message->orders.items[i].player != player) {
            return "an order for another player";
        }
        if (coins_too_many(net->host, member, message->orders.items[i].name)) {
            return "orders with too many different names";
        }
    }
    for (int i = 0; i < message->orders.count && !net->host->has_ended; i++) {
        schedule(net, member, message->tick, &message->orders.items[i]);
    }
    return NULL;
}

static void hear_progress(mst_net *net, int member, int tick) {
    mst_attendance *attendance = &net->host->attendance[member];
    mst_member *guest = &net->status.lobby.members[member];
    if (tick < attendance->tick || attendance->wants_state || attendance->owes_report) {
        return;
    }
    int lag = net->host->tick - tick;
    attendance->tick = tick;
    attendance->lag += (lag - attendance->lag) * lag_smoothing;
    if (guest->state == MST_MEMBER_CATCHING_UP && lag <= round_trip_ticks(guest) + CAUGHT_UP_LAG) {
        attendance->lag = lag;
        mst_host_set_state(net, member, MST_MEMBER_PLAYING);
        net->host->lobby_changed |= guest->is_replaced;
        guest->is_replaced = false;
    }
}

static const char *hear_desync(mst_net *net, int member, int tick) {
    mst_attendance *attendance = &net->host->attendance[member];
    if (!mst_allowance_spend(&attendance->snapshots, 1.0, snapshots_a_second, SNAPSHOT_BURST, net->now)) {
        return "a match that keeps falling out of step with the host's";
    }
    attendance->wants_state = true;
    attendance->owes_report = true;
    attendance->desync_tick = tick;
    net->status.desyncs++;
    mst_host_set_state(net, member, MST_MEMBER_CATCHING_UP);
    return NULL;
}

const char *mst_host_hear_of_match(mst_net *net, int member, mst_message *message) {
    mst_attendance *attendance = &net->host->attendance[member];
    const mst_member *guest = &net->status.lobby.members[member];
    if (message->kind == MST_MESSAGE_LOADED && guest->state == MST_MEMBER_LOADING && !attendance->wants_state) {
        attendance->wants_state = true;
        attendance->owes_report = false;
        attendance->desync_tick = -1;
        return NULL;
    }
    if (!attendance->gets_turns || message->tick > net->host->tick) {
        return "a message out of turn";
    }
    switch (message->kind) {
    case MST_MESSAGE_ORDERS:
        return hear_orders(net, member, message);
    case MST_MESSAGE_PROGRESS:
        hear_progress(net, member, message->tick);
        return NULL;
    case MST_MESSAGE_DESYNC:
        return hear_desync(net, member, message->tick);
    case MST_MESSAGE_REPORT:
        if (!attendance->owes_report) {
            return "a message out of turn";
        }
        attendance->owes_report = false;
        mst_host_announce(net,
                          mst_notice_format(MST_NOTICE_DESYNC, "%s fell out of step at tick %d, and has recovered: %s",
                                            guest->name, attendance->desync_tick, message->text));
        return NULL;
    case MST_MESSAGE_FINISHED:
        mst_host_set_state(net, member, MST_MEMBER_FINISHED);
        return NULL;
    default:
        return "a message out of turn";
    }
}

static void send_turns(mst_net *net, int member, int tick, const mst_bytes *turns, mst_delivery delivery) {
    mst_message message = {.kind = MST_MESSAGE_TURNS, .tick = tick, .data = turns->data, .size = turns->size};
    mst_net_send(net, net->host->attendance[member].peer, &message, delivery);
}

static void send_last_turn(mst_net *net, int member) {
    mst_bytes turn = {0};
    mst_turn_write((mst_turn){net->host->hash, .is_last = true}, NULL, 0, &turn);
    send_turns(net, member, net->host->tick, &turn, MST_DELIVER_SURELY);
    mst_bytes_free(&turn);
}

static const mst_kept_state *find_state(const mst_host *host, int earliest) {
    for (int i = 0; i < host->states.count; i++) {
        if (host->states.items[i].tick >= earliest) {
            return &host->states.items[i];
        }
    }
    return NULL;
}

static void send_state(mst_net *net, int member, const mst_kept_state *state, bool is_needed) {
    mst_bytes packed = {0};
    if (is_needed) {
        size_t room = ZSTD_compressBound(state->snapshot.size);
        size_t size =
            ZSTD_compress(mst_bytes_extend(&packed, room), room, state->snapshot.data, state->snapshot.size, 1);
        packed.size = ZSTD_isError(size) ? 0 : size;
        net->host->served_at = net->now;
    }
    mst_host_send(
        net, member,
        &(mst_message){.kind = MST_MESSAGE_STATE, .tick = state->tick, .data = packed.data, .size = packed.size});
    mst_bytes_free(&packed);
}

static void serve_state(mst_net *net, int member) {
    mst_host *host = net->host;
    mst_attendance *attendance = &host->attendance[member];
    bool is_joining = attendance->desync_tick < 0;
    const mst_kept_state *state = find_state(host, is_joining ? host->tick : attendance->desync_tick);
    bool is_from_start = is_joining && host->tick == 0;
    if (!state || (!is_from_start && net->now - host->served_at < between_snapshots)) {
        return;
    }
    send_state(net, member, state, !is_from_start);
    attendance->wants_state = false;
    attendance->gets_turns = true;
    attendance->tick = state->tick;
    attendance->lag = round_trip_ticks(&net->status.lobby.members[member]);
    mst_host_set_state(net, member, is_from_start ? MST_MEMBER_PLAYING : MST_MEMBER_CATCHING_UP);
    if (is_joining && host->has_ended) {
        send_last_turn(net, member);
    }
}

// Everyone gets the delay of the furthest player, so that the host has no advantage.
static void adapt_delay(mst_net *net) {
    mst_lobby *lobby = &net->status.lobby;
    double longest = 0.0;
    for (int member = MST_HOST_MEMBER + 1; member < MST_MOST_MEMBERS; member++) {
        const mst_member *guest = &lobby->members[member];
        bool is_playing = guest->state == MST_MEMBER_PLAYING || guest->state == MST_MEMBER_SLOW;
        double lag = net->host->attendance[member].lag;
        longest = is_playing && guest->seat != MST_NO_SEAT && lag > longest ? lag : longest;
    }
    const double slack = 0.75;
    if (longest > lobby->input_delay + slack || longest < lobby->input_delay - slack) {
        lobby->input_delay = mst_clamp(mst_floor(mst_minf((float)longest + 0.5f, 1e6f)), 0, MST_LONGEST_INPUT_DELAY);
    }
}

void mst_host_update_match(mst_net *net) {
    mst_host *host = net->host;
    bool all_have_finished = true;
    for (int member = MST_HOST_MEMBER + 1; member < MST_MOST_MEMBERS; member++) {
        const mst_attendance *attendance = &host->attendance[member];
        mst_member_state state = net->status.lobby.members[member].state;
        if (attendance->wants_state) {
            serve_state(net, member);
        }
        if (state == MST_MEMBER_GONE && net->def.replace_seconds > 0.0 && !host->has_ended &&
            net->now - attendance->left_at >= net->def.replace_seconds) {
            mst_host_replace(net, member);
        }
        bool may_return =
            state == MST_MEMBER_GONE && attendance->was_cut_off && net->now - attendance->left_at < ending_patience;
        all_have_finished &= (attendance->peer == MST_NO_PEER && !may_return) || state == MST_MEMBER_FINISHED;
    }
    adapt_delay(net);
    if (host->has_ended && (all_have_finished || net->now - host->ended_at > ending_patience)) {
        net->status.phase = MST_NET_ENDED;
    }
}

static void forget_old_states(mst_host *host) {
    int needed = host->tick;
    for (int member = 0; member < MST_MOST_MEMBERS; member++) {
        needed = host->attendance[member].gets_turns ? mst_min(needed, host->attendance[member].tick) : needed;
    }
    while (host->states.count > 1 &&
           (host->states.items[0].tick < needed || host->states.count > MOST_KEPT_STATES ||
            host->states.items[0].snapshot.size * (size_t)host->states.count > MOST_KEPT_MEGABYTES * MST_MEGABYTE)) {
        mst_bytes *old = &host->states.items[0].snapshot;
        if (host->spares.count < MOST_SPARES) {
            mst_array_push(&host->spares, (mst_bytes){old->data, 0, old->capacity});
        } else {
            mst_bytes_free(old);
        }
        host->states.count--;
        memmove(host->states.items, host->states.items + 1, (size_t)host->states.count * sizeof *host->states.items);
    }
}

// Called with the mutex held; lets go of it for the work.
static void note_state(mst_net *net, const mst_match *match) {
    mst_host *host = net->host;
    bool has_guests = false;
    for (int member = 0; member < MST_MOST_MEMBERS; member++) {
        has_guests |= host->attendance[member].peer != MST_NO_PEER;
    }
    bool needs_snapshot = has_guests && !find_state(host, host->tick);
    if (host->has_hash && !needs_snapshot) {
        return;
    }
    mst_kept_state state = {.tick = host->tick};
    if (needs_snapshot && host->spares.count > 0) {
        state.snapshot = host->spares.items[--host->spares.count];
    }
    pthread_mutex_unlock(&net->mutex);
    uint32_t hash = (uint32_t)mst_match_hash(match);
    if (needs_snapshot) {
        mst_match_snapshot(match, &state.snapshot);
    }
    pthread_mutex_lock(&net->mutex);
    host->hash = hash;
    host->has_hash = true;
    if (needs_snapshot) {
        mst_array_push(&host->states, state);
    }
    forget_old_states(host);
}

// Called with the mutex held; lets go of it to load a bot.
static void seat_bots(mst_net *net, mst_session *session) {
    for (int member = MST_HOST_MEMBER + 1; member < MST_MOST_MEMBERS; member++) {
        int player = mst_lobby_player_of(&net->status.lobby, member);
        bool is_wanted = net->status.lobby.members[member].is_replaced;
        if (player != MST_NEUTRAL && is_wanted != net->host->runs_bot[player]) {
            net->host->runs_bot[player] = is_wanted;
            pthread_mutex_unlock(&net->mutex);
            mst_error error;
            if (!mst_session_set_bot(session, player, is_wanted ? "" : NULL, &error)) {
                mst_log_warning(net->def.log, "%s", error.message);
            }
            pthread_mutex_lock(&net->mutex);
        }
    }
}

static void schedule_own(mst_net *net, mst_order_array *local) {
    int own = mst_lobby_player_of(&net->status.lobby, MST_HOST_MEMBER);
    for (int i = 0; i < local->count; i++) {
        mst_order *order = &local->items[i];
        const mst_seat *seat = mst_setup_seat(&net->setup, order->player);
        if (seat && (seat->player == own || seat->kind == MST_SEAT_BOT || net->host->runs_bot[seat->player])) {
            schedule(net, MST_HOST_MEMBER, net->host->tick, order);
        }
    }
}

// The match slows to a slow player's pace, but goes on without one who has all but stopped.
static bool holds_match(mst_net *net, int member, double elapsed) {
    mst_host *host = net->host;
    mst_attendance *attendance = &host->attendance[member];
    const mst_member *guest = &net->status.lobby.members[member];
    if (guest->state == MST_MEMBER_LOADING && guest->seat != MST_NO_SEAT) {
        return host->tick == 0 && net->now - host->started_at < loading_patience;
    }
    if (guest->state != MST_MEMBER_PLAYING && guest->state != MST_MEMBER_SLOW) {
        return false;
    }
    int lag = host->tick - attendance->tick - round_trip_ticks(guest);
    if (lag <= HOLDING_LAG) {
        mst_host_set_state(net, member, lag <= CAUGHT_UP_LAG ? MST_MEMBER_PLAYING : guest->state);
        return false;
    }
    attendance->held += elapsed;
    bool is_awaited = guest->seat != MST_NO_SEAT && attendance->held < holding_patience;
    mst_host_set_state(net, member, is_awaited ? MST_MEMBER_SLOW : MST_MEMBER_CATCHING_UP);
    return is_awaited;
}

static bool is_at_end(const mst_net *net, const mst_sim *sim) {
    bool is_deserted = net->def.is_dedicated && net->now - net->host->last_company > desertion_seconds;
    return (net->def.last_tick > 0 && sim->tick >= net->def.last_tick) || (net->def.is_unattended && sim->winner) ||
           is_deserted;
}

static mst_pace choose_pace(mst_net *net, const mst_sim *sim) {
    mst_host *host = net->host;
    if (!host->has_ended && is_at_end(net, sim)) {
        host->has_ended = true;
        host->ended_at = net->now;
        for (int member = 0; member < MST_MOST_MEMBERS; member++) {
            if (host->attendance[member].gets_turns) {
                send_last_turn(net, member);
            }
        }
    }
    if (host->has_ended || mst_net_is_over(net)) {
        return MST_PACE_ENDED;
    }
    const double longest_gap = 0.1; // a longer one was the host's own doing
    double elapsed = net->now - host->polled_at < longest_gap ? net->now - host->polled_at : longest_gap;
    host->polled_at = net->now;
    bool is_held = false;
    for (int member = MST_HOST_MEMBER + 1; member < MST_MOST_MEMBERS; member++) {
        is_held |= holds_match(net, member, elapsed);
    }
    return is_held ? MST_PACE_HOLD : MST_PACE_NORMAL;
}

mst_pace mst_host_poll(void *context, mst_session *session, mst_order_array *local) {
    mst_net *net = context;
    pthread_mutex_lock(&net->mutex);
    mst_net_check_halt(net, session);
    if (!net->def.is_dedicated) {
        mst_host_set_state(net, MST_HOST_MEMBER, MST_MEMBER_PLAYING);
    }
    note_state(net, mst_session_match(session));
    seat_bots(net, session);
    mst_pace pace = choose_pace(net, mst_match_sim(mst_session_match(session)));
    if (pace != MST_PACE_ENDED) {
        schedule_own(net, local);
    }
    pthread_mutex_unlock(&net->mutex);
    return pace;
}

// A lost packet would hold up every later turn until it was sent again, so the latest few also go the quick way.
static void send_turn(mst_net *net, const mst_order_array *orders) {
    mst_host *host = net->host;
    mst_bytes turn = host->recent[0];
    turn.size = 0;
    mst_turn_write((mst_turn){.hash = host->hash}, orders->items, orders->count, &turn);
    memmove(host->recent, host->recent + 1, (MST_ECHOED_TURNS - 1) * sizeof *host->recent);
    host->recent[MST_ECHOED_TURNS - 1] = turn;

    int first = MST_ECHOED_TURNS;
    for (size_t size = 0; first > 0 && host->recent[first - 1].size > 0; first--) {
        size += host->recent[first - 1].size;
        if (size > LARGEST_ECHO) {
            break;
        }
    }
    mst_bytes echo = {0};
    for (int i = first; i < MST_ECHOED_TURNS; i++) {
        mst_write_raw(&echo, host->recent[i].data, host->recent[i].size);
    }
    for (int member = 0; member < MST_MOST_MEMBERS; member++) {
        if (host->attendance[member].gets_turns) {
            send_turns(net, member, host->tick, &turn, MST_DELIVER_SURELY);
        }
        if (host->attendance[member].gets_turns && echo.size > 0) {
            send_turns(net, member, host->tick - (MST_ECHOED_TURNS - 1 - first), &echo, MST_DELIVER_QUICKLY);
        }
    }
    mst_bytes_free(&echo);
}

void mst_host_take(void *context, mst_session *session, mst_order_array *orders) {
    (void)session;
    mst_net *net = context;
    mst_host *host = net->host;
    pthread_mutex_lock(&net->mutex);
    int kept = 0;
    for (int i = 0; i < host->orders.count; i++) {
        if (host->orders.items[i].tick <= host->tick && orders->count < MST_MOST_ORDERS_IN_TURN) {
            mst_array_push(orders, host->orders.items[i].order);
        } else {
            host->orders.items[kept++] = host->orders.items[i];
        }
    }
    host->orders.count = kept;
    send_turn(net, orders);
    for (int member = 0; member < MST_MOST_MEMBERS; member++) {
        double *held = &host->attendance[member].held;
        *held = *held > forgiven_each_tick ? *held - forgiven_each_tick : 0.0;
    }
    host->tick++;
    host->has_hash = false;
    net->last_moved = net->now;
    pthread_mutex_unlock(&net->mutex);
}

void mst_host_free_match(mst_host *host) {
    for (int i = 0; i < host->orders.count; i++) {
        mst_array_free(&host->orders.items[i].order.entities);
    }
    for (int i = 0; i < host->states.count; i++) {
        mst_bytes_free(&host->states.items[i].snapshot);
    }
    for (int i = 0; i < MST_ECHOED_TURNS; i++) {
        mst_bytes_free(&host->recent[i]);
    }
    for (int i = 0; i < host->spares.count; i++) {
        mst_bytes_free(&host->spares.items[i]);
    }
    mst_symbols_free(&host->order_names);
    mst_array_free(&host->spares);
    mst_array_free(&host->orders);
    mst_array_free(&host->states);
}
