// Real processes, over real sockets on loopback.
#include "support/program.h"

#include "core/base/os.h"
#include "support/relay.h"

#include <signal.h>
#include <stdlib.h>
#include <sys/wait.h>

static const char melee[] = MUSTER_SOURCE_FOLDER "/tests/fixtures/melee";
static const double patience = 120.0;

#define start_muster(state, ...) program_start((state), (const char *const[]){muster_program(), __VA_ARGS__, NULL})

static bool has_exited(program running) {
    siginfo_t information = {0};
    waitid(P_PID, (id_t)running.id, &information, WEXITED | WNOHANG | WNOWAIT);
    return information.si_pid != 0;
}

static void pass_time(relay *between, double seconds) {
    for (double end = mst_os_seconds() + seconds; mst_os_seconds() < end; mst_os_sleep(0.002)) {
        if (between) {
            relay_pump(between);
        }
    }
}

// Returns what follows the text. NULL waits for the program to exit.
static const char *await(void **state, relay *between, program running, const char *text) {
    for (double deadline = mst_os_seconds() + patience;; pass_time(between, 0.05)) {
        bool is_over = has_exited(running);
        const char *messages = scratch_read(state, running.messages_path);
        const char *found = text ? strstr(messages, text) : NULL;
        if (text ? found && strchr(found, '\n') : is_over) {
            return found ? found + strlen(text) : "";
        }
        if (is_over || mst_os_seconds() > deadline) {
            kill(running.id, SIGKILL);
            fail_at(__FILE__, __LINE__, "waited in vain for %s: %s", text ? text : "the end", messages);
        }
    }
}

static int port_of(void **state, program host) {
    return (int)strtol(await(state, NULL, host, "Waiting for players on 127.0.0.1:"), NULL, 10);
}

static mst_path address_of(int port) {
    return mst_path_format("127.0.0.1:%d", port);
}

static program join_as(void **state, int port, const char *name) {
    return start_muster(state, "join", melee, address_of(port).text, "--name", name, "--headless", "--bot", "--json",
                        "--threads", "1");
}

static void four_processes_agree_over_a_bad_network_after_one_is_killed(void **state) {
    enum { PEERS = 4, TICKS = 200 };
    const char *record = scratch_path(state, "host.replay");
    program peers[PEERS] = {start_muster(state, "host", melee, "--listen", "127.0.0.1:0", "--players", "4", "--ticks",
                                         "200", "--record", record, "--headless", "--bot", "--json", "--threads", "1")};
    relay *between = relay_create(&(relay_def){port_of(state, peers[0]), .delay = 0.15, .jitter = 0.06, .loss = 0.05});
    assert_non_null(between);
    for (int i = 1; i < PEERS; i++) {
        peers[i] =
            join_as(state, relay_port(between), "Twin"); // one user and one name, so only the locks tell them apart
    }
    for (int i = 0; i < PEERS; i++) {
        await(state, between, peers[i], "Playing");
    }
    pass_time(between, 2.0);
    kill(peers[2].id, SIGKILL);
    assert_int_equal(program_finish(state, peers[2]).status, 128 + SIGKILL);
    pass_time(between, 0.5);
    peers[2] = join_as(state, relay_port(between), "Twin");

    for (int i = 0; i < PEERS; i++) {
        await(state, between, peers[i], NULL);
    }
    relay_counts counts = relay_count(between);
    relay_destroy(between);
    assert_true(counts.lost > 0 && counts.reordered > 0);
    assert_contains(scratch_read(state, peers[0].messages_path), "is back");

    json_t *replayed = program_json(run_muster(state, "replay", melee, record, "--headless", "--json"));
    int players = 0;
    for (int i = 0; i < PEERS; i++) {
        json_t *end = program_json(program_finish(state, peers[i]));
        assert_int_equal(json_integer_value(json_object_get(end, "tick")), TICKS);
        assert_int_equal(json_integer_value(json_object_get(end, "desyncs")), 0);
        assert_true(json_equal(json_object_get(end, "hash"), json_object_get(replayed, "hash")));
        players |= 1 << json_integer_value(json_object_get(end, "player"));
        json_decref(end);
    }
    assert_int_equal(players, 0x1e);
    json_decref(replayed);
}

static void hosting_and_joining_fail_with_their_causes(void **state) {
    program host = start_muster(state, "host", melee, "--listen", "127.0.0.1:0", "--dedicated", "--password", "plum");
    mst_path address = address_of(port_of(state, host));
    program_result taken = run_muster(state, "host", melee, "--listen", address.text, "--headless");
    program_result wrong = run_muster(state, "join", melee, address.text, "--headless", "--password", "pear");
    program guest = program_start(state, (const char *const[]){"MUSTER_PASSWORD=plum", muster_program(), "join", melee,
                                                               address.text, "--headless", NULL});
    await(state, NULL, guest, "has joined");
    kill(host.id, SIGTERM);
    assert_refused(program_finish(state, host), "interrupted");
    assert_refused(program_finish(state, guest), "the host has left");
    assert_refused(taken, "the port is in use");
    assert_refused(wrong, "the password is wrong");
    assert_refused(run_muster(state, "join", melee, "127.0.0.1:99999", "--headless"), "the port should be");
    assert_refused(
        run_muster(state, "host", melee, "--listen", "127.0.0.1:0", "--map", "duel", "--players", "3", "--headless"),
        "duel: has 2 seats, and 3 are wanted");
}

static void a_host_goes_from_its_lobby_into_a_recorded_match(void **state) {
    const char *input = scratch_write_json(state, "input.json",
                                           "{'events': [{'frame': 2, 'type': 'hello'}, {'tap': 'Return'},"
                                           " {'frame': 3, 'at': [256, 161], 'tap': 'Mouse Left'},"
                                           " {'frame': 8, 'tap': 'Return'}, {'type': 'go'},"
                                           " {'frame': 9, 'type': ' %s'}, {'tap': 'Return'}]}");
    const char *record = scratch_path(state, "match.replay");
    program_result result =
        run_muster(state, "host", melee, "--listen", "127.0.0.1:0", "--name", "Al", "--map", "duel", "--players", "1",
                   "--bots", "1", "--size", "320x180", "--quality", "low", "--frames", "12", "--frame-rate", "5",
                   "--input", input, "--record", record, "--json");
    json_t *end = program_json(result);
    assert_string_equal(result.messages, "Al: hello\nAl: go %s\n");
    assert_true(json_integer_value(json_object_get(end, "tick")) > 0);

    json_t *replayed = program_json(run_muster(state, "replay", melee, record, "--headless", "--json"));
    assert_true(json_equal(json_object_get(end, "hash"), json_object_get(replayed, "hash")));
    json_decref(replayed);
    json_decref(end);
}

TEST_SUITE(network, TEST(a_host_goes_from_its_lobby_into_a_recorded_match),
           TEST(four_processes_agree_over_a_bad_network_after_one_is_killed),
           TEST(hosting_and_joining_fail_with_their_causes))
