// A tree is a branch that bears two or three more at its middle and at its tip, and so on; the last ones bear
// crossed leaf cards. The trunk goes on through its tiers as one of the branches at its own tip.
#include "client/render/tree_growth.h"

#include "core/base/random.h"

#include <stdlib.h>

static const vec3s upright = {{0.0f, 1.0f, 0.0f}};
static const vec3s dead_wood = {{0.55f, 0.50f, 0.44f}};
static const vec3s cut_wood = {{0.90f, 0.76f, 0.52f}};

// Trunks start under the ground, so that they meet it on a slope.
static const float root_depth = 0.4f;
static const float stump_height = 0.42f;

typedef struct grower {
    mst_species species; // as changed for the form
    mst_plant_mesh *mesh;
    mst_random random;
    int bark_picture;
    float bearing; // of the last branch; each turns on from it, so that they spread evenly
} grower;

typedef struct branch {
    vec3s foot, direction;
    float length, radius;
    int tiers; // above zero for the trunk: this length and those above it
    int forks; // of a side branch
} branch;

typedef struct ring {
    vec3s centre;
    float radius;
} ring;

static float chance(grower *tree, float low, float high) {
    return mst_random_between(&tree->random, low, high);
}

// At right angles to `axis`, `angle` round it. At zero it is level.
static vec3s round_axis(vec3s axis, float angle) {
    vec3s level = fabsf(axis.y) < 0.99f ? glms_vec3_normalize(glms_vec3_cross(axis, upright)) : mst_perpendicular(axis);
    return mst_along(glms_vec3_scale(level, cosf(angle)), glms_vec3_cross(axis, level), sinf(angle));
}

static vec3s bent(vec3s direction, float bearing, float angle) {
    return mst_along(glms_vec3_scale(direction, cosf(angle)), round_axis(direction, bearing), sinf(angle));
}

static void add_tube(grower *tree, vec3s axis, const ring *rings, int ring_count, int sides, vec3s colour) {
    mst_plant_mesh *mesh = tree->mesh;
    for (int row = 0; row < ring_count; row++) {
        for (int side = 0; side <= sides; side++) {
            float share = (float)side / (float)sides;
            vec3s outward = round_axis(axis, 2.0f * MST_PI * share);
            vec3s normal = row > 0 && rings[row].radius == 0.0f ? axis : outward;
            vec3s position = mst_along(rings[row].centre, outward, rings[row].radius);
            mst_plant_vertex vertex = mst_plant_vertex_make(position, mst_along(normal, upright, 0.3f), colour, 0.85f);
            vertex.uv[0] = share;
            vertex.uv[1] = 0.5f * glms_vec3_dot(rings[row].centre, axis);
            vertex.picture = (float)tree->bark_picture;
            uint32_t here = (uint32_t)mesh->vertices.count;
            uint32_t below = here - (uint32_t)sides - 1;
            const uint32_t corners[] = {below - 1, below, here, below - 1, here, here - 1};
            for (int corner = 0; row > 0 && side > 0 && corner < MST_COUNT_OF(corners); corner++) {
                mst_array_push(&mesh->indices, corners[corner]);
            }
            mst_array_push(&mesh->vertices, vertex);
        }
    }
}

static void add_leaves(grower *tree, const branch *twig) {
    const mst_species *species = &tree->species;
    bool is_bough = species->leaves == MST_LEAVES_NEEDLES;
    float size = species->leaf_size * chance(tree, 0.85f, 1.1f);
    bool is_spire = is_bough && twig->direction.y > 0.9f;
    float length = is_bough ? (is_spire ? 2.4f : 1.1f) * twig->length : size;
    float width = is_bough ? mst_minf(size, (is_spire ? 0.6f : 1.2f) * length) : size;
    float start = is_bough ? 1.1f * twig->length - length : twig->length - 0.6f * size;
    vec3s colour = glms_vec3_scale(species->leaf_colour, chance(tree, 0.92f, 1.06f));
    mst_plant_vertex foot = mst_plant_vertex_make(mst_along(twig->foot, twig->direction, start), upright, colour, 1.0f);
    foot.picture = (float)(tree->bark_picture + 1);

    // A bough's two cards make a low tent. A clump's cross at right angles, and a third closes them.
    float roll = is_bough ? -0.5f : chance(tree, 0.0f, MST_PI);
    vec3s first = round_axis(twig->direction, roll);
    vec3s second = round_axis(twig->direction, roll + (is_bough && !is_spire ? 1.0f : 0.5f * MST_PI));
    vec3s rise = glms_vec3_scale(twig->direction, length);
    mst_plant_mesh_add_card(tree->mesh, foot, rise, glms_vec3_scale(first, 0.5f * width));
    mst_plant_mesh_add_card(tree->mesh, foot, rise, glms_vec3_scale(second, 0.5f * width));
    if (!is_bough) {
        foot.position = mst_along(mst_along(foot.position, rise, 0.55f), first, -0.5f * size);
        mst_plant_mesh_add_card(tree->mesh, foot, glms_vec3_scale(first, size), glms_vec3_scale(second, 0.5f * size));
    }
}

