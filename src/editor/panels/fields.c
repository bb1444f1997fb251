#include "editor/panels/fields.h"

#include "client/ui/controls.h"
#include "client/ui/drawing.h"
#include "editor/panels/effect_chain.h"
#include "editor/tools/workspace.h"

#include <string.h>

enum { MOST_LISTED_ITEMS = 200, FIELD_BITS = 64 };

// Lines of text: for a small button at the end of a row, and for three coordinates beside it.
static const float button_room = 1.9f;
static const float position_room = 13.0f;

mst_caption mst_caption_of(const char *name) {
    mst_caption caption = {{0}};
    for (size_t i = 0; name[i] && i + 1 < sizeof caption.text; i++) {
        char letter = name[i];
        bool is_small = letter >= 'a' && letter <= 'z';
        caption.text[i] = (char)(letter == '_' || letter == '#' ? ' '
                                 : i == 0 && is_small           ? letter - 'a' + 'A'
                                                                : letter);
    }
    return caption;
}

static bool is_colour(const mst_field *field) {
    return field->type == MST_FIELD_VEC3 && (strcmp(field->name, "tint") == 0 || strcmp(field->name, "colour") == 0);
}

static mst_ui_range range_of(const mst_field *field, bool is_mixed) {
    mst_ui_range range = {.low = mst_field_low(field), .high = mst_field_high(field), .is_mixed = is_mixed};
    range.speed = field->type == MST_FIELD_INT ? 0.1f : mst_minf((range.high - range.low) / 300.0f, 0.05f);
    range.speed = strcmp(field->name, "rotation") == 0 ? 0.5f : strcmp(field->name, "scale") == 0 ? 0.01f : range.speed;
    range.decimals = strcmp(field->name, "rotation") == 0 ? 1 : strcmp(field->name, "position") == 0 ? 2 : 0;
    range.is_slider = field->type == MST_FIELD_FLOAT && range.low == 0.0f && range.high == 1.0f;
    return range;
}

static unsigned draw_flags(const mst_field *field, const char *name, uint32_t *flags, bool is_mixed) {
    char shown[128] = "";
    for (int i = 0; field->choices[i]; i++) {
        size_t length = strlen(shown);
        if (*flags & 1u << i) {
            snprintf(shown + length, sizeof shown - length, "%s%s", length ? ", " : "", field->choices[i]);
        }
    }
    unsigned changed = 0;
    if (mst_ui_begin_combo(name, is_mixed ? "—" : shown[0] ? shown : "none")) {
        for (int i = 0; field->choices[i]; i++) {
            changed |= mst_ui_row(i, field->choices[i], *flags & 1u << i) ? 1u << i : 0;
        }
        mst_ui_end_combo();
    }
    *flags ^= changed;
    return changed;
}

static bool draw_choice(const mst_field *field, const char *name, int *index, bool is_mixed) {
    int shown = is_mixed ? -1 : *index;
    bool changed = mst_ui_combo(name, &shown, field->choices);
    *index = changed ? shown : *index;
    return changed;
}

static bool draw_entity(mst_workspace *workspace, const char *name, mst_entity *value, bool is_mixed) {
    const mst_mirrored *named = mst_mirror_find(workspace->mirror, *value);
    int id = (int)*value;
    bool changed = mst_ui_integer(name, &id, &(mst_ui_range){.high = 1e8f, .speed = 0.1f, .is_mixed = is_mixed});
    mst_ui_tooltip(named ? mst_mirror_name(workspace->mirror, named) : "An entity's id. Drop one here from Entities.");
    const mst_entity *dropped = mst_ui_drop_target("entity");
    *value = dropped ? *dropped : (mst_entity)id;
    return changed || dropped;
}

typedef struct row {
    const mst_form *form;
    const mst_field *field;
    const char *name;
    const char *kind; // that a name refers to
    bool is_mixed;
    float room; // to leave at the right
} row;

// Returns a bit for each part that changed.
static unsigned draw_value(const row *self, void *value) {
    const mst_field *field = self->field;
    mst_ui_range range = range_of(field, self->is_mixed);
    if (field->type == MST_FIELD_SYMBOL) {
        mst_symbol symbol = self->is_mixed ? "—" : *(mst_symbol *)value;
        bool changed = mst_name_field_within(self->form->workspace, self->name, self->kind, &symbol, self->room);
        *(mst_symbol *)value = changed ? symbol : *(mst_symbol *)value;
        return changed;
    }
    if (self->room > 0.0f && field->type != MST_FIELD_BOOL) {
        mst_ui_next_width(-self->room);
    }
    switch (field->type) {
    case MST_FIELD_BOOL:
        return mst_ui_checkbox(self->name, value);
    case MST_FIELD_INT:
        return mst_ui_integer(self->name, value, &range);
    case MST_FIELD_FLOAT:
        return mst_ui_number(self->name, value, &range);
    case MST_FIELD_CHOICE:
        return draw_choice(field, self->name, value, self->is_mixed);
    case MST_FIELD_FLAGS:
        return draw_flags(field, self->name, value, self->is_mixed);
    case MST_FIELD_ENTITY:
        return draw_entity(self->form->workspace, self->name, value, self->is_mixed);
    default:
        return is_colour(field) ? (mst_ui_colour_field(self->name, value, 3) ? 7u : 0u)
                                : mst_ui_vector(self->name, value, mst_field_float_count(field), &range);
    }
}

