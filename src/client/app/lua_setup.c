// What `app` has for setting a match up: the game's maps, their previews and seats, and the start itself.
#include "client/app/lua_tables.h"

#include "client/hud/minimap.h"
#include "core/base/inside.h"
#include "play/bot/bot.h"
#include "world/sim/players.h"

#include <string.h>

typedef struct described_map {
    char *name;
    mst_path image;
    mst_picture preview;
    json_t *description;
} described_map;

typedef struct setup_part {
    mst_app *app;
    MST_ARRAY(described_map *) maps; // each is read when it is first asked for
} setup_part;

static void *open_part(mst_app *app) {
    setup_part *self = MST_NEW(setup_part);
    self->app = app;
    mst_interface_add_table(app->interface, "app", mst_app_setup_functions, self);
    return self;
}

static void close_part(void *part) {
    setup_part *self = part;
    mst_interface_remove_tables(self->app->interface, self);
    for (int i = 0; i < self->maps.count; i++) {
        described_map *map = self->maps.items[i];
        mst_interface_set_picture(self->app->interface, map->image.text, NULL);
        mst_picture_free(&map->preview);
        json_decref(map->description);
        mst_free(map->name);
        mst_free(map);
    }
    mst_array_free(&self->maps);
    mst_free(self);
}

const mst_app_part mst_app_setup_part = {.open = open_part, .close = close_part};

static json_t *summarise(const mst_game *game, const char *name) {
    mst_path folder;
    mst_path file;
    mst_error shown_when_chosen;
    mst_json level = {0};
    if (mst_game_find_own_map(game, name, &folder, &shown_when_chosen) &&
        mst_path_find(folder.text, MST_LEVEL_FILE, &file)) {
        level.value = mst_json_load_inside(folder.text, file.text, &shown_when_chosen);
    }
    mst_setup setup = {0};
    mst_setup_name_map(&setup, game, NULL);
    mst_setup_fill_seats(&setup, game, &level);
    const char *title = json_string_value(json_object_get(level.value, "name"));
    const char *description = json_string_value(json_object_get(level.value, "description"));
    json_t *summary =
        json_pack("{so so ss si sb}", "name", json_string_nocheck(name), "title",
                  json_string_nocheck(title ? title : name), "description", description ? description : "", "seats",
                  setup.seat_count, "default", strcmp(setup.map, name) == 0);
    json_decref(level.value);
    return summary;
}

static int app_maps(lua_State *lua) {
    const setup_part *self = mst_interface_context(lua);
    mst_names names = {0};
    mst_game_list_maps(self->app->game, &names);
    json_t *maps = json_array();
    for (int i = 0; i < names.count; i++) {
        json_array_append_new(maps, summarise(self->app->game, names.items[i]));
    }
    mst_names_free(&names);
    mst_interface_push_json(lua, maps);
    return 1;
}

// In fractions of the map.
static json_t *find_start(const mst_level *level, int player) {
    size_t i;
    json_t *entity;
    json_array_foreach(json_object_get(level->root.value, "entities"), i, entity) {
        const json_t *start = json_object_get(entity, "start");
        const json_t *at = json_object_get(entity, "at");
        start = json_is_object(start) ? json_object_get(start, "player") : start;
        if (level->terrain && json_number_value(start) == player && json_array_size(at) >= 2) {
            mst_vec2 extent = mst_map_extent(level->terrain);
            return json_pack("[ff]", json_number_value(json_array_get(at, 0)) / extent.x,
                             json_number_value(json_array_get(at, json_array_size(at) - 1)) / extent.z);
        }
    }
    return NULL;
}

