// The licences of all that a packed game holds but for the game itself.
#pragma once

#include "core/base/log.h"
#include "play/project/host_system.h"

// Makes `folder`, with Muster's licence, each file's notice and an index. The log hears of any that is not to be found.
bool mst_notices_write(const char *folder, mst_borrowed_files *files, mst_log log, mst_error *error);
