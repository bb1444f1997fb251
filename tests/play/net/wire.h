// A network in memory, on a clock of the test's own: one host's link, and one for each guest.
#pragma once

#include "core/base/array.h"
#include "core/base/random.h"
#include "play/net/link.h"

typedef struct parcel {
    double due;
    mst_link_event_kind kind;
    int peer;
    mst_bytes data;
} parcel;

typedef struct wire_end {
    struct wire *wire;
    int peer; // -1 for the host's
    MST_ARRAY(parcel) arriving;
    mst_bytes current;
} wire_end;

typedef struct wire_line {
    double latency;  // each way
    bool is_cut;     // nothing crosses, and neither end is told
    bool is_open[2]; // at the host's end, and at the guest's
    double latest_due[2];
    wire_end end;
} wire_line;

// Start with a zeroed one.
typedef struct wire {
    double now;
    double jitter;
    double loss; // a quick packet is dropped, and a sure one is late
    mst_random random;
    mst_bytes heard; // all that has crossed
    wire_end host;
    wire_line lines[MST_LINK_MOST_PEERS];
} wire;

mst_link wire_host_link(wire *self);
mst_link wire_guest_link(wire *self, int peer);

// Both ends find that the connection is gone.
void wire_time_out(wire *self, int peer);

// Sends a packet that its supposed sender knows nothing of.
void wire_forge(wire *self, int peer, bool to_host, const mst_bytes *packet);
void wire_free(wire *self);
