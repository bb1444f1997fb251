#include "world/sim/gathering.h"

#include "world/sim/entities.h"
#include "world/sim/errands.h"
#include "world/sim/sources.h"
#include "world/sim/stock.h"
#include "world/sim/totals.h"

enum { STAGE_NEW, STAGE_CHOOSING, STAGE_GATHERING, STAGE_RETURNING };

// After this long beside a crowded source, a worker looks for another.
enum { PATIENCE = 6 * MST_TICKS_PER_SECOND / MST_ERRAND_PERIOD, MOST_SHUNNED = 8 };

static const float search_distance = 24.0f;
static const float click_distance = 1.75f; // how near a right click must be to a tree's foot
static const float waiting_distance = 4.0f;
static const float cost_of_company = 2.5f; // metres of walking that are worth avoiding one other worker

typedef struct gatherer {
    mst_amounts rates; // a second
    float capacity;    // zero puts it straight into the stock
    float range;

    mst_symbol carrying;
    float load;
    mst_entity source; // with `source_point`, what it is working on
    mst_vec2 source_point;
    mst_entity store;
    int waited;
    MST_ARRAY(mst_vec2) shunned; // what it has failed to reach since it last gathered
} gatherer;

static const mst_field gatherer_fields[] = {
    {MST_AMOUNTS_FIELD(gatherer, rates)},
    {MST_FIELD(gatherer, capacity, FLOAT), .low = 0, .high = MST_MOST_AMOUNT, .initial = 10},
    {MST_FIELD(gatherer, range, FLOAT), .low = 0.1f, .high = 100, .initial = 0.6},
    {MST_FIELD(gatherer, carrying, SYMBOL), .state = true},
    {MST_FIELD(gatherer, load, FLOAT), .low = 0, .high = 2 * MST_MOST_AMOUNT, .state = true},
    {MST_FIELD(gatherer, source, ENTITY), .state = true},
    {MST_FIELD(gatherer, source_point, VEC2), .low = -MST_MAX_COORDINATE, .high = MST_MAX_COORDINATE, .state = true},
    {MST_FIELD(gatherer, store, ENTITY), .state = true},
    {MST_FIELD(gatherer, waited, INT), .low = 0, .high = PATIENCE, .state = true},
    {MST_FIELD(gatherer, shunned, LIST), .item = &mst_vec2_schema, .state = true},
};

static const mst_schema gatherer_schema = {MST_SCHEMA("gatherer", gatherer, gatherer_fields)};

// One worker, for one update.
typedef struct worker {
    mst_economy *economy;
    mst_sim *sim;
    mst_entity entity;
    int owner;
    mst_vec2 position;
    gatherer *record; // NULL if it is no gatherer
} worker;

static worker worker_of(mst_economy *economy, mst_entity entity) {
    mst_sim *sim = economy->sim;
    return (worker){economy,
                    sim,
                    entity,
                    mst_entity_owner(sim, entity),
                    mst_vec3_on_ground(mst_entity_position(sim, entity)),
                    mst_pool_get(economy->gatherers, entity)};
}

static bool is_same_point(mst_vec2 a, mst_vec2 b) {
    return a.x == b.x && a.z == b.z;
}

static bool is_shunned(const gatherer *record, mst_vec2 point) {
    for (int i = 0; i < record->shunned.count; i++) {
        if (is_same_point(record->shunned.items[i], point)) {
            return true;
        }
    }
    return false;
}

static int company_at(const worker *self, mst_vec2 point) {
    const mst_pool *gatherers = self->economy->gatherers;
    int count = 0;
    for (int i = 0; i < gatherers->count; i++) {
        const gatherer *other = mst_pool_at(gatherers, i);
        count += other != self->record && is_same_point(other->source_point, point);
    }
    return count;
}

// The source near `around` that is least far to walk and least crowded.
static bool choose_source(worker *self, mst_symbol resource, mst_vec2 around) {
    mst_source_array sources = {0};
    mst_sources_find(self->sim, self->owner, resource, around, search_distance, &sources);
    float least_cost = MST_MAX_COORDINATE;
    mst_source best = {0};
    for (int i = 0; i < sources.count; i++) {
        mst_vec2 point = sources.items[i].point;
        float cost = mst_vec2_distance(point, around) + 0.25f * mst_vec2_distance(point, self->position);
        if (cost < least_cost && !is_shunned(self->record, point)) {
            cost += cost_of_company * (float)company_at(self, point);
            best = cost < least_cost ? sources.items[i] : best;
            least_cost = mst_minf(cost, least_cost);
        }
    }
    mst_array_free(&sources);
    self->record->source = best.entity;
    self->record->source_point = best.point;
    return least_cost < MST_MAX_COORDINATE;
}

static bool takes_load(const worker *self, mst_entity entity) {
    const mst_store *store = mst_pool_get(self->economy->stores, entity);
    bool accepts = false;
    for (int i = 0; store && i < store->accepts.count; i++) {
        accepts = accepts || store->accepts.items[i] == self->record->carrying;
    }
    return accepts && mst_entity_is_working(self->sim, entity) && mst_entity_owner(self->sim, entity) == self->owner;
}

