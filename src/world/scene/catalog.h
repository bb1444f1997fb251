// A game's catalog.json: the names that it gives to its art, and how each piece is to be used. This is plain data;
// no art is opened here. docs/models.md describes the file.
#pragma once

#include "core/base/arena.h"
#include "core/base/json.h"
#include "core/base/maths.h"

#include <stdint.h>

#define MST_CATALOG_FILE "catalog.json"

enum { MST_CATALOG_FORMAT = 1, MST_CATALOG_MAX_ATTACHMENTS = 8 };

typedef enum mst_axis {
    MST_AXIS_PLUS_X,
    MST_AXIS_MINUS_X,
    MST_AXIS_PLUS_Y,
    MST_AXIS_MINUS_Y,
    MST_AXIS_PLUS_Z,
    MST_AXIS_MINUS_Z,
} mst_axis;

typedef enum mst_catalog_origin {
    MST_ORIGIN_FILE,   // where the artist put it
    MST_ORIGIN_GROUND, // the middle of the underside
    MST_ORIGIN_CENTRE,
    MST_ORIGIN_POINT,
} mst_catalog_origin;

typedef struct mst_catalog_names {
    const char **items;
    int count;
} mst_catalog_names;

// Pictures that replace a material's own. Each may be NULL.
typedef struct mst_catalog_textures {
    const char *material; // NULL for all of them
    const char *colour, *normal, *emissive;
} mst_catalog_textures;

// Where the team's colour goes. Those that are set narrow each other.
typedef struct mst_catalog_team {
    mst_catalog_names materials;
    const char *mask;
    float rect[4]; // x, y, width and height, as fractions of the colour texture; no width when not set
} mst_catalog_team;

typedef struct mst_catalog_clip {
    const char *activity;
    const char *clip;
    float speed; // metres a second that the clip covers; zero when it is to be measured
} mst_catalog_clip;

typedef struct mst_catalog_attachment {
    const char *model; // an entry, a shape or a file
    const char *node;
    const char *during; // an activity, or NULL for always
    mst_vec3 position;
    mst_vec3 rotation; // degrees
    float scale;
} mst_catalog_attachment;

// Paths are as typed, from the game's folder. None leads out of it by its spelling, but one may by a link, so open
// them through mst_path_find_inside.
typedef struct mst_catalog_model {
    const char *name;
    uint64_t fingerprint; // changes when the entry does
    const char *file;     // one of these two is set
    const char *shape;
    bool is_faulty; // only its name may be used

    mst_axis forward, up;
    float scale;
    float height; // zero keeps the file's
    mst_catalog_origin origin;
    mst_vec3 origin_point; // in the file's own space

    mst_vec3 colour; // sRGB, 0 to 1; multiplies every material's
    mst_catalog_textures *textures;
    int texture_count;
    mst_catalog_team team;

    mst_catalog_names hide, aim, wheels;
    mst_catalog_clip *clips;
    int clip_count;
    mst_catalog_attachment *attachments;
    int attachment_count;
} mst_catalog_model;

// A zeroed catalog is empty.
typedef struct mst_catalog {
    mst_catalog_model *models; // in the file's order
    int model_count;
    mst_arena arena;
} mst_catalog;

// A game with no catalog.json has an empty catalog. One faulty entry does not spoil the others. False, with the
// catalog empty, if not even their names could be read.
bool mst_catalog_read(mst_catalog *catalog, const char *game_folder, mst_problems *problems);
bool mst_catalog_read_json(mst_catalog *catalog, const mst_json *root, mst_problems *problems);
void mst_catalog_free(mst_catalog *catalog);

// In any letter case; NULL if there is none.
const mst_catalog_model *mst_catalog_find_model(const mst_catalog *catalog, const char *name);

// An entry with no file or shape, and every default.
mst_catalog_model mst_catalog_default_model(const char *name);
