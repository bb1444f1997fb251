#include "play/project/host_system.h"

#define WIN32_LEAN_AND_MEAN
#include <windows.h>

#include <psapi.h>

enum { MOST_MODULES = 1024 };

const char mst_host_program_suffix[] = ".exe";
const char mst_host_library_folder[] = ".";
const char mst_host_licence_folder[] = "";

static mst_path narrow(const wchar_t *text) {
    mst_path path;
    if (WideCharToMultiByte(CP_UTF8, 0, text, -1, path.text, sizeof path.text, NULL, NULL) == 0) {
        path.text[0] = '\0';
    }
    return path;
}

// Whatever lies in the Windows folder is the player's own, graphics drivers included.
void mst_host_list_libraries(mst_borrowed_files *bundled, mst_names *expected) {
    (void)expected;
    wchar_t text[MST_PATH_CAPACITY] = {0};
    GetWindowsDirectoryW(text, MST_PATH_CAPACITY);
    mst_path system = narrow(text);
    HMODULE modules[MOST_MODULES];
    DWORD size = 0;
    EnumProcessModules(GetCurrentProcess(), modules, sizeof modules, &size);
    for (size_t i = 1; i < size / sizeof(HMODULE) && i < MOST_MODULES; i++) { // the first is the program
        mst_path source = narrow(GetModuleFileNameW(modules[i], text, MST_PATH_CAPACITY) > 0 ? text : L"");
        if (source.text[0] && !mst_path_is_inside(system.text, source.text)) {
            mst_array_push(bundled,
                           (mst_borrowed_file){mst_path_format("%s", mst_path_name(source.text)), .source = source});
        }
    }
}

// Windows keeps no record of which licence a file is under.
void mst_host_find_notices(mst_borrowed_files *files) {
    (void)files;
}

bool mst_host_make_runnable(const char *path) {
    (void)path;
    return true;
}
