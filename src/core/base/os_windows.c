#include "core/base/os.h"

#define WIN32_LEAN_AND_MEAN
#include <windows.h>

#include <errno.h>
#include <fcntl.h>
#include <io.h>
#include <locale.h>
#include <psapi.h>
#include <share.h>
#include <shellapi.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <wchar.h>

enum { WIDE_CAPACITY = 4100, TICKS_PER_SECOND = 10000000, NANOSECONDS_PER_TICK = 100, RENAME_TRIES = 20 };

static const int64_t ticks_before_1970 = 116444736000000000;

// Empty, which names no file, if the text is too long or is not UTF-8.
typedef struct wide {
    wchar_t text[WIDE_CAPACITY];
} wide;

static wide widen(const char *text) {
    wide result;
    if (MultiByteToWideChar(CP_UTF8, MB_ERR_INVALID_CHARS, text, -1, result.text, WIDE_CAPACITY) == 0) {
        result.text[0] = L'\0';
    }
    return result;
}

static bool narrow(const wchar_t *text, char *result, size_t capacity) {
    return WideCharToMultiByte(CP_UTF8, 0, text, -1, result, (int)capacity, NULL, NULL) > 0;
}

static bool narrow_path(const wchar_t *path, char *result, size_t capacity) {
    if (!narrow(path, result, capacity)) {
        errno = ENAMETOOLONG;
        return false;
    }
    for (char *slash = strchr(result, '\\'); slash; slash = strchr(slash, '\\')) {
        *slash = '/';
    }
    return true;
}

// Returns `succeeded`, and otherwise puts the last error in errno.
static bool with_errno(bool succeeded) {
    static const struct {
        DWORD code;
        int number;
    } errors[] = {
        {ERROR_FILE_NOT_FOUND, ENOENT}, {ERROR_PATH_NOT_FOUND, ENOENT},   {ERROR_INVALID_NAME, ENOENT},
        {ERROR_DIRECTORY, ENOTDIR},     {ERROR_ALREADY_EXISTS, EEXIST},   {ERROR_FILE_EXISTS, EEXIST},
        {ERROR_DISK_FULL, ENOSPC},      {ERROR_DIR_NOT_EMPTY, ENOTEMPTY}, {ERROR_WRITE_PROTECT, EROFS},
        {ERROR_NOT_SAME_DEVICE, EXDEV}, {ERROR_SHARING_VIOLATION, EBUSY},
    };
    DWORD code = GetLastError();
    if (!succeeded) {
        errno = EACCES;
        for (size_t i = 0; i < sizeof errors / sizeof errors[0]; i++) {
            errno = errors[i].code == code ? errors[i].number : errno;
        }
    }
    return succeeded;
}

static int64_t ticks_of(FILETIME time) {
    return (int64_t)((uint64_t)time.dwHighDateTime << 32 | time.dwLowDateTime);
}

void mst_os_begin(int *argument_count, char ***arguments) {
    SetConsoleOutputCP(CP_UTF8);
    _setmode(_fileno(stdout), _O_BINARY);
    int count = 0;
    wchar_t **given = CommandLineToArgvW(GetCommandLineW(), &count);
    size_t room = 3 * (wcslen(GetCommandLineW()) + WIDE_CAPACITY);
    char **list = given ? (char **)calloc(1, ((size_t)count + 1) * sizeof *list + room) : NULL; // lasts, as argv does
    if (list) {
        char *text = (char *)(list + count + 1);
        for (int i = 0; i < count; i++) {
            list[i] = text;
            narrow(given[i], text, room);
            room -= strlen(text) + 1;
            text += strlen(text) + 1;
        }
        *argument_count = count;
        *arguments = list;
    }
    LocalFree((HLOCAL)given);
}

bool mst_os_environment(const char *name, char *value, size_t capacity) {
    wide found;
    DWORD length = GetEnvironmentVariableW(widen(name).text, found.text, WIDE_CAPACITY);
    return length > 0 && length < WIDE_CAPACITY && narrow(found.text, value, capacity);
}

