// What carries packets between peers. The protocol knows only this, so it runs as well over memory as over ENet.
#pragma once

#include "core/base/bytes.h"
#include "core/base/error.h"

enum { MST_LINK_MOST_PEERS = 32, MST_DEFAULT_PORT = 24790 };

// The largest packets that a guest and a host may send.
enum { MST_LARGEST_GUEST_PACKET = 96 << 10, MST_LARGEST_HOST_PACKET = 64 << 20 };

typedef enum mst_link_event_kind { MST_LINK_CONNECTED, MST_LINK_PACKET, MST_LINK_LOST } mst_link_event_kind;

typedef struct mst_link_event {
    mst_link_event_kind kind;
    int peer;            // below MST_LINK_MOST_PEERS; a guest's only peer is 0
    uint32_t machine;    // the same for peers at one address
    const uint8_t *data; // lasts until the next event
    size_t size;
} mst_link_event;

typedef enum mst_delivery {
    MST_DELIVER_SURELY,  // once, and in order
    MST_DELIVER_QUICKLY, // perhaps never, or ahead of others
} mst_delivery;

typedef struct mst_link {
    void *context;

    // Never waits. False when there is no event for now.
    bool (*next)(void *context, mst_link_event *event);
    void (*send)(void *context, int peer, const mst_bytes *packet, mst_delivery delivery);

    // A guest's: forgets any connection, and tries for a new one.
    void (*connect)(void *context);

    // What was sent still goes out, and nothing more is heard of that connection.
    void (*close)(void *context, int peer);
    int (*round_trip_ms)(void *context, int peer);
    void (*destroy)(void *context);
} mst_link;

typedef struct mst_address {
    char host[256]; // a name or an IPv4 address; empty for all of this machine's
    int port;
} mst_address;

// "HOST:PORT", "HOST" or ":PORT"; NULL is neither. It looks nothing up.
bool mst_address_parse(const char *text, mst_address *address, mst_error *error);

// Over ENet. Listening on port zero takes a free one, and sets it in `address`.
bool mst_link_listen(mst_address *address, mst_link *link, mst_error *error);
bool mst_link_reach(const mst_address *address, mst_link *link, mst_error *error);
