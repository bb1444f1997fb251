// muster check.
#include "support/program.h"

#include "core/base/os.h"

static void write_file(void **state, const char *name, const char *text) {
    scratch_write_json(state, mst_path_join("game", name).text, text);
}

typedef struct fault {
    const char *place, *cause;
} fault;

// Each fault is listed exactly once, and nothing else is.
static void assert_lists(void **state, const fault *faults, int count) {
    program_result result = run_muster(state, "check", scratch_path(state, "game"), "--json");
    assert_int_equal(result.status, 1);
    json_t *printed = json_loads(result.output, 0, NULL);
    const json_t *problems = json_object_get(printed, "problems");
    for (int i = 0; i < count; i++) {
        int matches = 0;
        for (size_t index = 0; index < json_array_size(problems); index++) {
            const char *problem = json_string_value(json_array_get(problems, index));
            matches += strstr(problem, faults[i].place) && strstr(problem, faults[i].cause);
        }
        assert_that(matches == 1, "%s: %s is listed %d times in %s", faults[i].place, faults[i].cause, matches,
                    result.output);
    }
    assert_that(json_array_size(problems) == (size_t)count, "there should be %d in %s", count, result.output);
    json_decref(printed);
}

static void write_faulty_art(void **state) {
    write_file(state, "catalog.json",
               "{'models': {'knight': {'shape': 'cube', 'scale': -1, 'height': 'tall'}, 'lost': 'lost.glb',"
               " 'vague': {}, 'bare': 'bare.obj',"
               " 'flag': {'shape': 'cube', 'textures': 'flag.png', 'hihgt': 2}}}");
    write_file(state, "bare.obj", "mtllib bare.mtl\nv 0 0 0\nv 1 0 0\nv 0 1 0\nvt 0 0\nusemtl a\nf 1/1 2/1 3/1\n");
    write_file(state, "bare.mtl", "newmtl a\nmap_Kd skin.png\n");
    write_file(state, "particles.json", "{'embers': {'count': -1, 'drag': 'much'}, 'ash': 3}");
    write_file(state, "nature.json",
               "{'trees': {'_note': 'mine', 'elm': 1, 'oak': {'height': 99, 'model': 'flga', 'leaf_texture': "
               "'leaf.png'}}, 'water': {'waves': 9}}");
}

static void every_fault_is_listed_once(void **state) {
    write_faulty_art(state);
    write_file(state, "game.json",
               "{'name': 5, 'resorces': [], 'resources': ['wood'], 'scripts': ['gone.lua', 'rules.lua', '', 'maps'],"
               " 'defaults': {'map': 'noth', 'player': {'units': {'knigt': 1}}},"
               " 'environment': {'time': 'teatime', 'weather': 'hail'}}");
    write_file(state, "types.json",
               "{'knight': {'model': 'knight', 'mover': {'sped': 3, 'radius': -1}, 'emitter': {'kind': 'embers'}},"
               " 'page': {'extends': 'knight', 'model': 'knihgt', 'emitter': {'kind': 'smoek'}},"
               " 'shade': {'weapons': [{'range': 2, 'least_range': 5}], 'model': 'vague', 'emitter': {'kind': 'ash'}},"
               " 'hen': {'extends': 'egg'}, 'egg': {'extends': 'hen'}}");
    write_file(state, "rules.lua", "game.on('tick', function()\n  local nothing\n  return nothing.at_all\nend)\n");
    write_file(state, "maps/north/level.json",
               "{'script': 'north.lua', 'entities': [{'type': 'paeg', 'owner': 99}, {'parent': 70}]}");
    write_file(state, "maps/north/north.lua", "game.on('start', function()\n  while true do end\nend)\n");
    write_file(state, "maps/south/level.json", "{'entities': [7, {'id': 0, 'yaw': 'west'}]}");
    write_file(state, "maps/west/level.json", "{\n'entities': [");
    const fault faults[] = {
        {"game.json: name", "should be text"},
        {"game.json", "\"resorces\"; did you mean \"resources\"?"},
        {"game.json: scripts[0]", "gone.lua: no such file"},
        {"game.json: scripts[2]", "is not a file"},
        {"game.json: scripts[3]", "is not a file"},
        {"game.json: defaults.map", "did you mean \"north\"?"},
        {"game.json: defaults.player.units", "did you mean \"knight\"?"},
        {"game.json: environment.time", "teatime"},
        {"game.json: environment.weather", "hail"},
        {"types.json: knight.mover", "did you mean \"speed\"?"},
        {"types.json: knight.mover.radius", "is -1"},
        {"types.json: page.model", "did you mean \"knight\"?"},
        {"types.json: page.emitter.kind", "did you mean \"smoke\"?"},
        {"types.json: egg.extends", "hen extends egg extends hen"},
        {"rules.lua:3", "nothing"},
        {"north.lua:2", "instructions"},
        {"north/level.json: entities[0].type", "did you mean \"page\"?"},
        {"north/level.json: entities[0].owner", "is 99"},
        {"north/level.json: entities[1].parent", "no entity has the id 70"},
        {"south/level.json: entities[0]", "should be an object"},
        {"south/level.json: entities[1].id", "is 0"},
        {"south/level.json: entities[1].yaw", "should be a number"},
        {"west/level.json: line 2", "cut short"},
        {"catalog.json: models.knight.scale", "is -1"},
        {"catalog.json: models.knight.height", "should be a number"},
        {"catalog.json: models.lost", "lost.glb"},
        {"catalog.json: models.vague", "give either"},
        {"catalog.json: models.flag", "flag.png"},
        {"catalog.json: models.flag", "hihgt"},
        {"bare.obj", "skin.png"},
        {"particles.json: embers.count", "is -1"},
        {"particles.json: embers.drag", "should be a number"},
        {"particles.json: ash", "should be an object"},
        {"nature.json: trees.elm", "should be an object"},
        {"types.json: shade.weapons[0]", "least_range"},
        {"nature.json: trees.oak.height", "is 99"},
        {"nature.json: trees.oak.leaf_texture", "leaf.png"},
        {"nature.json: trees", "did you mean \"flag\"?"},
        {"nature.json: water.waves", "is 9"},
    };
    assert_lists(state, faults, MST_COUNT_OF(faults));
    assert_refused(run_muster(state, "check", scratch_path(state, "game")), "knight.mover.radius: is -1");
}

