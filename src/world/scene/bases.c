#include "world/scene/bases.h"

static bool read_deposits(const mst_json *json, const mst_record_reader *reader, mst_deposits *deposits,
                          mst_error *error) {
    static const mst_field type_field = {.type = MST_FIELD_SYMBOL, .refers_to = "type"};
    int count = mst_json_count_listed(json);
    if (count > MST_MAX_DEPOSITS) {
        return mst_json_fail(json, error, "lists %d types; there is room for %d", count, MST_MAX_DEPOSITS);
    }
    for (int i = 0; i < count; i++) {
        mst_json name = mst_json_listed(json, i);
        mst_symbol checked = NULL;
        if (!json_is_string(name.value)) {
            return mst_json_fail(&name, error, "should be a type's name in quotes");
        }
        if (reader && !mst_field_from_json(reader, &type_field, (void *)&checked, &name, error)) {
            return false;
        }
        deposits->types[deposits->count++] = json_string_value(name.value);
    }
    return true;
}

bool mst_bases_read(const mst_game *game, const mst_record_reader *reader, mst_bases *bases, mst_error *error) {
    static const char *const keys[] = {"apart", "woods", "home", "expansion", NULL};
    mst_json json = mst_json_member(&game->root, "bases");
    mst_json home = mst_json_member(&json, "home");
    mst_json expansion = mst_json_member(&json, "expansion");
    *bases = (mst_bases){.is_given = json_is_object(json.value), .apart = 70.0f};
    if (reader) {
        mst_json_warn_unknown(&json, keys, reader->log);
    }
    return mst_json_expect_object(&json, error) &&
           mst_json_get_float(&json, "apart", 1.0f, 100000.0f, &bases->apart, error) &&
           mst_json_get_bool(&json, "woods", &bases->woods, error) &&
           read_deposits(&home, reader, &bases->home, error) &&
           read_deposits(&expansion, reader, &bases->expansion, error);
}

mst_vec2 mst_deposit_place(const mst_clearing *clearing, int index, int count) {
    float distance = mst_clampf(0.5f * clearing->radius, 10.0f, 13.0f);
    float step = mst_minf(0.075f * clearing->radius, 5.0f / (float)count);
    float angle = step * ((float)index - 0.5f * (float)(count - 1));
    mst_vec2 across = {-clearing->ahead.z, clearing->ahead.x};
    mst_vec2 way =
        mst_vec2_subtract(mst_vec2_scale(across, mst_sin(angle)), mst_vec2_scale(clearing->ahead, mst_cos(angle)));
    return mst_vec2_add(clearing->centre, mst_vec2_scale(way, distance));
}

// On whole metres, where buildings on a grid line up with it.
static void add_entity(json_t *entities, const char *key, json_t *value, mst_vec2 point) {
    json_t *entity = json_pack("{si so s[ii]}", "id", (int)json_array_size(entities) + 1, key, value, "at",
                               mst_floor(point.x + 0.5f), mst_floor(point.z + 0.5f));
    json_array_append_new(entities, entity);
}

static void add_deposits(json_t *entities, const mst_clearing *clearing, const mst_deposits *deposits) {
    for (int i = 0; i < deposits->count; i++) {
        add_entity(entities, "type", json_string(deposits->types[i]), mst_deposit_place(clearing, i, deposits->count));
    }
}

mst_level *mst_level_generate(const mst_game *game, const mst_battlefield_def *def, mst_error *error) {
    mst_bases bases;
    mst_battlefield_clearings clearings;
    mst_map *terrain =
        mst_bases_read(game, NULL, &bases, error) ? mst_battlefield_generate(def, &clearings, error) : NULL;
    if (!terrain) {
        return NULL;
    }
    json_t *entities = json_array();
    for (int i = 0; i < def->players; i++) {
        add_entity(entities, "start", json_integer(i + 1), clearings.homes[i].centre);
    }
    for (int i = 0; i < def->players; i++) {
        add_deposits(entities, &clearings.homes[i], &bases.home);
    }
    for (int i = 0; i < clearings.expansion_count; i++) {
        add_deposits(entities, &clearings.expansions[i], &bases.expansion);
    }
    mst_level *level = mst_level_create(terrain);
    json_object_set_new(level->root.value, "players", json_integer(def->players));
    json_object_set_new(level->root.value, "entities", entities);
    return level;
}
