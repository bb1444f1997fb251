// What the files of the orders share.
#pragma once

#include "world/sim/orders.h"

#define MST_AUTO_ORDER "auto"

typedef struct mst_orders {
    mst_sim *sim;
    mst_pool *queues;
    MST_ARRAY(mst_order_kind) kinds; // their names are symbols
    uint32_t last_serial;
    MST_ARRAY(uint64_t) starting; // each is a serial, then an entity
} mst_orders;

// Below zero if there is none.
int mst_orders_index_of_kind(const mst_orders *self, mst_symbol name);

// A task whose kind has gone, with a reloaded script, gets one that does nothing.
mst_order_kind mst_orders_kind_of(const mst_orders *self, mst_symbol name);

void mst_orders_enqueue(mst_orders *self, mst_entity entity, const mst_order_task *task, mst_queue_place place);
