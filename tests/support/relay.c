#include "support/relay.h"

#include "core/base/array.h"
#include "core/base/os.h"
#include "core/base/random.h"

#include <arpa/inet.h>
#include <fcntl.h>
#include <netinet/in.h>
#include <sys/socket.h>
#include <unistd.h>

enum { LARGEST_DATAGRAM = 4096, HEADER_BYTES = 28 };

// Each caller gets a socket of its own towards the target, as behind a router.
typedef struct caller {
    struct sockaddr_in address;
    int socket;
    double latest_due[2];
} caller;

typedef struct datagram {
    double due;
    int caller;
    bool is_up;
    size_t size;
    uint8_t data[LARGEST_DATAGRAM];
} datagram;

struct relay {
    relay_def def;
    int socket;
    mst_random random;
    relay_counts counts;
    MST_ARRAY(caller) callers;
    MST_ARRAY(datagram *) waiting;
};

static struct sockaddr_in loopback(int port) {
    return (struct sockaddr_in){
        .sin_family = AF_INET, .sin_port = htons((uint16_t)port), .sin_addr.s_addr = htonl(INADDR_LOOPBACK)};
}

static int open_socket(void) {
    int opened = socket(AF_INET, SOCK_DGRAM, 0);
    struct sockaddr_in address = loopback(0);
    if (opened >= 0 && (bind(opened, (struct sockaddr *)&address, sizeof address) != 0 ||
                        fcntl(opened, F_SETFL, O_NONBLOCK) != 0 || fcntl(opened, F_SETFD, FD_CLOEXEC) != 0)) {
        close(opened);
        return -1;
    }
    return opened;
}

relay *relay_create(const relay_def *def) {
    int opened = open_socket();
    if (opened < 0) {
        return NULL;
    }
    relay *self = MST_NEW(relay);
    *self = (relay){.def = *def, .socket = opened, .random = mst_random_seeded(def->seed)};
    return self;
}

void relay_destroy(relay *self) {
    for (int i = 0; i < self->callers.count; i++) {
        close(self->callers.items[i].socket);
    }
    for (int i = 0; i < self->waiting.count; i++) {
        mst_free(self->waiting.items[i]);
    }
    close(self->socket);
    mst_array_free(&self->callers);
    mst_array_free(&self->waiting);
    mst_free(self);
}

int relay_port(const relay *self) {
    struct sockaddr_in address = {0};
    socklen_t size = sizeof address;
    getsockname(self->socket, (struct sockaddr *)&address, &size);
    return ntohs(address.sin_port);
}

void relay_set_conditions(relay *self, const relay_def *def) {
    self->def.delay = def->delay;
    self->def.jitter = def->jitter;
    self->def.loss = def->loss;
}

static int find_caller(relay *self, struct sockaddr_in address) {
    for (int i = 0; i < self->callers.count; i++) {
        if (self->callers.items[i].address.sin_port == address.sin_port) {
            return i;
        }
    }
    mst_array_push(&self->callers, (caller){.address = address, .socket = open_socket()});
    return self->callers.count - 1;
}

// `from_caller` is -1 for the relay's own socket.
static bool receive(relay *self, int from_caller) {
    datagram got = {.is_up = from_caller < 0};
    struct sockaddr_in sender = {0};
    socklen_t sender_size = sizeof sender;
    ssize_t size = recvfrom(got.is_up ? self->socket : self->callers.items[from_caller].socket, got.data,
                            sizeof got.data, 0, (struct sockaddr *)&sender, &sender_size);
    if (size < 0) {
        return false;
    }
    got.size = (size_t)size;
    got.caller = got.is_up ? find_caller(self, sender) : from_caller;
    *(got.is_up ? &self->counts.bytes_up : &self->counts.bytes_down) += size + HEADER_BYTES;
    self->counts.packets++;
    if (mst_random_fraction(&self->random) < self->def.loss) {
        self->counts.lost++;
        return true;
    }
    got.due = mst_os_seconds() + self->def.delay + self->def.jitter * mst_random_fraction(&self->random);
    double *latest = &self->callers.items[got.caller].latest_due[got.is_up];
    self->counts.reordered += got.due < *latest;
    *latest = got.due < *latest ? *latest : got.due;

    mst_array_push(&self->waiting, NULL);
    int place = self->waiting.count - 1;
    for (; place > 0 && self->waiting.items[place - 1]->due < got.due; place--) { // the soonest is last
        self->waiting.items[place] = self->waiting.items[place - 1];
    }
    self->waiting.items[place] = mst_duplicate(&got, 1, sizeof got);
    return true;
}

void relay_pump(relay *self) {
    for (int from = -1; from < self->callers.count; from++) {
        while (receive(self, from)) {
        }
    }
    while (self->waiting.count > 0 && self->waiting.items[self->waiting.count - 1]->due <= mst_os_seconds()) {
        datagram *due = self->waiting.items[--self->waiting.count];
        const caller *owner = &self->callers.items[due->caller];
        struct sockaddr_in to = due->is_up ? loopback(self->def.target_port) : owner->address;
        sendto(due->is_up ? owner->socket : self->socket, due->data, due->size, 0, (struct sockaddr *)&to, sizeof to);
        mst_free(due);
    }
}

relay_counts relay_count(const relay *self) {
    return self->counts;
}
