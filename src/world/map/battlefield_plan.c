#include "world/map/battlefield_plan.h"

#include "core/base/random.h"

enum { SITE_TRIES = 400 };

static const float least_home_radius = 13.0f;
static const float usual_home_radius = 26.0f;
static const float expansion_radius = 13.0f;
static const float expansion_reach = 17.0f;
static const float gap_between_sites = 6.0f;
static const float middle_reach = 8.0f;
static const float area_for_an_expansion = 5000.0f;

// In radii of a home.
static const float home_reach = 1.3f;
static const float home_margin = 1.35f;
static const float home_margin_by_sea = 1.8f;
static const float least_home_spacing = 3.2f;

// The radius at which homes on a ring just keep their distance from each other and from the sea, for a side of 1.
static float home_radius_for_side(int players) {
    float half_chord = mst_sin(MST_PI / (float)players);
    return half_chord / (least_home_spacing + 2.0f * home_margin_by_sea * half_chord);
}

int mst_battlefield_least_side(int players) {
    return (int)(least_home_radius / home_radius_for_side(players)) + 1;
}

static mst_symmetry turn_by(float angle) {
    return (mst_symmetry){{mst_cos(angle), mst_sin(angle)}, {-mst_sin(angle), mst_cos(angle)}};
}

// Half turns, quarter turns of a square and mirrors keep the whole map; any other turn keeps only a disc.
static void choose_symmetries(mst_battlefield_plan *plan) {
    static const mst_symmetry quarter_turns[] = {
        {{1, 0}, {0, 1}}, {{0, 1}, {-1, 0}}, {{-1, 0}, {0, -1}}, {{0, -1}, {1, 0}}};
    static const mst_symmetry mirrors[] = {{{1, 0}, {0, 1}}, {{1, 0}, {0, -1}}, {{-1, 0}, {0, -1}}, {{-1, 0}, {0, 1}}};
    bool is_mirrored = plan->players == 4 && plan->half_size.x != plan->half_size.z;
    plan->is_round = 4 % plan->players != 0;
    for (int i = 0; i < plan->players; i++) {
        if (plan->is_round) {
            plan->symmetries[i] = turn_by(2.0f * MST_PI * (float)i / (float)plan->players);
        } else {
            plan->symmetries[i] = is_mirrored ? mirrors[i] : quarter_turns[i * 4 / plan->players];
        }
    }
}

float mst_plan_distance_to_edge(const mst_battlefield_plan *plan, mst_vec2 point) {
    float shorter = mst_minf(plan->half_size.x, plan->half_size.z);
    float rounding = plan->is_round ? shorter : 0.5f * shorter * (float)plan->has_sea;
    mst_vec2 half_size = plan->is_round ? (mst_vec2){shorter, shorter} : plan->half_size;
    mst_vec2 past = {fabsf(point.x) - half_size.x + rounding, fabsf(point.z) - half_size.z + rounding};
    return rounding - mst_vec2_length((mst_vec2){mst_maxf(past.x, 0.0f), mst_maxf(past.z, 0.0f)}) -
           mst_minf(mst_maxf(past.x, past.z), 0.0f);
}

// The first player is in the south-west, so that the camera looks from there over the map.
static mst_plan_site place_home(const mst_battlefield_plan *plan, mst_random *random) {
    float shorter = mst_minf(plan->half_size.x, plan->half_size.z);
    float radius = mst_minf(usual_home_radius, 2.0f * shorter * home_radius_for_side(plan->players));
    float margin = mst_maxf(radius * (plan->has_sea ? home_margin_by_sea : home_margin), 0.2f * shorter);
    mst_vec2 centre = {margin - plan->half_size.x, plan->half_size.z - margin};
    if (plan->is_round) {
        centre = mst_vec2_scale(turn_by(mst_random_between(random, 1.6f, 2.6f)).x, shorter - margin);
    } else if (plan->players == 2) {
        *(plan->half_size.x >= plan->half_size.z ? &centre.z : &centre.x) *= mst_random_between(random, 0.5f, 1.0f);
    }
    while (mst_plan_distance_to_edge(plan, centre) < margin - 1.0f) {
        centre = mst_vec2_scale(centre, 0.99f);
    }
    centre = (mst_vec2){(float)mst_floor(centre.x + 0.5f), (float)mst_floor(centre.z + 0.5f)};
    return (mst_plan_site){{centre, mst_vec2_normalize(mst_vec2_scale(centre, -1.0f)), radius}, home_reach * radius};
}

// How far an expansion there would be from touching the edge, the middle, any site or its own copies.
static float spare_room(const mst_battlefield_plan *plan, mst_vec2 point) {
    float shore = plan->has_sea ? 10.0f : 0.0f;
    float spare = mst_vec2_length(point) - middle_reach;
    spare =
        mst_minf(spare, 3.0f * (mst_plan_distance_to_edge(plan, point) - shore - expansion_reach) + expansion_reach);
    for (int player = 0; player < plan->players; player++) {
        mst_vec2 copy = mst_symmetry_apply(plan->symmetries[player], point);
        if (player > 0) {
            spare = mst_minf(spare, mst_vec2_distance(copy, point) - expansion_reach);
        }
        for (int i = 0; i < plan->site_count; i++) {
            spare = mst_minf(spare, mst_vec2_distance(copy, plan->sites[i].clearing.centre) - plan->sites[i].reach);
        }
    }
    return spare - expansion_reach;
}

