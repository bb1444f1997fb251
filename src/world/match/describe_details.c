// The part of a view that an interface asks for: a few entities in full, what the player can make, and where.
// It only reads the match, and runs no script. Of an enemy it tells no more than a look at the unit would.
#include "world/match/internal.h"

#include "world/rules/abilities.h"
#include "world/sim/construction.h"
#include "world/sim/containers.h"
#include "world/sim/production.h"
#include "world/sim/weapons.h"

// Stats are a hundred numbers a unit, so only those at the head of the request get them.
enum { MOST_WITH_STATS = 4 };

static const char *const stats[] = {"health", "mover", "weapons", "vision", "aura", NULL};

typedef struct inspector {
    mst_sim *sim;
    int player;
} inspector;

// State that a system keeps to itself is still named in its field table.
static const void *state_of(const mst_pool *pool, const void *record, const char *field) {
    return mst_field_in(mst_schema_find(pool->schema, field), record);
}

static float number_of(const mst_pool *pool, const void *record, const char *field) {
    return *(const float *)state_of(pool, record, field);
}

static json_t *describe_point(mst_vec2 point) {
    return json_pack("{s:f, s:f}", "x", (double)point.x, "z", (double)point.z);
}

static bool is_confided(const inspector *self, int owner) {
    return self->player == MST_NEUTRAL || mst_players_are_allies(self->sim, owner, self->player);
}

static json_t *describe_orders(const mst_sim *sim, mst_entity entity) {
    int count;
    const mst_order_task *tasks = mst_orders_of(sim, entity, &count);
    json_t *orders = json_array();
    for (int i = 0; i < count; i++) {
        const mst_order_task *task = &tasks[i];
        json_array_append_new(orders, json_pack("{s:s, s:s*, s:o*, s:o*, s:f}", "kind", task->kind, "name", task->name,
                                                "target", task->target ? json_integer(task->target) : NULL, "point",
                                                task->has_point ? describe_point(task->point) : NULL, "amount",
                                                (double)task->amount));
    }
    return orders;
}

static void add_production(const mst_sim *sim, mst_entity entity, json_t *json) {
    const mst_economy *economy = sim->economy;
    int count;
    const mst_job *jobs = mst_production_queue(sim, entity, &count);
    json_t *queue = json_array();
    for (int i = 0; i < count; i++) {
        json_array_append_new(queue, json_pack("{s:s, s:f, s:f}", "type", jobs[i].type, "progress",
                                               (double)jobs[i].progress, "seconds", (double)jobs[i].seconds));
    }
    json_object_set_new(json, "queue", queue);
    const void *waiting = mst_pool_get(economy->queues, entity);
    if (count > 0 && *(const bool *)state_of(economy->queues, waiting, "is_held_up")) {
        json_object_set_new(json, "overpopulated", json_true());
    }
    const void *producer = mst_pool_get(economy->producers, entity);
    if (producer && *(const bool *)state_of(economy->producers, producer, "has_rally")) {
        json_object_set_new(json, "rally",
                            describe_point(*(const mst_vec2 *)state_of(economy->producers, producer, "rally")));
    }
}

static void add_cargo(const mst_sim *sim, mst_entity entity, json_t *json) {
    const mst_pool *gatherers = sim->economy->gatherers;
    const void *gatherer = mst_pool_get(gatherers, entity);
    if (gatherer && number_of(gatherers, gatherer, "load") > 0.0f) {
        json_object_set_new(json, "load",
                            json_pack("{s:s, s:f}", "resource",
                                      *(const mst_symbol *)state_of(gatherers, gatherer, "carrying"), "amount",
                                      (double)number_of(gatherers, gatherer, "load")));
    }
    if (!mst_pool_get(sim->economy->containers, entity)) {
        return;
    }
    mst_entity_list inside = {0};
    mst_container_passengers(sim, entity, &inside);
    json_t *passengers = json_array();
    for (int i = 0; i < inside.count; i++) {
        json_array_append_new(passengers,
                              json_string(mst_symbol_text(mst_entity_identity(sim, inside.items[i])->type)));
    }
    json_object_set_new(json, "passengers", passengers);
    mst_array_free(&inside);
}

