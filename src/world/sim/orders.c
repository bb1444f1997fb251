#include "world/sim/orders.h"

#include "core/base/sort.h"
#include "world/sim/entities.h"
#include "world/sim/players.h"
#include "world/sim/vision.h"

#include <stdlib.h>
#include <string.h>

enum { PREFETCH_DISTANCE = 64 };

static const char auto_name[] = "auto";
static const char seek_name[] = "seek";
static const float largest_amount = 1e6f;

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

typedef struct mst_orders {
    mst_sim *sim;
    mst_pool *queues;
    MST_ARRAY(mst_order_kind) kinds; // their names are symbols
    uint32_t last_serial;
    MST_ARRAY(uint64_t) starting; // each is a serial, then an entity
} mst_orders;

static int index_of_kind(const mst_orders *self, mst_symbol name) {
    for (int i = 0; i < self->kinds.count; i++) {
        if (self->kinds.items[i].name == name) {
            return i;
        }
    }
    return -1;
}

// A task whose kind has gone, with a reloaded script, gets one that does nothing.
static mst_order_kind kind_of(const mst_orders *self, mst_symbol name) {
    int index = index_of_kind(self, name);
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
        mst_order_kind kind = kind_of(self, ended.kind);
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

static void enqueue(mst_orders *self, mst_entity entity, const mst_order_task *task, mst_queue_place place) {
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
        enqueue(sim->orders, entity, &given, place);
    }
}

static bool is_on_map(const mst_sim *sim, mst_vec2 point) {
    if (!sim->has_terrain) {
        return fabsf(point.x) <= MST_MAX_COORDINATE && fabsf(point.z) <= MST_MAX_COORDINATE;
    }
    mst_vec2 extent = mst_map_extent(sim->map);
    return point.x >= 0.0f && point.z >= 0.0f && point.x <= extent.x && point.z <= extent.z;
}

static bool is_well_formed(const mst_order *order) {
    return memchr(order->kind, 0, sizeof order->kind) && memchr(order->name, 0, sizeof order->name) &&
           fabsf(order->amount) <= largest_amount && order->entities.count <= MST_MAX_ENTITIES;
}

static const char *check_values(const mst_orders *self, const mst_order *order, mst_order_kind *kind) {
    const mst_sim *sim = self->sim;
    if (!is_well_formed(order)) {
        return "The order is malformed";
    }
    const mst_player *player = mst_player_get(sim, order->player);
    if (!player || player->defeated) {
        return "The player is not in the match";
    }
    *kind = kind_of(self, mst_symbols_find(&sim->ecs->symbols, order->kind));
    if (!kind->name) {
        return "There is no such order";
    }
    if (order->has_point ? !is_on_map(sim, order->point) : kind->needs & MST_NEEDS_POINT) {
        return order->has_point ? "That is off the map" : "The order needs a place";
    }
    bool is_known = mst_entity_is_seen(sim, order->player, order->target) ||
                    (kind->needs & MST_TAKES_MEMORY && mst_vision_memory(sim, order->player, order->target));
    if (order->target ? !is_known : kind->needs & MST_NEEDS_TARGET) {
        return order->target ? "The target cannot be seen" : "The order needs a target";
    }
    return NULL;
}

static const char *check_entity(const mst_sim *sim, const mst_order_kind *kind, int player, mst_entity entity,
                                const mst_order_task *task) {
    if (!mst_entity_is_present(sim, entity) || mst_entity_owner(sim, entity) != player) {
        return "That unit is not yours";
    }
    if ((kind->needs & MST_NEEDS_MOVER) && !mst_entity_can_move(sim, entity)) {
        return "That cannot move";
    }
    return kind->refuse ? kind->refuse(kind->self, player, entity, task) : NULL;
}

static const char *check_room(const mst_sim *sim, const mst_order_kind *kind, const mst_order *order,
                              mst_entity entity) {
    int count;
    mst_orders_of(sim, entity, &count);
    bool is_full = order->queued && kind->scope == MST_ORDER_QUEUED && count >= MST_MAX_QUEUED_TASKS;
    return is_full ? "That has too many orders" : NULL;
}

