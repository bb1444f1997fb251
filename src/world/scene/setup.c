#include "world/scene/setup.h"

#include "core/base/inside.h"
#include "core/base/os.h"
#include "core/base/text.h"

#include <inttypes.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>

enum { LONGEST_DOCUMENT = 16384 };

const char *const mst_seat_kind_names[] = {"closed", "human", "bot", NULL};

// Of the printable character that starts `text`, or zero.
static size_t character_size(const char *text) {
    const uint8_t first = (uint8_t)text[0];
    if (first < 0x80) {
        return first >= ' ' && first != 0x7f;
    }
    if (first == 0xc2 && (uint8_t)text[1] < 0xa0) { // the second set of control codes, which terminals obey
        return 0;
    }
    size_t size = 2 + (size_t)(first >= 0xe0) + (size_t)(first >= 0xf0);
    json_t *checked = strnlen(text, size) == size ? json_stringn(text, size) : NULL;
    size = checked ? size : 0;
    json_decref(checked);
    return size;
}

void mst_setup_copy_text(char *destination, size_t capacity, const char *text) {
    size_t length = 0;
    while (*text) {
        size_t size = character_size(text);
        size_t taken = size ? size : 1;
        if (length + taken >= capacity) {
            break;
        }
        memcpy(destination + length, size ? text : "?", taken);
        length += taken;
        text += taken;
    }
    memset(destination + length, 0, capacity - length);
}

void mst_setup_name_map(mst_setup *setup, const mst_game *game, const char *map) {
    const char *wanted =
        map ? map : json_string_value(json_object_get(json_object_get(game->root.value, "defaults"), "map"));
    mst_names names;
    mst_game_list_maps(game, &names);
    const char *own = !wanted && names.count > 0 ? names.items[0] : NULL;
    for (int i = 0; wanted && i < names.count; i++) {
        if (own ? strcmp(names.items[i], wanted) == 0 : mst_text_equal_any_case(names.items[i], wanted)) {
            own = names.items[i];
        }
    }
    mst_path real = {0};
    setup->map_is_outside = map && !own;
    if (setup->map_is_outside && !mst_os_real_path(map, real.text, sizeof real.text)) {
        real = mst_path_format("%s", map);
    }
    mst_setup_copy_text(setup->map, sizeof setup->map, own ? own : mst_path_name(real.text));
    mst_names_free(&names);
}

void mst_setup_fill_seats(mst_setup *setup, const mst_game *game, const mst_json *level_root) {
    const json_t *players = json_object_get(level_root->value, "players");
    if (!players || json_is_null(players)) {
        players = json_object_get(game->root.value, "players");
    }
    const json_t *usual = json_object_get(json_object_get(game->root.value, "defaults"), "player");
    double count = json_is_array(players) ? (double)json_array_size(players) : json_number_value(players);
    setup->seat_count = 0;
    for (int number = 1; number == 1 || (number <= count && number <= MST_MAX_PLAYERS); number++) {
        const json_t *player = json_array_get(players, (size_t)number - 1);
        const json_t *seat = json_object_get(player, "seat");
        const json_t *team = json_object_get(player, "team");
        double team_number = json_number_value(team ? team : json_object_get(usual, "team"));
        if (!json_is_false(seat ? seat : json_object_get(usual, "seat")) && setup->seat_count < MST_MAX_SEATS) {
            setup->seats[setup->seat_count] = (mst_seat){
                .player = number,
                .kind = setup->seat_count == 0 ? MST_SEAT_HUMAN : MST_SEAT_BOT,
                .team = team_number >= 1 && team_number <= MST_MAX_PLAYERS ? (int)team_number : number,
            };
            setup->seat_count++;
        }
    }
}

