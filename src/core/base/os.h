// What differs between operating systems. Paths are UTF-8. On failure, these leave the cause in errno.
#pragma once

#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>

#ifdef _WIN32
#define MST_OS_SEPARATORS "/\\"
#else
#define MST_OS_SEPARATORS "/"
#endif

// Call it first in main. It makes the arguments and the console UTF-8, where they are not.
void mst_os_begin(int *argument_count, char ***arguments);

// False if the variable is not set, is empty or does not fit.
bool mst_os_environment(const char *name, char *value, size_t capacity);

// Gives the calling thread the "C" locale, whatever the program has set. Hand the result to the second to go back.
void *mst_os_enter_plain_locale(void);
void mst_os_leave_plain_locale(void *outer);

// From an arbitrary start; never goes back.
double mst_os_seconds(void);

// Time that the calling thread has spent on a CPU.
double mst_os_thread_seconds(void);
void mst_os_sleep(double seconds);

// Seconds since 1970 as the local date and time, in a format of strftime's.
void mst_os_format_time(int64_t seconds, const char *format, char *text, size_t capacity);
int mst_os_cpu_count(void);
int mst_os_process_id(void);
bool mst_os_process_is_running(int id);
size_t mst_os_peak_memory(void);

// From now on, the first Ctrl+C or request to terminate is only noted; a second ends the process.
void mst_os_catch_interrupts(void);
bool mst_os_was_interrupted(void);

bool mst_os_program_path(char *path, size_t capacity);

typedef enum mst_file_kind { MST_FILE_MISSING, MST_FILE_REGULAR, MST_FILE_FOLDER, MST_FILE_OTHER } mst_file_kind;

typedef struct mst_file_status {
    mst_file_kind kind;
    uint64_t size;
    int64_t modified; // nanoseconds
} mst_file_status;

mst_file_status mst_os_file_status(const char *path);
FILE *mst_os_open(const char *path, const char *mode);

// Takes a lock on the file, which it makes if need be. NULL if another has the lock. Closing the file gives it up, as
// does the end of the process.
FILE *mst_os_lock(const char *path);

// Returns once what was written is on the disk.
bool mst_os_flush(FILE *file);

// Replaces a file at `to`, in one step, and keeps its permissions.
bool mst_os_rename(const char *from, const char *to);

// Removes a file, a link or an empty folder.
bool mst_os_remove(const char *path);
bool mst_os_make_folder(const char *path);

// The absolute path, with every link followed.
bool mst_os_real_path(const char *path, char *real, size_t capacity);

// Visits each name in the folder but "." and "..", in no fixed order.
bool mst_os_visit_folder(const char *path, void (*visit)(void *context, const char *name), void *context);
