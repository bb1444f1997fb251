#include "world/sim/production.h"

#include "world/sim/construction.h"
#include "world/sim/entities.h"
#include "world/sim/errands.h"
#include "world/sim/players.h"
#include "world/sim/stats.h"
#include "world/sim/totals.h"
#include "world/sim/vision.h"

enum { LONGEST_QUEUE = 1000, TICKS_BETWEEN_RETRIES = 10 };

static const float exit_range = 8.0f;

typedef struct producer {
    mst_symbol_list types; // units and research
    float rate;
    int queue; // the most jobs that may wait
    bool has_rally;
    mst_vec2 rally;
    mst_entity rally_target;
} producer;

typedef struct research {
    mst_modifier_list modifiers; // the player's, once it is done
} research;

typedef struct upgrades {
    mst_symbol_list types; // what this can turn into
} upgrades;

typedef struct queue {
    MST_ARRAY(mst_job) jobs;
    bool is_held_up; // for want of room
    bool has_begun;  // the first job has room in the population
    int reserved;    // and holds this much of it
} queue;

static const mst_field producer_fields[] = {
    {MST_TYPES_FIELD(producer, types)},
    {MST_FIELD(producer, rate, FLOAT), .low = 0, .high = 10000, .initial = 1},
    {MST_FIELD(producer, queue, INT), .low = 1, .high = LONGEST_QUEUE, .initial = 10},
    {MST_FIELD(producer, has_rally, BOOL), .state = true},
    {MST_FIELD(producer, rally, VEC2), .low = -MST_MAX_COORDINATE, .high = MST_MAX_COORDINATE, .state = true},
    {MST_FIELD(producer, rally_target, ENTITY), .state = true},
};

static const mst_field research_fields[] = {{MST_FIELD(research, modifiers, LIST), .item = &mst_modifier_schema}};
static const mst_field upgrades_fields[] = {{MST_TYPES_FIELD(upgrades, types)}};

static const mst_field queue_fields[] = {
    {MST_FIELD(queue, jobs, LIST), .item = &mst_job_schema, .state = true},
    {MST_FIELD(queue, is_held_up, BOOL), .state = true},
    {MST_FIELD(queue, has_begun, BOOL), .state = true},
    {MST_FIELD(queue, reserved, INT), .low = 0, .high = MST_MAX_ENTITIES, .state = true},
};

static const mst_schema producer_schema = {MST_SCHEMA("producer", producer, producer_fields), .shorthand = "types"};
static const mst_schema research_schema = {MST_SCHEMA("research", research, research_fields)};
static const mst_schema upgrades_schema = {MST_SCHEMA("upgrades", upgrades, upgrades_fields)};
static const mst_schema queue_schema = {MST_SCHEMA("production", queue, queue_fields), .state = true};

const mst_job *mst_production_queue(const mst_sim *sim, mst_entity entity, int *count) {
    const queue *waiting = mst_pool_get(sim->economy->queues, entity);
    *count = waiting ? waiting->jobs.count : 0;
    return waiting && *count > 0 ? waiting->jobs.items : NULL;
}

int mst_production_count(const mst_sim *sim, int player, mst_symbol type) {
    const mst_pool *queues = sim->economy->queues;
    int count = 0;
    for (int i = 0; i < queues->count; i++) {
        const queue *waiting = mst_pool_at(queues, i);
        for (int job = 0; mst_entity_owner(sim, queues->entities[i]) == player && job < waiting->jobs.count; job++) {
            count += waiting->jobs.items[job].type == type;
        }
    }
    return count;
}

int mst_production_population(const mst_sim *sim, int player) {
    const mst_pool *queues = sim->economy->queues;
    int reserved = 0;
    for (int i = 0; i < queues->count; i++) {
        reserved += mst_entity_owner(sim, queues->entities[i]) == player
                        ? ((const queue *)mst_pool_at(queues, i))->reserved
                        : 0;
    }
    return reserved;
}

static bool is_named(const mst_order_task *task, const char *kind, const mst_sim *sim) {
    return task->kind == mst_symbols_find(&sim->ecs->symbols, kind);
}

static bool can_make(const mst_economy *self, mst_entity entity, const mst_preset *type, bool is_upgrade) {
    if (is_upgrade) {
        const upgrades *changes = mst_pool_get(self->upgrades, entity);
        return changes && mst_types_name(&changes->types, type) && type != mst_entity_type(self->sim, entity);
    }
    const producer *maker = mst_pool_get(self->producers, entity);
    return maker && mst_types_name(&maker->types, type);
}

