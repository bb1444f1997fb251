#include "client/render/precipitation.h"

#include "core/base/random.h"

// The air's pattern is a cube ahead of the camera. It has this size when the focus is this far away.
static const float air_metres = 44.0f;
static const float air_focus_distance = 60.0f;
static const float least_air_scale = 0.3f;
static const float air_near_fade = 0.15f; // of the pattern: what is nearer would be a blot on the lens

// The ground's is a square round the focus, and is too fine to see from far away.
static const float ground_metres = 56.0f;
static const float ground_fades_from = 50.0f;
static const float ground_gone_at = 110.0f;

static const float edge_share = 0.1f; // of a pattern
static const float share_by_quality[MST_QUALITY_COUNT] = {0.55f, 0.8f, 1.0f};

static float air_scale(const mst_render_state *state) {
    return mst_maxf(state->focus_distance / air_focus_distance, least_air_scale);
}

// Each coordinate goes to within a half of zero.
static vec3s wrap(vec3s place) {
    return glms_vec3_subs(glms_vec3_fract(glms_vec3_adds(place, 0.5f)), 0.5f);
}

static float edge_fade(vec3s wrapped) {
    return mst_smoothstep(0.5f, 0.5f - edge_share, glms_vec3_max(glms_vec3_abs(wrapped)));
}

void mst_precipitation_follow(mst_precipitation *weather, const mst_render_state *state) {
    vec3s stride = glms_vec3_sub(state->camera.position, weather->last_eye);
    weather->travel = wrap(mst_along(weather->travel, stride, 1.0f / (air_metres * air_scale(state))));
    weather->last_eye = state->camera.position;
}

// `home` is the particle's place in the pattern, and the sprite's position is how far it has flown from there.
static void place_in_air(const mst_precipitation *weather, const mst_render_state *state, vec3s home,
                         mst_sprite *sprite) {
    float scale = air_scale(state);
    vec3s middle = glms_vec3_scale(state->camera.forward, 0.5f + air_near_fade);
    vec3s place = mst_along(glms_vec3_sub(home, weather->travel), sprite->position, 1.0f / air_metres);
    vec3s wrapped = wrap(glms_vec3_sub(place, middle));
    vec3s from_eye = glms_vec3_add(middle, wrapped);
    sprite->position = mst_along(state->camera.position, from_eye, air_metres * scale);
    sprite->streak = glms_vec3_scale(sprite->streak, scale);
    sprite->size *= scale;
    sprite->colour.a *=
        edge_fade(wrapped) * mst_smoothstep(air_near_fade, 2.0f * air_near_fade, glms_vec3_norm(from_eye));
}

static void place_on_ground(const mst_render_state *state, vec3s home, mst_sprite *sprite) {
    vec3s wrapped = wrap(mst_along(home, state->focus, -1.0f / ground_metres));
    wrapped.y = 0.0f;
    vec3s spot = mst_along(state->focus, wrapped, ground_metres);
    mst_vec2 place = {spot.x, spot.z};
    spot.y = mst_maxf(mst_map_height_at(state->map, place), mst_map_water_level_at(state->map, place));
    sprite->position = glms_vec3_add(spot, sprite->position);
    sprite->colour.a *= edge_fade(wrapped);
}

// Particle `number` is born again and again, each time in a new place. False between its lives.
static bool sample(const mst_render_state *state, const mst_particle_part *part, int number, vec3s *home,
                   mst_sprite *sprite) {
    mst_random random = mst_random_seeded(mst_hash_place(number, part->order, 0));
    double lives = state->seconds / part->life.high + mst_random_fraction(&random);
    float age = (float)(lives - floor(lives)) * part->life.high;
    random = mst_random_seeded(mst_random_next(&random) + (uint64_t)(int64_t)floor(lives));
    mst_particle particle = mst_particle_make(part, mst_random_next(&random));
    if (age >= particle.life) {
        return false;
    }
    for (int axis = 0; axis < 3; axis++) {
        home->raw[axis] = mst_random_fraction(&random);
    }
    *sprite = mst_particle_at(&particle, age, mst_particle_wind(&state->conditions));
    return true;
}

void mst_precipitation_add(const mst_precipitation *weather, const mst_render_state *state,
                           const mst_particle_kind *kind, mst_particle_fill fill, float amount, mst_sprites *sprites) {
    if (fill == MST_FILL_GROUND) {
        amount *= state->map ? mst_smoothstep(ground_gone_at, ground_fades_from, state->focus_distance) : 0.0f;
    }
    for (const mst_particle_part *part = kind->parts; part < kind->parts + kind->part_count; part++) {
        float count = part->fill == fill ? (float)part->count * amount * share_by_quality[state->quality] : 0.0f;
        for (int number = 0; number < (int)count; number++) {
            vec3s home;
            mst_sprite sprite;
            if (!sample(state, part, number, &home, &sprite)) {
                continue;
            }
            if (fill == MST_FILL_AIR) {
                place_in_air(weather, state, home, &sprite);
            } else {
                place_on_ground(state, home, &sprite);
            }
            // The last few are faint, so that none pops in as the weather thickens.
            sprite.colour.a *= mst_smoothstep(count, 0.9f * count, (float)number);
            mst_sprites_add(sprites, state, &sprite);
        }
    }
}
