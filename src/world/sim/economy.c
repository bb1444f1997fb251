#include "world/sim/economy.h"

#include "world/sim/construction.h"
#include "world/sim/containers.h"
#include "world/sim/gathering.h"
#include "world/sim/placement.h"
#include "world/sim/production.h"
#include "world/sim/stock.h"

#include <stdarg.h>

enum { MOST_RESOURCES = 64 };

static const mst_field amount_fields[] = {
    {MST_FIELD(mst_amount, resource, SYMBOL)},
    {MST_FIELD(mst_amount, amount, FLOAT), .low = 0, .high = MST_MOST_AMOUNT},
};

const mst_schema mst_amount_schema = {MST_SCHEMA("amount", mst_amount, amount_fields)};

static const mst_field kind_fields[] = {
    {MST_FIELD(mst_resource_kind, name, SYMBOL)},
    {MST_FIELD(mst_resource_kind, cap, FLOAT), .low = 0, .high = MST_MOST_AMOUNT},
    {MST_FIELD(mst_resource_kind, per_tree, FLOAT), .low = 0, .high = MST_MOST_AMOUNT},
};

const mst_schema mst_resource_kind_schema = {MST_SCHEMA("resource", mst_resource_kind, kind_fields),
                                             .shorthand = "name"};

float mst_amount_of(const mst_amounts *amounts, mst_symbol resource) {
    for (int i = 0; i < amounts->count; i++) {
        if (amounts->items[i].resource == resource) {
            return amounts->items[i].amount;
        }
    }
    return 0.0f;
}

const char *mst_economy_refuse(mst_economy *economy, const char *format, ...) {
    char reason[160];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(reason, sizeof reason, format, arguments);
    va_end(arguments);
    return mst_sim_symbol(economy->sim, reason);
}

bool mst_types_name(const mst_symbol_list *names, const mst_preset *type) {
    for (int i = 0; i < names->count; i++) {
        if (names->items[i] == type->name) {
            return true;
        }
    }
    return false;
}

void mst_types_check_solid(const mst_economy *economy, const mst_preset *type, const char *component,
                           const mst_symbol_list *names, mst_problems *problems) {
    for (int i = 0; i < names->count; i++) {
        const mst_preset *named = mst_presets_find(&economy->sim->types, names->items[i]);
        if (named && mst_preset_get(named, economy->researches)) {
            mst_error error;
            mst_error_set(&error, "%s: %s.%s: \"%s\" is research; list it under \"producer\"", type->file, type->name,
                          component, named->name);
            mst_problems_add(problems, &error);
        }
    }
}

bool mst_types_include(const mst_symbol_list *names, const mst_preset *type) {
    for (int i = 0; type && i < names->count; i++) {
        if (mst_preset_is(type, names->items[i])) {
            return true;
        }
    }
    return false;
}

// "resources" is a list of names, or an object with each one's options.
static bool read_resources(mst_economy *self, mst_problems *problems, mst_error *error) {
    mst_sim *sim = self->sim;
    mst_json json = mst_json_member(&sim->game->root, "resources");
    mst_field field = {.name = "resources",
                       .type = MST_FIELD_LIST,
                       .item = &mst_resource_kind_schema,
                       .keyed = !json_is_array(json.value)};
    mst_record_reader reader = mst_sim_reader(sim, problems);
    bool read = mst_field_from_json(&reader, &field, &self->resources, &json, error);
    mst_symbol_list *names = mst_sim_vocabulary(sim, "resource");
    int tree_resources = 0;
    for (int i = 0; i < self->resources.count; i++) {
        if (!self->resources.items[i].name) {
            return mst_json_fail(&json, error, "a resource has no name");
        }
        mst_array_push(names, self->resources.items[i].name);
        tree_resources += self->resources.items[i].per_tree > 0.0f;
    }
    if (tree_resources > 1) {
        return mst_json_fail(&json, error, "only one resource can have \"per_tree\"");
    }
    return read &&
           (names->count <= MOST_RESOURCES || mst_json_fail(&json, error, "a game may have %d", MOST_RESOURCES));
}

static void destroy(void *context) {
    mst_economy *self = context;
    mst_array_free(&self->resources);
    mst_router_destroy(self->router);
    mst_free(self);
}

void mst_economy_install(mst_sim *sim, mst_problems *problems) {
    mst_economy *self = MST_NEW(mst_economy);
    sim->economy = self;
    self->sim = sim;
    self->router = mst_router_create();
    mst_sim_add_system(sim, &(mst_system){"economy", self, .destroy = destroy});

    mst_error error;
    mst_problems_check(problems, read_resources(self, problems, &error), &error);
    mst_problems_check(
        problems,
        mst_json_get_int(&sim->game->root, "population_limit", 0, MST_MAX_ENTITIES, &self->population_limit, &error),
        &error);

    // A right click tries the later orders first: to build before repairing, gathering or entering.
    mst_stock_install(self);
    mst_recipes_install(self);
    mst_placement_install(self);
    mst_production_install(self);
    mst_containers_install(self);
    mst_gathering_install(self);
    mst_construction_install(self);
}
