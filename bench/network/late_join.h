// A spectator joins Skirmish's great battle late, through a relay.
#pragma once

#include "support/relay.h"

void measure_late_join(relay_def conditions);