static const char *refuse_job(void *context, int player, mst_entity entity, const mst_order_task *task) {
    mst_economy *self = context;
    mst_sim *sim = self->sim;
    const mst_preset *type = mst_presets_find(&sim->types, task->name);
    const producer *maker = mst_pool_get(self->producers, entity);
    if (!type || !mst_entity_is_working(sim, entity)) {
        return type ? "That is not finished" : "There is no such type";
    }
    bool is_research = mst_preset_get(type, self->researches) != NULL;
    bool is_upgrade = is_named(task, "upgrade", sim);
    if (!can_make(self, entity, type, is_upgrade) || is_research != is_named(task, "research", sim)) {
        return mst_economy_refuse(self, "That cannot %s %s", is_upgrade ? "become" : task->kind, type->name);
    }
    int count;
    const mst_job *jobs = mst_production_queue(sim, entity, &count);
    if (jobs && jobs[count - 1].is_upgrade) {
        return "That is being upgraded";
    }
    return count >= (maker ? maker->queue : 1) ? "The queue is full" : mst_recipe_refuse(sim, player, type);
}

static void add_job(mst_economy *self, int player, mst_entity entity, const mst_order_task *task) {
    mst_sim *sim = self->sim;
    mst_job job = mst_job_make(sim, player, mst_presets_find(&sim->types, task->name));
    job.is_upgrade = is_named(task, "upgrade", sim);
    mst_job_begin(sim, player, &job);
    queue *waiting = mst_ecs_add(sim->ecs, self->queues, entity);
    mst_array_push(&waiting->jobs, job);
}

// The amount is how many, and each goes to whichever of the entities has the shortest queue.
static void start_making(void *context, int player, const mst_entity_list *entities, const mst_order_task *task) {
    mst_economy *self = context;
    for (int left = (int)mst_clampf(task->amount, 1.0f, LONGEST_QUEUE); left > 0; left--) {
        mst_entity idlest = 0;
        int shortest = LONGEST_QUEUE + 1;
        const char *reason = NULL;
        for (int i = 0; i < entities->count; i++) {
            int count;
            mst_production_queue(self->sim, entities->items[i], &count);
            if (count >= shortest) {
                continue;
            }
            reason = refuse_job(self, player, entities->items[i], task);
            idlest = reason ? idlest : entities->items[i];
            shortest = reason ? shortest : count;
        }
        if (!idlest) {
            mst_orders_refuse(self->sim, player, reason);
            return;
        }
        add_job(self, player, idlest, task);
    }
}

static void start_upgrades(void *context, int player, const mst_entity_list *entities, const mst_order_task *task) {
    mst_economy *self = context;
    for (int i = 0; i < entities->count; i++) {
        const char *reason = refuse_job(self, player, entities->items[i], task);
        if (reason) {
            mst_orders_refuse(self->sim, player, reason);
            return;
        }
        add_job(self, player, entities->items[i], task);
    }
}

static void drop_job(queue *waiting, int index) {
    mst_list_remove(&mst_job_schema, (mst_list *)&waiting->jobs, index);
    if (index == 0) {
        waiting->has_begun = false;
        waiting->reserved = 0;
    }
}

static void cancel_job(mst_sim *sim, mst_entity entity, queue *waiting, int index) {
    mst_job_refund(sim, mst_entity_owner(sim, entity), &waiting->jobs.items[index]);
    drop_job(waiting, index);
}

// The job in the place that `amount` gives, or else the last; -1 if there is none. With a name it is always one of that
// type, since the queue may have moved up while the order was on its way.
static int job_to_cancel(const mst_sim *sim, mst_entity entity, const mst_order_task *task) {
    int count;
    const mst_job *jobs = mst_production_queue(sim, entity, &count);
    int place = task->amount >= 1.0f && task->amount <= (float)count ? (int)task->amount : 0;
    int index = jobs && place > 0 && (!task->name || jobs[place - 1].type == task->name) ? place - 1 : count - 1;
    while (jobs && index >= 0 && task->name && jobs[index].type != task->name) {
        index--;
    }
    return index;
}

static const char *refuse_cancel(void *context, int player, mst_entity entity, const mst_order_task *task) {
    (void)player;
    const mst_sim *sim = ((mst_economy *)context)->sim;
    return mst_entity_identity(sim, entity)->unfinished || job_to_cancel(sim, entity, task) >= 0
               ? NULL
               : "There is nothing to cancel";
}

static void start_cancel(void *context, int player, const mst_entity_list *entities, const mst_order_task *task) {
    (void)player;
    mst_economy *self = context;
    for (int i = 0; i < entities->count; i++) {
        mst_entity entity = entities->items[i];
        int index = job_to_cancel(self->sim, entity, task);
        if (!mst_construction_cancel(self->sim, entity) && index >= 0) {
            cancel_job(self->sim, entity, mst_ecs_add(self->sim->ecs, self->queues, entity), index);
        }
    }
}

