#include "cli/cli.h"

#include "cli/map_options.h"
#include "cli/shell_options.h"
#include "editor/panels/editor.h"

// How the last frame left things, for scripts that edit by --input.
static json_t *describe_end(const mst_editor *editor) {
    return json_pack("{si si ss sb}", "frames", editor->shell->frame_count, "graphics_errors",
                     mst_gfx_get_counts(editor->shell->gfx).errors, "map", mst_document_map_folder(editor->document),
                     "unsaved", mst_document_has_changes(editor->document));
}

static int run(cli_call *call) {
    mst_editor_def def = {0};
    cli_shell_flags shell_flags = CLI_SHELL_FLAGS_DEFAULT;
    cli_map_flags map_flags = CLI_MAP_FLAGS_DEFAULT;
    const cli_option options[] = {
        {"GAME", NULL, "a game folder, or the name of an installed game", .text = &def.game},
        {"--map", "MAP", "one of the game's maps, a map folder or a heightmap", .text = &def.map},
        CLI_SHELL_OPTIONS(shell_flags),
        CLI_MAP_OPTIONS(map_flags, "--raw-size"),
    };
    if (!cli_parse(call, options, MST_COUNT_OF(options)) || !cli_shell_check(call, &shell_flags)) {
        return call->status;
    }
    mst_map_import_def import = cli_map_def(&map_flags);
    def.import = &import;
    def.threads = call->threads;
    def.shell = cli_shell_def(&shell_flags, "Muster", cli_log());

    mst_error error;
    mst_editor *editor = mst_editor_create(&def, &error);
    if (!editor) {
        return cli_report(&error);
    }
    mst_screen screen = mst_editor_screen(editor);
    int status = CLI_SUCCESS;
    if (!mst_shell_run(editor->shell, &screen, &error)) {
        status = cli_report(&error);
    } else if (call->json) {
        status = cli_print_result(call, describe_end(editor));
    }
    mst_editor_destroy(editor);
    return status;
}

const cli_command cli_edit = {"edit", "Open the editor.", run};
