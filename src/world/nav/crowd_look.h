// What lanes of bodies learn from their neighbours. The including file defines the lanes and their operations.
// A true condition is 1 in one lane and -1 in many, so conditions are only ever combined with & and |.

// Distances between two centres, as fractions of that at which the bodies touch.
static const float ally_core = 0.53f; // they come no closer
static const float heaped = 0.95f;    // of the core
static const float blocker_core = 0.96f;
static const float passing_comfort = 0.72f; // allies that go different ways squeeze by
static const float following_gap = 1.1f;
static const float following_width = 0.8f;
static const float party_contact = 1.1f;

// The same as fractions of the comfortable distance.
static const float passing_margin = 1.15f;
static const float passing_width = 0.55f;
static const float keep_right = 0.2f;  // head-on, both then choose the same side
static const float swerve_near = 1.2f; // softens a swerve at close range

// The share of an overlap that a body undoes in a tick.
static const float push_even = 0.15f;
static const float push_backwards = 0.15f; // more for the one behind, so that no pressure builds up ahead
static const float push_passing = 0.4f;
static const float push_rank = 0.2f; // more for the lower party, so that one side backs out of a narrow way
static const float push_by_blocker = 0.6f;
static const float push_by_own_party = 0.4f;
static const float push_walker_by_idle = 0.3f;
static const float push_idle_by_walker = 0.6f;
static const float push_standing = 0.28f;
static const float most_stiffness = 1.2f; // in all, or a small body between large ones would shake

// The share of a swerve that a walker takes on for an ally.
static const float swerve_passing = 0.4f;
static const float swerve_idle = 0.3f;

// How hard a walker presses on one that is in its way, as a fraction of its speed.
static const float winner_press = 0.85f;
static const float loser_press = 0.25f;
static const float beaten_press = -0.5f;
static const float party_press = 0.25f;

static const float following_rate = 4.0f; // metres a second for each metre of gap
static const float pressing_speed = 2.5f; // radii a second, at which even a stuck walker seems to come on
static const float same_way_cosine = 0.7f;
static const float head_on_cosine = -0.5f;
static const float stream_cosine = 0.25f;

static const float tiny = 1e-6f;
static const float far_away = 1e6f;

typedef struct vectors {
    floats x, z;
} vectors;

typedef struct four {
    floats first, second, third, fourth;
} four;

// The numbers from byte `offset` on, of a record for each lane.
KERNEL four load_four(const void *const records[LANES], size_t offset) {
    floats columns[4];
    transpose(records, offset, columns);
    return (four){columns[0], columns[1], columns[2], columns[3]};
}

typedef struct figures {
    floats x, z, velocity_x, velocity_z, way_x, way_z, radius;
    ints badge;
} figures;

// The slot for each lane lies `stride` after the last.
KERNEL figures load_figures(const mst_crowd_figure *all, const int32_t *slots, int stride) {
    const void *records[LANES];
    for (int lane = 0; lane < LANES; lane++) {
        records[lane] = &all[slots[lane * stride]];
    }
    four motion = load_four(records, offsetof(mst_crowd_figure, position));
    four rest = load_four(records, offsetof(mst_crowd_figure, way));
    return (figures){motion.first, motion.second, motion.third, motion.fourth,
                     rest.first,   rest.second,   rest.third,   bits_of(rest.fourth)};
}

KERNEL vectors load_vectors(const mst_squad_vectors *values, int lane) {
    return (vectors){load_floats(values->x + lane), load_floats(values->z + lane)};
}

KERNEL void store_vectors(mst_squad_vectors *values, int lane, vectors vector) {
    store_floats(values->x + lane, vector.x);
    store_floats(values->z + lane, vector.z);
}

KERNEL vectors scaled(vectors vector, floats factor) {
    return (vectors){vector.x * factor, vector.z * factor};
}

KERNEL vectors plus(vectors base, vectors vector, floats factor) {
    return (vectors){base.x + vector.x * factor, base.z + vector.z * factor};
}