static const char *refuse_rally(void *context, int player, mst_entity entity, const mst_order_task *task) {
    (void)player;
    (void)task;
    return mst_pool_get(((mst_economy *)context)->producers, entity) ? NULL : "That trains nothing";
}

static bool is_rally_obvious(void *context, mst_entity entity, const mst_order_task *task) {
    (void)task;
    return !mst_entity_can_move(((mst_economy *)context)->sim, entity);
}

// With neither a point nor a target, the rally point is cleared.
static void start_rally(void *context, int player, const mst_entity_list *entities, const mst_order_task *task) {
    mst_economy *self = context;
    const mst_memory *memory = mst_vision_memory(self->sim, player, task->target);
    mst_vec3 place = memory ? memory->position : mst_entity_position(self->sim, task->target);
    for (int i = 0; i < entities->count; i++) {
        producer *maker = mst_ecs_add(self->sim->ecs, self->producers, entities->items[i]);
        maker->has_rally = task->has_point || task->target;
        maker->rally_target = task->target;
        maker->rally = task->target ? mst_vec3_on_ground(place) : task->point;
    }
}

void mst_production_grant(mst_sim *sim, int player, const mst_preset *type, mst_entity researcher) {
    const research *effects = mst_preset_get(type, sim->economy->researches);
    mst_researched_add(sim, player, type->name);
    for (int i = 0; effects && i < effects->modifiers.count; i++) {
        mst_stats_add(sim, sim->players[player], &effects->modifiers.items[i]);
    }
    mst_sim_emit(sim, (mst_event){.name = mst_sim_symbol(sim, "researched"),
                                  .entity = researcher,
                                  .player = player,
                                  .detail = type->name,
                                  .is_private = true});
}

// However crowded it is outside, the unit comes out. It then does whatever a right click on the rally point means.
static void bring_out(mst_sim *sim, mst_entity entity, const mst_preset *type) {
    const producer *own = mst_pool_get(sim->economy->producers, entity);
    producer maker = own ? *own : (producer){0};
    int owner = mst_entity_owner(sim, entity);
    mst_exit_def way = {mst_entity_footprint(sim, entity), mst_preset_get(type, sim->movers),
                        mst_entity_team(sim, entity), maker.rally, exit_range};
    if (!maker.has_rally) {
        mst_vec2 front = mst_yaw_direction(mst_world_transform(sim->ecs, sim->transforms, entity).rotation.y);
        way.towards =
            mst_vec2_add(way.from.centre, mst_vec2_scale(front, mst_vec2_length(way.from.half_size) + exit_range));
    }
    mst_vec2 exit = way.from.centre; // from where movement finds the nearest open ground
    mst_errand_find_exit(sim, &way, &exit);
    mst_entity unit = mst_entity_spawn(
        sim,
        &(mst_spawn_def){
            .type = type, .owner = owner, .point = exit, .yaw = mst_yaw_of(mst_vec2_subtract(exit, way.from.centre))});
    mst_totals_edit(sim, owner)->trained += unit != 0;
    mst_sim_emit(sim, (mst_event){.name = mst_sim_symbol(sim, "trained"),
                                  .entity = unit,
                                  .player = owner,
                                  .other = entity,
                                  .is_private = true});
    if (maker.has_rally && mst_entity_can_move(sim, unit)) {
        bool is_known =
            mst_entity_is_seen(sim, owner, maker.rally_target) || mst_vision_memory(sim, owner, maker.rally_target);
        mst_entity target = is_known ? maker.rally_target : 0;
        mst_orders_submit(
            sim, &(mst_order){owner, "auto", {&unit, 1, 1}, .target = target, .has_point = true, .point = maker.rally});
    }
}

static void deliver(mst_sim *sim, mst_entity entity, const mst_preset *type, bool is_upgrade) {
    if (is_upgrade) {
        mst_entity_set_type(sim, entity, type);
        mst_sim_emit(sim, (mst_event){.name = mst_sim_symbol(sim, "upgraded"), .entity = entity});
    } else if (mst_preset_get(type, sim->economy->researches)) {
        mst_production_grant(sim, mst_entity_owner(sim, entity), type, entity);
    } else {
        bring_out(sim, entity, type);
    }
}

