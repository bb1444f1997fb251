// The "environment" of a game and of its level: the day, the weather, and the game's own sky and ground.
// docs/graphics.md lists the keys.
#pragma once

#include "client/render/renderer.h"
#include "world/scene/game.h"
#include "world/scene/level.h"

enum { MST_MAX_SPELLS = 16 };

#define MST_USUAL_SPELL_LENGTH 180.0f

typedef struct mst_climate {
    mst_environment start;
    mst_weather spells[MST_MAX_SPELLS]; // they follow each other, round and round
    int spell_count;
    float spell_length; // seconds

    // Empty where the built-in one is used.
    mst_image panorama;
    mst_image covers[MST_COVER_COUNT];
    float cover_metres[MST_COVER_COUNT];
} mst_climate;

// The level's keys lie over the game's. On failure there is nothing to free.
bool mst_climate_read(const mst_game *game, const mst_level *level, mst_log log, mst_climate *climate,
                      mst_error *error);
void mst_climate_free(mst_climate *climate);

// Gives the renderer the pictures.
void mst_climate_dress(const mst_climate *climate, mst_renderer *renderer);

// What a frame at that time asks for.
mst_environment mst_climate_at(const mst_climate *climate, double seconds);

// "18:30", "18.5", or a name such as "sunset".
bool mst_hour_from_text(const char *text, float *hour, mst_error *error);
