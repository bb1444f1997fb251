// An attack whose way is barred turns on the wall that bars it: of the enemy's obstacles that the team knows of, the
// one least out of its way that has the attackers on one side and their goal on the other.
#include "world/sim/combat_state.h"

#include "core/base/sort.h"
#include "world/sim/entities.h"
#include "world/sim/players.h"
#include "world/sim/vision.h"

enum { MOST_WALLS_TRIED = 128 };

// In metres.
static const float touching_distance = 3.0f; // beyond a wall's own radius
static const float thickest_wall = 8.0f;
static const float outer_wall_distance = 16.0f; // one so near will do though there is another behind it

typedef struct wall {
    mst_entity entity;
    mst_vec2 centre;
    float radius;
} wall;

typedef MST_ARRAY(wall) wall_array;

static bool can_harm(const mst_combatant *unit, mst_entity entity) {
    mst_mark mark = mst_enemy_mark_of(unit, entity);
    bool suits = false;
    for (int gun = 0; mark.entity && gun < unit->weapon_count; gun++) {
        suits |= mst_weapon_suits(unit->sim, &unit->weapons[gun], &mark);
    }
    return suits;
}

static wall_array list_walls(const mst_combatant *unit) {
    const mst_sim *sim = unit->sim;
    int owner = unit->identity->owner;
    wall_array walls = {0};
    for (int i = 0; i < sim->obstacles->count; i++) {
        mst_entity entity = sim->obstacles->entities[i];
        if (can_harm(unit, entity)) {
            mst_array_push(&walls, (wall){entity, mst_vec3_on_ground(mst_entity_position(sim, entity)),
                                          mst_entity_radius(sim, entity)});
        }
    }
    mst_knowledge known;
    int memory_count = mst_vision_knowledge(sim, owner, &known) ? known.memories->count : 0;
    for (int i = 0; i < memory_count; i++) {
        const mst_memory *memory = &known.memories->items[i];
        if (unit->combat->enemies[owner] >> memory->owner & 1 && memory->health > 0.0f && memory->radius > 0.0f) {
            mst_array_push(&walls, (wall){memory->entity, mst_vec3_on_ground(memory->position), memory->radius});
        }
    }
    return walls;
}

static bool comes_within(mst_router *router, const mst_nav_class *ground, mst_vec2 from, const wall *barrier,
                         float distance) {
    mst_vec2 nearest;
    return mst_route_nearest_reachable(router, ground, from, barrier->centre, &nearest) != MST_ROUTE_NONE &&
           mst_vec2_distance(nearest, barrier->centre) <= barrier->radius + distance;
}

static wall choose_wall(const mst_combatant *unit, const mst_nav_class *ground, mst_vec2 goal) {
    const float steps_per_metre = 64.0f;
    mst_combat *combat = unit->combat;
    mst_vec2 place = mst_vec3_on_ground(unit->position);
    wall_array walls = list_walls(unit);
    combat->keys.count = 0;
    for (int i = 0; i < walls.count; i++) {
        float way = mst_vec2_distance(place, walls.items[i].centre) + mst_vec2_distance(walls.items[i].centre, goal);
        mst_array_push(&combat->keys, (uint64_t)(way * steps_per_metre) << 32 | (uint32_t)i);
    }
    mst_sort_keys(combat->keys.items, combat->keys.count);
    wall best = {0};
    for (int i = 0; i < mst_min(combat->keys.count, MOST_WALLS_TRIED); i++) {
        const wall *barrier = &walls.items[(uint32_t)combat->keys.items[i]];
        if (!comes_within(combat->router, ground, place, barrier, touching_distance)) {
            continue;
        }
        if (comes_within(combat->router, ground, goal, barrier, thickest_wall)) {
            best = *barrier;
            break;
        }
        best = !best.entity && mst_vec2_distance(place, barrier->centre) < outer_wall_distance ? *barrier : best;
    }
    mst_array_free(&walls);
    return best;
}

// Those of its group that meet the ground as it does.
static bool goes_with(mst_combat *self, mst_entity entity, const mst_nav_class *ground, int serial) {
    mst_sim *sim = self->sim;
    const mst_order_task *task = mst_orders_of(sim, entity, NULL);
    return task && task->serial == serial && mst_entity_can_move(sim, entity) &&
           mst_movement_class(sim->movement, mst_pool_get(sim->movers, entity), mst_entity_team(sim, entity)) == ground;
}

// One that is out of sight is walked up to, and fought when it is met.
static mst_order_task task_against(mst_combatant *unit, wall barrier) {
    mst_combat *self = unit->combat;
    mst_mark mark = mst_enemy_mark_of(unit, barrier.entity);
    if (!mark.entity) {
        return (mst_order_task){barrier.entity ? self->attack_move : NULL, .has_point = true, .point = barrier.centre};
    }
    bool is_allowed = mst_combatant_ask_leave(unit, &mark) && mark.entity;
    return (mst_order_task){is_allowed ? self->attack : NULL, .target = barrier.entity};
}

bool mst_combat_breach(mst_combat *self, mst_entity entity, const mst_order_task *task, mst_vec2 goal) {
    mst_sim *sim = self->sim;
    mst_combatant unit;
    if (!mst_combatant_find(self, entity, &unit) || !unit.mover || unit.fighter->unbreached == task->serial ||
        !mst_combatant_guard(&unit)->automatic) {
        return false;
    }
    const mst_nav_class *ground = mst_movement_class(sim->movement, unit.mover, mst_entity_team(sim, entity));
    mst_vec2 nearest;
    unit.fighter->unbreached = task->serial;
    if (!mst_nav_way_out(ground, goal, &goal) ||
        mst_route_nearest_reachable(self->router, ground, mst_vec3_on_ground(unit.position), goal, &nearest) !=
            MST_ROUTE_NEAREST) {
        return false;
    }
    mst_order_task breach = task_against(&unit, choose_wall(&unit, ground, goal));
    mst_entity_list group = {0};
    for (int i = 0; i < self->fighters->count; i++) {
        mst_fighter *fighter = mst_pool_at(self->fighters, i);
        if (goes_with(self, self->fighters->entities[i], ground, task->serial)) {
            fighter->unbreached = breach.kind ? 0 : task->serial;
            mst_array_push(&group, self->fighters->entities[i]);
        }
    }
    for (int i = 0; breach.kind && i < group.count; i++) {
        mst_orders_give(sim, group.items[i], &breach, MST_QUEUE_FIRST);
        // So that one wall does not send it to another.
        ((mst_fighter *)mst_ecs_add(sim->ecs, self->fighters, group.items[i]))->unbreached =
            mst_orders_of(sim, group.items[i], NULL)->serial;
    }
    mst_array_free(&group);
    return breach.kind != NULL;
}
