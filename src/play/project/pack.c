// A game, with a copy of the program and all that the program needs. docs/shipping.md shows the folder.
#include "play/project/project.h"

#include "core/base/os.h"
#include "core/base/packed.h"
#include "core/base/text.h"
#include "play/project/fresh_folder.h"
#include "play/project/notices.h"
#include "play/store/shelf.h"

#include <string.h>

typedef struct packer {
    const mst_pack_def *def;
    mst_fresh_folder output;
    mst_path data; // the output's share/muster
    mst_path name;
    mst_borrowed_files borrowed;
    mst_names expected; // libraries
} packer;

// A folder being copied, and those that it was reached through.
typedef struct descent {
    mst_path real;
    const struct descent *above;
} descent;

static bool is_leftover(const char *name) {
    static const char *const extensions[] = {".bak", ".tmp", ".orig", ".swp", ".blend1"};
    bool is_left = name[0] == '.' || name[strlen(name) - 1] == '~' || mst_text_equal_any_case(name, "Thumbs.db");
    for (int i = 0; i < MST_COUNT_OF(extensions); i++) {
        is_left = is_left || mst_path_has_extension(name, extensions[i]);
    }
    return is_left;
}

static bool is_a_pack(const packer *self, const char *real) {
    return strcmp(real, self->output.real.text) == 0 ||
           mst_os_file_status(mst_path_join(real, MST_PACKED_FILE).text).kind == MST_FILE_REGULAR;
}

// Why it is not copied, or NULL. A game cannot read what lies outside it, so that is not handed out either.
static const char *find_obstacle(const descent *step) {
    const descent *top = step;
    while (top->above) {
        top = top->above;
        if (strcmp(top->real.text, step->real.text) == 0) {
            return "is a link to a folder above it";
        }
    }
    mst_path inside = mst_path_join(top->real.text, "");
    if (top != step && strncmp(step->real.text, inside.text, strlen(inside.text)) != 0) {
        return "is a link that leads out of the game";
    }
    return mst_os_file_status(step->real.text).kind == MST_FILE_OTHER ? "is not a file" : NULL;
}

static bool copy_tree(const packer *self, const char *from, const char *to, const descent *above, mst_error *error) {
    descent step = {.above = above};
    bool is_there = mst_os_real_path(from, step.real.text, sizeof step.real.text);
    if (!is_there && !above) {
        return mst_fail(error, "%s: is missing; install Muster again", from);
    }
    const char *obstacle = is_there ? find_obstacle(&step) : "is a link to nothing";
    if (obstacle) {
        mst_log_warning(self->def->log, "%s: %s, so it is left out", from, obstacle);
        return true;
    }
    if (mst_os_file_status(from).kind != MST_FILE_FOLDER) {
        return mst_file_copy(from, to, error);
    }
    if (above && is_a_pack(self, step.real.text)) {
        return true;
    }
    mst_names names = {0};
    bool copied = mst_folder_list(from, &names, error) && mst_folder_create(to, error);
    for (int i = 0; copied && i < names.count; i++) {
        const char *name = names.items[i];
        copied = is_leftover(name) ||
                 copy_tree(self, mst_path_join(from, name).text, mst_path_join(to, name).text, &step, error);
    }
    mst_names_free(&names);
    return copied;
}

// `verdict` follows the count in the error.
static bool check_game(const packer *self, const char *game, const char *verdict, mst_error *error) {
    mst_names problems = self->def->check(game, self->def->log);
    for (int i = 0; i < problems.count; i++) {
        mst_log_note(self->def->log, "%s", problems.items[i]);
    }
    int count = problems.count;
    mst_names_free(&problems);
    return count == 0 ||
           mst_fail(error, "%s: has %d problem%s%s", self->def->game, count, count == 1 ? "" : "s", verdict);
}

// The copy is checked too, since the game may use a file that looks like a leftover.
static bool copy_game(const packer *self, const mst_game *game, mst_error *error) {
    mst_path folder = mst_path_format("%s/games/%s", self->data.text, self->name.text);
    return copy_tree(self, game->folder.text, folder.text, NULL, error) &&
           check_game(self, folder.text, " without its hidden files and backups, which are not packed", error);
}

