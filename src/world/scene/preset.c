#include "world/scene/preset.h"

#include "core/base/text.h"
#include "world/scene/reserved.h"

#include <string.h>

enum { MAX_DEPTH = 64 };

static const char *const own_keys[] = {"extends", NULL};

const mst_preset *mst_presets_find(const mst_presets *presets, mst_symbol name) {
    for (int i = 0; i < presets->count; i++) {
        if (presets->items[i].name == name) {
            return &presets->items[i];
        }
    }
    return NULL;
}

bool mst_preset_is(const mst_preset *preset, mst_symbol ancestor) {
    for (int i = 0; i < preset->lineage.count; i++) {
        if (preset->lineage.items[i] == ancestor) {
            return true;
        }
    }
    return false;
}

static int find_part(const mst_preset *preset, const mst_pool *pool) {
    for (int i = 0; i < preset->parts.count; i++) {
        if (preset->parts.items[i].pool == pool) {
            return i;
        }
    }
    return -1;
}

const void *mst_preset_get(const mst_preset *preset, const mst_pool *pool) {
    int index = find_part(preset, pool);
    return index >= 0 ? preset->parts.items[index].record : NULL;
}

static void *add_part(mst_preset *preset, mst_pool *pool) {
    int index = find_part(preset, pool);
    if (index >= 0) {
        return preset->parts.items[index].record;
    }
    void *record = mst_allocate(1, (size_t)pool->schema->size);
    mst_record_init(pool->schema, record);
    mst_array_push(&preset->parts, (mst_part){pool, record});
    return record;
}

static void remove_part(mst_preset *preset, int index) {
    mst_part part = preset->parts.items[index];
    mst_record_free(part.pool->schema, part.record);
    mst_free(part.record);
    mst_array_remove_swap(&preset->parts, index);
}

static void overwrite(const mst_schema *schema, void *to, const void *from) {
    mst_record_free(schema, to);
    mst_record_copy(schema, to, from);
}

void mst_preset_apply(const mst_preset *preset, mst_ecs *ecs, mst_entity entity) {
    for (int i = 0; i < preset->parts.count; i++) {
        mst_part part = preset->parts.items[i];
        overwrite(part.pool->schema, mst_ecs_add(ecs, part.pool, entity), part.record);
    }
}

void mst_preset_inherit(mst_preset *preset, const mst_preset *base) {
    for (int i = 0; i < base->parts.count; i++) {
        mst_part part = base->parts.items[i];
        overwrite(part.pool->schema, add_part(preset, part.pool), part.record);
    }
    for (int i = 0; i < base->lineage.count; i++) {
        if (!mst_preset_is(preset, base->lineage.items[i])) {
            mst_array_push(&preset->lineage, base->lineage.items[i]);
        }
    }
}

void mst_preset_free(mst_preset *preset) {
    while (preset->parts.count > 0) {
        remove_part(preset, 0);
    }
    mst_array_free(&preset->parts);
    mst_array_free(&preset->lineage);
}

void mst_presets_free(mst_presets *presets) {
    for (int i = 0; i < presets->count; i++) {
        mst_preset_free(&presets->items[i]);
    }
    mst_array_free(presets);
}

static void warn_of_unknown_keys(const mst_ecs *ecs, const mst_json *json, const char *const *other_keys, mst_log log) {
    MST_ARRAY(const char *) known = {0};
    for (int i = 0; other_keys[i]; i++) {
        mst_array_push(&known, other_keys[i]);
    }
    for (int i = 0; i < ecs->pool_count; i++) {
        if (!ecs->pools[i].schema->state) {
            mst_array_push(&known, ecs->pools[i].schema->name);
        }
    }
    mst_array_push(&known, NULL);
    mst_json_warn_unknown(json, known.items, log);
    mst_array_free(&known);
}

static bool is_among(const char *const *keys, const char *key) {
    while (*keys && strcmp(*keys, key) != 0) {
        keys++;
    }
    return *keys != NULL;
}

void mst_preset_read_parts(mst_preset *preset, mst_ecs *ecs, const mst_record_reader *reader, const mst_json *json,
                           const char *const *other_keys) {
    const char *key;
    json_t *value;
    json_object_foreach(json->value, key, value) {
        mst_pool *pool = mst_ecs_find_pool(ecs, key);
        if (!pool || pool->schema->state || is_among(other_keys, key)) {
            continue;
        }
        void *record = add_part(preset, pool);
        mst_json member = mst_json_member(json, key);
        mst_error error;
        if (json_is_null(value)) {
            remove_part(preset, find_part(preset, pool));
        } else {
            mst_problems_check(reader->problems, mst_record_from_json(reader, pool->schema, record, &member, &error),
                               &error);
        }
    }
    warn_of_unknown_keys(ecs, json, other_keys, reader->log);
}

static bool names_a_preset(const char *key) {
    return key[0] && !mst_json_is_comment_key(key) && strcmp(key, "format") != 0;
}

void mst_presets_list_names(const mst_json *file, mst_symbols *symbols, mst_symbol_list *names) {
    const char *key;
    json_t *value;
    json_object_foreach(file->value, key, value) {
        if (names_a_preset(key)) {
            mst_array_push(names, mst_symbols_intern(symbols, key));
        }
    }
}