static void add_abilities(const mst_sim *sim, mst_entity entity, json_t *json) {
    const mst_rules *rules = mst_sim_find_system(sim, "rules");
    json_t *abilities = json_object();
    for (int i = 0; i < rules->scripts.orders.count; i++) {
        const mst_ability *ability = mst_ability_of(rules, entity, rules->scripts.orders.items[i].name);
        if (ability) {
            double left = (double)mst_ability_ticks_left(rules, entity, ability->name) / MST_TICKS_PER_SECOND;
            json_object_set_new(abilities, ability->name,
                                json_pack("{s:f, s:f, s:f}", "range", (double)ability->range, "cooldown",
                                          (double)ability->cooldown, "left", left));
        }
    }
    json_object_set_new(json, "abilities", abilities);
}

static void add_stance(const mst_sim *sim, mst_entity entity, json_t *json) {
    if (mst_pool_get(mst_ecs_register(sim->ecs, &mst_weapons_schema), entity)) {
        const mst_guard *guard = mst_pool_get(mst_ecs_register(sim->ecs, &mst_guard_schema), entity);
        const char *when_automatic = guard && guard->chase == 0.0f ? "defensive" : "aggressive";
        json_object_set_new(json, "stance", json_string(guard && !guard->automatic ? "passive" : when_automatic));
    }
}

static void add_component(const mst_sim *sim, const mst_pool *pool, mst_entity entity, json_t *components) {
    const void *record = mst_pool_get(pool, entity);
    if (record) {
        json_object_set_new(components, pool->schema->name, mst_component_describe(sim, pool, record));
    }
}

static void add_declared(const mst_sim *sim, mst_entity entity, json_t *components) {
    for (int i = 0; i < sim->ecs->pool_count; i++) {
        const mst_pool *pool = &sim->ecs->pools[i];
        if (mst_pool_get(pool, entity) && mst_component_is_declared(sim, pool)) {
            add_component(sim, pool, entity, components);
        }
    }
}

static json_t *inspect(const inspector *self, mst_entity entity, bool with_stats) {
    const mst_sim *sim = self->sim;
    int owner = mst_entity_owner(sim, entity);
    json_t *components = json_object();
    json_t *json = json_pack("{s:I, s:o}", "id", (json_int_t)entity, "components", components);
    for (int i = 0; with_stats && stats[i]; i++) {
        add_component(sim, mst_ecs_find_pool(sim->ecs, stats[i]), entity, components);
    }
    const mst_pool *sources = sim->economy->sources;
    const void *source = mst_pool_get(sources, entity);
    if (source) {
        float left = number_of(sources, source, "amount") - number_of(sources, source, "taken");
        json_object_set_new(json, "resource_left", json_real(left));
    }
    if (owner == MST_NEUTRAL || is_confided(self, owner)) {
        add_declared(sim, entity, components);
    }
    if (is_confided(self, owner)) {
        json_object_set_new(json, "orders", describe_orders(sim, entity));
        add_production(sim, entity, json);
        add_cargo(sim, entity, json);
        add_abilities(sim, entity, json);
        add_stance(sim, entity, json);
    }
    return json;
}

static json_t *describe_entities(const inspector *self, const mst_view_request *request) {
    json_t *entities = json_array();
    for (int i = 0; i < request->inspected_count; i++) {
        if (mst_entity_is_seen(self->sim, self->player, request->inspected[i])) {
            json_array_append_new(entities, inspect(self, request->inspected[i], i < MOST_WITH_STATS));
        }
    }
    return entities;
}

static json_t *describe_offer(const inspector *self, const mst_preset *type) {
    mst_job job = mst_job_make(self->sim, self->player, type);
    json_t *cost = json_object();
    for (int i = 0; i < job.cost.count; i++) {
        json_object_set_new(cost, job.cost.items[i].resource, json_real(job.cost.items[i].amount));
    }
    json_t *offer = json_pack("{s:o, s:f, s:i, s:i, s:s*}", "cost", cost, "seconds", (double)job.seconds, "population",
                              mst_population_use(self->sim, self->player, type), "researched",
                              mst_researched_count(self->sim, self->player, type->name), "refusal",
                              mst_recipe_refuse(self->sim, self->player, type));
    mst_record_free(&mst_job_schema, &job);
    return offer;
}

