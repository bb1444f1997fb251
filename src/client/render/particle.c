#include "client/render/particle.h"

#include "core/base/random.h"

static const float least_drag = 1e-3f;           // the formula divides by it
static const uint32_t golden_turn = 0x9e3779b9u; // the golden ratio's fraction of 2^32
static const float sway_radians_per_second = 2.3f;

static float draw_from(mst_random *random, mst_range range) {
    return mst_random_between(random, range.low, range.high);
}

mst_particle mst_particle_make(const mst_particle_part *part, uint64_t seed) {
    mst_random random = mst_random_seeded(seed);
    mst_particle particle = {.part = part, .scale = 1.0f};
    particle.life = draw_from(&random, part->life);
    particle.size = 1.0f + mst_random_between(&random, -part->variety, part->variety);
    particle.phase = mst_random_between(&random, 0.0f, 2.0f * MST_PI);
    particle.spin = glm_rad(mst_random_between(&random, -part->spin, part->spin));

    // It flies away from the middle, on the side where it was born.
    float bearing = 2.0f * MST_PI * (float)((uint32_t)seed * golden_turn) * 0x1p-32f;
    vec3s outwards = mst_xyz(sinf(bearing), 0.0f, cosf(bearing));
    float distance = part->radius * sqrtf(mst_random_fraction(&random));
    float angle = glm_rad(draw_from(&random, part->angle));
    vec3s direction = mst_along(mst_xyz(0.0f, cosf(angle), 0.0f), outwards, sinf(angle));
    particle.offset = mst_along(mst_xyz(0.0f, part->height, 0.0f), outwards, distance);
    particle.velocity = glms_vec3_scale(direction, draw_from(&random, part->speed));
    return particle;
}

mst_sprite mst_particle_at(const mst_particle *particle, float age, vec3s wind) {
    const mst_particle_part *part = particle->part;
    float drag = mst_maxf(part->drag, least_drag);
    float coasted = -expm1f(-drag * age) / drag; // the time in which it would have come this far with no drag
    vec3s place = mst_along(mst_along(particle->offset, particle->velocity, coasted), wind, part->wind * age);
    place.y -= part->gravity * (age - coasted) / drag;
    if (part->sway > 0.0f) {
        float beat = sway_radians_per_second * age + particle->phase;
        vec3s sway = mst_xyz(sinf(beat), 0.0f, cosf(0.7f * beat + particle->phase));
        place = mst_along(place, sway, part->sway * mst_minf(2.0f * age, 1.0f));
    }
    vec3s velocity = mst_along(glms_vec3_scale(particle->velocity, 1.0f - drag * coasted), wind, part->wind);
    velocity.y -= part->gravity * coasted;

    float fraction = mst_clampf(age / particle->life, 0.0f, 1.0f);
    return (mst_sprite){
        .part = part,
        .position = mst_along(particle->origin, place, particle->scale),
        .streak = glms_vec3_scale(velocity, part->stretch * particle->scale),
        .size = mst_curve_at(&part->size, fraction) * particle->size * particle->scale,
        .turn = part->spin > 0.0f ? particle->phase + particle->spin * age : 0.0f,
        .colour = {{mst_curve_at(&part->colour[0], fraction), mst_curve_at(&part->colour[1], fraction),
                    mst_curve_at(&part->colour[2], fraction), mst_curve_at(&part->opacity, fraction)}},
    };
}