typedef struct loader {
    mst_presets *presets;
    mst_ecs *ecs;
    const mst_record_reader *reader;
    MST_ARRAY(mst_json) sources; // one for each preset
    int chain[MAX_DEPTH];        // the presets being read, each waiting for the next
    int depth;
} loader;

static void read_preset(loader *self, int index);

static bool check_no_cycle(const loader *self, int base, const mst_json *place, mst_error *error) {
    int first = 0;
    while (first < self->depth && self->chain[first] != base) {
        first++;
    }
    if (first == self->depth) {
        return self->depth < MAX_DEPTH ||
               mst_json_fail(place, error, "types extend each other over %d deep", MAX_DEPTH);
    }
    mst_error_set(error, "%s", self->presets->items[base].name);
    for (int i = self->depth - 1; i >= first; i--) {
        mst_error_set(error, "%s extends %s", self->presets->items[self->chain[i]].name, error->message);
    }
    return mst_json_fail(place, error, "a type cannot extend itself: %s", error->message);
}

static const mst_preset *find_base(const loader *self, const mst_json *name) {
    const char *text = json_string_value(name->value);
    return text ? mst_presets_find(self->presets, mst_symbols_find(self->reader->symbols, text)) : NULL;
}

// Reads the keys of `base`, after those of what it extends, over a preset that has another base already.
// An ancestor that they share is not read again, since it would undo what the first base changed.
static void mix_in(const loader *self, mst_preset *preset, const mst_preset *base) {
    if (!base || mst_preset_is(preset, base->name)) {
        return;
    }
    mst_array_push(&preset->lineage, base->name);
    const mst_json *json = &self->sources.items[base - self->presets->items];
    mst_json bases = mst_json_member(json, "extends");
    for (int i = 0; i < mst_json_count_listed(&bases); i++) {
        mst_json name = mst_json_listed(&bases, i);
        mix_in(self, preset, find_base(self, &name));
    }
    mst_problems reported_already = {0};
    mst_record_reader unheard = {.symbols = self->reader->symbols, .problems = &reported_already};
    mst_preset_read_parts(preset, self->ecs, &unheard, json, own_keys);
}

static bool extend(loader *self, mst_preset *preset, const mst_json *base_name, mst_error *error) {
    const char *name = "";
    if (!mst_json_to_text(base_name, &name, error) ||
        !mst_check_reference(self->reader, "type", name, base_name, error)) {
        return false;
    }
    const mst_preset *base = find_base(self, base_name);
    if (!base) {
        return true;
    }
    int index = (int)(base - self->presets->items);
    if (!check_no_cycle(self, index, base_name, error)) {
        return false;
    }
    read_preset(self, index);
    if (preset->lineage.count == 1) {
        mst_preset_inherit(preset, base);
    } else {
        mix_in(self, preset, base);
    }
    return true;
}

static void read_preset(loader *self, int index) {
    mst_preset *preset = &self->presets->items[index];
    const mst_json *json = &self->sources.items[index];
    mst_error error;
    if (preset->lineage.count > 0) {
        return;
    }
    mst_array_push(&preset->lineage, preset->name);
    if (!mst_problems_check(self->reader->problems, mst_json_expect_object(json, &error), &error)) {
        return;
    }
    self->chain[self->depth++] = index;
    mst_json bases = mst_json_member(json, "extends");
    for (int i = 0; i < mst_json_count_listed(&bases); i++) {
        mst_json base = mst_json_listed(&bases, i);
        mst_problems_check(self->reader->problems, extend(self, preset, &base, &error), &error);
    }
    self->depth--;
    mst_preset_read_parts(preset, self->ecs, self->reader, json, own_keys);
}

static bool declare(loader *self, const mst_json *file, const char *name, mst_error *error) {
    mst_json json = mst_json_member(file, name);
    if (!mst_name_is_unreserved(name, error)) {
        return mst_json_fail(&json, error, "%s", error->message);
    }
    mst_preset preset = {.name = mst_symbols_intern(self->reader->symbols, name),
                         .file = mst_symbols_intern(self->reader->symbols, file->file)};
    const mst_preset *earlier = mst_presets_find(self->presets, preset.name);
    if (earlier) {
        return mst_json_fail(&json, error, "is also defined in %s", earlier->file);
    }
    mst_array_push(self->presets, preset);
    mst_array_push(&self->sources, json);
    return true;
}

static bool declare_all(loader *self, const mst_json *file, mst_error *error) {
    if (!mst_json_check_format(file, MST_TYPES_FORMAT, error)) {
        return false;
    }
    if ((size_t)self->presets->count + json_object_size(file->value) > MST_MAX_PRESETS) {
        return mst_json_fail(file, error, "a game may have up to %d types", MST_MAX_PRESETS);
    }
    const char *key;
    json_t *value;
    json_object_foreach(file->value, key, value) {
        mst_problems_check(self->reader->problems, !names_a_preset(key) || declare(self, file, key, error), error);
    }
    return true;
}

void mst_presets_read(mst_presets *presets, mst_ecs *ecs, const mst_record_reader *reader, const mst_json *files,
                      int file_count) {
    *presets = (mst_presets){0};
    loader self = {.presets = presets, .ecs = ecs, .reader = reader};
    for (int i = 0; i < file_count; i++) {
        mst_error error;
        mst_problems_check(reader->problems, declare_all(&self, &files[i], &error), &error);
    }
    for (int i = 0; i < self.sources.count; i++) {
        read_preset(&self, i);
    }
    mst_array_free(&self.sources);
}
