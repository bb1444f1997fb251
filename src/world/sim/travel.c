#include "world/sim/travel.h"

#include "core/base/text.h"
#include "world/sim/entities.h"
#include "world/sim/neighbours.h"
#include "world/sim/players.h"

enum { ARRIVAL_PERIOD = 4, FOLLOW_PERIOD = 5 };

static const float follow_distance = 1.5f;

const char *mst_travel_refuse_formation(const mst_order_task *task) {
    return task->name && mst_text_find_choice(mst_formation_names, task->name) < 0 ? "There is no such formation"
                                                                                   : NULL;
}

void mst_travel_start(mst_sim *sim, const mst_entity_list *entities, const mst_order_task *task) {
    int formation = mst_text_find_choice(mst_formation_names, mst_symbol_text(task->name));
    mst_movement_move(sim->movement,
                      &(mst_move_def){.entities = entities->items,
                                      .count = entities->count,
                                      .goal = task->point,
                                      .formation = (mst_formation)mst_max(formation, MST_FORMATION_NONE)});
}

bool mst_travel_is_under_way(const mst_sim *sim, mst_entity entity) {
    mst_move_status status = mst_movement_status(sim->movement, entity);
    return status == MST_MOVE_WAITING || status == MST_MOVE_MOVING;
}

static const char *refuse_move(void *self, int player, mst_entity entity, const mst_order_task *task) {
    (void)self;
    (void)player;
    (void)entity;
    return mst_travel_refuse_formation(task);
}

static bool is_always_obvious(void *self, mst_entity entity, const mst_order_task *task) {
    (void)self;
    (void)entity;
    (void)task;
    return true;
}

static void start_move(void *self, int player, const mst_entity_list *entities, const mst_order_task *task) {
    (void)player;
    mst_travel_start(self, entities, task);
}

static bool update_move(void *self, mst_entity entity, mst_order_task *task) {
    (void)task;
    return mst_travel_is_under_way(self, entity);
}

// A unit that has arrived is left as it is, so that its group still gathers round it.
static void end_move(void *self, mst_entity entity, const mst_order_task *task) {
    (void)task;
    mst_sim *sim = self;
    if (mst_movement_status(sim->movement, entity) != MST_MOVE_ARRIVED) {
        mst_movement_stop(sim->movement, entity);
    }
}

static const char *refuse_follow(void *self, int player, mst_entity entity, const mst_order_task *task) {
    (void)self;
    (void)player;
    return entity == task->target ? "A unit cannot follow itself" : NULL;
}

static bool is_follow_obvious(void *self, mst_entity entity, const mst_order_task *task) {
    const mst_sim *sim = self;
    return mst_entity_can_move(sim, task->target) &&
           mst_players_are_allies(sim, mst_entity_owner(sim, entity), mst_entity_owner(sim, task->target));
}

static bool update_follow(void *self, mst_entity entity, mst_order_task *task) {
    mst_sim *sim = self;
    if (!mst_entity_is_seen(sim, mst_entity_owner(sim, entity), task->target)) {
        return false;
    }
    mst_movement_approach(
        sim->movement, entity,
        &(mst_approach_def){.target = mst_entity_footprint(sim, task->target), .distance = follow_distance});
    return true;
}

static void start_hold(void *self, int player, const mst_entity_list *entities, const mst_order_task *task) {
    (void)player;
    (void)task;
    for (int i = 0; i < entities->count; i++) {
        mst_movement_hold(((mst_sim *)self)->movement, entities->items[i]);
    }
}

// It holds until there is something else to do.
static bool update_hold(void *self, mst_entity entity, mst_order_task *task) {
    (void)task;
    int task_count;
    mst_orders_of(self, entity, &task_count);
    return task_count == 1;
}

static void start_stop(void *self, int player, const mst_entity_list *entities, const mst_order_task *task) {
    (void)player;
    (void)task;
    for (int i = 0; i < entities->count; i++) {
        mst_movement_stop(((mst_sim *)self)->movement, entities->items[i]);
    }
}

