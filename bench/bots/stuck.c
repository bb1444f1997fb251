#include "stuck.h"

#include "world/sim/entities.h"
#include "world/sim/neighbours.h"
#include "world/sim/orders.h"
#include "world/sim/players.h"

#include <stdio.h>
#include <string.h>

enum { STUCK_TICKS = 30 * MST_TICKS_PER_SECOND, LOOK_PERIOD = 10 };

static const float spot_radius = 3.0f;
static const float queue_length = 12.0f;
static const float home_radius = 20.0f;

static stuck_unit *unit_of(stuck_watch *watch, const mst_sim *sim, mst_entity entity) {
    while (watch->units.count <= (int)entity) {
        mst_array_push(&watch->units, (stuck_unit){.since = sim->tick});
    }
    return &watch->units.items[entity];
}

static void excuse_those_behind(stuck_watch *watch, mst_sim *sim, const mst_event *blow) {
    mst_neighbour_array near = {0};
    mst_neighbours_find(sim, mst_vec3_on_ground(blow->position), queue_length, &near);
    for (int i = 0; i < near.count; i++) {
        if (mst_players_are_allies(sim, near.items[i].owner, blow->player)) {
            unit_of(watch, sim, near.items[i].entity)->since = sim->tick;
        }
    }
    mst_array_free(&near);
}

static void note_deeds(stuck_watch *watch, mst_sim *sim) {
    for (int i = 0; i < sim->events.count; i++) {
        const mst_event *event = &sim->events.items[i];
        if (strcmp(event->name, "deposited") == 0) {
            unit_of(watch, sim, event->entity)->since = sim->tick;
        } else if (strcmp(event->name, "fired") == 0 && mst_entity_can_move(sim, event->entity)) {
            excuse_those_behind(watch, sim, event);
        }
    }
}

static void report(const mst_sim *sim, mst_entity entity, stuck_unit *unit, const char *plight) {
    const mst_identity *identity = mst_entity_identity(sim, entity);
    const mst_order_task *task = mst_orders_of(sim, entity, NULL);
    mst_vec3 position = mst_entity_position(sim, entity);
    printf("    tick %d: player %d's %s %u is %s at %.1f, %.1f, with the order %s\n", sim->tick, identity->owner,
           identity->type, entity, plight, position.x, position.z, task ? task->kind : "none");
    unit->is_reported = true;
}

static bool touches_enemy(mst_sim *sim, mst_entity entity, mst_vec2 place) {
    mst_neighbour_array near = {0};
    mst_neighbours_find(sim, place, 2.0f * mst_entity_radius(sim, entity), &near);
    bool touches = false;
    for (int i = 0; i < near.count; i++) {
        touches |= mst_entity_can_move(sim, near.items[i].entity) &&
                   mst_players_are_enemies(sim, near.items[i].owner, mst_entity_owner(sim, entity));
    }
    mst_array_free(&near);
    return touches;
}

static bool is_walled_in(stuck_watch *watch, mst_sim *sim, mst_entity entity, mst_vec2 place) {
    watch->router = watch->router ? watch->router : mst_router_create();
    const mst_nav_class *ground =
        mst_movement_class(sim->movement, mst_pool_get(sim->movers, entity), mst_entity_team(sim, entity));
    mst_vec2 home = mst_player_get(sim, mst_entity_owner(sim, entity))->start;
    mst_vec2 nearest = place;
    mst_route_nearest_reachable(watch->router, ground, place, home, &nearest);
    return mst_vec2_distance(nearest, home) > home_radius;
}

void stuck_watch_look(stuck_watch *watch, mst_sim *sim) {
    note_deeds(watch, sim);
    for (int i = 0; sim->tick % LOOK_PERIOD == 0 && i < sim->movers->count; i++) {
        mst_entity entity = sim->movers->entities[i];
        stuck_unit *unit = unit_of(watch, sim, entity);
        mst_vec2 place = mst_vec3_on_ground(mst_entity_position(sim, entity));
        bool is_working = strcmp(mst_symbol_text(mst_entity_identity(sim, entity)->activity), "work") == 0;
        if (is_working || !mst_orders_of(sim, entity, NULL) || mst_vec2_distance(place, unit->spot) > spot_radius ||
            touches_enemy(sim, entity, place)) {
            unit->spot = place;
            unit->since = sim->tick;
        }
        watch->longest_ticks = mst_max(watch->longest_ticks, sim->tick - unit->since);
        if (!unit->is_reported && sim->tick - unit->since >= STUCK_TICKS) {
            watch->stuck_count++;
            report(sim, entity, unit, "stuck");
        } else if (!unit->is_reported && sim->tick % STUCK_TICKS == 0 && is_walled_in(watch, sim, entity, place)) {
            watch->walled_in_count++;
            report(sim, entity, unit, "walled in");
        }
    }
}

void stuck_watch_free(stuck_watch *watch) {
    mst_array_free(&watch->units);
    mst_router_destroy(watch->router);
}
