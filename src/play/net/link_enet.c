// The link over ENet, which is UDP with resending. This is the only file that knows of ENet.
#include "play/net/link.h"

#include "core/base/memory.h"
#include "core/base/os.h"

#include <enet/enet.h>
#include <errno.h>
#include <string.h>

enum { CHANNEL_COUNT = 2, MOST_FROM_ONE_MACHINE = 20 };
enum { LONGEST_SILENCE_MS = 10000, FAREWELL_STEP_MS = 10 };

static const double farewell_seconds = 1.5;

typedef struct enet_link {
    ENetHost *host;
    ENetAddress remote;
    ENetPacket *packet;    // of the last event
    size_t largest_packet; // that may arrive
    bool is_open[MST_LINK_MOST_PEERS];
    enet_uint32 last_heard[MST_LINK_MOST_PEERS];
} enet_link;

static void drop_packet(enet_link *self) {
    enet_packet_destroy(self->packet);
    self->packet = NULL;
}

static void open_peer(enet_link *self, ENetPeer *peer) {
    self->is_open[peer - self->host->peers] = true;
    enet_peer_timeout(peer, 0, LONGEST_SILENCE_MS, 2 * LONGEST_SILENCE_MS);

    // ENet takes jitter for congestion, and would then drop the quick packets that are there to hide it.
    enet_peer_throttle_configure(peer, ENET_PEER_PACKET_THROTTLE_INTERVAL, ENET_PEER_PACKET_THROTTLE_ACCELERATION, 0);
}

// ENet looks at its own time limit only when it resends, at ever longer intervals, so it can take twice as long.
static bool find_silent_peer(enet_link *self, mst_link_event *event) {
    enet_uint32 now = self->host->serviceTime;
    for (int i = 0; i < (int)self->host->peerCount; i++) {
        ENetPeer *peer = &self->host->peers[i];
        if (self->is_open[i] && peer->state == ENET_PEER_STATE_CONNECTED &&
            now - self->last_heard[i] > LONGEST_SILENCE_MS && now - peer->lastReceiveTime > LONGEST_SILENCE_MS) {
            enet_peer_disconnect_now(peer, 0);
            self->is_open[i] = false;
            *event = (mst_link_event){.kind = MST_LINK_LOST, .peer = i};
            return true;
        }
    }
    return false;
}

static bool next(void *context, mst_link_event *event) {
    enet_link *self = context;
    ENetEvent found;
    for (drop_packet(self); enet_host_service(self->host, &found, 0) > 0; drop_packet(self)) {
        int peer = (int)(found.peer - self->host->peers);
        *event = (mst_link_event){.peer = peer, .machine = found.peer->address.host};
        self->packet = found.packet;
        self->last_heard[peer] = self->host->serviceTime;
        if (found.type == ENET_EVENT_TYPE_CONNECT) {
            open_peer(self, found.peer);
            event->kind = MST_LINK_CONNECTED;
            return true;
        }
        if (self->is_open[peer]) {
            self->is_open[peer] = found.packet != NULL;
            event->kind = found.packet ? MST_LINK_PACKET : MST_LINK_LOST;
            event->data = found.packet ? found.packet->data : NULL;
            event->size = found.packet ? found.packet->dataLength : 0;
            return true;
        }
    }
    return find_silent_peer(self, event);
}

static void send_packet(void *context, int peer, const mst_bytes *bytes, mst_delivery delivery) {
    enet_link *self = context;
    if (!self->is_open[peer]) {
        return;
    }
    enet_uint32 flags = delivery == MST_DELIVER_SURELY ? ENET_PACKET_FLAG_RELIABLE : ENET_PACKET_FLAG_UNSEQUENCED;
    ENetPacket *packet = enet_packet_create(bytes->data, bytes->size, flags);

    // ENet has one limit for both directions, and sets aside the whole size that a first fragment claims.
    self->host->maximumPacketSize = MST_LARGEST_HOST_PACKET;
    if (packet && enet_peer_send(&self->host->peers[peer], (enet_uint8)delivery, packet) < 0) {
        enet_packet_destroy(packet);
    }
    self->host->maximumPacketSize = self->largest_packet;
}

static void connect_afresh(void *context) {
    enet_link *self = context;
    enet_peer_disconnect_now(&self->host->peers[0], 0);
    self->is_open[0] = enet_host_connect(self->host, &self->remote, CHANNEL_COUNT, 0) != NULL;
}

