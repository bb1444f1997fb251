// What a team remembers: landmarks, which are the entities that cannot move, and the terrain.
#include "world/sim/vision_state.h"

#include "world/sim/construction.h"
#include "world/sim/entities.h"
#include "world/sim/health.h"

#include <string.h>

static const mst_field memory_fields[] = {
    {MST_FIELD(mst_memory, entity, ENTITY)},
    {MST_FIELD(mst_memory, type, SYMBOL)},
    {MST_FIELD(mst_memory, owner, INT), .low = MST_NEUTRAL, .high = MST_MAX_PLAYERS},
    {MST_FIELD(mst_memory, position, VEC3)},
    {MST_FIELD(mst_memory, rotation, VEC3)},
    {MST_FIELD(mst_memory, scale, VEC3), .cosmetic = true},
    {MST_FIELD(mst_memory, extent, VEC2)},
    {MST_FIELD(mst_memory, radius, FLOAT)},
    {MST_FIELD(mst_memory, health, FLOAT), .low = -1, .high = 1},
    {MST_FIELD(mst_memory, built, FLOAT), .low = 0, .high = 1},
    {MST_FIELD(mst_memory, model, SYMBOL), .cosmetic = true},
    {MST_FIELD(mst_memory, tint, VEC3), .cosmetic = true},
};

static const mst_schema memory_schema = {MST_SCHEMA("memory", mst_memory, memory_fields)};

static const mst_field team_fields[] = {{MST_FIELD(mst_team_vision, memories, LIST), .item = &memory_schema}};
static const mst_schema team_schema = {MST_SCHEMA("team", mst_team_vision, team_fields)};

mst_team_vision *mst_vision_team(mst_visions *self, int number) {
    mst_team_vision *team = &self->teams[number];
    if (team->terrain) {
        return team;
    }
    for (int plane = 0; plane < self->plane_count; plane++) {
        mst_viewsheds_clear(self->viewsheds, &team->planes[plane]);
    }
    if (self->rules.explored) {
        memset(team->planes[MST_PLANE_EXPLORED].words, UINT8_MAX,
               (size_t)mst_sight_word_count(&self->grid) * sizeof(uint64_t));
    }
    team->terrain = mst_map_share(self->sim->map);
    team->compared = mst_map_share(self->sim->map);
    return team;
}

void mst_vision_free_teams(mst_visions *self) {
    for (int number = 0; number <= MST_MAX_PLAYERS; number++) {
        mst_team_vision *team = &self->teams[number];
        for (int plane = 0; plane < self->plane_count; plane++) {
            mst_free(team->planes[plane].words);
        }
        mst_array_free(&team->memories);
        mst_array_free(&team->fellings);
        mst_map_destroy(team->terrain);
        mst_map_destroy(team->compared);
        *team = (mst_team_vision){0};
    }
}

static bool is_landmark(const mst_sim *sim, mst_entity entity) {
    for (mst_entity part = entity; part; part = mst_ecs_parent(sim->ecs, part)) {
        if (mst_pool_get(sim->movers, part)) {
            return false;
        }
    }
    return mst_entity_is_present(sim, entity);
}

static mst_memory memory_of(const mst_visions *self, mst_entity entity) {
    const mst_sim *sim = self->sim;
    const mst_identity *identity = mst_entity_identity(sim, entity);
    const mst_appearance *appearance = mst_pool_get(self->appearances, entity);
    mst_transform transform = mst_world_transform(sim->ecs, sim->transforms, entity);
    mst_footprint footprint = mst_entity_footprint(sim, entity);
    mst_memory memory = {
        .entity = entity,
        .type = identity->type,
        .owner = identity->owner,
        .position = transform.position,
        .rotation = transform.rotation,
        .scale = transform.scale,
        .extent = mst_footprint_extent(&footprint),
        .radius = mst_entity_radius(sim, entity),
        .health = mst_minf(mst_health_fraction(sim, entity), 1.0f),
        .built = mst_construction_progress(sim, entity),
    };
    if (appearance) {
        memory.model = appearance->name;
        memory.tint = appearance->tint;
        memory.scale = mst_vec3_multiply(memory.scale, appearance->scale);
    }
    return memory;
}

static void remember(mst_memory_list *memories, mst_memory memory) {
    int index = memories->count;
    while (index > 0 && memories->items[index - 1].entity >= memory.entity) {
        index--;
    }
    if (index == memories->count || memories->items[index].entity != memory.entity) {
        mst_array_resize(memories, memories->count + 1);
        memmove(&memories->items[index + 1], &memories->items[index],
                (size_t)(memories->count - 1 - index) * sizeof memory);
    }
    memories->items[index] = memory;
}

