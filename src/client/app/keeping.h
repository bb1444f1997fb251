// What the app does with each session before showing it: it seats the player, and has the match recorded and autosaved.
#pragma once

#include "client/app/app.h"

// For app->plan and app->session. It settles the plan's player. A folder that cannot be written to is only a warning.
void mst_app_keep_session(mst_app *app);
