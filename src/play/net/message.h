// The packets of a network match. Each holds one message: a byte for its kind, then the fields that the kind has.
#pragma once

#include "play/net/content.h"
#include "play/net/lobby.h"
#include "play/net/secret.h"
#include "world/scene/order.h"

// It goes up with any change to a message. The layout of a challenge never changes, so that any two can tell.
enum { MST_PROTOCOL = 1 };

enum { MST_MOST_ORDERS_IN_TURN = 1024, MST_MOST_TURNS_IN_MESSAGE = 8, MST_LAST_NETWORK_TICK = 1000000000 };

typedef enum mst_message_kind {
    // From the host.
    MST_MESSAGE_CHALLENGE, // number: the protocol; text: the engine; secrets[0]; flag: there is a password
    MST_MESSAGE_WELCOME,   // number: the guest's member; secrets[0]: its token
    MST_MESSAGE_OFFER,     // number: counts offers; text: the map; flag: that is not one of the game's; content
    MST_MESSAGE_LOBBY,     // lobby
    MST_MESSAGE_PULSE,     // lobby, in part
    MST_MESSAGE_NOTICE,    // notice
    MST_MESSAGE_STATE,     // tick; data: a compressed snapshot, or nothing at the start of the match
    MST_MESSAGE_TURNS,     // tick: the first's; data: the turns. When read, number: how many

    // From either.
    MST_MESSAGE_FAREWELL, // text: why

    // From a guest.
    MST_MESSAGE_HELLO,    // text: its name; flag: it will only watch; secrets: proofs of the password and of a token
    MST_MESSAGE_REQUEST,  // request; number: the last offer that it has checked
    MST_MESSAGE_LOADED,   //
    MST_MESSAGE_ORDERS,   // tick: when they were given; orders
    MST_MESSAGE_PROGRESS, // tick: how far it has come
    MST_MESSAGE_DESYNC,   // tick: where its hash is not the host's
    MST_MESSAGE_REPORT,   // text: what differed
    MST_MESSAGE_FINISHED, //
    MST_MESSAGE_KIND_COUNT
} mst_message_kind;

typedef struct mst_message {
    mst_message_kind kind;
    int tick;
    int number;
    bool flag;
    char text[2 * MST_CHAT_CAPACITY]; // printable UTF-8, once read
    mst_secret secrets[2];
    mst_request request;
    mst_notice notice;
    mst_lobby lobby;
    mst_content content;
    mst_order_array orders;
    const uint8_t *data; // borrowed from the packet
    size_t size;
} mst_message;

void mst_message_write(const mst_message *message, mst_bytes *packet);

// False unless the packet is exactly one message, with every value in range. Free the message either way.
bool mst_message_read(const uint8_t *packet, size_t size, mst_message *message);
void mst_message_free(mst_message *message);

// What a host will take from one guest is measured in bytes, with more added for what makes work.
double mst_message_cost(const mst_message *message, size_t size);

// One tick's orders, with the host's hash of the state that they are given to.
typedef struct mst_turn {
    uint32_t hash;
    bool is_last; // then the match ends in that state
} mst_turn;

void mst_turn_write(mst_turn turn, const mst_order *orders, int order_count, mst_bytes *bytes);

// Appends the turn's orders, unless `orders` is NULL.
mst_turn mst_turn_read(mst_reader *reader, mst_order_array *orders);
