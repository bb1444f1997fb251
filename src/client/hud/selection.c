#include "client/hud/selection.h"

static void toggle(mst_selection *selection, mst_entity entity) {
    (mst_entities_have(selection, entity) ? mst_entities_erase : mst_entities_insert)(selection, entity);
}

// Someone who watches everyone may box anyone's.
static bool is_own(const mst_stage *stage, mst_entity id) {
    const mst_view_entity *entity = mst_view_find(&stage->entities, id);
    int player = stage->view->player;
    return entity && (player == MST_NEUTRAL ? entity->owner != MST_NEUTRAL : entity->owner == player);
}

static bool is_all_own(const mst_selection *selection, const mst_stage *stage) {
    return selection->count > 0 && is_own(stage, selection->items[0]);
}

// Those that show in the rectangle, so not what a hill hides.
static void find_selectable(mst_stage *stage, vec2s corner, vec2s opposite, mst_id_array *ids) {
    vec2s low = glms_vec2_minv(corner, opposite);
    vec2s size = glms_vec2_sub(glms_vec2_maxv(corner, opposite), low);
    mst_renderer_pick(stage->renderer, (mst_pixel_rect){(int)low.x, (int)low.y, (int)size.x + 1, (int)size.y + 1}, ids);
    int kept = 0;
    for (int i = 0; i < ids->count; i++) {
        const mst_view_entity *entity = mst_view_find(&stage->entities, ids->items[i]);
        if (entity && entity->selectable) {
            ids->items[kept++] = entity->id;
        }
    }
    ids->count = kept;
}

// The selectable entity under a pixel or, since a soldier is a small mark, within `slack` pixels of it; or zero.
static mst_entity find_near(mst_stage *stage, vec2s screen, float slack) {
    const mst_view_entity *exact = mst_view_find(&stage->entities, mst_stage_pick(stage, screen).entity);
    if (exact) {
        return exact->selectable ? exact->id : 0;
    }
    mst_id_array ids = {0};
    find_selectable(stage, glms_vec2_subs(screen, slack), glms_vec2_adds(screen, slack), &ids);
    mst_entity found = 0;
    for (int i = 0; i < ids.count && !found; i++) {
        found = mst_view_find(&stage->entities, ids.items[i])->can_move ? ids.items[i] : 0;
    }
    mst_array_free(&ids);
    return found;
}

mst_entity mst_selection_click(mst_selection *selection, mst_stage *stage, vec2s screen, float slack, bool add) {
    mst_entity entity = find_near(stage, screen, slack);
    if (!add || (entity && !(is_own(stage, entity) && is_all_own(selection, stage)))) {
        selection->count = 0;
    }
    if (entity) {
        toggle(selection, entity);
    }
    return entity;
}

void mst_selection_set(mst_selection *selection, const mst_stage *stage, const mst_entity_list *ids, bool add) {
    selection->count = add ? selection->count : 0;
    for (int i = 0; i < ids->count; i++) {
        const mst_view_entity *entity = mst_view_find(&stage->entities, ids->items[i]);
        if (entity && entity->selectable) {
            mst_array_push(selection, entity->id);
        }
    }
    mst_entities_sort(selection);
}

void mst_selection_remove(mst_selection *selection, const mst_entity_list *ids) {
    for (int i = ids->count - 1; i >= 0; i--) {
        mst_entities_erase(selection, ids->items[i]);
    }
}

void mst_selection_box(mst_selection *selection, mst_stage *stage, vec2s corner, vec2s opposite, bool add) {
    mst_id_array ids = {0};
    find_selectable(stage, corner, opposite, &ids);
    bool has_own_mover = false;
    for (int i = 0; i < ids.count; i++) {
        has_own_mover |= is_own(stage, ids.items[i]) && mst_view_find(&stage->entities, ids.items[i])->can_move;
    }
    if (!add || !is_all_own(selection, stage)) {
        selection->count = 0;
    }
    for (int i = 0; i < ids.count; i++) {
        const mst_view_entity *entity = mst_view_find(&stage->entities, ids.items[i]);
        if (is_own(stage, entity->id) && entity->can_move == has_own_mover) {
            mst_entities_insert(selection, entity->id);
        }
    }
    if (selection->count == 0 && ids.count > 0) {
        toggle(selection, ids.items[0]);
    }
    mst_array_free(&ids);
}

void mst_selection_prune(mst_selection *selection, const mst_stage *stage) {
    int kept = 0;
    for (int i = 0, next = 0; i < selection->count; i++) {
        if (mst_selection_seek(stage, selection->items[i], &next)) {
            selection->items[kept++] = selection->items[i];
        }
    }
    selection->count = kept;
}
