#include "tiny.h"

#include "core/base/os.h"
#include "play/store/shelf.h"
#include "world/sim/entities.h"
#include "world/sim/orders.h"
#include "world/sim/players.h"
#include "world/sim/shots.h"
#include "world/sim/stock.h"

static mst_sim *sim_of(const mst_session *session) {
    return mst_match_sim(mst_session_match(session));
}

static int count_with_status(const mst_sim *sim, mst_move_status status) {
    int count = 0;
    for (int i = 0; i < sim->movers->count; i++) {
        count += mst_movement_status(sim->movement, sim->movers->entities[i]) == status;
    }
    return count;
}

static void assert_load_is_refused(mst_session_def def, const char *cause) {
    mst_error error;
    def.match.game = def.match.game ? def.match.game : TINY_GAME;
    assert_null(mst_session_open(&def, &error));
    assert_contains(error.message, def.save);
    assert_contains(error.message, cause);
}

static void a_loaded_match_goes_on_bit_for_bit_with_its_bots_and_waiting_orders(void **state) {
    enum { SAVES = 12, APART = 53, END = 800 };
    mst_session *unbroken = tiny_open((mst_session_def){0});
    int arrows = 0;
    int walkers = 0;
    for (int i = 0; i < SAVES; i++) {
        tiny_run(unbroken, i * APART);
        arrows += mst_shots_in_flight(sim_of(unbroken))->count;
        walkers += count_with_status(sim_of(unbroken), MST_MOVE_MOVING);
        mst_entity worker = sim_of(unbroken)->movers->entities[1];
        mst_session_submit(unbroken, &(mst_order){1, "move", {&worker, 1, 1}, .has_point = true, .point = {5, 30}});
        tiny_save(unbroken, scratch_path(state, mst_path_format("%d.save", i).text));
        if (i == SAVES - 1) {
            break;
        }
        mst_session *loaded = tiny_open((mst_session_def){
            .match = {.threads = 1 + i % 3}, .save = scratch_path(state, mst_path_format("%d.save", i).text)});
        assert_int_equal(tiny_run(loaded, (i + 1) * APART), tiny_run(unbroken, (i + 1) * APART));
        mst_session_destroy(loaded);
    }
    assert_true(arrows > 0 && walkers > 0);
    mst_session *last = tiny_open((mst_session_def){.save = scratch_path(state, "11.save")});
    assert_int_equal(tiny_run(last, END), tiny_run(unbroken, END));
    mst_session_destroy(last);
    mst_session_destroy(unbroken);
}

// More are sent, each by itself, than one tick has the budget to find routes for.
static void routes_that_are_still_waiting_are_saved(void **state) {
    const char *game = tiny_copy(state);
    tiny_edit(state, "game.json", "\"worker\": 3", "\"worker\": 1500");
    tiny_edit(state, "maps/yard/terrain.json", "\"size\": 64", "\"size\": 64, \"cell_size\": 2");
    mst_session *unbroken = tiny_open((mst_session_def){.match.game = game, .no_bots = true});
    const mst_sim *sim = sim_of(unbroken);
    for (int i = 0; i < sim->movers->count; i++) {
        mst_entity unit = sim->movers->entities[i];
        mst_session_submit(unbroken, &(mst_order){mst_entity_owner(sim, unit),
                                                  "move",
                                                  {&unit, 1, 1},
                                                  .has_point = true,
                                                  .point = {(float)(i % 127), 126.0f}});
    }
    tiny_run(unbroken, 1);
    assert_true(count_with_status(sim, MST_MOVE_WAITING) > 0);
    const char *path = scratch_path(state, "waiting.save");
    tiny_save(unbroken, path);
    mst_session *loaded = tiny_open((mst_session_def){.match.game = game, .save = path, .no_bots = true});
    assert_int_equal(tiny_run(loaded, 8), tiny_run(unbroken, 8));
    mst_session_destroy(loaded);
    mst_session_destroy(unbroken);
}

