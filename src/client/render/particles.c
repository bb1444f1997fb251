#include "client/render/particles.h"

#include "client/render/precipitation.h"
#include "core/base/random.h"

static const int limit_by_quality[MST_QUALITY_COUNT] = {3000, 10000, 20000};

// Far bursts and emitters come first. Within one, parts keep their order and the young cover the old, so that
// particles do not swap places from frame to frame.
typedef struct draw_order {
    float depth;
    int part;
    int particle;
} draw_order;

struct mst_particles {
    MST_ARRAY(mst_particle) alive; // oldest first
    int limit;
    uint64_t burst_count;
    MST_ARRAY(draw_order) order;
    const mst_particle_kind *rain, *snow;
    mst_precipitation weather;
    mst_sprites *sprites;
};

// As the pool fills past half, new particles are thinned evenly, so a huge battle has sparser smoke everywhere
// rather than none in places.
static void add(mst_particles *particles, const mst_particle *particle, uint64_t seed) {
    mst_random random = mst_random_seeded(~seed);
    if (mst_random_below(&random, particles->limit / 2) < particles->limit - particles->alive.count) {
        mst_array_push(&particles->alive, *particle);
    }
}

void mst_particles_burst(mst_particles *particles, const mst_burst *burst) {
    const mst_particle_kind *kind = burst->kind;
    particles->burst_count++;
    for (const mst_particle_part *part = kind->parts; part < kind->parts + kind->part_count; part++) {
        for (int number = 0; number < part->count && part->fill == MST_FILL_POINT; number++) {
            uint64_t seed = mst_hash_place(0, part->order, particles->burst_count) + (uint64_t)number;
            mst_particle particle = mst_particle_make(part, seed);
            particle.born = burst->seconds;
            particle.origin = burst->position;
            particle.scale = burst->scale;
            add(particles, &particle, seed);
        }
    }
}

// Births are evenly spaced in time, and numbered from the start of the clock.
static void stream_part(mst_particles *particles, const mst_stream *stream, const mst_particle_part *part) {
    double rate = (double)part->rate * stream->rate;
    mst_random random = mst_random_seeded(mst_hash_place((int)stream->emitter, part->order, 0));
    double phase = mst_random_fraction(&random);
    int64_t last = (int64_t)floor(stream->until * rate + phase);
    int64_t first = (int64_t)floor(fmax(stream->since, stream->until - part->life.high) * rate + phase) + 1;
    first = last - first < particles->limit ? first : last - particles->limit;
    for (int64_t number = first; number <= last; number++) {
        uint64_t seed = random.state + (uint64_t)number;
        mst_particle particle = mst_particle_make(part, seed);
        particle.born = ((double)number - phase) / rate;
        float fraction = (float)((particle.born - stream->since) / (stream->until - stream->since));
        particle.origin = glms_vec3_lerp(stream->from, stream->to, fraction);
        particle.scale = stream->scale;
        add(particles, &particle, seed);
    }
}

void mst_particles_stream(mst_particles *particles, const mst_stream *stream) {
    for (int index = 0; index < stream->kind->part_count; index++) {
        if (stream->kind->parts[index].fill == MST_FILL_POINT) {
            stream_part(particles, stream, &stream->kind->parts[index]);
        }
    }
}

float mst_particle_kind_reach(const mst_particle_kind *kind) {
    float reach = 0.0f;
    for (const mst_particle_part *part = kind->parts; part < kind->parts + kind->part_count; part++) {
        float life = part->life.high;
        float coasting = part->drag * life > 1.0f ? 1.0f / part->drag : life;
        float top_speed = part->speed.high + fabsf(part->gravity) * coasting + part->wind;
        float flight = (part->speed.high + fabsf(part->gravity) * life) * coasting + part->wind * life;
        float size = 0.0f;
        for (int key = 0; key < part->size.count; key++) {
            size = mst_maxf(size, part->size.keys[key] * (1.0f + part->variety));
        }
        float start = part->radius + fabsf(part->height) + 2.0f * part->sway;
        reach = mst_maxf(reach, start + flight + size + part->stretch * top_speed);
    }
    return reach;
}

