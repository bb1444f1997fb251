// The sound sources, occluders and listener among what a view shows.
#include "world/match/internal.h"

#include "world/sim/entities.h"

static mst_view_source describe_source(mst_entity entity, const mst_sound_source *source) {
    mst_view_source seen = {entity,        source->name,  source->muted ? 0.0f : source->volume,
                            source->pitch, source->range, .loops = source->loop};
    for (int i = 0, count = 0; i < source->effects.count && count < MST_VIEW_MAX_EFFECTS; i++) {
        seen.effects[count] = source->effects.items[i];
        count += seen.effects[count] != NULL;
    }
    return seen;
}

void mst_sounds_describe(mst_sim *sim, mst_view *view) {
    mst_view_acoustics *acoustics = &view->acoustics;
    const mst_pool *sources = mst_ecs_register(sim->ecs, &mst_sound_source_schema);
    for (mst_entity entity = mst_pool_next_id(sources, 0); entity; entity = mst_pool_next_id(sources, entity)) {
        const mst_sound_source *source = mst_pool_get(sources, entity);
        const mst_view_entity *seen = mst_view_find(&view->entities, entity);
        if (source->name && seen && !seen->remembered && seen->built >= 1.0f) {
            mst_array_push(&acoustics->sources, describe_source(entity, source));
        }
    }
    const mst_pool *occluders = mst_ecs_register(sim->ecs, &mst_occluder_schema);
    for (mst_entity entity = mst_pool_next_id(occluders, 0); entity; entity = mst_pool_next_id(occluders, entity)) {
        if (mst_view_find(&view->entities, entity)) {
            const mst_occluder *occluder = mst_pool_get(occluders, entity);
            mst_vec3 scale = mst_world_transform(sim->ecs, sim->transforms, entity).scale;
            mst_array_push(&acoustics->occluders, (mst_view_occluder){entity, *occluder, scale});
        }
    }
    const mst_pool *listeners = mst_ecs_register(sim->ecs, &mst_sound_listener_schema);
    for (mst_entity entity = mst_pool_next_id(listeners, 0); entity; entity = mst_pool_next_id(listeners, entity)) {
        const mst_view_entity *seen = mst_view_find(&view->entities, entity);
        if (seen && (seen->owner == view->player || seen->owner == MST_NEUTRAL)) {
            acoustics->listener = entity;
            acoustics->listener_offset = ((const mst_sound_listener *)mst_pool_get(listeners, entity))->offset;
        }
    }
}