KERNEL floats dot(vectors a, vectors b) {
    return a.x * b.x + a.z * b.z;
}

KERNEL floats cross(vectors a, vectors b) {
    return a.x * b.z - a.z * b.x;
}

KERNEL floats length_of(vectors vector) {
    return root(dot(vector, vector) + tiny * tiny);
}

KERNEL floats positive(floats value) {
    return greater(value, spread(0.0f));
}

KERNEL floats pick(ints condition, float chosen, float otherwise) {
    return choose(condition, spread(chosen), spread(otherwise));
}

KERNEL ints has_stance(const figures *bodies, mst_stance stance) {
    return (bodies->badge & MST_BADGE_STANCE) == (int32_t)stance;
}

KERNEL ints is_walking(const figures *bodies) {
    return (bodies->badge & (int32_t)MST_STANCE_WALKING) != 0;
}

KERNEL ints pass_through(const figures *first, const figures *second) {
    ints sidles = ((first->badge & MST_BADGE_STANCE) == MST_BADGE_SIDLING) |
                  ((second->badge & MST_BADGE_STANCE) == MST_BADGE_SIDLING);
    return sidles & (((first->badge ^ second->badge) & MST_BADGE_TEAM) == 0);
}

typedef struct viewers {
    figures bodies;
    vectors heading;
    floats speed;
    floats pushiness;
    floats resolve;
    floats per_sight;
    ints walk;
} viewers;

typedef struct impressions {
    vectors push;       // the move that would undo its share of the overlaps
    vectors swerve;     // the change of velocity that would miss those in its way
    vectors stream;     // the directions of those that walk with it, summed
    floats speed_limit; // so as not to run into an ally
    floats stiffness;   // the sum of the shares in `push`
    ints touches_party;
    ints sees_blocker;
} impressions;

// Each viewer and one neighbour.
typedef struct pairs {
    figures them;
    ints exists;
    ints they_walk;
    ints is_blocker; // an enemy or a holding body
    ints same_party, has_gathered, outranks;
    ints is_passing;  // allies that go different ways
    ints is_together; // allies that walk the same way
    vectors offset, direction;
    floats distance, touching, comfort, gap;
    floats agreement; // the cosine between their ways
    floats lead;      // from -1, when the neighbour is right behind on their common way, to 1
    floats pushiness;
    floats weight;  // over 1 for a larger ally
    floats urgency; // from 1 at contact to 0 at the edge of sight
} pairs;

KERNEL void relate(const viewers *self, pairs *pair) {
    const figures *them = &pair->them;
    ints differences = them->badge ^ self->bodies.badge;
    pair->they_walk = is_walking(them);
    pair->is_blocker = ((differences & MST_BADGE_TEAM) != 0) | has_stance(them, MST_STANCE_HOLDING);
    ints party = them->badge >> MST_BADGE_PARTY_SHIFT;
    pair->same_party = (differences >> MST_BADGE_PARTY_SHIFT == 0) & (party != 0);
    pair->has_gathered = pair->same_party & (pair->they_walk == 0) & ((party & MST_PARTY_PASSING) == 0);
    pair->outranks = party > (self->bodies.badge >> MST_BADGE_PARTY_SHIFT | MST_PARTY_PASSING);
    pair->pushiness = choose(pair->they_walk, self->pushiness, spread(1.0f));
    pair->agreement = dot((vectors){them->way_x, them->way_z}, self->heading);
    ints is_ally = pair->exists & (pair->is_blocker == 0);
    ints same_way = pair->same_party | (pair->agreement >= same_way_cosine);
    pair->is_together = is_ally & pair->they_walk & self->walk & same_way;
    pair->is_passing = is_ally & (pair->they_walk | self->walk) & (same_way == 0);
}

