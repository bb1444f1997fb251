#include "world/sim/seeking.h"

#include "world/sim/entities.h"
#include "world/sim/travel.h"
#include "world/sim/vision.h"

#include <string.h>

static bool is_seeking_with(const mst_sim *sim, mst_entity entity, const mst_order_task *task) {
    const mst_order_task *own = mst_orders_of(sim, entity, NULL);
    return own && own->serial == task->serial && own->intent;
}

static void start(void *self, int player, const mst_entity_list *entities, const mst_order_task *task) {
    const mst_memory *memory = mst_vision_memory(self, player, task->target);
    if (memory) {
        mst_travel_start(self, entities, &(mst_order_task){.point = mst_vec3_on_ground(memory->position)});
    }
}

// To all that sought it together. If it has gone, they go on to where it stood.
static void give_intended_order(mst_sim *sim, int player, const mst_order_task *task) {
    bool is_there = mst_entity_is_seen(sim, player, task->target);
    mst_order order = {player, .target = is_there ? task->target : 0, .has_point = task->has_point,
                       .point = task->point};
    if (is_there) {
        snprintf(order.kind, sizeof order.kind, "%s", task->intent);
        snprintf(order.name, sizeof order.name, "%s", mst_symbol_text(task->name));
        order.amount = task->amount;
    } else {
        snprintf(order.kind, sizeof order.kind, "%s", strcmp(task->intent, "attack") == 0 ? "attack_move" : "move");
    }
    for (int i = 0; i < sim->movers->count; i++) {
        if (is_seeking_with(sim, sim->movers->entities[i], task)) {
            mst_array_push(&order.entities, sim->movers->entities[i]);
            mst_orders_current(sim, sim->movers->entities[i])->intent = NULL;
        }
    }
    mst_orders_submit_next(sim, &order);
    mst_array_free(&order.entities);
}

static bool update(void *self, mst_entity entity, mst_order_task *task) {
    mst_sim *sim = self;
    int player = mst_entity_owner(sim, entity);
    if (mst_vision_memory(sim, player, task->target)) {
        return mst_travel_is_under_way(sim, entity);
    }
    if (task->intent) {
        give_intended_order(sim, player, task);
    }
    return false;
}

static void end(void *self, mst_entity entity, const mst_order_task *task) {
    (void)task;
    mst_movement_stop(((mst_sim *)self)->movement, entity);
}

void mst_seeking_install(mst_sim *sim) {
    mst_orders_add_kind(sim,
                        &(mst_order_kind){"seek", sim, .needs = MST_NEEDS_MOVER | MST_NEEDS_TARGET | MST_TAKES_MEMORY,
                                          .start = start, .update = update, .end = end});
}
