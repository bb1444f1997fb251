// From what lanes of bodies have seen to the steps that they take. The including file defines the lanes.
#include "world/nav/crowd_find.h"
#include "world/nav/crowd_load.h"

enum { SLIDING_ROUNDS = 2 };

// As fractions of a body's speed.
static const float creeping_speed = 0.25f; // a queue keeps pressing on, so that no ring of waiting bodies lasts
static const float most_swerve = 0.6f;
static const float standing_swerve = 0.1f;
static const float least_turning_speed = 0.4f;

// A standing body puts up with this much, in radii and radii a second, so that a crowd comes to rest.
static const float ignored_push = 0.015f;
static const float ignored_swerve = 0.5f;

static const float swerve_blend = 0.4f;   // of each tick's swerve into the last, which keeps a walker from dithering
static const float alignment_gain = 1.6f; // those that walk together keep parallel, rather than funnel into a file
static const float backing = 0.6f;        // how readily a walker backs off from one that is pushed back at it
static const float braking = 2.0f;        // times the acceleration

KERNEL vectors choose_vectors(ints condition, vectors chosen, vectors otherwise) {
    return (vectors){choose(condition, chosen.x, otherwise.x), choose(condition, chosen.z, otherwise.z)};
}

KERNEL vectors only_vectors(ints condition, vectors vector) {
    return (vectors){only(condition, vector.x), only(condition, vector.z)};
}

KERNEL vectors normalized(vectors vector) {
    return scaled(vector, 1.0f / length_of(vector));
}

KERNEL vectors no_longer_than(vectors vector, floats most) {
    return scaled(vector, lesser(most / length_of(vector), spread(1.0f)));
}

KERNEL vectors turn_towards(vectors facing, vectors wanted, floats most_angle) {
    // From a series for the tangent of half the angle, the cosine and sine follow by division.
    floats half = 0.5f * most_angle;
    floats tangent = half + half * half * half * (1.0f / 3.0f);
    floats scale = 1.0f / (1.0f + tangent * tangent);
    floats cosine = (1.0f - tangent * tangent) * scale;
    floats sine = 2.0f * tangent * scale;
    floats across = cross(facing, wanted);
    // The cosine alone cannot tell small angles apart.
    ints reaches = (most_angle >= MST_PI) | (magnitude(across) * cosine < dot(facing, wanted) * sine);
    vectors turned = plus(scaled(facing, cosine), (vectors){-facing.z, facing.x}, choose(across < 0.0f, -sine, sine));
    return choose_vectors(reaches, wanted, normalized(turned));
}

// Drops what a standing body puts up with, and notes what each body met.
KERNEL void sift(mst_squad *squad, int lane, const viewers *self, impressions *seen) {
    floats least_push = ignored_push * self->bodies.radius;
    floats least_swerve = ignored_swerve * self->bodies.radius;
    ints yields = has_stance(&self->bodies, MST_STANCE_YIELDING);
    ints is_pushed = yields & (dot(seen->push, seen->push) > least_push * least_push);
    ints makes_way = yields & (dot(seen->swerve, seen->swerve) > least_swerve * least_swerve);
    store_floats(squad->met + lane, pick(is_pushed, MST_MET_PUSH, 0) + pick(makes_way, MST_MET_WALKER, 0) +
                                        pick(seen->touches_party, MST_MET_PARTY, 0) +
                                        pick(seen->sees_blocker, MST_MET_BLOCKER, 0));

    vectors last = load_vectors(&squad->swerve, lane);
    vectors blended = plus(scaled(last, spread(1.0f - swerve_blend)), seen->swerve, spread(swerve_blend));
    blended = only_vectors(self->walk & (dot(blended, blended) > tiny), blended);
    store_vectors(&squad->swerve, lane, blended);
    seen->swerve = choose_vectors(makes_way, seen->swerve, blended);
    seen->push = only_vectors(self->walk | is_pushed, seen->push);
}

KERNEL vectors choose_velocity(const mst_squad *squad, int lane, const viewers *self, const impressions *seen) {
    floats top_speed = load_floats(squad->top_speed + lane);
    vectors heading =
        normalized(plus(self->heading, seen->stream, alignment_gain * load_floats(squad->flocking + lane)));
    floats speed =
        lesser(self->speed, greater(seen->speed_limit, creeping_speed * top_speed * self->pushiness * self->resolve));

    // Swerving only turns a walker; whether it slows is for the queue to decide.
    floats widest = most_swerve * speed + standing_swerve * self->speed;
    floats aside = lesser(greater(cross(heading, seen->swerve), -widest), widest);
    vectors walking = plus(scaled(heading, speed), (vectors){-heading.z, heading.x}, aside);
    ints has_wish = self->speed > 0.0f;
    return no_longer_than(choose_vectors(has_wish, walking, seen->swerve), choose(has_wish, self->speed, top_speed));
}