static int compare_entities(const void *a, const void *b) {
    return (*(const mst_entity *)a > *(const mst_entity *)b) - (*(const mst_entity *)a < *(const mst_entity *)b);
}

// Each entity that can take the order, once, in order of id. If there is none, returns why not.
static const char *find_takers(const mst_sim *sim, const mst_order_kind *kind, const mst_order *order,
                               const mst_order_task *task, mst_entity_list *takers) {
    if (kind->scope == MST_ORDER_PLAYER) {
        return kind->refuse ? kind->refuse(kind->self, order->player, 0, task) : NULL;
    }
    int count = order->entities.count;
    mst_entity *named = mst_duplicate(order->entities.items, (size_t)count, sizeof *named);
    qsort(named, (size_t)count, sizeof *named, compare_entities);
    const char *first_reason = NULL;
    for (int i = 0; i < count; i++) {
        if (i > 0 && named[i] == named[i - 1]) {
            continue;
        }
        const char *reason = check_entity(sim, kind, order->player, named[i], task);
        reason = reason ? reason : check_room(sim, kind, order, named[i]);
        first_reason = first_reason ? first_reason : reason;
        if (!reason) {
            mst_array_push(takers, named[i]);
        }
    }
    mst_free(named);
    if (takers->count > 0) {
        return NULL;
    }
    return first_reason ? first_reason : "The order names no unit";
}

static mst_order_task task_of(const mst_orders *self, const mst_order_kind *kind, const mst_order *order) {
    return (mst_order_task){
        .kind = kind->name,
        .target = order->target,
        .has_point = order->has_point,
        .point = order->has_point ? order->point : (mst_vec2){0},
        .name = mst_sim_symbol(self->sim, order->name),
        .amount = order->amount,
    };
}

// How an order is to be taken, beyond what it says itself.
typedef struct manner {
    bool is_next;
    mst_symbol intent;
} manner;

static const char *submit(mst_sim *sim, const mst_order *order, manner how);

// The index of the kind that "auto" stands for, for this entity, or -1.
static int find_obvious_kind(const mst_orders *self, const mst_order *order, mst_entity entity) {
    bool is_remembered = order->target && !mst_entity_is_seen(self->sim, order->player, order->target);
    if (is_remembered &&
        !check_entity(self->sim, &(mst_order_kind){.needs = MST_NEEDS_MOVER}, order->player, entity, NULL)) {
        return index_of_kind(self, mst_sim_symbol(self->sim, seek_name));
    }
    for (int index = self->kinds.count - 1; index >= 0; index--) {
        const mst_order_kind *kind = &self->kinds.items[index];
        bool lacks = ((kind->needs & MST_NEEDS_POINT) && !order->has_point) ||
                     ((kind->needs & MST_NEEDS_TARGET) && !order->target) ||
                     (is_remembered && !(kind->needs & MST_TAKES_MEMORY));
        if (kind->is_obvious && !lacks) {
            mst_order_task task = task_of(self, kind, order);
            if (!check_entity(self->sim, kind, order->player, entity, &task) &&
                kind->is_obvious(kind->self, entity, &task)) {
                return index;
            }
        }
    }
    return -1;
}

// Submits one order for each kind that some of the entities would take, so that rules see what is really asked.
static const char *take_obvious(mst_orders *self, const mst_order *order, manner how) {
    int kind_count = self->kinds.count;
    mst_entity_list *takers = MST_NEW_ARRAY(mst_entity_list, kind_count);
    const char *reason = "There is nothing to do there";
    for (int i = 0; i < order->entities.count; i++) {
        int index = find_obvious_kind(self, order, order->entities.items[i]);
        if (index >= 0) {
            mst_array_push(&takers[index], order->entities.items[i]);
            reason = NULL;
        }
    }
    for (int index = 0; index < kind_count; index++) {
        mst_order part = *order;
        part.entities = takers[index];
        snprintf(part.kind, sizeof part.kind, "%s", self->kinds.items[index].name);
        if (part.entities.count > 0) {
            submit(self->sim, &part, (manner){how.is_next, mst_sim_symbol(self->sim, auto_name)});
        }
        mst_array_free(&takers[index]);
    }
    mst_free(takers);
    return reason;
}