static bool draw_list(const mst_form *form, const mst_field *field, mst_list *list);

static bool has_key(const mst_field *field, const mst_list *list, mst_symbol key, int except) {
    for (int i = 0; i < list->count; i++) {
        if (i != except &&
            *(mst_symbol *)mst_field_in(&field->item->fields[0], mst_list_at(field->item, list, i)) == key) {
            return true;
        }
    }
    return false;
}

// The first field shares a row with the button that removes the item.
static bool draw_item(const mst_form *form, const mst_field *field, mst_list *list, int index, bool *removes) {
    const mst_schema *schema = field->item;
    void *item = mst_list_at(schema, list, index);
    bool changed = false;
    for (int i = 0; i < schema->field_count; i++) {
        const mst_field *member = &schema->fields[i];
        if (member->state) {
            continue;
        }
        mst_caption caption = mst_caption_of(member->name);
        if (schema->field_count == 1) {
            snprintf(caption.text, sizeof caption.text, "%d", index + 1);
        }
        mst_ui_property(caption.text, NULL);
        void *value = mst_field_in(member, item);
        if (member->type == MST_FIELD_LIST) {
            mst_ui_push_scope(i, caption.text);
            changed |= draw_list(form, member, value);
            mst_ui_pop_scope();
            continue;
        }
        bool is_key = i == 0 && field->keyed;
        mst_symbol old_key = is_key ? *(mst_symbol *)value : NULL;
        const char *kind = member->refers_to ? member->refers_to : i == 0 ? field->refers_to : NULL;
        changed |= draw_value(&(row){form, member, caption.text, kind, false, i == 0 ? button_room : 0.0f}, value) != 0;
        if (is_key && (!*(mst_symbol *)value || has_key(field, list, *(mst_symbol *)value, index))) {
            *(mst_symbol *)value = old_key;
        }
        if (i == 0) {
            mst_ui_same_line();
            *removes = mst_ui_icon_button("Remove", "✕", false);
        }
    }
    return changed;
}

static void add_item(const mst_form *form, const mst_field *field, mst_list *list) {
    mst_symbol key = NULL;
    if (field->keyed) {
        mst_symbol_list names = {0};
        mst_list_names(form->workspace, field->refers_to, &names);
        for (int i = 0; !key || has_key(field, list, key, -1); i++) {
            char name[32];
            snprintf(name, sizeof name, "new_%d", i - names.count + 1);
            key = i < names.count ? names.items[i] : mst_sim_symbol(form->workspace->mirror->sim, name);
        }
        mst_array_free(&names);
    }
    void *item = mst_list_add(field->item, list);
    if (field->keyed) {
        *(mst_symbol *)mst_field_in(&field->item->fields[0], item) = key;
    } else if (field->item == &mst_vec2_schema && list->count > 1) {
        *(mst_vec2 *)item = mst_vec2_add(((mst_vec2 *)item)[-1], (mst_vec2){4.0f, 0.0f});
    }
}

static bool draw_items(const mst_form *form, const mst_field *field, mst_list *list) {
    bool changed = false;
    int removed = -1;
    mst_ui_indent(1);
    for (int i = 0; i < mst_min(list->count, MOST_LISTED_ITEMS); i++) {
        char number[16];
        snprintf(number, sizeof number, "%d", i + 1);
        mst_ui_push_scope(i, number);
        bool removes = false;
        changed |= draw_item(form, field, list, i, &removes);
        removed = removes ? i : removed;
        if (field->item->field_count > 2 && i + 1 < list->count) {
            mst_ui_separator();
        }
        mst_ui_pop_scope();
    }
    if (list->count > MOST_LISTED_ITEMS) {
        mst_ui_print(MST_UI_FAINT, "and %d more", list->count - MOST_LISTED_ITEMS);
    }
    mst_ui_indent(-1);
    if (removed >= 0) {
        mst_list_remove(field->item, list, removed);
    }
    return changed || removed >= 0;
}

static bool draw_add_button(const mst_form *form, const mst_field *field, mst_list *list) {
    bool adds = mst_ui_button("Add");
    if (adds) {
        add_item(form, field, list);
    }
    return adds;
}

