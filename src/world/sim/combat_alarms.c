// Whatever an enemy hurts calls the idle fighters round it to help.
#include "world/sim/combat_state.h"

#include "world/sim/entities.h"
#include "world/sim/health.h"
#include "world/sim/players.h"

enum { QUIET_TICKS = 2 * MST_TICKS_PER_SECOND };

// Those close by keep quiet too, so that a battle costs a few calls and not one for each blow.
static void call_for_help(mst_combat *self, const mst_event *blow) {
    mst_sim *sim = self->sim;
    mst_vec2 place = mst_vec3_on_ground(blow->position);
    mst_neighbours_find(sim, place, mst_entity_radius(sim, blow->entity) + MST_EARSHOT, &self->near);
    for (int i = 0; i < self->near.count; i++) {
        const mst_neighbour *other = &self->near.items[i];
        if (other->owner != blow->player && !mst_players_are_allies(sim, other->owner, blow->player)) {
            continue;
        }
        mst_health *health = mst_pool_get(self->healths, other->entity);
        mst_fighter *fighter = mst_pool_get(self->fighters, other->entity);
        if (health && mst_vec2_distance(other->position, place) < MST_EARSHOT / 2.0f) {
            health->quiet_tick = sim->tick + QUIET_TICKS;
        }
        if (fighter && fighter->serial == 0 && !fighter->quarry) {
            fighter->summons = blow->other;
        }
    }
}

void mst_combat_raise_alarms(void *combat) {
    mst_combat *self = combat;
    const mst_sim *sim = self->sim;
    mst_symbol damaged = mst_symbols_find(&sim->ecs->symbols, "damaged");
    for (int i = 0; i < sim->events.count; i++) {
        const mst_event *event = &sim->events.items[i];
        const mst_health *health = event->name == damaged ? mst_pool_get(self->healths, event->entity) : NULL;
        if (health && health->quiet_tick <= sim->tick &&
            self->enemies[event->player] >> mst_entity_owner(sim, event->other) & 1) {
            call_for_help(self, event);
        }
    }
}