static json_t *describe_seats(const mst_game *game, const mst_level *level, const mst_setup *setup) {
    const json_t *players = json_object_get(level->root.value, "players");
    players = players ? players : json_object_get(game->root.value, "players");
    json_t *seats = json_array();
    for (int i = 0; i < setup->seat_count; i++) {
        int player = setup->seats[i].player;
        json_t *own = json_object_get(json_array_get(players, (size_t)player - 1), "colour");
        mst_vec3 usual = mst_player_usual_colour(player);
        json_t *colour = json_array_size(own) == 3 ? json_incref(own) : json_pack("[fff]", usual.x, usual.y, usual.z);
        json_array_append_new(
            seats, json_pack("{si so so*}", "player", player, "colour", colour, "start", find_start(level, player)));
    }
    return seats;
}

static json_t *describe(const mst_app *app, described_map *map) {
    const mst_game *game = app->game;
    mst_error error;
    mst_path path = {0};
    mst_level *level = NULL;
    if (!map->name[0] || mst_game_find_own_map(game, map->name, &path, &error)) {
        mst_map_import_def import = {.plant = game->plants && mst_map_is_heightmap(path.text)};
        level = mst_level_open(path.text, &import, (mst_log){0}, &error);
    }
    if (!level) {
        return json_pack("{so}", "error", json_string_nocheck(error.message));
    }
    mst_setup setup = {.seed = 1};
    mst_setup_name_map(&setup, game, map->name[0] ? map->name : NULL);
    mst_setup_fill_seats(&setup, game, &level->root);
    json_t *description =
        json_pack("{so so}", "setup", mst_setup_to_json(&setup), "seats", describe_seats(game, level, &setup));
    if (level->terrain) {
        mst_vec2 extent = mst_map_extent(level->terrain);
        map->preview = mst_minimap_preview(app->shell->gfx, level->terrain);
        mst_interface_set_picture(app->interface, map->image.text, &map->preview);
        json_object_set_new(description, "image", json_string(map->image.text));
        json_object_set_new(description, "size", json_pack("[ff]", extent.x, extent.z));
    }
    mst_level_destroy(level);
    return description;
}

static int app_map(lua_State *lua) {
    enum { MOST_MAPS = 1024 };
    setup_part *self = mst_interface_context(lua);
    const char *name = luaL_optstring(lua, 1, "");
    int index = 0;
    while (index < self->maps.count && strcmp(self->maps.items[index]->name, name) != 0) {
        index++;
    }
    luaL_argcheck(lua, index < MOST_MAPS && strlen(name) < MST_MAP_NAME_CAPACITY, 1,
                  "too many maps, or too long a name");
    if (index == self->maps.count) {
        described_map *map = MST_NEW(described_map);
        map->name = mst_duplicate_text(name);
        map->image = mst_path_format("@preview %d", index);
        map->description = describe(self->app, map);
        mst_array_push(&self->maps, map);
    }
    mst_interface_push_json(lua, json_incref(self->maps.items[index]->description));
    return 1;
}

static int app_bot_levels(lua_State *lua) {
    const setup_part *self = mst_interface_context(lua);
    mst_bot_levels levels = mst_bot_levels_of(self->app->game);
    lua_newtable(lua);
    for (int i = 0; i < levels.count; i++) {
        lua_pushstring(lua, levels.names[i]);
        lua_rawseti(lua, -2, i + 1);
    }
    lua_pushstring(lua, levels.count > 0 ? levels.names[levels.usual] : NULL);
    return 2;
}

static int app_start(lua_State *lua) {
    const setup_part *self = mst_interface_context(lua);
    mst_setup setup;
    mst_error error;
    mst_json json = mst_json_root(mst_interface_check_json(lua, 1), "the set-up");
    bool is_sound = json_is_null(json.value) ? mst_setup_default(self->app->game, NULL, &setup, &error)
                                             : mst_setup_from_json(&json, &setup, &error);
    json_decref(json.value);
    if (!is_sound) {
        mst_lua_raise(lua, "%s", error.message);
    }
    mst_app_start(self->app, &(mst_app_match){.def.match.setup = &setup, .player = MST_FIRST_HUMAN});
    return 0;
}

const luaL_Reg mst_app_setup_functions[] = {
    {"maps", app_maps}, {"map", app_map}, {"bot_levels", app_bot_levels}, {"start", app_start}, {NULL, NULL},
};