int mst_particles_count(const mst_particles *particles) {
    return particles->alive.count;
}

// Those that are not born yet go too: the clock has been set back, as by a replay.
static void remove_dead(mst_particles *particles, double seconds) {
    const double rounding = 1e-6;
    int kept = 0;
    for (int index = 0; index < particles->alive.count; index++) {
        const mst_particle *particle = &particles->alive.items[index];
        if (seconds >= particle->born - rounding && seconds < particle->born + particle->life) {
            particles->alive.items[kept++] = *particle;
        }
    }
    particles->alive.count = kept;
}

static int compare_order(const void *first, const void *second) {
    const draw_order *a = first;
    const draw_order *b = second;
    if (a->depth != b->depth) {
        return a->depth > b->depth ? -1 : 1;
    }
    return a->part != b->part ? a->part - b->part : a->particle - b->particle;
}

static void add_alive(mst_particles *particles, const mst_render_state *state) {
    mst_array_resize(&particles->order, particles->alive.count);
    for (int index = 0; index < particles->alive.count; index++) {
        const mst_particle *particle = &particles->alive.items[index];
        float depth = glms_vec3_dot(particle->origin, state->camera.forward);
        particles->order.items[index] = (draw_order){depth, particle->part->order, index};
    }
    qsort(particles->order.items, particles->order.count, sizeof(draw_order), compare_order);
    vec3s wind = mst_particle_wind(&state->conditions);
    for (int index = 0; index < particles->order.count; index++) {
        const mst_particle *particle = &particles->alive.items[particles->order.items[index].particle];
        mst_sprite sprite = mst_particle_at(particle, (float)(state->seconds - particle->born), wind);
        mst_sprites_add(particles->sprites, state, &sprite);
    }
}

static void add_weather(mst_particles *particles, const mst_render_state *state, mst_particle_fill fill) {
    mst_precipitation_add(&particles->weather, state, particles->rain, fill, state->conditions.rain,
                          particles->sprites);
    mst_precipitation_add(&particles->weather, state, particles->snow, fill, state->conditions.snow,
                          particles->sprites);
}

static void prepare(void *self, const mst_render_state *state) {
    mst_particles *particles = self;
    remove_dead(particles, state->seconds);
    mst_precipitation_follow(&particles->weather, state);
    mst_sprites_clear(particles->sprites);
    add_weather(particles, state, MST_FILL_GROUND);
    add_alive(particles, state);
    add_weather(particles, state, MST_FILL_AIR);
}

static void draw(void *self, const mst_render_state *state, const mst_render_view *view) {
    mst_particles *particles = self;
    if (view->pass == MST_PASS_EFFECTS) {
        mst_sprites_draw(particles->sprites, state->gfx);
    }
}

static void destroy(void *self) {
    mst_particles *particles = self;
    mst_sprites_destroy(particles->sprites);
    mst_array_free(&particles->alive);
    mst_array_free(&particles->order);
    mst_free(particles);
}

mst_particles *mst_particles_create(mst_renderer *renderer, const mst_particle_kinds *kinds, mst_error *error) {
    const mst_particle_kind *rain = mst_particle_kinds_find(kinds, "rain", error);
    const mst_particle_kind *snow = mst_particle_kinds_find(kinds, "snow", error);
    mst_sprites *sprites = rain && snow ? mst_sprites_create(renderer, &kinds->pictures, error) : NULL;
    if (!sprites) {
        return NULL;
    }
    mst_particles *particles = MST_NEW(mst_particles);
    particles->limit = limit_by_quality[mst_renderer_state(renderer)->quality];
    particles->rain = rain;
    particles->snow = snow;
    particles->sprites = sprites;
    mst_renderer_add_layer(renderer, &(mst_render_layer){particles, prepare, draw, destroy});
    return particles;
}
