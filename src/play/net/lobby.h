// Who is in a network match, and where they sit. The host owns it, and each guest has a copy.
#pragma once

#include "world/scene/setup.h"

enum { MST_MOST_SPECTATORS = 8, MST_MOST_MEMBERS = 1 + MST_MAX_SEATS + MST_MOST_SPECTATORS };
enum { MST_HOST_MEMBER = 0, MST_NO_SEAT = -1, MST_MEMBER_NAME_CAPACITY = 32, MST_CHAT_CAPACITY = 256 };
enum { MST_LONGEST_INPUT_DELAY = 20 }; // ticks

typedef enum mst_member_state {
    MST_MEMBER_NONE, // a free place in the list; a dedicated host's is too
    MST_MEMBER_IN_LOBBY,
    MST_MEMBER_LOADING,
    MST_MEMBER_CATCHING_UP, // the others play on meanwhile
    MST_MEMBER_PLAYING,
    MST_MEMBER_SLOW, // the others are waiting
    MST_MEMBER_FINISHED,
    MST_MEMBER_GONE, // a player who may come back
    MST_MEMBER_STATE_COUNT
} mst_member_state;

// "none", "lobby", "loading" and so on, then NULL.
extern const char *const mst_member_state_names[];

typedef struct mst_member {
    mst_member_state state;
    char name[MST_MEMBER_NAME_CAPACITY];
    int seat; // an index into the set-up's seats, or MST_NO_SEAT for a spectator
    bool ready;
    bool is_replaced; // by one of the host's bots, until it comes back
    int ping_ms;
} mst_member;

typedef struct mst_lobby {
    mst_setup setup; // a person's seat with no member in it is open
    mst_member members[MST_MOST_MEMBERS];
    bool has_started;
    int input_delay; // ticks from giving an order to its being carried out
} mst_lobby;

// -1 if there is none.
int mst_lobby_member_in(const mst_lobby *lobby, int seat);
int mst_lobby_open_seat(const mst_lobby *lobby);

// MST_NEUTRAL for a spectator.
int mst_lobby_player_of(const mst_lobby *lobby, int member);
int mst_lobby_count_spectators(const mst_lobby *lobby);

// False, with the reason, if the match cannot start as things stand.
bool mst_lobby_can_start(const mst_lobby *lobby, mst_error *reason);

// What a member may ask of the host.
typedef enum mst_request_kind {
    MST_REQUEST_SIT,   // in `seat`, or MST_NO_SEAT to watch
    MST_REQUEST_TEAM,  // `value`, for `seat`: a guest's own, or any for the host
    MST_REQUEST_READY, // if `value`
    MST_REQUEST_CHAT,  // `text`; to the team alone if `value`

    // The host's alone.
    MST_REQUEST_SEAT,    // makes `seat` of the kind `value`, with `text` for a bot's level
    MST_REQUEST_MAP,     // `text`, one of the game's
    MST_REQUEST_START,   //
    MST_REQUEST_REMOVE,  // the member `value`, for good
    MST_REQUEST_REPLACE, // the member `value`, who has gone, by a bot
    MST_REQUEST_KIND_COUNT
} mst_request_kind;

typedef struct mst_request {
    mst_request_kind kind;
    int seat;
    int value;
    char text[MST_CHAT_CAPACITY];
} mst_request;

typedef enum mst_notice_kind {
    MST_NOTICE_NEWS,
    MST_NOTICE_CHAT,
    MST_NOTICE_TEAM_CHAT,
    MST_NOTICE_DESYNC,
    MST_NOTICE_KIND_COUNT
} mst_notice_kind;

// "news", "chat", "team_chat" and "desync", then NULL.
extern const char *const mst_notice_kind_names[];

// Its texts are printable UTF-8, on one line.
typedef struct mst_notice {
    mst_notice_kind kind;
    char from[MST_MEMBER_NAME_CAPACITY]; // of chat
    char text[2 * MST_CHAT_CAPACITY];
} mst_notice;

// What changes during a match: each member's state and ping, and the input delay.
void mst_lobby_write_pulse(const mst_lobby *lobby, mst_bytes *bytes);
void mst_lobby_read_pulse(mst_reader *reader, mst_lobby *lobby);

// The readers trust nothing, and set reader->failed.
void mst_lobby_write(const mst_lobby *lobby, mst_bytes *bytes);
void mst_lobby_read(mst_reader *reader, mst_lobby *lobby);

// A number from `low` to `high`; `low` once the reader has failed.
void mst_write_ranged(mst_bytes *bytes, int value, int low);
int mst_read_ranged(mst_reader *reader, int low, int high);
