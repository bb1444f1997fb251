// The game is loaded into a match with no terrain. That tells which scripts the rules require, and gives the types
// as the simulation sees them.
#include "play/net/content.h"

#include "core/base/inside.h"
#include "core/base/os.h"
#include "core/base/text.h"
#include "world/rules/rules.h"

#include <string.h>

enum { LARGEST_FILE_MEGABYTES = 1024, MOST_NAMED = 3 };

// The keys that no simulation reads. Every other is compared, so a new one is safe until it is listed here.
static const char *const unsimulated_game_keys[] = {"format", "name",      "menu", "maps", "environment",
                                                    "nature", "particles", "bot",  NULL};
static const char *const unsimulated_defaults[] = {"map", NULL};
static const char *const unsimulated_level_keys[] = {"format", "name", "description", "environment", NULL};

typedef struct survey {
    mst_content *content;
    const mst_game *game;
    const mst_ecs *ecs;
    mst_path map; // its folder or file
} survey;

static uint64_t hash_text(const char *text, uint64_t seed) {
    return mst_hash_bytes(text, strlen(text) + 1, seed);
}

static uint64_t hash_json(json_t *value, uint64_t hash) {
    if (json_is_number(value)) {
        double number = json_number_value(value);
        return mst_hash_bytes(&number, sizeof number, hash);
    }
    if (json_is_string(value)) {
        return hash_text(json_string_value(value), hash);
    }
    hash = mst_hash_u64(hash + 1 + (uint64_t)(value ? json_typeof(value) : JSON_NULL));
    for (size_t i = 0; i < json_array_size(value); i++) {
        hash = hash_json(json_array_get(value, i), hash);
    }
    const char *key;
    json_t *member;
    json_object_foreach(value, key, member) {
        hash = mst_json_is_comment_key(key) ? hash : hash_json(member, hash_text(key, hash));
    }
    return mst_hash_u64(hash);
}

static bool is_compared(const char *key, const json_t *member, const char *const *unsimulated) {
    return !mst_json_is_comment_key(key) && !json_is_null(member) && mst_text_find_choice(unsimulated, key) < 0;
}

// Of a list of entities or players, whose keys may come in any order.
static uint64_t hash_bearers(const survey *self, json_t *list, uint64_t hash) {
    if (!json_is_array(list)) {
        return hash_json(list, hash);
    }
    for (size_t i = 0; i < json_array_size(list); i++) {
        const char *key;
        json_t *member;
        uint64_t sum = 0;
        json_object_foreach(json_array_get(list, i), key, member) {
            const mst_pool *pool = mst_ecs_find_pool(self->ecs, key);
            bool is_cosmetic = pool ? pool->schema->cosmetic : strcmp(key, "colour") == 0;
            sum += is_cosmetic || mst_json_is_comment_key(key) ? 0 : hash_json(member, hash_text(key, 0));
        }
        hash = mst_hash_u64(hash + 1) ^ sum;
    }
    return hash;
}

static const char *beyond(const char *folder, const char *path) {
    size_t length = strlen(folder);
    bool is_inside = length > 0 && strncmp(path, folder, length) == 0;
    is_inside = is_inside && (folder[length - 1] == '/' || path[length] == '/');
    return is_inside ? path + length + strspn(path + length, "/") : NULL;
}

// A file is known by its place in the game, or in the map, wherever a peer keeps those.
static mst_content_file *file_at(const survey *self, const char *path) {
    const char *in_map = beyond(self->map.text, path);
    const char *in_game = beyond(self->game->folder.text, path);
    mst_path name = in_map ? mst_path_format("the map's %s", in_map)
                           : mst_path_format("%s", in_game ? in_game : mst_path_name(path));
    mst_content_file file = {0};
    mst_setup_copy_text(file.name, sizeof file.name, strcmp(path, self->map.text) == 0 ? "the map's file" : name.text);
    for (int i = 0; i < self->content->count; i++) {
        if (strcmp(self->content->items[i].name, file.name) == 0) {
            return &self->content->items[i];
        }
    }
    mst_array_push(self->content, file);
    return &self->content->items[self->content->count - 1];
}

