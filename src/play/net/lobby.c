#include "play/net/lobby.h"

enum { LONGEST_PING_MS = 60000 };

const char *const mst_member_state_names[] = {"none", "lobby",    "loading", "catching_up", "playing",
                                              "slow", "finished", "gone",    NULL};
const char *const mst_notice_kind_names[] = {"news", "chat", "team_chat", "desync", NULL};

int mst_lobby_member_in(const mst_lobby *lobby, int seat) {
    for (int i = 0; i < MST_MOST_MEMBERS; i++) {
        if (lobby->members[i].state != MST_MEMBER_NONE && lobby->members[i].seat == seat) {
            return i;
        }
    }
    return -1;
}

int mst_lobby_open_seat(const mst_lobby *lobby) {
    for (int seat = 0; seat < lobby->setup.seat_count; seat++) {
        if (lobby->setup.seats[seat].kind == MST_SEAT_HUMAN && mst_lobby_member_in(lobby, seat) < 0) {
            return seat;
        }
    }
    return MST_NO_SEAT;
}

int mst_lobby_player_of(const mst_lobby *lobby, int member) {
    const mst_member *found = &lobby->members[member];
    bool is_seated = found->state != MST_MEMBER_NONE && found->seat != MST_NO_SEAT;
    return is_seated ? lobby->setup.seats[found->seat].player : MST_NEUTRAL;
}

int mst_lobby_count_spectators(const mst_lobby *lobby) {
    int count = 0;
    for (int i = MST_HOST_MEMBER + 1; i < MST_MOST_MEMBERS; i++) {
        count += lobby->members[i].state != MST_MEMBER_NONE && lobby->members[i].seat == MST_NO_SEAT;
    }
    return count;
}

bool mst_lobby_can_start(const mst_lobby *lobby, mst_error *reason) {
    int taken = 0;
    for (int seat = 0; seat < lobby->setup.seat_count; seat++) {
        int member = mst_lobby_member_in(lobby, seat);
        if (member > MST_HOST_MEMBER && !lobby->members[member].ready) {
            return mst_fail(reason, "%s is not ready.", lobby->members[member].name);
        }
        taken += member >= 0 || lobby->setup.seats[seat].kind == MST_SEAT_BOT;
    }
    if (taken < mst_min(2, lobby->setup.seat_count) && (taken == 0 || mst_lobby_open_seat(lobby) != MST_NO_SEAT)) {
        return mst_fail(reason, "Waiting for players.");
    }
    return !lobby->has_started || mst_fail(reason, "The match has started.");
}

void mst_write_ranged(mst_bytes *bytes, int value, int low) {
    mst_write_varying(bytes, (uint32_t)value - (uint32_t)low);
}

int mst_read_ranged(mst_reader *reader, int low, int high) {
    int64_t value = (int64_t)mst_read_varying(reader) + low;
    reader->failed |= value > high;
    return reader->failed ? low : (int)value;
}

void mst_lobby_write_pulse(const mst_lobby *lobby, mst_bytes *bytes) {
    mst_write_ranged(bytes, lobby->input_delay, 0);
    for (int i = 0; i < MST_MOST_MEMBERS; i++) {
        mst_write_ranged(bytes, (int)lobby->members[i].state, 0);
        if (lobby->members[i].state != MST_MEMBER_NONE) {
            mst_write_ranged(bytes, mst_clamp(lobby->members[i].ping_ms, 0, LONGEST_PING_MS), 0);
        }
    }
}

void mst_lobby_read_pulse(mst_reader *reader, mst_lobby *lobby) {
    lobby->input_delay = mst_read_ranged(reader, 0, MST_LONGEST_INPUT_DELAY);
    for (int i = 0; i < MST_MOST_MEMBERS; i++) {
        mst_member *member = &lobby->members[i];
        member->state = (mst_member_state)mst_read_ranged(reader, 0, MST_MEMBER_STATE_COUNT - 1);
        member->ping_ms = member->state != MST_MEMBER_NONE ? mst_read_ranged(reader, 0, LONGEST_PING_MS) : 0;
    }
}

void mst_lobby_write(const mst_lobby *lobby, mst_bytes *bytes) {
    mst_setup_write(&lobby->setup, bytes);
    mst_write_u8(bytes, lobby->has_started);
    mst_lobby_write_pulse(lobby, bytes);
    for (int i = 0; i < MST_MOST_MEMBERS; i++) {
        const mst_member *member = &lobby->members[i];
        if (member->state != MST_MEMBER_NONE) {
            mst_write_text(bytes, member->name);
            mst_write_ranged(bytes, member->seat, MST_NO_SEAT);
            mst_write_u8(bytes, member->ready);
            mst_write_u8(bytes, member->is_replaced);
        }
    }
}

void mst_lobby_read(mst_reader *reader, mst_lobby *lobby) {
    mst_error ignored; // the reader fails too
    *lobby = (mst_lobby){0};
    mst_setup_read(reader, &lobby->setup, &ignored);
    lobby->has_started = mst_read_ranged(reader, 0, 1);
    mst_lobby_read_pulse(reader, lobby);
    for (int i = 0; i < MST_MOST_MEMBERS; i++) {
        mst_member *member = &lobby->members[i];
        member->seat = MST_NO_SEAT;
        if (member->state != MST_MEMBER_NONE) {
            mst_setup_copy_text(member->name, sizeof member->name, mst_read_text(reader));
            member->seat = mst_read_ranged(reader, MST_NO_SEAT, lobby->setup.seat_count - 1);
            member->ready = mst_read_ranged(reader, 0, 1);
            member->is_replaced = mst_read_ranged(reader, 0, 1);
        }
    }
}