const mst_memory *mst_vision_memory(const mst_sim *sim, int player, mst_entity entity) {
    mst_knowledge known;
    if (!mst_vision_knowledge(sim, player, &known) || mst_entity_is_seen(sim, player, entity)) {
        return NULL;
    }
    for (int low = 0, high = known.memories->count; low < high;) {
        int middle = low + (high - low) / 2;
        const mst_memory *memory = &known.memories->items[middle];
        if (memory->entity == entity) {
            return memory;
        }
        low = memory->entity < entity ? middle + 1 : low;
        high = memory->entity < entity ? high : middle;
    }
    return NULL;
}

void mst_vision_note_landmarks(mst_visions *self) {
    const mst_pool *transforms = self->sim->transforms;
    self->landmarks.count = 0;
    for (int i = 0; i < transforms->count; i++) {
        mst_entity entity = transforms->entities[i];
        mst_sighting landmark = {entity, is_landmark(self->sim, entity) ? mst_teams_that_see(self, entity) : 0};
        if (landmark.teams) {
            mst_array_push(&self->landmarks, landmark);
        }
    }
}

// A memory goes once its place is in sight, whether or not the thing is still there.
static void forget_what_is_seen(mst_visions *self, int number) {
    mst_team_vision *team = &self->teams[number];
    int kept = 0;
    for (int i = 0; i < team->memories.count; i++) {
        const mst_memory *memory = &team->memories.items[i];
        bool is_seen =
            mst_vision_covers(self, &team->planes[MST_PLANE_SIGHT], mst_vec3_on_ground(memory->position),
                              memory->extent) ||
            (mst_entity_is_present(self->sim, memory->entity) && mst_team_sees(self, number, memory->entity));
        if (!is_seen) {
            team->memories.items[kept++] = *memory;
        }
    }
    team->memories.count = kept;
}

void mst_vision_update_memories(mst_visions *self) {
    for (int team = 1; team <= MST_MAX_PLAYERS; team++) {
        for (int i = 0; self->teams[team].terrain && i < self->landmarks.count; i++) {
            mst_sighting landmark = self->landmarks.items[i];
            if (landmark.teams >> team & 1 && !mst_team_sees(self, team, landmark.entity)) {
                remember(&self->teams[team].memories, memory_of(self, landmark.entity));
            }
        }
        forget_what_is_seen(self, team);
    }
}

void mst_vision_chart_landmarks(mst_visions *self) {
    const mst_sim *sim = self->sim;
    for (int i = 0; i < sim->transforms->count; i++) {
        mst_entity entity = sim->transforms->entities[i];
        bool is_charted = is_landmark(sim, entity) && mst_entity_owner(sim, entity) == MST_NEUTRAL &&
                          !mst_pool_get(self->signatures, entity);
        for (int team = 1; is_charted && team <= MST_MAX_PLAYERS; team++) {
            if (self->teams[team].terrain && !mst_team_sees(self, team, entity)) {
                remember(&self->teams[team].memories, memory_of(self, entity));
            }
        }
    }
}

static void note_fellings(mst_team_vision *team, const mst_map *map, mst_cell_rect rect) {
    for (int z = rect.z0; z < rect.z1; z++) {
        for (int x = rect.x0; x < rect.x1; x++) {
            mst_cell cell = {x, z};
            if (mst_map_get(team->compared, MST_LAYER_FELLED, cell) != mst_map_get(map, MST_LAYER_FELLED, cell)) {
                mst_array_push(&team->fellings, cell);
            }
        }
    }
}

// Any other edit to the terrain is known to all at once.
static void note_edits(mst_team_vision *team, const mst_map *map) {
    mst_cell_rect_array edited = {0};
    for (mst_layer layer = 0; layer < MST_LAYER_COUNT; layer++) {
        edited.count = 0;
        mst_map_compare(team->compared, map, MST_LAYER_BIT(layer), &edited);
        for (int i = 0; i < edited.count; i++) {
            uint16_t values[MST_MAP_CHUNK_SIDE * MST_MAP_CHUNK_SIDE];
            if (layer == MST_LAYER_FELLED) {
                note_fellings(team, map, edited.items[i]);
            } else {
                mst_map_read(map, layer, edited.items[i], values);
                mst_map_write(team->terrain, layer, edited.items[i], values);
            }
        }
    }
    mst_array_free(&edited);
    mst_map_destroy(team->compared);
    team->compared = mst_map_share(map);
}

