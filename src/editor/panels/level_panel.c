// The Level panel: what belongs to the map as a whole. What it leaves unsaid comes from game.json.
#include "editor/panels/panel.h"

#include "client/stage/climate.h"
#include "core/base/text.h"
#include "editor/panels/entry.h"
#include "editor/panels/fields.h"
#include "editor/panels/path_field.h"
#include "editor/tools/terrain_edits.h"
#include "editor/tools/workspace.h"
#include "world/sim/players.h"

enum { MOST_CELLS_FLOODED_LIVE = 512 * 512 };

typedef struct level_panel {
    mst_path_request request;
    int open_player;
    bool is_flooding; // a large map waits for the drag to end, since a new sea level copies it
    float sea_level;
} level_panel;

static const mst_entry_key players_key = {"players", "Players", "Place a start position for each"};

// The level's, or else the game's.
static json_t *setting(const mst_entry *entry, const char *key, bool of_level) {
    json_t *own = of_level ? mst_entry_get(entry, key) : NULL;
    mst_entry game = {entry->editor, MST_DOCUMENT_GAME, .section = entry->section};
    return own ? own : mst_entry_get(&game, key);
}

static void draw_number(const mst_entry *entry, mst_entry_key key, float usual, mst_ui_range range) {
    json_t *of_game = setting(entry, key.key, false);
    mst_entry_number(entry, key, json_is_number(of_game) ? (float)json_number_value(of_game) : usual, range);
}

// Players are a count, or a list of objects. These give the list, and the shorter of the two.
static json_t *expand_players(json_t *written) {
    json_t *players = json_is_array(written) ? json_copy(written) : json_array();
    json_int_t count = json_is_integer(written) ? json_integer_value(written) : 1;
    while ((json_int_t)json_array_size(players) < count && json_array_size(players) < MST_MAX_PLAYERS) {
        json_array_append_new(players, json_object());
    }
    return players;
}

static json_t *shorten_players(json_t *players) {
    for (size_t i = 0; i < json_array_size(players); i++) {
        if (json_object_size(json_array_get(players, i)) > 0) {
            return json_copy(players);
        }
    }
    return json_integer((json_int_t)json_array_size(players));
}

static bool draw_player(mst_editor *editor, json_t *players, int number) {
    mst_symbols *symbols = &editor->workspace->mirror->sim->ecs->symbols;
    json_t *written = json_array_get(players, (size_t)number - 1), *result = NULL;
    mst_player usual;
    mst_record_init(&mst_player_schema, &usual);
    usual.seat = true;
    if (!json_is_false(json_object_get(written, "seat"))) {
        mst_json given = mst_json_root(
            mst_document_get(editor->document, MST_DOCUMENT_GAME, MST_KEYS("defaults", "player")), "game.json");
        mst_problems unheard = {0};
        mst_error error;
        mst_record_from_json(&(mst_record_reader){.symbols = symbols, .problems = &unheard}, &mst_player_schema, &usual,
                             &given, &error);
    }
    usual.name = mst_symbols_intern(symbols, mst_player_usual_name(number));
    usual.colour = mst_player_usual_colour(number);
    usual.team = usual.team ? usual.team : number;
    bool changed = mst_fields_edit(editor->workspace, &mst_player_schema, &usual, written, &result);
    if (changed) {
        json_array_set_new(players, (size_t)number - 1, result ? result : json_object());
    }
    mst_record_free(&mst_player_schema, &usual);
    return changed;
}

static void draw_players(const mst_entry *level, int *open_player) {
    json_t *players = expand_players(setting(level, players_key.key, true));
    int count = (int)json_array_size(players);
    bool changed = mst_ui_integer(mst_ui_property("How many", players_key.tip), &count,
                                  &(mst_ui_range){1, MST_MAX_PLAYERS, .speed = 0.05f});
    while ((int)json_array_size(players) < count) {
        json_array_append_new(players, json_object());
    }
    while ((int)json_array_size(players) > count) {
        json_array_remove(players, (size_t)count);
    }
    const mst_mirror *mirror = level->editor->workspace->mirror;
    for (int number = 1; number <= mst_min(count, MST_MAX_PLAYERS); number++) {
        mst_path title = mst_path_format("Player %d", number);
        bool is_open = *open_player == number;
        bool clicked =
            mst_ui_tree_row(&(mst_ui_node){number, title.text, " ", mirror->player_names[number], .is_open = &is_open});
        *open_player = is_open != clicked ? number : *open_player == number ? 0 : *open_player;
        mst_ui_rect row = mst_ui_item_rect();
        mst_vec3 colour = mst_vec3_scale(mirror->colours[number], 255.0f);
        float line = mst_ui_line_height();
        mst_ui_draw_circle((mst_ui_point){row.x + 1.5f * line, row.y + 0.5f * row.height}, 0.35f * line,
                           (uint32_t)colour.x << 24 | (uint32_t)colour.y << 16 | (uint32_t)colour.z << 8 | 0xffu, 0.0f);
        if (*open_player == number) {
            mst_ui_push_scope(number, title.text);
            mst_ui_indent(1);
            changed |= draw_player(level->editor, players, number);
            mst_ui_indent(-1);
            mst_ui_pop_scope();
        }
    }
    if (changed) {
        mst_entry_set(level, players_key, shorten_players(players));
    }
    json_decref(players);
}

