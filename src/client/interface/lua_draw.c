// The table `draw`.
#include "client/interface/internal.h"

#include "core/base/maths.h"

#include <string.h>

// Work in C counts towards a script's limit, so that an endless loop of drawing ends as soon as any other.
enum { MOST_POINTS = 4096, MOST_CORNERS = 512, INSTRUCTIONS_A_SHAPE = 50, INSTRUCTIONS_A_LETTER = 4 };

static const mst_rgba white = {255, 255, 255, 255};

static mst_canvas *canvas_of(lua_State *lua) {
    mst_lua_charge(lua, INSTRUCTIONS_A_SHAPE);
    return mst_interface_of(lua)->canvas;
}

static float top_number(lua_State *lua, const char *what) {
    if (lua_type(lua, -1) != LUA_TNUMBER || !isfinite(lua_tonumber(lua, -1))) {
        mst_lua_raise(lua, "%s should be a finite number, not %s", what, mst_lua_push_text(lua, -1));
    }
    float number = mst_interface_check_number(lua, -1);
    lua_pop(lua, 1);
    return number;
}

// Leaves the field on the stack if it is neither nil nor false.
static bool find_field(lua_State *lua, int table, const char *key) {
    if (!lua_istable(lua, table)) {
        return false;
    }
    lua_getfield(lua, table, key);
    bool is_set = lua_toboolean(lua, -1);
    lua_pop(lua, is_set ? 0 : 1);
    return is_set;
}

static float number_field(lua_State *lua, int table, const char *key, float usual) {
    return find_field(lua, table, key) ? top_number(lua, key) : usual;
}

static bool colour_field(lua_State *lua, int table, const char *key, mst_rgba *colour) {
    bool is_set = find_field(lua, table, key);
    if (is_set) {
        *colour = mst_interface_check_colour(lua, -1);
        lua_pop(lua, 1);
    }
    return is_set;
}

// The text stays on the stack.
static const char *text_field(lua_State *lua, int table, const char *key) {
    if (!find_field(lua, table, key)) {
        return NULL;
    }
    if (lua_type(lua, -1) != LUA_TSTRING) {
        mst_lua_raise(lua, "%s should be text, not %s", key, mst_lua_describe(lua, -1));
    }
    return lua_tostring(lua, -1);
}

static float choice_field(lua_State *lua, int table, const char *key, const char *const *choices) {
    const char *text = text_field(lua, table, key);
    int choice = text ? mst_text_find_choice(choices, strcmp(text, "center") == 0 ? "centre" : text) : 0;
    if (choice < 0) {
        mst_lua_raise(lua, "%s should be %s, not \"%s\"", key, mst_text_list_choices(choices).text, text);
    }
    return (float)choice / 2.0f;
}

// `image` may be NULL.
static mst_paint check_paint(lua_State *lua, int index, const char *image) {
    mst_paint paint = {0};
    lua_settop(lua, index);
    bool is_colour = !lua_istable(lua, index) || lua_rawlen(lua, index) > 0;
    if (is_colour) {
        paint.colour = image && lua_isnil(lua, index) ? white : mst_interface_check_colour(lua, index);
    } else {
        image = image ? image : text_field(lua, index, "image");
        paint.colour = image ? white : paint.colour;
        colour_field(lua, index, "colour", &paint.colour);
        if (colour_field(lua, index, "to", &paint.end_colour)) {
            paint.gradient = find_field(lua, index, "across") ? MST_GRADIENT_ACROSS : MST_GRADIENT_DOWN;
        }
        paint.softness = number_field(lua, index, "softness", 0.0f);
        if (colour_field(lua, index, "outline", &paint.outline_colour)) {
            paint.outline = number_field(lua, index, "thickness", 1.0f);
        }
    }
    if (image && find_field(lua, index, "part") && lua_istable(lua, -1)) {
        float part[4];
        for (int i = 0; i < 4; i++) {
            lua_rawgeti(lua, -1, i + 1);
            part[i] = top_number(lua, "each of the four in part");
        }
        paint.part = (mst_area){part[0], part[1], part[2], part[3]};
    }
    paint.picture = image ? mst_asset_picture(lua, image) : NULL;
    if (image && !paint.picture) {
        paint.colour = (mst_rgba){0};
        paint.gradient = MST_GRADIENT_NONE;
    }
    return paint;
}

