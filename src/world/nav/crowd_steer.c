// Forms squads, and does for each member what differs too much between bodies for the kernels: going
// round blockers, and walls.
#include "world/nav/crowd_steer.h"

#include "core/base/hash.h"
#include "world/nav/crowd_walls.h"

enum { VEER_TRIES = 4 };

static const float least_step_radii = 0.01f; // for a standing body
static const float leaving_radii = 2.5f;     // a second; a blocker that moves off this fast is not in the way

// The cosine and sine of each sixteenth of a turn.
static const mst_vec2 veer_turns[MST_BODY_MOST_VEER + 1] = {
    {1.0f, 0.0f}, {0.9238795f, 0.3826834f},  {0.7071068f, 0.7071068f},  {0.3826834f, 0.9238795f},
    {0.0f, 1.0f}, {-0.3826834f, 0.9238795f}, {-0.7071068f, 0.7071068f},
};

static const mst_gait sleeping_gait = {.range = 1e6f, .pushiness = 1.0f, .resolve = 1.0f};

static mst_vec2 veered(mst_vec2 heading, int veer) {
    mst_vec2 turn = veer_turns[veer < 0 ? -veer : veer];
    float sine = veer < 0 ? -turn.z : turn.z;
    return (mst_vec2){heading.x * turn.x - heading.z * sine, heading.x * sine + heading.z * turn.x};
}

static bool is_blocked(const mst_squad *squad, int lane, mst_vec2 direction) {
    const mst_body *body = squad->bodies[lane];
    for (int i = 0; i < squad->neighbour_counts[lane]; i++) {
        const mst_crowd_figure *other = &squad->figures[squad->neighbours[lane][i]];
        mst_vec2 offset = mst_vec2_subtract(other->position, body->position);
        float ahead = mst_vec2_dot(offset, direction);
        float aside = mst_vec2_cross(direction, offset);
        float touching = other->radius + body->radius;
        float depth = touching * touching - aside * aside;
        bool is_firm = (other->badge & MST_BADGE_TEAM) != body->team << MST_BADGE_TEAM_SHIFT ||
                       ((other->badge & MST_BADGE_STANCE) == MST_STANCE_HOLDING && !body->sidles);
        if (is_firm && ahead > 0.0f && depth > 0.0f && ahead - sqrtf(depth) < squad->sight[lane] &&
            mst_vec2_dot(other->velocity, direction) < leaving_radii * other->radius) {
            return true;
        }
    }
    return false;
}

static bool leads_into_wall(const mst_body *body, const mst_gait *gait, mst_vec2 direction) {
    float distance = 0.5f * body->radius;
    mst_vec2 slid = mst_slide_along_walls(gait->ground, body->position, body->radius, direction,
                                          mst_vec2_scale(direction, distance));
    return mst_vec2_dot(slid, direction) < 0.5f * distance;
}

// Follows the outline of whatever blocks the way: it keeps to one side, and turns back towards its heading as soon
// as it can. At a dead end it tries the other side. False if no direction that it tried is free.
static bool go_round_blockers(const mst_squad *squad, int lane) {
    mst_body *body = squad->bodies[lane];
    const mst_gait *gait = squad->gaits[lane];
    bool leftwards = body->veer != 0 ? body->veer < 0 : mst_vec2_cross(gait->heading, body->swerve) < 0.0f;
    int side = leftwards ? -1 : 1;
    int first = mst_max(side * body->veer - 1, 0);
    for (int amount = first; amount < first + VEER_TRIES; amount++) {
        if (amount > MST_BODY_MOST_VEER) {
            body->veer = -side * 2;
            return false;
        }
        body->veer = side * amount;
        mst_vec2 direction = veered(gait->heading, body->veer);
        if (!is_blocked(squad, lane, direction) && (amount == 0 || !leads_into_wall(body, gait, direction))) {
            return true;
        }
    }
    return false;
}

static bool sees_motion(const mst_squad *squad, int lane) {
    for (int i = 0; i < squad->neighbour_counts[lane]; i++) {
        const mst_crowd_figure *other = &squad->figures[squad->neighbours[lane][i]];
        if (other->badge & MST_STANCE_WALKING || other->velocity.x != 0.0f || other->velocity.z != 0.0f) {
            return true;
        }
    }
    return false;
}

static void put_vector(mst_squad_vectors *vectors, int lane, mst_vec2 vector) {
    vectors->x[lane] = vector.x;
    vectors->z[lane] = vector.z;
}

static mst_vec2 get_vector(const mst_squad_vectors *vectors, int lane) {
    return (mst_vec2){vectors->x[lane], vectors->z[lane]};
}

