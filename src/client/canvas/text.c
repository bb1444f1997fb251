// Text is laid out in ems, so that it breaks at the same places at any scale, and then put on whole pixels.
#include "client/canvas/internal.h"

#include "core/base/text.h"

#include <string.h>

enum { ELLIPSIS = 0x2026, FIRST_IDEOGRAPH = 0x2E80 };

// The same for every font, so that a game's own drops into the same layout. Capitals lie in the middle of the line.
static const float line_height = 1.25f;
static const float baseline = 0.99f;

typedef struct line {
    const char *start, *end;
    const char *next; // NULL after the last
    float width;
    bool is_cut;
} line;

typedef struct pen {
    mst_canvas *canvas;
    const mst_text_style *style;
    mst_letter letter;
    float x, start; // where the last letter ends and starts
} pen;

static void advance(pen *self, uint32_t character) {
    const mst_text_style *style = self->style;
    mst_letter letter = mst_fonts_letter(self->canvas->fonts, style->font, character < ' ' ? ' ' : character);
    self->start =
        self->x + (self->letter.font ? mst_fonts_kerning(&self->letter, &letter) * style->size + style->spacing : 0.0f);
    self->x = self->start + letter.advance * style->size * (character == '\t' ? 4.0f : 1.0f);
    self->letter = letter;
}

// Breaks at the last space that fits, or else within the word.
static line find_line(mst_canvas *canvas, const char *text, const mst_text_style *style) {
    bool cuts = style->wrap <= 0.0f && style->fit > 0.0f;
    float limit = cuts ? style->fit : style->wrap > 0.0f ? style->wrap : INFINITY;
    float ellipsis = cuts ? mst_fonts_letter(canvas->fonts, style->font, ELLIPSIS).advance * style->size : 0.0f;
    pen self = {.canvas = canvas, .style = style};
    line whole = {.start = text, .end = text};
    line broken = {.start = text, .end = text};
    for (const char *at = text; *at && *at != '\n'; whole.end = at, whole.width = self.x) {
        uint32_t character = mst_text_next_character(&at);
        advance(&self, character);
        if (cuts ? whole.width + ellipsis <= limit : character == ' ' || character >= FIRST_IDEOGRAPH) {
            broken = (line){text, whole.end, character == ' ' ? at : whole.end, whole.width + ellipsis, cuts};
        }
        if (self.x > limit + 0.01f && cuts) {
            broken.next = strchr(at, '\n') ? strchr(at, '\n') + 1 : NULL;
            return broken;
        }
        if (self.x > limit + 0.01f && whole.end > text) {
            whole.next = whole.end;
            return broken.end > text ? broken : whole;
        }
    }
    whole.next = *whole.end ? whole.end + 1 : NULL;
    return whole;
}

static void draw_letter(const pen *self, mst_point origin, mst_rgba ink) {
    mst_canvas *canvas = self->canvas;
    float x = origin.x + self->start * canvas->scale;
    if (x > (float)canvas->width || origin.x + self->x * canvas->scale < -self->style->size * canvas->scale) {
        return;
    }
    int phase = mst_min((int)((x - floorf(x)) * MST_GLYPH_PHASES), MST_GLYPH_PHASES - 1);
    mst_glyph glyph = mst_fonts_glyph(canvas->fonts, &self->letter, self->style->size * canvas->scale, phase);
    if (mst_canvas_use(canvas, glyph.texture, false)) {
        glyph.area.x += floorf(x);
        glyph.area.y += origin.y;
        mst_canvas_add_quad(canvas, glyph.area, glyph.uv, ink);
    }
}

static void draw_line(pen self, const line *drawn, mst_point origin, mst_rgba colour) {
    mst_rgba ink = mst_canvas_ink(self.canvas, colour, 1.0f);
    for (const char *at = drawn->start; ink.alpha > 0 && at < drawn->end;) {
        advance(&self, mst_text_next_character(&at));
        draw_letter(&self, origin, ink);
    }
    if (ink.alpha > 0 && drawn->is_cut) {
        advance(&self, ELLIPSIS);
        draw_letter(&self, origin, ink);
    }
}

mst_point mst_canvas_measure(mst_canvas *canvas, const char *text, const mst_text_style *style) {
    mst_point size = {0};
    while (text) {
        line found = find_line(canvas, text, style);
        size = (mst_point){mst_maxf(size.x, found.width), size.y + line_height * style->size};
        text = found.next;
    }
    return size;
}

mst_point mst_canvas_text(mst_canvas *canvas, const char *text, mst_point place, const mst_text_style *style) {
    float step = line_height * style->size;
    float top =
        place.y - (style->anchor.y != 0.0f ? style->anchor.y * mst_canvas_measure(canvas, text, style).y : 0.0f);
    float drop = mst_maxf(roundf(style->size * canvas->scale / 18.0f), 1.0f);
    mst_area clip = mst_canvas_clip_area(canvas);
    mst_point size = {0};
    while (text) {
        line found = find_line(canvas, text, style);
        float y = top + size.y;
        mst_point origin = {roundf((place.x - style->anchor.x * found.width) * canvas->scale),
                            roundf((y + baseline * style->size) * canvas->scale)};
        if (y + step > clip.y && y < clip.y + clip.height) {
            draw_line((pen){.canvas = canvas, .style = style}, &found, (mst_point){origin.x + drop, origin.y + drop},
                      style->shadow);
            draw_line((pen){.canvas = canvas, .style = style}, &found, origin, style->colour);
        }
        size = (mst_point){mst_maxf(size.x, found.width), size.y + step};
        text = found.next;
    }
    return size;
}
