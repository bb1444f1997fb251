// The operating system's layer. It needs no test framework, so that it also builds for Windows and runs under Wine.
// Usage: test_os SCRATCH_FOLDER "prés verts"
#include "core/base/batch.h"
#include "core/base/os.h"
#include "core/base/user_folders.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#define CHECK(condition) check((condition), #condition, __LINE__)

static void check(bool holds, const char *text, int line) {
    if (!holds) {
        fprintf(stderr, "line %d: %s (errno %d)\n", line, text, errno);
        exit(1);
    }
}

static bool holds_text(const char *path, const char *expected) {
    mst_error error;
    mst_bytes bytes;
    bool is_same = mst_file_read(path, MST_MEGABYTE, &bytes, &error) && bytes.size == strlen(expected) &&
                   memcmp(bytes.data, expected, bytes.size) == 0;
    mst_bytes_free(&bytes);
    return is_same;
}

static void write_text(const char *path, const char *text) {
    mst_error error;
    CHECK(mst_file_write(path, text, strlen(text), &error));
}

static void check_clocks_and_processes(void) {
    double began = mst_os_seconds();
    double busy = mst_os_thread_seconds();
    mst_os_sleep(0.05);
    CHECK(mst_os_seconds() - began >= 0.04);
    while (mst_os_thread_seconds() == busy) {
    }
    CHECK(mst_os_thread_seconds() > busy);
    char year[8];
    mst_os_format_time(1000000000, "%Y", year, sizeof year);
    CHECK(strcmp(year, "2001") == 0);
    CHECK(mst_os_cpu_count() >= 1 && mst_os_peak_memory() > 0);
    CHECK(mst_os_process_is_running(mst_os_process_id()) && !mst_os_process_is_running(0x7ffffff0));
}

static void check_files(const char *folder) {
    mst_path file = mst_path_join(folder, "地図 é.txt");
    CHECK(mst_os_file_status(file.text).kind == MST_FILE_MISSING && !mst_os_remove(file.text) && errno == ENOENT);
    write_text(file.text, "old");
    write_text(file.text, "one\ntwo\r\n\x1a");
    CHECK(holds_text(file.text, "one\ntwo\r\n\x1a"));
    mst_file_status status = mst_os_file_status(file.text);
    CHECK(status.kind == MST_FILE_REGULAR && status.size == 10 &&
          llabs(status.modified / 1000000000 - time(NULL)) < 3600);

    mst_error error;
    mst_names names;
    CHECK(mst_folder_list(folder, &names, &error) && names.count == 1 && strcmp(names.items[0], "地図 é.txt") == 0);
    mst_names_free(&names);
    CHECK(!mst_os_make_folder(folder) && errno == EEXIST);

    mst_path lock_path = mst_path_join(folder, "lock");
    FILE *lock = mst_os_lock(lock_path.text);
    CHECK(lock && !mst_os_lock(lock_path.text));
    fclose(lock);
    lock = mst_os_lock(lock_path.text);
    CHECK(lock != NULL);
    fclose(lock);
}

static void check_paths(const char *folder) {
    mst_error error;
    mst_path inner = mst_path_join(folder, "a/b");
    CHECK(mst_folder_create(inner.text, &error));
    mst_path real;
    mst_path roundabout;
    CHECK(mst_os_real_path(inner.text, real.text, sizeof real.text) && mst_path_is_absolute(real.text));
    CHECK(mst_os_real_path(mst_path_join(folder, "a/../a/b").text, roundabout.text, sizeof roundabout.text));
    CHECK(strcmp(real.text, roundabout.text) == 0 && strcmp(mst_path_name(mst_path_folder(real.text).text), "a") == 0);
    CHECK(mst_path_find_inside(folder, "A\\B", &real, &error) &&
          !mst_path_find_inside(inner.text, "../..", &real, &error));
    CHECK(mst_os_program_path(real.text, sizeof real.text) && mst_os_file_status(real.text).kind == MST_FILE_REGULAR);
    CHECK(mst_user_folder_root(MST_USER_DATA, &real, &error) && mst_path_is_absolute(real.text));
    CHECK(!mst_os_environment("MUSTER_NOT_SET", real.text, sizeof real.text) &&
          mst_path_is_absolute(mst_user_home().text));
}

static void check_batch(const char *folder) {
    mst_error error;
    mst_batch batch;
    write_text(mst_path_join(folder, "first").text, "old");
    CHECK(mst_batch_begin(&batch, folder, &error));
    write_text(mst_batch_path(&batch, "first").text, "new");
    write_text(mst_batch_path(&batch, "second").text, "new");
    CHECK(holds_text(mst_path_join(folder, "first").text, "old") && mst_batch_end(&batch, true, &error));
    CHECK(holds_text(mst_path_join(folder, "first").text, "new") &&
          holds_text(mst_path_join(folder, "second").text, "new"));
}

int main(int argc, char **argv) {
    mst_os_begin(&argc, &argv);
    CHECK(argc == 3 && strcmp(argv[2], "prés verts") == 0);
    mst_error error;
    mst_path folder = mst_path_format("%s/%s %d", argv[1], argv[2], mst_os_process_id());
    CHECK(mst_folder_create(folder.text, &error));
    check_clocks_and_processes();
    check_files(folder.text);
    check_paths(folder.text);
    check_batch(folder.text);
    CHECK(mst_folder_remove(folder.text, &error) && mst_os_file_status(folder.text).kind == MST_FILE_MISSING);
    puts("The operating system's layer works.");
    return 0;
}
