// Fonts, and the pictures of their glyphs, which are made at each size as they are needed and packed into textures.
#pragma once

#include "client/canvas/canvas.h"
#include "core/base/array.h"

// A glyph is drawn at this many places within a pixel, so that letters are evenly spaced and still sharp.
enum { MST_GLYPH_PHASES = 3 };

typedef struct mst_fonts mst_fonts;

// Lengths are in ems.
typedef struct mst_letter {
    mst_font *font;
    unsigned index;
    float advance;
} mst_letter;

typedef struct mst_glyph {
    mst_texture *texture; // NULL if there is nothing to draw
    mst_area uv;
    mst_area area; // in pixels, from the pen
} mst_glyph;

mst_fonts *mst_fonts_create(mst_gfx *gfx, mst_error *error);
void mst_fonts_destroy(mst_fonts *fonts);
mst_font *mst_fonts_load(mst_fonts *fonts, const char *path, mst_error *error);
mst_font *mst_fonts_named(mst_fonts *fonts, const char *name);

// Between frames: forgets every glyph if there are too many.
void mst_fonts_tidy(mst_fonts *fonts);

// The texture that glyphs now go to. Each is white at MST_FONTS_WHITE, so that shapes and text share batches.
mst_texture *mst_fonts_texture(const mst_fonts *fonts);
#define MST_FONTS_WHITE ((mst_point){0.001f, 0.001f})

// From the regular font if `font` lacks it.
mst_letter mst_fonts_letter(mst_fonts *fonts, mst_font *font, uint32_t character);
float mst_fonts_kerning(const mst_letter *left, const mst_letter *right);
mst_glyph mst_fonts_glyph(mst_fonts *fonts, const mst_letter *letter, float pixels, int phase);
