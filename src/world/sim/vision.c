#include "world/sim/vision_state.h"

#include "world/sim/entities.h"
#include "world/sim/players.h"

#include <string.h>

enum { REDRAW_PERIOD = 4 };

#define MOST_RANGE 1000.0f

// A range in a vision; in a signature, above zero if it shows there.
typedef struct channel {
    mst_symbol name;
    float value;
} channel;

typedef MST_ARRAY(channel) channel_list;

typedef struct vision {
    float range;
    float height;
    channel_list channels;
} vision;

typedef struct signature {
    channel_list channels;
} signature;

static const mst_field channel_fields[] = {
    {MST_FIELD(channel, name, SYMBOL)},
    {MST_FIELD(channel, value, FLOAT), .low = 0, .high = MOST_RANGE},
};
static const mst_schema channel_schema = {MST_SCHEMA("channel", channel, channel_fields)};

static const mst_field vision_fields[] = {
    {MST_FIELD(vision, range, FLOAT), .low = 0, .high = MOST_RANGE, .initial = 16},
    {MST_FIELD(vision, height, FLOAT), .low = 0, .high = 1000, .initial = 2},
    {MST_FIELD(vision, channels, LIST), .item = &channel_schema, .keyed = true, .refers_to = "channel"},
};
static const mst_schema vision_schema = {MST_SCHEMA("vision", vision, vision_fields), .shorthand = "range"};

static const mst_field signature_fields[] = {
    {MST_FIELD(signature, channels, LIST), .item = &channel_schema, .keyed = true, .refers_to = "channel"},
};
static const mst_schema signature_schema = {MST_SCHEMA("signature", signature, signature_fields)};

static const mst_field rules_fields[] = {
    {MST_FIELD(mst_fog_rules, enabled, BOOL), .initial = 1},
    {MST_FIELD(mst_fog_rules, explored, BOOL)},
    {MST_FIELD(mst_fog_rules, cell_size, FLOAT), .low = 0.5f, .high = 64, .initial = 2},
    {MST_FIELD(mst_fog_rules, channels, LIST), .item = &mst_symbol_schema},
};
const mst_schema mst_fog_schema = {MST_SCHEMA("fog", mst_fog_rules, rules_fields), .shorthand = "enabled"};

// Any name that is not one of the game's channels is sight.
static int plane_of(const mst_visions *self, mst_symbol name) {
    for (int plane = MST_PLANE_FIRST_CHANNEL; plane < self->plane_count; plane++) {
        if (self->rules.channels.items[plane - MST_PLANE_FIRST_CHANNEL] == name) {
            return plane;
        }
    }
    return MST_PLANE_SIGHT;
}

static int team_of(const mst_sim *sim, int player) {
    const mst_player *record = mst_player_get(sim, player);
    return record ? record->team : 0;
}

bool mst_vision_covers(const mst_visions *self, const mst_sight_plane *plane, mst_vec2 centre, mst_vec2 extent) {
    mst_cell low = mst_sight_cell_at(&self->grid, mst_vec2_subtract(centre, extent));
    mst_cell high = mst_sight_cell_at(&self->grid, mst_vec2_add(centre, extent));
    for (int z = low.z; z <= high.z; z++) {
        for (int x = low.x; x <= high.x; x++) {
            if (mst_sight_has_cell(&self->grid, plane, (mst_cell){x, z})) {
                return true;
            }
        }
    }
    return false;
}

static bool covers_entity(const mst_visions *self, const mst_sight_plane *plane, mst_entity entity) {
    mst_vec2 position = mst_vec3_on_ground(mst_entity_position(self->sim, entity));
    if (mst_sight_has_cell(&self->grid, plane, mst_sight_cell_at(&self->grid, position))) {
        return true;
    }
    if (!mst_pool_get(self->sim->obstacles, entity)) {
        return false;
    }
    mst_footprint footprint = mst_entity_footprint(self->sim, entity);
    return mst_vision_covers(self, plane, position, mst_footprint_extent(&footprint));
}

