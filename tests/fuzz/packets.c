// A host or a guest hears the first part of a true conversation, and then the input's packets.
// The input is a byte for the role, a byte for how much is true, and each packet after its size.
#include "fuzz/fuzz.h"

#include "play/net/internal.h"

#include <string.h>

enum { MOST_PACKETS = 48, TICKS_A_PACKET = 2, LAST_TICK = 16 };

static const char game[] = MUSTER_SOURCE_FOLDER "/tests/fixtures/melee";

typedef struct conversation {
    fuzz_seeds said[2]; // to a guest, and to a host
} conversation;

typedef struct listener {
    mst_net *net;
    mst_session *session;
    double now;
    bool has_event;
    mst_link_event event;
    fuzz_seeds *answers; // may be NULL
} listener;

static bool next(void *context, mst_link_event *event) {
    listener *self = context;
    bool has_event = self->has_event;
    *event = self->event;
    self->has_event = false;
    return has_event;
}

// Whatever it has heard, a peer must itself speak sense.
static void send_packet(void *context, int peer, const mst_bytes *packet, mst_delivery delivery) {
    (void)peer;
    const listener *self = context;
    mst_message message;
    fuzz_require(mst_message_read(packet->data, packet->size, &message), &(mst_error){"sent a faulty packet"});
    mst_message_free(&message);
    if (self->answers && delivery == MST_DELIVER_SURELY) {
        mst_bytes copy = {0};
        mst_write_raw(&copy, packet->data, packet->size);
        mst_array_push(self->answers, copy);
    }
}

static void connect_afresh(void *context) {
    (void)context;
}

static void close_peer(void *context, int peer) {
    (void)context;
    (void)peer;
}

static int round_trip_ms(void *context, int peer) {
    (void)context;
    return peer;
}

static void deliver(listener *self, mst_link_event event) {
    self->event = event;
    self->has_event = true;
    self->now += 0.2;
    mst_net_service(self->net, self->now);
    if (!self->session && mst_net_status_of(self->net).phase == MST_NET_LOADING) {
        mst_session_def def = {0};
        mst_error error;
        mst_net_fill_session_def(self->net, &def);
        self->session = mst_session_open(&def, &error);
        if (!self->session || !mst_net_attach(self->net, self->session, &error)) {
            mst_net_abandon(self->net, error.message);
        }
    }
    for (int i = 0; self->session && i < TICKS_A_PACKET; i++) {
        mst_pace pace = mst_session_poll(self->session);
        if (pace != MST_PACE_HOLD && pace != MST_PACE_ENDED) {
            mst_session_step(self->session);
        }
    }
}

static void hear(listener *self, const uint8_t *data, size_t size) {
    deliver(self, (mst_link_event){MST_LINK_PACKET, .data = data, .size = size});
}

static void begin(listener *self, bool is_host) {
    mst_link link = {self, next, send_packet, connect_afresh, close_peer, round_trip_ms, NULL};
    mst_net_def def = {.game = game, .players = 2, .most_spectators = 1, .is_unattended = true, .link = &link};
    def.last_tick = LAST_TICK;
    def.replace_seconds = 0.1;
    mst_error error;
    self->net = is_host ? mst_net_host(&def, &error) : mst_net_join(&def, &error);
    fuzz_require(self->net != NULL, &error);
    deliver(self, (mst_link_event){.kind = MST_LINK_CONNECTED});
}

static void end(listener *self) {
    mst_session_destroy(self->session);
    mst_net_destroy(self->net);
}