void mst_vision_update_terrain(mst_visions *self, mst_team_vision *team) {
    const mst_map *map = self->sim->map;
    if (mst_map_hash(map) != mst_map_hash(team->compared)) {
        note_edits(team, map);
    }
    for (int i = team->fellings.count - 1; i >= 0; i--) {
        mst_cell cell = team->fellings.items[i];
        mst_cell under = mst_sight_cell_at(&self->grid, mst_map_cell_centre(map, cell));
        if (mst_sight_has_cell(&self->grid, &team->planes[MST_PLANE_SIGHT], under)) {
            mst_map_set(team->terrain, MST_LAYER_FELLED, cell, mst_map_get(map, MST_LAYER_FELLED, cell));
            mst_array_remove_swap(&team->fellings, i);
        }
    }
}

// Most of a plane is empty, so each word that is not follows the count of empty ones before it.
static void write_plane(const mst_sight_plane *plane, int word_count, mst_bytes *bytes) {
    int next = 0;
    for (int i = 0; i < word_count; i++) {
        if (plane->words[i]) {
            mst_write_u16(bytes, (uint16_t)(i - next));
            mst_write_u64(bytes, plane->words[i]);
            next = i + 1;
        }
    }
    mst_write_u16(bytes, (uint16_t)(word_count - next));
}

// With no plane, it passes over one.
static void read_plane(mst_sight_plane *plane, int word_count, mst_reader *reader) {
    int index = mst_read_u16(reader);
    for (; index < word_count && !reader->failed; index += 1 + mst_read_u16(reader)) {
        uint64_t word = mst_read_u64(reader);
        if (plane) {
            plane->words[index] = word;
        }
    }
    reader->failed |= index != word_count;
}

static void write_teams(const mst_visions *self, mst_bytes *bytes, mst_record_detail detail) {
    mst_write_u8(bytes, self->viewsheds ? (uint8_t)self->plane_count : 0);
    if (detail == MST_RECORD_WHOLE) {
        mst_write_float(bytes, self->rules.cell_size);
    }
    for (int number = 1; number <= MST_MAX_PLAYERS; number++) {
        const mst_team_vision *team = &self->teams[number];
        if (!team->terrain) {
            continue;
        }
        mst_write_u8(bytes, (uint8_t)number);
        for (int plane = 0; plane < self->plane_count; plane++) {
            write_plane(&team->planes[plane], mst_sight_word_count(&self->grid), bytes);
        }
        if (detail == MST_RECORD_HASHED) {
            mst_write_u64(bytes, mst_map_hash(team->terrain));
        } else {
            mst_map_write_changes(team->terrain, self->sim->base_map, bytes);
        }
        mst_records_write(bytes, &team_schema, team, 1, detail);
    }
    mst_write_u8(bytes, 0);
}

void mst_vision_write(const void *context, mst_bytes *bytes) {
    write_teams(context, bytes, MST_RECORD_WHOLE);
}

void mst_vision_write_hashed(const void *context, mst_bytes *bytes) {
    write_teams(context, bytes, MST_RECORD_HASHED);
}

static bool read_team(mst_visions *self, mst_team_vision *team, int plane_count, mst_reader *reader, mst_error *error) {
    for (int plane = 0; plane < self->plane_count; plane++) {
        mst_viewsheds_clear(self->viewsheds, &team->planes[plane]);
    }
    for (int plane = 0; plane < plane_count; plane++) {
        read_plane(plane < self->plane_count ? &team->planes[plane] : NULL, mst_sight_word_count(&self->grid), reader);
    }
    team->terrain = mst_map_read_changes(self->sim->base_map, reader);
    if (!team->terrain) {
        return mst_fail(error, "the fog is damaged");
    }
    team->compared = mst_map_share(team->terrain);
    return mst_records_read(reader, &self->sim->ecs->symbols, &team_schema, team, 1, error);
}

bool mst_vision_read(void *context, mst_reader *reader, mst_error *error) {
    mst_visions *self = context;
    mst_vision_free_teams(self);
    int plane_count = mst_read_u8(reader);
    if (plane_count > 0) {
        mst_vision_switch_on(self);
    } else {
        mst_vision_switch_off(self);
    }
    float cell_size = mst_read_float(reader);
    if (!reader->failed && (!self->viewsheds || cell_size != self->rules.cell_size)) {
        return true; // any fog that the game now has is drawn from nothing
    }
    for (int number = mst_read_u8(reader); number != 0; number = mst_read_u8(reader)) {
        if (number > MST_MAX_PLAYERS || self->teams[number].terrain) {
            return mst_fail(error, "the fog is damaged");
        }
        if (!read_team(self, &self->teams[number], plane_count, reader, error)) {
            return false;
        }
    }
    return !reader->failed || mst_fail(error, "the data is cut short");
}
