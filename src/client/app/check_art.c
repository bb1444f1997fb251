#include "client/app/check_art.h"

#include "client/render/nature.h"
#include "client/render/particle_kinds.h"
#include "client/stage/effects.h"
#include "client/stage/figure.h"
#include "client/stage/sound_catalog.h"

struct mst_art_check {
    const mst_game *game;
    mst_problems *problems;
    mst_catalog catalog;
    mst_sound_catalog sounds;
    mst_particle_kinds particles;
    json_t *loaded; // the names of the models that have loaded, as a set

    // Where a file cannot be read, a name that seems to be missing may well be in it.
    bool knows_models, knows_particles, knows_sounds;
};

static bool load_model(const mst_art_check *art, const char *name, mst_error *error) {
    if (json_object_get(art->loaded, name)) {
        return true;
    }
    mst_sources sources = {.root = art->game->folder.text};
    mst_figure figure;
    bool loaded =
        mst_figure_load(&figure, &(mst_figure_def){name, &art->catalog, NULL, &sources, art->problems->log}, error);
    if (loaded) {
        json_object_set_new_nocheck(art->loaded, name, json_true());
    }
    mst_figure_free(&figure);
    mst_sources_free(&sources);
    return loaded;
}

// A fault in a catalog entry is reported there, not wherever the entry is named.
static bool check_model_name(const void *context, const char *name, mst_error *error) {
    const mst_art_check *art = context;
    return !art->knows_models || mst_catalog_find_model(&art->catalog, name) || load_model(art, name, error);
}

static bool check_particles_name(const void *context, const char *name, mst_error *error) {
    const mst_art_check *art = context;
    return !art->knows_particles || mst_particle_kinds_find(&art->particles, name, error);
}

static bool check_sound_name(const void *context, const char *name, mst_error *error) {
    const mst_art_check *art = context;
    mst_path file;
    mst_sound_format format;
    return !art->knows_sounds || mst_sound_catalog_find(&art->sounds, name) ||
           (mst_sound_catalog_find_file(&art->sounds, art->game->folder.text, name, &file, error) &&
            mst_sound_measure(file.text, &format, error));
}

static void check_sound_files(const mst_art_check *art, const mst_sound_entry *entry) {
    for (int i = 0; i < entry->path_count; i++) {
        mst_error error;
        mst_sound_format format;
        mst_problems_check(art->problems, mst_sound_measure(entry->paths[i], &format, &error), &error);
    }
}

static void check_entry(const mst_art_check *art, const mst_catalog_model *entry) {
    mst_error error;
    if (!load_model(art, entry->name, &error)) {
        if (entry->file) {
            mst_error_prefix(&error, "%s: models.%s", MST_CATALOG_FILE, entry->name);
        }
        mst_problems_add(art->problems, &error);
    }
    for (int i = 0; i < entry->attachment_count; i++) {
        const char *attached = entry->attachments[i].model;
        if (attached && !check_model_name(art, attached, &error)) {
            mst_error_prefix(&error, "%s: models.%s.attachments[%d].model", MST_CATALOG_FILE, entry->name, i);
            mst_problems_add(art->problems, &error);
        }
    }
}

static void check_nature_file(const mst_art_check *art, const char *path) {
    mst_nature *nature = MST_NEW(mst_nature);
    mst_nature_read(nature, path, art->game->folder.text, art->problems);
    for (int i = 0; i < nature->species_count; i++) {
        const char *model = nature->species[i].model;
        mst_error error;
        if (model[0] && !check_model_name(art, model, &error)) {
            mst_error_prefix(&error, "%s: trees", path);
            mst_problems_add(art->problems, &error);
        }
    }
    mst_nature_destroy(nature);
}

mst_art_check *mst_art_check_create(const mst_game *game, mst_problems *problems) {
    mst_art_check *art = MST_NEW(mst_art_check);
    *art = (mst_art_check){.game = game, .problems = problems, .loaded = json_object()};
    art->knows_models = mst_catalog_read(&art->catalog, game->folder.text, problems);
    for (int i = 0; i < art->catalog.model_count; i++) {
        if (!art->catalog.models[i].is_faulty) {
            check_entry(art, &art->catalog.models[i]);
        }
    }

    art->knows_sounds = mst_sound_catalog_read(&art->sounds, game->folder.text, problems);
    for (int i = 0; i < art->sounds.entries.count; i++) {
        check_sound_files(art, &art->sounds.entries.items[i]);
    }

    mst_error logged_already;
    art->knows_particles = mst_particle_kinds_init(&art->particles, problems->log, &logged_already) &&
                           mst_effects_read_kinds(&art->particles, game, problems);

    mst_paths paths = {0};
    mst_game_find_files(game, "nature", "nature.json", &paths, problems);
    for (int i = 0; i < paths.count; i++) {
        check_nature_file(art, paths.items[i].text);
    }
    mst_array_free(&paths);
    return art;
}

void mst_art_check_destroy(mst_art_check *art) {
    json_decref(art->loaded);
    mst_particle_kinds_free(&art->particles);
    mst_sound_catalog_free(&art->sounds);
    mst_catalog_free(&art->catalog);
    mst_free(art);
}

mst_vocabulary mst_art_check_models(const mst_art_check *art) {
    return (mst_vocabulary){.kind = "model", .check = check_model_name, .context = art};
}

mst_vocabulary mst_art_check_particles(const mst_art_check *art) {
    return (mst_vocabulary){.kind = "particles", .check = check_particles_name, .context = art};
}

mst_vocabulary mst_art_check_sounds(const mst_art_check *art) {
    return (mst_vocabulary){.kind = "sound", .check = check_sound_name, .context = art};
}

static bool check_effect(const void *context, const char *text, mst_error *error) {
    (void)context;
    return mst_effect_list_add(&(mst_effect_list){0}, text, error);
}

mst_vocabulary mst_art_check_effects(void) {
    return (mst_vocabulary){.kind = "effect", .check = check_effect};
}
