#include "world/sim/totals.h"

#include "world/sim/entities.h"
#include "world/sim/players.h"

enum { MOST_COUNTED = 1000000000 };

#define COUNT_FIELD(member) MST_FIELD(mst_totals, member, INT), .low = 0, .high = 2.0f * MOST_COUNTED, .state = true

static const mst_field totals_fields[] = {
    {MST_AMOUNTS_FIELD(mst_totals, gathered), .state = true},
    {COUNT_FIELD(trained)},
    {COUNT_FIELD(built)},
    {COUNT_FIELD(units_lost)},
    {COUNT_FIELD(buildings_lost)},
    {COUNT_FIELD(units_killed)},
    {COUNT_FIELD(buildings_razed)},
};

static const mst_schema totals_schema = {MST_SCHEMA("totals", mst_totals, totals_fields), .state = true};

const mst_totals *mst_totals_of(const mst_sim *sim, int player) {
    static const mst_totals nothing = {0};
    const mst_totals *totals = mst_player_exists(sim, player) ? mst_pool_get(sim->totals, sim->players[player]) : NULL;
    return totals ? totals : &nothing;
}

mst_totals *mst_totals_edit(mst_sim *sim, int player) {
    return mst_ecs_add(sim->ecs, sim->totals, sim->players[player]);
}

void mst_totals_add_gathered(mst_sim *sim, int player, mst_symbol resource, float amount) {
    mst_amounts *gathered = &mst_totals_edit(sim, player)->gathered;
    int index = 0;
    while (index < gathered->count && gathered->items[index].resource != resource) {
        index++;
    }
    if (index == gathered->count) {
        mst_array_push(gathered, (mst_amount){.resource = resource});
    }
    gathered->items[index].amount = mst_minf(gathered->items[index].amount + amount, MST_MOST_AMOUNT);
}

void mst_totals_add_death(mst_sim *sim, mst_entity victim, int killers_owner) {
    int owner = mst_entity_owner(sim, victim);
    bool is_unit = mst_pool_get(sim->movers, victim) != NULL;
    mst_totals *losers = mst_totals_edit(sim, owner);
    (*(is_unit ? &losers->units_lost : &losers->buildings_lost))++;
    if (mst_player_exists(sim, killers_owner) && mst_players_are_enemies(sim, killers_owner, owner)) {
        mst_totals *killers = mst_totals_edit(sim, killers_owner);
        (*(is_unit ? &killers->units_killed : &killers->buildings_razed))++;
    }
}

void mst_totals_install(mst_sim *sim) {
    sim->totals = mst_ecs_register(sim->ecs, &totals_schema);
}
