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

static void show_value(const mst_field *field, const void *value) {
    const float *numbers = value;
    mst_error text = {""};
    for (int i = 0; i < mst_field_float_count(field); i++) {
        mst_error_set(&text, "%s%s%g", text.message, i > 0 ? ", " : "", round(numbers[i] * 100.0) / 100.0 + 0.0);
    }
    for (int i = 0; field->type == MST_FIELD_FLAGS && field->choices[i]; i++) {
        if (*(const uint32_t *)value >> i & 1) {
            mst_error_set(&text, "%s%s%s", text.message, text.message[0] ? ", " : "", field->choices[i]);
        }
    }
    if (field->type == MST_FIELD_INT || field->type == MST_FIELD_ENTITY || field->type == MST_FIELD_LIST) {
        mst_error_set(&text, "%d",
                      field->type == MST_FIELD_LIST ? ((const mst_list *)value)->count : *(const int *)value);
    }
    mst_ui_label(MST_UI_TEXT, field->type == MST_FIELD_BOOL     ? (*(const bool *)value ? "yes" : "no")
                              : field->type == MST_FIELD_CHOICE ? field->choices[*(const int *)value]
                              : field->type == MST_FIELD_SYMBOL ? mst_symbol_text(*(const mst_symbol *)value)
                                                                : text.message);
}

static void show_record(const mst_schema *schema, const void *record) {
    const int most_items = 32;
    for (int i = 0; i < schema->field_count; i++) {
        const mst_field *field = &schema->fields[i];
        const mst_list *list = mst_field_in(field, record);
        mst_ui_property(mst_caption_of(field->name).text, NULL);
        show_value(field, mst_field_in(field, record));
        for (int item = 0; field->type == MST_FIELD_LIST && item < mst_min(list->count, most_items); item++) {
            mst_ui_indent(1);
            show_record(field->item, mst_list_at(field->item, list, item));
            mst_ui_indent(-1);
        }
    }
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
            show_record(schema, part.record);
        }
    }
    mst_ui_pop_scope();
}