static int paint_rectangle(lua_State *lua, int first, const char *image) {
    int table = first + 4;
    mst_area area = mst_interface_check_area(lua, first);
    mst_paint paint = check_paint(lua, table, image);
    float slice = number_field(lua, table, "slice", 0.0f);
    float angle = number_field(lua, table, "angle", 0.0f);
    if (slice > 0.0f) {
        mst_canvas_nine_slice(canvas_of(lua), area, slice, number_field(lua, table, "border", slice), &paint);
    } else if (angle != 0.0f) {
        mst_canvas_turned_rectangle(canvas_of(lua), area, angle, &paint);
    } else {
        mst_canvas_rectangle(canvas_of(lua), area, number_field(lua, table, "radius", 0.0f), &paint);
    }
    return 0;
}

static int draw_rectangle(lua_State *lua) {
    return paint_rectangle(lua, 1, NULL);
}

static int draw_image(lua_State *lua) {
    return paint_rectangle(lua, 2, luaL_checkstring(lua, 1));
}

static mst_point check_point(lua_State *lua, int first) {
    float x = mst_interface_check_number(lua, first);
    return (mst_point){x, mst_interface_check_number(lua, first + 1)};
}

static int draw_circle(lua_State *lua) {
    mst_point centre = check_point(lua, 1);
    float radius = mst_interface_check_number(lua, 3);
    mst_paint paint = check_paint(lua, 4, NULL);
    mst_canvas_circle(canvas_of(lua), centre, radius, &paint);
    return 0;
}

static int draw_arc(lua_State *lua) {
    mst_point centre = check_point(lua, 1);
    mst_area numbers = mst_interface_check_area(lua, 3);
    mst_paint paint = check_paint(lua, 7, NULL);
    mst_arc arc = {centre, numbers.x, numbers.y, numbers.width, numbers.height, number_field(lua, 7, "gap", 0.0f)};
    mst_canvas_arc(canvas_of(lua), &arc, &paint);
    return 0;
}

static int check_points(lua_State *lua, mst_point *points, int most) {
    luaL_checktype(lua, 1, LUA_TTABLE);
    if (lua_rawlen(lua, 1) > 2 * (size_t)most) {
        mst_lua_raise(lua, "this shape may have at most %d points", most);
    }
    int count = (int)lua_rawlen(lua, 1) / 2;
    for (int i = 0; i < count; i++) {
        lua_rawgeti(lua, 1, 2 * i + 1);
        points[i].x = top_number(lua, "a point's x");
        lua_rawgeti(lua, 1, 2 * i + 2);
        points[i].y = top_number(lua, "a point's y");
    }
    mst_lua_charge(lua, (int64_t)count * INSTRUCTIONS_A_LETTER);
    return count;
}

static int draw_polygon(lua_State *lua) {
    mst_point points[MOST_CORNERS];
    int count = check_points(lua, points, MOST_CORNERS);
    mst_paint paint = check_paint(lua, 2, NULL);
    mst_lua_charge(lua, (int64_t)count * count);
    mst_canvas_polygon(canvas_of(lua), points, count, &paint);
    return 0;
}

static int draw_line(lua_State *lua) {
    mst_point points[MOST_POINTS];
    int count = check_points(lua, points, MOST_POINTS);
    mst_rgba colour = mst_interface_check_colour(lua, 2);
    float thickness = lua_isnoneornil(lua, 3) ? 1.0f : mst_interface_check_number(lua, 3);
    mst_canvas_line(canvas_of(lua), points, count, lua_toboolean(lua, 4), thickness, colour);
    return 0;
}

static int draw_image_size(lua_State *lua) {
    const mst_picture *picture = mst_asset_picture(lua, luaL_checkstring(lua, 1));
    if (!picture) {
        return 0;
    }
    lua_pushinteger(lua, picture->width);
    lua_pushinteger(lua, picture->height);
    return 2;
}

