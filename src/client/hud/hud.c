#include "client/hud/bindings.h"

enum { OVERLAY_REACH = 56 };

mst_hud *mst_hud_create(const mst_hud_def *def) {
    mst_hud *hud = MST_NEW(mst_hud);
    hud->def = *def;
    hud->def.watching |= def->player == MST_NEUTRAL;
    hud->request.player = def->player;
    hud->portraits = mst_portraits_create(def->stage->renderer);
    mst_interface_add_table(def->interface, "match", mst_hud_match_functions, hud);
    mst_interface_add_table(def->interface, "match", mst_hud_entity_functions, hud);
    mst_interface_add_table(def->interface, "selection", mst_hud_selection_functions, hud);
    mst_interface_add_table(def->interface, "camera", mst_hud_camera_functions, hud);
    mst_interface_add_table(def->interface, "world", mst_hud_world_functions, hud);
    mst_interface_add_table(def->interface, "world", mst_hud_mark_functions, hud);
    return hud;
}

static void free_props(mst_props *props) {
    mst_array_free(&props->instances);
    mst_array_free(&props->figures);
}

void mst_hud_destroy(mst_hud *hud) {
    if (!hud) {
        return;
    }
    mst_interface_remove_tables(hud->def.interface, hud);
    mst_interface_set_picture(hud->def.interface, MST_MINIMAP_NAME, NULL);
    for (int i = 0; i < hud->pictures.count; i++) {
        mst_interface_set_picture(hud->def.interface, hud->pictures.items[i]->name, NULL);
        mst_free(hud->pictures.items[i]->name);
        mst_free(hud->pictures.items[i]);
    }
    mst_array_free(&hud->pictures);
    mst_portraits_destroy(hud->portraits);
    mst_minimap_free(&hud->minimap);
    mst_picker_free(&hud->prop_picker);
    free_props(&hud->props);
    free_props(&hud->last_props);
    json_decref(hud->rules);
    mst_orders_free_all(&hud->orders);
    mst_array_free(&hud->events);
    mst_array_free(&hud->selection);
    mst_array_free(&hud->scratch);
    mst_free(hud);
}

void mst_hud_hear(mst_hud *hud, const mst_event *event) {
    mst_array_push(&hud->events, *event);
}

void mst_hud_begin(mst_hud *hud, mst_viewport viewport, float elapsed, const mst_performance *performance) {
    mst_stage *stage = hud->def.stage;
    hud->viewport = viewport;
    hud->elapsed = elapsed;
    hud->performance = *performance;
    hud->has_steered = false;
    hud->request = (mst_view_request){.player = hud->request.player, .details = true};
    if (stage->view->rules != hud->rules) {
        json_decref(hud->rules);
        hud->rules = json_incref(stage->view->rules);
        hud->rules_revision++;
    }
    mst_props spare = hud->last_props;
    hud->last_props = hud->props;
    hud->props = spare;
    hud->props.instances.count = 0;
    hud->props.figures.count = 0;
    mst_selection_prune(&hud->selection, stage);
    mst_camera_set_viewport(&stage->camera, viewport);
    mst_orbit_place_camera(&stage->orbit, stage->view->terrain, &stage->camera);
}

const mst_view_request *mst_hud_end(mst_hud *hud) {
    mst_stage *stage = hud->def.stage;
    if (!hud->has_steered) {
        mst_stage_steer(stage, hud->viewport, &(mst_orbit_input){0}, hud->elapsed);
    }
    mst_model_layer_add(stage->models, hud->props.instances.items, hud->props.instances.count);
    hud->events.count = 0;
    if (hud->request.overlays && stage->view->terrain) {
        mst_cell centre = mst_map_cell_at(stage->view->terrain, stage->orbit.pose.focus);
        hud->request.overlay_area =
            mst_cell_rect_grow((mst_cell_rect){centre.x, centre.z, centre.x, centre.z}, OVERLAY_REACH);
        hud->request.overlay_mover = hud->selection.count > 0 ? hud->selection.items[0] : 0;
    }
    return &hud->request;
}