// Counting the population looks at every unit, so a job that is waiting for room asks only now and then.
static bool try_to_begin(mst_sim *sim, mst_entity entity, queue *waiting, const mst_preset *type) {
    int owner = mst_entity_owner(sim, entity);
    const mst_population *own = mst_pool_get(sim->economy->populations, entity);
    int needed = mst_population_use(sim, owner, type) - (own && waiting->jobs.items[0].is_upgrade ? own->uses : 0);
    if (needed > 0) {
        bool is_due = !waiting->is_held_up || (entity + (uint32_t)sim->tick) % TICKS_BETWEEN_RETRIES == 0;
        mst_population population = is_due ? mst_population_of(sim, owner) : (mst_population){0};
        if (population.uses + needed > population.houses) {
            if (!waiting->is_held_up) {
                mst_sim_emit(
                    sim,
                    (mst_event){.name = mst_sim_symbol(sim, "overpopulated"), .entity = entity, .is_private = true});
            }
            waiting->is_held_up = true;
            return false;
        }
    }
    waiting->is_held_up = false;
    waiting->has_begun = true;
    waiting->reserved = mst_max(needed, 0);
    return true;
}

static void work(mst_economy *self, mst_entity entity, queue *waiting) {
    mst_sim *sim = self->sim;
    mst_job *job = &waiting->jobs.items[0];
    const mst_preset *type = mst_presets_find(&sim->types, job->type);
    if (!type || !can_make(self, entity, type, job->is_upgrade)) {
        cancel_job(sim, entity, waiting, 0);
        return;
    }
    const producer *maker = mst_pool_get(self->producers, entity);
    if ((waiting->has_begun || try_to_begin(sim, entity, waiting, type)) &&
        mst_job_advance(sim, mst_entity_owner(sim, entity), job, (maker ? maker->rate : 1.0f) * MST_TICK_SECONDS)) {
        bool is_upgrade = job->is_upgrade;
        drop_job(waiting, 0);
        deliver(sim, entity, type, is_upgrade);
    }
}

static void step(void *context) {
    mst_economy *self = context;
    for (int i = 0; i < self->queues->count; i++) {
        queue *waiting = mst_pool_at(self->queues, i);
        if (waiting->jobs.count > 0 && mst_entity_is_working(self->sim, self->queues->entities[i])) {
            work(self, self->queues->entities[i], waiting);
        }
    }
}

// The job in hand is lost with its producer, and the rest are given back. A new owner starts afresh.
static void release(void *context, mst_entity entity) {
    mst_economy *self = context;
    queue *waiting = mst_pool_get(self->queues, entity);
    if (waiting && waiting->has_begun && waiting->jobs.count > 0) {
        drop_job(waiting, 0);
    }
    while (waiting && waiting->jobs.count > 0) {
        cancel_job(self->sim, entity, waiting, waiting->jobs.count - 1);
    }
    producer *maker = mst_pool_get(self->producers, entity);
    if (maker) {
        maker->has_rally = false;
    }
}

static void check_types(void *context, mst_problems *problems) {
    const mst_economy *self = context;
    for (int i = 0; i < self->sim->types.count; i++) {
        const mst_preset *type = &self->sim->types.items[i];
        const upgrades *own = mst_preset_get(type, self->upgrades);
        if (own) {
            mst_types_check_solid(self, type, "upgrades", &own->types, problems);
        }
    }
}

void mst_production_install(mst_economy *economy) {
    mst_sim *sim = economy->sim;
    economy->producers = mst_ecs_register(sim->ecs, &producer_schema);
    economy->researches = mst_ecs_register(sim->ecs, &research_schema);
    economy->upgrades = mst_ecs_register(sim->ecs, &upgrades_schema);
    economy->queues = mst_ecs_register(sim->ecs, &queue_schema);
    const mst_order_kind kinds[] = {
        {"train", economy, MST_ORDER_INSTANT, .refuse = refuse_job, .start = start_making},
        {"research", economy, MST_ORDER_INSTANT, .refuse = refuse_job, .start = start_making},
        {"upgrade", economy, MST_ORDER_INSTANT, .refuse = refuse_job, .start = start_upgrades},
        {"cancel", economy, MST_ORDER_INSTANT, .refuse = refuse_cancel, .start = start_cancel},
        {"rally", economy, MST_ORDER_INSTANT, .needs = MST_TAKES_MEMORY, .refuse = refuse_rally,
         .is_obvious = is_rally_obvious, .start = start_rally},
    };
    for (int i = 0; i < MST_COUNT_OF(kinds); i++) {
        mst_orders_add_kind(sim, &kinds[i]);
    }
    mst_sim_add_system(sim,
                       &(mst_system){"production", economy, .prepare = check_types, .step = step, .release = release});
}
