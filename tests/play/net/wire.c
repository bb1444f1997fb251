#include "wire.h"

#include <string.h>

enum { AT_HOST, AT_GUEST };

static void post(wire *self, int peer, int side, mst_link_event_kind kind, const mst_bytes *data,
                 mst_delivery delivery) {
    wire_line *line = &self->lines[peer];
    bool is_lost = mst_random_fraction(&self->random) < self->loss;
    if (line->is_cut || (is_lost && delivery == MST_DELIVER_QUICKLY)) {
        return;
    }
    parcel sent = {.kind = kind, .peer = side == AT_HOST ? peer : 0};
    sent.due = self->now + line->latency * (is_lost ? 4 : 1) + self->jitter * mst_random_fraction(&self->random);
    if (delivery == MST_DELIVER_SURELY) {
        sent.due = sent.due > line->latest_due[side] ? sent.due : line->latest_due[side];
        line->latest_due[side] = sent.due;
    }
    if (data) {
        mst_write_raw(&sent.data, data->data, data->size);
        mst_write_raw(&self->heard, data->data, data->size);
    }
    mst_array_push(side == AT_HOST ? &self->host.arriving : &line->end.arriving, sent);
}

static int side_of(const wire_end *end) {
    return end->peer < 0 ? AT_HOST : AT_GUEST;
}

static bool next(void *context, mst_link_event *event) {
    wire_end *end = context;
    for (int i = 0; i < end->arriving.count; i++) {
        parcel found = end->arriving.items[i];
        if (found.due > end->wire->now) {
            continue;
        }
        end->arriving.count--;
        memmove(end->arriving.items + i, end->arriving.items + i + 1, (size_t)(end->arriving.count - i) * sizeof found);
        i--;
        mst_bytes_free(&end->current);
        end->current = found.data;
        bool *is_open = &end->wire->lines[end->peer < 0 ? found.peer : end->peer].is_open[side_of(end)];
        if (*is_open || found.kind == MST_LINK_CONNECTED) {
            *is_open = found.kind != MST_LINK_LOST;
            *event = (mst_link_event){found.kind, found.peer, 1, found.data.data, found.data.size};
            return true;
        }
    }
    return false;
}

static void send_packet(void *context, int peer, const mst_bytes *packet, mst_delivery delivery) {
    wire_end *end = context;
    int line = end->peer < 0 ? peer : end->peer;
    if (end->wire->lines[line].is_open[side_of(end)]) {
        post(end->wire, line, !side_of(end), MST_LINK_PACKET, packet, delivery);
    }
}

static void connect_afresh(void *context) {
    wire_end *end = context;
    if (end->wire->host.wire) {
        post(end->wire, end->peer, AT_HOST, MST_LINK_CONNECTED, NULL, MST_DELIVER_SURELY);
        post(end->wire, end->peer, AT_GUEST, MST_LINK_CONNECTED, NULL, MST_DELIVER_SURELY);
    }
}

static void close_peer(void *context, int peer) {
    wire_end *end = context;
    int line = end->peer < 0 ? peer : end->peer;
    end->wire->lines[line].is_open[side_of(end)] = false;
    post(end->wire, line, !side_of(end), MST_LINK_LOST, NULL, MST_DELIVER_SURELY);
}

static int round_trip_ms(void *context, int peer) {
    const wire_end *end = context;
    return (int)(2000.0 * end->wire->lines[end->peer < 0 ? peer : end->peer].latency);
}

static mst_link link_at(wire *self, wire_end *end, int peer) {
    end->wire = self;
    end->peer = peer;
    return (mst_link){end, next, send_packet, connect_afresh, close_peer, round_trip_ms, NULL};
}

mst_link wire_host_link(wire *self) {
    return link_at(self, &self->host, -1);
}

mst_link wire_guest_link(wire *self, int peer) {
    return link_at(self, &self->lines[peer].end, peer);
}

void wire_time_out(wire *self, int peer) {
    mst_array_push(&self->host.arriving, (parcel){.kind = MST_LINK_LOST, .peer = peer});
    mst_array_push(&self->lines[peer].end.arriving, (parcel){.kind = MST_LINK_LOST});
}

void wire_forge(wire *self, int peer, bool to_host, const mst_bytes *packet) {
    post(self, peer, to_host ? AT_HOST : AT_GUEST, MST_LINK_PACKET, packet, MST_DELIVER_SURELY);
}

static void free_end(wire_end *end) {
    for (int i = 0; i < end->arriving.count; i++) {
        mst_bytes_free(&end->arriving.items[i].data);
    }
    mst_array_free(&end->arriving);
    mst_bytes_free(&end->current);
}

void wire_free(wire *self) {
    free_end(&self->host);
    for (int i = 0; i < MST_LINK_MOST_PEERS; i++) {
        free_end(&self->lines[i].end);
    }
    mst_bytes_free(&self->heard);
}
