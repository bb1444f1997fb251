// Orders as bytes, for replays, saves and the network. A move for a dozen units takes about 30.
#pragma once

#include "core/base/bytes.h"
#include "world/scene/order.h"

// Whether it reads back as it is: its player is in range, its numbers are finite and its texts end.
bool mst_order_is_sound(const mst_order *order);

// Appends their count, and each. They must be sound.
void mst_orders_write(const mst_order *orders, int count, mst_bytes *bytes);

// Appends to `orders`. The data is not trusted: with any fault, or over `most` orders, it sets reader->failed and
// appends none. It allocates at most four bytes for each one read, besides the orders themselves.
bool mst_orders_read(mst_reader *reader, int most, mst_order_array *orders);