static bool flies(const mst_sim *sim, mst_entity entity) {
    const mst_mover *mover = mst_pool_get(sim->movers, entity);
    return mover && mover->surfaces & MST_SURFACE_AIR;
}

bool mst_team_sees(const mst_visions *self, int team, mst_entity entity) {
    const mst_sight_plane *planes = self->teams[team].planes;
    if (!planes[MST_PLANE_SIGHT].words) {
        return mst_entity_team(self->sim, entity) == team;
    }
    const signature *shown = mst_pool_get(self->signatures, entity);
    bool shows_to_sight = true;
    for (int i = 0; shown && i < shown->channels.count; i++) {
        int plane = plane_of(self, shown->channels.items[i].name);
        bool shows = shown->channels.items[i].value > 0.0f;
        if (plane == MST_PLANE_SIGHT) {
            shows_to_sight = shows;
        } else if (shows && covers_entity(self, &planes[plane], entity)) {
            return true;
        }
    }
    if (shows_to_sight && (covers_entity(self, &planes[MST_PLANE_SIGHT], entity) ||
                           (flies(self->sim, entity) && covers_entity(self, &planes[MST_PLANE_SKY], entity)))) {
        return true;
    }
    return mst_entity_team(self->sim, entity) == team;
}

uint32_t mst_teams_that_see(const mst_visions *self, mst_entity entity) {
    uint32_t teams = 0;
    for (int team = 1; team <= MST_MAX_PLAYERS; team++) {
        teams |= (uint32_t)(self->teams[team].terrain && mst_team_sees(self, team, entity)) << team;
    }
    return teams;
}

static bool sees(const void *context, int player, mst_entity entity) {
    const mst_visions *self = context;
    return mst_team_sees(self, team_of(self->sim, player), entity);
}

static bool has_point(const mst_visions *self, int player, mst_plane_kind kind, mst_vec2 point) {
    const mst_sight_plane *plane = &self->teams[team_of(self->sim, player)].planes[kind];
    return player == MST_NEUTRAL ||
           (plane->words && mst_sight_has_cell(&self->grid, plane, mst_sight_cell_at(&self->grid, point)));
}

static bool sees_point(const void *context, int player, mst_vec2 point) {
    return has_point(context, player, MST_PLANE_SIGHT, point);
}

bool mst_vision_has_explored(const mst_sim *sim, int player, mst_vec2 point) {
    const mst_visions *self = sim->sight.context;
    return !self || sees_point(self, player, point) || has_point(self, player, MST_PLANE_EXPLORED, point);
}

bool mst_vision_knowledge(const mst_sim *sim, int player, mst_knowledge *knowledge) {
    const mst_visions *self = sim->sight.context;
    const mst_team_vision *team = self ? &self->teams[team_of(sim, player)] : NULL;
    if (!team || !team->terrain) {
        return false;
    }
    *knowledge = (mst_knowledge){self->grid, &team->planes[MST_PLANE_SIGHT], &team->planes[MST_PLANE_EXPLORED],
                                 &team->memories, team->terrain};
    return true;
}

void mst_vision_switch_on(mst_visions *self) {
    if (!self->viewsheds && self->rules.enabled && self->sim->has_terrain) {
        self->viewsheds = mst_viewsheds_create(self->sim->map, self->rules.cell_size);
        self->grid = mst_viewsheds_grid(self->viewsheds);
        self->sim->sight = (mst_sight){self, sees, sees_point};
    }
}

void mst_vision_switch_off(mst_visions *self) {
    mst_vision_free_teams(self);
    mst_viewsheds_destroy(self->viewsheds);
    self->viewsheds = NULL;
    self->sim->sight = (mst_sight){0};
}

