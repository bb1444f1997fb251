// Each entity's queue of tasks, and the tick that works through them.
#include "world/sim/orders_state.h"

#include "core/base/sort.h"
#include "world/sim/entities.h"

#include <string.h>

enum { PREFETCH_DISTANCE = 64 };

static const mst_field task_fields[] = {
    {MST_FIELD(mst_order_task, kind, SYMBOL)},
    {MST_FIELD(mst_order_task, target, ENTITY)},
    {MST_FIELD(mst_order_task, has_point, BOOL)},
    {MST_FIELD(mst_order_task, point, VEC2), .low = -MST_MAX_COORDINATE, .high = MST_MAX_COORDINATE},
    {MST_FIELD(mst_order_task, name, SYMBOL)},
    {MST_FIELD(mst_order_task, amount, FLOAT), .low = -1e6f, .high = 1e6f},
    {MST_FIELD(mst_order_task, stage, INT)},
    {MST_FIELD(mst_order_task, origin, VEC2), .low = -MST_MAX_COORDINATE, .high = MST_MAX_COORDINATE},
    {MST_FIELD(mst_order_task, intent, SYMBOL)},
    {MST_FIELD(mst_order_task, serial, INT)},
    {MST_FIELD(mst_order_task, started, BOOL)},
};

static const mst_schema task_schema = {MST_SCHEMA("task", mst_order_task, task_fields)};

// An entity keeps the component, empty, once it has had an order.
typedef struct queue {
    MST_ARRAY(mst_order_task) tasks;
    int quiet_ticks; // a cache: for so many more, the current task is under way and not due
} queue;

static const mst_field queue_fields[] = {{MST_FIELD(queue, tasks, LIST), .item = &task_schema, .state = true}};
static const mst_schema queue_schema = {MST_SCHEMA("orders", queue, queue_fields), .state = true};

int mst_orders_index_of_kind(const mst_orders *self, mst_symbol name) {
    for (int i = 0; i < self->kinds.count; i++) {
        if (self->kinds.items[i].name == name) {
            return i;
        }
    }
    return -1;
}

mst_order_kind mst_orders_kind_of(const mst_orders *self, mst_symbol name) {
    int index = mst_orders_index_of_kind(self, name);
    return index >= 0 ? self->kinds.items[index] : (mst_order_kind){0};
}

static void forget_quiet_ticks(mst_orders *self) {
    for (int i = 0; i < self->queues->count; i++) {
        ((queue *)mst_pool_at(self->queues, i))->quiet_ticks = 0;
    }
}

void mst_orders_add_kind(mst_sim *sim, const mst_order_kind *kind) {
    mst_orders *self = sim->orders;
    mst_order_kind added = *kind;
    added.name = mst_sim_symbol(sim, kind->name);
    for (int i = 0; i < self->kinds.count; i++) {
        if (self->kinds.items[i].name == added.name) {
            self->kinds.items[i] = added;
            forget_quiet_ticks(self);
            return;
        }
    }
    mst_array_push(&self->kinds, added);
}

void mst_orders_suggest_kind(const mst_sim *sim, mst_suggestion *suggestion) {
    for (int i = 0; i < sim->orders->kinds.count; i++) {
        mst_suggestion_offer(suggestion, sim->orders->kinds.items[i].name);
    }
}

static mst_order_task *current_task(const mst_orders *self, mst_entity entity) {
    queue *waiting = mst_pool_get(self->queues, entity);
    return waiting && waiting->tasks.count > 0 ? &waiting->tasks.items[0] : NULL;
}

const mst_order_task *mst_orders_of(const mst_sim *sim, mst_entity entity, int *count) {
    const queue *waiting = mst_pool_get(sim->orders->queues, entity);
    if (count) {
        *count = waiting ? waiting->tasks.count : 0;
    }
    return current_task(sim->orders, entity);
}

mst_order_task *mst_orders_current(mst_sim *sim, mst_entity entity) {
    return current_task(sim->orders, entity);
}

static void end_current_task(mst_orders *self, mst_entity entity) {
    mst_order_task *current = current_task(self, entity);
    if (current && current->started) {
        current->started = false;
        ((queue *)mst_pool_get(self->queues, entity))->quiet_ticks = 0;
        mst_order_task ended = *current;
        mst_order_kind kind = mst_orders_kind_of(self, ended.kind);
        if (kind.end) {
            kind.end(kind.self, entity, &ended);
        }
    }
}

void mst_orders_start_again(mst_sim *sim, const mst_pool *pool) {
    for (int i = 0; i < pool->count; i++) {
        end_current_task(sim->orders, pool->entities[i]);
    }
}

void mst_orders_clear(mst_sim *sim, mst_entity entity) {
    end_current_task(sim->orders, entity);
    queue *waiting = mst_pool_get(sim->orders->queues, entity);
    if (waiting) {
        waiting->tasks.count = 0;
    }
}

void mst_orders_enqueue(mst_orders *self, mst_entity entity, const mst_order_task *task, mst_queue_place place) {
    if (place == MST_QUEUE_INSTEAD) {
        mst_orders_clear(self->sim, entity);
    } else if (place == MST_QUEUE_FIRST) {
        end_current_task(self, entity);
    }
    queue *waiting = mst_ecs_add(self->sim->ecs, self->queues, entity);
    if (waiting->tasks.count < MST_MAX_QUEUED_TASKS) {
        mst_list_add(&task_schema, (mst_list *)&waiting->tasks);
        int index = place == MST_QUEUE_FIRST ? 0 : waiting->tasks.count - 1;
        index = place == MST_QUEUE_NEXT ? mst_min(index, 1) : index;
        mst_order_task *tasks = waiting->tasks.items;
        memmove(tasks + index + 1, tasks + index, (size_t)(waiting->tasks.count - 1 - index) * sizeof *tasks);
        tasks[index] = *task;
    }
}