static bool copy_engine_data(const packer *self, mst_error *error) {
    static const char *const for_authors[] = {"lua", "schemas", "starter", NULL};
    mst_path data = mst_path_of_data("data");
    mst_names names = {0};
    bool copied = mst_folder_list(data.text, &names, error) &&
                  mst_folder_create(mst_path_join(self->data.text, "data").text, error);
    for (int i = 0; copied && i < names.count; i++) {
        const char *name = names.items[i];
        copied = is_leftover(name) || mst_text_find_choice(for_authors, name) >= 0 ||
                 copy_tree(self, mst_path_join(data.text, name).text,
                           mst_path_format("%s/data/%s", self->data.text, name).text, NULL, error);
    }
    mst_names_free(&names);
    return copied && copy_tree(self, mst_path_of_data("shaders").text, mst_path_join(self->data.text, "shaders").text,
                               NULL, error);
}

// Those from `first` on.
static bool copy_borrowed(const packer *self, int first, const char *folder, mst_error *error) {
    bool copied = mst_folder_create(folder, error);
    for (int i = first; copied && i < self->borrowed.count; i++) {
        const mst_borrowed_file *file = &self->borrowed.items[i];
        copied = mst_file_copy(file->source.text, mst_path_join(folder, file->name.text).text, error);
    }
    return copied;
}

static bool copy_fonts(packer *self, mst_error *error) {
    int first = self->borrowed.count;
    mst_path fonts = mst_path_of_data("fonts");
    mst_names names = {0};
    bool found = mst_folder_list(fonts.text, &names, error);
    for (int i = 0; found && i < names.count; i++) {
        mst_borrowed_file font = {.name = mst_path_format("%s", names.items[i])};
        mst_path link = mst_path_join(fonts.text, names.items[i]);
        found = mst_os_real_path(link.text, font.source.text, sizeof font.source.text) ||
                mst_fail(error, "%s: the font is missing", link.text);
        mst_array_push(&self->borrowed, font);
    }
    mst_names_free(&names);
    return found && copy_borrowed(self, first, mst_path_join(self->data.text, "fonts").text, error);
}

static bool copy_program(packer *self, mst_path *program, mst_error *error) {
    static const char *const taken[] = {"share", "licences", "README.txt", NULL};
    *program =
        mst_path_format("%s%s%s", mst_path_join(self->output.path.text, self->name.text).text,
                        mst_text_find_choice(taken, self->name.text) >= 0 ? " game" : "", mst_host_program_suffix);
    int first = self->borrowed.count;
    mst_host_list_libraries(&self->borrowed, &self->expected);
    mst_path running;
    return (mst_os_program_path(running.text, sizeof running.text) ||
            mst_fail(error, "cannot find Muster's program")) &&
           mst_file_copy(running.text, program->text, error) &&
           (mst_host_make_runnable(program->text) || mst_fail(error, "%s: cannot be made runnable", program->text)) &&
           copy_borrowed(self, first, mst_path_join(self->output.path.text, mst_host_library_folder).text, error);
}

static bool write_readme(const packer *self, const char *program, mst_error *error) {
    mst_output output;
    if (!mst_output_open(&output, mst_path_join(self->output.path.text, "README.txt").text, error)) {
        return false;
    }
    fprintf(output.stream,
            "To play, run \"%s\". With --help it lists its options.\n"
            "The folder can go anywhere, so long as it stays whole. Your saves and settings are kept outside it.\n"
            "The licences folder has the notices of the software that comes with the game.\n\n"
            "It needs OpenGL 3.3, and these libraries, which most desktops have:\n",
            mst_path_name(program));
    for (int i = 0; i < self->expected.count; i++) {
        fprintf(output.stream, "  %s\n", self->expected.items[i]);
    }
    return mst_output_commit(&output, error);
}

static bool fill(packer *self, const mst_game *game, mst_path *program, mst_error *error) {
    const char *output = self->output.path.text;
    self->data = mst_path_folder(mst_path_join(output, MST_PACKED_FILE).text);
    self->name = mst_shelf_plain_name(game->name);
    return copy_game(self, game, error) && copy_engine_data(self, error) && copy_fonts(self, error) &&
           copy_program(self, program, error) &&
           mst_notices_write(mst_path_join(output, "licences").text, &self->borrowed, self->def->log, error) &&
           write_readme(self, program->text, error) && mst_packed_mark(output, self->name.text, error);
}

bool mst_project_pack(const mst_pack_def *def, mst_path *program, mst_error *error) {
    packer self = {.def = def};
    if (!check_game(&self, def->game, ", so it is not packed", error)) {
        return false;
    }
    mst_game *game = mst_game_open(def->game, def->log, error);
    bool packed = game && mst_fresh_folder_claim(&self.output, def->folder, error) &&
                  mst_fresh_folder_end(&self.output, fill(&self, game, program, error));
    mst_array_free(&self.borrowed);
    mst_names_free(&self.expected);
    mst_game_close(game);
    return packed;
}
