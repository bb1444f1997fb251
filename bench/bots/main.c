// Whole matches of Skirmish between bots: whether they end, who wins, whether units get stuck, and what a bot costs.
// It fails if any target is missed. `bench_bots SEED MAP LEVEL LEVEL...` tells the story of one match instead.
#include "stuck.h"
#include "support/bench.h"

#include "core/base/text.h"
#include "play/bot/bot.h"
#include "world/sim/entities.h"
#include "world/sim/players.h"
#include "world/sim/stock.h"

#include <stdlib.h>
#include <string.h>

enum { MATCHES = 20, HARD_WINS_WANTED = 16, MINUTE = 60 * MST_TICKS_PER_SECOND, LAST_TICK = 60 * MINUTE };

static const char game_name[] = "skirmish";
static const double most_bot_milliseconds = 0.5;

typedef struct fixture {
    uint64_t seed;
    const char *map;
    const char *levels[MST_MAX_SEATS]; // given out in turn, as far as the first NULL
    bool has_teams;                    // odd seats against even ones
    bool tells_story;
} fixture;

typedef struct totals {
    int matches, victories, faults;
    int stuck, walled_in, longest_standstill;
    int shortest, longest;
    double ticks, tick_seconds;
    double thinks, think_seconds, longest_think;
} totals;

static void print_message(void *context, mst_log_level level, const char *message) {
    (void)context;
    (void)level;
    printf("    %s\n", message);
}

static void tell_story(const mst_sim *sim, const mst_setup *setup) {
    for (int seat = 0; seat < setup->seat_count; seat++) {
        int player = setup->seats[seat].player;
        printf("    %2d min, %d %-6s", sim->tick / MINUTE, player, setup->seats[seat].level);
        for (int i = 0; i < sim->economy->resources.count; i++) {
            mst_symbol resource = sim->economy->resources.items[i].name;
            printf(" %4.0f %s", mst_stock_of(sim, player, resource), resource);
        }
        for (int type = 0; type < sim->types.count; type++) {
            int count = 0;
            for (int i = 0; i < sim->identities->count; i++) {
                const mst_identity *identity = mst_pool_at(sim->identities, i);
                count += identity->owner == player && identity->type == sim->types.items[type].name;
            }
            if (count > 0) {
                printf(", %d %s", count, sim->types.items[type].name);
            }
        }
        putchar('\n');
    }
}

static mst_setup set_up(const fixture *game) {
    mst_error error;
    mst_setup setup = {0};
    mst_game *opened = mst_game_open(game_name, (mst_log){0}, &error);
    bench_require(opened && mst_setup_default(opened, game->map, &setup, &error), &error);
    mst_game_close(opened);
    setup.seed = game->seed;
    for (int seat = 0, level = 0; seat < setup.seat_count; seat++) {
        setup.seats[seat].kind = MST_SEAT_BOT;
        setup.seats[seat].team = game->has_teams ? 1 + seat % 2 : 1 + seat;
        mst_setup_copy_text(setup.seats[seat].level, MST_SEAT_TEXT_CAPACITY, game->levels[level++]);
        level = level < MST_MAX_SEATS && game->levels[level] ? level : 0;
    }
    return setup;
}

static void play_tick(mst_match *match, mst_bot *const *bots, totals *sum) {
    mst_order_array orders = {0};
    double began = mst_os_thread_seconds();
    for (; *bots; bots++) {
        mst_bot_think(*bots, &orders);
        double now = mst_os_thread_seconds();
        sum->thinks += !mst_player_get(mst_match_sim(match), mst_bot_player(*bots))->defeated;
        sum->think_seconds += now - began;
        sum->longest_think = fmax(sum->longest_think, now - began);
        began = now;
    }
    mst_match_step(match, orders.items, orders.count);
    sum->tick_seconds += mst_os_thread_seconds() - began;
    sum->ticks++;
    mst_orders_free_all(&orders);
}

// Returns whether a seat of that level won.
static bool play(const fixture *game, const char *favourite, totals *sum) {
    mst_error error;
    mst_setup setup = set_up(game);
    mst_match *match = mst_match_open(
        &(mst_match_def){.game = game_name, .map = game->map, .setup = &setup, .log = {.write = print_message}},
        &error);
    bench_require(match, &error);
    mst_sim *sim = mst_match_sim(match);
    mst_bot *bots[MST_MAX_SEATS + 1] = {0};
    for (int i = 0; i < setup.seat_count; i++) {
        bots[i] =
            mst_bot_create(&(mst_bot_def){match, setup.seats[i].player, setup.seats[i].level, game->seed}, &error);
        bench_require(bots[i], &error);
    }
    stuck_watch watch = {0};
    while (!sim->winner && sim->tick < LAST_TICK) {
        play_tick(match, bots, sum);
        stuck_watch_look(&watch, sim);
        if (game->tells_story && sim->tick % MINUTE == 0) {
            tell_story(sim, &setup);
        }
    }
    bool has_won = false;
    printf("  seed %2d, %-10s %4.1f minutes:", (int)game->seed, game->map, (double)sim->tick / MINUTE);
    for (int i = 0; i < setup.seat_count; i++) {
        bool is_winner = setup.seats[i].team == sim->winner;
        printf(is_winner ? " [%s]" : " %s", setup.seats[i].level);
        has_won |= is_winner && strcmp(setup.seats[i].level, favourite) == 0;
        sum->faults += mst_bot_fault_count(bots[i]);
        mst_bot_destroy(bots[i]);
    }
    putchar('\n');
    fflush(stdout);
    sum->shortest = sum->matches++ == 0 ? sim->tick : mst_min(sum->shortest, sim->tick);
    sum->longest = mst_max(sum->longest, sim->tick);
    sum->victories += sim->winner != 0;
    sum->stuck += watch.stuck_count;
    sum->walled_in += watch.walled_in_count;
    sum->longest_standstill = mst_max(sum->longest_standstill, watch.longest_ticks);
    stuck_watch_free(&watch);
    mst_match_destroy(match);
    return has_won;
}