static void draw_vision(mst_visions *self, mst_entity entity, const vision *eyes, bool draws_sky) {
    const mst_sim *sim = self->sim;
    const mst_identity *identity = mst_entity_identity(sim, entity);
    int team = identity && !identity->absent && !identity->unfinished ? team_of(sim, identity->owner) : 0;
    if (team == 0) {
        return;
    }
    mst_sight_plane *planes = mst_vision_team(self, team)->planes;
    const mst_mover *mover = mst_pool_get(sim->movers, entity);
    mst_viewer viewer = {mst_vec3_on_ground(mst_entity_position(sim, entity)), eyes->range,
                         eyes->height + (mover ? mover->altitude : 0.0f), false};
    bool is_new = eyes->range > 0.0f && mst_viewsheds_draw(self->viewsheds, &viewer, &planes[MST_PLANE_SIGHT]);
    viewer.sees_through_hills = true;
    if (is_new && draws_sky) {
        mst_viewsheds_draw(self->viewsheds, &viewer, &planes[MST_PLANE_SKY]);
    }
    for (int i = 0; i < eyes->channels.count; i++) {
        viewer.range = eyes->channels.items[i].value;
        if (viewer.range > 0.0f) {
            mst_viewsheds_draw(self->viewsheds, &viewer, &planes[plane_of(self, eyes->channels.items[i].name)]);
        }
    }
}

// The game's own channels explore too, since nothing shows on ground that is unexplored.
static void clear_planes(mst_visions *self, mst_team_vision *team) {
    int word_count = mst_sight_word_count(&self->grid);
    for (int plane = MST_PLANE_SIGHT; plane < self->plane_count; plane++) {
        for (int i = 0; plane != MST_PLANE_SKY && i < word_count; i++) {
            team->planes[MST_PLANE_EXPLORED].words[i] |= team->planes[plane].words[i];
        }
        mst_viewsheds_clear(self->viewsheds, &team->planes[plane]);
    }
}

static bool may_anything_fly(const mst_sim *sim) {
    uint32_t surfaces = 0;
    for (int i = 0; i < sim->types.count; i++) {
        const mst_mover *mover = mst_preset_get(&sim->types.items[i], sim->movers);
        surfaces |= mover ? mover->surfaces : 0;
    }
    for (int i = 0; i < sim->movers->count; i++) {
        surfaces |= ((const mst_mover *)sim->movers->records)[i].surfaces;
    }
    return surfaces & MST_SURFACE_AIR;
}

static void redraw(mst_visions *self) {
    for (int player = 1; player <= MST_MAX_PLAYERS; player++) {
        if (team_of(self->sim, player) != 0) {
            mst_vision_team(self, team_of(self->sim, player));
        }
    }
    mst_vision_note_landmarks(self);
    mst_viewsheds_follow(self->viewsheds, self->sim->map);
    for (int team = 1; team <= MST_MAX_PLAYERS; team++) {
        if (self->teams[team].terrain) {
            clear_planes(self, &self->teams[team]);
        }
    }
    bool draws_sky = may_anything_fly(self->sim);
    for (int i = 0; i < self->eyes->count; i++) {
        draw_vision(self, self->eyes->entities[i], mst_pool_at(self->eyes, i), draws_sky);
    }
    mst_vision_update_memories(self);
}

static void step(void *context) {
    mst_visions *self = context;
    if (self->viewsheds && self->sim->tick % REDRAW_PERIOD == 0) {
        redraw(self);
    }
    for (int team = 1; team <= MST_MAX_PLAYERS; team++) {
        if (self->teams[team].terrain) {
            mst_vision_update_terrain(self, &self->teams[team]);
        }
    }
}

// A newcomer sees at once, so that it can be given orders in the tick that it appears.
static void attach(void *context, mst_entity entity) {
    mst_visions *self = context;
    const vision *eyes = mst_pool_get(self->eyes, entity);
    if (eyes) {
        mst_vision_switch_on(self);
    }
    if (eyes && self->viewsheds) {
        mst_viewsheds_follow(self->viewsheds, self->sim->map);
        draw_vision(self, entity, eyes, true);
    }
}