static bool add_file(const survey *self, const char *path, bool is_text, mst_error *error) {
    mst_bytes bytes = {0};
    if (!mst_file_read(path, LARGEST_FILE_MEGABYTES * MST_MEGABYTE, &bytes, error)) {
        return false;
    }
    char *text = is_text ? mst_text_decode(bytes.data, bytes.size) : NULL;
    size_t length = text ? strlen(text) : 0;
    while (length > 0 && text[length - 1] == '\n') {
        length--;
    }
    file_at(self, path)->hash = text ? mst_hash_bytes(text, length, 0) : mst_hash_bytes(bytes.data, bytes.size, 0);
    mst_free(text);
    mst_bytes_free(&bytes);
    return true;
}

// Keys may come in any order, so their hashes are summed.
static uint64_t hash_settings(json_t *object, const char *const *unsimulated) {
    uint64_t sum = 0;
    const char *key;
    json_t *member;
    json_object_foreach(object, key, member) {
        if (is_compared(key, member, unsimulated)) {
            sum += strcmp(key, "defaults") == 0 ? hash_settings(member, unsimulated_defaults)
                                                : hash_json(member, hash_text(key, 0));
        }
    }
    return sum;
}

static void add_game(const survey *self) {
    file_at(self, self->game->file.text)->hash = hash_settings(self->game->root.value, unsimulated_game_keys);
}

static void add_types(const survey *self, const mst_presets *types) {
    for (int i = 0; i < types->count; i++) {
        const mst_preset *type = &types->items[i];
        mst_content_file *file = file_at(self, mst_symbol_text(type->file));
        for (int j = 0; j < type->lineage.count; j++) {
            file->hash = hash_text(type->lineage.items[j], file->hash);
        }
        for (int j = 0; j < type->parts.count; j++) {
            const mst_schema *schema = type->parts.items[j].pool->schema;
            if (!schema->cosmetic) {
                mst_bytes bytes = {0};
                mst_records_write(&bytes, schema, type->parts.items[j].record, 1, MST_RECORD_HASHED);
                file->hash += mst_hash_bytes(bytes.data, bytes.size, hash_text(schema->name, (uint64_t)i));
                mst_bytes_free(&bytes);
            }
        }
    }
}

static bool add_scripts(const survey *self, const mst_sim *sim, mst_error *error) {
    mst_names paths = {0};
    mst_rules_list_scripts(sim, &paths);
    bool succeeded = true;
    for (int i = 0; succeeded && i < paths.count; i++) {
        succeeded = add_file(self, paths.items[i], true, error);
    }
    mst_names_free(&paths);
    return succeeded;
}

static bool add_terrain(const survey *self, mst_error *error) {
    mst_path path = self->map;
    if (mst_os_file_status(path.text).kind == MST_FILE_REGULAR) {
        return add_file(self, path.text, mst_path_has_extension(path.text, ".map"), error);
    }
    if (!path.text[0] || !mst_path_find(self->map.text, "terrain.json", &path)) {
        return true;
    }
    json_t *terrain = mst_json_load_inside(self->map.text, path.text, error);
    bool succeeded = terrain != NULL;
    file_at(self, path.text)->hash = hash_json(terrain, 0);
    const char *layer;
    json_t *name;
    json_object_foreach(json_object_get(terrain, "layers"), layer, name) {
        if (succeeded && json_is_string(name) && !mst_json_is_comment_key(layer)) {
            succeeded = mst_path_find_inside(self->map.text, json_string_value(name), &path, error) &&
                        add_file(self, path.text, false, error);
        }
    }
    json_decref(terrain);
    return succeeded;
}

static void add_level(const survey *self, const mst_level *level, json_t *document) {
    const char *key;
    json_t *member;
    uint64_t sum = 0;
    json_object_foreach(document, key, member) {
        if (is_compared(key, member, unsimulated_level_keys)) {
            bool has_bearers = strcmp(key, "players") == 0 || strcmp(key, "entities") == 0;
            sum += has_bearers ? hash_bearers(self, member, hash_text(key, 0)) : hash_json(member, hash_text(key, 0));
        }
    }
    if (document) {
        file_at(self, level->file.text)->hash = sum;
    }
}

