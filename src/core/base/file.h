// Whole files in and out. Every error names the file.
#pragma once

#include "core/base/array.h"
#include "core/base/bytes.h"
#include "core/base/path.h"

#include <stdio.h>

#define MST_MEGABYTE ((size_t)1 << 20)

// Refuses a file of over `size_limit` bytes without reading it. Free `contents` with mst_bytes_free.
bool mst_file_read(const char *path, size_t size_limit, mst_bytes *contents, mst_error *error);

// A text file, cleaned by mst_text_decode. Free it with mst_free.
char *mst_file_read_text(const char *path, size_t size_limit, mst_error *error);

// A file being written under a temporary name, so that a failure or a crash leaves any old file whole.
// A device or pipe, such as /dev/stdout, is written directly.
typedef struct mst_output {
    FILE *stream;
    mst_path path;
    mst_path temporary; // empty when writing directly
} mst_output;

bool mst_output_open(mst_output *output, const char *path, mst_error *error);

// Flushes, closes and renames. Reports any earlier failure to write to the stream.
bool mst_output_commit(mst_output *output, mst_error *error);
void mst_output_discard(mst_output *output);

// Writes through an mst_output.
bool mst_file_write(const char *path, const void *data, size_t size, mst_error *error);

// Makes the folders above it too. It may exist already.
bool mst_folder_create(const char *path, mst_error *error);

// Removes the folder and all in it. Links are removed, not followed.
bool mst_folder_remove(const char *path, mst_error *error);

// Copies a file, or a folder and all in it, over whatever has the same name at `to`. A linked folder is left out.
bool mst_file_copy(const char *from, const char *to, mst_error *error);

typedef MST_ARRAY(char *) mst_names;

// The names in a folder, in byte order.
bool mst_folder_list(const char *path, mst_names *names, mst_error *error);
void mst_names_free(mst_names *names);
