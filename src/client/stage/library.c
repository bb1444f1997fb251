#include "client/stage/library.h"

#include <pthread.h>
#include <string.h>
#include <time.h>

static const long watch_nanoseconds = 400000000;
static const long nanoseconds_per_second = 1000000000;

typedef struct shelf {
    char *name;
    mst_figure figure; // the frame thread's

    // The loader's.
    mst_sources sources;
    uint64_t fingerprint;
    bool has_model;
    bool is_complete;

    // Under the lock.
    bool wanted;
    bool tried;
    bool keeps_pixels;
    mst_figure arrived; // with no model when there is nothing new
} shelf;

struct mst_library {
    mst_library_def def;
    mst_path game_folder, cache_folder;
    pthread_t loader;

    // The loader's.
    mst_catalog catalog;
    mst_file_status catalog_status;
    bool ignores_file;

    int revision; // the frame thread's

    pthread_mutex_t lock;
    pthread_cond_t changed;
    MST_ARRAY(shelf *) shelves; // only grows
    json_t *given_catalog;      // until the loader takes it
    bool refresh_wanted;
    bool stopping;
};

// With the lock held.
static shelf *find_shelf(mst_library *library, const char *name) {
    for (int i = 0; i < library->shelves.count; i++) {
        if (strcmp(library->shelves.items[i]->name, name) == 0) {
            return library->shelves.items[i];
        }
    }
    shelf *added = MST_NEW(shelf);
    *added = (shelf){.name = mst_duplicate_text(name), .sources.root = library->def.game_folder, .wanted = true};
    mst_array_push(&library->shelves, added);
    pthread_cond_broadcast(&library->changed);
    return added;
}

// The loader's side. These are called with the lock held, and let go of it while they use the disk.

static uint64_t fingerprint_of(const mst_library *library, const shelf *item) {
    const mst_catalog_model *entry = mst_catalog_find_model(&library->catalog, item->name);
    return entry ? entry->fingerprint : 0;
}

// Has no model if the version on the shelf is to stay.
static mst_figure load_figure(const mst_library *library, shelf *item) {
    const mst_library_def *def = &library->def;
    mst_sources_keep(&item->sources, 0);
    // An editor that renames or removes an entry knows whether it is still used.
    bool is_withdrawn = library->ignores_file && item->fingerprint && !fingerprint_of(library, item);
    mst_log log = is_withdrawn ? (mst_log){0} : def->log;
    item->fingerprint = fingerprint_of(library, item);
    mst_figure figure;
    mst_error error;
    mst_figure_def figure_def = {item->name, &library->catalog, def->cache_folder, &item->sources, log};
    if (!mst_figure_load(&figure, &figure_def, &error)) {
        mst_log_warning(log, "%s", error.message);
        figure = (mst_figure){
            .model = item->has_model ? NULL : mst_model_placeholder(), .is_placeholder = true, .incomplete = true};
    }
    if (!figure.model || (figure.incomplete && item->is_complete)) {
        mst_log_note(log, "keeping the last version of the model \"%s\"", item->name);
        mst_figure_free(&figure);
        return figure;
    }
    item->has_model = true;
    item->is_complete = !figure.incomplete;
    return figure;
}

static void load_shelf(mst_library *library, shelf *item) {
    item->wanted = false;
    pthread_mutex_unlock(&library->lock);
    mst_figure figure = load_figure(library, item);
    pthread_mutex_lock(&library->lock);
    for (int i = 0; i < figure.attachment_count; i++) {
        find_shelf(library, figure.sockets[i].model_name);
    }
    if (figure.model) {
        mst_figure_free(&item->arrived);
        item->arrived = figure;
    }
    item->tried = true;
    pthread_cond_broadcast(&library->changed);
}

// No fault in the catalog stops the game, so each is shown as a warning.
static void warn_of_fault(void *log, mst_log_level level, const char *message) {
    mst_log_write(*(const mst_log *)log, level == MST_LOG_ERROR ? MST_LOG_WARNING : level, "%s", message);
}

