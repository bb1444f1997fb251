#include "client/canvas/fonts.h"

#include "core/base/file.h"
#include "core/base/hash.h"
#include "core/base/maths.h"

#include <ft2build.h>
#include <string.h>
#include FT_FREETYPE_H
#include FT_ADVANCES_H

enum {
    PAGE_SIDE = 1024,
    WHITE_SIDE = 4,
    TIDY_PAGES = 4,
    MOST_PAGES = 16,
    SLOTS = 1 << 15,
    LARGEST_PIXELS = 320, // larger text is stretched
    SIZE_STEPS = 4,       // in a pixel
    FREETYPE_ONE = 64,
    MOST_FONTS = 32,
    MOST_FONT_MEGABYTES = 64,
};

static const struct {
    const char *name, *file;
} own_fonts[] = {
    {"regular", "fonts/DejaVuSans.ttf"},
    {"bold", "fonts/DejaVuSans-Bold.ttf"},
    {"title", "fonts/DejaVuSerif-Bold.ttf"},
    {"mono", "fonts/DejaVuSansMono.ttf"},
};

struct mst_font {
    char *path;
    mst_bytes file;
    FT_Face face;
    int number;
};

typedef struct slot {
    uint64_t key; // zero if it is empty
    mst_glyph glyph;
} slot;

struct mst_fonts {
    mst_gfx *gfx;
    FT_Library library;
    MST_ARRAY(mst_font *) loaded; // Muster's own come first
    MST_ARRAY(mst_texture *) pages;
    int shelf_x, shelf_y, shelf_height;
    slot *slots;
    int glyph_count;
};

static void add_page(mst_fonts *fonts) {
    mst_rgba *pixels = MST_NEW_ARRAY(mst_rgba, PAGE_SIDE * PAGE_SIDE);
    for (int row = 0; row < WHITE_SIDE; row++) {
        memset(&pixels[row * PAGE_SIDE], UINT8_MAX, WHITE_SIDE * sizeof *pixels);
    }
    mst_texture_def def = {.width = PAGE_SIDE, .height = PAGE_SIDE, .pixels = pixels};
    mst_array_push(&fonts->pages, mst_texture_create(fonts->gfx, &def));
    mst_free(pixels);
    fonts->shelf_x = WHITE_SIDE + 1;
    fonts->shelf_y = 0;
    fonts->shelf_height = WHITE_SIDE + 1;
}

static void drop_pages(mst_fonts *fonts) {
    for (int i = 0; i < fonts->pages.count; i++) {
        mst_texture_destroy(fonts->pages.items[i]);
    }
    mst_array_free(&fonts->pages);
}

mst_fonts *mst_fonts_create(mst_gfx *gfx, mst_error *error) {
    mst_fonts *fonts = MST_NEW(mst_fonts);
    fonts->gfx = gfx;
    fonts->slots = MST_NEW_ARRAY(slot, SLOTS);
    bool opened = FT_Init_FreeType(&fonts->library) == 0 || mst_fail(error, "FreeType could not start");
    for (int i = 0; opened && i < MST_COUNT_OF(own_fonts); i++) {
        opened = mst_fonts_load(fonts, mst_path_of_data(own_fonts[i].file).text, error) != NULL;
    }
    if (!opened) {
        mst_fonts_destroy(fonts);
        return NULL;
    }
    add_page(fonts);
    return fonts;
}

static void free_font(mst_font *font) {
    FT_Done_Face(font->face);
    mst_bytes_free(&font->file);
    mst_free(font->path);
    mst_free(font);
}

void mst_fonts_destroy(mst_fonts *fonts) {
    if (fonts) {
        for (int i = 0; i < fonts->loaded.count; i++) {
            free_font(fonts->loaded.items[i]);
        }
        mst_array_free(&fonts->loaded);
        drop_pages(fonts);
        FT_Done_FreeType(fonts->library);
        mst_free(fonts->slots);
        mst_free(fonts);
    }
}

mst_font *mst_fonts_load(mst_fonts *fonts, const char *path, mst_error *error) {
    for (int i = 0; i < fonts->loaded.count; i++) {
        if (strcmp(fonts->loaded.items[i]->path, path) == 0) {
            return fonts->loaded.items[i];
        }
    }
    if (fonts->loaded.count >= MOST_FONTS) {
        mst_error_set(error, "%s: there may be at most %d fonts", path, MOST_FONTS);
        return NULL;
    }
    mst_font *font = MST_NEW(mst_font);
    font->path = mst_duplicate_text(path);
    font->number = fonts->loaded.count + 1;
    bool opened = mst_file_read(path, MOST_FONT_MEGABYTES * MST_MEGABYTE, &font->file, error);
    if (opened && (FT_New_Memory_Face(fonts->library, font->file.data, (FT_Long)font->file.size, 0, &font->face) ||
                   !FT_IS_SCALABLE(font->face) || font->face->units_per_EM == 0)) {
        opened = mst_fail(error, "%s: is not a TrueType or OpenType font with outlines", path);
    }
    if (!opened) {
        free_font(font);
        return NULL;
    }
    mst_array_push(&fonts->loaded, font);
    return font;
}

mst_font *mst_fonts_named(mst_fonts *fonts, const char *name) {
    for (int i = 0; i < MST_COUNT_OF(own_fonts); i++) {
        if (strcmp(name, own_fonts[i].name) == 0) {
            return fonts->loaded.items[i];
        }
    }
    return NULL;
}

