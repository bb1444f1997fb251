#include "editor/panels/live_entity.h"

#include "client/ui/controls.h"
#include "core/base/text.h"
#include "editor/panels/fields.h"
#include "editor/panels/game_panel.h"
#include "play/runner/runner.h"
#include "world/sim/entities.h"

// Each copy may wait for a tick to end.
static const float seconds_between_copies = 0.1f;

void mst_live_entity_free(mst_live_entity *live) {
    mst_preset_free(&live->parts);
}

static bool copy_components(void *context, mst_session *session) {
    mst_live_entity *live = context;
    mst_sim *sim = mst_match_sim(mst_session_match(session));
    const mst_identity *identity = mst_entity_identity(sim, live->entity);
    live->type = identity ? identity->type : NULL;
    for (int i = 0; identity && i < sim->ecs->pool_count; i++) {
        mst_part part = {&sim->ecs->pools[i], NULL};
        const void *record = mst_pool_get(part.pool, live->entity);
        if (record && part.pool->schema->field_count > 0) {
            part.record = mst_allocate(1, (size_t)part.pool->schema->size);
            mst_record_copy(part.pool->schema, part.record, record);
            mst_array_push(&live->parts.parts, part);
        }
    }
    return false;
}

void mst_live_entity_draw(mst_live_entity *live, mst_editor *editor, mst_entity entity) {
    live->age += editor->frame.elapsed;
    if (live->entity != entity || (entity && live->age >= seconds_between_copies)) {
        mst_live_entity_free(live);
        *live = (mst_live_entity){.entity = entity};
        mst_runner_call(mst_editor_runner(editor), copy_components, live);
    }
    if (live->parts.parts.count == 0) {
        mst_ui_note(MST_UI_FAINT, entity ? "That is no longer in the match."
                                         : "Select something in the game, or in Entities, to watch its values here.");
        return;
    }
    mst_ui_print(MST_UI_ACCENT, "Live: %s #%u", live->type ? live->type : "entity", entity);
    mst_ui_push_scope(0, "Live");
    for (int i = 0; i < live->parts.parts.count; i++) {
        mst_part part = live->parts.parts.items[i];
        const mst_schema *schema = part.pool->schema;
        mst_caption caption = mst_caption_of(schema->name);
        if (mst_ui_section(caption.text,
                           schema == &mst_transform_schema || mst_text_equal_any_case(schema->name, "health"))) {
            mst_ui_push_scope(part.pool->id, caption.text);
            mst_form_draw(&(mst_form){editor->workspace, schema, part.record, .is_live = true});
            mst_ui_pop_scope();
        }
    }
    mst_ui_pop_scope();
}
