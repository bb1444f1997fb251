#include "world/sim/sim.h"

#include "world/sim/auras.h"
#include "world/sim/entities.h"
#include "world/sim/ground.h"
#include "world/sim/neighbours.h"
#include "world/sim/obstacles.h"
#include "world/sim/players.h"
#include "world/sim/seeking.h"
#include "world/sim/starts.h"
#include "world/sim/stat_names.h"
#include "world/sim/stats.h"
#include "world/sim/totals.h"
#include "world/sim/travel.h"

#include <string.h>

mst_sim *mst_sim_create(const mst_sim_def *def) {
    mst_sim *sim = MST_NEW(mst_sim);
    *sim = (mst_sim){
        .game = def->game,
        .level = def->level,
        .setup = def->setup,
        .workers = def->workers,
        .log = def->log,
        .random = mst_random_seeded(def->seed),
        .ecs = mst_ecs_create(),
        .has_terrain = def->level->terrain != NULL,
    };
    sim->base_map =
        sim->has_terrain ? mst_map_share(def->level->terrain) : mst_map_create(&(mst_map_def){.width = 1, .height = 1});
    sim->map = mst_map_share(sim->base_map);
    sim->nav = mst_ground_create(sim->map, sim->workers);

    mst_scene_register(sim->ecs);
    sim->identities = mst_ecs_register(sim->ecs, &mst_identity_schema);
    sim->transforms = mst_ecs_register(sim->ecs, &mst_transform_schema);
    sim->movers = mst_ecs_register(sim->ecs, &mst_mover_schema);
    sim->player_records = mst_ecs_register(sim->ecs, &mst_player_schema);
    sim->movement = mst_movement_create(
        &(mst_movement_def){sim->ecs, sim->map, sim->nav, sim->workers, MST_TICK_SECONDS, def->scalar});

    mst_totals_install(sim);
    mst_orders_install(sim);
    mst_obstacles_install(sim);
    mst_travel_install(sim);
    mst_seeking_install(sim);
    mst_neighbours_install(sim);
    mst_stats_install(sim);
    mst_stat_names_install(sim);
    mst_auras_install(sim);
    return sim;
}

void mst_sim_destroy(mst_sim *sim) {
    if (!sim) {
        return;
    }
    // Systems may own schemas, which the types and the entities need until they are freed.
    mst_movement_destroy(sim->movement);
    mst_presets_free(&sim->types);
    mst_ecs_clear(sim->ecs);
    for (int i = sim->systems.count - 1; i >= 0; i--) {
        if (sim->systems.items[i].destroy) {
            sim->systems.items[i].destroy(sim->systems.items[i].self);
        }
    }
    for (int i = 0; i < sim->vocabularies.count; i++) {
        mst_array_free(&sim->vocabularies.items[i].names);
    }
    mst_array_free(&sim->vocabularies);
    mst_array_free(&sim->systems);
    mst_array_free(&sim->events);
    mst_array_free(&sim->removed);
    mst_nav_destroy(sim->nav);
    mst_map_destroy(sim->map);
    mst_map_destroy(sim->base_map);
    mst_ecs_free(sim->ecs);
    mst_free(sim);
}

void mst_sim_add_system(mst_sim *sim, const mst_system *system) {
    mst_array_push(&sim->systems, *system);
}

void *mst_sim_find_system(const mst_sim *sim, const char *name) {
    for (int i = 0; i < sim->systems.count; i++) {
        if (strcmp(sim->systems.items[i].name, name) == 0) {
            return sim->systems.items[i].self;
        }
    }
    return NULL;
}

static mst_vocabulary *vocabulary_of(mst_sim *sim, const char *kind) {
    int index = 0;
    while (index < sim->vocabularies.count && strcmp(sim->vocabularies.items[index].kind, kind) != 0) {
        index++;
    }
    if (index == sim->vocabularies.count) {
        mst_array_push(&sim->vocabularies, (mst_vocabulary){.kind = mst_sim_symbol(sim, kind)});
    }
    return &sim->vocabularies.items[index];
}

mst_symbol_list *mst_sim_vocabulary(mst_sim *sim, const char *kind) {
    return &vocabulary_of(sim, kind)->names;
}

mst_record_reader mst_sim_reader(mst_sim *sim, mst_problems *problems) {
    return (mst_record_reader){&sim->ecs->symbols, problems->log, problems, sim->vocabularies.items,
                               sim->vocabularies.count};
}

static void read_types(mst_sim *sim, mst_presets *types, mst_problems *problems) {
    mst_paths paths = {0};
    MST_ARRAY(mst_json) files = {0};
    mst_vocabulary *vocabulary = vocabulary_of(sim, "type");
    vocabulary->names.count = 0;
    json_t *edited = mst_game_edited(sim->game, "types");
    bool are_found = edited || mst_game_find_files(sim->game, "types", "types.json", &paths, problems);
    const char *path;
    json_t *types_file;
    json_object_foreach(edited, path, types_file) {
        mst_array_push(&files, mst_json_root(json_incref(types_file), path));
        mst_presets_list_names(&files.items[files.count - 1], &sim->ecs->symbols, &vocabulary->names);
    }
    for (int i = 0; i < paths.count; i++) {
        mst_error error;
        mst_json file = mst_json_root(mst_json_load(paths.items[i].text, &error), paths.items[i].text);
        if (mst_problems_check(problems, file.value != NULL, &error)) {
            mst_presets_list_names(&file, &sim->ecs->symbols, &vocabulary->names);
            mst_array_push(&files, file);
        }
    }
    vocabulary->is_partial = !are_found || files.count < paths.count;
    mst_record_reader reader = mst_sim_reader(sim, problems);
    mst_presets_read(types, sim->ecs, &reader, files.items, files.count);
    for (int i = 0; i < files.count; i++) {
        json_decref(files.items[i].value);
    }
    mst_array_free(&files);
    mst_array_free(&paths);
}