// The first lies next to the home, and each later one in the largest gap that is left.
static bool find_expansion(const mst_battlefield_plan *plan, mst_random *random, mst_vec2 *best) {
    const mst_plan_site *home = &plan->sites[0];
    float next_door = home->reach + expansion_reach + 12.0f;
    float best_score = 0.0f;
    bool found = false;
    for (int i = 0; i < SITE_TRIES; i++) {
        mst_vec2 point;
        point.x = mst_random_between(random, -plan->half_size.x, plan->half_size.x);
        point.z = mst_random_between(random, -plan->half_size.z, plan->half_size.z);
        float spare = spare_room(plan, point);
        float miss = fabsf(mst_vec2_distance(point, home->clearing.centre) - next_door);
        float score = plan->site_count == 1 ? 0.1f * mst_vec2_length(point) - miss : spare;
        if (spare >= gap_between_sites && (!found || score > best_score)) {
            found = true;
            best_score = score;
            *best = point;
        }
    }
    return found;
}

// It bends one way and then the other.
static void lay_track(mst_battlefield_plan *plan, mst_random *random, mst_vec2 from, mst_vec2 to) {
    mst_plan_track *track = &plan->tracks[plan->track_count++];
    mst_vec2 across = {from.z - to.z, to.x - from.x};
    float bow = mst_random_between(random, -0.1f, 0.1f);
    float wiggle = mst_random_between(random, 0.03f, 0.07f);
    for (int i = 0; i < MST_PLAN_TRACK_POINTS; i++) {
        float along = (float)i / (MST_PLAN_TRACK_POINTS - 1);
        float aside = mst_sin(MST_PI * along) * (bow + wiggle * mst_sin(2.0f * MST_PI * along));
        track->points[i] = mst_vec2_add(mst_vec2_lerp(from, to, along), mst_vec2_scale(across, aside));
    }
}

// The nearest copy of an earlier site that lies away from `avoided`, which is a direction or zero.
static bool find_neighbour(const mst_battlefield_plan *plan, int site, mst_vec2 avoided, mst_vec2 *nearest) {
    mst_vec2 from = plan->sites[site].clearing.centre;
    bool found = false;
    for (int player = 0; player < plan->players; player++) {
        for (int other = 0; other < site; other++) {
            mst_vec2 point = mst_symmetry_apply(plan->symmetries[player], plan->sites[other].clearing.centre);
            bool is_aside = mst_vec2_dot(mst_vec2_normalize(mst_vec2_subtract(point, from)), avoided) < 0.4f;
            if (is_aside && (!found || mst_vec2_distance(point, from) < mst_vec2_distance(*nearest, from))) {
                found = true;
                *nearest = point;
            }
        }
    }
    return found;
}

// A track to an earlier site joins it to the rest. Later expansions get a second, which makes a way round the middle.
static void join_expansion(mst_battlefield_plan *plan, mst_random *random, int site) {
    mst_clearing *clearing = &plan->sites[site].clearing;
    mst_vec2 neighbour = {0};
    find_neighbour(plan, site, (mst_vec2){0}, &neighbour);
    lay_track(plan, random, clearing->centre, neighbour);
    clearing->ahead = mst_vec2_normalize(mst_vec2_subtract(neighbour, clearing->centre));
    if (site > 1 && find_neighbour(plan, site, clearing->ahead, &neighbour)) {
        lay_track(plan, random, clearing->centre, neighbour);
        mst_vec2 second = mst_vec2_normalize(mst_vec2_subtract(neighbour, clearing->centre));
        mst_vec2 between = mst_vec2_add(clearing->ahead, second);
        clearing->ahead =
            mst_vec2_length(between) > 0.1f ? mst_vec2_normalize(between) : (mst_vec2){-second.z, second.x};
    }
}

mst_battlefield_plan mst_battlefield_plan_out(const mst_battlefield_def *def) {
    mst_random random = mst_random_seeded(def->seed);
    mst_battlefield_plan plan = {.players = def->players,
                                 .half_size = {0.5f * (float)def->width, 0.5f * (float)def->height}};
    choose_symmetries(&plan);
    plan.has_sea = plan.is_round || def->style == MST_BATTLEFIELD_ISLAND;
    plan.sites[plan.site_count++] = place_home(&plan, &random);
    lay_track(&plan, &random, plan.sites[0].clearing.centre, (mst_vec2){0});

    float share = (float)def->width * (float)def->height / (float)def->players;
    int wanted = mst_clamp((int)sqrtf(share / area_for_an_expansion), 2, MST_BATTLEFIELD_MAX_EXPANSIONS);
    mst_vec2 point = {0};
    while (plan.site_count <= wanted && find_expansion(&plan, &random, &point)) {
        plan.sites[plan.site_count] = (mst_plan_site){{.centre = point, .radius = expansion_radius}, expansion_reach};
        join_expansion(&plan, &random, plan.site_count++);
    }
    return plan;
}