static bool is_auto(const mst_order_kind *kind) {
    return kind->name && strcmp(kind->name, auto_name) == 0;
}

static const char *take(mst_orders *self, const mst_order_kind *kind, const mst_order *order, manner how) {
    if (is_auto(kind)) {
        return take_obvious(self, order, how);
    }
    mst_order_task task = task_of(self, kind, order);
    const mst_memory *memory = mst_vision_memory(self->sim, order->player, order->target);
    if (memory && kind->scope == MST_ORDER_QUEUED) {
        task.intent = how.intent;
        task.point = task.has_point ? task.point : mst_vec3_on_ground(memory->position);
        task.has_point = true;
    }
    mst_entity_list takers = {0};
    const char *reason = find_takers(self->sim, kind, order, &task, &takers);
    if (!reason && kind->refuse_now && !order->queued) {
        reason = kind->refuse_now(kind->self, order->player, &task);
    }
    if (!reason && kind->scope == MST_ORDER_QUEUED) {
        task.serial = (int)++self->last_serial;
        mst_queue_place place = order->queued ? MST_QUEUE_LAST : MST_QUEUE_INSTEAD;
        for (int i = 0; i < takers.count; i++) {
            enqueue(self, takers.items[i], &task, how.is_next ? MST_QUEUE_NEXT : place);
        }
    } else if (!reason && kind->start) {
        kind->start(kind->self, order->player, &takers, &task);
    }
    mst_array_free(&takers);
    return reason;
}

void mst_orders_refuse(mst_sim *sim, int player, const char *reason) {
    if (mst_player_exists(sim, player)) {
        mst_sim_emit(sim, (mst_event){.name = mst_sim_symbol(sim, "refused"),
                                      .player = player,
                                      .detail = mst_sim_symbol(sim, reason),
                                      .is_private = true});
    }
}

static const char *submit(mst_sim *sim, const mst_order *order, manner how) {
    mst_order altered = {0};
    mst_order_kind kind = {0};
    const char *reason = check_values(sim->orders, order, &kind);
    if (!reason && sim->hooks.order && !is_auto(&kind)) {
        altered = mst_order_copy(order);
        reason = sim->hooks.order(sim->hooks.context, &altered);
        order = &altered;
        reason = reason ? reason : check_values(sim->orders, order, &kind);
        reason = !reason && is_auto(&kind) ? "A rule must say which order it means" : reason;
    }
    reason = reason ? reason : take(sim->orders, &kind, order, how);
    mst_array_free(&altered.entities);
    if (reason) {
        mst_orders_refuse(sim, order->player, reason);
    }
    return reason;
}

const char *mst_orders_submit(mst_sim *sim, const mst_order *order) {
    bool is_remembered = is_well_formed(order) && mst_vision_memory(sim, order->player, order->target);
    mst_order_kind kind =
        kind_of(sim->orders, is_remembered ? mst_symbols_find(&sim->ecs->symbols, order->kind) : NULL);
    if (!kind.name || kind.scope != MST_ORDER_QUEUED || kind.needs & MST_TAKES_MEMORY) {
        return submit(sim, order, (manner){0});
    }
    mst_order seek = *order;
    snprintf(seek.kind, sizeof seek.kind, "%s", seek_name);
    return submit(sim, &seek, (manner){.intent = kind.name});
}

const char *mst_orders_submit_next(mst_sim *sim, const mst_order *order) {
    return submit(sim, order, (manner){.is_next = true});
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
        kind = kind.name == task->kind ? kind : kind_of(self, task->kind);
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
    mst_order_kind kind = kind_of(self, task.kind);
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
    mst_orders_add_kind(sim, &(mst_order_kind){.name = auto_name, .needs = MST_TAKES_MEMORY});
    sim->orders->queues = mst_ecs_register(sim->ecs, &queue_schema);
    mst_sim_add_system(
        sim, &(mst_system){"orders", sim->orders, .step = step, .write = write, .read = read, .destroy = destroy});
}
