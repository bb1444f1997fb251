#include "editor/panels/game_files.h"

#include "core/base/os.h"
#include "editor/document/document.h"

#include <string.h>

bool mst_editor_adopt_file(mst_editor *editor, const char *path, const char *subfolder, mst_path *inside) {
    const char *game = mst_document_game(editor->document)->real_folder.text;
    size_t length = strlen(game);
    mst_path real;
    if (mst_os_real_path(path, real.text, sizeof real.text) && strncmp(real.text, game, length) == 0 &&
        real.text[length] == '/') {
        *inside = mst_path_format("%s", real.text + length + 1);
        return true;
    }
    *inside = mst_path_join(subfolder, mst_path_name(path));
    mst_path copy;
    for (int number = 2; mst_path_find(game, inside->text, &copy); number++) {
        *inside = mst_path_format("%s/%d_%s", subfolder, number, mst_path_name(path));
    }
    mst_error error;
    return mst_editor_check(
        editor, mst_folder_create(mst_path_folder(copy.text).text, &error) && mst_file_copy(path, copy.text, &error),
        &error);
}
