#include "client/model/gltf.h"

#include <string.h>

enum {
    GLB_MAGIC = 0x46546C67,
    GLB_VERSION = 2,
    GLB_JSON_CHUNK = 0x4E4F534A,
    GLB_HEADER_SIZE = 12,
    GLB_CHUNK_HEADER_SIZE = 8,
    GLTF_FLOAT = 5126,
    CURVE_KEYS_PER_SECOND = 60,
    MAX_CURVE_KEYS_PER_SPAN = 32,
};

struct mst_gltf {
    json_t *document;
    const mst_bytes *original;
    mst_bytes rewritten;
    bool binary;
    mst_reader after_json; // a GLB's other chunks
    const char *folder;
    mst_sources *sources;
    mst_bytes *buffers; // each is read when it is first needed
};

static const json_t *element(const mst_gltf *gltf, const char *list, const json_t *index) {
    return json_is_integer(index) ? json_array_get(json_object_get(gltf->document, list), json_integer_value(index))
                                  : NULL;
}

static const char *text_member(const json_t *object, const char *key) {
    const char *text = json_string_value(json_object_get(object, key));
    return text ? text : "";
}

static size_t size_member(const json_t *object, const char *key) {
    json_int_t value = json_integer_value(json_object_get(object, key));
    return value > 0 && value <= INT32_MAX ? (size_t)value : 0;
}

static mst_reader read_chunk(mst_reader *file) {
    uint32_t size = mst_read_u32(file);
    mst_read_u32(file);
    const uint8_t *data = mst_read_raw(file, size);
    return (mst_reader){.data = data, .size = data ? size : 0};
}

static json_t *parse(mst_gltf *gltf, mst_error *error) {
    static const char byte_order_mark[] = "\xEF\xBB\xBF";
    mst_reader file = mst_reader_of(gltf->original);
    mst_reader text = file;
    gltf->binary = mst_read_u32(&file) == GLB_MAGIC;
    if (gltf->binary) {
        mst_read_u32(&file); // the version
        uint32_t length = mst_read_u32(&file);
        if (length > file.size) {
            mst_error_set(error, "it is cut short, with %zu of its %lu bytes", file.size, (unsigned long)length);
            return NULL;
        }
        text = read_chunk(&file);
        gltf->after_json = file;
    }
    if (text.size == 0) {
        mst_error_set(error, "it is empty");
        return NULL;
    }
    size_t mark = strlen(byte_order_mark);
    size_t start = text.size > mark && memcmp(text.data, byte_order_mark, mark) == 0 ? mark : 0;
    json_error_t fault;
    json_t *document = json_loadb((const char *)text.data + start, text.size - start, JSON_DISABLE_EOF_CHECK, &fault);
    if (!document) {
        mst_error_set(error, "line %d of its JSON: %s", fault.line, fault.text);
    } else if (!json_object_get(document, "asset")) {
        mst_error_set(error, "its JSON has no \"asset\"");
    }
    return document;
}

// Returns whether any name changed.
static bool name_nodes(json_t *document) {
    json_t *taken = json_object();
    bool renamed = false;
    size_t index;
    json_t *node;
    json_array_foreach(json_object_get(document, "nodes"), index, node) {
        const char *name = text_member(node, "name");
        if (!name[0] || json_object_get(taken, name)) {
            json_object_set_new(node, "name", json_sprintf("%s#%d", name[0] ? name : "node", (int)index));
            renamed = true;
        }
        json_object_set_new(taken, text_member(node, "name"), json_true());
    }
    json_decref(taken);
    return renamed;
}

static int append_text(const char *text, size_t size, void *bytes) {
    mst_write_raw(bytes, text, size);
    return 0;
}

