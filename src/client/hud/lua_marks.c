// What the table `world` draws for thousands of entities at once: rings, bars and the overlays of routes.
#include "client/hud/bindings.h"

typedef enum side { SIDE_OWN, SIDE_OTHER, SIDE_ENEMY, SIDE_BUILDING, SIDE_COUNT } side;

static const char *const side_keys[] = {"own", "other", "enemy", "building", "all", NULL};

static side side_of(const mst_view *view, int owner) {
    if (owner == view->player && owner != MST_NEUTRAL) {
        return SIDE_OWN;
    }
    return view->players[owner].is_enemy ? SIDE_ENEMY : SIDE_OTHER;
}

static void read_colours(lua_State *lua, mst_rgba *colours) {
    mst_interface_check_options(lua, 1, side_keys);
    for (int i = 0; i < SIDE_COUNT; i++) {
        colours[i] = mst_hud_push_option(lua, 1, side_keys[i]) ? mst_interface_check_colour(lua, -1) : (mst_rgba){0};
    }
}

static int rings(lua_State *lua) {
    const float ring_share = 1.5f; // of the radius, as hulls and shoulders stick out past that
    const float widest_margin = 0.7f;
    const float building_margin = 0.35f;
    const float least_radius = 0.3f;
    const mst_hud *hud = mst_hud_of(lua);
    mst_stage *stage = hud->def.stage;
    mst_rgba colours[SIDE_COUNT];
    read_colours(lua, colours);
    for (int i = 0, next = 0; i < hud->selection.count; i++) {
        const mst_view_entity *entity = mst_selection_seek(stage, hud->selection.items[i], &next);
        if (!entity) {
            continue;
        }
        mst_rgba colour = colours[side_of(stage->view, entity->owner)];
        float radius = mst_minf(ring_share * entity->radius,
                                entity->radius + (entity->can_move ? widest_margin : building_margin));
        mst_array_push(&stage->decals, (mst_decal){.centre = mst_vec3_on_ground(entity->transform.position),
                                                   .radius = mst_maxf(radius, least_radius),
                                                   .colour = {colour.red, colour.green, colour.blue, colour.alpha}});
    }
    return 0;
}

// In pixels. False if it is off the screen, or so small that bars would hide the army.
static bool place_bar(const mst_stage *stage, int index, float scale, mst_area *area) {
    const float least_half_width = 4.0f;
    const float most_half_width = 44.0f;
    const float gap = 0.35f;
    const mst_view_entity *entity = &stage->entities.items[index];
    const mst_camera *camera = &stage->camera;
    vec3s top = mst_to_glm(entity->transform.position);
    top.y += mst_hud_height_of(stage, index) + gap;
    vec2s centre;
    vec2s edge;
    if (!mst_camera_to_screen(camera, top, &centre) || centre.x < 0.0f || centre.y < 0.0f ||
        centre.x > (float)camera->viewport.width || centre.y > (float)camera->viewport.height ||
        !mst_camera_to_screen(camera, mst_along(top, camera->right, 0.35f + 0.6f * entity->radius), &edge)) {
        return false;
    }
    float half_width = mst_minf(edge.x - centre.x, most_half_width * scale);
    float height = roundf((entity->can_move ? 3.0f : 4.0f) * scale);
    *area = (mst_area){roundf(centre.x - half_width), roundf(centre.y) - height, roundf(2.0f * half_width), height};
    return half_width >= least_half_width * scale;
}

static void draw_bar(mst_canvas *canvas, mst_area pixels, float scale, float fraction, mst_rgba colour) {
    mst_area frame = {(pixels.x - 1.0f) / scale, (pixels.y - 1.0f) / scale, (pixels.width + 2.0f) / scale,
                      (pixels.height + 2.0f) / scale};
    mst_area filled = {pixels.x / scale, pixels.y / scale, pixels.width * fraction / scale, pixels.height / scale};
    mst_canvas_rectangle(canvas, frame, 0.0f, &(mst_paint){.colour = {16, 20, 28, (uint8_t)(colour.alpha * 3 / 4)}});
    mst_canvas_rectangle(canvas, filled, 0.0f, &(mst_paint){.colour = colour});
}

// Someone who watches everyone has no side, and sees each player's own colour.
static mst_rgba health_colour(const mst_view *view, int owner, const mst_rgba *colours) {
    mst_rgba colour = colours[side_of(view, owner)];
    if (view->player != MST_NEUTRAL || owner == MST_NEUTRAL) {
        return colour;
    }
    mst_colour own = mst_colour_of(mst_vec3_lerp(view->players[owner].colour, (mst_vec3){1.0f, 1.0f, 1.0f}, 0.25f));
    return (mst_rgba){own.red, own.green, own.blue, colour.alpha};
}

static int bars(lua_State *lua) {
    const int most_selected = 60; // past this, full bars would hide the army and tell nothing
    const mst_hud *hud = mst_hud_of(lua);
    const mst_stage *stage = hud->def.stage;
    mst_canvas *canvas = mst_interface_canvas(hud->def.interface);
    float scale = mst_interface_scale(hud->def.interface);
    mst_rgba colours[SIDE_COUNT];
    read_colours(lua, colours);
    bool all = mst_hud_flag_option(lua, 1, "all");
    for (int i = 0; i < stage->entities.count; i++) {
        const mst_view_entity *entity = &stage->entities.items[i];
        bool shows_health = entity->health >= 0.0f &&
                            (all || entity->health < 1.0f ||
                             (hud->selection.count <= most_selected && mst_entities_have(&hud->selection, entity->id)));
        mst_area area;
        if (entity->remembered || entity->id > MST_FIRST_SHOT_ID || !(shows_health || entity->built < 1.0f) ||
            !place_bar(stage, i, scale, &area)) {
            continue;
        }
        if (entity->built < 1.0f) {
            draw_bar(canvas, area, scale, entity->built, colours[SIDE_BUILDING]);
            area.y -= area.height + 1.0f;
        }
        if (shows_health) {
            draw_bar(canvas, area, scale, entity->health, health_colour(stage->view, entity->owner, colours));
        }
    }
    return 0;
}

static int overlay(lua_State *lua) {
    static const char *const names[] = {"grid", "graph", "routes", "flow", NULL}; // as in mst_overlay
    mst_hud *hud = mst_hud_of(lua);
    mst_stage *stage = hud->def.stage;
    int shown = luaL_checkoption(lua, 1, NULL, names);
    mst_colour colour = mst_hud_check_colour(lua, 2);
    hud->request.overlays |= 1u << shown;
    for (int i = 0; i < stage->view->overlay_lines.count; i++) {
        const mst_overlay_line *line = &stage->view->overlay_lines.items[i];
        if ((int)line->overlay == shown) {
            mst_stage_add_ground_line(stage, line->from, line->to, colour);
        }
    }
    return 0;
}

const luaL_Reg mst_hud_mark_functions[] = {{"rings", rings}, {"bars", bars}, {"overlay", overlay}, {0}};
