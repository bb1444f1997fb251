#include "world/sim/combat_state.h"

#include "world/sim/entities.h"
#include "world/sim/health.h"
#include "world/sim/players.h"
#include "world/sim/shots.h"
#include "world/sim/travel.h"

enum { LOOK_PERIOD = 2 * MST_THINK_PERIOD, RESUME_PERIOD = 10, PREFETCH_DISTANCE = 3 };

static const mst_field gun_fields[] = {
    {MST_FIELD(mst_gun, target, ENTITY)},
    {MST_FIELD(mst_gun, ready_tick, INT)},
    {MST_FIELD(mst_gun, late, FLOAT), .low = 0, .high = 1},
    {MST_FIELD(mst_gun, fire_tick, INT)},
    {MST_FIELD(mst_gun, bombards, INT)},
    {MST_FIELD(mst_gun, is_winding, BOOL)},
    {MST_FIELD(mst_gun, is_wary, BOOL)},
    {MST_FIELD(mst_gun, bearing, FLOAT), .low = -360, .high = 360},
};

static const mst_schema gun_schema = {MST_SCHEMA("gun", mst_gun, gun_fields)};

static const char *const phase_names[] = {"at ease", "engaged", "returning", "resuming", NULL};

static const mst_field fighter_fields[] = {
    {MST_FIELD(mst_fighter, wake_tick, INT), .state = true},
    {MST_FIELD(mst_fighter, think_tick, INT), .state = true},
    {MST_FIELD(mst_fighter, rest_tick, INT), .state = true},
    {MST_FIELD(mst_fighter, calm_tick, INT), .state = true},
    {MST_FIELD(mst_fighter, wait_tick, INT), .low = 0, .high = (float)INT32_MAX, .state = true},
    {MST_FIELD(mst_fighter, phase, CHOICE), .choices = phase_names, .state = true},
    {MST_FIELD(mst_fighter, serial, INT), .state = true},
    {MST_FIELD(mst_fighter, quarry, ENTITY), .state = true},
    {MST_FIELD(mst_fighter, summons, ENTITY), .state = true},
    {MST_FIELD(mst_fighter, unbreached, INT), .state = true},
    {MST_FIELD(mst_fighter, attacks_ally, BOOL), .state = true},
    {MST_FIELD(mst_fighter, post, VEC2), .low = -MST_MAX_COORDINATE, .high = MST_MAX_COORDINATE, .state = true},
    {MST_FIELD(mst_fighter, guns, LIST), .item = &gun_schema, .state = true},
};

static const mst_schema fighter_schema = {MST_SCHEMA("fighter", mst_fighter, fighter_fields), .state = true};

// Guns go by their place in the list, so a unit that changes type keeps its reloads and its turrets' bearings.
static void match_guns(mst_fighter *fighter, int count) {
    while (fighter->guns.count < count) {
        mst_list_add(&gun_schema, (mst_list *)&fighter->guns);
    }
    fighter->guns.count = count;
}

bool mst_combatant_find(mst_combat *combat, mst_entity entity, mst_combatant *unit) {
    mst_sim *sim = combat->sim;
    mst_identity *identity = mst_entity_identity(sim, entity);
    mst_fighter *fighter = mst_pool_get(combat->fighters, entity);
    const mst_weapons *weapons = mst_pool_get(combat->weapons, entity);
    const mst_transform *transform = mst_pool_get(sim->transforms, entity);
    if (!identity || identity->absent || identity->unfinished || !fighter || !weapons || !transform) {
        return false;
    }
    bool is_carried = mst_ecs_parent(sim->ecs, entity);
    mst_transform world = is_carried ? mst_world_transform(sim->ecs, sim->transforms, entity) : *transform;
    *unit = (mst_combatant){
        .combat = combat,
        .sim = sim,
        .entity = entity,
        .identity = identity,
        .fighter = fighter,
        .weapons = weapons->list.items,
        .weapon_count = mst_min(weapons->list.count, MST_MOST_WEAPONS),
        .mover = sim->has_terrain && !is_carried ? mst_pool_get(sim->movers, entity) : NULL,
        .position = world.position,
        .yaw = world.rotation.y,
        .radius = mst_entity_radius(sim, entity),
    };
    match_guns(fighter, unit->weapon_count);
    return true;
}

const mst_guard *mst_combatant_guard(const mst_combatant *unit) {
    const mst_guard *guard = mst_pool_get(unit->combat->guards, unit->entity);
    return guard ? guard : &unit->combat->usual_guard;
}

// The entity's id spreads the fighters evenly over the ticks.
static int next_due_tick(mst_entity entity, int tick, uint32_t period) {
    return tick + (int)(period - (entity + (uint32_t)tick) % period);
}

// False if it must stop for this tick.
static bool think(mst_combatant *unit) {
    mst_fighter *fighter = unit->fighter;
    int tick = unit->sim->tick;
    const mst_order_task *task = mst_orders_of(unit->sim, unit->entity, NULL);
    mst_duty duty = mst_combat_duty(unit->combat, task);
    bool looks_round = (unit->entity + (uint32_t)tick) % LOOK_PERIOD == 0;
    if (fighter->serial != (task ? task->serial : 0)) {
        fighter->serial = task ? task->serial : 0;
        fighter->phase = MST_FIGHT_AT_EASE;
        fighter->quarry = 0;
        fighter->summons = 0;
        fighter->calm_tick = 0;
        looks_round = true;
    }
    if (task && duty == MST_DUTY_ATTACK) {
        fighter->quarry = task->target;
    }
    fighter->think_tick = next_due_tick(unit->entity, tick, MST_THINK_PERIOD);
    mst_mark quarry;
    if (!mst_combatant_pursue(unit, duty, looks_round, &quarry) ||
        !mst_guns_choose_targets(unit, duty, &quarry, looks_round)) {
        return false;
    }
    // One that stands at its quarry has little to decide.
    if (quarry.entity && !mst_travel_is_under_way(unit->sim, unit->entity)) {
        unit->fighter->think_tick = next_due_tick(unit->entity, tick, LOOK_PERIOD);
    }
    return true;
}

