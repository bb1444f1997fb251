// A save that has been edited with care: every value is in range and every size is right, but they disagree with each
// other. An input is a list of such edits to a real match, which is then saved, restored and played on.
#include "fuzz/driver/stored.h"

#include <limits.h>

enum { MOMENTS = 3, TICKS = 24, EDITS = 12, SEEDS = 64, EDIT_SIZE = 8 };

typedef struct target {
    mst_session *edited, *played;
    mst_bytes moments[MOMENTS];
    int runs, restored;
} target;

static void *open_target(fuzz_seeds *seeds) {
    static const int ticks[MOMENTS] = {141, 405, 611};
    target *self = MST_NEW(target);
    self->edited = fuzz_stored_play();
    for (int i = 0; i < MOMENTS; i++) {
        while (mst_session_tick(self->edited) < ticks[i]) {
            mst_session_step(self->edited);
        }
        mst_match_snapshot(mst_session_match(self->edited), &self->moments[i]);
    }
    mst_random random = mst_random_seeded(1);
    for (int i = 0; i < SEEDS; i++) {
        mst_bytes seed = {0};
        for (int edit = 0; edit < EDITS; edit++) {
            mst_write_u64(&seed, mst_random_next(&random));
        }
        mst_array_push(seeds, seed);
    }
    return self;
}

static float choose_number(const mst_field *field, mst_random *random) {
    const float numbers[] = {mst_field_low(field), mst_field_high(field), 0.0f, 1.0f, -1.0f, 1e-30f, 3.0f, 1e6f};
    return mst_clampf(numbers[mst_random_below(random, MST_COUNT_OF(numbers))], numbers[0], numbers[1]);
}

static mst_entity choose_entity(const mst_ecs *ecs, mst_random *random) {
    return ecs->living.entities[mst_random_below(random, ecs->living.count)];
}

static mst_symbol choose_symbol(mst_sim *sim, mst_random *random) {
    static const char *const words[] = {"", "unknown", "move", "attack", "gather", "build", "enter", "patrol", "wood"};
    int index = mst_random_below(random, MST_COUNT_OF(words) + sim->types.count);
    return index < sim->types.count ? sim->types.items[index].name
                                    : mst_sim_symbol(sim, words[index - sim->types.count]);
}

static void edit_record(mst_sim *sim, const mst_schema *schema, void *record, mst_random *random);

static void edit_list(mst_sim *sim, const mst_schema *item, mst_list *list, mst_random *random) {
    int choice = list->count > 0 ? mst_random_below(random, 6) : 0;
    if (choice == 0) {
        edit_record(sim, item, mst_list_add(item, list), random);
    } else if (choice == 1) {
        mst_list_remove(item, list, mst_random_below(random, list->count));
    } else {
        edit_record(sim, item, mst_list_at(item, list, mst_random_below(random, list->count)), random);
    }
}

static void edit_record(mst_sim *sim, const mst_schema *schema, void *record, mst_random *random) {
    if (schema->field_count == 0) {
        return;
    }
    const mst_field *field = &schema->fields[mst_random_below(random, schema->field_count)];
    void *value = mst_field_in(field, record);
    for (int i = 0; i < mst_field_float_count(field); i++) {
        ((float *)value)[i] = choose_number(field, random);
    }
    if (field->type == MST_FIELD_BOOL) {
        *(bool *)value = !*(bool *)value;
    } else if (field->type == MST_FIELD_INT) {
        float number = choose_number(field, random);
        *(int *)value = number > 2e9f ? INT_MAX : number < -2e9f ? INT_MIN : (int)number;
    } else if (field->type == MST_FIELD_CHOICE || field->type == MST_FIELD_FLAGS) {
        *(int *)value = mst_random_below(random, 1 + mst_random_below(random, 8));
    } else if (field->type == MST_FIELD_ENTITY) {
        *(mst_entity *)value = choose_entity(sim->ecs, random);
    } else if (field->type == MST_FIELD_SYMBOL) {
        *(mst_symbol *)value = choose_symbol(sim, random);
    } else if (field->type == MST_FIELD_LIST) {
        edit_list(sim, field->item, value, random);
    }
}

static void edit_match(mst_sim *sim, mst_random *random) {
    mst_ecs *ecs = sim->ecs;
    mst_pool *pool = &ecs->pools[mst_random_below(random, ecs->pool_count)];
    int choice = pool->count > 0 ? mst_random_below(random, 16) : 0;
    mst_entity holder = choice > 0 ? pool->entities[mst_random_below(random, pool->count)] : choose_entity(ecs, random);
    if (choice == 1 || choice == 2) {
        mst_ecs_remove(ecs, pool, holder);
    } else if (choice == 3 && ecs->living.count > MST_MAX_PLAYERS) {
        mst_ecs_destroy(ecs, holder);
    } else if (choice == 4) {
        mst_ecs_set_parent(ecs, holder, choose_entity(ecs, random));
    } else {
        edit_record(sim, pool->schema, mst_ecs_add(ecs, pool, holder), random);
    }
}

static void run(void *state, const uint8_t *data, size_t size) {
    enum { RUNS_A_MATCH = 100 };
    target *self = state;
    if (self->runs++ % RUNS_A_MATCH == 0) {
        mst_session_destroy(self->played);
        self->played = fuzz_stored_play();
    }
    mst_error error;
    mst_match *match = mst_session_match(self->edited);
    uint64_t hash = mst_hash_bytes(data, size, 0);
    mst_reader moment = mst_reader_of(&self->moments[hash % MOMENTS]);
    mst_read_text(&moment);
    mst_read_u32(&moment);
    fuzz_require(mst_sim_read(mst_match_sim(match), &moment, &error), &error);
    for (size_t at = 0; at + EDIT_SIZE <= size; at += EDIT_SIZE) {
        mst_random random = mst_random_seeded(mst_hash_bytes(data + at, EDIT_SIZE, hash));
        edit_match(mst_match_sim(match), &random);
    }
    mst_bytes snapshot = {0};
    mst_match_snapshot(match, &snapshot);
    if (mst_session_restore(self->played, &snapshot, &error)) {
        self->restored++;
        fuzz_stored_exercise(self->played, TICKS);
    }
    mst_bytes_free(&snapshot);
}

static void close_target(void *state) {
    target *self = state;
    fprintf(stderr, "%d of them were restored and played on.\n", self->restored);
    for (int i = 0; i < MOMENTS; i++) {
        mst_bytes_free(&self->moments[i]);
    }
    mst_session_destroy(self->edited);
    mst_session_destroy(self->played);
    mst_free(self);
}

const fuzz_target fuzz_state = {"state", open_target, run, close_target, 150};