static void grow_branch(grower *tree, const branch *limb);

// `along` is 0.5 for the parent's middle and 1 for its tip.
static void sprout(grower *tree, const branch *parent, float along, float radius) {
    const mst_species *species = &tree->species;
    float up_crown = ((float)(species->tiers - parent->tiers) + 2.0f * along - 1.0f) / (float)species->tiers;
    float length = parent->tiers > 0 ? species->reach * species->height * (1.0f - species->taper * up_crown)
                                     : 0.55f * parent->length;
    bool is_last_tip = along == 1.0f && parent->tiers <= 1 && species->leaves != MST_LEAVES_NEEDLES;
    float spread = species->spread * MST_RADIANS_PER_DEGREE * (is_last_tip ? 0.55f : 1.0f);
    int count = 2 + (parent->tiers > 0 || chance(tree, 0.0f, 1.0f) < 0.4f);
    tree->bearing += 1.0f;
    for (int index = 0; index < count; index++) {
        tree->bearing += 2.0f * MST_PI / (float)count + chance(tree, -0.25f, 0.25f);
        branch child = {.foot = mst_along(parent->foot, parent->direction, along * parent->length),
                        .radius = 0.6f * radius,
                        .forks = parent->tiers > 0 ? species->forks : parent->forks - 1};
        child.direction = bent(parent->direction, tree->bearing, spread + chance(tree, -0.14f, 0.14f));
        child.length = length * chance(tree, 0.85f, 1.12f);
        grow_branch(tree, &child);
    }
}

static void grow_branch(grower *tree, const branch *limb) {
    const mst_species *species = &tree->species;
    bool is_twig = limb->tiers == 0 && limb->forks == 0;
    bool has_leaves = species->leaf_size > 0.0f;
    float thinning = limb->tiers > 0 ? 1.0f - 0.5f / (float)limb->tiers : 0.55f;
    ring tip = {mst_along(limb->foot, limb->direction, limb->length), limb->radius * (is_twig ? 0.15f : thinning)};
    bool is_hidden = is_twig && has_leaves && (species->forks > 0 || species->leaves == MST_LEAVES_NEEDLES);
    if (!is_hidden) {
        add_tube(tree, limb->direction, (const ring[]){{limb->foot, limb->radius}, tip}, 2, limb->tiers > 0 ? 6 : 3,
                 species->bark_colour);
    }
    if (is_twig) {
        if (has_leaves) {
            add_leaves(tree, limb);
        }
        return;
    }
    sprout(tree, limb, 0.5f, mst_lerp(limb->radius, tip.radius, 0.5f));
    sprout(tree, limb, 1.0f, tip.radius);
    if (limb->tiers > 0) {
        branch leader = {tip.centre, upright, limb->length, tip.radius, .tiers = limb->tiers - 1};
        leader.direction = bent(upright, tree->bearing, chance(tree, 0.0f, 0.08f));
        leader.length =
            leader.tiers > 0 ? limb->length : (0.7f - 0.4f * species->taper) * species->reach * species->height;
        grow_branch(tree, &leader);
    }
}

static void grow_base(grower *tree, float height) {
    float radius = tree->species.trunk_radius;
    const ring rings[] = {{mst_xyz(0.0f, -root_depth, 0.0f), 2.1f * radius},
                          {mst_xyz(0.0f, mst_minf(0.3f, 0.7f * height), 0.0f), 1.2f * radius},
                          {mst_xyz(0.0f, height, 0.0f), radius}};
    add_tube(tree, upright, rings, MST_COUNT_OF(rings), 6, tree->species.bark_colour);
}