static mst_text_style check_style(lua_State *lua, int index) {
    static const char *const alignments[] = {"left", "centre", "right", NULL};
    static const char *const anchors[] = {"top", "middle", "bottom", NULL};
    lua_settop(lua, index);
    luaL_argexpected(lua, lua_isnil(lua, index) || lua_istable(lua, index), index, "table");
    mst_text_style style = {.colour = white};
    style.size = mst_clampf(number_field(lua, index, "size", 16.0f), 0.0f, 2000.0f);
    style.wrap = number_field(lua, index, "wrap", 0.0f);
    style.fit = number_field(lua, index, "fit", 0.0f);
    style.spacing = number_field(lua, index, "spacing", 0.0f);
    style.anchor.x = choice_field(lua, index, "align", alignments);
    style.anchor.y = choice_field(lua, index, "anchor", anchors);
    colour_field(lua, index, "colour", &style.colour);
    if (find_field(lua, index, "shadow")) {
        style.shadow = lua_isboolean(lua, -1) ? (mst_rgba){.alpha = (uint8_t)(style.colour.alpha * 3 / 4)}
                                              : mst_interface_check_colour(lua, -1);
    }
    const char *font = text_field(lua, index, "font");
    style.font = font ? mst_asset_font(lua, font) : NULL;
    return style;
}

static const char *check_text(lua_State *lua) {
    size_t length;
    const char *text = luaL_checklstring(lua, 1, &length);
    mst_lua_charge(lua, (int64_t)length * INSTRUCTIONS_A_LETTER);
    return text;
}

static int give_size(lua_State *lua, mst_point size) {
    lua_pushnumber(lua, size.x);
    lua_pushnumber(lua, size.y);
    return 2;
}

static int draw_text(lua_State *lua) {
    const char *text = check_text(lua);
    mst_point place = check_point(lua, 2);
    mst_text_style style = check_style(lua, 4);
    return give_size(lua, mst_canvas_text(canvas_of(lua), text, place, &style));
}

static int draw_measure(lua_State *lua) {
    const char *text = check_text(lua);
    mst_text_style style = check_style(lua, 2);
    return give_size(lua, mst_canvas_measure(canvas_of(lua), text, &style));
}

static int draw_size(lua_State *lua) {
    const mst_interface *self = mst_interface_of(lua);
    give_size(lua, (mst_point){(float)self->width / self->scale, (float)self->height / self->scale});
    lua_pushnumber(lua, self->scale);
    return 3;
}

static int draw_clip(lua_State *lua) {
    mst_canvas_clip(canvas_of(lua), mst_interface_check_area(lua, 1));
    return 0;
}

static int draw_unclip(lua_State *lua) {
    mst_canvas_unclip(canvas_of(lua));
    return 0;
}

static int draw_opacity(lua_State *lua) {
    lua_pushnumber(lua, mst_canvas_set_opacity(canvas_of(lua), mst_interface_check_number(lua, 1)));
    return 1;
}

static int give_mixture(lua_State *lua, mst_rgba from, mst_rgba to, float fraction) {
    const uint8_t pairs[4][2] = {
        {from.red, to.red}, {from.green, to.green}, {from.blue, to.blue}, {from.alpha, to.alpha}};
    lua_createtable(lua, 4, 0);
    for (int i = 0; i < 4; i++) {
        lua_pushnumber(lua, mst_lerp(pairs[i][0], pairs[i][1], mst_clampf(fraction, 0.0f, 1.0f)) / UINT8_MAX);
        lua_rawseti(lua, -2, i + 1);
    }
    return 1;
}

static int draw_mix(lua_State *lua) {
    return give_mixture(lua, mst_interface_check_colour(lua, 1), mst_interface_check_colour(lua, 2),
                        mst_interface_check_number(lua, 3));
}

static int draw_fade(lua_State *lua) {
    mst_rgba colour = mst_interface_check_colour(lua, 1);
    return give_mixture(lua, (mst_rgba){colour.red, colour.green, colour.blue, 0}, colour,
                        mst_interface_check_number(lua, 2));
}

const luaL_Reg mst_draw_functions[] = {
    {"size", draw_size},       {"rectangle", draw_rectangle},
    {"circle", draw_circle},   {"arc", draw_arc},
    {"polygon", draw_polygon}, {"line", draw_line},
    {"image", draw_image},     {"image_size", draw_image_size},
    {"text", draw_text},       {"measure", draw_measure},
    {"clip", draw_clip},       {"unclip", draw_unclip},
    {"opacity", draw_opacity}, {"mix", draw_mix},
    {"fade", draw_fade},       {NULL, NULL},
};