KERNEL void measure(const viewers *self, pairs *pair) {
    const figures *own = &self->bodies;
    const figures *them = &pair->them;
    pair->offset = (vectors){them->x - own->x, them->z - own->z};
    pair->touching = them->radius + own->radius;
    floats between_allies = choose(pair->is_passing, 1.0f - (1.0f - passing_comfort) * pair->pushiness, spread(1.0f));
    // One that stands is comfortable at a blocker's closest, or an enemy could shove it along.
    pair->comfort = pair->touching * choose(pair->is_blocker, pick(self->walk, 1.0f, blocker_core), between_allies);
    pair->gap = positive(pair->distance - pair->comfort);
    pair->lead = 0.5f * dot(pair->direction, (vectors){own->way_x + them->way_x, own->way_z + them->way_z});
    pair->weight = choose(pair->is_blocker, spread(1.0f), 2.0f * them->radius / pair->touching);
    pair->urgency = only(pair->exists, positive(1.0f - pair->gap * self->per_sight));
}

KERNEL void feel_push(const viewers *self, const pairs *pair, impressions *seen) {
    floats behind = lesser(greater(2.0f * pair->lead, spread(-1.0f)), spread(1.0f));
    floats by_walker = choose(pair->is_together, push_even + push_backwards * behind,
                              pick(pair->outranks, push_passing + push_rank, push_passing - push_rank));
    floats by_ally = choose(pair->they_walk, by_walker, pick(pair->same_party, push_by_own_party, push_walker_by_idle));
    floats share = choose(self->walk, choose(pair->is_blocker, spread(push_by_blocker), by_ally),
                          pick(pair->is_passing, push_idle_by_walker, push_standing));
    floats overlap = only(pair->exists, positive(pair->comfort - pair->distance));
    share = only(overlap > 0.0f, share * pair->weight);
    seen->push = plus(seen->push, pair->direction, -(overlap * share));
    seen->stiffness += share;
}

// Turns the closing velocity by as much as the two would fail to clear each other.
KERNEL void plan_swerve(const viewers *self, const pairs *pair, impressions *seen) {
    ints may_cross = pair->exists & (pair->is_passing | (self->walk & (pair->is_together == 0)));
    if (!any(may_cross)) {
        return;
    }
    const figures *them = &pair->them;
    floats pressing = choose(self->walk, spread(0.0f), them->radius * pressing_speed);
    vectors theirs = plus((vectors){them->velocity_x, them->velocity_z}, (vectors){them->way_x, them->way_z}, pressing);
    vectors closing = {self->heading.x * self->speed - theirs.x, self->heading.z * self->speed - theirs.z};
    floats aside = cross(closing, pair->offset) / length_of(closing);
    floats lack = positive(pair->comfort * passing_margin - magnitude(aside));
    floats as_walker =
        choose(pair->is_blocker | pair->has_gathered, spread(1.0f), pick(pair->they_walk, swerve_passing, swerve_idle));
    floats share = choose(self->walk, as_walker, spread(1.0f));
    floats turn = lack * pair->urgency * share * pair->weight / (pair->gap + swerve_near * pair->comfort);
    floats bias = only(pair->agreement < head_on_cosine, pair->comfort * keep_right);
    ints matters = may_cross & (dot(closing, pair->offset) > 0.0f);
    seen->swerve =
        plus(seen->swerve, (vectors){closing.z, -closing.x}, only(matters, choose(aside > bias, turn, -turn)));
}

KERNEL void keep_station(const viewers *self, const pairs *pair, impressions *seen) {
    const figures *them = &pair->them;
    floats aligning = only(pair->is_together & (pair->agreement > stream_cosine), pair->urgency);
    seen->stream = plus(seen->stream, (vectors){them->way_x, them->way_z}, aligning);

    ints in_front = pair->exists & (dot(pair->offset, self->heading) > 0.0f);
    floats off_line = magnitude(cross(self->heading, pair->offset));
    ints leads = pair->is_together & (pair->lead > 0.0f) & (off_line < pair->touching * following_width);
    ints meets = (pair->is_passing | pair->has_gathered) &
                 (off_line < pair->comfort * (1.0f - (1.0f - passing_width) * pair->pushiness));
    floats press = choose(pair->has_gathered, spread(party_press),
                          pick(pair->outranks & pair->they_walk, loser_press, winner_press));
    floats closing = choose(leads, (pair->distance - pair->touching * following_gap) * following_rate,
                            pair->gap * following_rate + press * self->speed * pair->pushiness);
    floats their_speed = dot((vectors){them->velocity_x, them->velocity_z}, self->heading);
    floats limit = closing + choose(leads | pair->outranks, their_speed, positive(their_speed));
    seen->speed_limit = lesser(seen->speed_limit, choose(in_front & (leads | meets), limit, spread(far_away)));
    seen->touches_party |= in_front & pair->has_gathered & (pair->distance < pair->touching * party_contact);
}