void *mst_os_enter_plain_locale(void) {
    const char *name = setlocale(LC_ALL, NULL);
    if (!name || strcmp(name, "C") == 0) {
        return NULL;
    }
    char *outer = _strdup(name);
    _configthreadlocale(_ENABLE_PER_THREAD_LOCALE);
    setlocale(LC_ALL, "C");
    return outer;
}

void mst_os_leave_plain_locale(void *outer) {
    if (outer) {
        setlocale(LC_ALL, outer);
        free(outer);
    }
}

double mst_os_seconds(void) {
    LARGE_INTEGER count;
    LARGE_INTEGER frequency;
    QueryPerformanceCounter(&count);
    QueryPerformanceFrequency(&frequency);
    return (double)count.QuadPart / (double)frequency.QuadPart;
}

double mst_os_thread_seconds(void) {
    FILETIME created;
    FILETIME ended;
    FILETIME kernel = {0};
    FILETIME user = {0};
    GetThreadTimes(GetCurrentThread(), &created, &ended, &kernel, &user);
    return (double)(ticks_of(kernel) + ticks_of(user)) / TICKS_PER_SECOND;
}

void mst_os_sleep(double seconds) {
    if (seconds > 0.0) {
        Sleep((DWORD)(seconds * 1000.0 + 0.999));
    }
}

void mst_os_format_time(int64_t seconds, const char *format, char *text, size_t capacity) {
    __time64_t moment = seconds;
    struct tm parts;
    if (_localtime64_s(&parts, &moment) != 0 || strftime(text, capacity, format, &parts) == 0) {
        text[0] = '\0';
    }
}

int mst_os_cpu_count(void) {
    SYSTEM_INFO system;
    GetSystemInfo(&system);
    return (int)system.dwNumberOfProcessors;
}

int mst_os_process_id(void) {
    return (int)GetCurrentProcessId();
}

bool mst_os_process_is_running(int id) {
    HANDLE process = id > 0 ? OpenProcess(SYNCHRONIZE, FALSE, (DWORD)id) : NULL;
    bool is_running = process && WaitForSingleObject(process, 0) == WAIT_TIMEOUT;
    if (process) {
        CloseHandle(process);
    }
    return is_running;
}

size_t mst_os_peak_memory(void) {
    PROCESS_MEMORY_COUNTERS counters;
    return GetProcessMemoryInfo(GetCurrentProcess(), &counters, sizeof counters) ? counters.PeakWorkingSetSize : 0;
}

static atomic_bool was_interrupted; // the handler is given no context

static BOOL WINAPI note_interrupt(DWORD event) {
    (void)event;
    return !atomic_exchange(&was_interrupted, true);
}

void mst_os_catch_interrupts(void) {
    SetConsoleCtrlHandler(note_interrupt, TRUE);
}

bool mst_os_was_interrupted(void) {
    return atomic_load(&was_interrupted);
}

bool mst_os_program_path(char *path, size_t capacity) {
    wide found;
    return with_errno(GetModuleFileNameW(NULL, found.text, WIDE_CAPACITY) > 0) &&
           narrow_path(found.text, path, capacity);
}

// Opens a file or a folder just to ask about it, following links.
static HANDLE inspect(const char *path) {
    return CreateFileW(widen(path).text, 0, FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE, NULL, OPEN_EXISTING,
                       FILE_FLAG_BACKUP_SEMANTICS, NULL);
}

