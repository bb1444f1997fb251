#include "world/scene/order_bytes.h"

#include "world/scene/components.h"

#include <math.h>
#include <string.h>

// Which parts follow.
enum { QUEUED = 1, HAS_POINT = 2, POINT = 4, TARGET = 8, NAME = 16, AMOUNT = 32, ALL_FLAGS = 63 };

bool mst_order_is_sound(const mst_order *order) {
    return order->player >= MST_NEUTRAL && order->player <= MST_MAX_PLAYERS && isfinite(order->point.x) &&
           isfinite(order->point.z) && isfinite(order->amount) && memchr(order->kind, 0, sizeof order->kind) &&
           memchr(order->name, 0, sizeof order->name) && order->entities.count >= 0 &&
           order->entities.count <= MST_MAX_ENTITIES;
}

// Minus zero counts, since a script can tell it from zero.
static bool is_given(float value) {
    return value != 0.0f || signbit(value);
}

static void write_order(const mst_order *order, mst_bytes *bytes) {
    int flags = (order->queued ? QUEUED : 0) | (order->has_point ? HAS_POINT : 0) |
                (is_given(order->point.x) || is_given(order->point.z) ? POINT : 0) | (order->target ? TARGET : 0) |
                (order->name[0] ? NAME : 0) | (is_given(order->amount) ? AMOUNT : 0);
    mst_write_u8(bytes, (uint8_t)order->player);
    mst_write_u8(bytes, (uint8_t)flags);
    mst_write_text(bytes, order->kind);
    if (flags & POINT) {
        mst_write_float(bytes, order->point.x);
        mst_write_float(bytes, order->point.z);
    }
    if (flags & TARGET) {
        mst_write_varying(bytes, order->target);
    }
    if (flags & NAME) {
        mst_write_text(bytes, order->name);
    }
    if (flags & AMOUNT) {
        mst_write_float(bytes, order->amount);
    }
    mst_write_varying(bytes, (uint32_t)order->entities.count);
    uint32_t previous = 0;
    for (int i = 0; i < order->entities.count; i++) {
        uint32_t step = order->entities.items[i] - previous; // its sign goes in the lowest bit
        mst_write_varying(bytes, (step << 1) ^ (0u - (step >> 31)));
        previous = order->entities.items[i];
    }
}

void mst_orders_write(const mst_order *orders, int count, mst_bytes *bytes) {
    mst_write_varying(bytes, (uint32_t)count);
    for (int i = 0; i < count; i++) {
        write_order(&orders[i], bytes);
    }
}

static void read_text(mst_reader *reader, char text[MST_ORDER_TEXT_CAPACITY]) {
    const char *read = mst_read_text(reader);
    size_t size = strlen(read) + 1;
    if (size > MST_ORDER_TEXT_CAPACITY) {
        reader->failed = true;
    } else {
        memcpy(text, read, size);
    }
}

static mst_order read_order(mst_reader *reader) {
    mst_order order = {.player = mst_read_u8(reader)};
    int flags = mst_read_u8(reader);
    order.queued = flags & QUEUED;
    order.has_point = flags & HAS_POINT;
    read_text(reader, order.kind);
    if (flags & POINT) {
        order.point.x = mst_read_float(reader);
        order.point.z = mst_read_float(reader);
    }
    order.target = flags & TARGET ? mst_read_varying(reader) : 0;
    if (flags & NAME) {
        read_text(reader, order.name);
    }
    order.amount = flags & AMOUNT ? mst_read_float(reader) : 0.0f;
    uint32_t count = mst_read_varying(reader);
    reader->failed |= order.player > MST_MAX_PLAYERS || flags > ALL_FLAGS || count > MST_MAX_ENTITIES ||
                      count > reader->size - reader->position;
    if (reader->failed || count == 0) {
        return order;
    }
    order.entities.items = MST_NEW_ARRAY(mst_entity, count);
    order.entities.count = order.entities.capacity = (int)count;
    uint32_t previous = 0;
    for (uint32_t i = 0; i < count; i++) {
        uint32_t step = mst_read_varying(reader);
        previous += (step >> 1) ^ (0u - (step & 1));
        order.entities.items[i] = previous;
    }
    return order;
}

bool mst_orders_read(mst_reader *reader, int most, mst_order_array *orders) {
    int count_before = orders->count;
    uint32_t count = mst_read_varying(reader);
    reader->failed |= count > (uint32_t)most;
    for (uint32_t i = 0; i < count && !reader->failed; i++) {
        mst_array_push(orders, read_order(reader));
    }
    while (reader->failed && orders->count > count_before) {
        orders->count--;
        mst_array_free(&orders->items[orders->count].entities);
    }
    return !reader->failed;
}
