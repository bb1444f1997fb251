// Each peer has a thread for its match and one for its connection, as in the program.
#include "late_join.h"

#include "play/net/net.h"
#include "support/bench.h"

#include <math.h>
#include <pthread.h>

enum { JOINING_TICK = 100, TIMED_TICKS = 100, SPECTATOR = 1 };

static const double tick_length = 1.0 / MST_TICKS_PER_SECOND;

typedef struct player {
    mst_net *net;
    pthread_t thread;
    atomic_int tick;
    atomic_int entities;
    atomic_bool is_timed;
    int timed_ticks;
    double poll_seconds, step_seconds; // of its thread's time
} player;

static void *play(void *argument) {
    player *self = argument;
    while (mst_net_status_of(self->net).phase < MST_NET_LOADING) {
        mst_os_sleep(0.002);
    }
    mst_session_def def = {0};
    mst_error error;
    mst_net_fill_session_def(self->net, &def);
    mst_session *session = mst_session_open(&def, &error);
    bench_require(session && mst_net_attach(self->net, session, &error), &error);
    double due = 0.0;
    for (mst_pace pace = MST_PACE_HOLD; pace != MST_PACE_ENDED;) {
        bool is_timed = self->is_timed;
        double began = mst_os_thread_seconds();
        pace = mst_session_poll(session);
        double polled = mst_os_thread_seconds();
        self->poll_seconds += is_timed * (polled - began);
        if (pace != MST_PACE_HURRY && (pace > MST_PACE_BRISK || mst_os_seconds() < due)) {
            mst_os_sleep(0.002);
            continue;
        }
        due = fmax(pace == MST_PACE_HURRY ? 0.0 : due + tick_length, mst_os_seconds());
        mst_session_step(session);
        self->step_seconds += is_timed * (mst_os_thread_seconds() - polled);
        self->timed_ticks += is_timed;
        self->tick = mst_session_tick(session);
        self->entities = mst_match_sim(mst_session_match(session))->identities->count;
    }
    mst_session_destroy(session);
    return NULL;
}

static void launch(player *self, mst_net *net, const mst_error *error) {
    bench_require(net, error);
    self->net = net;
    bench_require(pthread_create(&self->thread, NULL, play, self) == 0, &(mst_error){"cannot start a thread"});
}

static void pass_time(relay *between, const player *guest) {
    mst_net_status status = mst_net_status_of(guest->net);
    bench_require(status.phase != MST_NET_FAILED, &status.error);
    bench_require(status.desyncs == 0, &(mst_error){"the spectator fell out of step"});
    relay_pump(between);
    mst_os_sleep(0.002);
}

void measure_late_join(relay_def conditions) {
    player host = {0};
    player guest = {0};
    mst_error error;
    mst_net_def def = {.game = "skirmish", .map = "battle", .address = "127.0.0.1:0", .is_unattended = true};
    def.most_spectators = 1;
    launch(&host, mst_net_host(&def, &error), &error);
    conditions.target_port = mst_net_status_of(host.net).address.port;
    relay *between = relay_create(&conditions);
    bench_require(between, &(mst_error){"cannot open the relay"});
    while (host.tick < JOINING_TICK) {
        mst_os_sleep(0.01);
    }

    bench_heading("A late spectator of %d entities, with 150 ms each way, jitter and 5%% loss", host.entities);
    mst_path address = mst_path_format("127.0.0.1:%d", relay_port(between));
    double began = mst_os_seconds();
    launch(&guest, mst_net_join(&(mst_net_def){"skirmish", .address = address.text, .spectates = true}, &error),
           &error);
    while (mst_net_status_of(guest.net).phase != MST_NET_PLAYING) {
        pass_time(between, &guest);
    }
    bench_figure("from calling until its map is loaded", mst_os_seconds() - began, "s");
    while (guest.tick == 0) {
        pass_time(between, &guest);
    }
    bench_figure("until it has the snapshot", mst_os_seconds() - began, "s");
    bench_figure("sent to it by then", (double)relay_count(between).bytes_down / 1000.0, "KB");
    while (mst_net_status_of(host.net).lobby.members[SPECTATOR].state != MST_MEMBER_PLAYING) {
        pass_time(between, &guest);
    }
    bench_figure("until it has caught up", mst_os_seconds() - began, "s");

    host.is_timed = guest.is_timed = true;
    for (int last_tick = host.tick + TIMED_TICKS; host.tick < last_tick;) {
        pass_time(between, &guest);
    }
    mst_net_abandon(guest.net, "done");
    mst_net_abandon(host.net, "done");
    pthread_join(guest.thread, NULL);
    pthread_join(host.thread, NULL);
    bench_figure("a tick itself", 1000.0 * host.step_seconds / host.timed_ticks, "ms");
    bench_figure("the host's hash and snapshot, each tick", 1000.0 * host.poll_seconds / host.timed_ticks, "ms");
    bench_figure("a guest's hash, each tick", 1000.0 * guest.poll_seconds / guest.timed_ticks, "ms");
    mst_net_destroy(guest.net);
    mst_net_destroy(host.net);
    relay_destroy(between);
}
