// How far it is on foot, worked out from a map's layers with none of the engine's route finding.
#pragma once

#include "world/map/map.h"

typedef struct walks {
    int width, height;
    float *metres; // for each cell; INFINITY where there is no way
} walks;

// For one who keeps `clearance` cells from water, trees and blocked ground, and takes no step steeper than `slope`, as
// rise over run.
walks walks_from(const mst_map *map, mst_vec2 start, int clearance, float slope);
void walks_free(walks *found);

// To the nearest of the cells within `reach` cells of the point.
float walk_to(const walks *found, mst_vec2 point, int reach);
