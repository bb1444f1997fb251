// What the files of the movement system share.
//
// A tick has five parts: note the changes to the ground; serve the queue of searches; advance the formations; guide
// each unit, which gives its gait; let the crowd move them all, and write the transforms of those that stirred.
#pragma once

#include "world/nav/crowd.h"
#include "world/nav/flow.h"
#include "world/scene/transform.h"
#include "world/sim/movement.h"

// Counters of ticks stop or wrap here.
enum { MST_MOTION_MOST_TICKS = 1 << 24 };

// All that decides a unit's class in the nav.
typedef struct mst_footing {
    uint32_t surfaces;
    float radius, climb, descend, draught;
    int team;
} mst_footing;

typedef enum mst_search { MST_SEARCH_NONE, MST_SEARCH_FIND, MST_SEARCH_REPAIR } mst_search;

typedef enum mst_guidance {
    MST_GUIDANCE_NONE,     // it has nothing to follow yet
    MST_GUIDANCE_ROUTE,    // `waypoint`, and then `route`
    MST_GUIDANCE_STRAIGHT, // an approach with nothing in the way
    MST_GUIDANCE_FLOW,     // its group's
    MST_GUIDANCE_SEAT,     // its place in a formation, with nothing in the way
} mst_guidance;

// Where a flow next bends round a wall.
typedef struct mst_corner {
    mst_vec2 point;
    float room; // for lanes beside it; negative if that is to the left
} mst_corner;

// The `motion` component. What most ticks read comes first.
typedef struct mst_motion {
    mst_body body;
    int status;        // an mst_move_status
    int guidance;      // an mst_guidance
    int search;        // an mst_search: what it is in the queue for
    int group;         // an index plus one, or zero
    mst_vec2 waypoint; // for a standing unit, the place that it keeps to
    mst_vec2 look;     // where to turn once it stands; zero for nowhere
    float nearest;     // the least distance so far to what it is heading for
    int stalled;       // ticks since that fell; for a standing unit, since it was last jostled
    float beyond;      // the length of `route`, from `waypoint` on
    float reach;       // of an approach, its distance; of a move, the radius in which its party fits
    int held_up; // ticks that it has been near `snag`, by a wall or a blocker; if it sidles, ticks that it still will
    bool approaches;
    bool holds_on_arrival;
    bool has_seat;
    mst_route route; // the points after `waypoint`, last first

    // Caches.
    mst_footing footing;
    const mst_nav_class *ground; // for that footing

    mst_vec2 goal;    // what a search would be for; of an approach, where the target was when the way was chosen
    int patience;     // ticks for which a standing unit will still try to get back to its place
    int arrival_tick; // or -1 if an approach got within its distance
    mst_footprint target;
    mst_vec2 snag;
    bool on_errand;

    // In a group.
    mst_vec2 seat;
    float lane;  // from 0 on the left of the stream to 1
    float swing; // the sine of the angle by which it heads to the right of the flow, to keep its lane
    mst_corner corner;
    int lingered; // ticks spent near the end
} mst_motion;

// The flow field for those members of a group that are of one class.
typedef struct mst_group_flow {
    mst_footing footing;
    mst_vec2 end;
    mst_flow_area area;

    // Caches.
    const mst_nav_class *ground;
    mst_flow *field;
} mst_group_flow;

enum { MST_GROUP_MOST_FLOWS = 8 };

typedef MST_ARRAY(mst_group_flow) mst_group_flows;

// Units that were given one order. One without members is a free slot.
typedef struct mst_group {
    mst_entity_list members; // in a formation, in the order of their seats; may still list some that have left
    mst_vec2 goal;
    bool searching; // it is in the queue, and has no flows
    mst_group_flows flows;

    int formation; // an mst_formation
    bool is_seated;
    mst_vec2 centre; // of the seats
    mst_vec2 facing;
    mst_route guide; // the points that the centre has yet to pass, last first
    float pace;      // a cache
} mst_group;

// One of the two is set.
typedef struct mst_search_request {
    mst_entity unit;
    int group;
} mst_search_request;

// What the parallel part of a tick leaves to be done for a unit.
enum { MST_CHORE_POSE = 1, MST_CHORE_QUEUE = 2, MST_CHORE_GROUND = 4 };

struct mst_movement {
    mst_movement_def def;
    mst_pool *transforms, *movers, *motions;

    int tick;
    MST_ARRAY(mst_group) groups;
    MST_ARRAY(mst_search_request) queue;

    // Scratch.
    mst_crowd *crowd;
    mst_router *routers[MST_MAX_THREADS];
    MST_ARRAY(uint8_t) chores;
};