static void avoid_blockers(mst_squad *squad, int lane) {
    mst_body *body = squad->bodies[lane];
    const mst_gait *gait = squad->gaits[lane];
    if (gait->wished_speed > 0.0f && (body->met & MST_MET_BLOCKER || body->veer != 0)) {
        squad->wished_speed[lane] = go_round_blockers(squad, lane) ? gait->wished_speed : 0.0f;
        put_vector(&squad->heading, lane, veered(gait->heading, body->veer));
    } else {
        body->veer = 0;
    }
}

static void finish(const mst_squad *squad, int lane, bool met_wall) {
    mst_body *body = squad->bodies[lane];
    body->met = (uint32_t)squad->met[lane];
    if (!body->awake) {
        body->awake = (body->met & (MST_MET_PUSH | MST_MET_WALKER)) != 0;
        return;
    }
    mst_vec2 position = mst_vec2_add(body->position, get_vector(&squad->step, lane));
    const mst_nav_class *ground = squad->gaits[lane]->ground;
    // A step that bent round a corner may, once shortened, end in it.
    bool ends_in_wall = met_wall && !mst_nav_is_open(ground, mst_nav_cell_of(ground, position));
    bool only_trembles =
        squad->pace[lane] == 0.0f && mst_vec2_distance(position, body->position) < least_step_radii * body->radius;
    if (ends_in_wall || only_trembles) {
        position = body->position;
    }
    body->velocity = mst_vec2_scale(mst_vec2_subtract(position, body->position), 1.0f / squad->seconds);
    body->position = position;
    body->facing = get_vector(&squad->facing, lane);
    body->swerve = get_vector(&squad->swerve, lane);
    body->pace = squad->pace[lane];
    body->awake = body->pace > 0.0f || body->velocity.x != 0.0f || body->velocity.z != 0.0f;
}

// True if it met one.
static bool slide_along_walls(mst_squad *squad, int lane) {
    const mst_body *body = squad->bodies[lane];
    const mst_gait *gait = squad->gaits[lane];
    mst_vec2 step = get_vector(&squad->step, lane);
    if (!body->awake || mst_step_is_in_the_open(gait->ground, body->position, step)) {
        return false;
    }
    put_vector(&squad->step, lane,
               mst_slide_along_walls(gait->ground, body->position, body->radius, gait->heading, step));
    return true;
}

static void fill_spare_lanes(mst_squad *squad) {
    for (int lane = squad->count; lane % MST_WIDEST_LANES != 0; lane++) {
        squad->slots[lane] = squad->slots[lane - 1];
        squad->bodies[lane] = squad->bodies[lane - 1];
        squad->gaits[lane] = squad->gaits[lane - 1];
    }
}

static void move_squad(const mst_crowd_scene *scene, mst_squad *squad) {
    fill_spare_lanes(squad);
    scene->kernels->load_members(squad);
    scene->kernels->list_neighbours(scene->index, squad);
    bool sleeps_on[MST_SQUAD_SIZE] = {0};
    for (int lane = 0; lane < squad->count; lane++) {
        sleeps_on[lane] = !squad->bodies[lane]->awake && !sees_motion(squad, lane);
        if (sleeps_on[lane]) {
            squad->neighbour_counts[lane] = 0;
        } else {
            avoid_blockers(squad, lane);
        }
    }
    scene->kernels->propose_steps(squad);
    bool met_wall[MST_SQUAD_SIZE] = {0};
    for (int lane = 0; lane < squad->count; lane++) {
        met_wall[lane] = slide_along_walls(squad, lane);
    }
    scene->kernels->limit_steps(squad);
    for (int lane = 0; lane < squad->count; lane++) {
        if (!sleeps_on[lane]) {
            finish(squad, lane, met_wall[lane]);
        }
    }
}

void mst_crowd_steer(const mst_crowd_scene *scene, mst_squad *squad, int begin, int end) {
    const int32_t *order = scene->index->order.items;
    squad->figures = scene->index->figures;
    squad->seconds = scene->tick_seconds;
    for (int slot = begin; slot < end;) {
        int count = 0;
        for (; slot < end && count < MST_SQUAD_SIZE; slot++) {
            mst_crowd_prefetch(scene->entries, order, slot, scene->index->order.count);
            const mst_crowd_entry *entry = &scene->entries[order[slot]];
            squad->slots[count] = slot;
            squad->bodies[count] = entry->body;
            squad->gaits[count] = entry->body->awake ? &entry->gait : &sleeping_gait;
            count += entry->body->awake || entry->body->stance != MST_STANCE_HOLDING;
        }
        squad->count = count;
        move_squad(scene, squad);
    }
}
