#include "client/app/shell.h"

#include "core/base/os.h"

enum { USUAL_FRAME_RATE = 30, FRAMES_WITH_NO_DISPLAY = 45 };

static const char screenshot_with_no_display[] = "muster-screenshot.png";
static const double shortest_frame = 1.0 / 240.0; // where nothing else paces the loop
static const float longest_step = 0.25f;

static bool read_files(mst_shell *shell, mst_error *error) {
    const mst_shell_def *def = &shell->def;
    if (def->screenshot && !mst_path_has_extension(def->screenshot, ".png")) {
        return mst_fail(error, "%s: a screenshot is a PNG file, so its name should end in .png", def->screenshot);
    }
    if (!def->settings_path) {
        shell->settings = mst_settings_of_user(def->frames == 0, def->log);
    } else if (mst_os_file_status(def->settings_path).kind == MST_FILE_REGULAR) {
        shell->settings = mst_settings_of_file(def->settings_path, false, def->log);
    } else { // a pipe, or else a mistake in the path
        shell->settings = mst_settings_default();
        if (!mst_settings_read(&shell->settings, def->settings_path, def->log, error)) {
            return false;
        }
    }
    return !def->input_path || mst_input_file_read(def->input_path, &shell->listed_inputs, def->log, error);
}

static bool open_devices(mst_shell *shell, mst_error *error) {
    mst_shell_def *def = &shell->def;
    def->width = def->width ? def->width : shell->settings.width;
    def->height = def->height ? def->height : shell->settings.height;
    shell->platform = mst_platform_create(
        &(mst_platform_def){
            .title = def->title,
            .width = def->width,
            .height = def->height,
            .offscreen = def->frames > 0,
            .opengl = mst_gfx_needs_opengl(),
            .vsync = shell->settings.vsync,
        },
        error);
    shell->gfx = shell->platform ? mst_gfx_create(def->log, error) : NULL;
    shell->ui = shell->gfx ? mst_ui_create(shell->gfx, error) : NULL;
    if (!shell->ui) {
        return false;
    }
    mst_ui_attach(shell->ui, shell->platform);
    int largest = mst_gfx_get_info(shell->gfx)->max_texture_size;
    return (def->width <= largest && def->height <= largest) ||
           mst_fail(error, "a picture of %dx%d is too large for this graphics driver, whose limit is %d", def->width,
                    def->height, largest);
}

void mst_shell_apply_settings(mst_shell *shell, const mst_settings *before) {
    const mst_settings *now = &shell->settings;
    shell->def.has_quality &= now->quality == before->quality; // a choice in the menu outranks the flag
    shell->quality = now->quality >= 0 ? (mst_quality)now->quality : mst_quality_default(shell->gfx);
    shell->quality = shell->def.has_quality ? shell->def.quality : shell->quality;
    mst_platform_confine_cursor(shell->platform, now->confine_cursor);
    bool resizes = now->width != before->width || now->height != before->height;
    if (resizes || now->fullscreen != before->fullscreen || now->vsync != before->vsync) {
        mst_platform_set_display(shell->platform, resizes ? now->width : 0, now->height, now->fullscreen, now->vsync);
    }
}

mst_shell *mst_shell_create(const mst_shell_def *def, mst_error *error) {
    mst_shell *shell = MST_NEW(mst_shell);
    shell->def = *def;
    if (!read_files(shell, error) || !open_devices(shell, error)) {
        mst_shell_destroy(shell);
        return NULL;
    }
    shell->is_fixed_step = mst_platform_is_offscreen(shell->platform);
    mst_settings as_opened = shell->settings;
    as_opened.fullscreen = false;
    as_opened.width = def->width ? as_opened.width : 0; // so that a size from the settings is fitted to the display
    mst_shell_apply_settings(shell, &as_opened);
    mst_error no_cache;
    if (!mst_user_folder_path(MST_USER_CACHE, &shell->cache_folder, &no_cache)) {
        shell->cache_folder.text[0] = '\0';
    }
    return shell;
}

void mst_shell_destroy(mst_shell *shell) {
    if (shell) {
        mst_ui_destroy(shell->ui);
        mst_gfx_destroy(shell->gfx);
        mst_platform_destroy(shell->platform);
        mst_timed_inputs_free(&shell->listed_inputs);
        mst_settings_free(&shell->settings);
        mst_free(shell);
    }
}

void mst_shell_deliver(mst_shell *shell, const mst_screen *screen, const mst_input *input) {
    shell->is_closing |= input->kind == MST_INPUT_QUIT && !screen->closes_itself;
    if ((!mst_ui_input(shell->ui, input) || screen->hears_all) && screen->input) {
        screen->input(screen->self, input);
    }
}

