// Entities as the player sees them, in the table `match`.
#include "client/hud/bindings.h"

#include <string.h>

static int entity(lua_State *lua) {
    const mst_stage *stage = mst_hud_of(lua)->def.stage;
    const mst_view_entity *seen =
        mst_view_find(&stage->entities, lua_isnoneornil(lua, 1) ? 0 : mst_hud_check_id(lua, 1));
    if (!seen) {
        lua_pushnil(lua);
        return 1;
    }
    mst_hud_push_point(lua, seen->transform.position);
    mst_hud_set_number(lua, "id", seen->id);
    mst_hud_set_text(lua, "type", seen->type);
    mst_hud_set_number(lua, "owner", seen->owner);
    mst_hud_set_number(lua, "yaw", seen->transform.rotation.y);
    mst_hud_set_number(lua, "radius", seen->radius);
    mst_hud_set_number(lua, "height", mst_hud_height_of(stage, (int)(seen - stage->entities.items)));
    mst_hud_set_number(lua, "built", seen->built);
    mst_hud_set_text(lua, "activity", seen->activity);
    mst_hud_set_flag(lua, "can_move", seen->can_move);
    mst_hud_set_flag(lua, "selectable", seen->selectable);
    mst_hud_set_flag(lua, "remembered", seen->remembered);
    if (seen->health >= 0.0f) {
        mst_hud_set_number(lua, "health", seen->health);
    }
    return 1;
}

// Views give stats for those at the head of the request.
static void ask_about(mst_view_request *request, mst_entity id, bool is_first) {
    int place = 0;
    while (place < request->inspected_count && request->inspected[place] != id) {
        place++;
    }
    if (place == MST_MOST_INSPECTED) {
        return;
    }
    request->inspected_count = mst_max(request->inspected_count, place + 1);
    if (is_first) {
        memmove(request->inspected + 1, request->inspected, (size_t)place * sizeof id);
    }
    request->inspected[is_first ? 0 : place] = id;
}

static int details(lua_State *lua) {
    mst_hud *hud = mst_hud_of(lua);
    mst_entity id = mst_hud_check_id(lua, 1);
    ask_about(&hud->request, id, lua_toboolean(lua, 2));
    const json_t *described = json_object_get(hud->def.stage->view->details, "entities");
    json_t *found = NULL;
    for (size_t i = 0; !found && i < json_array_size(described); i++) {
        json_t *candidate = json_array_get(described, i);
        found = json_integer_value(json_object_get(candidate, "id")) == id ? candidate : NULL;
    }
    mst_interface_push_json(lua, json_incref(found));
    return 1;
}

typedef struct query {
    int owner; // below zero for any
    const char *type, *component;
    bool on_screen, selected;
    mst_vec2 centre;
    float radius; // below zero for anywhere
} query;

static bool type_fits(const mst_hud *hud, const query *wanted, mst_symbol name) {
    const json_t *type = json_object_get(json_object_get(hud->rules, "types"), name);
    return (!wanted->type || strcmp(wanted->type, name) == 0) &&
           (!wanted->component || json_object_get(type, wanted->component));
}

static bool place_fits(const mst_hud *hud, const query *wanted, const mst_view_entity *seen) {
    const mst_camera *camera = &hud->def.stage->camera;
    vec2s screen;
    if (wanted->on_screen &&
        (!mst_camera_to_screen(camera, mst_to_glm(seen->transform.position), &screen) || screen.x < 0.0f ||
         screen.y < 0.0f || screen.x > (float)camera->viewport.width || screen.y > (float)camera->viewport.height)) {
        return false;
    }
    return wanted->radius < 0.0f ||
           mst_vec2_distance(mst_vec3_on_ground(seen->transform.position), wanted->centre) <= wanted->radius;
}

static int find(lua_State *lua) {
    static const char *const keys[] = {"owner", "type", "has", "on_screen", "selected", "near", "radius", NULL};
    mst_hud *hud = mst_hud_of(lua);
    mst_interface_check_options(lua, 1, keys);
    query wanted = {
        .owner = mst_hud_push_option(lua, 1, "owner") ? mst_hud_check_player(lua, -1) : -1,
        .on_screen = mst_hud_flag_option(lua, 1, "on_screen"),
        .selected = mst_hud_flag_option(lua, 1, "selected"),
        .radius = -1.0f,
    };
    if (mst_hud_push_option(lua, 1, "near")) {
        wanted.centre = mst_vec3_on_ground(mst_hud_check_point(lua, -1));
        wanted.radius = mst_hud_number_option(lua, 1, "radius", -1.0f);
    }
    wanted.type = mst_hud_text_option(lua, 1, "type");
    wanted.component = mst_hud_text_option(lua, 1, "has");
    const mst_view_entity_array *entities = &hud->def.stage->entities;
    mst_symbol last_type = NULL;
    bool last_fitted = false;
    hud->scratch.count = 0;
    for (int i = 0; i < entities->count && entities->items[i].id <= MST_FIRST_SHOT_ID; i++) {
        const mst_view_entity *seen = &entities->items[i];
        if (!seen->type || (wanted.owner >= 0 && seen->owner != wanted.owner)) {
            continue;
        }
        last_fitted = seen->type == last_type ? last_fitted : type_fits(hud, &wanted, seen->type);
        last_type = seen->type;
        if (last_fitted && place_fits(hud, &wanted, seen) &&
            (!wanted.selected || mst_entities_have(&hud->selection, seen->id))) {
            mst_array_push(&hud->scratch, seen->id);
        }
    }
    mst_hud_push_ids(lua, hud->scratch.items, hud->scratch.count);
    return 1;
}

static int present(lua_State *lua) {
    const mst_stage *stage = mst_hud_of(lua)->def.stage;
    mst_entity_list *ids = mst_hud_check_ids(lua, 1);
    int kept = 0;
    for (int i = 0; i < ids->count; i++) {
        if (mst_view_find(&stage->entities, ids->items[i])) {
            ids->items[kept++] = ids->items[i];
        }
    }
    mst_hud_push_ids(lua, ids->items, kept);
    return 1;
}

const luaL_Reg mst_hud_entity_functions[] = {
    {"entity", entity}, {"present", present}, {"details", details}, {"find", find}, {0}};
