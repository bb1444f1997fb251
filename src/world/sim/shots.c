#include "world/sim/shots.h"

#include "world/sim/entities.h"
#include "world/sim/health.h"
#include "world/sim/neighbours.h"
#include "world/sim/players.h"

enum { STREAK_TICKS = 2, MOST_AGE = 600 * MST_TICKS_PER_SECOND };

// In metres. Rules know nothing of models, so every body is taken to be one height.
static const float body_height = 2.0f;
static const float landing_slack = 0.3f;

// A homing shot gives up after this many times as long as it expected to fly.
static const int homing_patience = 3;

#define WITHIN(limit) .low = -(limit), .high = (limit)

// Wide enough for the longest flight from the furthest place.
#define FAR (16 * MST_MAX_COORDINATE)

static const mst_field shot_fields[] = {
    {MST_FIELD(mst_shot, serial, INT), .low = 0, .high = (float)INT32_MAX},
    {MST_FIELD(mst_shot, kind, CHOICE), .choices = mst_shot_kind_names},
    {MST_FIELD(mst_shot, age, INT), .low = 0, .high = MOST_AGE},
    {MST_FIELD(mst_shot, life, INT), .low = 0, .high = MOST_AGE},
    {MST_FIELD(mst_shot, position, VEC3), WITHIN(FAR)},
    {MST_FIELD(mst_shot, velocity, VEC3), WITHIN(FAR *MST_TICKS_PER_SECOND)},
    {MST_FIELD(mst_shot, mark, VEC3), WITHIN(FAR)},
    {MST_FIELD(mst_shot, target, ENTITY)},
    {MST_FIELD(mst_shot, attacker, ENTITY)},
    {MST_FIELD(mst_shot, attacker_type, SYMBOL)},
    {MST_FIELD(mst_shot, owner, INT), .low = MST_NEUTRAL, .high = MST_MAX_PLAYERS},
    {MST_FIELD(mst_shot, weapon, SYMBOL)},
    {MST_FIELD(mst_shot, targets, FLAGS)},
    {MST_FIELD(mst_shot, speed, FLOAT), .low = 0.5f, .high = 2000, .initial = 20},
    {MST_FIELD(mst_shot, damage, FLOAT), .low = 0, .high = MST_MOST_DAMAGE},
    {MST_FIELD(mst_shot, damage_type, SYMBOL)},
    {MST_FIELD(mst_shot, splash, FLOAT), .low = 0, .high = MST_MOST_WEAPON_RANGE},
    {MST_FIELD(mst_shot, friendly_fire, BOOL)},
    {MST_FIELD(mst_shot, modifiers, LIST), .item = &mst_modifier_schema},
    {MST_FIELD(mst_shot, model, SYMBOL), .cosmetic = true},
};

static const mst_schema shot_schema = {MST_SCHEMA("shot", mst_shot, shot_fields)};

typedef struct mst_shots {
    mst_shot_array flying;
    int last_serial;

    mst_sim *sim;
    const mst_pool *healths;
    mst_symbol fired, impact;
    mst_neighbour_array near;
} mst_shots;

static const mst_field shots_fields[] = {
    {MST_FIELD(mst_shots, flying, LIST), .item = &shot_schema},
    {MST_FIELD(mst_shots, last_serial, INT), .low = 0, .high = (float)INT32_MAX},
};

static const mst_schema shots_schema = {MST_SCHEMA("shots", mst_shots, shots_fields)};

static mst_vec3 middle_of(const mst_sim *sim, mst_entity entity) {
    return mst_vec3_add(mst_entity_position(sim, entity), (mst_vec3){0.0f, 0.5f * body_height, 0.0f});
}

typedef struct meeting {
    mst_vec3 point;
    int ticks;
} meeting;

