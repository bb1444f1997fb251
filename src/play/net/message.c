#include "play/net/message.h"

#include "world/scene/order_bytes.h"

#include <limits.h>
#include <string.h>

// The fields, in the order that they are written.
enum {
    TICK = 1 << 0,
    NUMBER = 1 << 1,
    TEXT = 1 << 2,
    FLAG = 1 << 3,
    SECRET = 1 << 4,
    SECOND_SECRET = 1 << 5,
    REQUEST = 1 << 6,
    NOTICE = 1 << 7,
    LOBBY = 1 << 8,
    PULSE = 1 << 9,
    CONTENT = 1 << 10,
    ORDERS = 1 << 11,
    DATA = 1 << 12, // the rest of the packet
};

static const int fields_of[MST_MESSAGE_KIND_COUNT] = {
    [MST_MESSAGE_CHALLENGE] = NUMBER | TEXT | FLAG | SECRET,
    [MST_MESSAGE_WELCOME] = NUMBER | SECRET,
    [MST_MESSAGE_OFFER] = NUMBER | TEXT | FLAG | CONTENT,
    [MST_MESSAGE_LOBBY] = LOBBY,
    [MST_MESSAGE_PULSE] = PULSE,
    [MST_MESSAGE_NOTICE] = NOTICE,
    [MST_MESSAGE_STATE] = TICK | DATA,
    [MST_MESSAGE_TURNS] = TICK | DATA,
    [MST_MESSAGE_FAREWELL] = TEXT,
    [MST_MESSAGE_HELLO] = TEXT | FLAG | SECRET | SECOND_SECRET,
    [MST_MESSAGE_REQUEST] = NUMBER | REQUEST,
    [MST_MESSAGE_ORDERS] = TICK | ORDERS,
    [MST_MESSAGE_PROGRESS] = TICK,
    [MST_MESSAGE_DESYNC] = TICK,
    [MST_MESSAGE_REPORT] = TEXT,
};

static void write_plain_fields(const mst_message *message, int fields, mst_bytes *packet) {
    if (fields & TICK) {
        mst_write_ranged(packet, message->tick, 0);
    }
    if (fields & NUMBER) {
        mst_write_ranged(packet, message->number, 0);
    }
    if (fields & TEXT) {
        mst_write_text(packet, message->text);
    }
    if (fields & FLAG) {
        mst_write_u8(packet, message->flag);
    }
    int secret_count = ((fields & SECRET) != 0) + ((fields & SECOND_SECRET) != 0);
    mst_write_raw(packet, message->secrets, (size_t)secret_count * sizeof(mst_secret));
}

void mst_message_write(const mst_message *message, mst_bytes *packet) {
    int fields = fields_of[message->kind];
    mst_write_u8(packet, (uint8_t)message->kind);
    write_plain_fields(message, fields, packet);
    if (fields & REQUEST) {
        mst_write_ranged(packet, (int)message->request.kind, 0);
        mst_write_ranged(packet, message->request.seat, MST_NO_SEAT);
        mst_write_ranged(packet, message->request.value, 0);
        mst_write_text(packet, message->request.text);
    }
    if (fields & NOTICE) {
        mst_write_ranged(packet, (int)message->notice.kind, 0);
        mst_write_text(packet, message->notice.from);
        mst_write_text(packet, message->notice.text);
    }
    if (fields & LOBBY) {
        mst_lobby_write(&message->lobby, packet);
    }
    if (fields & PULSE) {
        mst_lobby_write_pulse(&message->lobby, packet);
    }
    if (fields & CONTENT) {
        mst_content_write(&message->content, packet);
    }
    if (fields & ORDERS) {
        mst_orders_write(message->orders.items, message->orders.count, packet);
    }
    if (fields & DATA) {
        mst_write_raw(packet, message->data, message->size);
    }
}

static void read_text(mst_reader *reader, char *text, size_t capacity) {
    const char *found = mst_read_text(reader);
    reader->failed |= strlen(found) >= capacity;
    mst_setup_copy_text(text, capacity, found);
}

