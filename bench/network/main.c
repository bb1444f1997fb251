// What a match costs on the wire. Eight peers play Skirmish over ENet on loopback, each with a bot of its own; one
// guest's packets cross a relay that counts them, with their IPv4 and UDP headers.
#include "support/bench.h"

#include "late_join.h"
#include "play/net/net.h"
#include "support/relay.h"
#include "world/scene/bases.h"

#include <math.h>
#include <stdlib.h>

enum { PLAYERS = 8, MAP_SIDE = 384, WARM_UP_TICKS = 6 * 60 * MST_TICKS_PER_SECOND, MEASURED_SECONDS = 30 };

static const double tick_length = 1.0 / MST_TICKS_PER_SECOND;
static const relay_def bad_network = {.delay = 0.15, .jitter = 0.06, .loss = 0.05};

typedef struct peer {
    mst_net *net;
    mst_session *session;
    double due;
} peer;

typedef struct table {
    peer peers[PLAYERS];
    int count;
    int port; // the host's
    relay *between;
    double now;
} table;

static void make_map(const char *folder) {
    mst_error error;
    mst_game *game = mst_game_open("skirmish", (mst_log){0}, &error);
    mst_battlefield_def def = {1, MAP_SIDE, MAP_SIDE, PLAYERS, MST_BATTLEFIELD_LOWLANDS};
    mst_level *level = game ? mst_level_generate(game, &def, &error) : NULL;
    bench_require(level && mst_map_save(level->terrain, folder, &error) &&
                      mst_level_save_document(level, folder, &error),
                  &error);
    mst_level_destroy(level);
    mst_game_close(game);
}

static void host(table *self, mst_net_def def) {
    mst_error error;
    mst_address address = {.host = "127.0.0.1"};
    mst_link link;
    def.link = &link;
    bench_require(mst_link_listen(&address, &link, &error), &error);
    self->peers[self->count++].net = mst_net_host(&def, &error);
    self->port = address.port;
    self->between = relay_create(&(relay_def){.target_port = address.port});
    bench_require(self->peers[0].net, &error);
    bench_require(self->between, &(mst_error){"cannot open the relay"});
}

static void join(table *self, mst_net_def def, int port) {
    mst_error error;
    mst_link link;
    def.link = &link;
    bench_require(mst_link_reach(&(mst_address){"127.0.0.1", port}, &link, &error), &error);
    self->peers[self->count].net = mst_net_join(&def, &error);
    bench_require(self->peers[self->count++].net, &error);
}

static void clear_table(table *self) {
    for (int i = self->count - 1; i >= 0; i--) {
        mst_session_destroy(self->peers[i].session);
        mst_net_destroy(self->peers[i].net);
    }
    relay_destroy(self->between);
}

// True if it is in a hurry.
static bool serve(peer *self, double now) {
    mst_net_service(self->net, now);
    mst_net_status status = mst_net_status_of(self->net);
    bench_require(status.phase != MST_NET_FAILED, &status.error);
    bench_require(status.phase != MST_NET_ENDED && status.desyncs == 0, &(mst_error){"the match did not last"});
    if (status.phase == MST_NET_LOADING) {
        mst_session_def def = {0};
        mst_error error;
        mst_net_fill_session_def(self->net, &def);
        self->session = mst_session_open(&def, &error);
        bench_require(self->session && mst_net_attach(self->net, self->session, &error), &error);
    }
    mst_pace pace = self->session ? mst_session_poll(self->session) : MST_PACE_HOLD;
    if (pace == MST_PACE_HURRY || (pace <= MST_PACE_BRISK && self->due <= now)) {
        mst_session_step(self->session);
        self->due = fmax(self->due + tick_length / (pace == MST_PACE_BRISK ? MST_BRISK_SPEED : 1.0), now);
    }
    return pace == MST_PACE_HURRY;
}

static int serve_all(table *self) {
    for (int i = 0; i < self->count; i++) {
        while (serve(&self->peers[i], self->now)) {
        }
        relay_pump(self->between);
    }
    return self->peers[0].session ? mst_session_tick(self->peers[0].session) : 0;
}

static int serve_in_real_time(table *self) {
    double began = mst_os_seconds();
    int tick = serve_all(self);
    mst_os_sleep(0.002);
    self->now += mst_os_seconds() - began;
    return tick;
}

static void measure(table *self, const char *title, relay_def conditions) {
    relay_set_conditions(self->between, &conditions);
    relay_counts before = relay_count(self->between);
    int first_tick = serve_all(self);
    while (serve_in_real_time(self) < first_tick + MEASURED_SECONDS * MST_TICKS_PER_SECOND) {
    }
    relay_counts after = relay_count(self->between);
    double down = (double)(after.bytes_down - before.bytes_down) / 1000.0 / MEASURED_SECONDS;
    double up = (double)(after.bytes_up - before.bytes_up) / 1000.0 / MEASURED_SECONDS;
    const mst_sim *sim = mst_match_sim(mst_session_match(self->peers[0].session));
    bench_heading("%s: %d players, %d entities, from tick %d", title, PLAYERS, sim->identities->count, first_tick);
    bench_figure("to a guest", down, "KB/s");
    bench_figure("from a guest", up, "KB/s");
    bench_at_most("both ways", down + up, "KB/s", 5.0);
    bench_figure("input delay", mst_net_status_of(self->peers[0].net).lobby.input_delay * tick_length * 1000.0, "ms");
}

static void measure_traffic(const char *map) {
    table self = {0};
    mst_net_def def = {.game = "skirmish", .map = map, .bot = "hard", .players = PLAYERS, .is_unattended = true};
    host(&self, def);
    while (self.count < PLAYERS) {
        join(&self, def, self.count == PLAYERS - 1 ? relay_port(self.between) : self.port);
    }
    while (serve_all(&self) < WARM_UP_TICKS) { // as fast as it will go
        self.now += self.peers[PLAYERS - 1].session ? tick_length : 0.0001;
    }
    measure(&self, "A clean network", (relay_def){0});
    measure(&self, "150 ms each way, jitter and 5% loss", bad_network);
    clear_table(&self);
}

int main(void) {
    measure_late_join(bad_network);
    char map[] = "/tmp/muster-bench-XXXXXX";
    mst_error error = {"cannot make a temporary folder"};
    bench_require(mkdtemp(map), &error);
    make_map(map);
    measure_traffic(map);
    bench_require(mst_folder_remove(map, &error), &error);
    return 0;
}