static mst_entity choose_store(const worker *self) {
    const mst_pool *stores = self->economy->stores;
    mst_entity best = 0;
    float least_distance = 2.0f * MST_MAX_COORDINATE;
    for (int i = 0; i < stores->count; i++) {
        mst_vec2 point = mst_vec3_on_ground(mst_entity_position(self->sim, stores->entities[i]));
        float distance = mst_vec2_distance(point, self->position);
        if (distance < least_distance && takes_load(self, stores->entities[i]) && !is_shunned(self->record, point)) {
            least_distance = distance;
            best = stores->entities[i];
        }
    }
    return best;
}

static void enter_stage(worker *self, mst_order_task *task, int stage) {
    mst_errand_end(self->economy, self->entity, task);
    self->record->waited = 0;
    task->stage = stage;
}

static void emit_about(const worker *self, const char *name, mst_entity other, float amount) {
    mst_sim_emit(self->sim, (mst_event){.name = mst_sim_symbol(self->sim, name),
                                        .entity = self->entity,
                                        .other = other,
                                        .detail = self->record->carrying,
                                        .amount = amount,
                                        .is_private = true});
}

// A worker whose owner can keep no more waits at the store. False if it can reach none.
static bool return_load(worker *self, mst_order_task *task) {
    gatherer *record = self->record;
    if (!takes_load(self, record->store)) {
        enter_stage(self, task, STAGE_RETURNING);
        record->store = choose_store(self);
    }
    if (!record->store) {
        return false;
    }
    mst_footprint store = mst_entity_footprint(self->sim, record->store);
    mst_errand_state state = mst_errand_reach(self->sim, self->entity, store, record->range, NULL);
    if (state == MST_ERRAND_UNREACHABLE) {
        mst_array_push(&record->shunned, store.centre);
        record->store = 0;
    } else if (state == MST_ERRAND_THERE) {
        float stored = mst_stock_add(self->sim, self->owner, record->carrying, record->load);
        record->load = mst_maxf(record->load - stored, 0.0f);
        if (stored > 0.0f) {
            mst_totals_add_gathered(self->sim, self->owner, record->carrying, stored);
            emit_about(self, "deposited", record->store, stored);
        }
    }
    return record->shunned.count <= MOST_SHUNNED;
}

static void head_for_store(worker *self, mst_order_task *task) {
    self->record->store = 0;
    enter_stage(self, task, STAGE_RETURNING);
}

static void work(worker *self, mst_order_task *task, mst_source source) {
    gatherer *record = self->record;
    if (record->carrying != task->name) {
        record->carrying = task->name;
        record->load = 0.0f;
    }
    float room = record->capacity > 0.0f ? record->capacity - record->load
                                         : mst_stock_cap(self->sim, self->owner, task->name) -
                                               mst_stock_of(self->sim, self->owner, task->name);
    float wanted = mst_clampf(room, 0.0f, mst_amount_of(&record->rates, task->name) * MST_ERRAND_SECONDS);
    float taken = mst_source_take(self->sim, source, self->entity, wanted);
    record->shunned.count = 0;
    if (record->capacity == 0.0f) {
        mst_stock_add(self->sim, self->owner, task->name, taken);
        mst_totals_add_gathered(self->sim, self->owner, task->name, taken);
        return;
    }
    record->load += taken;
    if (taken >= room) {
        head_for_store(self, task);
    }
}

static void gather(worker *self, mst_order_task *task) {
    gatherer *record = self->record;
    mst_source source = {record->source, record->source_point};
    if (mst_source_resource(self->sim, self->owner, source) != task->name) {
        enter_stage(self, task, STAGE_CHOOSING);
        return;
    }
    mst_footprint footprint = mst_source_footprint(self->sim, source);
    mst_errand_state state = mst_errand_reach(self->sim, self->entity, footprint, record->range, "work");
    if (state == MST_ERRAND_THERE) {
        task->origin = source.point;
        work(self, task, source);
        return;
    }
    bool is_close =
        mst_vec2_distance(self->position, footprint.centre) < mst_vec2_length(footprint.half_size) + waiting_distance;
    record->waited += is_close;
    if (state == MST_ERRAND_UNREACHABLE && !(is_close && company_at(self, source.point) > 0)) {
        mst_array_push(&record->shunned, source.point);
    }
    if (state == MST_ERRAND_UNREACHABLE || record->waited >= PATIENCE) {
        enter_stage(self, task, STAGE_CHOOSING);
    }
}

// What the order points at: its target, or the trees near its point.
static mst_symbol resource_ordered(mst_sim *sim, int player, const mst_order_task *task, float distance) {
    if (task->target) {
        return mst_source_resource(sim, player, (mst_source){.entity = task->target});
    }
    const mst_resource_kind *wood = mst_sources_tree_resource(sim);
    mst_source_array sources = {0};
    if (wood && task->has_point) {
        mst_sources_find(sim, player, wood->name, task->point, distance, &sources);
    }
    bool found = sources.count > 0;
    mst_array_free(&sources);
    return wood && found ? wood->name : NULL;
}