bool mst_setup_default(const mst_game *game, const char *map, mst_setup *setup, mst_error *error) {
    mst_path folder;
    mst_path file;
    if (!mst_game_find_map(game, map, &folder, error)) {
        return false;
    }
    mst_json root = {0};
    if (mst_os_file_status(folder.text).kind == MST_FILE_FOLDER && mst_path_find(folder.text, "level.json", &file)) {
        root.value = mst_json_load_inside(folder.text, file.text, error);
        if (!root.value) {
            return false;
        }
    }
    *setup = (mst_setup){.seed = 1};
    mst_setup_name_map(setup, game, map);
    mst_setup_fill_seats(setup, game, &root);
    json_decref(root.value);
    return true;
}

const mst_seat *mst_setup_seat(const mst_setup *setup, int player) {
    for (int i = 0; setup && i < setup->seat_count; i++) {
        if (setup->seats[i].player == player) {
            return &setup->seats[i];
        }
    }
    return NULL;
}

int mst_setup_first_human(const mst_setup *setup) {
    for (int i = 0; i < setup->seat_count; i++) {
        if (setup->seats[i].kind == MST_SEAT_HUMAN) {
            return setup->seats[i].player;
        }
    }
    return MST_NEUTRAL;
}

static json_t *text_to_json(const char *text) {
    char clean[MST_MAP_NAME_CAPACITY];
    mst_setup_copy_text(clean, sizeof clean, text);
    return json_string(clean);
}

json_t *mst_setup_to_json(const mst_setup *setup) {
    json_t *seats = json_array();
    for (int i = 0; i < setup->seat_count; i++) {
        const mst_seat *seat = &setup->seats[i];
        json_array_append_new(seats, json_pack("{si ss si so so}", "player", seat->player, "kind",
                                               mst_seat_kind_names[seat->kind], "team", seat->team, "level",
                                               text_to_json(seat->level), "name", text_to_json(seat->name)));
    }
    json_t *seed =
        setup->seed <= INT_MAX ? json_integer((json_int_t)setup->seed) : json_sprintf("%" PRIu64, setup->seed);
    json_t *json = json_pack("{so so so}", "map", text_to_json(setup->map), "seed", seed, "seats", seats);
    if (setup->map_is_outside) {
        json_object_set_new(json, "outside", json_true());
    }
    const mst_map_import_def *import = &setup->import;
    if (import->raw_width || import->cell_size > 0.0f || import->height_range > 0.0f || import->has_sea_level ||
        import->red_is_water || import->plant) {
        json_object_set_new(json, "import",
                            json_pack("{si si so so so sb sb}", "raw_width", import->raw_width, "raw_height",
                                      import->raw_height, "cell_size", mst_json_from_float(import->cell_size),
                                      "height_range", mst_json_from_float(import->height_range), "sea_level",
                                      mst_json_from_float(import->has_sea_level ? import->sea_level : -1.0f),
                                      "red_is_water", import->red_is_water, "plant", import->plant));
    }
    return json;
}

static bool read_text(const mst_json *object, const char *key, char *destination, size_t capacity, mst_error *error) {
    const char *text = "";
    if (!mst_json_get_text(object, key, &text, error)) {
        return false;
    }
    mst_setup_copy_text(destination, capacity, text);
    return true;
}

// Zero stands for the importer's own choice.
static bool read_scale(const mst_json *json, const char *key, float low, float high, float *value, mst_error *error) {
    return mst_json_get_float(json, key, 0.0f, high, value, error) &&
           (*value == 0.0f || mst_json_get_float(json, key, low, high, value, error));
}

static bool read_import(const mst_json *json, mst_map_import_def *import, mst_error *error) {
    float sea_level = -1.0f;
    bool is_read =
        mst_json_expect_object(json, error) &&
        mst_json_get_int(json, "raw_width", 0, MST_MAP_MAX_SIDE, &import->raw_width, error) &&
        mst_json_get_int(json, "raw_height", 0, MST_MAP_MAX_SIDE, &import->raw_height, error) &&
        read_scale(json, "cell_size", MST_MAP_MIN_CELL_SIZE, MST_MAP_MAX_CELL_SIZE, &import->cell_size, error) &&
        read_scale(json, "height_range", MST_MAP_MIN_HEIGHT_RANGE, MST_MAP_MAX_HEIGHT_RANGE, &import->height_range,
                   error) &&
        mst_json_get_float(json, "sea_level", -1.0f, MST_MAP_MAX_HEIGHT_RANGE, &sea_level, error) &&
        mst_json_get_bool(json, "red_is_water", &import->red_is_water, error) &&
        mst_json_get_bool(json, "plant", &import->plant, error);
    import->has_sea_level = sea_level >= 0.0f;
    import->sea_level = mst_maxf(sea_level, 0.0f);
    return is_read;
}