static void read_plain_fields(mst_reader *reader, int fields, mst_message *message) {
    message->tick = fields & TICK ? mst_read_ranged(reader, 0, MST_LAST_NETWORK_TICK) : 0;
    message->number = fields & NUMBER ? mst_read_ranged(reader, 0, INT_MAX) : 0;
    if (fields & TEXT) {
        read_text(reader, message->text, sizeof message->text);
    }
    message->flag = (fields & FLAG) && mst_read_ranged(reader, 0, 1);
    int secret_count = ((fields & SECRET) != 0) + ((fields & SECOND_SECRET) != 0);
    const uint8_t *secrets = mst_read_raw(reader, (size_t)secret_count * sizeof(mst_secret));
    if (secrets) {
        memcpy(message->secrets, secrets, (size_t)secret_count * sizeof(mst_secret));
    }
}

static int count_sound_turns(mst_reader *reader) {
    int count = 0;
    for (bool has_ended = false; !reader->failed && reader->position < reader->size; count++) {
        mst_order_array orders = {0};
        reader->failed |= has_ended || count == MST_MOST_TURNS_IN_MESSAGE;
        has_ended = mst_turn_read(reader, &orders).is_last;
        mst_orders_free_all(&orders);
    }
    return count;
}

bool mst_message_read(const uint8_t *packet, size_t size, mst_message *message) {
    mst_reader reader = {.data = packet, .size = size};
    *message = (mst_message){.kind = (mst_message_kind)mst_read_ranged(&reader, 0, MST_MESSAGE_KIND_COUNT - 1)};
    int fields = fields_of[message->kind];
    read_plain_fields(&reader, fields, message);
    if (fields & REQUEST) {
        message->request.kind = (mst_request_kind)mst_read_ranged(&reader, 0, MST_REQUEST_KIND_COUNT - 1);
        message->request.seat = mst_read_ranged(&reader, MST_NO_SEAT, MST_MAX_SEATS - 1);
        message->request.value = mst_read_ranged(&reader, 0, MST_MOST_MEMBERS - 1);
        read_text(&reader, message->request.text, sizeof message->request.text);
    }
    if (fields & NOTICE) {
        message->notice.kind = (mst_notice_kind)mst_read_ranged(&reader, 0, MST_NOTICE_KIND_COUNT - 1);
        read_text(&reader, message->notice.from, sizeof message->notice.from);
        read_text(&reader, message->notice.text, sizeof message->notice.text);
    }
    if (fields & LOBBY) {
        mst_lobby_read(&reader, &message->lobby);
    }
    if (fields & PULSE) {
        mst_lobby_read_pulse(&reader, &message->lobby);
    }
    if (fields & CONTENT) {
        mst_content_read(&reader, &message->content);
    }
    if (fields & ORDERS) {
        mst_orders_read(&reader, MST_MOST_ORDERS_IN_TURN, &message->orders);
    }
    if (fields & DATA) {
        mst_reader turns = reader;
        message->size = size - reader.position;
        message->data = mst_read_raw(&reader, message->size);
        message->number = message->kind == MST_MESSAGE_TURNS ? count_sound_turns(&turns) : 0;
        reader.failed |= turns.failed;
    }
    return !reader.failed && reader.position == size;
}

void mst_message_free(mst_message *message) {
    mst_array_free(&message->content);
    mst_orders_free_all(&message->orders);
}

double mst_message_cost(const mst_message *message, size_t size) {
    enum { PACKET_COST = 50, ORDER_COST = 100, REQUEST_COST = 4000 };
    return (double)size + PACKET_COST + ORDER_COST * message->orders.count +
           (message->kind == MST_MESSAGE_REQUEST ? REQUEST_COST : 0);
}

enum { TURN_IS_LAST = 1, TURN_HAS_ORDERS = 2 };

void mst_turn_write(mst_turn turn, const mst_order *orders, int order_count, mst_bytes *bytes) {
    mst_write_u32(bytes, turn.hash);
    mst_write_u8(bytes, (turn.is_last ? TURN_IS_LAST : 0) | (order_count > 0 ? TURN_HAS_ORDERS : 0));
    if (order_count > 0) {
        mst_orders_write(orders, order_count, bytes);
    }
}

mst_turn mst_turn_read(mst_reader *reader, mst_order_array *orders) {
    uint32_t hash = mst_read_u32(reader);
    int flags = mst_read_ranged(reader, 0, TURN_IS_LAST | TURN_HAS_ORDERS);
    if (flags & TURN_HAS_ORDERS) {
        mst_order_array unwanted = {0};
        mst_orders_read(reader, MST_MOST_ORDERS_IN_TURN, orders ? orders : &unwanted);
        mst_orders_free_all(&unwanted);
    }
    return (mst_turn){hash, flags & TURN_IS_LAST};
}