static void names_from_a_file_that_cannot_be_read_are_not_blamed(void **state) {
    write_file(state, "game.json", "{'types': ['a.json', 'b.json'], 'players': [{'units': {'knight': 1}}]}");
    write_file(state, "a.json", "{'knight': }");
    write_file(state, "b.json",
               "{'page': {'extends': 'knight', 'model': 'page', 'emitter': {'kind': 'ash'}, 'mover': 3}}");
    write_file(state, "catalog.json", "{'models': {'page' 'page.glb'}}");
    write_file(state, "particles.json", "{'ash'}");
    write_file(state, "rules.lua", "\nif then");
    const fault faults[] = {
        {"a.json", "line 1"},       {"b.json: page.mover", "should be an object"},
        {"catalog.json", "line 1"}, {"particles.json", "line 1"},
        {"rules.lua:2", "near"},
    };
    assert_lists(state, faults, MST_COUNT_OF(faults));

    write_file(state, "game.json", "{players: 2}");
    const fault without_game[] = {{"game.json", "line 1"}, {"catalog.json", "line 1"}, {"particles.json", "line 1"}};
    assert_lists(state, without_game, MST_COUNT_OF(without_game));
}

static void a_misspelt_key_alone_fails_the_check_but_not_a_match(void **state) {
    write_file(state, "game.json", "{'player': 2}");
    write_file(state, "types.json", "{'knight': {'model': 'nobody'}}");
    assert_int_equal(run_muster(state, "sim", scratch_path(state, "game"), "--ticks", "1").status, 0);
    write_file(state, "types.json", "{}");
    assert_lists(state, &(fault){"game.json", "did you mean \"players\"?"}, 1);
    assert_refused(run_muster(state, "check", scratch_path(state, "nowhere")), "no such folder");
}

static void a_message_that_is_not_utf8_still_gives_json(void **state) {
    write_file(state, "game.json", "{}");
    write_file(state, "rules.lua", "error('caf\\xe9')");
    assert_lists(state, &(fault){"rules.lua:1", "caf"}, 1);
}

static void every_shipped_game_checks_clean(void **state) {
    const char *const folders[] = {MUSTER_SOURCE_FOLDER "/games", MUSTER_SOURCE_FOLDER "/examples"};
    int checked = 0;
    for (int i = 0; i < MST_COUNT_OF(folders); i++) {
        mst_names names = {0};
        mst_error error;
        mst_folder_list(folders[i], &names, &error);
        for (int index = 0; index < names.count; index++) {
            mst_path file = mst_path_format("%s/%s/game.json", folders[i], names.items[index]);
            if (mst_os_file_status(file.text).kind == MST_FILE_REGULAR) {
                program_result result = run_muster(state, "check", file.text);
                assert_that(result.status == 0, "%s", result.messages);
                checked++;
            }
        }
        mst_names_free(&names);
    }
    assert_true(checked > 0);
}

static void a_message_cannot_command_the_terminal(void **state) {
    scratch_write(state, "game/game.json", "{\"\\u001b[2J\": 1}");
    assert_refused(run_muster(state, "check", scratch_path(state, "game")), "unknown key \"?[2J\"");
}

TEST_SUITE(check, TEST(a_message_cannot_command_the_terminal), TEST(every_fault_is_listed_once),
           TEST(names_from_a_file_that_cannot_be_read_are_not_blamed),
           TEST(a_misspelt_key_alone_fails_the_check_but_not_a_match),
           TEST(a_message_that_is_not_utf8_still_gives_json), TEST(every_shipped_game_checks_clean))