// Scales the tree to its height. Then lights the crown as one soft mass rather than as flat cards: normals point
// out of it, and its inside and underside are dark.
static void finish_crown(const grower *tree, int first_vertex) {
    mst_plant_vertex *first = tree->mesh->vertices.items + first_vertex;
    mst_plant_vertex *end = tree->mesh->vertices.items + tree->mesh->vertices.count;
    mst_box crown = mst_box_empty();
    float top = 0.0f;
    for (const mst_plant_vertex *vertex = first; vertex < end; vertex++) {
        crown = vertex->normal[3] ? mst_box_add_point(crown, vertex->position) : crown;
        top = mst_maxf(top, vertex->position.y);
    }
    for (mst_plant_vertex *vertex = first; vertex < end; vertex++) {
        if (vertex->normal[3]) {
            vec3s offset =
                glms_vec3_div(glms_vec3_sub(vertex->position, mst_box_centre(crown)), mst_box_half_size(crown));
            float up = 0.5f + 0.5f * offset.y;
            float narrowing = 1.0f - tree->species.taper * up;
            vec3s outward =
                mst_xyz(offset.x / narrowing, offset.y * (1.0f - tree->species.taper), offset.z / narrowing);
            float openness = mst_smoothstep(0.0f, 1.0f, glms_vec3_norm(outward)) *
                             (0.3f + 0.7f * mst_smoothstep(0.05f, 0.85f, up + 0.4f * tree->species.taper));
            mst_plant_vertex_set_normal(vertex, mst_along(outward, upright, 0.3f + 0.3f * tree->species.taper));
            vertex->colour[3] = (uint8_t)(UINT8_MAX * (0.1f + 0.9f * openness));
        }
        vertex->position = glms_vec3_scale(vertex->position, tree->species.height / top);
    }
}

typedef struct quad {
    float height;
    uint32_t indices[MST_CARD_INDICES];
} quad;

static int compare_quads(const void *first, const void *second) {
    const quad *a = first;
    const quad *b = second;
    return (a->height < b->height) - (a->height > b->height);
}

// The camera looks down, so with the highest cards first, most of the others fail the depth test unshaded.
static void sort_from_the_top(mst_plant_mesh *mesh, int first_index) {
    int count = (mesh->indices.count - first_index) / MST_CARD_INDICES;
    uint32_t *indices = mesh->indices.items + first_index;
    quad *quads = MST_NEW_ARRAY(quad, count);
    for (int index = 0; index < count * MST_CARD_INDICES; index++) {
        quads[index / MST_CARD_INDICES].indices[index % MST_CARD_INDICES] = indices[index];
        quads[index / MST_CARD_INDICES].height += mesh->vertices.items[indices[index]].position.y;
    }
    qsort(quads, (size_t)count, sizeof *quads, compare_quads);
    for (int index = 0; index < count * MST_CARD_INDICES; index++) {
        indices[index] = quads[index / MST_CARD_INDICES].indices[index % MST_CARD_INDICES];
    }
    mst_free(quads);
}

static mst_species species_in_form(mst_species species, mst_tree_form form) {
    if (form == MST_FORM_SAPLING) {
        species.tiers = species.forks > 0 ? species.tiers : (species.tiers + 1) / 2;
        species.forks = 0;
        species.leaf_size *= 1.4f;
        species.trunk_radius *= 0.7f;
    } else if (form == MST_FORM_DEAD) {
        species.tiers = (species.tiers + 1) / 2;
        species.leaf_size = 0.0f;
        species.reach *= 0.75f;
        species.taper *= 0.7f;
        species.trunk_radius *= 1.2f;
        species.bark_colour = glms_vec3_lerp(species.bark_colour, dead_wood, 0.6f);
    }
    return species;
}

void mst_tree_grow(const mst_species *species, mst_tree_form form, int first_picture, mst_plant_mesh *mesh) {
    grower tree = {.species = species_in_form(*species, form),
                   .mesh = mesh,
                   .random = mst_random_seeded((uint64_t)species->seed * MST_FORM_COUNT + form),
                   .bark_picture = first_picture};
    if (form == MST_FORM_STUMP) {
        vec3s cut = mst_xyz(0.0f, stump_height, 0.0f);
        grow_base(&tree, stump_height);
        add_tube(&tree, upright, (const ring[]){{cut, species->trunk_radius}, {cut, 0.0f}}, 2, 6, cut_wood);
        return;
    }

    // The tiers share what the top branches leave of the height, and the first starts below its own middle.
    int first_vertex = mesh->vertices.count;
    int first_index = mesh->indices.count;
    float crown = species->height * (1.0f - species->trunk - species->reach * (1.0f - species->taper));
    float tier_length = mst_maxf(crown, 0.2f * species->height) / (float)tree.species.tiers;
    float base = mst_maxf(species->trunk * species->height - 0.5f * tier_length, 0.05f * species->height);
    tree.bearing = chance(&tree, 0.0f, 2.0f * MST_PI);
    grow_base(&tree, base);
    grow_branch(&tree, &(branch){mst_xyz(0.0f, base, 0.0f), upright, tier_length, tree.species.trunk_radius,
                                 .tiers = tree.species.tiers});
    finish_crown(&tree, first_vertex);
    sort_from_the_top(mesh, first_index);
}