// Where and when a shot meets the target if that keeps its course. Whole ticks, since that is how the target moves.
static meeting lead(const mst_sim *sim, mst_vec3 from, float speed, mst_entity target) {
    mst_vec3 point = middle_of(sim, target);
    mst_vec2 place = mst_vec3_on_ground(point);
    mst_vec2 velocity = mst_movement_velocity(sim->movement, target);
    mst_vec2 offset = mst_vec2_subtract(place, mst_vec3_on_ground(from));
    float most_seconds = (float)homing_patience * mst_vec2_length(offset) / speed;
    float seconds = mst_minf(mst_intercept_seconds(offset, velocity, speed), most_seconds);
    int ticks = mst_clamp(mst_ticks_of(seconds), 1, MOST_AGE / (homing_patience + 1));
    if (velocity.x != 0.0f || velocity.z != 0.0f) {
        mst_vec2 ahead = mst_vec2_add(place, mst_vec2_scale(velocity, (float)ticks * MST_TICK_SECONDS));
        point = mst_vec3_add(point, mst_vec3_subtract(mst_sim_surface_at(sim, ahead), mst_sim_surface_at(sim, place)));
    }
    return (meeting){point, ticks};
}

static meeting aim(const mst_sim *sim, const mst_shot_def *def) {
    if (!def->target) {
        mst_vec3 point = mst_vec3_add(mst_sim_surface_at(sim, def->point), (mst_vec3){0.0f, landing_slack, 0.0f});
        int ticks = mst_ticks_of(mst_vec2_distance(def->point, mst_vec3_on_ground(def->muzzle)) / def->weapon->speed);
        bool is_instant = def->weapon->shot == MST_SHOT_INSTANT;
        return (meeting){point, mst_clamp(ticks, 1, is_instant ? 1 : MOST_AGE / (homing_patience + 1))};
    }
    if (def->weapon->shot == MST_SHOT_INSTANT) {
        return (meeting){middle_of(sim, def->target), 1};
    }
    return lead(sim, def->muzzle, def->weapon->speed, def->target);
}

static float gravity_of(int kind) {
    return kind == MST_SHOT_BALLISTIC ? MST_GRAVITY : 0.0f;
}

static mst_flight flight_to(const mst_shot_def *def, meeting mark) {
    return mst_flight_between(def->muzzle, mark.point, (float)mark.ticks * MST_TICK_SECONDS,
                              gravity_of(def->weapon->shot));
}

bool mst_shot_is_clear(const mst_sim *sim, const mst_shot_def *def) {
    if (!sim->has_terrain || def->weapon->range <= MST_LONGEST_BLOW) {
        return true;
    }
    meeting mark = aim(sim, def);
    mst_flight flight = flight_to(def, mark);
    float when;
    return !mst_flight_meets_ground(&flight, sim->map, (float)mark.ticks * MST_TICK_SECONDS, &when);
}

void mst_shot_fire(mst_sim *sim, const mst_shot_def *def) {
    mst_shots *self = sim->shots;
    const mst_weapon *weapon = def->weapon;
    const mst_identity *identity = mst_entity_identity(sim, def->attacker);
    meeting mark = aim(sim, def);
    const int lives[] = {
        [MST_SHOT_INSTANT] = weapon->range > MST_LONGEST_BLOW ? STREAK_TICKS : 0,
        [MST_SHOT_BALLISTIC] = mark.ticks,
        [MST_SHOT_HOMING] = homing_patience * mark.ticks + MST_TICKS_PER_SECOND,
    };
    self->last_serial = self->last_serial % INT32_MAX + 1;
    const mst_shot shot = {
        .serial = self->last_serial,
        .kind = weapon->shot,
        .life = lives[weapon->shot],
        .position = def->muzzle,
        .velocity = flight_to(def, mark).velocity,
        .mark = mark.point,
        .target = def->target,
        .attacker = def->attacker,
        .attacker_type = identity->type,
        .owner = identity->owner,
        .weapon = weapon->name,
        .targets = weapon->targets,
        .speed = weapon->speed,
        .damage = weapon->damage,
        .damage_type = weapon->damage_type,
        .splash = weapon->splash,
        .friendly_fire = weapon->friendly_fire,
        .modifiers = weapon->modifiers,
        .model = weapon->model,
    };
    mst_array_resize(&self->flying, self->flying.count + 1);
    mst_record_copy(&shot_schema, &self->flying.items[self->flying.count - 1], &shot);
    mst_array_push(&sim->events, (mst_event){self->fired, def->attacker, identity->type, identity->owner, def->target,
                                             weapon->name, .position = def->muzzle});
}

