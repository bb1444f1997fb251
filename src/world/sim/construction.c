#include "world/sim/construction.h"

#include "world/sim/entities.h"
#include "world/sim/errands.h"
#include "world/sim/health.h"
#include "world/sim/placement.h"
#include "world/sim/players.h"
#include "world/sim/recipes.h"
#include "world/sim/stock.h"
#include "world/sim/totals.h"

// A build order's stage while its plot is out of sight. Laying the site then would show whether something is there.
enum { STAGE_SURVEYING = 1 };

static const char out_of_sight[] = "That ground is out of sight";
static const float first_health = 0.1f; // the fraction that a new site has
static const float least_repair_seconds = 5.0f;
static const float rounding = 1e-3f; // the last stroke makes up for what many small ones lost

typedef struct builder {
    mst_symbol_list types;
    float rate; // seconds of a recipe's work each second
    float range;
    bool repairs;
    float repair_cost;     // the fraction of the recipe's cost that mending all of something takes
    mst_entity_list sites; // a player's, which it works on from afar
} builder;

static const mst_field builder_fields[] = {
    {MST_TYPES_FIELD(builder, types)},
    {MST_FIELD(builder, rate, FLOAT), .low = 0, .high = 10000, .initial = 1},
    {MST_FIELD(builder, range, FLOAT), .low = 0.1f, .high = 1000, .initial = 0.6},
    {MST_FIELD(builder, repairs, BOOL), .initial = true},
    {MST_FIELD(builder, repair_cost, FLOAT), .low = 0, .high = 100, .initial = 0.5},
    {MST_FIELD(builder, sites, LIST), .item = &mst_entity_schema, .state = true},
};

static const mst_schema builder_schema = {MST_SCHEMA("builder", builder, builder_fields), .shorthand = "types"};

static mst_job *site_of(const mst_sim *sim, mst_entity entity) {
    return mst_entity_is_present(sim, entity) ? mst_pool_get(sim->economy->sites, entity) : NULL;
}

float mst_construction_progress(const mst_sim *sim, mst_entity entity) {
    const mst_job *job = mst_pool_get(sim->economy->sites, entity);
    return job ? job->progress : 1.0f;
}

bool mst_construction_cancel(mst_sim *sim, mst_entity entity) {
    const mst_job *job = site_of(sim, entity);
    if (job) {
        mst_job_refund(sim, mst_entity_owner(sim, entity), job);
        mst_entity_remove(sim, entity);
    }
    return job != NULL;
}

// True once the site is finished.
static bool work_on(mst_sim *sim, mst_entity site, mst_entity worker, float seconds) {
    mst_job *job = mst_ecs_add(sim->ecs, sim->economy->sites, site);
    float before = job->progress;
    bool is_done = mst_job_advance(sim, mst_entity_owner(sim, site), job, seconds);
    const mst_health *health = mst_health_of(sim, site);
    if (health) {
        mst_health_heal(sim, site,
                        health->most * (1.0f - first_health) * (job->progress - before + (is_done ? rounding : 0.0f)));
    }
    if (is_done) {
        mst_ecs_remove(sim->ecs, sim->economy->sites, site);
        mst_entity_identity(sim, site)->unfinished = false;
        mst_entity_refresh(sim, site);
        mst_totals_edit(sim, mst_entity_owner(sim, site))->built++;
        mst_sim_emit(sim, (mst_event){.name = mst_sim_symbol(sim, "built"), .entity = site, .other = worker});
    }
    return is_done;
}

static mst_plot plot_of(const mst_sim *sim, const mst_order_task *task) {
    return (mst_plot){mst_presets_find(&sim->types, task->name), task->point, task->amount};
}

// A site of the player's that is already laid where the task would lay one, as when builders share a queued order.
static mst_entity find_laid_site(mst_sim *sim, int player, const mst_order_task *task) {
    const float same_place = 0.25f;
    mst_plot plot = plot_of(sim, task);
    mst_placement_snap(sim, player, &plot);
    const mst_pool *sites = sim->economy->sites;
    for (int i = 0; i < sites->count; i++) {
        mst_entity site = sites->entities[i];
        if (site_of(sim, site) && mst_entity_owner(sim, site) == player && mst_entity_type(sim, site) == plot.type &&
            mst_vec2_distance(mst_vec3_on_ground(mst_entity_position(sim, site)), plot.point) < same_place) {
            return site;
        }
    }
    return 0;
}