mst_file_status mst_os_file_status(const char *path) {
    HANDLE file = inspect(path);
    if (!with_errno(file != INVALID_HANDLE_VALUE)) {
        return (mst_file_status){.kind = MST_FILE_MISSING};
    }
    mst_file_status status = {.kind = MST_FILE_OTHER};
    BY_HANDLE_FILE_INFORMATION about;
    if (GetFileType(file) == FILE_TYPE_DISK && GetFileInformationByHandle(file, &about)) {
        status.kind = about.dwFileAttributes & FILE_ATTRIBUTE_DIRECTORY ? MST_FILE_FOLDER : MST_FILE_REGULAR;
        status.size = (uint64_t)about.nFileSizeHigh << 32 | about.nFileSizeLow;
        status.modified =
            (int64_t)((uint64_t)(ticks_of(about.ftLastWriteTime) - ticks_before_1970) * NANOSECONDS_PER_TICK);
    }
    CloseHandle(file);
    return status;
}

FILE *mst_os_open(const char *path, const char *mode) {
    return _wfsopen(widen(path).text, widen(mode).text, _SH_DENYNO);
}

FILE *mst_os_lock(const char *path) {
    return _wfsopen(widen(path).text, L"ab", _SH_DENYWR);
}

bool mst_os_flush(FILE *file) {
    return fflush(file) == 0 && _commit(_fileno(file)) == 0;
}

// A file cannot be replaced while it is open, as it often is for a moment in a virus scanner or an indexer.
bool mst_os_rename(const char *from, const char *to) {
    const double pause = 0.01;
    for (int tries = 1;; tries++) {
        if (with_errno(
                MoveFileExW(widen(from).text, widen(to).text, MOVEFILE_REPLACE_EXISTING | MOVEFILE_WRITE_THROUGH))) {
            return true;
        }
        if (tries == RENAME_TRIES || (errno != EBUSY && errno != EACCES)) {
            return false;
        }
        mst_os_sleep(pause);
    }
}

bool mst_os_remove(const char *path) {
    wide name = widen(path);
    DWORD attributes = GetFileAttributesW(name.text);
    if (!with_errno(attributes != INVALID_FILE_ATTRIBUTES)) {
        return false;
    }
    return with_errno(attributes & FILE_ATTRIBUTE_DIRECTORY ? RemoveDirectoryW(name.text) : DeleteFileW(name.text));
}

bool mst_os_make_folder(const char *path) {
    return with_errno(CreateDirectoryW(widen(path).text, NULL));
}

bool mst_os_real_path(const char *path, char *real, size_t capacity) {
    HANDLE file = inspect(path);
    if (!with_errno(file != INVALID_HANDLE_VALUE)) {
        return false;
    }
    wide found;
    DWORD length = GetFinalPathNameByHandleW(file, found.text, WIDE_CAPACITY, FILE_NAME_NORMALIZED);
    bool is_found = with_errno(length > 0 && length < WIDE_CAPACITY);
    CloseHandle(file);

    // It comes as \\?\C:\folder or \\?\UNC\server\share, in which forward slashes would not work.
    wchar_t *plain = found.text;
    if (is_found && wcsncmp(plain, L"\\\\?\\UNC\\", wcslen(L"\\\\?\\UNC\\")) == 0) {
        plain += wcslen(L"\\\\?\\UN");
        plain[0] = L'\\';
    } else if (is_found && wcsncmp(plain, L"\\\\?\\", wcslen(L"\\\\?\\")) == 0) {
        plain += wcslen(L"\\\\?\\");
    }
    return is_found && narrow_path(plain, real, capacity);
}

bool mst_os_visit_folder(const char *path, void (*visit)(void *context, const char *name), void *context) {
    char text[3 * WIDE_CAPACITY];
    snprintf(text, sizeof text, "%s/*", path);
    WIN32_FIND_DATAW entry;
    HANDLE search = path[0] ? FindFirstFileW(widen(text).text, &entry) : INVALID_HANDLE_VALUE;
    if (!with_errno(search != INVALID_HANDLE_VALUE)) {
        return false;
    }
    do {
        if (narrow(entry.cFileName, text, sizeof text) && strcmp(text, ".") != 0 && strcmp(text, "..") != 0) {
            visit(context, text);
        }
    } while (FindNextFileW(search, &entry));
    FindClose(search);
    return true;
}
