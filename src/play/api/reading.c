// The C API: looking at a match.
#include "play/api/api.h"

#include "core/ecs/field_path.h"
#include "world/sim/entities.h"
#include "world/sim/health.h"
#include "world/sim/players.h"
#include "world/sim/stock.h"

#include <math.h>

static muster_vector vector_of(mst_vec3 vector) {
    return (muster_vector){vector.x, vector.y, vector.z};
}

mst_vec2 mst_api_point(muster_point point) {
    return (mst_vec2){isfinite(point.x) ? mst_clampf(point.x, -MST_MAX_COORDINATE, MST_MAX_COORDINATE) : 0.0f,
                      isfinite(point.z) ? mst_clampf(point.z, -MST_MAX_COORDINATE, MST_MAX_COORDINATE) : 0.0f};
}

int muster_list_entities(const muster_match *match, int viewer, muster_entity *entities, int capacity) {
    const mst_pool *transforms = match->sim->transforms;
    int count = 0;
    mst_entity first = mst_player_exists(match->sim, viewer) ? mst_pool_next_id(transforms, 0) : 0;
    for (mst_entity entity = first; entity; entity = mst_pool_next_id(transforms, entity)) {
        if (mst_entity_is_seen(match->sim, viewer, entity) && count++ < capacity) {
            entities[count - 1] = entity;
        }
    }
    return count;
}

bool muster_read_entity(const muster_match *match, muster_entity entity, muster_entity_info *info) {
    const mst_sim *sim = match->sim;
    if (!mst_entity_is_present(sim, entity) || !mst_pool_get(sim->transforms, entity)) {
        return false;
    }
    const mst_identity *identity = mst_entity_identity(sim, entity);
    const mst_health *health = mst_pool_get(mst_ecs_register(sim->ecs, &mst_health_schema), entity);
    mst_transform transform = mst_world_transform(sim->ecs, sim->transforms, entity);
    *info = (muster_entity_info){
        .type = mst_symbol_text(identity->type),
        .owner = identity->owner,
        .position = vector_of(transform.position),
        .yaw = transform.rotation.y,
        .health = health ? health->left * (health->full > 0.0f ? health->most / health->full : 1.0f) : -1.0f,
        .is_built = !identity->unfinished,
    };
    return true;
}

typedef struct first_number {
    bool is_found;
    float value;
} first_number;

static void take_number(void *context, const mst_field *field, void *value) {
    first_number *first = context;
    if (!first->is_found) {
        *first = (first_number){true, field->type == MST_FIELD_INT ? (float)*(int *)value : *(float *)value};
    }
}

bool muster_read_stat(const muster_match *match, muster_entity entity, const char *stat, float *value) {
    mst_path component = mst_path_format("%.*s", (int)mst_field_path_first_length(stat), stat);
    const mst_pool *pool = mst_ecs_find_pool(match->sim->ecs, component.text);
    void *record = pool && !pool->schema->state ? mst_pool_get(pool, entity) : NULL;
    first_number first = {0};
    if (record) {
        mst_field_path_visit_numbers(pool->schema, record, mst_field_path_rest(stat), take_number, &first);
    }
    *value = first.value;
    return first.is_found;
}

float muster_stock(const muster_match *match, int player, const char *resource) {
    return mst_player_exists(match->sim, player)
               ? mst_stock_of(match->sim, player, mst_sim_symbol(match->sim, resource))
               : 0.0f;
}

float muster_height_at(const muster_match *match, muster_point point) {
    return mst_map_height_at(match->sim->map, mst_api_point(point));
}

bool muster_read_event(const muster_match *match, int index, muster_event *event) {
    if (index < 0 || index >= match->sim->events.count) {
        return false;
    }
    const mst_event *own = &match->sim->events.items[index];
    *event = (muster_event){mst_symbol_text(own->name),   own->entity, own->other,  mst_symbol_text(own->type),
                            mst_symbol_text(own->detail), own->player, own->amount, vector_of(own->position)};
    return true;
}

int muster_find_route(muster_match *match, const char *type, muster_point from, muster_point goal, muster_point *points,
                      int capacity, bool *reaches) {
    const mst_preset *preset = mst_sim_find_type(match->sim, type);
    const mst_mover *mover = preset && match->sim->has_terrain ? mst_preset_get(preset, match->sim->movers) : NULL;
    mst_route route = {0};
    mst_route_result result = MST_ROUTE_NONE;
    if (mover) {
        match->router = match->router ? match->router : mst_router_create();
        result = mst_route_find(match->router, mst_movement_class(match->sim->movement, mover, 0), mst_api_point(from),
                                mst_api_point(goal), &route);
    }
    int count = route.count;
    for (int i = 0; i < mst_min(count, capacity); i++) {
        points[i] = (muster_point){route.items[i].x, route.items[i].z};
    }
    if (reaches) {
        *reaches = result == MST_ROUTE_FOUND;
    }
    mst_array_free(&route);
    return count;
}