static void wake(mst_combat *self, mst_entity entity) {
    mst_combatant unit;
    if (mst_combatant_find(self, entity, &unit) && (self->sim->tick < unit.fighter->think_tick || think(&unit))) {
        unit.fighter->wake_tick = mst_min(mst_guns_work(&unit), unit.fighter->think_tick);
    }
}

// A fighter's lists lie scattered over the heap, and waiting for them would be much of its cost.
static void prefetch(const mst_combat *self, mst_entity entity) {
    const mst_fighter *fighter = mst_pool_get(self->fighters, entity);
    const mst_weapons *weapons = mst_pool_get(self->weapons, entity);
    if (fighter && weapons) {
        __builtin_prefetch(fighter->guns.items);
        __builtin_prefetch(weapons->list.items);
        __builtin_prefetch(mst_orders_of(self->sim, entity, NULL));
    }
}

static void find_enemies(mst_combat *self) {
    for (int player = 0; player <= MST_MAX_PLAYERS; player++) {
        self->enemies[player] = 0;
        for (int other = 1; self->sim->players[player] && other <= MST_MAX_PLAYERS; other++) {
            bool is_enemy = self->sim->players[other] && mst_players_are_enemies(self->sim, player, other);
            self->enemies[player] |= (uint32_t)is_enemy << other;
        }
    }
}

static void step(void *context) {
    mst_combat *self = context;
    find_enemies(self);
    int due_count = 0;
    mst_array_resize(&self->due, self->fighters->count);
    for (int i = 0; i < self->fighters->count; i++) {
        self->due.items[due_count] = self->fighters->entities[i];
        due_count += ((const mst_fighter *)self->fighters->records)[i].wake_tick <= self->sim->tick;
    }
    for (int i = 0; i < due_count; i++) {
        prefetch(self, self->due.items[mst_min(i + PREFETCH_DISTANCE, due_count - 1)]);
        wake(self, self->due.items[i]);
    }
    if (self->sim->tick % RESUME_PERIOD == 0) {
        mst_combat_resume(self);
    }
}

static void stand_down(mst_combat *self, mst_entity entity, mst_fighter *fighter) {
    mst_identity *identity = mst_entity_identity(self->sim, entity);
    identity->activity = identity->activity == self->attack ? NULL : identity->activity;
    fighter->phase = MST_FIGHT_AT_EASE;
    fighter->quarry = 0;
    for (int i = 0; i < fighter->guns.count; i++) {
        fighter->guns.items[i].target = 0;
        fighter->guns.items[i].is_winding = false;
    }
}

static void attach(void *context, mst_entity entity) {
    mst_combat *self = context;
    mst_fighter *fighter = mst_pool_get(self->fighters, entity);
    if (mst_pool_get(self->weapons, entity)) {
        fighter = mst_ecs_add(self->sim->ecs, self->fighters, entity);
        fighter->think_tick = next_due_tick(entity, self->sim->tick - 1, MST_THINK_PERIOD);
        fighter->wake_tick = mst_min(fighter->wake_tick, fighter->think_tick);
    } else if (fighter) {
        stand_down(self, entity, fighter);
        mst_ecs_remove(self->sim->ecs, self->fighters, entity);
    }
}

// One that is only changing its type or owner fights on.
static void detach(void *context, mst_entity entity) {
    mst_combat *self = context;
    mst_fighter *fighter = mst_pool_get(self->fighters, entity);
    if (fighter && !mst_entity_is_present(self->sim, entity)) {
        stand_down(self, entity, fighter);
    }
}

static void prepare(void *context, mst_problems *problems) {
    const mst_combat *self = context;
    mst_weapons_check(self->sim, self->weapons, problems);
}

static void destroy(void *context) {
    mst_combat *self = context;
    mst_array_free(&self->due);
    mst_array_free(&self->near);
    mst_array_free(&self->keys);
    mst_router_destroy(self->router);
    mst_free(self);
}

mst_entity mst_combat_target(const mst_sim *sim, mst_entity entity) {
    const mst_combat *self = mst_sim_find_system(sim, "combat");
    const mst_fighter *fighter = mst_pool_get(self->fighters, entity);
    mst_entity target = fighter ? fighter->quarry : 0;
    for (int i = 0; fighter && !target && i < fighter->guns.count; i++) {
        target = fighter->guns.items[i].target;
    }
    return mst_entity_is_present(sim, target) ? target : 0;
}

void mst_combat_install(mst_sim *sim) {
    mst_combat *self = MST_NEW(mst_combat);
    self->sim = sim;
    self->healths = mst_ecs_register(sim->ecs, &mst_health_schema);
    self->weapons = mst_ecs_register(sim->ecs, &mst_weapons_schema);
    self->guards = mst_ecs_register(sim->ecs, &mst_guard_schema);
    self->fighters = mst_ecs_register(sim->ecs, &fighter_schema);
    mst_record_init(&mst_guard_schema, &self->usual_guard);
    self->router = mst_router_create();
    mst_combat_add_orders(self);
    mst_combat_add_attack_ground(self);
    mst_sim_add_system(sim, &(mst_system){"combat", self, .prepare = prepare, .step = step, .attach = attach,
                                          .detach = detach, .destroy = destroy});
    mst_shots_install(sim);
    mst_sim_add_system(sim, &(mst_system){"alarms", self, .step = mst_combat_raise_alarms});
}
