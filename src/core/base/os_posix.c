#include "core/base/os.h"

#include <dirent.h>
#include <errno.h>
#include <locale.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

#ifdef __APPLE__
#include <limits.h>
#include <mach-o/dyld.h>
#include <xlocale.h>
#define st_mtim st_mtimespec
enum { BYTES_PER_MEMORY_UNIT = 1 };
#else
enum { BYTES_PER_MEMORY_UNIT = 1024 };
#endif

enum { NANOSECONDS = 1000000000 };

void mst_os_begin(int *argument_count,
                  char ***arguments) { // NOLINT(readability-non-const-parameter): Windows sets them
    (void)argument_count;
    (void)arguments;
}

bool mst_os_environment(const char *name, char *value, size_t capacity) {
    const char *found = getenv(name);
    return found && found[0] && (size_t)snprintf(value, capacity, "%s", found) < capacity;
}

void *mst_os_enter_plain_locale(void) {
    return uselocale(newlocale(LC_ALL_MASK, "C", (locale_t)0));
}

void mst_os_leave_plain_locale(void *outer) {
    locale_t plain = uselocale(outer);
    if (plain != outer) {
        freelocale(plain);
    }
}

static double read_clock(clockid_t clock) {
    struct timespec now;
    clock_gettime(clock, &now);
    return (double)now.tv_sec + (double)now.tv_nsec / NANOSECONDS;
}

double mst_os_seconds(void) {
    return read_clock(CLOCK_MONOTONIC);
}

double mst_os_thread_seconds(void) {
    return read_clock(CLOCK_THREAD_CPUTIME_ID);
}

void mst_os_sleep(double seconds) {
    if (seconds > 0.0) {
        struct timespec span = {.tv_sec = (time_t)seconds};
        span.tv_nsec = (long)((seconds - (double)span.tv_sec) * NANOSECONDS);
        nanosleep(&span, NULL);
    }
}

void mst_os_format_time(int64_t seconds, const char *format, char *text, size_t capacity) {
    time_t moment = (time_t)seconds;
    struct tm parts;
    if (!localtime_r(&moment, &parts) || strftime(text, capacity, format, &parts) == 0) {
        text[0] = '\0';
    }
}

int mst_os_cpu_count(void) {
    long count = sysconf(_SC_NPROCESSORS_ONLN);
    return count > 0 ? (int)count : 1;
}

int mst_os_process_id(void) {
    return (int)getpid();
}

bool mst_os_process_is_running(int id) {
    return id > 0 && kill(id, 0) == 0; // signal 0 only asks
}

size_t mst_os_peak_memory(void) {
    struct rusage usage;
    return getrusage(RUSAGE_SELF, &usage) == 0 ? (size_t)usage.ru_maxrss * BYTES_PER_MEMORY_UNIT : 0;
}

static atomic_bool was_interrupted; // a signal's handler is given no context

static void note_interrupt(int signal_number) {
    (void)signal_number;
    atomic_store(&was_interrupted, true);
}

void mst_os_catch_interrupts(void) {
    struct sigaction action = {.sa_handler = note_interrupt, .sa_flags = SA_RESETHAND | SA_RESTART};
    sigaction(SIGINT, &action, NULL);
    sigaction(SIGTERM, &action, NULL);
}

bool mst_os_was_interrupted(void) {
    return atomic_load(&was_interrupted);
}

// The link is read and not followed, since a rebuild or an upgrade may have replaced the file while it runs.
bool mst_os_program_path(char *path, size_t capacity) {
#ifdef __APPLE__
    char given[PATH_MAX];
    return _NSGetExecutablePath(given, &(uint32_t){sizeof given}) == 0 && mst_os_real_path(given, path, capacity);
#else
    static const char gone[] = " (deleted)";
    ssize_t length = readlink("/proc/self/exe", path, capacity);
    if (length < 0 || (size_t)length >= capacity) {
        return false;
    }
    path[length] = '\0';
    size_t kept = (size_t)length >= sizeof gone ? (size_t)length - strlen(gone) : 0;
    if (strcmp(path + kept, gone) == 0) {
        path[kept] = '\0';
    }
    return true;
#endif
}

mst_file_status mst_os_file_status(const char *path) {
    struct stat status;
    if (stat(path, &status) != 0) {
        return (mst_file_status){.kind = MST_FILE_MISSING};
    }
    mst_file_kind kind = S_ISREG(status.st_mode) ? MST_FILE_REGULAR : MST_FILE_OTHER;
    return (mst_file_status){
        .kind = S_ISDIR(status.st_mode) ? MST_FILE_FOLDER : kind,
        .size = (uint64_t)status.st_size,
        .modified = (int64_t)status.st_mtim.tv_sec * NANOSECONDS + status.st_mtim.tv_nsec,
    };
}

FILE *mst_os_open(const char *path, const char *mode) {
    return fopen(path, mode);
}

FILE *mst_os_lock(const char *path) {
    FILE *file = fopen(path, "ae");
    if (file && flock(fileno(file), LOCK_EX | LOCK_NB) != 0) {
        fclose(file);
        return NULL;
    }
    return file;
}

bool mst_os_flush(FILE *file) {
    return fflush(file) == 0 && fsync(fileno(file)) == 0;
}

bool mst_os_rename(const char *from, const char *to) {
    struct stat old;
    if (stat(to, &old) == 0 && S_ISREG(old.st_mode)) {
        chmod(from, old.st_mode & (S_IRWXU | S_IRWXG | S_IRWXO)); // some file systems have none to keep
    }
    return rename(from, to) == 0;
}

bool mst_os_remove(const char *path) {
    return remove(path) == 0;
}

bool mst_os_make_folder(const char *path) {
    return mkdir(path, 0777) == 0;
}

bool mst_os_real_path(const char *path, char *real, size_t capacity) {
    char *resolved = realpath(path, NULL);
    if (!resolved) {
        return false;
    }
    bool fits = (size_t)snprintf(real, capacity, "%s", resolved) < capacity;
    free(resolved);
    if (!fits) {
        errno = ENAMETOOLONG;
    }
    return fits;
}

bool mst_os_visit_folder(const char *path, void (*visit)(void *context, const char *name), void *context) {
    DIR *folder = opendir(path);
    if (!folder) {
        return false;
    }
    for (struct dirent *entry = readdir(folder); entry; entry = readdir(folder)) {
        if (strcmp(entry->d_name, ".") != 0 && strcmp(entry->d_name, "..") != 0) {
            visit(context, entry->d_name);
        }
    }
    closedir(folder);
    return true;
}
