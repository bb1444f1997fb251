#include "world/sim/sources.h"

#include "world/sim/entities.h"
#include "world/sim/neighbours.h"
#include "world/sim/players.h"

typedef struct deposit {
    mst_symbol name;
    float amount;
    float regrowth; // a second; one that regrows stays when it is spent
    float taken;
} deposit;

static const mst_field deposit_fields[] = {
    {MST_FIELD(deposit, name, SYMBOL), .refers_to = "resource"},
    {MST_FIELD(deposit, amount, FLOAT), .low = 0, .high = MST_MOST_AMOUNT, .initial = 1000},
    {MST_FIELD(deposit, regrowth, FLOAT), .low = 0, .high = MST_MOST_AMOUNT},
    {MST_FIELD(deposit, taken, FLOAT), .state = true},
};

// The neutral player keeps the list of trees that are partly cut.
typedef struct cut_tree {
    mst_vec2 point;
    float taken;
} cut_tree;

typedef struct woods {
    MST_ARRAY(cut_tree) cut;
} woods;

static const mst_field cut_tree_fields[] = {{MST_FIELD(cut_tree, point, VEC2)}, {MST_FIELD(cut_tree, taken, FLOAT)}};
static const mst_schema cut_tree_schema = {MST_SCHEMA("cut_tree", cut_tree, cut_tree_fields)};
static const mst_field woods_fields[] = {{MST_FIELD(woods, cut, LIST), .item = &cut_tree_schema, .state = true}};

static const mst_schema deposit_schema = {MST_SCHEMA("resource", deposit, deposit_fields), .shorthand = "name"};
static const mst_schema woods_schema = {MST_SCHEMA("woods", woods, woods_fields), .state = true};

const mst_resource_kind *mst_sources_tree_resource(const mst_sim *sim) {
    for (int i = 0; i < sim->economy->resources.count; i++) {
        if (sim->economy->resources.items[i].per_tree > 0.0f) {
            return &sim->economy->resources.items[i];
        }
    }
    return NULL;
}

mst_symbol mst_source_resource(const mst_sim *sim, int player, mst_source source) {
    if (!source.entity) {
        const mst_resource_kind *wood = mst_sources_tree_resource(sim);
        bool stands = wood && mst_map_tree_at(sim->map, mst_map_cell_at(sim->map, source.point)) == MST_TREE_STANDING;
        return stands ? wood->name : NULL;
    }
    const deposit *held = mst_pool_get(sim->economy->sources, source.entity);
    bool is_open = held && mst_entity_is_working(sim, source.entity) &&
                   !mst_players_are_enemies(sim, mst_entity_owner(sim, source.entity), player);
    return is_open ? held->name : NULL;
}

float mst_source_left(const mst_sim *sim, mst_entity entity) {
    const deposit *held = mst_pool_get(sim->economy->sources, entity);
    return held ? mst_maxf(held->amount - held->taken, 0.0f) : 0.0f;
}

mst_footprint mst_source_footprint(const mst_sim *sim, mst_source source) {
    return source.entity ? mst_entity_footprint(sim, source.entity)
                         : mst_footprint_round(source.point, mst_map_describe(sim->map)->cell_size / 2.0f);
}

bool mst_sources_fell_tree(mst_sim *sim, mst_cell cell, mst_entity feller) {
    if (!mst_map_fell_tree(sim->map, cell)) {
        return false;
    }
    mst_sim_terrain_changed(sim, (mst_cell_rect){cell.x, cell.z, cell.x + 1, cell.z + 1});
    mst_sim_emit(sim, (mst_event){.name = mst_sim_symbol(sim, "felled"),
                                  .player = mst_entity_owner(sim, feller),
                                  .other = feller,
                                  .position = mst_sim_surface_at(sim, mst_map_cell_centre(sim->map, cell)),
                                  .is_private = true});
    return true;
}

