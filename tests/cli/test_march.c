#include "support/program.h"

static const char grid[] = "type octile\nheight 5\nwidth 12\nmap\n"
                           "............\n.....@......\n.....@......\n.....@......\n.....@......\n";

static program_result march(void **state, const char *units, const char *flag) {
    return run_muster(state, "march", scratch_write(state, "field.map", grid), "--units",
                      scratch_write(state, "units.csv", units), "--ticks", "130", "--trace",
                      scratch_path(state, "trace.csv"), "--trace-every", "50", "--json", flag);
}

static void the_trace_shows_units_reach_their_goals(void **state) {
    json_t *answer = program_json(march(state, "x,z,goal_x,goal_z,radius,speed\n1,3,10,3,0.4,3\n1,1,,,0.4,3\n", NULL));
    assert_true(json_is_number(json_object_get(answer, "tick_ms_mean")));
    assert_true(json_is_number(json_object_get(answer, "tick_ms_p99")));
    const char *trace = scratch_read(state, scratch_path(state, "trace.csv"));
    assert_contains(trace, "tick,unit,x,z\n0,0,1.000,3.000\n0,1,1.000,1.000\n50,0,");
    assert_contains(trace, "\n130,0,10.000,3.000\n130,1,1.000,1.000\n");

    const char *spreadsheet = "Speed;Radius;X;Z;Goal X;Goal Z\r\n3;0,4;1;3;10;3\r\n;;;;;\r\n3;\"0,4\";1;1\r\n";
    json_t *again = program_json(march(state, spreadsheet, "--no-simd"));
    assert_string_equal(json_string_value(json_object_get(again, "hash")),
                        json_string_value(json_object_get(answer, "hash")));
    json_decref(answer);
    json_decref(again);
}

static void a_unit_in_a_wall_is_moved_with_a_warning(void **state) {
    program_result result = march(state, "x,z,goal_x,goal_z,radius,speed\n1,1,,,0.4,3\n5.2,3.5,,,0.4,3\n", NULL);
    assert_int_equal(result.status, 0);
    assert_contains(result.messages, "units.csv: line 3: unit 1 starts in a wall");
    assert_contains(scratch_read(state, scratch_path(state, "trace.csv")), "\n0,1,4.500,3.500\n");
}

static void bad_units_are_refused_by_line(void **state) {
    const char *const cases[][2] = {
        {"1,1,2,,0.4,3", "line 2: goal_z is empty"},
        {"13,1,2,2,0.4,3", "line 2: x is 13; it must be from 0 to 12"},
        {"1,1,2,2,0,3", "line 2: radius is 0"},
        {"1,1,2,2,0.4,-3", "line 2: speed is -3"},
        {"1,1,2,2,0.4,3\n1,one,2,2,0.4,3", "line 3: z is \"one\""},
    };
    for (int i = 0; i < MST_COUNT_OF(cases); i++) {
        char units[128];
        snprintf(units, sizeof units, "x,z,goal_x,goal_z,radius,speed\n%s\n", cases[i][0]);
        assert_refused(march(state, units, NULL), cases[i][1]);
    }
}

TEST_SUITE(march, TEST(the_trace_shows_units_reach_their_goals), TEST(a_unit_in_a_wall_is_moved_with_a_warning),
           TEST(bad_units_are_refused_by_line))