static void read_catalog_if_changed(mst_library *library) {
    if (!library->def.game_folder || library->ignores_file) {
        return;
    }
    mst_path path;
    mst_path_find(library->def.game_folder, MST_CATALOG_FILE, &path);
    mst_file_status status = mst_os_file_status(path.text);
    if (status.modified == library->catalog_status.modified && status.size == library->catalog_status.size) {
        return;
    }
    library->catalog_status = status;
    mst_catalog catalog;
    mst_problems problems = {.log = {warn_of_fault, &library->def.log}};
    if (mst_catalog_read(&catalog, library->def.game_folder, &problems)) {
        mst_catalog_free(&library->catalog);
        library->catalog = catalog;
    }
}

static void read_given_catalog(mst_library *library, json_t *given) {
    mst_json root = mst_json_root(given, MST_CATALOG_FILE);
    mst_catalog catalog;
    if (given && mst_catalog_read_json(&catalog, &root, &(mst_problems){.log = {warn_of_fault, &library->def.log}})) {
        mst_catalog_free(&library->catalog);
        library->catalog = catalog;
    }
    library->ignores_file = library->ignores_file || given;
}

static void look_for_changes(mst_library *library) {
    json_t *given = library->given_catalog;
    library->given_catalog = NULL;
    pthread_mutex_unlock(&library->lock);
    read_given_catalog(library, given);
    json_decref(given);
    read_catalog_if_changed(library);
    pthread_mutex_lock(&library->lock);
    for (int i = 0; i < library->shelves.count; i++) {
        shelf *item = library->shelves.items[i];
        pthread_mutex_unlock(&library->lock);
        bool changed = item->fingerprint != fingerprint_of(library, item) || mst_sources_changed(&item->sources);
        pthread_mutex_lock(&library->lock);
        item->wanted = item->wanted || changed;
    }
}

static void load_wanted(mst_library *library) {
    for (int i = 0; i < library->shelves.count && !library->stopping && !library->given_catalog; i++) {
        if (library->shelves.items[i]->wanted) {
            load_shelf(library, library->shelves.items[i]);
        }
    }
}

static void rest(mst_library *library) {
    struct timespec until;
    clock_gettime(CLOCK_REALTIME, &until);
    until.tv_sec += (until.tv_nsec + watch_nanoseconds) / nanoseconds_per_second;
    until.tv_nsec = (until.tv_nsec + watch_nanoseconds) % nanoseconds_per_second;
    pthread_cond_timedwait(&library->changed, &library->lock, &until);
}

static void *run_loader(void *context) {
    mst_library *library = context;
    pthread_mutex_lock(&library->lock);
    while (!library->stopping) {
        bool refreshing = library->refresh_wanted;
        look_for_changes(library);
        load_wanted(library);
        if (refreshing) {
            library->refresh_wanted = false;
            pthread_cond_broadcast(&library->changed);
        } else if (!library->refresh_wanted && !library->given_catalog && !library->stopping) {
            rest(library);
        }
    }
    pthread_mutex_unlock(&library->lock);
    return NULL;
}

// The frame thread's side.

mst_library *mst_library_create(const mst_library_def *def) {
    mst_library *library = MST_NEW(mst_library);
    library->def = *def;
    if (def->game_folder) {
        library->game_folder = mst_path_format("%s", def->game_folder);
        library->def.game_folder = library->game_folder.text;
    }
    if (def->cache_folder) {
        library->cache_folder = mst_path_format("%s", def->cache_folder);
        library->def.cache_folder = library->cache_folder.text;
    }
    pthread_mutex_init(&library->lock, NULL);
    pthread_cond_init(&library->changed, NULL);
    read_given_catalog(library, def->catalog);
    read_catalog_if_changed(library);
    for (int i = 0; def->preload && i < library->catalog.model_count; i++) {
        find_shelf(library, library->catalog.models[i].name);
    }
    pthread_create(&library->loader, NULL, run_loader, library);
    return library;
}