static void rewrite(mst_gltf *gltf) {
    mst_bytes text = {0};
    json_dump_callback(gltf->document, append_text, &text, JSON_COMPACT);
    if (!gltf->binary) {
        gltf->rewritten = text;
        return;
    }
    while (text.size % 4 != 0) {
        mst_write_u8(&text, ' ');
    }
    size_t rest = gltf->after_json.size - gltf->after_json.position;
    mst_write_u32(&gltf->rewritten, GLB_MAGIC);
    mst_write_u32(&gltf->rewritten, GLB_VERSION);
    mst_write_u32(&gltf->rewritten, (uint32_t)(GLB_HEADER_SIZE + GLB_CHUNK_HEADER_SIZE + text.size + rest));
    mst_write_u32(&gltf->rewritten, (uint32_t)text.size);
    mst_write_u32(&gltf->rewritten, GLB_JSON_CHUNK);
    mst_write_raw(&gltf->rewritten, text.data, text.size);
    mst_write_raw(&gltf->rewritten, gltf->after_json.data + gltf->after_json.position, rest);
    mst_bytes_free(&text);
}

static size_t buffer_count(const mst_gltf *gltf) {
    return json_array_size(json_object_get(gltf->document, "buffers"));
}

mst_gltf *mst_gltf_open(const mst_bytes *contents, const char *folder, mst_sources *sources, mst_error *error) {
    mst_gltf *gltf = MST_NEW(mst_gltf);
    *gltf = (mst_gltf){.original = contents, .folder = folder, .sources = sources};
    gltf->document = parse(gltf, error);
    gltf->buffers = MST_NEW_ARRAY(mst_bytes, buffer_count(gltf));
    if (!json_object_get(gltf->document, "asset")) {
        mst_gltf_close(gltf);
        return NULL;
    }
    if (name_nodes(gltf->document) || (!gltf->binary && contents->data[0] != '{')) {
        rewrite(gltf);
    }
    return gltf;
}

void mst_gltf_close(mst_gltf *gltf) {
    if (!gltf) {
        return;
    }
    for (size_t i = 0; i < buffer_count(gltf); i++) {
        mst_bytes_free(&gltf->buffers[i]);
    }
    mst_free(gltf->buffers);
    mst_bytes_free(&gltf->rewritten);
    json_decref(gltf->document);
    mst_free(gltf);
}

const mst_bytes *mst_gltf_contents(const mst_gltf *gltf) {
    return gltf->rewritten.size > 0 ? &gltf->rewritten : gltf->original;
}

