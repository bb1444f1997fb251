// What packing asks of the operating system: the running program's libraries, and the licences of installed files.
#pragma once

#include "core/base/file.h"

// A library or a font that is handed out with a game.
typedef struct mst_borrowed_file {
    mst_path name;    // by which the program asks for it
    mst_path source;  // with every link followed
    mst_path package; // that installed it, and that package's licence notice; both are empty when not known
    mst_path notice;
} mst_borrowed_file;

typedef MST_ARRAY(mst_borrowed_file) mst_borrowed_files;

extern const char mst_host_program_suffix[];
extern const char mst_host_library_folder[]; // from the program's; it looks there before anywhere else
extern const char mst_host_licence_folder[]; // of the texts that notices refer to by their paths

// Appends the libraries that a player's machine may lack, and the names of those that have to be its own.
void mst_host_list_libraries(mst_borrowed_files *bundled, mst_names *expected);

// Fills in each file's package and notice.
void mst_host_find_notices(mst_borrowed_files *files);

bool mst_host_make_runnable(const char *path);
