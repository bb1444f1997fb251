// What every player knows of the game: its types, and the orders that its scripts define.
#include "world/match/internal.h"

#include "world/rules/scripts.h"

static const mst_schema *open_schema_of(const mst_sim *sim, const mst_pool *pool) {
    const mst_rules *rules = mst_sim_find_system(sim, "rules");
    return rules->open_schemas[pool->id];
}

bool mst_component_is_declared(const mst_sim *sim, const mst_pool *pool) {
    return open_schema_of(sim, pool) != NULL;
}

json_t *mst_component_describe(const mst_sim *sim, const mst_pool *pool, const void *record) {
    const mst_schema *open = open_schema_of(sim, pool);
    if (open) {
        return mst_record_to_json(open, record);
    }
    json_t *bare = mst_record_to_short_json(pool->schema, record);
    if (json_is_array(bare) || json_is_object(bare)) {
        return bare;
    }
    json_decref(bare);
    return mst_record_to_json(pool->schema, record);
}

static json_t *describe_type(const mst_sim *sim, const mst_preset *type) {
    json_t *json = json_object();
    for (int i = 0; i < type->parts.count; i++) {
        const mst_part *part = &type->parts.items[i];
        json_object_set_new(json, part->pool->schema->name, mst_component_describe(sim, part->pool, part->record));
    }
    json_t *lineage = json_object();
    for (int i = 0; i < type->lineage.count; i++) {
        json_object_set_new(lineage, type->lineage.items[i], json_true());
    }
    json_object_set_new(json, "extends", lineage);
    return json;
}

static json_t *describe_order(const mst_defined_order *order) {
    static const char *const scopes[] = {"queued", "instant", "player"}; // as in mst_order_scope
    const char *needs = order->needs & MST_NEEDS_POINT ? "point" : NULL;
    return json_pack("{s:s, s:s, s:s*, s:b, s:s*, s:s*}", "name", order->name, "scope", scopes[order->scope], "needs",
                     order->needs & MST_NEEDS_TARGET ? "target" : needs, "ability", order->is_ability, "type",
                     order->type, "has", order->component ? order->component->schema->name : NULL);
}

json_t *mst_rules_describe(const mst_sim *sim) {
    const mst_rules *rules = mst_sim_find_system(sim, "rules");
    json_t *types = json_object();
    for (int i = 0; i < sim->types.count; i++) {
        json_object_set_new(types, sim->types.items[i].name, describe_type(sim, &sim->types.items[i]));
    }
    json_t *orders = json_array();
    for (int i = 0; i < rules->scripts.orders.count; i++) {
        json_array_append_new(orders, describe_order(&rules->scripts.orders.items[i]));
    }
    return json_pack("{s:o, s:o}", "types", types, "orders", orders);
}