static void decode_base64(const char *text, mst_bytes *bytes) {
    static const char digits[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    uint32_t pending = 0;
    int bits = 0;
    for (const char *digit; *text && (digit = strchr(digits, *text)); text++) {
        pending = pending << 6 | (uint32_t)(digit - digits);
        bits += 6;
        if (bits >= 8) {
            bits -= 8;
            mst_write_u8(bytes, (uint8_t)(pending >> bits));
        }
    }
}

// Empty when it cannot be read.
static mst_reader open_buffer(const mst_gltf *gltf, const json_t *index) {
    const json_t *buffer = element(gltf, "buffers", index);
    const char *uri = text_member(buffer, "uri");
    if (!uri[0]) {
        mst_reader chunks = gltf->after_json;
        return read_chunk(&chunks);
    }
    mst_bytes *bytes = &gltf->buffers[json_integer_value(index)];
    mst_error ignored; // Assimp has read it already
    if (bytes->size == 0 && strncmp(uri, "data:", strlen("data:")) == 0 && strchr(uri, ',')) {
        decode_base64(strchr(uri, ',') + 1, bytes);
    } else if (bytes->size == 0) {
        mst_sources_read(gltf->sources, gltf->folder, uri, bytes, &ignored);
    }
    return mst_reader_of(bytes);
}

// The accessor's floats, and no more; none unless they are plain floats. Those of animations are never interleaved.
static mst_reader open_floats(const mst_gltf *gltf, const json_t *index, int width) {
    const json_t *accessor = element(gltf, "accessors", index);
    const json_t *view = element(gltf, "bufferViews", json_object_get(accessor, "bufferView"));
    if (!view || size_member(accessor, "componentType") != GLTF_FLOAT || json_object_get(accessor, "sparse")) {
        return (mst_reader){0};
    }
    mst_reader buffer = open_buffer(gltf, json_object_get(view, "buffer"));
    mst_read_raw(&buffer, size_member(view, "byteOffset") + size_member(accessor, "byteOffset"));
    size_t size = size_member(accessor, "count") * (size_t)width * sizeof(float);
    const uint8_t *data = mst_read_raw(&buffer, size);
    return (mst_reader){.data = data, .size = data ? size : 0};
}

static const json_t *find_sampler(const mst_gltf *gltf, int animation_index, const char *node, mst_channel wanted) {
    static const char *const paths[] = {"translation", "rotation", "scale"};
    const json_t *animation = json_array_get(json_object_get(gltf->document, "animations"), (size_t)animation_index);
    size_t index;
    const json_t *channel;
    json_array_foreach(json_object_get(animation, "channels"), index, channel) {
        const json_t *target = json_object_get(channel, "target");
        if (strcmp(text_member(target, "path"), paths[wanted]) == 0 &&
            strcmp(text_member(element(gltf, "nodes", json_object_get(target, "node")), "name"), node) == 0) {
            return json_array_get(json_object_get(animation, "samplers"), size_member(channel, "sampler"));
        }
    }
    return NULL;
}

static void hold_until_next(mst_model_keys *keys) {
    int count = keys->count;
    mst_array_resize(keys, 2 * count - 1);
    for (int i = count - 1; i > 0; i--) {
        mst_model_key held = keys->items[i - 1];
        held.time = keys->items[i].time;
        keys->items[2 * i] = keys->items[i];
        keys->items[2 * i - 1] = held;
    }
}

typedef struct curve_point {
    float time;
    float slope_in[4], value[4], slope_out[4];
} curve_point;

static curve_point read_curve_point(mst_reader *times, mst_reader *values, int width) {
    curve_point point = {.time = mst_read_float(times)};
    float *const fields[] = {point.slope_in, point.value, point.slope_out};
    for (int i = 0; i < MST_COUNT_OF(fields) * width; i++) {
        fields[i / width][i % width] = mst_read_float(values);
    }
    return point;
}

// A Hermite spline.
static mst_model_key curve_key(const curve_point *from, const curve_point *to, float along) {
    float span = to->time - from->time;
    float left = 1.0f - along;
    float eased = along * along * (3.0f - 2.0f * along);
    mst_model_key key = {.time = from->time + span * along};
    for (int i = 0; i < 4; i++) {
        key.value[i] = mst_lerp(from->value[i], to->value[i], eased) +
                       span * along * left * (left * from->slope_out[i] - along * to->slope_in[i]);
    }
    return key;
}

static void sample_curve(const mst_gltf *gltf, const json_t *sampler, int width, mst_model_keys *keys) {
    mst_reader times = open_floats(gltf, json_object_get(sampler, "input"), 1);
    mst_reader values = open_floats(gltf, json_object_get(sampler, "output"), width);
    if (times.size == 0 || values.size != times.size * 3 * (size_t)width) {
        return;
    }
    curve_point from = read_curve_point(&times, &values, width);
    keys->count = 0;
    mst_array_push(keys, curve_key(&from, &from, 0.0f));
    while (times.position < times.size && !times.failed) {
        curve_point to = read_curve_point(&times, &values, width);
        int steps = (int)mst_clampf(ceilf((to.time - from.time) * CURVE_KEYS_PER_SECOND), 1, MAX_CURVE_KEYS_PER_SPAN);
        for (int step = 1; step <= steps; step++) {
            mst_array_push(keys, curve_key(&from, &to, (float)step / (float)steps));
        }
        from = to;
    }
}

void mst_gltf_recover_keys(const mst_gltf *gltf, int animation, const char *node, mst_channel channel,
                           mst_model_keys *keys) {
    const json_t *sampler = find_sampler(gltf, animation, node, channel);
    const char *mode = text_member(sampler, "interpolation");
    if (strcmp(mode, "STEP") == 0 && keys->count > 0) {
        hold_until_next(keys);
    } else if (strcmp(mode, "CUBICSPLINE") == 0) {
        sample_curve(gltf, sampler, channel == MST_CHANNEL_ROTATION ? 4 : 3, keys);
    }
}