// movement.c

const mst_nav_class *mst_footing_class(mst_nav *nav, const mst_footing *footing);

// Brings the cached class up to date. Not for worker threads.
const mst_nav_class *mst_motion_find_ground(const mst_movement *movement, mst_entity entity);

// Ends the order; the unit then keeps to where it is.
void mst_motion_rest(mst_motion *motion, mst_move_status status, mst_stance stance);

// Starts the count of ticks without progress afresh.
void mst_motion_follow(mst_motion *motion, mst_guidance guidance);

// True if the unit stood in a closed cell, and has been moved.
bool mst_motion_leave_wall(mst_motion *motion);

// Drops the members that have left, and frees a group that has none.
void mst_group_prune(mst_movement *movement, int index);

// Every attached entity has one.
static inline const mst_mover *mst_movement_mover(const mst_movement *movement, mst_entity entity) {
    return mst_pool_at(movement->movers, mst_pool_index(movement->movers, entity));
}

static inline bool mst_motion_knows_ground(const mst_motion *motion, const mst_mover *mover) {
    const mst_footing *known = &motion->footing;
    return motion->ground && known->surfaces == mover->surfaces && known->radius == mover->radius &&
           known->climb == mover->climb && known->descend == mover->descend && known->draught == mover->draught &&
           known->team == motion->body.team;
}

static inline bool mst_motion_has_order(const mst_motion *motion) {
    return motion->status == MST_MOVE_WAITING || motion->status == MST_MOVE_MOVING;
}

// Whether a standing unit is away from its place.
static inline bool mst_motion_is_displaced(const mst_motion *motion) {
    mst_vec2 offset = mst_vec2_subtract(motion->waypoint, motion->body.position);
    return mst_vec2_dot(offset, offset) > 0.25f * motion->body.radius * motion->body.radius;
}

// Spreads work that is done once in `period` ticks, a power of two, over those ticks.
static inline bool mst_movement_is_due(const mst_movement *movement, uint32_t id, uint32_t period) {
    return (((uint32_t)movement->tick + id) & (period - 1)) == 0;
}

// movement_route.c

// The point of an approach's target that is nearest to the unit.
mst_vec2 mst_motion_target_point(const mst_motion *motion);

// How much further an approaching unit has to go, in a straight line. It has arrived at zero or less.
float mst_motion_approach_gap(const mst_motion *motion);

// movement_search.c

void mst_movement_request(mst_movement *movement, mst_entity entity, mst_search search);
void mst_movement_request_group(mst_movement *movement, int index);
void mst_movement_serve_searches(mst_movement *movement);

// movement_flows.c

// The members of a group that share a class.
typedef struct mst_flow_plan {
    mst_group_flow flow;
    MST_ARRAY(mst_vec2) positions;
    float spread;    // the radius in which they fit
    mst_route route; // that they share
} mst_flow_plan;

typedef MST_ARRAY(mst_flow_plan) mst_flow_plans;

// A group's search is planned, run on any thread, and committed, which frees the plans.
mst_flow_plans mst_group_plan_flows(mst_movement *movement, int index);
void mst_flow_plan_run(mst_flow_plan *plan, mst_vec2 goal, mst_router *router);
void mst_group_commit_flows(mst_group *group, mst_flow_plans *plans);
const mst_group_flow *mst_group_flow_for(const mst_group *group, const mst_nav_class *ground);
void mst_group_drop_flows(mst_group *group);

// movement_formation.c

// Moves the formation's centre along its guide, and sets each member's seat.
void mst_formation_advance(mst_movement *movement, int index);

// movement_gathering.c

// Times the radius in which a group fits.
#define MST_WIDEST_GATHERING 2.2f

// Whether a point is not much further from the flow's end on foot than in a straight line.
bool mst_flow_is_near_end(const mst_group_flow *flow, mst_vec2 point);

// Gives a plain group's members their seats, once it has its flows, and then lets them trade.
void mst_gathering_advance(mst_movement *movement, int index);

// movement_lanes.c

// By where the members now stand.
void mst_group_assign_lanes(const mst_movement *movement, const mst_group *group);

// movement_pose.c

int mst_motion_layer(const mst_map *map, const mst_mover *mover, mst_vec2 position);

// Writes the transform; `yaw` is that of the body's facing.
// A flier eases to its height and bank over `seconds`, or takes them at once if that is zero.
void mst_motion_pose(const mst_map *map, const mst_body *body, float yaw, const mst_mover *mover, float seconds,
                     mst_transform *transform);

// movement_store.c

extern const mst_schema mst_motion_schema;
void mst_group_free(mst_group *group);
