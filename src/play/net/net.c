#include "play/net/internal.h"

#include "core/base/os.h"
#include "core/base/text.h"

#include <stdarg.h>
#include <string.h>

enum { MOST_EVENTS_AT_ONCE = 256 }; // so that a flood cannot keep the mutex

static const double service_period = 0.003;

const char *const mst_net_phase_names[] = {"connecting",   "lobby", "loading", "playing",
                                           "reconnecting", "ended", "failed",  NULL};

bool mst_allowance_spend(mst_allowance *allowance, double cost, double rate, double burst, double now) {
    double spent = allowance->spent - (now - allowance->updated) * rate;
    *allowance = (mst_allowance){spent > 0.0 ? spent : 0.0, now};
    if (allowance->spent + cost > burst) {
        return false;
    }
    allowance->spent += cost;
    return true;
}

mst_error mst_net_engine(void) {
    mst_error engine;
    mst_error_set(&engine, "Muster %s (simulation %d)", MUSTER_VERSION, MST_SIMULATION_VERSION);
    return engine;
}

uint64_t mst_net_new_seed(void) {
    mst_error ignored; // hosting reports it
    mst_secret secret = mst_secrets_prepare(&ignored) ? mst_secret_random() : (mst_secret){0};
    return mst_hash_bytes(secret.bytes, sizeof secret.bytes, 0) % INT32_MAX;
}

static const char *keep(mst_net *net, const char *text) {
    return text ? mst_arena_text(&net->arena, text) : NULL;
}

mst_net *mst_net_create(const mst_net_def *def, mst_error *error) {
    mst_net *net = MST_NEW(mst_net);
    pthread_mutex_init(&net->mutex, NULL);
    char name[MST_MEMBER_NAME_CAPACITY];
    mst_setup_copy_text(name, sizeof name, def->name ? def->name : "");
    const char *trimmed = mst_text_trim(name);
    net->def = *def;
    net->def.game = keep(net, def->game);
    net->def.map = keep(net, def->map);
    net->def.address = keep(net, def->address ? def->address : "");
    net->def.name = keep(net, trimmed[0] ? trimmed : "Player");
    net->def.password = def->password && def->password[0] ? keep(net, def->password) : NULL;
    net->def.bot = keep(net, def->bot);
    net->link = def->link ? *def->link : (mst_link){0};
    if (!mst_secrets_prepare(error) || !mst_address_parse(def->address, &net->status.address, error)) {
        mst_net_destroy(net);
        return NULL;
    }
    net->password = mst_secret_of_password(def->password);
    return net;
}

static void *run_thread(void *argument) {
    mst_net *net = argument;
    while (!atomic_load(&net->stopping)) {
        mst_net_service(net, mst_os_seconds());
        mst_os_sleep(service_period);
    }
    return NULL;
}

mst_net *mst_net_launch(mst_net *net, bool is_ready, mst_error *error) {
    if (is_ready && !net->def.link) {
        int failure = pthread_create(&net->thread, NULL, run_thread, net);
        net->has_thread = failure == 0;
        is_ready = net->has_thread || mst_fail(error, "cannot start the network's thread: %s", strerror(failure));
    }
    if (!is_ready) {
        mst_net_destroy(net);
        return NULL;
    }
    return net;
}

void mst_net_destroy(mst_net *net) {
    if (!net) {
        return;
    }
    if (net->has_thread) {
        atomic_store(&net->stopping, true);
        pthread_join(net->thread, NULL);
    }
    if (net->role) {
        net->role->leave(net, "");
        net->role->destroy(net);
    }
    if (net->link.destroy) {
        net->link.destroy(net->link.context);
    }
    pthread_mutex_destroy(&net->mutex);
    mst_arena_free(&net->arena);
    mst_free(net);
}

void mst_net_service(mst_net *net, double now) {
    pthread_mutex_lock(&net->mutex);
    net->origin = net->has_origin ? net->origin : now;
    net->has_origin = true;
    net->now = now - net->origin;
    mst_link_event event;
    for (int i = 0; i < MOST_EVENTS_AT_ONCE && net->link.next(net->link.context, &event); i++) {
        if (!mst_net_is_over(net)) {
            net->role->hear(net, &event);
        }
    }
    if (!mst_net_is_over(net)) {
        net->role->update(net);
    }
    pthread_mutex_unlock(&net->mutex);
}

