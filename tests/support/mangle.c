#include "support/mangle.h"

#include "core/base/json.h"
#include "core/base/os.h"

#include <ctype.h>
#include <iconv.h>

static const char *const encodings[MANGLE_WAYS] = {"UTF-8", "UTF-16LE", "UTF-16BE", "WINDOWS-1252"};

static void add(mst_bytes *text, const char *piece) {
    mst_write_raw(text, piece, strlen(piece));
}

// The engine's writer leaves no comment, and no space inside an empty pair of brackets.
static void add_loose_json(mst_bytes *text, const char *path) {
    mst_error error;
    json_t *value = mst_json_load(path, &error);
    assert_succeeds(value, error);
    mst_bytes clean = {0};
    mst_json_write(value, &clean);
    add(text, "// Réglé à la main: “quotes”, \"more\" and {braces}\r\n");
    bool is_in_text = false;
    for (size_t i = 0; i < clean.size; i++) {
        char letter = (char)clean.data[i];
        bool closes = !is_in_text && (letter == '}' || letter == ']') && !strchr("{[", clean.data[i - 1]);
        add(text, closes ? ", /* the last, */" : "");
        add(text, letter == '\n' ? "\r\n" : letter == '/' ? "\\\\" : (const char[]){letter, '\0'});
        is_in_text ^= letter == '"' && clean.data[i - 1] != '\\';
    }
    mst_bytes_free(&clean);
    json_decref(value);
}

static void add_loose_lua(mst_bytes *text, const char *path) {
    mst_error error;
    mst_bytes clean;
    assert_succeeds(mst_file_read(path, MST_MEGABYTE, &clean, &error), error);
    for (size_t i = 0; i < clean.size; i++) {
        add(text, clean.data[i] == '\n' ? "\r\n" : (const char[]){(char)clean.data[i], '\0'});
    }
    add(text, "\r\n-- Réglé à la main");
    mst_bytes_free(&clean);
}

void mangle_file(const char *path, int way) {
    const char *encoding = encodings[way % MANGLE_WAYS];
    mst_bytes text = {0};
    add(&text, encoding[0] == 'U' ? "\xef\xbb\xbf" : "");
    (mst_path_has_extension(path, ".json") ? add_loose_json : add_loose_lua)(&text, path);

    size_t left = text.size;
    size_t room = 2 * text.size;
    char *encoded = MST_NEW_ARRAY(char, room);
    char *from = (char *)text.data;
    char *to = encoded;
    iconv_t converter = iconv_open(encoding, "UTF-8");
    assert_that(iconv(converter, &from, &left, &to, &room) == 0, "%s cannot be %s", path, encoding);
    iconv_close(converter);
    mst_error error;
    assert_succeeds(mst_file_write(path, encoded, (size_t)(to - encoded), &error), error);
    mst_free(encoded);
    mst_bytes_free(&text);
}

void mangle_folder(const char *folder, int *way) {
    mst_names names;
    mst_error error;
    assert_succeeds(mst_folder_list(folder, &names, &error), error);
    for (int i = 0; i < names.count; i++) {
        mst_path path = mst_path_join(folder, names.items[i]);
        if (mst_os_file_status(path.text).kind == MST_FILE_FOLDER) {
            mangle_folder(path.text, way);
        } else if (mst_path_has_extension(path.text, ".json") || mst_path_has_extension(path.text, ".lua")) {
            mangle_file(path.text, (*way)++);
        }
        for (char *letter = names.items[i]; *letter; letter++) {
            *letter = (char)toupper((unsigned char)*letter);
        }
        assert_true(mst_os_rename(path.text, mst_path_join(folder, names.items[i]).text));
    }
    mst_names_free(&names);
}