// Where the entity is among the departures, or where it would be.
static int departure_of(const mst_visions *self, mst_entity entity) {
    int low = 0;
    for (int high = self->departures.count; low < high;) {
        int middle = low + (high - low) / 2;
        if (self->departures.items[middle].entity < entity) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

static void detach(void *context, mst_entity entity) {
    mst_visions *self = context;
    if (!self->viewsheds || mst_entity_is_present(self->sim, entity)) {
        return;
    }
    if (self->departures_tick != self->sim->tick) {
        self->departures_tick = self->sim->tick;
        self->departures.count = 0;
    }
    int index = departure_of(self, entity);
    mst_array_resize(&self->departures, self->departures.count + 1);
    mst_sighting *place = &self->departures.items[index];
    memmove(place + 1, place, (size_t)(self->departures.count - 1 - index) * sizeof *place);
    *place = (mst_sighting){entity, mst_teams_that_see(self, entity)};
}

bool mst_vision_saw_leave(const mst_sim *sim, int player, mst_entity entity) {
    const mst_visions *self = sim->sight.context;
    if (!self) {
        return true;
    }
    int index = departure_of(self, entity);
    return self->departures_tick >= sim->tick - 1 && index < self->departures.count &&
           self->departures.items[index].entity == entity &&
           self->departures.items[index].teams >> team_of(sim, player) & 1;
}

static void prepare(void *context, mst_problems *problems) {
    (void)problems;
    mst_visions *self = context;
    for (int i = 0; i < self->sim->types.count; i++) {
        if (mst_preset_get(&self->sim->types.items[i], self->eyes)) {
            mst_vision_switch_on(self);
        }
    }
}

static void begin(void *context) {
    mst_visions *self = context;
    if (self->viewsheds) {
        redraw(self);
    }
    if (self->viewsheds && self->rules.explored) {
        mst_vision_chart_landmarks(self);
    }
}

static void destroy(void *context) {
    mst_visions *self = context;
    mst_vision_switch_off(self);
    mst_record_free(&mst_fog_schema, &self->rules);
    mst_array_free(&self->landmarks);
    mst_array_free(&self->departures);
    mst_free(self);
}

static void read_rules(mst_visions *self, mst_problems *problems) {
    mst_sim *sim = self->sim;
    mst_record_reader reader = mst_sim_reader(sim, problems);
    mst_json json = mst_json_member(&sim->game->root, "fog");
    mst_error error;
    mst_record_init(&mst_fog_schema, &self->rules);
    mst_problems_check(problems, mst_record_from_json(&reader, &mst_fog_schema, &self->rules, &json, &error), &error);
    mst_symbol_list *channels = &self->rules.channels;
    if (channels->count > MST_MOST_CHANNELS) {
        mst_json_error(&json, &error, "has %d channels, and the most is %d", channels->count, MST_MOST_CHANNELS);
        mst_problems_add(problems, &error);
    }
    mst_symbol_list *names = mst_sim_vocabulary(sim, "channel");
    mst_symbol sight = mst_sim_symbol(sim, "sight");
    mst_array_push(names, sight);
    for (int i = 0; i < channels->count; i++) {
        if (channels->items[i] && channels->items[i] != sight) {
            mst_array_push(names, channels->items[i]);
        } else {
            mst_list_remove(&mst_symbol_schema, (mst_list *)channels, i--);
        }
    }
    self->plane_count = MST_PLANE_FIRST_CHANNEL + mst_min(channels->count, MST_MOST_CHANNELS);
}

void mst_vision_install(mst_sim *sim, mst_problems *problems) {
    mst_visions *self = MST_NEW(mst_visions);
    self->sim = sim;
    self->eyes = mst_ecs_register(sim->ecs, &vision_schema);
    self->signatures = mst_ecs_register(sim->ecs, &signature_schema);
    self->appearances = mst_ecs_register(sim->ecs, &mst_appearance_schema);
    read_rules(self, problems);
    mst_sim_add_system(sim, &(mst_system){"vision", self, .prepare = prepare, .begin = begin, .step = step,
                                          .attach = attach, .detach = detach, .write = mst_vision_write,
                                          .write_hashed = mst_vision_write_hashed, .read = mst_vision_read,
                                          .destroy = destroy});
}