static const char *refuse_scatter(void *self, int player, mst_entity entity, const mst_order_task *task) {
    (void)player;
    (void)entity;
    (void)task;
    return ((const mst_sim *)self)->game->sandbox ? NULL : "Only a sandbox allows that";
}

static void start_scatter(void *self, int player, const mst_entity_list *entities, const mst_order_task *task) {
    (void)entities;
    (void)task;
    mst_sim *sim = self;
    mst_vec2 extent = mst_map_extent(sim->map);
    mst_order_task move = {.kind = mst_sim_symbol(sim, "move"), .has_point = true};
    for (int i = 0; i < sim->movers->count; i++) {
        mst_entity entity = sim->movers->entities[i];
        if (mst_entity_owner(sim, entity) == player && mst_entity_can_move(sim, entity)) {
            move.point.x = mst_random_between(&sim->random, 0.0f, extent.x);
            move.point.z = mst_random_between(&sim->random, 0.0f, extent.z);
            mst_orders_give(sim, entity, &move, MST_QUEUE_INSTEAD);
        }
    }
}

static void attach(void *self, mst_entity entity) {
    mst_sim *sim = self;
    if (mst_entity_can_move(sim, entity)) {
        mst_movement_attach(sim->movement, entity, mst_entity_team(sim, entity));
    } else {
        mst_movement_detach(sim->movement, entity);
    }
}

// One that is only changing its type or owner stays attached, and so keeps its route.
static void detach(void *self, mst_entity entity) {
    mst_sim *sim = self;
    if (!mst_entity_is_present(sim, entity)) {
        mst_movement_detach(sim->movement, entity);
    }
}

// A class takes a while to prepare on a large map, and the first unit of a kind should not stall its tick.
static void begin(void *self) {
    mst_sim *sim = self;
    for (int i = 0; i < sim->types.count; i++) {
        const mst_mover *mover = mst_preset_get(&sim->types.items[i], sim->movers);
        if (mover) {
            mst_movement_class(sim->movement, mover, 0);
        }
    }
}

static void step(void *self) {
    mst_sim *sim = self;
    mst_movement_step(sim->movement);
    mst_neighbours_invalidate(sim);
}

static void write(const void *self, mst_bytes *bytes) {
    mst_movement_write(((const mst_sim *)self)->movement, bytes);
}

static bool read(void *self, mst_reader *reader, mst_error *error) {
    mst_sim *sim = self;
    mst_nav_update(sim->nav);
    mst_nav_clear_changes(sim->nav);
    return mst_movement_read(sim->movement, reader, error);
}

static void start_afresh(void *self) {
    mst_sim *sim = self;
    mst_movement_forget(sim->movement);
    for (int i = 0; i < sim->movers->count; i++) {
        if (mst_entity_is_present(sim, sim->movers->entities[i])) {
            attach(sim, sim->movers->entities[i]);
        }
    }
}

void mst_travel_install(mst_sim *sim) {
    const mst_order_kind kinds[] = {
        {"move", sim, .needs = MST_NEEDS_MOVER | MST_NEEDS_POINT, .period = ARRIVAL_PERIOD, .refuse = refuse_move,
         .is_obvious = is_always_obvious, .start = start_move, .update = update_move, .end = end_move},
        {"follow", sim, .needs = MST_NEEDS_MOVER | MST_NEEDS_TARGET, .period = FOLLOW_PERIOD, .refuse = refuse_follow,
         .is_obvious = is_follow_obvious, .update = update_follow, .end = end_move},
        {"hold", sim, .period = ARRIVAL_PERIOD, .start = start_hold, .update = update_hold, .end = end_move},
        {"stop", sim, .start = start_stop},
        {"scatter", sim, MST_ORDER_PLAYER, .refuse = refuse_scatter, .start = start_scatter},
    };
    for (int i = 0; i < MST_COUNT_OF(kinds); i++) {
        mst_orders_add_kind(sim, &kinds[i]);
    }
    mst_sim_add_system(sim,
                       &(mst_system){"movement", sim, .begin = begin, .step = step, .attach = attach, .detach = detach,
                                     .write = write, .read = read, .start_afresh = start_afresh});
}
