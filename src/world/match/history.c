#include "world/match/history.h"

#include "world/sim/entities.h"
#include "world/sim/players.h"
#include "world/sim/totals.h"

#include <string.h>

enum { MOST_SAMPLES = 128, FIRST_INTERVAL = 5 * MST_TICKS_PER_SECOND };

static const char section_name[] = "history";
static const char *const tally_names[MST_TALLY_COUNT] = {"units",   "buildings", "gathered",
                                                         "trained", "kills",     "losses"};

static void copy_totals(float *tallies, const mst_totals *totals) {
    for (int i = 0; i < totals->gathered.count; i++) {
        tallies[MST_TALLY_GATHERED] += totals->gathered.items[i].amount;
    }
    tallies[MST_TALLY_TRAINED] = (float)totals->trained;
    tallies[MST_TALLY_KILLS] = (float)totals->units_killed + (float)totals->buildings_razed;
    tallies[MST_TALLY_LOSSES] = (float)totals->units_lost + (float)totals->buildings_lost;
}

static mst_history_sample take_sample(const mst_sim *sim) {
    mst_history_sample sample = {.tick = sim->tick};
    for (int player = 1; player <= MST_MAX_PLAYERS; player++) {
        copy_totals(sample.tallies[player], mst_totals_of(sim, player));
    }
    for (int i = 0; i < sim->identities->count; i++) {
        const mst_identity *identity = mst_pool_at(sim->identities, i);
        mst_entity entity = sim->identities->entities[i];
        if (identity->type && !identity->unfinished && identity->owner >= 0 && identity->owner <= MST_MAX_PLAYERS) {
            bool moves = mst_pool_get(sim->movers, entity) != NULL;
            sample.tallies[identity->owner][MST_TALLY_UNITS] += moves ? 1.0f : 0.0f;
            sample.tallies[identity->owner][MST_TALLY_BUILDINGS] +=
                !moves && mst_pool_get(sim->obstacles, entity) ? 1.0f : 0.0f;
        }
    }
    return sample;
}

void mst_history_follow(mst_history *history, const mst_sim *sim) {
    if (sim->winner != 0 && !history->has_ended) {
        mst_array_push(&history->samples, take_sample(sim));
        history->has_ended = true;
    }
    int interval = FIRST_INTERVAL;
    while (sim->tick / interval >= MOST_SAMPLES) {
        interval *= 2;
    }
    if (sim->tick % interval != 0 || sim->halted || history->has_ended) {
        return;
    }
    int kept = 0;
    for (int i = 0; i < history->samples.count; i++) {
        int tick = history->samples.items[i].tick;
        if (tick % interval == 0 && tick < sim->tick) {
            history->samples.items[kept++] = history->samples.items[i];
        }
    }
    history->samples.count = kept;
    mst_array_push(&history->samples, take_sample(sim));
}

static json_t *describe_player(const mst_history *history, const mst_history_sample *now, int number,
                               const mst_player *player) {
    json_t *figures = json_object();
    for (int tally = 0; tally < MST_TALLY_COUNT; tally++) {
        json_t *values = json_array();
        for (int i = 0; i < history->samples.count + !history->has_ended; i++) {
            const mst_history_sample *sample = i < history->samples.count ? &history->samples.items[i] : now;
            json_array_append_new(values, json_real(sample->tallies[number][tally]));
        }
        json_object_set_new(figures, tally_names[tally], values);
    }
    return json_pack("{si so si s[fff] sb sb so}", "number", number, "name",
                     json_string_nocheck(mst_symbol_text(player->name)), "team", player->team, "colour",
                     player->colour.x, player->colour.y, player->colour.z, "defeated", player->defeated, "seat",
                     player->seat, "figures", figures);
}

json_t *mst_history_describe(const mst_history *history, const mst_sim *sim) {
    mst_history_sample now = take_sample(sim);
    json_t *times = json_array();
    for (int i = 0; i < history->samples.count + !history->has_ended; i++) {
        int tick = i < history->samples.count ? history->samples.items[i].tick : now.tick;
        json_array_append_new(times, json_real((double)tick / MST_TICKS_PER_SECOND));
    }
    json_t *players = json_array();
    for (int number = 1; number <= MST_MAX_PLAYERS; number++) {
        const mst_seat *seat = mst_setup_seat(sim->setup, number);
        if (mst_player_exists(sim, number) && !(seat && seat->kind == MST_SEAT_CLOSED)) {
            json_array_append_new(players, describe_player(history, &now, number, mst_player_get(sim, number)));
        }
    }
    return json_pack("{so so}", "times", times, "players", players);
}

// Only the tallies that are not zero, each after its player and kind.
static void write_sample(const mst_history_sample *sample, mst_bytes *bytes) {
    mst_write_i32(bytes, sample->tick);
    for (int player = 1; player <= MST_MAX_PLAYERS; player++) {
        for (int tally = 0; tally < MST_TALLY_COUNT; tally++) {
            if (sample->tallies[player][tally] != 0.0f) {
                mst_write_u8(bytes, (uint8_t)player);
                mst_write_u8(bytes, (uint8_t)tally);
                mst_write_float(bytes, sample->tallies[player][tally]);
            }
        }
    }
    mst_write_u8(bytes, 0);
}

static mst_history_sample read_sample(mst_reader *reader, int least_tick) {
    mst_history_sample sample = {.tick = mst_read_i32(reader)};
    reader->failed |= sample.tick < least_tick || sample.tick == INT32_MAX;
    for (int player = mst_read_u8(reader); player != 0; player = mst_read_u8(reader)) {
        int tally = mst_read_u8(reader);
        float value = mst_read_float(reader);
        if (player <= MST_MAX_PLAYERS && tally < MST_TALLY_COUNT) {
            sample.tallies[player][tally] = mst_clampf(value, 0.0f, 1e18f);
        }
    }
    return sample;
}

void mst_history_write(const mst_history *history, mst_bytes *bytes) {
    mst_write_text(bytes, section_name);
    size_t section = mst_section_begin(bytes);
    mst_write_varying(bytes, (uint32_t)history->samples.count);
    for (int i = 0; i < history->samples.count; i++) {
        write_sample(&history->samples.items[i], bytes);
    }
    mst_write_u8(bytes, history->has_ended);
    mst_section_end(bytes, section);
}

void mst_history_read(mst_history *history, mst_reader sections) {
    bool is_there = strcmp(mst_read_text(&sections), section_name) == 0;
    mst_reader reader = is_there ? mst_section_read(&sections) : (mst_reader){.failed = true};
    history->samples.count = 0;
    uint32_t count = mst_read_varying(&reader);
    for (uint32_t i = 0; i < count && i <= MOST_SAMPLES && !reader.failed; i++) {
        mst_array_push(&history->samples, read_sample(&reader, i > 0 ? history->samples.items[i - 1].tick + 1 : 0));
    }
    history->samples.count = reader.failed ? 0 : history->samples.count;
    history->has_ended = mst_read_u8(&reader) != 0 && history->samples.count > 0;
}
