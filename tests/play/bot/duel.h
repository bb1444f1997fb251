// Matches that bots play: of Skirmish, or of a small game with a test's own bot.
#pragma once

#include "support/test.h"

#include "play/bot/bot.h"

typedef struct duel {
    mst_match *match;
    mst_bot *bots[2]; // either may be NULL
} duel;

// Writes a game for two with fog, on 64 m of flat ground with a wood at x > 40. It has a `soldier`, an unarmed `scout`,
// a `barracks` and a `mine`. `bot` is the value of "bot" in game.json, with ' for "; it may be NULL. The result opens
// it.
mst_match_def duel_write(void **state, const char *bot, const char *script, captured_log *log);

// With a bot in each seat that is given a level.
duel duel_open(const mst_match_def *def, const char *first_level, const char *second_level);
void duel_close(duel *self);

// Appends the orders that were given, if `given` is not NULL.
void duel_step(duel *self, mst_order_array *given);
void duel_run(duel *self, int ticks);

mst_entity duel_spawn(const duel *self, const char *type, int owner, float x, float z);