const mst_shot_array *mst_shots_in_flight(const mst_sim *sim) {
    return &sim->shots->flying;
}

static float distance_to_body(const mst_sim *sim, mst_entity entity, mst_vec3 point) {
    mst_footprint footprint = mst_entity_footprint(sim, entity);
    float across = mst_maxf(mst_footprint_distance(&footprint, mst_vec3_on_ground(point)), 0.0f);
    float above = mst_maxf(fabsf(point.y - middle_of(sim, entity).y) - 0.5f * body_height, 0.0f);
    return sqrtf(across * across + above * above);
}

static bool may_harm(const mst_shots *self, const mst_shot *shot, mst_entity entity) {
    const mst_sim *sim = self->sim;
    return mst_entity_is_present(sim, entity) && mst_pool_get(self->healths, entity) &&
           (shot->friendly_fire || mst_players_are_enemies(sim, shot->owner, mst_entity_owner(sim, entity))) &&
           shot->targets & mst_target_layer(sim, entity);
}

static void strike(mst_sim *sim, const mst_shot *shot, mst_entity entity, float share) {
    mst_health_damage(sim, entity, (mst_blow){shot->attacker, shot->damage_type, shot->damage * share, shot->owner});
    for (int i = 0; i < shot->modifiers.count && mst_entity_is_present(sim, entity); i++) {
        mst_modifier modifier = shot->modifiers.items[i];
        if (!modifier.tag) {
            modifier.tag = shot->weapon ? shot->weapon : shot->attacker_type;
            modifier.stacking = MST_STACK_STRONGEST;
        }
        mst_stats_add(sim, entity, &modifier);
    }
}

// `struck` may be zero.
static void burst(mst_shots *self, const mst_shot *shot, mst_vec3 point, mst_entity struck) {
    mst_sim *sim = self->sim;
    mst_array_push(&sim->events, (mst_event){self->impact, shot->attacker, shot->attacker_type, shot->owner, struck,
                                             shot->weapon, .position = point});
    if (struck) {
        strike(sim, shot, struck, 1.0f);
    }
    if (shot->splash <= 0.0f) {
        return;
    }
    mst_neighbours_find(sim, mst_vec3_on_ground(point), shot->splash, &self->near);
    for (int i = 0; i < self->near.count; i++) {
        mst_entity entity = self->near.items[i].entity;
        if (entity != struck && may_harm(self, shot, entity)) {
            float share = 1.0f - distance_to_body(sim, entity, point) / shot->splash;
            if (share > 0.0f) {
                strike(sim, shot, entity, share);
            }
        }
    }
}

// Its own target if that is there, and otherwise whoever is in its place.
static mst_entity find_struck(mst_shots *self, const mst_shot *shot) {
    mst_sim *sim = self->sim;
    if (mst_entity_is_present(sim, shot->target) &&
        distance_to_body(sim, shot->target, shot->position) <= landing_slack) {
        return shot->target;
    }
    mst_neighbours_find(sim, mst_vec3_on_ground(shot->position), 0.0f, &self->near);
    for (int i = 0; i < self->near.count; i++) {
        mst_entity entity = self->near.items[i].entity;
        if (may_harm(self, shot, entity) && distance_to_body(sim, entity, shot->position) <= 0.0f) {
            return entity;
        }
    }
    return 0;
}

// Moves it on for that long. False if the ground or the water stopped it.
static bool fly(mst_shots *self, mst_shot *shot, float seconds) {
    const mst_sim *sim = self->sim;
    mst_flight flight = {shot->position, shot->velocity, gravity_of(shot->kind)};
    bool is_stopped = sim->has_terrain && mst_flight_meets_ground(&flight, sim->map, seconds, &seconds);
    flight = mst_flight_after(&flight, seconds);
    shot->position = flight.position;
    shot->velocity = flight.velocity;
    if (shot->age > shot->life) {
        float water = mst_map_water_level_at(sim->map, mst_vec3_on_ground(shot->position));
        is_stopped |= shot->position.y < water;
        shot->position.y = mst_maxf(shot->position.y, water);
    }
    return !is_stopped;
}