static void close_peer(void *context, int peer) {
    enet_link *self = context;
    if (self->is_open[peer]) {
        self->is_open[peer] = false;
        enet_peer_disconnect_later(&self->host->peers[peer], 0);
    }
}

static int round_trip_ms(void *context, int peer) {
    const enet_link *self = context;
    return (int)self->host->peers[peer].roundTripTime;
}

static bool is_saying_farewell(const enet_link *self) {
    for (size_t i = 0; i < self->host->peerCount; i++) {
        ENetPeerState state = self->host->peers[i].state;
        if (state == ENET_PEER_STATE_DISCONNECT_LATER || state == ENET_PEER_STATE_DISCONNECTING) {
            return true;
        }
    }
    return false;
}

static void destroy(void *context) {
    enet_link *self = context;
    drop_packet(self);
    for (int peer = 0; peer < (int)self->host->peerCount; peer++) {
        close_peer(self, peer);
    }
    double deadline = mst_os_seconds() + farewell_seconds;
    while (is_saying_farewell(self) && mst_os_seconds() < deadline) {
        ENetEvent event;
        if (enet_host_service(self->host, &event, FAREWELL_STEP_MS) > 0) {
            enet_packet_destroy(event.packet);
        }
    }
    enet_host_destroy(self->host);
    mst_free(self);
    enet_deinitialize();
}

static bool resolve(const mst_address *address, ENetAddress *resolved, mst_error *error) {
    *resolved = (ENetAddress){ENET_HOST_ANY, (enet_uint16)address->port};
    if (!address->host[0] || enet_address_set_host_ip(resolved, address->host) == 0) {
        return true;
    }
    if (!address->host[strspn(address->host, "0123456789.")]) {
        return mst_fail(error, "%s: is not an IPv4 address", address->host);
    }
    return enet_address_set_host(resolved, address->host) == 0 ||
           mst_fail(error, "%s: no machine of that name was found", address->host);
}

static mst_link link_of(ENetHost *host, ENetAddress remote, size_t largest_packet) {
    enet_link *self = MST_NEW(enet_link);
    self->host = host;
    self->remote = remote;
    self->largest_packet = largest_packet;
    host->maximumPacketSize = largest_packet;
    host->maximumWaitingData = 4 * largest_packet;
    host->duplicatePeers = MOST_FROM_ONE_MACHINE;
    return (mst_link){self, next, send_packet, connect_afresh, close_peer, round_trip_ms, destroy};
}

static const char *explain_bind_failure(int cause) {
    if (cause == EADDRINUSE) {
        return "the port is in use; choose another";
    }
    return cause == EADDRNOTAVAIL ? "that is not an address of this machine" : strerror(cause);
}

bool mst_link_listen(mst_address *address, mst_link *link, mst_error *error) {
    ENetAddress local;
    if (enet_initialize() != 0) {
        return mst_fail(error, "cannot use the network");
    }
    if (!resolve(address, &local, error)) {
        return false;
    }
    ENetHost *host = enet_host_create(&local, MST_LINK_MOST_PEERS, CHANNEL_COUNT, 0, 0);
    if (!host) {
        return mst_fail(error, "cannot listen on %s:%d: %s", address->host, address->port, explain_bind_failure(errno));
    }
    address->port = host->address.port;
    *link = link_of(host, (ENetAddress){0}, MST_LARGEST_GUEST_PACKET);
    return true;
}

bool mst_link_reach(const mst_address *address, mst_link *link, mst_error *error) {
    ENetAddress remote;
    if (!address->host[0] || address->port == 0) {
        return mst_fail(error, "give the host's address and port, as in 192.168.1.5:%d", MST_DEFAULT_PORT);
    }
    if (enet_initialize() != 0) {
        return mst_fail(error, "cannot use the network");
    }
    if (!resolve(address, &remote, error)) {
        return false;
    }
    // A match on this machine needs no socket that others can reach.
    const enet_uint32 loopback_network = 127;
    ENetAddress local = {ENET_HOST_TO_NET_32(0x7f000001), 0};
    bool is_local = ENET_NET_TO_HOST_32(remote.host) >> 24 == loopback_network;
    ENetHost *host = enet_host_create(is_local ? &local : NULL, 1, CHANNEL_COUNT, 0, 0);
    if (!host) {
        return mst_fail(error, "cannot use the network: %s", strerror(errno));
    }
    *link = link_of(host, remote, MST_LARGEST_HOST_PACKET);
    return true;
}
