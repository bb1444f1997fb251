// "bot" in game.json: which script plays, and at what levels.
#include "play/bot/internal.h"

#include <string.h>

static const char usual_level[] = "normal";

static bool find_script(const mst_game *game, const mst_json *json, mst_path *script, mst_problems *problems) {
    static const char *const usual_paths[] = {"bot/main.lua", "bot.lua"};
    mst_json named = mst_json_member(json, "script");
    const char *relative = NULL;
    mst_path found;
    mst_error error;
    if (!mst_problems_check(problems, mst_json_to_text(&named, &relative, &error), &error)) {
        return false;
    }
    for (int i = 0; !relative && game->folder.text[0] && i < MST_COUNT_OF(usual_paths); i++) {
        relative = mst_path_find(game->folder.text, usual_paths[i], &found) ? usual_paths[i] : NULL;
    }
    if (!relative) {
        mst_json_error(json, &error, "needs a \"script\", since the game has no bot.lua or bot/main.lua");
        mst_problems_check(problems, mst_json_is_absent(json), &error);
        return false;
    }
    *script = mst_path_format("%s", relative);
    bool is_found = mst_path_find_inside(game->folder.text, relative, &found, &error) ||
                    mst_json_fail(&named, &error, "%s", error.message);
    return mst_problems_check(problems, is_found, &error);
}

static int index_of(const mst_bot_levels *levels, const char *name) {
    for (int i = 0; i < levels->count; i++) {
        if (mst_text_equal_any_case(levels->names[i], name)) {
            return i;
        }
    }
    return -1;
}

int mst_bot_find_level(const mst_bot_levels *levels, const char *name, mst_error *error) {
    const char *choices[MST_BOT_MOST_LEVELS + 1] = {0};
    for (int i = 0; i < levels->count; i++) {
        choices[i] = levels->names[i];
    }
    int index = index_of(levels, name);
    if (index < 0) {
        mst_error_set(error, "the bot has no level \"%s\"; use %s", name, mst_text_list_choices(choices).text);
    }
    return index;
}

static bool add_level(mst_bot_levels *levels, const mst_json *json, mst_error *error) {
    const char *name = json_string_value(json->value);
    if (!name || !name[0] || strlen(name) >= MST_BOT_LEVEL_CAPACITY) {
        return mst_json_fail(json, error, "should be a name in quotes, of 1 to %d bytes", MST_BOT_LEVEL_CAPACITY - 1);
    }
    if (index_of(levels, name) >= 0) {
        return mst_json_fail(json, error, "\"%s\" is listed twice", name);
    }
    if (levels->count == MST_BOT_MOST_LEVELS) {
        return mst_json_fail(json, error, "a bot may have %d levels", MST_BOT_MOST_LEVELS);
    }
    snprintf(levels->names[levels->count++], MST_BOT_LEVEL_CAPACITY, "%s", name);
    return true;
}

static mst_bot_levels read_levels(const mst_json *json, mst_problems *problems) {
    mst_bot_levels levels = {0};
    mst_error error;
    mst_json names = mst_json_member(json, "levels");
    for (int i = 0; !mst_json_is_absent(&names) && i < mst_json_count_listed(&names); i++) {
        mst_json name = mst_json_listed(&names, i);
        mst_problems_check(problems, add_level(&levels, &name, &error), &error);
    }
    if (levels.count == 0) {
        snprintf(levels.names[levels.count++], MST_BOT_LEVEL_CAPACITY, "%s", usual_level);
    }
    levels.usual = mst_max(index_of(&levels, usual_level), 0);

    mst_json chosen = mst_json_member(json, "default");
    const char *name = NULL;
    if (mst_problems_check(problems, mst_json_to_text(&chosen, &name, &error), &error) && name) {
        int index = mst_bot_find_level(&levels, name, &error);
        mst_problems_check(problems, index >= 0 || mst_json_fail(&chosen, &error, "%s", error.message), &error);
        levels.usual = index >= 0 ? index : levels.usual;
    }
    return levels;
}

mst_bot_settings mst_bot_read_settings(const mst_game *game, mst_problems *problems) {
    static const char *const keys[] = {"script", "levels", "default", NULL};
    mst_bot_settings settings = {0};
    mst_json json = mst_json_member(&game->root, "bot");
    mst_error error;
    if (mst_problems_check(problems, mst_json_expect_object(&json, &error), &error)) {
        mst_json_warn_unknown(&json, keys, problems->log);
        mst_bot_levels levels = read_levels(&json, problems);
        if (find_script(game, &json, &settings.script, problems)) {
            settings.levels = levels;
        }
    }
    return settings;
}

mst_bot_levels mst_bot_levels_of(const mst_game *game) {
    return mst_bot_read_settings(game, &(mst_problems){0}).levels;
}