static const char *refuse_site(mst_sim *sim, int player, mst_plot *plot) {
    const char *reason = mst_recipe_refuse(sim, player, plot->type);
    reason = reason ? reason : mst_placement_refuse(sim, player, plot);
    return reason ? reason : mst_recipe_refuse(sim, player, plot->type); // the hook may have spent the stock
}

static const char *refuse_now(void *context, int player, const mst_order_task *task) {
    mst_sim *sim = ((mst_economy *)context)->sim;
    mst_plot plot = plot_of(sim, task);
    return task->target || find_laid_site(sim, player, task) ? NULL : refuse_site(sim, player, &plot);
}

static bool is_in_sight(mst_sim *sim, int player, const mst_order_task *task) {
    mst_plot plot = plot_of(sim, task);
    mst_placement_snap(sim, player, &plot);
    return mst_plot_is_in_sight(sim, player, &plot);
}

// So that builders do not leave their work for an order that is bound to fail, as far as their player can know.
static const char *refuse_build_now(void *context, int player, const mst_order_task *task) {
    mst_sim *sim = ((mst_economy *)context)->sim;
    if (task->target || is_in_sight(sim, player, task) || find_laid_site(sim, player, task)) {
        return refuse_now(context, player, task);
    }
    mst_plot plot = plot_of(sim, task);
    const char *reason = mst_recipe_refuse(sim, player, plot.type);
    return reason ? reason : mst_placement_foresee(sim, player, &plot);
}

// With no builder to go and look, any other answer would give away what the fog hides.
static const char *refuse_place_now(void *context, int player, const mst_order_task *task) {
    mst_sim *sim = ((mst_economy *)context)->sim;
    return is_in_sight(sim, player, task) ? refuse_now(context, player, task) : out_of_sight;
}

const char *mst_construction_foresee(mst_sim *sim, int player, mst_plot *plot) {
    const char *reason = mst_placement_foresee(sim, player, plot);
    const builder *own = mst_pool_get(sim->economy->builders, sim->players[player]);
    bool is_placed = own && mst_types_name(&own->types, plot->type);
    return is_placed && !mst_plot_is_in_sight(sim, player, plot) ? out_of_sight : reason;
}

// Zero, with "refused" emitted, if it cannot be done.
static mst_entity lay_site(mst_sim *sim, int player, const mst_order_task *task) {
    mst_plot plot = plot_of(sim, task);
    const char *reason = refuse_site(sim, player, &plot);
    mst_entity site =
        reason ? 0 : mst_entity_spawn(sim, &(mst_spawn_def){plot.type, player, plot.point, plot.yaw, .absent = true});
    if (!site) {
        mst_orders_refuse(sim, player, reason ? reason : "The match is full");
        return 0;
    }
    mst_job job = mst_job_make(sim, player, plot.type);
    mst_job_begin(sim, player, &job);
    *(mst_job *)mst_ecs_add(sim->ecs, sim->economy->sites, site) = job;
    mst_entity_identity(sim, site)->unfinished = true;
    mst_entity_set_present(sim, site, true);
    mst_health *health = mst_health_of(sim, site);
    if (health) {
        health->left = health->most * first_health;
    }
    mst_sim_emit(sim, (mst_event){.name = mst_sim_symbol(sim, "placed"), .entity = site});
    return site;
}

static const char *refuse_type(const mst_sim *sim, mst_entity entity, const mst_order_task *task) {
    const builder *own = mst_pool_get(sim->economy->builders, entity);
    const mst_preset *type = mst_presets_find(&sim->types, task->name);
    if (!own || !type) {
        return own ? "There is no such building" : "That cannot build";
    }
    if (!mst_types_name(&own->types, type)) {
        return mst_economy_refuse(sim->economy, "That cannot build %s", type->name);
    }
    return task->has_point ? NULL : "The order needs a place";
}

static bool may_work_on(const mst_sim *sim, int player, mst_entity site) {
    return site_of(sim, site) && mst_players_are_allies(sim, player, mst_entity_owner(sim, site));
}

