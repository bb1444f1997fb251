// For systems with ELF programs. Notices come from dpkg's records, where there are any.
#ifndef _GNU_SOURCE
#define _GNU_SOURCE // NOLINT: for dlinfo
#endif
#include "play/project/host_system.h"

#include "core/base/os.h"
#include "core/base/text.h"

#include <string.h>
#include <sys/stat.h>

const char mst_host_program_suffix[] = "";
const char mst_host_library_folder[] = "share/muster/lib"; // the program's run path, in src/cli/CMakeLists.txt
const char mst_host_licence_folder[] = "/usr/share/common-licenses";

#ifdef __ELF__
#include <dlfcn.h>
#include <link.h>

// These have to match the machine's kernel, drivers or servers. Drivers need the C++ runtime and zlib that they were
// built with, which an older copy would hide from them.
static bool is_the_systems(const char *name) {
    static const char *const prefixes[] = {
        "ld-",      "ld64.",       "libc.",      "libm.",   "libdl.",       "libpthread.", "librt.",    "libresolv.",
        "libmvec.", "libgcc_s.",   "libstdc++.", "libz.",   "libGL",        "libEGL",      "libOpenGL", "libdrm",
        "libgbm",   "libvulkan",   "libX",       "libxcb",  "libxkbcommon", "libwayland",  "libasound", "libpulse",
        "libjack",  "libpipewire", "libdbus",    "libudev", "libsystemd",
    };
    for (int i = 0; i < MST_COUNT_OF(prefixes); i++) {
        if (strncmp(name, prefixes[i], strlen(prefixes[i])) == 0) {
            return true;
        }
    }
    return false;
}

static bool is_listed(const char *name, const mst_borrowed_files *bundled, const mst_names *expected) {
    bool listed = false;
    for (int i = 0; i < bundled->count; i++) {
        listed = listed || strcmp(bundled->items[i].name.text, name) == 0;
    }
    for (int i = 0; i < expected->count; i++) {
        listed = listed || strcmp(expected->items[i], name) == 0;
    }
    return listed;
}

// NULL is the program. What it has loaded stays loaded, so the handle need not be kept.
static const struct link_map *find_loaded(const char *name) {
    void *handle = dlopen(name, RTLD_LAZY | RTLD_NOLOAD);
    struct link_map *loaded = NULL;
    if (handle) {
        dlinfo(handle, RTLD_DI_LINKMAP, (void *)&loaded);
        dlclose(handle);
    }
    return loaded;
}

// Some loaders leave the table's address as an offset.
static const char *find_strings(const struct link_map *loaded) {
    const ElfW(Dyn) *entry = loaded->l_ld;
    while (entry->d_tag != DT_STRTAB) {
        entry++;
    }
    ElfW(Addr) address = entry->d_un.d_ptr;
    return (const char *)(address < loaded->l_addr ? loaded->l_addr + address : address); // NOLINT(*-int-to-ptr)
}

// What only the system's libraries need is the system's too, so the walk stops at them.
static void add_needs(const struct link_map *loaded, mst_borrowed_files *bundled, mst_names *expected) {
    for (const ElfW(Dyn) *entry = loaded ? loaded->l_ld : NULL; entry && entry->d_tag != DT_NULL; entry++) {
        const char *name = entry->d_tag == DT_NEEDED ? find_strings(loaded) + entry->d_un.d_val : NULL;
        if (!name || is_listed(name, bundled, expected)) {
            continue;
        }
        const struct link_map *needed = is_the_systems(name) ? NULL : find_loaded(name);
        mst_borrowed_file file = {.name = mst_path_format("%s", name)};
        if (needed && mst_os_real_path(needed->l_name, file.source.text, sizeof file.source.text)) {
            mst_array_push(bundled, file);
            add_needs(needed, bundled, expected);
        } else {
            mst_array_push(expected, mst_duplicate_text(name));
        }
    }
}

void mst_host_list_libraries(mst_borrowed_files *bundled, mst_names *expected) {
    add_needs(find_loaded(NULL), bundled, expected);
}
#else
void mst_host_list_libraries(mst_borrowed_files *bundled, mst_names *expected) {
    (void)bundled;
    mst_array_push(expected, mst_duplicate_text("every library that Muster was built with"));
}
#endif

// `list` has a path on each line. One under /usr/lib may be recorded under /lib.
static bool lists_file(const char *list, const char *path) {
    static const char merged[] = "/usr";
    return strstr(list, mst_path_format("\n%s\n", path).text) ||
           (strncmp(path, merged, strlen(merged)) == 0 &&
            strstr(list, mst_path_format("\n%s\n", path + strlen(merged)).text));
}

static void claim_files(const char *list, const char *list_name, mst_borrowed_files *files) {
    size_t length = strlen(list_name) - strlen(".list");
    mst_path package = mst_path_format("%.*s", (int)length, list_name);
    package.text[strcspn(package.text, ":")] = '\0'; // the architecture
    mst_path notice = mst_path_format("/usr/share/doc/%s/copyright", package.text);
    for (int i = 0; i < files->count; i++) {
        mst_borrowed_file *file = &files->items[i];
        if (lists_file(list, file->source.text) && mst_os_file_status(notice.text).kind == MST_FILE_REGULAR) {
            file->package = package;
            file->notice = notice;
        }
    }
}

void mst_host_find_notices(mst_borrowed_files *files) {
    static const char records[] = "/var/lib/dpkg/info";
    mst_error no_records;
    mst_names names = {0};
    mst_folder_list(records, &names, &no_records);
    for (int i = 0; i < names.count; i++) {
        char *list = mst_path_has_extension(names.items[i], ".list")
                         ? mst_file_read_text(mst_path_join(records, names.items[i]).text, MST_MEGABYTE, &no_records)
                         : NULL;
        if (list && (strstr(list, ".so") || strstr(list, ".ttf"))) {
            claim_files(list, names.items[i], files);
        }
        mst_free(list);
    }
    mst_names_free(&names);
}

bool mst_host_make_runnable(const char *path) {
    return chmod(path, S_IRWXU | S_IRGRP | S_IXGRP | S_IROTH | S_IXOTH) == 0;
}
