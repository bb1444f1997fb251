// Where the games, shaders and scripts that come with Muster are.
#include "core/base/memory.h"
#include "core/base/os.h"
#include "core/base/packed.h"
#include "core/base/path.h"

mst_path mst_path_of_data(const char *relative) {
    mst_path chosen;
    if (mst_os_environment("MUSTER_DATA", chosen.text, sizeof chosen.text) && !mst_packed_game(NULL)) {
        return mst_path_join(chosen.text, relative);
    }
    mst_path program;
    if (!mst_os_program_path(program.text, sizeof program.text)) {
        program = mst_path_format("./muster");
    }
    mst_path folder = mst_path_folder(program.text);
    mst_path beside = mst_path_join(folder.text, "share/muster");
    mst_path above = mst_path_join(mst_path_folder(folder.text).text, "share/muster");

    // The last two are for other people's programs, which link the library and lie anywhere.
    const char *const places[] = {beside.text, above.text, MUSTER_INSTALLED_DATA, "/usr/share/muster"};
    for (int i = 0; i < MST_COUNT_OF(places); i++) {
        if (mst_os_file_status(mst_path_join(places[i], "data").text).kind == MST_FILE_FOLDER) {
            return mst_path_join(places[i], relative);
        }
    }
    return mst_path_join(above.text, relative);
}