static void every_cut_and_every_changed_byte_is_refused(void **state) {
    const char *path = scratch_path(state, "whole.save");
    mst_session *session = tiny_open((mst_session_def){0});
    tiny_save(session, path);
    mst_session_destroy(session);
    mst_bytes file = {0};
    mst_error error;
    mst_save save;
    assert_succeeds(mst_file_read(path, MST_MEGABYTE, &file, &error), error);
    const size_t format_place = 8; // a lower format is no damage
    for (size_t at = 0; at < file.size; at++) {
        assert_false(mst_save_parse(&save, &(mst_bytes){file.data, at, 0}, &error));
        mst_save_free(&save);
        file.data[at] ^= at == format_place ? 2 : 1;
        assert_false(mst_save_parse(&save, &file, &error));
        mst_save_free(&save);
        file.data[at] ^= at == format_place ? 2 : 1;
    }
    assert_load_is_refused((mst_session_def){.save = scratch_write_bytes(state, "cut.save", file.data, file.size - 9)},
                           "is cut short");
    file.data[format_place]++;
    assert_load_is_refused((mst_session_def){.save = scratch_write_bytes(state, "new.save", file.data, file.size)},
                           "update Muster");
    assert_load_is_refused((mst_session_def){.save = scratch_write(state, "text.save", "{}")}, "is not a Muster save");
    mst_bytes_free(&file);
}

static void a_game_with_new_and_lost_fields_and_types_opens_an_old_save(void **state) {
    const char *path = scratch_path(state, "old.save");
    mst_session *old = tiny_open((mst_session_def){0});
    tiny_run(old, 300);
    tiny_save(old, path);
    const char *game = tiny_copy(state);
    tiny_edit(state, "game.json", "\"kills\": {\"type\": \"int\"}}",
              "\"medals\": {\"type\": \"int\", \"default\": 7}}, \"mood\": {\"cheer\": {\"type\": \"float\"}}");
    tiny_edit(state, "game.json", "\"gold\": {}", "\"gold\": {}, \"stone\": {}");
    tiny_edit(state, "game.json", "[\"radar\"]", "[\"radar\", \"sonar\"]");
    tiny_edit(state, "game.json", "\"rash\"", "\"bold\"");
    tiny_edit(state, "game.json", ", \"cart\": 1", "");
    tiny_edit(state, "types.json", "\"cart\"", "\"wagon\"");
    tiny_edit(state, "bot.lua", "\"cart\"", "\"wagon\"");
    captured_log log = {0};
    mst_session *loaded = tiny_open((mst_session_def){.match = {game, .log = capture_log(&log)}, .save = path});
    assert_contains(log.text, "player 1's bot starts afresh");
    const mst_pool *veterans = mst_ecs_find_pool(sim_of(loaded)->ecs, "veteran");
    assert_int_equal(veterans->count, sim_of(old)->movers->count);
    assert_int_equal(*(const int *)mst_pool_at(veterans, 0), 7);
    assert_string_equal(mst_bot_level(mst_session_bot(loaded, 1)), "calm");
    tiny_run(loaded, 500);
    assert_int_equal(mst_session_tick(loaded), 500);
    mst_session_destroy(loaded);
    mst_session_destroy(old);
}

static int count_towers(const mst_sim *sim, bool unfinished) {
    int count = 0;
    for (int i = 0; i < sim->identities->count; i++) {
        const mst_identity *identity = mst_pool_at(sim->identities, i);
        count += identity->type == mst_sim_symbol(sim, "tower") && identity->unfinished == unfinished;
    }
    return count;
}