static void hold_conversation(conversation *talk) {
    mst_entity units[] = {10, 14, 15};
    mst_order move = {2, "attack_move", {units, 3, 3}, .has_point = true, .point = {30, 30}, .name = "line"};
    const mst_message script[] = {
        {.kind = MST_MESSAGE_HELLO, .text = "Bea"},
        {.kind = MST_MESSAGE_REQUEST, .request = {MST_REQUEST_SIT, .seat = MST_NO_SEAT}},
        {.kind = MST_MESSAGE_REQUEST, .request = {MST_REQUEST_SIT, .seat = 1}},
        {.kind = MST_MESSAGE_REQUEST, .request = {MST_REQUEST_TEAM, .seat = 1, .value = 3}},
        {.kind = MST_MESSAGE_REQUEST, .number = 1, .request = {MST_REQUEST_READY, .value = 1}},
        {.kind = MST_MESSAGE_LOADED},
        {.kind = MST_MESSAGE_ORDERS, .tick = 1, .orders = {&move, 1, 1}},
        {.kind = MST_MESSAGE_PROGRESS, .tick = 2},
        {.kind = MST_MESSAGE_REQUEST, .request = {MST_REQUEST_CHAT, .text = "Good luck"}},
        {.kind = MST_MESSAGE_DESYNC, .tick = 8},
        {.kind = MST_MESSAGE_REPORT, .text = "entity 14"},
        {.kind = MST_MESSAGE_PROGRESS, .tick = 10},
        {.kind = MST_MESSAGE_PROGRESS, .tick = 12},
        {.kind = MST_MESSAGE_FINISHED},
        {.kind = MST_MESSAGE_FAREWELL},
    };
    listener host = {.answers = &talk->said[false]};
    begin(&host, true);
    for (int i = 0; i < MST_COUNT_OF(script); i++) {
        mst_bytes packet = {0};
        mst_message_write(&script[i], &packet);
        mst_array_push(&talk->said[true], packet);
        hear(&host, packet.data, packet.size);
    }
    fuzz_require(mst_net_status_of(host.net).phase == MST_NET_ENDED && mst_net_status_of(host.net).desyncs == 1,
                 &(mst_error){"the true conversation went wrong"});
    end(&host);

    // A wrong hash in the turn before the host's snapshot makes the guest want that.
    for (int i = 0; i < talk->said[false].count; i++) {
        mst_bytes *packet = &talk->said[false].items[i];
        if (packet->data[0] == MST_MESSAGE_TURNS && packet->data[1] == 7) {
            packet->data[2] ^= 1;
        }
    }
}

static void *open_target(fuzz_seeds *seeds) {
    enum { PACKETS_A_SEED = 5 };
    conversation *talk = MST_NEW(conversation);
    hold_conversation(talk);
    for (int is_host = 0; is_host < 2; is_host++) {
        const fuzz_seeds *said = &talk->said[is_host];
        for (int first = 0; first < said->count; first++) {
            mst_bytes seed = {0};
            mst_write_u8(&seed, (uint8_t)is_host);
            mst_write_u8(&seed, (uint8_t)first);
            for (int i = first; i < mst_min(first + PACKETS_A_SEED, said->count); i++) {
                mst_write_varying(&seed, (uint32_t)said->items[i].size);
                mst_write_raw(&seed, said->items[i].data, said->items[i].size);
            }
            mst_array_push(seeds, seed);
        }
    }
    return talk;
}

static void run(void *state, const uint8_t *data, size_t size) {
    const conversation *talk = state;
    mst_reader reader = {.data = data, .size = size};
    bool is_host = mst_read_u8(&reader) & 1;
    const fuzz_seeds *said = &talk->said[is_host];
    int true_count = mst_read_u8(&reader) % said->count;
    listener self = {0};
    begin(&self, is_host);
    for (int i = 0; i < true_count; i++) {
        hear(&self, said->items[i].data, said->items[i].size);
    }
    for (int i = 0; i < MOST_PACKETS && !reader.failed && reader.position < size; i++) {
        size_t claimed = mst_read_varying(&reader);
        size_t length = claimed < size - reader.position ? claimed : size - reader.position;
        uint8_t *packet = mst_duplicate(data + reader.position, length, 1); // so that reading past it shows
        reader.position += length;
        hear(&self, packet, length);
        mst_free(packet);
        if (length == 0) {
            deliver(&self, (mst_link_event){.kind = MST_LINK_LOST});
            deliver(&self, (mst_link_event){.kind = MST_LINK_CONNECTED});
        }
    }
    mst_net_status status = mst_net_status_of(self.net);
    fuzz_require(!is_host || status.phase != MST_NET_FAILED, &status.error);
    end(&self);
}

static void close_target(void *state) {
    conversation *talk = state;
    for (int role = 0; role < 2; role++) {
        for (int i = 0; i < talk->said[role].count; i++) {
            mst_bytes_free(&talk->said[role].items[i]);
        }
        mst_array_free(&talk->said[role]);
    }
    mst_free(talk);
}

const fuzz_target fuzz_packets = {"packets", open_target, run, close_target, 300};