void mst_library_destroy(mst_library *library) {
    if (!library) {
        return;
    }
    pthread_mutex_lock(&library->lock);
    library->stopping = true;
    pthread_cond_broadcast(&library->changed);
    pthread_mutex_unlock(&library->lock);
    pthread_join(library->loader, NULL);
    for (int i = 0; i < library->shelves.count; i++) {
        shelf *item = library->shelves.items[i];
        mst_model_layer_remove(library->def.layer, item->figure.gpu);
        mst_figure_free(&item->figure);
        mst_figure_free(&item->arrived);
        mst_sources_free(&item->sources);
        mst_free(item->name);
        mst_free(item);
    }
    mst_array_free(&library->shelves);
    mst_catalog_free(&library->catalog);
    json_decref(library->given_catalog);
    pthread_cond_destroy(&library->changed);
    pthread_mutex_destroy(&library->lock);
    mst_free(library);
}

static void adopt(mst_library *library, shelf *item) {
    int revision = item->figure.revision + 1;
    mst_model_layer_remove(library->def.layer, item->figure.gpu);
    mst_figure_free(&item->figure);
    item->figure = item->arrived;
    item->arrived = (mst_figure){0};
    item->figure.revision = revision;
    library->revision++;
    item->figure.gpu = mst_model_layer_upload(library->def.layer, item->figure.model);
    if (!item->keeps_pixels) {
        mst_array_free(&item->figure.model->pixels);
    }
}

// With the lock held. First loads replace nothing, so they are safe in the middle of a frame.
static void adopt_arrivals(mst_library *library, bool reloads_too) {
    bool adopted = false;
    for (int i = 0; i < library->shelves.count; i++) {
        shelf *item = library->shelves.items[i];
        if (item->arrived.model && (reloads_too || !item->figure.model)) {
            adopt(library, item);
            adopted = true;
        }
    }
    for (int i = 0; adopted && i < library->shelves.count; i++) {
        mst_figure *figure = &library->shelves.items[i]->figure;
        for (int socket = 0; socket < figure->attachment_count; socket++) {
            figure->attachments[socket].model = find_shelf(library, figure->sockets[socket].model_name)->figure.gpu;
        }
    }
}

static mst_load_progress count_progress(const mst_library *library) {
    mst_load_progress progress = {.total = library->shelves.count};
    for (int i = 0; i < library->shelves.count; i++) {
        progress.done += library->shelves.items[i]->tried;
    }
    return progress;
}

mst_figure *mst_library_get(mst_library *library, const char *name) {
    pthread_mutex_lock(&library->lock);
    shelf *item = find_shelf(library, name);
    if (library->def.patient && !item->figure.model) {
        while (count_progress(library).done < library->shelves.count) {
            pthread_cond_wait(&library->changed, &library->lock);
        }
        adopt_arrivals(library, false);
    }
    pthread_mutex_unlock(&library->lock);
    return &item->figure;
}

void mst_library_set_catalog(mst_library *library, const json_t *catalog) {
    json_t *copy = json_deep_copy(catalog);
    pthread_mutex_lock(&library->lock);
    json_decref(library->given_catalog);
    library->given_catalog = copy;
    pthread_cond_broadcast(&library->changed);
    pthread_mutex_unlock(&library->lock);
    if (library->def.patient) {
        mst_library_refresh(library);
    }
}

int mst_library_revision(const mst_library *library) {
    return library->revision;
}

void mst_library_keep_pixels(mst_library *library, const char *name) {
    pthread_mutex_lock(&library->lock);
    find_shelf(library, name)->keeps_pixels = true;
    pthread_mutex_unlock(&library->lock);
}

void mst_library_update(mst_library *library) {
    pthread_mutex_lock(&library->lock);
    adopt_arrivals(library, true);
    pthread_mutex_unlock(&library->lock);
}

mst_load_progress mst_library_progress(mst_library *library) {
    pthread_mutex_lock(&library->lock);
    mst_load_progress progress = count_progress(library);
    pthread_mutex_unlock(&library->lock);
    return progress;
}

void mst_library_refresh(mst_library *library) {
    pthread_mutex_lock(&library->lock);
    library->refresh_wanted = true;
    pthread_cond_broadcast(&library->changed);
    while (library->refresh_wanted) {
        pthread_cond_wait(&library->changed, &library->lock);
    }
    adopt_arrivals(library, true);
    pthread_mutex_unlock(&library->lock);
}