static const char *refuse_build(void *context, int player, mst_entity entity, const mst_order_task *task) {
    const mst_sim *sim = ((mst_economy *)context)->sim;
    if (!mst_pool_get(sim->economy->builders, entity) || !mst_entity_is_working(sim, entity)) {
        return "That cannot build";
    }
    if (!task->target) {
        return refuse_type(sim, entity, task);
    }
    return may_work_on(sim, player, task->target) ? NULL : "That is no site of ours";
}

static bool has_target(void *context, mst_entity entity, const mst_order_task *task) {
    (void)context;
    (void)entity;
    return task->target != 0;
}

static void start_build(void *context, int player, const mst_entity_list *entities, const mst_order_task *task) {
    mst_sim *sim = ((mst_economy *)context)->sim;
    mst_entity site = task->target;
    bool is_fogged = false;
    if (!site && mst_presets_find(&sim->types, task->name)) {
        site = find_laid_site(sim, player, task);
        is_fogged = !site && !is_in_sight(sim, player, task);
        site = site || is_fogged ? site : lay_site(sim, player, task);
    }
    for (int i = 0; i < entities->count; i++) {
        mst_order_task *own = mst_orders_current(sim, entities->items[i]);
        if (own) {
            own->target = site;
            own->stage = is_fogged ? STAGE_SURVEYING : 0;
        }
        mst_movement_stop(sim->movement, entities->items[i]);
    }
}

// Zero while it is on its way, and below zero if it cannot get there.
static float seconds_of_work(mst_sim *sim, mst_entity entity, mst_entity target) {
    const builder *own = mst_pool_get(sim->economy->builders, entity);
    if (!own) {
        return -1.0f;
    }
    mst_errand_state state = mst_errand_reach(sim, entity, mst_entity_footprint(sim, target), own->range, "work");
    if (state == MST_ERRAND_UNREACHABLE && mst_entity_can_move(sim, target)) {
        mst_movement_stop(sim->movement, entity); // it has moved on, so set off again
        return 0.0f;
    }
    return state == MST_ERRAND_UNREACHABLE ? -1.0f
                                           : (float)(state == MST_ERRAND_THERE) * own->rate * MST_ERRAND_SECONDS;
}

// Walks to the plot, and lays the site once that is in sight or within reach. False if it cannot be done.
static bool survey(mst_sim *sim, mst_entity entity, mst_order_task *task) {
    int player = mst_entity_owner(sim, entity);
    const builder *own = mst_pool_get(sim->economy->builders, entity);
    mst_plot plot = plot_of(sim, task);
    if (!own || !plot.type) {
        return false;
    }
    mst_errand_state state = mst_errand_reach(sim, entity, mst_plot_footprint(sim, &plot), own->range, NULL);
    task->target = find_laid_site(sim, player, task);
    if (!task->target && state != MST_ERRAND_THERE && !is_in_sight(sim, player, task)) {
        return state == MST_ERRAND_UNDER_WAY;
    }
    task->target = task->target ? task->target : lay_site(sim, player, task);
    task->stage = 0;
    mst_movement_stop(sim->movement, entity);
    return task->target != 0;
}

static bool update_build(void *context, mst_entity entity, mst_order_task *task) {
    mst_sim *sim = ((mst_economy *)context)->sim;
    int player = mst_entity_owner(sim, entity);
    if (task->stage == STAGE_SURVEYING) {
        return survey(sim, entity, task);
    }
    float seconds = may_work_on(sim, player, task->target) ? seconds_of_work(sim, entity, task->target) : -1.0f;
    return seconds == 0.0f || (seconds > 0.0f && !work_on(sim, task->target, entity, seconds));
}

static const char *refuse_place(void *context, int player, mst_entity entity, const mst_order_task *task) {
    (void)entity;
    const mst_sim *sim = ((mst_economy *)context)->sim;
    return refuse_type(sim, sim->players[player], task);
}

static void start_place(void *context, int player, const mst_entity_list *entities, const mst_order_task *task) {
    (void)entities;
    mst_sim *sim = ((mst_economy *)context)->sim;
    mst_entity site = lay_site(sim, player, task);
    builder *own = mst_pool_get(sim->economy->builders, sim->players[player]);
    if (site && own) {
        mst_array_push(&own->sites, site);
    }
}