// Gives `level` the map's script and nothing else.
static bool read_document(const char *map, mst_level *level, json_t **document, mst_error *error) {
    if (mst_os_file_status(map).kind != MST_FILE_FOLDER || !mst_path_find(map, "level.json", &level->file)) {
        return true;
    }
    level->folder = mst_path_format("%s", map);
    *document = mst_json_load_inside(map, level->file.text, error);
    json_t *script = json_object_get(*document, "script");
    if (script) {
        json_object_set(level->root.value, "script", script);
    }
    return *document != NULL;
}

bool mst_content_measure(const mst_match_def *def, mst_content *content, mst_error *error) {
    content->count = 0;
    mst_game *opened = mst_game_open(def->game, (mst_log){0}, error);
    mst_level *level = mst_level_create(NULL);
    survey self = {.content = content, .game = opened};
    json_t *document = NULL;
    if (!opened || !mst_game_find_map(opened, def->map, &self.map, error) ||
        !read_document(self.map.text, level, &document, error)) {
        mst_game_close(opened);
        mst_level_destroy(level);
        return false;
    }
    mst_match_def bare = {.extension = def->extension, .despite_problems = true};
    mst_match *match = mst_match_create(opened, level, &bare, error);
    bool succeeded = match != NULL;
    if (succeeded) {
        const mst_sim *sim = mst_match_sim(match);
        self.ecs = sim->ecs;
        add_game(&self);
        add_types(&self, &sim->types);
        add_level(&self, level, document);
        succeeded = add_scripts(&self, sim, error) && add_terrain(&self, error);
    }
    json_decref(document);
    mst_match_destroy(match);
    return succeeded && (content->count <= MST_CONTENT_MOST_FILES ||
                         mst_fail(error, "the rules have over %d files", MST_CONTENT_MOST_FILES));
}

static const mst_content_file *find_file(const mst_content *content, const char *name) {
    for (int i = 0; i < content->count; i++) {
        if (mst_text_equal_any_case(content->items[i].name, name)) {
            return &content->items[i];
        }
    }
    return NULL;
}

static void note_difference(mst_error *list, int *count, const char *name, const char *how) {
    mst_error before = *list;
    if (++*count <= MOST_NAMED) {
        mst_error_set(list, "%s%s%s %s", before.message, *count > 1 ? "; " : "", name, how);
    }
}

bool mst_content_compare(const mst_content *own, const mst_content *hosts, mst_error *error) {
    mst_error list = {0};
    int count = 0;
    for (int i = 0; i < own->count; i++) {
        const mst_content_file *theirs = find_file(hosts, own->items[i].name);
        if (!theirs || theirs->hash != own->items[i].hash) {
            note_difference(&list, &count, own->items[i].name, theirs ? "differs" : "is not in the host's");
        }
    }
    for (int i = 0; i < hosts->count; i++) {
        if (!find_file(own, hosts->items[i].name)) {
            note_difference(&list, &count, hosts->items[i].name, "is only in the host's");
        }
    }
    return count == 0 || mst_fail(error, "the game is not the same as the host's: %s%s", list.message,
                                  count > MOST_NAMED ? "; and there are more" : "");
}

void mst_content_write(const mst_content *content, mst_bytes *bytes) {
    mst_write_u32(bytes, (uint32_t)content->count);
    for (int i = 0; i < content->count; i++) {
        mst_write_text(bytes, content->items[i].name);
        mst_write_u64(bytes, content->items[i].hash);
    }
}

void mst_content_read(mst_reader *reader, mst_content *content) {
    int count = mst_read_count(reader, 1 + sizeof(uint64_t));
    reader->failed |= count > MST_CONTENT_MOST_FILES;
    for (int i = 0; i < count && !reader->failed; i++) {
        mst_content_file file;
        mst_setup_copy_text(file.name, sizeof file.name, mst_read_text(reader));
        file.hash = mst_read_u64(reader);
        mst_array_push(content, file);
    }
}
