// A snapshot is a run of named sections: the clock, the simulation's version, the terrain's changes, the entities,
// and then one for each system that has state of its own. Another version passes over the movement section and the
// `motion` component, which refer to each other, and has every unit start its current order again.
#include "world/sim/sim.h"

#include "world/sim/entities.h"
#include "world/sim/neighbours.h"
#include "world/sim/orders.h"
#include "world/sim/players.h"

#include <string.h>

static size_t begin_named_section(mst_bytes *bytes, const char *name) {
    mst_write_text(bytes, name);
    return mst_section_begin(bytes);
}

void mst_sim_write(const mst_sim *sim, mst_bytes *bytes, mst_record_detail detail) {
    size_t section = begin_named_section(bytes, "clock");
    mst_write_i32(bytes, sim->tick);
    mst_write_i32(bytes, sim->winner);
    mst_write_u64(bytes, sim->random.state);
    mst_section_end(bytes, section);

    if (detail == MST_RECORD_WHOLE) {
        section = begin_named_section(bytes, "version");
        mst_write_u32(bytes, MST_SIMULATION_VERSION);
        mst_section_end(bytes, section);
    }

    section = begin_named_section(bytes, "terrain");
    if (detail == MST_RECORD_HASHED) {
        mst_write_u64(bytes, mst_map_hash(sim->map));
    } else {
        mst_map_write_changes(sim->map, sim->base_map, bytes);
    }
    mst_section_end(bytes, section);

    section = begin_named_section(bytes, "entities");
    mst_ecs_write(sim->ecs, bytes, detail);
    mst_section_end(bytes, section);

    for (int i = 0; i < sim->systems.count; i++) {
        const mst_system *system = &sim->systems.items[i];
        if (system->write) {
            section = begin_named_section(bytes, system->name);
            bool is_hashed_apart = detail == MST_RECORD_HASHED && system->write_hashed;
            (is_hashed_apart ? system->write_hashed : system->write)(system->self, bytes);
            mst_section_end(bytes, section);
        }
    }
    mst_write_text(bytes, "");
}

// A section that is missing reads as one that has failed.
static mst_reader find_section(mst_reader sections, const char *wanted) {
    for (const char *name = mst_read_text(&sections); name[0]; name = mst_read_text(&sections)) {
        mst_reader section = mst_section_read(&sections);
        if (strcmp(name, wanted) == 0) {
            return section;
        }
    }
    return (mst_reader){.failed = true};
}

static bool read_clock(mst_sim *sim, mst_reader section, mst_error *error) {
    const int last_tick = 1000000000; // leaves room for any timer
    sim->tick = mst_read_i32(&section);
    sim->winner = mst_read_i32(&section);
    sim->random.state = mst_read_u64(&section);
    bool valid = sim->tick >= 0 && sim->tick <= last_tick && sim->winner >= 0 && sim->winner <= MST_MAX_PLAYERS;
    return (valid && !section.failed) || mst_fail(error, "the clock is damaged");
}

// Edits the map in place, since the systems point to it.
static bool read_terrain(mst_sim *sim, mst_reader section, mst_error *error) {
    mst_map *saved = mst_map_read_changes(sim->base_map, &section);
    if (!saved) {
        return mst_fail(error, "the terrain is damaged, or is that of another map");
    }
    for (int layer = 0; layer < MST_LAYER_COUNT; layer++) {
        mst_cell_rect_array changed = {0};
        mst_map_compare(sim->map, saved, MST_LAYER_BIT(layer), &changed);
        for (int i = 0; i < changed.count; i++) {
            uint16_t values[MST_MAP_CHUNK_SIDE * MST_MAP_CHUNK_SIDE];
            mst_map_read(saved, (mst_layer)layer, changed.items[i], values);
            mst_map_write(sim->map, (mst_layer)layer, changed.items[i], values);
            mst_sim_terrain_changed(sim, changed.items[i]);
        }
        mst_array_free(&changed);
    }
    mst_map_destroy(saved);
    return true;
}

bool mst_sim_read(mst_sim *sim, mst_reader *reader, mst_error *error) {
    mst_reader entities = find_section(*reader, "entities");
    mst_reader version = find_section(*reader, "version");
    bool is_foreign = mst_read_u32(&version) != MST_SIMULATION_VERSION;
    const mst_pool *skipped = is_foreign ? mst_ecs_find_pool(sim->ecs, "motion") : NULL;
    sim->halted = NULL;
    sim->events.count = 0;
    mst_neighbours_invalidate(sim);
    if (!read_clock(sim, find_section(*reader, "clock"), error) ||
        !read_terrain(sim, find_section(*reader, "terrain"), error) ||
        !mst_ecs_read_except(sim->ecs, skipped, &entities, error) || !mst_players_index(sim, error)) {
        return false;
    }
    for (int i = 0; i < sim->systems.count; i++) {
        const mst_system *system = &sim->systems.items[i];
        mst_reader section = find_section(*reader, system->name);
        if (is_foreign && system->start_afresh) {
            system->start_afresh(system->self);
        } else if (system->read && !system->read(system->self, &section, error)) {
            mst_error_prefix(error, "%s", system->name);
            return false;
        }
        if (system->restored) {
            system->restored(system->self);
        }
    }
    if (is_foreign) {
        mst_orders_start_again(sim, sim->movers);
        mst_entities_destroy_removed(sim);
        mst_movement_note_changes(sim->movement);
    }
    return true;
}

uint64_t mst_sim_hash(const mst_sim *sim) {
    mst_bytes state = {0};
    mst_sim_write(sim, &state, MST_RECORD_HASHED);
    uint64_t hash = mst_hash_bytes(state.data, state.size, 0);
    mst_bytes_free(&state);
    return hash;
}
