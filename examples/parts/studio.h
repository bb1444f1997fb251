// What the examples that draw have in common: a renderer with no window, a camera, and a way to save the picture.
#pragma once

#include "check.h"

#include "client/render/nature.h"
#include "client/render/renderer.h"
#include "device/platform/platform.h"

typedef struct studio {
    mst_platform *platform;
    mst_gfx *gfx;
    mst_renderer *renderer;
    mst_nature *nature; // Muster's own trees and water, which may be changed before their layers are made
    mst_camera camera;
    mst_frame frame; // all that the renderer is told; change it between pictures
} studio;

// Borrows the map.
studio *studio_open(const mst_map *map);
void studio_close(studio *set);

void studio_aim(studio *set, vec3s eye, vec3s focus);

// Draws the frame, and writes it as a PNG file.
void studio_shoot(studio *set, const char *path);
