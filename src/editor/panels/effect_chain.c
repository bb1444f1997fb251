#include "editor/panels/effect_chain.h"

#include "device/audio/effect.h"
#include "editor/panels/entry.h"
#include "editor/panels/fields.h"

static const char drag_kind[] = "effect";

static const char *const unit_names[] = {
    [MST_UNIT_FRACTION] = NULL, [MST_UNIT_DECIBELS] = "dB",         [MST_UNIT_SECONDS] = "s",
    [MST_UNIT_HERTZ] = "Hz",    [MST_UNIT_SEMITONES] = "semitones",
};

// With only what differs from the defaults.
static json_t *effect_to_json(const mst_effect *effect) {
    mst_path text = mst_path_format("%s", effect->kind->name);
    char separator = ':';
    for (int i = 0; i < MST_EFFECT_MAX_PARAMETERS && effect->kind->parameters[i].name; i++) {
        const mst_effect_parameter *parameter = &effect->kind->parameters[i];
        if (effect->values[i] != parameter->initial) {
            text = mst_path_format("%s%c%s=%g", text.text, separator, parameter->name, (double)effect->values[i]);
            separator = ',';
        }
    }
    return json_string(effect->bypassed ? mst_path_format("%s%cbypass", text.text, separator).text : text.text);
}

static bool draw_parameters(mst_effect *effect) {
    bool changed = false;
    mst_ui_indent(1);
    for (int i = 0; i < MST_EFFECT_MAX_PARAMETERS && effect->kind->parameters[i].name; i++) {
        const mst_effect_parameter *parameter = &effect->kind->parameters[i];
        mst_ui_range range = {parameter->low, parameter->high, .decimals = parameter->high < 0.1f ? 4 : 3,
                              .unit = unit_names[parameter->unit], .is_slider = true};
        mst_caption caption = mst_caption_of(parameter->name);
        changed |= mst_ui_number(mst_ui_property(caption.text, NULL), &effect->values[i], &range);
    }
    mst_ui_indent(-1);
    return changed;
}

// What was asked for a whole link. It is done after the list is drawn.
typedef struct rearrangement {
    int from, to; // `to` is -1 to remove it
} rearrangement;

static bool draw_link(json_t *chain, int index, rearrangement *asked) {
    const char *text = mst_text_of(json_array_get(chain, (size_t)index));
    mst_effect_list one = {0};
    mst_error fault;
    bool is_sound = mst_effect_list_add(&one, text, &fault);
    mst_effect *effect = &one.items[0];
    const char *name = is_sound ? effect->kind->name : text;
    bool is_on = is_sound && !effect->bypassed;
    mst_ui_push_scope(index, name);
    bool changed = mst_ui_checkbox("On", &is_on);
    mst_ui_tooltip("Untick it to bypass this effect");
    effect->bypassed = !is_on;
    mst_ui_same_line();
    mst_ui_next_width(-1.95f);
    mst_ui_button(name);
    mst_ui_tooltip("Drag it to another place in the chain");
    mst_ui_drag_source(drag_kind, &index, sizeof index, name);
    const int *dropped = mst_ui_drop_target(drag_kind);
    *asked = dropped ? (rearrangement){*dropped, index} : *asked;
    mst_ui_same_line();
    if (mst_ui_icon_button("Remove the effect", "✕", false)) {
        *asked = (rearrangement){index, -1};
    }
    if (is_sound) {
        changed |= draw_parameters(effect);
    } else {
        mst_ui_note(MST_UI_WARNING, fault.message);
    }
    mst_ui_pop_scope();
    return changed && is_sound && json_array_set_new(chain, (size_t)index, effect_to_json(effect)) == 0;
}

const char *mst_effect_chain_draw(json_t *chain) {
    const char *done = NULL;
    int count = (int)json_array_size(chain);
    mst_ui_begin_disabled(count >= MST_CHAIN_MAX_EFFECTS);
    if (mst_ui_begin_combo("Add an effect", "Add an effect")) {
        for (int i = 0; mst_effect_kinds[i].name; i++) {
            if (mst_ui_row(i, mst_effect_kinds[i].name, false)) {
                json_array_append_new(chain, json_string(mst_effect_kinds[i].name));
                done = "New effect";
            }
        }
        mst_ui_end_combo();
    }
    mst_ui_end_disabled();
    rearrangement asked = {0};
    for (int i = 0; i < count; i++) {
        done = draw_link(chain, i, &asked) ? "Effect" : done;
    }
    if (count == 0) {
        mst_ui_note(MST_UI_FAINT, "The sound goes through its effects from the top down.");
    }
    if (asked.from != asked.to && asked.from < count) {
        json_t *link = json_incref(json_array_get(chain, (size_t)asked.from));
        json_array_remove(chain, (size_t)asked.from);
        if (asked.to >= 0) {
            json_array_insert(chain, (size_t)asked.to, link);
        }
        json_decref(link);
        done = asked.to >= 0 ? "Order of effects" : "Removed effect";
    }
    return done;
}