// Each of these returns whether the shot goes on.

static bool step_instant(mst_shots *self, mst_shot *shot) {
    if (shot->age > 0) {
        return shot->age < shot->life;
    }
    mst_shot ray = *shot;
    bool is_through = shot->life == 0 || fly(self, &ray, MST_TICK_SECONDS);
    shot->mark = is_through ? shot->mark : ray.position;
    burst(self, shot, shot->mark, is_through && mst_entity_is_present(self->sim, shot->target) ? shot->target : 0);
    return shot->life > 0;
}

// One that finds nobody at its mark, and has no splash, flies on until it comes down.
static bool step_ballistic(mst_shots *self, mst_shot *shot) {
    bool goes_on = shot->age == 0 || (fly(self, shot, MST_TICK_SECONDS) && shot->age < MOST_AGE);
    mst_entity struck = goes_on && shot->age == shot->life ? find_struck(self, shot) : 0;
    if (!goes_on || struck || (shot->age == shot->life && shot->splash > 0.0f)) {
        burst(self, shot, shot->position, struck);
        return false;
    }
    return true;
}

// With its target gone, it goes on to where that was last heading.
static bool step_homing(mst_shots *self, mst_shot *shot) {
    mst_sim *sim = self->sim;
    if (shot->age == 0) {
        return true;
    }
    float stride = shot->speed * MST_TICK_SECONDS;
    if (mst_entity_is_present(sim, shot->target)) {
        bool has_caught = distance_to_body(sim, shot->target, shot->position) <= stride;
        shot->mark =
            has_caught ? middle_of(sim, shot->target) : lead(sim, shot->position, shot->speed, shot->target).point;
        if (has_caught) {
            burst(self, shot, shot->mark, shot->target);
            return false;
        }
    }
    mst_vec3 way = mst_vec3_subtract(shot->mark, shot->position);
    shot->velocity = mst_vec3_scale(mst_vec3_normalize(way), shot->speed);
    bool is_there = mst_vec3_length(way) <= stride && !mst_entity_is_present(sim, shot->target);
    if (!fly(self, shot, MST_TICK_SECONDS) || is_there || shot->age >= shot->life) {
        burst(self, shot, shot->position, 0);
        return false;
    }
    return true;
}

static void step(void *context) {
    mst_shots *self = context;
    int kept = 0;
    for (int i = 0; i < self->flying.count; i++) {
        mst_shot *shot = &self->flying.items[i];
        bool goes_on = shot->kind == MST_SHOT_BALLISTIC ? step_ballistic(self, shot)
                       : shot->kind == MST_SHOT_HOMING  ? step_homing(self, shot)
                                                        : step_instant(self, shot);
        if (goes_on) {
            shot->age++;
            self->flying.items[kept++] = *shot;
        } else {
            mst_list_free(&mst_modifier_schema, (mst_list *)&shot->modifiers);
        }
    }
    self->flying.count = kept;
}

static void write(const void *context, mst_bytes *bytes) {
    mst_records_write(bytes, &shots_schema, context, 1, MST_RECORD_WHOLE);
}

static void write_hashed(const void *context, mst_bytes *bytes) {
    mst_records_write(bytes, &shots_schema, context, 1, MST_RECORD_HASHED);
}

static bool read(void *context, mst_reader *reader, mst_error *error) {
    mst_shots *self = context;
    return mst_records_read(reader, &self->sim->ecs->symbols, &shots_schema, self, 1, error);
}

static void destroy(void *context) {
    mst_shots *self = context;
    mst_record_free(&shots_schema, self);
    mst_array_free(&self->near);
    mst_free(self);
}

void mst_shots_install(mst_sim *sim) {
    sim->shots = MST_NEW(mst_shots);
    *sim->shots = (mst_shots){
        .sim = sim,
        .healths = mst_ecs_register(sim->ecs, &mst_health_schema),
        .fired = mst_sim_symbol(sim, "fired"),
        .impact = mst_sim_symbol(sim, "impact"),
    };
    mst_sim_add_system(sim, &(mst_system){"shots", sim->shots, .step = step, .write = write,
                                          .write_hashed = write_hashed, .read = read, .destroy = destroy});
}
