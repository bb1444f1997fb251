#include "client/model/isolate.h"

mst_import_outcome mst_import_here(const mst_model_file *file) {
    mst_import_outcome outcome = {0};
    outcome.model = mst_model_import(file, &outcome.failure);
    if (outcome.model && !mst_model_is_sound(outcome.model)) {
        mst_model_destroy(outcome.model);
        outcome.model = NULL;
        mst_error_set(&outcome.failure, "it is damaged: some of its numbers are not finite, or out of range");
    }
    return outcome;
}
