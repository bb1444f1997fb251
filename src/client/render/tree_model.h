// One of Muster's own trees as a model, so that a single tree can be an entity.
#pragma once

#include "client/model/model.h"
#include "core/base/log.h"

// Its name among the built-in shapes.
#define MST_TREE_MODEL "tree"

mst_model *mst_tree_model_create(mst_log log, mst_error *error);