// In a deadlock, a body backs away from one with right of way, even if that is beside it, and stops pressing on its
// own.
KERNEL void give_way(const viewers *self, const pairs *pair, impressions *seen) {
    floats bearing = dot(pair->direction, self->heading);
    ints is_beaten = pair->is_passing & pair->they_walk & pair->outranks & (pair->distance < pair->touching);
    ints is_crushing = pair->is_together & (bearing > 0.0f) & (pair->distance < pair->touching * passing_comfort);
    floats limit = only(is_beaten & (bearing > head_on_cosine), beaten_press * self->speed);
    ints gives_way = (is_beaten | is_crushing) & (self->resolve == 0.0f);
    seen->speed_limit = lesser(seen->speed_limit, choose(gives_way, limit, spread(far_away)));
}

KERNEL int most_neighbours(const mst_squad *squad, int lane) {
    int most = 0;
    for (int i = lane; i < lane + LANES; i++) {
        most = mst_max(most, squad->neighbour_counts[i]);
    }
    return most;
}

typedef struct sighting {
    figures them;
    floats distance;
} sighting;

// The root and the division take long. In a short loop of their own, the CPU overlaps those of several neighbours.
KERNEL void locate(mst_squad *squad, int lane, const figures *own, sighting *sightings, int count) {
    for (int i = 0; i < count; i++) {
        figures them = load_figures(squad->figures, &squad->neighbours[lane][i], MST_COUNT_OF(squad->neighbours[0]));
        vectors offset = {them.x - own->x, them.z - own->z};
        floats distance = length_of(offset);
        sightings[i] = (sighting){them, distance};
        store_vectors(&squad->towards[i], lane, scaled(offset, 1.0f / distance));
    }
}

KERNEL impressions look(mst_squad *squad, int lane, const viewers *self) {
    impressions seen = {.speed_limit = spread(far_away)};
    ints counts = load_ints(squad->neighbour_counts + lane);
    int most = most_neighbours(squad, lane);
    bool any_is_deadlocked = any(self->resolve == 0.0f);
    sighting sightings[MST_MOST_NEIGHBOURS];
    locate(squad, lane, &self->bodies, sightings, most);
    for (int i = 0; i < most; i++) {
        pairs pair;
        pair.them = sightings[i].them;
        pair.distance = sightings[i].distance;
        pair.direction = load_vectors(&squad->towards[i], lane);
        pair.exists = (counts > i) & (pass_through(&self->bodies, &pair.them) == 0);
        relate(self, &pair);
        measure(self, &pair);
        feel_push(self, &pair, &seen);
        plan_swerve(self, &pair, &seen);
        keep_station(self, &pair, &seen);
        if (any_is_deadlocked) {
            give_way(self, &pair, &seen);
        }
        seen.sees_blocker |= pair.exists & pair.is_blocker;

        floats core = pair.touching * pick(pair.is_blocker, blocker_core, ally_core);
        // Allies that were put down inside each other's cores must be free to part in any direction.
        ints constrains = pair.exists & (pair.is_blocker | (pair.distance > heaped * core));
        store_floats(squad->room[i] + lane,
                     choose(constrains, 0.5f * positive(pair.distance - core), spread(far_away)));
    }
    seen.push = scaled(seen.push, most_stiffness / greater(seen.stiffness, spread(most_stiffness)));
    return seen;
}
