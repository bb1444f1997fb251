#include "client/model/isolate.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

enum { BASE_CPU_SECONDS = 20, CPU_SECONDS_PER_MEGABYTE = 2, MEMORY_MEGABYTES = 6000 };

static void set_limit(int resource, rlim_t value) {
    setrlimit(resource, &(struct rlimit){value, value});
}

static _Noreturn void run_child(const mst_model_file *file, int pipe_end) {
    set_limit(RLIMIT_CORE, 0);
    set_limit(RLIMIT_CPU, BASE_CPU_SECONDS + CPU_SECONDS_PER_MEGABYTE * file->contents.size / MST_MEGABYTE);
    set_limit(RLIMIT_DATA, MEMORY_MEGABYTES * MST_MEGABYTE);
    // The parent's handlers are not for this process, and the parent reports what went wrong.
    static const int faults[] = {SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGABRT};
    for (int i = 0; i < MST_COUNT_OF(faults); i++) {
        signal(faults[i], SIG_DFL);
    }
    int nowhere = open("/dev/null", O_WRONLY);
    dup2(nowhere, STDOUT_FILENO);
    dup2(nowhere, STDERR_FILENO);

    int first_source = file->sources->files.count;
    mst_import_outcome outcome = mst_import_here(file);
    FILE *stream = fdopen(pipe_end, "wb");
    if (stream) {
        mst_import_outcome_write(stream, file, first_source, &outcome);
        fflush(stream);
    }
    _exit(0);
}

static mst_import_outcome await_child(const mst_model_file *file, pid_t child, int pipe_end) {
    mst_import_outcome outcome = {0};
    FILE *stream = fdopen(pipe_end, "rb");
    bool answered = stream && mst_import_outcome_read(stream, file, &outcome);
    if (stream) {
        fclose(stream);
    } else {
        close(pipe_end);
    }
    int status = 0;
    while (waitpid(child, &status, 0) < 0 && errno == EINTR) {
    }
    if (answered) {
        return outcome;
    }
    if (WIFSIGNALED(status) && WTERMSIG(status) != SIGPIPE) {
        mst_error_set(
            &outcome.failure, "it is damaged or too large: the importer %s; export it again, as glTF if you can",
            WTERMSIG(status) == SIGKILL || WTERMSIG(status) == SIGXCPU ? "ran out of time or memory" : "crashed");
    } else {
        mst_error_set(&outcome.failure, "one of its files changed while it was being read");
        mst_sources_last(file->sources)->status.modified = 0; // so that whoever watches them tries again
    }
    return outcome;
}

mst_import_outcome mst_import_isolated(const mst_model_file *file) {
    int ends[2];
    if (!MST_IMPORT_IS_ISOLATED || pipe(ends) != 0) {
        return mst_import_here(file);
    }
    pid_t child = fork();
    if (child == 0) {
        close(ends[0]);
        run_child(file, ends[1]);
    }
    close(ends[1]);
    if (child < 0) {
        close(ends[0]);
        return mst_import_here(file);
    }
    return await_child(file, child, ends[0]);
}