mst_net_status mst_net_status_of(mst_net *net) {
    pthread_mutex_lock(&net->mutex);
    mst_net_status status = net->status;
    status.player = mst_lobby_player_of(&status.lobby, status.member);
    status.stalled = status.phase == MST_NET_PLAYING ? net->now - net->last_moved : 0.0;
    pthread_mutex_unlock(&net->mutex);
    return status;
}

bool mst_net_notice(mst_net *net, int number, mst_notice *notice) {
    pthread_mutex_lock(&net->mutex);
    int count = net->status.notice_count;
    bool is_kept = number >= 0 && number < count && number >= count - MST_KEPT_NOTICES;
    if (is_kept) {
        *notice = net->notices[number % MST_KEPT_NOTICES];
    }
    pthread_mutex_unlock(&net->mutex);
    return is_kept;
}

void mst_net_request(mst_net *net, const mst_request *request) {
    mst_request clean = *request;
    mst_setup_copy_text(clean.text, sizeof clean.text, request->text);
    bool is_in_range = clean.seat >= MST_NO_SEAT && clean.seat < MST_MAX_SEATS && clean.value >= 0 &&
                       clean.value < MST_MOST_MEMBERS && clean.kind < MST_REQUEST_KIND_COUNT;
    pthread_mutex_lock(&net->mutex);
    if (is_in_range && !mst_net_is_over(net)) {
        net->role->request(net, &clean);
    }
    pthread_mutex_unlock(&net->mutex);
}

void mst_net_fill_session_def(mst_net *net, mst_session_def *def) {
    def->match.game = net->def.game;
    def->match.map = net->map.text[0] ? net->map.text : NULL;
    def->match.extension = net->def.extension;
    def->match.setup = &net->setup;
    def->no_bots = net->host == NULL;
}

bool mst_net_attach(mst_net *net, mst_session *session, mst_error *error) {
    int player = mst_net_status_of(net).player;
    if (net->def.bot && player != MST_NEUTRAL && !mst_session_set_bot(session, player, net->def.bot, error)) {
        return false;
    }
    mst_session_set_source(session, &(mst_source){.context = net, .poll = net->role->poll, .take = net->role->take});
    pthread_mutex_lock(&net->mutex);
    net->status.phase = net->status.phase == MST_NET_LOADING ? MST_NET_PLAYING : net->status.phase;
    net->last_moved = net->now;
    pthread_mutex_unlock(&net->mutex);
    return true;
}

void mst_net_abandon(mst_net *net, const char *reason) {
    pthread_mutex_lock(&net->mutex);
    mst_net_fail(net, "%s", reason);
    pthread_mutex_unlock(&net->mutex);
}

void mst_net_send(mst_net *net, int peer, const mst_message *message, mst_delivery delivery) {
    mst_bytes packet = {0};
    mst_message_write(message, &packet);
    net->link.send(net->link.context, peer, &packet, delivery);
    mst_bytes_free(&packet);
}

void mst_net_send_text(mst_net *net, int peer, mst_message_kind kind, const char *text) {
    mst_message message = {.kind = kind};
    mst_setup_copy_text(message.text, sizeof message.text, text);
    mst_net_send(net, peer, &message, MST_DELIVER_SURELY);
}

mst_notice mst_notice_format(mst_notice_kind kind, const char *format, ...) {
    mst_notice notice = {.kind = kind};
    char text[2 * sizeof notice.text];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    mst_setup_copy_text(notice.text, sizeof notice.text, text);
    return notice;
}

void mst_net_add_notice(mst_net *net, const mst_notice *notice) {
    net->notices[net->status.notice_count++ % MST_KEPT_NOTICES] = *notice;
    mst_log_write(net->def.log, notice->kind == MST_NOTICE_DESYNC ? MST_LOG_WARNING : MST_LOG_NOTE, "%s%s%s",
                  notice->from, notice->from[0] ? ": " : "", notice->text);
}

void mst_net_fail(mst_net *net, const char *format, ...) {
    if (mst_net_is_over(net)) {
        return;
    }
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(net->status.error.message, sizeof net->status.error.message, format, arguments);
    va_end(arguments);
    net->status.phase = MST_NET_FAILED;
    net->role->leave(net, net->status.error.message);
}

void mst_net_check_halt(mst_net *net, const mst_session *session) {
    const mst_sim *sim = mst_match_sim(mst_session_match(session));
    if (sim->halted) {
        mst_net_fail(net, "the match stopped at tick %d: %s", sim->tick, sim->halted);
    }
}
