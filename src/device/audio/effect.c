#include "device/audio/effect.h"

#include "core/base/decimal.h"
#include "core/base/memory.h"
#include "core/base/text.h"

enum { MOST_KINDS = 16 };

static const char *const unit_suffixes[] = {
    [MST_UNIT_FRACTION] = "", [MST_UNIT_DECIBELS] = " dB",         [MST_UNIT_SECONDS] = " seconds",
    [MST_UNIT_HERTZ] = " Hz", [MST_UNIT_SEMITONES] = " semitones",
};

static const mst_effect_kind *find_kind(const char *name, mst_error *error) {
    const char *names[MOST_KINDS + 1] = {0};
    for (int i = 0; i < MOST_KINDS && mst_effect_kinds[i].name; i++) {
        names[i] = mst_effect_kinds[i].name;
    }
    int index = mst_text_find_choice(names, name);
    if (index < 0) {
        mst_error_set(error, "there is no effect \"%s\"; choose %s", name, mst_text_list_choices(names).text);
        return NULL;
    }
    return &mst_effect_kinds[index];
}

static bool read_setting(mst_effect *effect, char *setting, mst_error *error) {
    const mst_effect_kind *kind = effect->kind;
    if (mst_text_equal_any_case(setting, "bypass")) {
        effect->bypassed = true;
        return true;
    }
    const char *names[MST_EFFECT_MAX_PARAMETERS + 1] = {0};
    for (int i = 0; i < MST_EFFECT_MAX_PARAMETERS; i++) {
        names[i] = kind->parameters[i].name;
    }
    const char *name = mst_text_trim(mst_text_split(&setting, '='));
    int index = mst_text_find_choice(names, name);
    if (index < 0) {
        return mst_fail(error, "%s has no parameter \"%s\"; choose %s", kind->name, name,
                        mst_text_list_choices(names).text);
    }
    const mst_effect_parameter *parameter = &kind->parameters[index];
    const char *typed = setting ? mst_text_trim(setting) : "";
    double value;
    if (!mst_text_to_number(typed, &value) || (float)value < parameter->low || (float)value > parameter->high) {
        return mst_fail(error, "%s: %s must be from %s to %s%s, not \"%s\"", kind->name, parameter->name,
                        mst_decimal_of(parameter->low).text, mst_decimal_of(parameter->high).text,
                        unit_suffixes[parameter->unit], typed);
    }
    effect->values[index] = (float)value;
    return true;
}

static bool read_effect(mst_effect *effect, char *text, mst_error *error) {
    *effect = (mst_effect){.kind = find_kind(mst_text_trim(mst_text_split(&text, ':')), error)};
    if (!effect->kind) {
        return false;
    }
    for (int i = 0; i < MST_EFFECT_MAX_PARAMETERS; i++) {
        effect->values[i] = effect->kind->parameters[i].initial;
    }
    while (text) {
        char *setting = mst_text_trim(mst_text_split(&text, ','));
        if (setting[0] && !read_setting(effect, setting, error)) {
            return false;
        }
    }
    return true;
}

bool mst_effect_list_add(mst_effect_list *list, const char *text, mst_error *error) {
    if (list->count == MST_CHAIN_MAX_EFFECTS) {
        return mst_fail(error, "a chain may have at most %d effects", MST_CHAIN_MAX_EFFECTS);
    }
    char *copy = mst_duplicate_text(text);
    bool read = read_effect(&list->items[list->count], copy, error);
    mst_free(copy);
    list->count += read;
    return read;
}
