// Checks an order, works out what it means for each entity, and takes it.
#include "world/sim/orders_state.h"

#include "world/sim/entities.h"
#include "world/sim/players.h"
#include "world/sim/vision.h"

#include <stdlib.h>
#include <string.h>

static const char seek_name[] = "seek";
static const float largest_amount = 1e6f;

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
    *kind = mst_orders_kind_of(self, mst_symbols_find(&sim->ecs->symbols, order->kind));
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
        return mst_orders_index_of_kind(self, mst_sim_symbol(self->sim, seek_name));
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
            submit(self->sim, &part, (manner){how.is_next, mst_sim_symbol(self->sim, MST_AUTO_ORDER)});
        }
        mst_array_free(&takers[index]);
    }
    mst_free(takers);
    return reason;
}

static bool is_auto(const mst_order_kind *kind) {
    return kind->name && strcmp(kind->name, MST_AUTO_ORDER) == 0;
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
            mst_orders_enqueue(self, takers.items[i], &task, how.is_next ? MST_QUEUE_NEXT : place);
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
        mst_orders_kind_of(sim->orders, is_remembered ? mst_symbols_find(&sim->ecs->symbols, order->kind) : NULL);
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