void mst_fonts_tidy(mst_fonts *fonts) {
    if (fonts->pages.count > TIDY_PAGES || fonts->glyph_count > SLOTS / 2) {
        drop_pages(fonts);
        add_page(fonts);
        memset(fonts->slots, 0, SLOTS * sizeof(slot));
        fonts->glyph_count = 0;
    }
}

mst_texture *mst_fonts_texture(const mst_fonts *fonts) {
    return fonts->pages.items[fonts->pages.count - 1];
}

mst_letter mst_fonts_letter(mst_fonts *fonts, mst_font *font, uint32_t character) {
    unsigned index = font ? FT_Get_Char_Index(font->face, character) : 0;
    if (index == 0) {
        font = fonts->loaded.items[0];
        index = FT_Get_Char_Index(font->face, character);
    }
    FT_Fixed advance = 0;
    FT_Get_Advance(font->face, index, FT_LOAD_NO_SCALE, &advance);
    return (mst_letter){font, index, (float)advance / (float)font->face->units_per_EM};
}

float mst_fonts_kerning(const mst_letter *left, const mst_letter *right) {
    FT_Vector kerning = {0};
    if (left->font == right->font) {
        FT_Get_Kerning(right->font->face, left->index, right->index, FT_KERNING_UNSCALED, &kerning);
    }
    return (float)kerning.x / (float)right->font->face->units_per_EM;
}

// Leaves a clear pixel round each glyph, for the filter.
static bool find_room(mst_fonts *fonts, mst_pixel_rect *rect) {
    if (rect->width >= PAGE_SIDE - WHITE_SIDE - 1 || rect->height >= PAGE_SIDE) {
        return false;
    }
    if (fonts->shelf_x + rect->width >= PAGE_SIDE) {
        fonts->shelf_y += fonts->shelf_height;
        fonts->shelf_x = 0;
        fonts->shelf_height = 0;
    }
    if (fonts->shelf_y + rect->height >= PAGE_SIDE) {
        if (fonts->pages.count == MOST_PAGES) {
            return false;
        }
        add_page(fonts);
    }
    rect->x = fonts->shelf_x;
    rect->y = fonts->shelf_y;
    fonts->shelf_x += rect->width + 1;
    fonts->shelf_height = mst_max(fonts->shelf_height, rect->height + 1);
    return true;
}

static mst_glyph render(mst_fonts *fonts, const mst_letter *letter, int size_steps, int phase) {
    FT_Face face = letter->font->face;
    FT_Set_Transform(face, NULL, &(FT_Vector){phase * FREETYPE_ONE / MST_GLYPH_PHASES, 0});
    if (FT_Set_Char_Size(face, 0, size_steps * FREETYPE_ONE / SIZE_STEPS, 0, 0) ||
        FT_Load_Glyph(face, letter->index, FT_LOAD_RENDER | FT_LOAD_TARGET_LIGHT | FT_LOAD_NO_BITMAP)) {
        return (mst_glyph){0};
    }
    const FT_Bitmap *bitmap = &face->glyph->bitmap;
    mst_pixel_rect rect = {.width = (int)bitmap->width, .height = (int)bitmap->rows};
    if (rect.width == 0 || rect.height == 0 || !find_room(fonts, &rect)) {
        return (mst_glyph){0};
    }
    mst_rgba *pixels = MST_NEW_ARRAY(mst_rgba, rect.width * rect.height);
    for (int y = 0; y < rect.height; y++) {
        for (int x = 0; x < rect.width; x++) {
            // Blending in sRGB thins light text on a dark ground; this gives the weight back.
            int cover = bitmap->buffer[y * bitmap->pitch + x];
            memset(&pixels[y * rect.width + x], cover + cover * (UINT8_MAX - cover) / (3 * UINT8_MAX), sizeof *pixels);
        }
    }
    mst_texture_update(mst_fonts_texture(fonts), 0, rect, pixels);
    mst_free(pixels);
    float width = (float)rect.width;
    float height = (float)rect.height;
    return (mst_glyph){mst_fonts_texture(fonts),
                       {(float)rect.x / PAGE_SIDE, (float)rect.y / PAGE_SIDE, width / PAGE_SIDE, height / PAGE_SIDE},
                       {(float)face->glyph->bitmap_left, (float)-face->glyph->bitmap_top, width, height}};
}

mst_glyph mst_fonts_glyph(mst_fonts *fonts, const mst_letter *letter, float pixels, int phase) {
    int size_steps = (int)roundf(mst_clampf(pixels, 1.0f, LARGEST_PIXELS) * SIZE_STEPS);
    uint64_t key = (uint64_t)letter->font->number << 48 | (uint64_t)letter->index << 16 |
                   (uint64_t)(size_steps * MST_GLYPH_PHASES + phase);
    size_t place = mst_hash_u64(key) % SLOTS;
    while (fonts->slots[place].key != key && fonts->slots[place].key != 0) {
        place = (place + 1) % SLOTS;
    }
    if (fonts->slots[place].key == 0 && fonts->glyph_count < SLOTS * 3 / 4) {
        fonts->slots[place] = (slot){key, render(fonts, letter, size_steps, phase)};
        fonts->glyph_count++;
    }
    mst_glyph glyph = fonts->slots[place].glyph;
    float stretch = mst_maxf(pixels / LARGEST_PIXELS, 1.0f);
    glyph.area = (mst_area){glyph.area.x * stretch, glyph.area.y * stretch, glyph.area.width * stretch,
                            glyph.area.height * stretch};
    return glyph;
}