static void draw_water(level_panel *self, mst_editor *editor) {
    const mst_map *terrain = mst_document_terrain(editor->document);
    if (!terrain) {
        mst_ui_note(MST_UI_FAINT, "This map has no terrain yet.");
        return;
    }
    mst_map_def shape = *mst_map_describe(terrain);
    const char *label =
        mst_ui_property("Sea level", "Ground below it is under water; 0 has no sea. The Terrain panel paints lakes.");
    self->sea_level = self->is_flooding ? self->sea_level : shape.sea_level;
    bool changed = mst_ui_number(label, &self->sea_level,
                                 &(mst_ui_range){0.0f, shape.height_range, 0.05f, 2, .unit = "m", .is_slider = true});
    bool waits = mst_ui_item_active() && shape.width * shape.height > MOST_CELLS_FLOODED_LIVE;
    bool is_due = (changed || self->is_flooding) && !waits;
    self->is_flooding = (changed || self->is_flooding) && waits;
    if (is_due) {
        shape.sea_level = self->sea_level;
        mst_terrain_redefine(editor->document, &shape);
        mst_document_name_step(editor->document, "Sea level");
    }
}

static void draw_time(const mst_entry *environment) {
    static const mst_entry_key key = {"time", "Time of day", "As the match starts. The sun rises at 6 and sets at 18."};
    json_t *written = setting(environment, key.key, true);
    float hour = json_is_number(written) ? (float)json_number_value(written) : mst_environment_default().hour;
    mst_error unheard;
    if (json_is_string(written)) {
        mst_hour_from_text(json_string_value(written), &hour, &unheard);
    }
    if (mst_ui_number(mst_entry_row(environment, key), &hour,
                      &(mst_ui_range){0.0f, MST_HOURS_PER_DAY, .decimals = 2, .unit = "h", .is_slider = true})) {
        mst_entry_set(environment, key, mst_json_from_float(hour));
    }
    draw_number(environment, (mst_entry_key){"day_length", "Day length", "Of a whole day and night; 0 stops the sun"},
                0.0f, (mst_ui_range){0.0f, 1e6f, 5.0f, 1, .unit = "s"});
}

static void draw_weather(const mst_entry *environment) {
    static const mst_entry_key key = {"weather", "Weather", "Several follow each other, round and round"};
    json_t *spells = mst_listed_copy(setting(environment, key.key, true));
    if (json_array_size(spells) == 0) {
        json_array_append_new(spells, json_string(mst_weather_names[MST_WEATHER_CLEAR]));
    }
    bool changed = false;
    for (size_t i = 0; i < json_array_size(spells); i++) {
        int kind = mst_text_find_choice(mst_weather_names, mst_text_of(json_array_get(spells, i)));
        mst_ui_push_scope((int)i, NULL);
        const char *label = i == 0 ? mst_entry_row(environment, key) : mst_ui_property("Then", key.tip);
        mst_ui_next_width(-1.95f);
        if (mst_ui_combo(label, &kind, mst_weather_names)) {
            changed = json_array_set_new(spells, i, json_string(mst_weather_names[kind])) == 0;
        }
        mst_ui_same_line();
        if (i == 0 && mst_ui_icon_button("Add a spell of weather", "+", false) &&
            json_array_size(spells) < MST_MAX_SPELLS) {
            changed = json_array_append_new(spells, json_string(mst_weather_names[MST_WEATHER_RAIN])) == 0;
        } else if (i > 0 && mst_ui_icon_button("Remove this spell", "✕", false)) {
            changed = json_array_remove(spells, i) == 0;
        }
        mst_ui_pop_scope();
    }
    if (json_array_size(spells) > 1) {
        draw_number(environment, (mst_entry_key){"weather_length", "Each lasts", NULL}, MST_USUAL_SPELL_LENGTH,
                    (mst_ui_range){1.0f, 1e6f, 1.0f, 1, .unit = "s"});
    }
    if (changed) {
        mst_entry_set(environment, key, mst_listed_shorten(json_incref(spells)));
    }
    json_decref(spells);
    draw_number(environment, (mst_entry_key){"snow_line", "Snow line", "0 picks one from the map's height"}, 0.0f,
                (mst_ui_range){0.0f, 1e5f, 0.2f, 1, .unit = "m"});
}

static void draw_sky(const mst_entry *environment, mst_path_request *request) {
    static const mst_entry_key key = {"panorama", "Panorama",
                                      "A picture of the whole sky, twice as wide as it is high"};
    mst_path path = mst_path_format("%s", mst_text_of(setting(environment, key.key, true)));
    mst_path_field field = {mst_entry_row(environment, key), .kind = MST_ASSET_PICTURE, .hint = "Muster's own sky"};
    if (mst_path_field_draw(environment->editor, request, field, &path)) {
        mst_entry_set(environment, key, path.text[0] ? json_string(path.text) : NULL);
    }
}

static void draw(mst_editor *editor, void *state) {
    level_panel *self = state;
    const mst_entry level = {editor, .file = MST_DOCUMENT_LEVEL};
    const mst_entry environment = {editor, MST_DOCUMENT_LEVEL, .section = "environment"};
    mst_entry_text(&level, (mst_entry_key){"name", "Name", "As menus show it"}, "its folder's");
    mst_entry_text(&level, (mst_entry_key){"description", "Description", NULL}, NULL);
    if (mst_ui_section("Players", true)) {
        draw_players(&level, &self->open_player);
    }
    if (mst_ui_section("Water", true)) {
        draw_water(self, editor);
    }
    if (mst_ui_section("Sky and time", true)) {
        draw_time(&environment);
        draw_sky(&environment, &self->request);
    }
    if (mst_ui_section("Climate", true)) {
        draw_weather(&environment);
    }
}

const mst_panel mst_level_panel = {
    .name = "Level",
    .tip = "The map's players, water, sky, time and weather",
    .home = MST_HOME_RIGHT,
    .state_size = sizeof(level_panel),
    .draw = draw,
};