static bool draw_list(const mst_form *form, const mst_field *field, mst_list *list) {
    bool adds = draw_add_button(form, field, list);
    return draw_items(form, field, list) || adds;
}

static bool draw_effects(const mst_form *form, const mst_field *field, mst_list *list) {
    json_t *chain = mst_field_to_json(field, list);
    bool changed = mst_effect_chain_draw(chain) != NULL;
    if (changed) {
        mst_record_reader reader = {.symbols = &form->workspace->mirror->sim->ecs->symbols};
        mst_json json = mst_json_root(chain, field->name);
        mst_error error;
        changed = mst_field_from_json(&reader, field, list, &json, &error);
    }
    json_decref(chain);
    return changed;
}

static mst_form_change draw_field(const mst_form *form, int index) {
    const mst_field *field = &form->schema->fields[index];
    bool is_mixed = index < FIELD_BITS && form->mixed >> index & 1;
    bool is_revertible = index < FIELD_BITS && form->revertible >> index & 1;
    mst_caption caption = mst_caption_of(field->name);
    void *value = mst_field_in(field, form->record);
    mst_form_change change = {0};
    if (field->item == &mst_symbol_schema && strcmp(mst_symbol_text(field->refers_to), "effect") == 0) {
        return draw_effects(form, field, value) ? (mst_form_change){.field = field, .parts = 1} : change;
    }
    mst_ui_property(caption.text, NULL);
    if (field->type == MST_FIELD_LIST) {
        mst_ui_push_scope(index, caption.text);
        change.parts = draw_add_button(form, field, value);
        mst_ui_pop_scope();
    } else {
        float room = form->revertible ? button_room : 0.0f;
        if (strcmp(field->name, "position") == 0 && mst_ui_room().x < position_room * mst_ui_line_height()) {
            mst_ui_label(MST_UI_TEXT, ""); // its long numbers get a line of their own
        }
        change.parts = draw_value(&(row){form, field, caption.text, field->refers_to, is_mixed, room}, value);
    }
    if (is_mixed && (field->type == MST_FIELD_LIST || field->type == MST_FIELD_BOOL)) {
        mst_ui_same_line();
        mst_ui_label(MST_UI_FAINT, "they differ");
    }
    mst_ui_push_scope(index, caption.text);
    if (is_revertible) {
        mst_ui_same_line();
        change.reverts = mst_ui_icon_button("Revert", "↺", false);
    }
    if (field->type == MST_FIELD_LIST) {
        change.parts |= draw_items(form, field, value);
    }
    mst_ui_pop_scope();
    change.field = change.parts || change.reverts ? field : NULL;
    return change;
}

mst_form_change mst_form_draw(const mst_form *form) {
    mst_form_change change = {0};
    for (int i = 0; i < form->schema->field_count; i++) {
        if (!form->schema->fields[i].state) {
            mst_form_change own = draw_field(form, i);
            change = own.field ? own : change;
        }
    }
    return change;
}

void mst_form_change_apply(mst_form_change change, const void *from, void *to) {
    const mst_field *field = change.field;
    int count = mst_field_float_count(field);
    if (field->type == MST_FIELD_FLAGS) {
        uint32_t *flags = mst_field_in(field, to);
        *flags = (*flags & ~change.parts) | (*(const uint32_t *)mst_field_in(field, from) & change.parts);
    } else if (count == 0) {
        mst_field_copy(field, to, from);
    }
    for (int i = 0; i < count; i++) {
        if (change.parts >> i & 1) {
            ((float *)mst_field_in(field, to))[i] = ((const float *)mst_field_in(field, from))[i];
        }
    }
}

bool mst_fields_edit(mst_workspace *workspace, const mst_schema *schema, const void *inherited, json_t *written,
                     json_t **result) {
    mst_form form = {.workspace = workspace, .schema = schema, .record = mst_allocate(1, (size_t)schema->size)};
    if (inherited) {
        mst_record_copy(schema, form.record, inherited);
    } else {
        mst_record_init(schema, form.record);
    }
    mst_problems unheard = {0};
    mst_record_reader reader = {.symbols = &workspace->mirror->sim->ecs->symbols, .problems = &unheard};
    mst_json json = mst_json_root(written, schema->name);
    mst_error error;
    mst_record_from_json(&reader, schema, form.record, &json, &error);
    form.revertible = mst_written_fields(schema, written);
    mst_form_change change = mst_form_draw(&form);
    if (change.field) {
        *result = mst_written_with(schema, written, change.field, change.reverts ? NULL : form.record, inherited);
    }
    mst_record_free(schema, form.record);
    mst_free(form.record);
    return change.field != NULL;
}