static void another_version_of_the_simulation_works_the_routes_out_again(void **state) {
    (void)state;
    mst_session *session = tiny_open((mst_session_def){0});
    const mst_sim *sim = sim_of(session);
    tiny_run(session, 200);
    mst_error error;
    assert_true(mst_session_set_bot(session, 1, NULL, &error) && mst_session_set_bot(session, 2, NULL, &error));
    mst_order march = {1, "move", .has_point = true, .point = {8.0f, 48.0f}};
    for (int i = 0; i < sim->movers->count; i++) {
        const mst_identity *identity = mst_entity_identity(sim, sim->movers->entities[i]);
        if (identity->owner == 1 && strcmp(identity->type, "archer") == 0) {
            mst_array_push(&march.entities, sim->movers->entities[i]);
        }
    }
    assert_that(march.entities.count >= 5, "too few archers are left");
    mst_session_submit(session, &march);
    tiny_run(session, 220);
    mst_bytes snapshot = {0};
    mst_match_snapshot(mst_session_match(session), &snapshot);
    tiny_make_foreign(&snapshot);
    mst_vec3 stood = mst_entity_position(sim, march.entities.items[0]);
    assert_succeeds(mst_session_restore(session, &snapshot, &error), error);
    assert_near(mst_entity_position(sim, march.entities.items[0]).x, stood.x, 1e-4);
    assert_int_equal(count_with_status(sim, MST_MOVE_MOVING), 0);

    float wood = mst_stock_of(sim, 2, mst_sim_symbol(sim, "wood"));
    assert_int_equal(count_towers(sim, true), 2);
    tiny_run(session, 800);
    assert_true(count_towers(sim, true) == 0 && count_towers(sim, false) == 2);
    assert_true(mst_stock_of(sim, 2, mst_sim_symbol(sim, "wood")) > wood + 20.0f);
    for (int i = 0; i < march.entities.count; i++) {
        assert_near(
            mst_vec2_distance(mst_vec3_on_ground(mst_entity_position(sim, march.entities.items[i])), march.point), 0.0,
            3.0);
    }
    mst_array_free(&march.entities);
    mst_bytes_free(&snapshot);
    mst_session_destroy(session);
}

static void a_map_is_found_by_its_contents_and_never_by_a_stored_path(void **state) {
    const char *game = tiny_copy(state);
    const char *path = scratch_path(state, "yard.save");
    mst_session *session = tiny_open((mst_session_def){0});
    uint64_t hash = tiny_run(session, 30);
    tiny_save(session, path);
    mst_session_destroy(session);

    const char *renamed = scratch_path(state, "copy/maps/court");
    assert_int_equal(rename(scratch_path(state, "copy/maps/yard"), renamed), 0);
    session = tiny_open((mst_session_def){.match.game = game, .save = path});
    assert_int_equal(tiny_run(session, 0), hash);
    mst_session_destroy(session);

    const char *outside = scratch_path(state, "elsewhere");
    assert_int_equal(rename(renamed, outside), 0);
    mst_save save;
    mst_error error;
    assert_succeeds(mst_save_read(&save, path, &error), error);
    const char *const names[] = {outside, "../../elsewhere"};
    for (int i = 0; i < 2 * MST_COUNT_OF(names); i++) {
        mst_setup_copy_text(save.heading.setup.map, sizeof save.heading.setup.map, names[i / 2]);
        save.heading.setup.map_is_outside = i % 2;
        assert_succeeds(mst_save_write(&save, path, &error), error);
        assert_load_is_refused((mst_session_def){.match.game = game, .save = path},
                               i % 2 ? "pass it to --map" : "no map of that name");
    }
    mst_save_free(&save);
    session = tiny_open((mst_session_def){.match = {game, .map = outside}, .save = path});
    assert_int_equal(tiny_run(session, 0), hash);
    mst_session_destroy(session);

    scratch_write(state, "elsewhere/terrain.json", "{\"size\": 64}");
    assert_load_is_refused((mst_session_def){.match = {game, .map = outside}, .save = path}, "is not what that was");
    assert_load_is_refused((mst_session_def){.match.game = "sandbox", .save = path}, "is of the game \"Tiny\"");
}

