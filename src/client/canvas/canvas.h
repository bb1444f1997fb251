// Shapes, pictures and text in two dimensions, with smooth edges. They are gathered in order, and drawn over a target
// in as few calls as their textures allow, so other passes may run between mst_canvas_begin and mst_canvas_draw.
//
// Lengths are in units of `scale` pixels, from the top left. Angles are in degrees, clockwise from straight up.
#pragma once

#include "client/canvas/picture.h"

typedef struct mst_canvas mst_canvas;
typedef struct mst_font mst_font;

typedef struct mst_point {
    float x, y;
} mst_point;

typedef struct mst_area {
    float x, y, width, height;
} mst_area;

static inline bool mst_area_holds(mst_area area, mst_point point) {
    return point.x >= area.x && point.y >= area.y && point.x < area.x + area.width && point.y < area.y + area.height;
}

mst_canvas *mst_canvas_create(mst_gfx *gfx, mst_error *error);
void mst_canvas_destroy(mst_canvas *canvas);

// Forgets what was gathered. The size is in pixels.
void mst_canvas_begin(mst_canvas *canvas, int width, int height, float scale);

// Starts afresh at another scale, with no clip and full opacity, and keeps what was gathered.
void mst_canvas_reset(mst_canvas *canvas, float scale);

// `target` has the size that was given to mst_canvas_begin. The pictures that were used must still exist.
void mst_canvas_draw(mst_canvas *canvas, mst_target *target);

// Clips nest: each lies within the one before.
void mst_canvas_clip(mst_canvas *canvas, mst_area area);
void mst_canvas_unclip(mst_canvas *canvas);
mst_area mst_canvas_clip_area(const mst_canvas *canvas);

// Fades all that follows. Returns the opacity as it was.
float mst_canvas_set_opacity(mst_canvas *canvas, float opacity);

// Shapes

typedef enum mst_gradient {
    MST_GRADIENT_NONE,
    MST_GRADIENT_DOWN,   // on an arc, outwards
    MST_GRADIENT_ACROSS, // on an arc, clockwise
} mst_gradient;

typedef struct mst_paint {
    mst_rgba colour; // multiplies the picture
    mst_gradient gradient;
    mst_rgba end_colour;
    const mst_picture *picture; // may be NULL; is stretched over the shape's bounds, or bent along an arc
    mst_area part;              // of the picture, in fractions of it; zero is all
    float softness;             // the width of a blurred edge, for shadows and glows
    mst_rgba outline_colour;
    float outline; // its width, inside the shape's edge
} mst_paint;

void mst_canvas_rectangle(mst_canvas *canvas, mst_area area, float corner_radius, const mst_paint *paint);

// Turned about its centre.
void mst_canvas_turned_rectangle(mst_canvas *canvas, mst_area area, float angle, const mst_paint *paint);
void mst_canvas_circle(mst_canvas *canvas, mst_point centre, float radius, const mst_paint *paint);

// Concave or convex, wound either way. Its sides may not cross.
void mst_canvas_polygon(mst_canvas *canvas, const mst_point *points, int count, const mst_paint *paint);
void mst_canvas_line(mst_canvas *canvas, const mst_point *points, int count, bool closed, float width, mst_rgba colour);

// A piece of a ring, or with no inner radius of a pie.
typedef struct mst_arc {
    mst_point centre;
    float inner_radius, outer_radius;
    float from, to;
    float gap; // between it and a neighbour that starts at the same angle, as wide at either radius
} mst_arc;

void mst_canvas_arc(mst_canvas *canvas, const mst_arc *arc, const mst_paint *paint);

// Stretches the paint's picture, but for a border of `border_pixels` of it, which is drawn `border` wide.
void mst_canvas_nine_slice(mst_canvas *canvas, mst_area area, float border_pixels, float border,
                           const mst_paint *paint);

// Text

// "regular", "bold", "title" or "mono", which come with Muster; NULL for another name. The canvas keeps its fonts.
mst_font *mst_canvas_font(mst_canvas *canvas, const char *name);

// A TrueType or OpenType file. Characters that it lacks come from the regular font.
mst_font *mst_canvas_load_font(mst_canvas *canvas, const char *path, mst_error *error);

typedef struct mst_text_style {
    mst_font *font; // NULL is the regular one
    float size;     // of the em
    mst_rgba colour;
    mst_rgba shadow;
    mst_point anchor; // which point of the text lies at the place: 0, 0 is its top left, and 0.5, 0.5 its middle
    float wrap;       // lines are broken to fit this width; zero for none
    float fit;        // or else are cut to this one, with an ellipsis
    float spacing;    // added between letters
} mst_text_style;

// UTF-8, with "\n" between lines. Both return the text's size.
mst_point mst_canvas_text(mst_canvas *canvas, const char *text, mst_point place, const mst_text_style *style);
mst_point mst_canvas_measure(mst_canvas *canvas, const char *text, const mst_text_style *style);
