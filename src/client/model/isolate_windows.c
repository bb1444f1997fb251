#include "client/model/isolate.h"

// Windows cannot fork, so there a file that crashes Assimp ends the program.
mst_import_outcome mst_import_isolated(const mst_model_file *file) {
    return mst_import_here(file);
}