static void a_restore_revives_a_match_that_had_halted(void **state) {
    const char *game = tiny_copy(state);
    tiny_edit(state, "rules.lua", "state.gifts = 0",
              "state.gifts = 0\ngame.on('tick', function() if game.tick >= 95 then\n"
              "local text = string.rep('x', 1000000) for i = 1, 30 do state[#state + 1] = text .. i end end end)");
    mst_session *session = tiny_open((mst_session_def){.match.game = game, .no_bots = true});
    tiny_run(session, 30);
    mst_bytes snapshot = {0};
    mst_match_snapshot(mst_session_match(session), &snapshot);
    uint64_t hash = tiny_run(session, 90);
    tiny_run(session, 120);
    assert_non_null(sim_of(session)->halted);
    mst_error error;
    assert_succeeds(mst_session_restore(session, &snapshot, &error), error);
    assert_int_equal(tiny_run(session, 90), hash);
    mst_bytes_free(&snapshot);
    mst_session_destroy(session);
}

static void closed_seats_have_nothing_and_teams_are_as_set_up(void **state) {
    (void)state;
    mst_setup setup = tiny_setup;
    setup.seats[1].team = 1;
    mst_setup_copy_text(setup.seats[1].name, sizeof setup.seats[1].name, "Zoë");
    mst_session *session = tiny_open((mst_session_def){.match.setup = &setup});
    mst_sim *sim = sim_of(session);
    assert_true(mst_players_are_allies(sim, 1, 2));
    assert_string_equal(mst_player_get(sim, 2)->name, "Zoë");
    for (int i = 0; i < sim->transforms->count; i++) {
        assert_int_not_equal(mst_entity_owner(sim, sim->transforms->entities[i]), 3);
    }
    const mst_view *view = mst_match_view(mst_session_match(session), &(mst_view_request){.player = 1});
    assert_null(view->players[3].name);
    mst_view_release(view);
    mst_player_defeat(sim, 1);
    assert_int_equal(sim->winner, 1); // the closed seat's team is not waited for
    mst_session_destroy(session);
}

static void autosaves_take_turns_and_a_failed_save_is_reported(void **state) {
    const char *folder = scratch_path(state, ".");
    mst_session *session = tiny_open((mst_session_def){.autosave = folder, .autosave_ticks = 10});
    mst_error error;
    for (int tick = 11; tick <= 51; tick += 10) {
        tiny_run(session, tick);
        assert_succeeds(mst_session_finish(session, &error), error);
        mst_os_sleep(0.02); // for file systems with a coarse clock
    }
    mst_shelf_items items = mst_shelf_list(folder, MST_STORE_SAVE);
    assert_int_equal(items.count, MST_KEPT_AUTOSAVES);
    for (int i = 0; i < items.count; i++) {
        assert_int_equal(items.items[i].last_tick, 51 - 10 * i);
    }
    mst_array_free(&items);
    mst_session_save(session, scratch_path(state, "missing/one.save"), NULL);
    assert_false(mst_session_finish(session, &error));
    assert_contains(error.message, "one.save");
    assert_true(mst_session_save_status(session).failed && mst_session_save_status(session).finished == 6);
    mst_session_destroy(session);
}

TEST_SUITE(saves, TEST(a_loaded_match_goes_on_bit_for_bit_with_its_bots_and_waiting_orders),
           TEST(routes_that_are_still_waiting_are_saved), TEST(every_cut_and_every_changed_byte_is_refused),
           TEST(a_game_with_new_and_lost_fields_and_types_opens_an_old_save),
           TEST(another_version_of_the_simulation_works_the_routes_out_again),
           TEST(a_map_is_found_by_its_contents_and_never_by_a_stored_path),
           TEST(a_restore_revives_a_match_that_had_halted), TEST(closed_seats_have_nothing_and_teams_are_as_set_up),
           TEST(autosaves_take_turns_and_a_failed_save_is_reported))
