// Checks orders and keeps each entity's queue of them. A system adds the kinds that it carries out.
#pragma once

#include "core/base/text.h"
#include "world/sim/sim.h"

enum { MST_MAX_QUEUED_TASKS = 64 };

// One entity's share of an order.
typedef struct mst_order_task {
    mst_symbol kind;
    mst_entity target;
    bool has_point;
    mst_vec2 point;
    mst_symbol name;
    float amount;

    // For the kind's own use; they start at zero.
    int stage;
    mst_vec2 origin;

    // The queue's.
    mst_symbol intent; // of a seek: the kind that was asked for
    int serial;        // shared by all that were given the order together
    bool started;
} mst_order_task;

typedef enum mst_order_scope {
    MST_ORDER_QUEUED,  // takes a place in each entity's queue
    MST_ORDER_INSTANT, // is started at once and leaves the queue alone, like training
    MST_ORDER_PLAYER,  // the same, but for no entity; `refuse` gets entity 0
} mst_order_scope;

// A point must be on the map, and a target must be seen, whether or not they are needed. A kind that takes a memory
// is also given a target that is only remembered, and must then look at nothing but mst_vision_memory.
enum { MST_NEEDS_POINT = 1, MST_NEEDS_TARGET = 2, MST_NEEDS_MOVER = 4, MST_TAKES_MEMORY = 8 };

// Only the name is required. A function may spawn, remove and give orders.
typedef struct mst_order_kind {
    const char *name;
    void *self;
    mst_order_scope scope;
    uint32_t needs;
    int period; // ticks between updates; zero is 1

    // Why this entity cannot take the order, or NULL if it can. Those that can, do.
    const char *(*refuse)(void *self, int player, mst_entity entity, const mst_order_task *task);

    // Asked once, of an order that some can take and that is to start at once: why it would fail now, or NULL.
    const char *(*refuse_now)(void *self, int player, const mst_order_task *task);

    // Whether this is what the player means by pointing at the task's target or point: the order "auto", which a
    // right click gives. Kinds that were added later are asked first. It is asked only if `refuse` allows.
    bool (*is_obvious)(void *self, mst_entity entity, const mst_order_task *task);

    // For those that reach the order in the same tick.
    void (*start)(void *self, int player, const mst_entity_list *entities, const mst_order_task *task);

    // False when the task is done. With no function, it is done once it has started.
    bool (*update)(void *self, mst_entity entity, mst_order_task *task);

    // A started task is done or dropped.
    void (*end)(void *self, mst_entity entity, const mst_order_task *task);
} mst_order_kind;

// Replaces any kind of the same name.
void mst_orders_add_kind(mst_sim *sim, const mst_order_kind *kind);

// Offers the name of every kind.
void mst_orders_suggest_kind(const mst_sim *sim, mst_suggestion *suggestion);

// Checks an order as if it came from its player, and takes it. Otherwise emits "refused" and returns the reason.
const char *mst_orders_submit(mst_sim *sim, const mst_order *order);

// The same, to be done straight after each entity's current task.
const char *mst_orders_submit_next(mst_sim *sim, const mst_order *order);

// Emits "refused", for an order that turns out to be impossible once it starts.
void mst_orders_refuse(mst_sim *sim, int player, const char *reason);

typedef enum mst_queue_place {
    MST_QUEUE_INSTEAD,
    MST_QUEUE_LAST,
    MST_QUEUE_FIRST, // the current task is ended, and started again afterwards
    MST_QUEUE_NEXT,
} mst_queue_place;

// For a system's own orders, which are not checked.
void mst_orders_give(mst_sim *sim, mst_entity entity, const mst_order_task *task, mst_queue_place place);
void mst_orders_clear(mst_sim *sim, mst_entity entity);

// Ends the current task of each entity in the pool, to be started again in the next tick.
void mst_orders_start_again(mst_sim *sim, const mst_pool *pool);

// For a kind to write to, as when its `start` learns what the target is. NULL if the entity is idle.
mst_order_task *mst_orders_current(mst_sim *sim, mst_entity entity);

// The entity's queue, with the current task first; NULL if it is idle. "idle" is emitted when a queue runs out.
const mst_order_task *mst_orders_of(const mst_sim *sim, mst_entity entity, int *count);

// Orders are the first system.
void mst_orders_install(mst_sim *sim);