void mst_orders_give(mst_sim *sim, mst_entity entity, const mst_order_task *task, mst_queue_place place) {
    if (mst_entity_is_present(sim, entity)) {
        mst_order_task given = *task;
        given.serial = (int)++sim->orders->last_serial;
        given.started = false;
        mst_orders_enqueue(sim->orders, entity, &given, place);
    }
}

static bool is_same_task(const mst_order_task *current, const mst_order_task *task) {
    return current && current->serial == task->serial;
}

static void finish_task(mst_orders *self, mst_entity entity, const mst_order_task *task) {
    end_current_task(self, entity);
    if (!is_same_task(current_task(self, entity), task)) {
        return;
    }
    queue *waiting = mst_ecs_add(self->sim->ecs, self->queues, entity);
    mst_list_remove(&task_schema, (mst_list *)&waiting->tasks, 0);
    if (waiting->tasks.count == 0) {
        mst_sim_emit(self->sim, (mst_event){.name = mst_sim_symbol(self->sim, "idle"),
                                            .entity = entity,
                                            .detail = task->kind,
                                            .is_private = true});
    }
}

// Works on a copy, since the update may change the queue under it.
static void update_task(mst_orders *self, mst_entity entity, const mst_order_kind *kind, mst_order_task task) {
    bool goes_on = kind->update && kind->update(kind->self, entity, &task);
    mst_order_task *current = current_task(self, entity);
    if (is_same_task(current, &task) && current->started) {
        *current = task;
        if (!goes_on) {
            finish_task(self, entity, &task);
        }
    }
}

static void update_tasks(mst_orders *self) {
    mst_order_kind kind = {0};
    self->starting.count = 0;
    for (int i = 0; i < self->queues->count; i++) {
        const queue *soon = mst_pool_at(self->queues, mst_min(i + PREFETCH_DISTANCE, self->queues->count - 1));
        if (soon->quiet_ticks == 0 && soon->tasks.count > 0) {
            __builtin_prefetch(&soon->tasks.items->kind);
            __builtin_prefetch(&soon->tasks.items->started);
        }
        queue *waiting = mst_pool_at(self->queues, i);
        if (waiting->tasks.count == 0) {
            continue;
        }
        if (waiting->quiet_ticks > 0) {
            waiting->quiet_ticks--;
            continue;
        }
        mst_entity entity = self->queues->entities[i];
        const mst_order_task *task = waiting->tasks.items;
        kind = kind.name == task->kind ? kind : mst_orders_kind_of(self, task->kind);
        uint32_t period = (uint32_t)mst_max(kind.period, 1);
        uint32_t phase = (entity + (uint32_t)self->sim->tick) % period;
        waiting->quiet_ticks = task->started ? (int)(period - 1 - phase) : 0;
        if (task->started && phase == 0) {
            update_task(self, entity, &kind, *task);
            task = current_task(self, entity);
        }
        if (task && !task->started) {
            mst_array_push(&self->starting, (uint64_t)(uint32_t)task->serial << 32 | entity);
        }
    }
}

// Starts the task that the entities from starting[first] on share, and returns where the next group begins.
static int start_group(mst_orders *self, int first, mst_entity_list *group) {
    uint32_t serial = (uint32_t)(self->starting.items[first] >> 32);
    mst_order_task task = {0};
    int next = first;
    group->count = 0;
    for (; next < self->starting.count && self->starting.items[next] >> 32 == serial; next++) {
        mst_entity entity = (mst_entity)self->starting.items[next];
        mst_order_task *current = current_task(self, entity);
        if (current && (uint32_t)current->serial == serial) {
            current->started = true;
            task = *current;
            mst_array_push(group, entity);
        }
    }
    mst_order_kind kind = mst_orders_kind_of(self, task.kind);
    if (group->count > 0 && kind.start) {
        kind.start(kind.self, mst_entity_owner(self->sim, group->items[0]), group, &task);
    }
    return next;
}

static void step(void *context) {
    mst_orders *self = context;
    update_tasks(self);
    mst_sort_keys(self->starting.items, self->starting.count);
    mst_entity_list group = {0};
    for (int first = 0; first < self->starting.count;) {
        first = start_group(self, first, &group);
    }
    mst_array_free(&group);
}

static void write(const void *context, mst_bytes *bytes) {
    mst_write_u32(bytes, ((const mst_orders *)context)->last_serial);
}

static bool read(void *context, mst_reader *reader, mst_error *error) {
    ((mst_orders *)context)->last_serial = mst_read_u32(reader);
    return !reader->failed || mst_fail(error, "the data is cut short");
}

static void destroy(void *context) {
    mst_orders *self = context;
    mst_array_free(&self->kinds);
    mst_array_free(&self->starting);
    mst_free(self);
}

void mst_orders_install(mst_sim *sim) {
    sim->orders = MST_NEW(mst_orders);
    sim->orders->sim = sim;
    mst_orders_add_kind(sim, &(mst_order_kind){.name = MST_AUTO_ORDER, .needs = MST_TAKES_MEMORY});
    sim->orders->queues = mst_ecs_register(sim->ecs, &queue_schema);
    mst_sim_add_system(
        sim, &(mst_system){"orders", sim->orders, .step = step, .write = write, .read = read, .destroy = destroy});
}