// False while it must wait: for its widget to be drawn, or for the events before it to take effect.
static bool resolve(const mst_shell *shell, const mst_timed_input *listed, bool is_first, mst_input *input) {
    *input = listed->input;
    bool is_settled = is_first && mst_ui_is_settled(shell->ui);
    if (input->kind == MST_INPUT_DROP || input->kind == MST_INPUT_QUIT) {
        input->path = listed->text;
        return is_settled;
    }
    if (!listed->text) {
        return true;
    }
    mst_ui_rect rect;
    if (!is_settled || !mst_ui_find(listed->text, &rect)) {
        return false;
    }
    input->x = rect.x + input->x * rect.width;
    input->y = rect.y + input->y * rect.height;
    return true;
}

// Returns how many of the listed inputs have now been delivered.
static int deliver_inputs(mst_shell *shell, const mst_screen *screen, int delivered) {
    const mst_timed_inputs *listed = &shell->listed_inputs;
    mst_input input;
    for (int first = delivered; delivered < listed->count && listed->items[delivered].frame <= shell->frame_count &&
                                resolve(shell, &listed->items[delivered], delivered == first, &input);
         delivered++) {
        mst_shell_deliver(shell, screen, &input);
    }
    while (mst_platform_poll(shell->platform, &input)) {
        mst_shell_deliver(shell, screen, &input);
    }
    return delivered;
}

mst_target *mst_shell_draw(mst_shell *shell, const mst_screen *screen, float elapsed) {
    mst_window_size size = {.pixel_width = shell->def.width, .pixel_height = shell->def.height, .scale = 1.0f};
    if (!shell->is_fixed_step) {
        size = mst_platform_size(shell->platform);
    }
    mst_shell_frame frame = {
        .viewport = {.width = mst_max(size.pixel_width, 1), .height = mst_max(size.pixel_height, 1)},
        .scale = size.scale * shell->settings.interface_scale,
        .elapsed = elapsed,
    };
    mst_ui_begin(shell->ui, frame.viewport.width, frame.viewport.height, frame.scale, elapsed);
    mst_target *picture = screen->frame(screen->self, &frame);
    mst_ui_draw(shell->ui, picture);
    if (!shell->is_fixed_step) {
        mst_target_present(picture, frame.viewport.width, frame.viewport.height);
        mst_platform_swap(shell->platform);
    }
    shell->frame_count++;
    return picture;
}

static bool save_screenshot(mst_target *picture, const char *path, mst_error *error) {
    mst_pixel_rect rect = mst_target_rect(picture);
    mst_image image = mst_image_create(rect.width, rect.height, 4, 8);
    uint8_t *samples = image.pixels;
    mst_target_read(picture, rect, samples);
    for (size_t pixel = 0; pixel < (size_t)rect.width * (size_t)rect.height; pixel++) {
        for (size_t channel = 0; channel < 3; channel++) {
            samples[3 * pixel + channel] = samples[4 * pixel + channel]; // what is left in alpha means nothing
        }
    }
    image.channels = 3;
    bool saved = mst_image_save_png(path, &image, error);
    mst_image_free(&image);
    return saved;
}

bool mst_shell_run(mst_shell *shell, const mst_screen *screen, mst_error *error) {
    const mst_shell_def *def = &shell->def;
    bool has_no_display = shell->is_fixed_step && def->frames == 0;
    int frames = has_no_display ? FRAMES_WITH_NO_DISPLAY : def->frames;
    float fixed_step = 1.0f / (float)(def->frame_rate ? def->frame_rate : USUAL_FRAME_RATE);
    mst_target *picture = mst_shell_draw(shell, screen, fixed_step);
    double last_began = mst_os_seconds();
    int delivered = 0;
    while (!shell->is_closing && shell->frame_count != frames) {
        mst_os_sleep(shell->is_fixed_step ? 0.0 : last_began + shortest_frame - mst_os_seconds());
        double began = mst_os_seconds();
        delivered = deliver_inputs(shell, screen, delivered);
        picture = mst_shell_draw(
            shell, screen, shell->is_fixed_step ? fixed_step : mst_minf((float)(began - last_began), longest_step));
        last_began = began;
    }
    mst_gfx_finish(shell->gfx);

    const char *screenshot = has_no_display && !def->screenshot ? screenshot_with_no_display : def->screenshot;
    if (screenshot && !save_screenshot(picture, screenshot, error)) {
        return false;
    }
    const mst_timed_input *next =
        delivered < shell->listed_inputs.count ? &shell->listed_inputs.items[delivered] : NULL;
    if (next && next->text && next->frame < shell->frame_count) {
        mst_log_warning(def->log, "%s: the run ended while it waited for \"%s\"", def->input_path, next->text);
    }
    if (has_no_display) {
        mst_log_note(def->log, "There is no display, so this ran offscreen for %d frames and wrote the last to %s",
                     frames, screenshot);
    }
    return true;
}
