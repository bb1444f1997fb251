#include "support/test.h"

#include "core/base/os.h"
#include "play/store/save.h"
#include "play/store/shelf.h"

static void no_name_leads_out_of_the_folder_or_hides_its_file(void **state) {
    static const char *const names[][2] = {
        {"Before the siège", "f/Before the siège.save"},
        {"../../etc/x", "f/_._.._etc_x.save"},
        {"C:\\a*b", "f/C__a_b.save"},
        {"", "f/unnamed.save"},
        {"100%s\n\xff", "f/100%s__.save"},
    };
    for (int i = 0; i < MST_COUNT_OF(names); i++) {
        mst_path path = mst_shelf_path("f", MST_STORE_SAVE, names[i][0]);
        assert_string_equal(path.text, names[i][1]);
    }
    const char *brought = scratch_write(state, "shelf/Why? 12:30.SAVE", "");
    mst_path found = mst_shelf_path(scratch_path(state, "shelf"), MST_STORE_SAVE, "Why? 12:30");
    assert_string_equal(found.text, brought);
}

static void only_the_oldest_unnamed_replays_are_removed(void **state) {
    enum { EXTRA = 5 };
    const char *kept[] = {scratch_write(state, "shelf/The final.replay", ""),
                          scratch_write(state, "shelf/match-1.replay", ""),
                          scratch_write(state, "shelf/match-2001-01-01-000000-1 best.replay", "")};
    const char *paths[MST_KEPT_REPLAYS + EXTRA];
    for (int i = 0; i < MST_COUNT_OF(paths); i++) {
        paths[i] = scratch_write(state, mst_path_format("shelf/match-2001-01-01-%06d-1.replay", i).text, "");
    }
    mst_path next = mst_shelf_next_replay(scratch_path(state, "shelf"));
    assert_true(mst_shelf_is_passing_replay(mst_path_name(next.text)));
    for (int i = 0; i < MST_COUNT_OF(paths); i++) {
        assert_int_equal(mst_os_file_status(paths[i]).kind, i <= EXTRA ? MST_FILE_MISSING : MST_FILE_REGULAR);
    }
    for (int i = 0; i < MST_COUNT_OF(kept); i++) {
        assert_int_equal(mst_os_file_status(kept[i]).kind, MST_FILE_REGULAR);
    }
}

static void a_list_describes_each_file_or_says_what_is_wrong_with_it(void **state) {
    scratch_write(state, "shelf/a.save", "not one");
    scratch_write(state, "shelf/notes.txt", "");
    mst_save save = {.heading = {.title = "Dawn", .tick = 1234, .setup.map = "yard"}};
    mst_error error;
    assert_succeeds(mst_save_write(&save, scratch_path(state, "shelf/b.save"), &error), error);
    mst_shelf_items items = mst_shelf_list(scratch_path(state, "shelf"), MST_STORE_SAVE);
    assert_int_equal(items.count, 2);
    assert_true(items.items[0].is_readable && items.items[0].last_tick == 1234 && !items.items[1].is_readable);
    assert_string_equal(items.items[0].heading.title, "Dawn");
    assert_string_equal(items.items[0].heading.setup.map, "yard");
    assert_string_equal(items.items[1].fault, "is not a Muster save");
    mst_array_free(&items);
}

TEST_SUITE(shelf, TEST(no_name_leads_out_of_the_folder_or_hides_its_file),
           TEST(only_the_oldest_unnamed_replays_are_removed),
           TEST(a_list_describes_each_file_or_says_what_is_wrong_with_it))
