// Assimp aborts, crashes or never returns on some damaged files, so it runs in a process of its own.
#pragma once

#include "client/model/store.h"

// Not under a sanitizer, whose allocator may deadlock after a fork, and which should see the importer's leaks.
#if defined(__SANITIZE_ADDRESS__) || defined(__SANITIZE_THREAD__)
#define MST_IMPORT_IS_ISOLATED 0
#elif defined(__has_feature)
#if __has_feature(address_sanitizer) || __has_feature(thread_sanitizer)
#define MST_IMPORT_IS_ISOLATED 0
#endif
#endif
#ifndef MST_IMPORT_IS_ISOLATED
#define MST_IMPORT_IS_ISOLATED 1
#endif

mst_import_outcome mst_import_isolated(const mst_model_file *file);

// The same in this process.
mst_import_outcome mst_import_here(const mst_model_file *file);