static json_t *describe_offers(const inspector *self) {
    const mst_economy *economy = self->sim->economy;
    json_t *offers = json_object();
    for (int i = 0; self->player != MST_NEUTRAL && i < self->sim->types.count; i++) {
        const mst_preset *type = &self->sim->types.items[i];
        if (mst_preset_get(type, economy->recipes) || mst_preset_get(type, economy->researches)) {
            json_object_set_new(offers, type->name, describe_offer(self, type));
        }
    }
    return offers;
}

// A recipe's requirements are counted over every entity, so in a large match the last answer serves a few ticks.
static json_t *recent_offers(const inspector *self, mst_described_offers *last) {
    const int entities_a_tick = 2000;
    int age = self->sim->tick - last->tick;
    if (!last->json || last->player != self->player || age < 0 ||
        age >= self->sim->identities->count / entities_a_tick) {
        json_decref(last->json);
        *last = (mst_described_offers){describe_offers(self), self->player, self->sim->tick};
    }
    return json_incref(last->json);
}

// The components of each player, from the neutral one. Those of enemies are empty.
static json_t *describe_players(const inspector *self) {
    const mst_sim *sim = self->sim;
    json_t *players = json_array();
    for (int number = 0; number <= MST_MAX_PLAYERS; number++) {
        json_t *components = json_object();
        if (sim->players[number] && (number == MST_NEUTRAL || is_confided(self, number))) {
            add_declared(sim, sim->players[number], components);
            add_component(sim, sim->economy->stocks, sim->players[number], components);
            add_component(sim, sim->economy->builders, sim->players[number], components);
        }
        json_array_append_new(players, components);
    }
    return players;
}

// Those in `pool` but not in `except`, which may be NULL.
static void add_idle(const inspector *self, const mst_pool *pool, const mst_pool *except, json_t *idle) {
    const mst_sim *sim = self->sim;
    for (int i = 0; self->player != MST_NEUTRAL && i < pool->count; i++) {
        mst_entity entity = pool->entities[i];
        if (mst_entity_owner(sim, entity) == self->player && mst_entity_is_working(sim, entity) &&
            mst_entity_can_move(sim, entity) && !mst_orders_of(sim, entity, NULL) &&
            !(except && mst_pool_get(except, entity))) {
            json_array_append_new(idle, json_integer(entity));
        }
    }
}

static json_t *describe_idle_workers(const inspector *self) {
    const mst_economy *economy = self->sim->economy;
    json_t *idle = json_array();
    add_idle(self, economy->gatherers, NULL, idle);
    add_idle(self, economy->builders, economy->gatherers, idle);
    return idle;
}

static json_t *describe_plots(const inspector *self, const mst_view_probe *probe) {
    const mst_preset *type = mst_sim_find_type(self->sim, probe->type);
    json_t *plots = json_array();
    for (int i = 0; type && self->player != MST_NEUTRAL && i < probe->count; i++) {
        mst_plot plot = {type, probe->points[i], probe->yaw};
        const char *refusal = mst_construction_foresee(self->sim, self->player, &plot);
        json_array_append_new(plots,
                              json_pack("{s:s, s:f, s:f, s:f, s:s*}", "type", type->name, "x", (double)plot.point.x,
                                        "z", (double)plot.point.z, "yaw", (double)plot.yaw, "refusal", refusal));
    }
    return plots;
}

void mst_details_describe(mst_match *match, const mst_view_request *request, mst_view *view) {
    inspector self = {match->sim, request->player};
    view->details = json_pack("{s:o, s:o, s:o, s:o, s:o}", "entities", describe_entities(&self, request), "offers",
                              recent_offers(&self, &match->offers), "players", describe_players(&self), "idle_workers",
                              describe_idle_workers(&self), "plots", describe_plots(&self, &request->probe));
}