static float take_from_tree(mst_sim *sim, mst_vec2 point, mst_entity worker, float amount) {
    woods *all = mst_ecs_add(sim->ecs, sim->economy->woods, sim->players[MST_NEUTRAL]);
    int index = 0;
    while (index < all->cut.count &&
           (all->cut.items[index].point.x != point.x || all->cut.items[index].point.z != point.z)) {
        index++;
    }
    if (index == all->cut.count) {
        mst_array_push(&all->cut, (cut_tree){.point = point});
    }
    float left = mst_sources_tree_resource(sim)->per_tree - all->cut.items[index].taken;
    if (amount < left) {
        all->cut.items[index].taken += amount;
        return amount;
    }
    mst_array_remove_swap(&all->cut, index);
    mst_sources_fell_tree(sim, mst_map_cell_at(sim->map, point), worker);
    return mst_maxf(left, 0.0f);
}

float mst_source_take(mst_sim *sim, mst_source source, mst_entity worker, float amount) {
    if (!source.entity) {
        return take_from_tree(sim, source.point, worker, amount);
    }
    deposit *held = mst_ecs_add(sim->ecs, sim->economy->sources, source.entity);
    float left = mst_maxf(held->amount - held->taken, 0.0f);
    held->taken += mst_minf(amount, left);
    if (amount >= left && held->regrowth == 0.0f) {
        mst_sim_emit(sim, (mst_event){.name = mst_sim_symbol(sim, "depleted"),
                                      .entity = source.entity,
                                      .other = worker,
                                      .detail = held->name});
        mst_entity_remove(sim, source.entity);
    }
    return mst_minf(amount, left);
}

static void find_trees(const mst_sim *sim, mst_vec2 centre, float distance, mst_source_array *found) {
    mst_cell low = mst_map_cell_at(sim->map, (mst_vec2){centre.x - distance, centre.z - distance});
    mst_cell high = mst_map_cell_at(sim->map, (mst_vec2){centre.x + distance, centre.z + distance});
    mst_tree_array trees = {0};
    mst_map_find_trees(sim->map, (mst_cell_rect){low.x, low.z, high.x + 1, high.z + 1}, &trees);
    for (int i = 0; i < trees.count; i++) {
        mst_vec2 point = mst_map_cell_centre(sim->map, trees.items[i].cell);
        if (!trees.items[i].felled && mst_vec2_distance(point, centre) <= distance) {
            mst_array_push(found, (mst_source){.point = point});
        }
    }
    mst_array_free(&trees);
}

void mst_sources_find(mst_sim *sim, int player, mst_symbol resource, mst_vec2 centre, float distance,
                      mst_source_array *found) {
    const mst_resource_kind *wood = mst_sources_tree_resource(sim);
    if (wood && wood->name == resource) {
        find_trees(sim, centre, distance, found);
    }
    mst_neighbour_array near = {0};
    mst_neighbours_find(sim, centre, distance, &near);
    for (int i = 0; i < near.count; i++) {
        mst_source source = {near.items[i].entity, near.items[i].position};
        if (mst_source_resource(sim, player, source) == resource && mst_entity_is_seen(sim, player, source.entity)) {
            mst_array_push(found, source);
        }
    }
    mst_array_free(&near);
}

static void regrow(void *context) {
    mst_economy *self = context;
    for (int i = 0; (self->sim->tick + 1) % MST_TICKS_PER_SECOND == 0 && i < self->sources->count; i++) {
        deposit *held = mst_pool_at(self->sources, i);
        held->taken = mst_maxf(held->taken - held->regrowth, 0.0f);
    }
}

static void check_types(void *context, mst_problems *problems) {
    const mst_economy *self = context;
    for (int i = 0; i < self->sim->types.count; i++) {
        const mst_preset *type = &self->sim->types.items[i];
        const deposit *own = mst_preset_get(type, self->sources);
        if (own && !own->name) {
            mst_error error;
            mst_error_set(&error, "%s: %s.resource: needs the \"name\" of the resource that it gives", type->file,
                          type->name);
            mst_problems_add(problems, &error);
        }
    }
}

void mst_sources_install(mst_economy *economy) {
    economy->sources = mst_ecs_register(economy->sim->ecs, &deposit_schema);
    economy->woods = mst_ecs_register(economy->sim->ecs, &woods_schema);
    mst_sim_add_system(economy->sim, &(mst_system){"regrowth", economy, .prepare = check_types, .step = regrow});
}
