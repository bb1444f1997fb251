// The economy's systems: stock, gathering, construction, production and containers. Each has a header of its own;
// this one holds what they share.
#pragma once

#include "world/nav/route.h"
#include "world/sim/orders.h"

typedef struct mst_amount {
    mst_symbol resource;
    float amount;
} mst_amount;

typedef MST_ARRAY(mst_amount) mst_amounts;

#define MST_MOST_AMOUNT 1e9f

extern const mst_schema mst_amount_schema;

// For a field table: {"wood": 50, "gold": 10}.
#define MST_AMOUNTS_FIELD(record, member)                                                                              \
    MST_FIELD(record, member, LIST), .item = &mst_amount_schema, .keyed = true, .refers_to = "resource"
#define MST_TYPES_FIELD(record, member) MST_FIELD(record, member, LIST), .item = &mst_symbol_schema, .refers_to = "type"

// Zero if it is not listed.
float mst_amount_of(const mst_amounts *amounts, mst_symbol resource);

typedef struct mst_resource_kind {
    mst_symbol name;
    float cap;      // before stores add to it; zero for none
    float per_tree; // above zero for the one that the map's trees give
} mst_resource_kind;

typedef struct mst_economy {
    mst_sim *sim;
    MST_ARRAY(mst_resource_kind) resources;
    int population_limit; // zero for none
    mst_router *router;

    mst_pool *stocks, *stores, *incomes;
    mst_pool *recipes, *populations, *researched;
    mst_pool *sources, *gatherers, *woods;
    mst_pool *placements, *builders, *sites;
    mst_pool *producers, *researches, *upgrades, *queues;
    mst_pool *containers, *passengers;
    mst_symbol passengers_tag; // of the modifiers that they give their container
} mst_economy;

// Reads "resources" and "population_limit" from game.json.
void mst_economy_install(mst_sim *sim, mst_problems *problems);

// A refusal that names something.
MST_PRINTF(2) const char *mst_economy_refuse(mst_economy *economy, const char *format, ...);

// For a list of what can be made, where naming a type must not offer its upgrades too.
bool mst_types_name(const mst_symbol_list *names, const mst_preset *type);

// Research cannot stand in the world, so it is a problem in the list of types that `component` of `type` has.
void mst_types_check_solid(const mst_economy *economy, const mst_preset *type, const char *component,
                           const mst_symbol_list *names, mst_problems *problems);

// Whether the type is one of those listed, or extends one.
bool mst_types_include(const mst_symbol_list *names, const mst_preset *type);

// Of each of the "resources" in game.json.
extern const mst_schema mst_resource_kind_schema;