static bool read_seed(const mst_json *json, uint64_t *seed, mst_error *error) {
    const char *text = json_string_value(json->value);
    if (text) {
        *seed = strtoull(text, NULL, 10);
        return (text[0] && !text[strspn(text, "0123456789")]) || mst_json_fail(json, error, "should be a whole number");
    }
    int small = 1;
    bool is_read = mst_json_to_int(json, 0, INT_MAX, &small, error);
    *seed = (uint64_t)small;
    return is_read;
}

static bool read_seat(const mst_json *json, int previous_player, mst_seat *seat, mst_error *error) {
    mst_json kind = mst_json_member(json, "kind");
    int choice = MST_SEAT_BOT;
    seat->player = previous_player + 1;
    bool is_read = mst_json_expect_object(json, error) &&
                   mst_json_get_int(json, "player", previous_player + 1, MST_MAX_PLAYERS, &seat->player, error) &&
                   (seat->player <= MST_MAX_PLAYERS || mst_json_fail(json, error, "has no player left to it")) &&
                   mst_json_to_choice(&kind, mst_seat_kind_names, &choice, error) &&
                   mst_json_get_int(json, "team", 0, MST_MAX_PLAYERS, &seat->team, error) &&
                   read_text(json, "level", seat->level, sizeof seat->level, error) &&
                   read_text(json, "name", seat->name, sizeof seat->name, error);
    seat->kind = (mst_seat_kind)choice;
    return is_read;
}

bool mst_setup_from_json(const mst_json *json, mst_setup *setup, mst_error *error) {
    mst_json seed = mst_json_member(json, "seed");
    mst_json seats = mst_json_member(json, "seats");
    mst_json import = mst_json_member(json, "import");
    mst_setup read = {0};
    if (!mst_json_expect_object(json, error) || !read_text(json, "map", read.map, sizeof read.map, error) ||
        !mst_json_get_bool(json, "outside", &read.map_is_outside, error) ||
        !read_import(&import, &read.import, error) || !read_seed(&seed, &read.seed, error) ||
        !mst_json_expect_array(&seats, error)) {
        return false;
    }
    if (json_array_size(seats.value) > MST_MAX_SEATS) {
        return mst_json_fail(&seats, error, "has over %d seats", MST_MAX_SEATS);
    }
    read.seat_count = (int)json_array_size(seats.value);
    for (int i = 0; i < read.seat_count; i++) {
        mst_json seat = mst_json_element(&seats, i);
        if (!read_seat(&seat, i > 0 ? read.seats[i - 1].player : 0, &read.seats[i], error)) {
            return false;
        }
    }
    *setup = read;
    return true;
}

void mst_setup_write(const mst_setup *setup, mst_bytes *bytes) {
    json_t *json = mst_setup_to_json(setup);
    size_t size = json_dumpb(json, NULL, 0, JSON_COMPACT);
    json_dumpb(json, (char *)mst_bytes_extend(bytes, size), size, JSON_COMPACT);
    mst_write_u8(bytes, 0);
    json_decref(json);
}

bool mst_setup_read(mst_reader *reader, mst_setup *setup, mst_error *error) {
    const char *text = mst_read_text(reader);
    mst_json json = mst_json_root(strlen(text) <= LONGEST_DOCUMENT ? json_loads(text, 0, NULL) : NULL, "the set-up");
    bool is_read = json.value ? mst_setup_from_json(&json, setup, error) : mst_fail(error, "the set-up is damaged");
    json_decref(json.value);
    reader->failed |= !is_read;
    return is_read;
}