static void build_placed_sites(void *context) {
    mst_economy *self = context;
    mst_sim *sim = self->sim;
    for (int player = 0; player <= MST_MAX_PLAYERS; player++) {
        builder *own = mst_pool_get(self->builders, sim->players[player]);
        int kept = 0;
        for (int i = 0; own && i < own->sites.count; i++) {
            mst_entity site = own->sites.items[i];
            if (site_of(sim, site) && !work_on(sim, site, 0, own->rate * MST_TICK_SECONDS)) {
                own->sites.items[kept++] = site;
            }
        }
        if (own) {
            own->sites.count = kept;
        }
    }
}

static bool needs_repair(const mst_sim *sim, int player, mst_entity target) {
    float health = mst_health_fraction(sim, target);
    return health >= 0.0f && health < 1.0f && mst_entity_is_working(sim, target) &&
           mst_players_are_allies(sim, player, mst_entity_owner(sim, target));
}

static const char *refuse_repair(void *context, int player, mst_entity entity, const mst_order_task *task) {
    const mst_sim *sim = ((mst_economy *)context)->sim;
    const builder *own = mst_pool_get(sim->economy->builders, entity);
    if (!own || !own->repairs || !mst_entity_is_working(sim, entity)) {
        return "That cannot repair";
    }
    return entity != task->target && needs_repair(sim, player, task->target) ? NULL : "That needs no repair";
}

// A right click on a wounded unit should follow it, not mend it.
static bool is_repair_obvious(void *context, mst_entity entity, const mst_order_task *task) {
    (void)entity;
    return !mst_entity_can_move(((mst_economy *)context)->sim, task->target);
}

static bool update_repair(void *context, mst_entity entity, mst_order_task *task) {
    mst_economy *self = context;
    mst_sim *sim = self->sim;
    int player = mst_entity_owner(sim, entity);
    float seconds = needs_repair(sim, player, task->target) ? seconds_of_work(sim, entity, task->target) : -1.0f;
    if (seconds <= 0.0f) {
        return seconds == 0.0f;
    }
    const mst_recipe *recipe = mst_pool_get(self->recipes, task->target);
    float share = ((const builder *)mst_ecs_add(sim->ecs, self->builders, entity))->repair_cost;
    float missing = 1.0f - mst_health_fraction(sim, task->target);
    float mended = mst_minf(seconds / mst_maxf(recipe ? recipe->seconds : 0.0f, least_repair_seconds), missing);
    if (recipe && share > 0.0f) {
        mended = mst_stock_pay(sim, player, &recipe->cost, mended * share) / share;
    }
    mst_health_heal(sim, task->target,
                    (mended + (mended + rounding >= missing ? rounding : 0.0f)) *
                        mst_health_of(sim, task->target)->most);
    return true;
}

static void check_types(void *context, mst_problems *problems) {
    const mst_economy *self = context;
    for (int i = 0; i < self->sim->types.count; i++) {
        const mst_preset *type = &self->sim->types.items[i];
        const builder *own = mst_preset_get(type, self->builders);
        if (own) {
            mst_types_check_solid(self, type, "builder", &own->types, problems);
        }
    }
}

void mst_construction_install(mst_economy *economy) {
    mst_sim *sim = economy->sim;
    economy->builders = mst_ecs_register(sim->ecs, &builder_schema);
    economy->sites = mst_ecs_register(sim->ecs, &mst_job_schema);
    const mst_order_kind kinds[] = {
        {"repair", economy, .needs = MST_NEEDS_TARGET, .period = MST_ERRAND_PERIOD, .refuse = refuse_repair,
         .is_obvious = is_repair_obvious, .start = mst_errand_start, .update = update_repair, .end = mst_errand_end},
        {"build", economy, .period = MST_ERRAND_PERIOD, .refuse = refuse_build, .refuse_now = refuse_build_now,
         .is_obvious = has_target, .start = start_build, .update = update_build, .end = mst_errand_end},
        {"place", economy, MST_ORDER_PLAYER, .refuse = refuse_place, .refuse_now = refuse_place_now,
         .start = start_place},
    };
    for (int i = 0; i < MST_COUNT_OF(kinds); i++) {
        mst_orders_add_kind(sim, &kinds[i]);
    }
    mst_sim_add_system(sim, &(mst_system){"construction", economy, .prepare = check_types, .step = build_placed_sites});
}
