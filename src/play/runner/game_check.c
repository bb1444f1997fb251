// Every reader goes on after a fault and logs it, so the problems are whatever the log hears, warnings included.
#include "play/runner/game_check.h"

#include "play/bot/bot.h"

enum { TRIAL_SECONDS = 10 };

typedef struct checker {
    const char *game;
    mst_problems problems;
    mst_names found;
    json_t *heard; // the same, as a set: each map reads the game's files again
    const mst_check_extras *extras;
    void *opened; // by them
} checker;

static void hear(void *context, mst_log_level level, const char *message) {
    checker *self = context;
    if (level != MST_LOG_NOTE && !json_object_get(self->heard, message)) {
        json_object_set_new_nocheck(self->heard, message, json_true());
        mst_array_push(&self->found, mst_duplicate_text(message));
    }
}

// Any bot takes the first seat.
static void play_trial(checker *self, mst_match *match) {
    mst_error logged_already;
    mst_bot_check(match, &self->problems);
    mst_bot *bot = mst_bot_create(&(mst_bot_def){.match = match, .player = 1}, &logged_already);
    for (int tick = 0; tick < TRIAL_SECONDS * MST_TICKS_PER_SECOND; tick++) {
        mst_order_array orders = {0};
        if (bot) {
            mst_bot_think(bot, &orders);
        }
        mst_match_step(match, orders.items, orders.count);
        mst_orders_free_all(&orders);
    }
    mst_bot_destroy(bot);
}

// Takes over the level. Scripts would fail on one that is not whole, through no fault of their own.
static void try_match(checker *self, mst_level *level, bool is_whole) {
    mst_game *game = mst_game_read(self->game, &self->problems);
    if (!game) {
        mst_level_destroy(level);
        return;
    }
    mst_vocabulary vocabularies[MST_CHECK_MOST_VOCABULARIES];
    mst_match_def def = {.seed = 1,
                         .log = self->problems.log,
                         .vocabularies = vocabularies,
                         .vocabulary_count =
                             self->extras ? self->extras->list_vocabularies(self->opened, vocabularies) : 0,
                         .despite_problems = is_whole};
    mst_error logged_already;
    mst_match *match = mst_match_create(game, level, &def, &logged_already);
    if (match && is_whole) {
        play_trial(self, match);
    }
    mst_match_destroy(match);
}

// `path` is empty for no map.
static void check_level(checker *self, const mst_game *game, const char *path) {
    int count_before = self->problems.count;
    mst_level *level = mst_level_read(path, NULL, &self->problems);
    bool is_whole = self->problems.count == count_before;
    if (self->extras) {
        self->extras->check_level(game, level, &self->problems);
    }
    if (game->root.value) {
        try_match(self, level, is_whole);
    } else {
        mst_level_destroy(level);
    }
}

static void check_maps(checker *self, const mst_game *game) {
    mst_path path;
    mst_error error;
    mst_names names;
    mst_game_list_maps(game, &names);
    bool has_map = false;
    for (int i = 0; i < names.count; i++) {
        if (mst_problems_check(&self->problems, mst_game_find_map(game, names.items[i], &path, &error), &error)) {
            check_level(self, game, path.text);
            has_map = true;
        }
    }
    if (!has_map) {
        check_level(self, game, "");
    }
    mst_problems_check(&self->problems, mst_game_find_map(game, NULL, &path, &error), &error);
    mst_names_free(&names);
}

mst_names mst_check_match_files(const char *game, const mst_check_extras *extras, mst_log log) {
    checker self = {.game = game, .heard = json_object(), .extras = extras};
    self.problems.log = (mst_log){hear, &self};
    mst_game *opened = mst_game_read(game, &self.problems);
    if (opened) {
        if (!opened->root.value) {
            mst_log_note(log, "Types and scripts depend on %s, so they are checked once it can be read.",
                         opened->file.text);
        }
        self.opened = extras ? extras->open(opened, &self.problems) : NULL;
        check_maps(&self, opened);
        if (extras) {
            extras->close(self.opened);
        }
    }
    mst_game_close(opened);
    json_decref(self.heard);
    return self.found;
}