// From here on, the task's name is its resource and its origin is where to look for more.
static bool begin_gathering(worker *self, mst_order_task *task) {
    self->record->shunned.count = 0;
    task->name = resource_ordered(self->sim, self->owner, task, search_distance);
    task->origin = task->target ? mst_vec3_on_ground(mst_entity_position(self->sim, task->target)) : task->point;
    self->record->source = task->target;
    self->record->source_point = task->origin;
    enter_stage(self, task, task->target ? STAGE_GATHERING : STAGE_CHOOSING);
    return task->name != NULL;
}

// A rate of zero still counts, so that a modifier that stuns a worker does not end its order.
static bool knows_how(const gatherer *record, mst_symbol resource) {
    for (int i = 0; i < record->rates.count; i++) {
        if (record->rates.items[i].resource == resource) {
            return true;
        }
    }
    return false;
}

static bool update_gather(void *context, mst_entity entity, mst_order_task *task) {
    worker self = worker_of(context, entity);
    if (!self.record || (task->stage == STAGE_NEW && !begin_gathering(&self, task)) ||
        !knows_how(self.record, task->name)) {
        return false;
    }
    if (task->stage == STAGE_RETURNING) {
        if (!return_load(&self, task)) {
            return false;
        }
        if (self.record->load == 0.0f) {
            enter_stage(&self, task, STAGE_GATHERING);
        }
    }
    if (task->stage == STAGE_GATHERING) {
        gather(&self, task);
    }
    if (task->stage == STAGE_CHOOSING) {
        if (self.record->shunned.count <= MOST_SHUNNED && choose_source(&self, task->name, task->origin)) {
            task->stage = STAGE_GATHERING;
        } else if (self.record->load > 0.0f) {
            self.record->shunned.count = 0;
            head_for_store(&self, task);
        } else {
            return false;
        }
    }
    return true;
}

static void end_gather(void *context, mst_entity entity, const mst_order_task *task) {
    gatherer *record = mst_pool_get(((mst_economy *)context)->gatherers, entity);
    if (record) {
        record->source = 0;
        record->source_point = (mst_vec2){0};
    }
    mst_errand_end(context, entity, task);
}

static const char *refuse_gather(void *context, int player, mst_entity entity, const mst_order_task *task) {
    worker self = worker_of(context, entity);
    if (!self.record || !mst_entity_is_working(self.sim, entity)) {
        return "That cannot gather";
    }
    mst_symbol resource = resource_ordered(self.sim, player, task, search_distance);
    if (!resource) {
        return "There is nothing to gather there";
    }
    return mst_amount_of(&self.record->rates, resource) > 0.0f
               ? NULL
               : mst_economy_refuse(context, "That cannot gather %s", resource);
}

static bool is_gather_obvious(void *context, mst_entity entity, const mst_order_task *task) {
    mst_sim *sim = ((mst_economy *)context)->sim;
    return resource_ordered(sim, mst_entity_owner(sim, entity), task, click_distance) != NULL;
}

static const char *refuse_deposit(void *context, int player, mst_entity entity, const mst_order_task *task) {
    (void)player;
    worker self = worker_of(context, entity);
    if (!self.record || self.record->load == 0.0f) {
        return "That carries nothing";
    }
    return !task->target || takes_load(&self, task->target)
               ? NULL
               : mst_economy_refuse(context, "That takes no %s", mst_symbol_text(self.record->carrying));
}

static bool is_deposit_obvious(void *context, mst_entity entity, const mst_order_task *task) {
    (void)context;
    (void)entity;
    return task->target != 0;
}

static bool update_deposit(void *context, mst_entity entity, mst_order_task *task) {
    worker self = worker_of(context, entity);
    if (self.record && task->stage == STAGE_NEW) {
        self.record->shunned.count = 0;
        head_for_store(&self, task);
        self.record->store = task->target;
    }
    return self.record && return_load(&self, task) && self.record->load > 0.0f;
}

void mst_gathering_install(mst_economy *economy) {
    mst_sources_install(economy);
    economy->gatherers = mst_ecs_register(economy->sim->ecs, &gatherer_schema);
    mst_orders_add_kind(economy->sim,
                        &(mst_order_kind){"gather", economy, .period = MST_ERRAND_PERIOD, .refuse = refuse_gather,
                                          .is_obvious = is_gather_obvious, .update = update_gather, .end = end_gather});
    mst_orders_add_kind(economy->sim, &(mst_order_kind){"deposit", economy, .period = MST_ERRAND_PERIOD,
                                                        .refuse = refuse_deposit, .is_obvious = is_deposit_obvious,
                                                        .update = update_deposit, .end = mst_errand_end});
}