static bool sum_up(const totals *sum) {
    double bot_milliseconds = 1e3 * sum->think_seconds / sum->thinks;
    bench_heading("In all, by the thread's CPU time");
    bench_at_least("matches that ended in a victory within an hour", sum->victories, "", sum->matches);
    bench_figure("the shortest", (double)sum->shortest / MINUTE, "min");
    bench_figure("the longest", (double)sum->longest / MINUTE, "min");
    bench_at_most("units stuck for 30 s", sum->stuck, "", 0);
    bench_figure("the longest that any got nowhere", (double)sum->longest_standstill / MST_TICKS_PER_SECOND, "s");
    bench_at_most("units walled in", sum->walled_in, "", 0);
    bench_at_most("faults in the bots' scripts", sum->faults, "", 0);
    bench_at_most("one bot, for each tick", bot_milliseconds, "ms", most_bot_milliseconds);
    bench_figure("its longest turn", 1e3 * sum->longest_think, "ms");
    bench_figure("the tick itself", 1e3 * sum->tick_seconds / sum->ticks, "ms");
    return sum->victories == sum->matches && sum->stuck + sum->walled_in + sum->faults == 0 &&
           bot_milliseconds <= most_bot_milliseconds;
}

// Those that begin with a base, and not with an army.
static mst_names list_maps(void) {
    mst_error error;
    mst_game *game = mst_game_open(game_name, (mst_log){0}, &error);
    bench_require(game, &error);
    mst_names maps;
    mst_game_list_maps(game, &maps);
    mst_game_close(game);
    for (int i = maps.count - 1; i >= 0; i--) {
        if (strcmp(maps.items[i], "battle") == 0) {
            mst_free(maps.items[i]);
            mst_array_remove_swap(&maps, i);
        }
    }
    return maps;
}

static bool play_league(void) {
    static const char *const pairs[][2] = {
        {"normal", "normal"}, {"hard", "hard"}, {"hard", "normal"}, {"normal", "easy"}, {"easy", "easy"}};
    mst_names maps = list_maps();
    if (maps.count == 0) {
        return false;
    }
    totals sum = {0};
    int hard_wins = 0;
    bench_heading("Hard against easy, changing sides; the winners are in brackets");
    for (int i = 0; i < MATCHES; i++) {
        fixture game = {(uint64_t)i + 1, maps.items[i / 2 % maps.count], .has_teams = true};
        game.levels[i % 2] = "hard";
        game.levels[1 - i % 2] = "easy";
        hard_wins += play(&game, "hard", &sum);
    }
    bench_at_least("hard's wins", hard_wins, "", HARD_WINS_WANTED);
    bench_heading("Every level, in teams and each for itself");
    for (int i = 0; i < 2 * MST_COUNT_OF(pairs); i++) {
        const char *const *pair = pairs[i % MST_COUNT_OF(pairs)];
        play(&(fixture){(uint64_t)(MATCHES + i + 1),
                        maps.items[i % maps.count],
                        {pair[0], pair[1]},
                        i >= MST_COUNT_OF(pairs),
                        false},
             "", &sum);
    }
    mst_names_free(&maps);
    return sum_up(&sum) && hard_wins >= HARD_WINS_WANTED;
}

int main(int count, char **words) {
    enum { SEED = 1, MAP, LEVELS };
    int64_t seed = 0;
    bool is_met;
    if (count == 1) {
        is_met = play_league();
    } else if (count > LEVELS && mst_text_to_integer(words[SEED], &seed)) {
        fixture game = {(uint64_t)llabs(seed), words[MAP], .has_teams = seed < 0, .tells_story = true};
        for (int i = 0; i < mst_min(count - LEVELS, MST_MAX_SEATS); i++) {
            game.levels[i] = words[LEVELS + i];
        }
        totals sum = {0};
        play(&game, "", &sum);
        is_met = sum_up(&sum);
    } else {
        fputs("usage: bench_bots [SEED MAP LEVEL...]; a seed below zero makes two teams\n", stderr);
        return 2;
    }
    return is_met ? 0 : 1;
}