// Sets the facing and the pace, and returns the velocity that they give.
KERNEL vectors drive(mst_squad *squad, int lane, vectors wanted) {
    vectors facing = load_vectors(&squad->facing, lane);
    floats pace = load_floats(squad->pace + lane);
    floats turn_radius = load_floats(squad->turn_radius + lane);
    floats turn_rate = load_floats(squad->turn_rate + lane);
    floats speed = root(dot(wanted, wanted));
    ints has_wish = speed > 1e-4f;
    ints needs_way = turn_radius > 0.0f;
    vectors direction = scaled(wanted, 1.0f / greater(speed, spread(tiny)));

    turn_rate = choose(needs_way, lesser(turn_rate, pace / greater(turn_radius, spread(tiny))), turn_rate);
    facing = choose_vectors(has_wish, turn_towards(facing, direction, turn_rate * squad->seconds), facing);
    floats alignment = positive(dot(facing, direction));
    speed = only(has_wish, speed * greater(alignment * alignment, pick(needs_way, least_turning_speed, 0.0f)));
    speed = greater(speed, load_floats(squad->least_speed + lane));
    floats change = load_floats(squad->acceleration + lane) * squad->seconds;
    pace = lesser(greater(speed, pace - braking * change), pace + change);
    store_vectors(&squad->facing, lane, facing);
    store_floats(squad->pace + lane, pace);
    return scaled(facing, pace);
}

KERNEL floats excess_towards(const mst_squad *squad, int lane, int neighbour, vectors step) {
    return dot(step, load_vectors(&squad->towards[neighbour], lane)) - load_floats(squad->room[neighbour] + lane);
}

// Takes out of the step what would carry it into each neighbour in turn. That is one long chain, so it first checks
// whether there is any need.
KERNEL vectors slide(const mst_squad *squad, int lane, vectors step) {
    int most = most_neighbours(squad, lane);
    for (int round = 0; round < SLIDING_ROUNDS; round++) {
        ints hits = {0};
        for (int i = 0; i < most; i++) {
            hits |= excess_towards(squad, lane, i, step) > 0.0f;
        }
        if (!any(hits)) {
            break;
        }
        for (int i = 0; i < most; i++) {
            floats excess = excess_towards(squad, lane, i, step);
            step = choose_vectors(excess > 0.0f, plus(step, load_vectors(&squad->towards[i], lane), -excess), step);
        }
    }
    return step;
}

KERNEL ints can_stop(const mst_squad *squad, int lane) {
    return load_floats(squad->least_speed + lane) == 0.0f;
}

KERNEL void form_wishes(mst_squad *squad, int lane) {
    viewers self = {
        .bodies = load_figures(squad->figures, squad->slots + lane, 1),
        .heading = load_vectors(&squad->heading, lane),
        .speed = load_floats(squad->wished_speed + lane),
        .pushiness = load_floats(squad->pushiness + lane),
        .resolve = load_floats(squad->resolve + lane),
        .per_sight = 1.0f / load_floats(squad->sight + lane),
    };
    self.walk = is_walking(&self.bodies);
    impressions seen = look(squad, lane, &self);
    sift(squad, lane, &self, &seen);
    store_vectors(&squad->wanted, lane, choose_velocity(squad, lane, &self, &seen));
    floats retreat = only(self.walk, lesser(seen.speed_limit, spread(0.0f)));
    store_vectors(&squad->push, lane, plus(seen.push, self.heading, retreat * (backing * squad->seconds)));
}

KERNEL void take_step(mst_squad *squad, int lane) {
    vectors velocity = drive(squad, lane, load_vectors(&squad->wanted, lane));
    floats fastest = greater(MST_JOSTLED_SPEED * load_floats(squad->top_speed + lane), load_floats(squad->pace + lane));
    vectors step = plus(load_vectors(&squad->push, lane), velocity, spread(squad->seconds));
    store_vectors(&squad->step, lane, no_longer_than(step, fastest * squad->seconds));
}

// Each stage is one long chain of roots and divisions. In a loop of its own, the CPU overlaps those of several lanes.
KERNEL void propose_steps(mst_squad *squad) {
    for (int lane = 0; lane < squad->count; lane += LANES) {
        form_wishes(squad, lane);
    }
    for (int lane = 0; lane < squad->count; lane += LANES) {
        take_step(squad, lane);
    }
    for (int lane = 0; lane < squad->count; lane += LANES) {
        vectors step = load_vectors(&squad->step, lane);
        store_vectors(&squad->step, lane, choose_vectors(can_stop(squad, lane), slide(squad, lane, step), step));
    }
}

KERNEL void limit_steps(mst_squad *squad) {
    const float slack = 1e-4f; // metres; without it, rounding would stop a step that slides exactly along a core
    for (int lane = 0; lane < squad->count; lane += LANES) {
        vectors step = load_vectors(&squad->step, lane);
        floats allowed = spread(1.0f);
        int most = most_neighbours(squad, lane);
        for (int i = 0; i < most; i++) {
            floats approach = dot(step, load_vectors(&squad->towards[i], lane));
            floats room = load_floats(squad->room[i] + lane);
            allowed =
                lesser(allowed, choose(approach > room + slack, room / greater(approach, spread(slack)), allowed));
        }
        store_vectors(&squad->step, lane, choose_vectors(can_stop(squad, lane), scaled(step, allowed), step));
    }
}

static const mst_crowd_kernels kernels = {load_members, list_neighbours, propose_steps, limit_steps};