static void list_type_names(mst_sim *sim) {
    mst_vocabulary *vocabulary = vocabulary_of(sim, "type");
    vocabulary->is_partial = false;
    mst_array_resize(&vocabulary->names, sim->types.count);
    for (int i = 0; i < sim->types.count; i++) {
        vocabulary->names.items[i] = sim->types.items[i].name;
    }
}

static void prepare_systems(mst_sim *sim, mst_problems *problems) {
    for (int i = 0; i < sim->systems.count; i++) {
        if (sim->systems.items[i].prepare) {
            sim->systems.items[i].prepare(sim->systems.items[i].self, problems);
        }
    }
}

// What a tick leaves over is in no snapshot, so anything that changes the world between ticks ends with this too.
static void settle(mst_sim *sim) {
    mst_entities_destroy_removed(sim);
    mst_movement_note_changes(sim->movement);
    mst_neighbours_invalidate(sim); // so that a query made between ticks finds what it would after a restore
}

void mst_sim_load_types(mst_sim *sim, mst_problems *problems) {
    bool has_begun = sim->players[MST_NEUTRAL] != 0;
    mst_presets old_types = sim->types;
    read_types(sim, &sim->types, problems);
    prepare_systems(sim, problems);
    if (has_begun && problems->count > 0) {
        mst_presets_free(&sim->types);
        sim->types = old_types;
        list_type_names(sim);
        prepare_systems(sim, &(mst_problems){0});
        return;
    }
    mst_entities_retype(sim, &old_types);
    mst_presets_free(&old_types);
    settle(sim);
}

void mst_sim_reload_systems(mst_sim *sim, mst_problems *problems) {
    for (int i = 0; i < sim->systems.count; i++) {
        if (sim->systems.items[i].reload) {
            sim->systems.items[i].reload(sim->systems.items[i].self, problems);
        }
    }
    settle(sim);
}

static void admit_level(mst_sim *sim, const mst_placed_array *placed, mst_problems *problems) {
    for (int i = 0; i < placed->count; i++) {
        mst_placed entity = placed->items[i];
        if (!mst_player_exists(sim, entity.owner)) {
            mst_log_warning(problems->log,
                            "%s: entity %u belongs to player %d, who is not in the match, so it is neutral",
                            sim->level->file.text, entity.entity, entity.owner);
            entity.owner = MST_NEUTRAL;
        }
        if (mst_player_get(sim, entity.owner)->closed) {
            mst_ecs_destroy(sim->ecs, entity.entity);
        } else if (mst_ecs_is_alive(sim->ecs, entity.entity)) {
            mst_entity_admit(sim, entity);
        }
    }
}

bool mst_sim_begin(mst_sim *sim, bool despite_problems, mst_problems *problems) {
    mst_record_reader reader = mst_sim_reader(sim, problems);
    mst_placed_array placed = {0};
    mst_level_place(sim->level, &sim->types, sim->ecs, &reader, &placed);
    mst_players_create(sim, problems);
    mst_bases bases;
    mst_error error;
    mst_problems_check(problems, mst_bases_read(sim->game, &reader, &bases, &error), &error);
    bool begins = problems->count == 0 || (despite_problems && !vocabulary_of(sim, "type")->is_partial);
    if (begins) {
        admit_level(sim, &placed, problems);
        mst_starts_place(sim, &bases);
        for (int i = 0; i < sim->systems.count; i++) {
            if (sim->systems.items[i].begin) {
                sim->systems.items[i].begin(sim->systems.items[i].self);
            }
        }
        settle(sim);
    }
    mst_array_free(&placed);
    return begins;
}

static void lap(const mst_sim *sim, const char *system) {
    if (sim->lap) {
        sim->lap(sim->lap_context, system);
    }
}

void mst_sim_step(mst_sim *sim, const mst_order *orders, int order_count) {
    sim->events.count = 0;
    if (sim->halted) {
        return;
    }
    lap(sim, NULL);
    mst_neighbours_invalidate(sim); // so that a query made between ticks changes nothing
    for (int i = 0; i < order_count; i++) {
        mst_orders_submit(sim, &orders[i]);
    }
    for (int i = 0; i < sim->systems.count; i++) {
        if (sim->systems.items[i].step) {
            sim->systems.items[i].step(sim->systems.items[i].self);
            lap(sim, sim->systems.items[i].name);
        }
    }
    settle(sim);
    sim->tick++;
}

void mst_sim_emit(mst_sim *sim, mst_event event) {
    const mst_identity *identity = mst_entity_identity(sim, event.entity);
    if (identity) {
        event.type = identity->type;
        event.player = identity->owner;
        event.position = mst_entity_position(sim, event.entity);
    }
    mst_array_push(&sim->events, event);
}

void mst_sim_terrain_changed(mst_sim *sim, mst_cell_rect cells) {
    mst_ground_refresh(sim->nav, sim->map,
                       mst_cell_rect_intersect(mst_cell_rect_grow(cells, 1), mst_map_cells(sim->map)));
}

mst_vec3 mst_sim_surface_at(const mst_sim *sim, mst_vec2 point) {
    point.x = mst_clampf(point.x, -MST_MAX_COORDINATE, MST_MAX_COORDINATE);
    point.z = mst_clampf(point.z, -MST_MAX_COORDINATE, MST_MAX_COORDINATE);
    return (mst_vec3){point.x, mst_map_height_at(sim->map, point) + mst_map_water_depth_at(sim->map, point), point.z};
}
