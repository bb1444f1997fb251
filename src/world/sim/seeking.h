// The order seek: a unit walks to a target that its team only remembers. Any order on such a target begins so, and is
// checked and given once the target is in sight, so that neither taking nor refusing it tells what the fog hides.
#pragma once

#include "world/sim/sim.h"

void mst_seeking_install(mst_sim *sim);
